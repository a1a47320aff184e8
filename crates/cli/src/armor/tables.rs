//! Finds and loads a game's tables.

use std::path::{Path, PathBuf};

use minmaxer_armor::{Game, LEVEL_SAMPLE_FILES, LevelGame, Region, SAMPLE_FILES, Source, limits};
use minmaxer_text::limits::check_size;
use minmaxer_text::{InputError, quote};

use crate::failure::{Failure, Outcome};

const SAMPLE: &str = "sample";
pub const SAMPLE_WITH_LEVELS: &str = "sample-levels";
const DATA_FOLDER_VARIABLE: &str = "MINMAXER_DATA_DIR";
/// Enough for `Run/Data/Languages/English` below the folder that holds a program's own.
const DEPTH: usize = 5;

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct Tables {
    /// An installed game (mhwilds, mhrise, mhw, mhgu, mhgen, mh4u, mh3u, mhp3, mhfu), or a built-in one: sample or sample-levels
    #[arg(long, conflicts_with = "data")]
    game: Option<String>,
    /// A folder of tables, such as the data folder of Athena's Armor Set Search or of 頑シミュ
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

/// The files of a game, not yet read as tables.
pub struct Folder {
    name: String,
    pub files: Vec<(String, Vec<u8>)>,
    /// The release that the game's name stands for, if it was asked for by name.
    pub region: Option<Region>,
}

impl Folder {
    /// Names the folder in an error that is in none of its files.
    pub fn blame(&self, error: InputError) -> InputError {
        if error.file.is_some() { error } else { error.in_file(&self.name) }
    }

    fn built_in(name: &str, files: &[(&str, &[u8])]) -> Self {
        let files = files.iter().map(|&(path, bytes)| (path.to_owned(), bytes.to_vec())).collect();
        Self { name: name.to_owned(), files, region: None }
    }

    fn read(path: &Path) -> Outcome<Self> {
        let mut folder = Self { name: path.display().to_string(), files: Vec::new(), region: None };
        let mut total = 0;
        for path in minmaxer_files::list_files(path, DEPTH)? {
            let name = path.display().to_string();
            if Game::may_read(&name) || LevelGame::may_read(&name) {
                let bytes = minmaxer_files::read(&path, "a table", limits::FILE_BYTES)?;
                total += bytes.len();
                check_size("a game's tables", total, limits::GAME_BYTES).map_err(|error| folder.blame(error))?;
                folder.files.push((name, bytes));
            }
        }
        Ok(folder)
    }
}

impl Tables {
    pub fn read(&self) -> Outcome<Folder> {
        match (&self.data, &self.game) {
            (Some(folder), _) => Folder::read(folder),
            (None, Some(game)) if game.eq_ignore_ascii_case(SAMPLE) => Ok(Folder::built_in(SAMPLE, SAMPLE_FILES)),
            (None, Some(game)) if game.eq_ignore_ascii_case(SAMPLE_WITH_LEVELS) => {
                Ok(Folder::built_in(SAMPLE_WITH_LEVELS, LEVEL_SAMPLE_FILES))
            }
            (None, Some(game)) => {
                let source = Source::find(game).map_err(|error| match Path::new(game).is_dir() {
                    true => Failure::usage(format!("{} is a folder, so give it with --data", quote(game))),
                    false => error.into(),
                })?;
                let folder = installed(source)?;
                if !folder.exists() {
                    return Err(Failure::usage(format!(
                        "{0} is not installed: run `minmaxer armor install {0}`",
                        source.game
                    )));
                }
                Ok(Folder { region: Some(source.region_of(game)), ..Folder::read(&folder)? })
            }
            (None, None) => Err(Failure::usage(
                "say which game: --game mh4u (after `minmaxer armor install mh4u`), --data DIR, or --game sample",
            )),
        }
    }
}

/// Where a game is installed.
pub fn installed(source: &Source) -> Outcome<PathBuf> {
    let chosen = std::env::var_os(DATA_FOLDER_VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || Some(directories::BaseDirs::new()?.data_dir().join("minmaxer"));
    let homeless = || Failure::other(format!("this user has no data folder: set {DATA_FOLDER_VARIABLE}"));
    Ok(chosen.or_else(usual).ok_or_else(homeless)?.join("armor").join(source.game))
}
