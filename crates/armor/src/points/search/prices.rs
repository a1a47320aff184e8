//! Finds weightings of the rows that bound a mode tightly.
//!
//! Give each row a weight and defence a weight, none negative. A set that meets every need and reaches a defence
//! is then worth at least the weighted needs and defence. Pricing each holder's slots at the best decorations that fit
//! them overstates its worth, and makes the places independent. So *any* weighting gives a sound bound: this module
//! only decides how good the bounds are, and its floating-point steps cannot lose a set.

use multiversion::multiversion;

use super::mode::Mode;
use super::rows::{Block, FREE_SLOTS, UNBOUND, WIDTH};
use crate::points::tables::MAX_SLOTS;

/// How many weightings bound a mode side by side.
pub const LANES: usize = 32;
/// The weight of defence where it has one: rows are priced in sixty-fourths of a point of defence.
const DEFENCE_WEIGHT: i32 = 64;
/// With the limits on points, this keeps every item's worth within 32 bits.
const MOST_WEIGHT: f32 = 16_000.0;
/// The largest weight of a weighting that ignores defence, where only proportions matter.
const FULL_WEIGHT: f32 = 2_048.0;
const DEFENCE_STEPS: usize = 10;
const FEASIBILITY_STEPS: usize = 8;
/// At most this many rows get weightings of their own.
const FEATURED_ROWS: usize = 9;

#[derive(Clone)]
pub struct Weighting {
    pub rows: Vec<Block>,
    pub defence: i32,
}

/// The weightings for a mode, the tightest first; `None` if one already proves that nothing reaches `defence`.
///
/// `last` carries the best weights from one mode to the next, whose problem is much the same.
pub fn find(mode: &Mode<'_>, defence: i32, last: &mut Option<Vec<f32>>) -> Option<Vec<Weighting>> {
    let needs = &mode.needs.as_flattened()[..mode.candidates.rows.count];
    let mut bound: Vec<usize> = (0..needs.len()).filter(|&row| needs[row] > UNBOUND).collect();
    let only_bound = |weights: &[f32]| {
        (0..needs.len()).map(|row| if needs[row] > UNBOUND { weights[row] } else { 0.0 }).collect::<Vec<_>>()
    };
    let rates = only_bound(&slot_prices(mode));
    let has_defence = mode.places.iter().any(|list| list.items[0].defence > 0);

    let mut weightings = Vec::with_capacity(LANES);
    let mut main = last.as_deref().map_or_else(|| scaled(&rates, if has_defence { 0.1 } else { 1.0 }), only_bound);
    if has_defence {
        main = descend(mode, main, DEFENCE_WEIGHT, defence, DEFENCE_STEPS)?;
        weightings.push(weighting(mode, &main, DEFENCE_WEIGHT));
    }
    let start = if largest(&main) > 0.0 { normalised(&main) } else { rates.clone() };
    let feasibility = descend(mode, start, 0, 0, if has_defence { FEASIBILITY_STEPS } else { DEFENCE_STEPS })?;
    weightings.push(weighting(mode, &feasibility, 0));
    weightings.push(weighting(mode, &rates, 0));
    weightings.push(weighting(mode, &scaled(&rates, 0.0), DEFENCE_WEIGHT));
    let (main, weight) = if has_defence { (main, DEFENCE_WEIGHT) } else { (feasibility, 0) };

    // Below the root the best weights differ: rows that the chosen pieces neglect grow dear, and others cheap.
    bound.sort_by_key(|&row| needs[row] <= 0);
    bound.truncate(FEATURED_ROWS);
    let with = |base: &[f32], row: usize, value: f32| {
        (0..base.len()).map(|at| if at == row { value } else { base[at] }).collect::<Vec<_>>()
    };
    weightings.extend(bound.iter().map(|&row| weighting(mode, &with(&scaled(&rates, 0.0), row, FULL_WEIGHT), 0)));
    if has_defence {
        weightings.extend([0.5, 2.0].map(|factor| weighting(mode, &scaled(&main, factor), weight)));
    }
    let raise = largest(&main).max(4.0 * DEFENCE_WEIGHT as f32);
    weightings.extend(bound.iter().map(|&row| weighting(mode, &with(&main, row, main[row] + raise), weight)));
    weightings.extend(
        bound.iter().filter(|&&row| main[row] > 0.0).map(|&row| weighting(mode, &with(&main, row, 0.0), weight)),
    );
    weightings.truncate(LANES);
    *last = Some(main);
    Some(weightings)
}

/// Each wanted row's price in slots, at the best rate of any decoration.
fn slot_prices(mode: &Mode<'_>) -> Vec<f32> {
    let price = |row: usize| {
        let rates = mode
            .candidates
            .decorations
            .iter()
            .map(|(_, amounts)| f32::from(amounts.as_flattened()[row]) / f32::from(-amounts[0][FREE_SLOTS]));
        let wanted = mode.needs.as_flattened()[row] > 0;
        if wanted { FULL_WEIGHT / rates.fold(1.0, f32::max) } else { 0.0 }
    };
    (0..mode.candidates.rows.count).map(price).collect()
}

fn largest(weights: &[f32]) -> f32 {
    weights.iter().copied().fold(0.0, f32::max)
}

fn scaled(weights: &[f32], factor: f32) -> Vec<f32> {
    weights.iter().map(|weight| weight * factor).collect()
}

fn normalised(weights: &[f32]) -> Vec<f32> {
    scaled(weights, FULL_WEIGHT / largest(weights).max(1.0))
}

fn weighting(mode: &Mode<'_>, weights: &[f32], defence: i32) -> Weighting {
    let mut rows = vec![[0; WIDTH]; mode.needs.len()];
    round_into(&mut rows, weights);
    Weighting { rows, defence }
}

