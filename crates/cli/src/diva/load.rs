//! Charts from disk, with the song databases around them.

use std::path::{Path, PathBuf};

use minmaxer_diva::{Chart, Difficulty, Grade, SongDatabase};
use minmaxer_text::{InputError, escape};

/// Reads a chart, which takes the difficulty that was asked for, if any.
pub fn chart(path: &Path, difficulty: Option<Difficulty>) -> Result<Chart, InputError> {
    let mut songs = SongDatabase::default();
    if has_extension(path, "dsc") {
        add_databases(&mut songs, &[databases_of_layers(path), databases_near(path)].concat());
    }
    chart_among(path, difficulty, &songs)
}

pub fn chart_among(path: &Path, difficulty: Option<Difficulty>, songs: &SongDatabase) -> Result<Chart, InputError> {
    let name = path.display().to_string();
    if path.is_file() {
        Chart::refuse_archive(&name, &[])?;
    }
    let mut chart = Chart::read_among(&name, &minmaxer_files::read(path, "a chart", Chart::MAX_BYTES)?, songs)?;
    if let Some(asked) = difficulty.filter(|&asked| chart.grade.and_then(Grade::difficulty) != Some(asked)) {
        chart.grade = Some(asked.into());
    }
    Ok(chart)
}

/// The difficulty to score a chart as.
pub fn difficulty(chart: &Chart, path: &Path) -> Result<Difficulty, InputError> {
    chart.grade.and_then(Grade::difficulty).ok_or_else(|| {
        let problem = match chart.grade {
            Some(grade) => format!("this chart's difficulty is {grade}, and only hard and extreme are modelled"),
            None => "neither the file, its name nor a song database gives its difficulty".to_owned(),
        };
        InputError::new(format!("{problem}; give --difficulty hard or --difficulty extreme")).in_file(path.display())
    })
}

/// The title, or else the file's name.
pub fn title(chart: &Chart, path: &Path) -> String {
    chart.title.clone().unwrap_or_else(|| escape::terminal(&path.file_stem().unwrap_or_default().to_string_lossy()))
}

/// The title and the grade.
pub fn name(chart: &Chart, path: &Path) -> String {
    let title = title(chart, path);
    chart.grade.map_or(title.clone(), |grade| format!("{title} ({grade})"))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A database that cannot be read is passed over: it only gives names.
pub fn add_databases(songs: &mut SongDatabase, paths: &[PathBuf]) {
    for path in paths {
        if let Ok(bytes) = minmaxer_files::read(path, "a song database", SongDatabase::MAX_BYTES) {
            songs.add(&bytes);
        }
    }
}

/// The databases among some files, with the game's own before those that patch it.
pub fn databases(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> =
        files.iter().filter(|path| SongDatabase::is_database(&path.to_string_lossy())).cloned().collect();
    found.sort_by_key(|path| !path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("pv_db.txt")));
    found
}

fn databases_in(folder: &Path) -> Vec<PathBuf> {
    databases(&minmaxer_files::list_files(folder, 0).unwrap_or_default())
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().and_then(|folder| Path::new(".").join(folder).canonicalize().ok()).unwrap_or_default()
}

/// The databases one folder above a script, then those beside it.
pub fn databases_near(script: &Path) -> Vec<PathBuf> {
    let folder = folder_of(script);
    [folder.parent(), Some(&folder)].into_iter().flatten().flat_map(databases_in).collect()
}

/// In an extracted Mega Mix+, a script in `rom_a/rom/script` is often listed only in `rom_b/rom`.
fn databases_of_layers(script: &Path) -> Vec<PathBuf> {
    let is_layer = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("rom_"));
    let folder = folder_of(script);
    let game = folder.ancestors().nth(2).filter(|layer| is_layer(layer)).and_then(Path::parent);
    let entries = game.and_then(|game| game.read_dir().ok()).into_iter().flatten().flatten();
    let mut layers: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| is_layer(path)).collect();
    layers.sort();
    databases(&layers.iter().flat_map(|layer| databases_in(&layer.join("rom"))).collect::<Vec<_>>())
}
