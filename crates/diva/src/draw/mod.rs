//! The route as a printable timeline, cut into staves like sheet music.

mod canvas;

use std::ops::RangeInclusive;

use canvas::Canvas;

use crate::rules::{FULL_LIFE, START_LIFE};
use crate::{Buttons, Chart, Decision, Frame, Judgement, Move, Replay, Row, Time};

const WIDTH: f64 = 1400.0;
const LEFT: f64 = 46.0;
const STAVE_WIDTH: f64 = 1320.0;
const STAVE_SECONDS: Frame = 15;
const STAVE_FRAMES: Frame = STAVE_SECONDS * 60;
const HEADING: f64 = 112.0;
// A stave from the top down: tiers of labels, four lanes of buttons and one of slides, life, the clock.
const TIERS: usize = 3;
const TIER: f64 = 12.0;
const LANES_TOP: f64 = TIERS as f64 * TIER + 6.0;
const LANE: f64 = 13.0;
const LIFE_TOP: f64 = LANES_TOP + 5.0 * LANE + 2.0;
const LIFE: f64 = 28.0;
const STAVE: f64 = LIFE_TOP + LIFE + 20.0;
/// A generous width for a letter of a label.
const LETTER: f64 = 6.9;

const KEY: [&str; 2] = [
    "Bars are holds, darker if they reach the max. Orange box, W: press a wrong button. Black box, M: miss. \
     \u{2212}2 or +2: frames early or late. The green curve is life.",
    "[37] marks the note after the combo shows 37, and [37]+3 the third note after it. \
     max (12): this hold reaches its max with 12 frames to spare.",
];

impl Replay {
    /// The run as an SVG picture: the notes in lanes, holds as bars, the decisions above and life below.
    pub fn to_svg(&self, chart: &Chart) -> String {
        self.part_to_svg(chart, Time(0)..=Time::MAX)
    }

    /// As [`Replay::to_svg`], with only the staves that a part of the song takes.
    pub fn part_to_svg(&self, chart: &Chart, part: RangeInclusive<Time>) -> String {
        let last = self.holds.iter().map(|hold| hold.to).fold(chart.last_time().beat_frame(), Frame::max);
        let last = last.min(part.end().beat_frame());
        let first = chart.rows()[0].time.max(*part.start()).beat_frame().min(last) / 60 * 60;
        let staves = (last - first) / STAVE_FRAMES + 1;
        let height = HEADING + f64::from(staves) * STAVE;
        let mut page = Page { canvas: Canvas::default(), first, staves, part };
        page.canvas.rect("paper", (0.0, 0.0), WIDTH, height);
        page.heading(chart, self);
        page.staves(self);
        page.holds(self);
        page.labels(self);
        page.notes(chart, self);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\">\n<style>\n{}</style>\n{}</svg>\n",
            include_str!("style.css"),
            page.canvas.0,
        )
    }
}

struct Page {
    canvas: Canvas,
    /// The frame at the left end of the first stave.
    first: Frame,
    staves: Frame,
    /// Notes and decisions outside this are left out.
    part: RangeInclusive<Time>,
}

fn lane_middle(lane: usize) -> f64 {
    LANES_TOP + (lane.min(4) as f64 + 0.5) * LANE
}

fn lanes(buttons: Buttons) -> impl Iterator<Item = usize> {
    (0..4).filter(move |&lane| buttons.meets(Buttons::EACH[lane]))
}

impl Page {
    fn stave_of(&self, frame: Frame) -> Frame {
        ((frame - self.first) / STAVE_FRAMES).clamp(0, self.staves - 1)
    }

    /// The point for a frame, at a depth below the top of a stave.
    fn on(&self, stave: Frame, frame: Frame, depth: f64) -> (f64, f64) {
        let along = (frame - self.first - stave * STAVE_FRAMES).clamp(0, STAVE_FRAMES);
        (LEFT + STAVE_WIDTH * f64::from(along) / f64::from(STAVE_FRAMES), HEADING + f64::from(stave) * STAVE + depth)
    }

    fn at(&self, frame: Frame, depth: f64) -> (f64, f64) {
        self.on(self.stave_of(frame), frame, depth)
    }

    fn heading(&mut self, chart: &Chart, replay: &Replay) {
        let title = chart.title.as_deref().unwrap_or("Route");
        let tally = &replay.tally;
        let title = chart.grade.map_or(title.to_owned(), |grade| format!("{title} ({grade})"));
        let verdict = if tally.cleared { "" } else { "    NOT CLEARED" };
        let figures = format!(
            "Score {}    Attainment {}    Mistakes {}    Least life {}{verdict}",
            tally.score, tally.attainment, tally.mistakes, tally.min_life
        );
        self.canvas.text("title", (LEFT, 36.0), &title);
        self.canvas.text("figures", (LEFT, 60.0), &figures);
        self.canvas.text("key", (LEFT, 80.0), KEY[0]);
        self.canvas.text("key", (LEFT, 96.0), KEY[1]);
    }

