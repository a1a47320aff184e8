use std::f64::consts::PI;

use serde::Serialize;

use crate::{MAX_GROUP, Point, VehicleId, VehicleType, WORLD_SIZE};

/// Which of a player's own vehicles an action picks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    /// The members of a group.
    Group(u32),
    /// Those whose centre is in a rectangle, edges included.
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
    /// Whether every parameter is in its range. One that is not still counts against the action limit.
    pub(crate) fn is_in_range(&self) -> bool {
        let within = |point: Point, low: f64, high: f64| [point.x, point.y].iter().all(|v| (low..=high).contains(v));
        let is_centre = |point: Point| within(point, -WORLD_SIZE, 2.0 * WORLD_SIZE);
        let is_group = |group: u32| (1..=MAX_GROUP).contains(&group);
        match *self {
            Self::Select(filter) | Self::AddToSelection(filter) | Self::Deselect(filter) => match filter {
                Filter::Group(group) => is_group(group),
                Filter::Area { from, to, .. } => {
                    within(from, 0.0, WORLD_SIZE) && within(to, 0.0, WORLD_SIZE) && from.x <= to.x && from.y <= to.y
                }
            },
            Self::Assign(group) | Self::Dismiss(group) | Self::Disband(group) => is_group(group),
            Self::Move { by, max_speed } => within(by, -WORLD_SIZE, WORLD_SIZE) && max_speed >= 0.0,
            Self::Rotate { centre, angle, max_speed, max_angular_speed } => {
                is_centre(centre) && angle.abs() <= PI && max_speed >= 0.0 && (0.0..=PI).contains(&max_angular_speed)
            }
            Self::Scale { centre, factor, max_speed } => {
                is_centre(centre) && (0.1..=10.0).contains(&factor) && max_speed >= 0.0
            }
            Self::Produce { .. } => true,
            Self::Strike { at, .. } => within(at, 0.0, WORLD_SIZE),
        }
    }
}
