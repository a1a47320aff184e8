//! The slow twin: the rules written a second time, and a search that tries everything. It shares no code with the engine.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use minmaxer_armor::{Charm, Class, Gender, Holder, Part, Query, Region, Set};

pub type Points = Vec<(usize, i32)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    pub name: String,
    pub points: Points,
    /// A decoration's size.
    pub slots: i32,
    pub defence: i32,
    pub resistances: [i32; 5],
    pub torso_up: bool,
    /// 0 for both, as in the tables.
    pub class: i32,
    pub gender: i32,
    /// Hub and village: one of `enough` must be reached, and both of `required`.
    pub enough: [u32; 2],
    pub required: [u32; 2],
    pub event: bool,
    pub arena: bool,
    pub japan_only: bool,
    pub west_only: bool,
    pub unisex_in_west: bool,
}

#[derive(Clone, Debug)]
pub struct Skill {
    pub name: String,
    pub tree: usize,
    pub threshold: i32,
    pub class: i32,
}

#[derive(Default)]
pub struct Twin {
    pub trees: Vec<String>,
    pub skills: Vec<Skill>,
    pub pieces: [Vec<Item>; 5],
    pub decorations: Vec<Item>,
    pub secret_arts: Option<usize>,
    pub talisman_boost: Option<usize>,
    pub fillings: RefCell<BTreeMap<GemsAndSockets, Fillings>>,
}

/// A holder's slots, and how many times what is in them counts.
type Socket = (i32, i32);
type GemsAndSockets = (Vec<usize>, Vec<Socket>);
/// Every sum of points that decorations can give, in the trees that they have, with the fewest slots that give it.
type Fillings = Vec<(Vec<i32>, i32)>;

/// A valid set: its pieces, its defence, and the most slots that it can leave free.
pub struct Found {
    pub defence: i32,
    pub free: i32,
}

impl Item {
    fn is_allowed(&self, query: &Query) -> bool {
        let rank = match (query.hub, query.village) {
            (None, None) => [98, 98],
            (hub, village) => [hub, village].map(|rank| rank.unwrap_or(0).min(98)),
        };
        let west = query.region == Region::West;
        (rank[0] >= self.enough[0] || rank[1] >= self.enough[1])
            && (rank[0] >= self.required[0] && rank[1] >= self.required[1])
            && [0, class_number(query)].contains(&self.class)
            && ([0, 1 + i32::from(query.gender == Gender::Female)].contains(&self.gender)
                || west && self.unisex_in_west)
            && (query.allow_event || !self.event)
            && (query.allow_arena || !self.arena)
            && !(if west { self.japan_only } else { self.west_only })
    }

    fn is_called(&self, name: &str) -> bool {
        self.name == name || self.name.rsplit_once(" #").is_some_and(|(bare, _)| bare == name)
    }
}

pub fn class_number(query: &Query) -> i32 {
    1 + i32::from(query.class == Class::Gunner)
}

/// The totals before decorations and Skill +2, with that bonus and each holder's socket.
struct Undecorated {
    totals: Vec<i32>,
    bonus: i32,
    sockets: [Socket; 7],
}

impl Twin {
    pub fn skill(&self, name: &str) -> &Skill {
        self.skills.iter().find(|skill| skill.name == name).unwrap()
    }

    fn charm(&self, charm: &Charm) -> Item {
        let tree = |name: &String| self.trees.iter().position(|tree| tree == name).unwrap();
        let points = charm.skills.iter().map(|(name, points)| (tree(name), *points)).collect();
        Item { slots: charm.slots.into(), points, ..Item::default() }
    }

    /// The least and the most final total that each tree may have.
    fn bounds(&self, query: &Query) -> Vec<(i32, i32)> {
        let wanted: Vec<&Skill> = query.skills.iter().map(|name| self.skill(name)).collect();
        let mut bounds = vec![(i32::MIN, i32::MAX); self.trees.len()];
        for skill in self.skills.iter().filter(|skill| skill.threshold < 0 && !query.allow_bad) {
            if wanted.iter().all(|other| other.tree != skill.tree) {
                bounds[skill.tree].0 = bounds[skill.tree].0.max(skill.threshold + 1);
            }
        }
        for skill in wanted {
            let (least, most) = &mut bounds[skill.tree];
            if skill.threshold > 0 { *least = skill.threshold.max(*least) } else { *most = skill.threshold.min(*most) }
        }
        bounds
    }

