//! The manoeuvres that a squad considers.

use std::f64::consts::{FRAC_PI_4, TAU};

use minmaxer_wars_engine::{Point, VEHICLE_RADIUS, WORLD_SIZE};

use crate::footprint::{Footprint, along, at_most};
use crate::manoeuvre::{CONVERGE, Manoeuvre};
use crate::situation::Situation;
use crate::squads::Squad;

const DIRECTIONS: u32 = 12;
const GATHER: f64 = 0.1;
const SCATTER: f64 = 10.0;
/// Keeps the centre of a converging move within the range that the rules allow.
const CONVERGE_WITHIN: f64 = 270.0;

/// A moving goal is led for at most this much of the squad's way.
const LONGEST_LEAD: f64 = 50.0;
/// A march ends this share of its tolerance short of the goal.
const STOP_SHORT: f64 = 0.5;
/// The legs tried in every direction: a short one, with no enemy near or with one, and a long one.
const CALM_STEP: f64 = 35.0;
const FIGHTING_STEP: f64 = 18.0;
const LONG_LEG: f64 = 110.0;
/// The legs to either side of the goal: their angle, their share of the way, and their shortest and longest.
const SWERVE_ANGLE: f64 = 0.25;
const SWERVE_SHARE: f64 = 0.5;
const SWERVE_LENGTH: (f64, f64) = (20.0, 160.0);
/// The distance between two squares of a starting army.
const SLOT: f64 = 74.0;
/// From just out of range, through where a longer gun is safe from a shorter, to well inside.
const DEPTHS: [f64; 5] = [-6.0, 1.5, 5.0, 10.0, 18.0];
/// A squad may gather once its spread is this many times its least, and this much more.
const LOOSE: (f64, f64) = (1.08, 0.5);
/// It may gather on a point this many spreads ahead of its centre.
const GATHER_AHEAD: f64 = 0.8;
/// The leg that steps aside from a strike.
const SIDESTEP: f64 = 60.0;
/// The best move is tried again turned by this angle and, if it is short, shifted by this much.
const REFINING_ANGLE: f64 = 0.2;
const NUDGE: f64 = 3.0;
const LONGEST_NUDGED: f64 = 50.0;
/// How far vehicles keep from the border.
const BORDER_MARGIN: f64 = VEHICLE_RADIUS + 0.5;
const AXES: [Point; 4] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0), Point::new(-1.0, 0.0), Point::new(0.0, -1.0)];

/// Carrying on comes first. `contact` is the way from the squad's foremost vehicle to its nearest foe, and the range of
/// its guns against that foe.
pub(crate) fn candidates(situation: &Situation, squad: &Squad, contact: Option<(Point, f64)>) -> Vec<Manoeuvre> {
    let goal = &squad.goal;
    let way = goal.place - squad.centre;
    let lead = goal.velocity * (way.length() / squad.speed).min(LONGEST_LEAD / squad.speed);
    let mut moves =
        vec![Point::default(), along(way + lead, ((way + lead).length() - STOP_SHORT * goal.tolerance).max(0.0))];
    let heading = if way.length() > 1.0 { along(way, 1.0) } else { Point::new(1.0, 0.0) };
    let is_calm = contact.is_none();
    for step in 0..DIRECTIONS {
        let direction = heading.turned(TAU * f64::from(step) / f64::from(DIRECTIONS));
        moves.extend([if is_calm { CALM_STEP } else { FIGHTING_STEP }, LONG_LEG].map(|length| direction * length));
    }
    let swerve = (SWERVE_SHARE * way.length()).clamp(SWERVE_LENGTH.0, SWERVE_LENGTH.1);
    moves.extend([-SWERVE_ANGLE, SWERVE_ANGLE].map(|angle| heading.turned(angle) * swerve));
    // Along the axes, a square squad slides past another.
    moves.extend(AXES.map(|axis| axis * SLOT));
    if let Some((way, range)) = contact {
        moves.extend(DEPTHS.map(|depth| along(way, way.length() - range + depth)));
        moves.push(along(way, -LONG_LEG));
    }
    let outline = squad.outline();
    let mut candidates = vec![Manoeuvre::CarryOn];
    candidates.extend(moves.into_iter().map(|by| Manoeuvre::Move(keep_inside(&outline, by))));
    if squad.spread > LOOSE.0 * squad.least_spread() + LOOSE.1 {
        let centres = [squad.centre, squad.centre + heading * (GATHER_AHEAD * squad.spread)];
        candidates.extend(centres.map(|centre| Manoeuvre::Scale { centre, factor: GATHER }));
    }
    if !is_calm {
        candidates.extend([-FRAC_PI_4, FRAC_PI_4].map(|angle| Manoeuvre::Rotate { centre: squad.centre, angle }));
    }
    let news = situation.view.news();
    for strike in [news.opponent.strike, news.me.strike].into_iter().flatten() {
        if outline.gap_to(strike.at) < situation.constants().strike_radius && situation.weights.dodging > 0.0 {
            candidates.push(Manoeuvre::Scale { centre: strike.at, factor: SCATTER });
            candidates.push(Manoeuvre::Move(keep_inside(&outline, along(squad.centre - strike.at, SIDESTEP))));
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
    let turns = [-REFINING_ANGLE, REFINING_ANGLE].map(|angle| by.turned(angle));
    let nudges = AXES.map(|axis| by + axis * NUDGE);
    let nudges = nudges.into_iter().filter(|_| is_in_contact && by.length() < LONGEST_NUDGED);
    variations.extend(turns.into_iter().chain(nudges).map(|by| Manoeuvre::Move(keep_inside(&outline, by))));
    variations
}

/// A vehicle that meets the border stops, which would flatten the squad against it.
fn keep_inside(outline: &Footprint, by: Point) -> Point {
    let (from, to) = outline.bounds();
    let limit = |by: f64, low: f64, high: f64| {
        by.max((BORDER_MARGIN - low).min(0.0)).min((WORLD_SIZE - BORDER_MARGIN - high).max(0.0))
    };
    Point::new(limit(by.x, from.x, to.x), limit(by.y, from.y, to.y))
}
