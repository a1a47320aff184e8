//! The game's one connection to the director, which can keep a log of the events sent.

use minmaxer_director::{Action, Debrief, Director, Event, Order, Pace, RaidEnd, RaidPlan, RaidStart, Tick};

/// The game names only its own rooms, in order of time, and the campaign checks the config and the level's size.
const WELL_FORMED: &str = "the game sends only valid events";

pub(crate) struct Wire {
    pub director: Director,
    pub log: Option<Vec<Event>>,
}

impl Wire {
    fn record(&mut self, event: impl FnOnce() -> Event) {
        if let Some(log) = &mut self.log {
            log.push(event());
        }
    }

    pub fn equip(&mut self, kind: &str, level: u64) {
        // A config may leave a kind or a level out of rank. The tool still works.
        if self.director.equip(kind, level).is_ok() {
            self.record(|| Event::equip(kind, level));
        }
    }

    pub fn order(&mut self, raids: u32, stock: f64) -> Order {
        self.record(|| Event::order(raids, stock));
        self.director.order(raids, stock).expect(WELL_FORMED)
    }

    pub fn start_raid(&mut self, start: RaidStart) -> RaidPlan {
        let plan = self.director.start_raid(&start).expect(WELL_FORMED);
        self.record(|| Event::RaidStart(start));
        plan
    }

    pub fn activity(&mut self, room: &str, action: Action<'_>, t: f64) {
        self.record(|| Event::activity(room, action, t));
        self.director.activity(room, action, t).expect(WELL_FORMED);
    }

    pub fn tick(&mut self, tick: Tick<'_>) -> Pace<'_> {
        self.record(|| tick.into());
        self.director.tick(tick).expect(WELL_FORMED)
    }

    pub fn end_raid(&mut self, end: RaidEnd) -> Debrief {
        self.record(|| Event::RaidEnd(end));
        self.director.end_raid(end).expect(WELL_FORMED)
    }
}
