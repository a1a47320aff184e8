//! Tells which translation a list of charms is in, since one word may be different trees in two of them.
//!
//! In MHGU, Italian `Furor` is English Grimclaw, and English `Furor` is another tree.

use std::collections::{BTreeMap, BTreeSet};

use minmaxer_text::{Message, message, quote};

use crate::names::{Dictionary, Id};
use crate::points::tables::Tables;
use crate::terms::Language;

/// What a list's names mean, where the game's own dictionary is not enough.
#[derive(Default)]
pub struct Translation {
    /// The printed names of the trees that are meant.
    pub renamed: BTreeMap<String, String>,
    /// For each name whose meaning the list does not settle, a warning.
    pub doubts: BTreeMap<String, Message>,
}

pub fn tell<'a>(tables: &Tables, names: impl Iterator<Item = &'a str>) -> Translation {
    let names: BTreeSet<&str> = names.collect();
    let known = |trees: &Dictionary| names.iter().filter(|name| !trees.find(name).is_empty()).count();
    let counts: Vec<usize> = tables.translations.iter().map(|(_, trees)| known(trees)).collect();
    let most = counts.iter().max();
    let likeliest: Vec<_> = tables.translations.iter().zip(&counts).filter(|entry| Some(entry.1) == most).collect();

    let printed = |tree: Id| tables.tree(tree).name.get(Language::English);
    let mut translation = Translation::default();
    for name in names {
        let mut meanings: BTreeMap<Id, &str> = BTreeMap::new();
        for ((language, trees), _) in &likeliest {
            for &tree in trees.find(name) {
                meanings.entry(tree).or_insert(language);
            }
        }
        match (meanings.keys().copied().collect::<Vec<Id>>().as_slice(), tables.tree_names.find(name)) {
            (&[meant], usual) if usual != [meant] => {
                translation.renamed.insert(name.to_owned(), printed(meant).to_owned());
            }
            ([_, _, ..], &[usual]) => {
                let each = meanings.iter().map(|(&tree, language)| format!("{} ({language})", printed(tree)));
                let doubt = message!(
                    "armor_two_meanings",
                    "{name} has two meanings, {meanings}, and the list does not tell its language; it is taken as {taken}",
                    name = quote(name),
                    meanings = each.collect::<Vec<_>>().join(" / "),
                    taken = printed(usual)
                );
                translation.doubts.insert(name.to_owned(), doubt);
            }
            _ => {}
        }
    }
    translation
}
