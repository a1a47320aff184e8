//! The sheet as a file: a player's decisions in the sheet's own words. Everything that it leaves out is plain play.

mod carry;
mod layout;
mod line;
mod place;

use std::collections::BTreeMap;

pub(crate) use layout::{SHEET_COLUMNS, SHEET_MARK};
use minmaxer_text::{InputError, Message, decode, limits, message, narrow};
use place::Placer;

use crate::hands::{Choice, Hands, choices_of, route_of};
use crate::{Action, Buttons, Chart, Frame, Judgement, Move, RouteFile, Row, Rules, Step};

/// A route that was read from a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetFile {
    /// A step for each button note.
    pub route: Vec<Step>,
}

impl SheetFile {
    /// The version of the format that is written.
    pub const VERSION: u32 = layout::VERSION;
    /// The most bytes that a sheet may have.
    pub const MAX_BYTES: usize = 8 * limits::MIB;

    /// The sheet of a route.
    pub fn new(route: Vec<Step>) -> Self {
        Self { route }
    }

    /// Reads a sheet for a chart: an exported table, a printed sheet, or typed lines such as `0:41.00 add early 1`.
    ///
    /// # Errors
    /// Names the line and the cause if a decision cannot be understood, fits no note, or cannot be played.
    pub fn read(bytes: &[u8], chart: &Chart, rules: &Rules) -> Result<Self, InputError> {
        limits::check_size("a sheet", bytes.len(), Self::MAX_BYTES)?;
        if RouteFile::is_json(bytes) {
            return Err(InputError::at_line(1, message!("diva_sheet_json", "this is a route file, and not a sheet")));
        }
        let notes: Vec<Row> = chart.notes().map(|(_, row)| *row).collect();
        let mut placer = Placer::new(&notes);
        let mut decided = BTreeMap::new();
        for (at, line) in layout::lines(&narrow(&decode(bytes)?))? {
            let number = placer.place(&line).map_err(|cause| InputError::at_line(at, cause))?;
            let action = line.action.unwrap_or(Move::Hit);
            let offset = line.offset.unwrap_or(0);
            if choice(action, offset).judgement(&notes[number as usize - 1]).is_mistake() {
                placer.note_mistake(number);
            }
            if let Some((earlier, ..)) = decided.insert(number, (at, action, offset)) {
                let cause = message!(
                    "diva_sheet_repeat",
                    "line {line} is about note {note} too",
                    line = earlier,
                    note = number
                );
                return Err(InputError::at_line(at, cause));
            }
        }
        let mut hands = Hands::START;
        let mut route = Vec::new();
        for (number, row) in chart.button_notes() {
            let choice = match decided.get(&number) {
                Some(&(at, action, offset)) => {
                    checked(&hands, row, rules, action, offset).map_err(|cause| InputError::at_line(at, cause))?
                }
                None => Choice::PLAIN,
            };
            route.push(hands.play(row, rules, choice).step(number, row));
        }
        Ok(Self { route })
    }

    /// Changes the decision on one note. Later steps follow as far as they must.
    ///
    /// # Errors
    /// If the note is no button note, or the decision cannot be played there.
    pub fn change(
        &mut self,
        chart: &Chart,
        rules: &Rules,
        note: u32,
        action: Move,
        offset: Frame,
    ) -> Result<(), InputError> {
        let mut choices = choices_of(chart, rules, &self.route);
        let mut hands = Hands::START;
        for (index, (number, row)) in chart.button_notes().take(choices.len()).enumerate() {
            if number == note {
                choices[index] = checked(&hands, row, rules, action, offset).map_err(InputError::new)?;
                self.route = route_of(chart, rules, &choices);
                return Ok(());
            }
            hands.play(row, rules, choices[index]);
        }
        Err(InputError::new(format!("note {note} is not a button note")))
    }
}

fn choice(action: Move, offset: Frame) -> Choice {
    match action {
        Move::Miss => Choice::MISS,
        Move::Wrong => Choice { action: Action::Wrong, offset, release: false },
        Move::LetGoWrong => Choice { action: Action::Wrong, offset, release: true },
        Move::Switch | Move::LetGo => Choice { action: Action::Hit, offset, release: true },
        Move::Hit | Move::Hold | Move::Add => Choice { offset, ..Choice::PLAIN },
    }
}

/// The choice that a decision stands for, if these hands can play it as it is written.
fn checked(hands: &Hands, row: &Row, rules: &Rules, action: Move, offset: Frame) -> Result<Choice, Message> {
    let time = row.time;
    let frame = time.beat_frame().saturating_add(offset);
    if action == Move::Miss {
        return Ok(Choice::MISS);
    }
    if Judgement::of_hit(time, frame).is_none() {
        return Err(message!(
            "diva_sheet_window",
            "a press that far from the note at {time} would miss it",
            time = time
        ));
    }
    let choice = choice(action, offset);
    let held = if choice.release { Buttons::NONE } else { hands.held_on(frame, rules) };
    if offset != 0 && frame <= hands.last {
        Err(message!(
            "diva_sheet_too_early",
            "the note at {time} cannot be pressed before the one before it is judged",
            time = time
        ))
    } else if row.hold.is_empty() && matches!(action, Move::Hold | Move::Add | Move::Switch) {
        Err(message!("diva_sheet_no_hold", "the note at {time} is not a HOLD note", time = time))
    } else if action == Move::Add && held.meets(row.press) {
        Err(message!(
            "diva_sheet_held",
            "{buttons} is still held at {time}, so nothing can be added; switch instead",
            buttons = held & row.press,
            time = time
        ))
    } else if choice.action == Action::Wrong && !rules.can_press_wrong(held, row.press) {
        Err(message!(
            "diva_sheet_no_button",
            "no button is free for a wrong press at {time}; miss the note instead",
            time = time
        ))
    } else {
        let lets_go_anyway = choice.action == Action::Hit && hands.held_on(frame, rules).meets(row.press);
        Ok(Choice { release: choice.release && !lets_go_anyway, ..choice })
    }
}
