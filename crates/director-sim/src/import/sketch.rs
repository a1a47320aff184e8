//! What both editors' files come down to: tiles, and shapes that mean something.

use std::collections::BTreeSet;

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, canonical, did_you_mean, quote};

use super::shape::{Area, Shape};
use crate::grid::{Cell, Grid, Tile};

/// The most tiles in the rectangle around a level. A compressed layer may not unpack to more.
pub(super) const MOST_TILES: usize = 1 << 22;
const LONGEST_SIDE: f64 = 30_000.0;
/// How far from the origin anything may lie, in tiles.
pub(super) const FARTHEST: f64 = 1e9;

pub(super) struct Sketch {
    pub grid: Grid,
    /// The world coordinates of the grid's first cell.
    pub origin: [i64; 2],
    /// Which of the project's levels each cell is in. No found room crosses from one to another.
    pub zone: Vec<u16>,
    pub marked_rooms: Vec<(String, Shape)>,
    pub start: Option<Cell>,
    /// Bounds the work of overlapping rectangles.
    tiles_covered: usize,
}

impl Sketch {
    const MOST_TILES_COVERED: usize = 16 * MOST_TILES;

    /// All wall, and large enough for every area.
    pub fn around(areas: impl IntoIterator<Item = Area>) -> Result<Self, InputError> {
        let union = |a: Area, b: Area| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
        let [left, top, right, bottom] = areas.into_iter().reduce(union).unwrap_or_default();
        let width = (right.ceil() - left.floor()).max(0.0);
        let height = (bottom.ceil() - top.floor()).max(0.0);
        let most = MOST_TILES as f64;
        let is_small = width.max(1.0) * height.max(1.0) <= most && width.max(height) <= LONGEST_SIDE;
        if !(is_small && left.abs() <= FARTHEST && top.abs() <= FARTHEST) {
            let cause = format!(
                "the level spans {width} by {height} tiles; the limits are {LONGEST_SIDE} a side and {most} in all"
            );
            return Err(InputError::new(cause));
        }
        let grid = Grid::solid(width as usize + 2, height as usize + 2);
        let origin = [left.floor() as i64 - 1, top.floor() as i64 - 1];
        Ok(Self {
            zone: vec![0; grid.tiles.len()],
            grid,
            origin,
            marked_rooms: Vec::new(),
            start: None,
            tiles_covered: 0,
        })
    }

    /// The cells whose centres are in the area. An area too thin to hold a centre has the cell that it lies in.
    pub fn cells(&mut self, area: Area) -> Result<Vec<Cell>, InputError> {
        let span = |axis: usize, length: usize| {
            let [low, high] = [area[axis], area[axis + 2]].map(|edge| edge - self.origin[axis] as f64);
            let [first, end] = [low, high].map(|edge| (edge - 0.5).ceil());
            let middle = low.midpoint(high).floor();
            let [first, end] = if first < end { [first, end] } else { [middle, middle + 1.0] };
            (first as usize).max(1)..(end as usize).min(length - 1)
        };
        let width = self.grid.width;
        let columns = span(0, width);
        let rows = span(1, self.grid.height());
        self.spend(columns.len().max(1) * rows.len())?;
        Ok(rows.flat_map(|y| columns.clone().map(move |x| y * width + x)).collect())
    }

    fn spend(&mut self, tiles: usize) -> Result<(), InputError> {
        self.tiles_covered = self.tiles_covered.saturating_add(tiles);
        check_count("tiles in all layers and shapes", self.tiles_covered, Self::MOST_TILES_COVERED)
    }

    /// The cells whose centres are in the shape. A line, or a shape too thin to hold a centre, has those that it crosses.
    pub fn cells_of(&mut self, shape: &Shape) -> Result<Vec<Cell>, InputError> {
        let mut cells = self.cells(shape.bounds())?;
        if shape.is_upright_box() {
            return Ok(cells);
        }
        self.spend(cells.len().saturating_mul(shape.corners()))?;
        let centre = |cell| {
            let [x, y] = self.grid.xy(cell);
            [f64::from(x) + self.origin[0] as f64 + 0.5, f64::from(y) + self.origin[1] as f64 + 0.5]
        };
        cells.retain(|&cell| shape.contains(centre(cell)));
        if cells.is_empty() {
            for [x, y] in shape.trace() {
                self.spend(1)?;
                cells.extend(self.cells([x, y, x, y])?);
            }
        }
        Ok(cells)
    }

    pub fn paint(&mut self, area: Area, tile: Tile) -> Result<(), InputError> {
        for cell in self.cells(area)? {
            self.grid.tiles[cell] = tile;
        }
        Ok(())
    }

    /// Takes in an object or entity of a class. Call this once the walls are painted.
    pub fn place(&mut self, class: &str, name: &str, shape: Shape) -> Result<(), InputError> {
        match canonical(class).as_str() {
            "room" if shape.area() > 0.0 => self.marked_rooms.push((name.trim().to_owned(), shape)),
            "room" => {
                return Err(InputError::new(format!("room {} is a point or a line, and has no area", quote(name))));
            }
            "door" => {
                let cells = self.cells_of(&shape)?;
                // A door drawn wholly over wall tiles is a way through them.
                let in_a_gap = cells.iter().any(|&cell| self.grid.is_open(cell));
                for cell in cells {
                    if !in_a_gap || self.grid.is_open(cell) {
                        self.grid.tiles[cell] = Tile::Door;
                    }
                }
            }
            class if is_start(class) && self.start.is_none() => {
                self.start = self.cells_of(&shape)?.into_iter().find(|&cell| self.grid.is_open(cell));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a class or layer name, in canonical form, marks the way in.
pub(super) fn is_start(name: &str) -> bool {
    matches!(name, "start" | "player" | "entrance" | "playerstart" | "player_start")
}

/// Whether objects of a class mean something other than a wall.
pub(super) fn is_marker(class: &str) -> bool {
    let class = canonical(class);
    class == "room" || class == "door" || is_start(&class)
}

/// Says that none of `walls` was found among the `names` of the `kinds` of thing that can hold walls.
pub(super) fn no_walls(walls: &[&str], kinds: &str, names: BTreeSet<&str>) -> InputError {
    let listed: Vec<_> = names.iter().take(30).map(|name| quote(name)).collect();
    let (problem, hint) = match walls {
        [name] => (format!("no {kinds} is called {}", quote(name)), did_you_mean(name, names)),
        _ => (format!("name the {kinds} that holds the walls"), String::new()),
    };
    InputError::new(format!("{problem}; there are: {}{hint}", listed.join(", ")))
}
