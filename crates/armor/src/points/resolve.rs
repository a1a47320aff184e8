//! Turns a query into a goal, and says how it was understood.

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message, quote};

use super::charms::lookup;
use super::goal::Goal;
use super::own;
use super::query::Query;
use super::tables::{MAX_SLOTS, Rank, Tables};
use crate::answer::{Excluded, Reading};
use crate::damage::{self, Weapon};
use crate::gear::{Filters, GearNames, in_own_piece};
use crate::limits;
use crate::names::{Id, Kind, Lookup, NameLog, fault_in};
use crate::terms::{Class, Language};

pub fn goal(tables: &Tables, query: &Query, language: Language) -> Result<(Goal, Reading), InputError> {
    check_sizes(query)?;
    let mut log = NameLog::default();
    let mut goal = Goal {
        gender: query.gender,
        rank: rank(tables, query, &mut log),
        weapon_slots: query.weapon_slots,
        region: query.region.unwrap_or(tables.region),
        allow_event: query.allow_event,
        allow_arena: query.allow_arena,
        allow_bad: query.allow_bad,
        allow_compound: query.allow_compound,
        ..Goal::default()
    };
    for name in &query.skills {
        goal.skills.extend(skill(tables, name, &mut log).filter(|skill| !goal.skills.contains(skill)));
    }
    goal.class = query.class.unwrap_or_else(|| class(tables, &goal.skills, language, &mut log));
    for (&element, &least) in &query.min_resist {
        let most = i32::from(limits::RESISTANCE_SUM);
        if !(-most..=most).contains(&least) {
            log.refuse(limits::out_of_range(&format!("least {element} resistance"), -most, most));
        }
        goal.min_resist.push((element, least as i16));
    }
    for (index, charm) in query.charms.iter().enumerate() {
        match lookup::charm(tables, charm, Some(&mut log)) {
            Ok(charm) => goal.charms.push(charm),
            Err(error) => log.refuse(in_charm(index, error)),
        }
        if log.is_full() {
            break;
        }
    }
    match lookup::points(tables, &query.weapon_skills, Some(&mut log)) {
        Ok(points) => goal.weapon_points = points,
        Err(error) => log.refuse(error),
    }
    if let Err(error) = add_weapon(tables, query, &mut goal, &mut log) {
        log.refuse(error);
    }
    let excluded = add_gear(tables, query, &mut goal, language, &mut log);
    Ok((goal, Reading { id: query.id.clone(), notes: log.finish()?, excluded }))
}

fn check_sizes(query: &Query) -> Result<(), InputError> {
    check_count("skills", query.skills.len(), limits::WANTED_SKILLS)?;
    check_count("charms", query.charms.len(), limits::CHARMS)?;
    check_count("exclusions", query.exclude.len(), limits::EXCLUSIONS)?;
    check_count("owned pieces", query.owned.as_ref().map_or(0, Vec::len), limits::EXCLUSIONS)?;
    check_count("pieces of your own", query.pieces.len(), limits::OWN_PIECES)?;
    check_count("skills on a weapon", query.weapon_skills.len(), limits::WEAPON_SKILLS)?;
    if query.weapon_slots > MAX_SLOTS {
        return Err(InputError::new(message!(
            "armor_weapon_slots",
            "a weapon has 0 to {most} slots, not {slots}",
            most = MAX_SLOTS,
            slots = query.weapon_slots
        )));
    }
    Ok(())
}

fn in_charm(index: usize, error: InputError) -> InputError {
    fault_in(message!("armor_in_charm", "charm {index} (from 0)", index = index), error)
}

fn rank(tables: &Tables, query: &Query, log: &mut NameLog) -> Rank {
    match (query.hub, query.village) {
        (None, None) => return tables.last,
        (Some(_), None) => {
            log.note(message!("armor_no_village", "only the hub rank is given, so the village rank is taken as 0"))
        }
        (None, Some(_)) => {
            log.note(message!("armor_no_hub", "only the village rank is given, so the hub rank is taken as 0"))
        }
        (Some(_), Some(_)) => {}
    }
    let reached = |given: Option<u32>, last: u8| given.unwrap_or(0).min(last.into()) as u8;
    Rank { hub: reached(query.hub, tables.last.hub), village: reached(query.village, tables.last.village) }
}

