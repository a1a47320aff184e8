//! The raid in progress: its rooms, the points scored in them, and its clock.

use std::collections::HashMap;

use minmaxer_text::quote;
use serde::{Deserialize, Serialize};

use crate::config::{Adaptive, Config, Policy};
use crate::error::{EventError, check_amount};
use crate::event::{Action, RaidStart, Tick};
use crate::limits;
use crate::live::Shift;
use crate::number::{finite, is_default};
use crate::pacing::{Effects, Pace, Pacer};
use crate::rooms::{self, Graph, Record};
use crate::team::{Team, check_amounts};

/// A raid's rooms and links, checked and indexed.
pub(crate) struct Layout {
    pub index: HashMap<String, usize>,
    pub graph: Graph,
    /// Rooms that guards may be sent to and can reach, in room order.
    pub candidates: Vec<usize>,
}

fn check_limit(what: &str, count: usize, limit: usize) -> Result<(), EventError> {
    if count <= limit {
        Ok(())
    } else {
        Err(EventError::bad_field(format!("{what} is {count}, and the limit is {limit}")))
    }
}

impl Layout {
    pub fn new(start: &RaidStart, config: &Config) -> Result<Self, EventError> {
        if start.rooms.is_empty() && config.rooms.required {
            let message = "`rooms` must list at least one room; a game without rooms sets `rooms.required = false`";
            return Err(EventError::bad_field(message));
        }
        check_limit("the length of `location` in bytes", start.location.len(), limits::NAME_BYTES)?;
        check_limit("the number of `rooms`", start.rooms.len(), limits::ROOMS)?;
        check_limit("the number of `links`", start.links.len(), limits::LINKS)?;
        check_limit("`guards`", start.guards as usize, limits::GUARDS as usize)?;
        let most_guards = (start.guards + config.params.extra_attempts.into_iter().fold(0, u32::max)) as usize;
        let stops = most_guards * config.rooms.route_rooms.min(start.rooms.len() as u64) as usize;
        check_limit("`guards` times the rooms on a route", stops, limits::ROUTE_STOPS)?;

        let mut index = HashMap::with_capacity(start.rooms.len());
        for (at, room) in start.rooms.iter().enumerate() {
            check_limit("the length of a room's `id` in bytes", room.id.len(), limits::NAME_BYTES)?;
            if !room.pos.iter().all(|x| x.is_finite()) {
                return Err(EventError::bad_field(format!("`pos` of room {} must be finite", quote(&room.id))));
            }
            if index.insert(room.id.clone(), at).is_some() {
                return Err(EventError::bad_field(format!("`rooms` has the id {} twice", quote(&room.id))));
            }
        }
        let find = |field, id: &String| index.get(id).copied().ok_or_else(|| EventError::unknown_room(field, id));
        let links = start.links.iter().map(|(a, b)| Ok((find("links", a)? as u32, find("links", b)? as u32)));
        let graph = Graph::new(start.rooms.len(), &links.collect::<Result<Vec<_>, EventError>>()?);
        let guard_start = start.guard_start.as_ref().map_or(Ok(0), |id| find("guard_start", id))?;
        let reachable = if start.rooms.is_empty() { Vec::new() } else { graph.reachable_from(guard_start) };
        let candidates = (0..start.rooms.len()).filter(|&room| reachable[room] && start.rooms[room].patrol).collect();
        Ok(Self { index, graph, candidates })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OpenRaid {
    pub location: String,
    pub level: f64,
    pub alarm: bool,
    /// The latest `t` of any event.
    pub clock: f64,
    /// Points scored in a raid that has no rooms.
    pub points: f64,
    pub rooms: Vec<OpenRoom>,
    pub links: Graph,
    pub pacing: Pacer,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: Shift,
    #[serde(skip)]
    pub index: HashMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OpenRoom {
    pub id: String,
    /// Whether a guard may be sent here and can get here.
    pub patrol: bool,
    pub record: Record,
    pub points: f64,
    /// When an entry last scored.
    pub entered: Option<f64>,
}

impl OpenRoom {
    /// The room's record as the raid leaves it.
    pub fn closing_record(&self, config: &Config) -> Record {
        let before = self.record.weight;
        let weight = if self.points > 0.0 { before + self.points } else { rooms::decay(before, &config.rooms) };
        Record { weight: finite(weight), ..self.record }
    }

    fn score_entry(&mut self, t: f64, config: &Config) -> f64 {
        let points = match self.entered {
            None => config.points.enter,
            Some(last) if t - last > config.rooms.reenter_after => config.points.reenter,
            Some(_) => return 0.0,
        };
        self.entered = Some(t);
        points
    }
}

/// What an action is worth, leaving aside the rule for entering again.
pub(crate) fn worth(action: Action<'_>, config: &Config) -> Result<f64, EventError> {
    let points = &config.points;
    Ok(match action {
        Action::Enter => points.enter,
        Action::Door => points.door,
        Action::Hack => points.hack,
        Action::Alarm => points.alarm,
        Action::Safe => points.safe,
        Action::Drawer => points.drawer,
        Action::Loot => points.loot,
        Action::Own(name) => *config.own_actions.get(name).ok_or_else(|| {
            let built_in = Action::BUILT_IN.map(Action::name);
            let known: Vec<_> = built_in.into_iter().chain(config.own_actions.keys().map(String::as_str)).collect();
            EventError::bad_field(format!("`action` is {}, but the actions are {}", quote(name), known.join(", ")))
        })?,
    })
}

impl OpenRaid {
    /// Checks where and when an event happened, and only then moves the clock.
    pub fn arrive(&mut self, room: Option<&str>, t: f64) -> Result<Option<usize>, EventError> {
        let find = |id| self.index.get(id).copied().ok_or_else(|| EventError::unknown_room("room", id));
        let room = room.map(find).transpose()?;
        check_amount("t", t)?;
        if t < self.clock {
            return Err(EventError::out_of_time(t, self.clock));
        }
        self.clock = t;
        Ok(room)
    }

    pub fn score(
        &mut self,
        room: Option<&str>,
        action: Action<'_>,
        worth: f64,
        t: f64,
        config: &Config,
    ) -> Result<f64, EventError> {
        if room.is_none() && !self.rooms.is_empty() {
            return Err(EventError::bad_field("`room` is missing, and this raid has rooms"));
        }
        let (gain, total) = match self.arrive(room, t)?.map(|room| &mut self.rooms[room]) {
            Some(room) if action == Action::Enter => (room.score_entry(t, config), &mut room.points),
            Some(room) => (worth, &mut room.points),
            None => (worth, &mut self.points),
        };
        *total = finite(*total + gain);
        self.alarm |= action == Action::Alarm;
        Ok(*total)
    }

    pub fn tick<'a>(
        &'a mut self,
        tick: &Tick<'_>,
        team: &mut Team,
        config: &'a Config,
        rule: &Adaptive,
    ) -> Result<Pace<'a>, EventError> {
        let name = tick.player.unwrap_or_default();
        tick.guard_distance.map_or(Ok(()), |metres| check_amount("guard_distance", metres))?;
        check_amounts("have", tick.have, config)?;
        team.check_name(name)?;
        let room = self.arrive(tick.room, tick.t)?;

        let tension = team.join(name, self.pacing.last_tick, config).tick(tick, config);
        let seconds = tick.t - self.pacing.last_tick;
        let is_live = config.live.enabled && config.policy == Policy::Adaptive;
        let step = is_live.then(|| self.shift.tick(self.level, seconds, tick.t, team, config, rule)).flatten();
        self.level = step.map_or(self.level, |step| step.level);
        let effects = Effects { tension, team_intensity: team.intensity(tick.t, &config.pacing), step };
        let rooms = &self.rooms;
        let room = room.map(|room| (room, self.links.neighbours(room).filter(|&next| rooms[next].patrol)));
        Ok(self.pacing.tick(tick, effects, room, |room| &rooms[room].id, config))
    }
}
