//! A query from the flags.

use std::ops::ControlFlow;
use std::path::Path;

use minmaxer_armor::{LevelGame, LevelQuery, Listed, Options};
use minmaxer_text::{InputError, narrow};

use crate::armor::charms;
use crate::armor::flags::{QueryFlags, bad_value, each_once, number, read_file, warn_about};
use crate::failure::{Failure, Outcome};

pub fn from_flags(game: &LevelGame, flags: &QueryFlags) -> Outcome<LevelQuery> {
    if let Some(flag) = flags.for_older_games() {
        let advice = if ["--hub", "--village"].contains(&flag) { ": give your progress with --max-rarity" } else { "" };
        return Err(Failure::usage(format!("{flag} is for the games up to Generations Ultimate{advice}")));
    }
    let mut query = LevelQuery::new(&flags.skill);
    query.weapon.clone_from(&flags.weapon);
    query.weapon_slots = flags.weapon_slots.as_deref().map(|text| sizes("--weapon-slots", text)).transpose()?;
    let weapon_skills = flags.weapon_skill.iter().map(|text| LevelGame::split_level(text));
    query.weapon_skills = (!flags.weapon_skill.is_empty()).then(|| weapon_skills.collect());
    query.attack = flags.attack;
    query.affinity = flags.affinity;
    query.attack_bonus = flags.attack_bonus;
    query.uptime = each_once("--uptime", &flags.uptime)?;
    query.allow_unlisted = flags.allow_unlisted;
    query.allow_forged = !flags.no_forged;
    query.allow_transcend = !flags.no_transcend;
    query.keep_slots = flags.keep_slots.as_deref().map_or(Ok(Vec::new()), |text| sizes("--keep-slots", text))?;
    query.max_rarity = flags.max_rarity;
    query.gender = flags.gender;
    query.prefer_owned = flags.prefer_owned;
    query.pin = each_once("--pin", &flags.pin)?;
    query.exclude.clone_from(&flags.exclude);
    query.min_resist = each_once("--min-resist", &flags.min_resist)?;
    query.min_defence = flags.min_defence.unwrap_or(0);
    if let Some(path) = &flags.charms {
        query.charms = read_list(path, "a list of charms", |name, bytes| game.read_charms(name, bytes))?;
    }
    if let Some(path) = &flags.pieces {
        query.pieces = read_list(path, "a list of pieces", |name, bytes| game.read_pieces(name, bytes))?;
    }
    if let Some(path) = &flags.decorations {
        let counts = read_list(path, "a list of decorations", |name, bytes| game.read_decorations(name, bytes))?;
        query.decorations = Some(counts);
    }
    if let Some(path) = &flags.owned {
        query.owned = Some(read_file(path, "a list of pieces", |name, bytes| game.read_owned(name, bytes))?);
    }
    let typed = charms::typed(
        &flags.charm,
        |line| game.read_charm(line).and_then(|charm| Ok((game.is_legal(&charm)?, charm))),
        || game.search(&query, &Options::default(), |_| ControlFlow::Break(())).err(),
    )?;
    query.charms.extend(typed);
    Ok(query)
}

fn read_list<T>(
    path: &Path,
    what: &str,
    read: impl FnOnce(&str, &[u8]) -> Result<Listed<T>, InputError>,
) -> Outcome<Vec<T>> {
    let list = read_file(path, what, read)?;
    warn_about(path, &list.warnings);
    Ok(list.items)
}

/// Reads `4,2`, `4-2-0` or `4 2`.
fn sizes(flag: &str, text: &str) -> Outcome<Vec<u8>> {
    let plain = narrow(text);
    let sizes = plain.split([',', '-', ' ', '、']).filter(|size| !size.is_empty()).map(number);
    sizes.collect::<Result<_, _>>().map_err(|_| bad_value(flag, text, "give the sizes of the slots, such as 3,2"))
}
