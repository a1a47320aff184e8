//! What a policy asks for, read from a row of numbers.

use minmaxer_wars_arena::protocol::MoveRecord;
use minmaxer_wars_engine::{Action, Point, VehicleType};
use pyo3::PyResult;
use pyo3::exceptions::PyValueError;

use crate::places::PLACES;
use crate::squads::SQUADS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Wait,
    Move,
    Stop,
    Gather,
    Scatter,
    Strike,
    Make(VehicleType),
}

impl Order {
    /// `Order` in `python/minmaxer/wars/names.py` has the same numbers.
    pub const ALL: [Self; 11] = [
        Self::Wait,
        Self::Move,
        Self::Stop,
        Self::Gather,
        Self::Scatter,
        Self::Strike,
        Self::Make(VehicleType::Arrv),
        Self::Make(VehicleType::Fighter),
        Self::Make(VehicleType::Helicopter),
        Self::Make(VehicleType::Ifv),
        Self::Make(VehicleType::Tank),
    ];
}

/// How many squads, orders and places there are to choose from.
pub const CHOICES: [usize; 3] = [SQUADS, Order::ALL.len(), PLACES];
/// The members of `RawAction` in `python/minmaxer/wars/names.py`.
const RAW_ACTIONS: usize = 12;
const NO_TYPE: f64 = -1.0;

#[derive(Clone, Copy, Debug)]
pub enum Request {
    Nothing,
    Squad { number: usize, order: Order, place: usize },
    Raw(Action),
}

impl Request {
    /// An empty row, a squad with its order and place, or the fields of the contest's `Move` in wire order.
    pub fn of(row: &[f64]) -> PyResult<Self> {
        match *row {
            [] => Ok(Self::Nothing),
            [squad, order, place] => Ok(Self::Squad {
                number: choice("squad", squad, SQUADS)?,
                order: Order::ALL[choice("order", order, Order::ALL.len())?],
                place: choice("place", place, PLACES)?,
            }),
            [
                code,
                group,
                left,
                top,
                right,
                bottom,
                x,
                y,
                angle,
                factor,
                speed,
                angular_speed,
                kind,
                facility,
                vehicle,
            ] => {
                let record = MoveRecord {
                    code: choice("action", code, RAW_ACTIONS)? as u8,
                    group: whole("group", group)? as i32,
                    from: Point::new(left, top),
                    to: Point::new(right, bottom),
                    point: Point::new(x, y),
                    angle,
                    factor,
                    max_speed: speed,
                    max_angular_speed: angular_speed,
                    kind: vehicle_type(kind)?,
                    facility: Some(whole("facility_id", facility)? as u32),
                    vehicle: Some(whole("vehicle_id", vehicle)? as u32),
                };
                Ok(record.action().map_or(Self::Nothing, Self::Raw))
            }
            [_] => Err(PyValueError::new_err("an action is (squad, order, place), not one number")),
            _ => Err(PyValueError::new_err(format!("an action is (squad, order, place), not {} numbers", row.len()))),
        }
    }
}

fn choice(name: &str, value: f64, count: usize) -> PyResult<usize> {
    if value.fract() == 0.0 && (0.0..count as f64).contains(&value) {
        return Ok(value as usize);
    }
    Err(PyValueError::new_err(format!("the {name} is {value}, and must be a whole number from 0 to {}", count - 1)))
}

/// Its range is left to the rules, which say why they ignore an action.
fn whole(name: &str, value: f64) -> PyResult<f64> {
    if value.fract() == 0.0 {
        return Ok(value);
    }
    Err(PyValueError::new_err(format!("the {name} is {value}, and must be a whole number")))
}

fn vehicle_type(value: f64) -> PyResult<Option<VehicleType>> {
    if value == NO_TYPE {
        return Ok(None);
    }
    Ok(Some(VehicleType::ALL[choice("vehicle_type", value, VehicleType::ALL.len())?]))
}
