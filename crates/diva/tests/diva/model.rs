//! The rules once more, step by step and with their own numbers, for brute force and the plain sweep.

use minmaxer_diva::{Action, Buttons, Chart, Difficulty, Objective, Options, Row, RuleSet, Rules, Step, Style, Timing};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hands {
    pub held: u8,
    pub since: i32,
    pub last: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub base: i64,
    pub hold: i64,
    pub risky: i64,
    pub life: i32,
    pub combo: i32,
    pub mistakes: u32,
}

impl Run {
    pub fn safe(&self) -> i64 {
        self.base + self.hold - self.risky
    }
}

pub const START: (Hands, Run) =
    (Hands { held: 0, since: 0, last: -1 }, Run { base: 0, hold: 0, risky: 0, life: 127, combo: 0, mistakes: 0 });

/// What a step does, apart from what depends on life and combo.
#[derive(Clone, Copy)]
pub struct Effect {
    pub step: Step,
    pub hands: Hands,
    /// 0 to 3 for hits from COOL to SAD, 4 to 7 for wrong presses, and 8 for a miss.
    pub verdict: usize,
    pub hold: i64,
    pub risky: i64,
}

/// Attainment in hundredths if that is sought, then the safe score.
pub type Rank = (i64, i64);

pub struct Model<'a> {
    pub chart: &'a Chart,
    pub rules: Rules,
    pub options: Options,
    pub reference: i64,
    pub chain: i64,
    end: i32,
}

pub fn combo_bonus(combo: i32) -> i64 {
    50 * i64::from(combo.min(50) / 10)
}

pub fn bits(buttons: Buttons) -> u8 {
    (0..4).map(|lane| u8::from(buttons.meets(Buttons::EACH[lane])) << lane).sum()
}

fn beat(time: u32) -> i32 {
    ((3 * time + 2500) / 5000) as i32
}

pub fn miss_frame(row: &Row) -> i32 {
    ((3 * row.time.0 + 39000) / 5000 + 1) as i32
}

impl<'a> Model<'a> {
    pub fn new(chart: &'a Chart, rules: Rules, options: Options) -> Self {
        let rows = chart.rows();
        let notes = chart.notes().count() as i32;
        let last = rows.last().unwrap();
        let life_bonus = if rules.set == RuleSet::Article { 10 * (notes - 64).max(0) } else { 0 };
        let targets: i32 = rows.iter().map(Row::targets).sum();
        let chains = rows.split(Row::is_note).filter(|pieces| !pieces.is_empty());
        Self {
            chart,
            rules,
            options,
            reference: i64::from(500 * targets + life_bonus) + (1..=notes).map(combo_bonus).sum::<i64>(),
            chain: chains.map(|pieces| 1000 + (1..=pieces.len() as i64).map(|k| 10 * k.min(50)).sum::<i64>()).sum(),
            end: beat(chart.end().map_or(last.time.0 + 600_000, |end| end.0)).max(miss_frame(last)),
        }
    }

    pub fn max_hold(&self) -> i32 {
        if self.rules.old_cabinet { 301 } else { 300 }
    }

    /// From 0 for COOL to 3 for SAD.
    pub fn window(&self, row: &Row, frame: i32) -> Option<usize> {
        let distance = (5000 * i64::from(frame) - 3 * i64::from(row.time.0)).abs();
        [9000, 21000, 30000, 39000].iter().position(|&reach| distance <= reach)
    }

    /// The frames that the timing allows, each with its window.
    pub fn frames(&self, row: &Row) -> Vec<(i32, usize)> {
        let beat = beat(row.time.0);
        let window = |frame: i32| Some((frame, self.window(row, frame)?));
        let allowed = |&(frame, window): &(i32, usize)| match self.options.timing {
            Timing::Beat => frame == beat,
            Timing::Cool => window == 0,
            Timing::Fine => window <= 1,
            _ => true,
        };
        (beat - 9..=beat + 9).filter_map(window).filter(allowed).collect()
    }

    /// The points, and the risky ones among them, of a hold that earns until `stop` and may be complete by `deadline`.
    pub fn payout(&self, hands: Hands, stop: i32, deadline: i32) -> (i64, i64) {
        let count = i64::from(hands.held.count_ones());
        let spare = deadline - hands.since - self.max_hold();
        let bonus = if spare >= 0 { 1500 * count } else { 0 };
        let frames = (stop - hands.since).clamp(0, self.max_hold());
        (10 * count * i64::from(frames) + bonus, if spare < self.rules.margin.into() { bonus } else { 0 })
    }

    /// Every legal step that the style allows.
    pub fn effects(&self, note: u32, row: &Row, frames: &[(i32, usize)], hands: Hands) -> Vec<Effect> {
        let mut effects = Vec::new();
        for &(frame, window) in frames.iter().filter(|&&(frame, _)| frame > hands.last) {
            for (action, release) in [Action::Hit, Action::Wrong].into_iter().flat_map(|a| [(a, false), (a, true)]) {
                effects.extend(self.press(row, Step::new(note, action, Some(frame), release), window, hands));
            }
        }
        let step = Step::new(note, Action::Miss, None, false);
        let hands = Hands { last: miss_frame(row), ..hands };
        effects.push(Effect { step, hands, verdict: 8, hold: 0, risky: 0 });
        effects.retain(|effect| self.options.style == Style::Greedy || effect.verdict <= 1);
        effects
    }

