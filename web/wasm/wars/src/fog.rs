//! The ground that a side has in sight, as a picture.

use minmaxer_wars_engine::{Side, WORLD_SIZE, World};

const PIXELS: usize = 256;
const SCALE: f64 = PIXELS as f64 / WORLD_SIZE;

/// Row by row, 1 where a pixel is within some vehicle's sight. Empty if the game has no fog.
pub fn sight(world: &World, side: Side) -> Vec<u8> {
    if !world.constants().fog {
        return Vec::new();
    }
    let mut picture = vec![0; PIXELS * PIXELS];
    let pixel = |at: f64| ((at + 0.5) as usize).min(PIXELS);
    for unit in world.vehicles().filter(|unit| unit.side == side) {
        let radius = world.map().sight(world.constants(), unit.kind, unit.position) * SCALE;
        let centre = unit.position * SCALE;
        for row in pixel(centre.y - radius)..pixel(centre.y + radius) {
            let half = (radius * radius - (row as f64 + 0.5 - centre.y).powi(2)).max(0.0).sqrt();
            picture[row * PIXELS..][pixel(centre.x - half)..pixel(centre.x + half)].fill(1);
        }
    }
    picture
}
