//! Prepares Tiled's XML for the `tiled` crate.
//!
//! That crate trusts its input: it unpacks a layer of any size, panics on one that is too short, follows a template
//! that names itself, and gives no line numbers. It also lacks tiles as XML elements, and zstd without a C compiler.
//! So each file is checked here and handed on with its tiles as CSV, and without the parts that rooms do not depend on.

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, Place, escape, narrow, quote};
use roxmltree::{Document, Node, ParsingOptions};

use super::files::{DEEPEST, MOST_NODES};
use super::sketch::MOST_TILES;
use super::tile_data::{self, Data, TILE_BITS};

const MOST_ATTRIBUTES: usize = 256;
const MOST_LAYERS: usize = 10_000;
/// The most tiles in all layers together.
const MOST_LAYER_TILES: usize = 4 * MOST_TILES;

const WORDS: [&str; 6] = ["name", "orientation", "objectalignment", "points", "source", "value"];
const NUMBERS: [&str; 11] =
    ["x", "y", "width", "height", "rotation", "offsetx", "offsety", "tilewidth", "tileheight", "firstgid", "id"];
/// What the crate insists on for a tileset, and rooms do not depend on.
pub(super) const TILESET_SIZE: &str = r#"tilecount="0" columns="0" tilewidth="1" tileheight="1""#;

/// A map, tileset or template, as the crate can safely read it.
pub(super) fn prepare(text: &str) -> Result<String, InputError> {
    // The declaration must come first, and blank lines that are skipped here still count in messages.
    let start = text.len() - text.trim_start().len();
    let skipped = text[..start].matches('\n').count();
    let shift = |error: InputError| match error.place {
        Place::LineColumn(line, column) => InputError::at(Place::LineColumn(line + skipped, column), error.cause),
        _ => error,
    };
    check_shape(text)?;
    // Old versions of Tiled write a document type. Entities, which make one dangerous, are refused above.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES as u32 };
    let document = Document::parse_with_options(&text[start..], options).map_err(|error| {
        let place = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                Place::Line(text.lines().count())
            }
            _ => Place::LineColumn(error.pos().row as usize, error.pos().col as usize),
        };
        shift(InputError::at(place, format!("this is not valid XML: {error}")))
    })?;
    let root = document.root_element();
    let mut writer = Writer { root, text: String::new(), layers: 0, tiles: 0 };
    writer.element(root).map_err(shift)?;
    Ok(writer.text)
}

/// The XML parser recurses into elements, and compares every two attributes of one, so both are limited first.
fn check_shape(text: &str) -> Result<(), InputError> {
    if text.contains("<!ENTITY") {
        return Err(InputError::new("XML entities are not supported"));
    }
    let mut depth = 0_usize;
    let mut rest = text;
    while let Some((_, tag)) = rest.split_once('<') {
        let closer = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")]
            .into_iter()
            .find(|(opener, _)| tag.starts_with(opener));
        let end = closer.map_or_else(|| end_of_tag(tag), |(_, closer)| tag.find(closer)).unwrap_or(tag.len());
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if closer.is_none() && !tag[..end].ends_with('/') {
            depth += 1;
        }
        let attributes = if closer.is_none() { tag[..end].matches(['"', '\'']).count() / 2 } else { 0 };
        check_count("attributes in an element", attributes, MOST_ATTRIBUTES)?;
        check_count("levels of nested elements", depth, DEEPEST)?;
        rest = &tag[end..];
    }
    Ok(())
}

fn end_of_tag(tag: &str) -> Option<usize> {
    let mut open_quote = None;
    tag.bytes().position(|byte| {
        match open_quote {
            None if byte == b'"' || byte == b'\'' => open_quote = Some(byte),
            Some(mark) if byte == mark => open_quote = None,
            _ => {}
        }
        byte == b'>' && open_quote.is_none()
    })
}

fn error_at(node: Node<'_, '_>, cause: String) -> InputError {
    let position = node.document().text_pos_at(node.range().start);
    InputError::at(Place::LineColumn(position.row as usize, position.col as usize), cause)
}

fn optional_number(node: Node<'_, '_>, name: &str) -> Result<Option<f64>, InputError> {
    let parse = |value: &str| {
        let number = narrow(value).trim().replace(',', ".").parse().ok().filter(|&it: &f64| (it as f32).is_finite());
        number.ok_or_else(|| error_at(node, format!("`{name}` is {}, which is not a fitting number", quote(value))))
    };
    node.attribute(name).map(parse).transpose()
}

fn number(node: Node<'_, '_>, name: &str) -> Result<f64, InputError> {
    optional_number(node, name).map(Option::unwrap_or_default)
}

/// The elements inside one that matter.
fn kept_in(tag: &str) -> &'static [&'static str] {
    match tag {
        "map" => &["tileset", "layer", "objectgroup", "group"],
        "group" => &["layer", "objectgroup", "group"],
        "template" => &["tileset", "object"],
        "objectgroup" => &["object"],
        "object" => &["ellipse", "point", "polygon", "polyline"],
        "tileset" => &["tile"],
        "tile" => &["properties"],
        "properties" => &["property"],
        _ => &[],
    }
}

struct Writer<'a> {
    root: Node<'a, 'a>,
    text: String,
    layers: usize,
    tiles: usize,
}

