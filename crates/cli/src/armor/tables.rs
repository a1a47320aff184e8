//! Finds and loads a game's tables.

use std::path::{Path, PathBuf};

use minmaxer_armor::{Game, Source, limits};
use minmaxer_text::limits::check_size;
use minmaxer_text::{InputError, quote};

use crate::failure::{Failure, Outcome};

const SAMPLE: &str = "sample";
const DATA_FOLDER_VARIABLE: &str = "MINMAXER_DATA_DIR";
/// Enough for `Data/Languages/English` below a program's own folder.
const DEPTH: usize = 3;

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct Tables {
    /// An installed game (mhfu, mhp3, mh3u, mh4u, mhgu), or `sample` for the built-in one
    #[arg(long, conflicts_with = "data")]
    game: Option<String>,
    /// A folder of tables, such as the data folder of Athena's Armor Set Search or of 頑シミュ
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Tables {
    pub fn load(&self) -> Outcome<Game> {
        match (&self.data, &self.game) {
            (Some(folder), _) => load(folder),
            (None, Some(game)) if game.eq_ignore_ascii_case(SAMPLE) => Ok(Game::sample()),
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
                load(&folder)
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

fn load(folder: &Path) -> Outcome<Game> {
    let in_folder = |error: InputError| if error.file.is_some() { error } else { error.in_file(folder.display()) };
    let (mut files, mut total) = (Vec::new(), 0);
    for path in minmaxer_files::list_files(folder, DEPTH)? {
        let name = path.display().to_string();
        if Game::may_read(&name) {
            let bytes = minmaxer_files::read(&path, "a table", limits::FILE_BYTES)?;
            total += bytes.len();
            check_size("a game's tables", total, limits::GAME_BYTES).map_err(in_folder)?;
            files.push((name, bytes));
        }
    }
    Ok(Game::load(&files).map_err(in_folder)?)
}