    fn staves(&mut self, replay: &Replay) {
        let mut notes = replay.notes.iter().peekable();
        let mut life = START_LIFE;
        let depth = |life: i32| LIFE_TOP + LIFE * f64::from(FULL_LIFE - life) / f64::from(FULL_LIFE);
        while let Some(earlier) = notes.next_if(|judged| judged.row.time.beat_frame() < self.first) {
            life = earlier.life.into();
        }
        for stave in 0..self.staves {
            let from = self.first + stave * STAVE_FRAMES;
            let to = self.first + (stave + 1) * STAVE_FRAMES;
            for lane in 0..4 {
                let (x, y) = self.on(stave, from, lane_middle(lane));
                self.canvas.line("rule", &[(x, y), (x + STAVE_WIDTH, y)]);
                self.canvas.symbol("piece", lane, (x - 22.0, y));
            }
            self.canvas.rect("gauge", self.on(stave, from, LIFE_TOP), STAVE_WIDTH, LIFE);
            self.canvas.text("clock", (LEFT - 30.0, self.on(stave, from, LIFE_TOP + 18.0).1), "life");
            let mut curve = vec![self.on(stave, from, depth(0)), self.on(stave, from, depth(life))];
            while let Some(judged) = notes.next_if(|judged| judged.row.time.beat_frame() < to) {
                let before = std::mem::replace(&mut life, judged.life.into());
                curve.extend([before, life].map(|life| self.on(stave, judged.row.time.beat_frame(), depth(life))));
            }
            curve.extend([life, 0].map(|life| self.on(stave, to, depth(life))));
            self.canvas.line("life", &curve);
            for second in from / 60..to / 60 {
                let (x, y) = self.on(stave, second * 60, LIFE_TOP + LIFE);
                self.canvas.line("leader", &[(x, y), (x, y + 4.0)]);
                self.canvas.text("clock", (x + 2.0, y + 11.0), &format!("{}:{:02}", second / 60, second % 60));
            }
        }
    }

    fn holds(&mut self, replay: &Replay) {
        let shown = self.part.start().beat_frame()..=self.part.end().beat_frame();
        for hold in replay.holds.iter().filter(|hold| hold.to >= *shown.start() && hold.from <= *shown.end()) {
            let look = if hold.spare.is_some() { "maxed" } else { "held" };
            for stave in self.stave_of(hold.from)..=self.stave_of(hold.to) {
                for lane in lanes(hold.buttons) {
                    let [start, end] = [hold.from, hold.to].map(|frame| self.on(stave, frame, lane_middle(lane) - 5.5));
                    self.canvas.rect(&format!("{look} lane{lane}"), start, end.0 - start.0, 11.0);
                }
            }
        }
    }

    fn notes(&mut self, chart: &Chart, replay: &Replay) {
        let mut played = replay.notes.iter();
        for row in chart.rows() {
            let judgement = row.is_note().then(|| played.next()).flatten().map(|judged| judged.judgement);
            let skip_box = match judgement {
                Some(Judgement::Worst) => Some("miss-box"),
                Some(judgement) if judgement.is_wrong() => Some("wrong-box"),
                _ => None,
            };
            if self.part.contains(&row.time) {
                self.row(row, skip_box);
            }
        }
    }

    fn row(&mut self, row: &Row, skip_box: Option<&str>) {
        let slides = [(4, row.left), (5, row.right)].into_iter().filter(|&(_, count)| count > 0).map(|(lane, _)| lane);
        for lane in lanes(row.press).chain(slides) {
            let (x, y) = self.at(row.time.beat_frame(), lane_middle(lane));
            if let Some(class) = skip_box {
                self.canvas.rect(class, (x - 6.0, y - 6.0), 12.0, 12.0);
            }
            let look = if row.is_note() { "note" } else { "piece" };
            self.canvas.symbol(skip_box.map_or(look, |_| "skipped"), lane, (x, y));
        }
    }

    /// Each label takes the lowest tier that is free above its note, or else moves right to the first free place.
    fn labels(&mut self, replay: &Replay) {
        let mut stave = 0;
        let mut free_from = [0.0_f64; TIERS];
        let mut words = Canvas::default();
        let mut decisions = replay.decisions();
        decisions.retain(|decision| self.part.contains(&decision.time));
        for counted_together in decisions.chunk_by(Decision::shares_its_combo_with) {
            for (index, decision) in counted_together.iter().enumerate() {
                let beat = decision.time.beat_frame();
                if self.stave_of(beat) != stave {
                    stave = self.stave_of(beat);
                    free_from = [0.0; TIERS];
                }
                let (class, text) = label(decision, decision.combo.filter(|_| index == 0));
                let width = LETTER * text.chars().count() as f64 + 5.0;
                let (x, top) = self.at(beat, 0.0);
                let wanted = (x - 4.0).min(WIDTH - width);
                let place = |tier: usize| wanted.max(free_from[tier]);
                let tier = (0..TIERS).min_by(|&a, &b| place(a).total_cmp(&place(b))).unwrap_or(0);
                let left = place(tier);
                let baseline = top + (TIERS - tier) as f64 * TIER;
                let lane = lanes(decision.buttons).next().unwrap_or(0);
                let hook = (x.clamp(left + 4.0, left + width), baseline + 2.0);
                self.canvas.line("leader", &[hook, (x, top + LANES_TOP), (x, top + lane_middle(lane) - 5.0)]);
                words.text(class, (left, baseline), &text);
                free_from[tier] = left + width;
            }
        }
        // The words go on top, where their white outline hides the leaders that pass behind them.
        self.canvas.0 += &words.0;
    }
}

fn label(decision: &Decision, combo: Option<u32>) -> (&'static str, String) {
    let spare = decision.max_hold.and_then(|hold| hold.spare);
    let (class, action) = match decision.action {
        Move::Wrong => ("wrong", "W".to_owned()),
        Move::Miss => ("miss", "M".to_owned()),
        action => (if spare.is_some() { "max" } else { "move" }, action.to_string()),
    };
    let words = [
        combo.map(
            |combo| if decision.count == 1 { format!("[{combo}]") } else { format!("[{combo}]+{}", decision.count) },
        ),
        Some(action),
        (decision.offset != 0).then(|| format!("{:+}", decision.offset).replace('-', "\u{2212}")),
        spare.map(|spare| format!("max ({spare})")),
    ];
    (class, words.into_iter().flatten().collect::<Vec<_>>().join(" "))
}
