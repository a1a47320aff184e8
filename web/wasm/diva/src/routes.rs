//! Routes as the page shows them. Times are in seconds, and buttons are letters.

use minmaxer_diva::{Buttons, Chart, Frame, Move, Passage, Solution};
use serde::Serialize;
use tsify::Tsify;

use crate::charts::{Note, seconds};

const FRAMES_PER_SECOND: f64 = 60.0;

fn frame_time(frame: Frame) -> f64 {
    f64::from(frame) / FRAMES_PER_SECOND
}

#[derive(Serialize, Tsify)]
pub struct Figures {
    score: i64,
    safe_score: i64,
    attainment: String,
    mistakes: u32,
    max_mistakes: Option<u32>,
    min_life: u8,
    optimal: bool,
}

impl From<&Solution> for Figures {
    fn from(solution: &Solution) -> Self {
        let tally = solution.replay.tally;
        Self {
            score: tally.score,
            safe_score: tally.safe_score,
            attainment: tally.attainment.to_string(),
            mistakes: tally.mistakes,
            max_mistakes: solution.options.max_mistakes,
            min_life: tally.min_life,
            optimal: solution.optimal,
        }
    }
}

#[derive(Serialize, Tsify)]
pub struct Curve(pub Vec<Figures>);

/// What the screen shows after a note.
#[derive(Serialize, Tsify)]
pub struct Moment {
    time: f64,
    combo: u32,
    life: u8,
    score: i64,
}

#[derive(Serialize, Tsify)]
pub struct Hold {
    #[tsify(type = "string")]
    buttons: Buttons,
    from: f64,
    to: f64,
    /// For a max hold, its frames to spare.
    spare: Option<i32>,
}

impl From<&minmaxer_diva::Hold> for Hold {
    fn from(hold: &minmaxer_diva::Hold) -> Self {
        Self { buttons: hold.buttons, from: frame_time(hold.from), to: frame_time(hold.to), spare: hold.spare }
    }
}

/// A line of the route sheet.
#[derive(Serialize, Tsify)]
pub struct Decision {
    /// The combo that `count` counts on from; none for the start of the song.
    combo: Option<u32>,
    count: u32,
    opens_passage: bool,
    time: f64,
    #[tsify(type = "string")]
    buttons: Buttons,
    #[tsify(type = r#""hit" | "hold" | "add" | "switch" | "let go" | "wrong" | "miss""#)]
    action: Move,
    /// Frames after the beat.
    offset: i32,
    /// The window that the press falls in, such as `fine`.
    window: &'static str,
    mistake: bool,
    #[tsify(type = "string")]
    held: Buttons,
    /// The buttons that would do for a wrong press.
    #[tsify(type = "string")]
    free: Buttons,
    max_hold: Option<Hold>,
}

fn decisions(passage: &Passage) -> impl Iterator<Item = Decision> {
    passage.decisions.iter().enumerate().map(|(index, decision)| Decision {
        combo: passage.combo,
        count: decision.count,
        opens_passage: index == 0,
        time: seconds(decision.time),
        buttons: decision.buttons,
        action: decision.action,
        offset: decision.offset,
        window: decision.judgement.name().trim_start_matches("wrong "),
        mistake: decision.judgement.is_mistake(),
        held: decision.held,
        free: !(decision.held | decision.buttons),
        max_hold: decision.max_hold.as_ref().map(Hold::from),
    })
}

#[derive(Serialize, Tsify)]
pub struct Route {
    figures: Figures,
    notes: Vec<Note>,
    moments: Vec<Moment>,
    holds: Vec<Hold>,
    decisions: Vec<Decision>,
    duration: f64,
    /// The route file, as `minmaxer diva solve --json` prints it.
    file: String,
}

impl Route {
    pub fn new(chart: &Chart, solution: &Solution) -> serde_json::Result<Self> {
        let replay = &solution.replay;
        let moments = replay.notes.iter().map(|judged| Moment {
            time: seconds(judged.row.time),
            combo: judged.combo,
            life: judged.life,
            score: judged.score,
        });
        Ok(Self {
            figures: solution.into(),
            notes: chart.rows().iter().map(Note::from).collect(),
            moments: moments.collect(),
            holds: replay.holds.iter().map(Hold::from).collect(),
            decisions: replay.passages().iter().flat_map(decisions).collect(),
            duration: frame_time(replay.end_frame),
            file: serde_json::to_string(solution)? + "\n",
        })
    }
}
