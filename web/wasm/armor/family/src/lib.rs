//! What the page asks of a game of either family.

#![allow(missing_docs, reason = "the fields are named as on the page")]

mod crossing;

pub use crossing::{files_of, from_js, to_js, to_json, watcher};
use minmaxer_armor::Message;
use serde::Serialize;
use tsify::Tsify;

/// The names in one language. Each list has the same order in every language.
#[derive(Serialize, Tsify)]
pub struct Names<'g, Skill> {
    pub skills: Vec<Skill>,
    pub trees: Vec<&'g str>,
    /// Pieces, forged charms and materials.
    pub gear: Vec<&'g str>,
    pub decorations: Vec<&'g str>,
}

#[derive(Serialize, Tsify)]
pub struct Catalogue<'g, Summary, Query, Skill> {
    pub summary: Summary,
    /// The query with every field at its default.
    pub blank: Query,
    pub en: Names<'g, Skill>,
    pub ja: Names<'g, Skill>,
}

#[derive(Serialize, Tsify)]
pub struct Found<Answer> {
    pub answer: Answer,
    /// With their codes, which the answer's own JSON leaves out.
    pub conflicts: Vec<Message>,
    /// How many charms wait to be mended.
    pub unusable: usize,
}

/// Gives a binding the methods that both families have under the same names. The binding supplies `names`.
#[macro_export]
macro_rules! asking {
    ($binding:ident: $game:ty, $query:ty, $change:ty, $charm:ty) => {
        #[wasm_bindgen]
        impl $binding {
            /// Reads tables, given as a map from each path to its bytes.
            pub fn load(files: &js_sys::Map) -> Result<Self, Thrown> {
                Ok(Self(<$game>::load(&$crate::files_of(files))?))
            }

            /// A player's file as text, in whatever encoding it has, so that she can mend it.
            #[wasm_bindgen(js_name = textOf)]
            pub fn text_of(&self, bytes: &[u8]) -> Result<String, Thrown> {
                minmaxer_text::limits::check_size("a list", bytes.len(), minmaxer_armor::limits::FILE_BYTES)?;
                Ok(minmaxer_text::decode(bytes)?)
            }

            /// Every name that can be picked.
            pub fn catalogue(&self) -> Result<JsValue, Thrown> {
                let [en, ja] = [Language::English, Language::Japanese].map(|language| self.names(language));
                to_js(&$crate::Catalogue { summary: self.0.summary(), blank: <$query>::default(), en, ja })
            }

            /// As JSON, which reaches the page sooner than objects would.
            pub fn search(&self, query: JsValue, options: Ts<Options>, report: &Function) -> Result<String, Thrown> {
                let options = options.to_rust()?;
                let (mut answer, unusable) =
                    self.ask(&query, |query| self.0.search(query, &options, watcher(report)))?;
                answer.set = None;
                $crate::to_json(&$crate::Found { conflicts: answer.conflicts.clone(), answer, unusable })
            }

            /// Each tree that has room, with the most that fits.
            pub fn fitting(&self, query: JsValue, options: Ts<Options>, report: &Function) -> Result<JsValue, Thrown> {
                let options = options.to_rust()?;
                let (extras, _) = self.ask(&query, |query| self.0.extra(query, &options, watcher(report)))?;
                to_js(&extras.extra.iter().map(|extra| (extra.tree, extra.points)).collect::<Vec<_>>())
            }

            pub fn needs(&self, query: JsValue, options: Ts<Options>, report: &Function) -> Result<JsValue, Thrown> {
                let options = options.to_rust()?;
                to_js(&self.ask(&query, |query| self.0.charm_needs(query, &options, watcher(report)))?.0)
            }

            pub fn check(&self, query: JsValue, worn: Ts<Worn>, options: Ts<Options>) -> Result<JsValue, Thrown> {
                to_js(&self.0.check(&from_js(&query)?, &worn.to_rust()?, &options.to_rust()?, unwatched)?)
            }

            pub fn apply(&self, query: JsValue, change: JsValue) -> Result<JsValue, Thrown> {
                to_js(&self.0.apply(&from_js(&query)?, &from_js::<$change>(&change)?))
            }

            #[wasm_bindgen(js_name = readSkill)]
            pub fn read_skill(&self, text: &str, language: &str) -> Result<Option<String>, Thrown> {
                Ok(self.0.read_skill(text, language.parse()?).map(str::to_owned))
            }

            #[wasm_bindgen(js_name = readTree)]
            pub fn read_tree(&self, text: &str, language: &str) -> Result<Option<String>, Thrown> {
                Ok(self.0.read_tree(text, language.parse()?).map(str::to_owned))
            }

            #[wasm_bindgen(js_name = findGear)]
            pub fn find_gear(&self, text: &str, language: &str) -> Result<JsValue, Thrown> {
                to_js(&self.0.find_gear(text, language.parse()?))
            }

            pub fn appraise(&self, charms: JsValue, language: &str) -> Result<JsValue, Thrown> {
                to_js(&self.0.appraise(&from_js::<Vec<$charm>>(&charms)?, language.parse()?))
            }

            #[wasm_bindgen(js_name = readOwned)]
            pub fn read_owned(&self, name: &str, bytes: &[u8]) -> Result<JsValue, Thrown> {
                to_js(&self.0.read_owned(name, bytes)?)
            }

            /// Charms that wait to be mended sit the search out, as blanks that keep the others in their places. They
            /// are sought only after a refusal, as most lists have none.
            fn ask<T>(
                &self,
                query: &JsValue,
                run: impl Fn(&$query) -> Result<T, InputError>,
            ) -> Result<(T, usize), Thrown> {
                let mut query: $query = from_js(query)?;
                if let Ok(answer) = run(&query) {
                    return Ok((answer, 0));
                }
                let mut unusable = 0;
                for charm in query.charms.iter_mut().filter(|charm| self.0.is_legal(charm).is_err()) {
                    *charm = Default::default();
                    unusable += 1;
                }
                if unusable == query.charms.len() {
                    query.charms.clear();
                }
                Ok((run(&query)?, unusable))
            }
        }
    };
}
