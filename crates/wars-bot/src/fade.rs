//! The curve by which worths and dangers fall off with distance and time.

/// Falls from 1 at 0 much as `exp(-x)` does, with a heavier tail, and is the same on every platform. 1 below 0.
///
/// The divisor is the start of the Taylor series of `exp(x)`.
#[inline]
pub(crate) fn fade(x: f64) -> f64 {
    let x = if x > 0.0 { x } else { 0.0 };
    1.0 / (1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x / 24.0))))
}
