//! Everything that can be asked of a game, as the methods of one type.

use std::ops::ControlFlow;

use minmaxer_text::InputError;

use super::advice::change::{self, LevelChange};
use super::advice::check::{self, LevelChecked};
use super::advice::extra::{self, LevelExtras};
use super::advice::needs::{self, LevelNeeds};
use super::answer::{self, LevelAnswer};
use super::catalogue::{self, DecorationInfo, LevelSkill, LevelSummary, WeaponInfo};
use super::lists::charms::{self, LevelAppraisal, LevelCharmFormat};
use super::lists::listed::Listed;
use super::lists::{decorations, pieces};
use super::query::{LevelCharm, LevelPiece, LevelQuery};
use super::sample::LEVEL_SAMPLE_FILES;
use super::tables::Tables;
use super::{read, wish};
use crate::gear::{GearNames, read_owned};
use crate::names::NameLog;
use crate::progress::{Progress, Watch};
use crate::request::{Misfit, Options, Worn};
use crate::terms::{Holder, Language};

/// The tables of World, Rise or Wilds. It can be shared between threads.
///
/// ```
/// use minmaxer_armor::{LevelGame, LevelQuery, Options, Sort, unwatched};
///
/// let game = LevelGame::sample();
/// let mut query = LevelQuery::new(["Sure Step 2", "Ember Oath 2"]);
/// query.weapon = Some("Cinder Blade".into());
/// query.sort = Some(Sort::Damage);
///
/// let answer = game.search(&query, &Options::default(), unwatched)?;
/// assert_eq!(answer.max_damage, answer.sets[0].damage);
/// assert!(answer.sets[0].damage > answer.sets[9].damage);
/// # Ok::<(), minmaxer_armor::InputError>(())
/// ```
#[derive(Debug)]
pub struct LevelGame(pub(super) Tables);

impl LevelGame {
    /// Reads a game from the files of its data folder, each with its path.
    ///
    /// Paths may have any prefix, either kind of slash and any letter case. Files that are not tables are ignored, so
    /// the whole content of an archive will do.
    ///
    /// # Errors
    /// Names the file, the place and the cause of the first fault.
    pub fn load(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Self, InputError> {
        read::tables(&files.iter().map(|(path, bytes)| (path.as_ref(), bytes.as_ref())).collect::<Vec<_>>()).map(Self)
    }

    /// Whether [`LevelGame::load`] might read a file of this path, so that others need not be opened.
    pub fn may_read(path: &str) -> bool {
        read::may_read(path)
    }

    /// Whether a file of this path shows that its folder holds World, Rise or Wilds, and not an older game.
    pub fn is_marked_by(path: &str) -> bool {
        read::marked(path).is_some()
    }

    /// A small invented game with Wilds' rules, and names in English and Japanese.
    pub fn sample() -> Self {
        Self::load(LEVEL_SAMPLE_FILES).expect("the sample game is well formed")
    }

    /// Finds the best sets. Ties fall the same way on every run and every machine.
    ///
    /// `observer` is called every so often, and can stop the work; [`unwatched`](crate::unwatched) never does.
    /// [`Options::fold`] and [`Options::materials`] have no effect on these games.
    ///
    /// # Errors
    /// Names everything in the query that the game lacks, that could mean several things, or that is out of range.
    pub fn search(
        &self,
        query: &LevelQuery,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<LevelAnswer<'_>, InputError> {
        answer::search(&self.0, query, options, &mut Watch::new(&mut observer))
    }

    /// Finds each skill's highest level, and each bonus's highest tier, that could be added to the query alone.
    ///
    /// # Errors
    /// As [`LevelGame::search`].
    pub fn extra(
        &self,
        query: &LevelQuery,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<LevelExtras<'_>, InputError> {
        extra::extras(&self.0, query, options, &mut Watch::new(&mut observer))
    }

    /// Finds the weakest charms that would make the query succeed, in place of the player's and the forged ones.
    ///
    /// # Errors
    /// As [`LevelGame::search`], and in World, where every charm is forged.
    pub fn charm_needs(
        &self,
        query: &LevelQuery,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<LevelNeeds<'_>, InputError> {
        needs::needs(&self.0, query, options, &mut Watch::new(&mut observer))
    }

    /// Totals a set that the player names, and can fill its free slots. The query gives the weapon and the skills that
    /// she expects. Its one charm is worn, or else a forged charm may be named among the pieces.
    ///
    /// # Errors
    /// As [`LevelGame::search`], and if the set cannot be put together.
    pub fn check(
        &self,
        query: &LevelQuery,
        worn: &Worn,
        options: &Options,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<LevelChecked<'_>, InputError> {
        check::check(&self.0, query, worn, options, &mut Watch::new(&mut observer))
    }

    /// The query after a change.
    pub fn apply(&self, query: &LevelQuery, change: &LevelChange) -> LevelQuery {
        change::apply(&self.0, query, change)
    }

    /// The size and the reach of the tables.
    pub fn summary(&self) -> LevelSummary {
        catalogue::summary(&self.0)
    }

    /// Every level and tier of the skills and bonuses that `text` could be short for, the best first, and then of those
    /// that have it in a name. If it is empty, all of them, in the same order in every language.
    pub fn skills(&self, text: &str, language: Language) -> Vec<LevelSkill<'_>> {
        catalogue::skills(&self.0, text, language)
    }

