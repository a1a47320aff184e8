//! The state of a game, and its stored form.

use std::collections::BTreeMap;
use std::io;

use minmaxer_text::{InputError, json};
use serde::{Deserialize, Serialize};

use crate::config::{Config, HIGHEST_LEVEL, LOWEST_LEVEL, Policy};
use crate::dice::Dice;
use crate::limits;
use crate::location::Location;
use crate::number::is_default;
use crate::orders::Ledger;
use crate::pacing::Pacer;
use crate::raid::OpenRaid;
use crate::skill::Skill;
use crate::stock::Stock;
use crate::team::{Player, Team};
use crate::why::Why;

const FORMAT: &str = "minmaxer-director";
/// Version 1 has none of the fields that may be left out.
const VERSION: u64 = 2;
/// No config's offsets and slope can take the base level or the estimate farther from 0 than this.
const FARTHEST: f64 = 1e6;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    format: String,
    version: u64,
    /// Of all the other fields. Someone who edits a save on purpose deletes it.
    #[serde(default, skip_serializing)]
    checksum: Option<u32>,
    pub generator: Dice,
    /// Raids ever started.
    pub raids: u64,
    pub equipment: BTreeMap<String, u64>,
    pub orders: Ledger,
    pub locations: BTreeMap<String, Location>,
    pub skill: Skill,
    #[serde(deserialize_with = "Option::deserialize")]
    pub raid: Option<OpenRaid>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Team,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: Option<String>,
    /// Whether the last attempt was not won, so that the game may have gone back to a checkpoint.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_retry: bool,
    /// Where the last attempt's pacing stopped, if the config carries it over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_pacing: Option<Pacer>,
    /// What a patch has changed, until a reply has said so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub news: Option<Why>,
    /// The config as TOML, which no JSON library can reorder or round.
    #[serde(default, skip_serializing_if = "is_default")]
    config: Option<String>,
}

/// The fields that every version has.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

