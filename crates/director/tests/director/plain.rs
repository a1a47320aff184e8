//! Room weights exactly as the manual states them: every pair is listed, and every new room has a search of its own.

use std::collections::{HashMap, VecDeque};

use minmaxer_director::config::Rooms;
use minmaxer_director::{RaidStart, Source};

pub type Record = ([f64; 3], f64);

/// Each room's weight and source, and the records that matched no room.
pub fn weights(start: &RaidStart, records: &[Record], config: &Rooms) -> (Vec<(f64, Source)>, Vec<Record>) {
    let mut pairs = Vec::new();
    for (room, a) in start.rooms.iter().map(|room| room.pos).enumerate() {
        for (record, (b, _)) in records.iter().enumerate() {
            let distance = (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f64>().sqrt();
            if distance < config.tolerance {
                pairs.push((distance, room, record));
            }
        }
    }
    pairs.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let mut known = vec![None; start.rooms.len()];
    let mut taken = vec![false; records.len()];
    for (_, room, record) in pairs {
        if known[room].is_none() && !taken[record] {
            known[room] = Some(records[record].1);
            taken[record] = true;
        }
    }

    let index: HashMap<_, _> = start.rooms.iter().enumerate().map(|(at, room)| (&room.id, at)).collect();
    let mut neighbours = vec![Vec::new(); known.len()];
    for (a, b) in &start.links {
        neighbours[index[a]].push(index[b]);
        neighbours[index[b]].push(index[a]);
    }
    let weight = |room: usize| match known[room] {
        Some(weight) => (weight, Source::Saved),
        None => infer(room, &known, &neighbours, config.attenuation),
    };
    let unmatched = records.iter().zip(taken).filter(|(_, taken)| !taken).map(|(record, _)| *record);
    ((0..known.len()).map(weight).collect(), unmatched.collect())
}

fn infer(room: usize, known: &[Option<f64>], neighbours: &[Vec<usize>], attenuation: f64) -> (f64, Source) {
    let mut links = vec![None; known.len()];
    links[room] = Some(0.0);
    let mut queue = VecDeque::from([room]);
    while let Some(at) = queue.pop_front() {
        for &next in &neighbours[at] {
            if links[next].is_none() {
                links[next] = links[at].map(|links| links + 1.0);
                queue.extend(known[next].is_none().then_some(next));
            }
        }
    }
    let reached: Vec<(f64, f64)> = links.iter().zip(known).filter_map(|(links, weight)| links.zip(*weight)).collect();
    let Some(nearest) = reached.iter().map(|(links, _)| *links).reduce(f64::min) else { return (0.0, Source::None) };
    let sum: f64 = reached.iter().map(|(links, weight)| 1.0 / (links - nearest + 1.0) * weight).sum();
    ((sum / reached.len() as f64 - attenuation * nearest).max(0.0), Source::Inferred)
}
