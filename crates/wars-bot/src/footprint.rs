//! The outline of a group of vehicles.

use std::f64::consts::FRAC_1_SQRT_2;

use minmaxer_wars_engine::Point;

/// A shorter vector has no direction.
pub(crate) const NO_LENGTH: f64 = 1e-9;

/// The smallest octagon around some points. It fits both a starting square and a round, gathered squad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    low: [f64; 4],
    high: [f64; 4],
}

#[inline]
fn project(point: Point) -> [f64; 4] {
    [point.x, point.y, (point.x + point.y) * FRAC_1_SQRT_2, (point.x - point.y) * FRAC_1_SQRT_2]
}

#[inline]
fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Footprint {
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let mut footprint = Self { low: [f64::MAX; 4], high: [f64::MIN; 4] };
        for along in points.into_iter().map(project) {
            footprint.low = std::array::from_fn(|axis| -most(-footprint.low[axis], -along[axis]));
            footprint.high = std::array::from_fn(|axis| most(footprint.high[axis], along[axis]));
        }
        footprint
    }

    /// The top left and bottom right corners of its bounding box.
    pub fn bounds(&self) -> (Point, Point) {
        (Point::new(self.low[0], self.low[1]), Point::new(self.high[0], self.high[1]))
    }

    /// The distance to another, at most 8% short, after this one has moved by `shift`; negative by the depth of overlap.
    #[inline]
    pub fn gap_after(&self, shift: Point, other: &Self) -> f64 {
        let shift = project(shift);
        let apart = |axis: usize| {
            most(self.low[axis] + shift[axis] - other.high[axis], other.low[axis] - self.high[axis] - shift[axis])
        };
        most(most(apart(0), apart(1)), most(apart(2), apart(3)))
    }

    pub fn gap(&self, other: &Self) -> f64 {
        self.gap_after(Point::default(), other)
    }

    pub fn gap_to(&self, point: Point) -> f64 {
        let along = project(point);
        self.gap(&Self { low: along, high: along })
    }
}

/// A vector of the given length in the direction of `way`; zero if that has none.
pub(crate) fn along(way: Point, length: f64) -> Point {
    if way.length() < NO_LENGTH { Point::default() } else { way * (length / way.length()) }
}

/// `way`, cut short at `length`.
pub(crate) fn at_most(way: Point, length: f64) -> Point {
    if way.length() > length { along(way, length) } else { way }
}
