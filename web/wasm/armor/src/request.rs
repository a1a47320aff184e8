//! What the page asks.

use std::collections::BTreeMap;

use minmaxer_armor::{self as armor, Class, Element, Gender, Language, Options, Part, Region, Sort};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::charms::Charm;

#[wasm_bindgen(typescript_custom_section)]
const WORDS: &str = r#"
export type Part = "head" | "body" | "arms" | "waist" | "legs";
export type Holder = Part | "charm" | "weapon";
export type Element = "fire" | "water" | "thunder" | "ice" | "dragon";
export type Class = "blademaster" | "gunner";
export type Gender = "male" | "female";
export type Region = "west" | "japan";
export type Language = "en" | "ja";
export type Sort = "defence" | "slots";
"#;

/// A query without its charms.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Query {
    skills: Vec<String>,
    class: Class,
    gender: Gender,
    hub: Option<u32>,
    village: Option<u32>,
    weapon_slots: u8,
    #[tsify(type = "Partial<Record<Part, string>>")]
    pin: BTreeMap<Part, String>,
    exclude: Vec<String>,
    region: Region,
    allow_event: bool,
    allow_arena: bool,
    allow_bad: bool,
    #[tsify(type = "Partial<Record<Element, number>>")]
    min_resist: BTreeMap<Element, i32>,
}

impl From<armor::Query> for Query {
    fn from(query: armor::Query) -> Self {
        Self {
            skills: query.skills,
            class: query.class,
            gender: query.gender,
            hub: query.hub,
            village: query.village,
            weapon_slots: query.weapon_slots,
            pin: query.pin,
            exclude: query.exclude,
            region: query.region,
            allow_event: query.allow_event,
            allow_arena: query.allow_arena,
            allow_bad: query.allow_bad,
            min_resist: query.min_resist,
        }
    }
}

#[derive(Deserialize, Tsify)]
pub struct Request {
    query: Query,
    charms: Vec<Charm>,
    limit: usize,
    sort: Sort,
    fold: bool,
    language: Language,
}

impl Request {
    pub fn split(self) -> (armor::Query, Options) {
        let asked = self.query;
        let mut query = armor::Query::new(asked.skills);
        query.charms = self.charms.into_iter().map(Into::into).collect();
        (query.class, query.gender, query.region) = (asked.class, asked.gender, asked.region);
        (query.hub, query.village, query.weapon_slots) = (asked.hub, asked.village, asked.weapon_slots);
        (query.pin, query.exclude, query.min_resist) = (asked.pin, asked.exclude, asked.min_resist);
        (query.allow_event, query.allow_arena) = (asked.allow_event, asked.allow_arena);
        query.allow_bad = asked.allow_bad;

        let mut options = Options::default();
        (options.limit, options.sort, options.fold) = (self.limit, self.sort, self.fold);
        (options.language, options.explain, options.materials) = (self.language, true, true);
        (query, options)
    }
}
