use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A place or a displacement. `x` grows to the right and `y` downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[expect(missing_docs, reason = "the fields are the axes")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// The point `(x, y)`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive if `other` lies clockwise of `self` on screen.
    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The length. Not `hypot`, which differs from the official engine in the last bit.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The distance to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The square of [`Point::distance`].
    #[inline]
    pub fn distance_squared(self, other: Self) -> f64 {
        (self - other).dot(self - other)
    }

    /// Turned about the origin, clockwise on screen, with the same result on every platform.
    #[must_use]
    pub fn turned(self, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        self.turned_by(sin, cos)
    }

    #[inline]
    pub(crate) fn turned_by(self, sin: f64, cos: f64) -> Self {
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The mean of some points, if there are any.
    pub fn mean(points: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (sum, count) = points.into_iter().fold((Self::default(), 0.0), |(sum, count), p| (sum + p, count + 1.0));
        (count > 0.0).then(|| Self::new(sum.x / count, sum.y / count))
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
