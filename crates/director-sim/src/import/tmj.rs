//! The parts of a Tiled map that matter here, in the shape of Tiled's JSON. The XML reader fills the same types.

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Default, Deserialize)]
pub(super) struct Map {
    pub orientation: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub infinite: bool,
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
}

/// A tile layer, an object layer, a group or an image.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: u32,
    pub height: u32,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub compression: String,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

#[derive(Deserialize)]
#[serde(try_from = "Box<RawValue>")]
pub(super) enum Data {
    Plain(Vec<u32>),
    Base64(String),
}

impl TryFrom<Box<RawValue>> for Data {
    type Error = &'static str;

    fn try_from(raw: Box<RawValue>) -> Result<Self, Self::Error> {
        let plain = serde_json::from_str(raw.get()).map(Self::Plain);
        plain
            .or_else(|_| serde_json::from_str(raw.get()).map(Self::Base64))
            .or(Err("`data` must be tile numbers or base64"))
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: String,
    /// Tiled 1.9 calls this `class`, and earlier and later versions call it `type`.
    pub r#type: String,
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: f64,
    pub gid: Option<u32>,
    pub template: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub object: Object,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub tiles: Vec<TileKind>,
}

#[derive(Clone, Deserialize)]
pub(super) struct TileKind {
    pub id: u32,
    #[serde(default)]
    pub properties: Vec<Property>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Property {
    pub name: String,
    #[serde(deserialize_with = "as_text")]
    pub value: String,
}

fn as_text<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(Box::<RawValue>::deserialize(deserializer)?.get().trim_matches('"').to_owned())
}

impl Property {
    pub fn is_set(&self) -> bool {
        !matches!(minmaxer_text::fold(&self.value).as_str(), "false" | "no" | "0" | "0.0" | "null")
    }
}
