//! An own vehicle, with the order that the protocol does not send back.

use minmaxer_wars_engine::{Point, Tick, VehicleId};

/// Stands in for a speed of 0, which a server may set, wherever a speed is divided by.
pub(crate) const LEAST_SPEED: f64 = 0.01;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: VehicleId,
    pub position: Point,
    /// Where its order ends; its position if it has none.
    pub target: Point,
    /// As a share of the full.
    pub health: f64,
    pub cooldown: Tick,
    /// Its speed where it is.
    pub speed: f64,
}
