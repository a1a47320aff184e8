//! The state of a game, and what can be read from it.

use std::collections::VecDeque;
use std::hash::Hasher;
use std::sync::Arc;

use minmaxer_text::InputError;
use serde::{Deserialize, Serialize};

use super::combat::Battle;
use super::fleet::Fleet;
use super::garrisons::Garrisons;
use super::grid::Grid;
use super::order;
use super::traffic::Traffic;
use super::wounds::Wounds;
use crate::random::{Random, Stream};
use crate::{
    Constants, Facility, FacilityType, Groups, IgnoredAction, Map, Placement, PlayerState, Point, RuleSet, Setup,
};
use crate::{Side, Strike, Tick, VehicleId, VehicleType, View};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// Its last tick was played.
    Ticks,
    /// A side has no vehicles left.
    Elimination,
    /// Neither bot can give orders.
    BothCrashed,
}

/// A vehicle as it truly is, in the world's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unit {
    /// Its number.
    pub id: VehicleId,
    /// Its owner.
    pub side: Side,
    /// Its type.
    pub kind: VehicleType,
    /// Its centre.
    pub position: Point,
    /// Its health, with the fraction that players are not told.
    pub health: f64,
    /// Ticks until it can fire.
    pub cooldown: Tick,
    /// Whether its owner has it selected.
    pub selected: bool,
    /// Its groups.
    pub groups: Groups,
    /// Where its order takes it, if it has one.
    pub target: Option<Point>,
}

/// Covers the rounding of a step's length.
const STEP_MARGIN: f64 = 1e-3;

/// What never changes in a game, shared between clones.
#[derive(Debug)]
pub(super) struct Stage {
    pub constants: Constants,
    pub map: Map,
    pub seed: u64,
    /// More than any step on the ground, and in the air.
    pub longest_steps: [f64; 2],
}

impl Stage {
    fn new(constants: Constants, map: Map, seed: u64) -> Self {
        let mut longest_steps = [0.0_f64; 2];
        for kind in VehicleType::ALL {
            let top = &mut longest_steps[kind.class()];
            for factors in if kind.is_aerial() { constants.weather } else { constants.terrain } {
                *top = top.max((constants.stats(kind).speed * factors.speed).abs() + STEP_MARGIN);
            }
        }
        Self { constants, map, seed, longest_steps }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Commander {
    pub score: u32,
    pub crashed: bool,
    /// The ticks of the actions that still count against the limit, ascending.
    pub recent_actions: VecDeque<Tick>,
    pub actions: u32,
    pub ignored_actions: u32,
    pub last_ignored: Option<IgnoredAction>,
    pub strike_ready_at: Tick,
    pub strike: Option<Strike>,
}

/// The whole state of a game.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) stage: Arc<Stage>,
    pub(super) tick: Tick,
    pub(super) end: Option<End>,
    pub(super) random: Random,
    pub(super) commanders: [Commander; 2],
    pub(super) facilities: Vec<Facility>,
    pub(super) fleet: Fleet,
    pub(super) grid: Grid,
    pub(super) traffic: Traffic,
    pub(super) wounds: Wounds,
    pub(super) garrisons: Garrisons,
    pub(super) battle: Battle,
}

impl World {
    /// The start of a contest game.
    pub fn new(rules: RuleSet, seed: u64) -> Self {
        Self::from_generated(Setup::generate(rules, seed))
    }

    /// A position that this crate made, and that needs no check.
    pub(crate) fn from_generated(mut setup: Setup) -> Self {
        let vehicles = std::mem::take(&mut setup.vehicles);
        let mut world = Self::without_vehicles(setup);
        for placement in vehicles {
            world.add_vehicle(placement);
        }
        world
    }

    /// A staged position.
    ///
    /// # Errors
    /// If vehicles overlap, lie outside the world or have no possible health, or if facilities touch.
    pub fn from_setup(mut setup: Setup) -> Result<Self, InputError> {
        minmaxer_text::limits::check_count("vehicles", setup.vehicles.len(), View::MAX_ID as usize / 2)?;
        Garrisons::check(&setup.facilities)?;
        let vehicles = std::mem::take(&mut setup.vehicles);
        let mut world = Self::without_vehicles(setup);
        for (id, placement) in (1..).zip(vehicles) {
            let Placement { side, kind, position, health } = placement;
            let fault = if !order::is_inside(position) {
                "is outside the world"
            } else if !(1.0..=f64::from(world.constants().stats(kind).durability)).contains(&health) {
                "has an impossible health"
            } else if !world.is_free(side, kind, position) {
                "overlaps another"
            } else {
                world.add_vehicle(placement);
                continue;
            };
            return Err(InputError::new(format!("vehicle {id} {fault}")));
        }
        Ok(world)
    }

    fn without_vehicles(Setup { constants, map, facilities, seed, .. }: Setup) -> Self {
        Self {
            stage: Arc::new(Stage::new(constants, map, seed)),
            tick: 0,
            end: None,
            random: Random::new(seed, Stream::Play),
            commanders: Default::default(),
            garrisons: Garrisons::new(&facilities),
            facilities,
            fleet: Fleet::new(),
            grid: Grid::new(),
            traffic: Traffic::new(),
            wounds: Wounds::new(),
            battle: Battle::default(),
        }
    }

