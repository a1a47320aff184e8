//! Finds the walls, doors and marked rooms of an LDtk project, with all its levels on one floor.

use std::collections::BTreeMap;

use minmaxer_text::{InputError, canonical, json, limits::check_count, quote};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::files::Files;
use super::shape::{Area, Shape};
use super::sketch::{Sketch, no_walls};
use crate::grid::Tile;

const MOST_LEVELS: usize = 10_000;

/// A project, or one of its worlds.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct World {
    world_layout: Option<String>,
    levels: Option<Vec<LdtkLevel>>,
    worlds: Vec<World>,
    defs: Definitions,
    json_version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    /// Before LDtk 0.8, values count from 1 in the order of the list.
    value: Option<u32>,
    identifier: Option<String>,
}

/// What LDtk calls a level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LdtkLevel {
    identifier: String,
    #[serde(default)]
    world_x: f64,
    #[serde(default)]
    world_y: f64,
    #[serde(default)]
    world_depth: i64,
    px_wid: f64,
    px_hei: f64,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u32,
    #[serde(rename = "__cHei")]
    height: u32,
    #[serde(rename = "__gridSize")]
    grid_size: u32,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(default)]
    int_grid_csv: Vec<u32>,
    /// What LDtk wrote before 0.8 in place of `int_grid_csv`: the cells that are set.
    int_grid: Option<Vec<SetCell>>,
    #[serde(default)]
    grid_tiles: Vec<PlacedTile>,
    #[serde(default)]
    auto_layer_tiles: Vec<PlacedTile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SetCell {
    coord_id: u32,
    /// Counts from 0.
    v: u32,
}

#[derive(Deserialize)]
struct PlacedTile {
    px: [f64; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    class: String,
    #[serde(default, rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
    #[serde(default)]
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__value")]
    value: Box<RawValue>,
}

/// The layer that holds the walls, and if only one of its values is a wall, that value.
struct Walls {
    layer: String,
    value: Option<u32>,
    grid_size: f64,
}

impl LdtkLevel {
    fn layers(&self) -> &[Layer] {
        self.layer_instances.as_deref().unwrap_or_default()
    }

    /// A box in pixels from the level's corner, in tiles of the world.
    fn area(&self, [x, y]: [f64; 2], [width, height]: [f64; 2], walls: &Walls) -> Area {
        let size = walls.grid_size;
        let [left, top] = [(self.world_x / size).round() + x / size, (self.world_y / size).round() + y / size];
        [left, top, left + width / size, top + height / size]
    }

