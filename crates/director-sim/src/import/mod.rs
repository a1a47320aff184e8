//! Reads a level from Tiled or LDtk, and finds its rooms.

mod ldtk;
mod playable;
mod rooms;
mod sketch;
mod tile_data;
mod tiled;
mod tmj;
mod tmx;

use minmaxer_director::{InputError, RaidStart, Room};
use minmaxer_text::limits::{MIB, check_count, check_size};
use minmaxer_text::{decode, did_you_mean, json, quote};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::grid::{Cell, Grid};

/// JSON objects or XML nodes in one file. Each takes far more memory than the few bytes that can spell it.
const MOST_NODES: usize = 1_000_000;
const USUAL_WALLS: [&str; 5] = ["collisions", "collision", "collides", "walls", "solid"];

/// A level's floor, divided into linked rooms. A tile is a metre.
#[derive(Clone, Debug)]
pub struct Level {
    grid: Grid,
    /// For each cell, its room. Corridors between marked rooms have none.
    room_at: Vec<u32>,
    rooms: Vec<Room>,
    links: Vec<(u32, u32)>,
    start: Option<Cell>,
}

impl Level {
    /// The most bytes that a level's file may have, and also all the files that it names together.
    pub const FILE_BYTES: usize = 32 * MIB;
    /// The most tiles in the rectangle around a level. A compressed layer may not unpack to more.
    const MOST_TILES: usize = 1 << 22;

    /// Reads a Tiled map (TMX or JSON) or an LDtk project, whichever the bytes are.
    ///
    /// `walls` names a tile or IntGrid layer, a tile property, or an IntGrid value; if `None`, one that is called
    /// `collisions`, `collision`, `collides`, `walls` or `solid`. `open` gets
    /// the path of each tileset, template or level that the file keeps outside itself, relative to its folder.
    ///
    /// # Errors
    /// If the file is damaged, too big or of an unsupported kind, has nothing called `walls`, or has no floor. An
    /// error in another file names that file.
    pub fn read(
        bytes: &[u8],
        walls: Option<&str>,
        mut open: impl FnMut(&str) -> Result<Vec<u8>, InputError>,
    ) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase", expecting = "a Tiled map or an LDtk project")]
        struct Signs {
            orientation: Option<IgnoredAny>,
            levels: Option<IgnoredAny>,
            layer_instances: Option<IgnoredAny>,
        }
        check_size("a level", bytes.len(), Self::FILE_BYTES)?;
        let text = text_of(bytes)?;
        let mut files = Files { open: &mut open, bytes: 0, count: 0 };
        let walls = &walls.map_or(USUAL_WALLS.to_vec(), |name| vec![name]);
        let unknown = || InputError::new("this is neither a Tiled map (.tmx, .tmj) nor an LDtk project (.ldtk)");
        let sketch = match text.trim_start().chars().next() {
            Some('<') => tiled::sketch(&tmx::map(&text)?, walls, &mut files)?,
            Some('{') => match json::parse(&text)? {
                Signs { orientation: Some(_), .. } => tiled::sketch(&json::parse(&text)?, walls, &mut files)?,
                Signs { levels: Some(_), .. } | Signs { layer_instances: Some(_), .. } => {
                    ldtk::sketch(&text, walls, &mut files)?
                }
                _ => return Err(unknown()),
            },
            _ => return Err(unknown()),
        };
        rooms::divide(sketch)
    }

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
        (start.rooms, start.links) = (self.rooms.clone(), self.links());
        start
    }

    /// For each row and tile, the index of its room; `None` for walls, and for corridors between marked rooms.
    pub fn room_at(&self) -> Vec<Vec<Option<u32>>> {
        let rows = self.room_at.chunks(self.grid.width).skip(1).take(self.grid.height() - 2);
        let room = |&room: &u32| (room != crate::grid::NO_ROOM).then_some(room);
        rows.map(|row| row[1..row.len() - 1].iter().map(room).collect()).collect()
    }
}

fn text_of(bytes: &[u8]) -> Result<String, InputError> {
    let text = decode(bytes)?;
    check_count("objects", text.matches('{').count(), MOST_NODES)?;
    Ok(text)
}

/// The files that a level names.
struct Files<'a> {
    open: &'a mut dyn FnMut(&str) -> Result<Vec<u8>, InputError>,
    bytes: usize,
    count: usize,
}

impl Files<'_> {
    const MOST: usize = 10_000;

    fn parse<T>(&mut self, path: &str, parse: impl FnOnce(&str) -> Result<T, InputError>) -> Result<T, InputError> {
        let path = &path.replace('\\', "/");
        let bytes = (self.open)(path).map_err(|error| error.in_file(path))?;
        (self.bytes, self.count) = (self.bytes + bytes.len(), self.count + 1);
        check_size("the files that a level names", self.bytes, Level::FILE_BYTES)?;
        check_count("files named by the level", self.count, Self::MOST)?;
        text_of(&bytes).and_then(|text| parse(&text)).map_err(|error| error.in_file(path))
    }
}

fn no_walls(walls: &[&str], kinds: &str, names: std::collections::BTreeSet<&str>) -> InputError {
    let listed: Vec<_> = names.iter().take(30).map(|name| quote(name)).collect();
    let (problem, hint) = match walls {
        [name] => (format!("no {kinds} is called {}", quote(name)), did_you_mean(name, names)),
        _ => (format!("name the {kinds} that holds the walls"), String::new()),
    };
    InputError::new(format!("{problem}; there are: {}{hint}", listed.join(", ")))
}