impl Writer<'_> {
    fn element(&mut self, node: Node<'_, '_>) -> Result<(), InputError> {
        let tag = node.tag_name().name();
        self.layers += usize::from(kept_in("group").contains(&tag));
        check_count("layers", self.layers, MOST_LAYERS)?;
        if tag == "layer" {
            return self.layer(node);
        }
        let mut children = node.children().filter(|child| kept_in(tag).contains(&child.tag_name().name())).peekable();
        self.text += &format!("<{tag}{}", self.attributes(node)?);
        // The crate would take the end tag of a reference to a tileset for the end of the map.
        if children.peek().is_none() {
            self.text += "/>";
            return Ok(());
        }
        self.text.push('>');
        if tag == "map" {
            // The crate drops a tile that is in no tileset, but it is a wall all the same.
            self.text += &format!(r#"<tileset firstgid="1" {TILESET_SIZE}/>"#);
        }
        for child in children {
            self.element(child)?;
        }
        self.text += &format!("</{tag}>");
        Ok(())
    }

    fn attributes(&self, node: Node<'_, '_>) -> Result<String, InputError> {
        let tag = node.tag_name().name();
        let word = |name: &str| node.attribute(name).filter(|value| !value.is_empty());
        let is_own_tileset = tag == "tileset" && word("source").is_none();
        let mut pairs: Vec<_> = WORDS.iter().filter_map(|&name| Some((name, word(name)?.replace('\\', "/")))).collect();
        // Tiled 1.9 calls this `class`, and earlier and later versions call it `type`.
        pairs.extend(word("class").or(word("type")).filter(|_| tag != "property").map(|class| ("type", class.into())));
        pairs.extend(
            word("template")
                .filter(|_| self.root.has_tag_name("map"))
                .map(|path| ("template", path.replace('\\', "/"))),
        );
        pairs.extend(optional_number(node, "gid")?.map(|gid| ("gid", (gid as u32 & TILE_BITS).to_string())));
        for name in NUMBERS.into_iter().filter(|name| !(is_own_tileset && name.starts_with("tile"))) {
            // An infinite map is as large as its chunks.
            let is_void = tag == "map" && matches!(name, "width" | "height") && self.is_infinite();
            pairs.extend(
                optional_number(node, name)?.map(|number| (name, if is_void { 0.0 } else { number }.to_string())),
            );
        }
        let required = match tag {
            "map" => r#" version="1""#.to_owned(),
            "property" if word("value").is_none() => r#" value="""#.to_owned(),
            _ if is_own_tileset => format!(" {TILESET_SIZE}"),
            _ => String::new(),
        };
        Ok(pairs.iter().map(|(name, value)| format!(r#" {name}="{}""#, escape::markup(value))).collect::<String>()
            + &required)
    }

    fn is_infinite(&self) -> bool {
        matches!(self.root.attribute("infinite"), Some("1" | "true"))
    }

    /// A layer becomes a group with a layer for each of its chunks, or for its whole.
    fn layer(&mut self, layer: Node<'_, '_>) -> Result<(), InputError> {
        let Some(data) = layer.children().find(|child| child.has_tag_name("data")) else { return Ok(()) };
        let name = layer.attribute("name").unwrap_or_default();
        let whole = (!self.is_infinite()).then_some((layer, data));
        let chunks = data.children().filter(|child| child.has_tag_name("chunk")).map(|chunk| (chunk, chunk));
        self.text += &format!("<group{}>", self.attributes(layer)?);
        for (block, holder) in whole.into_iter().chain(chunks) {
            let [width, height] = [number(block, "width")? as u32, number(block, "height")? as u32];
            let count = usize::try_from(u64::from(width) * u64::from(height)).unwrap_or(usize::MAX);
            self.tiles = self.tiles.saturating_add(count);
            check_count("tiles in a layer", count, MOST_TILES)?;
            check_count("tiles in all layers", self.tiles, MOST_LAYER_TILES)?;
            if count == 0 {
                continue;
            }
            let compression = data.attribute("compression").unwrap_or_default();
            let tiles = tile_data::tiles(content(holder, data.attribute("encoding"))?, compression, count)
                .map_err(|cause| error_at(block, format!("layer {} {cause}", quote(name))))?;
            let left = if block == layer { 0.0 } else { number(block, "x")? * number(self.root, "tilewidth")? };
            let top = if block == layer { 0.0 } else { number(block, "y")? * number(self.root, "tileheight")? };
            self.text += &format!(r#"<layer offsetx="{left}" offsety="{top}" width="{width}" height="{height}">"#);
            self.text += r#"<data encoding="csv">"#;
            for tile in tiles {
                self.text += &tile.to_string();
                self.text.push(',');
            }
            self.text.pop();
            self.text += "</data></layer>";
        }
        self.text += "</group>";
        Ok(())
    }
}

fn content(node: Node<'_, '_>, encoding: Option<&str>) -> Result<Data, InputError> {
    let text: String = node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    match encoding {
        None => {
            let tiles = node.children().filter(|child| child.has_tag_name("tile"));
            tiles.map(|tile| Ok(number(tile, "gid")? as u32)).collect::<Result<_, _>>().map(Data::Plain)
        }
        Some("base64") => Ok(Data::Base64(text)),
        Some("csv") => {
            let text = narrow(&text);
            let cells = text.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|cell| !cell.is_empty());
            let tile = |cell: &str| {
                let number = cell.trim_end_matches(".0").parse();
                number.map_err(|_| error_at(node, format!("{} is not a tile number", quote(cell))))
            };
            cells.map(tile).collect::<Result<_, _>>().map(Data::Plain)
        }
        Some(other) => Err(error_at(node, format!("the encoding {} is not supported", quote(other)))),
    }
}
