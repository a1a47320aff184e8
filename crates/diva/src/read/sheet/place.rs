//! Finds the note that a line of a sheet is about.

use minmaxer_text::{Message, message};

use super::line::Line;
use crate::{Row, Time};

/// A time names the nearest note within this. Spreadsheets round `m:ss` to a tenth of a second.
const REACH: u32 = 6000;

/// Places the lines of a sheet one after another.
pub(super) struct Placer<'a> {
    /// All notes, so that note `n` is at `n - 1`.
    notes: &'a [Row],
    /// The combo that the line before was counted from, and the number of the note on which it showed.
    anchor: Option<(u32, u32)>,
    /// The note of the line before.
    previous: u32,
    /// The latest note that ended the combo.
    last_mistake: u32,
    /// Whether a line has been placed by a combo, which depends on every mistake before it in the song.
    goes_by_combo: bool,
    is_out_of_order: bool,
}

impl<'a> Placer<'a> {
    pub fn new(notes: &'a [Row]) -> Self {
        Self { notes, anchor: None, previous: 0, last_mistake: 0, goes_by_combo: false, is_out_of_order: false }
    }

    /// Combos after this note count from it.
    pub fn note_mistake(&mut self, number: u32) {
        self.last_mistake = self.last_mistake.max(number);
    }

    /// The number of a line's button note. A number or a time decides, since any edit above can change the combo.
    pub fn place(&mut self, line: &Line) -> Result<u32, Message> {
        let number = match (line.number, line.time) {
            (Some(number), _) => number,
            (None, Some(time)) => self.by_time(time, line)?,
            (None, None) => self.by_combo(line)?,
        };
        let row = number.checked_sub(1).and_then(|index| self.notes.get(index as usize)).ok_or_else(|| {
            message!(
                "diva_sheet_no_note",
                "there is no note {note}: the chart has {notes}",
                note = number,
                notes = self.notes.len()
            )
        })?;
        if row.press.is_empty() {
            return Err(message!("diva_sheet_slide", "note {note} is a slide, which takes no decision", note = number));
        }
        let is_another_time = line.time.is_some_and(|time| time.0.abs_diff(row.time.0) > REACH);
        if is_another_time || line.buttons.is_some_and(|buttons| buttons != row.press) {
            return Err(message!(
                "diva_sheet_other_note",
                "note {note} is {buttons} at {time}, which is not what this line says; is the sheet for another chart?",
                note = number,
                buttons = row.press,
                time = row.time,
            ));
        }
        if let (Some(combo), Some(count)) = (line.combo, line.count) {
            self.anchor = Some((combo, number.saturating_sub(count)));
        }
        self.is_out_of_order |= number < self.previous;
        if self.is_out_of_order && self.goes_by_combo {
            return Err(out_of_order());
        }
        self.previous = number;
        Ok(number)
    }

    fn by_time(&self, time: Time, line: &Line) -> Result<u32, Message> {
        let distance = |row: &Row| {
            if (time..=time.last_that_displays_alike()).contains(&row.time) { 0 } else { row.time.0.abs_diff(time.0) }
        };
        let first = self.notes.partition_point(|row| row.time.0 + REACH < time.0);
        let end = self.notes.partition_point(|row| row.time.0 <= time.0 + REACH);
        let fit = |&index: &usize| {
            let row = &self.notes[index];
            (row.press.is_empty(), line.buttons.is_some_and(|buttons| buttons != row.press), distance(row))
        };
        (first..end).min_by_key(fit).map(|index| index as u32 + 1).ok_or_else(|| {
            let around = &self.notes[first.saturating_sub(1)..self.notes.len().min(first + 1)];
            let nearest = around.iter().min_by_key(|row| distance(row)).map_or(time, |row| row.time);
            message!(
                "diva_sheet_time",
                "there is no note at {time}; the nearest is at {nearest}",
                time = time,
                nearest = nearest
            )
        })
    }

    fn by_combo(&mut self, line: &Line) -> Result<u32, Message> {
        let unplaced =
            || message!("diva_sheet_place", "this line names no note; start it with a time, `note N` or `combo N +K`");
        let count = line.count.ok_or_else(unplaced)?;
        let goes_on = |&(combo, anchor): &(u32, u32)| {
            line.combo.is_none_or(|named| named == combo && anchor.saturating_add(count) > self.previous)
        };
        let anchor = match (self.anchor.filter(goes_on), line.combo) {
            (Some((_, anchor)), _) => anchor,
            (None, Some(0)) => 0,
            (None, Some(combo)) => {
                self.goes_by_combo = true;
                self.last_mistake.saturating_add(combo)
            }
            (None, None) => return Err(unplaced()),
        };
        let number = anchor.saturating_add(count);
        if number <= self.previous {
            return Err(out_of_order());
        }
        Ok(number)
    }
}

fn out_of_order() -> Message {
    message!("diva_sheet_order", "a sheet that names a note by the combo must have its lines in the order of the song")
}
