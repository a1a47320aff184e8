//! What a replay reports.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::hands::Choice;
use crate::{Buttons, Frame, Judgement, Points, Row, Rules};

/// An attainment in hundredths of a percent. It displays, and is stored, as a percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
pub struct Attainment(pub u32);

impl Attainment {
    pub(crate) fn of(meter: i64, reference: Points) -> Self {
        Self((100 * meter / reference) as u32)
    }

    /// The least meter that shows this attainment.
    pub(crate) fn least_meter(self, reference: Points) -> i64 {
        (i64::from(self.0) * reference + 99) / 100
    }
}

impl fmt::Display for Attainment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{:02}%", self.0 / 100, self.0 % 100))
    }
}

impl Serialize for Attainment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(f64::from(self.0) / 100.0)
    }
}

/// The figures of a run. If life ran out, they are the figures at that note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Tally {
    /// The sum of the base, hold and chain scores.
    pub score: Points,
    /// The score without the max-hold bonuses that have less than the margin to spare.
    pub safe_score: Points,
    /// The percentage that the game shows.
    pub attainment: Attainment,
    /// The score that counts as 100%.
    pub reference_score: Points,
    /// The chart's notes, without chain pieces.
    pub notes: u32,
    /// Whether the run survived and reached the clear line.
    pub cleared: bool,
    /// From judgements, combo and full life.
    pub base_score: Points,
    /// From holds.
    pub hold_score: Points,
    /// From chain slides.
    pub chain_score: Points,
    /// The notes that ended the combo.
    pub mistakes: u32,
    /// The least life at any time.
    pub min_life: u8,
    /// The note on which life ran out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failed_at: Option<u32>,
}

/// What a press did to a hold that had not reached its max.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum HoldChange {
    /// It joined the hold, and the timer began again.
    Added,
    /// The hands let go for it.
    #[serde(rename = "let go")]
    LetGo,
}

/// What happened on one note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Judged {
    /// The note's number.
    pub note: u32,
    /// The note.
    pub row: Row,
    /// The frame on which it was judged.
    pub frame: Frame,
    /// The verdict.
    pub judgement: Judgement,
    /// The buttons that were held just before it.
    pub held: Buttons,
    /// What it did to them.
    pub change: Option<HoldChange>,
    /// The combo after it.
    pub combo: u32,
    /// Life after it.
    pub life: u8,
    /// The score after it.
    pub score: Points,
}

/// One run of the hold timer. Adding a button ends one run and begins the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Hold {
    /// The note that began it.
    pub note: u32,
    /// The buttons held.
    pub buttons: Buttons,
    /// The first frame that earned points.
    pub from: Frame,
    /// The frame after the last one that did.
    pub to: Frame,
    /// For a max hold, how many frames earlier the press that would break it, or the song's end, could come.
    pub spare: Option<Frame>,
}

/// A route as the game would play it: all that a timeline needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Replay {
    /// The figures.
    pub tally: Tally,
    /// Each note that was played, slide notes included.
    pub notes: Vec<Judged>,
    /// The holds, in order.
    pub holds: Vec<Hold>,
    /// The song's last frame.
    pub end_frame: Frame,
    #[serde(skip)]
    pub(crate) rules: Rules,
    /// For each button note that was played.
    #[serde(skip)]
    pub(crate) choices: Vec<Choice>,
}
