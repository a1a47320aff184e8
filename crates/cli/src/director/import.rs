//! `minmaxer director import`.

use std::path::{Path, PathBuf};

use minmaxer_director_sim::Level;
use minmaxer_text::{InputError, counted, escape};

use crate::failure::Outcome;
use crate::output;

/// Wider levels are not drawn.
const WIDEST_DRAWN: usize = 120;
const SYMBOLS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

#[derive(clap::Args)]
pub struct Import {
    /// A Tiled map (.tmx, .tmj) or an LDtk project (.ldtk)
    file: PathBuf,
    /// The wall layer or tile property [default: one called collisions, collides, walls or solid]
    #[arg(long, value_name = "NAME")]
    walls: Option<String>,
    /// Print `rooms` and `links` as JSON, ready for a raid_start event
    #[arg(long)]
    json: bool,
}

impl Import {
    pub fn run(self) -> Outcome {
        let level = read_level(&self.file, self.walls.as_deref())?;
        let rooms = level.rooms();
        let links = level.links();
        if self.json {
            let mut fields = serde_json::json!({ "rooms": rooms, "links": links });
            if let Some(room) = level.guard_start() {
                fields["guard_start"] = room.into();
            }
            return output::json(&fields);
        }
        let symbol = |room: usize| char::from(SYMBOLS[room % SYMBOLS.len()]);
        let tiles = level.room_at();
        for row in tiles.iter().filter(|row| row.len().max(tiles.len()) <= WIDEST_DRAWN) {
            say!(
                "{}",
                row.iter().map(|room| room.map_or(' ', |room| symbol(room as usize))).collect::<String>().trim_end()
            )?;
        }
        let mut neighbours = std::collections::BTreeMap::<_, Vec<&str>>::new();
        for (a, b) in links.iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            neighbours.entry(a).or_default().push(b);
        }
        let rows = rooms.iter().enumerate().map(|(index, room)| {
            let linked = neighbours.get(&room.id).map(|ids| ids.join(", ")).unwrap_or_default();
            let [x, y, _] = room.pos.map(|at| output::decimal(at, 1));
            vec![symbol(index).to_string(), escape::terminal(&room.id), x, y, escape::terminal(&linked)]
        });
        say!("\n{}", output::table(&["", "room", ">x", ">y", "linked to"], rows))?;
        let [rooms, links] = [counted(rooms.len(), "room"), counted(links.len(), "link")];
        say!("\n{rooms} and {links}. Add --json for a raid_start event's fields.")
    }
}

pub fn read_level(path: &Path, walls: Option<&str>) -> Result<Level, InputError> {
    let bytes = minmaxer_files::read(path, "a level", Level::FILE_BYTES)?;
    let beside = |name: &str| path.parent().unwrap_or(Path::new("")).join(name);
    // The names come from the level, so they must not lead to a pipe or a device, where a read could wait for ever.
    let open = |name: &str| match beside(name) {
        named if named.is_file() => minmaxer_files::read(&named, "a level", Level::FILE_BYTES),
        _ => Err(InputError::new(format!("no such file, though {} names it", path.display()))),
    };
    Level::read(&bytes, walls, open).map_err(|error| {
        let file = error.file.as_deref().map_or_else(|| path.to_owned(), beside);
        error.in_file(file.display())
    })
}
