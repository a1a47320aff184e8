//! Scores what a player really pressed while practising a part of a song.

use std::ops::RangeInclusive;

use minmaxer_text::InputError;
use serde::{Deserialize, Serialize};

use crate::hands::{Choice, Hands};
use crate::rules::{HOLD_POINTS_PER_FRAME, MAX_HOLD_BONUS};
use crate::{Action, Buttons, Chart, Frame, Hold, Judged, Judgement, Points, Replay, Row, Rules, Step, Time, replay};

/// The buttons of a note may go down this many frames after the first of them.
const CHORD_FRAMES: Frame = 3;

/// Buttons going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
pub struct KeyEvent {
    /// When, in the song.
    pub time: Time,
    /// Which buttons.
    pub buttons: Buttons,
    /// Whether they went down.
    pub is_down: bool,
}

/// How an attempt at a part of a song went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Attempt {
    /// The score of the song, if the rest of it were played exactly as the route says.
    pub score: Points,
    /// That score, less the score of the route itself.
    pub against_the_route: Points,
    /// Whether the song would be cleared.
    pub cleared: bool,
    /// The button notes of the part, as they were judged.
    pub notes: Vec<Judged>,
    /// How many of those were hit, pressed wrong or missed just as the route asks.
    pub as_planned: usize,
}

/// Scores key events, given in order, for the button notes in a part of a song. Slides are taken as COOL.
///
/// # Errors
/// If the route is not legal.
pub fn score_attempt(
    chart: &Chart,
    rules: &Rules,
    route: &[Step],
    part: RangeInclusive<Time>,
    events: &[KeyEvent],
) -> Result<Attempt, InputError> {
    let planned = replay::check_route(chart, rules, route)?;
    let mut presses = events.iter().filter(|event| event.is_down).peekable();
    let mut hands = Hands::START;
    // The buttons of the hold that the player has pressed herself. It may have begun before the part.
    let mut hers = Buttons::NONE;
    let mut played = Vec::new();
    let mut as_planned = 0;
    for (((number, row), &planned), step) in chart.button_notes().zip(&planned.choices).zip(route) {
        let mut choice = if part.contains(&row.time) { take_press(row, &hands, &mut presses) } else { planned };
        let frame = row.time.beat_frame() + choice.offset;
        let held = hands.held_on(frame, rules);
        hers = hers & held;
        choice.release |= lifted(events, hers, hands.since).is_some_and(|lifted| lifted <= frame);
        let made = hands.play(row, rules, choice);
        if made.action == Action::Hit && part.contains(&row.time) {
            hers = hers | row.hold;
        }
        as_planned += usize::from(part.contains(&row.time) && made.action == step.action);
        played.push(made.step(number, row));
    }
    let run = replay::check_route(chart, rules, &played)?;
    let unearned: Points = run.holds.iter().map(|hold| unearned(hold, &run, &part, events)).sum();
    let score = run.tally.score - unearned;
    Ok(Attempt {
        score,
        against_the_route: score - planned.tally.score,
        cleared: run.tally.cleared && run.tally.min_life > 0,
        notes: run
            .notes
            .into_iter()
            .filter(|note| part.contains(&note.row.time) && !note.row.press.is_empty())
            .collect(),
        as_planned,
    })
}

/// The first press in a note's windows, with those that make a chord with it. Earlier presses hit nothing.
fn take_press<'a>(
    row: &Row,
    hands: &Hands,
    presses: &mut std::iter::Peekable<impl Iterator<Item = &'a KeyEvent>>,
) -> Choice {
    let beat = row.time.beat_frame();
    let is_inside = |frame: Frame| Judgement::of_hit(row.time, frame).is_some();
    let is_spent = |frame: Frame| frame < hands.last || (frame < beat && !is_inside(frame));
    while presses.next_if(|press| is_spent(press.time.beat_frame())).is_some() {}
    let Some(first) = presses.next_if(|press| is_inside(press.time.beat_frame())) else { return Choice::MISS };
    let frame = first.time.beat_frame();
    let mut buttons = first.buttons;
    while buttons.count() < row.press.count() {
        let Some(next) = presses.next_if(|press| press.time.beat_frame() <= frame + CHORD_FRAMES) else { break };
        buttons = buttons | next.buttons;
    }
    let action = if buttons == row.press { Action::Hit } else { Action::Wrong };
    Choice { action, offset: frame - beat, release: false }
}

/// The first frame, from `since` on, on which one of some buttons went up.
fn lifted(events: &[KeyEvent], buttons: Buttons, since: Frame) -> Option<Frame> {
    let later = &events[events.partition_point(|event| event.time.beat_frame() <= since)..];
    later.iter().find(|event| !event.is_down && event.buttons.meets(buttons)).map(|event| event.time.beat_frame())
}

/// What the scorer paid for a hold after the player had let go. A route can let go only for a press.
fn unearned(hold: &Hold, run: &Replay, part: &RangeInclusive<Time>, events: &[KeyEvent]) -> Points {
    let is_hers = part.contains(&run.notes[hold.note as usize - 1].row.time);
    let Some(lifted) = lifted(events, hold.buttons, hold.from).filter(|&lifted| is_hers && lifted < hold.to) else {
        return 0;
    };
    let bonus = if hold.spare.is_some() { MAX_HOLD_BONUS } else { 0 };
    Points::from(hold.buttons.count() * (HOLD_POINTS_PER_FRAME * (hold.to - lifted) + bonus))
}
