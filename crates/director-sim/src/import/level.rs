//! A level's floor, divided into linked rooms.

use minmaxer_director::{RaidStart, Room};

use crate::grid::{Cell, Grid, NO_ROOM};

/// A level's floor, divided into linked rooms. A tile is a metre.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) grid: Grid,
    /// For each cell, its room. Corridors between marked rooms have none.
    pub(super) room_at: Vec<u32>,
    pub(super) rooms: Vec<Room>,
    pub(super) links: Vec<(u32, u32)>,
    pub(super) start: Option<Cell>,
}

impl Level {
    /// The rooms. Positions are `[x, y, 0]` in tiles, with y growing downwards.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The pairs of rooms that one can walk between without crossing a third.
    pub fn links(&self) -> Vec<(String, String)> {
        let id = |room: u32| self.rooms[room as usize].id.clone();
        self.links.iter().map(|&(a, b)| (id(a), id(b))).collect()
    }

    /// A raid on this level, with no guards yet.
    pub fn raid_start(&self, location: &str) -> RaidStart {
        let mut start = RaidStart::new(location);
        start.rooms = self.rooms.clone();
        start.links = self.links();
        start
    }

    /// For each row and tile, the index of its room; `None` for walls, and for corridors between marked rooms.
    pub fn room_at(&self) -> Vec<Vec<Option<u32>>> {
        let rows = self.room_at.chunks(self.grid.width).skip(1).take(self.grid.height() - 2);
        let room = |&room: &u32| (room != NO_ROOM).then_some(room);
        rows.map(|row| row[1..row.len() - 1].iter().map(room).collect()).collect()
    }
}
