//! Finds things of one kind by any of their names.

use std::collections::HashMap;
use std::sync::OnceLock;

use minmaxer_text::{InputError, canonical};

use super::kind::Kind;
use super::name::Name;
use super::spelling::{self, Fit, Typed};
use crate::limits::NAME_BYTES;
use crate::terms::Language;

/// A row of one of a game's tables.
pub(crate) type Id = u16;

#[derive(Debug)]
struct Entry {
    ids: Vec<Id>,
    /// Whether it is an English or a Japanese name. Those win over the names of other languages.
    is_printed: bool,
}

/// The names of one kind of thing. Its loose indexes are built when first needed, since they would double loading time.
#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    exact: HashMap<String, Entry>,
    by_key: OnceLock<HashMap<String, Vec<String>>>,
    /// Each name with its words, in table order.
    by_words: OnceLock<Vec<(String, Vec<String>)>>,
}

/// What typed text stands for. Each name is the one that fitted, so it is in the language that was typed.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Lookup<'a> {
    /// It is the name of these things, but for case, width, spaces, brackets, apostrophes and plus signs.
    Spelt(&'a str, &'a [Id]),
    /// It is short for this name of these things, and for no other.
    Short(&'a str, &'a [Id]),
    /// It fits these names, the best first.
    Several(Vec<&'a str>),
    Unknown,
}