    fn whole(&self, walls: &Walls) -> Area {
        self.area([0.0; 2], [self.px_wid, self.px_hei], walls)
    }
}

pub(super) fn sketch(text: &str, walls: &[&str], files: &mut Files<'_>) -> Result<Sketch, InputError> {
    let mut project: World = json::parse(text)?;
    if project.levels.is_none() {
        project.levels = Some(vec![json::parse(text)?]);
    }
    let definitions = std::mem::take(&mut project.defs);
    let others = std::mem::take(&mut project.worlds);
    let mut floors = Vec::new();
    for world in std::iter::once(project).chain(others) {
        floors.extend(world.floors(files)?);
    }
    check_count("levels", floors.iter().map(Vec::len).sum(), MOST_LEVELS)?;
    let walls = find_walls(walls, &definitions, &floors)?;
    let stages = set_side_by_side(floors, walls.grid_size);

    let mut sketch = Sketch::around(stages.iter().map(|stage| stage.whole(&walls)))?;
    for (zone, stage) in (0..).zip(&stages) {
        for cell in sketch.cells(stage.whole(&walls))? {
            sketch.grid.tiles[cell] = Tile::Floor;
            sketch.zone[cell] = zone;
        }
    }
    for stage in &stages {
        for layer in stage.layers().iter().filter(|layer| layer.name == walls.layer) {
            paint_walls(stage, layer, &walls, &mut sketch)?;
        }
    }
    for (stage, layer) in stages.iter().flat_map(|stage| stage.layers().iter().map(move |layer| (stage, layer))) {
        for Entity { class, pivot, px, width, height, field_instances } in &layer.entity_instances {
            let corner = [layer.offset_x + px[0] - pivot[0] * width, layer.offset_y + px[1] - pivot[1] * height];
            let name_field =
                field_instances.iter().find(|field| matches!(canonical(&field.name).as_str(), "name" | "id"));
            let name: Option<String> = name_field.and_then(|field| serde_json::from_str(field.value.get()).ok());
            sketch.place(
                class,
                &name.unwrap_or_default(),
                Shape::upright(stage.area(corner, [*width, *height], &walls)),
            )?;
        }
    }
    Ok(sketch)
}

impl World {
    /// The levels, loaded and given their places, by depth.
    fn floors(self, files: &mut Files<'_>) -> Result<Vec<Vec<LdtkLevel>>, InputError> {
        let mut floors = BTreeMap::<_, Vec<_>>::new();
        let mut along = 0.0;
        // Before LDtk 0.6 there was no world, and each level stood alone.
        let has_no_world = self.world_layout.is_none() && self.json_version.starts_with("0.");
        for (index, mut stage) in (0..).zip(self.levels.unwrap_or_default()) {
            if stage.layer_instances.is_none() {
                let missing =
                    || InputError::new(format!("level {} has no layers and names no file", quote(&stage.identifier)));
                let outside: LdtkLevel =
                    files.parse(stage.external_rel_path.as_ref().ok_or_else(missing)?, json::parse)?;
                stage.layer_instances = outside.layer_instances;
            }
            // Linear layouts store no positions: each level follows the one before.
            (stage.world_x, stage.world_y, along) = match self.world_layout.as_deref() {
                Some("LinearHorizontal") => (along, 0.0, along + stage.px_wid),
                Some("LinearVertical") => (0.0, along, along + stage.px_hei),
                _ => (stage.world_x, stage.world_y, along),
            };
            floors.entry(if has_no_world { index } else { stage.world_depth }).or_default().push(stage);
        }
        Ok(floors.into_values().collect())
    }
}

/// Each further depth or world goes to the right of the one before, with a gap, so that nothing links them.
fn set_side_by_side(floors: Vec<Vec<LdtkLevel>>, grid_size: f64) -> Vec<LdtkLevel> {
    let mut stages = Vec::new();
    let mut free_from = None;
    for mut floor in floors {
        let left = floor.iter().map(|stage| stage.world_x).fold(f64::INFINITY, f64::min);
        let shift = free_from.map_or(0.0, |free_from| free_from - left);
        for stage in &mut floor {
            stage.world_x += shift;
        }
        free_from = floor.iter().map(|stage| stage.world_x + stage.px_wid + 4.0 * grid_size).reduce(f64::max);
        stages.append(&mut floor);
    }
    stages
}

fn find_walls(names: &[&str], definitions: &Definitions, floors: &[Vec<LdtkLevel>]) -> Result<Walls, InputError> {
    let layers = || floors.iter().flatten().flat_map(LdtkLevel::layers).filter(|layer| layer.kind != "Entities");
    let values = || {
        let values =
            definitions.layers.iter().flat_map(|layer| (1..).zip(&layer.int_grid_values).map(move |it| (layer, it)));
        values.filter_map(|(layer, (place, it))| Some((layer, it.identifier.as_deref()?, it.value.unwrap_or(place))))
    };
    let found = names.iter().map(|name| canonical(name)).find_map(|wanted| {
        layers().find(|layer| canonical(&layer.name) == wanted).map(|layer| (layer, None)).or_else(|| {
            let (owner, _, value) = values().find(|(_, name, _)| canonical(name) == wanted)?;
            Some((layers().find(|layer| layer.name == owner.identifier)?, Some(value)))
        })
    });
    match found {
        Some((layer, _)) if layer.grid_size == 0 => {
            Err(InputError::new(format!("layer {} has a grid size of 0", quote(&layer.name))))
        }
        Some((layer, value)) => Ok(Walls { layer: layer.name.clone(), value, grid_size: layer.grid_size.into() }),
        None => {
            let known = layers().map(|layer| layer.name.as_str()).chain(values().map(|(_, name, _)| name));
            Err(no_walls(names, "layer or IntGrid value", known.collect()))
        }
    }
}

fn paint_walls(stage: &LdtkLevel, layer: &Layer, walls: &Walls, sketch: &mut Sketch) -> Result<(), InputError> {
    let size = walls.grid_size;
    let mut paint = |[x, y]: [f64; 2]| {
        sketch.paint(stage.area([x + layer.offset_x, y + layer.offset_y], [size; 2], walls), Tile::Wall)
    };
    if layer.kind != "IntGrid" {
        return layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).try_for_each(|tile| paint(tile.px));
    }
    let is_wall = |value: u32| walls.value.map_or(value != 0, |wall| value == wall);
    let place = |at: u32| [at % layer.width.max(1), at / layer.width.max(1)].map(|at| f64::from(at) * size);
    if let Some(cells) = layer.int_grid.as_ref().filter(|_| layer.int_grid_csv.is_empty()) {
        return cells
            .iter()
            .filter(|cell| is_wall(cell.v.saturating_add(1)))
            .try_for_each(|cell| paint(place(cell.coord_id)));
    }
    let found = layer.int_grid_csv.len() as u64;
    let count = u64::from(layer.width) * u64::from(layer.height);
    if found != count {
        let [layer, level] = [&layer.name, &stage.identifier].map(|name| quote(name));
        return Err(InputError::new(format!(
            "layer {layer} of level {level} has {found} cells, but its size calls for {count}"
        )));
    }
    (0..).zip(&layer.int_grid_csv).filter(|&(_, &value)| is_wall(value)).try_for_each(|(at, _)| paint(place(at)))
}
