//! What playtests say about the slope, the locations and the parameter tables.

use std::collections::HashMap;

use minmaxer_director::config::{HIGHEST_LEVEL, LOWEST_LEVEL};
use minmaxer_director::{Config, InputError};
use minmaxer_text::counted;
use minmaxer_text::limits::check_count;
use minmaxer_text::quote;
use serde::Serialize;

use super::fit::{Fit, Normal, Observation};
use crate::metrics::mean;
use crate::playtest::{LocationWins, Playtest, Tables, Wins};

const FEWEST_ATTEMPTS: u32 = 20;
const MOST_LOCATIONS: usize = 500;
/// Standard deviations to each end of a 95% interval.
const Z_95: f64 = 1.96;
/// The variance of a prior that leaves a coefficient to the data.
const VAGUE: f64 = 25.0;
/// The spreads of players and of locations are estimated in so many rounds. Each starts from this variance, which goes
/// on counting for this many players or locations.
const SPREAD_ROUNDS: usize = 12;
const USUAL_SPREAD: f64 = 1.0;
const USUAL_SPREAD_WEIGHT: f64 = 1.0;
/// A place is a spike or a lull if it is clearly unlike the others, and by this many levels or more.
const SPIKE_LEVELS: f64 = 0.5;
/// A range of levels is too weak or too strong if its slope is clearly off the overall one by this factor.
const UNEVEN: f64 = 1.5;
const BAND_EDGES: [f64; 5] = [LOWEST_LEVEL, -1.5, 0.0, 2.5, HIGHEST_LEVEL];
/// Levels from a bound within which an attempt counts as played at it.
const AT_THE_BOUND: f64 = 0.25;
/// The slopes that a fitted config may have.
const SLOPES: [f64; 2] = [0.05, 10.0];
/// A fit never raises the drift past this.
const MOST_DRIFT: f64 = 0.06;

/// An estimate with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Interval {
    /// The likeliest value.
    pub mean: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl From<Normal> for Interval {
    fn from(Normal { mean, variance }: Normal) -> Self {
        let half = Z_95 * variance.sqrt();
        Self { mean, low: mean - half, high: mean + half }
    }
}

impl std::fmt::Display for Interval {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:.2} ({:.2} to {:.2})", self.mean, self.low, self.high)
    }
}

/// How hard a location is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlaceFit {
    /// Its name.
    pub location: String,
    /// The attempts there.
    #[serde(flatten)]
    pub wins: Wins,
    /// The log-odds by which it is harder than the usual location. Few attempts draw it towards 0.
    pub offset: Interval,
}

/// How much a level counts in one range of levels.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Band {
    /// The lowest and the highest level of the range.
    pub levels: [f64; 2],
    /// The attempts that were played in it. One at the edge of two ranges counts in the higher.
    #[serde(flatten)]
    pub wins: Wins,
    /// The log-odds of winning that one level takes there.
    pub slope: Interval,
}

/// Something that the game's maker should look at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// One of `spike`, `lull`, `too_weak`, `too_strong`, `unsure` and `other_tables`.
    pub kind: &'static str,
    /// The finding in words.
    pub text: String,
}

/// A fit of `chance to win = logistic(player's skill - location's offset - slope * level)` to playtests.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The logs, each of which is taken as one player.
    pub players: usize,
    /// The attempts that were won or lost.
    #[serde(flatten)]
    pub wins: Wins,
    /// The log-odds of winning that one level takes.
    pub slope: Interval,
    /// The locations, in the order in which the logs first reach them.
    pub locations: Vec<PlaceFit>,
    /// The ranges of levels in which attempts were played.
    pub bands: Vec<Band>,
    /// Spikes, lulls, and faults of the parameter tables.
    pub findings: Vec<Finding>,
    /// The config, with the fitted slope, offsets and starting level if the slope is clearly above 0.
    #[serde(skip)]
    pub config: Config,
}

/// The shared coefficients are the usual player's skill, then the slopes, then the locations' offsets.
struct Model {
    players: Vec<Vec<Observation>>,
    slopes: Vec<Normal>,
    locations: usize,
}

impl Model {
    fn new(playtests: &[Playtest], locations: &[LocationWins], edges: &[f64], slope: Normal) -> Self {
        let index: HashMap<_, _> = locations.iter().map(|place| &place.location).zip(edges.len()..).collect();
        let observe = |playtest: &Playtest| {
            let observations = playtest.decided().map(|(raid, won)| {
                let climbed = |band: &[f64]| 0_f64.clamp(band[0], band[1]) - raid.level.clamp(band[0], band[1]);
                let levels = (1..).zip(edges.windows(2).map(climbed));
                Observation { terms: levels.chain([(0, 1.0), (index[&raid.location], -1.0)]).collect(), won }
            });
            observations.collect()
        };
        Self {
            players: playtests.iter().map(observe).collect(),
            slopes: vec![slope; edges.len() - 1],
            locations: locations.len(),
        }
    }

