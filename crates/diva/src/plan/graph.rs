//! The states that the hands can be in on the sheet before each note, and the steps between them that are worth trying.
//!
//! Only a press that starts, joins or ends a hold leaves the beat. Of its frames, those are tried that would be best
//! for some way in which the new hold can end, at some price of breaking the combo.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::aim::{Aim, ByFrame, FRAMES, HoldTerms, Landing, offset_of, place_of};
use super::combo::Combos;
use crate::hands::{Choice, Hands};
use crate::human::Track;
use crate::rules::{self, HOLD_POINTS_PER_FRAME, TOP_COMBO, WINDOW_FRAMES};
use crate::watch::{Halt, Watch};
use crate::{Action, Buttons, Frame, Options, Style};

/// A broken combo costs these shares of its full price: nothing beside a planned mistake, and all of it far from one.
const BREAK_SHARES: [f32; 3] = [0.0, 0.3, 1.0];
/// What a button may go on to earn if a new note joins its hold just before the max, instead of coming just after it.
const WORTHS_OF_JOINING: [f32; 3] = [0.0, 4000.0, 12_000.0];
/// A hold that is this sure to reach its max needs no more care.
const SURE: f32 = 0.9995;

pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub choice: Choice,
    /// Its place among the layer's aims.
    pub aim: usize,
    /// What each button that was held before the step earns by it.
    pub earned: f32,
    /// The share of those buttons that are still held after it.
    pub kept: f32,
    /// The mean number of buttons that it adds.
    pub added: f32,
    /// What each button that is held after the step is sure to earn, if nothing more can change that.
    pub settled: Option<f32>,
}

/// The steps on one note, in the order of the states that they lead to.
#[derive(Default)]
pub(super) struct Layer {
    pub aims: Vec<Aim>,
    pub edges: Vec<Edge>,
    /// The chance that a press on the beat keeps the combo.
    pub plain_combo_chance: f32,
}

pub(super) struct Graph {
    pub layers: Vec<Layer>,
    pub combos: Combos,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    hands: Hands,
    /// The note that last joined the hold.
    start: usize,
}

impl Graph {
    pub fn build(track: &Track, options: &Options, watch: &mut Watch<'_>) -> Result<Self, Halt> {
        watch.begin_pass(track.notes.len());
        let landings: Vec<Landing> = (0..track.notes.len()).map(|index| Landing::new(track, index, 0)).collect();
        let mut chances = vec![1.0; track.opening.len()];
        for (note, landing) in track.notes.iter().zip(&landings) {
            chances.push(landing.combo_chance());
            chances.resize(chances.len() + note.slides.len(), 1.0);
        }
        let combos = Combos::new(&chances);
        let mut builder = Builder { track, options, combos: &combos, presses: FxHashMap::default() };
        let mut states = vec![State { hands: Hands::START, start: 0 }];
        let mut layers = Vec::new();
        for (index, on_the_beat) in landings.iter().enumerate() {
            let mut steps = Steps::new(&mut builder, index, on_the_beat);
            for (from, &state) in (0..).zip(&states) {
                steps.leave(from, state);
            }
            states = steps.next;
            let mut layer = steps.layer;
            layer.edges.sort_by_key(|edge| edge.to);
            watch.finish_note(layer.edges.len())?;
            layers.push(layer);
            builder.forget_before(index);
        }
        Ok(Self { layers, combos })
    }
}

/// A note's presses at every offset.
struct Presses {
    landings: [Landing; FRAMES],
    /// For each share of the price of a break, what a hit is worth by itself. Offsets that are not allowed are worthless.
    worth: [ByFrame; BREAK_SHARES.len()],
}

struct Builder<'a> {
    track: &'a Track,
    options: &'a Options,
    combos: &'a Combos,
    /// By note, for those that have been needed lately.
    presses: FxHashMap<usize, Presses>,
}

