//! A survival campaign: checkpoint after checkpoint, each tried until it is reached.

use std::collections::BTreeMap;

use minmaxer_director::config::{LOWEST_LEVEL, Parameter};
use minmaxer_director::{AttemptEnd, Config, Directive, Outcome, Phase, RaidEnd, RaidStart, Supply, Tick, Why};
use rand::Rng;
use serde::Serialize;

use super::measures::{Ratio, Tally, mean_level_change};
use super::player::{Habits, Kit};
use super::rules::{self, Loot, Rules, STEP};
use super::stretch::{Enemy, Stretch};
use crate::chance::{Stream, generator};
use crate::game::Game;
use crate::persona::Persona;
use crate::terms::{Difficulty, Names};
use crate::wire::Wire;

/// The checkpoints in a survival campaign.
pub const CHECKPOINTS: usize = 40;
/// A player gives up after this many attempts, and breaks one off after this many seconds for each metre.
const MOST_ATTEMPTS: usize = 200;
const SLOWEST_PACE: f64 = 15.0;
const FIRST_ATTEMPTS: usize = 10;
/// Losses in a row that count as being stuck.
const STUCK: usize = 10;
const KEPT_REASONS: usize = 12;

/// A finished attempt at a checkpoint.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Attempt {
    /// Counts from 1.
    pub checkpoint: usize,
    /// The level at its start.
    pub level: f64,
    /// Whether the checkpoint was reached.
    pub won: bool,
    /// The share of the way that was walked.
    pub progress: f64,
    /// How long it took.
    pub seconds: f64,
    /// What the player had at its end.
    pub left: Kit,
    /// The rounds that the director gave.
    pub ammo_given: f64,
}

/// A moment of a survival campaign, for drawing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SurvivalFrame {
    /// The checkpoint that the player is making for, from 1.
    pub checkpoint: usize,
    /// The checkpoints in all.
    pub checkpoints: usize,
    /// Seconds into the attempt.
    pub t: f64,
    /// Metres walked.
    pub walked: f64,
    /// Metres to the checkpoint from the start.
    pub length: f64,
    /// Where the crates stand, in metres from the start.
    pub crates: Vec<f64>,
    /// What the player has.
    pub kit: Kit,
    /// What a fully stocked player has.
    pub full: Kit,
    /// The enemies engaged.
    pub enemies: Vec<Enemy>,
    /// The level now.
    pub level: f64,
    /// The director's measure of tension.
    pub intensity: f64,
    /// The director's phase.
    pub phase: Phase,
    /// The director's latest reasons for a level or a gift, oldest first, if the campaign is watched.
    pub reasons: Vec<Why>,
    /// Whether the campaign is over.
    pub over: bool,
}

/// A persona's way through the survival game.
#[derive(Clone)]
pub struct Survival {
    wire: Wire,
    names: Names,
    rules: Rules,
    habits: Habits,
    seed: u64,
    /// The factor on enemies' health and damage from a patch that the config does not show.
    hidden_patch: f64,
    checkpoint: usize,
    saved_kit: Kit,
    stretch: Stretch,
    attempt: Attempt,
    intensity: f64,
    phase: Phase,
    attempts: Vec<Attempt>,
    tally: Tally,
    reasons: Option<Vec<Why>>,
    is_over: bool,
}

impl Survival {
    /// Starts a campaign. The seed decides all luck.
    pub fn new(game: &Game, persona: Persona, seed: u64) -> Self {
        Self::start(game.connect(seed, false), Rules::USUAL, persona, seed, false)
    }

    /// As [`new`](Self::new), and keeps the [`log`](Self::log).
    pub fn logged(game: &Game, persona: Persona, seed: u64) -> Self {
        Self::start(game.connect(seed, true), Rules::USUAL, persona, seed, false)
    }

