//! What both editors' files come down to: tiles, and rectangles that mean something.

use minmaxer_director::InputError;
use minmaxer_text::fold;

use super::Level;
use crate::grid::{Cell, Grid, Tile};

/// Left, top, right and bottom, in tiles.
pub(super) type Area = [f64; 4];

pub(super) struct Sketch {
    pub grid: Grid,
    /// The world coordinates of the grid's first cell.
    pub origin: [i64; 2],
    /// Which of the project's levels each cell is in. No found room crosses from one to another.
    pub zone: Vec<u16>,
    pub marked_rooms: Vec<(String, Area)>,
    pub start: Option<Cell>,
    /// Bounds the work of overlapping rectangles.
    tiles_covered: usize,
}

impl Sketch {
    const MOST_TILES_COVERED: usize = 16 * Level::MOST_TILES;

    /// All wall, and large enough for every area.
    pub fn around(areas: impl IntoIterator<Item = Area>) -> Result<Self, InputError> {
        let union = |a: Area, b: Area| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
        let [left, top, right, bottom] = areas.into_iter().reduce(union).unwrap_or_default();
        let (width, height) = ((right.ceil() - left.floor()).max(0.0), (bottom.ceil() - top.floor()).max(0.0));
        let most = Level::MOST_TILES as f64;
        let is_small = width.max(1.0) * height.max(1.0) <= most && width.max(height) <= 30_000.0;
        if !(is_small && left.abs() <= 1e9 && top.abs() <= 1e9) {
            let cause =
                format!("the level spans {width} by {height} tiles; the limits are 30000 a side and {most} in all");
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
            let (low, high) = (area[axis] - self.origin[axis] as f64, area[axis + 2] - self.origin[axis] as f64);
            let (first, end) = ((low - 0.5).ceil(), (high - 0.5).ceil());
            let (first, end) =
                if first < end { (first, end) } else { (low.midpoint(high).floor(), low.midpoint(high).floor() + 1.0) };
            (first as usize).max(1)..(end as usize).min(length - 1)
        };
        let (columns, rows, width) = (span(0, self.grid.width), span(1, self.grid.height()), self.grid.width);
        self.tiles_covered += columns.len().max(1) * rows.len();
        minmaxer_text::limits::check_count(
            "tiles in all layers and rectangles",
            self.tiles_covered,
            Self::MOST_TILES_COVERED,
        )?;
        Ok(rows.flat_map(|y| columns.clone().map(move |x| y * width + x)).collect())
    }

    pub fn paint(&mut self, area: Area, tile: Tile) -> Result<(), InputError> {
        self.cells(area)?.into_iter().for_each(|cell| self.grid.tiles[cell] = tile);
        Ok(())
    }

    /// Takes in an object or entity of a class. Call this once the walls are painted.
    pub fn place(&mut self, class: &str, name: &str, area: Area) -> Result<(), InputError> {
        match fold(class).as_str() {
            "room" if area[0] < area[2] && area[1] < area[3] => self.marked_rooms.push((name.trim().to_owned(), area)),
            "room" => return Err(InputError::new(format!("room {} is not a rectangle", minmaxer_text::quote(name)))),
            "door" => {
                let cells = self.cells(area)?;
                // A door drawn wholly over wall tiles is a way through them.
                let in_a_gap = cells.iter().any(|&cell| self.grid.is_open(cell));
                for cell in cells {
                    if !in_a_gap || self.grid.is_open(cell) {
                        self.grid.tiles[cell] = Tile::Door;
                    }
                }
            }
            class if is_start(class) && self.start.is_none() => {
                self.start = self.cells(area)?.into_iter().find(|&cell| self.grid.is_open(cell));
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a folded class or layer name marks the way in.
pub(super) fn is_start(name: &str) -> bool {
    matches!(name, "start" | "player" | "entrance" | "playerstart" | "player_start")
}
