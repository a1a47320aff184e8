//! What skills do to damage. The program carries a table for each game, and a file in the game's folder overrides it.
//!
//! A row is for one skill under one condition. It has one level, or several with a figure for each, separated by spaces.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message, quote};

use super::draft::{self, LEVELS};
use super::folder::{Record, number};
use crate::damage::{ALWAYS, ATTACK, Effect, condition_name};
use crate::folder::{File, Folder};
use crate::levels::tables::{Edition, Series, Tables};
use crate::levels::wish;
use crate::limits;
use crate::names::{Id, Kind, Name};

/// The search tries each level of these apart, and each choice of what one skill's effects need.
const CRITICAL_SKILLS: usize = 2;
const NEEDS_PER_SKILL: usize = 2;

pub fn read(folder: &Folder<'_>, tables: &mut Tables) -> Result<(), InputError> {
    let (name, bytes): (&str, &[u8]) = match tables.edition {
        Edition::World => ("mhw-damage.csv", include_bytes!("damage_world.tsv")),
        Edition::Rise => ("mhrise-damage.csv", include_bytes!("damage_rise.tsv")),
        Edition::Wilds => ("mhwilds-damage.csv", include_bytes!("damage_wilds.tsv")),
    };
    let given = folder.get(name);
    given.unwrap_or(File { path: "the built-in table of damage", bytes }).records(|record| {
        match subject(tables, record) {
            // Tables of another version of the game may lack a skill, or a level of it.
            Err(_) if given.is_none() => Ok(()),
            subject => add(tables, record, subject?),
        }
    })
}

/// A row's skill, and the other skill and level that it needs.
type Subject = (Id, Option<(Id, u8)>);

fn subject(tables: &Tables, record: &Record<'_>) -> Result<Subject, InputError> {
    let skill = tables.skill_index.one(record.text("skill")?, Kind::Skill)?;
    let needs = Some(record.text("needs")?).filter(|needs| !needs.is_empty());
    Ok((skill, needs.map(|needs| wish::spelt(tables, needs)).transpose()?))
}

fn add(tables: &mut Tables, record: &Record<'_>, (skill, needs): Subject) -> Result<(), InputError> {
    let condition = condition_name(&Name::tidied(record.text("condition")?, "")?.english);
    let uptime = record.number("uptime", if condition == ALWAYS { 100..=100 } else { 0..=100 })?;
    if tables.series.iter().any(|series| series.condition == condition && series.uptime != uptime) {
        return Err(InputError::new(message!(
            "armor_other_uptime",
            "an earlier row gives {condition} another uptime",
            condition = quote(&condition)
        )));
    }
    let index = tables.series.iter().position(|series| series.skill == skill && series.condition == condition);
    let index = index.unwrap_or_else(|| {
        let source = draft::description(record.get("source").unwrap_or("assumed"), "").english;
        tables.series.push(Series { skill, condition, uptime, needs, rows: Vec::new(), source });
        tables.series.len() - 1
    });
    let last = tables.skill(skill).last;
    let series = &mut tables.series[index];
    if series.needs != needs {
        return Err(InputError::new(message!(
            "armor_other_needs",
            "an earlier row of this skill and condition needs something else"
        )));
    }
    for (level, effect) in rows(record)?.into_iter().filter(|row| row.0 <= last) {
        // A level may trade flat attack for a percentage, if that is no loss even with the weakest weapon.
        let least_gain = |effect: Effect| effect.attack_percent * ATTACK.start() + 100 * effect.attack;
        let figures = |effect: Effect| [effect.attack_percent, least_gain(effect), effect.affinity, effect.critical];
        let falls = |before: Effect| figures(before).into_iter().zip(figures(effect)).any(|(before, now)| now < before);
        if series.rows.last().is_some_and(|&(lower, before)| lower >= level || falls(before)) {
            return Err(InputError::new(message!(
                "armor_level_order",
                "a skill's levels must rise from row to row, and no figure may fall"
            )));
        }
        series.rows.push((level, effect));
    }
    check_limits(tables, skill)
}

fn rows(record: &Record<'_>) -> Result<Vec<(u8, Effect)>, InputError> {
    let list = |column: &str, range: RangeInclusive<i64>| -> Result<Vec<i32>, InputError> {
        record.text(column)?.split_whitespace().map(|text| number(text, column, range.clone())).collect()
    };
    let levels = list("level", LEVELS)?;
    let figures = |column: &str, most: i64| match list(column, 0..=most)? {
        _ if levels.is_empty() => Err(InputError::new(message!("armor_no_level", "the row has no level"))),
        figures if figures.is_empty() => Ok(vec![0; levels.len()]),
        figures if figures.len() == levels.len() => Ok(figures),
        _ => Err(InputError::new(message!(
            "armor_figure_count",
            "{column} must have a figure for each level",
            column = column
        ))),
    };
    let percent = figures("attack_percent", 100)?;
    let attack = figures("attack", 999)?;
    let affinity = figures("affinity", 100)?;
    let critical = figures("critical", 100)?;
    let effect = |index: usize| Effect {
        attack_percent: percent[index],
        attack: attack[index],
        affinity: affinity[index],
        critical: critical[index],
    };
    Ok(levels.iter().enumerate().map(|(index, &level)| (level as u8, effect(index))).collect())
}

fn check_limits(tables: &Tables, skill: Id) -> Result<(), InputError> {
    let critical = tables.series.iter().filter(|series| series.rows.iter().any(|row| row.1.critical > 0));
    let critical: BTreeSet<Id> = critical.map(|series| series.skill).collect();
    let own = tables.series.iter().filter(|series| series.skill == skill);
    let needs: BTreeSet<(Id, u8)> = own.filter_map(|series| series.needs).collect();
    check_count("effects", tables.series.len(), limits::EFFECTS)?;
    check_count("skills that enlarge critical hits", critical.len(), CRITICAL_SKILLS)?;
    check_count("things that one skill needs", needs.len(), NEEDS_PER_SKILL)
}
