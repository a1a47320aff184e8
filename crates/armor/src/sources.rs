//! Where the openly licensed tables are published. The project ships none of them.

use minmaxer_text::{InputError, did_you_mean, fold, quote};
use serde::Serialize;

/// Lines of game, size, SHA-256 and path, separated by tabs.
const CHECKSUMS: &str = include_str!("sources.tsv");
const HOST: &str = "https://raw.githubusercontent.com";
/// It lies at the root of its repository, and is installed beside the tables.
const LICENCE: &str = "LICENSE";

/// One game's tables at a fixed commit of Athena's Armor Set Search, which is under the MIT licence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Source {
    /// The game's short name, such as `mh4u`.
    pub game: &'static str,
    /// The game's title.
    pub title: &'static str,
    /// The repository on GitHub.
    pub repository: &'static str,
    /// The commit.
    pub commit: &'static str,
    #[serde(skip)]
    folder: &'static str,
}

/// A file of a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SourceFile {
    /// Its path in the game's folder.
    pub path: &'static str,
    /// Its public address.
    pub url: String,
    /// Its size.
    pub bytes: u64,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: &'static str,
}

const fn source(game: &'static str, title: &'static str, repository: &'static str, commit: &'static str) -> Source {
    Source { game, title, repository, commit, folder: "Run/Data" }
}

impl Source {
    /// Every game that can be downloaded.
    pub const ALL: &'static [Self] = &[
        source(
            "mhfu",
            "Monster Hunter Freedom Unite",
            "AthenaADP/MHFU-ASS",
            "134acee87dd0105f3b03dcebe78c5ea9227dafb5",
        ),
        source("mhp3", "Monster Hunter Portable 3rd", "AthenaADP/MHP3-ASS", "a22f3ac23e401bd1e1b1df505ebbc5c7590a75b2"),
        Self {
            folder: "Athena's ASS MH3G/Data",
            ..source(
                "mh3u",
                "Monster Hunter 3 Ultimate",
                "AthenaADP/MH3U-ASS",
                "add230fafff114d906455aee9d09007e769517ce",
            )
        },
        source("mh4u", "Monster Hunter 4 Ultimate", "AthenaADP/MH4U-ASS", "4837fe40248eef5fea71a2eeabb31e0fd915ab69"),
        source(
            "mhgu",
            "Monster Hunter Generations Ultimate",
            "AthenaADP/MHGU-ASS",
            "ae7f125d1d381278d15908d7ce5b092076423918",
        ),
    ];

    /// The source of a game by its short name, western or Japanese (`mh4u` or `mh4g`).
    ///
    /// # Errors
    /// If there is none. For plain MH4 the message says why.
    pub fn find(game: &str) -> Result<&'static Self, InputError> {
        let name = fold(game);
        let name = match name.as_str() {
            "mhp2g" => "mhfu",
            "mh3g" => "mh3u",
            "mh4g" => "mh4u",
            "mhxx" => "mhgu",
            "mh4" | "mh4-ganshimu" => {
                return Err(InputError::new(
                    "plain MH4 has no tables under an open licence: use mh4u, or give your own 頑シミュ folder with --data",
                ));
            }
            name => name,
        };
        Self::ALL.iter().find(|source| source.game == name).ok_or_else(|| {
            let games: Vec<&str> = Self::ALL.iter().map(|source| source.game).collect();
            let hint = did_you_mean(name, games.iter().copied());
            InputError::new(format!("unknown game {} (the games are {}){hint}", quote(game), games.join(", ")))
        })
    }

    /// The files to fetch, the licence among them.
    pub fn files(&self) -> Vec<SourceFile> {
        let file = |line: &'static str| {
            let [game, bytes, sha256, path] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
            let published = if path == LICENCE { path.to_owned() } else { format!("{}/{path}", self.folder) };
            let url = format!("{HOST}/{}/{}/{}", self.repository, self.commit, escape(&published));
            Some(SourceFile { path, url, bytes: bytes.parse().ok()?, sha256 }).filter(|_| game == self.game)
        };
        CHECKSUMS.lines().filter_map(file).collect()
    }
}

impl SourceFile {
    /// Its address on a mirror that serves the game's folder at `base`.
    pub fn url_under(&self, base: &str) -> String {
        format!("{}/{}", base.trim_end_matches('/'), escape(self.path))
    }
}

/// The space is the only character of these paths that an address cannot hold.
fn escape(path: &str) -> String {
    path.replace(' ', "%20")
}
