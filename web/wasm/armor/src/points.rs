//! The games up to Generations Ultimate.

use js_sys::Function;
use minmaxer_armor::{
    Answer, Change, Charm, CharmFormat, Game, Language, Message, Options, Part, Query, SAMPLE_FILES, SkillInfo,
    Summary, Worn,
};
use minmaxer_text::browser::Thrown;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::crossing::{to_js, watcher};

/// A game's tables, loaded.
#[wasm_bindgen]
pub struct PointsGame(pub(crate) Game);

/// The names in one language. Each list has the same order in every language.
#[derive(Serialize, Tsify)]
struct PointsNames<'g> {
    skills: Vec<SkillInfo<'g>>,
    trees: Vec<&'g str>,
    /// Pieces and materials.
    gear: Vec<&'g str>,
    decorations: Vec<&'g str>,
}

#[derive(Serialize, Tsify)]
struct PointsCatalogue<'g> {
    summary: Summary,
    blank: Query,
    en: PointsNames<'g>,
    ja: PointsNames<'g>,
}

#[derive(Serialize, Tsify)]
struct PointsFound<'g> {
    answer: Answer<'g>,
    /// With their codes, which the answer's own JSON leaves out.
    conflicts: Vec<Message>,
    /// How many charms wait to be mended.
    unusable: usize,
}

fn charms(charms: Vec<Ts<Charm>>) -> Result<Vec<Charm>, Thrown> {
    Ok(charms.iter().map(Ts::to_rust).collect::<Result<_, _>>()?)
}

#[wasm_bindgen]
impl PointsGame {
    /// The invented game.
    pub fn sample() -> Self {
        Self(Game::sample())
    }

