//! What a game tells the director.

use serde::{Deserialize, Serialize};

/// A room of a raid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// Names the room during this raid only.
    pub id: String,
    /// Its centre in metres, by which it is recognised in later raids.
    pub pos: [f64; 3],
    /// Whether guards may be sent here.
    pub patrol: bool,
}

impl Room {
    /// A room that guards may be sent to.
    pub fn new(id: impl Into<String>, pos: [f64; 3]) -> Self {
        Self { id: id.into(), pos, patrol: true }
    }

    /// Keeps guards' routes out of this room. Do this for the exit.
    #[must_use]
    pub fn unpatrolled(self) -> Self {
        Self { patrol: false, ..self }
    }
}

/// The start of one visit to a location, or of one attempt at a mission.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RaidStart {
    /// The location. It is new when first named.
    pub location: String,
    /// How many regular guards the game has here.
    pub guards: u32,
    /// The rooms. There may be none if the config's `rooms.required` is off.
    pub rooms: Vec<Room>,
    /// Pairs of room ids that one can walk between, either way.
    pub links: Vec<(String, String)>,
    /// Where guards come in. The first room if `None`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard_start: Option<String>,
}

impl RaidStart {
    /// A raid with no rooms and no guards yet.
    pub fn new(location: impl Into<String>) -> Self {
        Self { location: location.into(), guards: 0, rooms: Vec::new(), links: Vec::new(), guard_start: None }
    }

    /// Sets the number of regular guards.
    #[must_use]
    pub fn guards(self, guards: u32) -> Self {
        Self { guards, ..self }
    }

    /// Adds a room.
    #[must_use]
    pub fn room(mut self, room: Room) -> Self {
        self.rooms.push(room);
        self
    }

    /// Adds a two-way link.
    #[must_use]
    pub fn link(mut self, a: impl Into<String>, b: impl Into<String>) -> Self {
        self.links.push((a.into(), b.into()));
        self
    }

    /// Sets the room where guards come in.
    #[must_use]
    pub fn guard_start(self, room: impl Into<String>) -> Self {
        Self { guard_start: Some(room.into()), ..self }
    }
}

/// Something that the player did, which makes a room more worth guarding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action<'a> {
    /// Came into the room.
    Enter,
    /// Opened a door for the first time.
    Door,
    /// Tried to hack a lock.
    Hack,
    /// Set off the alarm.
    Alarm,
    /// Opened a safe.
    Safe,
    /// Opened a drawer.
    Drawer,
    /// Picked something up.
    Loot,
    /// An action from the config's `[own_actions]`.
    Own(&'a str),
}

impl<'a> Action<'a> {
    pub(crate) const BUILT_IN: [Action<'static>; 7] =
        [Action::Enter, Action::Door, Action::Hack, Action::Alarm, Action::Safe, Action::Drawer, Action::Loot];

    /// The action's name in events and in the config.
    pub fn name(self) -> &'a str {
        match self {
            Self::Enter => "enter",
            Self::Door => "door",
            Self::Hack => "hack",
            Self::Alarm => "alarm",
            Self::Safe => "safe",
            Self::Drawer => "drawer",
            Self::Loot => "loot",
            Self::Own(name) => name,
        }
    }
}

impl<'a> From<&'a str> for Action<'a> {
    fn from(name: &'a str) -> Self {
        Action::BUILT_IN.into_iter().find(|action| action.name() == name).unwrap_or(Self::Own(name))
    }
}

/// How things stand at a moment of a raid. Send a few a second.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tick<'a> {
    /// Seconds into the raid.
    pub t: f64,
    /// The player's room. `None` in a raid without rooms.
    pub room: Option<&'a str>,
    /// Whether an enemy sees the player.
    pub seen: bool,
    /// Whether the alarm is sounding.
    pub alarm: bool,
    /// Metres by path to the nearest guard, if there is one.
    pub guard_distance: Option<f64>,
}

impl<'a> Tick<'a> {
    /// A quiet moment, `t` seconds into the raid.
    pub fn at(t: f64) -> Self {
        Self { t, room: None, seen: false, alarm: false, guard_distance: None }
    }

