//! Builds a location: a fixed core of rooms on a lattice, and more rooms around it that are new in every raid.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::rules::{ROOM_SPACING, Site};
use crate::grid::{Grid, NO_ROOM, Plan, PlanRoom, Tile};

const FIXED_SHARE: f64 = 0.7;
/// The chance of a corridor to each further neighbour of a new room. Loops are what lets a player get round a guard.
const LOOP_CHANCE: f64 = 0.85;
/// How much likelier a slot between rooms is to be built on than one at the end of a wing.
const INFILL_WEIGHT: u32 = 6;
const DOOR_CHANCE: f64 = 0.85;
/// From a room's centre to its walls.
const HALF_WIDTHS: [i32; 4] = [1, 2, 2, 3];
const DIRECTIONS: [[i32; 2]; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

pub(crate) fn generate(site: &Site, core: &mut Pcg32, fresh: &mut Pcg32) -> Plan {
    let side = (site.rooms[1] as f64 * 1.5).sqrt().ceil() as i32;
    let tiles = (side * ROOM_SPACING) as usize;
    let grid = Grid::solid(tiles, tiles);
    let door_slot = [side / 2, side - 1];
    let entrance = grid.cell(centre(door_slot));
    let fixed_rooms = (site.rooms[0] as f64 * FIXED_SHARE) as usize;
    let plan = Plan { room_at: vec![NO_ROOM; grid.tiles.len()], grid, rooms: Vec::new(), entrance, fixed_rooms };
    let mut builder = Builder { plan, side, frontier: Vec::new() };
    builder.add_room(door_slot, 2);
    builder.grow(fixed_rooms, core);
    builder.grow(fresh.random_range(site.rooms[0]..=site.rooms[1]), fresh);
    builder.plan
}

fn centre(slot: [i32; 2]) -> [i32; 2] {
    slot.map(|at| at * ROOM_SPACING + ROOM_SPACING / 2)
}

struct Builder {
    plan: Plan,
    side: i32,
    /// Empty slots, each with a room beside it.
    frontier: Vec<([i32; 2], usize)>,
}

impl Builder {
    fn grow(&mut self, rooms: usize, rng: &mut Pcg32) {
        while self.plan.rooms.len() < rooms {
            let weight = |&(slot, _): &([i32; 2], usize)| {
                if self.frontier.iter().filter(|(at, _)| *at == slot).count() > 1 { INFILL_WEIGHT } else { 1 }
            };
            let &(slot, parent) =
                self.frontier.choose_weighted(rng, weight).expect("the lattice has more slots than the site has rooms");
            let beside: Vec<_> = self.frontier.extract_if(.., |(at, _)| *at == slot).map(|(_, room)| room).collect();
            let room = self.add_room(slot, HALF_WIDTHS[rng.random_range(0..HALF_WIDTHS.len())]);
            for other in beside {
                if other == parent || rng.random_bool(LOOP_CHANCE) {
                    self.add_corridor(other, room, rng.random_bool(DOOR_CHANCE));
                }
            }
        }
    }

    fn add_room(&mut self, slot: [i32; 2], half: i32) -> usize {
        let Plan { grid, room_at, rooms, .. } = &mut self.plan;
        let [x, y] = centre(slot);
        let room = rooms.len();
        for dy in -half..=half {
            for dx in -half..=half {
                let cell = grid.cell([x + dx, y + dy]);
                grid.tiles[cell] = Tile::Floor;
                room_at[cell] = room as u32;
            }
        }
        rooms.push(PlanRoom {
            id: format!("{}{}", char::from(b'A' + slot[0] as u8), slot[1] + 1),
            pos: [f64::from(x), f64::from(y), 0.0],
            hub: grid.cell([x, y]),
            nooks: [[-1, -1], [1, -1], [-1, 1], [1, 1]]
                .map(|[dx, dy]| grid.cell([x + dx * half, y + dy * half]))
                .into(),
            neighbours: Vec::new(),
        });
        let around = DIRECTIONS.map(|[dx, dy]| [slot[0] + dx, slot[1] + dy]).into_iter();
        let inside = around.filter(|next| next.iter().all(|at| (0..self.side).contains(at)));
        self.frontier.extend(inside.filter(|&next| !grid.is_open(grid.cell(centre(next)))).map(|next| (next, room)));
        room
    }

    fn add_corridor(&mut self, from: usize, to: usize, door: bool) {
        let Plan { grid, room_at, rooms, .. } = &mut self.plan;
        let [x, y] = grid.xy(rooms[from].hub);
        let [end_x, end_y] = grid.xy(rooms[to].hub);
        let middle = ROOM_SPACING / 2;
        for along in 1..ROOM_SPACING {
            let cell = grid.cell([x + along * (end_x - x).signum(), y + along * (end_y - y).signum()]);
            grid.tiles[cell] = if door && along == middle { Tile::Door } else { Tile::Floor };
            room_at[cell] = if along <= middle { from } else { to } as u32;
        }
        rooms[from].neighbours.push(to);
        rooms[to].neighbours.push(from);
    }
}
