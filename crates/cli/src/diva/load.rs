//! Charts and routes from disk, with the song databases around them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use minmaxer_diva::{Chart, Difficulty, SongDatabase};
use minmaxer_text::{InputError, escape};

use crate::output;

/// A chart, and the file that it came from.
pub struct ChartFile<'a> {
    pub path: &'a Path,
    pub chart: Chart,
    pub stars: Option<f32>,
}

impl<'a> ChartFile<'a> {
    /// Reads a chart, which takes the difficulty that was asked for, if any.
    pub fn read(path: &'a Path, asked: Option<Difficulty>) -> Result<Self, InputError> {
        Self::read_among(path, &songs(&[path], &[]))?.scored_as(asked)
    }

    pub fn read_among(path: &'a Path, songs: &SongDatabase) -> Result<Self, InputError> {
        if path.is_file() {
            Chart::refuse_archive(&path.display().to_string(), &[])?;
        }
        let bytes = minmaxer_files::read(path, "a chart", Chart::MAX_BYTES)?;
        let name = whole_path(path);
        let chart = Chart::read_among(&name, &bytes, songs).map_err(|error| error.in_file(path.display()))?;
        Ok(Self { path, chart, stars: songs.find(&name).and_then(|song| song.stars) })
    }

    pub fn scored_as(mut self, asked: Option<Difficulty>) -> Result<Self, InputError> {
        if let Some(asked) = asked {
            self.chart.score_as(asked).map_err(|error| error.in_file(self.path.display()))?;
        }
        Ok(self)
    }

    pub fn difficulty(&self) -> Result<Difficulty, InputError> {
        self.chart.difficulty(None).map_err(|error| error.in_file(self.path.display()))
    }

    /// The title, or else the file's name.
    pub fn title(&self) -> String {
        let stem = || escape::terminal(&self.path.file_stem().unwrap_or_default().to_string_lossy());
        self.chart.title.clone().unwrap_or_else(stem)
    }

    /// The title and the grade.
    pub fn name(&self) -> String {
        let title = self.title();
        self.chart.grade.map_or(title.clone(), |grade| format!("{title} ({grade})"))
    }
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The databases around the scripts among `charts`, and those among `files`.
pub fn songs(charts: &[&Path], files: &[PathBuf]) -> SongDatabase {
    let scripts = charts.iter().filter(|path| has_extension(path, "dsc"));
    let script_folders: BTreeSet<PathBuf> = scripts.map(|path| whole_folder(path)).collect();
    let folders: BTreeSet<PathBuf> = script_folders.iter().flat_map(|folder| folders_around(folder)).collect();
    let around = folders.iter().flat_map(|folder| minmaxer_files::list_files(folder, 0).unwrap_or_default());
    let databases =
        around.chain(files.iter().cloned()).filter(|path| SongDatabase::is_database(&path.to_string_lossy()));
    let mut songs = SongDatabase::default();
    for path in databases.map(|path| whole_path(&path)).collect::<BTreeSet<String>>() {
        let bytes = minmaxer_files::read(Path::new(&path), "a song database", SongDatabase::MAX_BYTES);
        if let Err(error) = bytes.and_then(|bytes| songs.add(&path, &bytes)) {
            output::warn(format_args!("{error}; its titles and difficulties are not used"));
        }
    }
    songs
}

fn whole_folder(path: &Path) -> PathBuf {
    minmaxer_files::folder_of(path).canonicalize().unwrap_or_default()
}

/// A path from the root, by which the engine tells how near a database is to a script.
fn whole_path(path: &Path) -> String {
    whole_folder(path).join(path.file_name().unwrap_or_default()).to_string_lossy().into_owned()
}

/// A folder of scripts, the one above it, and the other layers of an extracted Mega Mix+, where a script in
/// `rom_a/rom/script` is often listed only in `rom_b/rom`.
fn folders_around(folder: &Path) -> Vec<PathBuf> {
    let is_layer = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("rom_"));
    let game = folder.ancestors().nth(2).filter(|layer| is_layer(layer)).and_then(Path::parent);
    let entries = game.and_then(|game| game.read_dir().ok()).into_iter().flatten().flatten();
    let layers = entries.map(|entry| entry.path()).filter(|path| is_layer(path));
    layers.map(|layer| layer.join("rom")).chain(folder.ancestors().take(2).map(Path::to_owned)).collect()
}
