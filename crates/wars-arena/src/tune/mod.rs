//! Tunes the bot's weights by playing games.

mod search;

use minmaxer_text::{InputError, canonical, did_you_mean, limits, quote};
use minmaxer_wars_bot::Weights;
use minmaxer_wars_engine::{Scenario, Tick};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use self::search::Search;
use crate::journal::{Journal, MAX_GAMES, Plan, Tally};
use crate::runner::Entry;
use crate::stats::{mean, mean_interval};
use crate::{Conditions, Entrant, Error, Game, Venue};

/// The check's seeds start this far beyond the tuning's, so the two never meet.
const FRESH_SEEDS: u64 = 1 << 32;
/// A whole game shows who is better by this tick.
const LONGEST_GAME: Tick = 9000;
const MAX_GENERATIONS: usize = 1000;

/// A tuning run. CMA-ES searches the logarithms of the weights, so a weight that starts at 0 stays there.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tuning {
    /// The bot to start from.
    pub start: Entrant,
    /// The weights to move; all tunable ones if empty.
    pub names: Vec<String>,
    /// Whether `names` was filled in when the run began, so that weights added by later releases stay out of it.
    is_of_all: bool,
    /// The opponents, met in turn.
    pub pool: Vec<Entrant>,
    /// The kinds of game, played in turn.
    pub positions: Vec<Scenario>,
    /// The rules and limits. Without a number of ticks, each kind of game has its own.
    pub conditions: Conditions,
    /// Decides the candidates and the maps.
    pub seed: u64,
    /// The first step: 0.25 moves each weight by about a quarter.
    pub step: f64,
    /// The candidates in a generation.
    pub population: u32,
    /// The games of each candidate. All of a generation play the same ones.
    pub games: u32,
    /// A resumed run may ask for more or fewer.
    #[serde(skip)]
    pub generations: u32,
    /// The games on fresh seeds that the start and the result each play at the end.
    #[serde(skip)]
    pub check_games: u32,
}

/// What a tuning run found. A game's margin runs from -1 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The mean margin of each generation's candidates.
    pub generations: Vec<f64>,
    /// The games of the check.
    pub check_games: u32,
    /// The starting weights' mean margin in them.
    pub start_margin: f64,
    /// That of the result.
    pub tuned_margin: f64,
    /// The 95% interval of the paired difference; above 0, the result is shown to be better.
    pub gain_interval: [f64; 2],
    /// What that interval shows.
    pub verdict: Gain,
    /// The result.
    pub weights: Weights,
    /// How many of the games were played just now, and how many the folder already held.
    #[serde(skip)]
    pub tally: Tally,
}

/// How a run's result compares with its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Gain {
    /// It is shown to be better.
    Better,
    /// It is shown to be worse.
    Worse,
    /// The check cannot tell.
    Undecided,
}

impl Tuned {
    /// A weights file of the result. Its first line is a hash of the rest, which shows whether it has been edited.
    pub fn to_toml(&self) -> String {
        let weights = self.weights.to_toml();
        stamp(&weights) + "\n" + &weights
    }

    /// Whether a file is just as [`Tuned::to_toml`] wrote it, for this or any other result.
    pub fn is_unedited(text: &str) -> bool {
        text.split_once('\n').is_some_and(|(first, rest)| first == stamp(rest))
    }
}

fn stamp(weights: &str) -> String {
    format!("# The result of `minmaxer wars tune`, {:.16x}", Sha256::digest(weights))
}

impl Gain {
    fn of([low, high]: [f64; 2]) -> Self {
        match () {
            () if low > 0.0 => Self::Better,
            () if high < 0.0 => Self::Worse,
            () => Self::Undecided,
        }
    }
}

impl Plan for Tuning {
    const FORMAT: &str = "minmaxer-wars-tuning";

    fn players(&mut self) -> Vec<&mut Entrant> {
        [&mut self.start].into_iter().chain(&mut self.pool).collect()
    }

