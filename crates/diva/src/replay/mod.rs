//! The scorer. It plays a route frame by frame, and shares with the solver only the game's numbers.

mod record;

use minmaxer_text::{InputError, counted};
pub use record::{Attainment, Hold, HoldChange, Judged, Replay, Tally};

use crate::hands::choices_of;
use crate::rules::{self, FULL_LIFE, LAST_SAFE_FRAME, SAFETY_END, SAFETY_LIFE, START_LIFE};
use crate::{Action, Buttons, Chart, Frame, Judgement, Points, Row, Rules, Step};

/// Scores a route. One that is legal but does not clear the song is an answer, not an error.
///
/// # Errors
/// Names the note and the rule if a step is illegal, missing or left over. A chart that is known to be Easy or Normal
/// is refused.
pub fn replay(chart: &Chart, rules: &Rules, route: &[Step]) -> Result<Replay, InputError> {
    play(chart, rules, route, true)
}

/// As [`replay`], but plays on when life runs out, so that every step is checked and recorded.
pub(crate) fn check_route(chart: &Chart, rules: &Rules, route: &[Step]) -> Result<Replay, InputError> {
    play(chart, rules, route, false)
}

fn play(chart: &Chart, rules: &Rules, route: &[Step], stops_on_failing: bool) -> Result<Replay, InputError> {
    rules.check()?;
    chart.difficulty(Some(rules.difficulty))?;
    let plan = pair_steps(chart, route)?;
    let mut game = Game::new(chart, rules);
    let mut ahead = plan.as_slice();
    let mut pieces = 0;
    for (index, row) in chart.rows().iter().enumerate() {
        pieces = if row.is_note() { 0 } else { pieces + 1 };
        if !row.is_note() {
            game.slide_piece(row, pieces, chart.rows().get(index + 1).is_none_or(Row::is_note));
        } else if row.press.is_empty() {
            game.judge(row, Judgement::Cool, row.time.beat_frame(), game.held_on(row.time.beat_frame()), None);
        } else {
            let step = ahead[0].1;
            ahead = &ahead[1..];
            game.step(row, step, ahead).map_err(|rule| InputError::new(format!("note {}: {rule}", step.note)))?;
        }
        if game.life <= 0 && stops_on_failing {
            break;
        }
    }
    game.record.choices = choices_of(chart, rules, &route[..plan.len() - ahead.len()]);
    Ok(game.finish())
}

fn pair_steps<'a>(chart: &'a Chart, route: &'a [Step]) -> Result<Vec<(&'a Row, &'a Step)>, InputError> {
    let [steps, notes] = [counted(route.len(), "step"), counted(chart.button_notes().count(), "button note")];
    let counts = format!("the route has {steps} for {notes}");
    let mut steps = route.iter();
    let pair = |(note, row): (u32, &'a Row)| match steps.next() {
        Some(step) if step.note == note => Ok((row, step)),
        Some(step) => Err(format!("note {note}: its step is missing, and one for note {} is in its place", step.note)),
        None => Err(format!("note {note}: its step is missing")),
    };
    let plan = chart.button_notes().map(pair).collect::<Result<_, _>>();
    let plan = plan.and_then(|plan| match steps.next() {
        Some(step) => Err(format!("note {}: this step is one too many", step.note)),
        None => Ok(plan),
    });
    plan.map_err(|cause| InputError::new(format!("{cause} ({counts})")))
}

/// A hold in progress.
#[derive(Clone, Copy)]
struct Grip {
    hold: Hold,
    /// From this frame on it earns nothing, because the route ends it.
    stop: Frame,
    /// The last frame on which the bonus could still come.
    deadline: Frame,
}

struct Game<'a> {
    rules: &'a Rules,
    record: Replay,
    life: i32,
    combo: i32,
    /// The first frame that has not been played.
    clock: Frame,
    last_judgement: Frame,
    grip: Option<Grip>,
    risky_bonuses: Points,
}

impl<'a> Game<'a> {
    fn new(chart: &Chart, rules: &'a Rules) -> Self {
        let tally = Tally {
            reference_score: rules.reference_score(chart),
            notes: chart.notes().count() as u32,
            min_life: START_LIFE as u8,
            ..Tally::default()
        };
        let record = Replay {
            tally,
            notes: Vec::new(),
            holds: Vec::new(),
            end_frame: rules::end_frame(chart),
            rules: *rules,
            choices: Vec::new(),
        };
        Self { rules, record, life: START_LIFE, combo: 0, clock: 0, last_judgement: -1, grip: None, risky_bonuses: 0 }
    }

    fn step(&mut self, row: &Row, step: &Step, ahead: &[(&Row, &Step)]) -> Result<(), String> {
        let (frame, judgement) = self.time_step(row, step)?;
        self.last_judgement = frame;
        self.play_until(frame);
        let before = self.grip.map_or(Buttons::NONE, |grip| grip.hold.buttons);
        let held = if step.release { Buttons::NONE } else { self.held_on(frame) };
        if step.action == Action::Hit && held.meets(row.press) {
            return Err(format!("{} is still held, so a hit needs \"release\"", held & row.press));
        }
        if step.action == Action::Wrong && !self.rules.can_press_wrong(held, row.press) {
            return Err("too few buttons are free for a wrong press".to_owned());
        }
        let change = self.grip.and_then(|_| self.change_by(before, row, step));
        if change.is_some() {
            self.end_hold();
        }
        if step.action == Action::Hit && !row.hold.is_empty() {
            self.begin_hold(step.note, held | row.hold, frame, ahead);
        }
        self.judge(row, judgement, frame, before, change);
        Ok(())
    }

