//! Reads a log, whatever became of the program that was writing it.

use std::collections::{BTreeMap, BTreeSet};

use minmaxer_director::limits::LOG_BYTES;
use minmaxer_director::{
    ConfigChoice, Director, ErrorCode, Event, EventError, InputError, Outcome, OwnedAmounts, RaidPlan, RaidStart, Reply,
};
use minmaxer_text::limits::{check_count, check_size};

use super::lines::{after_a_cut, is_cut, is_reply, no_heading, whole_characters, whole_lines};
use super::record::{PlayedOrder, PlayedRaid, Playtest, RoomUse, Tables};
use crate::metrics::{WINDOW, flow_share, reversals, share};

/// The most raids and orders together that a log may have, and the most places for rooms.
const MOST_ENTRIES: usize = 200_000;

impl Playtest {
    /// Reads a log of event lines. Empty lines and the director's replies are skipped.
    ///
    /// A log is replayed under the config in its headings, unless `choice` names another. A log without a heading
    /// needs a choice.
    ///
    /// # Errors
    /// Names the first line that the director refuses, or says that there is no raid.
    pub fn replay(name: &str, log: &[u8], choice: impl Into<ConfigChoice>) -> Result<Self, InputError> {
        Self::read(name, log, &choice.into(), false).map_err(|error| error.in_file(name))
    }

    /// As [`replay`](Self::replay), but a heading always counts, so the levels are those that were really played.
    ///
    /// # Errors
    /// As there.
    pub fn as_played(name: &str, log: &[u8], fallback: &ConfigChoice) -> Result<Self, InputError> {
        Self::read(name, log, fallback, true).map_err(|error| error.in_file(name))
    }

    fn read(name: &str, log: &[u8], choice: &ConfigChoice, trusts_headings: bool) -> Result<Self, InputError> {
        check_size("a log", log.len(), LOG_BYTES)?;
        let whole = whole_lines(log);
        let mut replay = Replay { skipped: usize::from(whole.len() < log.len()), ..Replay::default() };
        let text = minmaxer_text::decode(&whole_characters(whole))?;
        for (number, line) in
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !is_reply(line))
        {
            let at_line = |error: InputError| InputError::at_line(number, error.cause);
            match Director::save_in_heading(line.as_bytes()).map_err(at_line)? {
                Some(save) => replay.heading(&save, choice, trusts_headings).map_err(at_line)?,
                None => replay.line(line, choice).map_err(at_line)?,
            }
        }
        let Replay { director, raids, orders, places, skipped, is_what_if, .. } = replay;
        let Some(director) = director.filter(|_| !raids.is_empty()) else {
            return Err(InputError::new(
                "this log has no `raid_start` event; it must hold the events, not the replies",
            ));
        };
        let decided = raids.iter().filter(|raid| raid.outcome != Outcome::Aborted);
        let escapes: Vec<_> = decided.map(|raid| raid.outcome == Outcome::Escaped).collect();
        Ok(Self {
            name: name.to_owned(),
            escape_rate: (!escapes.is_empty()).then(|| share(escapes.iter().copied())),
            flow_share: (escapes.len() >= WINDOW).then(|| flow_share(&escapes)),
            reversals: reversals(&raids.iter().map(|raid| raid.base_level).collect::<Vec<_>>(), 0),
            raids,
            orders,
            rooms: places
                .rooms
                .into_iter()
                .map(|(location, rooms)| (location, rooms.into_values().collect()))
                .collect(),
            policy: director.config().policy,
            config: director.config().clone(),
            skipped,
            is_what_if,
        })
    }
}

#[derive(Default)]
struct Replay {
    director: Option<Director>,
    /// The director as it was last saved, to which a killed game went back. Headings make this needless.
    last_saved: Option<Director>,
    /// Those of `director`, once a raid has needed them.
    tables: Option<Tables>,
    follows_headings: bool,
    is_what_if: bool,
    /// Whether the last of `raids` has yet to end.
    is_in_raid: bool,
    have: BTreeMap<(String, String), f64>,
    raids: Vec<PlayedRaid>,
    orders: Vec<PlayedOrder>,
    places: Places,
    skipped: usize,
}

