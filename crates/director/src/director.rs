//! The director itself: each event is checked in full, and only then applied.

use minmaxer_text::{InputError, did_you_mean, quote};

use crate::config::{Config, Policy};
use crate::error::{ErrorCode, EventError, check_amount};
use crate::location::Location;
use crate::orders::{self, Means};
use crate::pacing::Pacer;
use crate::raid::{self, Layout, OpenRaid, OpenRoom};
use crate::routes::Muster;
use crate::save::State;
use crate::why::Short;
use crate::{
    Action, Debrief, Event, Order, Outcome, Pace, Params, RaidEnd, RaidPlan, RaidStart, Reply, RoomWeight, Status,
    Tick, Why, limits, rooms,
};

/// One player's game. A call that returns an error has changed nothing.
#[derive(Clone, Debug)]
pub struct Director {
    config: Config,
    state: State,
}

impl Director {
    /// Starts a new game.
    ///
    /// # Errors
    /// Names the first value of the config that is out of its limits.
    pub fn new(mut config: Config) -> Result<Self, InputError> {
        config.check().map_err(|fault| InputError::new(fault.to_string()))?;
        Ok(Self { state: State::new(&config), config })
    }

    /// Goes on from a [`save`](Self::save). The config may differ from the one that the game was saved with.
    ///
    /// # Errors
    /// If the config is out of its limits, or the save is damaged or from a newer release.
    pub fn load(config: Config, save: &str) -> Result<Self, InputError> {
        let Self { config, .. } = Self::new(config)?;
        Ok(Self { config, state: State::read(save)? })
    }

    /// The whole state as JSON, an open raid included.
    pub fn save(&self) -> String {
        self.state.write()
    }

    /// The config in use.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Sets the level of a kind of equipment, and returns the player's rank.
    ///
    /// # Errors
    /// If the config has no such kind, or no such level of it.
    pub fn equip(&mut self, kind: &str, level: u64) -> Result<f64, EventError> {
        let table = self.config.equipment.get(kind).ok_or_else(|| {
            let hint = did_you_mean(kind, self.config.equipment.keys().map(String::as_str));
            EventError::new(ErrorCode::UnknownEquipment, format!("there is no equipment {}{hint}", quote(kind)))
        })?;
        let (first, last) = (table.first_level, table.last_level());
        if !(first..=last).contains(&level) {
            let message = format!("`level` of {} must be from {first} to {last}, not {level}", quote(kind));
            return Err(EventError::bad_field(message));
        }
        self.state.equipment.insert(kind.to_owned(), level);
        Ok(orders::rank(&self.config, &self.state.equipment))
    }

    /// Issues the next order, to be met within `raids` raids by a player who has `stock` put by.
    ///
    /// # Errors
    /// If `raids` is 0, or `stock` is negative or not finite.
    pub fn order(&mut self, raids: u32, stock: f64) -> Result<Order, EventError> {
        if raids == 0 {
            return Err(EventError::bad_field("`raids` must be 1 or more"));
        }
        check_amount("stock", stock)?;
        let State { generator, equipment, orders, skill, .. } = &mut self.state;
        let means = Means { equipment, mean_takings: skill.mean_takings(), raids, stock };
        Ok(orders.issue(&self.config, &means, generator))
    }

    /// Opens a raid, and says how to play it. A raid that is still open ends first, as aborted.
    ///
    /// # Errors
    /// If a room is named twice or is not there, or the raid is over one of the [`limits`].
    pub fn start_raid(&mut self, start: &RaidStart) -> Result<RaidPlan, EventError> {
        let Layout { index, graph, candidates } = Layout::new(start, &self.config)?;
        if self.state.locations.len() >= limits::LOCATIONS && !self.state.locations.contains_key(&start.location) {
            return Err(EventError::bad_field(format!("`location` is new, and the limit is {}", limits::LOCATIONS)));
        }
        let mut why = Vec::new();
        if self.end_raid(RaidEnd::new(Outcome::Aborted)).is_ok() {
            why.push(Why::new("raid.aborted", "The raid before was still open, and ends as aborted.", &[]));
        }

        let Self { config, state } = self;
        for (_, other) in state.locations.iter_mut().filter(|(name, _)| **name != start.location) {
            other.rest(config);
        }
        let location = state.locations.entry(start.location.clone()).or_insert_with(|| Location::new(config));
        why.push(location.visit(config));
        let vigilance = location.vigilance(config);
        let (level, base_level, reward) = if config.policy == Policy::Adaptive {
            let (level, level_why) = state.skill.level_for(&start.location, location.heat, &config.adaptive);
            let (reward, reward_why) = state.skill.reward(&config.adaptive);
            why.extend([level_why, reward_why]);
            (level, state.skill.base_level(&config.adaptive), reward)
        } else {
            (f64::from(vigilance), f64::from(vigilance), 1.0)
        };
        let params = Params::at(config, level);
        let text = format!("The parameters are the config's at level {}.", Short(level));
        why.push(Why::new("params", text, &[("level", level)]));

        let mut survey = rooms::survey(&start.rooms, &graph, &location.records, &config.rooms, &mut why);
        location.records = survey.unmatched;
        let muster = Muster {
            config,
            params: &params,
            rooms: &start.rooms,
            candidates,
            regular_guards: start.guards,
            visit: location.visits,
        };
        let guards = muster.guards(&mut survey.records, &mut state.generator, &mut why);

        let mut open_rooms: Vec<_> = (start.rooms.iter().zip(survey.records))
            .map(|(room, record)| OpenRoom { id: room.id.clone(), patrol: false, record, points: 0.0, entered: None })
            .collect();
        muster.candidates.iter().for_each(|&room| open_rooms[room].patrol = true);
        let rooms = (open_rooms.iter().zip(survey.sources))
            .map(|(room, source)| RoomWeight { id: room.id.clone(), weight: room.record.weight, source: Some(source) })
            .collect();
        state.raids = state.raids.saturating_add(1);
        state.raid = Some(OpenRaid {
            location: start.location.clone(),
            level,
            alarm: false,
            clock: 0.0,
            points: 0.0,
            rooms: open_rooms,
            links: graph,
            pacing: Pacer::new(state.generator.fork(state.raids)),
            index,
        });
        Ok(RaidPlan { vigilance, level, base_level, reward, params, rooms, guards, why })
    }

