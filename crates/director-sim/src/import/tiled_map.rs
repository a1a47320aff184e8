//! Finds the walls, doors and marked rooms of a Tiled map.

use std::collections::BTreeSet;
use std::rc::Rc;

use minmaxer_text::{InputError, canonical, quote};
use tiled::{
    LayerTile, LayerType, Object, ObjectAlignment, ObjectLayer, ObjectShape, Orientation, PropertyValue, TileLayer,
};

use super::files::Files;
use super::shape::{Area, Point, Shape};
use super::sketch::{Sketch, is_marker, is_start, no_walls};
use super::tiled_loader::{self, Loaded};
use crate::grid::{Cell, Tile};

/// Characters of a layer's name that count.
const LONGEST_NAME: usize = 256;

/// A layer, with the names and the pixel offset that it and its groups have.
struct Placed<Layer> {
    layer: Layer,
    names: Vec<Rc<str>>,
    offset: Point,
}

impl<Layer> Placed<Layer> {
    /// Whether it has this name, or is in a group that has. The name may be a path such as `ground/walls`.
    fn is_named(&self, name: &str) -> bool {
        let path: Vec<_> = self.names.iter().map(|name| canonical(name)).collect();
        format!("/{}/", path.join("/")).contains(&format!("/{}/", canonical(name)))
    }
}

struct Layers<'a> {
    loaded: &'a Loaded,
    tile_size: Point,
    tiles: Vec<Placed<TileLayer<'a>>>,
    objects: Vec<Placed<ObjectLayer<'a>>>,
}

pub(super) fn sketch(text: &str, walls: &[&str], files: &mut Files<'_>) -> Result<Sketch, InputError> {
    let loaded = tiled_loader::load(text, files)?;
    let map = &loaded.map;
    if map.orientation != Orientation::Orthogonal {
        let kind = quote(&map.orientation.to_string());
        return Err(InputError::new(format!("the map is {kind}, and only orthogonal maps are supported")));
    }
    if map.tile_width == 0 || map.tile_height == 0 {
        return Err(InputError::new("`tilewidth` and `tileheight` must be 1 or more"));
    }
    let tile_size = [map.tile_width, map.tile_height].map(f64::from);
    let mut layers = Layers { loaded: &loaded, tile_size, tiles: Vec::new(), objects: Vec::new() };
    layers.gather(map.layers(), &[], [0.0; 2]);
    let blocks: Vec<_> = layers.tiles.iter().map(|placed| layers.area(placed)).collect();
    let floor =
        if map.width > 0 { vec![[0.0, 0.0, f64::from(map.width), f64::from(map.height)]] } else { blocks.clone() };
    let mut sketch = Sketch::around(blocks.into_iter().chain(floor.iter().copied()))?;

    if let Some(cells) = layers.wall_cells(walls, &mut sketch)? {
        for area in floor {
            sketch.paint(area, Tile::Floor)?;
        }
        for cell in cells {
            sketch.grid.tiles[cell] = Tile::Wall;
        }
    } else {
        layers.paint_by_property(walls, &mut sketch)?;
    }
    for placed in &layers.objects {
        for object in placed.layer.objects() {
            sketch.place(&layers.class(&object)?, &object.name, layers.shape(&object, placed.offset))?;
        }
    }
    let starts =
        layers.tiles.iter().filter(|placed| placed.names.last().is_some_and(|name| is_start(&canonical(name))));
    for placed in starts {
        let mut cells = layers.filled(placed, &mut sketch)?.into_iter().map(|(cell, _)| cell);
        sketch.start = sketch.start.or(cells.find(|&cell| sketch.grid.is_open(cell)));
    }
    Ok(sketch)
}

impl<'a> Layers<'a> {
    fn gather(&mut self, layers: impl Iterator<Item = tiled::Layer<'a>>, groups: &[Rc<str>], offset: Point) {
        for layer in layers {
            let names: Vec<_> = groups.iter().cloned().chain(name_of(&layer)).collect();
            let offset = [offset[0] + f64::from(layer.offset_x), offset[1] + f64::from(layer.offset_y)];
            match layer.layer_type() {
                LayerType::Tiles(layer) => self.tiles.push(Placed { layer, names, offset }),
                LayerType::Objects(layer) => self.objects.push(Placed { layer, names, offset }),
                LayerType::Group(group) => self.gather(group.layers(), &names, offset),
                LayerType::Image(_) => {}
            }
        }
    }

    fn area(&self, placed: &Placed<TileLayer<'a>>) -> Area {
        let [left, top] = [0, 1].map(|axis| (placed.offset[axis] / self.tile_size[axis]).round());
        let [width, height] = [placed.layer.width(), placed.layer.height()].map(|side| f64::from(side.unwrap_or(0)));
        [left, top, left + width, top + height]
    }

    /// The cells that have a tile, each with its tile.
    fn filled(
        &self,
        placed: &Placed<TileLayer<'a>>,
        sketch: &mut Sketch,
    ) -> Result<Vec<(Cell, LayerTile<'a>)>, InputError> {
        let width = placed.layer.width().unwrap_or(1) as i32;
        let cells = (0..).zip(sketch.cells(self.area(placed))?);
        Ok(cells.filter_map(|(at, cell)| Some((cell, placed.layer.get_tile(at % width, at / width)?))).collect())
    }

    fn has_objects_named(&self, name: &str) -> bool {
        self.objects.iter().any(|placed| placed.is_named(name) && placed.layer.objects().len() > 0)
    }

    fn has_tiles_named(&self, name: &str) -> bool {
        self.tiles.iter().any(|placed| placed.is_named(name))
    }

