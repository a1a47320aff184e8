//! What a game has, for lists, menus and completion.

use std::collections::BTreeMap;

use minmaxer_text::{InputError, canonical, message, quote};
use serde::Serialize;

use super::tables::{EffectRow, Series, Tables};
use crate::damage::{ALWAYS, EffectInfo};
use crate::names::{Id, Name};
use crate::terms::{Class, Language, Region};

/// The size and the reach of a game's tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
    /// The hub ranks that players call G1, G2 and so on.
    pub g_ranks: Vec<u8>,
    /// The release of a query that names none.
    pub region: Region,
    /// The languages that names can be printed in.
    pub languages: Vec<Language>,
    /// Whether hunters wear charms in this game.
    pub has_charms: bool,
    /// Whether the tables say which charms can exist.
    pub has_charm_tables: bool,
    /// Whether it is known what its skills do to damage.
    pub has_damage: bool,
    /// For how much of a hunt each condition is taken to hold unless the player says, in per cent.
    pub uptime: BTreeMap<String, u8>,
}

/// A skill that can be asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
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
    /// For a compound skill, the skills whose effect it has. It satisfies a request for any of them.
    pub contains: Vec<&'g str>,
    /// What it does, in English, where the tables say.
    pub description: Option<&'g str>,
    /// What it does to damage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub effects: Vec<EffectInfo<'g>>,
}

pub fn summary(tables: &Tables) -> Summary {
    let has = |name: fn(&Name) -> &String| tables.skills.iter().any(|skill| !name(&skill.name).is_empty());
    let languages = [(Language::English, has(|name| &name.english)), (Language::Japanese, has(|name| &name.japanese))];
    let lapsing = tables.effects.iter().filter(|series| series.condition != ALWAYS);
    Summary {
        pieces: tables.pieces.iter().map(Vec::len).sum(),
        decorations: tables.decorations.len(),
        trees: tables.trees.len(),
        last_hub: tables.last.hub,
        last_village: tables.last.village,
        g_ranks: tables.g_ranks.clone(),
        region: tables.region,
        languages: languages.into_iter().filter_map(|(language, has)| has.then_some(language)).collect(),
        has_charms: !tables.lacks_charms,
        has_charm_tables: !tables.charm_kinds.is_empty(),
        has_damage: !tables.effects.is_empty(),
        uptime: lapsing.map(|series| (series.condition.clone(), series.uptime)).collect(),
    }
}

pub fn skills<'g>(tables: &'g Tables, text: &str, language: Language) -> Vec<SkillInfo<'g>> {
    let typed = canonical(text);
    let holds = |name: &Name| typed.is_empty() || name.all().any(|name| canonical(name).contains(&typed));
    let mut found = if typed.is_empty() { Vec::new() } else { tables.skill_names.suggest(text) };
    found.sort_by_key(|&id| tables.skill(id).threshold < 0 && !tables.skill_names.find(text).contains(&id));
    let mut is_listed = vec![false; tables.skills.len()];
    for tree in &tables.trees {
        let mut categories = tree.categories.iter().map(|&id| &tables.categories[usize::from(id)]);
        let whole_tree = holds(&tree.name) || categories.any(holds);
        found.extend(tree.skills.iter().rev().filter(|&&id| whole_tree || holds(&tables.skill(id).name)));
    }
    found.retain(|&id| !std::mem::replace(&mut is_listed[usize::from(id)], true));
    found.into_iter().map(|id| info(tables, id, language)).collect()
}

fn info<'g>(tables: &'g Tables, id: Id, language: Language) -> SkillInfo<'g> {
    let skill = tables.skill(id);
    let tree = tables.tree(skill.tree);
    let effect = |series: &'g Series| {
        let EffectRow { effect, source, .. } = series.rows.iter().find(|row| row.skill == id)?;
        Some(EffectInfo::new(&series.condition, *effect, source))
    };
    SkillInfo {
        skill: skill.name.get(language),
        tree: tree.name.get(language),
        points: skill.threshold.into(),
        class: skill.class,
        categories: tree.categories.iter().map(|&id| tables.categories[usize::from(id)].get(language)).collect(),
        contains: skill.contains.iter().map(|&id| tables.skill(id).name.get(language)).collect(),
        description: Some(skill.description.as_str()).filter(|text| !text.is_empty()),
        effects: tables.effects.iter().filter_map(effect).collect(),
    }
}

pub fn charm_trees<'g>(tables: &'g Tables, text: &str, language: Language) -> Vec<&'g str> {
    let mut trees: Vec<Id> = (0..tables.trees.len() as Id).collect();
    if !text.is_empty() {
        // Players often write a skill for its tree.
        let of_skills = tables.skill_names.suggest(text).into_iter().map(|id| tables.skill(id).tree);
        let mut seen = std::collections::HashSet::new();
        trees = tables.tree_names.suggest(text).into_iter().chain(of_skills).filter(|&id| seen.insert(id)).collect();
    }
    trees.retain(|&id| !tables.is_for_pieces_only(id));
    trees.into_iter().map(|id| tables.tree(id).name.get(language)).collect()
}

/// Reads `9`, `HR9`, `★9` or `G1`.
pub fn hub_rank(tables: &Tables, text: &str) -> Result<u32, InputError> {
    let plain = canonical(text).replace([' ', '★', '☆', '*'], "");
    let rank = match plain.strip_prefix('g').map(|number| number.trim_start_matches('級').parse::<usize>()) {
        Some(number) => {
            number.ok().and_then(|number| tables.g_ranks.get(number.checked_sub(1)?)).map(|&rank| rank.into())
        }
        None => plain.trim_start_matches("hr").parse().ok(),
    };
    rank.ok_or_else(|| {
        InputError::new(match tables.g_ranks.len() {
            0 => message!(
                "armor_bad_hub",
                "{text} is not a hub rank: give a whole number; this game has no G rank",
                text = quote(text)
            ),
            last => message!(
                "armor_bad_g_rank",
                "{text} is not a hub rank: give a whole number; G1 to G{last} will do too",
                text = quote(text),
                last = last
            ),
        })
    })
}
