//! The slow twin: the rules written a second time, and a search that tries everything. It shares no code with the engine.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use minmaxer_armor::{Charm, Class, Gender, Holder, Part, Query, Region, Set, Sort};

pub type Points = Vec<(usize, i32)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    pub name: String,
    pub points: Points,
    /// A decoration's size.
    pub slots: i32,
    pub defence: i32,
    pub first_defence: i32,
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

#[derive(Clone, Debug, Default)]
pub struct Skill {
    pub name: String,
    pub tree: usize,
    pub threshold: i32,
    pub class: i32,
    /// Indexes of skills.
    pub contains: Vec<usize>,
}

/// A row of the table of damage: the skill's index, the condition, its uptime, and then the percentage of attack, the
/// attack, the affinity and the gain of a critical hit.
pub type Effect = (usize, &'static str, i64, [i64; 4]);

/// What a query asks of the final totals.
struct Wishes {
    /// For each wanted skill, every tree and threshold that gives it.
    ways: Vec<Vec<(usize, i32)>>,
    /// The least total of each tree.
    floors: Vec<i32>,
}

#[derive(Default)]
pub struct Twin {
    pub trees: Vec<String>,
    pub skills: Vec<Skill>,
    pub pieces: [Vec<Item>; 5],
    pub decorations: Vec<Item>,
    pub effects: Vec<Effect>,
    pub secret_arts: Option<usize>,
    pub talisman_boost: Option<usize>,
    pub fillings: RefCell<BTreeMap<GemsAndSockets, Fillings>>,
}

/// A holder's slots, and how many times what is in them counts.
type Socket = (i32, i32);
type GemsAndSockets = (Vec<usize>, Vec<Socket>);
/// Every sum of points that decorations can give, in the trees that they have, with the fewest slots that give it.
type Fillings = Vec<(Vec<i32>, i32)>;

/// A valid set, with the most slots that it can leave free and the most damage that it can do.
pub struct Found {
    pub defence: i32,
    pub first_defence: i32,
    pub free: i32,
    pub score: i64,
    pub to_forge: usize,
}

impl Item {
    fn is_allowed(&self, query: &Query) -> bool {
        let rank = match (query.hub, query.village) {
            (None, None) => [98, 98],
            (hub, village) => [hub, village].map(|rank| rank.unwrap_or(0).min(98)),
        };
        let west = query.region != Some(Region::Japan);
        (rank[0] >= self.enough[0] || rank[1] >= self.enough[1])
            && (rank[0] >= self.required[0] && rank[1] >= self.required[1])
            && [0, class_number(query)].contains(&self.class)
            && ([0, 1 + i32::from(query.gender == Gender::Female)].contains(&self.gender)
                || west && self.unisex_in_west)
            && (query.allow_event || !self.event)
            && (query.allow_arena || !self.arena)
            && !(if west { self.japan_only } else { self.west_only })
    }

    pub fn is_usable(&self, query: &Query) -> bool {
        self.is_allowed(query) && !query.exclude.contains(&self.name)
    }

    fn is_to_forge(&self, query: &Query) -> bool {
        let is_own = self.name.is_empty() || self.name.starts_with("relic");
        !is_own && query.owned.as_ref().is_some_and(|owned| !owned.contains(&self.name))
    }

    fn is_called(&self, name: &str) -> bool {
        self.name == name || self.name.rsplit_once(" #").is_some_and(|(bare, _)| bare == name)
    }
}

pub fn class_number(query: &Query) -> i32 {
    1 + i32::from(query.class == Some(Class::Gunner))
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

    fn points(&self, skills: &[(String, i32)]) -> Points {
        let tree = |name: &String| self.trees.iter().position(|tree| tree == name).unwrap();
        skills.iter().map(|(name, points)| (tree(name), *points)).collect()
    }

    fn charm(&self, charm: &Charm) -> Item {
        Item { slots: charm.slots.into(), points: self.points(&charm.skills), ..Item::default() }
    }

    /// The pieces of a part, the player's own among them.
    fn pieces_of(&self, query: &Query, part: usize) -> Vec<Item> {
        let own = query.pieces.iter().filter(|own| own.part == Some(Part::ALL[part])).map(|own| Item {
            name: own.name.clone().unwrap(),
            points: self.points(&own.skills),
            slots: own.slots.unwrap().into(),
            defence: own.defence,
            first_defence: own.defence,
            ..Item::default()
        });
        self.pieces[part].iter().cloned().chain(own).collect()
    }

    /// Every tree and threshold from which a set has a skill: its own, and that of whatever contains one of these.
    pub fn ways(&self, query: &Query, wanted: &Skill) -> Vec<(usize, i32)> {
        let mut ways = vec![(wanted.tree, wanted.threshold)];
        loop {
            let gives = |&part: &usize| {
                let part = &self.skills[part];
                ways.iter().any(|&(tree, threshold)| tree == part.tree && reaches(part.threshold, threshold))
            };
            let is_new =
                |skill: &&Skill| !ways.contains(&(skill.tree, skill.threshold)) && skill.contains.iter().any(gives);
            let Some(compound) = self.skills.iter().find(is_new).filter(|_| query.allow_compound) else { return ways };
            ways.push((compound.tree, compound.threshold));
        }
    }

    fn wishes(&self, query: &Query) -> Wishes {
        let wanted: Vec<&Skill> = query.skills.iter().map(|name| self.skill(name)).collect();
        let mut floors = vec![i32::MIN; self.trees.len()];
        for skill in self.skills.iter().filter(|skill| skill.threshold < 0 && !query.allow_bad) {
            if wanted.iter().all(|other| other.tree != skill.tree || other.threshold > 0) {
                floors[skill.tree] = floors[skill.tree].max(skill.threshold + 1);
            }
        }
        Wishes { ways: wanted.iter().map(|skill| self.ways(query, skill)).collect(), floors }
    }

    /// The score of these final totals, by the formula of the manual.
    pub fn score(&self, query: &Query, total: &dyn Fn(usize) -> i32) -> i64 {
        let Some(attack) = query.attack else { return 0 };
        let applies = |skill: &Skill| match skill.threshold > 0 {
            true => self.ways(query, skill).iter().any(|&(tree, threshold)| reaches(total(tree), threshold)),
            false => reaches(total(skill.tree), skill.threshold),
        };
        let acting: Vec<&Effect> = self.effects.iter().filter(|row| applies(&self.skills[row.0])).collect();
        let is_surpassed = |row: &Effect| {
            let own = &self.skills[row.0];
            let surpasses = |skill: &Skill| {
                skill.tree == own.tree && skill.threshold != own.threshold && reaches(skill.threshold, own.threshold)
            };
            acting.iter().any(|other| other.1 == row.1 && surpasses(&self.skills[other.0]))
        };
        let mut raw = 100 * i64::from(attack);
        let mut flat = 100 * i64::from(query.attack_bonus);
        let mut affinity = 100 * i64::from(query.affinity);
        let mut critical = 25;
        for &(_, condition, uptime, figures) in acting.iter().copied().filter(|row| !is_surpassed(row)) {
            let uptime = query.uptime.get(condition).map_or(uptime, |&given| given.into());
            raw = raw * (10_000 + figures[0] * uptime) / 10_000;
            flat += figures[1] * uptime;
            affinity += figures[2] * uptime;
            critical += figures[3];
        }
        (raw + flat) * (1_000_000 + affinity.clamp(-10_000, 10_000) * if affinity > 0 { critical } else { 25 })
    }

    fn undecorated(&self, query: &Query, pieces: [&Item; 5], charm: &Item) -> Undecorated {
        let mut times = [1, 1 + pieces.iter().filter(|piece| piece.torso_up).count() as i32, 1, 1, 1, 1, 1];
        let mut totals = vec![0; self.trees.len()];
        for (piece, times) in pieces.iter().zip(times) {
            for &(tree, points) in &piece.points {
                totals[tree] += times * points;
            }
        }
        let bonus = if self.secret_arts.is_some_and(|tree| totals[tree] >= 10) { 2 } else { 0 };
        times[5] += i32::from(self.talisman_boost.is_some_and(|tree| totals[tree] + bonus >= 10));
        for &(tree, points) in &charm.points {
            totals[tree] += times[5] * points;
        }
        for &(tree, points) in &self.points(&query.weapon_skills) {
            totals[tree] += points;
        }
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
        let nothing = Item::default();
        let wishes = self.wishes(query);
        let all: [Vec<Item>; 5] = std::array::from_fn(|part| self.pieces_of(query, part));
        let excluded: BTreeSet<&str> = query.exclude.iter().map(String::as_str).collect();
        let usable = |item: &Item| {
            let bare = item.name.split(" #").next().unwrap();
            item.is_allowed(query) && !excluded.contains(item.name.as_str()) && !excluded.contains(bare)
        };
        let choices: [Vec<&Item>; 5] = std::array::from_fn(|part| {
            let pin = query.pin.get(&Part::ALL[part]);
            let pieces = all[part].iter().filter(|piece| usable(piece) && pin.is_none_or(|pin| piece.is_called(pin)));
            let pieces = pieces.filter(|piece| query.prefer_owned || !piece.is_to_forge(query));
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
            // The free slots and the score of every fitting that works.
            let mut fittings: Vec<(i32, i64)> = Vec::new();
            for charm in charms.iter().filter(|_| resists(query, pieces)) {
                let Undecorated { totals, bonus, mut sockets } = self.undecorated(query, pieces, charm);
                let may_give = |&(tree, threshold): &(usize, i32)| {
                    moved.contains(&tree) || reaches(with_bonus(totals[tree], bonus), threshold)
                };
                if fixed.iter().any(|&tree| with_bonus(totals[tree], bonus) < wishes.floors[tree])
                    || !wishes.ways.iter().all(|ways| ways.iter().any(may_give))
                {
                    continue;
                }
                sockets.sort_unstable();
                let mut known = self.fillings.borrow_mut();
                let fillings =
                    known.entry((gems.clone(), sockets.to_vec())).or_insert_with(|| self.fill(&gems, &moved, &sockets));
                let mut scores: BTreeMap<Vec<bool>, i64> = BTreeMap::new();
                for (sum, used) in fillings {
                    let total = |tree: usize| {
                        with_bonus(totals[tree] + moved.binary_search(&tree).map_or(0, |at| sum[at]), bonus)
                    };
                    if wishes.are_met(&total, &moved) {
                        let active =
                            self.skills.iter().filter(|skill| query.attack.is_some() && moved.contains(&skill.tree));
                        let active = active.map(|skill| reaches(total(skill.tree), skill.threshold)).collect();
                        let score = *scores.entry(active).or_insert_with(|| self.score(query, &total));
                        fittings.push((sockets.iter().map(|socket| socket.0).sum::<i32>() - *used, score));
                    }
                }
            }
            let Some(free) = fittings.iter().map(|fitting| fitting.0).max() else { continue };
            let found = Found {
                defence: pieces.iter().map(|piece| piece.defence).sum(),
                first_defence: pieces.iter().map(|piece| piece.first_defence).sum(),
                free,
                score: fittings.iter().map(|fitting| fitting.1).max().unwrap(),
                to_forge: pieces.iter().filter(|piece| piece.is_to_forge(query)).count(),
            };
            if !goes_on(found) {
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
                        for (tree, points) in &gem.points {
                            more[trees.binary_search(tree).unwrap()] += times * points;
                        }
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
        assert!(!self.has_spare(query, set), "{set:?} has a spare decoration");
    }

    /// Panics unless the engine's set is valid and is described truly.
    pub fn has_spare(&self, query: &Query, set: &Set<'_>) -> bool {
        let nothing = Item::default();
        let wishes = self.wishes(query);
        let all: [Vec<Item>; 5] = std::array::from_fn(|part| self.pieces_of(query, part));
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
            .each_ref()
            .map(|(part, name)| name.as_ref().map_or(nothing.clone(), |name| named(&all[*part as usize], name)));
        assert!(query.prefer_owned || pieces.iter().all(|piece| !piece.is_to_forge(query)));
        assert!(query.pin.iter().all(|(&part, name)| pieces[part as usize].is_called(name)));
        let pieces = pieces.each_ref();
        let charm = set.charm.map_or(nothing.clone(), |index| self.charm(&query.charms[index]));
        let Undecorated { totals, bonus, sockets } = self.undecorated(query, pieces, &charm);
        let gems = set.decorations.iter().flat_map(|(&holder, names)| names.iter().map(move |name| (holder, name)));
        let gems: Vec<(Holder, Item)> = gems.map(|(holder, name)| (holder, named(&self.decorations, name))).collect();

        let totals_without = |left_out: usize| {
            let mut totals = totals.clone();
            for (_, (holder, gem)) in gems.iter().enumerate().filter(|&(index, _)| index != left_out) {
                for &(tree, points) in &gem.points {
                    totals[tree] += sockets[*holder as usize].1 * points;
                }
            }
            totals
        };
        let every_tree: Vec<usize> = (0..self.trees.len()).collect();
        let works = |totals: &[i32]| wishes.are_met(&|tree| with_bonus(totals[tree], bonus), &every_tree);
        let score = |totals: &[i32]| self.score(query, &|tree| with_bonus(totals[tree], bonus));
        let totals = totals_without(usize::MAX);
        assert!(works(&totals) && resists(query, pieces), "{set:?} does not meet {query:?}");
        assert_eq!(set.damage, query.attack.map(|_| damage(score(&totals))));
        let does_as_much = |fewer: &[i32]| query.sort != Some(Sort::Damage) || score(fewer) >= score(&totals);
        let has_spare = (0..gems.len()).map(totals_without).any(|fewer| works(&fewer) && does_as_much(&fewer));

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
        has_spare
    }
}

impl Wishes {
    /// Checks the floors of `trees` only.
    fn are_met(&self, total: &dyn Fn(usize) -> i32, trees: &[usize]) -> bool {
        self.ways.iter().all(|ways| ways.iter().any(|&(tree, threshold)| reaches(total(tree), threshold)))
            && trees.iter().all(|&tree| total(tree) >= self.floors[tree])
    }
}

pub fn reaches(total: i32, threshold: i32) -> bool {
    if threshold > 0 { total >= threshold } else { total <= threshold }
}

fn with_bonus(total: i32, bonus: i32) -> i32 {
    if total == 0 { 0 } else { total + bonus }
}

pub fn damage(score: i64) -> f64 {
    (score as f64 / 1e4).round() / 1e4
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
