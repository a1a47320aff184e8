//! Every state that the hands can be in before each note, and the steps between them that can be part of a best route.
//!
//! Steps are left out only where another is at least as good in base points, hold points, life, combo and mistakes:
//! - a wrong press or a miss, unless it saves a hold from a hit. The hit scores more, and whatever it starts to hold
//!   can be let go of for nothing later;
//! - a miss where a wrong press is possible, and a wrong press that lets go;
//! - letting go where nothing needs it, since letting go at the next hold note or shared button pays no less;
//! - for a press that leaves the hold alone, frames after the beat, and early ones that neither make room for the next
//!   note nor fall under the safety of the first 30 s.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::course::{Course, Note};
use crate::rules::{self, HOLD_POINTS_PER_FRAME, LAST_SAFE_FRAME, MAX_HOLD_BONUS, SAFETY_LIFE};
use crate::watch::{Halt, Watch};
use crate::{Action, Buttons, Frame, Judgement, Step};

/// A step on a note that the context gives.
#[derive(Clone, Copy)]
pub(super) struct Play {
    pub judgement: Judgement,
    /// Frames after the beat.
    offset: i8,
    release: bool,
}

impl Play {
    pub fn step(self, note: &Note) -> Step {
        let frame = Some(note.beat + Frame::from(self.offset));
        match self.judgement {
            Judgement::Worst => Step::new(note.number, Action::Miss, None, false),
            judgement if judgement.is_wrong() => Step::new(note.number, Action::Wrong, frame, false),
            _ => Step::new(note.number, Action::Hit, frame, self.release),
        }
    }

    /// Life is raised to this after the note.
    pub fn safety(self, note: &Note) -> i32 {
        let is_miss = self.judgement == Judgement::Worst;
        let frame = if is_miss { rules::miss_frame(note.row.time) } else { note.beat + Frame::from(self.offset) };
        if frame <= LAST_SAFE_FRAME { SAFETY_LIFE } else { 0 }
    }

    /// How hard it is to remember and to do. This settles ties between routes.
    pub fn effort(self) -> u32 {
        let off_beat = if self.offset == 0 { 0 } else { 8 + u32::from(self.offset.unsigned_abs()) };
        64 * u32::from(self.judgement.is_mistake()) + off_beat + u32::from(self.release)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// With a play, a state before the next note. Without one, a hub of this note. Both count from the first of them.
    pub to: u32,
    pub play: Option<Play>,
    pub earned: Earned,
}

/// Hold points.
#[derive(Clone, Copy, Default)]
pub(super) struct Earned {
    pub hold: u16,
    /// The part of them that is max-hold bonuses without the margin.
    pub risky: u16,
}

/// The weightiest kind of step that leads to a node. A bound says the most that is new after a weighty one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// A hit that leaves a hold alone.
    Routine,
    /// A mistake that leaves a hold alone.
    #[default]
    Mistake,
    /// Anything else.
    Choice,
}

/// The nodes of one note.
///
/// Holds of the same buttons that are far from their max differ, for a hit that ends or restarts them, only in what
/// they have earned so far. They meet in a hub, which then has the edge for each frame once instead of once per hold.
pub(super) struct Layer {
    pub states: Range<usize>,
    pub hubs: Range<usize>,
}

impl Layer {
    /// The node that an edge from this layer leads to.
    pub fn target(&self, edge: &Edge) -> usize {
        edge.to as usize + if edge.play.is_some() { self.hubs.end } else { self.hubs.start }
    }
}

/// Node 0 is the start, and the last node, which has no edges, is the end of the song.
pub(super) struct Graph {
    pub layers: Vec<Layer>,
    edge_starts: Vec<u32>,
    edges: Vec<Edge>,
    origins: Vec<Origin>,
    /// For each node, whether only mistakes lead to it.
    after_mistake: Vec<bool>,
}

