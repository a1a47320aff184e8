//! The commands on World, Rise and Wilds.

mod query;
mod text;

use std::ops::ControlFlow;

use minmaxer_armor::{Language, LevelGame, LevelQuery, Options, Progress, Sort, unwatched};
use minmaxer_text::InputError;

use super::family::{Family, Printer, Question};
use super::flags::{QueryFlags, RuleFlags};
use super::tables::SAMPLE_WITH_LEVELS;
use crate::failure::{Failure, Outcome};
use crate::output;
use text::Context;

fn context<'a>(game: &LevelGame, query: &'a LevelQuery) -> Context<'a> {
    Context { query, has_rolled_charms: game.summary().has_rolled_charms }
}

fn refuse_older_rules(rules: &RuleFlags) -> Result<(), InputError> {
    let refusal = || InputError::new("--no-compound is for the games up to Generations Ultimate");
    (!rules.no_compound).then_some(()).ok_or_else(refusal)
}

impl Family for LevelGame {
    type Query = LevelQuery;

    fn query(&self, flags: &QueryFlags, rules: &RuleFlags, question: &Question) -> Outcome<LevelQuery> {
        refuse_older_rules(rules)?;
        let has_weapon = flags.attack.is_some() || flags.weapon.is_some();
        if flags.skill.is_empty() && !has_weapon && !matches!(question, Question::Check(_)) {
            return Err(Failure::usage("name the skills with --skill, or give a file of queries with --batch"));
        }
        query::from_flags(self, flags)
    }

    fn read_query(&self, json: &str, line: usize, rules: &RuleFlags) -> Result<LevelQuery, InputError> {
        refuse_older_rules(rules)?;
        LevelQuery::from_json(json, line)
    }

    fn answer(
        &self,
        question: &Question,
        query: &LevelQuery,
        options: &Options,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
        printer: Printer,
    ) -> Result<String, InputError> {
        let context = || context(self, query);
        match question {
            Question::Sets => {
                printer.print(&self.search(query, options, observer)?, |sets| text::sets(sets, context()))
            }
            Question::Extra => printer.print(&self.extra(query, options, observer)?, text::extra),
            Question::Charms => printer.print(&self.charm_needs(query, options, observer)?, text::needs),
            Question::Check(flags) => {
                printer.print(&self.check(query, &flags.worn(), options, observer)?, |set| text::checked(set, query))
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
    const WEAPON: &str = "Cinder Blade";
    let game = LevelGame::sample();
    let mut query = LevelQuery::new(["Sure Step 2", "Deaf Ear 2"]);
    query.weapon = Some(WEAPON.to_owned());
    let mut options = Options::default();
    options.limit = 1;
    options.sort = Sort::Damage;
    let answer = game.search(&query, &options, unwatched)?;
    say!("\nAnother invented game, with the rules of Wilds: the most damage with {}.", query.skills.join(" and "))?;
    output::text(&text::sets(&answer, context(&game, &query)))?;
    say!(
        "Try: minmaxer armor search --game {SAMPLE_WITH_LEVELS} --sort damage --weapon \"{WEAPON}\" --skill \"{}\"",
        query.skills.join("\" \"")
    )
}
