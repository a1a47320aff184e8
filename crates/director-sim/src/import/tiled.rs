//! Finds the walls, doors and marked rooms of a Tiled map.

use std::collections::{BTreeMap, BTreeSet};

use minmaxer_text::{InputError, fold, json, quote};

use super::sketch::{Area, Sketch, is_start};
use super::tmj::{Data, Layer, Map, Object, Template, Tileset};
use super::{Files, no_walls, tile_data, tmx};
use crate::grid::{Cell, Tile};

/// A layer, with the path and the pixel offset that its groups give it.
struct Placed<'a> {
    layer: &'a Layer,
    path: String,
    offset: [f64; 2],
}

/// A rectangle of tile numbers: a whole layer, or a chunk of one in an infinite map.
struct Block<'a> {
    owner: &'a Placed<'a>,
    area: Area,
    data: &'a Data,
}

pub(super) fn sketch(map: &Map, walls: &[&str], files: &mut Files<'_>) -> Result<Sketch, InputError> {
    if fold(&map.orientation) != "orthogonal" {
        return Err(InputError::new(format!(
            "the map is {}, and only orthogonal maps are supported",
            quote(&map.orientation)
        )));
    }
    if !(map.tilewidth >= 1.0 && map.tileheight >= 1.0) {
        return Err(InputError::new("`tilewidth` and `tileheight` must be 1 or more"));
    }
    let mut layers = Vec::new();
    flatten(&map.layers, "", [0.0; 2], &mut layers)?;
    let blocks: Vec<_> = layers.iter().flat_map(|placed| blocks(placed, map)).collect();
    let whole_map = (!map.infinite).then(|| [0.0, 0.0, f64::from(map.width), f64::from(map.height)]);
    let mut sketch = Sketch::around(blocks.iter().map(|block| block.area).chain(whole_map))?;

    let wall_layers = walls.iter().map(|name| blocks_named(name, &blocks)).find(|named| !named.is_empty());
    if let Some(wall_layers) = wall_layers {
        let chunks = blocks.iter().filter(|_| map.infinite).map(|block| block.area);
        whole_map.into_iter().chain(chunks).try_for_each(|area| sketch.paint(area, Tile::Floor))?;
        for block in wall_layers {
            block.filled(&mut sketch)?.into_iter().for_each(|(cell, _)| sketch.grid.tiles[cell] = Tile::Wall);
        }
    } else {
        let tilesets =
            map.tilesets.iter().map(|tileset| load_tileset(tileset, files)).collect::<Result<Vec<_>, _>>()?;
        paint_by_property(walls, &tilesets, &blocks, &mut sketch)?;
    }

    place_objects(&layers, map, files, &mut sketch)?;
    for block in blocks.iter().filter(|block| is_start(&fold(&block.owner.layer.name))) {
        let mut cells = block.filled(&mut sketch)?.into_iter().map(|(cell, _)| cell);
        sketch.start = sketch.start.or(cells.find(|&cell| sketch.grid.is_open(cell)));
    }
    Ok(sketch)
}

/// The tiles of the layers with this name, or in a group with this name.
fn blocks_named<'a, 'b>(name: &str, blocks: &'a [Block<'b>]) -> Vec<&'a Block<'b>> {
    let wanted = format!("/{}/", fold(name));
    let layers = blocks.chunk_by(|a, b| std::ptr::eq(a.owner, b.owner));
    layers.filter(|layer| format!("/{}/", fold(&layer[0].owner.path)).contains(&wanted)).flatten().collect()
}

/// Where no layer has a tile there is nothing to stand on, and a solid tile in any layer blocks.
fn paint_by_property(
    walls: &[&str],
    tilesets: &[Tileset],
    blocks: &[Block<'_>],
    sketch: &mut Sketch,
) -> Result<(), InputError> {
    let solid = walls.iter().find_map(|name| tiles_with(&fold(name), tilesets)).ok_or_else(|| {
        let properties = tilesets.iter().flat_map(|set| &set.tiles).flat_map(|tile| &tile.properties);
        let names = blocks.iter().map(|block| block.owner.layer.name.as_str());
        no_walls(walls, "tile layer or tile property", names.chain(properties.map(|it| it.name.as_str())).collect())
    })?;
    let mut blocked = vec![false; sketch.grid.tiles.len()];
    for block in blocks {
        for (cell, number) in block.filled(sketch)? {
            blocked[cell] |= solid.contains(&number);
            sketch.grid.tiles[cell] = if blocked[cell] { Tile::Wall } else { Tile::Floor };
        }
    }
    Ok(())
}

fn flatten<'a>(
    layers: &'a [Layer],
    group: &str,
    offset: [f64; 2],
    all: &mut Vec<Placed<'a>>,
) -> Result<(), InputError> {
    const MOST_LAYERS: usize = 10_000;
    const PATH_BYTES: usize = 4096;
    for layer in layers {
        let path =
            if group.is_empty() { layer.name.trim().to_owned() } else { format!("{group}/{}", layer.name.trim()) };
        minmaxer_text::limits::check_count("layers", all.len() + 1, MOST_LAYERS)?;
        minmaxer_text::limits::check_size("a layer's name with its groups'", path.len(), PATH_BYTES)?;
        let offset = [offset[0] + layer.offsetx, offset[1] + layer.offsety];
        flatten(&layer.layers, &path, offset, all)?;
        all.push(Placed { layer, path, offset });
    }
    Ok(())
}