impl Builder<'_> {
    fn allows(&self, index: usize, step: Choice) -> bool {
        self.options.allows(&self.track.notes[index].row, step)
    }

    fn prepare(&mut self, index: usize) {
        if self.presses.contains_key(&index) {
            return;
        }
        let landings: [Landing; FRAMES] = from_fn(|place| Landing::new(self.track, index, offset_of(place)));
        let full_price = self.combos.cost_of_a_break(self.track.notes[index].number, TOP_COMBO as u8);
        let worth = BREAK_SHARES.map(|share| {
            from_fn(|place| {
                let landing = &landings[place];
                let worth = landing.points(self.track, index) + share * full_price * landing.combo_chance();
                if self.allows(index, Choice { offset: offset_of(place), ..Choice::PLAIN }) { worth } else { f32::MIN }
            })
        });
        self.presses.insert(index, Presses { landings, worth });
    }

    fn forget_before(&mut self, index: usize) {
        let notes = &self.track.notes;
        let oldest = notes[index].beat - 2 * self.track.rules.max_hold();
        self.presses.retain(|&kept, _| notes[kept].beat >= oldest);
    }

    fn touches(&self, index: usize, held: Buttons) -> bool {
        let row = &self.track.notes[index].row;
        held.meets(row.press) || !row.hold.is_empty()
    }

    /// The notes after `index` whose hit could cut short a hold that began on the frame `since`.
    fn threats(&self, index: usize, held: Buttons, since: Frame) -> impl Iterator<Item = usize> {
        let rules = &self.track.rules;
        let latest = since + rules.max_hold() + rules.release_lead() + 2 * WINDOW_FRAMES;
        let notes = &self.track.notes;
        (index + 1..notes.len())
            .take_while(move |&later| notes[later].beat <= latest)
            .filter(move |&later| self.touches(later, held))
    }

    fn terms(&self, unpaid: Frame, lead: Frame) -> HoldTerms {
        HoldTerms { max_hold: self.track.rules.max_hold(), unpaid, lead }
    }

    fn letting_go(&self) -> HoldTerms {
        self.terms(self.track.rules.release_frames.into(), self.track.rules.release_lead())
    }

    /// For some ways in which a hold that begins on a note can end, what it earns for each offset of that note.
    fn prospects(&mut self, index: usize, held: Buttons) -> Vec<ByFrame> {
        let track = self.track;
        let beat = track.notes[index].beat;
        let buttons = held.count() as f32;
        let threats: Vec<usize> = self.threats(index, held, beat).collect();
        let song_end = Landing::exactly(track.end);
        let starts = &self.presses[&index].landings;
        let mut prospects = vec![from_fn(|place| buttons * starts[place].hold_until(&song_end, self.terms(0, 0)).0)];
        if !threats.is_empty() {
            prospects.push(from_fn(|place| -buttons * (HOLD_POINTS_PER_FRAME * offset_of(place)) as f32));
        }
        let earliest_max = beat + track.rules.max_hold() - 2 * WINDOW_FRAMES;
        for end in threats.into_iter().filter(|&end| track.notes[end].beat >= earliest_max) {
            self.prepare(end);
            let ends = &self.presses[&end];
            let can_join = !held.meets(track.notes[end].row.press);
            let terms = if can_join { self.terms(0, 1) } else { self.letting_go() };
            let starts = &self.presses[&index].landings;
            let holds = starts.each_ref().map(|start| ends.landings.each_ref().map(|end| start.hold_until(end, terms)));
            for joining in &WORTHS_OF_JOINING[..if can_join { WORTHS_OF_JOINING.len() } else { 1 }] {
                let earned =
                    holds.map(|holds| holds.map(|(points, max_chance)| buttons * (points - joining * max_chance)));
                prospects.extend(ends.worth.iter().map(|worth| earned.map(|earned| best_of(&earned, worth).1)));
            }
        }
        prospects
    }
}

/// The place of the highest sum, and that sum.
fn best_of(one: &ByFrame, other: &ByFrame) -> (usize, f32) {
    let mut best = (place_of(0), one[place_of(0)] + other[place_of(0)]);
    for place in 0..FRAMES {
        if one[place] + other[place] > best.1 {
            best = (place, one[place] + other[place]);
        }
    }
    best
}

