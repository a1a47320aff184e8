//! The numbers of the game. Lengths are in metres and times in seconds.

pub const STEP: f64 = 0.25;
/// A raid is broken off after this long.
pub const LONGEST_RAID: f64 = 1800.0;

pub const ROOM_SPACING: i32 = 9;

pub const CROUCH_SPEED: f64 = 2.0;
pub const WALK_SPEED: f64 = 4.0;
pub const SPRINT_SPEED: f64 = 6.0;
/// How far the player sees guards, and hears them through walls.
pub const PLAYER_SIGHT: f64 = 20.0;
pub const PLAYER_HEARING: f64 = 11.0;

pub const PATROL_SPEED: f64 = 2.0;
pub const CHASE_SPEED: f64 = 6.0;
pub const REACH: f64 = 1.2;
pub const SEARCH_TIME: f64 = 7.5;
pub const TURN_TIME: f64 = 2.5;
pub const STEPS_PER_LOOK: u32 = 2;
pub const SIGHT_RANGE: f64 = 15.0;
/// The factor on a guard's sight range against a crouching player.
pub const CROUCH_SIGHT: f64 = 0.6;
/// Cosines of half the field of view: 60 degrees to each side, and 90 in a chase.
pub const CONE: f64 = 0.5;
pub const CHASE_CONE: f64 = 0.0;
pub const SENSE_RADIUS: f64 = 2.0;
pub const FIXED_ROUTE_ROOMS: usize = 3;

pub const DRAWER_TIME: f64 = 5.0;
pub const HACK_TIME: f64 = 8.0;
/// The factor on both once the flashlight has run out.
pub const DARK_SLOWDOWN: f64 = 1.5;
/// A lock that reaches this level is shut for good.
pub const JAMMED_LOCK: u8 = 11;
/// The lock level that a player of no special skill opens half the time, and the log-odds that each level takes.
pub const EVEN_LOCK: f64 = 5.0;
pub const LOCK_ODDS: f64 = 0.35;

pub const RAIDS_PER_ORDER: usize = 3;

pub struct Site {
    pub name: &'static str,
    /// The level of its hardest locks.
    pub difficulty: u8,
    pub rooms: [usize; 2],
    pub guards: u32,
    pub spawn_time: f64,
    /// From the alarm to capture.
    pub alarm_time: f64,
    /// The chance that a thing in a safe is a treasure.
    pub richness: f64,
}

#[rustfmt::skip]
pub const SITES: [Site; 5] = [
    Site { name: "training range", difficulty: 3, rooms: [12, 17], guards: 1, spawn_time: 120.0, alarm_time: 600.0, richness: 0.1 },
    Site { name: "moon base", difficulty: 6, rooms: [15, 25], guards: 2, spawn_time: 120.0, alarm_time: 300.0, richness: 0.24 },
    Site { name: "country house", difficulty: 6, rooms: [21, 26], guards: 2, spawn_time: 120.0, alarm_time: 150.0, richness: 0.24 },
    Site { name: "building site", difficulty: 9, rooms: [24, 24], guards: 7, spawn_time: 120.0, alarm_time: 120.0, richness: 0.45 },
    Site { name: "mansion", difficulty: 10, rooms: [30, 35], guards: 2, spawn_time: 60.0, alarm_time: 90.0, richness: 0.45 },
];

pub struct Tool {
    pub kind: &'static str,
    pub first_level: u64,
    /// Of each upgrade, in thousands.
    pub prices: &'static [u32],
}

pub const TOOLS: [Tool; 5] = [
    Tool { kind: "lockpick", first_level: 1, prices: &[500, 1000, 2000, 4000, 8000, 16000] },
    Tool { kind: "backpack", first_level: 1, prices: &[2000, 5000, 10000] },
    Tool { kind: "scanner", first_level: 0, prices: &[500, 1000, 2000, 4000, 6000] },
    Tool { kind: "flashlight", first_level: 1, prices: &[50, 50, 250, 500] },
    Tool { kind: "workbench", first_level: 1, prices: &[1000, 2000, 4000, 8000, 16000, 32000] },
];

/// How many upgrades of each of [`TOOLS`] the player has bought.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kit(pub [u8; 5]);

impl Kit {
    /// Log-odds added to every hack.
    pub fn hacking(self) -> f64 {
        0.3 * f64::from(self.0[0])
    }

    pub fn litres(self) -> f64 {
        f64::from(10 << self.0[1])
    }

    pub fn hearing(self) -> f64 {
        PLAYER_HEARING + 0.5 * f64::from(self.0[2])
    }

    pub fn light_time(self) -> f64 {
        180.0 + 30.0 * f64::from(self.0[3])
    }
}
