//! Refusals of input that is too big, worded the same way everywhere.

use crate::{InputError, message};

/// One mebibyte.
pub const MIB: usize = 1 << 20;

/// Refuses more than `limit` bytes of `what` ("a chart").
///
/// # Errors
/// If `bytes` is over the limit.
pub fn check_size(what: &str, bytes: usize, limit: usize) -> Result<(), InputError> {
    if bytes <= limit {
        return Ok(());
    }
    let limit = if limit.is_multiple_of(MIB) { format!("{} MiB", limit / MIB) } else { format!("{limit} bytes") };
    Err(InputError::new(message!("too_big", "too big: {what} may have at most {limit}", what = what, limit = limit)))
}

/// Refuses more than `limit` of `what` ("notes").
///
/// # Errors
/// If `count` is over the limit.
pub fn check_count(what: &str, count: usize, limit: usize) -> Result<(), InputError> {
    if count <= limit {
        return Ok(());
    }
    Err(InputError::new(message!("too_many", "too many {what}: the limit is {limit}", what = what, limit = limit)))
}
