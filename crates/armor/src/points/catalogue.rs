//! What a game has, for lists, menus and completion.

use minmaxer_text::fold;
use serde::Serialize;

use crate::names::Name;
use crate::points::tables::{Game, Id};
use crate::{Class, Language, Part};

/// The size and the reach of a game's tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Pieces of armor.
    pub pieces: usize,
    /// Decorations.
    pub decorations: usize,
    /// Skill trees, Torso Up among them.
    pub trees: usize,
    /// The last rank of the hub.
    pub last_hub: u8,
    /// The last rank of the village.
    pub last_village: u8,
    /// The languages that names can be printed in.
    pub languages: Vec<Language>,
}

/// A skill that can be asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SkillInfo<'g> {
    /// Its name.
    pub skill: &'g str,
    /// Its tree.
    pub tree: &'g str,
    /// Its threshold.
    pub points: i32,
    /// The class that it is of use to; `None` for both.
    pub class: Option<Class>,
    /// The groups that its tree is listed under.
    pub categories: Vec<&'g str>,
    /// For a compound skill, the skills whose effect it has. It does not satisfy a request for them.
    pub contains: Vec<&'g str>,
    /// What it does, in English, where the tables say.
    pub description: Option<&'g str>,
}

impl Game {
    /// The size and the reach of the tables.
    pub fn summary(&self) -> Summary {
        let has = |name: fn(&Name) -> &String| self.skills.iter().any(|skill| !name(&skill.name).is_empty());
        let languages =
            [(Language::English, has(|name| &name.english)), (Language::Japanese, has(|name| &name.japanese))];
        Summary {
            pieces: self.pieces.iter().map(Vec::len).sum(),
            decorations: self.decorations.len(),
            trees: self.trees.len(),
            last_hub: self.last.hub,
            last_village: self.last.village,
            languages: languages.into_iter().filter_map(|(language, has)| has.then_some(language)).collect(),
        }
    }

    /// The skills that have `text` in a name of theirs, their tree's or their category's, in any language; all of them
    /// if it is empty. They come tree by tree, the strongest first. The order is the same in every language.
    pub fn skills(&self, text: &str, language: Language) -> Vec<SkillInfo<'_>> {
        let text = fold(text);
        let holds = |name: &Name| text.is_empty() || name.all().any(|name| fold(name).contains(&text));
        let category = |&id: &Id| &self.categories[usize::from(id)];
        let mut found = Vec::new();
        for tree in &self.trees {
            let whole_tree = holds(&tree.name) || tree.categories.iter().map(category).any(holds);
            let skills = tree.skills.iter().rev().map(|&id| self.skill(id));
            found.extend(skills.filter(|skill| whole_tree || holds(&skill.name)).map(|skill| SkillInfo {
                skill: skill.name.get(language),
                tree: tree.name.get(language),
                points: skill.threshold.into(),
                class: skill.class,
                categories: tree.categories.iter().map(|id| category(id).get(language)).collect(),
                contains: skill.contains.iter().map(|&id| self.skill(id).name.get(language)).collect(),
                description: Some(skill.description.as_str()).filter(|text| !text.is_empty()),
            }));
        }
        found
    }

    /// The trees that a charm may have, in table order.
    pub fn charm_trees(&self, language: Language) -> Vec<&str> {
        (0..)
            .zip(&self.trees)
            .filter(|&(id, _)| !self.is_for_pieces_only(id))
            .map(|(_, tree)| tree.name.get(language))
            .collect()
    }

    /// The pieces of a part, in table order.
    pub fn piece_names(&self, part: Part, language: Language) -> Vec<&str> {
        self.labels[part as usize].iter().map(|label| label.name.get(language)).collect()
    }

    /// The decorations, in table order.
    pub fn decoration_names(&self, language: Language) -> Vec<&str> {
        self.decorations.iter().map(|decoration| decoration.name.get(language)).collect()
    }
}