    /// Marks a side's bot as crashed: its actions are dropped from now on.
    pub fn crash(&mut self, side: Side) {
        self.commanders[side as usize].crashed = true;
    }

    /// The tick about to be played, which is also the number played.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Why the game ended, once it has.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Each side's points.
    pub fn scores(&self) -> [u32; 2] {
        self.commanders.each_ref().map(|commander| commander.score)
    }

    /// The side with more points, unless they are level.
    pub fn leader(&self) -> Option<Side> {
        let [first, second] = self.scores();
        (first != second).then_some(if first > second { Side::First } else { Side::Second })
    }

    /// The game's numbers.
    #[inline]
    pub fn constants(&self) -> &Constants {
        &self.stage.constants
    }

    /// Terrain and weather.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.stage.map
    }

    /// Every facility.
    pub fn facilities(&self) -> &[Facility] {
        &self.facilities
    }

    /// Every live vehicle, by ascending id.
    pub fn vehicles(&self) -> impl DoubleEndedIterator<Item = Unit> + Clone {
        self.fleet.live.iter().map(|&id| self.unit(id))
    }

    /// A vehicle, if it is alive.
    pub fn vehicle(&self, id: VehicleId) -> Option<Unit> {
        self.fleet.is_alive(id).then(|| self.unit(id))
    }

    /// How many vehicles each side has.
    pub fn army_sizes(&self) -> [u32; 2] {
        self.fleet.sizes
    }

    /// A side's score, cooldowns and pending strike.
    pub fn player(&self, side: Side) -> PlayerState {
        let commander = &self.commanders[side as usize];
        PlayerState {
            score: commander.score,
            crashed: commander.crashed,
            action_cooldown: self.action_cooldown(side),
            strike_cooldown: commander.strike_ready_at.saturating_sub(self.tick),
            strike: commander.strike,
        }
    }

    /// How many actions a side has sent.
    pub fn actions_sent(&self, side: Side) -> u32 {
        self.commanders[side as usize].actions
    }

    /// How many of those were invalid or over the limit.
    pub fn actions_ignored(&self, side: Side) -> u32 {
        self.commanders[side as usize].ignored_actions
    }

    /// Why a side's action in the tick just played had no effect, if it had none.
    pub fn ignored_action(&self, side: Side) -> Option<IgnoredAction> {
        self.commanders[side as usize].last_ignored.filter(|ignored| ignored.tick + 1 == self.tick)
    }

    /// How many facilities a side owns.
    pub fn facilities_owned(&self, side: Side) -> u32 {
        self.facilities.iter().filter(|facility| facility.owner == Some(side)).count() as u32
    }

    /// A hash of the tick, scores, vehicles and facilities, the same on every platform.
    pub fn checksum(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        let mut add = |words: &[u64]| {
            for word in words {
                hasher.write(&word.to_le_bytes());
            }
        };
        add(&[self.tick, self.scores()[0], self.scores()[1]].map(u64::from));
        for unit in self.vehicles() {
            add(&[unit.id, unit.side as u32, unit.kind as u32, unit.cooldown].map(u64::from));
            add(&[unit.position.x, unit.position.y, unit.health].map(f64::to_bits));
        }
        for facility in &self.facilities {
            let owner = facility.owner.map_or(0, Side::number);
            add(&[u64::from(owner), facility.capture_points.to_bits(), u64::from(facility.progress)]);
        }
        hasher.finish()
    }

    fn unit(&self, id: VehicleId) -> Unit {
        let fleet = &self.fleet;
        let index = id as usize;
        Unit {
            id,
            side: fleet.side[index],
            kind: fleet.kind[index],
            position: fleet.position[index],
            health: fleet.health[index],
            cooldown: fleet.ready_at[index].saturating_sub(self.tick),
            selected: fleet.selected[index],
            groups: fleet.groups[index],
            target: self.order(id).map(|order| order.target),
        }
    }

    pub(super) fn control_centres(&self, side: Side) -> u32 {
        self.facilities.iter().filter(|f| f.kind == FacilityType::ControlCentre && f.owner == Some(side)).count() as u32
    }

    pub(super) fn is_free(&self, side: Side, kind: VehicleType, position: Point) -> bool {
        self.grid.is_free(side, kind, position, &self.fleet.position)
    }

    pub(super) fn add_vehicle(&mut self, placement: Placement) {
        let id = self.fleet.add(placement);
        self.grid.insert(id, &self.fleet);
        self.traffic.add_vehicle(self.speed(id));
        self.wounds.add_vehicle();
        self.assess(id);
        self.battle.contacts.note_arrival();
        self.garrisons.count(&self.facilities, &self.fleet, id, 1);
    }

    pub(super) fn remove_vehicle(&mut self, id: VehicleId) {
        self.garrisons.count(&self.facilities, &self.fleet, id, -1);
        self.traffic.remove_vehicle(id);
        self.wounds.need[id as usize] = 0;
        self.grid.remove(id);
        self.fleet.remove(id);
    }

    pub(super) fn full_health(&self, id: VehicleId) -> f64 {
        f64::from(self.constants().stats(self.fleet.kind[id as usize]).durability)
    }
}
