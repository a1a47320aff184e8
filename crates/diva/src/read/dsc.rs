//! Scripts (.dsc) of Arcade Future Tone, Future Tone and Mega Mix: a signature, then commands of fixed lengths.

use minmaxer_text::{InputError, Message, message};

use super::targets::{self, Kind, Target};
use crate::time::UNITS_PER_SECOND;
use crate::{Buttons, Chart, Time};

const WORD: usize = 4;
const F_SIGNATURE: i32 = 0x1202_0220;
const F_2ND_SIGNATURE: i32 = 0x1312_0420;
const NEW_CLASSICS_SIGNATURE: i32 = 0x2506_1313;
const FUTURE_TONE_SIGNATURES: std::ops::RangeInclusive<i32> = 0x1010_1514..=0x1FFF_FFFF;

const END: usize = 0;
const TIME: usize = 1;
const TARGET: usize = 6;
const BAR_TIME_SET: usize = 28;
const PV_END: usize = 32;
const TARGET_FLYING_TIME: usize = 58;
const MOVIE_CUT_CHANGE: usize = 102;

/// How many parameters each opcode takes.
const PARAMETERS: [u8; 107] = [
    0, 1, 4, 2, 2, 2, 7, 4, 2, 6, 2, 1, 6, 2, 1, 1, 3, 2, 3, 5, 5, 4, 4, 5, 2, 0, 2, 4, 2, 2, 1, 21, 0, 3, 2, 5, 1, 1,
    7, 1, 1, 2, 1, 2, 1, 2, 3, 3, 1, 2, 2, 3, 6, 6, 1, 1, 2, 3, 1, 2, 2, 4, 4, 1, 2, 1, 2, 1, 1, 3, 3, 3, 2, 1, 9, 3,
    2, 4, 2, 3, 2, 24, 1, 2, 1, 3, 1, 3, 4, 1, 2, 6, 3, 2, 3, 3, 4, 1, 1, 3, 3, 4, 2, 3, 3, 8, 2,
];
/// A script numbers the buttons △, ○, ×, □.
const LANES: [usize; 4] = [0, 3, 2, 1];

pub(super) fn read(bytes: &[u8]) -> Result<Chart, InputError> {
    let words: Vec<i32> = bytes.as_chunks().0.iter().map(|&word| i32::from_le_bytes(word)).collect();
    let refuse = |cause: Message| Err(InputError::at_byte(0, cause));
    let signature = match words.first() {
        _ if bytes.starts_with(b"DIVAFILE") => {
            return refuse(message!("diva_encrypted", "this script is encrypted (DIVAFILE)"));
        }
        None => return refuse(message!("diva_short_script", "this is too short to be a script")),
        Some(&word) if word == F_2ND_SIGNATURE || bytes.starts_with(b"PVSC") => {
            return refuse(message!(
                "diva_f_2nd",
                "this script is from Project DIVA F 2nd or X, which score differently"
            ));
        }
        Some(&NEW_CLASSICS_SIGNATURE) => {
            return refuse(message!(
                "diva_new_classics",
                "this script is for the New Classics mod, whose notes and scoring are the console games'"
            ));
        }
        Some(word) if !FUTURE_TONE_SIGNATURES.contains(word) => {
            return refuse(message!(
                "diva_signature",
                "the signature {signature} is not Future Tone's or Mega Mix's: \
                 this is from a PSP game, Dreamy Theater or early Arcade, or is no script",
                signature = format!("{word:#010x}"),
            ));
        }
        Some(&word) => word,
    };
    run_at_either_length(&words).map_err(|mut error| {
        if signature == F_SIGNATURE {
            error.cause += "; by its signature it may be a Project DIVA F chart, which is not supported";
        }
        error
    })
}