    /// As [`new`](Self::new), and keeps the director's latest reasons for the [`frame`](Self::frame).
    pub fn watched(game: &Game, persona: Persona, seed: u64) -> Self {
        Self::start(game.connect(seed, false), Rules::USUAL, persona, seed, true)
    }

    pub(crate) fn start(mut wire: Wire, rules: Rules, persona: Persona, seed: u64, is_watched: bool) -> Self {
        let habits = Habits::of(persona);
        let (stretch, attempt, why) = open(&mut wire, rules, habits, seed, (1, 0), Kit::FIRST);
        Self {
            names: Names::new(wire.director.config()),
            wire,
            rules,
            habits,
            seed,
            hidden_patch: 1.0,
            checkpoint: 1,
            saved_kit: Kit::FIRST,
            stretch,
            attempt,
            intensity: 0.0,
            phase: Phase::Build,
            attempts: Vec::new(),
            tally: Tally::default(),
            reasons: is_watched.then(|| why.into_iter().filter(is_telling).collect()),
            is_over: false,
        }
    }

    /// Plays the rest of the campaign.
    pub fn play(&mut self) {
        while self.step() {}
    }

    /// Plays on until so many attempts are finished, or the campaign is over.
    pub fn play_until(&mut self, attempts: usize) {
        while self.attempts.len() < attempts && self.step() {}
    }

    /// Plays a quarter of a second. Returns false, having done nothing, once the campaign is over.
    pub fn step(&mut self) -> bool {
        if self.is_over {
            return false;
        }
        // A remainder of whole numbers is far cheaper than one of floats.
        let steps = (self.attempt.seconds / STEP) as u32;
        if steps.is_multiple_of(rules::STEPS_PER_TICK) {
            self.tick();
        }
        self.attempt.seconds += STEP;
        if let Some(loot) = self.stretch.step().filter(|loot| loot.most_ammo > 0.0) {
            self.ask_for_supplies(loot);
        }
        self.tally.step(self.stretch.kit, !self.stretch.enemies.is_empty());
        self.tally.falls += f64::from(self.stretch.kit.health == 0.0);
        if self.stretch.kit.health == 0.0 && self.rules.is_endless {
            self.stretch.kit.health = rules::RETRY_HEALTH;
            self.stretch.enemies.clear();
        }
        if self.stretch.kit.health == 0.0 {
            self.finish(Outcome::Caught);
        } else if self.stretch.is_finished() {
            self.finish(Outcome::Escaped);
        } else if self.attempt.seconds > SLOWEST_PACE * self.rules.length {
            self.finish(Outcome::Aborted);
        }
        true
    }

    fn tick(&mut self) {
        let have = self.names.amounts(self.stretch.kit.amounts());
        let pace =
            self.wire.tick(Tick::at(self.attempt.seconds).have(&have).threats(self.stretch.enemies.len() as u32));
        self.intensity = pace.intensity;
        self.phase = pace.phase;
        self.stretch.directive = pace.directive;
        if let Some(params) = pace.params() {
            self.stretch.difficulty = Difficulty::new(&params);
            note(&mut self.reasons, || pace.why());
        }
    }

    fn ask_for_supplies(&mut self, loot: Loot) {
        let kit = self.stretch.kit;
        let shown = if self.habits.hides_ammo { Kit { ammo: 0.0, ..kit } } else { kit };
        let have = self.names.amounts(shown.amounts());
        let mut offers = self.names.amounts([0.0, loot.most_ammo, 1.0]);
        offers.retain(|&(_, most)| most > 0.0);
        let gifts = self.wire.supply(Supply::at(self.attempt.seconds, &offers).have(&have));
        let given @ [_, ammo, _] = self.names.read(|name| gifts.give(name));
        note(&mut self.reasons, || gifts.why());
        self.attempt.ammo_given += ammo.unwrap_or(0.0).round();
        self.tally.drop(kit, ammo.is_some());
        self.stretch.loot(loot, given);
    }