    /// Alternates between fitting, and estimating how much players and locations differ.
    fn fit(&self) -> Fit {
        let priors = |location_spread: f64| {
            let offsets = vec![Normal::around_zero(location_spread); self.locations];
            [&[Normal::around_zero(VAGUE)], &self.slopes[..], &offsets].concat()
        };
        // A coefficient counts as far as the data have narrowed it, which settles in far fewer rounds than plain EM.
        let spread = |effects: &[Normal], before: f64| {
            let squares: f64 = effects.iter().map(|effect| effect.mean * effect.mean).sum();
            let known: f64 = effects.iter().map(|effect| 1.0 - effect.variance / before).sum();
            (squares + USUAL_SPREAD_WEIGHT * USUAL_SPREAD) / (known + USUAL_SPREAD_WEIGHT)
        };
        let mut player_spread = USUAL_SPREAD;
        let mut location_spread = USUAL_SPREAD;
        let mut fit =
            Fit { shared: priors(USUAL_SPREAD), players: vec![Normal::around_zero(USUAL_SPREAD); self.players.len()] };
        for _ in 0..SPREAD_ROUNDS {
            fit.refine(&self.players, &priors(location_spread), player_spread);
            player_spread = spread(&fit.players, player_spread);
            location_spread = spread(&fit.shared[1 + self.slopes.len()..], location_spread);
        }
        fit
    }
}

impl Calibration {
    /// Fits the playtests, and writes the result into a copy of `config`. Only attempts that were played under its
    /// parameter values count.
    ///
    /// # Errors
    /// If they hold under 20 attempts that were won or lost, or over 500 locations, or if one is of another game.
    pub fn fit(playtests: &[Playtest], config: &Config) -> Result<Self, InputError> {
        let played = wins_at(playtests, &|_| true).attempts;
        let playtests = &played_under(&Tables::of(config), playtests)?;
        let places = LocationWins::of(playtests);
        check_count("locations to calibrate", places.len(), MOST_LOCATIONS)?;
        let wins = wins_at(playtests, &|_| true);
        let left_out = (played > wins.attempts).then(|| {
            let count = played - wins.attempts;
            format!("{count} more were played under other parameter values than the fitted config's, and are left out")
        });
        if wins.attempts < FEWEST_ATTEMPTS {
            let held = format!(
                "a fit needs {FEWEST_ATTEMPTS} attempts that were won or lost, and the logs hold {}",
                wins.attempts
            );
            return Err(InputError::new(left_out.iter().fold(held, |held, more| format!("{held}; {more}"))));
        }
        let guess = Normal { mean: config.adaptive.slope, variance: VAGUE };
        let fit = Model::new(playtests, &places, &[LOWEST_LEVEL, HIGHEST_LEVEL], guess).fit();
        let slope = fit.shared[1];
        let by_band = Model::new(playtests, &places, &BAND_EDGES, Normal { variance: USUAL_SPREAD, ..slope }).fit();
        let band = |(edges, &slope): (&[f64], &Normal)| Band {
            levels: [edges[0], edges[1]],
            wins: wins_at(playtests, &|level| is_in_band(level, edges)),
            slope: slope.into(),
        };
        let place = |(place, &offset): (LocationWins, &Normal)| PlaceFit {
            location: place.location,
            wins: place.all,
            offset: offset.into(),
        };
        let mut calibration = Self {
            players: playtests.len(),
            wins,
            slope: slope.into(),
            locations: places.into_iter().zip(&fit.shared[2..]).map(place).collect(),
            bands: BAND_EDGES
                .windows(2)
                .zip(&by_band.shared[1..])
                .map(band)
                .filter(|band| band.wins.attempts > 0)
                .collect(),
            findings: Vec::new(),
            config: config.clone(),
        };
        if let Some(more) = left_out {
            calibration.note("other_tables", format!("The fit is of {}; {more}.", counted(wins.attempts, "attempt")));
        }
        if calibration.slope.low > 0.0 {
            calibration.write_config(fit.shared[0].mean + mean(fit.players.iter().map(|player| player.mean)));
            calibration.judge_places();
            calibration.judge_bands();
        } else {
            let text = "The logs do not show that a higher level is harder, so the config is unchanged. Either they are too few \
                        or too alike in level, or the parameter tables are too weak to matter.";
            calibration.note("unsure", text.to_owned());
        }
        calibration.judge_bounds(playtests);
        Ok(calibration)
    }

