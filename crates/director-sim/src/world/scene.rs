//! The place of a raid: its plan, the things in it that can change, and lines of sight.

use std::sync::Arc;

use super::loot::Stash;
use super::paths::{Paths, Walker};
use crate::grid::{Cell, Plan, Tile};

pub(super) struct Scene {
    pub plan: Arc<Plan>,
    pub paths: Paths,
    /// For each cell, whether it is a wall or a shut door.
    pub opaque: Vec<bool>,
    pub doors: Vec<Cell>,
    pub stashes: Vec<Stash>,
    /// For each room, the indices of the doors and of the stashes in or beside it.
    pub room_doors: Vec<Vec<usize>>,
    pub room_stashes: Vec<Vec<usize>>,
    pub dropped: Vec<Cell>,
}

impl Scene {
    pub fn new(plan: Arc<Plan>, stashes: Vec<Stash>) -> Self {
        let grid = &plan.grid;
        let doors: Vec<_> = (0..grid.tiles.len()).filter(|&cell| grid.tiles[cell] == Tile::Door).collect();
        let mut room_doors = vec![Vec::new(); plan.rooms.len()];
        for (door, &cell) in doors.iter().enumerate() {
            for next in grid.beside(cell).into_iter().filter(|&next| grid.is_open(next)) {
                let listed = &mut room_doors[plan.room_of(next)];
                if listed.last() != Some(&door) {
                    listed.push(door);
                }
            }
        }
        let mut room_stashes = vec![Vec::new(); plan.rooms.len()];
        for (index, stash) in stashes.iter().enumerate() {
            room_stashes[plan.room_of(stash.cell)].push(index);
        }
        let opaque = grid.tiles.iter().map(|&tile| tile != Tile::Floor).collect();
        Self { paths: Paths::new(grid), opaque, doors, stashes, room_doors, room_stashes, dropped: Vec::new(), plan }
    }

    /// Whether nothing opaque lies between two cells. Someone in a doorway sees both ways, and is seen from both.
    pub fn is_clear(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let step_x = dx.signum() as isize;
        let step_y = dy.signum() as isize * self.plan.grid.width as isize;
        let mut cell = self.plan.grid.cell(from);
        let end = self.plan.grid.cell(to);
        // Positive when the line leaves the cell through a side, negative when through the top or bottom.
        let mut lean = dx.abs() - dy.abs();
        while cell != end {
            let across = cell.wrapping_add_signed(step_x);
            let along = cell.wrapping_add_signed(step_y);
            (cell, lean) = match lean.signum() {
                1 => (across, lean - 2 * dy.abs()),
                -1 => (along, lean + 2 * dx.abs()),
                _ if self.opaque[across] && self.opaque[along] => return false,
                _ => (across.wrapping_add_signed(step_y), 2 * (dx.abs() - dy.abs())),
            };
            if cell != end && self.opaque[cell] {
                return false;
            }
        }
        true
    }

    /// Whether `eye` sees a point within `range`, inside a cone whose half-angle has the cosine `cone`.
    pub fn is_in_view(&self, eye: &Walker, point: [i32; 2], range: f64, cone: f64) -> bool {
        let [dx, dy] = [point[0] - eye.xy[0], point[1] - eye.xy[1]];
        let [fx, fy] = eye.facing;
        let ahead = f64::from(dx * fx + dy * fy);
        let lengths = f64::from((dx * dx + dy * dy) * (fx * fx + fy * fy));
        ahead >= 0.0
            && eye.is_within(range, point)
            && ahead * ahead >= cone * cone * lengths
            && self.is_clear(eye.xy, point)
    }
}
