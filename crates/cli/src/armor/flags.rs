//! The flags of a query. They serve both families of games, each of which makes its own query from them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use minmaxer_armor::{Class, Element, Gender, Holder, Region, Worn, limits};
use minmaxer_text::{InputError, narrow, quote};

use crate::failure::{Failure, Outcome};
use crate::output;

/// More warnings than this about one file are only counted.
const MOST_WARNINGS: usize = 10;
const OLDER: &str = "Up to Generations Ultimate";
const NEWER: &str = "World, Rise and Wilds";

#[derive(clap::Args)]
#[command(next_help_heading = "Query")]
pub struct QueryFlags {
    /// The skills to have; from World on, with a level, as in "Attack Boost 7". A name may be shortened while only one fits; `armor skills` lists them
    #[arg(long, value_name = "NAME", num_args = 1..)]
    pub skill: Vec<String>,
    /// The hunter's class [default: gunner if the skills are a gunner's, and else blademaster]
    #[arg(long, help_heading = OLDER, value_name = "blademaster|gunner")]
    pub class: Option<Class>,
    /// The hunter's gender
    #[arg(long, value_name = "male|female", default_value_t)]
    pub gender: Gender,
    /// Progress in the hub, such as 7 or G1. With neither this nor --village, the end of the game; with only one, the other is 0
    #[arg(long, help_heading = OLDER, value_name = "RANK")]
    pub hub: Option<String>,
    /// Progress in the village
    #[arg(long, help_heading = OLDER, value_name = "N", value_parser = number::<u32>)]
    pub village: Option<u32>,
    /// The weapon's slots: from World on their sizes, such as 4,2, and in the older games their number, 0 to 3
    #[arg(long, value_name = "N")]
    pub weapon_slots: Option<String>,
    /// What the weapon itself gives, such as "Critical Eye 2", a piece of a bonus, or a relic's "Edgemaster 4"
    #[arg(long, value_name = "NAME N", num_args = 1..)]
    pub weapon_skill: Vec<String>,
    /// Your charms: a list from wiki-db, RiseSim, WildsSim, Athena's Armor Set Search or 頑シミュ, or JSON
    #[arg(long, value_name = "FILE")]
    pub charms: Option<PathBuf>,
    /// One more charm, as a row of such a list: "Attack Boost,2,,0,3,1,0" in Rise, and SLOTS,TREE,POINTS[,TREE,POINTS] in the older games
    #[arg(long, value_name = "LINE")]
    pub charm: Vec<String>,
    /// Pieces of your own that the tables lack, such as augmented pieces and relics
    #[arg(long, value_name = "FILE")]
    pub pieces: Option<PathBuf>,
    /// Keep to the pieces that this file names, one a line
    #[arg(long, value_name = "FILE")]
    pub owned: Option<PathBuf>,
    /// Use other pieces too, and list first the sets that leave the fewest to forge
    #[arg(long)]
    pub prefer_owned: bool,
    /// Wear this piece on head, body, arms, waist or legs, or this forged charm
    #[arg(long, value_name = "PART=NAME", value_parser = pin)]
    pub pin: Vec<(Holder, String)>,
    /// Do without a piece or a decoration, or all of a monster or family, such as Fatalis
    #[arg(long, value_name = "NAME", num_args = 1..)]
    pub exclude: Vec<String>,
    /// The least resistance to fire, water, thunder, ice or dragon
    #[arg(long, value_name = "ELEMENT=N", num_args = 1.., value_delimiter = ',', value_parser = resistance)]
    pub min_resist: Vec<(Element, i32)>,
    /// The release that you play [default: japan for mh4g, mhxx and the other Japanese names, and else west]
    #[arg(long, help_heading = OLDER, value_name = "west|japan")]
    pub region: Option<Region>,
    /// Do without pieces from event quests
    #[arg(long, help_heading = OLDER)]
    pub no_event: bool,
    /// Do without pieces from the arena
    #[arg(long, help_heading = OLDER)]
    pub no_arena: bool,
    /// Let negative skills be active
    #[arg(long, help_heading = OLDER)]
    pub allow_bad: bool,
    /// The weapon's true attack. With it, every set shows its damage
    #[arg(long, value_name = "N", help_heading = "Damage", value_parser = number::<i32>)]
    pub attack: Option<i32>,
    /// The weapon's affinity, in per cent [default: 0]
    #[arg(long, value_name = "N", help_heading = "Damage", allow_hyphen_values = true, value_parser = per_cent::<i32>)]
    pub affinity: Option<i32>,
    /// Flat attack from items and meals
    #[arg(long, value_name = "N", help_heading = "Damage", default_value_t = 0, value_parser = number::<i32>)]
    pub attack_bonus: i32,
    /// For how much of a hunt a condition holds, in per cent, such as enraged=50
    #[arg(long, value_name = "CONDITION=N", help_heading = "Damage", num_args = 1.., value_delimiter = ',', value_parser = uptime)]
    pub uptime: Vec<(String, u8)>,
    /// A weapon of the tables, which gives its slots, skills, attack and affinity
    #[arg(long, value_name = "NAME", help_heading = NEWER)]
    pub weapon: Option<String>,
    /// How many you have of each decoration, as a JSON object of names and counts [default: any number of each]
    #[arg(long, value_name = "FILE", help_heading = NEWER)]
    pub decorations: Option<PathBuf>,
    /// Use freely the decorations that your list does not name
    #[arg(long, help_heading = NEWER)]
    pub allow_unlisted: bool,
    /// Do without forged charms
    #[arg(long, help_heading = NEWER)]
    pub no_forged: bool,
    /// Take Wilds' armor as it is before transcending
    #[arg(long, help_heading = NEWER)]
    pub no_transcend: bool,
    /// Leave armor slots of at least these sizes free, such as 2,1
    #[arg(long, value_name = "SIZES", help_heading = NEWER)]
    pub keep_slots: Option<String>,
    /// The highest rarity of armor and forged charms that you can make
    #[arg(long, value_name = "N", help_heading = NEWER, value_parser = number::<u8>)]
    pub max_rarity: Option<u8>,
    /// The least defence
    #[arg(long, alias = "min-defense", value_name = "N", help_heading = NEWER, value_parser = number::<i32>)]
    pub min_defence: Option<i32>,
}