    fn undecorated(&self, query: &Query, pieces: [&Item; 5], charm: &Item) -> Undecorated {
        let mut times = [1, 1 + pieces.iter().filter(|piece| piece.torso_up).count() as i32, 1, 1, 1, 1, 1];
        let mut totals = vec![0; self.trees.len()];
        for (piece, times) in pieces.iter().zip(times) {
            piece.points.iter().for_each(|&(tree, points)| totals[tree] += times * points);
        }
        let bonus = if self.secret_arts.is_some_and(|tree| totals[tree] >= 10) { 2 } else { 0 };
        times[5] += i32::from(self.talisman_boost.is_some_and(|tree| totals[tree] + bonus >= 10));
        charm.points.iter().for_each(|&(tree, points)| totals[tree] += times[5] * points);
        let slots = |holder: usize| {
            pieces.get(holder).map_or([charm.slots, query.weapon_slots.into()][holder / 6], |piece| piece.slots)
        };
        Undecorated { totals, bonus, sockets: std::array::from_fn(|holder| (slots(holder), times[holder])) }
    }

    /// Every valid set, in no order.
    pub fn all(&self, query: &Query) -> Vec<Found> {
        let mut found = Vec::new();
        self.each_valid(query, |set| {
            found.push(set);
            true
        });
        found
    }

    pub fn is_feasible(&self, query: &Query) -> bool {
        let mut any = false;
        self.each_valid(query, |_| {
            any = true;
            false
        });
        any
    }

    fn each_valid(&self, query: &Query, mut goes_on: impl FnMut(Found) -> bool) {
        let (nothing, bounds) = (Item::default(), self.bounds(query));
        let excluded: BTreeSet<&str> = query.exclude.iter().map(String::as_str).collect();
        let usable = |item: &Item| {
            let bare = item.name.split(" #").next().unwrap();
            item.is_allowed(query) && !excluded.contains(item.name.as_str()) && !excluded.contains(bare)
        };
        let choices: [Vec<&Item>; 5] = std::array::from_fn(|part| {
            let pin = query.pin.get(&Part::ALL[part]);
            let pieces =
                self.pieces[part].iter().filter(|piece| usable(piece) && pin.is_none_or(|pin| piece.is_called(pin)));
            pieces.chain(pin.is_none().then_some(&nothing)).collect()
        });
        let charms: Vec<Item> = query.charms.iter().map(|charm| self.charm(charm)).chain([nothing.clone()]).collect();
        let gems: Vec<usize> = (0..self.decorations.len()).filter(|&gem| usable(&self.decorations[gem])).collect();
        let gem_trees: BTreeSet<usize> =
            gems.iter().flat_map(|&gem| &self.decorations[gem].points).map(|entry| entry.0).collect();
        let (moved, fixed): (Vec<usize>, Vec<usize>) = (0..self.trees.len()).partition(|tree| gem_trees.contains(tree));

        for mut code in 0..choices.iter().map(Vec::len).product() {
            let pieces = choices.each_ref().map(|choices| {
                let piece = choices[code % choices.len()];
                code /= choices.len();
                piece
            });
            let most_free = |charm: &Item| {
                let Undecorated { totals, bonus, mut sockets } = self.undecorated(query, pieces, charm);
                let holds = |tree: usize, more: i32| within(totals[tree] + more, bonus, bounds[tree]);
                fixed.iter().all(|&tree| holds(tree, 0)).then_some(())?;
                sockets.sort_unstable();
                let mut known = self.fillings.borrow_mut();
                let fillings =
                    known.entry((gems.clone(), sockets.to_vec())).or_insert_with(|| self.fill(&gems, &moved, &sockets));
                let working =
                    fillings.iter().filter(|(sum, _)| moved.iter().zip(sum).all(|(&tree, &more)| holds(tree, more)));
                working.map(|(_, used)| sockets.iter().map(|socket| socket.0).sum::<i32>() - used).max()
            };
            if resists(query, pieces)
                && let Some(free) = charms.iter().filter_map(most_free).max()
                && !goes_on(Found { defence: pieces.iter().map(|piece| piece.defence).sum(), free })
            {
                return;
            }
        }
    }

    /// Holder by holder, tries every decoration in every slot.
    fn fill(&self, gems: &[usize], trees: &[usize], sockets: &[Socket]) -> Fillings {
        let mut sums = BTreeMap::from([(vec![0; trees.len()], 0)]);
        for &(slots, times) in sockets {
            let mut by_used = vec![sums.clone()];
            by_used.resize(slots as usize + 1, BTreeMap::new());
            for used in 0..by_used.len() {
                for (sum, total) in std::mem::take(&mut by_used[used]) {
                    for gem in
                        gems.iter().map(|&gem| &self.decorations[gem]).filter(|gem| used as i32 + gem.slots <= slots)
                    {
                        let mut more = sum.clone();
                        gem.points
                            .iter()
                            .for_each(|(tree, points)| more[trees.binary_search(tree).unwrap()] += times * points);
                        keep_least(&mut by_used[used + gem.slots as usize], more, total + gem.slots);
                    }
                    keep_least(&mut sums, sum, total);
                }
            }
        }
        sums.into_iter().collect()
    }