/// Writes the edges of one note.
struct Steps<'a, 'b> {
    builder: &'a mut Builder<'b>,
    index: usize,
    on_the_beat: &'a Landing,
    layer: Layer,
    /// The step of each of the layer's aims.
    aimed: Vec<Choice>,
    next: Vec<State>,
    places: FxHashMap<State, u32>,
    prospects: FxHashMap<Buttons, Vec<ByFrame>>,
}

/// What a step does to the hold that was going, as in [`Edge`].
#[derive(Clone, Copy)]
struct Payout {
    earned: f32,
    kept: f32,
}

const UNTOUCHED: Payout = Payout { earned: 0.0, kept: 1.0 };

impl<'a, 'b> Steps<'a, 'b> {
    fn new(builder: &'a mut Builder<'b>, index: usize, on_the_beat: &'a Landing) -> Self {
        Self {
            builder,
            index,
            on_the_beat,
            layer: Layer { plain_combo_chance: on_the_beat.combo_chance(), ..Layer::default() },
            aimed: Vec::new(),
            next: Vec::new(),
            places: FxHashMap::default(),
            prospects: FxHashMap::default(),
        }
    }

    fn leave(&mut self, from: u32, state: State) {
        let row = &self.builder.track.notes[self.index].row;
        let held = state.hands.held;
        let is_too_late = state.hands.last + 1 >= rules::miss_frame(row.time);
        if is_too_late || !self.builder.touches(self.index, held) {
            return self.arrive(from, state, Choice::PLAIN, UNTOUCHED);
        }
        self.builder.prepare(self.index);
        self.hit(from, state, false);
        if held.is_empty() {
            return;
        }
        if !held.meets(row.press) && self.builder.options.style != Style::Casual {
            self.hit(from, state, true);
        }
        if self.start_of(state).hold_until(self.on_the_beat, self.builder.letting_go()).1 < SURE {
            let can_press = self.builder.track.rules.can_press_wrong(held, row.press);
            let action = if can_press { Action::Wrong } else { Action::Miss };
            self.arrive(from, state, Choice { action, ..Choice::PLAIN }, UNTOUCHED);
        }
    }

    fn start_of(&self, state: State) -> &Landing {
        let offset = state.hands.since - self.builder.track.notes[state.start].beat;
        &self.builder.presses[&state.start].landings[place_of(offset)]
    }

    fn payout(&self, state: State, release: bool, place: usize) -> Payout {
        let track = self.builder.track;
        let note = &track.notes[self.index];
        if state.hands.held.is_empty() {
            return Payout { earned: 0.0, kept: 0.0 };
        }
        let is_over_on_the_sheet = state.hands.held_on(note.beat + offset_of(place), &track.rules).is_empty();
        let lets_go = release || state.hands.held.meets(note.row.press);
        let terms = match (lets_go, is_over_on_the_sheet) {
            (true, _) => self.builder.letting_go(),
            (false, true) => self.builder.terms(track.rules.release_frames.into(), 1),
            (false, false) => self.builder.terms(0, 1),
        };
        let end = &self.builder.presses[&self.index].landings[place];
        let (earned, max_chance) = self.start_of(state).hold_until(end, terms);
        Payout { earned, kept: if lets_go || is_over_on_the_sheet { 0.0 } else { 1.0 - max_chance } }
    }