impl Graph {
    pub fn build(course: &Course, most_edges: usize, watch: &mut Watch<'_>) -> Result<Self, Halt> {
        watch.begin_pass(course.notes.len());
        let mut graph = Self {
            layers: Vec::new(),
            edge_starts: vec![0],
            edges: Vec::new(),
            origins: Vec::new(),
            after_mistake: vec![false],
        };
        let mut states = Nodes::default();
        let mut hubs = Nodes::default();
        let mut next = Nodes::default();
        let last = course.notes.first().map_or(0, |note| note.first - 1);
        states.index(Hands { held: Buttons::NONE, since: 0, last }, Origin::Choice);
        for (index, note) in course.notes.iter().enumerate() {
            let first_node = graph.nodes() - 1;
            let first_edge = graph.edges.len();
            let following = course.notes.get(index + 1);
            let mut steps = Steps { course, note, following, next: &mut next, edges: &mut graph.edges };
            for &hands in &states.list {
                steps.leave_state(hands, &mut hubs);
                graph.edge_starts.push(steps.edges.len() as u32);
            }
            for &hands in &hubs.list {
                steps.touching_hits(hands);
                graph.edge_starts.push(steps.edges.len() as u32);
            }
            graph.origins.extend(states.origins.iter().chain(&hubs.origins));
            let first_hub = first_node + states.list.len();
            graph.layers.push(Layer { states: first_node..first_hub, hubs: first_hub..first_hub + hubs.list.len() });
            graph.after_mistake.resize(graph.origins.len(), false);
            graph.after_mistake.resize(graph.origins.len() + next.list.len(), true);
            for edge in graph.edges[first_edge..]
                .iter()
                .filter(|edge| edge.play.is_some_and(|play| !play.judgement.is_mistake()))
            {
                graph.after_mistake[graph.origins.len() + edge.to as usize] = false;
            }
            if graph.edges.len() > most_edges {
                return Err(Halt::TooBig);
            }
            std::mem::swap(&mut states, &mut next);
            next.clear();
            hubs.clear();
            watch.finish_note(graph.edges.len() - first_edge)?;
        }
        graph.origins.push(Origin::Choice);
        graph.edges.shrink_to_fit();
        Ok(graph)
    }

    pub fn nodes(&self) -> usize {
        self.edge_starts.len()
    }

    pub fn origin(&self, node: usize) -> Origin {
        self.origins[node]
    }

    pub fn is_after_mistake(&self, node: usize) -> bool {
        self.after_mistake[node]
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.edge_starts[node] as usize..self.edge_starts[node + 1] as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Hands {
    held: Buttons,
    /// The frame on which the hold's timer began.
    since: Frame,
    /// The next press must come after this frame.
    last: Frame,
}

#[derive(Default)]
struct Nodes {
    list: Vec<Hands>,
    origins: Vec<Origin>,
    indices: FxHashMap<Hands, u32>,
}

impl Nodes {
    fn index(&mut self, hands: Hands, origin: Origin) -> u32 {
        let index = *self.indices.entry(hands).or_insert_with(|| {
            self.list.push(hands);
            self.origins.push(origin);
            self.list.len() as u32 - 1
        });
        self.origins[index as usize] = self.origins[index as usize].max(origin);
        index
    }

    fn clear(&mut self) {
        self.list.clear();
        self.origins.clear();
        self.indices.clear();
    }
}

/// Writes the edges of one note.
struct Steps<'a> {
    course: &'a Course,
    note: &'a Note,
    following: Option<&'a Note>,
    next: &'a mut Nodes,
    edges: &'a mut Vec<Edge>,
}

impl Steps<'_> {
    fn leave_state(&mut self, hands: Hands, hubs: &mut Nodes) {
        let note = self.note;
        let rules = &self.course.rules;
        if hands.last >= note.last {
            return self.miss(hands);
        }
        if !note.touches(hands.held) {
            return self.leave_hold_alone(hands, |hit| hit);
        }
        if hands.held.is_empty() {
            return self.touching_hits(hands);
        }
        if self.course.allows_mistakes && rules.can_press_wrong(hands.held, note.row.press) {
            self.leave_hold_alone(hands, Judgement::wrong);
        } else {
            self.miss(hands);
        }
        let earliest_release = hands.last + 1 - Frame::from(rules.release_frames);
        if hands.since <= earliest_release && note.last - hands.since <= rules.max_hold() {
            let to = hubs.index(Hands { since: earliest_release, ..hands }, Origin::Choice);
            let earned = Earned::default();
            self.edges.push(Edge { to, play: None, earned: self.earn(earned, hands, earliest_release, Frame::MIN) });
        } else {
            self.touching_hits(hands);
        }
    }