    fn time_step(&self, row: &Row, step: &Step) -> Result<(Frame, Judgement), String> {
        if step.action == Action::Miss {
            if step.release || step.frame.is_some() {
                return Err("a miss has neither a frame nor a release".to_owned());
            }
            return Ok((rules::miss_frame(row.time), Judgement::Worst));
        }
        let frame = step.frame.ok_or("a press needs a frame")?;
        let hit = Judgement::of_hit(row.time, frame).ok_or_else(|| {
            format!("frame {frame} is outside its windows, which lie around frame {}", row.time.beat_frame())
        })?;
        if frame <= self.last_judgement {
            return Err(format!("frame {frame} is not after the previous judgement, on frame {}", self.last_judgement));
        }
        Ok((frame, if step.action == Action::Wrong { hit.wrong() } else { hit }))
    }

    fn held_on(&self, frame: Frame) -> Buttons {
        let live = self.grip.filter(|grip| frame - grip.hold.from <= self.rules.max_hold());
        live.map_or(Buttons::NONE, |grip| grip.hold.buttons)
    }

    /// What a step would do to a hold of these buttons that was still going.
    fn change_by(&self, held: Buttons, row: &Row, step: &Step) -> Option<HoldChange> {
        match step.action {
            Action::Miss => None,
            _ if step.release => Some(HoldChange::LetGo),
            Action::Wrong => (!self.rules.can_press_wrong(held, row.press)).then_some(HoldChange::LetGo),
            Action::Hit if held.meets(row.press) => Some(HoldChange::LetGo),
            Action::Hit => (!row.hold.is_empty()).then_some(HoldChange::Added),
        }
    }

    /// Hands let go some frames before the press that needs them, so a hold has to know that press from its start.
    fn begin_hold(&mut self, note: u32, buttons: Buttons, from: Frame, ahead: &[(&Row, &Step)]) {
        let next = ahead.iter().find_map(|(row, step)| Some((self.change_by(buttons, row, step)?, step.frame?.max(0))));
        let (stop, deadline) = match next {
            Some((HoldChange::LetGo, frame)) => {
                (frame - Frame::from(self.rules.release_frames), frame - self.rules.release_lead())
            }
            Some((HoldChange::Added, frame)) => (frame, frame - 1),
            None => (self.record.end_frame, self.record.end_frame),
        };
        self.grip = Some(Grip { hold: Hold { note, buttons, from, to: from, spare: None }, stop, deadline });
    }

    fn end_hold(&mut self) {
        self.record.holds.extend(self.grip.take().map(|grip| grip.hold));
    }

    fn play_until(&mut self, end: Frame) {
        for frame in self.clock..end {
            let Some(Grip { hold, stop, deadline }) = &mut self.grip else { break };
            let max_frame = hold.from + self.rules.max_hold();
            if frame < max_frame.min(*stop) {
                self.record.tally.hold_score += Points::from(rules::HOLD_POINTS_PER_FRAME * hold.buttons.count());
                hold.to = frame + 1;
            } else if frame == max_frame && frame <= *deadline {
                let bonus = Points::from(rules::MAX_HOLD_BONUS * hold.buttons.count());
                let spare = *deadline - frame;
                self.record.tally.hold_score += bonus;
                self.risky_bonuses += if spare < self.rules.margin.into() { bonus } else { 0 };
                hold.spare = Some(spare);
                self.end_hold();
            }
        }
        self.clock = end;
    }

    fn pay(&mut self, row: &Row, judgement: Judgement) {
        let life_bonus = if self.life == FULL_LIFE { self.rules.life_bonus(judgement) } else { 0 };
        self.record.tally.base_score += Points::from(self.rules.points(judgement, row) + life_bonus);
    }

    fn slide_piece(&mut self, row: &Row, piece: i32, is_last: bool) {
        self.pay(row, Judgement::Cool);
        let end_bonus = if is_last { rules::CHAIN_END_BONUS } else { 0 };
        self.record.tally.chain_score += Points::from(rules::piece_points(piece) + end_bonus);
    }

    fn judge(&mut self, row: &Row, judgement: Judgement, frame: Frame, held: Buttons, change: Option<HoldChange>) {
        self.pay(row, judgement);
        self.combo = if judgement.is_mistake() { 0 } else { self.combo + 1 };
        self.life = (self.life + self.rules.life_change(judgement)).clamp(0, FULL_LIFE);
        let is_safe = if row.press.is_empty() { row.time < SAFETY_END } else { frame <= LAST_SAFE_FRAME };
        if is_safe {
            self.life = self.life.max(SAFETY_LIFE);
        }
        let note = self.record.notes.len() as u32 + 1;
        let life = self.life as u8;
        let combo = self.combo as u32;
        let tally = &mut self.record.tally;
        tally.base_score += Points::from(rules::combo_bonus(self.combo));
        tally.mistakes += u32::from(judgement.is_mistake());
        tally.min_life = tally.min_life.min(life);
        tally.failed_at = (life == 0).then_some(note);
        let score = tally.base_score + tally.hold_score + tally.chain_score;
        self.record.notes.push(Judged { note, row: *row, frame, judgement, held, change, combo, life, score });
    }

    fn finish(mut self) -> Replay {
        if self.life > 0 {
            self.play_until(self.record.end_frame + 1);
        }
        self.end_hold();
        let tally = &mut self.record.tally;
        let meter = self.rules.meter(tally.base_score, tally.hold_score, tally.reference_score);
        tally.score = tally.base_score + tally.hold_score + tally.chain_score;
        tally.safe_score = tally.score - self.risky_bonuses;
        tally.attainment = Attainment::of(meter, tally.reference_score);
        tally.cleared = self.life > 0 && meter >= self.rules.clear_line(tally.reference_score);
        self.record
    }
}
