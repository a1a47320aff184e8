//! Turns a policy's requests into the contest's actions. It is given nothing but one player's views.

use minmaxer_wars_engine::{Action, Facility, FacilityType, Point, Tick, Vehicle, View};

use crate::places::{PLACES, Places};
use crate::request::{Order, Request};
use crate::squads::Squads;

/// The factors by which a squad gathers and scatters.
const GATHER: f64 = 0.1;
const SCATTER: f64 = 3.0;
/// For player 2, a vehicle on the edge of a cell stands in the cell before.
const CELL_EDGE: Point = Point::new(1e-6, 1e-6);
/// Sight to spare, since turning the world for player 2 rounds the last bit.
const LEAST_MARGIN: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub struct Commander {
    pub squads: Squads,
    pub places: Places,
    /// The order that follows a selection, as soon as the action limit allows.
    pending: Option<Action>,
}

impl Commander {
    /// Takes in the view on which the policy is about to decide.
    pub fn follow(&mut self, view: &View) {
        self.squads.follow(view);
        self.places.follow(view);
    }

    /// The action for the tick of a decision. An order that cannot be carried out is taken as waiting.
    pub fn begin(&mut self, request: Request, view: &View) -> Option<Action> {
        match request {
            Request::Raw(action) => {
                // It may change the selection that the pending order was meant for.
                self.pending = None;
                Some(action)
            }
            Request::Squad { number, order, place } if self.is_free(view) => self.carry_out(number, order, place, view),
            _ => self.go_on(view.news().me.action_cooldown),
        }
    }

    /// The action for a tick between decisions.
    pub fn go_on(&mut self, action_cooldown: Tick) -> Option<Action> {
        self.pending.take_if(|_| action_cooldown == 0)
    }

    /// Whether each squad, then each order, then each place, can be chosen.
    pub fn mask(&self, view: &View) -> impl Iterator<Item = bool> {
        let is_wiped_out = self.squads.squads.iter().all(|squad| squad.members.is_empty());
        let can_order = self.is_free(view) && !is_wiped_out;
        let squads = self.squads.squads.iter().map(move |squad| is_wiped_out || !squad.members.is_empty());
        let orders = Order::ALL.map(|order| match order {
            Order::Wait => true,
            Order::Strike => can_order && view.news().me.strike_cooldown == 0,
            Order::Make(_) => can_order && view.facilities().iter().any(|facility| is_own_factory(view, facility)),
            _ => can_order,
        });
        squads.chain(orders).chain((0..PLACES).map(|place| self.places.exists(place, &self.squads)))
    }

    fn is_free(&self, view: &View) -> bool {
        self.pending.is_none() && view.news().me.action_cooldown == 0
    }

    fn carry_out(&mut self, number: usize, order: Order, place: usize, view: &View) -> Option<Action> {
        let squad = &self.squads.squads[number];
        let point = || self.places.point(place, &self.squads, number);
        let movement = match order {
            Order::Wait => return None,
            Order::Make(kind) => {
                // Setting the same type again would throw the factory's progress away.
                let is_change = |factory: &&Facility| is_own_factory(view, factory) && factory.producing != Some(kind);
                let factory = self.places.facility(place).filter(is_change)?;
                return Some(Action::Produce { facility: factory.id, kind: Some(kind) });
            }
            _ if squad.members.is_empty() => return None,
            Order::Strike => return strike(view, &squad.members, point()?),
            Order::Move => Action::Move { by: point()? - squad.centre, max_speed: 0.0 },
            Order::Stop => Action::Move { by: Point::default(), max_speed: 0.0 },
            Order::Gather => Action::Scale { centre: squad.centre, factor: GATHER, max_speed: 0.0 },
            Order::Scatter => {
                let centre = view.news().opponent.strike.map_or(squad.centre, |strike| strike.at);
                Action::Scale { centre, factor: SCATTER, max_speed: 0.0 }
            }
        };
        self.pending = Some(movement);
        Some(Action::Select(self.squads.select(number, view)))
    }
}

fn is_own_factory(view: &View, facility: &Facility) -> bool {
    facility.kind == FacilityType::Factory && view.owns(facility)
}

/// A strike guided by the member that has most sight to spare, if it is ready and any sees the point.
fn strike(view: &View, members: &[Vehicle], at: Point) -> Option<Action> {
    let briefing = view.briefing();
    let margin = |member: &Vehicle| {
        let sight = |place| briefing.map.sight(&briefing.constants, member.kind, place);
        sight(member.position).min(sight(member.position - CELL_EDGE)) - member.position.distance(at)
    };
    let spotter = members.iter().max_by(|a, b| margin(a).total_cmp(&margin(b)))?;
    let is_possible = view.news().me.strike_cooldown == 0 && margin(spotter) > LEAST_MARGIN;
    is_possible.then_some(Action::Strike { at, spotter: spotter.id })
}
