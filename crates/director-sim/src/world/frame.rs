//! A raid as plain data, for drawing. Coordinates are `[x, y]` in tiles, with y growing downwards.

use minmaxer_director::{Directive, Phase};
use serde::{Deserialize, Serialize};

use super::guard::GuardState;
use super::paths::Walker;
use super::player::Gait;
use super::raid::{Ending, Raid};
use super::rules::SITES;
use crate::grid::{NO_ROOM, Tile};

/// What does not change during a raid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RaidMap {
    /// The location's name.
    pub location: String,
    /// The rows of tiles: `#` for a wall, `.` for floor and `+` for a door.
    pub tiles: Vec<String>,
    /// For each row and tile, the index of its room.
    pub room_at: Vec<Vec<Option<u32>>>,
    /// The rooms, in the order of the director's plan.
    pub rooms: Vec<MapRoom>,
    /// The way in and out.
    pub exit: [i32; 2],
    /// The drawers and safes.
    pub containers: Vec<Container>,
    /// The stops of each guard's round, adapted or not.
    pub routes: Vec<Vec<[i32; 2]>>,
    /// How far guards see in this raid, in metres.
    pub sight_range: f64,
    /// How far they sense the player through walls, in metres.
    pub sense_radius: f64,
    /// When they come, in seconds, unless the alarm brings them sooner.
    pub guards_due: f64,
}

/// A room on a [`RaidMap`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct MapRoom {
    /// Its id in the director's answers.
    pub id: String,
    /// A tile at or near its centre.
    pub at: [i32; 2],
}

/// A drawer or a safe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Container {
    /// Its tile.
    pub at: [i32; 2],
    /// Whether it has a lock.
    pub safe: bool,
}

/// A moment of a raid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Frame {
    /// Seconds into the raid.
    pub t: f64,
    /// The player.
    pub player: PlayerFrame,
    /// The guards. Empty until they come.
    pub guards: Vec<GuardFrame>,
    /// The doors that stand open.
    pub open_doors: Vec<[i32; 2]>,
    /// Indices of the map's containers that are emptied or jammed.
    pub finished: Vec<usize>,
    /// Where things were dropped.
    pub dropped: Vec<[i32; 2]>,
    /// Seconds until capture, once the alarm is on.
    pub countdown: Option<f64>,
    /// The director's measure of tension.
    pub intensity: f64,
    /// The director's phase.
    pub phase: Phase,
    /// The director's word to idle guards.
    pub directive: Directive,
    /// How the raid ended, in its last frame.
    pub ending: Option<Ending>,
}

/// The player in a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct PlayerFrame {
    /// The tile.
    pub at: [i32; 2],
    /// How they move or stand.
    pub gait: Gait,
    /// Whether a guard saw them at its last look.
    pub seen: bool,
    /// The value in the bag.
    pub carried: f64,
    /// The room left in the bag.
    pub free_litres: f64,
    /// The share done of the attempt on a drawer or safe.
    pub work: Option<f64>,
}

/// A guard in a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct GuardFrame {
    /// The tile.
    pub at: [i32; 2],
    /// One of eight directions.
    pub facing: [i32; 2],
    /// What it is doing.
    pub state: GuardState,
    /// Whether the player sees or hears it.
    pub noticed: bool,
}

impl Raid {
    pub(crate) fn map(&self) -> RaidMap {
        let plan = &self.scene.plan;
        let grid = &plan.grid;
        let symbol = |tile: &Tile| match tile {
            Tile::Wall => '#',
            Tile::Floor => '.',
            Tile::Door => '+',
        };
        let room = |&room: &u32| (room != NO_ROOM).then_some(room);
        let stashes = self.scene.stashes.iter();
        RaidMap {
            location: SITES[self.site].name.to_owned(),
            tiles: grid.tiles.chunks(grid.width).map(|row| row.iter().map(symbol).collect()).collect(),
            room_at: plan.room_at.chunks(grid.width).map(|row| row.iter().map(room).collect()).collect(),
            rooms: plan.rooms.iter().map(|room| MapRoom { id: room.id.clone(), at: grid.xy(room.hub) }).collect(),
            exit: grid.xy(plan.entrance),
            containers: stashes
                .map(|stash| Container { at: grid.xy(stash.cell), safe: stash.lock.is_some() })
                .collect(),
            routes: self.guards.iter().map(|guard| guard.round.iter().map(|&stop| grid.xy(stop)).collect()).collect(),
            sight_range: self.watch.sight_range,
            sense_radius: self.watch.sense_radius,
            guards_due: self.watch.spawn_time,
        }
    }

    pub(crate) fn watched(&self) -> Vec<Vec<[i32; 2]>> {
        let grid = &self.scene.plan.grid;
        let crouching = self.player.gait == Gait::Crouch;
        let places = || (0..grid.tiles.len()).filter(|&cell| grid.is_open(cell)).map(|cell| Walker::new(grid, cell));
        let guards = self.present_guards().iter().map(|guard| {
            let exposed = places().filter(|place| guard.detects(&self.scene, &self.watch, place, crouching));
            exposed.map(|place| place.xy).collect()
        });
        guards.collect()
    }

    pub(crate) fn frame(&self) -> Frame {
        let Self { scene, player, .. } = self;
        let xy = |&cell| scene.plan.grid.xy(cell);
        let guards = self.present_guards().iter().map(|guard| GuardFrame {
            at: guard.walker.xy,
            facing: guard.walker.facing,
            state: guard.state,
            noticed: self.player_notices(guard, 1.0),
        });
        let (intensity, phase, directive) = self.pace;
        Frame {
            t: self.seconds(),
            player: PlayerFrame {
                at: player.walker.xy,
                gait: player.gait,
                seen: self.seen,
                carried: player.bag.value(),
                free_litres: (player.bag.free_litres() * 10.0).round().abs() / 10.0,
                work: player.work.map(|(_, done)| done),
            },
            guards: guards.collect(),
            open_doors: scene.doors.iter().filter(|&&door| !scene.opaque[door]).map(xy).collect(),
            finished: (0..scene.stashes.len()).filter(|&index| !scene.stashes[index].can_be_opened()).collect(),
            dropped: scene.dropped.iter().map(xy).collect(),
            countdown: self.alarm_at.map(|raised| (raised + self.watch.alarm_time - self.seconds()).max(0.0)),
            intensity,
            phase,
            directive,
            ending: self.ending,
        }
    }
}
