//! A goal as rows, each of the form "the outfit's sum must be at least this need".
//!
//! A ceiling is a row with the signs turned. Free slots are a row too: a holder adds its slots, and a decoration
//! takes its size.

use super::Task;
use crate::points::rules::{BODY, SKILL_BONUS, SWITCH_POINTS};
use crate::points::tables::{Id, Points};

pub const WIDTH: usize = 16;
/// Sixteen rows, as one vector. An item's amounts in all rows are a slice of these, usually of one.
pub type Block = [i16; WIDTH];

pub const FREE_SLOTS: usize = 0;
/// The need of a row that does not apply. No sum comes near it, and no difference from it overflows.
pub const UNBOUND: i16 = -16_000;
const NO_ROW: u16 = u16::MAX;

/// The state of the rules that multiply or shift points.
#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    /// A bit for each part that has a Torso Up piece.
    pub torso_up: u8,
    pub skill_bonus: bool,
    pub double_talisman: bool,
}

pub struct Rows {
    pub count: usize,
    pub blocks: usize,
    /// The first row of a tree. Those before it are free slots and resistances, which nothing multiplies.
    pub first_tree: usize,
    resistances: Vec<(usize, i16)>,
    /// For each tree, its floor's row and its ceiling's.
    of_tree: Vec<[u16; 2]>,
    /// For each tree row: its sign, and its need in final totals.
    tree_rows: Vec<(i16, i16)>,
    /// The two switching trees, where the wardrobe might switch them on.
    pub secret_arts: Option<Id>,
    pub talisman_boost: Option<Id>,
}

impl Rows {
    pub fn new(task: Task<'_>, guarded: &[Id]) -> Self {
        let Task { game, goal, .. } = task;
        let secret_arts = game.secret_arts.filter(|&tree| most_points(task, tree) >= SWITCH_POINTS);
        let bonus = secret_arts.map_or(0, |_| SKILL_BONUS);
        let mut rows = Self {
            count: 0,
            blocks: 0,
            first_tree: 1 + goal.min_resist.len(),
            resistances: goal.min_resist.iter().map(|&(element, least)| (element as usize, least)).collect(),
            of_tree: vec![[NO_ROW; 2]; game.trees.len()],
            tree_rows: Vec::new(),
            secret_arts,
            talisman_boost: game.talisman_boost.filter(|&tree| most_points(task, tree) + bonus >= SWITCH_POINTS),
        };
        for skill in goal.skills.iter().map(|&skill| game.skill(skill)) {
            rows.require(skill.tree, skill.threshold.signum(), skill.threshold.abs());
        }
        for &tree in guarded {
            rows.require(tree, 1, game.tree(tree).bad_at.map_or(UNBOUND, |threshold| threshold + 1));
        }
        for tree in [rows.secret_arts, rows.talisman_boost].into_iter().flatten() {
            rows.require(tree, 1, UNBOUND);
            rows.require(tree, -1, UNBOUND);
        }
        rows.count = rows.first_tree + rows.tree_rows.len();
        rows.blocks = rows.count.div_ceil(WIDTH);
        rows
    }

    fn require(&mut self, tree: Id, sign: i16, need: i16) {
        let row = &mut self.of_tree[usize::from(tree)][usize::from(sign < 0)];
        if *row == NO_ROW {
            *row = (self.first_tree + self.tree_rows.len()) as u16;
            self.tree_rows.push((sign, need));
        }
        let known = &mut self.tree_rows[usize::from(*row) - self.first_tree].1;
        *known = need.max(*known);
    }

    /// Writes an item's amounts over zeros.
    #[inline(always)]
    pub fn measure(&self, slots: i16, resistances: &[i8; 5], points: &Points, amounts: &mut [Block]) {
        let amounts = amounts.as_flattened_mut();
        amounts[FREE_SLOTS] = slots;
        for (amount, &(element, _)) in amounts[1..].iter_mut().zip(&self.resistances) {
            *amount = resistances[element].into();
        }
        for &(tree, points) in points.list() {
            let [floor, ceiling] = self.of_tree[usize::from(tree)];
            if floor != NO_ROW {
                amounts[usize::from(floor)] = points;
            }
            if ceiling != NO_ROW {
                amounts[usize::from(ceiling)] = -points;
            }
        }
    }

    /// What multiplies each row of an item in a holder that counts `times` over.
    pub fn factors(&self, times: i16) -> Vec<Block> {
        let mut factors = vec![[times; WIDTH]; self.blocks];
        factors.as_flattened_mut()[..self.first_tree].fill(1);
        factors
    }

    /// Each row's need before Skill +2, in this state and with this many slots to be left free.
    pub fn needs(&self, state: State, free: i16) -> Vec<Block> {
        let mut blocks = vec![[UNBOUND; WIDTH]; self.blocks];
        let needs = blocks.as_flattened_mut();
        let bonus = if state.skill_bonus { SKILL_BONUS } else { 0 };
        if free > 0 {
            needs[FREE_SLOTS] = free;
        }
        needs[1..].iter_mut().zip(&self.resistances).for_each(|(need, &(_, least))| *need = least);
        for (need, &(sign, total)) in needs[self.first_tree..].iter_mut().zip(&self.tree_rows) {
            *need = if total == UNBOUND { UNBOUND } else { total - sign * bonus };
        }
        let switches = [
            (self.secret_arts, state.skill_bonus, SWITCH_POINTS),
            (self.talisman_boost, state.double_talisman, SWITCH_POINTS - bonus),
        ];
        for (tree, on, points) in switches {
            if let Some(tree) = tree {
                let need = &mut needs[usize::from(self.of_tree[usize::from(tree)][usize::from(!on)])];
                *need = (*need).max(if on { points } else { 1 - points });
            }
        }
        blocks
    }
}

/// No outfit's pieces have more points in this tree.
fn most_points(task: Task<'_>, tree: Id) -> i16 {
    let (mut sum, mut body, mut copies) = (0, 0, 1);
    for (part, choices) in task.wardrobe.pieces.iter().enumerate() {
        let pieces = choices.iter().flatten().map(|&id| task.game.piece(part, id));
        let (most, torso_up) =
            pieces.fold((0, false), |(most, any), piece| (piece.points.get(tree).max(most), any || piece.torso_up));
        *(if part == BODY { &mut body } else { &mut sum }) += most;
        copies += i16::from(torso_up);
    }
    sum + body * copies
}
