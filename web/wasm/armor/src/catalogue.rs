//! Every name of a game that can be picked.

use minmaxer_armor::{Class, Game, Language, Part};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Skill {
    name: String,
    tree: String,
    points: i32,
    class: Option<Class>,
    categories: Vec<String>,
    description: Option<String>,
}

/// The names in one language. Each list has the same order in every language.
#[derive(Serialize, Tsify)]
pub struct Names {
    skills: Vec<Skill>,
    charm_trees: Vec<String>,
    /// Pieces and decorations.
    gear: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Catalogue {
    en: Names,
    ja: Names,
    last_hub: u8,
    last_village: u8,
    has_charm_tables: bool,
}

fn owned(names: Vec<&str>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}

fn names(game: &Game, language: Language) -> Names {
    let skills = game.skills("", language).into_iter().map(|skill| Skill {
        name: skill.skill.into(),
        tree: skill.tree.into(),
        points: skill.points,
        class: skill.class,
        categories: owned(skill.categories),
        description: skill.description.map(Into::into),
    });
    let pieces = Part::ALL.iter().flat_map(|&part| game.piece_names(part, language));
    Names {
        skills: skills.collect(),
        charm_trees: owned(game.charm_trees(language)),
        gear: owned(pieces.chain(game.decoration_names(language)).collect()),
    }
}

impl Catalogue {
    pub fn new(game: &Game) -> Self {
        let summary = game.summary();
        Self {
            en: names(game, Language::English),
            ja: names(game, Language::Japanese),
            last_hub: summary.last_hub,
            last_village: summary.last_village,
            has_charm_tables: game.has_charm_tables(),
        }
    }
}
