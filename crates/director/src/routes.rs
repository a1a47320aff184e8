//! Which guards come, and which rooms they walk between.

use minmaxer_text::counted;

use crate::config::{Config, Policy};
use crate::decision::Guard;
use crate::dice::Dice;
use crate::event::Room;
use crate::number::finite;
use crate::params::Params;
use crate::rooms::Record;
use crate::why::Why;

/// What the guards of one raid are chosen from.
pub(crate) struct Patrols<'a> {
    pub config: &'a Config,
    pub params: &'a Params,
    pub rooms: &'a [Room],
    /// Indices of the rooms that guards may be sent to and can reach, in room order.
    pub candidates: Vec<usize>,
    pub regular_guards: u32,
    /// Which visit to the location this is, from 1.
    pub visit: u64,
}

impl Patrols<'_> {
    /// Orders for every guard. The `records` of the rooms that they are sent to are marked as patrolled.
    pub fn guards(&self, records: &mut [Record], dice: &mut Dice, why: &mut Vec<Why>) -> Vec<Guard> {
        if self.config.policy == Policy::Fixed {
            why.push(Why::new("guards.fixed", "The policy is fixed, so guards keep the game's routes.", &[]));
            return vec![Guard { extra: false, adapted: false, rooms: Vec::new() }; self.regular_guards as usize];
        }
        let mut guards = self.enlist(dice, why);
        if !guards.iter().any(|guard| guard.adapted) {
            return guards;
        }
        let ranking = match self.config.policy {
            Policy::Adaptive => self.draw(records, dice, why),
            _ => self.heaviest_first(records),
        };
        let route_rooms = self.config.rooms.route_rooms.min(ranking.len() as u64) as usize;
        let mut stops = ranking.iter().cycle();
        for guard in guards.iter_mut().filter(|guard| guard.adapted) {
            for &room in stops.by_ref().take(route_rooms) {
                records[room].patrolled = self.visit;
                guard.rooms.push(self.rooms[room].id.clone());
            }
        }
        let order = if self.config.policy == Policy::Adaptive { "in the order drawn" } else { "heaviest first" };
        let rooms = counted(ranking.len(), "room");
        why.push(Why::new(
            "guards.routes",
            format!("Adapted guards take {route_rooms} each of the {rooms} open to them, {order}."),
            &[("route_rooms", route_rooms as f64), ("candidates", ranking.len() as f64)],
        ));
        guards
    }

    /// Decides how many guards there are and which adapt. Their routes are still empty.
    fn enlist(&self, dice: &mut Dice, why: &mut Vec<Why>) -> Vec<Guard> {
        let heist_param = |name| self.params.number(name).filter(|_| self.config.heist_params).unwrap_or(0.0);
        let adapt_chance = match self.config.policy {
            Policy::Adaptive => f64::from(u8::from(self.config.adaptive.routes)),
            Policy::Staircase => 0.0,
            _ => heist_param("adapt_chance"),
        };
        let extra_chance = heist_param("extra_chance");
        let adapt_draws: Vec<_> = (0..self.regular_guards).map(|_| dice.unit()).collect();
        let extra_draws: Vec<_> = (0..heist_param("extra_attempts") as u32).map(|_| dice.unit()).collect();

        let routable = !self.candidates.is_empty();
        let guard = |extra, adapted: bool| Guard { extra, adapted: adapted && routable, rooms: Vec::new() };
        let regular = adapt_draws.iter().map(|&draw| guard(false, draw < adapt_chance));
        let extra = extra_draws.iter().filter(|&&draw| draw < extra_chance).map(|_| guard(true, true));
        let guards: Vec<_> = regular.chain(extra).collect();

        let extras = guards.len() - adapt_draws.len();
        if !adapt_draws.is_empty() {
            let adapted = guards.iter().filter(|guard| guard.adapted && !guard.extra).count();
            let text = format!("A new route goes to {adapted} of {}.", counted(adapt_draws.len(), "regular guard"));
            let values = [("chance", adapt_chance), ("candidates", self.candidates.len() as f64)];
            why.push(Why::new("guards.adapted", text, &values).listing("draws", adapt_draws));
        }
        if !extra_draws.is_empty() {
            let text = format!("A guard is added in {extras} of {}.", counted(extra_draws.len(), "attempt"));
            why.push(Why::new("guards.extra", text, &[("chance", extra_chance)]).listing("draws", extra_draws));
        }
        guards
    }

    fn heaviest_first(&self, records: &[Record]) -> Vec<usize> {
        self.ranked(self.candidates.iter().map(|&room| -records[room].weight).collect())
    }

    /// The candidates in the order of their keys, the least first. Ties keep room order.
    fn ranked(&self, keys: Vec<f64>) -> Vec<usize> {
        let mut keyed: Vec<_> = keys.into_iter().zip(self.candidates.iter().copied()).collect();
        keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        keyed.into_iter().map(|(_, room)| room).collect()
    }

    /// Draws all the candidates without replacement. Sorting by an exponential variate over each one's chance gives
    /// the same distribution as drawing them one by one.
    fn draw(&self, records: &[Record], dice: &mut Dice, why: &mut Vec<Why>) -> Vec<usize> {
        let staleness = |room: usize| self.visit.saturating_sub(records[room].patrolled).max(1) as f64;
        let total_weight = finite(self.candidates.iter().map(|&room| records[room].weight).sum());
        let total_staleness: f64 = self.candidates.iter().map(|&room| staleness(room)).sum();
        let weight_share = if total_weight > 0.0 { self.config.adaptive.route_weight_share } else { 0.0 };
        let chance = |&room: &usize| {
            let by_weight = if total_weight > 0.0 { records[room].weight / total_weight } else { 0.0 };
            weight_share * by_weight + (1.0 - weight_share) * staleness(room) / total_staleness
        };
        let chances: Vec<_> = self.candidates.iter().map(chance).collect();
        let draws: Vec<_> = chances.iter().map(|_| -libm::log1p(-dice.unit())).collect();
        let ranking = self.ranked(draws.iter().zip(&chances).map(|(draw, chance)| (draw / chance).abs()).collect());

        let text = "Rooms are drawn by their weight and by how long they have gone without a patrol.";
        why.push(
            Why::new("guards.drawn", text, &[("weight_share", weight_share)])
                .listing("rooms", self.candidates.iter().map(|&room| room as f64).collect())
                .listing("staleness", self.candidates.iter().map(|&room| staleness(room)).collect())
                .listing("chances", chances)
                .listing("draws", draws),
        );
        ranking
    }
}
