//! Turns a level into a plan that the simulator can play: the part that can be reached from the way in.

use minmaxer_director::InputError;
use minmaxer_text::limits::check_count;

use super::level::Level;
use super::rooms;
use crate::grid::{Cell, Grid, NO_ROOM, Plan, PlanRoom, Tile};

const MOST_FLOOR_TILES: usize = 60_000;
const MOST_TILES: usize = 1 << 19;
const MOST_ROOMS: usize = 500;
/// The most places for furniture in a room.
const MOST_NOOKS: usize = 12;

impl Level {
    pub(crate) fn playable(&self) -> Result<Plan, InputError> {
        let cells = self.main_part().ok_or_else(|| InputError::new("no room of the level has any floor"))?;
        check_count("floor tiles to simulate", cells.len(), MOST_FLOOR_TILES)?;
        let span = |axis: usize| {
            let along = || cells.iter().map(|&cell| self.grid.xy(cell)[axis]);
            (along().min().unwrap_or(1) - 1, along().max().unwrap_or(1) + 1)
        };
        let (left, right) = span(0);
        let (top, bottom) = span(1);
        let mut grid = Grid::solid((right - left + 1) as usize, (bottom - top + 1) as usize);
        check_count("tiles to simulate", grid.tiles.len(), MOST_TILES)?;

        // Rooms are numbered as they are reached, which makes the entrance's room the first.
        let mut room_at = vec![NO_ROOM; grid.tiles.len()];
        let mut sources = Vec::new();
        let mut in_rooms = Vec::new();
        let mut renumbered = vec![NO_ROOM; self.rooms.len()];
        let moved = |grid: &Grid, cell| {
            let [x, y] = self.grid.xy(cell);
            grid.cell([x - left, y - top])
        };
        for &cell in &cells {
            let to = moved(&grid, cell);
            grid.tiles[to] = self.grid.tiles[cell];
            let Some(number) = renumbered.get_mut(self.room_at[cell] as usize) else { continue };
            if *number == NO_ROOM {
                *number = sources.len() as u32;
                sources.push(&self.rooms[self.room_at[cell] as usize]);
            }
            room_at[to] = *number;
            in_rooms.push(to);
        }
        check_count("rooms to simulate", sources.len(), MOST_ROOMS)?;
        let mut own_cells = vec![Vec::new(); sources.len()];
        for &cell in &in_rooms {
            own_cells[room_at[cell] as usize].push(cell);
        }
        let entrance = in_rooms[0];
        grid.flood(&mut room_at, in_rooms, |_, _| true);

        let mut rooms: Vec<_> = (sources.into_iter().zip(&own_cells))
            .map(|(room, cells)| {
                let (hub, nooks) = lay_out(&grid, &room_at, cells);
                PlanRoom { id: room.id.clone(), pos: room.pos, hub, nooks, neighbours: Vec::new() }
            })
            .collect();
        for (a, b) in rooms::link(&grid, &room_at)? {
            rooms[a as usize].neighbours.push(b as usize);
            rooms[b as usize].neighbours.push(a as usize);
        }
        Ok(Plan { grid, room_at, entrance, fixed_rooms: rooms.len(), rooms })
    }
}

/// The cell nearest to a room's centre, and its most sheltered cells.
fn lay_out(grid: &Grid, room_at: &[u32], cells: &[Cell]) -> (Cell, Vec<Cell>) {
    let mean = |axis: usize| {
        (cells.iter().map(|&cell| i64::from(grid.xy(cell)[axis])).sum::<i64>() / cells.len() as i64) as i32
    };
    let centre = grid.cell([mean(0), mean(1)]);
    let hub =
        cells.iter().copied().min_by_key(|&cell| (grid.tiles[cell] == Tile::Door, grid.squared_distance(cell, centre)));
    let hub = hub.unwrap_or(centre);

    let is_wall = |cell: Cell| !grid.is_open(cell);
    let is_sheltered = |&cell: &Cell| {
        let beside @ [left, right, up, down] = grid.beside(cell);
        let in_a_passage = (!is_wall(left) && !is_wall(right) && is_wall(up) && is_wall(down))
            || (!is_wall(up) && !is_wall(down) && is_wall(left) && is_wall(right));
        let at_a_way_out = beside
            .iter()
            .any(|&next| !is_wall(next) && (room_at[next] != room_at[cell] || grid.tiles[next] == Tile::Door));
        grid.tiles[cell] == Tile::Floor && beside.into_iter().any(is_wall) && !in_a_passage && !at_a_way_out
    };
    let mut nooks: Vec<_> = cells.iter().copied().filter(is_sheltered).collect();
    nooks.sort_by_key(|&cell| {
        (grid.beside(cell).into_iter().filter(|&next| !is_wall(next)).count(), -grid.squared_distance(cell, hub))
    });
    nooks.truncate(MOST_NOOKS);
    if nooks.is_empty() {
        nooks.push(hub);
    }
    (hub, nooks)
}
