//! Every number of the game, and the rules that are the same for the scorer and the solver.

use minmaxer_text::InputError;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use crate::time::THIRDS_PER_FRAME;
use crate::{Buttons, Chart, Difficulty, Frame, Row, Time, words};

/// Points of score.
#[cfg_attr(feature = "browser", tsify::declare)]
pub type Points = i64;

pub(crate) const START_LIFE: i32 = 127;
pub(crate) const FULL_LIFE: i32 = 255;
pub(crate) const LIFE_BONUS: i32 = 10;
pub(crate) const SAFETY_LIFE: i32 = 76;
pub(crate) const SAFETY_END: Time = Time::from_seconds(30);
/// The last frame on which the judgement of a button note still falls under the safety.
pub(crate) const LAST_SAFE_FRAME: Frame = 1799;
pub(crate) const COOL_POINTS: i32 = 500;
pub(crate) const COOL_LIFE: i32 = 2;
pub(crate) const TOP_COMBO: i32 = 50;
pub(crate) const TOP_COMBO_BONUS: i32 = combo_bonus(TOP_COMBO);
pub(crate) const HOLD_POINTS_PER_FRAME: i32 = 10;
pub(crate) const MAX_HOLD_BONUS: i32 = 1500;
pub(crate) const CHAIN_END_BONUS: i32 = 1000;
/// Holds add at most this many percent to the attainment.
pub(crate) const HOLD_PERCENT_CAP: i64 = 5;

const MAX_HOLD_FRAMES: Frame = 300;
const MAX_RELEASE_FRAMES: u16 = 60;
const HUMAN_RELEASE_FRAMES: u16 = 2;
const MAX_MARGIN: u16 = 600;
const DEFAULT_OUTRO: Time = Time::from_seconds(6);
/// How far COOL, FINE, SAFE and SAD reach from a note, in thirds of a time unit.
pub(crate) const WINDOWS: [i64; 4] = [9000, 21_000, 30_000, 39_000];
/// No window has a frame that is further than this from the beat.
pub(crate) const WINDOW_FRAMES: Frame = 8;
// These three are in the order of `Judgement`.
const POINTS: [i32; 9] = [COOL_POINTS, 300, 100, 50, 250, 150, 50, 30, 0];
const HARD_LIFE: [i32; 9] = [COOL_LIFE, 1, 0, -10, -3, -6, -9, -15, -20];
const EXTREME_LIFE: [i32; 9] = [COOL_LIFE, 1, 0, -15, -6, -8, -10, -20, -25];

pub(crate) const fn combo_bonus(combo: i32) -> i32 {
    50 * (if combo < TOP_COMBO { combo } else { TOP_COMBO } / 10)
}

/// The points for a chain's piece, counted from 1.
pub(crate) fn piece_points(piece: i32) -> i32 {
    10 * piece.min(50)
}

/// The first frame after a note's last window.
pub(crate) fn miss_frame(time: Time) -> Frame {
    ((time.thirds() + WINDOWS[3]) / THIRDS_PER_FRAME + 1) as Frame
}

/// The frame on which a hold that is still going ends.
pub(crate) fn end_frame(chart: &Chart) -> Frame {
    let end = chart.end().unwrap_or(Time(chart.last_time().0 + DEFAULT_OUTRO.0));
    end.beat_frame().max(miss_frame(chart.last_time()))
}

/// Whose word to take where the public sources disagree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum RuleSet {
    /// The reverse-engineered arcade game.
    #[default]
    Arcade,
    /// The ScoreSolver article: the life bonus is in the reference score and is paid on FINE, and a wrong press
    /// pays for each of the note's buttons and needs as many that are not held.
    Article,
}

/// What the game calls a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Judgement {
    /// Within 30 ms.
    Cool,
    /// Within 70 ms.
    Fine,
    /// Within 100 ms.
    Safe,
    /// Within 130 ms.
    Sad,
    /// Another button, within 30 ms.
    #[serde(rename = "wrong cool")]
    #[strum(serialize = "wrong cool")]
    WrongCool,
    /// Another button, within 70 ms.
    #[serde(rename = "wrong fine")]
    #[strum(serialize = "wrong fine")]
    WrongFine,
    /// Another button, within 100 ms.
    #[serde(rename = "wrong safe")]
    #[strum(serialize = "wrong safe")]
    WrongSafe,
    /// Another button, within 130 ms.
    #[serde(rename = "wrong sad")]
    #[strum(serialize = "wrong sad")]
    WrongSad,
    /// No press.
    Worst,
}

impl Judgement {
    pub(crate) const HITS: [Self; 4] = [Self::Cool, Self::Fine, Self::Safe, Self::Sad];
    const WRONGS: [Self; 4] = [Self::WrongCool, Self::WrongFine, Self::WrongSafe, Self::WrongSad];

    /// Whether it ends the combo.
    pub fn is_mistake(self) -> bool {
        !matches!(self, Self::Cool | Self::Fine)
    }

    pub(crate) fn is_wrong(self) -> bool {
        Self::WRONGS.contains(&self)
    }

