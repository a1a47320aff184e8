//! The armor search's engine for the games up to Generations Ultimate.

#![allow(missing_docs, reason = "the page is the only caller")]

use js_sys::Function;
use minmaxer_armor::{
    Change, Charm, CharmFormat, Game, InputError, Language, Options, Part, Query, SAMPLE_FILES, SkillInfo, Worn,
    unwatched,
};
use minmaxer_armor_family::{Names, asking, from_js, to_js, watcher};
use minmaxer_text::browser::Thrown;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// A game's tables, loaded.
#[wasm_bindgen]
pub struct PointsBinding(Game);

asking!(PointsBinding: Game, Query, Change, Charm);

#[wasm_bindgen]
impl PointsBinding {
    /// The invented game.
    pub fn sample() -> Self {
        Self(Game::sample())
    }

    #[wasm_bindgen(js_name = sampleCharms)]
    pub fn sample_charms() -> Vec<u8> {
        SAMPLE_FILES.iter().filter(|(path, _)| *path == "charms.txt").flat_map(|(_, bytes)| bytes.to_vec()).collect()
    }

    #[wasm_bindgen(js_name = findSkills)]
    pub fn find_skills(&self, text: &str, language: &str) -> Result<JsValue, Thrown> {
        to_js(&self.0.skills(text, language.parse()?).iter().map(|info| info.skill).collect::<Vec<_>>())
    }

    #[wasm_bindgen(js_name = findTrees)]
    pub fn find_trees(&self, text: &str, language: &str) -> Result<JsValue, Thrown> {
        to_js(&self.0.find_trees(text, language.parse()?))
    }

    /// The charms and the warnings. Charms that need mending are kept.
    #[wasm_bindgen(js_name = readCharms)]
    pub fn read_charms(&self, name: &str, bytes: &[u8]) -> Result<JsValue, Thrown> {
        let list = self.0.read_charms_to_mend(name, bytes)?;
        to_js(&(list.charms, list.warnings))
    }

    /// As JSON, or else as Athena's `mycharms.txt`.
    #[wasm_bindgen(js_name = writeCharms)]
    pub fn write_charms(&self, charms: JsValue, json: bool, language: &str) -> Result<String, Thrown> {
        let format = if json { CharmFormat::Json } else { CharmFormat::Athena };
        Ok(self.0.write_charms(&from_js::<Vec<Charm>>(&charms)?, format, language.parse()?)?)
    }

    /// The pieces and the warnings, of which there are none.
    #[wasm_bindgen(js_name = readPieces)]
    pub fn read_pieces(&self, name: &str, bytes: &[u8]) -> Result<JsValue, Thrown> {
        to_js(&(self.0.read_pieces_to_rename(name, bytes)?, Vec::<InputError>::new()))
    }

    /// What tells this game from any other.
    #[wasm_bindgen(js_name = skillText)]
    pub fn skill_text(&self) -> String {
        self.0.tree_names(Language::Japanese).concat()
    }

    fn names(&self, language: Language) -> Names<'_, SkillInfo<'_>> {
        let game = &self.0;
        let pieces = Part::ALL.iter().flat_map(|&part| game.piece_names(part, language));
        Names {
            skills: game.skills("", language),
            trees: game.tree_names(language),
            gear: pieces.chain(game.material_names(language)).collect(),
            decorations: game.decoration_names(language),
        }
    }
}
