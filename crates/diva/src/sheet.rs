//! The route sheet: only what a player has to remember, placed by what the screen shows.

use minmaxer_text::counted;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::hands::{Choice, differences};
use crate::rules::WINDOW_FRAMES;
use crate::{Buttons, Frame, Hold, HoldChange, Judged, Judgement, Replay, Row, Time};

/// The game shows the combo only from this number on.
const LEAST_VISIBLE_COMBO: u32 = 5;
/// A max hold with less than this to spare is worth a line even if it asks for nothing unusual.
const TIGHT_SPARE: Frame = 20;

/// What a decision asks of the hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
    /// Let go of everything, and press a button that the note does not show. No best route does this.
    #[serde(rename = "let go wrong")]
    #[strum(serialize = "let go wrong")]
    LetGoWrong,
    /// Keep holding, and let the note pass.
    Miss,
}

/// A note that is not simply hit on the beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Decision {
    /// The note's number.
    pub note: u32,
    /// The last combo that the screen showed before it. None if no combo has shown yet.
    pub combo: Option<u32>,
    /// Its place after that combo's note, or from the start of the song: 1 is the next note. Slide notes count.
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
    /// The buttons that would do for a wrong press.
    pub free: Buttons,
    /// Whether it ends the combo.
    pub is_mistake: bool,
    /// Whether plain play does the same, so that there is nothing to remember.
    pub is_plain: bool,
}

impl Decision {
    /// Whether it is counted from the same note as another decision.
    pub fn shares_its_combo_with(&self, other: &Self) -> bool {
        self.note - self.count == other.note - other.count
    }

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
        let free = self.free;
        let hands = match self.action {
            Move::Wrong if free.count() == 1 => Some(format!("keep {}, press {free}", self.held)),
            Move::Wrong => Some(format!("keep {}, press any of {free}", self.held)),
            Move::Miss => Some(format!("keep {}", self.held)),
            Move::Switch | Move::LetGo | Move::LetGoWrong => Some(format!("drop {}", self.held)),
            Move::Hit | Move::Hold | Move::Add => None,
        };
        let max = self.max_hold.and_then(|hold| {
            let spare = hold.spare?;
            Some(format!("max {}, {} to spare", hold.buttons, counted(spare, "frame")))
        });
        hands.filter(|_| !self.held.is_empty()).into_iter().chain(max).collect::<Vec<_>>().join("; ")
    }
}

/// A stretch of a route that differs from plain play and stands on its own: it can be played whatever is done elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Passage {
    /// The combo that its first decision is counted from. None if no combo has shown yet.
    pub combo: Option<u32>,
    /// The number of the first note that is played otherwise.
    pub first_note: u32,
    /// The number of the note after which the hands are as in plain play again.
    pub last_note: u32,
    /// The time of its first decision.
    pub from: Time,
    /// The time of its last note.
    pub to: Time,
    /// The things to remember: the decisions that plain play does not make.
    pub effort: usize,
    /// Those decisions, and the starts of the max holds that they are for.
    pub decisions: Vec<Decision>,
}

impl Passage {
    /// The passage between two notes, each given by its number and time.
    pub(crate) fn new(all: &[Decision], (first_note, from): (u32, Time), (last_note, to): (u32, Time)) -> Self {
        let start = all.partition_point(|decision| decision.note < first_note);
        let end = all.partition_point(|decision| decision.note <= last_note);
        let is_still_held = |decision: &&Decision| {
            decision.is_plain && decision.max_hold.is_some_and(|hold| hold.to + 1 >= from.beat_frame())
        };
        let is_telling = |decision: &&Decision| {
            let ends_here = decision.max_hold.is_some_and(|hold| hold.to <= to.beat_frame() + WINDOW_FRAMES);
            !decision.is_plain || decision.is_mistake || decision.offset != 0 || ends_here
        };
        let opening = all[..start].last().filter(is_still_held);
        let decisions: Vec<Decision> =
            opening.into_iter().chain(all[start..end].iter().filter(is_telling)).copied().collect();
        Self {
            combo: decisions.first().and_then(|first| first.combo),
            first_note,
            last_note,
            from: decisions.first().map_or(from, |first| first.time.min(from)),
            to,
            effort: decisions.iter().filter(|decision| !decision.is_plain).count(),
            decisions,
        }
    }
}

impl Replay {
    /// The route sheet: every note of this run that is not simply hit on the beat.
    pub fn decisions(&self) -> Vec<Decision> {
        let mut decisions = Vec::new();
        let mut anchor = 0;
        let mut combo = None;
        let mut holds = self.holds.iter().peekable();
        let mut choices = self.choices.iter();
        for (index, judged) in self.notes.iter().enumerate() {
            let &Judged { note, row, judgement, held, .. } = judged;
            let choice =
                if row.press.is_empty() { Choice::PLAIN } else { choices.next().copied().unwrap_or(Choice::PLAIN) };
            let is_plain = choice == Choice::PLAIN;
            let max_hold = holds.next_if(|hold| hold.note == note).copied().filter(|hold| hold.spare.is_some());
            let is_notable = max_hold.is_some_and(|hold| {
                let mut during = self.notes[index + 1..].iter().take_while(|later| later.frame <= hold.to);
                hold.spare < Some(TIGHT_SPARE) || during.any(|later| later.judgement.is_mistake())
            });
            let action = action(judged, choice);
            let offset = if action == Move::Miss { 0 } else { judged.frame - row.time.beat_frame() };
            if is_notable || !is_plain || offset != 0 || !matches!(action, Move::Hit | Move::Hold) {
                decisions.push(Decision {
                    note,
                    combo,
                    count: note - anchor,
                    time: row.time,
                    buttons: row.press,
                    action,
                    offset,
                    judgement,
                    held,
                    max_hold,
                    free: !(held | row.press),
                    is_mistake: judgement.is_mistake(),
                    is_plain,
                });
            }
            if judged.combo >= LEAST_VISIBLE_COMBO {
                anchor = note;
                combo = Some(judged.combo);
            }
        }
        decisions
    }

    /// What this run does otherwise than plain play. [`appraise`](crate::appraise) adds what each passage is worth.
    pub fn passages(&self) -> Vec<Passage> {
        let notes: Vec<&Judged> = self.notes.iter().filter(|judged| !judged.row.press.is_empty()).collect();
        let rows: Vec<Row> = notes.iter().map(|judged| judged.row).collect();
        let decisions = self.decisions();
        let place = |index: usize| (notes[index].note, rows[index].time);
        let stretches = differences(&rows, &self.rules, &vec![Choice::PLAIN; rows.len()], &self.choices);
        stretches.iter().map(|stretch| Passage::new(&decisions, place(stretch.start), place(stretch.end - 1))).collect()
    }
}

fn action(judged: &Judged, choice: Choice) -> Move {
    let change = if choice.release { Some(HoldChange::LetGo) } else { judged.change };
    match (judged.judgement, change, judged.row.hold.is_empty()) {
        (Judgement::Worst, ..) => Move::Miss,
        (judgement, Some(HoldChange::LetGo), _) if judgement.is_wrong() => Move::LetGoWrong,
        (judgement, ..) if judgement.is_wrong() => Move::Wrong,
        (_, Some(HoldChange::Added), _) => Move::Add,
        (_, Some(HoldChange::LetGo), false) => Move::Switch,
        (_, Some(HoldChange::LetGo), true) => Move::LetGo,
        (_, None, false) => Move::Hold,
        (_, None, true) => Move::Hit,
    }
}
