//! Which own vehicles make up each squad. A squad keeps its number for as long as it has members.

use minmaxer_wars_engine::{Filter, Point, Tick, Vehicle, VehicleId, VehicleType, View};

const TYPES: usize = VehicleType::ALL.len();
/// Three squads of each type. Squad `n` is of type `n % 5`.
pub const SQUADS: usize = 3 * TYPES;
/// New vehicles this near to one another, or to a squad of their type, belong together.
const NEIGHBOURS: f64 = 10.0;

#[derive(Clone, Debug, Default)]
pub struct Squad {
    pub members: Vec<Vehicle>,
    pub centre: Point,
    /// The mean step of its members in a tick, since the look before.
    pub velocity: Point,
}

#[derive(Clone, Debug, Default)]
pub struct Squads {
    pub squads: [Squad; SQUADS],
    /// By vehicle id.
    numbers: Vec<Option<u8>>,
    looked_at: Tick,
}

impl Squads {
    pub fn number_of(&self, id: VehicleId) -> Option<u8> {
        self.numbers.get(id as usize).copied().flatten()
    }

    /// Takes in a view, however many ticks have passed since the last.
    pub fn follow(&mut self, view: &View) {
        let passed = view.tick().saturating_sub(std::mem::replace(&mut self.looked_at, view.tick()));
        for squad in &mut self.squads {
            let steps = squad.members.iter().filter_map(|old| Some(view.vehicle(old.id)?.position - old.position));
            squad.velocity = Point::mean(steps).unwrap_or_default() * f64::from(passed.max(1)).recip();
            squad.members.clear();
        }
        let mut newcomers = Vec::new();
        for vehicle in view.vehicles().filter(|vehicle| vehicle.mine) {
            match self.number_of(vehicle.id) {
                Some(number) => self.squads[usize::from(number)].members.push(*vehicle),
                None => newcomers.push(*vehicle),
            }
        }
        while !newcomers.is_empty() {
            let body = take_body(&mut newcomers);
            let number = self.number_for(&body);
            for vehicle in body {
                self.enrol(vehicle.id, number);
                self.squads[number].members.push(vehicle);
            }
        }
        for squad in &mut self.squads {
            squad.centre = Point::mean(squad.members.iter().map(|member| member.position)).unwrap_or_default();
        }
    }

    /// The rectangle that selects a squad. Whoever else it catches has joined the squad by the next look.
    pub fn select(&mut self, number: usize, view: &View) -> Filter {
        let kind = VehicleType::ALL[number % TYPES];
        let mut from = self.squads[number].centre;
        let mut to = from;
        for Vehicle { position, .. } in &self.squads[number].members {
            from = Point::new(from.x.min(position.x), from.y.min(position.y));
            to = Point::new(to.x.max(position.x), to.y.max(position.y));
        }
        let is_inside = |at: Point| (from.x..=to.x).contains(&at.x) && (from.y..=to.y).contains(&at.y);
        for caught in view.vehicles().filter(|v| v.mine && v.kind == kind && is_inside(v.position)) {
            self.enrol(caught.id, number);
        }
        Filter::Area { from, to, kind: Some(kind) }
    }

    fn enrol(&mut self, id: VehicleId, number: usize) {
        self.numbers.resize(self.numbers.len().max(id as usize + 1), None);
        self.numbers[id as usize] = Some(number as u8);
    }

    /// A squad that touches the body, or else an empty one, or else the nearest.
    fn number_for(&self, body: &[Vehicle]) -> usize {
        let cost = |&number: &usize| {
            let members = &self.squads[number].members;
            let gaps = members.iter().flat_map(|member| body.iter().map(|new| new.position.distance(member.position)));
            gaps.reduce(f64::min).unwrap_or(NEIGHBOURS)
        };
        let first = body[0].kind as usize;
        (first..SQUADS).step_by(TYPES).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(first)
    }
}

/// Takes out the first vehicle, and all of its type that a chain of neighbours leads to.
fn take_body(vehicles: &mut Vec<Vehicle>) -> Vec<Vehicle> {
    let mut body = vec![vehicles.remove(0)];
    let mut reached = 0;
    while let Some(&Vehicle { kind, position, .. }) = body.get(reached) {
        body.extend(
            vehicles.extract_if(.., |other| other.kind == kind && other.position.distance(position) < NEIGHBOURS),
        );
        reached += 1;
    }
    body
}