    /// Sets the player's room.
    #[must_use]
    pub fn room(self, room: &'a str) -> Self {
        Self { room: Some(room), ..self }
    }

    /// Sets whether an enemy sees the player.
    #[must_use]
    pub fn seen(self, seen: bool) -> Self {
        Self { seen, ..self }
    }

    /// Sets whether the alarm is sounding.
    #[must_use]
    pub fn alarm(self, alarm: bool) -> Self {
        Self { alarm, ..self }
    }

    /// Sets the metres by path to the nearest guard.
    #[must_use]
    pub fn guard_distance(self, metres: impl Into<Option<f64>>) -> Self {
        Self { guard_distance: metres.into(), ..self }
    }
}

/// How a raid ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The player won.
    Escaped,
    /// The player lost.
    Caught,
    /// The raid was broken off, and says nothing about skill.
    Aborted,
}

/// The end of a raid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RaidEnd {
    /// How it ended.
    pub outcome: Outcome,
    /// Whether the alarm went off. An [`Action::Alarm`] during the raid counts too.
    pub alarm: bool,
    /// The value in the bag at the end, whether kept or lost.
    pub carried: f64,
}

impl RaidEnd {
    /// An end with no alarm and an empty bag.
    pub fn new(outcome: Outcome) -> Self {
        Self { outcome, alarm: false, carried: 0.0 }
    }

    /// Sets whether the alarm went off.
    #[must_use]
    pub fn alarm(self, alarm: bool) -> Self {
        Self { alarm, ..self }
    }

    /// Sets the value in the bag.
    #[must_use]
    pub fn carried(self, carried: f64) -> Self {
        Self { carried, ..self }
    }
}

/// Any event as a value, for logs and for the JSON protocol. It serialises to the line that [`Event::parse`] reads.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// See [`Director::equip`](crate::Director::equip).
    #[non_exhaustive]
    Equip {
        /// The kind of equipment.
        kind: String,
        /// Its level now.
        level: u64,
    },
    /// See [`Director::order`](crate::Director::order).
    #[non_exhaustive]
    Order {
        /// Raids allowed for the order.
        raids: u32,
        /// The value that the player has put by.
        stock: f64,
    },
    /// See [`Director::start_raid`](crate::Director::start_raid).
    RaidStart(RaidStart),
    /// See [`Director::activity`](crate::Director::activity).
    #[non_exhaustive]
    Activity {
        /// Where it happened.
        #[serde(skip_serializing_if = "Option::is_none")]
        room: Option<String>,
        /// The name of an [`Action`].
        action: String,
        /// Seconds into the raid.
        t: f64,
    },
    /// See [`Director::tick`](crate::Director::tick), and [`Tick`] for the fields.
    #[allow(missing_docs)]
    #[non_exhaustive]
    Tick {
        t: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        room: Option<String>,
        seen: bool,
        alarm: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        guard_distance: Option<f64>,
    },
    /// See [`Director::end_raid`](crate::Director::end_raid).
    RaidEnd(RaidEnd),
    /// See [`Director::status`](crate::Director::status).
    Status,
}

impl Event {
    /// An [`Event::Equip`].
    pub fn equip(kind: impl Into<String>, level: u64) -> Self {
        Self::Equip { kind: kind.into(), level }
    }

    /// An [`Event::Order`].
    pub fn order(raids: u32, stock: f64) -> Self {
        Self::Order { raids, stock }
    }

    /// An [`Event::Activity`]. In a raid without rooms, pass `None`.
    pub fn activity<'a>(room: impl Into<Option<&'a str>>, action: Action<'_>, t: f64) -> Self {
        Self::Activity { room: room.into().map(str::to_owned), action: action.name().to_owned(), t }
    }
}

impl From<Tick<'_>> for Event {
    fn from(Tick { t, room, seen, alarm, guard_distance }: Tick<'_>) -> Self {
        Self::Tick { t, room: room.map(str::to_owned), seen, alarm, guard_distance }
    }
}
