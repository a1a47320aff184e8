//! A route as what the player does otherwise than in plain play.
//!
//! Plain play hits every note on the beat, holds whatever is marked HOLD, and lets go only when a note needs a held
//! button. A list of [`Choice`]s always makes a legal route, so parts of two lists can be joined freely.

use std::ops::Range;

use crate::rules::{self, WINDOW_FRAMES};
use crate::{Action, Buttons, Chart, Frame, Judgement, Row, Rules, Step};

/// What the player means to do about a button note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub action: Action,
    /// Frames after the beat.
    pub offset: Frame,
    pub release: bool,
}

impl Choice {
    pub const PLAIN: Self = Self { action: Action::Hit, offset: 0, release: false };
    pub const MISS: Self = Self { action: Action::Miss, offset: 0, release: false };

    pub fn of_step(row: &Row, step: &Step) -> Self {
        let offset = step.frame.map_or(0, |frame| frame - row.time.beat_frame());
        Self { action: step.action, offset, release: step.release }
    }

    pub fn step(self, note: u32, row: &Row) -> Step {
        let frame = (self.action != Action::Miss).then(|| row.time.beat_frame() + self.offset);
        Step::new(note, self.action, frame, self.release)
    }

    pub fn judgement(self, row: &Row) -> Judgement {
        match (self.action, Judgement::of_hit(row.time, row.time.beat_frame() + self.offset)) {
            (Action::Hit, Some(hit)) => hit,
            (Action::Wrong, Some(hit)) => hit.wrong(),
            _ => Judgement::Worst,
        }
    }
}

/// The hands of a player who follows a route exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hands {
    pub held: Buttons,
    /// The frame on which the hold's timer began.
    pub since: Frame,
    /// The next press must come after this frame.
    pub last: Frame,
}

impl Hands {
    pub const START: Self = Self { held: Buttons::NONE, since: 0, last: -1 };

    /// The buttons that are down on a frame: none, once the hold has reached its max.
    pub fn held_on(&self, frame: Frame, rules: &Rules) -> Buttons {
        if frame - self.since <= rules.max_hold() { self.held } else { Buttons::NONE }
    }

    /// The legal step that is nearest to a choice. A press waits for the one before it, a hit lets go if it must, and
    /// a press that cannot be made is a miss.
    pub fn legal(&self, row: &Row, rules: &Rules, choice: Choice) -> Choice {
        let beat = row.time.beat_frame();
        let frame = (beat + choice.offset).max(self.last + 1);
        let held = if choice.release { Buttons::NONE } else { self.held_on(frame, rules) };
        let is_blocked = choice.action == Action::Wrong && !rules.can_press_wrong(held, row.press);
        if choice.action == Action::Miss || is_blocked || Judgement::of_hit(row.time, frame).is_none() {
            return Choice::MISS;
        }
        let must_let_go = choice.action == Action::Hit && held.meets(row.press);
        Choice { action: choice.action, offset: frame - beat, release: choice.release || must_let_go }
    }

    /// Takes the legal step that is nearest to a choice, and returns it.
    pub fn play(&mut self, row: &Row, rules: &Rules, choice: Choice) -> Choice {
        let legal = self.legal(row, rules, choice);
        if legal.action == Action::Miss {
            self.last = rules::miss_frame(row.time);
            return legal;
        }
        self.last = row.time.beat_frame() + legal.offset;
        // A hold that a late or early press could still cut short is remembered past its max.
        if legal.release || self.held_on(self.last - 2 * WINDOW_FRAMES, rules).is_empty() {
            *self = Self { last: self.last, ..Self::START };
        }
        if legal.action == Action::Hit && !row.hold.is_empty() {
            self.held = self.held_on(self.last, rules) | row.hold;
            self.since = self.last;
        }
        legal
    }

    /// Takes a legal step, and returns the plainest choice that leads to it.
    pub fn follow(&mut self, row: &Row, rules: &Rules, step: Choice) -> Choice {
        let plainer = [Choice::PLAIN, Choice { release: false, ..step }];
        let choice = plainer.into_iter().find(|&plainer| self.legal(row, rules, plainer) == step).unwrap_or(step);
        self.play(row, rules, choice);
        choice
    }

    /// Whether, from the next note on, it makes no difference which of two pairs of hands played the notes before.
    pub fn agrees_with(&self, other: &Self, next: &Row) -> bool {
        let is_in_the_way = self.last.max(other.last) >= next.time.beat_frame();
        (self.held, self.since) == (other.held, other.since) && (self.last == other.last || !is_in_the_way)
    }
}

/// The route that the choices make. Where they run out, it goes on in plain play.
pub(crate) fn route_of(chart: &Chart, rules: &Rules, choices: &[Choice]) -> Vec<Step> {
    let mut hands = Hands::START;
    let choices = choices.iter().chain(std::iter::repeat(&Choice::PLAIN));
    let steps = chart.button_notes().zip(choices);
    steps.map(|((note, row), &choice)| hands.play(row, rules, choice).step(note, row)).collect()
}

/// The plainest choices that make a legal route.
pub(crate) fn choices_of(chart: &Chart, rules: &Rules, route: &[Step]) -> Vec<Choice> {
    let mut hands = Hands::START;
    let steps = chart.button_notes().zip(route);
    steps.map(|((_, row), step)| hands.follow(row, rules, Choice::of_step(row, step))).collect()
}

/// The route of plain play: every note hit on the beat, letting go only when a note needs a held button.
pub fn plain_route(chart: &Chart, rules: &Rules) -> Vec<Step> {
    route_of(chart, rules, &[])
}

/// The stretches of button notes in which two lists of choices differ. Each begins and ends with the hands alike in
/// both, so it can be taken from one list into the other by itself.
pub(crate) fn differences(rows: &[Row], rules: &Rules, ours: &[Choice], theirs: &[Choice]) -> Vec<Range<usize>> {
    let mut our_hands = Hands::START;
    let mut their_hands = Hands::START;
    let mut stretches = Vec::new();
    let mut start = None;
    for (index, row) in rows.iter().enumerate() {
        if our_hands.play(row, rules, ours[index]) != their_hands.play(row, rules, theirs[index]) {
            start.get_or_insert(index);
        }
        if rows.get(index + 1).is_none_or(|next| our_hands.agrees_with(&their_hands, next)) {
            stretches.extend(start.take().map(|start| start..index + 1));
        }
    }
    stretches
}
