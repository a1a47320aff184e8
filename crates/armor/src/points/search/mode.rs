//! The problem in one state of Torso Up, Skill +2 and Double Talisman, where every row is a plain sum.

use super::rows::{Block, FREE_SLOTS, State, UNBOUND, WIDTH};
use super::stock::{PLACES, Shelf, Stock, covers};
use crate::points::rules::{BODY, CHARM};

pub struct Mode<'a> {
    pub stock: &'a Stock,
    /// The choices for each place, with their points multiplied.
    pub places: [Shelf; PLACES],
    /// How many times each place's points count, and those of the decorations in it.
    pub times: [i16; PLACES],
    /// Less the weapon's slots.
    pub needs: Vec<Block>,
}

impl<'a> Mode<'a> {
    /// `None` if a glance shows that no outfit in this state meets the needs and reaches the defence.
    pub fn new(stock: &'a Stock, state: State, free: i16, defence: i32) -> Option<Self> {
        let shelves: [&Shelf; PLACES] = std::array::from_fn(|place| {
            if state.torso_up >> place & 1 == 1 { &stock.torso_up[place] } else { &stock.places[place] }
        });
        let mut spare_defence = -defence;
        for shelf in shelves {
            spare_defence += i32::from(shelf.items.first()?.defence);
        }
        if spare_defence < 0 {
            return None;
        }
        let mut times = [1; PLACES];
        times[BODY] += state.torso_up.count_ones() as i16;
        times[CHARM] += i16::from(state.double_talisman);
        let mut needs = stock.rows.needs(state, free);
        needs[0][FREE_SLOTS] -= if free > 0 { stock.weapon_slots } else { 0 };

        // In a row that no decoration helps, the pieces alone must reach the need. That settles the switches at once.
        let factors = times.map(|times| stock.rows.factors(times));
        let most: [Vec<Block>; PLACES] = std::array::from_fn(|place| {
            let mut most = column_maxima(shelves[place]);
            combine(&mut most, &factors[place], |most, factor| most * factor);
            most
        });
        let mut short = needs.clone();
        combine(&mut short, &column_maxima(&stock.decorations), |need, help| if help > 0 { UNBOUND } else { need });
        most.iter().for_each(|most| combine(&mut short, most, |need, most| need - most));
        if short.as_flattened().iter().any(|&short| short > 0) {
            return None;
        }

        let mut amounts = short.clone();
        let places: [Shelf; PLACES] = std::array::from_fn(|place| {
            let (shelf, mut least) = (shelves[place], short.clone());
            combine(&mut least, &most[place], |short, most| short + most);
            let least_defence = i32::from(shelf.items[0].defence) - spare_defence;
            let mut kept = Shelf::new(shelf.blocks, shelf.items.len());
            for (item, plain) in shelf.iter().take_while(|(item, _)| i32::from(item.defence) >= least_defence) {
                amounts.copy_from_slice(plain);
                combine(&mut amounts, &factors[place], |amount, factor| amount * factor);
                if covers(&amounts, &least) {
                    kept.push(item, &amounts);
                }
            }
            kept
        });
        places.iter().all(|shelf| !shelf.items.is_empty()).then_some(Self { stock, places, times, needs })
    }
}

/// Combines two items' amounts row by row, into the first.
#[inline(always)]
pub fn combine(into: &mut [Block], other: &[Block], operation: impl Fn(i16, i16) -> i16) {
    for (into, other) in into.iter_mut().zip(other) {
        *into = std::array::from_fn(|row| operation(into[row], other[row]));
    }
}

/// The most that any item has in each row; zeros for no items.
fn column_maxima(shelf: &Shelf) -> Vec<Block> {
    let mut most = if shelf.items.is_empty() { vec![[0; WIDTH]; shelf.blocks] } else { shelf.of(0).to_vec() };
    shelf.iter().for_each(|(_, amounts)| combine(&mut most, amounts, i16::max));
    most
}
