//! The rooms' links, packed for searching.

use serde::{Deserialize, Serialize};

/// Two-way links as one array of neighbours, in room order, with no repeats and no room linked to itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Vec<u32>>", into = "Vec<Vec<u32>>")]
pub(crate) struct Graph {
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Graph {
    pub fn new(rooms: usize, links: &[(u32, u32)]) -> Self {
        let mut arcs: Vec<_> = links.iter().filter(|(a, b)| a != b).flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        arcs.sort_unstable();
        arcs.dedup();
        let mut starts = vec![0; rooms + 1];
        for &(from, _) in &arcs {
            starts[from as usize + 1] += 1;
        }
        for room in 0..rooms {
            starts[room + 1] += starts[room];
        }
        Self { starts, neighbours: arcs.into_iter().map(|(_, to)| to).collect() }
    }

    pub fn rooms(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn neighbours(&self, room: usize) -> impl Iterator<Item = usize> + Clone {
        self.neighbours[self.starts[room]..self.starts[room + 1]].iter().map(|&next| next as usize)
    }

    /// For each room, whether links lead to it from `start`.
    pub fn reachable_from(&self, start: usize) -> Vec<bool> {
        let mut reached = vec![false; self.rooms()];
        reached[start] = true;
        let mut stack = vec![start];
        while let Some(room) = stack.pop() {
            stack.extend(self.neighbours(room).filter(|&next| !std::mem::replace(&mut reached[next], true)));
        }
        reached
    }
}

impl From<Vec<Vec<u32>>> for Graph {
    fn from(lists: Vec<Vec<u32>>) -> Self {
        let mut graph = Self { starts: vec![0], neighbours: Vec::new() };
        for list in lists {
            graph.neighbours.extend(list);
            graph.starts.push(graph.neighbours.len());
        }
        graph
    }
}

impl From<Graph> for Vec<Vec<u32>> {
    fn from(graph: Graph) -> Self {
        graph.starts.windows(2).map(|span| graph.neighbours[span[0]..span[1]].to_vec()).collect()
    }
}
