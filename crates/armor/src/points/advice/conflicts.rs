//! What is impossible in a query whatever the search finds.

use minmaxer_text::{Message, message};

use crate::names::Id;
use crate::points::allowed::{Obstacle, obstacle};
use crate::points::goal::Goal;
use crate::points::tables::Tables;
use crate::terms::Language;

pub fn conflicts(tables: &Tables, goal: &Goal, language: Language) -> Vec<Message> {
    let mut conflicts = Vec::new();
    for (part, pinned) in goal.pins.iter().enumerate() {
        let reasons = pinned.iter().map(|&id| pin_conflict(tables, goal, part, id, language));
        conflicts.extend(reasons.collect::<Option<Vec<_>>>().unwrap_or_default());
    }
    let literal = goal.skills.iter().filter(|&&id| goal.compounds(tables, id).is_empty()).map(|&id| tables.skill(id));
    for good in literal.clone().filter(|skill| skill.threshold > 0) {
        for bad in literal.clone().filter(|skill| skill.threshold < 0 && skill.tree == good.tree) {
            conflicts.push(message!(
                "armor_opposite_ends",
                "{good} and {bad} are opposite ends of one tree",
                good = good.name.get(language),
                bad = bad.name.get(language)
            ));
        }
    }
    conflicts
}

fn pin_conflict(tables: &Tables, goal: &Goal, part: usize, id: Id, language: Language) -> Option<Message> {
    let is_excluded = goal.exclusions.iter().any(|gear| gear.items.contains(&(part, id)));
    let (code, why) = match obstacle(goal.piece(tables, part, id), goal) {
        Some(Obstacle::Class) => ("armor_pin_class", format!("a {} cannot wear it", goal.class)),
        Some(Obstacle::Gender) => ("armor_pin_gender", format!("a {} hunter cannot wear it", goal.gender)),
        Some(Obstacle::Rank) => (
            "armor_pin_rank",
            format!("it is not available at hub {} and village {}", goal.rank.hub, goal.rank.village),
        ),
        Some(Obstacle::Region) => ("armor_pin_region", format!("it is not in the region {}", goal.region)),
        Some(Obstacle::Event) => ("armor_pin_event", "it is an event piece".to_owned()),
        Some(Obstacle::Arena) => ("armor_pin_arena", "it is an arena piece".to_owned()),
        None if is_excluded => ("armor_pin_excluded", "it is also excluded".to_owned()),
        None if goal.lacks(part, id) && !goal.prefer_owned => {
            ("armor_pin_unowned", "it is not among your pieces".to_owned())
        }
        None => return None,
    };
    let name = goal.own_names.item(tables, part, id, language);
    Some(Message::coded(code, format!("{name} is pinned, but {why}"), vec![("name", name.into_owned())]))
}
