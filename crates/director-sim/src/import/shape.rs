//! The outline of an object, in tiles.

use std::f64::consts::TAU;

/// Left, top, right and bottom, in tiles.
pub(super) type Area = [f64; 4];
pub(super) type Point = [f64; 2];

/// The corners that stand for an ellipse.
const ELLIPSE_CORNERS: u8 = 24;
/// Points in each tile of a traced line, which is enough to leave no gap that one could walk through.
const TRACE_DENSITY: f64 = 2.0;
/// What turning a box by a right angle leaves of rounding, in tiles.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Shape {
    points: Vec<Point>,
    is_closed: bool,
}

impl Shape {
    pub fn polygon(points: Vec<Point>) -> Self {
        Self { points, is_closed: true }
    }

    /// A line that ends where it began is a polygon.
    pub fn line(points: Vec<Point>) -> Self {
        Self { is_closed: points.len() > 3 && points.first() == points.last(), points }
    }

    pub fn upright([left, top, right, bottom]: Area) -> Self {
        Self::polygon(vec![[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    pub fn ellipse(width: f64, height: f64) -> Self {
        let corner = |index: u8| {
            let (sin, cos) = libm::sincos(TAU * f64::from(index) / f64::from(ELLIPSE_CORNERS));
            [width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0]
        };
        Self::polygon((0..ELLIPSE_CORNERS).map(corner).collect())
    }

    pub fn moved(self, to: impl Fn(Point) -> Point) -> Self {
        Self { points: self.points.into_iter().map(to).collect(), ..self }
    }

    pub fn corners(&self) -> usize {
        self.points.len()
    }

    pub fn bounds(&self) -> Area {
        let grow =
            |[left, top, right, bottom]: Area, &[x, y]: &Point| [left.min(x), top.min(y), right.max(x), bottom.max(y)];
        self.points.iter().fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], grow)
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let closing = self.points.first().filter(|_| self.is_closed);
        self.points.iter().copied().zip(self.points.iter().skip(1).chain(closing).copied())
    }

    pub fn is_upright_box(&self) -> bool {
        let is_upright = |(a, b): (Point, Point)| (a[0] - b[0]).abs().min((a[1] - b[1]).abs()) < ROUNDING;
        self.is_closed && self.points.len() == 4 && self.edges().all(is_upright)
    }

    /// Twice the signed area of the triangle from the origin to each edge, with the edge.
    fn triangles(&self) -> impl Iterator<Item = (f64, Point, Point)> {
        self.edges().filter(|_| self.is_closed).map(|(a, b)| (a[0] * b[1] - b[0] * a[1], a, b))
    }

    pub fn area(&self) -> f64 {
        self.triangles().map(|(area, ..)| area).sum::<f64>().abs() / 2.0
    }

    /// The centre of gravity of a shape that has an area.
    pub fn centre(&self) -> Point {
        let bounds = self.bounds();
        let total: f64 = self.triangles().map(|(area, ..)| area).sum();
        [0, 1].map(|axis| match self.is_upright_box() {
            true => bounds[axis].midpoint(bounds[axis + 2]),
            false => self.triangles().map(|(area, a, b)| area * (a[axis] + b[axis])).sum::<f64>() / (3.0 * total),
        })
    }

    /// Whether a ray from the point crosses the outline an odd number of times.
    pub fn contains(&self, [x, y]: Point) -> bool {
        let crosses = |&(a, b): &(Point, Point)| {
            (a[1] > y) != (b[1] > y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
        };
        self.is_closed && self.edges().filter(crosses).count() % 2 == 1
    }

    /// Points close together along the outline.
    pub fn trace(&self) -> impl Iterator<Item = Point> {
        self.edges().flat_map(|(a, b)| {
            let steps = (TRACE_DENSITY * libm::hypot(b[0] - a[0], b[1] - a[1])).ceil().max(1.0);
            (0..steps as u32)
                .map(move |step| [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * (f64::from(step) + 0.5) / steps))
        })
    }
}