    pub fn press(&self, row: &Row, step: Step, window: usize, hands: Hands) -> Option<Effect> {
        let frame = step.frame?;
        let press = bits(row.press);
        let marked = bits(row.hold);
        let hit = step.action == Action::Hit;
        let enough_free = self.rules.set == RuleSet::Arcade || 4 - hands.held.count_ones() >= press.count_ones();
        let blocked = if hit { hands.held & press != 0 } else { hands.held | press == 15 || !enough_free };
        let live = hands.held != 0 && frame - hands.since <= self.max_hold();
        let needless_release = step.release && self.options.style == Style::Casual && !(live && blocked);
        if (live && blocked && !step.release) || (!hit && press == 15) || needless_release {
            return None;
        }
        let lost = i32::from(self.rules.release_frames);
        let mut after = Hands { last: frame, ..hands };
        let mut hold = 0;
        let mut risky = 0;
        if step.release || blocked {
            (hold, risky) = self.payout(hands, frame - lost, frame - lost.max(1));
            after.held = 0;
            after.since = 0;
        } else if hit && marked != 0 {
            (hold, risky) = self.payout(hands, frame, frame - 1);
            after.held = if live { hands.held } else { 0 };
        }
        if hit && marked != 0 {
            after.held |= marked;
            after.since = frame;
        }
        Some(Effect { step, hands: after, verdict: window + if hit { 0 } else { 4 }, hold, risky })
    }

    /// Judges a row: a button note on `frame`, or a slide, which goes by its own time. None if that breaks a limit on life or mistakes.
    pub fn judge(&self, row: &Row, verdict: usize, frame: Option<i32>, mut run: Run) -> Option<Run> {
        let article = self.rules.set == RuleSet::Article;
        let wrong_times = if article { row.press.count() } else { 1 };
        let times = if verdict < 4 { row.targets() } else { wrong_times };
        run.base += i64::from([500, 300, 100, 50, 250, 150, 50, 30, 0][verdict] * times);
        if run.life == 255 && (verdict == 0 || (verdict == 1 && article)) {
            run.base += 10;
        }
        if row.is_note() {
            run.combo = if verdict <= 1 { (run.combo + 1).min(50) } else { 0 };
            run.mistakes += u32::from(verdict > 1);
            run.base += combo_bonus(run.combo);
            let change = match self.rules.difficulty {
                Difficulty::Hard => [2, 1, 0, -10, -3, -6, -9, -15, -20],
                _ => [2, 1, 0, -15, -6, -8, -10, -20, -25],
            };
            run.life = (run.life + change[verdict]).min(255);
            if frame.map_or(row.time.0 < 3_000_000, |frame| frame < 1800) {
                run.life = run.life.max(76);
            }
        }
        let lives = run.life > 0 && run.life >= self.options.min_life.into();
        (lives && self.options.max_mistakes.is_none_or(|limit| run.mistakes <= limit)).then_some(run)
    }

    pub fn take(&self, row: &Row, effect: &Effect, run: Run) -> Option<Run> {
        self.judge(
            row,
            effect.verdict,
            Some(effect.step.frame.unwrap_or(miss_frame(row))),
            Run { hold: run.hold + effect.hold, risky: run.risky + effect.risky, ..run },
        )
    }

    pub fn finish(&self, hands: Hands, run: Run) -> Run {
        let (hold, risky) = self.payout(hands, self.end, self.end);
        Run { hold: run.hold + hold, risky: run.risky + risky, ..run }
    }

    /// Plays a route to the end, and fails if it breaks a rule or a limit.
    pub fn run_of(&self, route: &[Step]) -> Run {
        let (mut hands, mut run) = START;
        let mut steps = route.iter();
        for row in self.chart.rows() {
            if row.press.is_empty() {
                run = self.judge(row, 0, None, run).unwrap();
                continue;
            }
            let step = *steps.next().unwrap();
            let effects = self.effects(step.note, row, &self.frames(row), hands);
            let effect = effects.iter().find(|effect| effect.step == step).expect("an allowed step");
            hands = effect.hands;
            run = self.take(row, effect, run).expect("within the limits");
        }
        self.finish(hands, run)
    }

    pub fn meter(&self, run: &Run) -> i64 {
        let weight = if self.rules.difficulty == Difficulty::Hard { 50 } else { 20 };
        100 * run.base + (weight * run.hold).min(5 * self.reference)
    }

    pub fn clears(&self, run: &Run) -> bool {
        self.meter(run) >= self.reference * if self.rules.difficulty == Difficulty::Hard { 60 } else { 70 }
    }

    pub fn rank(&self, run: &Run) -> Rank {
        let sought = self.options.objective == Objective::Attainment;
        (if sought { 100 * self.meter(run) / self.reference } else { 0 }, run.safe() + self.chain)
    }
}
