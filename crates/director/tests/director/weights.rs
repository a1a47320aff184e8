use minmaxer_director::{Action, Source};
use proptest::prelude::*;

use super::plain::{self, Record};
use super::*;

#[derive(Clone, Debug)]
struct Visit {
    location: usize,
    /// Each room's place on a coarse lattice, so that ties are common, and the hacks tried in it.
    rooms: Vec<([i8; 3], u8)>,
    links: Vec<(usize, usize)>,
}

fn visits() -> impl Strategy<Value = Vec<Visit>> {
    let room = ([-5..6_i8, -2..3, 0..2], prop_oneof![Just(0), 0..9_u8]);
    let links = prop::collection::vec((0..99_usize, 0..99_usize), 0..30);
    let visit = (prop_oneof![3 => Just(0), 1 => Just(1)], prop::collection::vec(room, 1..22), links);
    prop::collection::vec(visit.prop_map(|(location, rooms, links)| Visit { location, rooms, links }), 1..6)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn weights_equal_the_plain_twin_over_several_raids(
        visits in visits(),
        spacing in prop::sample::select(vec![0.5, 1.25, 2.5, 9.0]),
        origin in prop::sample::select(vec![0.0, 10.0, -1e9]),
        tolerance in prop::sample::select(vec![0.0, 0.3, 2.5, 7.0, 1e308]),
        keep_share in prop::sample::select(vec![0.0, 0.5]),
    ) {
        let mut director = director(&format!("[rooms]\ntolerance = {tolerance:?}\nkeep_share = {keep_share:?}"));
        let config = director.config().rooms.clone();
        let decay = |weight: f64| (weight - config.forget).max(weight * config.keep_share).max(0.0);
        let age = |records: &[Record]| -> Vec<Record> {
            records.iter().map(|&(pos, weight)| (pos, decay(weight))).filter(|record| record.1 >= config.prune_below).collect()
        };
        let mut records = [Vec::new(), Vec::new()];
        for Visit { location, rooms, links } in visits {
            let mut start = RaidStart::new(location.to_string());
            for (id, (slot, _)) in rooms.iter().enumerate() {
                start = start.room(Room::new(id.to_string(), slot.map(|at| origin + spacing * f64::from(at))));
            }
            start.links = links.iter().map(|(a, b)| ((a % rooms.len()).to_string(), (b % rooms.len()).to_string())).collect();

            records[1 - location] = age(&records[1 - location]);
            let (wanted, unmatched) = plain::weights(&start, &records[location], &config);
            let plan = director.start_raid(&start).unwrap();
            let found: Vec<_> = plan.rooms.iter().map(|room| (room.weight, room.source.unwrap())).collect();
            prop_assert_eq!(&found, &wanted);

            records[location].clear();
            for ((room, &(_, hacks)), (weight, _)) in start.rooms.iter().zip(&rooms).zip(wanted) {
                for _ in 0..hacks {
                    drop(director.activity(room.id.as_str(), Action::Hack, 0.0));
                }
                records[location].push((room.pos, if hacks > 0 { weight + f64::from(hacks) } else { decay(weight) }));
            }
            let debrief = director.end_raid(RaidEnd::new(Outcome::Escaped)).unwrap();
            prop_assert!(debrief.rooms.iter().map(|room| room.weight).eq(records[location].iter().map(|record| record.1)));
            records[location].extend(age(&unmatched));
        }
    }
}

#[test]
fn a_room_at_exactly_the_tolerance_is_not_the_remembered_one() {
    for (x, source) in [(2.499, Source::Saved), (2.5, Source::None)] {
        let mut director = director("");
        raid(&mut director, "A", Outcome::Escaped, 0.0);
        assert_eq!(director.start_raid(&chain("A", &[("a", x)])).unwrap().rooms[0].source, Some(source));
    }
}

#[test]
fn an_inferred_weight_can_be_recomputed_from_its_reason() {
    let mut director = director("");
    director.start_raid(&chain("A", &[("a", 0.0)])).unwrap();
    director.activity("a", Action::Alarm, 0.0).unwrap();
    let plan = director.start_raid(&chain("A", &[("a", 0.0), ("b", 9.0), ("c", 18.0)])).unwrap();
    let why = plan.why.iter().rfind(|why| why.rule == "rooms.inferred").unwrap();
    let value = |name| why.value(name).unwrap();
    assert_eq!(value("weighted_sum") / value("known_rooms") - value("attenuation") * value("nearest"), 4.5);
    assert_eq!(plan.rooms[2].weight, 4.5);
}
