//! Replays the events of a real game's playtest through a director, to see what it decided.

use std::collections::BTreeMap;

use minmaxer_director::{Config, Director, Event, InputError, Outcome, RaidPlan, RaidStart, Reply};
use minmaxer_text::limits::{MIB, check_size};
use serde::Serialize;

use crate::metrics::{flow_share, reversals, share};

/// One player's log, replayed from a new game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Playtest {
    /// What the log is called.
    pub name: String,
    /// The share of the raids won or lost that were won.
    pub escape_rate: f64,
    /// The share of all runs of ten such raids that had 6 to 9 escapes.
    pub flow_share: f64,
    /// Turns of the base level in ten raids.
    pub reversals: f64,
    /// The raids.
    pub raids: Vec<PlayedRaid>,
    /// The orders.
    pub orders: Vec<PlayedOrder>,
    /// For each location, the places where rooms stood.
    pub rooms: BTreeMap<String, Vec<RoomUse>>,
}

/// A raid of a [`Playtest`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayedRaid {
    /// Where it was.
    pub location: String,
    /// The level played.
    pub level: f64,
    /// The level before the location's surcharge.
    pub base_level: f64,
    /// How it ended. A raid that the log never ends counts as aborted.
    pub outcome: Outcome,
    /// The value brought home.
    pub takings: f64,
}

/// An order of a [`Playtest`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayedOrder {
    /// What was asked for.
    pub sum: u64,
    /// The stock when it was issued.
    pub stock: f64,
}

/// A place where a room stood, to the nearest metre.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RoomUse {
    /// The id of the first room there.
    pub id: String,
    /// The position of the first room there.
    pub pos: [f64; 3],
    /// The raids in which it was on a guard's adapted route.
    pub patrolled: u32,
}

impl Playtest {
    /// The most bytes that a log may have.
    pub const LOG_BYTES: usize = 128 * MIB;
    /// The most raids and orders together that a log may have, and the most places for rooms.
    const MOST_ENTRIES: usize = 200_000;

    /// Reads a log of event lines, in UTF-8, UTF-16 or Shift_JIS. Empty lines and the director's replies are skipped.
    ///
    /// # Errors
    /// Names the first line that the director refuses, or says that there is no raid.
    pub fn replay(name: &str, log: &[u8], config: Config) -> Result<Self, InputError> {
        let director = Director::new(config)?;
        Self::read(name, log, director).map_err(|error| error.in_file(name))
    }

    fn read(name: &str, log: &[u8], mut director: Director) -> Result<Self, InputError> {
        check_size("a log", log.len(), Self::LOG_BYTES)?;
        let (mut raids, mut orders, mut places) = (Vec::<PlayedRaid>::new(), Vec::new(), Places::default());
        let text = minmaxer_text::decode(log)?;
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty() && !is_reply(line)) {
            let refuse = |error: minmaxer_director::EventError| InputError::at_line(number, error.message);
            let event = Event::parse(line.as_bytes()).map_err(refuse)?;
            match (&event, director.apply(&event).map_err(refuse)?, raids.last_mut()) {
                (&Event::Order { stock, .. }, Reply::Order(order), _) => {
                    orders.push(PlayedOrder { sum: order.sum, stock })
                }
                (Event::RaidStart(start), Reply::RaidStart(plan), _) => {
                    places.note(start, &plan);
                    let (location, RaidPlan { level, base_level, .. }) = (start.location.clone(), plan);
                    raids.push(PlayedRaid { location, level, base_level, outcome: Outcome::Aborted, takings: 0.0 });
                }
                (Event::RaidEnd(end), _, Some(raid)) => {
                    raid.outcome = end.outcome;
                    raid.takings = if end.outcome == Outcome::Escaped { end.carried } else { 0.0 };
                }
                _ => {}
            }
            if (raids.len() + orders.len()).max(places.count) > Self::MOST_ENTRIES {
                let cause = format!("a log may have {} raids and orders, and as many rooms", Self::MOST_ENTRIES);
                return Err(InputError::at_line(number, cause));
            }
        }
        if raids.is_empty() {
            return Err(InputError::new(
                "this log has no `raid_start` event; it must hold the events, not the replies",
            ));
        }
        let decided = raids.iter().filter(|raid| raid.outcome != Outcome::Aborted);
        let escapes: Vec<_> = decided.map(|raid| raid.outcome == Outcome::Escaped).collect();
        Ok(Self {
            name: name.to_owned(),
            escape_rate: share(escapes.iter().copied()),
            flow_share: flow_share(&escapes),
            reversals: reversals(&raids.iter().map(|raid| raid.base_level).collect::<Vec<_>>(), 0),
            raids,
            orders,
            rooms: places
                .rooms
                .into_iter()
                .map(|(location, rooms)| (location, rooms.into_values().collect()))
                .collect(),
        })
    }
}

fn is_reply(line: &str) -> bool {
    line.trim_start().strip_prefix('{').is_some_and(|fields| fields.trim_start().starts_with("\"ok\""))
}

#[derive(Default)]
struct Places {
    rooms: BTreeMap<String, BTreeMap<[i64; 3], RoomUse>>,
    count: usize,
}

impl Places {
    fn note(&mut self, start: &RaidStart, plan: &RaidPlan) {
        let routed: std::collections::BTreeSet<_> = plan.guards.iter().flat_map(|guard| &guard.rooms).collect();
        for room in &start.rooms {
            let places = self.rooms.entry(start.location.clone()).or_default();
            let place = places.entry(room.pos.map(|x| x.round() as i64)).or_insert_with(|| {
                self.count += 1;
                RoomUse { id: room.id.clone(), pos: room.pos, patrolled: 0 }
            });
            place.patrolled += u32::from(routed.contains(&room.id));
        }
    }
}
