//! What the own army overlooks, roughly, and when it last did.

use minmaxer_wars_engine::{Point, Tick, VehicleType, View, WORLD_SIZE};

/// One watcher stands for all the vehicles in a square of this side.
const POST: f64 = 16.0;
const POSTS: usize = (WORLD_SIZE / POST) as usize + 1;
/// The world is scouted in this many districts each way.
const DISTRICTS: usize = 8;

/// A district is scouted when its centre is within this share of a watcher's sight.
const SCOUTING_SIGHT: f64 = 0.6;
/// Since one watcher stands for several, only this share of its sight is trusted.
const SURE_SIGHT: f64 = 0.9;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    /// Each with its range.
    watchers: Vec<(Point, f64)>,
    scouted: [[Tick; DISTRICTS]; DISTRICTS],
}

impl Sight {
    pub fn refresh(&mut self, view: &View) {
        let briefing = view.briefing();
        let mut taken = vec![[false; 2]; POSTS * POSTS];
        self.watchers.clear();
        for vehicle in view.vehicles().filter(|vehicle| vehicle.mine) {
            let at = vehicle.position;
            let post = &mut taken[(at.x / POST) as usize * POSTS + (at.y / POST) as usize][vehicle.kind.class()];
            if !std::mem::replace(post, true) {
                self.watchers.push((at, briefing.map.sight(&briefing.constants, vehicle.kind, at)));
            }
        }
        for (x, y) in (0..DISTRICTS).flat_map(|x| (0..DISTRICTS).map(move |y| (x, y))) {
            if !briefing.constants.fog || self.reaches(district(x, y), SCOUTING_SIGHT) {
                self.scouted[x][y] = view.tick();
            }
        }
    }

    /// Whether an enemy of this type would be seen at a point.
    pub fn would_see(&self, view: &View, kind: VehicleType, at: Point) -> bool {
        let briefing = view.briefing();
        self.reaches(at, SURE_SIGHT * briefing.map.factors(&briefing.constants, kind, at).stealth)
    }

    fn reaches(&self, at: Point, share: f64) -> bool {
        self.watchers.iter().any(|&(from, range)| from.distance_squared(at) <= range * range * share * share)
    }

    /// The centre of each district, and the tick at which it was last looked into.
    pub fn districts(&self) -> impl Iterator<Item = (Point, Tick)> {
        (0..DISTRICTS).flat_map(move |x| (0..DISTRICTS).map(move |y| (district(x, y), self.scouted[x][y])))
    }
}

fn district(x: usize, y: usize) -> Point {
    Point::new(x as f64 + 0.5, y as f64 + 0.5) * (WORLD_SIZE / DISTRICTS as f64)
}
