//! Gathers the single targets of a binary chart into rows.

use minmaxer_text::{InputError, message};

use crate::chart::MAX_TARGETS_IN_A_ROW;
use crate::{Buttons, Chain, Chart, Row, Time};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Button { button: Buttons, hold: bool },
    Slide { right: bool, chain: bool },
}

#[derive(Clone, Copy)]
pub(super) struct Target {
    time: Time,
    /// When it comes on screen. Chains go by this.
    appears: i64,
    kind: Kind,
    byte: usize,
}

impl Target {
    /// A target that is to be hit `flying` time units after it appears.
    pub(super) fn new(appears: i64, flying: i64, kind: Kind, byte: usize) -> Result<Self, InputError> {
        let time = Time::within_an_hour(appears + flying);
        let time = time
            .ok_or_else(|| InputError::at_byte(byte, message!("diva_too_long", "a target lies outside 0 to 3600 s")))?;
        Ok(Self { time, appears, kind, byte })
    }
}

pub(super) fn into_chart(mut targets: Vec<Target>, end: Option<Time>) -> Result<Chart, InputError> {
    targets.sort_by_key(|target| target.time);
    let mut rows: Vec<Row> = Vec::new();
    let mut firsts: Vec<Target> = Vec::new();
    let mut links_before = [0; 2];
    for group in targets.chunk_by(|a, b| a.time == b.time) {
        let (mut row, links) = gather(group)?;
        if row.press.is_empty() && links != [0; 2] {
            let continues = links == links_before && keeps_pace(&rows, &firsts, group[0].appears);
            row.chain = Some(if continues { Chain::Piece } else { Chain::Start });
        }
        links_before = links;
        rows.push(row);
        firsts.push(group[0]);
    }
    Chart::placed(rows, end, |index, cause| InputError::at_byte(firsts[index].byte, cause))
}

/// The row, and how many of its slides to the left and to the right are marked as a chain's.
fn gather(group: &[Target]) -> Result<(Row, [u8; 2]), InputError> {
    let time = group[0].time;
    if let Some(extra) = group.get(MAX_TARGETS_IN_A_ROW as usize) {
        return Err(InputError::at_byte(
            extra.byte,
            message!("diva_row_targets", "the row at {time} has more than 4 targets", time = time),
        ));
    }
    let mut row = Row { time, ..Row::default() };
    let mut links = [0; 2];
    for target in group {
        match target.kind {
            Kind::Button { button, .. } if row.press.meets(button) => {
                return Err(InputError::at_byte(
                    target.byte,
                    message!("diva_row_twice", "the row at {time} has {button} twice", time = time, button = button),
                ));
            }
            Kind::Button { button, hold } => {
                row.press = row.press | button;
                row.hold = row.hold | if hold { button } else { Buttons::NONE };
            }
            Kind::Slide { right, chain } => {
                *(if right { &mut row.right } else { &mut row.left }) += 1;
                links[usize::from(right)] += u8::from(chain);
            }
        }
    }
    Ok((row, links))
}

/// A chain goes on only while each gap is from a half to one and a half times the gap before it.
/// `firsts` has the first target of each row.
fn keeps_pace(rows: &[Row], firsts: &[Target], appears: i64) -> bool {
    match (rows.last().and_then(|row| row.chain), firsts) {
        (Some(Chain::Start), _) => true,
        (Some(Chain::Piece), [.., earlier, before]) => {
            let earlier_gap = before.appears - earlier.appears;
            (earlier_gap..=3 * earlier_gap).contains(&(2 * (appears - before.appears)))
        }
        _ => false,
    }
}
