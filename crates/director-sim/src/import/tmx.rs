//! Reads Tiled's XML: maps, tilesets and object templates.

use std::str::FromStr;

use minmaxer_text::{InputError, Place, narrow, quote};
use roxmltree::{Document, Node, ParsingOptions};

use super::tmj::{Chunk, Data, Layer, Map, Object, Property, TileKind, Tileset};

const MOST_ATTRIBUTES: usize = 256;
const DEEPEST: usize = 64;

fn document<T>(
    text: &str,
    root: &str,
    read: impl FnOnce(Node<'_, '_>) -> Result<T, InputError>,
) -> Result<T, InputError> {
    // The declaration must come first, and blank lines that are skipped here still count in messages.
    let start = text.len() - text.trim_start().len();
    let skipped = text[..start].matches('\n').count();
    let shift = |error: InputError| match error.place {
        Place::LineColumn(line, column) => InputError::at(Place::LineColumn(line + skipped, column), error.cause),
        _ => error,
    };
    check_shape(text)?;
    // Old versions of Tiled write a document type. Entities, which make one dangerous, are refused above.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: super::MOST_NODES as u32 };
    let document = Document::parse_with_options(&text[start..], options).map_err(|error| {
        let place = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                Place::Line(text.lines().count())
            }
            _ => Place::LineColumn(error.pos().row as usize, error.pos().col as usize),
        };
        shift(InputError::at(place, format!("this is not valid XML: {error}")))
    })?;
    let node = document.root_element();
    if !node.has_tag_name(root) {
        let found = quote(node.tag_name().name());
        return Err(shift(error_at(node, format!("this is not a Tiled {root}: its outermost element is {found}"))));
    }
    read(node).map_err(shift)
}

/// The XML parser recurses into elements, and compares every two attributes of one, so both are limited first.
fn check_shape(text: &str) -> Result<(), InputError> {
    if text.contains("<!ENTITY") {
        return Err(InputError::new("XML entities are not supported"));
    }
    let (mut depth, mut rest) = (0_usize, text);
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
        minmaxer_text::limits::check_count("attributes in an element", attributes, MOST_ATTRIBUTES)?;
        minmaxer_text::limits::check_count("levels of nested elements", depth, DEEPEST)?;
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

fn text(node: Node<'_, '_>, name: &str) -> String {
    node.attribute(name).unwrap_or_default().to_owned()
}

fn optional<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<Option<T>, InputError> {
    let parse = |value: &str| {
        let number = narrow(value).trim().replace(',', ".").parse().ok().filter(|_| !value.contains(['n', 'N']));
        number.ok_or_else(|| error_at(node, format!("`{name}` is {}, which is not a fitting number", quote(value))))
    };
    node.attribute(name).map(parse).transpose()
}

fn number<T: FromStr + Default>(node: Node<'_, '_>, name: &str) -> Result<T, InputError> {
    optional(node, name).map(Option::unwrap_or_default)
}

fn children<'a, 'input>(node: Node<'a, 'input>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

pub(super) fn map(xml: &str) -> Result<Map, InputError> {
    document(xml, "map", |node| {
        Ok(Map {
            orientation: text(node, "orientation"),
            width: number(node, "width")?,
            height: number(node, "height")?,
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            infinite: number::<u8>(node, "infinite")? == 1,
            layers: layers(node)?,
            tilesets: children(node, "tileset").map(tileset).collect::<Result<_, _>>()?,
        })
    })
}

pub(super) fn tileset_file(xml: &str) -> Result<Tileset, InputError> {
    document(xml, "tileset", tileset)
}

pub(super) fn template_file(xml: &str) -> Result<Object, InputError> {
    document(xml, "template", |node| children(node, "object").next().map_or(Ok(Object::default()), object))
}

fn layers(parent: Node<'_, '_>) -> Result<Vec<Layer>, InputError> {
    let is_layer = |node: &Node<'_, '_>| matches!(node.tag_name().name(), "layer" | "objectgroup" | "group");
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Node<'_, '_>) -> Result<Layer, InputError> {
    let mut layer = Layer {
        name: text(node, "name"),
        offsetx: number(node, "offsetx")?,
        offsety: number(node, "offsety")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        objects: children(node, "object").map(object).collect::<Result<_, _>>()?,
        layers: layers(node)?,
        ..Layer::default()
    };
    if let Some(holder) = children(node, "data").next() {
        let encoding = holder.attribute("encoding");
        layer.compression = text(holder, "compression");
        for chunk in children(holder, "chunk") {
            let (width, height) = (number(chunk, "width")?, number(chunk, "height")?);
            layer.chunks.push(Chunk {
                x: number(chunk, "x")?,
                y: number(chunk, "y")?,
                width,
                height,
                data: data(chunk, encoding)?,
            });
        }
        layer.data = Some(data(holder, encoding)?);
    }
    Ok(layer)
}

fn data(node: Node<'_, '_>, encoding: Option<&str>) -> Result<Data, InputError> {
    let content: String = node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    match encoding {
        None => children(node, "tile").map(|tile| number(tile, "gid")).collect::<Result<_, _>>().map(Data::Plain),
        Some("base64") => Ok(Data::Base64(content)),
        Some("csv") => {
            let content = narrow(&content);
            let cells =
                content.split(|c: char| c == ',' || c == ';' || c.is_whitespace()).filter(|cell| !cell.is_empty());
            let tile =
                |cell: &str| cell.parse().map_err(|_| error_at(node, format!("{} is not a tile number", quote(cell))));
            cells.map(tile).collect::<Result<_, _>>().map(Data::Plain)
        }
        Some(other) => Err(error_at(node, format!("the encoding {} is not supported", quote(other)))),
    }
}

fn object(node: Node<'_, '_>) -> Result<Object, InputError> {
    Ok(Object {
        name: text(node, "name"),
        r#type: text(node, "type"),
        class: text(node, "class"),
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: optional(node, "width")?,
        height: optional(node, "height")?,
        rotation: number(node, "rotation")?,
        gid: optional(node, "gid")?,
        template: node.attribute("template").map(str::to_owned),
    })
}

fn tileset(node: Node<'_, '_>) -> Result<Tileset, InputError> {
    let tile = |tile: Node<'_, '_>| {
        let properties = children(tile, "properties").flat_map(|list| children(list, "property"));
        let properties = properties.map(|node| Property { name: text(node, "name"), value: text(node, "value") });
        Ok(TileKind { id: number(tile, "id")?, properties: properties.collect() })
    };
    Ok(Tileset {
        firstgid: number(node, "firstgid")?,
        source: node.attribute("source").map(str::to_owned),
        tiles: children(node, "tile").map(tile).collect::<Result<_, InputError>>()?,
    })
}