/// The public tables disagree on the length of one command. Read at the wrong length, a script is refused, or stops
/// early at a parameter that passes for END.
fn run_at_either_length(words: &[i32]) -> Result<Chart, InputError> {
    let mut shorter = PARAMETERS;
    shorter[MOVIE_CUT_CHANGE] = 1;
    let mut readings = [run(words, &PARAMETERS), run(words, &shorter)];
    let unread = |reading: &Reading| words[reading.stop + 1..].iter().filter(|&&word| word != 0).count();
    readings.sort_by_key(|reading| reading.as_ref().map_or(usize::MAX, unread));
    let [best, _] = readings;
    best.map(|reading| reading.chart)
}

struct Reading {
    chart: Chart,
    /// The word at which the script ended.
    stop: usize,
}

fn run(words: &[i32], lengths: &[u8]) -> Result<Reading, InputError> {
    let mut clock = 0_i64;
    let mut flying = None;
    let mut found = Vec::new();
    // The targets since the last TIME, each with its byte. They all take the last flying time set before the next.
    let mut group: Vec<(Kind, usize)> = Vec::new();
    let mut at = 1;
    loop {
        let refuse = |cause: Message| InputError::at_byte(at * WORD, cause);
        let word = *words
            .get(at)
            .ok_or_else(|| refuse(message!("diva_no_end", "the script stops with no END or PV_END command")))?;
        let opcode = usize::try_from(word).ok().filter(|&opcode| opcode < lengths.len());
        let opcode = opcode.ok_or_else(|| refuse(message!("diva_opcode", "unknown opcode {opcode}", opcode = word)))?;
        let next = at + 1 + usize::from(lengths[opcode]);
        let parameters = words
            .get(at + 1..next)
            .ok_or_else(|| refuse(message!("diva_cut_short", "opcode {opcode} is cut short", opcode = opcode)))?;
        let parameter = |index: usize| i64::from(parameters[index]);
        if matches!(opcode, TIME | END | PV_END) {
            for (kind, byte) in group.drain(..) {
                let flying = flying.ok_or_else(|| {
                    InputError::at_byte(byte, message!("diva_no_flying_time", "a target comes before any flying time"))
                })?;
                found.push(Target::new(clock, flying, kind, byte)?);
            }
        }
        match opcode {
            END | PV_END if found.is_empty() => {
                return Err(refuse(message!("diva_no_notes", "the script ends with no notes")));
            }
            END | PV_END => {
                let end = Time::within_an_hour(clock)
                    .ok_or_else(|| refuse(message!("diva_too_long", "the script ends after 3600 s")))?;
                return Ok(Reading { chart: targets::into_chart(found, Some(end))?, stop: at });
            }
            TIME => clock = clock.max(parameter(0)),
            BAR_TIME_SET if parameter(0) <= 0 => {
                return Err(refuse(message!("diva_tempo", "a tempo of {bpm} BPM", bpm = parameter(0))));
            }
            BAR_TIME_SET => {
                flying = Some(((parameter(1) + 1) * 60 * i64::from(UNITS_PER_SECOND)).div_euclid(parameter(0)));
            }
            TARGET_FLYING_TIME => flying = Some(parameter(0) * i64::from(UNITS_PER_SECOND / 1000)),
            TARGET => group.push((kind(parameters[0]).map_err(refuse)?, at * WORD)),
            _ => {}
        }
        at = next;
    }
}

fn kind(code: i32) -> Result<Kind, Message> {
    let button = |first: i32, hold: bool| Kind::Button { button: Buttons::EACH[LANES[(code - first) as usize]], hold };
    Ok(match code {
        0..=3 => button(0, false),
        4..=7 => button(4, true),
        18..=21 => button(18, false),
        12 | 13 | 23 | 24 => Kind::Slide { right: matches!(code, 13 | 24), chain: false },
        15 | 16 => Kind::Slide { right: code == 16, chain: true },
        8..=10 => {
            return Err(message!(
                "diva_target_type",
                "target type {code} is a random or \"same as before\" note, which has no route",
                code = code
            ));
        }
        25.. => {
            return Err(message!(
                "diva_target_type",
                "target type {code} is a console game's note, added by a mod, and is not supported",
                code = code
            ));
        }
        _ => return Err(message!("diva_target_type", "target type {code} is not supported", code = code)),
    })
}
