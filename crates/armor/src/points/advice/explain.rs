//! What would make a query succeed, when nothing fits.

use std::fmt;

use serde::Serialize;

use crate::points::goal::Goal;
use crate::points::rules::{self, Obstacle, Outfit};
use crate::points::search::{Aim, Task};
use crate::points::tables::{Id, MAX_SLOTS, Rank};
use crate::progress::Watch;
use crate::{Element, Game, Language, Options, Part, Query, Set};

/// A single change that makes a query succeed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fix<'g> {
    /// In JSON, fields of the fix itself.
    #[serde(flatten)]
    pub change: Change,
    /// The best set after the change.
    pub set: Set<'g>,
}

/// A change to a query. It displays as advice in English, and [`Game::apply`] makes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Change {
    /// A weapon with this many slots, which is one more.
    WeaponSlots { weapon_slots: u8 },
    /// The next weaker skill of the same tree.
    LowerSkill { skill: String, to: String },
    /// One skill fewer.
    DropSkill { skill: String },
    /// Any piece on a pinned part.
    LiftPin { part: Part },
    /// One exclusion fewer, named as in the query.
    LiftExclusion { name: String },
    /// No least resistance to one element.
    LiftResistance { element: Element },
    /// Bad skills may be active.
    AllowBad,
    /// Event pieces may be used.
    AllowEvent,
    /// Arena pieces may be used.
    AllowArena,
    /// The first progress at which the query succeeds, going on by one road; or by both, if neither is enough alone.
    Progress { hub: u8, village: u8 },
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WeaponSlots { weapon_slots: 1 } => write!(f, "use a weapon with 1 slot"),
            Self::WeaponSlots { weapon_slots } => write!(f, "use a weapon with {weapon_slots} slots"),
            Self::LowerSkill { skill, to } => write!(f, "lower {skill} to {to}"),
            Self::DropSkill { skill } => write!(f, "drop {skill}"),
            Self::LiftPin { part } => write!(f, "unpin the {part}"),
            Self::LiftExclusion { name } => write!(f, "stop excluding {name}"),
            Self::LiftResistance { element } => write!(f, "ask for no least {element} resistance"),
            Self::AllowBad => write!(f, "allow a bad skill"),
            Self::AllowEvent => write!(f, "allow event pieces"),
            Self::AllowArena => write!(f, "allow arena pieces"),
            Self::Progress { hub, village } => write!(f, "reach hub {hub} and village {village}"),
        }
    }
}

impl Game {
    /// The query after a change.
    pub fn apply(&self, query: &Query, change: &Change) -> Query {
        let mut query = query.clone();
        let same = |a: &str, b: &str| self.skill_names.find(a) == self.skill_names.find(b);
        match change {
            &Change::WeaponSlots { weapon_slots } => query.weapon_slots = weapon_slots,
            Change::LowerSkill { skill, to } => {
                query.skills.iter_mut().filter(|name| same(name, skill)).for_each(|name| name.clone_from(to))
            }
            Change::DropSkill { skill } => query.skills.retain(|name| !same(name, skill)),
            Change::LiftPin { part } => query.pin.retain(|pinned, _| pinned != part),
            Change::LiftExclusion { name } => query.exclude.retain(|excluded| excluded != name),
            Change::LiftResistance { element } => query.min_resist.retain(|asked, _| asked != element),
            Change::AllowBad => query.allow_bad = true,
            Change::AllowEvent => query.allow_event = true,
            Change::AllowArena => query.allow_arena = true,
            &Change::Progress { hub, village } => (query.hub, query.village) = (Some(hub.into()), Some(village.into())),
        }
        query
    }

    /// The next skill of a tree towards 0, on the same side of it.
    fn weaker(&self, id: Id) -> Option<Id> {
        let (skill, threshold) = (self.skill(id), |other: Id| self.skill(other).threshold);
        let nearer = |&other: &Id| {
            threshold(other).signum() == skill.threshold.signum() && threshold(other).abs() < skill.threshold.abs()
        };
        self.tree(skill.tree).skills.iter().copied().filter(nearer).max_by_key(|&other| threshold(other).abs())
    }
}

fn solve(game: &Game, goal: &Goal, aim: Aim, watch: &mut Watch<'_>) -> Option<Outfit> {
    Task { game, goal, wardrobe: &goal.wardrobe(game) }.first(aim, watch)
}

