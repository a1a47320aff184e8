//! The weakest charms that would make a query work.

use std::collections::{BTreeMap, BTreeSet};

use minmaxer_text::{InputError, message};
use serde::Serialize;

use crate::answer::{Verdict, feasibility};
use crate::levels::goal::{Goal, SetIds};
use crate::levels::order::Order;
use crate::levels::own::named_charm;
use crate::levels::query::{LevelCharm, LevelQuery};
use crate::levels::rules::Rules;
use crate::levels::set::{LevelSet, present};
use crate::levels::slots::{PER_HOLDER, Slot, SlotKind, Slots};
use crate::levels::tables::{CHARM, Edition, Item, Points, Roll, Tables, level_in};
use crate::levels::{resolve, rolls, search};
use crate::progress::Watch;
use crate::request::Options;
use crate::terms::Language;

/// Rise's tables do not say what it rolls. A charm is taken to have at most so many skills, and slots of this total size.
const RISE_SKILLS: usize = 2;
const RISE_SLOTS: u8 = 6;
/// How many charms one search chooses among.
const AT_ONCE: usize = 96;

/// The charms to hunt for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelNeeds<'g> {
    /// About the query with the player's own charms and the forged ones. In JSON, fields of the answer itself.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// By summed sizes, and then by summed levels. One blank charm if none is needed, and empty if no legal one would do.
    pub charms: Vec<LevelNeed<'g>>,
}

/// A charm with which the query succeeds, and fails with one level less or one slot a size smaller.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelNeed<'g> {
    /// In JSON, fields of the need itself.
    #[serde(flatten)]
    pub charm: LevelCharm,
    /// The rarities of the charms that can give at least as much. It is empty where the tables do not say.
    pub kinds: Vec<u8>,
    /// The name of a charm of each of those rarities.
    pub kind_names: Vec<&'g str>,
    /// One charm of the lowest of those rarities that the game can roll, and that has at least as much.
    pub legal: Option<LevelCharm>,
    /// Its place from 0 when the needs are ranked by the lowest rarity that can give them.
    pub rank: usize,
    /// The best set with it, as charm 0.
    pub set: LevelSet<'g>,
}

/// Slots, and levels by rising skill.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Need {
    slots: Slots,
    points: Points,
}

impl Need {
    fn levels(&self) -> u8 {
        self.points.iter().map(|entry| entry.1).sum()
    }

    fn item(&self) -> Item {
        Item { slots: self.slots, points: self.points.clone(), ..Item::default() }
    }

    fn covers(&self, other: &Self) -> bool {
        self.slots.holds(other.slots)
            && other.points.iter().all(|&(skill, level)| level_in(&self.points, skill) >= level)
    }

    /// The needs that are one level or one size less.
    fn weaker(&self) -> Vec<Self> {
        let lowered = |index: usize| {
            let mut points = self.points.clone();
            points[index].1 -= 1;
            points.retain(|entry| entry.1 > 0);
            Self { slots: self.slots, points }
        };
        let smaller = self.slots.smaller().into_iter().map(|slots| Self { slots, points: self.points.clone() });
        smaller.chain((0..self.points.len()).map(lowered)).collect()
    }
}

pub fn needs<'g>(
    tables: &'g Tables,
    query: &LevelQuery,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Result<LevelNeeds<'g>, InputError> {
    if tables.edition == Edition::World {
        return Err(InputError::new(message!(
            "armor_all_forged",
            "in World every charm is forged, so there is none to hunt for: a search tries them all"
        )));
    }
    if tables.edition == Edition::Wilds && tables.rolls.is_empty() {
        return Err(InputError::new(
            "the tables lack WildsSim/MHWilds_COMBO_SHININGCHARM.csv, which says what charms exist",
        ));
    }
    let (mut goal, mut reading) = resolve::goal(tables, query, options.language)?;
    if tables.rolls.is_empty() {
        reading.notes.push(message!(
            "armor_may_never_roll",
            "the tables do not say which charms Rise can roll, so it may never roll some of these"
        ));
    }
    let feasible = feasibility(search::succeeds(Rules { tables, goal: &goal }, watch), watch);
    goal.allow_forged = false;
    goal.pins[CHARM] = None;
    let mut found = weakest(tables, &mut goal, watch);
    found.sort_by_key(|(need, _)| (need.slots.total(), need.levels(), need.clone()));

    let mut charms: Vec<LevelNeed<'_>> =
        found.into_iter().map(|(need, set)| describe(tables, &mut goal, &need, set, options.language, watch)).collect();
    let mut by_rarity: Vec<&mut LevelNeed<'_>> = charms.iter_mut().collect();
    by_rarity.sort_by_key(|need| need.kinds.first().copied());
    for (rank, need) in by_rarity.into_iter().enumerate() {
        need.rank = rank;
    }
    Ok(LevelNeeds { verdict: reading.verdict(feasible, watch), charms })
}

