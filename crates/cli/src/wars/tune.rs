//! `minmaxer wars tune`.

use std::path::PathBuf;

use minmaxer_wars_arena::{Entrant, Position, Tuning};

use super::play::ConditionFlags;
use super::venue::VenueFlags;
use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
pub struct Tune {
    /// Keep finished games here, so that the same command resumes, and write the result as weights.toml
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The bot to start from
    #[arg(long, value_name = "PLAYER", default_value = "bot")]
    start: String,
    /// An opponent; give it again for each
    #[arg(long, value_name = "PLAYER", default_values = ["bot", "rush", "phalanx"])]
    against: Vec<String>,
    /// Move only these weights [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// The kinds of game, played in turn: skirmish (1,200 ticks), midgame (3,500), whole (9,000 from the usual start)
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', default_value = "skirmish,midgame", value_parser = position)]
    positions: Vec<Position>,
    /// The generations of the search
    #[arg(long, value_name = "N", default_value_t = 10)]
    generations: u32,
    /// The candidates in each
    #[arg(long, value_name = "N", default_value_t = 12)]
    population: u32,
    /// The games of each candidate
    #[arg(long, value_name = "N", default_value_t = 6)]
    games: u32,
    /// The games on fresh seeds in which the result is compared with the start
    #[arg(long, value_name = "N", default_value_t = 40)]
    check_games: u32,
    /// The first step: 0.25 moves each weight by about a quarter
    #[arg(long, value_name = "SIZE", default_value_t = 0.25)]
    step: f64,
    #[command(flatten)]
    conditions: ConditionFlags,
    /// Decides the candidates and the maps
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    venue: VenueFlags,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

fn position(text: &str) -> Result<Position, &'static str> {
    serde_json::from_value(minmaxer_text::fold(text).into()).map_err(|_| "the kinds are skirmish, midgame and whole")
}

impl Tune {
    pub fn run(self) -> Outcome {
        let pool = self.against.iter().map(|player| Entrant::parse(player)).collect::<Result<_, _>>()?;
        let mut tuning = Tuning::new(Entrant::parse(&self.start)?, pool);
        (tuning.names, tuning.positions, tuning.conditions) = (self.only, self.positions, self.conditions.conditions());
        (tuning.seed, tuning.step, tuning.population, tuning.games) =
            (self.seed, self.step, self.population, self.games);
        (tuning.generations, tuning.check_games) = (self.generations, self.check_games);
        let tuned = self.venue.run(Some(&self.out), |venue| tuning.run(venue))?;
        let path = self.out.join("weights.toml");
        minmaxer_files::write_atomic(&path, tuned.weights.to_toml().as_bytes())?;
        if self.json {
            return output::json(&tuned);
        }
        let generations: Vec<String> = tuned.generations.iter().map(|margin| format!("{margin:+.3}")).collect();
        say!("Mean margin (-1 to 1) by generation: {}", generations.join(" "))?;
        let ([low, high], games) = (tuned.gain_interval, tuned.check_games);
        say!(
            "In {games} games on fresh seeds, the start had {:+.3} and the result {:+.3}.",
            tuned.start_margin,
            tuned.tuned_margin
        )?;
        let verdict = match () {
            () if low > 0.0 => "better",
            () if high < 0.0 => "worse",
            () => "not shown to differ",
        };
        say!("The gain is {low:+.3} to {high:+.3} (95%), so the result is {verdict}.")?;
        say!("Play it as bot:{}", path.display())
    }
}
