//! What a player knows: exactly what the contest protocol tells it, in its own frame.

use serde::Serialize;

use crate::{Constants, Facility, FacilityType, Groups, Map, Point, Side, Tick, Vehicle, VehicleId};

/// What a player is told once, at the start.
#[derive(Clone, Debug, PartialEq)]
pub struct Briefing {
    /// Which player it is.
    pub side: Side,
    /// The game's numbers.
    pub constants: Constants,
    /// Terrain and weather.
    pub map: Map,
    /// A seed for the bot's own generator.
    pub seed: u64,
}

/// A nuclear strike on its way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
pub struct Strike {
    /// The vehicle that must keep the point in sight.
    pub spotter: VehicleId,
    /// The tick in which it lands.
    pub lands: Tick,
    /// Its centre.
    pub at: Point,
}

/// What both players know of one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
pub struct PlayerState {
    /// Its points.
    pub score: u32,
    /// Whether its bot has crashed, and so gives no more orders.
    pub crashed: bool,
    /// Ticks until it may act; 0 if it may now.
    pub action_cooldown: Tick,
    /// Ticks until it may call a strike.
    pub strike_cooldown: Tick,
    /// Its pending strike.
    pub strike: Option<Strike>,
}

/// The present state of a vehicle that was in the last view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are those of `Vehicle`")]
pub struct VehicleUpdate {
    pub id: VehicleId,
    pub position: Point,
    /// 0 if it is dead or has gone into the fog; the two look the same.
    pub durability: u32,
    pub cooldown: Tick,
    pub selected: bool,
    pub groups: Groups,
}

/// What a player is told each tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct News {
    /// The tick about to be played.
    pub tick: Tick,
    /// The player itself.
    pub me: PlayerState,
    /// The other player.
    pub opponent: PlayerState,
    /// Vehicles in sight that were not in the last view.
    pub appeared: Vec<Vehicle>,
    /// Vehicles of the last view that have changed or gone.
    pub updates: Vec<VehicleUpdate>,
    /// Every facility.
    pub facilities: Vec<Facility>,
}

/// The sum of what a player has been told.
#[derive(Clone, Debug)]
pub struct View {
    briefing: Briefing,
    news: News,
    by_id: Vec<Option<Vehicle>>,
    visible: Vec<VehicleId>,
}

impl View {
    /// The highest vehicle id that a view holds. A contest game stays under 7,000.
    pub const MAX_ID: VehicleId = 65_535;

    /// A view before the first tick. A [`Match`](crate::Match) keeps its own; this is for a client of the protocol.
    pub fn new(briefing: Briefing) -> Self {
        Self { briefing, news: News::default(), by_id: Vec::new(), visible: Vec::new() }
    }

    /// Takes in a tick's news. Updates of unknown vehicles, and ids above [`View::MAX_ID`], are passed over.
    pub fn apply(&mut self, news: News) {
        let mut roster_changed = false;
        for vehicle in news.appeared.iter().filter(|vehicle| vehicle.id <= Self::MAX_ID) {
            self.by_id.resize(self.by_id.len().max(vehicle.id as usize + 1), None);
            if self.by_id[vehicle.id as usize].replace(*vehicle).is_none() {
                self.visible.push(vehicle.id);
                roster_changed = true;
            }
        }
        for &VehicleUpdate { id, position, durability, cooldown, selected, groups } in &news.updates {
            let Some(slot) = self.by_id.get_mut(id as usize) else { continue };
            if durability == 0 {
                *slot = None;
                roster_changed = true;
            } else if let Some(vehicle) = slot {
                *vehicle = Vehicle { position, durability, cooldown, selected, groups, ..*vehicle };
            }
        }
        if roster_changed {
            self.visible.retain(|&id| self.by_id[id as usize].is_some());
            self.visible.sort();
        }
        self.news = news;
    }

    /// What was told at the start.
    #[inline]
    pub fn briefing(&self) -> &Briefing {
        &self.briefing
    }

    /// What was told in this tick.
    #[inline]
    pub fn news(&self) -> &News {
        &self.news
    }

    /// The tick about to be played.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.news.tick
    }

    /// Every vehicle in sight, own and enemy, by ascending id.
    pub fn vehicles(&self) -> impl DoubleEndedIterator<Item = &Vehicle> + Clone {
        self.visible.iter().filter_map(|&id| self.by_id[id as usize].as_ref())
    }

    /// A vehicle, if it is in sight.
    #[inline]
    pub fn vehicle(&self, id: VehicleId) -> Option<&Vehicle> {
        self.by_id.get(id as usize)?.as_ref()
    }

    /// Every facility.
    pub fn facilities(&self) -> &[Facility] {
        &self.news.facilities
    }

    /// Whether the viewer owns a facility.
    pub fn owns(&self, facility: &Facility) -> bool {
        facility.owner == Some(self.briefing.side)
    }

    /// The actions that the viewer may now make in each window.
    pub fn action_limit(&self) -> u32 {
        let centres = self.facilities().iter().filter(|f| f.kind == FacilityType::ControlCentre && self.owns(f));
        self.briefing.constants.action_limit(centres.count() as u32)
    }

    /// Hands back the last news, so that its memory serves the next.
    pub(crate) fn take_news(&mut self) -> News {
        std::mem::take(&mut self.news)
    }
}
