//! Turns one tap into the input of many steps.

use serde::Deserialize;

use crate::world::{Frame, Intent, RaidMap};

type Tile = [i32; 2];

/// A tap this near, in tiles, is meant for a container or the exit.
const SNAP: f64 = 0.9;

/// What the player pointed at.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// A point of the map, in tiles.
    Point([f64; 2]),
    /// The nearest container that is left, in this room if it has one.
    Loot,
    /// The way out.
    Exit,
    /// Nothing: stand still.
    Stop,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Errand {
    Go(Tile),
    Open(usize),
    Leave,
}

fn gap(tile: Tile, [x, y]: [f64; 2]) -> f64 {
    (f64::from(tile[0]) - x).hypot(f64::from(tile[1]) - y)
}

impl Errand {
    pub fn of(aim: Aim, map: &RaidMap, frame: &Frame) -> Option<Self> {
        let loot = (0..map.containers.len()).filter(|index| !frame.finished.contains(index)).map(Self::Open);
        let room = |[x, y]: Tile| map.room_at[y as usize][x as usize];
        let nearest = |errands: &mut dyn Iterator<Item = Self>, point| {
            errands.min_by(|a, b| gap(a.place(map), point).total_cmp(&gap(b.place(map), point)))
        };
        match aim {
            Aim::Stop => None,
            Aim::Exit => Some(Self::Leave),
            Aim::Loot => {
                let at = frame.player.at;
                let point = frame.player.at.map(f64::from);
                let mut here = loot.clone().filter(|errand| room(errand.place(map)) == room(at));
                nearest(&mut here, point).or_else(|| nearest(&mut loot.clone(), point))
            }
            Aim::Point(point) => {
                let mut things = loot.chain([Self::Leave]).filter(|errand| gap(errand.place(map), point) <= SNAP);
                let mut floor = (0..).zip(&map.tiles).flat_map(|(y, row)| {
                    (0..).zip(row.bytes()).filter(|&(_, tile)| tile != b'#').map(move |(x, _)| Self::Go([x, y]))
                });
                nearest(&mut things, point).or_else(|| nearest(&mut floor, point))
            }
        }
    }

    pub fn place(self, map: &RaidMap) -> Tile {
        match self {
            Self::Go(tile) => tile,
            Self::Open(index) => map.containers[index].at,
            Self::Leave => map.exit,
        }
    }

    /// What to do next, until it is done.
    pub fn intent(self, map: &RaidMap, frame: &Frame) -> Option<Intent> {
        match self {
            Self::Open(index) if frame.finished.contains(&index) => None,
            _ if frame.player.at != self.place(map) => Some(Intent::Toward(self.place(map))),
            Self::Go(_) => None,
            Self::Open(_) => Some(Intent::Open),
            Self::Leave => Some(Intent::Leave),
        }
    }
}
