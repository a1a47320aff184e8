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
                    code: code as u8,
                    group: group as i32,
                    from: Point::new(left, top),
                    to: Point::new(right, bottom),
                    point: Point::new(x, y),
                    angle,
                    factor,
                    max_speed: speed,
                    max_angular_speed: angular_speed,
                    kind: VehicleType::ALL.into_iter().find(|&known| f64::from(known as u8) == kind),
                    facility: Some(facility as u32),
                    vehicle: Some(vehicle as u32),
                };
                Ok(record.action().map_or(Self::Nothing, Self::Raw))
            }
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
