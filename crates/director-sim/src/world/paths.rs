//! Shortest walks over the grid.
//!
//! Each goal has a breadth-first search that runs only as far as anyone has asked, and resumes from there. Most goals
//! are a few metres off, so most searches stay tiny.

use crate::grid::{Cell, Grid};

const WALL: u16 = u16::MAX;
const UNREACHED: u16 = u16::MAX - 1;
/// Searches kept at once. The oldest is reused for a new goal.
const KEPT: usize = 48;

pub(super) struct Paths {
    width: usize,
    blank: Vec<u16>,
    searches: Vec<Search>,
    /// For each goal, its search's index, or `KEPT` if it has none.
    search_of: Vec<u8>,
    next_reused: usize,
}

struct Search {
    steps: Vec<u16>,
    /// Every cell reached, nearest first. The first is the goal.
    queue: Vec<u32>,
    expanded: usize,
}

impl Search {
    /// Runs until `cell` is reached or all cells within `limit` steps are.
    fn reach(&mut self, cell: Cell, limit: u16, width: usize) -> Option<u16> {
        while self.steps[cell] == UNREACHED {
            let at = *self.queue.get(self.expanded)? as usize;
            let steps = self.steps[at];
            if steps >= limit {
                return None;
            }
            self.expanded += 1;
            for next in [at - 1, at + 1, at - width, at + width] {
                if self.steps[next] == UNREACHED {
                    self.steps[next] = steps + 1;
                    self.queue.push(next as u32);
                }
            }
        }
        Some(self.steps[cell]).filter(|&steps| steps <= limit)
    }
}

impl Paths {
    /// The longest walk that can be measured.
    pub const FARTHEST: u16 = UNREACHED - 1;

    pub fn new(grid: &Grid) -> Self {
        let blank: Vec<_> =
            (0..grid.tiles.len()).map(|cell| if grid.is_open(cell) { UNREACHED } else { WALL }).collect();
        Self {
            width: grid.width,
            search_of: vec![KEPT as u8; blank.len()],
            blank,
            searches: Vec::new(),
            next_reused: 0,
        }
    }

    fn search(&mut self, goal: Cell) -> &mut Search {
        if usize::from(self.search_of[goal]) == KEPT {
            let index = self.next_reused;
            self.next_reused = (index + 1) % KEPT;
            if index == self.searches.len() {
                self.searches.push(Search { steps: self.blank.clone(), queue: Vec::with_capacity(256), expanded: 0 });
            } else {
                let old = &mut self.searches[index];
                self.search_of[old.queue[0] as usize] = KEPT as u8;
                for cell in old.queue.drain(..) {
                    old.steps[cell as usize] = UNREACHED;
                }
                old.expanded = 0;
            }
            self.searches[index].steps[goal] = 0;
            self.searches[index].queue.push(goal as u32);
            self.search_of[goal] = index as u8;
        }
        &mut self.searches[usize::from(self.search_of[goal])]
    }

    /// The straight steps from `from` to the open cell `goal`, if there are at most `limit`.
    pub fn distance(&mut self, from: Cell, goal: Cell, limit: u16) -> Option<u16> {
        let width = self.width;
        self.search(goal).reach(from, limit, width)
    }

    /// The next move of a shortest walk, diagonal where that cuts no corner.
    pub fn direction(&mut self, from: Cell, goal: Cell) -> Option<[i32; 2]> {
        let width = self.width;
        let search = self.search(goal);
        let steps = search.reach(from, Self::FARTHEST, width).filter(|&steps| steps > 0)?;
        // Every cell nearer the goal than `from` has been reached by now.
        let at = |dx: i32, dy: i32| search.steps[from.wrapping_add_signed(dx as isize + dy as isize * width as isize)];
        let dx = [-1, 1].into_iter().find(|&dx| at(dx, 0) < steps).unwrap_or(0);
        let dy = [-1, 1].into_iter().find(|&dy| at(0, dy) < steps).unwrap_or(0);
        Some(if dx != 0 && dy != 0 && at(dx, dy) >= steps - 1 { [dx, 0] } else { [dx, dy] })
    }
}

