//! Puts one query, or a batch of them, to the engine, with a clock, a progress bar and Ctrl-C.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use minmaxer_armor::{Language, Options, Progress};
use minmaxer_text::limits::MIB;
use minmaxer_text::{InputError, escape};
use rayon::prelude::*;

use super::family::{Family, Printer, Question};
use super::flags::{QueryFlags, RuleFlags};
use super::tables::Tables;
use crate::failure::{Failure, Outcome};
use crate::{long_work, output};

const BATCH_BYTES: usize = 128 * MIB;
const LINE_BYTES: usize = 4 * MIB;
/// Results are printed in order, so each thread works ahead by no more than this many sets.
const SETS_AHEAD: usize = 2_000;
/// Work shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Asking {
    #[command(flatten)]
    pub tables: Tables,
    #[command(flatten)]
    flags: QueryFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Answer a file of queries, one JSON object a line, in place of the flags above
    #[arg(long, value_name = "FILE", help_heading = "Query", conflicts_with = "QueryFlags")]
    batch: Option<PathBuf>,
    /// Print JSON; for a batch, one line for each query
    #[arg(long, help_heading = "Results")]
    pub json: bool,
    /// The language of names
    #[arg(long, value_name = "en|ja", default_value_t, help_heading = "Results")]
    lang: Language,
    /// Stop each query after this long, and give the best so far, marked as not proved
    #[arg(long, value_name = "SECONDS", help_heading = "Results", value_parser = long_work::seconds)]
    time_limit: Option<Duration>,
    /// Threads for a batch [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Results")]
    threads: Option<NonZeroUsize>,
}

struct Session<'a, F> {
    asking: &'a Asking,
    game: &'a F,
    question: Question,
    options: Options,
}

impl Asking {
    pub fn run(&self, game: &impl Family, question: Question, mut options: Options) -> Outcome {
        options.language = self.lang;
        let session = Session { asking: self, game, question, options };
        match (&self.batch, &session.question) {
            (Some(_), Question::Check(_)) => Err(Failure::usage("`armor check` takes one set, and no --batch")),
            (Some(path), _) => session.batch(path),
            (None, question) => session.single(&game.query(&self.flags, &self.rules, question)?),
        }
    }
}

impl<F: Family> Session<'_, F> {
    fn single(&self, query: &F::Query) -> Outcome {
        let mut bar = None;
        let answer = self.answer(query, |progress, elapsed| {
            if elapsed > PATIENCE {
                let bar = bar.get_or_insert_with(|| long_work::progress(0, "stages"));
                bar.set_length(progress.total as u64);
                bar.set_position(progress.done as u64);
                bar.set_message(format!(
                    "({} million branches; Ctrl-C gives the best so far)",
                    progress.steps / 1_000_000
                ));
            }
        });
        drop(bar);
        output::text(&answer?)
    }

    fn batch(&self, path: &Path) -> Outcome {
        let content = minmaxer_files::read_text(path, "a batch", BATCH_BYTES)?;
        let lines = || (1..).zip(content.lines()).filter(|(_, line)| !line.trim().is_empty());
        let pool = long_work::thread_pool(self.asking.threads)?;
        let total = lines().count();
        let bar = long_work::progress(total as u64, "queries");
        let mut lines = lines();
        let sets_each = if matches!(self.question, Question::Sets) { self.options.limit.max(10) } else { 100 };
        let mut printed = 0;
        let mut any_bad = false;
        while printed < total {
            if long_work::is_interrupted() {
                return Err(Failure::other(format!("interrupted after {printed} of {total} queries")));
            }
            let chunk: Vec<(usize, &str)> =
                lines.by_ref().take(pool.current_num_threads() * SETS_AHEAD.div_ceil(sets_each)).collect();
            let answer = |&(number, line): &(usize, &str)| {
                let answer = self.answer_line(path, number, line);
                bar.inc(1);
                answer
            };
            for answer in pool.install(|| chunk.par_iter().with_max_len(1).map(answer).collect::<Vec<_>>()) {
                any_bad |= answer.is_err();
                bar.suspend(|| output::text(&answer.unwrap_or_else(|refusal| refusal)))?;
            }
            printed += chunk.len();
        }
        if any_bad { Err(Failure::ReportedInput) } else { Ok(()) }
    }

    /// What to print for a line of a batch, as an error if the line is bad.
    fn answer_line(&self, path: &Path, number: usize, line: &str) -> Result<String, String> {
        #[derive(serde::Deserialize)]
        struct Labelled {
            id: String,
        }
        let id = || serde_json::from_str::<Labelled>(line).ok().map(|labelled| labelled.id);
        let answer = minmaxer_text::limits::check_size("a query", line.len(), LINE_BYTES)
            .and_then(|()| self.game.read_query(line, number, &self.asking.rules))
            .and_then(|query| self.answer(&query, |_, _| {}))
            .map_err(|error| {
                if error.line().is_some() { error } else { InputError::at_line(number, error) }.in_file(path.display())
            });
        if self.asking.json {
            return answer
                .map_err(|error| format!("{}\n", serde_json::json!({ "id": id(), "error": error.to_string() })));
        }
        let heading = format!("== {} ==", id().map_or_else(|| format!("line {number}"), |id| escape::terminal(&id)));
        answer.map(|text| format!("{heading}\n{text}\n")).map_err(|error| format!("{heading}\nerror: {error}\n\n"))
    }

    fn answer(&self, query: &F::Query, mut show: impl FnMut(Progress, Duration)) -> Result<String, InputError> {
        // The first call installs a handler, which is no part of the query's time.
        long_work::interrupt();
        let start = Instant::now();
        let observer = |progress: Progress| {
            show(progress, start.elapsed());
            long_work::check(start, self.asking.time_limit)
        };
        self.game.answer(&self.question, query, &self.options, observer, Printer { json: self.asking.json, start })
    }
}
