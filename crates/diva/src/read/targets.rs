//! Gathers the single targets of a binary chart into rows.

use minmaxer_text::InputError;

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
    kind: Kind,
    byte: usize,
}

impl Target {
    pub(super) fn new(time: i64, kind: Kind, byte: usize) -> Result<Self, InputError> {
        let time = Time::within_an_hour(time);
        Ok(Self {
            time: time.ok_or_else(|| InputError::at_byte(byte, "a target lies outside 0 to 3600 s"))?,
            kind,
            byte,
        })
    }
}

pub(super) fn into_chart(mut targets: Vec<Target>, end: Option<Time>) -> Result<Chart, InputError> {
    targets.sort_by_key(|target| target.time);
    let (mut rows, mut bytes) = (Vec::<Row>::new(), Vec::new());
    let mut links_before = [0; 2];
    for group in targets.chunk_by(|a, b| a.time == b.time) {
        let (mut row, links) = gather(group)?;
        if row.press.is_empty() && links != [0; 2] {
            let continues = links == links_before && keeps_pace(&rows, row.time);
            row.chain = Some(if continues { Chain::Piece } else { Chain::Start });
        }
        links_before = links;
        rows.push(row);
        bytes.push(group[0].byte);
    }
    Chart::placed(rows, end, |index, cause| InputError::at_byte(bytes[index], cause))
}

/// The row, and how many of its slides to the left and to the right are marked as a chain's.
fn gather(group: &[Target]) -> Result<(Row, [u8; 2]), InputError> {
    let time = group[0].time;
    if let Some(extra) = group.get(MAX_TARGETS_IN_A_ROW as usize) {
        return Err(InputError::at_byte(extra.byte, format!("the row at {time} has more than 4 targets")));
    }
    let (mut row, mut links) = (Row { time, ..Row::default() }, [0; 2]);
    for target in group {
        match target.kind {
            Kind::Button { button, .. } if row.press.meets(button) => {
                return Err(InputError::at_byte(target.byte, format!("the row at {time} has {button} twice")));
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
fn keeps_pace(rows: &[Row], time: Time) -> bool {
    match rows {
        [.., Row { chain: Some(Chain::Start), .. }] => true,
        [.., earlier, before @ Row { chain: Some(Chain::Piece), .. }] => {
            let (gap, earlier_gap) = (time.0 - before.time.0, before.time.0 - earlier.time.0);
            (earlier_gap..=3 * earlier_gap).contains(&(2 * gap))
        }
        _ => false,
    }
}