/// The skill that was typed. A tree's name is not short for a skill of another tree: in MH4U, `Sharpness` is the tree
/// of Razor Sharp, and not Sharpness +1.
pub fn skill(tables: &Tables, typed: &str, log: &mut NameLog) -> Option<Id> {
    let fitting = match tables.skill_names.lookup(typed) {
        Lookup::Spelt(..) => return log.one(&tables.skill_names, typed, Kind::Skill),
        Lookup::Short(name, _) => vec![name],
        Lookup::Several(names) => names,
        Lookup::Unknown => Vec::new(),
    };
    let &[tree] = tables.tree_names.find(typed) else { return log.one(&tables.skill_names, typed, Kind::Skill) };
    let own = &tables.tree(tree).skills;
    let is_own = |name: &str| tables.skill_names.exactly(name).iter().all(|id| own.contains(id));
    let is_its_only_good_skill =
        |name: &str| is_own(name) && own.iter().filter(|&&id| tables.skill(id).threshold > 0).count() == 1;
    if own.is_empty() || matches!(fitting[..], [name] if is_its_only_good_skill(name)) {
        return log.one(&tables.skill_names, typed, Kind::Skill);
    }
    let own = own.iter().rev().map(|&id| tables.skill(id).name.get(lookup::language_of(typed)));
    let offered: Vec<String> = own.chain(fitting.into_iter().filter(|name| !is_own(name))).map(quote).collect();
    log.refuse(InputError::new(message!(
        "armor_tree_for_skill",
        "{name} is a tree; ask for a skill: {skills}",
        name = quote(typed),
        skills = offered.join(", ")
    )));
    None
}

/// A gunner if some of the skills are a gunner's and none is a blademaster's.
pub fn class(tables: &Tables, skills: &[Id], language: Language, log: &mut NameLog) -> Class {
    let of_class = |class: Class| {
        let hinted = |tree: Id| tables.tree(tree).is_for_gunners.then_some(Class::Gunner);
        skills.iter().map(|&id| tables.skill(id)).find(|skill| skill.class.or(hinted(skill.tree)) == Some(class))
    };
    let Some(gunners) = of_class(Class::Gunner).map(|skill| skill.name.get(language)) else {
        return Class::Blademaster;
    };
    if of_class(Class::Blademaster).is_some() {
        log.note(message!("armor_both_classes", "the skills are of both classes, so blademaster armor was searched"));
        return Class::Blademaster;
    }
    log.note(message!("armor_gunner", "{skill} is a gunner's skill, so gunner armor was searched", skill = gunners));
    Class::Gunner
}

fn add_weapon(tables: &Tables, query: &Query, goal: &mut Goal, log: &mut NameLog) -> Result<(), InputError> {
    let has_other_figures = query.affinity != 0 || query.attack_bonus != 0 || !query.uptime.is_empty();
    if let Some(note) = damage::attack_note(query.attack, has_other_figures) {
        log.note(note);
    }
    let Some(attack) = query.attack else { return Ok(()) };
    if tables.effects.is_empty() {
        return Err(InputError::new(message!(
            "armor_no_effects",
            "what this game's skills do to damage is not known: put a damage.csv beside its tables, or give no attack"
        )));
    }
    goal.weapon = Some(Weapon { attack, affinity: query.affinity, attack_bonus: query.attack_bonus }.check()?);
    let defaults = tables.effects.iter().map(|series| (series.condition.clone(), series.uptime));
    goal.uptimes = damage::uptimes(defaults.collect(), &query.uptime)?;
    Ok(())
}

/// Adds the player's own pieces, her pins, her exclusions and what she has.
fn add_gear(tables: &Tables, query: &Query, goal: &mut Goal, language: Language, log: &mut NameLog) -> Vec<Excluded> {
    for (index, piece) in query.pieces.iter().enumerate() {
        if let Err(error) = own::add(tables, goal, index, piece) {
            log.refuse(in_own_piece(piece.name.as_deref(), index, error));
        }
        if log.is_full() {
            break;
        }
    }
    let gear = GearNames { tables, own: &goal.own_names };
    for (&part, name) in &query.pin {
        goal.pins[part as usize] = gear.pinned(part.into(), name, log);
    }
    let mut filters = Filters::new(gear);
    let (exclusions, excluded) = filters.exclusions(&query.exclude, language, log);
    goal.exclusions = exclusions;
    goal.owned = filters.owned(query.owned.as_deref(), query.prefer_owned, log);
    goal.prefer_owned = query.prefer_owned && goal.owned.is_some();
    excluded
}