    /// Every name that can be picked.
    #[wasm_bindgen(unchecked_return_type = "PointsCatalogue")]
    pub fn catalogue(&self) -> Result<JsValue, Thrown> {
        let game = &self.0;
        let names = |language: Language| {
            let pieces = Part::ALL.iter().flat_map(|&part| game.piece_names(part, language));
            PointsNames {
                skills: game.skills("", language),
                trees: game.tree_names(language),
                gear: pieces.chain(game.material_names(language)).collect(),
                decorations: game.decoration_names(language),
            }
        };
        let blank = Query::default();
        to_js(&PointsCatalogue {
            summary: game.summary(),
            blank,
            en: names(Language::English),
            ja: names(Language::Japanese),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "PointsFound")]
    pub fn search(&self, query: Ts<Query>, options: Ts<Options>, report: &Function) -> Result<JsValue, Thrown> {
        let options = options.to_rust()?;
        let (mut answer, unusable) = self.ask(query, |query| self.0.search(query, &options, watcher(report)))?;
        answer.set = None;
        to_js(&PointsFound { conflicts: answer.conflicts.clone(), answer, unusable })
    }

    /// Each tree that has room, with the highest threshold that fits.
    #[wasm_bindgen(unchecked_return_type = "[string, number][]")]
    pub fn fitting(&self, query: Ts<Query>, options: Ts<Options>, report: &Function) -> Result<JsValue, Thrown> {
        let options = options.to_rust()?;
        let (extras, _) = self.ask(query, |query| self.0.extra(query, &options, watcher(report)))?;
        to_js(&extras.extra.iter().map(|extra| (extra.tree, extra.points)).collect::<Vec<_>>())
    }

    #[wasm_bindgen(unchecked_return_type = "CharmNeeds")]
    pub fn needs(&self, query: Ts<Query>, options: Ts<Options>, report: &Function) -> Result<JsValue, Thrown> {
        let options = options.to_rust()?;
        to_js(&self.ask(query, |query| self.0.charm_needs(query, &options, watcher(report)))?.0)
    }

    #[wasm_bindgen(unchecked_return_type = "Checked")]
    pub fn check(
        &self,
        query: Ts<Query>,
        worn: Ts<Worn>,
        options: Ts<Options>,
        report: &Function,
    ) -> Result<JsValue, Thrown> {
        to_js(&self.0.check(&query.to_rust()?, &worn.to_rust()?, &options.to_rust()?, watcher(report))?)
    }

    pub fn apply(&self, query: Ts<Query>, change: Ts<Change>) -> Result<Ts<Query>, Thrown> {
        Ok(self.0.apply(&query.to_rust()?, &change.to_rust()?).into_ts()?)
    }

    #[wasm_bindgen(js_name = findSkills)]
    pub fn find_skills(&self, text: &str, language: &str) -> Result<Vec<String>, Thrown> {
        Ok(self.0.skills(text, language.parse()?).iter().map(|info| info.skill.to_owned()).collect())
    }

    #[wasm_bindgen(js_name = readSkill)]
    pub fn read_skill(&self, text: &str, language: &str) -> Result<Option<String>, Thrown> {
        Ok(self.0.read_skill(text, language.parse()?).map(str::to_owned))
    }

    #[wasm_bindgen(js_name = findTrees)]
    pub fn find_trees(&self, text: &str, language: &str) -> Result<Vec<String>, Thrown> {
        Ok(self.0.find_trees(text, language.parse()?).into_iter().map(str::to_owned).collect())
    }

    #[wasm_bindgen(js_name = readTree)]
    pub fn read_tree(&self, text: &str, language: &str) -> Result<Option<String>, Thrown> {
        Ok(self.0.read_tree(text, language.parse()?).map(str::to_owned))
    }

    #[wasm_bindgen(js_name = findGear)]
    pub fn find_gear(&self, text: &str, language: &str) -> Result<Vec<String>, Thrown> {
        Ok(self.0.find_gear(text, language.parse()?).into_iter().map(str::to_owned).collect())
    }

    /// Reads a list, and keeps the charms that need mending.
    #[wasm_bindgen(js_name = readCharms, unchecked_return_type = "CharmList")]
    pub fn read_charms(&self, name: &str, bytes: &[u8]) -> Result<JsValue, Thrown> {
        to_js(&self.0.read_charms_to_mend(name, bytes)?)
    }

    #[wasm_bindgen(js_name = sampleCharms)]
    pub fn sample_charms(&self) -> Vec<u8> {
        SAMPLE_FILES.iter().filter(|(path, _)| *path == "charms.txt").flat_map(|(_, bytes)| bytes.to_vec()).collect()
    }

    /// As JSON, or else as Athena's `mycharms.txt`.
    #[wasm_bindgen(js_name = writeCharms)]
    pub fn write_charms(&self, list: Vec<Ts<Charm>>, json: bool, language: &str) -> Result<String, Thrown> {
        let format = if json { CharmFormat::Json } else { CharmFormat::Athena };
        Ok(self.0.write_charms(&charms(list)?, format, language.parse()?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Appraisal[]")]
    pub fn appraise(&self, list: Vec<Ts<Charm>>, language: &str) -> Result<JsValue, Thrown> {
        to_js(&self.0.appraise(&charms(list)?, language.parse()?))
    }

    #[wasm_bindgen(js_name = readPieces, unchecked_return_type = "OwnPiece[]")]
    pub fn read_pieces(&self, name: &str, bytes: &[u8]) -> Result<JsValue, Thrown> {
        to_js(&self.0.read_pieces(name, bytes)?)
    }

    #[wasm_bindgen(js_name = readOwned)]
    pub fn read_owned(&self, name: &str, bytes: &[u8]) -> Result<Vec<String>, Thrown> {
        Ok(self.0.read_owned(name, bytes)?)
    }

    /// Charms that wait to be mended sit the search out, as blanks that keep the others in their places. They are
    /// sought only after a refusal, as most lists have none.
    fn ask<T>(
        &self,
        query: Ts<Query>,
        run: impl Fn(&Query) -> Result<T, minmaxer_armor::InputError>,
    ) -> Result<(T, usize), Thrown> {
        let mut query = query.to_rust()?;
        if let Ok(answer) = run(&query) {
            return Ok((answer, 0));
        }
        let mut unusable = 0;
        for charm in query.charms.iter_mut().filter(|charm| self.0.is_legal(charm).is_err()) {
            *charm = Charm::default();
            unusable += 1;
        }
        if unusable == query.charms.len() {
            query.charms.clear();
        }
        Ok((run(&query)?, unusable))
    }
}