    /// A hit on a frame, if the frame is in one of the note's windows.
    pub(crate) fn of_hit(time: Time, frame: Frame) -> Option<Self> {
        let distance = (THIRDS_PER_FRAME * i64::from(frame) - time.thirds()).abs();
        WINDOWS.iter().position(|&reach| distance <= reach).map(|window| Self::HITS[window])
    }

    /// A wrong press in the same window as this hit.
    pub(crate) fn wrong(self) -> Self {
        Self::WRONGS[self as usize]
    }
}

/// Everything that decides what a route scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Rules {
    /// The table of life changes, the clear line and the weight of holds.
    #[serde(deserialize_with = "words::deserialize")]
    pub difficulty: Difficulty,
    /// The side taken where sources disagree.
    #[serde(default, rename = "rules", deserialize_with = "words::deserialize")]
    pub set: RuleSet,
    /// Whether a max hold takes 301 frames, not 300.
    #[serde(default)]
    pub old_cabinet: bool,
    /// How long before a press the hands must let go for it: 0 to 60 frames.
    #[serde(default = "one_frame")]
    pub release_frames: u16,
    /// What a max hold must have to spare for its bonus to count in the safe score: 0 to 600 frames.
    #[serde(default)]
    pub margin: u16,
}

fn one_frame() -> u16 {
    1
}

impl Rules {
    /// The arcade's rules on today's cabinet, for hands that lose one frame in letting go.
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, set: RuleSet::Arcade, old_cabinet: false, release_frames: one_frame(), margin: 0 }
    }

    /// As [`Rules::new`], for hands that lose two frames in letting go, as players reckon that they do.
    pub fn for_a_human(difficulty: Difficulty) -> Self {
        Self { release_frames: HUMAN_RELEASE_FRAMES, ..Self::new(difficulty) }
    }

    pub(crate) fn check(&self) -> Result<(), InputError> {
        if self.release_frames > MAX_RELEASE_FRAMES {
            return Err(InputError::new(format!("the release frames may be at most {MAX_RELEASE_FRAMES}")));
        }
        if self.margin > MAX_MARGIN {
            return Err(InputError::new(format!("the margin may be at most {MAX_MARGIN} frames")));
        }
        Ok(())
    }

    pub(crate) fn max_hold(&self) -> Frame {
        MAX_HOLD_FRAMES + Frame::from(self.old_cabinet)
    }

    /// How long before a press that lets go a max hold must be complete. The bonus comes after any press on its own
    /// frame, so this is never 0.
    pub(crate) fn release_lead(&self) -> Frame {
        self.release_frames.max(1).into()
    }

    pub(crate) fn points(&self, judgement: Judgement, row: &Row) -> i32 {
        let times = match (judgement.is_wrong(), self.set) {
            (false, _) => row.targets(),
            (true, RuleSet::Arcade) => 1,
            (true, RuleSet::Article) => row.press.count(),
        };
        POINTS[judgement as usize] * times
    }

    /// What the judgement pays on top if life is full.
    pub(crate) fn life_bonus(&self, judgement: Judgement) -> i32 {
        match (judgement, self.set) {
            (Judgement::Cool, _) | (Judgement::Fine, RuleSet::Article) => LIFE_BONUS,
            _ => 0,
        }
    }

    pub(crate) fn life_change(&self, judgement: Judgement) -> i32 {
        match self.difficulty {
            Difficulty::Hard => HARD_LIFE[judgement as usize],
            Difficulty::Extreme => EXTREME_LIFE[judgement as usize],
        }
    }

    /// Whether hands that hold `held` have the buttons for a wrong press on a note.
    pub(crate) fn can_press_wrong(&self, held: Buttons, press: Buttons) -> bool {
        !(!(held | press)).is_empty() && (!held).count() >= self.buttons_for_a_wrong(press)
    }

    /// How many buttons a wrong press on a note takes.
    pub(crate) fn buttons_for_a_wrong(&self, press: Buttons) -> i32 {
        if self.set == RuleSet::Article { press.count() } else { 1 }
    }

    /// The score that counts as 100%.
    pub(crate) fn reference_score(&self, chart: &Chart) -> Points {
        let notes = chart.notes().count() as i32;
        let targets: i32 = chart.rows().iter().map(Row::targets).sum();
        let life_bonus = match self.set {
            RuleSet::Arcade => 0,
            RuleSet::Article => LIFE_BONUS * (notes - (FULL_LIFE - START_LIFE) / COOL_LIFE).max(0),
        };
        (COOL_POINTS * targets + (1..=notes).map(combo_bonus).sum::<i32>() + life_bonus).into()
    }

    /// What a point from a hold adds to the meter, where any other point adds 100.
    pub(crate) fn hold_weight(&self) -> i64 {
        match self.difficulty {
            Difficulty::Hard => 50,
            Difficulty::Extreme => 20,
        }
    }

    /// The meter: the attainment in percent, times the reference score.
    pub(crate) fn meter(&self, base: Points, hold: Points, reference: Points) -> i64 {
        100 * base + (self.hold_weight() * hold).min(HOLD_PERCENT_CAP * reference)
    }

    /// The least meter that clears the song.
    pub(crate) fn clear_line(&self, reference: Points) -> i64 {
        match self.difficulty {
            Difficulty::Hard => 60 * reference,
            Difficulty::Extreme => 70 * reference,
        }
    }
}
