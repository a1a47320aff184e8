//! The lines of a record. After the first, a line holds only what changed.

use std::collections::BTreeMap;

use minmaxer_text::InputError;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Action, MAP_CELLS, Map, Placement, Point, Setup, Side, Terrain, Tick, VehicleId, VehicleType, Weather};

/// Without factories there are never more than 1,000.
const MAX_VEHICLES: usize = 2000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Opening {
    #[serde(rename = "terrainByCellXY")]
    terrain: [[Terrain; MAP_CELLS]; MAP_CELLS],
    #[serde(rename = "weatherByCellXY")]
    weather: [[Weather; MAP_CELLS]; MAP_CELLS],
    vehicles: Vec<OpeningVehicle>,
    #[serde(default)]
    facilities: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OpeningVehicle {
    id: VehicleId,
    x: f64,
    y: f64,
    player_id: u8,
    durability: u32,
    max_speed: f64,
    #[serde(rename = "type")]
    kind: String,
}

impl Opening {
    pub fn into_setup(mut self) -> Result<Setup, InputError> {
        if !self.facilities.is_empty() {
            return Err(InputError::new("this record has facilities, and only games without them can be checked"));
        }
        minmaxer_text::limits::check_count("vehicles", self.vehicles.len(), MAX_VEHICLES)?;
        let mut setup = Setup { map: Map { terrain: self.terrain, weather: self.weather }, ..Setup::default() };
        self.vehicles.sort_by_key(|vehicle| vehicle.id);
        for (id, vehicle) in (1..).zip(self.vehicles) {
            let kind = VehicleType::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&vehicle.kind));
            let side = Side::BOTH.into_iter().find(|side| side.number() == vehicle.player_id);
            let (Some(kind), Some(side), true) = (kind, side, vehicle.id == id) else {
                return Err(InputError::new(format!("vehicle {id} is missing, or has an unknown type or player")));
            };
            // Speeds changed between builds of the runner, so they come from the record.
            setup.constants.vehicles[kind as usize].speed = vehicle.max_speed;
            let position = Point::new(vehicle.x, vehicle.y);
            setup.vehicles.push(Placement { side, kind, position, health: f64::from(vehicle.durability) });
        }
        Ok(setup)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Line {
    pub tick_index: Tick,
    #[serde(default)]
    pub orders: Vec<GivenOrder>,
    #[serde(default, rename = "decoratedVehicleById")]
    pub motions: BTreeMap<VehicleId, Motion>,
    #[serde(default)]
    pub effects: Vec<Effect>,
    #[serde(default)]
    pub vehicles: Vec<Change>,
    #[serde(default)]
    pub players: Vec<Score>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GivenOrder {
    pub id: i64,
    action: OrderType,
    x: f64,
    y: f64,
    angle: f64,
    max_speed: f64,
    max_angular_speed: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum OrderType {
    Move,
    Rotate,
}

impl GivenOrder {
    /// In player 1's frame, whoever gave it.
    pub fn action(&self) -> Action {
        let Self { x, y, angle, max_speed, max_angular_speed, .. } = *self;
        match self.action {
            OrderType::Move => Action::Move { by: Point::new(x, y), max_speed },
            OrderType::Rotate => Action::Rotate { centre: Point::new(x, y), angle, max_speed, max_angular_speed },
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Motion {
    /// -1 when the order ends.
    pub order_id: Option<i64>,
    pub order_executed: Option<bool>,
}

#[derive(Deserialize)]
pub(super) struct Effect {
    #[serde(rename = "type")]
    pub kind: EffectType,
    /// With `y`, rounded to 0.1.
    #[serde(default)]
    pub x: f64,
    #[serde(default)]
    pub y: f64,
    #[serde(default)]
    pub attributes: Attributes,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub(super) enum EffectType {
    #[serde(rename = "VEHICLE_ATTACK")]
    Attack,
    #[serde(rename = "VEHICLE_REPAIR")]
    Repair,
    #[serde(rename = "VEHICLE_DEATH")]
    Death,
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Attributes {
    pub id: VehicleId,
    pub vehicle_id: VehicleId,
    pub target_id: VehicleId,
}

#[derive(Deserialize)]
pub(super) struct Change {
    pub id: VehicleId,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub durability: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct Score {
    pub id: u8,
    pub score: Option<u32>,
}
