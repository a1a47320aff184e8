//! The orders that a squad can be given.

use minmaxer_wars_engine::{Action, Point};

use crate::member::Member;

/// Takes vehicles that stand 6 apart to just over the 4 at which they would block one another.
pub(crate) const CONVERGE: f64 = 0.72;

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