    /// The skill with its level that a query would take `text` for, if it fits only one.
    pub fn read_skill(&self, text: &str, language: Language) -> Option<&str> {
        let (id, level) = wish::typed(&self.0, text, &mut NameLog::default())?;
        Some(self.0.skill(id).label(level, language))
    }

    /// The same, without the level.
    pub fn read_tree(&self, text: &str, language: Language) -> Option<&str> {
        let (id, _) = wish::typed(&self.0, text, &mut NameLog::default())?;
        Some(self.0.skill(id).name.get(language))
    }

    /// The weapons, chosen and ordered as [`LevelGame::skills`] are.
    pub fn weapons(&self, text: &str, language: Language) -> Vec<WeaponInfo<'_>> {
        catalogue::weapons(&self.0, text, language)
    }

    /// The decorations, chosen and ordered as [`LevelGame::skills`] are.
    pub fn decorations(&self, text: &str, language: Language) -> Vec<DecorationInfo<'_>> {
        catalogue::decorations(&self.0, text, language)
    }

    /// The pieces, forged charms and decorations that `text` could be short for.
    pub fn find_gear(&self, text: &str, language: Language) -> Vec<&str> {
        GearNames::suggest(&self.0, text, language)
    }

    /// The pieces of a part, or the forged charms, in table order.
    pub fn piece_names(&self, holder: Holder, language: Language) -> Vec<&str> {
        self.0.gear.get(holder as usize).iter().flat_map(|table| &table.names).map(|name| name.get(language)).collect()
    }

    /// Parts a name from the level after it, for [`LevelQuery::weapon_skills`]. A bare name has level 1.
    pub fn split_level(text: &str) -> (String, i32) {
        let (name, level) = wish::split_level(text);
        (name, level.map_or(1, |level| level.try_into().unwrap_or(i32::MAX)))
    }

    /// Reads a list of charms in any of the simulators' formats, or in JSON. `name` is for messages.
    ///
    /// # Errors
    /// Names each line that is not a charm of this game. No line is ever skipped without a warning.
    pub fn read_charms(&self, name: &str, bytes: &[u8]) -> Result<Listed<LevelCharm>, InputError> {
        Listed::in_file(charms::read(&self.0, bytes, Misfit::Refuse), name)
    }

    /// As [`LevelGame::read_charms`], for an editor: a well-formed charm with a misspelt skill is kept with a warning. It
    /// must be mended before a search will take it.
    ///
    /// # Errors
    /// Names each line that does not have the form of a charm. A list with dozens of misspellings is refused too.
    pub fn read_charms_to_mend(&self, name: &str, bytes: &[u8]) -> Result<Listed<LevelCharm>, InputError> {
        Listed::in_file(charms::read(&self.0, bytes, Misfit::Keep), name)
    }

    /// Reads one charm that is typed as a row of such a list, such as `Attack Boost,2,,0,3,1,0` in Rise.
    ///
    /// # Errors
    /// If it is not a charm of this game.
    pub fn read_charm(&self, line: &str) -> Result<LevelCharm, InputError> {
        charms::read_one(&self.0, line)
    }

    /// Writes charms with their skills named in a language. [`LevelGame::read_charms_to_mend`] reads them back.
    ///
    /// # Errors
    /// If a charm has more than a row has room for.
    pub fn write_charms(
        &self,
        charms: &[LevelCharm],
        format: LevelCharmFormat,
        language: Language,
    ) -> Result<String, InputError> {
        charms::write(&self.0, charms, format, language)
    }

    /// Whether the game can roll exactly this charm. A game whose tables do not say allows any.
    ///
    /// # Errors
    /// If it is not a charm of this game, such as one with an unknown skill.
    pub fn is_legal(&self, charm: &LevelCharm) -> Result<bool, InputError> {
        charms::is_legal(&self.0, charm)
    }

    /// What there is to say about each charm of a list, in which some may need mending.
    pub fn appraise(&self, charms: &[LevelCharm], language: Language) -> Vec<LevelAppraisal<'_>> {
        charms::appraise(&self.0, charms, language)
    }

    /// Reads a list of augmented pieces in any of the simulators' formats, or in JSON. `name` is for messages.
    ///
    /// # Errors
    /// Names each line that is not a piece of this game.
    pub fn read_pieces(&self, name: &str, bytes: &[u8]) -> Result<Listed<LevelPiece>, InputError> {
        Listed::in_file(pieces::read(&self.0, bytes, Misfit::Refuse), name)
    }

    /// Reads how many the player has of each decoration, for [`LevelQuery::decorations`]. `name` is for messages.
    ///
    /// # Errors
    /// Names each decoration that she has and that the game lacks.
    pub fn read_decorations(&self, name: &str, bytes: &[u8]) -> Result<Listed<(String, u32)>, InputError> {
        Listed::in_file(decorations::read(&self.0, bytes), name)
    }

    /// Reads the names of the pieces that a player has, for [`LevelQuery::owned`]. `name` is for messages.
    ///
    /// # Errors
    /// Names each line that has a bad name.
    pub fn read_owned(&self, name: &str, bytes: &[u8]) -> Result<Vec<String>, InputError> {
        read_owned(&self.0, bytes).map_err(|error| error.in_file(name))
    }
}