/// Someone on the grid, who moves a cell whenever they have saved up the distance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walker {
    pub cell: Cell,
    pub xy: [i32; 2],
    pub facing: [i32; 2],
    metres: f64,
}

impl Walker {
    /// Bounds the work of a step, whatever speed a config asks for.
    const MOST_METRES: f64 = 50.0;

    pub fn new(grid: &Grid, cell: Cell) -> Self {
        Self { cell, xy: grid.xy(cell), facing: [0, -1], metres: 0.0 }
    }

    pub fn allow(&mut self, metres: f64) {
        self.metres = (self.metres + metres).min(Self::MOST_METRES);
    }

    /// Moves one cell if there is a way to go and distance enough. Standing still saves nothing up.
    pub fn advance(&mut self, grid: &Grid, direction: Option<[i32; 2]>) -> bool {
        let Some([dx, dy]) = direction else {
            self.metres = 0.0;
            return false;
        };
        let length = if dx != 0 && dy != 0 { std::f64::consts::SQRT_2 } else { 1.0 };
        if self.metres < length {
            return false;
        }
        let xy = [self.xy[0] + dx, self.xy[1] + dy];
        *self = Self { cell: grid.cell(xy), xy, facing: [dx, dy], metres: self.metres - length };
        true
    }

    /// Whether there is distance enough for any move.
    pub fn can_advance(&self) -> bool {
        self.metres >= 1.0
    }

    pub fn is_within(&self, metres: f64, of: [i32; 2]) -> bool {
        f64::from((self.xy[0] - of[0]).pow(2) + (self.xy[1] - of[1]).pow(2)) <= metres * metres
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Tile;

    const SIDE: usize = 11;

    /// Relaxes every cell until nothing changes.
    fn plain_distances(grid: &Grid, goal: Cell) -> Vec<Option<u16>> {
        let mut steps = vec![None; grid.tiles.len()];
        steps[goal] = Some(0);
        loop {
            let before = steps.clone();
            for cell in (0..steps.len()).filter(|&cell| grid.is_open(cell) && cell != goal) {
                steps[cell] = grid.beside(cell).iter().filter_map(|&next| steps[next]).min().map(|least| least + 1);
            }
            if steps == before {
                return steps;
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn resumed_and_reused_searches_equal_plain_relaxation(
            walls in prop::collection::vec(prop::bool::weighted(0.25), 81),
            questions in prop::collection::vec((0..81usize, 0..81usize, 0..25u16), 200),
        ) {
            let mut grid = Grid::solid(SIDE, SIDE);
            let inner = |index: usize| (index / 9 + 1) * SIDE + index % 9 + 1;
            for index in (0..81).filter(|&index| !walls[index]) {
                grid.tiles[inner(index)] = Tile::Floor;
            }
            let mut paths = Paths::new(&grid);
            for (from, goal, limit) in questions.into_iter().filter(|&(from, goal, _)| !walls[from] && !walls[goal]) {
                let from = inner(from);
                let goal = inner(goal);
                let plain = plain_distances(&grid, goal);
                prop_assert_eq!(paths.distance(from, goal, limit), plain[from].filter(|&steps| steps <= limit));
                let direction = paths.direction(from, goal);
                prop_assert_eq!(direction.is_some(), plain[from].is_some_and(|steps| steps > 0));
                if let Some([dx, dy]) = direction {
                    let [x, y] = grid.xy(from);
                    prop_assert!(grid.is_open(grid.cell([x + dx, y])) && grid.is_open(grid.cell([x, y + dy])));
                    let gained = (dx.abs() + dy.abs()) as u16;
                    prop_assert_eq!(plain[grid.cell([x + dx, y + dy])], plain[from].map(|steps| steps - gained));
                }
            }
        }
    }
}
