//! A chart that is known to be valid.

use minmaxer_text::{InputError, Message, limits, message};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::{Buttons, Difficulty, Grade, Time};

pub(crate) const MAX_TARGETS_IN_A_ROW: i32 = 4;

/// A row's part in a chain slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Chain {
    /// The slide note that opens a chain.
    Start,
    /// A link of a chain. It is not a note, and leaves combo and life alone.
    Piece,
}

/// The targets that fall on one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Row {
    /// When they are to be hit.
    pub time: Time,
    /// The buttons to press.
    pub press: Buttons,
    /// Those of them that are marked HOLD.
    pub hold: Buttons,
    /// The number of slides to the left.
    pub left: u8,
    /// The number of slides to the right.
    pub right: u8,
    /// Its part in a chain slide.
    pub chain: Option<Chain>,
}

impl Row {
    /// A row of buttons.
    pub fn buttons(time: Time, press: Buttons, hold: Buttons) -> Self {
        Self { time, press, hold, ..Self::default() }
    }

    /// A row of slides.
    pub fn slides(time: Time, left: u8, right: u8, chain: Option<Chain>) -> Self {
        Self { time, left, right, chain, ..Self::default() }
    }

    /// The number of buttons and slides.
    pub fn targets(&self) -> i32 {
        self.press.count() + i32::from(self.left) + i32::from(self.right)
    }

    /// Whether it counts towards the combo, as everything but a chain's piece does.
    pub fn is_note(&self) -> bool {
        self.chain != Some(Chain::Piece)
    }

    fn fault(&self, before: Option<&Self>) -> Option<Message> {
        let time = self.time;
        Some(if time > Time::MAX {
            message!("diva_row_late", "the row at {time}: it is later than 3600 s", time = time)
        } else if before.is_some_and(|before| before.time >= time) {
            message!(
                "diva_row_order",
                "the row at {time}: rows are out of order: it must be later than the row before it",
                time = time
            )
        } else if !(1..=MAX_TARGETS_IN_A_ROW).contains(&self.targets()) {
            message!("diva_row_targets", "the row at {time}: a row must have 1 to 4 targets", time = time)
        } else if self.hold.meets(!self.press) {
            message!("diva_row_hold", "the row at {time}: it holds a button that it does not press", time = time)
        } else if self.chain.is_some() && !self.press.is_empty() {
            message!("diva_row_chain", "the row at {time}: only slides can be part of a chain", time = time)
        } else if !self.is_note() && before.is_none_or(|before| before.chain.is_none()) {
            message!(
                "diva_row_piece",
                "the row at {time}: a chain's piece must directly follow its start or another piece",
                time = time
            )
        } else {
            return None;
        })
    }
}

/// The rows of a song, in order, with what is known about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(try_from = "Unchecked")]
pub struct Chart {
    /// The song's title.
    pub title: Option<String>,
    /// The difficulty that it was made for.
    pub grade: Option<Grade>,
    rows: Vec<Row>,
    end: Option<Time>,
}

impl Chart {
    /// The most rows that a chart may have.
    pub const MAX_ROWS: usize = 50_000;

    /// A chart with no title or grade.
    ///
    /// # Errors
    /// If there is no note, or a row is out of order or malformed, or two button notes fall on one frame, or the song
    /// ends before its last row.
    pub fn new(rows: Vec<Row>, end: Option<Time>) -> Result<Self, InputError> {
        if let Some(last) = rows.last().filter(|last| end.is_some_and(|end| end < last.time)) {
            let cause =
                message!("diva_early_end", "the song ends before its last note, which is at {time}", time = last.time);
            return Err(InputError::new(cause));
        }
        Self::placed(rows, end, |_, cause| InputError::new(cause))
    }

    /// As [`Chart::new`], for a reader that knows where in its file each row is.
    pub(crate) fn placed(
        rows: Vec<Row>,
        end: Option<Time>,
        refuse: impl Fn(usize, Message) -> InputError,
    ) -> Result<Self, InputError> {
        limits::check_count("rows", rows.len(), Self::MAX_ROWS)?;
        if rows.is_empty() {
            return Err(InputError::new(message!("diva_no_notes", "the chart has no notes")));
        }
        if end > Some(Time::MAX) {
            return Err(InputError::new(message!("diva_too_long", "the chart ends later than 3600 s")));
        }
        let mut last_beat = None;
        for (index, row) in rows.iter().enumerate() {
            let beat = row.time.beat_frame();
            let crowded = !row.press.is_empty() && last_beat.replace(beat) == Some(beat);
            let crowded = crowded.then(|| {
                message!(
                    "diva_row_crowded",
                    "the row at {time}: two button notes fall on the same frame",
                    time = row.time
                )
            });
            if let Some(fault) = row.fault(rows[..index].last()).or(crowded) {
                return Err(refuse(index, fault));
            }
        }
        // A script may end before its last target, which scores as ending on it does.
        let end = end.max(end.and(rows.last().map(|last| last.time)));
        Ok(Self { title: None, grade: None, rows, end })
    }

    /// The difficulty to score the chart as: the one that is asked for, or else its own.
    ///
    /// # Errors
    /// If the chart is known to be Easy or Normal, whatever is asked for, or if no difficulty is known.
    pub fn difficulty(&self, asked: Option<Difficulty>) -> Result<Difficulty, InputError> {
        let own = self.grade.and_then(Grade::difficulty);
        if let (Some(grade), None) = (self.grade, own) {
            let cause = message!(
                "diva_grade",
                "this chart's difficulty is {grade}, by what the file, a song database or the end of its name says; \
                 only hard and extreme are modelled, since the others have other rules",
                grade = grade
            );
            return Err(InputError::new(cause));
        }
        asked.or(own).ok_or_else(|| {
            InputError::new(
                "neither the file, its name nor a song database gives its difficulty; \
                 give --difficulty hard or --difficulty extreme",
            )
        })
    }

    /// Marks the chart as being of a difficulty. Extra Extreme stays so if it is scored as Extreme.
    ///
    /// # Errors
    /// If the chart is known to be Easy or Normal.
    pub fn score_as(&mut self, difficulty: Difficulty) -> Result<(), InputError> {
        self.difficulty(Some(difficulty))?;
        self.grade = self.grade.filter(|grade| grade.difficulty() == Some(difficulty)).or(Some(difficulty.into()));
        Ok(())
    }

    /// The rows, never none, with rising times.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// When the song ends, if the file says. It is never before the last row.
    pub fn end(&self) -> Option<Time> {
        self.end
    }

    /// The rows that are notes, each with its number from 1.
    pub fn notes(&self) -> impl Iterator<Item = (u32, &Row)> {
        (1..).zip(self.rows.iter().filter(|row| row.is_note()))
    }

    pub(crate) fn button_notes(&self) -> impl Iterator<Item = (u32, &Row)> {
        self.notes().filter(|(_, row)| !row.press.is_empty())
    }

    pub(crate) fn last_time(&self) -> Time {
        self.rows.last().map_or(Time(0), |row| row.time)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    title: Option<String>,
    grade: Option<Grade>,
    rows: Vec<Row>,
    end: Option<Time>,
}

impl TryFrom<Unchecked> for Chart {
    type Error = InputError;

    fn try_from(Unchecked { title, grade, rows, end }: Unchecked) -> Result<Self, InputError> {
        Ok(Self { title, grade, ..Self::new(rows, end)? })
    }
}