    /// The cells that the layers of the first of these names cover, if any layer has one of the names.
    fn wall_cells(&self, names: &[&str], sketch: &mut Sketch) -> Result<Option<BTreeSet<Cell>>, InputError> {
        let Some(name) = names.iter().find(|name| self.has_tiles_named(name) || self.has_objects_named(name)) else {
            return Ok(None);
        };
        let cells = self.covered_by(name, sketch)?;
        // Shapes may be all the walls, with tiles as their picture, or only the furniture between walls of tiles.
        let rival = names.iter().find(|rival| self.has_tiles_named(rival)).filter(|_| !self.has_tiles_named(name));
        if let Some(rival) = rival
            && !self.covered_by(rival, sketch)?.is_subset(&cells)
        {
            let is_either = |found: &&str| [name, rival].iter().any(|name| canonical(found) == **name);
            return Err(no_walls(names, "layer", self.names().filter(is_either).collect()));
        }
        Ok(Some(cells))
    }

    fn covered_by(&self, name: &str, sketch: &mut Sketch) -> Result<BTreeSet<Cell>, InputError> {
        let mut cells = Vec::new();
        for placed in self.tiles.iter().filter(|placed| placed.is_named(name)) {
            cells.extend(self.filled(placed, sketch)?.into_iter().map(|(cell, _)| cell));
        }
        for placed in self.objects.iter().filter(|placed| placed.is_named(name)) {
            for object in placed.layer.objects() {
                let shape = self.shape(&object, placed.offset);
                let [left, top, right, bottom] = shape.bounds();
                if (left < right || top < bottom) && !is_marker(&self.class(&object)?) {
                    cells.extend(sketch.cells_of(&shape)?);
                }
            }
        }
        Ok(cells.into_iter().collect())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let paths =
            self.tiles.iter().map(|placed| &placed.names).chain(self.objects.iter().map(|placed| &placed.names));
        paths.filter_map(|names| names.last().map(|name| &**name))
    }

    /// Where no layer has a tile there is nothing to stand on, and a solid tile in any layer blocks.
    fn paint_by_property(&self, walls: &[&str], sketch: &mut Sketch) -> Result<(), InputError> {
        let tilesets = self.loaded.map.tilesets();
        for tileset in tilesets {
            self.loaded.need(tileset)?;
        }
        let mut properties = Vec::new();
        for (index, tileset) in tilesets.iter().enumerate() {
            for (id, tile) in tileset.tiles() {
                properties
                    .extend(tile.properties.iter().map(|(name, value)| (name.clone(), is_set(value), (index, id))));
            }
        }
        let known = || properties.iter().map(|(name, ..)| name.as_str());
        let wanted =
            walls.iter().map(|name| canonical(name)).find(|wanted| known().any(|name| canonical(name) == *wanted));
        let wanted =
            wanted.ok_or_else(|| no_walls(walls, "layer or tile property", self.names().chain(known()).collect()))?;
        let solid: BTreeSet<_> = properties
            .iter()
            .filter(|(name, is_set, _)| *is_set && canonical(name) == wanted)
            .map(|&(.., tile)| tile)
            .collect();

        let mut blocked = vec![false; sketch.grid.tiles.len()];
        for placed in &self.tiles {
            for (cell, tile) in self.filled(placed, sketch)? {
                blocked[cell] |= solid.contains(&(tile.tileset_index(), tile.id()));
                sketch.grid.tiles[cell] = if blocked[cell] { Tile::Wall } else { Tile::Floor };
            }
        }
        Ok(())
    }

    /// An object's class, or else that of its tile.
    fn class(&self, object: &Object<'a>) -> Result<String, InputError> {
        let Some(tile) = object.get_tile().filter(|_| object.user_type.is_empty()) else {
            return Ok(object.user_type.clone());
        };
        self.loaded.need(tile.get_tileset())?;
        Ok(tile.get_tile().map(|tile| tile.user_type.clone()).unwrap_or_default())
    }

    fn shape(&self, object: &Object<'a>, offset: Point) -> Shape {
        let points = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| [x.into(), y.into()]).collect();
        let outline = match object.shape {
            ObjectShape::Polygon { points: ref corners } => Shape::polygon(points(corners)),
            ObjectShape::Polyline { points: ref corners } => Shape::line(points(corners)),
            ObjectShape::Ellipse { width, height } => Shape::ellipse(width.into(), height.into()),
            ObjectShape::Rect { width, height } => {
                let [across, down] =
                    object.get_tile().map_or([0.0; 2], |tile| anchor(tile.get_tileset().object_alignment));
                let [width, height] = [width, height].map(f64::from);
                Shape::upright([-across * width, -down * height, (1.0 - across) * width, (1.0 - down) * height])
            }
            _ => Shape::upright([0.0; 4]),
        };
        let (sin, cos) = libm::sincos(f64::from(object.rotation).to_radians());
        let [left, top] = [offset[0] + f64::from(object.x), offset[1] + f64::from(object.y)];
        let [width, height] = self.tile_size;
        outline.moved(|[x, y]| [(left + x * cos - y * sin) / width, (top + x * sin + y * cos) / height])
    }
}

/// A layer's name, unless it has none.
fn name_of(layer: &tiled::Layer<'_>) -> Option<Rc<str>> {
    Some(layer.name.trim().chars().take(LONGEST_NAME).collect::<String>().into())
        .filter(|name: &Rc<str>| !name.is_empty())
}

/// The point of a tile object that its position gives, as shares of its width and height.
fn anchor(alignment: ObjectAlignment) -> Point {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}

/// Every property reaches the crate as text, whatever its type.
fn is_set(value: &PropertyValue) -> bool {
    !matches!(value, PropertyValue::StringValue(text) if matches!(canonical(text).as_str(), "false" | "no" | "0" | "0.0" | "null"))
}