/// Every single change that makes a failed query succeed.
pub(crate) fn fixes<'g>(
    game: &'g Game,
    query: &Query,
    goal: &Goal,
    options: &Options,
    watch: &mut Watch<'_>,
) -> Vec<Fix<'g>> {
    watch.set_searches(0, 1);
    let mut changes = loosenings(game, goal, options.language);
    // If lifting every exclusion at once does not help, lifting one does not.
    if !goal.exclusions.is_empty()
        && solve(game, &Goal { exclusions: Vec::new(), ..goal.clone() }, Aim::Any, watch).is_some()
    {
        let mut seen = std::collections::BTreeSet::new();
        changes.extend(
            query
                .exclude
                .iter()
                .filter(|name| seen.insert(*name))
                .map(|name| Change::LiftExclusion { name: name.clone() }),
        );
    }
    changes.extend(
        first_ranks(game, goal, watch).into_iter().map(|Rank { hub, village }| Change::Progress { hub, village }),
    );

    let (total, mut fixes) = (changes.len(), Vec::new());
    for (done, change) in changes.into_iter().enumerate() {
        watch.set_searches(done, total);
        if watch.is_stopped() {
            break;
        }
        let goal = Goal::new(game, &game.apply(query, &change)).expect("a change keeps a query's names known");
        if let Some(outfit) = solve(game, &goal, Aim::Defence, watch) {
            fixes.push(Fix { change, set: game.present(&goal, &outfit, options) });
        }
    }
    fixes
}

fn loosenings(game: &Game, goal: &Goal, language: Language) -> Vec<Change> {
    let name = |skill: Id| game.skill(skill).name.get(language).to_owned();
    let mut changes = Vec::new();
    changes
        .extend((goal.weapon_slots < MAX_SLOTS).then(|| Change::WeaponSlots { weapon_slots: goal.weapon_slots + 1 }));
    for &skill in &goal.skills {
        changes.extend(game.weaker(skill).map(|weaker| Change::LowerSkill { skill: name(skill), to: name(weaker) }));
        changes.push(Change::DropSkill { skill: name(skill) });
    }
    changes.extend(
        Part::ALL.iter().filter(|&&part| !goal.pins[part as usize].is_empty()).map(|&part| Change::LiftPin { part }),
    );
    changes.extend(goal.min_resist.iter().map(|&(element, _)| Change::LiftResistance { element }));
    let bans = [
        (goal.allow_bad, Change::AllowBad),
        (goal.allow_event, Change::AllowEvent),
        (goal.allow_arena, Change::AllowArena),
    ];
    changes.extend(bans.into_iter().filter(|(allowed, _)| !allowed).map(|(_, change)| change));
    changes
}

/// Progress only ever adds gear, so the first rank that works can be found by halving.
fn first_ranks(game: &Game, goal: &Goal, watch: &mut Watch<'_>) -> Vec<Rank> {
    let (now, last, mut goal) = (goal.rank, game.last, goal.clone());
    let mut first = |ranks: Vec<Rank>| {
        let fails = |&rank: &Rank| {
            goal.rank = rank;
            solve(game, &goal, Aim::Any, watch).is_none()
        };
        ranks.get(ranks.partition_point(fails)).copied()
    };
    let hubs = |village: u8| (now.hub + 1..=last.hub).map(|hub| Rank { hub, village }).collect();
    let villages = |hub: u8| (now.village + 1..=last.village).map(|village| Rank { hub, village }).collect();
    let alone: Vec<Rank> = [first(hubs(now.village)), first(villages(now.hub))].into_iter().flatten().collect();
    if !alone.is_empty() || now.village == last.village {
        return alone;
    }
    first(hubs(last.village)).and_then(|rank| first(villages(rank.hub))).into_iter().collect()
}

/// What is impossible in a query whatever the search finds.
pub(crate) fn conflicts(game: &Game, goal: &Goal, language: Language) -> Vec<String> {
    let mut conflicts = Vec::new();
    for (part, pinned) in goal.pins.iter().enumerate() {
        let reason = |&id: &Id| {
            let excluded = goal.exclusions.iter().any(|exclusion| exclusion.pieces[part].contains(&id));
            let why = match rules::obstacle(game.piece(part, id), goal) {
                Some(Obstacle::Class) => format!("a {} cannot wear it", goal.class),
                Some(Obstacle::Gender) => format!("a {} hunter cannot wear it", goal.gender),
                Some(Obstacle::Rank) => {
                    format!("it is not available at hub {} and village {}", goal.rank.hub, goal.rank.village)
                }
                Some(Obstacle::Region) => format!("it is not in the region {}", goal.region),
                Some(Obstacle::Event) => "it is an event piece".to_owned(),
                Some(Obstacle::Arena) => "it is an arena piece".to_owned(),
                None => excluded.then(|| "it is also excluded".to_owned())?,
            };
            Some(format!("{} is pinned, but {why}", game.label(part, id).name.get(language)))
        };
        conflicts.extend(pinned.iter().map(reason).collect::<Option<Vec<_>>>().unwrap_or_default());
    }
    let skills = || goal.skills.iter().map(|&skill| game.skill(skill));
    for good in skills().filter(|skill| skill.threshold > 0) {
        for bad in skills().filter(|skill| skill.threshold < 0 && skill.tree == good.tree) {
            conflicts.push(format!(
                "{} and {} are opposite ends of one tree",
                good.name.get(language),
                bad.name.get(language)
            ));
        }
    }
    conflicts
}
