//! Puts one query, or a batch of them, to the engine, with a clock, a progress bar and Ctrl-C.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use minmaxer_armor::{Game, Language, Options, Progress, Query};
use minmaxer_text::limits::MIB;
use minmaxer_text::{InputError, escape};
use rayon::prelude::*;
use serde::Serialize;

use super::flags::QueryFlags;
use super::tables::Tables;
use super::text;
use crate::failure::{Failure, Outcome};
use crate::{long_work, output};

const BATCH_BYTES: usize = 128 * MIB;
const LINE_BYTES: usize = 4 * MIB;
/// Results are printed in order, so each thread works ahead by no more than this many sets.
const SETS_AHEAD: usize = 2_000;
/// Work shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub enum Question {
    Sets,
    Extra,
    Charms,
}

#[derive(clap::Args)]
pub struct Asking {
    #[command(flatten)]
    tables: Tables,
    #[command(flatten)]
    flags: QueryFlags,
    /// Answer a file of queries, one JSON object a line, in place of the flags above
    #[arg(long, value_name = "FILE", conflicts_with = "QueryFlags")]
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

struct Session<'a> {
    asking: &'a Asking,
    game: Game,
    question: Question,
    options: Options,
}

#[derive(Serialize)]
struct Timed<'a, T> {
    #[serde(flatten)]
    result: &'a T,
    seconds: f64,
}

impl Asking {
    pub fn run(&self, question: Question, mut options: Options) -> Outcome {
        options.language = self.lang;
        let session = Session { asking: self, game: self.tables.load()?, question, options };
        match &self.batch {
            Some(path) => session.batch(path),
            None => session.single(&self.flags.query(&session.game)?),
        }
    }
}

impl Session<'_> {
    fn single(&self, query: &Query) -> Outcome {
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
        let (pool, total) = (long_work::thread_pool(self.asking.threads)?, lines().count());
        let (bar, mut lines) = (long_work::progress(total as u64, "queries"), lines());
        let sets_each = if matches!(self.question, Question::Sets) { self.options.limit.max(10) } else { 100 };
        let (mut printed, mut any_bad) = (0, false);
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
            .and_then(|()| Query::from_json(line, number))
            .and_then(|query| self.answer(&query, |_, _| {}))
            .map_err(|error| {
                if error.line().is_some() { error } else { InputError::at_line(number, error.cause) }
                    .in_file(path.display())
            });
        if self.asking.json {
            return answer
                .map_err(|error| format!("{}\n", serde_json::json!({ "id": id(), "error": error.to_string() })));
        }
        let heading = format!("== {} ==", id().map_or_else(|| format!("line {number}"), |id| escape::terminal(&id)));
        answer.map(|text| format!("{heading}\n{text}\n")).map_err(|error| format!("{heading}\nerror: {error}\n\n"))
    }

    fn answer(&self, query: &Query, mut show: impl FnMut(Progress, Duration)) -> Result<String, InputError> {
        // The first call installs a handler, which is no part of the query's time.
        long_work::interrupt();
        let (game, options, start) = (&self.game, &self.options, Instant::now());
        let observer = |progress: Progress| {
            show(progress, start.elapsed());
            long_work::check(start, self.asking.time_limit)
        };
        match self.question {
            Question::Sets => {
                self.render(&game.search(query, options, observer)?, start, |found| text::sets(found, query))
            }
            Question::Extra => self.render(&game.extra(query, options, observer)?, start, text::extra),
            Question::Charms => self.render(&game.charm_needs(query, options, observer)?, start, text::needs),
        }
    }

    fn render<T: Serialize>(
        &self,
        result: &T,
        start: Instant,
        text: impl Fn(&T) -> String,
    ) -> Result<String, InputError> {
        let seconds = start.elapsed().as_secs_f64();
        if !self.asking.json {
            return Ok(text(result));
        }
        let json = serde_json::to_string(&Timed { result, seconds });
        json.map(|json| json + "\n").map_err(|error| InputError::new(error.to_string()))
    }
}
