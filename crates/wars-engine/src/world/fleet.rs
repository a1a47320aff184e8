//! Every vehicle there has been, as columns indexed by id.

use crate::{Groups, Placement, Point, Side, Tick, VehicleId, VehicleType, WORLD_SIZE};

/// The id that no vehicle has. Its row exists, and is dead.
pub(super) const NOBODY: VehicleId = 0;
/// Where the dead are, so that they are in nobody's way.
const NOWHERE: Point = Point::new(-WORLD_SIZE, -WORLD_SIZE);

#[derive(Clone, Debug)]
pub(super) struct Fleet {
    /// The ids of the living, ascending.
    pub live: Vec<VehicleId>,
    pub sizes: [u32; 2],
    pub side: Vec<Side>,
    pub kind: Vec<VehicleType>,
    pub position: Vec<Point>,
    /// At least 1 for the living, and 0 for the dead.
    pub health: Vec<f64>,
    /// The first tick in which it may fire again.
    pub ready_at: Vec<Tick>,
    pub selected: Vec<bool>,
    pub groups: Vec<Groups>,
}

impl Fleet {
    pub fn new() -> Self {
        Self {
            live: Vec::new(),
            sizes: [0; 2],
            side: vec![Side::First],
            kind: vec![VehicleType::Arrv],
            position: vec![NOWHERE],
            health: vec![0.0],
            ready_at: vec![0],
            selected: vec![false],
            groups: vec![Groups::default()],
        }
    }

    pub fn add(&mut self, Placement { side, kind, position, health }: Placement) -> VehicleId {
        let id = self.side.len() as VehicleId;
        self.live.push(id);
        self.sizes[side as usize] += 1;
        self.side.push(side);
        self.kind.push(kind);
        self.position.push(position);
        self.health.push(health);
        self.ready_at.push(0);
        self.selected.push(false);
        self.groups.push(Groups::default());
        id
    }

    pub fn remove(&mut self, id: VehicleId) {
        if let Ok(place) = self.live.binary_search(&id) {
            self.live.remove(place);
            self.sizes[self.side[id as usize] as usize] -= 1;
            self.health[id as usize] = 0.0;
            self.position[id as usize] = NOWHERE;
        }
    }

    #[inline]
    pub fn is_alive(&self, id: VehicleId) -> bool {
        self.health.get(id as usize).is_some_and(|&health| health > 0.0)
    }
}
