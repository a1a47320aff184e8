//! From a charm in names to one in the game's trees, and back.

use minmaxer_text::{InputError, message, quote};

use crate::limits;
use crate::names::{Id, Kind, Lookup, NameLog};
use crate::points::query::Charm;
use crate::points::tables::{CharmIds, MAX_SLOTS, Tables};
use crate::terms::Language;

/// With a log, names may be shortened, and the log is told how they were read.
pub fn charm(tables: &Tables, charm: &Charm, log: Option<&mut NameLog>) -> Result<CharmIds, InputError> {
    if tables.lacks_charms {
        return Err(InputError::new(message!("armor_no_charms", "this game has no charms")));
    }
    if charm.slots > MAX_SLOTS {
        return Err(limits::out_of_range("slots of a charm", 0, MAX_SLOTS.into()));
    }
    if charm.skills.len() > 2 {
        let count = charm.skills.len();
        return Err(InputError::new(message!(
            "armor_many_trees",
            "a charm has at most two trees, not {count}",
            count = count
        )));
    }
    Ok(CharmIds { slots: charm.slots, points: points(tables, &charm.skills, log)?.into_iter().collect() })
}

/// The points of a charm, a weapon or a piece of the player's own, without those that are 0.
pub fn points(
    tables: &Tables,
    skills: &[(String, i32)],
    mut log: Option<&mut NameLog>,
) -> Result<Vec<(Id, i16)>, InputError> {
    let mut points: Vec<(Id, i16)> = Vec::with_capacity(skills.len());
    for (name, value) in skills {
        let tree = tree(tables, name, log.as_deref_mut())?;
        let fault = if value.unsigned_abs() > limits::POINTS as u32 {
            message!(
                "armor_many_points",
                "{name} must have from -{most} to {most} points",
                name = quote(name),
                most = limits::POINTS
            )
        } else if *value != 0 && tables.is_for_pieces_only(tree) {
            message!("armor_pieces_only", "{name} can only be on the pieces of the tables", name = quote(name))
        } else if points.iter().any(|entry| entry.0 == tree) {
            message!("armor_tree_twice", "{name} is given twice", name = quote(name))
        } else {
            points.extend((*value != 0).then_some((tree, *value as i16)));
            continue;
        };
        return Err(InputError::new(fault));
    }
    Ok(points)
}

pub fn tree(tables: &Tables, name: &str, log: Option<&mut NameLog>) -> Result<Id, InputError> {
    if let &[tree] = tables.tree_names.find(name) {
        return Ok(tree);
    }
    let offer_tree = |skill: Id| {
        let tree = quote(tables.tree(tables.skill(skill).tree).name.get(language_of(name)));
        let cause = message!(
            "armor_skill_for_tree",
            "{name} is a skill, and a charm needs its tree: {tree}",
            name = quote(name),
            tree = tree
        );
        Err(InputError::new(cause))
    };
    if let Some(&skill) = tables.skill_names.find(name).first() {
        return offer_tree(skill);
    }
    match (tables.tree_names.lookup(name), log) {
        (Lookup::Short(full, &[tree]), Some(log)) => {
            log.read_as(name, full);
            Ok(tree)
        }
        (Lookup::Several(names), _) => Err(Kind::Tree.several(name, &names)),
        (Lookup::Unknown, _) => match tables.skill_names.suggest(name)[..] {
            [first, ref rest @ ..] if rest.iter().all(|&id| tables.skill(id).tree == tables.skill(first).tree) => {
                offer_tree(first)
            }
            _ => tables.tree_names.one(name, Kind::Tree),
        },
        _ => tables.tree_names.one(name, Kind::Tree),
    }
}

pub fn named(tables: &Tables, charm: &CharmIds, language: Language) -> Charm {
    let entry = |&(tree, points): &(Id, i16)| (tables.tree(tree).name.get(language), points.into());
    Charm::new(charm.slots, charm.points.list().iter().map(entry))
}

/// The language in which to answer a mistyped name.
pub fn language_of(name: &str) -> Language {
    if minmaxer_text::narrow(name).chars().all(|c| c < '\u{3000}') { Language::English } else { Language::Japanese }
}
