//! The pieces, charms and decorations that are worth trying, measured in a plan's rows.

use super::items::{Item, Items, covers};
use super::plan::Plan;
use super::rows::{Rows, State, Switches, WIDTH};
use super::task::{Aim, Task};
use crate::names::Id;
use crate::points::tables::{CHARM, PARTS, Piece, Points};

/// The five parts and the charm.
pub const PLACES: usize = PARTS + 1;

pub struct Candidates {
    pub rows: Rows,
    /// Without the Torso Up pieces.
    pub places: [Items; PLACES],
    pub torso_up: [Items; PARTS],
    pub decorations: Items,
    pub weapon_slots: i16,
}

impl Candidates {
    /// Only what nothing else beats.
    pub fn unbeaten(task: Task<'_>, plan: &Plan, switches: Switches, guarded: &[Id], aim: Aim) -> Self {
        let rows = Rows::new(task, &plan.skills, switches, guarded);
        let trees: Option<Vec<Id>> = rows.only_trees().filter(|_| aim != Aim::FirstDefence).map(Iterator::collect);
        let choices: [Vec<Option<Id>>; PLACES] = std::array::from_fn(|place| match (place, &trees) {
            (CHARM, _) => all_charms(task),
            (part, Some(trees)) => shortlist(task, part, trees),
            (part, None) => task.allowed.pieces[part].clone(),
        });
        Self::among(task, choices.each_ref().map(Vec::as_slice), rows, aim).thinned(aim)
    }

    /// Every piece that could be in a set with this much defence.
    pub fn all(task: Task<'_>, plan: &Plan, switches: Switches, guarded: &[Id], aim: Aim, defence: i32) -> Self {
        let Task { tables, goal, allowed } = task;
        let of = |part: usize, id: Option<Id>| id.map_or(0, |id| i32::from(aim.defence(goal.piece(tables, part, id))));
        let mut pieces = allowed.pieces.clone();
        if aim == Aim::FirstDefence {
            for (part, ids) in pieces.iter_mut().enumerate() {
                ids.sort_by_cached_key(|&id| -of(part, id));
            }
        }
        let spare = (0..PARTS).map(|part| of(part, pieces[part][0])).sum::<i32>() - defence;
        let charms = all_charms(task);
        let choices = std::array::from_fn(|place| match pieces.get(place) {
            Some(ids) => &ids[..ids.partition_point(|&id| of(place, id) >= of(place, ids[0]) - spare)],
            None => &charms[..],
        });
        Self::among(task, choices, Rows::new(task, &plan.skills, switches, guarded), aim)
    }

    /// From the candidates of the literal plan, those of a plan with compound skills.
    ///
    /// That plan's rows are among the literal one's, but for the compounds' trees. So what was beaten is still beaten,
    /// unless it has points in those trees or what beat it has a penalty there.
    pub fn for_plan(&self, task: Task<'_>, plan: &Plan, guarded: &[Id], aim: Aim) -> Self {
        let Task { tables, goal, allowed } = task;
        let compounds = || plan.compounds.iter().map(|&id| tables.skill(id));
        let has =
            |points: &Points, sign: i16| compounds().any(|skill| sign * skill.threshold * points.get(skill.tree) > 0);
        let choices: [Vec<Option<Id>>; PLACES] = std::array::from_fn(|place| {
            let points = |id: Id| match place {
                CHARM => &goal.charms[usize::from(id)].points,
                part => &goal.piece(tables, part, id).points,
            };
            let kept = self.places[place]
                .items
                .iter()
                .chain(self.torso_up.get(place).into_iter().flat_map(|list| &list.items));
            let mut choices: Vec<Option<Id>> = kept.map(|item| item.id).collect();
            if choices.iter().flatten().any(|&id| has(points(id), -1)) {
                return allowed.pieces.get(place).cloned().unwrap_or_else(|| all_charms(task));
            }
            if place == CHARM {
                choices.extend((0..goal.charms.len() as Id).filter(|&id| has(points(id), 1)).map(Some));
            } else {
                choices.extend(compounds().flat_map(|skill| task.in_tree(place, skill.tree)).map(|(id, _)| Some(id)));
            }
            choices.sort_unstable();
            choices.dedup();
            choices
        });
        let rows = Rows::new(task, &plan.skills, self.rows.switches, guarded);
        Self::among(task, choices.each_ref().map(Vec::as_slice), rows, aim).thinned(aim)
    }

