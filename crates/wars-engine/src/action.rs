use std::f64::consts::PI;

use serde::{Deserialize, Serialize};

use crate::{MAX_GROUP, Point, Tick, VehicleId, VehicleType, WORLD_SIZE};

/// Which of a player's own vehicles an action picks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    /// The members of a group.
    Group(u32),
    /// Those whose centre is in a rectangle, edges included. It may reach past the edge of the world.
    Area {
        /// The top left corner.
        from: Point,
        /// The bottom right corner.
        to: Point,
        /// Only this type, if one is given.
        kind: Option<VehicleType>,
    },
}

impl Filter {
    /// Every vehicle, or every one of a type.
    pub fn all(kind: Option<VehicleType>) -> Self {
        Self::Area { from: Point::default(), to: Point::new(WORLD_SIZE, WORLD_SIZE), kind }
    }
}

/// What a player does in a tick, in its own frame. A speed limit of 0 means none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Action {
    /// Replaces the selection.
    Select(Filter),
    /// Adds to the selection.
    AddToSelection(Filter),
    /// Takes from the selection.
    Deselect(Filter),
    /// Puts the selected vehicles in a group, 1 to 100.
    Assign(u32),
    /// Takes the selected vehicles out of a group.
    Dismiss(u32),
    /// Empties a group.
    Disband(u32),
    /// Sends each selected vehicle to its present place plus `by`, of up to 1024 on each axis.
    Move { by: Point, max_speed: f64 },
    /// Turns the selected vehicles about `centre`, clockwise by `angle`, of -π to π.
    Rotate { centre: Point, angle: f64, max_speed: f64, max_angular_speed: f64 },
    /// Spreads the selected vehicles from `centre`, or gathers them to it, by a `factor` of 0.1 to 10.
    Scale { centre: Point, factor: f64, max_speed: f64 },
    /// Sets what an own factory makes, or stops it, and starts its work afresh.
    Produce { facility: u32, kind: Option<VehicleType> },
    /// Calls a nuclear strike on a point that the spotter must see until it lands.
    Strike { at: Point, spotter: VehicleId },
}

impl Action {
    /// Its name in JSON and in tables.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Select(_) => "select",
            Self::AddToSelection(_) => "add_to_selection",
            Self::Deselect(_) => "deselect",
            Self::Assign(_) => "assign",
            Self::Dismiss(_) => "dismiss",
            Self::Disband(_) => "disband",
            Self::Move { .. } => "move",
            Self::Rotate { .. } => "rotate",
            Self::Scale { .. } => "scale",
            Self::Produce { .. } => "produce",
            Self::Strike { .. } => "strike",
        }
    }

    /// Names the first parameter that is out of its range. Such an action still counts against the action limit.
    pub(crate) fn check_ranges(&self) -> Result<(), IgnoreReason> {
        use IgnoreReason::{BadAngle, BadFactor, BadGroup, BadPoint, BadRectangle, BadSpeed};
        let require = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
        let within = |Point { x, y }, low, high| require([x, y].iter().all(|v| (low..=high).contains(v)), BadPoint);
        let is_centre = |point| within(point, -WORLD_SIZE, 2.0 * WORLD_SIZE);
        let is_group = |group| require((1..=MAX_GROUP).contains(&group), BadGroup);
        match *self {
            Self::Select(filter) | Self::AddToSelection(filter) | Self::Deselect(filter) => match filter {
                Filter::Group(group) => is_group(group),
                Filter::Area { from, to, .. } => require(from.x <= to.x && from.y <= to.y, BadRectangle),
            },
            Self::Assign(group) | Self::Dismiss(group) | Self::Disband(group) => is_group(group),
            Self::Move { by, max_speed } => {
                within(by, -WORLD_SIZE, WORLD_SIZE)?;
                require(max_speed >= 0.0, BadSpeed)
            }
            Self::Rotate { centre, angle, max_speed, max_angular_speed } => {
                is_centre(centre)?;
                require(angle.abs() <= PI, BadAngle)?;
                require(max_speed >= 0.0 && (0.0..=PI).contains(&max_angular_speed), BadSpeed)
            }
            Self::Scale { centre, factor, max_speed } => {
                is_centre(centre)?;
                require((0.1..=10.0).contains(&factor), BadFactor)?;
                require(max_speed >= 0.0, BadSpeed)
            }
            Self::Produce { .. } => Ok(()),
            Self::Strike { at, .. } => within(at, 0.0, WORLD_SIZE),
        }
    }
}

/// An action that had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct IgnoredAction {
    /// When it was sent.
    pub tick: Tick,
    /// Why it had no effect.
    pub reason: IgnoreReason,
}

/// Why an action had no effect. [`IgnoreReason::explanation`] puts each in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "`explanation` describes each")]
pub enum IgnoreReason {
    OverLimit,
    BadGroup,
    BadRectangle,
    BadPoint,
    BadSpeed,
    BadAngle,
    BadFactor,
    NotOwnFactory,
    StrikeNotReady,
    NotOwnSpotter,
    OutOfSight,
}

impl IgnoreReason {
    /// The reason as a clause for people.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::OverLimit => "the action limit was used up",
            Self::BadGroup => "the group is not from 1 to 100",
            Self::BadRectangle => "the rectangle does not have left <= right and top <= bottom",
            Self::BadPoint => "x or y is out of range",
            Self::BadSpeed => "a speed limit is out of range",
            Self::BadAngle => "the angle is not from -pi to pi",
            Self::BadFactor => "the factor is not from 0.1 to 10",
            Self::NotOwnFactory => "the facility is not a factory of this player",
            Self::StrikeNotReady => "the nuclear strike was still cooling down",
            Self::NotOwnSpotter => "the spotter is not a live vehicle of this player",
            Self::OutOfSight => "the spotter does not see the point",
        }
    }
}
