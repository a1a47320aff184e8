//! A game's one connection to the director, which can keep a log of the events sent.

use minmaxer_director::{
    Action, AttemptEnd, Config, Debrief, Director, Event, Gifts, Order, Pace, RaidPlan, RaidStart, Supply, Tick,
};

/// The games name only their own rooms and resources, in order of time, and check the config and the level's size.
const WELL_FORMED: &str = "the game sends only valid events";

#[derive(Clone)]
pub(crate) struct Wire {
    pub director: Director,
    log: Option<String>,
}

impl Wire {
    pub fn new(director: Director, is_logged: bool) -> Self {
        Self { log: is_logged.then(|| director.log_heading() + "\n"), director }
    }

    pub fn log(&self) -> &str {
        self.log.as_deref().unwrap_or_default()
    }

    fn record(&mut self, event: impl FnOnce() -> Event) {
        if let Some(log) = &mut self.log {
            *log += &serde_json::to_string(&event()).expect("an event has only string keys");
            log.push('\n');
        }
    }

    /// Saves the game, and loads it under another config, as an update of the game would.
    pub fn reload(&mut self, config: Config) {
        self.director = Director::load(config, &self.director.save()).expect(WELL_FORMED);
        if let Some(log) = &mut self.log {
            *log += &(self.director.log_heading() + "\n");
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

    pub fn supply(&mut self, supply: Supply<'_>) -> Gifts<'_> {
        self.record(|| supply.into());
        self.director.supply(supply).expect(WELL_FORMED)
    }

    pub fn end_attempt(&mut self, end: AttemptEnd) -> Debrief {
        let debrief = self.director.end_attempt(&end).expect(WELL_FORMED);
        self.record(|| Event::RaidEnd(end));
        debrief
    }
}
