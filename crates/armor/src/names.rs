//! Names: the ones that are printed, and all the ones that are accepted.

use std::collections::HashMap;
use std::sync::OnceLock;

use minmaxer_text::{InputError, did_you_mean, fold, quote};

use crate::Language;
use crate::game::Id;

/// A thing's names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Name {
    /// Empty where the tables have no English name.
    pub english: String,
    /// Empty where the tables have no Japanese name.
    pub japanese: String,
    /// Accepted, but never printed.
    pub others: Vec<String>,
}

impl Name {
    pub fn new(english: &str, japanese: &str) -> Self {
        Self { english: english.to_owned(), japanese: japanese.to_owned(), others: Vec::new() }
    }

    pub fn get(&self, language: Language) -> &str {
        let english = self.japanese.is_empty() || (language == Language::English && !self.english.is_empty());
        if english { &self.english } else { &self.japanese }
    }

    pub fn all(&self) -> impl Iterator<Item = &str> {
        [&self.english, &self.japanese].into_iter().chain(&self.others).map(String::as_str).filter(|n| !n.is_empty())
    }

    /// Adds a name, as the printed one of a language if that is given.
    pub fn add(&mut self, name: &str, printed: Option<Language>) {
        let spare = match printed {
            Some(Language::English) => std::mem::replace(&mut self.english, name.to_owned()),
            Some(Language::Japanese) => std::mem::replace(&mut self.japanese, name.to_owned()),
            None => name.to_owned(),
        };
        if !spare.is_empty() && self.all().all(|known| known != spare) {
            self.others.push(spare);
        }
    }

    fn printed(&mut self, language: Language) -> &mut String {
        match language {
            Language::English => &mut self.english,
            Language::Japanese => &mut self.japanese,
        }
    }
}

/// Finds things of one kind by any of their names.
#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    exact: HashMap<String, Vec<Id>>,
    /// Built when a name is first typed in another case or width, since folding every name would double loading time.
    folded: OnceLock<HashMap<String, Vec<Id>>>,
}

impl Dictionary {
    /// Indexes the names, and gives those that several things share ` #1`, ` #2` and so on, in order.
    ///
    /// Where one translation's name for a thing is the printed name of another thing, it means the latter.
    pub fn number(mut names: Vec<&mut Name>) -> Self {
        let mut exact: HashMap<String, Vec<Id>> = HashMap::with_capacity(2 * names.len());
        for &language in Language::ALL {
            let mut bearers: HashMap<String, Vec<Id>> = HashMap::with_capacity(names.len());
            for (id, name) in (0..).zip(&mut names) {
                if !name.printed(language).is_empty() {
                    bearers.entry(name.printed(language).clone()).or_default().push(id);
                }
            }
            for (bare, ids) in bearers {
                for (number, &id) in (1..).zip(&ids).filter(|_| ids.len() > 1) {
                    let numbered = format!("{bare} #{number}");
                    exact.insert(numbered.clone(), vec![id]);
                    *names[usize::from(id)].printed(language) = numbered;
                }
                exact.entry(bare).or_insert(ids);
            }
        }
        let mut others: HashMap<String, Vec<Id>> = HashMap::new();
        for (id, name) in (0..).zip(&names) {
            for other in name.others.iter().filter(|&other| !exact.contains_key(other)) {
                others.entry(other.clone()).or_default().push(id);
            }
        }
        exact.extend(others);
        Self { exact, folded: OnceLock::new() }
    }

    /// Indexes names as they are.
    pub fn plain<'a>(names: impl IntoIterator<Item = (&'a str, Id)>) -> Self {
        Self { exact: names.into_iter().map(|(name, id)| (name.to_owned(), vec![id])).collect(), ..Self::default() }
    }

    pub fn exactly(&self, name: &str) -> &[Id] {
        self.exact.get(name).map_or(&[], Vec::as_slice)
    }

    /// Everything of this name; failing that, of this name in another case, width or spacing.
    pub fn find(&self, name: &str) -> &[Id] {
        let found = self.exact.get(name).or_else(|| self.folded.get_or_init(|| self.fold_all()).get(&fold(name)));
        found.map_or(&[], Vec::as_slice)
    }

    /// The one `what` ("skill") of this name.
    pub fn one(&self, name: &str, what: &str) -> Result<Id, InputError> {
        match self.find(name) {
            &[id] => Ok(id),
            [] => Err(InputError::new(format!("unknown {what} {}{}", quote(name), did_you_mean(name, self.names())))),
            _ => {
                let others = self.exact.iter().filter(|(_, ids)| ids.len() == 1).map(|(other, _)| other.as_str());
                Err(InputError::new(format!(
                    "{} names more than one {what}{}",
                    quote(name),
                    did_you_mean(name, others)
                )))
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.exact.keys().map(String::as_str)
    }

    fn fold_all(&self) -> HashMap<String, Vec<Id>> {
        let mut folded: HashMap<String, Vec<Id>> = HashMap::new();
        for (name, ids) in &self.exact {
            let all = folded.entry(fold(name)).or_default();
            all.extend(ids);
            all.sort_unstable();
            all.dedup();
        }
        folded
    }
}