    /// Notes what the player did in a room, `t` seconds into the raid, and returns the room's points in this raid.
    /// In a raid without rooms, pass `None`. This allocates nothing.
    ///
    /// # Errors
    /// If no raid is open, the room or action is unknown, or `t` is before an earlier event's.
    pub fn activity<'a>(
        &mut self,
        room: impl Into<Option<&'a str>>,
        action: Action<'_>,
        t: f64,
    ) -> Result<f64, EventError> {
        let worth = raid::worth(action, &self.config)?;
        self.state.raid.as_mut().ok_or_else(EventError::no_raid)?.score(room.into(), action, worth, t, &self.config)
    }

    /// Follows the tension of the raid, and says what idle guards should do. This allocates nothing.
    ///
    /// # Errors
    /// If no raid is open, the room is unknown, or `t` is before an earlier event's.
    pub fn tick(&mut self, tick: Tick<'_>) -> Result<Pace<'_>, EventError> {
        self.state.raid.as_mut().ok_or_else(EventError::no_raid)?.tick(&tick, &self.config)
    }

    /// Closes the raid, and learns from it.
    ///
    /// # Errors
    /// If no raid is open, or the value carried is negative or not finite.
    pub fn end_raid(&mut self, end: RaidEnd) -> Result<Debrief, EventError> {
        check_amount("carried", end.carried)?;
        let Self { config, state } = self;
        let raid = state.raid.take().ok_or_else(EventError::no_raid)?;
        let location = state.locations.entry(raid.location.clone()).or_insert_with(|| Location::new(config));
        let mut why = vec![location.leave(end.outcome, end.alarm || raid.alarm, config)];
        if config.policy == Policy::Adaptive {
            state.skill.rate(&raid.location, raid.level, &end, &config.adaptive, &mut why);
        }

        rooms::age(&mut location.records, &config.rooms);
        location.records.splice(..0, raid.rooms.iter().map(|room| room.closing_record(config)));
        location.records.truncate(limits::RECORDS);
        if !raid.rooms.is_empty() {
            let used = raid.rooms.iter().filter(|room| room.points > 0.0).count();
            let text = format!("{used} of {} rooms gain the points scored in them; the rest decay.", raid.rooms.len());
            let values = [("forget", config.rooms.forget), ("keep_share", config.rooms.keep_share)];
            why.push(
                Why::new("rooms.updated", text, &values)
                    .listing("before", raid.rooms.iter().map(|room| room.record.weight).collect())
                    .listing("points", raid.rooms.iter().map(|room| room.points).collect()),
            );
        }
        let rooms = (raid.rooms.into_iter().zip(&location.records))
            .map(|(room, record)| RoomWeight { id: room.id, weight: record.weight, source: None })
            .collect();
        Ok(Debrief { vigilance: location.vigilance(config), rooms, why })
    }

    /// The state of the game in brief.
    pub fn status(&self) -> Status {
        let Self { config, state } = self;
        Status {
            rank: orders::rank(config, &state.equipment),
            orders: state.orders.issued,
            in_raid: state.raid.is_some(),
            vigilance: state.locations.iter().map(|(name, at)| (name.clone(), at.vigilance(config))).collect(),
        }
    }

    /// Passes an event to the method of its name.
    ///
    /// # Errors
    /// As that method.
    pub fn apply(&mut self, event: &Event) -> Result<Reply<'_>, EventError> {
        Ok(match *event {
            Event::Equip { ref kind, level } => Reply::Equip { rank: self.equip(kind, level)? },
            Event::Order { raids, stock } => Reply::Order(self.order(raids, stock)?),
            Event::RaidStart(ref start) => Reply::RaidStart(self.start_raid(start)?),
            Event::Activity { ref room, ref action, t } => {
                Reply::Activity { points: self.activity(room.as_deref(), action.as_str().into(), t)? }
            }
            Event::Tick { t, ref room, seen, alarm, guard_distance } => {
                Reply::Tick(self.tick(Tick { t, room: room.as_deref(), seen, alarm, guard_distance })?)
            }
            Event::RaidEnd(end) => Reply::RaidEnd(self.end_raid(end)?),
            Event::Status => Reply::Status(self.status()),
        })
    }
}
