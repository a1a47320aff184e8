//! A query from the flags.

use std::ops::ControlFlow;

use minmaxer_armor::{Game, Options, Part, Query};
use minmaxer_text::{InputError, narrow};

use crate::armor::charms;
use crate::armor::flags::{QueryFlags, bad_value, each_once, number, read_file, warn_about};
use crate::failure::{Failure, Outcome};

pub fn from_flags(game: &Game, flags: &QueryFlags) -> Outcome<Query> {
    let mut query = Query::new(&flags.skill);
    query.class = flags.class;
    query.gender = flags.gender;
    query.village = flags.village;
    query.prefer_owned = flags.prefer_owned;
    query.exclude.clone_from(&flags.exclude);
    query.min_resist = each_once("--min-resist", &flags.min_resist)?;
    query.region = flags.region;
    query.allow_event = !flags.no_event;
    query.allow_arena = !flags.no_arena;
    query.allow_bad = flags.allow_bad;
    query.attack = flags.attack;
    query.affinity = flags.affinity.unwrap_or(0);
    query.attack_bonus = flags.attack_bonus;
    query.uptime = each_once("--uptime", &flags.uptime)?;
    if let Some(rank) = &flags.hub {
        query.hub = Some(game.hub_rank(rank).map_err(|error| Failure::usage(format!("--hub: {error}")))?);
    }
    if let Some(slots) = &flags.weapon_slots {
        query.weapon_slots = number(slots).map_err(|_| bad_value("--weapon-slots", slots, "give 0, 1, 2 or 3"))?;
    }
    for text in &flags.weapon_skill {
        query.weapon_skills.push(points_in_tree(text).map_err(|error| bad_value("--weapon-skill", text, error))?);
    }
    for (holder, name) in each_once("--pin", &flags.pin)? {
        query.pin.insert(holder.word().parse::<Part>()?, name);
    }
    if let Some(path) = &flags.pieces {
        query.pieces = read_file(path, "a list of pieces", |name, bytes| game.read_pieces(name, bytes))?;
    }
    if let Some(path) = &flags.owned {
        query.owned = Some(read_file(path, "a list of pieces", |name, bytes| game.read_owned(name, bytes))?);
    }
    if let Some(path) = &flags.charms {
        let list = read_file(path, "a list of charms", |name, bytes| game.read_charms(name, bytes))?;
        warn_about(path, &list.warnings);
        query.charms = list.charms;
    }
    let typed = charms::typed(
        &flags.charm,
        |line| game.read_charm(line).and_then(|charm| Ok((game.is_legal(&charm)?, charm))),
        || game.search(&query, &Options::default(), |_| ControlFlow::Break(())).err(),
    )?;
    query.charms.extend(typed);
    Ok(query)
}

/// Reads `Edgemaster 4`, `Edgemaster +4`, `Edgemaster=4` or `Edgemaster,4`.
fn points_in_tree(text: &str) -> Result<(String, i32), InputError> {
    let text = narrow(text);
    let tree = text.trim_end().trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['+', '-']);
    let points = number(&text[tree.len()..]).map_err(|_| InputError::new("give a tree and its points"))?;
    Ok((tree.trim_end_matches([' ', '=', ',']).to_owned(), points))
}
