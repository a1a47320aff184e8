//! The commands on the games up to Generations Ultimate.

mod query;
mod text;

use std::ops::ControlFlow;

use minmaxer_armor::{Game, Language, Options, Progress, Query, SAMPLE_FILES, unwatched};
use minmaxer_text::InputError;

use super::family::{Family, Printer, Question};
use super::flags::{QueryFlags, RuleFlags};
use super::tables::Folder;
use crate::failure::{Failure, Outcome};
use crate::output;
use text::Context;

pub fn load(folder: &Folder) -> Outcome<Game> {
    let mut game = Game::load(&folder.files).map_err(|error| folder.blame(error))?;
    if let Some(region) = folder.region {
        game.set_region(region);
    }
    Ok(game)
}

fn context<'a>(game: &Game, query: &'a Query, options: &Options) -> Context<'a> {
    Context {
        charms: &query.charms,
        sort: query.sort.unwrap_or(options.sort),
        has_charm_tables: game.has_charm_tables(),
    }
}

impl Family for Game {
    type Query = Query;

    fn query(&self, flags: &QueryFlags, rules: &RuleFlags, question: &Question) -> Outcome<Query> {
        if let Some(flag) = flags.for_newer_games() {
            return Err(Failure::usage(format!("{flag} is for World, Rise and Wilds")));
        }
        if flags.skill.is_empty() && flags.attack.is_none() && !matches!(question, Question::Check(_)) {
            return Err(Failure::usage("name the skills with --skill, or give a file of queries with --batch"));
        }
        let mut query = query::from_flags(self, flags)?;
        query.allow_compound = !rules.no_compound;
        Ok(query)
    }

    fn read_query(&self, json: &str, line: usize, rules: &RuleFlags) -> Result<Query, InputError> {
        let mut query = Query::from_json(json, line)?;
        query.allow_compound &= !rules.no_compound;
        Ok(query)
    }

    fn answer(
        &self,
        question: &Question,
        query: &Query,
        options: &Options,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
        printer: Printer,
    ) -> Result<String, InputError> {
        let context = context(self, query, options);
        match question {
            Question::Sets => printer.print(&self.search(query, options, observer)?, |sets| text::sets(sets, context)),
            Question::Extra => printer.print(&self.extra(query, options, observer)?, text::extra),
            Question::Charms => printer.print(&self.charm_needs(query, options, observer)?, text::needs),
            Question::Check(flags) => {
                printer.print(&self.check(query, &flags.worn(), options, observer)?, |set| text::checked(set, context))
            }
        }
    }

    fn print_skills(&self, text: &str, language: Language, json: bool) -> Outcome {
        let skills = self.skills(text, language);
        if json {
            return output::json(&serde_json::json!({ "skills": skills }));
        }
        output::text(&text::skills(&skills, text, &self.skills("", language)))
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
    options.limit = 1;
    options.fold = true;
    let answer = game.search(&query, &options, unwatched)?;
    say!(
        "An invented game of {} pieces, {} charms, and a wish for {}.",
        game.summary().pieces,
        query.charms.len(),
        query.skills.join(", ")
    )?;
    output::text(&text::sets(&answer, context(&game, &query, &options)))?;
    let skills: Vec<String> = query.skills.iter().map(|skill| format!("\"{skill}\"")).collect();
    say!(
        "Try: minmaxer armor search --game sample --charms samples/armor/charms.txt --weapon-slots 2 --skill {}",
        skills.join(" ")
    )
}
