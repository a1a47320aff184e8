//! Reads a skill with its level, as players write it: `Attack Boost 7`, `WE Lv.5`, `攻撃Lv7` or `Black Eclipse II`.

use minmaxer_text::{InputError, message, narrow};

use super::tables::Tables;
use crate::names::{Id, Kind, Lookup, NameLog};
use crate::terms::Language;

/// What may stand between a name and its level.
const BEFORE_LEVEL: [&str; 5] = ["lv.", "lvl", "lv", " level", "+"];
/// How the names of tiers end.
const NUMERALS: [&str; 3] = ["I", "II", "III"];

/// The name, and the number after it if there is one.
pub fn split_level(text: &str) -> (String, Option<u32>) {
    let text = narrow(text);
    let text = text.trim();
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
    if name.len() == text.len() || name.is_empty() {
        return (text.to_owned(), None);
    }
    let level = text[name.len()..].parse().unwrap_or(u32::MAX);
    let name = name.trim_end();
    let lower = name.to_ascii_lowercase();
    let length = BEFORE_LEVEL.iter().find_map(|glue| lower.strip_suffix(glue)).map_or(name.len(), str::len);
    (name[..length].trim_end().to_owned(), Some(level))
}

fn at_level(tables: &Tables, id: Id, level: Option<u32>) -> Result<(Id, u8), InputError> {
    let skill = tables.skill(id);
    let Some(level) = level else { return Ok((id, skill.first_step())) };
    let name = skill.name.get(Language::English);
    let last = skill.last;
    match u8::try_from(level).ok().filter(|level| (1..=last).contains(level)) {
        Some(level) => Ok((id, level)),
        None if skill.tiers.is_empty() => Err(InputError::new(message!(
            "armor_no_such_level",
            "{name} has no level {level}: its last is {last}",
            name = name,
            level = level,
            last = last
        ))),
        None => Err(InputError::new(message!(
            "armor_no_such_pieces",
            "{name} is counted in pieces, from 1 to {last}, not {level}",
            name = name,
            level = level,
            last = last
        ))),
    }
}

/// A skill or a tier whose name is spelt out, with or without a level.
pub fn spelt(tables: &Tables, text: &str) -> Result<(Id, u8), InputError> {
    spelt_out(tables, text).unwrap_or_else(|| Err(Kind::Skill.unknown(text, tables.skill_index.names())))
}

fn spelt_out(tables: &Tables, text: &str) -> Option<Result<(Id, u8), InputError>> {
    let only = |ids: &[Id]| ids.first().copied().filter(|_| ids.len() == 1);
    let skill = |name: &str, level| Some(at_level(tables, only(tables.skill_index.find(name))?, level));
    let tier = |name: &str| Some(Ok(*tables.named_tiers.row(only(tables.named_tiers.index.find(name))?)));
    let (name, level) = split_level(text);
    let numbered_tier = || tier(&format!("{name} {}", NUMERALS.get(level?.checked_sub(1)? as usize)?));
    skill(&name, level).or_else(|| skill(text, None)).or_else(|| tier(text)).or_else(numbered_tier)
}

/// As [`spelt`], and the name may be shortened as long as only one fits.
pub fn typed(tables: &Tables, text: &str, log: &mut NameLog) -> Option<(Id, u8)> {
    let found = spelt_out(tables, text).or_else(|| {
        let (name, level) = split_level(text);
        let tiers = &tables.named_tiers;
        let is_no_skill = || !log.is_full() && tables.skill_index.lookup(&name) == Lookup::Unknown;
        if level.is_none() && is_no_skill() && tiers.index.lookup(&name) != Lookup::Unknown {
            return log.one(&tiers.index, &name, Kind::Skill).map(|tier| Ok(*tiers.row(tier)));
        }
        log.one(&tables.skill_index, &name, Kind::Skill).map(|skill| at_level(tables, skill, level))
    })?;
    found.map_err(|error| log.refuse(error)).ok()
}