    fn differs_in(&self, asked: &Self) -> Option<&'static str> {
        let numbers = |run: &Self| (run.seed, run.step, run.population, run.games);
        let checks = [
            (self.names == asked.names || asked.is_of_all && self.is_of_all, "weights to tune"),
            (self.positions == asked.positions && self.conditions == asked.conditions, "positions, rules or limits"),
            (numbers(self) == numbers(asked), "values of seed, step, population or games"),
        ];
        checks.into_iter().find_map(|(is_same, setting)| (!is_same).then_some(setting))
    }
}

impl Tuning {
    /// Ten generations of twelve, on skirmishes and mid-game positions.
    pub fn new(start: Entrant, pool: Vec<Entrant>) -> Self {
        let names = Vec::new();
        let positions = vec![Scenario::Skirmish, Scenario::Midgame];
        let conditions = Conditions::default();
        Self {
            start,
            names,
            is_of_all: false,
            pool,
            positions,
            conditions,
            seed: 1,
            step: 0.25,
            population: 12,
            games: 8,
            generations: 10,
            check_games: 40,
        }
    }

    /// Plays what the venue's folder does not yet hold. The result does not depend on the runner or on interruptions.
    ///
    /// # Errors
    /// If the settings are impossible, the folder holds another run, a game cannot be played, or the run is stopped.
    pub fn run(&self, venue: &Venue) -> Result<Tuned, Error> {
        let names = self.check()?.1.into_iter().map(str::to_owned).collect();
        let plan = Self { names, is_of_all: self.names.is_empty(), ..self.clone() };
        let (mut journal, stored) = venue.open(plan)?;
        let run = Self { generations: self.generations, check_games: self.check_games, ..stored };
        let (start, moved) = run.check()?;
        let search =
            Search { dimensions: moved.len(), population: run.population as usize, step: run.step, seed: run.seed };
        let each_generation = u64::from(run.population) * u64::from(run.games);
        let total = each_generation * u64::from(run.generations) + 2 * u64::from(run.check_games);
        let mut keys = Vec::new();
        let mut history: Vec<Vec<f64>> = Vec::new();
        for generation in 0..u64::from(run.generations) {
            let points = search.after(&history)?.candidates;
            if points.is_empty() {
                break;
            }
            let named = |(index, point): (usize, &Vec<f64>)| {
                Ok(Entrant::bot(&format!("generation {generation} candidate {index}"), scaled(start, &moved, point)?))
            };
            let candidates: Vec<Entrant> = points.iter().enumerate().map(named).collect::<Result<_, InputError>>()?;
            let first = generation * u64::from(run.games);
            let margins = run.play(
                venue,
                &mut journal,
                &mut keys,
                &candidates,
                first..first + u64::from(run.games),
                (generation * each_generation, total),
            )?;
            history.push(margins.iter().map(|margins| mean(margins)).collect());
        }
        let weights = scaled(start, &moved, &search.after(&history)?.mean)?;
        if let Some(notice) = weights.notice().filter(|notice| start.notice().as_ref() != Some(notice)) {
            venue.tell(&notice);
        }
        let finalists =
            [Entrant::bot("start", start.clone()), Entrant::bot(&format!("after {}", history.len()), weights.clone())];
        let fresh = FRESH_SEEDS..FRESH_SEEDS + u64::from(run.check_games);
        let margins = run.play(
            venue,
            &mut journal,
            &mut keys,
            &finalists,
            fresh,
            (total - 2 * u64::from(run.check_games), total),
        )?;
        let gains: Vec<f64> = margins[1].iter().zip(&margins[0]).map(|(tuned, start)| tuned - start).collect();
        let gain_interval = mean_interval(&gains);
        Ok(Tuned {
            generations: history.iter().map(|fitnesses| mean(fitnesses)).collect(),
            check_games: run.check_games,
            start_margin: mean(&margins[0]),
            tuned_margin: mean(&margins[1]),
            gain_interval,
            verdict: Gain::of(gain_interval),
            weights,
            tally: journal.tally(keys),
        })
    }

