//! Guesses the weight of new rooms from the known rooms around them.
//!
//! A search from a new room stops at known ones, so it covers exactly the room's patch of connected new rooms, and
//! reaches exactly the patch's border. Searching from each border room instead gives the same distances. Border rooms
//! of no weight add nothing to the sum and need no search of their own.

use super::graph::Graph;
use crate::number::finite;

/// What the known rooms say about a new one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    /// How many can be reached.
    pub known_rooms: u32,
    /// Links to the nearest.
    pub nearest: u32,
    /// Each one's weight over one more than its links beyond the nearest, summed in room order.
    pub weighted_sum: f64,
}

impl Evidence {
    pub fn weight(&self, attenuation: f64) -> f64 {
        let mean = finite(self.weighted_sum) / f64::from(self.known_rooms);
        (mean - attenuation * f64::from(self.nearest)).max(0.0)
    }
}

/// For each room that is not `known`, the evidence, if it can reach any known room.
pub(super) fn infer(graph: &Graph, known: &[Option<f64>]) -> Vec<Option<Evidence>> {
    let mut evidence = vec![None; known.len()];
    // A room's place in its patch, once it is in one.
    let mut place = vec![usize::MAX; known.len()];
    let mut patch = Patch::default();
    for first in 0..known.len() {
        if known[first].is_some() || place[first] != usize::MAX {
            continue;
        }
        patch.collect(first, graph, known, &mut place);
        if patch.doors.is_empty() {
            continue;
        }
        for (&room, found) in patch.rooms.iter().zip(patch.evidence(known)) {
            evidence[room] = Some(found);
        }
    }
    evidence
}

/// Connected new rooms, renumbered from 0 so that the many searches run over small, dense arrays.
#[derive(Default)]
struct Patch {
    rooms: Vec<usize>,
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// Links from a known room to a place in the patch, in room order.
    doors: Vec<(usize, u32)>,
}

impl Patch {
    fn collect(&mut self, first: usize, graph: &Graph, known: &[Option<f64>], place: &mut [usize]) {
        self.rooms.clear();
        self.starts.clear();
        self.neighbours.clear();
        self.doors.clear();
        place[first] = 0;
        self.rooms.push(first);
        self.starts.push(0);
        let mut at = 0;
        while let Some(&room) = self.rooms.get(at) {
            for next in graph.neighbours(room) {
                if known[next].is_some() {
                    self.doors.push((next, at as u32));
                    continue;
                }
                if place[next] == usize::MAX {
                    place[next] = self.rooms.len();
                    self.rooms.push(next);
                }
                self.neighbours.push(place[next] as u32);
            }
            self.starts.push(self.neighbours.len() as u32);
            at += 1;
        }
        self.doors.sort_unstable();
    }

    fn evidence(&self, known: &[Option<f64>]) -> Vec<Evidence> {
        let border = || self.doors.chunk_by(|a, b| a.0 == b.0);
        let known_rooms = border().count() as u32;
        let mut links = vec![0; self.rooms.len()];
        let mut queue = vec![0; self.rooms.len() + 1];
        self.search(&self.doors, &mut links, &mut queue);
        let mut evidence: Vec<_> =
            links.iter().map(|&nearest| Evidence { known_rooms, nearest, weighted_sum: 0.0 }).collect();
        for doors in border() {
            let Some(weight) = known[doors[0].0].filter(|&weight| weight > 0.0) else { continue };
            self.search(doors, &mut links, &mut queue);
            for (found, &links) in evidence.iter_mut().zip(&links) {
                found.weighted_sum += 1.0 / f64::from(links - found.nearest + 1) * weight;
            }
        }
        evidence
    }

    /// Sets `links` to each place's distance from the known side of the nearest of `doors`.
    fn search(&self, doors: &[(usize, u32)], links: &mut [u32], queue: &mut [u32]) {
        links.fill(u32::MAX);
        let mut end = 0;
        // Whether a room is new to the search cannot be predicted, so this does not branch on it.
        let mut reach = |place: u32, distance: u32, links: &mut [u32], queue: &mut [u32]| {
            let before = links[place as usize];
            queue[end] = place;
            end += usize::from(before == u32::MAX);
            links[place as usize] = before.min(distance);
        };
        for &(_, place) in doors {
            reach(place, 1, links, queue);
        }
        // The patch is connected, so the queue comes to hold every place.
        for at in 0..self.rooms.len() {
            let place = queue[at] as usize;
            let distance = links[place] + 1;
            for &next in &self.neighbours[self.starts[place] as usize..self.starts[place + 1] as usize] {
                reach(next, distance, links, queue);
            }
        }
    }
}
