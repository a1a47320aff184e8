//! A vehicle's order, and the step that it asks for. The arithmetic is the official engine's, operation for operation.

use std::f64::consts::PI;

use crate::rules::ARRIVAL_DISTANCE;
use crate::{Action, Point, Side, VEHICLE_RADIUS, WORLD_SIZE};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    pub target: Point,
    /// Infinite if there is no limit.
    max_speed: f64,
    arc: Option<Arc>,
}

#[derive(Clone, Copy, Debug)]
struct Arc {
    centre: Point,
    clockwise: bool,
    /// Infinite if there is no limit.
    max_angular_speed: f64,
}

impl Order {
    /// The order that a side's action gives to a vehicle at `position`, if it is a movement.
    pub fn of(action: &Action, side: Side, position: Point) -> Option<Self> {
        let limit = |speed: f64| if speed > 0.0 { speed } else { f64::INFINITY };
        Some(match *action {
            Action::Move { by, max_speed } => {
                let target = if side == Side::First { position + by } else { position - by };
                Self { target, max_speed: limit(max_speed), arc: None }
            }
            Action::Scale { centre, factor, max_speed } => {
                let centre = side.frame(centre);
                Self { target: centre + (position - centre) * factor, max_speed: limit(max_speed), arc: None }
            }
            Action::Rotate { centre, angle, max_speed, max_angular_speed } => {
                let centre = side.frame(centre);
                Self {
                    target: centre + (position - centre).turned(angle),
                    // An angular limit overrides the linear one.
                    max_speed: if max_angular_speed > 0.0 { f64::INFINITY } else { limit(max_speed) },
                    arc: Some(Arc { centre, clockwise: angle > 0.0, max_angular_speed: limit(max_angular_speed) }),
                }
            }
            _ => return None,
        })
    }

    /// Where a vehicle that can go `speed` would step. `None` ends the order: it has arrived, or meets the border.
    #[inline(always)]
    pub fn step(&self, position: Point, speed: f64) -> Option<Point> {
        let way = self.target - position;
        let length = way.length();
        if length < ARRIVAL_DISTANCE {
            return None;
        }
        let speed = if self.max_speed < speed { self.max_speed } else { speed };
        let next = match &self.arc {
            Some(arc) => arc.step(position, self.target, speed),
            None if length <= speed => self.target,
            None => position + way * (speed / length),
        };
        is_inside(next).then_some(next)
    }
}

impl Arc {
    #[cold]
    fn step(&self, position: Point, target: Point, speed: f64) -> Point {
        let arm = position - self.centre;
        let goal = target - self.centre;
        let turn = self.max_angular_speed.min(speed / arm.length());
        if turn >= PI {
            return target;
        }
        let (sin, cos) = libm::sincos(turn);
        // This is sin(turn - remaining angle) >= 0, and so "the remaining angle is at most `turn`", as both are 0 to π.
        if arm.dot(goal) * sin >= arm.cross(goal).abs() * cos {
            return target;
        }
        self.centre + arm.turned_by(if self.clockwise { sin } else { -sin }, cos)
    }
}

/// Whether a vehicle may stand at a point, as far as the borders go.
#[inline]
pub(super) fn is_inside(point: Point) -> bool {
    let span = VEHICLE_RADIUS..=WORLD_SIZE - VEHICLE_RADIUS;
    span.contains(&point.x) & span.contains(&point.y)
}
