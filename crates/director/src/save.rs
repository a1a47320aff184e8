//! The state of a game, and its stored form.

use std::collections::BTreeMap;
use std::io;

use minmaxer_text::{InputError, json};
use serde::{Deserialize, Serialize};

use crate::config::{Config, HIGHEST_LEVEL, LOWEST_LEVEL};
use crate::dice::Dice;
use crate::limits;
use crate::location::Location;
use crate::orders::Ledger;
use crate::raid::OpenRaid;
use crate::skill::Skill;

const FORMAT: &str = "minmaxer-director";
const VERSION: u64 = 1;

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
        }
    }

    pub fn write(&self) -> String {
        #[derive(Serialize)]
        struct Sealed<'a> {
            #[serde(flatten)]
            state: &'a State,
            checksum: u32,
        }
        crate::protocol::to_json(&Sealed { state: self, checksum: self.checksum() })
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
        if version != VERSION {
            let cause = if version > VERSION { "is from a newer release" } else { "is damaged" };
            return Err(InputError::new(format!(
                "the save {cause}: it has version {version}, and this reads {VERSION}"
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
        };
        let is_sound_skill = skill.variance >= 0.0
            && skill.mean.abs() <= 1000.0
            && is_level(skill.base_level)
            && skill.hauls.iter().all(|haul| haul.carried >= 0.0);
        let is_sound_raid = |raid: &OpenRaid| locations.contains_key(&raid.location) && is_sound_raid(raid);
        [
            ("orders", orders.multiplier > 0.0 || orders.issued == 0),
            ("locations", locations.len() <= limits::LOCATIONS && locations.values().all(is_sound_location)),
            ("skill", is_sound_skill),
            ("raid", self.raid.as_ref().is_none_or(is_sound_raid)),
        ]
        .into_iter()
        .find_map(|(part, sound)| (!sound).then_some(part))
    }
}

fn is_level(level: f64) -> bool {
    (LOWEST_LEVEL..=HIGHEST_LEVEL).contains(&level)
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
        && (0.0..=raid.clock).contains(&raid.pacing.last_tick)
        && (0.0..=1.0).contains(&raid.pacing.intensity)
}
