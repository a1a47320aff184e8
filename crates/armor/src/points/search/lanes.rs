//! Up to 32 weightings side by side, as one vector for each choice.
//!
//! Under a weighting, a choice *loses* whatever it is worth less than the best choice for its place, and the *budget*
//! is what the best choices are worth beyond the needs. A valid set's losses add up to no more than the budget.
//! Both are scaled to 16 bits by rounding down, which keeps that true.

use multiversion::multiversion;

use super::candidates::PLACES;
use super::items::Items;
use super::mode::Mode;
use super::prices::{LANES, Weighting};
use super::rows::{Block, FREE_SLOTS};
use crate::points::tables::{MAX_SLOTS, PARTS};

/// A number under each weighting.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Lanes(pub [u16; LANES]);

type Wide = [i32; LANES];

pub struct Bounds {
    /// Each place's choices: their losses.
    pub losses: [Vec<Lanes>; PLACES],
    /// Unscaled, at no defence.
    budgets: [i64; LANES],
    defence_weights: Wide,
    shifts: [u32; LANES],
}

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
    pub const FULL: Self = Self([u16::MAX; LANES]);

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.each(other, u16::saturating_add)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.each(other, u16::saturating_sub)
    }

    #[inline(always)]
    pub fn least(self, other: Self) -> Self {
        self.each(other, u16::min)
    }

    /// Whether no lane is above the limit's.
    #[inline(always)]
    pub fn within(self, limit: Self) -> bool {
        let mut over = 0;
        for lane in 0..LANES {
            over |= self.0[lane].saturating_sub(limit.0[lane]);
        }
        over == 0
    }

    #[inline(always)]
    fn each(mut self, other: Self, operation: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Bounds {
    /// The budget for sets that reach a defence, which is no less than the one these bounds were made for.
    /// `None` if there are none.
    pub fn budget(&self, defence: i32) -> Option<Lanes> {
        let mut budget = Lanes::ZERO;
        for lane in 0..LANES {
            let left = self.budgets[lane] - i64::from(self.defence_weights[lane]) * i64::from(defence);
            budget.0[lane] = u16::try_from(left >> self.shifts[lane]).ok()?;
        }
        Some(budget)
    }
}

/// Drops the pieces that are in no set that reaches the defence, and of the rest those that `keep` others beat. Returns
/// whether every part has any left.
pub fn narrow(mode: &mut Mode<'_>, weightings: &[Weighting], defence: i32, keep: usize) -> bool {
    let bounds = bounds(mode, weightings, defence);
    let Some(budget) = bounds.budget(defence) else { return false };
    for (list, losses) in mode.places[..PARTS].iter_mut().zip(&bounds.losses) {
        let mut kept = Items::new(list.blocks, list.items.len());
        for ((item, amounts), _) in list.iter().zip(losses).filter(|(_, loss)| loss.within(budget)) {
            kept.push(item, amounts);
        }
        *list = kept.thin(keep);
    }
    mode.places.iter().all(|list| !list.items.is_empty())
}

#[multiversion(targets("x86_64+avx2"))]
pub fn bounds(mode: &Mode, weightings: &[Weighting], defence: i32) -> Bounds {
    let mut weights: Vec<Wide> = vec![[0; LANES]; mode.candidates.rows.count];
    let mut defence_weights = [0; LANES];
    let mut budgets = [0_i64; LANES];
    for (lane, weighting) in weightings.iter().enumerate() {
        defence_weights[lane] = weighting.defence;
        for ((to, &weight), &need) in
            weights.iter_mut().zip(weighting.rows.as_flattened()).zip(mode.needs.as_flattened())
        {
            to[lane] = weight.into();
            budgets[lane] -= i64::from(weight) * i64::from(need);
        }
    }

    let plain = fillings(mode, &weights, 1);
    let mut add_to_budgets = |worth: &Wide| {
        for (budget, &worth) in budgets.iter_mut().zip(worth) {
            *budget += i64::from(worth);
        }
    };
    add_to_budgets(&plain[mode.candidates.weapon_slots as usize]);
    let mut worths: [Vec<Wide>; PLACES] = Default::default();
    let mut best = [[i32::MIN; LANES]; PLACES];
    for (place, list) in mode.places.iter().enumerate() {
        let fillings = if mode.times[place] == 1 { plain } else { fillings(mode, &weights, mode.times[place]) };
        worths[place].reserve(list.items.len());
        for (item, amounts) in list.iter() {
            let mut worth = fillings[amounts[0][FREE_SLOTS] as usize];
            add(&mut worth, &defence_weights, item.defence);
            add_rows(&mut worth, &weights, amounts, 1);
            raise(&mut best[place], &worth);
            worths[place].push(worth);
        }
        add_to_budgets(&best[place]);
    }

    // A budget stays below the largest 16-bit number, so that a sum of losses that saturates is always over it.
    let shifts: [u32; LANES] = std::array::from_fn(|lane| {
        let budget = (budgets[lane] - i64::from(defence_weights[lane]) * i64::from(defence)).max(0);
        (i64::BITS - budget.leading_zeros()).saturating_sub(15)
    });
    let mut losses: [Vec<Lanes>; PLACES] = Default::default();
    for ((losses, worths), best) in losses.iter_mut().zip(&worths).zip(&best) {
        losses.resize(worths.len(), Lanes::ZERO);
        for (loss, worth) in losses.iter_mut().zip(worths) {
            for lane in 0..LANES {
                loss.0[lane] = (best[lane].wrapping_sub(worth[lane]) as u32)
                    .wrapping_shr(shifts[lane])
                    .min(u16::MAX.into()) as u16;
            }
        }
    }
    Bounds { losses, budgets, defence_weights, shifts }
}

/// The best worth of decorations in 0 to 3 slots of a holder whose points count `times` over.
#[inline(always)]
fn fillings(mode: &Mode<'_>, weights: &[Wide], times: i16) -> [Wide; MAX_SLOTS as usize + 1] {
    let mut fillings = [[0; LANES]; MAX_SLOTS as usize + 1];
    for (_, amounts) in mode.candidates.decorations.iter() {
        let mut worth = [0; LANES];
        add_rows(&mut worth, weights, amounts, times);
        // The slots that it takes are not multiplied.
        add(&mut worth, &weights[FREE_SLOTS], (1 - times) * amounts[0][FREE_SLOTS]);
        raise(&mut fillings[-amounts[0][FREE_SLOTS] as usize], &worth);
    }
    for slots in 2..fillings.len() {
        let mut split = fillings[slots - 1];
        add(&mut split, &fillings[1], 1);
        raise(&mut fillings[slots], &split);
    }
    fillings
}

#[inline(always)]
fn add_rows(worth: &mut Wide, weights: &[Wide], amounts: &[Block], times: i16) {
    for (weights, &amount) in weights.iter().zip(amounts.as_flattened()) {
        if amount != 0 {
            add(worth, weights, amount * times);
        }
    }
}

/// The limits on weights and points rule out overflow. Wrapping only spares test builds the checks that block vectors.
#[inline(always)]
fn add(worth: &mut Wide, weights: &Wide, amount: i16) {
    for lane in 0..LANES {
        worth[lane] = worth[lane].wrapping_add(weights[lane].wrapping_mul(amount.into()));
    }
}

#[inline(always)]
fn raise(best: &mut Wide, worth: &Wide) {
    for lane in 0..LANES {
        best[lane] = best[lane].max(worth[lane]);
    }
}
