//! Every chart of a game or a mod, as a table.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use minmaxer_diva::{Chart, Difficulty, Grade, SongDatabase};
use minmaxer_text::{InputError, escape};
use rayon::prelude::*;
use serde::Serialize;

use super::load::{self, ChartFile};
use super::outputs;
use crate::failure::{Failure, Outcome};
use crate::{long_work, output, saving};

const DEPTH: usize = 12;
const EXTENSIONS: [&str; 4] = ["dsc", "csfm", "csv", "cpk"];
/// Every table starts with these columns, and ends with `file`.
const FIRST_COLUMNS: [&str; 2] = ["title", "difficulty"];

/// What a command finds out about one chart.
pub trait Figures: Serialize + Send {
    /// The command's work, as in "3 solved".
    const DONE: &str;
    /// The name of each column in CSV, and its heading on the screen.
    const COLUMNS: &[(&str, &str)];

    fn cells(&self) -> Vec<String>;

    /// What the cells do not show, and their reader must know.
    fn warning(&self) -> Option<&str> {
        None
    }
}

/// What a command works on, and where the result goes.
#[derive(clap::Args)]
pub struct Source {
    /// A .dsc, .csfm or CSV chart, or a game or mod folder
    #[arg(value_name = "CHART|FOLDER")]
    pub path: PathBuf,
    /// Also save the route file; for a folder, the table as CSV
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How many charts of a folder to work on at once [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the route file; for a folder, a line of JSON for each chart
    #[arg(long)]
    pub json: bool,
}

#[derive(Serialize)]
struct Entry<F> {
    file: String,
    #[serde(flatten)]
    verdict: Verdict<F>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Verdict<F> {
    Done(Done<F>),
    Skipped { skipped: String },
    Refused { error: String },
}

#[derive(Serialize)]
struct Done<F> {
    title: String,
    difficulty: Difficulty,
    grade: Grade,
    stars: Option<f32>,
    #[serde(flatten)]
    figures: F,
}

impl Source {
    /// Does some work on each chart below the folder, and reports the table.
    pub fn tabulate<F: Figures>(
        &self,
        asked: Option<Difficulty>,
        work: impl Fn(&Chart, Difficulty) -> Result<F, InputError> + Sync,
    ) -> Outcome {
        let files = minmaxer_files::list_files(&self.path, DEPTH)?;
        let is_chart = |path: &&Path| EXTENSIONS.iter().any(|wanted| load::has_extension(path, wanted));
        let charts: Vec<&Path> =
            files.iter().map(AsRef::as_ref).filter(is_chart).filter(|path| !is_table(path)).collect();
        let songs = load::songs(&charts, &files);
        for chart in &charts {
            minmaxer_files::note_input(chart);
        }
        saving::check_all(&[&self.output])?;
        let bar = long_work::progress(charts.len() as u64, "charts");
        let entry = |&path: &&Path| {
            let verdict = (!long_work::is_interrupted()).then(|| judge(path, &songs, asked, &work))?;
            let verdict = verdict.unwrap_or_else(|error| Verdict::Refused { error: error.to_string() });
            let file = escape::terminal(&path.strip_prefix(&self.path).unwrap_or(path).to_string_lossy());
            bar.inc(1);
            // A chart that was interrupted has no finished figures.
            (!long_work::is_interrupted()).then_some(Entry { file, verdict })
        };
        let pool = long_work::thread_pool(self.threads)?;
        let entries: Vec<Entry<F>> = pool.install(|| charts.par_iter().with_max_len(1).filter_map(entry).collect());
        bar.finish_and_clear();
        self.report(&entries, charts.len() - entries.len())
    }

    fn report<F: Figures>(&self, entries: &[Entry<F>], unfinished: usize) -> Outcome {
        let mut done = Vec::new();
        let mut refused = 0;
        for Entry { file, verdict } in entries {
            match verdict {
                Verdict::Done(chart) => {
                    if let Some(warning) = chart.figures.warning() {
                        output::warn(format_args!("{file}: {warning}"));
                    }
                    done.push((chart, file.as_str()));
                }
                Verdict::Skipped { skipped } => output::note(format_args!("skipped {file}: {skipped}")),
                Verdict::Refused { error } => {
                    refused += 1;
                    output::warn(escape::terminal(error));
                }
            }
        }
        let table_file = self.output.as_deref().filter(|_| !done.is_empty());
        let saved = table_file.map_or(Ok(()), |path| outputs::save(path, &csv(&done).map_err(Failure::other)?));
        let printed = if self.json { entries.iter().try_for_each(output::json) } else { print(&done) };
        if done.is_empty() && unfinished == 0 {
            let cause = "there is no Hard or Extreme chart here that can be scored (.dsc, .csfm or .csv)";
            return Err(InputError::new(cause).in_file(self.path.display()).into());
        }
        let skipped = entries.len() - done.len() - refused;
        let rest = if unfinished > 0 { format!(", {unfinished} not finished") } else { String::new() };
        output::note(format_args!("{} {}, {skipped} skipped, {refused} refused{rest}", done.len(), F::DONE));
        outputs::finish(saved, printed)
    }
}

/// Whether a file is the table of an earlier run.
fn is_table(path: &Path) -> bool {
    let read = || minmaxer_files::read_text(path, "a table", Chart::MAX_BYTES);
    let is_header = |line: &str| line.starts_with(&FIRST_COLUMNS.join(",")) && line.ends_with(",file");
    let is_table =
        load::has_extension(path, "csv") && read().is_ok_and(|text| text.lines().next().is_some_and(is_header));
    if is_table {
        minmaxer_files::forget_input(path);
    }
    is_table
}

fn judge<F>(
    path: &Path,
    songs: &SongDatabase,
    asked: Option<Difficulty>,
    work: &impl Fn(&Chart, Difficulty) -> Result<F, InputError>,
) -> Result<Verdict<F>, InputError> {
    let file = ChartFile::read_among(path, songs)?;
    if let Some(grade) = file.chart.grade.filter(|grade| grade.difficulty().is_none()) {
        return Ok(Verdict::Skipped { skipped: format!("its difficulty is {grade}, which has other rules") });
    }
    let file = file.scored_as(asked)?;
    let difficulty = file.difficulty()?;
    Ok(Verdict::Done(Done {
        title: file.title(),
        difficulty,
        grade: file.chart.grade.unwrap_or(difficulty.into()),
        stars: file.stars,
        figures: work(&file.chart, difficulty)?,
    }))
}

fn cells<F: Figures>(chart: &Done<F>, file: &str, as_text: fn(&str) -> String) -> Vec<String> {
    [vec![as_text(&chart.title), chart.grade.to_string()], chart.figures.cells(), vec![as_text(file)]].concat()
}

fn print<F: Figures>(done: &[(&Done<F>, &str)]) -> Outcome {
    if done.is_empty() {
        return Ok(());
    }
    let headings = F::COLUMNS.iter().map(|&(_, heading)| heading);
    let header: Vec<&str> = ["Title", "Difficulty"].into_iter().chain(headings).chain(["File"]).collect();
    say!("{}", output::table(&header, done.iter().map(|&(chart, file)| cells(chart, file, str::to_owned))))
}

fn csv<F: Figures>(done: &[(&Done<F>, &str)]) -> Result<String, Box<dyn std::error::Error>> {
    // The mark makes spreadsheets on Windows read Japanese titles as UTF-8.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    writer.write_record(FIRST_COLUMNS.into_iter().chain(F::COLUMNS.iter().map(|&(name, _)| name)).chain(["file"]))?;
    for &(chart, file) in done {
        writer.write_record(cells(chart, file, escape::spreadsheet_text))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