impl State {
    pub fn new(config: &Config) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            checksum: None,
            generator: Dice::new(config.seed),
            raids: 0,
            equipment: BTreeMap::new(),
            orders: Ledger::default(),
            locations: BTreeMap::new(),
            skill: Skill::new(&config.adaptive),
            raid: None,
            team: Team::default(),
            mode: None,
            is_retry: false,
            last_pacing: None,
            news: None,
            config: Some(config.to_bare_toml()),
        }
    }

    /// The config that the game was last played under. Version 1 does not say.
    pub fn config(&self) -> Result<Option<Config>, InputError> {
        let damaged = |error: InputError| InputError::new(format!("the save is damaged: its `config`: {error}"));
        self.config.as_ref().map(|toml| Config::from_toml(toml).map_err(damaged)).transpose()
    }

    pub fn is_new_game(&self) -> bool {
        self.raids == 0 && self.orders.issued == 0
    }

    /// The policy of a game that has no config, where only one policy can have led to it.
    pub fn evident_policy(&self) -> Option<Policy> {
        let heats = || self.locations.values().map(|location| location.heat);
        // Only `paper` warms a location that is merely visited. A heat of 0 may also be a floor, if none is lower.
        let is_above_the_floor = |heat: f64| heat > 0.0 || (heat == 0.0 && heats().any(|other| other < 0.0));
        // Rooms are what shows that the game was a heist, and not one of missions.
        let has_rooms = self.locations.values().any(|location| !location.records.is_empty());
        if !has_rooms && self.raid.as_ref().is_none_or(|raid| raid.rooms.is_empty()) {
            self.is_new_game().then(Policy::default)
        } else if self.skill.rated_raids > 0 {
            Some(Policy::Adaptive)
        } else {
            heats().any(is_above_the_floor).then_some(Policy::Paper)
        }
    }

    /// Makes the state one of the present version, to be played on under `config`. Returns the config that it was
    /// played under before, if that is another.
    pub fn adopt(&mut self, config: &Config) -> Result<Option<Config>, InputError> {
        let toml = Some(config.to_bare_toml());
        let replaced = if self.config == toml { None } else { self.config()? };
        if let Some(raid) = self.raid.as_ref().filter(|_| self.version == 1) {
            self.team.join("", raid.pacing.last_tick, config).intensity = raid.pacing.intensity;
        }
        self.version = VERSION;
        self.config = toml;
        self.team.restock(config);
        self.mode.take_if(|name| !config.modes.contains_key(name));
        Ok(replaced)
    }

    pub fn write(&self) -> String {
        #[derive(Serialize)]
        struct Sealed<'a> {
            #[serde(flatten)]
            state: &'a State,
            checksum: u32,
        }
        serde_json::to_string(&Sealed { state: self, checksum: self.checksum() }).expect("a save has only string keys")
    }

    pub fn read(text: &str) -> Result<Self, InputError> {
        minmaxer_text::limits::check_size("a save", text.len(), limits::SAVE_BYTES)?;
        let text = text.trim_start_matches('\u{FEFF}');
        let damaged = |cause: &str| format!("the save is damaged: {cause}");
        let unreadable = |error: InputError| InputError::at(error.place, damaged(&error.cause));
        let Heading { format, version } = json::parse(text).map_err(unreadable)?;
        if format != FORMAT {
            return Err(InputError::new(format!("this is not a director's save: `format` must be \"{FORMAT}\"")));
        }
        if !(1..=VERSION).contains(&version) {
            let cause = if version > VERSION { "is from a newer release" } else { "is damaged" };
            return Err(InputError::new(format!(
                "the save {cause}: it has version {version}, and this reads up to {VERSION}"
            )));
        }
        let mut state: Self = json::parse(text).map_err(unreadable)?;
        if state.checksum.is_some_and(|stored| stored != state.checksum()) {
            return Err(InputError::new(damaged("it does not match its `checksum` (delete that to edit a save)")));
        }
        if let Some(raid) = &mut state.raid {
            raid.index = raid.rooms.iter().enumerate().map(|(at, room)| (room.id.clone(), at)).collect();
        }
        match state.impossible_part() {
            Some(part) => Err(InputError::new(damaged(&format!("`{part}` has values that no game can reach")))),
            None => Ok(state),
        }
    }

    /// Independent of layout, key order and the spelling of numbers, so a save may pass through any JSON library.
    fn checksum(&self) -> u32 {
        struct FloatsAsBits;
        impl serde_json::ser::Formatter for FloatsAsBits {
            fn write_f64<W: io::Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
                // Adding 0 turns -0 into 0, as some JSON libraries do.
                writer.write_all(&(value + 0.0).to_le_bytes())
            }
        }
        let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), FloatsAsBits);
        self.serialize(&mut serializer).expect("the state has only string keys, and memory takes any write");
        crc32fast::hash(&serializer.into_inner())
    }

    fn impossible_part(&self) -> Option<&'static str> {
        let Self { orders, skill, locations, .. } = self;
        let is_sound_location = |location: &Location| {
            (-1.0..=HIGHEST_LEVEL).contains(&location.heat)
                && location.records.len() <= limits::RECORDS
                && location.records.iter().all(|record| record.weight >= 0.0)
                && (0.0..=FARTHEST).contains(&location.trouble.relief)
                && location.trouble.cost.abs() <= FARTHEST
        };
        let is_sound_skill = skill.variance >= 0.0
            && skill.mean.abs() <= FARTHEST
            && skill.base_level.abs() <= FARTHEST
            && skill.form.is_sound()
            && skill.hauls.iter().all(|haul| haul.carried >= 0.0);
        let clock = self.raid.as_ref().map_or(f64::MAX, |raid| raid.clock);
        let is_sound_raid = |raid: &OpenRaid| locations.contains_key(&raid.location) && is_sound_raid(raid);
        [
            ("orders", orders.multiplier > 0.0 || orders.issued == 0),
            ("locations", locations.len() <= limits::LOCATIONS && locations.values().all(is_sound_location)),
            ("skill", is_sound_skill),
            ("team", self.team.0.len() <= limits::PLAYERS && self.team.0.iter().all(|it| is_sound_player(it, clock))),
            ("last_pacing", self.last_pacing.as_ref().is_none_or(|pacing| (0.0..=1.0).contains(&pacing.intensity))),
            ("raid", self.raid.as_ref().is_none_or(is_sound_raid)),
        ]
        .into_iter()
        .find_map(|(part, sound)| (!sound).then_some(part))
    }
}

fn is_level(level: f64) -> bool {
    (LOWEST_LEVEL..=HIGHEST_LEVEL).contains(&level)
}

fn is_sound_player(player: &Player, clock: f64) -> bool {
    let is_sound_stock = |stock: &Stock| {
        [stock.amount.unwrap_or(0.0), stock.used, stock.recent_use, stock.earned].iter().all(|&amount| amount >= 0.0)
    };
    (0.0..=1.0).contains(&player.intensity)
        && [player.last_tick, player.last_event].iter().all(|t| (0.0..=clock).contains(t))
        && (0.0..=player.fight_seconds).contains(&player.dry_seconds)
        && player.stocks.iter().all(is_sound_stock)
}

fn is_sound_raid(raid: &OpenRaid) -> bool {
    let rooms = raid.rooms.len();
    rooms <= limits::ROOMS
        && raid.index.len() == rooms
        && raid.links.rooms() == rooms
        && (0..rooms).flat_map(|room| raid.links.neighbours(room)).all(|next| next < rooms)
        && raid.pacing.pressing.into_iter().flatten().all(|room| room < rooms)
        && raid.rooms.iter().all(|room| room.points >= 0.0 && room.record.weight >= 0.0)
        && raid.points >= 0.0
        && is_level(raid.level)
        && raid.shift.levels.abs() <= FARTHEST
        && (0.0..=raid.clock).contains(&raid.pacing.last_tick)
        && (0.0..=1.0).contains(&raid.pacing.intensity)
}
