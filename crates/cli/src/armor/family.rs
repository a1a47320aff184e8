//! What the commands need from a family of games.

use std::ops::ControlFlow;
use std::time::Instant;

use minmaxer_armor::{Language, Options, Progress};
use minmaxer_text::InputError;
use serde::Serialize;

use super::flags::{QueryFlags, RuleFlags, WornFlags};
use crate::failure::Outcome;

pub enum Question {
    Sets,
    Extra,
    Charms,
    Check(WornFlags),
}

/// A loaded game.
pub trait Family: Sync {
    type Query;

    /// The query that the flags ask.
    fn query(&self, flags: &QueryFlags, rules: &RuleFlags, question: &Question) -> Outcome<Self::Query>;

    /// The query on this line of a batch.
    fn read_query(&self, json: &str, line: usize, rules: &RuleFlags) -> Result<Self::Query, InputError>;

    /// What to print for a query.
    fn answer(
        &self,
        question: &Question,
        query: &Self::Query,
        options: &Options,
        observer: impl FnMut(Progress) -> ControlFlow<()>,
        printer: Printer,
    ) -> Result<String, InputError>;

    /// Prints the skills that `text` finds.
    fn print_skills(&self, text: &str, language: Language, json: bool) -> Outcome;
}

/// Turns a result into text, or into JSON with the time that it took.
#[derive(Clone, Copy)]
pub struct Printer {
    pub json: bool,
    pub start: Instant,
}

#[derive(Serialize)]
struct Timed<'a, T> {
    #[serde(flatten)]
    result: &'a T,
    seconds: f64,
}

impl Printer {
    pub fn print<T: Serialize>(self, result: &T, text: impl Fn(&T) -> String) -> Result<String, InputError> {
        let seconds = self.start.elapsed().as_secs_f64();
        if !self.json {
            return Ok(text(result));
        }
        let json = serde_json::to_string(&Timed { result, seconds });
        json.map(|json| json + "\n").map_err(|error| InputError::new(error.to_string()))
    }
}