impl Replay {
    fn heading(&mut self, save: &str, choice: &ConfigChoice, is_trusted: bool) -> Result<(), InputError> {
        self.tables = None;
        let played = Director::resume(save)?;
        let chosen = choice.over(Some(played.config().clone()));
        self.follows_headings = is_trusted || (chosen == *played.config() && !self.is_what_if);
        self.is_what_if |= !self.follows_headings;
        if self.follows_headings {
            self.director = Some(played);
        } else if played.is_new_game() {
            self.director = Some(Director::new(chosen)?);
        } else if self.director.is_none() {
            self.director = Some(Director::load(chosen, save)?);
        }
        Ok(())
    }

    fn line(&mut self, line: &str, choice: &ConfigChoice) -> Result<(), InputError> {
        let refuse = |error: EventError| InputError::new(error.message);
        let event = match Event::parse(line.as_bytes()) {
            Err(error) if error.code == ErrorCode::Syntax => {
                self.skipped += 1;
                match after_a_cut(line) {
                    Some(event) => event,
                    None if is_cut(line.as_bytes()) => return Ok(()),
                    None => return Err(refuse(error)),
                }
            }
            parsed => parsed.map_err(refuse)?,
        };
        let mut director = match self.director.take() {
            Some(director) => director,
            None if choice.is_empty() => return Err(no_heading()),
            None => choice.open(None)?,
        };
        let mut applied = self.apply(&mut director, &event);
        if let Some(saved) =
            self.last_saved.as_ref().filter(|_| applied.as_ref().is_err_and(EventError::is_out_of_order))
        {
            director = saved.clone();
            applied = self.apply(&mut director, &event);
        }
        self.director = Some(director);
        match applied {
            Err(error) if error.is_out_of_order() => self.skipped += 1,
            other => other.map_err(refuse)?,
        }
        check_count("raids and orders in a log", self.raids.len() + self.orders.len(), MOST_ENTRIES)?;
        check_count("rooms in a log", self.places.count, MOST_ENTRIES)
    }

    fn apply(&mut self, director: &mut Director, event: &Event) -> Result<(), EventError> {
        let reply = director.apply(event)?;
        let was_saved = reply.is_save_due();
        match (event, reply) {
            (&Event::Order { stock, .. }, Reply::Order(order)) => {
                self.orders.push(PlayedOrder { sum: order.sum, stock })
            }
            (Event::RaidStart(start), Reply::RaidStart(plan)) => {
                self.places.note(start, &plan);
                self.is_in_raid = true;
                self.have.clear();
                self.raids.push(PlayedRaid {
                    location: start.location.clone(),
                    level: plan.level,
                    base_level: plan.base_level,
                    outcome: Outcome::Aborted,
                    takings: 0.0,
                    have: BTreeMap::new(),
                    tables: self.tables.get_or_insert_with(|| Tables::of(director.config())).clone(),
                });
            }
            (Event::Tick { have, player, .. } | Event::Supply { have, player, .. }, _) => {
                self.note_amounts(player, have)
            }
            (Event::RaidEnd(end), _) => {
                self.note_amounts(&None, &end.have);
                let was_in_raid = std::mem::take(&mut self.is_in_raid);
                if let Some(raid) = self.raids.last_mut().filter(|_| was_in_raid) {
                    raid.outcome = end.raid.outcome;
                    raid.takings = if raid.outcome == Outcome::Escaped { end.raid.carried } else { 0.0 };
                    raid.have = mean_amounts(&self.have);
                }
            }
            _ => {}
        }
        if was_saved {
            self.last_saved = (!self.follows_headings).then(|| director.clone());
        }
        Ok(())
    }

    fn note_amounts(&mut self, player: &Option<String>, have: &OwnedAmounts) {
        for (resource, amount) in have.to_vec() {
            self.have.insert((resource.to_owned(), player.clone().unwrap_or_default()), amount.max(0.0));
        }
    }
}

/// Each resource's mean over the players who have it.
fn mean_amounts(have: &BTreeMap<(String, String), f64>) -> BTreeMap<String, f64> {
    let amounts: Vec<_> = have.iter().map(|((resource, _), amount)| (resource, *amount)).collect();
    let mean = |held: &[(&String, f64)]| (held[0].0.clone(), held.iter().map(|it| it.1 / held.len() as f64).sum());
    amounts.chunk_by(|a, b| a.0 == b.0).map(mean).collect()
}

#[derive(Default)]
struct Places {
    rooms: BTreeMap<String, BTreeMap<[i64; 3], RoomUse>>,
    count: usize,
}

impl Places {
    fn note(&mut self, start: &RaidStart, plan: &RaidPlan) {
        let routed: BTreeSet<_> = plan.guards.iter().flat_map(|guard| &guard.rooms).collect();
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