impl Dictionary {
    /// Indexes the names, and gives those that several things share ` #1`, ` #2` and so on, in order.
    ///
    /// Where one translation's name for a thing is the printed name of another thing, it means the latter.
    pub fn number(mut names: Vec<&mut Name>) -> Self {
        let mut exact: HashMap<String, Entry> = HashMap::with_capacity(2 * names.len());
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
                    exact.insert(numbered.clone(), Entry { ids: vec![id], is_printed: true });
                    *names[usize::from(id)].printed(language) = numbered;
                }
                exact.entry(bare).or_insert(Entry { ids, is_printed: true });
            }
        }
        for (id, name) in (0..).zip(&names) {
            for other in &name.others {
                let entry = exact.entry(other.clone()).or_insert(Entry { ids: Vec::new(), is_printed: false });
                entry.ids.extend((!entry.is_printed).then_some(id));
            }
        }
        Self { exact, ..Self::default() }
    }

    /// Indexes names as they are. A thing may have several, and several things one.
    pub fn plain<'a>(names: impl IntoIterator<Item = (&'a str, Id)>) -> Self {
        let mut exact: HashMap<String, Entry> = HashMap::new();
        for (name, id) in names {
            let entry = exact.entry(name.to_owned()).or_insert(Entry { ids: Vec::new(), is_printed: true });
            entry.ids.extend((!entry.ids.contains(&id)).then_some(id));
        }
        Self { exact, ..Self::default() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.exact.keys().map(String::as_str)
    }

    pub fn exactly(&self, name: &str) -> &[Id] {
        self.exact.get(name).map_or(&[], |entry| &entry.ids)
    }

    /// The things of this name, however it is spelt; none if that spelling could be of two names. Names in files are
    /// found with this, and never by an abbreviation.
    pub fn find(&self, name: &str) -> &[Id] {
        match self.spelt(name) {
            Lookup::Spelt(_, ids) => ids,
            _ => &[],
        }
    }

    /// The one thing of this name, as [`Dictionary::find`] finds it.
    pub fn one(&self, name: &str, kind: Kind) -> Result<Id, InputError> {
        match self.spelt(name) {
            Lookup::Spelt(_, &[id]) => Ok(id),
            Lookup::Spelt(_, ids) | Lookup::Short(_, ids) => Err(kind.several(name, &self.own_names(ids))),
            Lookup::Several(names) => Err(kind.several(name, &names)),
            Lookup::Unknown => Err(kind.unknown(name, self.names())),
        }
    }

    /// For things that share a name, a name that each of them has alone.
    pub fn own_names(&self, ids: &[Id]) -> Vec<&str> {
        let is_own = |name: &&str| matches!(self.exactly(name), [id] if ids.contains(id));
        self.distinct(self.in_table_order().into_iter().map(String::as_str).filter(is_own))
    }

    /// What a player means by this text. An abbreviation counts only if it fits one name.
    pub fn lookup(&self, text: &str) -> Lookup<'_> {
        let spelt = self.spelt(text);
        if spelt != Lookup::Unknown {
            return spelt;
        }
        let typed = Typed::new(text);
        let mut fits = self.fits(text);
        if typed.seems_complete() && fits.first().is_some_and(|best| best.0 == Fit::EveryWord) || !typed.says_enough() {
            fits.retain(|fit| fit.0 == Fit::EveryWord);
        }
        match self.distinct(fits.into_iter().map(|fit| fit.1))[..] {
            [] => Lookup::Unknown,
            [name] => Lookup::Short(name, self.exactly(name)),
            ref names => Lookup::Several(names.to_vec()),
        }
    }

    /// Everything that the text might be the beginning of, the best first, for a list that narrows as a player types.
    pub fn suggest(&self, text: &str) -> Vec<Id> {
        let fitting = self.fits(text).into_iter().flat_map(|(_, name)| self.exactly(name));
        let mut seen = std::collections::HashSet::new();
        self.find(text).iter().chain(fitting).copied().filter(|&id| seen.insert(id)).collect()
    }

    /// Everything whose English or Japanese name has these whole words in a row, in table order.
    pub fn having_words(&self, text: &str) -> Vec<Id> {
        let wanted = spelling::name_words(text);
        let has_them = |name: &str, words: &[String]| match text.is_ascii() {
            true => words.windows(wanted.len()).any(|run| run == wanted),
            // Japanese has no spaces between its words.
            false => self.exact[name].is_printed && words.concat().contains(&wanted.concat()),
        };
        let printed = self.by_words().iter().filter(|(name, _)| self.exact[name].is_printed && !wanted.is_empty());
        let having = printed.filter(|(name, words)| has_them(name, words));
        let mut ids: Vec<Id> = having.flat_map(|(name, _)| self.exactly(name)).copied().collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    fn spelt(&self, text: &str) -> Lookup<'_> {
        if let Some((name, entry)) = self.exact.get_key_value(text) {
            return Lookup::Spelt(name, &entry.ids);
        }
        let Some(alike) = self.by_key().get(&spelling::key(text)) else { return Lookup::Unknown };
        // Two names may differ only in what is ignored, as `Rathalos Helm α` and `Rathalos Helm α+` do.
        let distance =
            |name: &str| (spelling::plus_signs(name) != spelling::plus_signs(text), canonical(name) != canonical(text));
        let least = alike.iter().map(|name| distance(name)).min();
        match self.distinct(alike.iter().map(String::as_str).filter(|name| Some(distance(name)) == least))[..] {
            [name] => Lookup::Spelt(name, self.exactly(name)),
            ref names => Lookup::Several(names.to_vec()),
        }
    }

    /// The names that fit, the best first. Other languages count only where no English or Japanese name fits.
    fn fits(&self, text: &str) -> Vec<(Fit, &str)> {
        let typed = Typed::new(text);
        let names = self.by_words().iter().filter(|_| text.len() <= NAME_BYTES);
        let mut fits: Vec<(Fit, &str)> =
            names.filter_map(|(name, words)| Some((typed.fit(words)?, name.as_str()))).collect();
        if fits.iter().any(|fit| self.exact[fit.1].is_printed) {
            fits.retain(|fit| self.exact[fit.1].is_printed);
        }
        fits.sort_by_key(|fit| fit.0);
        fits
    }

    /// Leaves out each name whose things earlier ones cover, and other languages' names beside a printed one.
    fn distinct<'a>(&'a self, names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let mut names: Vec<&str> = names.collect();
        if names.iter().any(|&name| self.exact[name].is_printed) {
            names.retain(|&name| self.exact[name].is_printed);
        }
        let mut seen = std::collections::HashSet::new();
        names.retain(|name| self.exactly(name).iter().filter(|&&id| seen.insert(id)).count() > 0);
        names
    }

    fn in_table_order(&self) -> Vec<&String> {
        let mut names: Vec<(Option<Id>, &String)> =
            self.exact.iter().map(|(name, entry)| (entry.ids.first().copied(), name)).collect();
        names.sort_unstable();
        names.into_iter().map(|(_, name)| name).collect()
    }

    fn by_key(&self) -> &HashMap<String, Vec<String>> {
        self.by_key.get_or_init(|| {
            let mut by_key: HashMap<String, Vec<String>> = HashMap::with_capacity(self.exact.len());
            for name in self.in_table_order() {
                by_key.entry(spelling::key(name)).or_default().push(name.clone());
            }
            by_key.remove("");
            by_key
        })
    }

    fn by_words(&self) -> &[(String, Vec<String>)] {
        let with_words = |name: &String| (name.clone(), spelling::name_words(name));
        self.by_words.get_or_init(|| self.in_table_order().into_iter().map(with_words).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 16] = [
        "Attack Up (L)",
        "Attack Up (XL)",
        "Critical Eye +1",
        "Critical Eye +3",
        "Critical Eye -1",
        "Critical Boost",
        "Weakness Exploit",
        "Wellness",
        "Mind's Eye",
        "Fire Res +20",
        "Rathalos Helm α",
        "Rathalos Helm α+",
        "見切り+3",
        "弱点特効",
        "FastCharge",
        "Fire Atk +2",
    ];

    fn read(text: &str) -> String {
        match Dictionary::plain(NAMES.into_iter().zip(0..)).lookup(text) {
            Lookup::Spelt(name, _) => name.to_owned(),
            Lookup::Short(name, _) => format!("short for {name}"),
            Lookup::Several(names) => names.join(" or "),
            Lookup::Unknown => String::new(),
        }
    }

    #[test]
    fn signs_and_spaces_are_ignored_unless_they_tell_two_names_apart() {
        assert_eq!(read("attack up l"), "Attack Up (L)");
        assert_eq!(read("minds eye"), "Mind's Eye");
        assert_eq!(read("Mind´s Eye"), "Mind's Eye");
        assert_eq!(read("見切り３"), "見切り+3");
        assert_eq!(read("fast charge"), "FastCharge");
        assert_eq!(read("critical eye1"), "Critical Eye +1");
        assert_eq!(read("critical eye-1"), "Critical Eye -1");
        assert_eq!(read("rathalos helm α"), "Rathalos Helm α");
        assert_eq!(read("rathalos helm α +"), "Rathalos Helm α+");
    }

    #[test]
    fn an_abbreviation_counts_only_if_one_name_fits() {
        assert_eq!(read("Crit Boost"), "short for Critical Boost");
        assert_eq!(read("WE"), "short for Weakness Exploit");
        assert_eq!(read("AuL"), "short for Attack Up (L)");
        assert_eq!(read("ce3"), "short for Critical Eye +3");
        assert_eq!(read("弱特"), "short for 弱点特効");
        assert_eq!(read("fire attack 2"), "short for Fire Atk +2");
        assert_eq!(read("crit eye"), "Critical Eye +1 or Critical Eye +3 or Critical Eye -1");
        assert_eq!([read("fire res 2"), read("w"), read("+")], ["", "", ""]);
    }
}
