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

    /// The room where guards must come in, if the first room is cut off from the part of the level that is played.
    /// That happens where there is floor outside the walls.
    pub fn guard_start(&self) -> Option<&str> {
        let first_reached = self.main_part()?.into_iter().map(|cell| self.room_at[cell]).min()?;
        (first_reached > 0).then(|| self.rooms[first_reached as usize].id.as_str())
    }

    /// A raid on this level, with no guards yet.
    pub fn raid_start(&self, location: &str) -> RaidStart {
        let mut start = RaidStart::new(location);
        start.rooms = self.rooms.clone();
        start.links = self.links();
        start.guard_start = self.guard_start().map(str::to_owned);
        start
    }

    /// For each row and tile, the index of its room; `None` for walls, and for corridors between marked rooms.
    pub fn room_at(&self) -> Vec<Vec<Option<u32>>> {
        let rows = self.room_at.chunks(self.grid.width).skip(1).take(self.grid.height() - 2);
        let room = |&room: &u32| (room != NO_ROOM).then_some(room);
        rows.map(|row| row[1..row.len() - 1].iter().map(room).collect()).collect()
    }

    /// The connected cells around the marked start, or else the part with the most rooms. The first is the way in.
    pub(super) fn main_part(&self) -> Option<Vec<Cell>> {
        let mut reached = vec![NO_ROOM; self.room_at.len()];
        let mut part_from = |cell: Cell| {
            let cells = (std::mem::replace(&mut reached[cell], 0) == NO_ROOM)
                .then(|| self.grid.flood(&mut reached, vec![cell], |_, _| true))?;
            let rooms: std::collections::BTreeSet<_> = cells.iter().map(|&cell| self.room_at[cell]).collect();
            Some((rooms.range(..NO_ROOM).count(), cells)).filter(|(rooms, _)| *rooms > 0)
        };
        let part = self.start.and_then(&mut part_from).or_else(|| {
            let bottom_up = (0..self.room_at.len()).rev().filter(|&cell| self.grid.is_open(cell));
            bottom_up.filter_map(part_from).max_by_key(|(rooms, cells)| (*rooms, cells.len()))
        });
        part.map(|(_, cells)| cells)
    }
}