    fn finish(&mut self, outcome: Outcome) {
        let left = self.stretch.kit;
        let progress = self.stretch.walked / self.rules.length;
        let won = outcome == Outcome::Escaped;
        let end = AttemptEnd::from(RaidEnd::new(outcome)).have(&self.names.amounts(left.amounts())).progress(progress);
        let debrief = self.wire.end_attempt(end);
        note(&mut self.reasons, || debrief.why);
        self.attempts.push(Attempt { won, progress, left, ..self.attempt });
        self.is_over =
            self.rules.is_endless || self.attempts.len() >= MOST_ATTEMPTS || (won && self.checkpoint == CHECKPOINTS);
        if self.is_over {
            return;
        }
        if won {
            self.checkpoint += 1;
            self.saved_kit = left;
        }
        let least_health = match (self.rules.checkpoints_heal, won) {
            (true, _) => rules::FULL_HEALTH,
            (false, false) => rules::RETRY_HEALTH,
            (false, true) => 0.0,
        };
        self.saved_kit.health = self.saved_kit.health.max(least_health);
        self.begin();
    }

    fn begin(&mut self) {
        let place = (self.checkpoint, self.attempts.len());
        let (stretch, attempt, why) = open(&mut self.wire, self.rules, self.habits, self.seed, place, self.saved_kit);
        self.stretch =
            Stretch { toughness: stretch.toughness * self.hidden_patch, ferocity: self.hidden_patch, ..stretch };
        let is_first_try = self.attempts.last().is_some_and(|last| last.won);
        if self.rules.has_droughts && self.stretch.boss_waits && is_first_try {
            self.stretch.kit.ammo = 0.0;
            self.stretch.rules = self.rules.without_ammo();
        }
        self.attempt = attempt;
        self.tally.start_attempt();
        note(&mut self.reasons, || why);
    }

    /// Starts the attempt that has just begun again, with enemies stronger by a factor. If the patch is `in_config`,
    /// it is made to the config's tables; if not, the director can tell only from what happens.
    pub(crate) fn patch(&mut self, factor: f64, in_config: bool) {
        self.wire.end_attempt(RaidEnd::new(Outcome::Aborted).into());
        if in_config {
            self.wire.reload(stronger(self.wire.director.config().clone(), factor));
        } else {
            self.hidden_patch = factor;
        }
        self.begin();
    }

    /// The finished attempts.
    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    /// The lines of the playtest log, if the campaign is logged.
    pub fn log(&self) -> &str {
        self.wire.log()
    }

    /// The present moment.
    pub fn frame(&self) -> SurvivalFrame {
        let Rules { length, crate_every, .. } = self.rules;
        SurvivalFrame {
            checkpoint: self.checkpoint,
            checkpoints: CHECKPOINTS,
            t: self.attempt.seconds,
            walked: self.stretch.walked,
            length,
            crates: (0..).map(|index| (f64::from(index) + 0.5) * crate_every).take_while(|&at| at < length).collect(),
            kit: self.stretch.kit,
            full: Kit::FULL,
            enemies: self.stretch.enemies.clone(),
            level: self.wire.director.level(),
            intensity: self.intensity,
            phase: self.phase,
            reasons: self.reasons.clone().unwrap_or_default(),
            over: self.is_over,
        }
    }

