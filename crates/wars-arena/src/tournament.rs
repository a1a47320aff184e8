//! Everyone against everyone, in pairs of games with the sides swapped.

use minmaxer_text::{InputError, limits};
use minmaxer_wars_engine::{RuleSet, Scenario};
use serde::{Deserialize, Serialize};

use crate::journal::{Journal, MAX_GAMES, Plan, Tally};
use crate::runner::Entry;
use crate::stats::{Sprt, SprtResult, Verdict, ratings};
use crate::{Conditions, Entrant, Error, Game, GameResult, Venue};

const MAX_PLAYERS: usize = 64;

/// A tournament to be played.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tournament {
    /// Two or more.
    pub players: Vec<Entrant>,
    /// The rules and limits.
    pub conditions: Conditions,
    /// Games `2k` and `2k + 1` of each pair of players share the seed `seed + k`.
    pub seed: u64,
    /// The games for each pair of players. A resumed tournament may ask for more or fewer.
    #[serde(skip)]
    pub games: u32,
    /// For two players: stops as soon as this test decides.
    #[serde(skip)]
    pub sprt: Option<Sprt>,
}

/// How a tournament went.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The rule set.
    pub rules: RuleSet,
    /// The games that count.
    pub games: usize,
    /// In the order given.
    pub players: Vec<Standing>,
    /// In the order of the schedule, whatever order they finished in.
    pub results: Vec<Encounter>,
    /// The test, if one was asked for.
    pub sprt: Option<SprtResult>,
    /// Where the games started.
    pub scenario: Scenario,
    /// How many of the games were played just now, and how many the folder already held.
    #[serde(flatten)]
    pub tally: Tally,
}

impl Standings {
    /// The games that one player won, drew and lost against another.
    pub fn record(&self, player: usize, opponent: usize) -> [u32; 3] {
        let mut counts = [0; 3];
        let is_theirs = |game: &&Encounter| game.players == [player, opponent] || game.players == [opponent, player];
        for game in self.results.iter().filter(is_theirs) {
            counts[game.winner.map_or(1, |side| if game.players[side] == player { 0 } else { 2 })] += 1;
        }
        counts
    }
}

/// One player's record.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub name: String,
    /// The games that it played.
    pub games: u32,
    /// Those that it won.
    pub wins: u32,
    /// Those that it drew.
    pub draws: u32,
    /// Those that it lost.
    pub losses: u32,
    /// Those in which it crashed.
    pub crashes: u32,
    /// The most CPU time that it used in one.
    pub max_cpu_seconds: f64,
    /// Its most likely rating, where the players average 0.
    pub elo: f64,
    /// The lower end of the rating's 95% interval.
    pub elo_low: f64,
    /// The upper end.
    pub elo_high: f64,
    /// Whether the interval is open below: a clean sweep leaves no lower limit, and `elo_low` is then not one.
    pub elo_low_open: bool,
    /// Whether it is open above.
    pub elo_high_open: bool,
}

/// One game of a tournament. Each pair is player 1, then player 2.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Encounter {
    /// Indices into the tournament's players.
    pub players: [usize; 2],
    /// The seed.
    pub seed: u64,
    /// The scores.
    pub scores: [u32; 2],
    /// 0 for player 1, 1 for player 2, or none for a draw.
    pub winner: Option<usize>,
    /// Who crashed.
    pub crashed: [bool; 2],
}

/// A game's place in the schedule.
#[derive(Clone, Copy)]
struct Fixture {
    players: [usize; 2],
    seed: u64,
}

impl Fixture {
    fn key(self) -> String {
        format!("{} v {}, seed {}", self.players[0], self.players[1], self.seed)
    }

    /// Files are for people, who see the players numbered from 1.
    fn stem(self) -> String {
        format!("{}v{}-seed{}", self.players[0] + 1, self.players[1] + 1, self.seed)
    }
}

impl Plan for Tournament {
    const FORMAT: &str = "minmaxer-wars-tournament";

    fn players(&mut self) -> Vec<&mut Entrant> {
        self.players.iter_mut().collect()
    }

    fn differs_in(&self, asked: &Self) -> Option<&'static str> {
        let checks =
            [(self.conditions == asked.conditions, "rules, scenario or limits"), (self.seed == asked.seed, "seeds")];
        checks.into_iter().find_map(|(is_same, setting)| (!is_same).then_some(setting))
    }
}

impl Tournament {
    /// Twenty whole games a pair under the final's rules, from seed 1.
    pub fn new(players: Vec<Entrant>) -> Self {
        Self { players, conditions: Conditions::default(), seed: 1, games: 20, sprt: None }
    }

