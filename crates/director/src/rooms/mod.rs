//! What a location remembers about its rooms, and the weights that this gives the rooms of a new raid.

mod graph;
mod inference;
mod matching;

use minmaxer_text::counted;
use serde::{Deserialize, Serialize};

pub(crate) use graph::Graph;

use crate::config::Rooms;
use crate::decision::Source;
use crate::event::Room;
use crate::number::Short;
use crate::why::Why;

/// A place where a room once stood.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub pos: [f64; 3],
    pub weight: f64,
    /// The visit to this location on which a guard was last sent here, or 0.
    pub patrolled: u64,
}

pub(crate) fn decay(weight: f64, config: &Rooms) -> f64 {
    (weight - config.forget).max(weight * config.keep_share).max(0.0)
}

/// Decays the records, and drops those that have become too light to matter.
pub(crate) fn age(records: &mut Vec<Record>, config: &Rooms) {
    records.retain_mut(|record| {
        record.weight = decay(record.weight, config);
        record.weight >= config.prune_below
    });
}

/// A raid's rooms set against the location's records.
pub(crate) struct Survey {
    /// For each room, what is known or guessed of it, at its present position.
    pub records: Vec<Record>,
    pub sources: Vec<Source>,
    /// The records that matched no room.
    pub unmatched: Vec<Record>,
}

pub(crate) fn survey(rooms: &[Room], graph: &Graph, saved: &[Record], config: &Rooms, why: &mut Vec<Why>) -> Survey {
    let room_places: Vec<_> = rooms.iter().map(|room| room.pos).collect();
    let saved_places: Vec<_> = saved.iter().map(|record| record.pos).collect();
    let matches = matching::closest_pairs(&room_places, &saved_places, config.tolerance);
    let known: Vec<_> = matches.iter().map(|found| found.map(|record| saved[record].weight)).collect();
    let inferred = inference::infer(graph, &known);

    let matched = matches.iter().flatten().count();
    if !rooms.is_empty() {
        why.push(Why::new(
            "rooms.matched",
            format!("{matched} of {} kept the weight of a room that stood there before.", counted(rooms.len(), "room")),
            &[("matched", matched as f64), ("rooms", rooms.len() as f64), ("tolerance", config.tolerance)],
        ));
    }
    let mut is_free = vec![true; saved.len()];
    let (records, sources) = (rooms.iter().zip(matches).zip(inferred))
        .map(|((room, found), inferred)| match (found, inferred) {
            (Some(record), _) => {
                is_free[record] = false;
                (Record { pos: room.pos, ..saved[record] }, Source::Saved)
            }
            (None, Some(evidence)) => {
                let weight = evidence.weight(config.attenuation);
                why.push(explain(room, &evidence, weight, config));
                (Record { pos: room.pos, weight, patrolled: 0 }, Source::Inferred)
            }
            (None, None) => (Record { pos: room.pos, weight: 0.0, patrolled: 0 }, Source::None),
        })
        .unzip();
    let unmatched = saved.iter().zip(is_free).filter(|(_, free)| *free).map(|(record, _)| *record).collect();
    Survey { records, sources, unmatched }
}

fn explain(room: &Room, evidence: &inference::Evidence, weight: f64, config: &Rooms) -> Why {
    let text = format!("Room {} is new, and gets {} from the known rooms around it.", room.id, Short(weight));
    let values = [
        ("weighted_sum", evidence.weighted_sum),
        ("known_rooms", f64::from(evidence.known_rooms)),
        ("nearest", f64::from(evidence.nearest)),
        ("attenuation", config.attenuation),
        ("weight", weight),
    ];
    Why::new("rooms.inferred", text, &values).naming("room", &room.id)
}
