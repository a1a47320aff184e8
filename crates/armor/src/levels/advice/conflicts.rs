//! What is impossible in a query whatever else it asks for.

use minmaxer_text::{Message, message};

use crate::levels::goal::{Goal, Obstacle};
use crate::levels::rules::Rules;
use crate::levels::search;
use crate::levels::slots::{PER_HOLDER, Slot, Slots};
use crate::names::Id;
use crate::progress::Watch;
use crate::terms::Language;

/// Each pinned item that a filter rules out.
pub fn pin_conflicts(rules: Rules<'_>, language: Language) -> Vec<Message> {
    let pinned = rules.goal.pins.iter().enumerate().filter_map(|(holder, pin)| Some((holder, (*pin)??)));
    pinned.filter_map(|(holder, id)| pin_conflict(rules, holder, id, language)).collect()
}

/// Each wanted skill that no set can have, and whether the weapon's slots are to blame.
pub fn out_of_reach(Rules { tables, goal }: Rules<'_>, language: Language, watch: &mut Watch<'_>) -> Vec<Message> {
    let mut conflicts = Vec::new();
    let mut alone = Goal { keep: Slots::default(), min_resist: Vec::new(), min_defence: 0, ..goal.clone() };
    let largest = Slot { kind: tables.edition.weapon_kind(), size: tables.edition.largest_slot() };
    for &(skill, level) in &goal.wanted {
        alone.wanted = vec![(skill, level)];
        if search::succeeds(Rules { tables, goal: &alone }, watch) {
            continue;
        }
        let mut better_armed = alone.clone();
        better_armed.weapon.slots = [largest; PER_HOLDER].into_iter().collect();
        let slots_would_do = search::succeeds(Rules { tables, goal: &better_armed }, watch);
        if watch.is_stopped() {
            break;
        }
        let skill = tables.skill(skill).label(level, language);
        conflicts.push(if slots_would_do {
            message!(
                "armor_needs_weapon_slots",
                "nothing that is allowed can give {skill}, but a weapon with more or larger slots could",
                skill = skill
            )
        } else {
            message!(
                "armor_out_of_reach",
                "nothing that is allowed can give {skill}, even with no other skill",
                skill = skill
            )
        });
    }
    conflicts
}

fn pin_conflict(Rules { tables, goal }: Rules<'_>, holder: usize, id: Id, language: Language) -> Option<Message> {
    let name = goal.own_names.item(tables, holder, id, language);
    Some(match goal.obstacle(tables, holder, id)? {
        Obstacle::Gender => {
            message!("armor_pin_gender", "{name} is pinned, but it is for the other gender", name = name)
        }
        Obstacle::Rarity => message!("armor_pin_rarity", "{name} is pinned, but its rarity is too high", name = name),
        Obstacle::Forged => {
            message!("armor_pin_forged", "{name} is pinned, but forged charms are not allowed", name = name)
        }
        Obstacle::Unowned => {
            message!("armor_pin_unowned", "{name} is pinned, but it is not among your pieces", name = name)
        }
        Obstacle::Excluded => message!("armor_pin_excluded", "{name} is pinned, but it is also excluded", name = name),
    })
}