fn round_into(rows: &mut [Block], weights: &[f32]) {
    for (to, weight) in rows.as_flattened_mut().iter_mut().zip(weights) {
        *to = weight.clamp(0.0, MOST_WEIGHT) as i16;
    }
}

/// Subgradient steps towards the weights that leave the least surplus. `None` if some leave a deficit.
fn descend(mode: &Mode<'_>, mut weights: Vec<f32>, weight: i32, defence: i32, steps: usize) -> Option<Vec<f32>> {
    let mut current = weighting(mode, &weights, weight);
    let mut slope = vec![0; mode.needs.len() * WIDTH];
    let mut direction = vec![0.0; weights.len()];
    let mut best = weights.clone();
    let mut least = i64::MAX;
    // How far each step moves the weights. It grows while steps help and shrinks when they do not.
    let mut stride = (0.4 * largest(&weights)).max(2.0 * DEFENCE_WEIGHT as f32);
    for _ in 0..steps {
        round_into(&mut current.rows, &weights);
        let surplus = surplus(mode, &current, &mut slope) - i64::from(weight) * i64::from(defence);
        if surplus < 0 {
            return None;
        }
        if surplus < least {
            least = surplus;
            best.copy_from_slice(&weights);
            stride *= 1.1;
        } else {
            stride *= 0.75;
        }
        let mut length = 0.0;
        for ((direction, &slope), &weight) in direction.iter_mut().zip(&slope).zip(&weights) {
            *direction = if weight <= 0.0 && slope >= 0 { 0.0 } else { 0.5 * *direction + slope as f32 };
            length += *direction * *direction;
        }
        if length == 0.0 {
            break;
        }
        let step = stride / length.sqrt();
        for (weight, direction) in weights.iter_mut().zip(&direction) {
            *weight = (*weight - step * direction).clamp(0.0, MOST_WEIGHT);
        }
        if weight == 0 {
            let top = largest(&weights);
            if top < 1.0 {
                break;
            }
            for weight in &mut weights {
                *weight *= FULL_WEIGHT / top;
            }
        }
    }
    Some(best)
}

/// The best worth of decorations for each number of slots, and the last decoration of that filling.
type Fillings = [(i32, Option<usize>); MAX_SLOTS as usize + 1];

/// The worth of the best choice for each place, less that of the needs. `slope` gets each row's own surplus.
#[multiversion(targets("x86_64+avx2"))]
fn surplus(mode: &Mode, weighting: &Weighting, slope: &mut [i32]) -> i64 {
    let weights = &weighting.rows[..];
    let decorations = &mode.candidates.decorations;
    let mut total = 0;
    for ((slope, &need), &weight) in slope.iter_mut().zip(mode.needs.as_flattened()).zip(weights.as_flattened()) {
        *slope = -i32::from(need);
        total -= i64::from(need) * i64::from(weight);
    }

    // The worth of the best decoration of each size, in trees alone.
    let slot_weight = i32::from(weights[0][FREE_SLOTS]);
    let mut best_of_size: Fillings = [(0, None); 4];
    for (index, (_, amounts)) in decorations.iter().enumerate() {
        let size = -amounts[0][FREE_SLOTS];
        let worth = dot(weights, amounts) + slot_weight * i32::from(size);
        if worth > best_of_size[size as usize].0 {
            best_of_size[size as usize] = (worth, Some(index));
        }
    }

    for place in 0..=mode.places.len() {
        let times = mode.times.get(place).map_or(1, |&times| i32::from(times));
        let fillings = fillings(&best_of_size, times, slot_weight);
        let mut slots = mode.candidates.weapon_slots as usize;
        let mut worth = fillings[slots].0;
        if let Some(list) = mode.places.get(place) {
            let mut best = (i32::MIN, 0);
            for (index, (item, amounts)) in list.iter().enumerate() {
                let filling = fillings[amounts[0][FREE_SLOTS] as usize & 3].0;
                let worth = dot(weights, amounts) + weighting.defence * i32::from(item.defence) + filling;
                best = if worth > best.0 { (worth, index) } else { best };
            }
            worth = best.0;
            slots = list.slots(best.1) as usize;
            add(slope, list.of(best.1), 1);
        }
        total += i64::from(worth);
        while let Some(index) = fillings[slots].1 {
            let size = -decorations.slots(index);
            add(slope, decorations.of(index), times);
            slope[FREE_SLOTS] += (times - 1) * i32::from(size);
            slots -= size as usize;
        }
    }
    total
}

#[inline(always)]
fn fillings(best_of_size: &Fillings, times: i32, slot_weight: i32) -> Fillings {
    let mut fillings: Fillings = [(0, None); 4];
    for slots in 1..fillings.len() {
        for size in 1..=slots {
            let worth = fillings[slots - size].0 + times * best_of_size[size].0 - slot_weight * size as i32;
            if worth > fillings[slots].0 && best_of_size[size].1.is_some() {
                fillings[slots] = (worth, best_of_size[size].1);
            }
        }
        if fillings[slots - 1].0 > fillings[slots].0 {
            fillings[slots] = fillings[slots - 1];
        }
    }
    fillings
}

#[inline(always)]
fn add(slope: &mut [i32], amounts: &[Block], times: i32) {
    for (slope, &amount) in slope.iter_mut().zip(amounts.as_flattened()) {
        *slope += times * i32::from(amount);
    }
}

#[inline(always)]
fn dot(weights: &[Block], amounts: &[Block]) -> i32 {
    let mut sum = 0_i32;
    for (weights, amounts) in weights.iter().zip(amounts) {
        for row in 0..WIDTH {
            sum = sum.wrapping_add(i32::from(weights[row]).wrapping_mul(amounts[row].into()));
        }
    }
    sum
}
