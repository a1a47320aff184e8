//! Who sees whom under fog of war.

use super::World;
use super::fleet::NOBODY;
use crate::vehicle::ones;
use crate::{MAP_CELLS, Map, Point, Side, VehicleId};

/// The watchers in one map cell: their bounding box, and the best sight among them.
#[derive(Clone, Copy, Debug, Default)]
struct Post {
    from: Point,
    to: Point,
    sight: f64,
    first: VehicleId,
}

/// One side's watchers, filed by cell, and who last saw each enemy, since that one usually still does.
#[derive(Clone, Debug, Default)]
pub(super) struct Watch {
    posts: Vec<Post>,
    /// For each column of cells, the rows that have a post.
    manned: [u32; MAP_CELLS],
    longest_sight: f64,
    /// By a watcher's id: its sight, and the next watcher of its post.
    watchers: Vec<(f64, VehicleId)>,
    /// By an enemy's id.
    witness: Vec<VehicleId>,
}

impl Watch {
    pub fn post(&mut self, world: &World, side: Side) {
        let fleet = &world.fleet;
        self.posts.resize(MAP_CELLS * MAP_CELLS, Post::default());
        self.watchers.resize(fleet.side.len(), (0.0, NOBODY));
        self.witness.resize(fleet.side.len(), NOBODY);
        self.manned = [0; MAP_CELLS];
        self.longest_sight = 0.0;
        for &id in fleet.live.iter().filter(|&&id| fleet.side[id as usize] == side) {
            let at = fleet.position[id as usize];
            let sight = world.map().sight(world.constants(), fleet.kind[id as usize], at);
            let (x, y) = Map::cell(at);
            let post = &mut self.posts[x * MAP_CELLS + y];
            if self.manned[x] >> y & 1 == 0 {
                self.manned[x] |= 1 << y;
                *post = Post { from: at, to: at, sight, first: NOBODY };
            }
            post.from = Point::new(least(post.from.x, at.x), least(post.from.y, at.y));
            post.to = Point::new(most(post.to.x, at.x), most(post.to.y, at.y));
            post.sight = most(post.sight, sight);
            self.longest_sight = most(self.longest_sight, sight);
            self.watchers[id as usize] = (sight, std::mem::replace(&mut post.first, id));
        }
    }

    /// Whether the side that was last [posted](Watch::post) sees an enemy.
    pub fn sees(&mut self, world: &World, enemy: VehicleId) -> bool {
        let fleet = &world.fleet;
        let at = fleet.position[enemy as usize];
        let stealth = world.map().factors(world.constants(), fleet.kind[enemy as usize], at).stealth;
        let within = |from: Point, sight: f64| from.distance_squared(at) <= (sight * stealth) * (sight * stealth);
        let is_witness = |id: VehicleId| within(fleet.position[id as usize], self.watchers[id as usize].0);
        let last = self.witness[enemy as usize];
        if fleet.is_alive(last) && is_witness(last) {
            return true;
        }
        let reach = Point::new(1.0, 1.0) * (self.longest_sight * stealth + 1.0);
        let (left, top) = Map::cell(at - reach);
        let (right, bottom) = Map::cell(at + reach);
        let rows = u32::MAX << top & u32::MAX >> (MAP_CELLS - 1 - bottom);
        self.witness[enemy as usize] = NOBODY;
        for x in left..right + 1 {
            for post in ones(u128::from(self.manned[x] & rows)).map(|y| &self.posts[x * MAP_CELLS + y]) {
                let nearest = |value: f64, low: f64, high: f64| least(most(value, low), high);
                let corner = Point::new(nearest(at.x, post.from.x, post.to.x), nearest(at.y, post.from.y, post.to.y));
                let mut watcher = if within(corner, post.sight) { post.first } else { NOBODY };
                while watcher != NOBODY {
                    if is_witness(watcher) {
                        self.witness[enemy as usize] = watcher;
                        return true;
                    }
                    watcher = self.watchers[watcher as usize].1;
                }
            }
        }
        false
    }
}

// Unlike `f64::min` and `max`, these need not care for NaN, and so are one instruction each.
fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl World {
    /// The ids of the enemies that a side sees, ascending.
    pub fn visible_enemies(&self, side: Side) -> Vec<VehicleId> {
        let mut watch = Watch::default();
        watch.post(self, side);
        let enemies = self.fleet.live.iter().copied().filter(|&id| self.fleet.side[id as usize] != side);
        enemies.filter(|&id| !self.constants().fog || watch.sees(self, id)).collect()
    }
}