    fn among(task: Task<'_>, choices: [&[Option<Id>]; PLACES], rows: Rows, aim: Aim) -> Self {
        let Task { tables, goal, allowed } = task;
        let mut places = choices.map(|choices| Items::new(rows.blocks, choices.len()));
        let mut torso_up: [Items; PARTS] = std::array::from_fn(|_| Items::new(rows.blocks, 0));
        let bare = Piece::default();
        for part in 0..PARTS {
            for &id in choices[part] {
                let piece = id.map_or(&bare, |id| goal.piece(tables, part, id));
                let list = if piece.torso_up { &mut torso_up[part] } else { &mut places[part] };
                let amounts = list.push_blank(Item { id, defence: aim.defence(piece), harm: piece.points.harm() });
                rows.measure(piece.slots.into(), &piece.points, amounts);
                rows.measure_piece(piece, || id.is_some_and(|id| goal.lacks(part, id)), amounts);
            }
        }
        for &id in choices[CHARM] {
            let charm = id.map(|id| goal.charms[usize::from(id)]).unwrap_or_default();
            let amounts = places[CHARM].push_blank(Item { id, defence: 0, harm: charm.points.harm() });
            rows.measure(charm.slots.into(), &charm.points, amounts);
        }

        let mut decorations = Items::new(rows.blocks, 32);
        let mut amounts = vec![[0; WIDTH]; rows.blocks];
        for &id in allowed.decorations.iter().filter(|&&id| rows.touches(&tables.decoration(id).points)) {
            let decoration = tables.decoration(id);
            amounts.fill([0; WIDTH]);
            rows.measure(-i16::from(decoration.size), &decoration.points, &mut amounts);
            if amounts.iter().any(|block| !covers(&[[0; WIDTH]], &[*block])) {
                decorations.push(Item { id: Some(id), defence: 0, harm: decoration.points.harm() }, &amounts);
            }
        }

        // A set is its five pieces, so one better charm or decoration is enough to drop another.
        places[CHARM] = std::mem::replace(&mut places[CHARM], Items::new(rows.blocks, 0)).thin(1);
        Self { places, torso_up, decorations: decorations.thin(1), weapon_slots: goal.weapon_slots.into(), rows }
    }

    fn thinned(mut self, aim: Aim) -> Self {
        for list in self.places[..PARTS].iter_mut().chain(&mut self.torso_up) {
            let mut few = std::mem::replace(list, Items::new(list.blocks, 0)).thin(1);
            if aim == Aim::Any {
                for item in &mut few.items {
                    item.defence = 0;
                }
                few = few.thin(1);
            }
            *list = few;
        }
        self
    }

    /// No set of any plan has more, since a piece is only beaten by one with as many.
    pub fn most_slots(&self) -> i16 {
        let most = |list: &Items| (0..list.items.len()).map(|index| list.slots(index)).max().unwrap_or(0);
        let of_place = |place: usize| most(&self.places[place]).max(self.torso_up.get(place).map_or(0, most));
        (0..PLACES).map(of_place).sum::<i16>() + self.weapon_slots
    }

    /// Every state that a set could be in, the plain ones first.
    pub fn states(&self) -> Vec<State> {
        let parts = (0..PARTS).filter(|&part| !self.torso_up[part].items.is_empty());
        let possible = parts.fold(0, |bits, part| bits | 1 << part);
        let switch = |tree: Option<Id>| &[false, true][..1 + usize::from(tree.is_some())];
        let mut states = Vec::new();
        for torso_up in (0..1_u8 << PARTS).filter(|bits| bits & !possible == 0) {
            for &skill_bonus in switch(self.rows.switches.secret_arts) {
                for &double_talisman in switch(self.rows.switches.talisman_boost) {
                    states.push(State { torso_up, skill_bonus, double_talisman });
                }
            }
        }
        states.sort_by_key(|state| state.torso_up.count_ones());
        states
    }
}

/// A part's pieces by falling defence, without measuring most of them. Of those that have no points in any of these
/// trees, each is beaten by an earlier one with as many slots.
fn shortlist(task: Task<'_>, part: usize, trees: &[Id]) -> Vec<Option<Id>> {
    let Task { tables, goal, allowed } = task;
    let mut has_points = vec![false; goal.own_ids(tables, part).end.into()];
    for (id, _) in trees.iter().chain(&tables.torso_up).flat_map(|&tree| task.in_tree(part, tree)) {
        has_points[usize::from(id)] = true;
    }
    let mut most_slots = None;
    let may_be_unbeaten = |id: &Option<Id>| {
        let Some(id) = id.filter(|&id| !has_points[usize::from(id)]) else { return true };
        let slots = Some(goal.piece(tables, part, id).slots);
        let has_more = slots > most_slots;
        most_slots = most_slots.max(slots);
        has_more
    };
    allowed.pieces[part].iter().copied().filter(may_be_unbeaten).collect()
}

/// No charm, and each of the player's.
fn all_charms(task: Task<'_>) -> Vec<Option<Id>> {
    std::iter::once(None).chain((0..task.goal.charms.len() as Id).map(Some)).collect()
}
