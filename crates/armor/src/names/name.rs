//! The names of one thing, in every language of its game.

use minmaxer_text::{InputError, message, quote};

use crate::limits::NAME_BYTES;
use crate::terms::Language;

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

    /// With runs of spaces made one. Refuses names that cannot be printed.
    pub fn tidied(english: &str, japanese: &str) -> Result<Self, InputError> {
        let tidy = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ");
        let name = Self::new(&tidy(english), &tidy(japanese));
        if name.all().next().is_none() {
            return Err(InputError::new(message!("armor_no_name", "it has no name")));
        }
        if let Some(bad) = name.all().find(|name| name.len() > NAME_BYTES || name.contains(char::is_control)) {
            return Err(InputError::new(message!(
                "armor_bad_name",
                "{name} is over {most} bytes long, or has a control character",
                name = quote(bad),
                most = NAME_BYTES
            )));
        }
        Ok(name)
    }

    /// The name in this language, or else in the other.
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
            Some(language) => std::mem::replace(self.printed(language), name.to_owned()),
            None => name.to_owned(),
        };
        if !spare.is_empty() && self.all().all(|known| known != spare) {
            self.others.push(spare);
        }
    }

    pub(super) fn printed(&mut self, language: Language) -> &mut String {
        match language {
            Language::English => &mut self.english,
            Language::Japanese => &mut self.japanese,
        }
    }
}
