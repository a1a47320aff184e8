//! The director itself: each event is checked in full, and only then applied.

use minmaxer_text::{InputError, counted, did_you_mean, quote};

use crate::config::{Adaptive, Config, HIGHEST_LEVEL, Policy};
use crate::decision::{Debrief, ModeChange, Order, RaidPlan, Reply, RoomWeight, Status};
use crate::error::{ErrorCode, EventError, check_amount};
use crate::event::{Action, AttemptEnd, Outcome, RaidEnd, RaidStart, Supply, Tick};
use crate::line::Event;
use crate::live::Shift;
use crate::location::Location;
use crate::number::Short;
use crate::orders::{self, Means};
use crate::pacing::{Grounds, Pace, Pacer};
use crate::params::Params;
use crate::raid::{self, Layout, OpenRaid, OpenRoom};
use crate::routes::Patrols;
use crate::save::State;
use crate::supply::{self, Gift, Gifts};
use crate::team::check_amounts;
use crate::why::Why;
use crate::{limits, patch, rating, rooms};

/// One game, of one player or one team. A call that returns an error has changed nothing.
#[derive(Clone, Debug)]
pub struct Director {
    config: Config,
    /// The config's `[adaptive]`, in the mode that is in force.
    rule: Adaptive,
    state: State,
    /// The last supply's decisions, kept here so that a supply allocates nothing.
    gifts: Vec<Gift>,
}

impl Director {
    /// Starts a new game.
    ///
    /// # Errors
    /// Names the first value of the config that is out of its limits.
    pub fn new(config: Config) -> Result<Self, InputError> {
        config.check()?;
        let state = State::new(&config);
        Ok(Self::assemble(config, state))
    }

    fn assemble(config: Config, state: State) -> Self {
        let rule =
            state.mode.as_ref().map_or_else(|| config.adaptive.clone(), |name| config.in_mode(&config.modes[name]));
        let gifts = Vec::with_capacity(config.resources.len());
        Self { config, rule, state, gifts }
    }

    /// Goes on from a [`save`](Self::save) under `config`, which may differ from the one that it was saved with.
    ///
    /// # Errors
    /// If the config is out of its limits, or the save is damaged or from a newer release.
    pub fn load(config: Config, save: &str) -> Result<Self, InputError> {
        config.check()?;
        Self::go_on(config, State::read(save)?)
    }

    /// `config` must have been checked.
    fn go_on(config: Config, mut state: State) -> Result<Self, InputError> {
        let replaced = state.adopt(&config)?;
        let mut director = Self::assemble(config, state);
        let Self { config, rule, state, .. } = &mut director;
        if let Some(news) = replaced.and_then(|old| patch::follow(&mut state.skill, &old, config, rule)) {
            state.news = Some(news);
        }
        Ok(director)
    }

    /// Goes on from a [`save`](Self::save) under the config that it was saved with.
    ///
    /// # Errors
    /// If the save is damaged or from a newer release, or if it is of version 1, which holds no config, and does not
    /// show which policy it was played under.
    pub fn resume(save: &str) -> Result<Self, InputError> {
        let state = State::read(save)?;
        let config = state.config()?.or(state.evident_policy().map(Config::heist)).ok_or_else(|| {
            InputError::new("this save holds no config and does not show its policy and its kind of game")
        })?;
        Self::go_on(config, state)
    }

    /// The config that a save holds. One of version 1 holds none.
    ///
    /// # Errors
    /// If the save is damaged or from a newer release.
    pub fn saved_config(save: &str) -> Result<Option<Config>, InputError> {
        State::read(save)?.config()
    }

    /// The whole state as JSON, with the config and any open raid. Keep it apart from a save that dying reloads, or
    /// the director forgets every death.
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
        let first = table.first_level;
        let last = table.last_level();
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

        let Self { config, rule, state, .. } = self;
        why.extend(state.news.take());
        for (_, other) in state.locations.iter_mut().filter(|(name, _)| **name != start.location) {
            other.rest(config);
        }
        let location = state.locations.entry(start.location.clone()).or_insert_with(|| Location::new(config));
        why.push(location.visit(config));
        let vigilance = location.vigilance(config);
        let (level, base_level, reward) = match config.policy {
            Policy::Adaptive => {
                let hardness = rating::hardness(&start.location, location, rule);
                let (level, level_why) = state.skill.level_for(hardness, location.heat, rule);
                let (reward, reward_why) = state.skill.reward(rule);
                why.extend([level_why, reward_why]);
                (level, state.skill.base_level(rule), reward)
            }
            Policy::Staircase => (state.skill.base_level(rule), state.skill.base_level(rule), 1.0),
            Policy::Fixed | Policy::Paper => (f64::from(vigilance), f64::from(vigilance), 1.0),
        };
        let params = Params::at(config, level);
        let text = format!("The parameters are the config's at level {}.", Short(level));
        why.push(Why::new("params", text, &[("level", level)]));

