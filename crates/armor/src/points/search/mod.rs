//! The exact search for the best outfits.
//!
//! Everything that a goal asks for becomes a row, "this sum must reach that need" ([`rows`]). Pieces that enough
//! others beat are dropped ([`stock`]). Each state of the multiplying rules is then a linear problem ([`mode`]), which
//! weighted sums of the rows bound ([`prices`], [`lanes`]) while pieces are chosen ([`walk`]) and then decorations ([`fit`]).

mod fit;
mod lanes;
mod mode;
mod prices;
mod ranking;
mod rows;
mod stock;
mod walk;

use crate::points::goal::{Goal, Wardrobe};
use crate::points::rules::{self, Outfit};
use crate::points::tables::{Game, Id};
use crate::progress::Watch;
use mode::Mode;
use ranking::Ranking;
use stock::Stock;

/// Which outfits are best.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Defence,
    FreeSlots,
    /// All are equally good.
    Any,
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub game: &'a Game,
    pub goal: &'a Goal,
    pub wardrobe: &'a Wardrobe,
}

impl Task<'_> {
    pub fn first(self, aim: Aim, watch: &mut Watch<'_>) -> Option<Outfit> {
        self.top(aim, 1, watch).pop()
    }

    /// The best `limit` outfits, best first. If the watch stops, the best valid ones that were found by then.
    pub fn top(self, aim: Aim, limit: usize, watch: &mut Watch<'_>) -> Vec<Outfit> {
        let mut ranking = Ranking::new(limit);
        if watch.poll() || self.wardrobe.pieces.iter().any(Vec::is_empty) {
            return Vec::new();
        }
        let mut guarded: Vec<Id> = Vec::new();
        let mut stock = Stock::new(self, &guarded, aim, limit);

        // To rank by free slots, ask for as many as could be, then for one fewer, until the list is full. Every set
        // with more is listed by then, so each new one has exactly as many as were asked for.
        let most_free = if aim == Aim::FreeSlots { stock.most_slots() } else { 0 };
        for free in (0..=most_free).rev() {
            // Bad skills are rare, and each guarded tree leaves fewer pieces beaten. So guard a tree only once it has
            // spoilt a result. Each round solves a looser problem, whose answer is the true one if it is valid.
            loop {
                ranking.begin_round(free);
                self.search_modes(&stock, free, &mut ranking, watch);
                let spoilers = ranking.spoilers();
                if spoilers.is_empty() || watch.is_stopped() {
                    break;
                }
                assert!(spoilers.iter().all(|tree| !guarded.contains(tree)), "a guarded tree has a bad skill");
                guarded.extend(spoilers);
                stock = Stock::new(self, &guarded, aim, limit);
            }
            if ranking.is_full() || watch.is_stopped() {
                break;
            }
        }
        ranking.into_valid().into_iter().map(|outfit| self.tidy(outfit)).collect()
    }

    fn search_modes(self, stock: &Stock, free: i16, ranking: &mut Ranking, watch: &mut Watch<'_>) {
        let mut last_prices = None;
        let states = stock.states();
        for (done, &state) in states.iter().enumerate() {
            watch.set_pass(done, states.len());
            let Some(mode) = Mode::new(stock, state, free, ranking.defence_to_reach()) else { continue };
            let Some(weightings) = prices::find(&mode, ranking.defence_to_reach(), &mut last_prices) else { continue };
            walk::run(&mode, &weightings, ranking, watch, &|outfit| {
                rules::forbidden(self.game, self.goal, &outfit.totals(self.game, self.goal)).collect()
            });
            if watch.is_stopped() {
                break;
            }
        }
    }

    /// Takes off what is not needed: decorations, and a charm that adds neither points nor slots of use.
    fn tidy(self, mut outfit: Outfit) -> Outfit {
        assert!(outfit.meets(self.game, self.goal), "the search proposed an outfit that the rules refuse");
        outfit.trim(self.game, self.goal);
        if outfit.charm.is_some() && outfit.talisman(self.goal).slots == 0 {
            let mut bare = Outfit { charm: None, ..outfit.clone() };
            if bare.meets(self.game, self.goal) {
                bare.trim(self.game, self.goal);
                return bare;
            }
        }
        outfit
    }
}
