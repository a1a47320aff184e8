//! The problem in one state of Torso Up, Skill +2 and Double Talisman, where every row is a plain sum.

use super::candidates::{Candidates, PLACES};
use super::items::{Items, combine, covers};
use super::rows::{Block, FREE_SLOTS, State, UNBOUND};
use crate::points::tables::{BODY, CHARM};

pub struct Mode<'a> {
    pub candidates: &'a Candidates,
    /// The choices for each place, with their points multiplied.
    pub places: [Items; PLACES],
    /// How many times each place's points count, and those of the decorations in it.
    pub times: [i16; PLACES],
    /// Less the weapon's slots.
    pub needs: Vec<Block>,
}

impl<'a> Mode<'a> {
    /// `None` if a glance shows that no set in this state meets the needs and reaches the defence.
    pub fn new(candidates: &'a Candidates, state: State, free: i16, defence: i32) -> Option<Self> {
        let lists: [&Items; PLACES] = std::array::from_fn(|place| {
            if state.torso_up >> place & 1 == 1 { &candidates.torso_up[place] } else { &candidates.places[place] }
        });
        let mut spare_defence = -defence;
        for list in lists {
            spare_defence += i32::from(list.items.first()?.defence);
        }
        if spare_defence < 0 {
            return None;
        }
        let mut times = [1; PLACES];
        times[BODY] += state.torso_up.count_ones() as i16;
        times[CHARM] += i16::from(state.double_talisman);
        let mut needs = candidates.rows.needs(state, free);
        needs[0][FREE_SLOTS] -= if free > 0 { candidates.weapon_slots } else { 0 };

        // In a row that no decoration helps, the pieces alone must reach the need. That settles the switches at once.
        let multiplied = |amounts: &[Block], place: usize, into: &mut [Block]| {
            into.copy_from_slice(amounts);
            candidates.rows.multiply(into, times[place]);
        };
        let mut amounts = needs.clone();
        let mut short = needs.clone();
        combine(&mut short, candidates.decorations.maxima(), |need, help| if help > 0 { UNBOUND } else { need });
        for (place, list) in lists.iter().enumerate() {
            multiplied(list.maxima(), place, &mut amounts);
            combine(&mut short, &amounts, |need, most| need - most);
        }
        if short.as_flattened().iter().any(|&short| short > 0) {
            return None;
        }

        let mut least = short.clone();
        let places: [Items; PLACES] = std::array::from_fn(|place| {
            let list = lists[place];
            multiplied(list.maxima(), place, &mut least);
            combine(&mut least, &short, |most, short| most + short);
            let least_defence = i32::from(list.items[0].defence) - spare_defence;
            let mut kept = Items::new(list.blocks, list.items.len());
            for (item, plain) in list.iter().take_while(|(item, _)| i32::from(item.defence) >= least_defence) {
                multiplied(plain, place, &mut amounts);
                if covers(&amounts, &least) {
                    kept.push(item, &amounts);
                }
            }
            kept
        });
        places.iter().all(|list| !list.items.is_empty()).then_some(Self { candidates, places, times, needs })
    }
}
