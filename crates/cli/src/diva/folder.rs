//! `minmaxer diva solve FOLDER`: every chart of a game or a mod, as a table.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use minmaxer_diva::{Attainment, Chart, Difficulty, Grade, Points, Rules, SongDatabase, compare};
use minmaxer_text::{InputError, escape};
use rayon::prelude::*;
use serde::Serialize;

use super::solve::Solve;
use super::{load, watch};
use crate::failure::{Failure, Outcome};
use crate::saving::{self, save};
use crate::{long_work, output};

const DEPTH: usize = 12;
const EXTENSIONS: [&str; 4] = ["dsc", "csfm", "csv", "cpk"];
const COLUMNS: [&str; 8] = ["title", "difficulty", "casual_score", "score", "gain", "mistakes", "optimal", "file"];

#[derive(Serialize)]
struct Entry {
    file: String,
    #[serde(flatten)]
    result: Verdict,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Verdict {
    Solved(Solved),
    Skipped { skipped: String },
    Refused { error: String },
}

#[derive(Serialize)]
struct Solved {
    title: String,
    difficulty: Difficulty,
    grade: Grade,
    stars: Option<f32>,
    casual_score: Points,
    score: Points,
    safe_score: Points,
    gain: Points,
    attainment: Attainment,
    mistakes: u32,
    min_life: u8,
    optimal: bool,
}

pub fn solve(command: &Solve) -> Outcome {
    let files = minmaxer_files::list_files(&command.path, DEPTH)?;
    let is_chart = |path: &&PathBuf| EXTENSIONS.iter().any(|wanted| load::has_extension(path, wanted));
    let charts: Vec<&Path> = files.iter().filter(is_chart).filter(|path| !is_table(path)).map(AsRef::as_ref).collect();
    command.output.iter().try_for_each(|path| saving::check(path, &charts))?;
    let songs = Songs::gather(&files, &charts);
    let bar = long_work::progress(charts.len() as u64, "charts");
    let entry = |&path: &&Path| {
        if long_work::is_interrupted() {
            return None;
        }
        let result = solve_one(command, path, songs.of(path));
        bar.inc(1);
        let file = escape::terminal(&path.strip_prefix(&command.path).unwrap_or(path).to_string_lossy());
        Some(Entry { file, result: result.unwrap_or_else(|error| Verdict::Refused { error: error.to_string() }) })
    };
    let pool = long_work::thread_pool(command.threads)?;
    let entries: Vec<Entry> = pool.install(|| charts.par_iter().with_max_len(1).filter_map(entry).collect());
    bar.finish_and_clear();
    report(command, &entries, &charts)
}

/// Whether a file is the table of an earlier run.
fn is_table(path: &Path) -> bool {
    let read = || minmaxer_files::read_text(path, "a table", Chart::MAX_BYTES);
    let is_table = load::has_extension(path, "csv") && read().is_ok_and(|text| text.starts_with(&COLUMNS.join(",")));
    if is_table {
        minmaxer_files::forget_input(path);
    }
    is_table
}

/// All of the folder's databases merged. Mods reuse song numbers, so a script's own databases have the last word.
struct Songs {
    merged: SongDatabase,
    by_folder: BTreeMap<PathBuf, SongDatabase>,
}

impl Songs {
    fn gather(files: &[PathBuf], charts: &[&Path]) -> Self {
        let mut songs = Self { merged: SongDatabase::default(), by_folder: BTreeMap::new() };
        load::add_databases(&mut songs.merged, &load::databases(files));
        for script in charts.iter().filter(|path| load::has_extension(path, "dsc")) {
            songs.by_folder.entry(script.with_file_name("")).or_insert_with(|| {
                let mut own = SongDatabase::default();
                load::add_databases(&mut own, &load::databases_near(script));
                own
            });
        }
        songs
    }

