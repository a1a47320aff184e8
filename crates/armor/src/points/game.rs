//! Everything that can be asked of a game, as the methods of one type.

use std::ops::ControlFlow;

use minmaxer_text::InputError;

use super::advice::change::{self, Change};
use super::advice::check::{self, Checked};
use super::advice::extra::{self, Extras};
use super::advice::needs::{self, CharmNeeds};
use super::answer::{self, Answer};
use super::catalogue::{self, SkillInfo, Summary};
use super::charms::appraise::{self, Appraisal};
use super::charms::list::{self, CharmFormat, CharmList};
use super::charms::{legal, lookup};
use super::own::{self, Namesakes};
use super::query::{Charm, OwnPiece, Query};
use super::sample::SAMPLE_FILES;
use super::tables::Tables;
use super::{read, resolve};
use crate::gear::{GearNames, read_owned};
use crate::names::NameLog;
use crate::progress::{Progress, Watch};
use crate::request::{Misfit, Options, Worn};
use crate::terms::{Language, Part, Region};

/// The tables of one game up to Generations Ultimate. It can be shared between threads.
#[derive(Debug)]
pub struct Game(Tables);

impl Game {
    /// Reads a game from the files of its data folder, each with its path.
    ///
    /// Paths may have any prefix, either kind of slash and any letter case. Files that are not tables are ignored, so
    /// the whole content of an archive will do.
    ///
    /// # Errors
    /// Names the file, the line and the cause of the first fault.
    pub fn load(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Self, InputError> {
        read::tables(&files.iter().map(|(path, bytes)| (path.as_ref(), bytes.as_ref())).collect::<Vec<_>>()).map(Self)
    }

    /// Whether [`Game::load`] might read a file of this path, so that others need not be opened.
    pub fn may_read(path: &str) -> bool {
        read::may_read(path)
    }

    /// The sample game. It has names in English and Japanese, charm tables and every special rule.
    pub fn sample() -> Self {
        Self::load(SAMPLE_FILES).expect("the sample game is well formed")
    }

    /// Sets the release of the queries that name none. It starts as the western one, or for 頑シミュ's tables as Japan's.
    pub fn set_region(&mut self, region: Region) {
        self.0.region = region;
    }

    /// Finds the best sets. Ties fall the same way on every run and every machine.
    ///
    /// `observer` is called every so often, and can stop the work; [`unwatched`](crate::unwatched) never does.
    ///
    /// # Errors
    /// Names everything in the query that the game lacks, that could mean several things, or that is out of range.
    pub fn search(
        &self,
        query: &Query,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Answer<'_>, InputError> {
        answer::search(&self.0, query, options, &mut Watch::new(&mut observer))
    }

    /// Finds, for each tree, the strongest positive skill of the hunter's class that could be added to the query.
    ///
    /// # Errors
    /// As [`Game::search`].
    pub fn extra(
        &self,
        query: &Query,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Extras<'_>, InputError> {
        extra::extras(&self.0, query, options, &mut Watch::new(&mut observer))
    }

    /// Finds the weakest charms that the game can give and that would make the query succeed, in place of the player's.
    ///
    /// # Errors
    /// As [`Game::search`], and if the game has no charm tables.
    pub fn charm_needs(
        &self,
        query: &Query,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<CharmNeeds<'_>, InputError> {
        needs::needs(&self.0, query, options, &mut Watch::new(&mut observer))
    }

    /// Totals a set that the player names, and can fill its free slots. The query gives the hunter and her weapon, and
    /// the skills that she expects; its first charm is worn.
    ///
    /// # Errors
    /// As [`Game::search`], and if the set cannot be put together.
    pub fn check(
        &self,
        query: &Query,
        worn: &Worn,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Checked<'_>, InputError> {
        check::check(&self.0, query, worn, options, &mut Watch::new(&mut observer))
    }

    /// The query after a change.
    pub fn apply(&self, query: &Query, change: &Change) -> Query {
        change::apply(&self.0, query, change)
    }

    /// The size and the reach of the tables.
    pub fn summary(&self) -> Summary {
        catalogue::summary(&self.0)
    }

    /// The skills that `text` could be short for, the best first, and then those that have it in a name of theirs, their
    /// tree's or their category's. If it is empty, all of them, tree by tree and in the same order in every language.
    pub fn skills(&self, text: &str, language: Language) -> Vec<SkillInfo<'_>> {
        catalogue::skills(&self.0, text, language)
    }

    /// The skill that a query would take `text` for, if it fits only one.
    pub fn read_skill(&self, text: &str, language: Language) -> Option<&str> {
        resolve::skill(&self.0, text, &mut NameLog::default()).map(|id| self.0.skill(id).name.get(language))
    }

    /// The tree that a charm in a query would take `text` for, if it fits only one.
    pub fn read_tree(&self, text: &str, language: Language) -> Option<&str> {
        let tree = lookup::tree(&self.0, text, Some(&mut NameLog::default())).ok()?;
        Some(self.0.tree(tree).name.get(language))
    }

    /// Every tree, in table order.
    pub fn tree_names(&self, language: Language) -> Vec<&str> {
        self.0.trees.iter().map(|tree| tree.name.get(language)).collect()
    }

    /// The trees that a charm may have, in table order.
    pub fn charm_trees(&self, language: Language) -> Vec<&str> {
        catalogue::charm_trees(&self.0, "", language)
    }

    /// The trees of a charm that `text` could be short for, the best first, and then those of such skills.
    pub fn find_trees(&self, text: &str, language: Language) -> Vec<&str> {
        catalogue::charm_trees(&self.0, text, language)
    }

    /// The pieces and decorations that `text` could be short for.
    pub fn find_gear(&self, text: &str, language: Language) -> Vec<&str> {
        GearNames::suggest(&self.0, text, language)
    }

