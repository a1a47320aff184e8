//! The rules of CodeWars, the game of Russian AI Cup 2017: two armies of 500 vehicles, 20,000 ticks, and one action
//! a tick at most.
//!
//! A game is a pure function of its rule set, seed and actions, to the bit, on every platform. A [`World`] is the whole
//! state, cheap to clone and step. A [`Match`] adds what each side may see, and records a [`Replay`].
//!
//! A bot is a [`Player`]. This one sends its helicopters at the nearest enemy tank:
//!
//! ```
//! use minmaxer_wars_engine::{Action, Filter, Match, Player, Point, RuleSet, VehicleType, View};
//!
//! struct TankHunter;
//!
//! impl Player for TankHunter {
//!     fn act(&mut self, view: &View) -> Option<Action> {
//!         if view.tick() == 0 {
//!             return Some(Action::Select(Filter::all(Some(VehicleType::Helicopter))));
//!         }
//!         if view.tick() % 30 != 0 {
//!             return None;
//!         }
//!         let squad = Point::mean(view.vehicles().filter(|v| v.selected).map(|v| v.position))?;
//!         let prey = view
//!             .vehicles()
//!             .filter(|v| !v.mine && v.kind == VehicleType::Tank)
//!             .min_by(|a, b| a.position.distance(squad).total_cmp(&b.position.distance(squad)))?;
//!         Some(Action::Move { by: prey.position - squad, max_speed: 0.0 })
//!     }
//! }
//!
//! struct Asleep;
//!
//! impl Player for Asleep {
//!     fn act(&mut self, _: &View) -> Option<Action> {
//!         None
//!     }
//! }
//!
//! let mut game = Match::new(RuleSet::Round1, 7);
//! game.play([&mut TankHunter, &mut Asleep], 2000);
//! assert!(game.world().scores()[0] > 0);
//! ```

mod action;
mod facility;
mod game;
mod map;
mod playback;
mod point;
mod random;
pub mod record;
mod replay;
mod rules;
mod scenario;
mod setup;
pub mod sketch;
#[cfg(feature = "draw")]
mod svg;
pub mod table;
mod timeline;
mod units;
mod vehicle;
mod view;
mod world;

pub use action::{Action, Filter, IgnoreReason, IgnoredAction};
pub use facility::{Facility, FacilityType};
pub use game::{Match, Player};
pub use map::{Map, Terrain, Weather};
pub use minmaxer_text::{InputError, Place};
pub use playback::{Difference, Playback};
pub use point::Point;
pub use replay::Replay;
pub use rules::{CHEAPEST_ARMY, Constants, Factors, RuleSet, VehicleStats, upkeep};
pub use scenario::Scenario;
pub use setup::{Placement, Setup};
#[cfg(feature = "draw")]
pub use svg::draw_svg;
pub use timeline::{Sample, Timeline};
pub use units::{FACILITY_SIZE, MAP_CELL, MAP_CELLS, MAX_GROUP, Tick, VEHICLE_RADIUS, WORLD_SIZE};
pub use vehicle::{Groups, Side, Vehicle, VehicleId, VehicleType};
pub use view::{Briefing, News, PlayerState, Strike, VehicleUpdate, View};
pub use world::{End, Unit, World};