    fn of(&self, path: &Path) -> &SongDatabase {
        let names_it = |own: &&SongDatabase| own.find(&path.to_string_lossy()).is_some_and(|song| song.title.is_some());
        self.by_folder.get(&path.with_file_name("")).filter(names_it).unwrap_or(&self.merged)
    }
}

fn solve_one(command: &Solve, path: &Path, songs: &SongDatabase) -> Result<Verdict, InputError> {
    let chart = load::chart_among(path, command.rules.difficulty, songs)?;
    if let Some(grade) = chart.grade.filter(|grade| grade.difficulty().is_none()) {
        return Ok(Verdict::Skipped { skipped: format!("its difficulty is {grade}; give --difficulty to solve it") });
    }
    let difficulty = load::difficulty(&chart, path)?;
    let rules = command.rules.over(Rules::new(difficulty));
    let solved = compare(&chart, &rules, &command.options(), watch::quietly(command.search.time_limit))?;
    let (casual_score, tally) = (solved.casual.replay.tally.score, solved.best.replay.tally);
    Ok(Verdict::Solved(Solved {
        title: load::title(&chart, path),
        difficulty,
        grade: chart.grade.unwrap_or(difficulty.into()),
        stars: songs.find(&path.to_string_lossy()).and_then(|song| song.stars),
        casual_score,
        score: tally.score,
        safe_score: tally.safe_score,
        gain: tally.score - casual_score,
        attainment: tally.attainment,
        mistakes: tally.mistakes,
        min_life: tally.min_life,
        optimal: solved.best.optimal && solved.casual.optimal,
    }))
}

fn report(command: &Solve, entries: &[Entry], charts: &[&Path]) -> Outcome {
    let (mut solved, mut refused) = (Vec::new(), 0);
    for Entry { file, result } in entries {
        match result {
            Verdict::Solved(figures) => solved.push((figures, file.as_str())),
            Verdict::Skipped { skipped } => output::note(format_args!("skipped {file}: {skipped}")),
            Verdict::Refused { error } => {
                refused += 1;
                output::warn(escape::terminal(error));
            }
        }
    }
    if let Some(path) = command.output.as_ref().filter(|_| !solved.is_empty()) {
        save(path, csv(&solved).map_err(Failure::other)?, charts)?;
    }
    if command.json {
        entries.iter().try_for_each(output::json)?;
    } else if !solved.is_empty() {
        let header = ["Title", "Difficulty", ">Casual", ">Optimum", ">Gain", ">Mistakes", "Proved", "File"];
        say!("{}", output::table(&header, solved.iter().map(|&(figures, file)| cells(figures, file, str::to_owned))))?;
    }
    let (skipped, unstarted) = (entries.len() - solved.len() - refused, charts.len() - entries.len());
    if solved.is_empty() && unstarted == 0 {
        let cause = "there is no Hard or Extreme chart here that can be solved (.dsc, .csfm or .csv)";
        return Err(InputError::new(cause).in_file(command.path.display()).into());
    }
    let interrupted = if unstarted > 0 { format!("; interrupted with {unstarted} to go") } else { String::new() };
    output::note(format_args!("{} solved, {skipped} skipped, {refused} refused{interrupted}", solved.len()));
    Ok(())
}

/// In the order of [`COLUMNS`].
fn cells(figures: &Solved, file: &str, as_text: fn(&str) -> String) -> Vec<String> {
    let numbers = [figures.casual_score, figures.score, figures.gain, figures.mistakes.into()];
    let mut cells = vec![as_text(&figures.title), figures.grade.to_string()];
    cells.extend(numbers.map(|number| number.to_string()));
    cells.extend([if figures.optimal { "yes" } else { "no" }.to_owned(), as_text(file)]);
    cells
}

fn csv(solved: &[(&Solved, &str)]) -> Result<String, Box<dyn std::error::Error>> {
    // The mark makes spreadsheets on Windows read Japanese titles as UTF-8.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    writer.write_record(COLUMNS)?;
    for &(figures, file) in solved {
        writer.write_record(cells(figures, file, escape::spreadsheet_text))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
