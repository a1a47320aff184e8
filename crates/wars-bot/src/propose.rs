//! The manoeuvres that a squad considers.

use std::f64::consts::{FRAC_PI_4, TAU};

use minmaxer_wars_engine::{Action, Point, VEHICLE_RADIUS, WORLD_SIZE};

use crate::footprint::{Footprint, along, at_most};
use crate::situation::Situation;
use crate::squads::{Member, Squad};

const DIRECTIONS: u32 = 12;
const GATHER: f64 = 0.1;
/// Takes vehicles that stand 6 apart to just over the 4 at which they would block one another.
pub(crate) const CONVERGE: f64 = 0.72;
const SCATTER: f64 = 10.0;
/// Keeps the centre of a converging move within the range that the rules allow.
const CONVERGE_WITHIN: f64 = 270.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Manoeuvre {
    CarryOn,
    Move(Point),
    /// A move that draws the squad together on its way: a scale about a point far ahead.
    Converge {
        by: Point,
        centre: Point,
    },
    Scale {
        centre: Point,
        factor: f64,
    },
    Rotate {
        centre: Point,
        angle: f64,
    },
}

impl Manoeuvre {
    /// Where it sends a vehicle.
    pub fn target(self, member: &Member) -> Point {
        match self {
            Self::CarryOn => member.target,
            Self::Move(by) => member.position + by,
            Self::Converge { centre, .. } => Self::Scale { centre, factor: CONVERGE }.target(member),
            Self::Scale { centre, factor } => centre + (member.position - centre) * factor,
            Self::Rotate { centre, angle } => centre + (member.position - centre).turned(angle),
        }
    }

    /// A `max_speed` of 0 sets no limit.
    pub fn action(self, max_speed: f64) -> Option<Action> {
        match self {
            Self::CarryOn => None,
            Self::Move(by) => Some(Action::Move { by, max_speed }),
            Self::Converge { centre, .. } => Self::Scale { centre, factor: CONVERGE }.action(max_speed),
            Self::Scale { centre, factor } => Some(Action::Scale { centre, factor, max_speed }),
            Self::Rotate { centre, angle } => Some(Action::Rotate { centre, angle, max_speed, max_angular_speed: 0.0 }),
        }
    }

    /// Its name, for people.
    pub fn name(self) -> &'static str {
        match self {
            Self::CarryOn => "carry on",
            Self::Move(by) if by.length() == 0.0 => "stop",
            Self::Move(_) => "move",
            Self::Converge { .. } => "converge",
            Self::Scale { factor, .. } if factor < 1.0 => "gather",
            Self::Scale { .. } => "scatter",
            Self::Rotate { .. } => "turn",
        }
    }
}

/// Carrying on comes first. `contact` is the way from the squad's foremost vehicle to its nearest foe, and the range of
/// its guns against that foe.
pub(crate) fn candidates(situation: &Situation, squad: &Squad, contact: Option<(Point, f64)>) -> Vec<Manoeuvre> {
    let goal = &squad.goal;
    let way = goal.place - squad.centre;
    let lead = goal.velocity * (way.length() / squad.speed).min(50.0 / squad.speed);
    let mut moves = vec![Point::default(), along(way + lead, ((way + lead).length() - 0.5 * goal.tolerance).max(0.0))];
    let heading = if way.length() > 1.0 { along(way, 1.0) } else { Point::new(1.0, 0.0) };
    let is_calm = contact.is_none();
    for step in 0..DIRECTIONS {
        let direction = heading.turned(TAU * f64::from(step) / f64::from(DIRECTIONS));
        moves.extend([if is_calm { 35.0 } else { 18.0 }, 110.0].map(|length| direction * length));
    }
    moves.extend([-0.25, 0.25].map(|angle| heading.turned(angle) * (0.5 * way.length()).clamp(20.0, 160.0)));
    // Along the axes, a square squad slides past another.
    moves.extend([(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(|(x, y)| Point::new(x, y) * 74.0));
    if let Some((way, range)) = contact {
        // From just in range, where a longer gun is safe from a shorter, to well inside.
        moves.extend([-6.0, 1.5, 5.0, 10.0, 18.0].map(|depth| along(way, way.length() - range + depth)));
        moves.push(along(way, -110.0));
    }
    let outline = squad.outline();
    let mut candidates = vec![Manoeuvre::CarryOn];
    candidates.extend(moves.into_iter().map(|by| Manoeuvre::Move(keep_inside(&outline, by))));
    if squad.spread > 1.08 * squad.least_spread() + 0.5 {
        let centres = [squad.centre, squad.centre + heading * (0.8 * squad.spread)];
        candidates.extend(centres.map(|centre| Manoeuvre::Scale { centre, factor: GATHER }));
    }
    if !is_calm {
        candidates.extend([-FRAC_PI_4, FRAC_PI_4].map(|angle| Manoeuvre::Rotate { centre: squad.centre, angle }));
    }
    let news = situation.view.news();
    for strike in [news.opponent.strike, news.me.strike].into_iter().flatten() {
        if outline.gap_to(strike.at) < situation.constants().strike_radius && situation.weights.dodging > 0.0 {
            candidates.push(Manoeuvre::Scale { centre: strike.at, factor: SCATTER });
            candidates.push(Manoeuvre::Move(keep_inside(&outline, along(squad.centre - strike.at, 60.0))));
        }
    }
    candidates
}

/// Variations on the best move of the first round.
pub(crate) fn refinements(squad: &Squad, best: Manoeuvre, is_in_contact: bool) -> Vec<Manoeuvre> {
    let Manoeuvre::Move(by) = best else { return Vec::new() };
    let mut variations = Vec::new();
    if squad.is_in_ranks && by.length() > squad.spread {
        let by = at_most(by, CONVERGE_WITHIN);
        variations.push(Manoeuvre::Converge { by, centre: squad.centre + by * (1.0 / (1.0 - CONVERGE)) });
    }
    let outline = squad.outline();
    let turns = [-0.2, 0.2].map(|angle| by.turned(angle));
    let nudges = [(3.0, 0.0), (0.0, 3.0), (-3.0, 0.0), (0.0, -3.0)].map(|(x, y)| by + Point::new(x, y));
    let nudges = nudges.into_iter().filter(|_| is_in_contact && by.length() < 50.0);
    variations.extend(turns.into_iter().chain(nudges).map(|by| Manoeuvre::Move(keep_inside(&outline, by))));
    variations
}

/// A vehicle that meets the border stops, which would flatten the squad against it.
fn keep_inside(outline: &Footprint, by: Point) -> Point {
    let (from, to) = outline.bounds();
    let margin = VEHICLE_RADIUS + 0.5;
    let limit =
        |by: f64, low: f64, high: f64| by.max((margin - low).min(0.0)).min((WORLD_SIZE - margin - high).max(0.0));
    Point::new(limit(by.x, from.x, to.x), limit(by.y, from.y, to.y))
}
