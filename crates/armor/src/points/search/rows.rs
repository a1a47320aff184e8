//! A plan as rows, each of the form "the set's sum must be at least this need".
//!
//! A ceiling is a row with the signs turned. Free slots are a row too: a holder adds its slots, and a decoration
//! takes its size.

use super::task::Task;
use crate::names::Id;
use crate::points::tables::{BODY, PARTS, Piece, Points, SKILL_BONUS, SWITCH_POINTS};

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

/// The two switching trees, where the allowed pieces might switch them on.
#[derive(Clone, Copy)]
pub struct Switches {
    pub secret_arts: Option<Id>,
    pub talisman_boost: Option<Id>,
}

/// What a row that only pieces add to is the sum of.
#[derive(Clone, Copy)]
enum PieceRow {
    Resistance(usize),
    /// Minus one for each piece that is still to be forged.
    Owned,
}

struct TreeRow {
    sign: i16,
    /// In final totals.
    need: i16,
    /// What every set has.
    given: i16,
}

pub struct Rows {
    pub count: usize,
    pub blocks: usize,
    /// The first row of a tree. Nothing multiplies those before it.
    pub first_tree: usize,
    /// The rows between that of the free slots and the trees', each with its need.
    piece_rows: Vec<(PieceRow, i16)>,
    /// For each tree, its floor's row and its ceiling's.
    of_tree: Vec<[u16; 2]>,
    tree_rows: Vec<TreeRow>,
    pub switches: Switches,
}

impl Switches {
    pub fn new(task: Task<'_>) -> Self {
        let secret_arts = task.tables.secret_arts.filter(|&tree| most_points(task, tree) >= SWITCH_POINTS);
        let bonus = secret_arts.map_or(0, |_| SKILL_BONUS);
        let talisman_boost =
            task.tables.talisman_boost.filter(|&tree| most_points(task, tree) + bonus >= SWITCH_POINTS);
        Self { secret_arts, talisman_boost }
    }
}

impl Rows {
    /// `guarded` are the trees that are kept from setting off a bad skill.
    pub fn new(task: Task<'_>, skills: &[Id], switches: Switches, guarded: &[Id]) -> Self {
        let Task { tables, goal, .. } = task;
        let resistances =
            goal.min_resist.iter().map(|&(element, least)| (PieceRow::Resistance(element as usize), least));
        let piece_rows: Vec<_> = resistances.chain(goal.most_to_forge.map(|most| (PieceRow::Owned, -most))).collect();
        let mut rows = Self {
            count: 0,
            blocks: 0,
            first_tree: 1 + piece_rows.len(),
            piece_rows,
            of_tree: vec![[NO_ROW; 2]; tables.trees.len()],
            tree_rows: Vec::new(),
            switches,
        };
        for skill in skills.iter().map(|&skill| tables.skill(skill)) {
            rows.require(skill.tree, skill.threshold.signum(), skill.threshold.abs());
        }
        let guards = guarded.iter().filter_map(|&tree| Some((tree, tables.tree(tree).bad_at?)));
        for (tree, floor) in guards.chain(goal.floors.iter().copied()) {
            rows.require(tree, 1, floor + 1);
        }
        for tree in [switches.secret_arts, switches.talisman_boost].into_iter().flatten() {
            rows.require(tree, 1, UNBOUND);
            rows.require(tree, -1, UNBOUND);
        }
        for &(tree, points) in &goal.weapon_points {
            for row in rows.of_tree[usize::from(tree)].into_iter().filter(|&row| row != NO_ROW) {
                let row = &mut rows.tree_rows[usize::from(row) - rows.first_tree];
                row.given += row.sign * points;
            }
        }
        rows.count = rows.first_tree + rows.tree_rows.len();
        rows.blocks = rows.count.div_ceil(WIDTH);
        rows
    }

    fn require(&mut self, tree: Id, sign: i16, need: i16) {
        let row = &mut self.of_tree[usize::from(tree)][usize::from(sign < 0)];
        if *row == NO_ROW {
            *row = (self.first_tree + self.tree_rows.len()) as u16;
            self.tree_rows.push(TreeRow { sign, need, given: 0 });
        }
        let known = &mut self.tree_rows[usize::from(*row) - self.first_tree].need;
        *known = need.max(*known);
    }

    /// The trees that have a row, if only those and the slots have one.
    pub fn only_trees(&self) -> Option<impl Iterator<Item = Id>> {
        let trees = (0..).zip(&self.of_tree).filter(|(_, rows)| **rows != [NO_ROW; 2]).map(|(tree, _)| tree);
        self.piece_rows.is_empty().then_some(trees)
    }

    /// Whether any of these points is in a row.
    #[inline(always)]
    pub fn touches(&self, points: &Points) -> bool {
        points.list().iter().any(|&(tree, _)| self.of_tree[usize::from(tree)] != [NO_ROW; 2])
    }

    /// Writes an item's slots and points over zeros.
    #[inline(always)]
    pub fn measure(&self, slots: i16, points: &Points, amounts: &mut [Block]) {
        let amounts = amounts.as_flattened_mut();
        amounts[FREE_SLOTS] = slots;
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

    /// Writes the amounts that only pieces have.
    #[inline(always)]
    pub fn measure_piece(&self, piece: &Piece, is_to_forge: impl Fn() -> bool, amounts: &mut [Block]) {
        for (amount, &(row, _)) in amounts.as_flattened_mut()[1..].iter_mut().zip(&self.piece_rows) {
            *amount = match row {
                PieceRow::Resistance(element) => piece.resistances[element].into(),
                PieceRow::Owned => -i16::from(is_to_forge()),
            };
        }
    }

    /// Makes an item's amounts those that it has in a holder that counts `times` over.
    #[inline(always)]
    pub fn multiply(&self, amounts: &mut [Block], times: i16) {
        if times > 1 {
            for amount in &mut amounts.as_flattened_mut()[self.first_tree..] {
                *amount *= times;
            }
        }
    }

    /// Each row's need before Skill +2, in this state and with this many slots to be left free.
    pub fn needs(&self, state: State, free: i16) -> Vec<Block> {
        let mut blocks = vec![[UNBOUND; WIDTH]; self.blocks];
        let needs = blocks.as_flattened_mut();
        let bonus = if state.skill_bonus { SKILL_BONUS } else { 0 };
        if free > 0 {
            needs[FREE_SLOTS] = free;
        }
        for (need, &(_, least)) in needs[1..].iter_mut().zip(&self.piece_rows) {
            *need = least;
        }
        for (need, row) in needs[self.first_tree..].iter_mut().zip(&self.tree_rows) {
            *need = if row.need == UNBOUND { UNBOUND } else { row.need - row.sign * bonus - row.given };
        }
        let switches = [
            (self.switches.secret_arts, state.skill_bonus, SWITCH_POINTS),
            (self.switches.talisman_boost, state.double_talisman, SWITCH_POINTS - bonus),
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

/// No set's pieces have more points in this tree.
fn most_points(task: Task<'_>, tree: Id) -> i16 {
    let most = |part: usize| task.in_tree(part, tree).map(|(_, piece)| piece.points.get(tree)).fold(0, i16::max);
    let copies: i16 = task.allowed.torso_up.into_iter().map(i16::from).sum();
    (0..PARTS).map(most).sum::<i16>() + copies * most(BODY)
}
