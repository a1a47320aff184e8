//! Groups the enemy into the bodies that move and fight together.

use minmaxer_wars_engine::{Constants, Point, WORLD_SIZE};

use super::{Enemy, Whereabouts};
use crate::fight::Force;
use crate::footprint::Footprint;

/// Vehicles of one layer in touching cells of this side are one cluster.
const CELL: f64 = 10.0;
/// With a border of empty cells.
const SIDE: usize = (WORLD_SIZE / CELL) as usize + 3;
/// A cluster that adds up to less than this is a rumour.
const LEAST_SIZE: f64 = 0.3;

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    /// Indices into the beliefs.
    pub members: Vec<usize>,
    pub is_aerial: bool,
    pub force: Force,
    pub centre: Point,
    pub velocity: Point,
    pub footprint: Footprint,
    /// The top speed of its commonest type.
    pub speed: f64,
    pub is_visible: bool,
}

pub(crate) fn cluster(enemies: &[Enemy], constants: &Constants) -> Vec<Cluster> {
    let cell_of = |enemy: &Enemy| {
        let index = |value: f64| (value / CELL) as usize + 1;
        (enemy.kind.class() * SIDE + index(enemy.position.x)) * SIDE + index(enemy.position.y)
    };
    let placed = (0..enemies.len()).filter(|&index| enemies[index].whereabouts != Whereabouts::Lost);
    // 0 for an empty cell, 1 for one that is not yet in a cluster, else 2 more than the cluster's index.
    let mut marks = vec![0_u16; 2 * SIDE * SIDE];
    for index in placed.clone() {
        marks[cell_of(&enemies[index])] = 1;
    }
    let (mut groups, mut open): (Vec<Vec<usize>>, Vec<usize>) = Default::default();
    for index in placed {
        let start = cell_of(&enemies[index]);
        if marks[start] == 1 {
            groups.push(Vec::new());
            marks[start] = groups.len() as u16 + 1;
            open.push(start);
        }
        while let Some(cell) = open.pop() {
            for next in [cell - SIDE, cell, cell + SIDE].into_iter().flat_map(|row| row - 1..row + 2) {
                if marks[next] == 1 {
                    marks[next] = marks[cell];
                    open.push(next);
                }
            }
        }
        groups[usize::from(marks[start]) - 2].push(index);
    }
    groups.into_iter().filter_map(|members| describe(members, enemies, constants)).collect()
}

fn describe(members: Vec<usize>, enemies: &[Enemy], constants: &Constants) -> Option<Cluster> {
    let each = || members.iter().map(|&index| &enemies[index]);
    let mut force = Force::default();
    for enemy in each() {
        force.enlist(enemy.kind, enemy.health, enemy.confidence);
    }
    let size = Some(force.size()).filter(|&size| size >= LEAST_SIZE)?;
    let mean = |of: fn(&Enemy) -> Point| each().fold(Point::default(), |sum, e| sum + of(e) * (e.confidence / size));
    Some(Cluster {
        is_aerial: force.kind().is_aerial(),
        force,
        centre: mean(|enemy| enemy.position),
        velocity: mean(|enemy| enemy.velocity),
        footprint: Footprint::of(each().map(|enemy| enemy.position)),
        speed: constants.stats(force.kind()).speed,
        is_visible: each().any(|enemy| enemy.whereabouts == Whereabouts::Visible),
        members,
    })
}