    /// Panics unless the engine's set is valid, is described truly, and has no decoration to spare.
    pub fn check(&self, query: &Query, set: &Set<'_>) {
        let (nothing, bounds) = (Item::default(), self.bounds(query));
        let named = |items: &'_ [Item], name: &str| {
            let item = items.iter().find(|item| item.name == name).unwrap().clone();
            assert!(
                item.is_allowed(query) && !query.exclude.iter().any(|name| item.is_called(name)),
                "{name} is barred"
            );
            item
        };
        let pieces = set
            .pieces
            .map(|(part, name)| name.map_or(nothing.clone(), |name| named(&self.pieces[part as usize], name)));
        assert!(query.pin.iter().all(|(&part, name)| pieces[part as usize].is_called(name)));
        let pieces = pieces.each_ref();
        let charm = set.charm.map_or(nothing.clone(), |index| self.charm(&query.charms[index]));
        let Undecorated { totals, bonus, sockets } = self.undecorated(query, pieces, &charm);
        let gems = set.decorations.iter().flat_map(|(&holder, names)| names.iter().map(move |name| (holder, name)));
        let gems: Vec<(Holder, Item)> = gems.map(|(holder, name)| (holder, named(&self.decorations, name))).collect();

        let totals_without = |left_out: usize| {
            let mut totals = totals.clone();
            for (_, (holder, gem)) in gems.iter().enumerate().filter(|&(index, _)| index != left_out) {
                gem.points.iter().for_each(|&(tree, points)| totals[tree] += sockets[*holder as usize].1 * points);
            }
            totals
        };
        let works = |totals: &[i32]| totals.iter().zip(&bounds).all(|(&total, &bounds)| within(total, bonus, bounds));
        let totals = totals_without(usize::MAX);
        assert!(works(&totals) && resists(query, pieces), "{set:?} does not meet {query:?}");
        assert!((0..gems.len()).all(|index| !works(&totals_without(index))), "{set:?} has a spare decoration");

        let used = |holder: Holder| gems.iter().filter(|gem| gem.0 == holder).map(|gem| gem.1.slots).sum::<i32>();
        let free: Vec<i32> = Holder::ALL.iter().map(|&holder| sockets[holder as usize].0 - used(holder)).collect();
        assert!(free.iter().all(|&free| free >= 0));
        assert_eq!(i32::from(set.free_slots), free.iter().sum::<i32>());
        assert_eq!(set.defence, pieces.iter().map(|piece| piece.defence).sum::<i32>());
        assert!(set.resistances.iter().all(|(&element, &sum)| sum == resistance(pieces, element as usize)));

        let finals: Vec<(usize, i32)> = totals
            .iter()
            .enumerate()
            .filter(|(_, total)| **total != 0)
            .map(|(tree, total)| (tree, total + bonus))
            .collect();
        let shown = finals.iter().filter(|entry| entry.1 != 0).map(|&(tree, total)| (self.trees[tree].as_str(), total));
        assert_eq!(set.points, shown.collect::<Vec<_>>());
        let active = finals.iter().filter_map(|&(tree, total)| {
            let reached = |skill: &&Skill| {
                skill.tree == tree && skill.threshold * total > 0 && skill.threshold.abs() <= total.abs()
            };
            self.skills
                .iter()
                .filter(reached)
                .max_by_key(|skill| skill.threshold.abs())
                .map(|skill| skill.name.as_str())
        });
        assert_eq!(set.skills.iter().map(|active| active.skill).collect::<Vec<_>>(), active.collect::<Vec<_>>());
    }
}

fn within(total: i32, bonus: i32, (least, most): (i32, i32)) -> bool {
    (least..=most).contains(&if total == 0 { 0 } else { total + bonus })
}

fn resistance(pieces: [&Item; 5], element: usize) -> i32 {
    pieces.iter().map(|piece| piece.resistances[element]).sum()
}

fn resists(query: &Query, pieces: [&Item; 5]) -> bool {
    query.min_resist.iter().all(|(&element, &least)| resistance(pieces, element as usize) >= least)
}

fn keep_least(sums: &mut BTreeMap<Vec<i32>, i32>, sum: Vec<i32>, used: i32) {
    let known = sums.entry(sum).or_insert(used);
    *known = used.min(*known);
}
