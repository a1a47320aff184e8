//! The rules of the games. The search only proposes outfits: this module says what they give and whether they will do.

use crate::points::goal::Goal;
use crate::points::tables::{Game, Id, PARTS, Piece, Points, Rank, Talisman, Unlock};
use crate::{Holder, Region};

/// The points at which Skill +2 and Double Talisman switch on.
pub(crate) const SWITCH_POINTS: i16 = 10;
/// What Skill +2 adds to every total that is not 0.
pub(crate) const SKILL_BONUS: i16 = 2;
pub(crate) const HOLDERS: usize = 7;
pub(crate) const BODY: usize = Holder::Body as usize;
pub(crate) const CHARM: usize = Holder::Charm as usize;
pub(crate) const WEAPON: usize = Holder::Weapon as usize;

/// Five pieces and a fitting for them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outfit {
    pub pieces: [Option<Id>; PARTS],
    /// An index into the goal's charms.
    pub charm: Option<Id>,
    /// Each decoration, after the holder that it is in.
    pub decorations: Vec<(usize, Id)>,
}

/// Why a hunter cannot wear a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Class,
    Gender,
    Rank,
    Region,
    Event,
    Arena,
}

impl Unlock {
    pub fn is_open(&self, rank: Rank) -> bool {
        (rank.hub >= self.either.hub || rank.village >= self.either.village)
            && rank.hub >= self.both.hub
            && rank.village >= self.both.village
    }
}

pub(crate) fn obstacle(piece: &Piece, goal: &Goal) -> Option<Obstacle> {
    let unisex = piece.unisex_in_west && goal.region == Region::West;
    if piece.class.is_some_and(|class| class != goal.class) {
        Some(Obstacle::Class)
    } else if piece.gender.is_some_and(|gender| gender != goal.gender) && !unisex {
        Some(Obstacle::Gender)
    } else if piece.region.is_some_and(|region| region != goal.region) {
        Some(Obstacle::Region)
    } else if !piece.unlock.is_open(goal.rank) {
        Some(Obstacle::Rank)
    } else if piece.event && !goal.allow_event {
        Some(Obstacle::Event)
    } else {
        (piece.arena && !goal.allow_arena).then_some(Obstacle::Arena)
    }
}

/// The skill that a tree's total activates.
pub(crate) fn active_skill(game: &Game, tree: Id, total: i16) -> Option<Id> {
    let mut skills = game.tree(tree).skills.iter().copied();
    if total > 0 {
        skills.rfind(|&skill| (1..=total).contains(&game.skill(skill).threshold))
    } else {
        skills.find(|&skill| (total..0).contains(&game.skill(skill).threshold))
    }
}

/// Whether a total gives the skill of this threshold, or a stronger one.
pub(crate) fn reaches(total: i16, threshold: i16) -> bool {
    if threshold > 0 { total >= threshold } else { total <= threshold }
}

/// The unwanted trees whose totals set off a bad skill that the goal forbids.
pub(crate) fn forbidden<'a>(game: &'a Game, goal: &'a Goal, totals: &'a [i16]) -> impl Iterator<Item = Id> + 'a {
    let bad = move |&(tree, &total): &(Id, &i16)| {
        total < 0
            && !goal.allow_bad
            && game.tree(tree).bad_at.is_some_and(|threshold| total <= threshold)
            && goal.skills.iter().all(|&skill| game.skill(skill).tree != tree)
    };
    (0..).zip(totals).filter(bad).map(|(tree, _)| tree)
}

impl Outfit {
    pub fn worn<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = (usize, &'a Piece)> + 'a {
        self.pieces.iter().enumerate().filter_map(|(part, id)| Some((part, game.piece(part, (*id)?))))
    }

    pub fn talisman(&self, goal: &Goal) -> Talisman {
        self.charm.map(|index| goal.charms[usize::from(index)]).unwrap_or_default()
    }

    pub fn defence(&self, game: &Game) -> i32 {
        self.worn(game).map(|(_, piece)| i32::from(piece.defence)).sum()
    }

    pub fn resistances(&self, game: &Game) -> [i16; 5] {
        std::array::from_fn(|element| self.worn(game).map(|(_, piece)| i16::from(piece.resistances[element])).sum())
    }

    pub fn slots(&self, game: &Game, goal: &Goal) -> [i16; HOLDERS] {
        let mut slots = [0; HOLDERS];
        self.worn(game).for_each(|(part, piece)| slots[part] = piece.slots.into());
        slots[CHARM] = self.talisman(goal).slots.into();
        slots[WEAPON] = goal.weapon_slots.into();
        slots
    }

    /// The slots left in each holder; negative where it is overfull.
    pub fn free_slots(&self, game: &Game, goal: &Goal) -> [i16; HOLDERS] {
        let mut free = self.slots(game, goal);
        self.decorations.iter().for_each(|&(holder, id)| free[holder] -= i16::from(game.decoration(id).size));
        free
    }

    /// Every tree's total, after Torso Up, Double Talisman and Skill +2, in that order.
    pub fn totals(&self, game: &Game, goal: &Goal) -> Vec<i16> {
        let mut totals = vec![0; game.trees.len()];
        let add = |totals: &mut [i16], points: &Points, times: i16| {
            points.list().iter().for_each(|&(tree, points)| totals[usize::from(tree)] += points * times);
        };
        let mut times = [1; HOLDERS];
        times[BODY] += self.worn(game).map(|(_, piece)| i16::from(piece.torso_up)).sum::<i16>();
        self.worn(game).for_each(|(part, piece)| add(&mut totals, &piece.points, times[part]));

        // Only pieces have points in the two switching trees: the readers refuse them anywhere else.
        let total = |tree: Option<Id>| tree.map_or(0, |tree| totals[usize::from(tree)]);
        let bonus = if total(game.secret_arts) >= SWITCH_POINTS { SKILL_BONUS } else { 0 };
        times[CHARM] += i16::from(total(game.talisman_boost) + bonus >= SWITCH_POINTS);

        add(&mut totals, &self.talisman(goal).points, times[CHARM]);
        self.decorations.iter().for_each(|&(holder, id)| add(&mut totals, &game.decoration(id).points, times[holder]));
        if bonus > 0 {
            totals.iter_mut().filter(|total| **total != 0).for_each(|total| *total += bonus);
        }
        totals
    }

    /// Whether the decorations fit, and the skills and resistances are as the goal asks.
    pub fn meets(&self, game: &Game, goal: &Goal) -> bool {
        let totals = self.totals(game, goal);
        let mut wanted = goal.skills.iter().map(|&skill| game.skill(skill));
        wanted.all(|skill| reaches(totals[usize::from(skill.tree)], skill.threshold))
            && forbidden(game, goal, &totals).next().is_none()
            && self.free_slots(game, goal).iter().all(|&free| free >= 0)
            && goal.min_resist.iter().all(|&(element, least)| self.resistances(game)[element as usize] >= least)
    }

    /// Takes out decorations until every one that is left is needed.
    pub fn trim(&mut self, game: &Game, goal: &Goal) {
        // Removing one can make another needless, such as the one that made up for its penalty, so start again.
        let mut at = 0;
        while at < self.decorations.len() {
            let taken = self.decorations.remove(at);
            if self.meets(game, goal) {
                at = 0;
            } else {
                self.decorations.insert(at, taken);
                at += 1;
            }
        }
    }
}
