//! The opening for a game without facilities: the ARRVs are mixed in among the tanks and the IFVs, row by row.
//!
//! There they repair every vehicle and draw fire from the guns. It takes over a thousand ticks, which a race for
//! facilities could not spare.

use minmaxer_wars_engine::VehicleType::{Arrv, Ifv, Tank};
use minmaxer_wars_engine::{Action, Filter, Point, Tick, View};

use crate::manoeuvre::Manoeuvre;
use crate::member::Member;
use crate::squads::{Army, Squad};

/// The distance between the vehicles of a starting square, and the vehicles in it.
const PITCH: f64 = 6.0;
const SQUARE: usize = 100;
/// Opens the ranks just enough for a row to slide between two others.
const OPENING: f64 = 1.5;
/// The centres of three lanes, each wide enough for an opened square.
const LANES: [f64; 3] = [48.0, 140.0, 232.0];
/// A step that is blocked for good is given up after this many ticks.
const PATIENCE: Tick = 900;

/// A vehicle this near to its target has arrived.
const ARRIVED: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    /// Sideways, until each square has a lane of its own.
    Part,
    /// Along the lanes into one line, opening the ranks, with the ARRVs half a row out.
    Align,
    /// The ARRVs' rows go to the two others in turn.
    Slide,
    Settle,
    Done,
}

#[derive(Clone, Debug)]
pub(crate) struct Interleaving {
    next: Step,
    deadline: Tick,
}

impl Interleaving {
    /// `None` unless the game has no facilities and starts from the usual three squares in their corner.
    pub fn plan(army: &Army, view: &View) -> Option<Self> {
        let is_usual = |kind| {
            let is_square =
                |squad: &Squad| squad.members.len() == SQUARE && squad.centre.x.max(squad.centre.y) < LANES[2];
            army.squads.iter().filter(|squad| squad.kind == kind).map(is_square).eq([true])
        };
        (view.facilities().is_empty() && [Arrv, Ifv, Tank].into_iter().all(is_usual))
            .then_some(Self { next: Step::Part, deadline: 0 })
    }

    pub fn is_done(&self) -> bool {
        self.next == Step::Done
    }

    /// The actions of the next step, once the last one has been carried out.
    pub fn next(&mut self, army: &mut Army, view: &View) -> Vec<Action> {
        let mut ground: Vec<&mut Squad> = army.squads.iter_mut().filter(|squad| !squad.kind.is_aerial()).collect();
        let is_moving = |member: &Member| member.position.distance(member.target) > ARRIVED;
        if view.tick() < self.deadline && ground.iter().any(|squad| squad.members.iter().any(is_moving)) {
            return Vec::new();
        }
        ground.sort_by(|a, b| middle(a).x.total_cmp(&middle(b).x));
        self.deadline = view.tick() + PATIENCE;
        let (actions, next) = match self.next {
            Step::Part if ground.len() == LANES.len() => (part(ground), Step::Align),
            Step::Align if ground.len() == LANES.len() => (align(ground), Step::Slide),
            Step::Slide if ground.len() == LANES.len() => (slide(army), Step::Settle),
            _ => (Vec::new(), Step::Done),
        };
        self.next = next;
        if self.is_done() {
            for squad in army.squads.iter_mut().filter(|squad| !squad.kind.is_aerial()) {
                squad.give(Manoeuvre::Move(Point::default()));
            }
        }
        actions
    }
}

/// Unlike the centre, it stays on the lattice when vehicles inside the square die.
fn middle(squad: &Squad) -> Point {
    let (from, to) = squad.outline().bounds();
    (from + to) * 0.5
}

fn order(squad: &mut Squad, manoeuvre: Manoeuvre) -> impl Iterator<Item = Action> + use<> {
    squad.give(manoeuvre);
    [Action::Select(Filter::all(Some(squad.kind)))].into_iter().chain(manoeuvre.action(0.0))
}

fn part(ground: Vec<&mut Squad>) -> Vec<Action> {
    let to_lane =
        |(squad, lane): (&mut Squad, f64)| order(squad, Manoeuvre::Move(Point::new(lane - middle(squad).x, 0.0)));
    ground.into_iter().zip(LANES).flat_map(to_lane).collect()
}

fn align(ground: Vec<&mut Squad>) -> Vec<Action> {
    let rows = ground.iter().map(|squad| middle(squad).y);
    let line = (rows.clone().fold(f64::MAX, f64::min) + rows.fold(0.0, f64::max)) / 2.0;
    let to_line = |squad: &mut Squad| {
        let from = middle(squad);
        let to = Point::new(from.x, line + if squad.kind == Arrv { OPENING * PITCH / 2.0 } else { 0.0 });
        order(squad, Manoeuvre::Scale { centre: (from * OPENING - to) * (1.0 / (OPENING - 1.0)), factor: OPENING })
    };
    ground.into_iter().flat_map(to_line).collect()
}

fn slide(army: &mut Army) -> Vec<Action> {
    let hosts = army.squads.iter().filter(|squad| matches!(squad.kind, Ifv | Tank));
    let hosts: Vec<(u32, Point)> = hosts.map(|squad| (squad.key, middle(squad))).collect();
    let Some(index) = army.squads.iter().position(|squad| squad.kind == Arrv) else { return Vec::new() };
    let medics = army.squads.remove(index);
    let (from, to) = medics.outline().bounds();
    let pitch = OPENING * PITCH;
    let mut actions = Vec::new();
    let row_of = |member: &Member| ((member.position.y - from.y) / pitch).round() as usize;
    for (turn, &(key, place)) in hosts.iter().enumerate() {
        let members: Vec<Member> = medics.members.iter().copied().filter(|m| row_of(m) % hosts.len() == turn).collect();
        let Some(last_row) = members.iter().map(row_of).max() else { continue };
        for row in (turn..=last_row).step_by(hosts.len()) {
            let edge = |side: f64| (from.y + pitch * (row as f64 + side)).max(0.0);
            let area = Filter::Area {
                from: Point::new(from.x, edge(-0.5)),
                to: Point::new(to.x, edge(0.5)),
                kind: Some(Arrv),
            };
            actions.push(if row == turn { Action::Select(area) } else { Action::AddToSelection(area) });
        }
        let manoeuvre = Manoeuvre::Move(Point::new(place.x - middle(&medics).x, 0.0));
        actions.extend(manoeuvre.action(0.0));
        let guests = army.add(Arrv, None, members, medics.speed);
        guests.host = Some(key);
        guests.give(manoeuvre);
    }
    actions
}
