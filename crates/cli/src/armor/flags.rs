//! A query from the command line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use minmaxer_armor::{Class, Element, Game, Gender, Part, Query, Region, limits};
use minmaxer_text::{InputError, narrow, quote};

use crate::failure::{Failure, Outcome};
use crate::output;

/// More warnings than this about one file are only counted.
const MOST_WARNINGS: usize = 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Query")]
pub struct QueryFlags {
    /// The skills to have, by name; `armor skills` lists them
    #[arg(long, value_name = "NAME", num_args = 1.., required_unless_present = "batch")]
    skill: Vec<String>,
    /// The hunter's class
    #[arg(long, value_name = "blademaster|gunner", default_value_t)]
    class: Class,
    /// The hunter's gender
    #[arg(long, value_name = "male|female", default_value_t)]
    gender: Gender,
    /// Progress in the hub; in MH4U and MHGU, G1 is 9. With neither this nor --village, the end of the game; with only one, the other is 0
    #[arg(long, value_name = "N", value_parser = number::<u32>)]
    hub: Option<u32>,
    /// Progress in the village
    #[arg(long, value_name = "N", value_parser = number::<u32>)]
    village: Option<u32>,
    /// The weapon's slots, 0 to 3
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = number::<u8>)]
    weapon_slots: u8,
    /// Your charms: Athena's mycharms.txt, 頑シミュ's CHARM.csv, or JSON
    #[arg(long, value_name = "FILE")]
    charms: Option<PathBuf>,
    /// One more charm, as SLOTS,TREE,POINTS[,TREE,POINTS]
    #[arg(long, value_name = "LINE")]
    charm: Vec<String>,
    /// Wear this piece on head, body, arms, waist or legs
    #[arg(long, value_name = "PART=NAME", value_parser = pin)]
    pin: Vec<(Part, String)>,
    /// Do without a piece or a decoration
    #[arg(long, value_name = "NAME", num_args = 1..)]
    exclude: Vec<String>,
    /// The least resistance to fire, water, thunder, ice or dragon
    #[arg(long, value_name = "ELEMENT=N", num_args = 1.., value_delimiter = ',', value_parser = resistance)]
    min_resist: Vec<(Element, i32)>,
    /// The release that you play
    #[arg(long, value_name = "west|japan", default_value_t)]
    region: Region,
    /// Do without pieces from event quests
    #[arg(long)]
    no_event: bool,
    /// Do without pieces from the arena
    #[arg(long)]
    no_arena: bool,
    /// Let negative skills be active
    #[arg(long)]
    allow_bad: bool,
}

impl QueryFlags {
    pub fn query(&self, game: &Game) -> Outcome<Query> {
        let mut query = Query::new(&self.skill);
        (query.class, query.gender, query.region) = (self.class, self.gender, self.region);
        (query.hub, query.village, query.weapon_slots) = (self.hub, self.village, self.weapon_slots);
        (query.allow_event, query.allow_arena, query.allow_bad) = (!self.no_event, !self.no_arena, self.allow_bad);
        query.exclude.clone_from(&self.exclude);
        query.pin = each_once("--pin", &self.pin)?;
        query.min_resist = each_once("--min-resist", &self.min_resist)?;

        if let Some(path) = &self.charms {
            let bytes = minmaxer_files::read(path, "a list of charms", limits::FILE_BYTES)?;
            let list = game.read_charms(&path.display().to_string(), &bytes)?;
            list.warnings.iter().take(MOST_WARNINGS).for_each(output::warn);
            if let Some(more) = list.warnings.len().checked_sub(MOST_WARNINGS).filter(|&more| more > 0) {
                output::warn(format_args!("{}: and {more} more like these", path.display()));
            }
            query.charms = list.charms;
        }
        for line in &self.charm {
            let charm =
                game.read_charm(line).map_err(|error| Failure::usage(format!("--charm {}: {error}", quote(line))))?;
            if !game.is_legal(&charm)? {
                output::warn(format_args!(
                    "--charm {}: the game's tables rule this charm out; it is used all the same",
                    quote(line)
                ));
            }
            query.charms.push(charm);
        }
        Ok(query)
    }
}

fn each_once<K: Ord + Copy + Display, V: Clone>(flag: &str, pairs: &[(K, V)]) -> Outcome<BTreeMap<K, V>> {
    let mut map = BTreeMap::new();
    for (key, value) in pairs {
        if map.insert(*key, value.clone()).is_some() {
            return Err(Failure::usage(format!("{flag} is given twice for {key}")));
        }
    }
    Ok(map)
}

fn number<T: FromStr>(text: &str) -> Result<T, InputError> {
    narrow(text).trim().parse().map_err(|_| InputError::new(format!("{} is not a whole number in range", quote(text))))
}

fn halves<'a>(text: &'a str, example: &str) -> Result<(&'a str, &'a str), InputError> {
    text.split_once(['=', '＝']).ok_or_else(|| InputError::new(format!("write it like {example}")))
}

fn pin(text: &str) -> Result<(Part, String), InputError> {
    let (part, name) = halves(text, "head=NAME")?;
    Ok((part.parse()?, name.trim().to_owned()))
}

fn resistance(text: &str) -> Result<(Element, i32), InputError> {
    let (element, least) = halves(text, "fire=10")?;
    Ok((element.parse()?, number(least)?))
}
