//! The true state of a game as pixels.

use minmaxer_wars_engine::{FACILITY_SIZE, Map, Point, Side, VEHICLE_RADIUS, WORLD_SIZE, World};

type Colour = [u8; 3];

pub const SIDE: usize = 512;
const PIXEL: f64 = WORLD_SIZE / SIDE as f64;
const TERRAIN: [Colour; 3] = [[238, 240, 228], [211, 197, 162], [198, 221, 184]];
const CLOUD: Colour = [107, 127, 153];
/// By weather.
const CLOUD_OPACITY: [f64; 3] = [0.0, 0.12, 0.3];
const NEUTRAL: Colour = [117, 124, 142];
const SIDES: [Colour; 2] = [[31, 86, 214], [207, 52, 32]];
/// By side and type: blues and reds, as in the web viewer.
const VEHICLES: [[Colour; 5]; 2] = [
    [[95, 147, 184], [0, 155, 208], [112, 72, 232], [31, 99, 240], [18, 42, 117]],
    [[185, 138, 102], [232, 138, 0], [217, 44, 140], [226, 59, 34], [125, 20, 14]],
];
/// Of facilities and strikes.
const TINT: f64 = 0.3;

/// Row by row, in player 1's frame.
pub fn paint(world: &World) -> Vec<Colour> {
    let ground = |pixel: usize| {
        let (x, y) = Map::cell(centre_of(pixel % SIDE, pixel / SIDE));
        blend(TERRAIN[world.map().terrain[x][y] as usize], CLOUD, CLOUD_OPACITY[world.map().weather[x][y] as usize])
    };
    let mut pixels: Vec<Colour> = (0..SIDE * SIDE).map(ground).collect();
    for facility in world.facilities() {
        let colour = facility.owner.map_or(NEUTRAL, |owner| SIDES[owner as usize]);
        for (pixel, _) in square(facility.centre(), FACILITY_SIZE / 2.0) {
            pixels[pixel] = blend(pixels[pixel], colour, TINT);
        }
    }
    let radius = world.constants().strike_radius;
    for side in Side::BOTH {
        let Some(strike) = world.player(side).strike else { continue };
        for (pixel, _) in square(strike.at, radius).filter(|(_, at)| at.distance(strike.at) <= radius) {
            pixels[pixel] = blend(pixels[pixel], SIDES[side as usize], TINT);
        }
    }
    for is_aerial in [false, true] {
        for unit in world.vehicles().filter(|unit| unit.kind.is_aerial() == is_aerial) {
            for (pixel, _) in square(unit.position, VEHICLE_RADIUS) {
                pixels[pixel] = VEHICLES[unit.side as usize][unit.kind as usize];
            }
        }
    }
    pixels
}

fn centre_of(x: usize, y: usize) -> Point {
    Point::new(x as f64 + 0.5, y as f64 + 0.5) * PIXEL
}

/// The pixels within `reach` of a point on both axes, each with its place.
fn square(centre: Point, reach: f64) -> impl Iterator<Item = (usize, Point)> {
    let edge = |at: f64| ((at / PIXEL).round() as usize).min(SIDE);
    let span = move |at: f64| edge(at - reach)..edge(at + reach);
    span(centre.y).flat_map(move |y| span(centre.x).map(move |x| (y * SIDE + x, centre_of(x, y))))
}

fn blend(under: Colour, over: Colour, opacity: f64) -> Colour {
    std::array::from_fn(|channel| {
        (f64::from(under[channel]) * (1.0 - opacity) + f64::from(over[channel]) * opacity) as u8
    })
}