    fn note(&mut self, kind: &'static str, text: String) {
        self.findings.push(Finding { kind, text });
    }

    fn write_config(&mut self, usual_skill: f64) {
        let rounded = |value: f64| (value * 100.0).round() / 100.0 + 0.0;
        let rule = &mut self.config.adaptive;
        let slope = rounded(self.slope.mean.clamp(SLOPES[0], SLOPES[1]));
        // On a steeper slope the same change of skill is fewer levels. More drift keeps the level following as quickly.
        let steeper = (slope / rule.slope).max(1.0);
        rule.drift = (rule.drift * steeper * steeper).min(rule.drift.max(MOST_DRIFT));
        rule.slope = slope;
        let suited = (usual_skill - libm::log(rule.target / (1.0 - rule.target))) / rule.slope;
        rule.start_level = rounded(suited).clamp(rule.min_level, rule.max_level);
        rule.offsets.extend(self.locations.iter().map(|place| (place.location.clone(), rounded(place.offset.mean))));
    }

    fn judge_places(&mut self) {
        for PlaceFit { location, offset, .. } in self.locations.clone() {
            let levels = offset.mean / self.slope.mean;
            let name = quote(&location);
            if offset.low > 0.0 && levels >= SPIKE_LEVELS {
                self.note(
                    "spike",
                    format!("{name} is a spike: it is {levels:.1} levels harder than the usual location."),
                );
            } else if offset.high < 0.0 && levels <= -SPIKE_LEVELS {
                self.note(
                    "lull",
                    format!("{name} is a lull: it is {:.1} levels easier than the usual location.", -levels),
                );
            }
        }
    }

    fn judge_bands(&mut self) {
        for Band { levels: [low, high], slope, .. } in self.bands.clone() {
            let effect = format!(
                "From level {low} to {high}, a level takes {:.2} log-odds, against {:.2} overall",
                slope.mean, self.slope.mean
            );
            if slope.high < self.slope.mean / UNEVEN {
                self.note(
                    "too_weak",
                    format!("{effect}. The parameter tables are too weak there: spread their values out."),
                );
            } else if slope.low > self.slope.mean * UNEVEN {
                self.note(
                    "too_strong",
                    format!("{effect}. The parameter tables are too strong there: bring their values together."),
                );
            }
        }
    }

    /// Players who stay off the target at a bound are beyond what the tables can answer.
    fn judge_bounds(&mut self, playtests: &[Playtest]) {
        let rule = self.config.adaptive.clone();
        let excess = |wins: Wins| {
            (wins.share() - rule.target) * (f64::from(wins.attempts) / (rule.target * (1.0 - rule.target))).sqrt()
        };
        let seen = |wins: Wins| format!("players won {:.0}% of {} attempts", 100.0 * wins.share(), wins.attempts);
        let top = wins_at(playtests, &|level| level >= rule.max_level - AT_THE_BOUND);
        if excess(top) > Z_95 {
            self.note(
                "too_weak",
                format!("The tables are too weak at the top: at level {}, {}.", rule.max_level, seen(top)),
            );
        }
        let bottom = wins_at(playtests, &|level| level <= rule.min_level + AT_THE_BOUND);
        if excess(bottom) < -Z_95 {
            self.note(
                "too_strong",
                format!("The tables are too strong at the bottom: at level {}, {}.", rule.min_level, seen(bottom)),
            );
        }
    }
}

/// The playtests without the attempts that were played under other values, at which a level meant something else.
fn played_under(tables: &Tables, playtests: &[Playtest]) -> Result<Vec<Playtest>, InputError> {
    if let Some(other) = playtests.iter().find(|playtest| Tables::of(&playtest.config).are_of_another_game(tables)) {
        let cause = "this log is of another game: it has no parameter in common with the config that is fitted";
        return Err(InputError::new(cause).in_file(&other.name));
    }
    let mut kept = playtests.to_vec();
    for playtest in &mut kept {
        playtest.raids.retain(|raid| raid.tables.agree_with(tables));
    }
    kept.retain(|playtest| !playtest.raids.is_empty());
    Ok(kept)
}

fn is_in_band(level: f64, edges: &[f64]) -> bool {
    edges[0] <= level && (level < edges[1] || edges[1] == HIGHEST_LEVEL)
}

fn wins_at(playtests: &[Playtest], counts: &dyn Fn(f64) -> bool) -> Wins {
    let mut wins = Wins::default();
    for (_, won) in playtests.iter().flat_map(Playtest::decided).filter(|(raid, _)| counts(raid.level)) {
        wins.add(won);
    }
    wins
}
