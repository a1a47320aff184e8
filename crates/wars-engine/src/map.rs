//! Terrain and weather.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::random::Random;
use crate::{Constants, Factors, MAP_CELL, MAP_CELLS, Point, VehicleType};

const CELLS: usize = MAP_CELLS * MAP_CELLS;
/// The pitch, in cells, of the smooth part of the noise.
const NOISE_PITCH: usize = 6;
/// The shares of the cells that each class covers on the six official maps.
const SWAMP_SHARE: Range<f64> = 0.006..0.078;
const FOREST_SHARE: Range<f64> = 0.21..0.32;
const RAIN_SHARE: Range<f64> = 0.002..0.08;
const CLOUD_SHARE: Range<f64> = 0.11..0.63;

/// What ground vehicles drive on, numbered as in the contest protocol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all(serialize = "lowercase", deserialize = "UPPERCASE"))]
pub enum Terrain {
    /// No effect.
    #[default]
    Plain,
    /// Slows.
    Swamp,
    /// Slows a little, and hides.
    Forest,
}

/// What aircraft fly in, numbered as in the contest protocol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all(serialize = "lowercase", deserialize = "UPPERCASE"))]
pub enum Weather {
    /// No effect.
    #[default]
    Clear,
    /// Slows and hides a little.
    Cloud,
    /// Slows and hides.
    Rain,
}

/// Both maps, indexed `[x][y]`. A generated map looks the same from both sides; the default is all plain and clear.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Map {
    /// For ground vehicles.
    pub terrain: [[Terrain; MAP_CELLS]; MAP_CELLS],
    /// For aircraft.
    pub weather: [[Weather; MAP_CELLS]; MAP_CELLS],
}

impl Map {
    /// The cell under a point, as `(x, y)`; the nearest cell if the point is outside the world.
    #[inline]
    pub fn cell(point: Point) -> (usize, usize) {
        let index = |value: f64| ((value / MAP_CELL) as i32).clamp(0, MAP_CELLS as i32 - 1) as usize;
        (index(point.x), index(point.y))
    }

    /// The factors that act on a vehicle at a point.
    #[inline]
    pub fn factors<'a>(&self, constants: &'a Constants, kind: VehicleType, at: Point) -> &'a Factors {
        let (x, y) = Self::cell(at);
        if kind.is_aerial() {
            &constants.weather[self.weather[x][y] as usize]
        } else {
            &constants.terrain[self.terrain[x][y] as usize]
        }
    }

    /// How far a vehicle sees from a point.
    #[inline]
    pub fn sight(&self, constants: &Constants, kind: VehicleType, at: Point) -> f64 {
        constants.stats(kind).vision * self.factors(constants, kind, at).vision
    }

    /// The official generator is unknown. This one matches the shares and the patchiness of its maps.
    pub(crate) fn generate(random: &mut Random) -> Self {
        Self {
            terrain: layer(random, [(Terrain::Swamp, SWAMP_SHARE), (Terrain::Forest, FOREST_SHARE)]),
            weather: layer(random, [(Weather::Rain, RAIN_SHARE), (Weather::Cloud, CLOUD_SHARE)]),
        }
    }
}

/// Gives the highest cells of a noise to the first class and the next highest to the second, in mirrored pairs.
fn layer<T: Copy + Default>(random: &mut Random, classes: [(T, Range<f64>); 2]) -> [[T; MAP_CELLS]; MAP_CELLS] {
    let heights = noise(random);
    let mut ranked: Vec<usize> = (0..heights.len()).collect();
    ranked.sort_by(|&a, &b| heights[b].total_cmp(&heights[a]));
    let mut ranked = ranked.into_iter();
    let mut layer = [[T::default(); MAP_CELLS]; MAP_CELLS];
    for (class, share) in classes {
        let count = (random.between(share.start, share.end) * heights.len() as f64).round() as usize;
        for cell in ranked.by_ref().take(count).flat_map(|cell| [cell, CELLS - 1 - cell]) {
            layer[cell / MAP_CELLS][cell % MAP_CELLS] = class;
        }
    }
    layer
}

/// A height for each cell of the map's left half: smooth noise plus speckle of the same variance.
fn noise(random: &mut Random) -> Vec<f64> {
    const KNOTS: usize = MAP_CELLS / NOISE_PITCH + 2;
    let lattice: [[f64; KNOTS]; KNOTS] = std::array::from_fn(|_| std::array::from_fn(|_| random.normal()));
    let split = |index: usize| (index / NOISE_PITCH, (index % NOISE_PITCH) as f64 / NOISE_PITCH as f64);
    let blend = |a: f64, b: f64, share: f64| a + (b - a) * share;
    // Linear interpolation leaves two thirds of the variance along each axis.
    let speckle = 2.0 / 3.0;
    (0..CELLS / 2)
        .map(|cell| {
            let (x, u) = split(cell / MAP_CELLS);
            let (y, v) = split(cell % MAP_CELLS);
            let column = |x: usize| blend(lattice[x][y], lattice[x][y + 1], v);
            blend(column(x), column(x + 1), u) + speckle * random.normal()
        })
        .collect()
}