    /// Plays what the venue's folder does not yet hold. The result does not depend on the runner or on interruptions.
    ///
    /// # Errors
    /// If the settings are impossible, the folder holds another run, a game cannot be played, or the run is stopped.
    pub fn run(&self, venue: &Venue) -> Result<Standings, Error> {
        self.check()?;
        let (mut journal, stored) = venue.open(self.clone())?;
        let fixtures = self.fixtures();
        let games = fixtures.iter().map(|fixture| {
            let game = Game::new(fixture.players.map(|player| stored.players[player].plain()));
            let game = Game { conditions: self.conditions, seed: fixture.seed, ..game };
            Entry { key: fixture.key(), stem: fixture.stem(), game }
        });
        let mut test = self.sprt.map(|sprt| Sequence { sprt, pairs: [0; 5], games: 0 });
        let is_decided = |journal: &Journal| test.as_mut().is_some_and(|test| test.follow(&fixtures, journal));
        venue.complete(&mut journal, games, (0, fixtures.len() as u64), is_decided)?;
        let was_decided = test.as_mut().is_some_and(|test| test.follow(&fixtures, &journal));
        let counted = test.as_ref().filter(|_| was_decided).map_or(fixtures.len(), |test| test.games);
        let played = fixtures[..counted].iter().filter_map(|fixture| Some((*fixture, journal.get(&fixture.key())?)));
        let tally = journal.tally(fixtures[..counted].iter().map(|fixture| fixture.key()));
        Ok(self.standings(played, tally, test.map(|test| test.sprt.test(test.pairs))))
    }

    fn check(&self) -> Result<(), InputError> {
        let count = self.players.len();
        limits::check_count("players", count, MAX_PLAYERS)?;
        limits::check_count(
            "games",
            (count * count.saturating_sub(1) / 2).saturating_mul(self.games as usize),
            MAX_GAMES,
        )?;
        let fault = match () {
            () if count < 2 || self.games == 0 => "a tournament needs two players and one game",
            () if self.sprt.is_some() && count != 2 => "a sequential test is for two players",
            () if self.players.iter().any(Entrant::is_by_hand) => "a `listen` player can play only single games",
            () => return Ok(()),
        };
        Err(InputError::new(fault))
    }

    /// Round by round, so that an unfinished tournament is still even.
    fn fixtures(&self) -> Vec<Fixture> {
        let count = self.players.len();
        let pairs = || (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)));
        let round = |game: u32| {
            let seed = self.seed.wrapping_add((game / 2).into());
            pairs().map(move |(a, b)| Fixture { players: if game.is_multiple_of(2) { [a, b] } else { [b, a] }, seed })
        };
        (0..self.games).flat_map(round).collect()
    }

    fn standings<'a>(
        &self,
        played: impl Iterator<Item = (Fixture, &'a GameResult)>,
        tally: Tally,
        sprt: Option<SprtResult>,
    ) -> Standings {
        let named = |entrant: &Entrant| Standing { name: entrant.name().to_owned(), ..Standing::default() };
        let mut players: Vec<Standing> = self.players.iter().map(named).collect();
        let mut points = vec![vec![0.0; players.len()]; players.len()];
        let mut results = Vec::new();
        for (fixture, result) in played {
            for (side, seat) in result.players.iter().enumerate() {
                let player = &mut players[fixture.players[side]];
                let halves = half_points(result, side);
                *[&mut player.losses, &mut player.draws, &mut player.wins][halves] += 1;
                player.games += 1;
                player.crashes += u32::from(seat.crashed);
                player.max_cpu_seconds = player.max_cpu_seconds.max(seat.cpu_seconds);
                points[fixture.players[side]][fixture.players[1 - side]] += halves as f64 / 2.0;
            }
            let crashed = result.players.each_ref().map(|seat| seat.crashed);
            results.push(Encounter {
                players: fixture.players,
                seed: fixture.seed,
                scores: result.scores,
                winner: result.winner,
                crashed,
            });
        }
        let tenths = |elo: f64| (elo * 10.0).round() / 10.0 + 0.0;
        for (player, rating) in players.iter_mut().zip(ratings(&points)) {
            player.elo = tenths(rating.elo);
            player.elo_low = tenths(rating.low);
            player.elo_high = tenths(rating.high);
            player.elo_low_open = rating.low_open;
            player.elo_high_open = rating.high_open;
        }
        let Conditions { rules, scenario, .. } = self.conditions;
        Standings { rules, games: results.len(), players, results, sprt, scenario, tally }
    }
}

fn half_points(result: &GameResult, side: usize) -> usize {
    result.winner.map_or(1, |winner| if winner == side { 2 } else { 0 })
}

/// A sequential test, which takes pairs in the order of the schedule so that quick games cannot bias it.
struct Sequence {
    sprt: Sprt,
    pairs: [u32; 5],
    games: usize,
}

impl Sequence {
    /// Takes in the pairs that are next and finished, and returns whether the test has decided.
    fn follow(&mut self, fixtures: &[Fixture], journal: &Journal) -> bool {
        while self.sprt.test(self.pairs).verdict == Verdict::Undecided {
            let result = |side: usize| Some(half_points(journal.get(&fixtures.get(self.games + side)?.key())?, side));
            let Some((first, second)) = result(0).zip(result(1)) else { return false };
            self.pairs[first + second] += 1;
            self.games += 2;
        }
        true
    }
}
