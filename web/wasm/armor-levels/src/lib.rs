//! The armor search's engine for World, Rise and Wilds.

#![allow(missing_docs, reason = "the page is the only caller")]

use js_sys::Function;
use minmaxer_armor::{
    Holder, InputError, Language, LevelChange, LevelCharm, LevelCharmFormat, LevelGame, LevelQuery, LevelSkill,
    Options, Worn, unwatched,
};
use minmaxer_armor_family::{Names, asking, from_js, to_js, watcher};
use minmaxer_text::browser::Thrown;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// A game's tables, loaded.
#[wasm_bindgen]
pub struct LevelsBinding(LevelGame);

asking!(LevelsBinding: LevelGame, LevelQuery, LevelChange, LevelCharm);

#[wasm_bindgen]
impl LevelsBinding {
    /// The invented game.
    pub fn sample() -> Self {
        Self(LevelGame::sample())
    }

    /// If the text has a level, each skill is found only up to that.
    #[wasm_bindgen(js_name = findSkills)]
    pub fn find_skills(&self, text: &str, language: &str) -> Result<JsValue, Thrown> {
        let (name, level) = LevelGame::split_level(text);
        let has_level = name.trim() != text.trim() && text.ends_with(char::is_numeric);
        let found = self.0.skills(text, language.parse()?);
        to_js(
            &found.iter().filter(|info| !has_level || info.points <= level).map(|info| info.skill).collect::<Vec<_>>(),
        )
    }

    #[wasm_bindgen(js_name = findTrees)]
    pub fn find_trees(&self, text: &str, language: &str) -> Result<JsValue, Thrown> {
        to_js(&self.trees(text, language.parse()?))
    }

    /// The first `most` that the text could be short for.
    #[wasm_bindgen(js_name = findWeapons)]
    pub fn find_weapons(&self, text: &str, language: &str, most: usize) -> Result<JsValue, Thrown> {
        to_js(&self.0.weapons(text, language.parse()?).into_iter().take(most).collect::<Vec<_>>())
    }

    /// The charms and the warnings. Charms that need mending are kept.
    #[wasm_bindgen(js_name = readCharms)]
    pub fn read_charms(&self, name: &str, bytes: &[u8]) -> Result<JsValue, Thrown> {
        let list = self.0.read_charms_to_mend(name, bytes)?;
        to_js(&(list.items, list.warnings))
    }

    /// As JSON, or else as the rows that simulators exchange.
    #[wasm_bindgen(js_name = writeCharms)]
    pub fn write_charms(&self, charms: JsValue, json: bool, language: &str) -> Result<String, Thrown> {
        let format = if json { LevelCharmFormat::Json } else { LevelCharmFormat::Rows };
        Ok(self.0.write_charms(&from_js::<Vec<LevelCharm>>(&charms)?, format, language.parse()?)?)
    }

    /// The pieces and the warnings.
    #[wasm_bindgen(js_name = readPieces)]
    pub fn read_pieces(&self, name: &str, bytes: &[u8]) -> Result<JsValue, Thrown> {
        let list = self.0.read_pieces(name, bytes)?;
        to_js(&(list.items, list.warnings))
    }

    /// The counts and the warnings.
    #[wasm_bindgen(js_name = readDecorations)]
    pub fn read_decorations(&self, name: &str, bytes: &[u8]) -> Result<JsValue, Thrown> {
        let list = self.0.read_decorations(name, bytes)?;
        to_js(&(list.items, list.warnings))
    }

    /// What tells this game from any other.
    #[wasm_bindgen(js_name = skillText)]
    pub fn skill_text(&self) -> String {
        self.0.skills("", Language::Japanese).iter().map(|info| info.skill).collect()
    }

    fn trees(&self, text: &str, language: Language) -> Vec<&str> {
        let mut trees: Vec<&str> = self.0.skills(text, language).iter().map(|info| info.tree).collect();
        trees.dedup();
        trees
    }

    fn names(&self, language: Language) -> Names<'_, LevelSkill<'_>> {
        let game = &self.0;
        Names {
            skills: game.skills("", language),
            trees: self.trees("", language),
            gear: Holder::ALL.iter().flat_map(|&holder| game.piece_names(holder, language)).collect(),
            decorations: game.decorations("", language).iter().map(|info| info.name).collect(),
        }
    }
}