impl QueryFlags {
    /// A flag that was given, and that only the games up to Generations Ultimate have.
    pub fn for_older_games(&self) -> Option<&'static str> {
        first_given([
            ("--class", self.class.is_some()),
            ("--hub", self.hub.is_some()),
            ("--village", self.village.is_some()),
            ("--region", self.region.is_some()),
            ("--no-event", self.no_event),
            ("--no-arena", self.no_arena),
            ("--allow-bad", self.allow_bad),
        ])
    }

    /// A flag that was given, and that only World, Rise and Wilds have.
    pub fn for_newer_games(&self) -> Option<&'static str> {
        first_given([
            ("--weapon", self.weapon.is_some()),
            ("--decorations", self.decorations.is_some()),
            ("--allow-unlisted", self.allow_unlisted),
            ("--no-forged", self.no_forged),
            ("--no-transcend", self.no_transcend),
            ("--keep-slots", self.keep_slots.is_some()),
            ("--max-rarity", self.max_rarity.is_some()),
            ("--min-defence", self.min_defence.is_some()),
        ])
    }
}

fn first_given(flags: impl IntoIterator<Item = (&'static str, bool)>) -> Option<&'static str> {
    flags.into_iter().find(|&(_, is_given)| is_given).map(|(flag, _)| flag)
}

/// The flags that also apply to every query of a batch.
#[derive(clap::Args)]
#[command(next_help_heading = OLDER)]
pub struct RuleFlags {
    /// Take each skill from its own tree, and never from a compound skill that contains it
    #[arg(long)]
    pub no_compound: bool,
}

/// What `armor check` totals.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Set")]
pub struct WornFlags {
    /// The pieces, in any order, and a forged charm if one is worn
    #[arg(long, value_name = "NAME", num_args = 1..)]
    piece: Vec<String>,
    /// The decorations, such as "Attack Jewel 1 x3". One goes where it fits, unless you say where, as in body=NAME
    #[arg(long, value_name = "[HOLDER=]NAME", num_args = 1.., value_parser = decoration)]
    decoration: Vec<(Option<Holder>, String, u8)>,
    /// Fill the free slots with the best further skills
    #[arg(long)]
    fill: bool,
}

impl WornFlags {
    pub fn worn(&self) -> Worn {
        let copies = |(holder, name, count): &(_, String, u8)| vec![(*holder, name.clone()); (*count).into()];
        let mut worn = Worn::default();
        worn.pieces.clone_from(&self.piece);
        worn.decorations = self.decoration.iter().flat_map(copies).collect();
        worn.fill = self.fill;
        worn
    }
}

/// Reads a player's file with `read`, which takes its name and its bytes.
pub fn read_file<T>(path: &Path, what: &str, read: impl FnOnce(&str, &[u8]) -> Result<T, InputError>) -> Outcome<T> {
    let bytes = minmaxer_files::read(path, what, limits::FILE_BYTES)?;
    Ok(read(&path.display().to_string(), &bytes)?)
}

pub fn warn_about(path: &Path, warnings: &[InputError]) {
    for warning in warnings.iter().take(MOST_WARNINGS) {
        output::warn(warning);
    }
    if warnings.len() > MOST_WARNINGS {
        output::warn(format_args!("{}: and {} more like these", path.display(), warnings.len() - MOST_WARNINGS));
    }
}

/// The error for a flag's value.
pub fn bad_value(flag: &str, value: &str, cause: impl Display) -> Failure {
    Failure::usage(format!("{flag} {}: {cause}", quote(value)))
}

pub fn each_once<K: Ord + Clone + Display, V: Clone>(flag: &str, pairs: &[(K, V)]) -> Outcome<BTreeMap<K, V>> {
    let mut map = BTreeMap::new();
    for (key, value) in pairs {
        if map.insert(key.clone(), value.clone()).is_some() {
            return Err(Failure::usage(format!("{flag} is given twice for {key}")));
        }
    }
    Ok(map)
}

pub fn number<T: FromStr>(text: &str) -> Result<T, InputError> {
    narrow(text).trim().parse().map_err(|_| InputError::new(format!("{} is not a whole number in range", quote(text))))
}

fn per_cent<T: FromStr>(text: &str) -> Result<T, InputError> {
    number(text.trim_end_matches(['%', '％']))
}

fn halves<'a>(text: &'a str, example: &str) -> Result<(&'a str, &'a str), InputError> {
    let (key, value) =
        text.split_once(['=', '＝']).ok_or_else(|| InputError::new(format!("write it like {example}")))?;
    Ok((key.trim(), value.trim()))
}

fn pin(text: &str) -> Result<(Holder, String), InputError> {
    let (holder, name) = halves(text, "head=NAME")?;
    Ok((holder.to_owned().try_into()?, name.to_owned()))
}

fn resistance(text: &str) -> Result<(Element, i32), InputError> {
    let (element, least) = halves(text, "fire=10")?;
    Ok((element.to_owned().try_into()?, number(least)?))
}

fn uptime(text: &str) -> Result<(String, u8), InputError> {
    let (condition, share) = halves(text, "enraged=50")?;
    Ok((condition.to_owned(), per_cent(share)?))
}

fn decoration(text: &str) -> Result<(Option<Holder>, String, u8), InputError> {
    let (holder, text) = match pin(text) {
        Ok((holder, name)) => (Some(holder), name),
        Err(error) if text.contains(['=', '＝']) => return Err(error),
        Err(_) => (None, text.to_owned()),
    };
    let with_count = text.rsplit_once(['x', '×', '*']).and_then(|(name, count)| Some((name, number(count).ok()?)));
    let (name, count) = with_count.unwrap_or((&text, 1));
    Ok((holder, name.trim().to_owned(), count))
}
