//! Numbers as replies and reasons need them.

use minmaxer_text::counted;

/// Holds a sum that overflowed at the largest number. A config may have any finite values, and JSON has no infinity.
pub(crate) fn finite(number: f64) -> f64 {
    number.clamp(f64::MIN, f64::MAX)
}

/// For leaving a field out of a save while the mechanism that it belongs to is unused.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A small amount, to at most two decimals, with its noun.
pub(crate) fn amount_of(value: f64, noun: &str) -> String {
    counted((value * 100.0).round() / 100.0, noun)
}

/// Shows a number with at most two decimals. Integer formatting is several times faster than `{:.2}`, and a raid's
/// start explains every room.
pub(crate) struct Short(pub f64);

impl std::fmt::Display for Short {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.0.abs() >= 1e15 {
            return write!(out, "{:.2e}", self.0);
        }
        let hundredths = (self.0.abs() * 100.0).round() as u64;
        let sign = if self.0 < 0.0 && hundredths > 0 { "-" } else { "" };
        match (hundredths / 100, hundredths % 100) {
            (whole, 0) => write!(out, "{sign}{whole}"),
            (whole, part) if part % 10 == 0 => write!(out, "{sign}{whole}.{}", part / 10),
            (whole, part) => write!(out, "{sign}{whole}.{part:02}"),
        }
    }
}