    /// The measures of the campaign so far, by name. One with nothing to count is left out.
    pub fn metrics(&self) -> BTreeMap<&'static str, f64> {
        self.measures().into_iter().filter_map(|(name, ratio)| Some((name, ratio.value()?))).collect()
    }

    pub(crate) fn measures(&self) -> Vec<(&'static str, Ratio)> {
        let wins = || self.attempts.iter().map(|attempt| f64::from(attempt.won));
        let levels: Vec<_> = self.attempts.iter().map(|attempt| attempt.level).collect();
        let longest_run = self.attempts.split(|attempt| attempt.won).map(<[_]>::len).max().unwrap_or(0);
        vec![
            ("win_rate", Ratio::of(wins())),
            ("first_ten", Ratio::of(wins().take(FIRST_ATTEMPTS))),
            ("level_change", mean_level_change(&levels)),
            ("dry_share", self.tally.dry_share),
            ("close_fights", self.tally.close_fights),
            ("stuck", Ratio::of([f64::from(longest_run >= STUCK)])),
            ("second_level", Ratio::of(levels.get(1).copied())),
            ("level", Ratio::of(levels)),
            ("ammo_held", self.tally.ammo_held),
            ("health", self.tally.health),
            ("stocked_gifts", self.tally.stocked_gifts),
            ("falls_an_hour", Ratio { sum: 3600.0 * self.tally.falls, count: self.tally.seconds() }),
            ("longest_losing_run", Ratio::of([longest_run as f64])),
            ("boss_dip", self.boss_dips()),
            ("dry_dip", self.dry_dips()),
        ]
    }

    /// How far the level falls after each loss that ends with no ammunition.
    fn dry_dips(&self) -> Ratio {
        let dry_losses = self.attempts.windows(2).filter(|pair| !pair[0].won && pair[0].left.ammo == 0.0);
        Ratio::of(dry_losses.map(|pair| pair[0].level - pair[1].level))
    }

    /// How far the level falls from the first try at each boss to the first try at the checkpoint after it.
    fn boss_dips(&self) -> Ratio {
        let first_tries: Vec<_> =
            self.attempts.chunk_by(|a, b| a.checkpoint == b.checkpoint).map(|tries| &tries[0]).collect();
        let at_bosses = first_tries.windows(2).filter(|pair| pair[0].checkpoint.is_multiple_of(rules::BOSS_EVERY));
        Ratio::of(at_bosses.map(|pair| pair[0].level - pair[1].level))
    }
}

/// Starts an attempt at a checkpoint, after some earlier attempts.
fn open(
    wire: &mut Wire,
    rules: Rules,
    habits: Habits,
    seed: u64,
    (checkpoint, earlier): (usize, usize),
    kit: Kit,
) -> (Stretch, Attempt, Vec<Why>) {
    let plan = wire.start_raid(RaidStart::new(format!("checkpoint {checkpoint}")));
    let stretch = Stretch {
        rules,
        difficulty: Difficulty::new(&plan.params),
        habits: habits.after(earlier),
        kit,
        walked: 0.0,
        enemies: Vec::new(),
        directive: Directive::Hold,
        // The checkpoints are the game's, and so are the same for every player.
        toughness: generator(0, Stream::Site, checkpoint as u64).random_range(rules::TOUGHNESS),
        ferocity: 1.0,
        boss_waits: checkpoint.is_multiple_of(rules::BOSS_EVERY),
        aiming: 0.0,
        luck: generator(seed, Stream::Player, earlier as u64),
    };
    let attempt =
        Attempt { checkpoint, level: plan.level, won: false, progress: 0.0, seconds: 0.0, left: kit, ammo_given: 0.0 };
    (stretch, attempt, plan.why)
}

fn stronger(mut config: Config, factor: f64) -> Config {
    for name in ["enemy_health", "enemy_damage"] {
        let Some(table) = config.own_params.get_mut(name) else { continue };
        let scaled = |level: f64| (table.at(level).as_f64() * factor).clamp(0.0, f64::MAX);
        *table = Parameter::numbers([0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(scaled)).assist(scaled(LOWEST_LEVEL));
    }
    config
}

fn is_telling(why: &Why) -> bool {
    Why::is_telling(&why.rule)
}

fn note(reasons: &mut Option<Vec<Why>>, why: impl FnOnce() -> Vec<Why>) {
    if let Some(reasons) = reasons {
        reasons.extend(why().into_iter().filter(is_telling));
        reasons.drain(..reasons.len().saturating_sub(KEPT_REASONS));
    }
}
