//! Rewrites Tiled's JSON as its XML, which is all that the `tiled` crate reads.

use std::collections::BTreeMap;

use minmaxer_text::escape::markup;
use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, json, quote};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::files::DEEPEST;

/// Each value is parsed only once it is known what it should be.
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Keys whose values become elements or text, not attributes.
const NOT_ATTRIBUTES: [&str; 2] = ["data", "encoding"];

/// A map, tileset or template as XML.
pub(super) fn to_xml(text: &str) -> Result<String, InputError> {
    let root: Box<RawValue> = json::parse(text)?;
    let root: Object<'_> = part("the file", &root)?;
    let tag = [("orientation", "map"), ("object", "template")].into_iter().find(|(key, _)| root.contains_key(*key));
    element(tag.map_or("tileset", |(_, tag)| tag), &root, 0)
}

fn part<'a, T: Deserialize<'a>>(key: &str, value: &'a RawValue) -> Result<T, InputError> {
    let wrong = |_| InputError::new(format!("`{key}` is not as Tiled writes it: {}", quote(value.get())));
    serde_json::from_str(value.get()).map_err(wrong)
}

fn field<'a, T: Deserialize<'a> + Default>(object: &Object<'a>, key: &str) -> Result<T, InputError> {
    let value = object.get(key).map(|value| part::<Option<T>>(key, value)).transpose()?;
    Ok(value.flatten().unwrap_or_default())
}

/// A string's text, or any other value as it is written.
fn plain(value: &RawValue) -> String {
    markup(&serde_json::from_str::<String>(value.get()).unwrap_or_else(|_| value.get().to_owned()))
}

fn is_object(object: &Object<'_>, key: &str) -> bool {
    object.get(key).is_some_and(|value| value.get().starts_with('{'))
}

fn element(tag: &str, object: &Object<'_>, depth: usize) -> Result<String, InputError> {
    check_count("levels of nested objects", depth, DEEPEST)?;
    let mut xml = format!("<{tag}");
    for (key, value) in object {
        let is_scalar = !value.get().starts_with(['[', '{', 'n']);
        let is_name = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_lowercase()) && !key.starts_with("xml");
        if is_scalar && is_name && !NOT_ATTRIBUTES.contains(&key.as_str()) {
            xml += &format!(r#" {key}="{}""#, plain(value));
        }
    }
    xml.push('>');
    for (key, tag) in
        [("tileset", "tileset"), ("object", "object")].into_iter().filter(|(key, _)| is_object(object, key))
    {
        xml += &element(tag, &field(object, key)?, depth + 1)?;
    }
    for (key, tag) in [("tilesets", "tileset"), ("objects", "object"), ("layers", "layer")] {
        for inner in field::<Vec<Object<'_>>>(object, key)? {
            let holder =
                [("layers", "group"), ("objects", "objectgroup")].into_iter().find(|(key, _)| inner.contains_key(*key));
            xml += &element(holder.filter(|_| tag == "layer").map_or(tag, |(_, tag)| tag), &inner, depth + 1)?;
        }
    }
    xml += &match tag {
        "layer" => data(object)?,
        "object" => outline(object)?,
        "tileset" => tiles(object)?,
        _ => String::new(),
    };
    Ok(xml + &format!("</{tag}>"))
}

fn data(layer: &Object<'_>) -> Result<String, InputError> {
    let chunks: Vec<Object<'_>> = field(layer, "chunks")?;
    let Some(first) = chunks.first().unwrap_or(layer).get("data") else { return Ok(String::new()) };
    let encoding = if first.get().starts_with('"') { "base64" } else { "csv" };
    let compression = layer.get("compression").map(|value| plain(value)).unwrap_or_default();
    let content =
        |holder: &Object<'_>| holder.get("data").map(|data| plain(data).replace(['[', ']'], "")).unwrap_or_default();
    let mut xml = format!(r#"<data encoding="{encoding}" compression="{compression}">{}"#, content(layer));
    for chunk in &chunks {
        xml += &element("chunk", chunk, DEEPEST)?.replace("</chunk>", &(content(chunk) + "</chunk>"));
    }
    Ok(xml + "</data>")
}

fn outline(object: &Object<'_>) -> Result<String, InputError> {
    #[derive(Deserialize)]
    struct Point {
        x: f64,
        y: f64,
    }
    let mut xml = String::new();
    for tag in ["ellipse", "point"] {
        if field(object, tag)? {
            xml += &format!("<{tag}/>");
        }
    }
    for tag in ["polygon", "polyline"] {
        let points: Vec<_> =
            field::<Vec<Point>>(object, tag)?.iter().map(|Point { x, y }| format!("{x},{y}")).collect();
        if !points.is_empty() {
            xml += &format!(r#"<{tag} points="{}"/>"#, points.join(" "));
        }
    }
    Ok(xml)
}

/// Before Tiled 1.2, `tiles` and `tileproperties` are objects keyed by the tile's id, and properties by their names.
fn tiles(tileset: &Object<'_>) -> Result<String, InputError> {
    #[derive(Deserialize)]
    struct Property<'a> {
        name: String,
        #[serde(borrow)]
        value: &'a RawValue,
    }
    let mut tiles: BTreeMap<String, Object<'_>> = BTreeMap::new();
    let mut properties: BTreeMap<String, Object<'_>> = field(tileset, "tileproperties")?;
    if is_object(tileset, "tiles") {
        tiles = field(tileset, "tiles")?;
    } else {
        for tile in field::<Vec<Object<'_>>>(tileset, "tiles")? {
            let id = field::<u32>(&tile, "id")?.to_string();
            let listed = field::<Vec<Property<'_>>>(&tile, "properties")?;
            properties.insert(id.clone(), listed.into_iter().map(|Property { name, value }| (name, value)).collect());
            tiles.insert(id, tile);
        }
    }
    for id in properties.keys() {
        tiles.entry(id.clone()).or_default();
    }
    let mut xml = String::new();
    for (id, tile) in &tiles {
        let class = tile.get("class").or(tile.get("type")).map(|class| plain(class)).unwrap_or_default();
        xml += &format!(r#"<tile id="{}" type="{class}"><properties>"#, markup(id));
        for (name, value) in properties.get(id).into_iter().flatten() {
            xml += &format!(r#"<property name="{}" value="{}"/>"#, markup(name), plain(value));
        }
        xml += "</properties></tile>";
    }
    Ok(xml)
}
