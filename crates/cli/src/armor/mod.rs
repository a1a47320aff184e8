//! `minmaxer armor`.

mod charms;
mod family;
mod flags;
mod install;
mod levels;
mod points;
mod run;
mod tables;
mod text;

use clap::builder::RangedU64ValueParser;
use minmaxer_armor::{LEVEL_SAMPLE_FILES, Language, LevelGame, Options, SAMPLE_FILES, Sort, limits};

use crate::failure::Outcome;
use crate::sample::Sample;
use family::{Family, Question};
use flags::WornFlags;
use run::Asking;
use tables::Tables;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    OnGame(Box<OnGame>),
    /// Download a game's tables, so that --game finds them
    Install(install::Install),
}

#[derive(clap::Subcommand)]
pub enum OnGame {
    /// List the best sets that give some skills, or the changes that would if none does
    Search {
        #[command(flatten)]
        asking: Asking,
        /// How many sets to list
        #[arg(long, value_name = "N", default_value_t = 10, help_heading = "Results", value_parser = RangedU64ValueParser::<usize>::new().range(1..=limits::SETS as u64))]
        limit: usize,
        /// Rank by fully upgraded defence, by defence as forged, by free slots, or by damage
        #[arg(long, value_name = "defence|forged|slots|damage", default_value_t, help_heading = "Results")]
        sort: Sort,
        /// In JSON too, say what would make a failed query succeed
        #[arg(long, help_heading = "Results")]
        explain: bool,
        /// In text, list sets that differ in one interchangeable piece one by one, as JSON does
        #[arg(long, help_heading = "Results")]
        no_fold: bool,
        /// List the materials of each set
        #[arg(long, help_heading = "Results")]
        materials: bool,
    },
    /// List the further skills that could each be added
    Extra(Asking),
    /// List the weakest legal charms that would make the skills fit, the likeliest first
    Charms(Asking),
    /// Total a set that you name, and fill its free slots
    Check {
        #[command(flatten)]
        worn: WornFlags,
        #[command(flatten)]
        asking: Asking,
        /// List the materials of the set
        #[arg(long, help_heading = "Results")]
        materials: bool,
    },
    /// List a game's skills, or find them by part of a name
    Skills {
        /// Part of the name of a skill, a tree or a category, in any language of the game
        text: Vec<String>,
        #[command(flatten)]
        tables: Tables,
        /// The language of names
        #[arg(long, value_name = "en|ja", default_value_t)]
        lang: Language,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::OnGame(command) => {
                let folder = command.tables().read()?;
                if folder.files.iter().any(|(path, _)| LevelGame::is_marked_by(path)) {
                    return command.run(&LevelGame::load(&folder.files).map_err(|error| folder.blame(error))?);
                }
                command.run(&points::load(&folder)?)
            }
            Self::Install(install) => install.run(),
        }
    }
}

impl OnGame {
    fn tables(&self) -> &Tables {
        match self {
            Self::Search { asking, .. } | Self::Extra(asking) | Self::Charms(asking) | Self::Check { asking, .. } => {
                &asking.tables
            }
            Self::Skills { tables, .. } => tables,
        }
    }

    fn run(self, game: &impl Family) -> Outcome {
        let mut options = Options::default();
        match self {
            Self::Search { asking, limit, sort, explain, no_fold, materials } => {
                options.limit = limit;
                options.sort = sort;
                options.materials = materials;
                options.explain = explain || !asking.json;
                options.fold = !no_fold && !asking.json;
                asking.run(game, Question::Sets, options)
            }
            Self::Extra(asking) => asking.run(game, Question::Extra, options),
            Self::Charms(asking) => asking.run(game, Question::Charms, options),
            Self::Check { worn, asking, materials } => {
                options.materials = materials;
                asking.run(game, Question::Check(worn), options)
            }
            Self::Skills { text, lang, json, .. } => game.print_skills(&text.join(" "), lang, json),
        }
    }
}

pub fn demo() -> Outcome {
    points::demo()?;
    levels::demo()
}

pub fn samples() -> Outcome<Vec<Sample>> {
    let older = SAMPLE_FILES.iter().map(|(path, bytes)| (format!("armor/{path}"), bytes.to_vec()));
    let newer = LEVEL_SAMPLE_FILES.iter().map(|(path, bytes)| (format!("armor-levels/{path}"), bytes.to_vec()));
    Ok(older.chain(newer).collect())
}
