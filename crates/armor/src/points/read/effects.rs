//! The table of what skills do to damage.

use minmaxer_text::limits::check_count;
use minmaxer_text::table::Row;
use minmaxer_text::{InputError, message, quote};

use super::cells::{self, Table, number};
use super::columns::Layout;
use crate::damage::{ALWAYS, Effect, condition_name};
use crate::folder::Folder;
use crate::limits;
use crate::names::{Id, Kind};
use crate::points::tables::{EffectRow, Series, Tables};

/// A table of this name in a game's folder takes the place of the built-in one.
const OWN_TABLE: &str = "damage.csv";
const MH4U: &str = include_str!("damage_mh4u.csv");
const MHGU: &str = include_str!("damage_mhgu.csv");

pub fn read(folder: &Folder<'_>, layout: Option<Layout>, tables: &Tables) -> Result<Vec<Series>, InputError> {
    let own = folder.get(OWN_TABLE);
    let table = match (own, layout) {
        (Some(file), _) => file.table()?,
        (None, Some(Layout::Mh4u)) => Table::new(OWN_TABLE, MH4U.to_owned())?,
        (None, Some(Layout::Mhgu)) => Table::new(OWN_TABLE, MHGU.to_owned())?,
        (None, _) => return Ok(Vec::new()),
    };
    let mut all = Vec::new();
    let mut count = 0;
    table.each(|row| {
        // Generations has only some of the skills of its successor.
        if own.is_none() && tables.skill_names.exactly(row.cell(0)).len() != 1 {
            return Ok(());
        }
        count += 1;
        check_count("effects", count, limits::EFFECTS)?;
        add(row, tables.skill_names.one(row.cell(0), Kind::Skill)?, tables, &mut all)
    })?;
    match all.iter().try_for_each(|series| check_rising(series, tables)) {
        Ok(()) => Ok(all),
        Err(error) if own.is_some() => Err(error.in_file(table.path)),
        // The built-in figures do not fit tables whose thresholds were changed.
        Err(_) => Ok(Vec::new()),
    }
}

fn add(row: &Row, skill: Id, tables: &Tables, all: &mut Vec<Series>) -> Result<(), InputError> {
    let condition = condition_name(cells::name(row, 1)?);
    let uptime = number(row, 2, "the uptime", if condition == ALWAYS { 100..=100 } else { 0..=100 })? as u8;
    if all.iter().any(|series| series.condition == condition && series.uptime != uptime) {
        return Err(InputError::new(message!(
            "armor_other_uptime",
            "{condition} has another uptime in an earlier row",
            condition = quote(&condition)
        )));
    }
    let effect = Effect {
        attack_percent: number(row, 3, "the percentage of attack", -50..=100)?.into(),
        attack: number(row, 4, "the attack", -999..=999)?.into(),
        affinity: number(row, 5, "the affinity", -100..=100)?.into(),
        critical: number(row, 6, "the gain of a critical hit", -25..=100)?.into(),
    };
    let side = |id: Id| (tables.skill(id).tree, tables.skill(id).threshold > 0);
    let known =
        all.iter().position(|series| series.condition == condition && side(series.rows[0].skill) == side(skill));
    let at = known.unwrap_or(all.len());
    all.extend(known.is_none().then(|| Series { condition, uptime, rows: Vec::new() }));
    let rows = &mut all[at].rows;
    if rows.iter().any(|other| tables.skill(other.skill).threshold == tables.skill(skill).threshold) {
        return Err(InputError::new(message!("armor_effect_twice", "this skill has this condition in an earlier row")));
    }
    rows.push(EffectRow { skill, effect, source: row.cell(7).to_owned() });
    rows.sort_by_key(|row| tables.skill(row.skill).threshold.abs());
    Ok(())
}

/// The search by damage relies on more points never doing less.
fn check_rising(series: &Series, tables: &Tables) -> Result<(), InputError> {
    let mut before = [0; 4];
    for EffectRow { skill, effect, .. } in &series.rows {
        let skill = tables.skill(*skill);
        let figures = [effect.attack_percent, effect.attack, effect.affinity, effect.critical];
        let figures = figures.map(|figure| figure * i32::from(skill.threshold.signum()));
        if figures.iter().zip(before).any(|(&figure, before)| figure < before) {
            let name = quote(skill.name.get(Default::default()));
            return Err(InputError::new(message!(
                "armor_falling_damage",
                "with {name}, more points in its tree would do less damage",
                name = name
            )));
        }
        before = figures;
    }
    Ok(())
}
