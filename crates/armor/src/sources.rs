//! Where the openly licensed tables are published. The project ships none of them.

use minmaxer_text::{InputError, canonical, did_you_mean, quote};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;

use crate::levels::LevelGame;
use crate::points::Game;
use crate::terms::Region;

/// Lines of game, size, SHA-256 and path, separated by tabs.
const CHECKSUMS: &str = include_str!("sources.tsv");
const HOST: &str = "https://raw.githubusercontent.com";
/// It lies at the root of its repository, and is installed beside the tables.
const LICENCE: &str = "LICENSE";
/// Files are taken for a published game if this many of its tables have the published name and size.
const TELLING_TABLES: usize = 4;

const ATHENA: &str = "The tables are from Athena's Armor Set Search by AthenaADP; their MIT licence is beside them.";

/// One game's tables at a fixed commit of an openly licensed repository.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Source {
    /// The game's short name, such as `mh4u`.
    pub game: &'static str,
    /// The short name of its Japanese release, such as `mh4g`.
    pub japanese_game: &'static str,
    /// The game's title.
    pub title: &'static str,
    /// The title of its Japanese release.
    pub japanese_title: &'static str,
    /// The repository on GitHub.
    pub repository: &'static str,
    /// The commit.
    pub commit: &'static str,
    /// Whether it is World, Rise or Wilds, whose tables a [`LevelGame`](crate::LevelGame) reads.
    pub has_levels: bool,
    /// Who made the tables, and under which licence, as a sentence.
    pub credit: &'static str,
    #[serde(skip)]
    folder: &'static str,
    #[serde(skip)]
    annex: Option<Annex>,
}

/// A second repository, whose files go in a folder of their own below the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Annex {
    below: &'static str,
    repository: &'static str,
    commit: &'static str,
    folder: &'static str,
}

/// A file of a [`Source`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
    /// Whether a mirror may lack it: it has only weapons, or only names in a language that is never printed.
    pub optional: bool,
}