    /// Returns the starting weights, and the names of those that move. A retired weight keeps its place among them,
    /// since a stored run draws the same candidates again only in a space of as many dimensions.
    fn check(&self) -> Result<(&Weights, Vec<&'static str>), InputError> {
        let start = self.start.weights().ok_or_else(|| InputError::new("only `bot` has weights to tune"))?;
        let tunable = || Weights::ALL.iter().filter(|weight| weight.is_tunable).map(|weight| weight.name);
        let find = |name: &String| {
            let name = canonical(name);
            let found = tunable().chain(Weights::RETIRED.iter().copied()).find(|&known| known == name);
            found.ok_or_else(|| match start.get(&name) {
                Some(_) => InputError::new(format!("{name} is a switch or a budget, which tuning does not move")),
                None => InputError::new(format!(
                    "there is no tunable weight {}{}",
                    quote(&name),
                    did_you_mean(&name, tunable())
                )),
            })
        };
        let moved = if self.names.is_empty() {
            tunable().collect()
        } else {
            self.names.iter().map(find).collect::<Result<_, _>>()?
        };
        limits::check_count("generations", self.generations as usize, MAX_GENERATIONS)?;
        let games = [self.population, self.games, self.generations.max(1)]
            .iter()
            .fold(1_usize, |all, &n| all.saturating_mul(n as usize));
        limits::check_count("games", games.saturating_add(2 * self.check_games as usize), MAX_GAMES)?;
        let fault = match () {
            () if self.pool.is_empty() || self.positions.is_empty() => "tuning needs an opponent and a position",
            () if self.pool.iter().any(Entrant::is_by_hand) => "a `listen` player can play only single games",
            () if self.population < 4 || self.games < 1 => "a generation needs four candidates and one game",
            () if self.check_games < 2 => "the check needs two games",
            () if !(self.step > 0.0 && self.step <= 2.0) => "the step must be above 0 and at most 2",
            () => return Ok((start, moved)),
        };
        Err(InputError::new(fault))
    }

    /// Has each candidate play the games of these numbers, and returns its margins. Adds the games to `keys`.
    fn play(
        &self,
        venue: &Venue,
        journal: &mut Journal,
        keys: &mut Vec<String>,
        candidates: &[Entrant],
        numbers: std::ops::Range<u64>,
        progress: (u64, u64),
    ) -> Result<Vec<Vec<f64>>, Error> {
        let key = |candidate: &Entrant, number: u64| format!("{}, game {number}", candidate.name());
        let entry =
            |c: &Entrant, number| Entry { key: key(c, number), stem: key(c, number), game: self.game(c, number).0 };
        let games = candidates.iter().flat_map(|c| numbers.clone().map(move |number| entry(c, number)));
        keys.extend(games.clone().map(|entry| entry.key));
        venue.complete(journal, games, progress, |_| false)?;
        let margin = |c: &Entrant, number: u64| Some(journal.get(&key(c, number))?.margin(self.game(c, number).1));
        Ok(candidates.iter().map(|c| numbers.clone().filter_map(|number| margin(c, number)).collect()).collect())
    }

    /// A candidate's game of some number, and its side in it.
    fn game(&self, candidate: &Entrant, number: u64) -> (Game, usize) {
        let positions = self.positions.len() as u64;
        let opponents = self.pool.len() as u64;
        let position = self.positions[(number % positions) as usize];
        let opponent = &self.pool[(number / positions % opponents) as usize];
        let side = (number / positions / opponents % 2) as usize;
        let mut players = [candidate.clone(), opponent.plain()];
        players.swap(0, side);
        let ticks = self.conditions.ticks.or(Some(position.ticks().min(LONGEST_GAME)));
        let conditions = Conditions { scenario: position, ticks, ..self.conditions };
        (Game { players, conditions, seed: self.seed.wrapping_add(number) }, side)
    }
}

/// The weights at a point of the search, to four digits.
fn scaled(start: &Weights, moved: &[&str], point: &[f64]) -> Result<Weights, InputError> {
    let mut weights = start.clone();
    for (&name, exponent) in moved.iter().zip(point) {
        let value = start.get(name).unwrap_or_default() * libm::exp(*exponent);
        let most = Weights::ALL.iter().find(|weight| weight.name == name).map_or(0.0, |weight| weight.most);
        weights.set(name, format!("{value:.3e}").parse().unwrap_or(value).min(most))?;
    }
    Ok(weights)
}