    fn miss(&mut self, hands: Hands) {
        if self.course.allows_mistakes {
            let play = Play { judgement: Judgement::Worst, offset: 0, release: false };
            self.arrive(Hands { last: rules::miss_frame(self.note.row.time), ..hands }, play, Earned::default());
        }
    }

    fn presses(&self, frames: RangeInclusive<Frame>) -> impl Iterator<Item = (Frame, Play)> + use<> {
        let time = self.note.row.time;
        let beat = self.note.beat;
        frames.filter_map(move |frame| {
            let judgement = Judgement::of_hit(time, frame)?;
            Some((frame, Play { judgement, offset: (frame - beat) as i8, release: false }))
        })
    }

    fn leave_hold_alone(&mut self, hands: Hands, judge: fn(Judgement) -> Judgement) {
        let beat = self.note.beat;
        let room = self.following.map_or(beat, |following| following.first - 1);
        let early = self.note.beat_or_last_safe_frame().min(room);
        for (frame, play) in self.presses(early.max(hands.last + 1)..=beat.max(hands.last + 1)) {
            let play = Play { judgement: judge(play.judgement), ..play };
            self.arrive(Hands { last: frame, ..hands }, play, Earned::default());
        }
    }

    /// Hits that begin a hold, add to one, or let go of one.
    fn touching_hits(&mut self, hands: Hands) {
        let row = &self.note.row;
        let rules = &self.course.rules;
        let must_let_go = hands.held.meets(row.press);
        for (frame, play) in self.presses(hands.last + 1..=self.note.last) {
            let live = !hands.held.is_empty() && frame - hands.since <= rules.max_hold();
            let after = |held: Buttons| Hands { held: held | row.hold, since: frame, last: frame };
            if !must_let_go {
                let earned = self.earn(Earned::default(), hands, frame, frame - 1);
                self.arrive(after(if live { hands.held } else { Buttons::NONE }), play, earned);
            }
            if must_let_go || (live && self.course.allows_switches) {
                let stop = frame - Frame::from(rules.release_frames);
                let earned = self.earn(Earned::default(), hands, stop, frame - rules.release_lead());
                self.arrive(after(Buttons::NONE), Play { release: live, ..play }, earned);
            }
        }
    }

    /// Adds the points of a hold that earns until `stop`, and whose bonus has to come by `deadline`.
    fn earn(&self, earned: Earned, hands: Hands, stop: Frame, deadline: Frame) -> Earned {
        let rules = &self.course.rules;
        let max_frame = hands.since + rules.max_hold();
        let frames = (stop - hands.since).clamp(0, rules.max_hold());
        let bonus = if max_frame <= deadline { MAX_HOLD_BONUS * hands.held.count() } else { 0 };
        let risky = if max_frame + Frame::from(rules.margin) <= deadline { 0 } else { bonus };
        let hold = HOLD_POINTS_PER_FRAME * hands.held.count() * frames + bonus;
        Earned { hold: earned.hold + hold as u16, risky: earned.risky + risky as u16 }
    }

    /// Adds the edge, after forgetting what can no longer matter, so that equal futures share a state.
    fn arrive(&mut self, mut hands: Hands, play: Play, mut earned: Earned) {
        let rules = &self.course.rules;
        let (deadline, is_over) = match self.following {
            None => {
                hands.last = 0;
                (self.course.end, true)
            }
            Some(following) => {
                hands.last = hands.last.max(following.first - 1);
                let deadline = following.threat[hands.held.index()].max(hands.last + 1) - rules.release_lead();
                (deadline, hands.since + rules.max_hold() + Frame::from(rules.margin) <= deadline)
            }
        };
        if is_over || hands.held.is_empty() {
            earned = self.earn(earned, hands, deadline, deadline);
            hands = Hands { held: Buttons::NONE, since: 0, ..hands };
        }
        let origin = match hands.held.is_empty() || hands.since >= self.note.first {
            true => Origin::Choice,
            false if play.judgement.is_mistake() => Origin::Mistake,
            false => Origin::Routine,
        };
        self.edges.push(Edge { to: self.next.index(hands, origin), play: Some(play), earned });
    }
}
