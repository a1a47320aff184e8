//! Any event as one value: a line of the JSON protocol or of a log.

use serde::Serialize;

use crate::event::{Action, AttemptEnd, OwnedAmounts, RaidStart, Supply, Tick};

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
        #[serde(skip_serializing_if = "OwnedAmounts::is_empty")]
        have: OwnedAmounts,
        #[serde(skip_serializing_if = "Option::is_none")]
        threats: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        player: Option<String>,
    },
    /// See [`Director::supply`](crate::Director::supply), and [`Supply`] for the fields.
    #[allow(missing_docs)]
    #[non_exhaustive]
    Supply {
        t: f64,
        offers: OwnedAmounts,
        #[serde(skip_serializing_if = "OwnedAmounts::is_empty")]
        have: OwnedAmounts,
        #[serde(skip_serializing_if = "Option::is_none")]
        player: Option<String>,
    },
    /// See [`Director::set_mode`](crate::Director::set_mode).
    #[non_exhaustive]
    Mode {
        /// One of the config's modes.
        name: String,
    },
    /// See [`Director::end_attempt`](crate::Director::end_attempt).
    RaidEnd(AttemptEnd),
    /// See [`Director::status`](crate::Director::status).
    Status,
}

impl Event {
    /// An [`Event::Equip`].
    pub fn equip(kind: impl Into<String>, level: u64) -> Self {
        Self::Equip { kind: kind.into(), level }
    }

    /// An [`Event::Mode`].
    pub fn mode(name: impl Into<String>) -> Self {
        Self::Mode { name: name.into() }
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
    fn from(Tick { t, room, seen, alarm, guard_distance, have, threats, player }: Tick<'_>) -> Self {
        let [room, player] = [room, player].map(|name| name.map(str::to_owned));
        Self::Tick { t, room, seen, alarm, guard_distance, have: have.into(), threats, player }
    }
}

impl From<Supply<'_>> for Event {
    fn from(Supply { t, offers, have, player }: Supply<'_>) -> Self {
        Self::Supply { t, offers: offers.into(), have: have.into(), player: player.map(str::to_owned) }
    }
}
