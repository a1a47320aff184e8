//! `minmaxer armor`.

mod flags;
mod install;
mod run;
mod tables;
mod text;

use clap::builder::RangedU64ValueParser;
use minmaxer_armor::{Game, Language, Options, Query, SAMPLE_FILES, Sort, limits, unwatched};

use crate::failure::Outcome;
use crate::output;
use crate::sample::Sample;
use run::{Asking, Question};
use tables::Tables;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the best sets that give some skills, or the changes that would if none does
    Search {
        #[command(flatten)]
        asking: Asking,
        /// How many sets to list
        #[arg(long, value_name = "N", default_value_t = 10, help_heading = "Results", value_parser = RangedU64ValueParser::<usize>::new().range(1..=limits::SETS as u64))]
        limit: usize,
        /// Rank by final defence, or by free slots and then defence
        #[arg(long, value_name = "defence|slots", default_value_t, help_heading = "Results")]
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
    /// List the weakest legal charms that would make the skills fit
    Charms(Asking),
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
    /// Download a game's tables, so that --game finds them
    Install(install::Install),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Search { asking, limit, sort, explain, no_fold, materials } => {
                let mut options = Options::default();
                (options.limit, options.sort, options.materials) = (limit, sort, materials);
                (options.explain, options.fold) = (explain || !asking.json, !no_fold && !asking.json);
                asking.run(Question::Sets, options)
            }
            Self::Extra(asking) => asking.run(Question::Extra, Options::default()),
            Self::Charms(asking) => asking.run(Question::Charms, Options::default()),
            Self::Skills { text, tables, lang, json } => {
                let (game, text) = (tables.load()?, text.join(" "));
                let skills = game.skills(&text, lang);
                if json {
                    return output::json(&serde_json::json!({ "skills": skills }));
                }
                output::text(&text::skills(&skills, &text, &game.skills("", lang)))
            }
            Self::Install(install) => install.run(),
        }
    }
}

pub fn demo() -> Outcome {
    let game = Game::sample();
    let mut query = Query::new(["Might (L)", "Keen Edge", "Sure Step +1", "Vital Strike"]);
    query.weapon_slots = 2;
    for (name, bytes) in SAMPLE_FILES.iter().filter(|file| file.0 == "charms.txt") {
        query.charms = game.read_charms(name, bytes)?.charms;
    }
    let mut options = Options::default();
    (options.limit, options.fold) = (1, true);
    let answer = game.search(&query, &options, unwatched)?;
    let (pieces, charms) = (game.summary().pieces, query.charms.len());
    say!("An invented game of {pieces} pieces, {charms} charms, and a wish for {}.", query.skills.join(", "))?;
    output::text(&text::sets(&answer, &query))?;
    let skills: Vec<String> = query.skills.iter().map(|skill| format!("\"{skill}\"")).collect();
    say!(
        "Try: minmaxer armor search --game sample --charms samples/armor/charms.txt --weapon-slots 2 --skill {}",
        skills.join(" ")
    )
}

pub fn samples() -> Outcome<Vec<Sample>> {
    Ok(SAMPLE_FILES.iter().map(|(path, bytes)| (format!("armor/{path}"), bytes.to_vec())).collect())
}
