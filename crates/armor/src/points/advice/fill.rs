//! Puts the free slots of a set to use, and leaves the rest of it as it is.

use super::extra::further;
use crate::names::Id;
use crate::points::allowed::Allowed;
use crate::points::effects;
use crate::points::goal::Goal;
use crate::points::rules::{self, Rules, SetIds};
use crate::points::search::{self, Aim, Task, damage};
use crate::points::tables::{CHARM, CharmIds, PARTS, Piece, Tables, WEAPON};
use crate::progress::Watch;

pub struct Filling {
    /// For each tree, the strongest skill that can be added on its own, and the set with it.
    pub singly: Vec<(Id, SetIds)>,
    pub best: Option<SetIds>,
}

/// Searches in which the only choice is what goes into the free slots.
struct Filler<'a, 'w> {
    tables: &'a Tables,
    goal: Goal,
    allowed: Allowed,
    watch: &'a mut Watch<'w>,
    /// The most levels of skills that were added so far, and how.
    best: (usize, SetIds),
}

/// The further skills of one tree that can each be added, weakest first.
type Levels = Vec<Id>;

pub fn fill(rules: Rules<'_>, set: &SetIds, watch: &mut Watch<'_>) -> Filling {
    let tables = rules.tables;
    let goal = remainder(rules, set);
    let mut filler = Filler { tables, allowed: Allowed::new(tables, &goal), goal, watch, best: Default::default() };
    let with =
        |found: &SetIds| SetIds { decorations: [&set.decorations[..], &found.decorations].concat(), ..set.clone() };

    let mut singly = Vec::new();
    for tree in &tables.trees {
        let levels = further(tables, tree, &filler.goal);
        singly.extend(filler.fitting(&levels).pop().map(|(skill, found)| (skill, with(&found))));
    }
    if filler.goal.weapon.is_some() {
        filler.keep_most_damage();
    }
    filler.best.1 = filler.first().unwrap_or_default();
    let open: Vec<Levels> = tables.trees.iter().map(|tree| further(tables, tree, &filler.goal)).collect();
    filler.add_most_levels(&open, 0);
    Filling { singly, best: (!filler.best.1.decorations.is_empty()).then(|| with(&filler.best.1)) }
}

/// A goal in which the set's pieces have only their free slots, and all else that it has is a constant. The set's
/// skills must stay, and its bad skills must get no worse.
fn remainder(rules: Rules<'_>, set: &SetIds) -> Goal {
    let Rules { tables, goal: whole } = rules;
    let free = rules.free_slots(set);
    let totals = rules.totals(set);
    let mut goal = Goal {
        skills: Vec::new(),
        own_pieces: Default::default(),
        owned: None,
        prefer_owned: false,
        min_resist: Vec::new(),
        weapon_slots: free[WEAPON] as u8,
        charms: vec![CharmIds { slots: free[CHARM] as u8, ..CharmIds::default() }],
        ..whole.clone()
    };
    for gear in &mut goal.exclusions {
        gear.items.clear();
    }
    for (part, id) in set.pieces.into_iter().enumerate() {
        let worn = id.map(|id| *whole.piece(tables, part, id)).unwrap_or_default();
        let piece = Piece { points: worn.points, torso_up: worn.torso_up, slots: free[part] as u8, ..Piece::default() };
        goal.own_pieces[part].push(piece);
    }
    goal.pins = std::array::from_fn::<_, PARTS, _>(|part| goal.own_ids(tables, part).collect());
    let decorations = set.decorations.iter().map(|&(holder, id)| (tables.decoration(id).points, totals.times[holder]));
    for (points, times) in decorations.chain([(rules.charm(set).points, totals.times[CHARM])]) {
        goal.weapon_points.extend(points.list().iter().map(|&(tree, points)| (tree, points * times)));
    }
    for skill in totals.iter().filter_map(|(tree, total)| rules::active_skill(tables, tree, total)) {
        let tree = tables.skill(skill).tree;
        if tables.skill(skill).threshold > 0
            || whole.skills.iter().any(|&id| tables.skill(skill).includes(tables.skill(id)))
        {
            goal.skills.push(skill);
        }
        let thresholds = tables.tree(tree).skills.iter().map(|&other| tables.skill(other).threshold);
        if totals.get(tree) < 0 {
            goal.tolerated.push(tree);
            goal.floors.extend(thresholds.filter(|&worse| worse < totals.get(tree)).max().map(|floor| (tree, floor)));
        }
    }
    goal
}

impl Filler<'_, '_> {
    fn first(&mut self) -> Option<SetIds> {
        search::first(Task { tables: self.tables, goal: &self.goal, allowed: &self.allowed }, Aim::Any, self.watch)
    }

    /// The levels of one tree that can be added, each with a proof.
    fn fitting(&mut self, levels: &[Id]) -> Vec<(Id, SetIds)> {
        let with = |&skill: &Id| {
            self.goal.skills.push(skill);
            let found = self.first();
            self.goal.skills.pop();
            Some((skill, found?))
        };
        levels.iter().map_while(with).collect()
    }

    /// Adds to the goal what gives the most damage.
    fn keep_most_damage(&mut self) {
        let task = Task { tables: self.tables, goal: &self.goal, allowed: &self.allowed };
        let Some(mut best) = damage::top(task, 1, self.watch).pop() else { return };
        let rules = task.rules();
        let score = effects::score(rules, &rules.totals(&best));
        rules.trim(&mut best, |totals| effects::score(rules, totals) >= score);
        self.goal = damage::keeping(rules, &best);
    }

    /// Tries every choice of further levels, one tree after another. `gained` levels are in the goal already.
    fn add_most_levels(&mut self, open: &[Levels], gained: usize) {
        let fitting: Vec<Vec<(Id, SetIds)>> =
            open.iter().map(|levels| self.fitting(levels)).filter(|levels| !levels.is_empty()).collect();
        let open: Vec<Levels> = fitting.iter().map(|levels| levels.iter().map(|level| level.0).collect()).collect();
        for (at, levels) in fitting.into_iter().enumerate() {
            let later: usize = open[at + 1..].iter().map(Vec::len).sum();
            for (below, (skill, found)) in levels.into_iter().enumerate().rev() {
                let gained = gained + below + 1;
                if gained > self.best.0 {
                    self.best = (gained, found);
                }
                if gained + later > self.best.0 && !self.watch.is_stopped() {
                    self.goal.skills.push(skill);
                    self.add_most_levels(&open[at + 1..], gained);
                    self.goal.skills.pop();
                }
            }
        }
    }
}