        let mut survey = rooms::survey(&start.rooms, &graph, &location.records, &config.rooms, &mut why);
        location.records = survey.unmatched;
        let patrols = Patrols {
            config,
            params: &params,
            rooms: &start.rooms,
            candidates,
            regular_guards: start.guards,
            visit: location.visits,
        };
        let guards = patrols.guards(&mut survey.records, &mut state.generator, &mut why);

        let mut open_rooms: Vec<_> = (start.rooms.iter().zip(survey.records))
            .map(|(room, record)| OpenRoom { id: room.id.clone(), patrol: false, record, points: 0.0, entered: None })
            .collect();
        for room in patrols.candidates {
            open_rooms[room].patrol = true;
        }
        let rooms = (open_rooms.iter().zip(survey.sources))
            .map(|(room, source)| RoomWeight { id: room.id.clone(), weight: room.record.weight, source: Some(source) })
            .collect();
        state.raids = state.raids.saturating_add(1);
        state.team.start_attempt(state.is_retry, config);
        let mut pacing = Pacer::new(state.generator.fork(state.raids));
        if let Some(last) = state.last_pacing.take() {
            pacing.carry_on(&last);
        }
        state.raid = Some(OpenRaid {
            location: start.location.clone(),
            level,
            alarm: false,
            clock: 0.0,
            points: 0.0,
            rooms: open_rooms,
            links: graph,
            pacing,
            shift: Shift::default(),
            index,
        });
        Ok(RaidPlan { vigilance, level, base_level, reward, params, rooms, guards, why })
    }

    /// Opens an attempt at a checkpoint or a mission, in a game without rooms.
    ///
    /// # Errors
    /// As [`start_raid`](Self::start_raid).
    pub fn start_attempt(&mut self, location: &str) -> Result<RaidPlan, EventError> {
        self.start_raid(&RaidStart::new(location))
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

    /// Follows the tension of the attempt, says what idle enemies should do, and may change the level. This allocates
    /// nothing, except when it first meets a player.
    ///
    /// # Errors
    /// If no raid is open, the room or a resource is unknown, or `t` is before an earlier event's.
    pub fn tick(&mut self, tick: Tick<'_>) -> Result<Pace<'_>, EventError> {
        let State { raid, team, .. } = &mut self.state;
        raid.as_mut().ok_or_else(EventError::no_raid)?.tick(&tick, team, &self.config, &self.rule)
    }

    /// The reasons of an earlier tick.
    pub fn explain(&self, grounds: &Grounds) -> Vec<Why> {
        grounds.why(&self.config)
    }

    /// Says what a crate or a fallen enemy should hold. This allocates nothing, except when it first meets a player.
    ///
    /// # Errors
    /// If no attempt is open, a resource is unknown, or `t` is before an earlier event's.
    pub fn supply(&mut self, supply: Supply<'_>) -> Result<Gifts<'_>, EventError> {
        let Self { config, rule, state, gifts } = self;
        let name = supply.player.unwrap_or_default();
        check_amounts("offers", supply.offers, config)?;
        check_amounts("have", supply.have, config)?;
        state.team.check_name(name)?;
        let raid = state.raid.as_mut().ok_or_else(EventError::no_raid)?;
        raid.arrive(None, supply.t)?;
        let player = state.team.join(name, raid.pacing.last_tick, config);
        player.report_between_ticks(supply.have, supply.t, config);
        Ok(supply::decide(player, supply.offers, state.skill.is_beyond_the_hardest(rule), config, gifts))
    }

    /// Changes to one of the config's modes, at any time. An open attempt changes with it.
    ///
    /// # Errors
    /// If the config has no such mode.
    pub fn set_mode(&mut self, name: &str) -> Result<ModeChange, EventError> {
        let mode = self.config.modes.get(name).ok_or_else(|| {
            let hint = did_you_mean(name, self.config.modes.keys().map(String::as_str));
            EventError::bad_field(format!("`name` is {}, which is not in the config's [modes]{hint}", quote(name)))
        })?;
        let before = self.level();
        let old = std::mem::replace(&mut self.rule, self.config.in_mode(mode));
        let Self { config, rule, state, .. } = self;
        state.mode = Some(name.to_owned());
        let old_base = state.skill.base_level(&old);
        if config.policy == Policy::Adaptive {
            state.skill.change_mode(&old, rule);
        }
        if let Some(raid) =
            state.raid.as_mut().filter(|_| matches!(config.policy, Policy::Adaptive | Policy::Staircase))
        {
            // Vigilance may have taken the attempt past the old bounds, and may keep it as far past the new.
            let highest = (rule.max_level + (raid.level - old.max_level).max(0.0)).min(HIGHEST_LEVEL);
            raid.level = (raid.level + (state.skill.base_level(rule) - old_base)).clamp(rule.min_level, highest);
        }
        let Adaptive { target, min_level, max_level, .. } = *rule;
        let level = self.level();
        let text = format!("The mode {name} aims at {:.0}% wins, so the level is {}.", 100.0 * target, Short(level));
        let values = [
            ("before", before),
            ("target", target),
            ("min_level", min_level),
            ("max_level", max_level),
            ("level", level),
        ];
        let why = vec![Why::new("mode", text, &values).naming("name", name)];
        Ok(ModeChange { level, params: Params::at(&self.config, level), why })
    }

    /// Closes the raid, and learns from it.
    ///
    /// # Errors
    /// If no raid is open, or the value carried is negative or not finite.
    pub fn end_raid(&mut self, end: RaidEnd) -> Result<Debrief, EventError> {
        self.end_attempt(&end.into())
    }

    /// Closes the attempt, and learns from its result and from how narrow that was.
    ///
    /// # Errors
    /// If no attempt is open, a resource is unknown, or a number is out of its range.
    pub fn end_attempt(&mut self, end: &AttemptEnd) -> Result<Debrief, EventError> {
        let Self { config, rule, state, .. } = self;
        let have = end.have.to_vec();
        check_amount("carried", end.raid.carried)?;
        check_amounts("have", &have, config)?;
        if let Some(progress) = end.progress.filter(|progress| !(0.0..=1.0).contains(progress)) {
            return Err(EventError::bad_field(format!("`progress` must be from 0 to 1, not {progress}")));
        }
        let raid = state.raid.take().ok_or_else(EventError::no_raid)?;
        if !have.is_empty() && state.team.check_name("").is_ok() {
            state.team.join("", raid.pacing.last_tick, config).report_between_ticks(&have, raid.clock, config);
        }
        let location = state.locations.entry(raid.location.clone()).or_insert_with(|| Location::new(config));
        let mut why = vec![location.leave(end.raid.outcome, end.raid.alarm || raid.alarm, config)];
        why.extend(state.news.take());
        why.extend(rating::learn(&mut state.skill, location, &raid, end, &state.team, config, rule));
        state.is_retry = end.raid.outcome != Outcome::Escaped;
        state.last_pacing = config.pacing.carry_over.then(|| raid.pacing.clone());

        rooms::age(&mut location.records, &config.rooms);
        location.records.splice(..0, raid.rooms.iter().map(|room| room.closing_record(config)));
        location.records.truncate(limits::RECORDS);
        if !raid.rooms.is_empty() {
            let used = raid.rooms.iter().filter(|room| room.points > 0.0).count();
            let rooms = counted(raid.rooms.len(), "room");
            let text = format!("Points scored add to the weight of {used} of {rooms}; any other room decays.");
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

    /// The level of the open attempt, or between attempts the base level.
    pub fn level(&self) -> f64 {
        match (&self.state.raid, self.config.policy) {
            (Some(raid), _) => raid.level,
            (None, Policy::Adaptive | Policy::Staircase) => self.state.skill.base_level(&self.rule),
            (None, Policy::Fixed | Policy::Paper) => 0.0,
        }
    }

    /// The latest `t` of the open attempt, from which a game that was loaded goes on. It is 0 between attempts.
    pub fn seconds(&self) -> f64 {
        self.state.raid.as_ref().map_or(0.0, |raid| raid.clock)
    }

    /// Whether no raid has been started, and no order issued.
    pub fn is_new_game(&self) -> bool {
        self.state.is_new_game()
    }

    /// The state of the game in brief.
    pub fn status(&self) -> Status {
        let Self { config, rule, state, .. } = self;
        let equal_mode = || config.modes.iter().find(|(_, mode)| config.in_mode(mode) == *rule).map(|(name, _)| name);
        Status {
            rank: orders::rank(config, &state.equipment),
            orders: state.orders.issued,
            in_raid: state.raid.is_some(),
            vigilance: state.locations.iter().map(|(name, at)| (name.clone(), at.vigilance(config))).collect(),
            level: self.level(),
            mode: state.mode.as_ref().or_else(equal_mode).cloned(),
            skill: state.skill.mean,
            uncertainty: state.skill.variance.sqrt(),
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
            Event::Tick { t, ref room, seen, alarm, guard_distance, ref have, threats, ref player } => {
                let [room, player] = [room, player].map(Option::as_deref);
                let have = &have.to_vec();
                Reply::Tick(self.tick(Tick { t, room, seen, alarm, guard_distance, have, threats, player })?)
            }
            Event::Supply { t, ref offers, ref have, ref player } => {
                let player = player.as_deref();
                Reply::Supply(self.supply(Supply { t, offers: &offers.to_vec(), have: &have.to_vec(), player })?)
            }
            Event::Mode { ref name } => Reply::Mode(self.set_mode(name)?),
            Event::RaidEnd(ref end) => Reply::RaidEnd(self.end_attempt(end)?),
            Event::Status => Reply::Status(self.status()),
        })
    }
}