    /// The hits that start, join or end a hold.
    fn hit(&mut self, from: u32, state: State, release: bool) {
        let track = self.builder.track;
        let note = &track.notes[self.index];
        let held = state.hands.held;
        let payouts: [Payout; FRAMES] = from_fn(|place| self.payout(state, release, place));
        let next_beat = track.notes.get(self.index + 1).map_or(Frame::MAX, |next| next.beat);
        let earned: ByFrame = from_fn(|place| {
            let fits = (state.hands.last + 1..next_beat).contains(&(note.beat + offset_of(place)));
            if fits { held.count() as f32 * payouts[place].earned } else { f32::MIN }
        });
        let joins = !release && !held.meets(note.row.press);
        let mut tried = 1_u32 << place_of(0);
        // A hold near its max may be joined or be over, and the prospects of the two differ.
        let mut holds = vec![note.row.hold | if joins { held } else { Buttons::NONE }];
        let is_near_the_max = joins && !held.is_empty() && payouts[FRAMES - 1].kept < SURE;
        holds.extend(is_near_the_max.then_some(note.row.hold));
        let joinings = &WORTHS_OF_JOINING[..if is_near_the_max { WORTHS_OF_JOINING.len() } else { 1 }];
        for hold in holds {
            let prospects = self.prospects.entry(hold).or_insert_with(|| {
                if hold.is_empty() { vec![[0.0; FRAMES]] } else { self.builder.prospects(self.index, hold) }
            });
            for worth in &self.builder.presses[&self.index].worth {
                for joining in joinings {
                    let kept = |place: usize| held.count() as f32 * payouts[place].kept;
                    let so_far = from_fn(|place| earned[place] + worth[place] + joining * kept(place));
                    for prospect in prospects.iter() {
                        tried |= 1 << best_of(&so_far, prospect).0;
                    }
                }
            }
        }
        for place in (0..FRAMES).filter(|place| tried & (1 << place) != 0) {
            let choice = Choice { action: Action::Hit, offset: offset_of(place), release };
            let offset = state.hands.legal(&note.row, &track.rules, choice).offset;
            if !release || !state.hands.held_on(note.beat + offset, &track.rules).is_empty() {
                self.arrive(from, state, choice, payouts[place_of(offset)]);
            }
        }
    }

    /// Adds the edge if the step is allowed, after forgetting what can no longer matter.
    fn arrive(&mut self, from: u32, mut state: State, choice: Choice, payout: Payout) {
        let track = self.builder.track;
        let note = &track.notes[self.index];
        let before = state.hands;
        let step = state.hands.play(&note.row, &track.rules, choice);
        if !self.builder.allows(self.index, step) {
            return;
        }
        let landing = if step.offset == 0 { self.on_the_beat } else { &Landing::new(track, self.index, step.offset) };
        let aimed = Choice { release: false, ..step };
        let aim = self.aimed.iter().position(|&known| known == aimed).unwrap_or_else(|| {
            self.aimed.push(aimed);
            self.layer.aims.push(Aim::new(track, self.index, aimed, landing));
            self.aimed.len() - 1
        });
        let mut added = 0.0;
        if step.action == Action::Hit && !note.row.hold.is_empty() {
            added = note.row.hold.count() as f32 * landing.chance_inside();
            state.start = self.index;
        } else if payout.kept > 0.0 {
            // The hold is still to be paid, however long ago it reached its max.
            state.hands = Hands { last: state.hands.last, ..before };
        }
        let settled = self.settle(&mut state);
        let to = *self.places.entry(state).or_insert_with(|| {
            self.next.push(state);
            self.next.len() as u32 - 1
        });
        self.layer.edges.push(Edge { from, to, choice, aim, earned: payout.earned, kept: payout.kept, added, settled });
    }

    /// Empties the hands if nothing threatens their hold any more, and returns what each of its buttons then earns.
    fn settle(&self, state: &mut State) -> Option<f32> {
        let track = self.builder.track;
        let Hands { held, since, last } = state.hands;
        let mut settled = None;
        if held.is_empty() || self.builder.threats(self.index, held, since).next().is_none() {
            let until_the_end =
                || self.start_of(*state).hold_until(&Landing::exactly(track.end), self.builder.terms(0, 0));
            settled = Some(if held.is_empty() { 0.0 } else { until_the_end().0 });
            *state = State { hands: Hands::START, start: 0 };
        }
        let next = self.index + 1;
        state.hands.last = track.notes.get(next).map_or(0, |note| {
            let earliest =
                if self.builder.touches(next, state.hands.held) { note.beat - WINDOW_FRAMES } else { note.beat };
            last.max(earliest - 1)
        });
        settled
    }
}
