//! `minmaxer wars tune`.

use std::path::{Path, PathBuf};

use minmaxer_text::InputError;
use minmaxer_wars_arena::{Gain, Tuned, Tuning};
use minmaxer_wars_bot::Weights;
use minmaxer_wars_engine::Scenario;

use super::flags::{ConditionFlags, player, players};
use super::report::tally;
use super::venue::VenueFlags;
use crate::failure::Outcome;
use crate::{output, saving};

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
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', default_value = "skirmish,midgame")]
    positions: Vec<Scenario>,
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

impl Tune {
    pub fn run(self) -> Outcome {
        let mut tuning = Tuning::new(player(&self.start)?, players(&self.against)?);
        tuning.names = self.only;
        tuning.positions = self.positions;
        tuning.conditions = self.conditions.conditions(Scenario::Whole);
        tuning.seed = self.seed;
        tuning.step = self.step;
        tuning.population = self.population;
        tuning.games = self.games;
        tuning.generations = self.generations;
        tuning.check_games = self.check_games;
        let usual = self.out.join("weights.toml");
        if self.out.is_dir() {
            saving::check(&usual)?;
        }
        let tuned = self.venue.run(Some(&self.out), |venue| tuning.run(&venue))?;
        let saved = save(&self.out, &usual, &tuned);
        let shown = if self.json { output::json(&tuned) } else { show(&tuned, &self.start, saved.as_deref().ok()) };
        saved.and(shown)
    }
}

/// Saves the result over an earlier one, but beside a file that may hold someone's edits. Returns where.
fn save(folder: &Path, usual: &Path, tuned: &Tuned) -> Outcome<PathBuf> {
    let others = (2..100).map(|number| folder.join(format!("weights-{number}.toml")));
    for path in [usual.to_owned()].into_iter().chain(others) {
        // Not through `minmaxer_files`, which would make the file an input.
        let text = path.is_file().then(|| std::fs::read_to_string(&path).unwrap_or_default());
        if text.as_ref().is_none_or(|text| Tuned::is_unedited(text)) {
            saving::save(&path, tuned.to_toml())?;
            return Ok(path);
        }
        if text.is_some_and(|text| Weights::from_toml(&text).is_ok_and(|found| found == tuned.weights)) {
            return Ok(path);
        }
        output::warn(format_args!("{} may hold your edits, so it is left as it is", path.display()));
    }
    Err(InputError::new("there is no free name for the result").in_file(folder.display()).into())
}

fn show(tuned: &Tuned, start: &str, path: Option<&Path>) -> Outcome {
    let generations: Vec<String> = tuned.generations.iter().map(|margin| format!("{margin:+.3}")).collect();
    say!("Games: {}.", tally(tuned.tally))?;
    say!("Mean margin (-1 to 1) by generation: {}", generations.join(" "))?;
    let Tuned { check_games, start_margin, tuned_margin, gain_interval: [low, high], .. } = tuned;
    say!("In {check_games} games on fresh seeds, the start had {start_margin:+.3} and the result {tuned_margin:+.3}.")?;
    let verdict = match tuned.verdict {
        Gain::Better => "better",
        Gain::Worse => "worse",
        Gain::Undecided => "not shown to differ",
    };
    say!("The gain is {low:+.3} to {high:+.3} (95%), so the result is {verdict}.")?;
    let Some(path) = path.map(Path::display) else { return Ok(()) };
    match tuned.verdict {
        Gain::Better => say!("Play it as bot:{path}"),
        Gain::Worse => say!("Keep {start}. The result is saved in {path} only for the record."),
        Gain::Undecided => say!("Keep {start}, or ask for more --check-games. The result is saved in {path}."),
    }
}
