//! Times as people and spreadsheets write them.

use std::str::FromStr;

use minmaxer_text::{InputError, Message, message, narrow, quote};

use crate::Time;
use crate::time::UNITS_PER_SECOND;

const DECIMALS: usize = 5;

/// `4.15E+01` as `41.5`.
fn without_exponent(text: &str) -> Option<String> {
    const PADDING: &str = "0000000000";
    let (digits, exponent) = text.split_once(['e', 'E']).filter(|(digits, _)| !digits.is_empty())?;
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let padded = format!("{PADDING}{whole}{fraction}{PADDING}");
    let (whole, fraction) =
        padded.split_at_checked((PADDING.len() + whole.len()).checked_add_signed(exponent.parse().ok()?)?)?;
    Some(format!("{whole}.{fraction}"))
}

/// Seconds or `m:ss`, read digit by digit, since a float would move some notes to another frame.
pub(super) fn parse_time(text: &str) -> Result<Time, Message> {
    let time = quote(text);
    let malformed = || message!("diva_time", "the time {time} is not seconds or m:ss", time = time);
    let plain = without_exponent(text);
    let text = plain.as_deref().unwrap_or(text);
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let (minutes, seconds) = whole.split_once(':').map_or((None, whole), |(minutes, rest)| (Some(minutes), rest));
    if seconds.contains(':') {
        return Err(message!(
            "diva_time_hours",
            "the time {time} has hours, and a spreadsheet may have taken minutes for them; write seconds or m:ss",
            time = time
        ));
    }
    let number = |digits: &str| {
        let digit = |sum: i64, digit: char| Some((10 * sum + i64::from(digit.to_digit(10)?)).min(i32::MAX.into()));
        digits.chars().try_fold(0, digit).ok_or_else(malformed)
    };
    let complete = match minutes {
        Some(minutes) => !minutes.is_empty() && seconds.len() == 2 && number(seconds)? < 60,
        None => !seconds.is_empty() || !fraction.is_empty(),
    };
    number(fraction)?;
    if !complete {
        return Err(malformed());
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > DECIMALS {
        return Err(message!("diva_time_decimals", "the time {time} has more than five decimals", time = time));
    }
    let seconds = 60 * number(minutes.unwrap_or(""))? + number(seconds)?;
    let units = seconds * i64::from(UNITS_PER_SECOND) + number(&format!("{fraction:0<DECIMALS$}"))?;
    Time::within_an_hour(units)
        .ok_or_else(|| message!("diva_time_late", "the time {time} is later than 3600 s", time = time))
}

impl FromStr for Time {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        parse_time(narrow(text).trim()).map_err(InputError::new)
    }
}
