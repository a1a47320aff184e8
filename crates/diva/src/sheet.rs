//! The route sheet: only what a player has to remember, placed by what the screen shows.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::{Buttons, Frame, Hold, HoldChange, Judged, Judgement, Replay, Time};

/// The game shows the combo only from this number on.
const LEAST_VISIBLE_COMBO: u32 = 5;
/// A max hold with less than this to spare is worth a line even if it asks for nothing unusual.
const TIGHT_SPARE: Frame = 20;

/// What a decision asks of the hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Move {
    /// Hit the note as usual; only the timing is special.
    Hit,
    /// Begin a hold.
    Hold,
    /// Keep holding, and hold this note too.
    Add,
    /// Let go of everything, and hold this note instead.
    Switch,
    /// Let go of everything to hit this note.
    #[serde(rename = "let go")]
    #[strum(serialize = "let go")]
    LetGo,
    /// Keep holding, and press a button that the note does not show.
    Wrong,
    /// Keep holding, and let the note pass.
    Miss,
}

/// A note that is not simply hit on the beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Decision {
    /// The note's number.
    pub note: u32,
    /// Its place after the passage's anchor: 1 is the next note. Slide notes count.
    pub count: u32,
    /// Its time in the song.
    pub time: Time,
    /// The buttons that it shows.
    pub buttons: Buttons,
    /// What to do.
    pub action: Move,
    /// Frames after the beat to press; below 0 for early.
    pub offset: Frame,
    /// The verdict to expect.
    pub judgement: Judgement,
    /// The buttons that are held before it.
    pub held: Buttons,
    /// The max hold whose timer begins here.
    pub max_hold: Option<Hold>,
}

impl Decision {
    /// The timing in words, such as `early 2` or `late 4 (FINE)`; empty on the beat.
    pub fn timing(&self) -> String {
        let side = match self.offset {
            0 => return String::new(),
            ..0 => "early",
            _ => "late",
        };
        match self.judgement.to_string().trim_start_matches("wrong ") {
            "cool" => format!("{side} {}", self.offset.abs()),
            window => format!("{side} {} ({})", self.offset.abs(), window.to_uppercase()),
        }
    }

    /// What it does to the holds in words, such as `keep △○` or `max ×○, 3 frames to spare`; often empty.
    pub fn remark(&self) -> String {
        let free = !(self.held | self.buttons);
        let hands = match self.action {
            Move::Wrong if free.count() == 1 => Some(format!("keep {}, press {free}", self.held)),
            Move::Wrong => Some(format!("keep {}, press any of {free}", self.held)),
            Move::Miss => Some(format!("keep {}", self.held)),
            Move::Switch | Move::LetGo => Some(format!("drop {}", self.held)),
            Move::Hit | Move::Hold | Move::Add => None,
        };
        let max = self.max_hold.and_then(|hold| {
            let spare = hold.spare?;
            Some(format!("max {}, {spare} frame{} to spare", hold.buttons, if spare == 1 { "" } else { "s" }))
        });
        hands.filter(|_| !self.held.is_empty()).into_iter().chain(max).collect::<Vec<_>>().join("; ")
    }
}

/// Decisions that are counted from the same combo number, the last that the screen showed before them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "tsify", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Passage {
    /// That number. None if no combo has shown yet, and the count is from the start of the song.
    pub combo: Option<u32>,
    /// The decisions, never none.
    pub decisions: Vec<Decision>,
}

impl Replay {
    /// The route sheet: the decisions in this run, in passages.
    pub fn passages(&self) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        let (mut anchor, mut combo, mut open) = (0, None, false);
        let mut holds = self.holds.iter().peekable();
        for (index, judged) in self.notes.iter().enumerate() {
            let begun = holds.next_if(|hold| hold.note == judged.note);
            let max_hold = begun.copied().filter(|hold| hold.spare.is_some());
            let notable = max_hold.is_some_and(|hold| {
                let mut during = self.notes[index + 1..].iter().take_while(|later| later.frame <= hold.to);
                hold.spare < Some(TIGHT_SPARE) || during.any(|later| later.judgement.is_mistake())
            });
            let action = action(judged);
            let offset = if action == Move::Miss { 0 } else { judged.frame - judged.row.time.beat_frame() };
            if notable || offset != 0 || !matches!(action, Move::Hit | Move::Hold) {
                let &Judged { note, row, judgement, held, .. } = judged;
                let (count, time, buttons) = (note - anchor, row.time, row.press);
                let decision = Decision { note, count, time, buttons, action, offset, judgement, held, max_hold };
                match passages.last_mut().filter(|_| open) {
                    Some(passage) => passage.decisions.push(decision),
                    None => passages.push(Passage { combo, decisions: vec![decision] }),
                }
                open = true;
            }
            if judged.combo >= LEAST_VISIBLE_COMBO {
                (anchor, combo, open) = (judged.note, Some(judged.combo), false);
            }
        }
        passages
    }
}

fn action(judged: &Judged) -> Move {
    match (judged.judgement, judged.change, judged.row.hold.is_empty()) {
        (Judgement::Worst, ..) => Move::Miss,
        (judgement, ..) if judgement.is_wrong() => Move::Wrong,
        (_, Some(HoldChange::Added), _) => Move::Add,
        (_, Some(HoldChange::LetGo), false) => Move::Switch,
        (_, Some(HoldChange::LetGo), true) => Move::LetGo,
        (_, None, false) => Move::Hold,
        (_, None, true) => Move::Hit,
    }
}