    /// The pieces of a part, in table order.
    pub fn piece_names(&self, part: Part, language: Language) -> Vec<&str> {
        self.0.labels[part as usize].iter().map(|label| label.name.get(language)).collect()
    }

    /// The decorations, in table order.
    pub fn decoration_names(&self, language: Language) -> Vec<&str> {
        self.0.decorations.iter().map(|decoration| decoration.name.get(language)).collect()
    }

    /// The materials, in table order.
    pub fn material_names(&self, language: Language) -> Vec<&str> {
        self.0.materials.iter().map(|name| name.get(language)).collect()
    }

    /// The number of a hub rank that is typed as `9`, `HR9` or `G1`.
    ///
    /// # Errors
    /// If the game has no such rank.
    pub fn hub_rank(&self, text: &str) -> Result<u32, InputError> {
        catalogue::hub_rank(&self.0, text)
    }

    /// Reads Athena's `mycharms.txt`, 頑シミュ's `CHARM.csv` or JSON, told apart by content. `name` is for messages.
    ///
    /// # Errors
    /// Names the first line that is not a charm of this game. No line is ever skipped without a warning.
    pub fn read_charms(&self, name: &str, bytes: &[u8]) -> Result<CharmList, InputError> {
        list::read(&self.0, name, bytes, Misfit::Refuse)
    }

    /// As [`Game::read_charms`], for an editor: a well-formed charm that is not of this game, such as one with a
    /// misspelt tree, is kept with a warning. It must be mended before a search will take it.
    ///
    /// ```
    /// let list = minmaxer_armor::Game::sample().read_charms_to_mend("mine.txt", b"1,Might,3\n2,Mihgt,4")?;
    /// assert_eq!((list.charms.len(), list.warnings.last().and_then(|warning| warning.line())), (2, Some(2)));
    /// # Ok::<(), minmaxer_armor::InputError>(())
    /// ```
    ///
    /// # Errors
    /// Names the first line that does not have the form of a charm.
    pub fn read_charms_to_mend(&self, name: &str, bytes: &[u8]) -> Result<CharmList, InputError> {
        list::read(&self.0, name, bytes, Misfit::Keep)
    }

    /// Reads one charm, typed as `SLOTS,TREE,POINTS` with an optional second tree and its points.
    ///
    /// # Errors
    /// If it is not a charm of this game.
    pub fn read_charm(&self, line: &str) -> Result<Charm, InputError> {
        let charm = list::read_line(line)?;
        self.is_legal(&charm).map(|_| charm)
    }

    /// Writes charms with their trees named in a language. [`Game::read_charms_to_mend`] reads them back: one that is
    /// not of this game is written as it is, so that nothing is lost.
    pub fn write_charms(
        &self,
        charms: &[Charm],
        format: CharmFormat,
        language: Language,
    ) -> Result<String, InputError> {
        list::write(&self.0, charms, format, language)
    }

    /// Whether the folder had the tables that say which charms can exist, as those of MH4U and MHGU do.
    pub fn has_charm_tables(&self) -> bool {
        !self.0.charm_kinds.is_empty()
    }

    /// Whether the game's charm tables allow a charm. A game without them allows any.
    ///
    /// # Errors
    /// If it is not a charm of this game, such as one with an unknown tree.
    pub fn is_legal(&self, charm: &Charm) -> Result<bool, InputError> {
        lookup::charm(&self.0, charm, Some(&mut NameLog::default())).map(|charm| legal::is_legal(&self.0, &charm))
    }

    /// For each charm, the index of another that has at least its slots and its points in every tree, if there is one.
    /// Of equal charms the first beats the rest.
    ///
    /// A beaten charm is of use only to a player who wants a negative skill.
    ///
    /// # Errors
    /// If one is not a charm of this game.
    pub fn beaten_by(&self, charms: &[Charm]) -> Result<Vec<Option<usize>>, InputError> {
        let beaten_by = |appraisal: Appraisal<'_>| appraisal.error.map_or(Ok(appraisal.beaten_by), Err);
        self.appraise(charms, Language::English).into_iter().map(beaten_by).collect()
    }

    /// What there is to say about each charm of a list, in which some may need mending.
    pub fn appraise(&self, charms: &[Charm], language: Language) -> Vec<Appraisal<'_>> {
        appraise::appraise(&self.0, charms, language)
    }

    /// Reads a JSON list of the player's own pieces, for [`Query::pieces`]. `name` is for messages.
    ///
    /// # Errors
    /// Names the line and the column of a fault in the JSON, or else each entry that is not a piece of this game.
    pub fn read_pieces(&self, name: &str, bytes: &[u8]) -> Result<Vec<OwnPiece>, InputError> {
        own::read_pieces(&self.0, bytes, Namesakes::Refuse).map_err(|error| error.in_file(name))
    }

    /// As [`Game::read_pieces`], for an editor: pieces may share a name. They must be renamed before a search will take
    /// them.
    ///
    /// # Errors
    /// As [`Game::read_pieces`].
    pub fn read_pieces_to_rename(&self, name: &str, bytes: &[u8]) -> Result<Vec<OwnPiece>, InputError> {
        own::read_pieces(&self.0, bytes, Namesakes::Keep).map_err(|error| error.in_file(name))
    }

    /// Reads the names of the pieces that a player has, for [`Query::owned`]. `name` is for messages.
    ///
    /// # Errors
    /// Names each line that has a bad name.
    pub fn read_owned(&self, name: &str, bytes: &[u8]) -> Result<Vec<String>, InputError> {
        read_owned(&self.0, bytes).map_err(|error| error.in_file(name))
    }
}