/// The strongest legal charms, cut down to the wanted skills and levels.
fn strongest(tables: &Tables, goal: &Goal) -> BTreeSet<Need> {
    let with_one_more = |all: Vec<Points>, entries: &Points| {
        let cut = |&(skill, level): &(u16, u8)| (skill, level.min(level_in(&goal.wanted, skill)));
        let mut longer: BTreeSet<Points> = all.iter().cloned().collect();
        for entry in entries.iter().map(cut).filter(|entry| entry.1 > 0) {
            for points in all.iter().filter(|points| level_in(points, entry.0) == 0) {
                let mut points = [points.as_slice(), &[entry]].concat();
                points.sort_unstable();
                longer.insert(points);
            }
        }
        longer.into_iter().collect::<Vec<Points>>()
    };
    let needs = |slots: Slots, groups: &[Points]| {
        groups.iter().fold(vec![Points::new()], with_one_more).into_iter().map(move |points| Need { slots, points })
    };
    if !tables.rolls.is_empty() {
        let legal = |roll: &Roll| {
            let all = needs(roll.slots, &roll.groups);
            all.filter(|need| rolls::covering(roll, need.slots, &need.points).is_some()).collect::<Vec<Need>>()
        };
        return tables.rolls.iter().flat_map(legal).collect();
    }
    let may_roll = |&&(skill, _): &&(u16, u8)| Some(skill) != tables.stormsoul;
    let groups = vec![goal.wanted.iter().filter(may_roll).copied().collect::<Points>(); RISE_SKILLS];
    let mut all_slots = BTreeSet::from([Slots::default()]);
    for _ in 0..PER_HOLDER {
        let one = || Slot::all().filter(|slot| slot.kind == SlotKind::Armor).map(Slots::from);
        let more: Vec<Slots> = all_slots.iter().flat_map(|&slots| one().map(move |slot| slots + slot)).collect();
        all_slots.extend(more.into_iter().filter(|slots| slots.total() <= RISE_SLOTS));
    }
    all_slots.into_iter().flat_map(|slots| needs(slots, &groups)).collect()
}

/// One of these needs with which the goal is met, by its index, and the set.
fn any_that_works(
    tables: &Tables,
    goal: &mut Goal,
    needs: &[Need],
    watch: &mut Watch<'_>,
) -> Option<(Option<usize>, SetIds)> {
    goal.own[CHARM] = needs.iter().map(Need::item).collect();
    let set = search::top(Rules { tables, goal }, Order::Any, 1, watch).pop()?;
    Some((set.worn[CHARM].and_then(|id| Goal::own_index(tables, CHARM, id)), set))
}

/// Tries the needs by rising sum of sizes and levels, and passes over those that cover one that works. Whatever then
/// works is a weakest one, since all that are one step weaker have failed.
fn weakest(tables: &Tables, goal: &mut Goal, watch: &mut Watch<'_>) -> Vec<(Need, SetIds)> {
    if let Some((_, set)) = any_that_works(tables, goal, &[], watch) {
        return vec![(Need::default(), set)];
    }
    let strongest: Vec<Need> = strongest(tables, goal).into_iter().collect();
    let mut layers: BTreeMap<u8, BTreeSet<Need>> = BTreeMap::new();
    let mut pending: Vec<Need> = Vec::new();
    // Nothing weaker than a charm that fails can work.
    for charms in strongest.chunks(AT_ONCE) {
        if any_that_works(tables, goal, charms, watch).is_some() {
            pending.extend_from_slice(charms);
        }
    }
    while let Some(need) = pending.pop() {
        let layer = layers.entry(need.slots.total() + need.levels()).or_default();
        if !layer.contains(&need) {
            pending.extend(need.weaker());
            layer.insert(need);
        }
    }

    let mut found: Vec<(Need, SetIds)> = Vec::new();
    let total = layers.len();
    for (done, layer) in layers.into_values().enumerate() {
        watch.set_searches(done, total);
        let open: Vec<Need> =
            layer.into_iter().filter(|need| found.iter().all(|known| !need.covers(&known.0))).collect();
        for charms in open.chunks(AT_ONCE) {
            let mut charms = charms.to_vec();
            while let Some((Some(index), set)) = any_that_works(tables, goal, &charms, watch) {
                found.push((charms.swap_remove(index), set));
            }
            if watch.poll() {
                return found;
            }
        }
    }
    found
}

fn describe<'g>(
    tables: &'g Tables,
    goal: &mut Goal,
    need: &Need,
    mut known: SetIds,
    language: Language,
    watch: &mut Watch<'_>,
) -> LevelNeed<'g> {
    goal.own[CHARM] = vec![need.item()];
    known.worn[CHARM] = known.worn[CHARM].map(|_| Goal::own_id(tables, CHARM, 0));
    let set = search::best(Rules { tables, goal }, Order::Defence, watch).unwrap_or(known);
    let covering = |roll: &'g Roll| Some((roll, rolls::covering(roll, need.slots, &need.points)?));
    let legal: Vec<(&Roll, Points)> = tables.rolls.iter().filter_map(covering).collect();
    let kinds: BTreeSet<u8> = legal.iter().map(|(roll, _)| roll.rarity).collect();
    let kind_name =
        |&rarity: &u8| tables.roll_names.iter().find(|name| name.0 == rarity).map_or("", |name| name.1.get(language));
    let levels = |points: &Points| points.iter().map(|entry| entry.1).sum::<u8>();
    let weakest = legal.iter().min_by_key(|(roll, points)| (roll.rarity, roll.slots.total(), levels(points)));
    LevelNeed {
        charm: named_charm(tables, need.slots, &need.points, language),
        kind_names: kinds.iter().map(kind_name).collect(),
        kinds: kinds.into_iter().collect(),
        legal: weakest.map(|(roll, points)| named_charm(tables, roll.slots, points, language)),
        rank: 0,
        set: present(tables, goal, &set, language),
    }
}
