//! Tells the editors' formats apart.

use minmaxer_text::limits::check_size;
use minmaxer_text::{InputError, json};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::files::{FILE_BYTES, Files, text_of};
use super::level::Level;
use super::{ldtk, rooms, tiled_map};

const USUAL_WALLS: [&str; 5] = ["collisions", "collision", "collides", "walls", "solid"];

impl Level {
    /// The most bytes that a level's file may have, and also all the files that it names together.
    pub const FILE_BYTES: usize = FILE_BYTES;

    /// Reads a Tiled map (TMX or JSON) or an LDtk project, whichever the bytes are.
    ///
    /// `walls` names a tile, object or IntGrid layer, a tile property, or an IntGrid value; if `None`, one that is called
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
        let mut files = Files::new(&mut open);
        let walls = &walls.map_or(USUAL_WALLS.to_vec(), |name| vec![name]);
        let unknown = || InputError::new("this is neither a Tiled map (.tmx, .tmj) nor an LDtk project (.ldtk)");
        let sketch = match text.trim_start().chars().next() {
            Some('<') => tiled_map::sketch(&text, walls, &mut files)?,
            Some('{') => match json::parse(&text)? {
                Signs { orientation: Some(_), .. } => tiled_map::sketch(&text, walls, &mut files)?,
                Signs { levels: Some(_), .. } | Signs { layer_instances: Some(_), .. } => {
                    ldtk::sketch(&text, walls, &mut files)?
                }
                _ => return Err(unknown()),
            },
            _ => return Err(unknown()),
        };
        rooms::divide(sketch)
    }
}
