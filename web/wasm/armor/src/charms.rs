//! The player's list of charms.

use minmaxer_armor::{self as armor, CharmFormat, Language, SAMPLE_FILES, limits};
use minmaxer_text::limits::check_size;
use minmaxer_text::{decode, nearest};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Armory;

#[derive(Serialize, Deserialize, Tsify)]
pub struct Charm {
    slots: u8,
    skills: Vec<(String, i32)>,
}

impl From<armor::Charm> for Charm {
    fn from(charm: armor::Charm) -> Self {
        Self { slots: charm.slots, skills: charm.skills }
    }
}

impl From<Charm> for armor::Charm {
    fn from(charm: Charm) -> Self {
        Self::new(charm.slots, charm.skills)
    }
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Charms(Vec<Charm>);

fn engine_charms(charms: Ts<Charms>) -> Result<Vec<armor::Charm>, JsError> {
    Ok(charms.to_rust()?.0.into_iter().map(Into::into).collect())
}

#[derive(Serialize, Tsify)]
pub struct Imported {
    charms: Vec<Charm>,
    warnings: Vec<String>,
}

/// What there is to say about one charm.
#[derive(Default, Serialize, Tsify)]
pub struct Appraisal {
    /// Why it is not a charm of this game.
    error: Option<String>,
    /// Each of its trees that the game lacks, with the likeliest ones that it has.
    unknown: Vec<(String, Vec<String>)>,
    /// Whether the game's charm tables rule it out.
    impossible: bool,
    beaten_by: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct Appraisals(Vec<Appraisal>);

#[wasm_bindgen]
impl Armory {
    /// Reads a list, and keeps the charms that need mending.
    #[wasm_bindgen(js_name = readCharms)]
    pub fn read_charms(&self, name: &str, bytes: &[u8]) -> Result<Ts<Imported>, JsError> {
        let list = self.0.read_charms_to_mend(name, bytes)?;
        let warnings = list.warnings.iter().map(ToString::to_string).collect();
        Ok(Imported { charms: list.charms.into_iter().map(Into::into).collect(), warnings }.into_ts()?)
    }

    /// As JSON, or else as Athena's `mycharms.txt`.
    #[wasm_bindgen(js_name = writeCharms)]
    pub fn write_charms(&self, charms: Ts<Charms>, json: bool, language: &str) -> Result<String, JsError> {
        let format = if json { CharmFormat::Json } else { CharmFormat::Athena };
        Ok(self.0.write_charms(&engine_charms(charms)?, format, language.parse()?)?)
    }

    /// What there is to say about each charm.
    pub fn appraise(&self, charms: Ts<Charms>) -> Result<Ts<Appraisals>, JsError> {
        let charms = engine_charms(charms)?;
        let mut appraisals: Vec<Appraisal> = charms.iter().map(|charm| self.appraise_alone(charm)).collect();
        let (places, sound): (Vec<usize>, Vec<armor::Charm>) =
            charms.into_iter().enumerate().filter(|&(place, _)| appraisals[place].error.is_none()).unzip();
        for (&place, better) in places.iter().zip(self.0.beaten_by(&sound)?) {
            appraisals[place].beaten_by = better.map(|better| places[better]);
        }
        Ok(Appraisals(appraisals).into_ts()?)
    }

    fn appraise_alone(&self, charm: &armor::Charm) -> Appraisal {
        let error = match self.0.is_legal(charm) {
            Ok(legal) => return Appraisal { impossible: !legal, ..Appraisal::default() },
            Err(error) => error.to_string(),
        };
        let names = charm.skills.iter().map(|(name, _)| name);
        let unknown = names.filter(|&name| self.0.is_legal(&armor::Charm::new(0, [(name, 0)])).is_err());
        let unknown = unknown.map(|name| (name.clone(), self.likeliest_trees(name))).collect();
        Appraisal { error: Some(error), unknown, ..Appraisal::default() }
    }

    /// Players often write a skill for its tree.
    fn likeliest_trees(&self, name: &str) -> Vec<String> {
        let languages = Language::ALL.iter().copied();
        let mut skills = languages.clone().flat_map(|language| self.0.skills(name, language));
        if let Some(skill) = skills.find(|skill| skill.skill == name) {
            return vec![skill.tree.into()];
        }
        let mut trees = nearest(name, languages.flat_map(|language| self.0.charm_trees(language)));
        trees.dedup();
        trees.into_iter().map(Into::into).collect()
    }
}

/// A charm file's text in whatever encoding it has, so that the player can mend it.
#[wasm_bindgen(js_name = charmText)]
pub fn charm_text(bytes: &[u8]) -> Result<String, JsError> {
    check_size("a list of charms", bytes.len(), limits::FILE_BYTES)?;
    Ok(decode(bytes)?)
}

/// The sample game's list of charms.
#[wasm_bindgen(js_name = sampleCharms)]
pub fn sample_charms() -> Vec<u8> {
    SAMPLE_FILES.iter().filter(|(path, _)| *path == "charms.txt").flat_map(|(_, bytes)| bytes.to_vec()).collect()
}
