//! A floor plan: a grid of one-metre tiles, divided into rooms.

use std::collections::VecDeque;

/// An index into a [`Grid`], row by row.
pub(crate) type Cell = usize;

/// In a map from cells to rooms, a cell of no room.
pub(crate) const NO_ROOM: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Wall,
    Floor,
    Door,
}

/// The outermost tiles are always walls, so every other tile has all its neighbours.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub width: usize,
    pub tiles: Vec<Tile>,
}

impl Grid {
    pub fn solid(width: usize, height: usize) -> Self {
        Self { width, tiles: vec![Tile::Wall; width * height] }
    }

    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    pub fn cell(&self, [x, y]: [i32; 2]) -> Cell {
        y as usize * self.width + x as usize
    }

    pub fn xy(&self, cell: Cell) -> [i32; 2] {
        let cell = cell as u32;
        let width = self.width as u32;
        [(cell % width) as i32, (cell / width) as i32]
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.tiles[cell] != Tile::Wall
    }

    /// The cell at these coordinates, if one can stand there.
    pub fn open_cell(&self, [x, y]: [i32; 2]) -> Option<Cell> {
        let inside = (0..self.width as i32).contains(&x) && (0..self.height() as i32).contains(&y);
        inside.then(|| self.cell([x, y])).filter(|&cell| self.is_open(cell))
    }

    pub fn beside(&self, cell: Cell) -> [Cell; 4] {
        [cell - 1, cell + 1, cell - self.width, cell + self.width]
    }

    /// The square of the straight distance, in metres.
    pub fn squared_distance(&self, a: Cell, b: Cell) -> i32 {
        let [ax, ay] = self.xy(a);
        let [bx, by] = self.xy(b);
        (ax - bx).pow(2) + (ay - by).pow(2)
    }

    /// Spreads the labels of `seeds` breadth-first over unlabelled open cells, by the steps that `may_step` allows.
    /// Returns the seeds and then the cells reached.
    pub fn flood(&self, labels: &mut [u32], seeds: Vec<Cell>, may_step: impl Fn(Cell, Cell) -> bool) -> Vec<Cell> {
        let mut reached = seeds;
        let mut at = 0;
        while let Some(&cell) = reached.get(at) {
            for next in self.beside(cell) {
                if self.is_open(next) && labels[next] == NO_ROOM && may_step(cell, next) {
                    labels[next] = labels[cell];
                    reached.push(next);
                }
            }
            at += 1;
        }
        reached
    }
}

/// A grid in which every open cell belongs to a room and can be reached from the entrance.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub grid: Grid,
    pub room_at: Vec<u32>,
    /// Room 0 holds the entrance.
    pub rooms: Vec<PlanRoom>,
    /// The way in and out.
    pub entrance: Cell,
    /// Rooms before this index are the same in every raid.
    pub fixed_rooms: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct PlanRoom {
    pub id: String,
    pub pos: [f64; 3],
    /// The cell that one heads for to go to this room.
    pub hub: Cell,
    /// Where furniture can stand and people can hide: away from the ways through, if the room has such cells.
    pub nooks: Vec<Cell>,
    pub neighbours: Vec<usize>,
}

impl Plan {
    pub fn room_of(&self, cell: Cell) -> usize {
        self.room_at[cell] as usize
    }

    /// The fixed room that is the most links from the entrance.
    pub fn deepest_fixed_room(&self) -> usize {
        let mut reached = vec![false; self.fixed_rooms];
        reached[0] = true;
        let mut queue = VecDeque::from([0]);
        let mut last = 0;
        while let Some(room) = queue.pop_front() {
            last = room;
            let fixed = self.rooms[room].neighbours.iter().filter(|&&next| next < self.fixed_rooms);
            queue.extend(fixed.filter(|&&next| !std::mem::replace(&mut reached[next], true)));
        }
        last
    }
}
