//! What a game tells the director.

use serde::{Deserialize, Serialize};

/// Amounts of the config's resources, each with its name.
pub type Amounts<'a> = &'a [(&'a str, f64)];

/// [`Amounts`] as a value, which is an object in JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnedAmounts(#[serde(with = "tuple_vec_map")] Vec<(String, f64)>);

impl OwnedAmounts {
    /// Each name and amount.
    pub fn to_vec(&self) -> Vec<(&str, f64)> {
        self.0.iter().map(|(name, amount)| (name.as_str(), *amount)).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Amounts<'_>> for OwnedAmounts {
    fn from(amounts: Amounts<'_>) -> Self {
        Self(amounts.iter().map(|&(name, amount)| (name.to_owned(), amount)).collect())
    }
}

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
    /// What the player has now. A resource that is left out is unchanged.
    pub have: Amounts<'a>,
    /// How many enemies the player is fighting now, if the game counts them.
    pub threats: Option<u32>,
    /// In a co-op game, whose moment this is.
    pub player: Option<&'a str>,
}

impl<'a> Tick<'a> {
    /// A quiet moment, `t` seconds into the raid.
    pub fn at(t: f64) -> Self {
        Self { t, room: None, seen: false, alarm: false, guard_distance: None, have: &[], threats: None, player: None }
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

    /// Sets the metres by path to the nearest guard. An infinite distance means that there is none.
    #[must_use]
    pub fn guard_distance(self, metres: impl Into<Option<f64>>) -> Self {
        Self { guard_distance: metres.into().filter(|&metres| metres != f64::INFINITY), ..self }
    }

    /// Sets what the player has now.
    #[must_use]
    pub fn have(self, have: Amounts<'a>) -> Self {
        Self { have, ..self }
    }

    /// Sets how many enemies the player is fighting now.
    #[must_use]
    pub fn threats(self, enemies: u32) -> Self {
        Self { threats: Some(enemies), ..self }
    }

    /// Says whose moment this is, in a co-op game.
    #[must_use]
    pub fn player(self, name: &'a str) -> Self {
        Self { player: Some(name), ..self }
    }
}

/// A crate that is opened or an enemy that falls, either of which could hold something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Supply<'a> {
    /// Seconds into the attempt.
    pub t: f64,
    /// The most of each resource that it could hold.
    pub offers: Amounts<'a>,
    /// What the player has now. A resource that is left out is unchanged.
    pub have: Amounts<'a>,
    /// In a co-op game, who it is for.
    pub player: Option<&'a str>,
}

impl<'a> Supply<'a> {
    /// A supply `t` seconds into the attempt.
    pub fn at(t: f64, offers: Amounts<'a>) -> Self {
        Self { t, offers, have: &[], player: None }
    }

    /// Sets what the player has now.
    #[must_use]
    pub fn have(self, have: Amounts<'a>) -> Self {
        Self { have, ..self }
    }

    /// Says who it is for, in a co-op game.
    #[must_use]
    pub fn player(self, name: &'a str) -> Self {
        Self { player: Some(name), ..self }
    }
}

/// How a raid ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The player won.
    #[serde(alias = "won")]
    Escaped,
    /// The player lost.
    #[serde(alias = "lost")]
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

/// The end of an attempt, with what a [`RaidEnd`] cannot say: what the player has left, and how far they came.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AttemptEnd {
    /// How it ended.
    #[serde(flatten)]
    pub raid: RaidEnd,
    /// What the player has left. A resource that is left out is unchanged.
    #[serde(skip_serializing_if = "OwnedAmounts::is_empty")]
    pub have: OwnedAmounts,
    /// How much of the way the player came, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<f64>,
}

impl AttemptEnd {
    /// The player reached the next checkpoint.
    pub fn won() -> Self {
        RaidEnd::new(Outcome::Escaped).into()
    }

    /// The player died.
    pub fn lost() -> Self {
        RaidEnd::new(Outcome::Caught).into()
    }

    /// Sets what the player has left.
    #[must_use]
    pub fn have(self, have: Amounts<'_>) -> Self {
        Self { have: have.into(), ..self }
    }

    /// Sets how much of the way the player came, from 0 to 1.
    #[must_use]
    pub fn progress(self, progress: f64) -> Self {
        Self { progress: Some(progress), ..self }
    }
}

impl From<RaidEnd> for AttemptEnd {
    fn from(raid: RaidEnd) -> Self {
        Self { raid, have: OwnedAmounts::default(), progress: None }
    }
}
