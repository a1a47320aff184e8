//! Divides a floor into rooms, and links those that one can walk between.

use std::collections::BTreeSet;

use minmaxer_director::{InputError, Room, limits};
use minmaxer_text::limits::check_count;

use super::level::Level;
use super::sketch::{FARTHEST, Sketch};
use crate::grid::{Cell, Grid, NO_ROOM, Tile};

/// A closed-off scrap of floor with fewer tiles is a gap in the furniture, not a room.
const SMALLEST_ROOM: usize = 4;

pub(super) fn divide(mut sketch: Sketch) -> Result<Level, InputError> {
    let mut room_at = vec![NO_ROOM; sketch.grid.tiles.len()];
    let rooms =
        if sketch.marked_rooms.is_empty() { find(&sketch, &mut room_at) } else { marked(&mut sketch, &mut room_at)? };
    if rooms.is_empty() {
        return Err(InputError::new("the level has no floor; check that the walls are the right layer or property"));
    }
    check_count("rooms", rooms.len(), limits::ROOMS)?;
    let links = link(&sketch.grid, &room_at)?;
    Ok(Level { grid: sketch.grid, room_at, rooms, links, start: sketch.start })
}

/// The designer's shapes. Where they overlap, the smaller has the tile.
fn marked(sketch: &mut Sketch, room_at: &mut [u32]) -> Result<Vec<Room>, InputError> {
    let marks = std::mem::take(&mut sketch.marked_rooms);
    check_count("rooms", marks.len(), limits::ROOMS)?;
    let mut largest_first: Vec<_> = marks.iter().map(|(_, shape)| shape.area()).enumerate().collect();
    largest_first.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (room, _) in largest_first {
        for cell in sketch.cells_of(&marks[room].1)? {
            if sketch.grid.is_open(cell) {
                room_at[cell] = room as u32;
            }
        }
    }
    let mut ids = BTreeSet::new();
    let rooms = (1..).zip(marks).map(|(number, (name, shape))| {
        let mut id =
            if name.is_empty() { format!("r{number}") } else { name.chars().take(limits::NAME_BYTES / 5).collect() };
        while !ids.insert(id.clone()) {
            id = format!("{id} {number}");
        }
        let [x, y] = shape.centre();
        Room::new(id, [x, y, 0.0])
    });
    let rooms: Vec<_> = rooms.collect();
    match rooms.iter().find(|room| room.pos.iter().any(|x| !(-FARTHEST..=FARTHEST).contains(x))) {
        Some(room) => {
            Err(InputError::new(format!("room {} lies far outside the level", minmaxer_text::quote(&room.id))))
        }
        None => Ok(rooms),
    }
}

/// Each connected stretch of floor at least three tiles wide is the core of a room, so gaps of one or two tiles part
/// rooms as doors do. The rest of the floor joins the nearest core that it can reach without a door.
fn find(sketch: &Sketch, room_at: &mut [u32]) -> Vec<Room> {
    let Sketch { grid, zone, origin, .. } = sketch;
    let is_floor = |cell: Cell| grid.tiles[cell] == Tile::Floor;
    let floor = || (0..grid.tiles.len()).filter(|&cell| is_floor(cell));
    let is_roomy =
        |cell: Cell| [cell - grid.width, cell, cell + grid.width].iter().all(|at| (at - 1..=at + 1).all(is_floor));
    let is_undivided = |from: Cell, to: Cell| is_floor(to) && zone[from] == zone[to];

    let mut count = 0;
    let mut settled = Vec::new();
    for cell in floor().filter(|&cell| is_roomy(cell)) {
        if room_at[cell] == NO_ROOM {
            room_at[cell] = count;
            settled.extend(grid.flood(room_at, vec![cell], |from, to| is_undivided(from, to) && is_roomy(to)));
            count += 1;
        }
    }
    let mut settled = grid.flood(room_at, settled, is_undivided);

    // What is left is narrow throughout: closets, and corridors with a door at each end.
    let mut scraps = Vec::new();
    for cell in floor() {
        if room_at[cell] == NO_ROOM {
            room_at[cell] = count;
            let cells = grid.flood(room_at, vec![cell], is_undivided);
            count += u32::from(cells.len() >= SMALLEST_ROOM);
            if cells.len() >= SMALLEST_ROOM { &mut settled } else { &mut scraps }.extend(cells);
        }
    }
    for cell in scraps {
        room_at[cell] = NO_ROOM;
    }

    let mut sums = vec![[0.0; 3]; count as usize];
    for &cell in &settled {
        let [x, y] = grid.xy(cell);
        let sum = &mut sums[room_at[cell] as usize];
        *sum = [sum[0] + f64::from(x), sum[1] + f64::from(y), sum[2] + 1.0];
    }
    grid.flood(room_at, settled, |_, _| true);
    let centre = |sum: f64, tiles: f64, origin: i64| ((sum / tiles + origin as f64 + 0.5) * 100.0).round() / 100.0;
    let room = |(number, [x, y, tiles]): (u32, [f64; 3])| {
        Room::new(format!("r{number}"), [centre(x, tiles, origin[0]), centre(y, tiles, origin[1]), 0.0])
    };
    (1..).zip(sums).map(room).collect()
}

/// Rooms are linked if they touch, or if both touch one corridor.
pub(super) fn link(grid: &Grid, room_at: &[u32]) -> Result<Vec<(u32, u32)>, InputError> {
    let mut links = BTreeSet::new();
    let mut add = |a: u32, b: u32| {
        links.insert((a, b));
        check_count("links between rooms", links.len(), limits::LINKS)
    };
    let rooms_beside = |cell| grid.beside(cell).into_iter().map(|next| room_at[next]).filter(|&room| room != NO_ROOM);
    let mut walked = room_at.to_vec();
    for cell in (0..room_at.len()).filter(|&cell| grid.is_open(cell)) {
        if room_at[cell] != NO_ROOM {
            for other in rooms_beside(cell).filter(|&other| other > room_at[cell]) {
                add(room_at[cell], other)?;
            }
        } else if walked[cell] == NO_ROOM {
            walked[cell] = 0;
            let corridor = grid.flood(&mut walked, vec![cell], |_, _| true);
            let rooms: BTreeSet<_> = corridor.into_iter().flat_map(rooms_beside).collect();
            for &a in &rooms {
                for &b in rooms.range(a + 1..) {
                    add(a, b)?;
                }
            }
        }
    }
    Ok(links.into_iter().collect())
}