impl Source {
    /// Every game that can be downloaded.
    pub const ALL: &'static [Self] = &[
        Self {
            game: "mhfu",
            japanese_game: "mhp2g",
            title: "Monster Hunter Freedom Unite",
            japanese_title: "モンスターハンターポータブル 2nd G (MHP2G)",
            repository: "AthenaADP/MHFU-ASS",
            commit: "134acee87dd0105f3b03dcebe78c5ea9227dafb5",
            has_levels: false,
            credit: ATHENA,
            folder: "Run/Data",
            annex: None,
        },
        Self {
            game: "mhp3",
            japanese_game: "mhp3rd",
            title: "Monster Hunter Portable 3rd",
            japanese_title: "モンスターハンターポータブル 3rd (MHP3)",
            repository: "AthenaADP/MHP3-ASS",
            commit: "a22f3ac23e401bd1e1b1df505ebbc5c7590a75b2",
            has_levels: false,
            credit: ATHENA,
            folder: "Run/Data",
            annex: None,
        },
        Self {
            game: "mh3u",
            japanese_game: "mh3g",
            title: "Monster Hunter 3 Ultimate",
            japanese_title: "モンスターハンター3G (MH3G)",
            repository: "AthenaADP/MH3U-ASS",
            commit: "add230fafff114d906455aee9d09007e769517ce",
            has_levels: false,
            credit: ATHENA,
            folder: "Athena's ASS MH3G/Data",
            annex: None,
        },
        Self {
            game: "mh4u",
            japanese_game: "mh4g",
            title: "Monster Hunter 4 Ultimate",
            japanese_title: "モンスターハンター4G (MH4G)",
            repository: "AthenaADP/MH4U-ASS",
            commit: "4837fe40248eef5fea71a2eeabb31e0fd915ab69",
            has_levels: false,
            credit: ATHENA,
            folder: "Run/Data",
            annex: None,
        },
        Self {
            game: "mhgen",
            japanese_game: "mhx",
            title: "Monster Hunter Generations",
            japanese_title: "モンスターハンタークロス (MHX)",
            repository: "AthenaADP/MHGen-ASS",
            commit: "1051ce4da83d565a56a275309a9706869867b3f3",
            has_levels: false,
            credit: ATHENA,
            folder: "Run/Data",
            annex: None,
        },
        Self {
            game: "mhgu",
            japanese_game: "mhxx",
            title: "Monster Hunter Generations Ultimate",
            japanese_title: "モンスターハンターダブルクロス (MHXX)",
            repository: "AthenaADP/MHGU-ASS",
            commit: "ae7f125d1d381278d15908d7ce5b092076423918",
            has_levels: false,
            credit: ATHENA,
            folder: "Run/Data",
            annex: None,
        },
        Self {
            game: "mhw",
            japanese_game: "mhw",
            title: "Monster Hunter World: Iceborne",
            japanese_title: "モンスターハンターワールド：アイスボーン (MHW)",
            repository: "gatheringhallstudios/MHWorldData",
            commit: "be7362213d7d1e30b794e3b58d3f87712035658d",
            has_levels: true,
            credit: "The tables are from MHWorldData by Carlos Fernandez and others; their MIT licence is beside them.",
            folder: "source_data",
            annex: None,
        },
        Self {
            game: "mhrise",
            japanese_game: "mhrise",
            title: "Monster Hunter Rise: Sunbreak",
            japanese_title: "モンスターハンターライズ：サンブレイク (MHRise)",
            repository: "EXXXI/RiseSim",
            commit: "ea8540aab7dfdfacef2d71df58de6afcf1904726",
            has_levels: true,
            credit: "The tables are from RiseSim by EXXXI; their MIT licence is beside them.",
            folder: "src/SimModel",
            annex: None,
        },
        Self {
            game: "mhwilds",
            japanese_game: "mhwilds",
            title: "Monster Hunter Wilds",
            japanese_title: "モンスターハンターワイルズ (MHWilds)",
            repository: "LartTyler/mhdb-wilds-data",
            commit: "c50a1eb892f4a1ad9bb35c147801658804be2cc2",
            has_levels: true,
            credit: "The tables are from LartTyler's MHDB project, under the GPL 3.0, and from WildsSim by EXXXI, \
                     under the MIT licence. Both licences are beside them.",
            folder: "output/merged",
            annex: Some(Annex {
                below: "WildsSim/",
                repository: "EXXXI/WildsSim",
                commit: "9df6357f73e24c9b8a81b25cd3207c1b0dbb3df2",
                folder: "src/SimModel",
            }),
        },
    ];

    /// The source of a game by its short name, western or Japanese (`mh4u` or `mh4g`).
    ///
    /// # Errors
    /// If there is none. For plain MH4 the message says why.
    pub fn find(game: &str) -> Result<&'static Self, InputError> {
        let name = canonical(game);
        if ["mh4", "mh4-ganshimu"].contains(&name.as_str()) {
            return Err(InputError::new(
                "plain MH4 has no tables under an open licence: use mh4u, or give your own 頑シミュ folder with --data",
            ));
        }
        Self::ALL.iter().find(|source| [source.game, source.japanese_game].contains(&name.as_str())).ok_or_else(|| {
            let games: Vec<&str> = Self::ALL.iter().map(|source| source.game).collect();
            let hint = did_you_mean(&name, games.iter().copied());
            InputError::new(format!("unknown game {} (the games are {}){hint}", quote(game), games.join(", ")))
        })
    }

    /// The published game that these files are, even with a few of its tables corrected. Each comes with its path.
    pub fn recognise(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Option<&'static Self> {
        let is_there = |file: &&SourceFile| {
            let is_it = |path: &str| path.replace('\\', "/").ends_with(file.path);
            files.iter().any(|(path, bytes)| bytes.as_ref().len() as u64 == file.bytes && is_it(path.as_ref()))
        };
        // Names and charm tables may be the same in two games.
        let is_telling = |file: &&SourceFile| !["Languages/", "Charm"].iter().any(|start| file.path.starts_with(start));
        let likeness = |source: &Self| source.files().iter().filter(is_telling).filter(is_there).count();
        Self::ALL.iter().max_by_key(|source| likeness(source)).filter(|source| likeness(source) >= TELLING_TABLES)
    }

    /// The release that a short name of this game stands for.
    pub fn region_of(&self, game: &str) -> Region {
        if canonical(game) == self.japanese_game { Region::Japan } else { Region::West }
    }

    fn address(&self, path: &str) -> String {
        let own = Annex { below: "", repository: self.repository, commit: self.commit, folder: self.folder };
        let home = self.annex.filter(|annex| path.starts_with(annex.below)).unwrap_or(own);
        let path = &path[home.below.len()..];
        let published = if path == LICENCE { path.to_owned() } else { format!("{}/{path}", home.folder) };
        format!("{HOST}/{}/{}/{}", home.repository, home.commit, escape(&published))
    }

    /// Reads the game's files as tables, and returns how many pieces they have.
    ///
    /// # Errors
    /// Names the file, the place and the cause of the first fault.
    pub fn count_pieces(&self, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<usize, InputError> {
        Ok(if self.has_levels { LevelGame::load(files)?.summary().pieces } else { Game::load(files)?.summary().pieces })
    }

    /// The files to fetch, the licence among them.
    pub fn files(&self) -> Vec<SourceFile> {
        let file = |line: &'static str| {
            let [game, bytes, sha256, path] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
            let url = self.address(path);
            let is_printed = |language: &str| ["English", "Japanese"].iter().any(|name| language.starts_with(name));
            let optional = path.strip_prefix("Languages/").is_some_and(|language| !is_printed(language))
                || path.starts_with("weapons/");
            Some(SourceFile { path, url, bytes: bytes.parse().ok()?, sha256, optional }).filter(|_| game == self.game)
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

fn escape(path: &str) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b' ');
    utf8_percent_encode(path, ESCAPED).to_string()
}