fn blocks<'a>(owner: &'a Placed<'a>, map: &Map) -> Vec<Block<'a>> {
    let layer = owner.layer;
    let [left, top] = [(owner.offset[0] / map.tilewidth).round(), (owner.offset[1] / map.tileheight).round()];
    let block = |x: i32, y: i32, width: u32, height: u32, data| {
        let (x, y) = (left + f64::from(x), top + f64::from(y));
        Block { owner, area: [x, y, x + f64::from(width), y + f64::from(height)], data }
    };
    let whole = layer.data.iter().filter(|_| !map.infinite).map(|data| block(0, 0, layer.width, layer.height, data));
    whole
        .chain(layer.chunks.iter().map(|chunk| block(chunk.x, chunk.y, chunk.width, chunk.height, &chunk.data)))
        .collect()
}

impl Block<'_> {
    /// The cells that have a tile, each with its number.
    fn filled(&self, sketch: &mut Sketch) -> Result<Vec<(Cell, u32)>, InputError> {
        let count = ((self.area[2] - self.area[0]) * (self.area[3] - self.area[1])) as usize;
        let cells = sketch.cells(self.area)?;
        let tiles = tile_data::tiles(self.data, &self.owner.layer.compression, count)
            .map_err(|cause| InputError::new(format!("layer {} {cause}", quote(&self.owner.path))))?;
        Ok(cells.into_iter().zip(tiles).filter(|&(_, number)| number != 0).collect())
    }
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn load_tileset(tileset: &Tileset, files: &mut Files<'_>) -> Result<Tileset, InputError> {
    // A source that starts with a colon is built into Tiled.
    let Some(path) = tileset.source.as_ref().filter(|path| !path.starts_with(':')) else { return Ok(tileset.clone()) };
    let loaded = files.parse(path, |text| if is_xml(text) { tmx::tileset_file(text) } else { json::parse(text) })?;
    Ok(Tileset { firstgid: tileset.firstgid, ..loaded })
}

/// The numbers of the tiles that have a property set, or `None` if no tile has such a property.
fn tiles_with(property: &str, tilesets: &[Tileset]) -> Option<BTreeSet<u32>> {
    let mut solid = None;
    for (tileset, tile) in tilesets.iter().flat_map(|set| set.tiles.iter().map(move |tile| (set, tile))) {
        if let Some(found) = tile.properties.iter().find(|found| fold(&found.name) == property) {
            solid
                .get_or_insert_with(BTreeSet::new)
                .extend(found.is_set().then(|| tileset.firstgid.saturating_add(tile.id)));
        }
    }
    solid
}

fn place_objects(
    layers: &[Placed<'_>],
    map: &Map,
    files: &mut Files<'_>,
    sketch: &mut Sketch,
) -> Result<(), InputError> {
    let mut templates = BTreeMap::new();
    let plain = Object::default();
    for (placed, object) in layers.iter().flat_map(|placed| placed.layer.objects.iter().map(move |it| (placed, it))) {
        if let Some(path) = object.template.as_ref().filter(|&path| !templates.contains_key(path)) {
            let from_json = |text: &str| json::parse(text).map(|template: Template| template.object);
            templates.insert(
                path,
                files.parse(path, |text| if is_xml(text) { tmx::template_file(text) } else { from_json(text) })?,
            );
        }
        let template = object.template.as_ref().and_then(|path| templates.get(path)).unwrap_or(&plain);
        let classes = [&object.class, &object.r#type, &template.class, &template.r#type];
        let Some(class) = classes.into_iter().find(|class| !class.is_empty()) else { continue };
        let name = if object.name.is_empty() { &template.name } else { &object.name };
        let [left, top, right, bottom] = bounds(object, template);
        let ([x, y], [width, height]) = (placed.offset, [map.tilewidth, map.tileheight]);
        sketch.place(
            class,
            name,
            [(left + x) / width, (top + y) / height, (right + x) / width, (bottom + y) / height],
        )?;
    }
    Ok(())
}

/// The upright box around an object, in pixels. A tile object hangs from its bottom left corner.
fn bounds(object: &Object, template: &Object) -> Area {
    let (width, height) =
        (object.width.or(template.width).unwrap_or(0.0), object.height.or(template.height).unwrap_or(0.0));
    let height = if object.gid.or(template.gid).is_some() { -height } else { height };
    let (sin, cos) = libm::sincos(object.rotation.to_radians());
    let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]];
    let corners = corners.map(|[x, y]| [object.x + x * cos - y * sin, object.y + x * sin + y * cos]);
    let grow =
        |[left, top, right, bottom]: Area, [x, y]: [f64; 2]| [left.min(x), top.min(y), right.max(x), bottom.max(y)];
    corners.into_iter().fold([object.x, object.y, object.x, object.y], grow)
}
