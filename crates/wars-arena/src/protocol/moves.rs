//! The bot's answer to each tick.

use std::io::{self, Read};

use minmaxer_wars_engine::{Action, Filter, Point, VehicleType};

use super::codes::{marker, message};
use super::wire::{NONE, Reader, Writer, broken};

/// Every action uses the same record, and ignores the fields that it does not need.
#[derive(Default)]
#[expect(missing_docs, reason = "docs/wars-protocol.md describes the fields")]
pub struct MoveRecord {
    pub code: u8,
    pub group: i32,
    pub from: Point,
    pub to: Point,
    pub point: Point,
    pub angle: f64,
    pub factor: f64,
    pub max_speed: f64,
    pub max_angular_speed: f64,
    pub kind: Option<VehicleType>,
    pub facility: Option<u32>,
    pub vehicle: Option<u32>,
}

impl MoveRecord {
    fn of(action: Action) -> Self {
        let blank = Self::default();
        // Group 0 would mean "use the rectangle", so it is sent as another invalid number.
        let grouped = |code, group: u32| Self {
            code,
            group: i32::try_from(group).ok().filter(|&group| group > 0).unwrap_or(-1),
            ..Self::default()
        };
        let filtered = |code, filter| match filter {
            Filter::Group(group) => grouped(code, group),
            Filter::Area { from, to, kind } => Self { code, from, to, kind, ..Self::default() },
        };
        match action {
            Action::Select(filter) => filtered(1, filter),
            Action::AddToSelection(filter) => filtered(2, filter),
            Action::Deselect(filter) => filtered(3, filter),
            Action::Assign(group) => grouped(4, group),
            Action::Dismiss(group) => grouped(5, group),
            Action::Disband(group) => grouped(6, group),
            Action::Move { by, max_speed } => Self { code: 7, point: by, max_speed, ..blank },
            Action::Rotate { centre, angle, max_speed, max_angular_speed } => {
                Self { code: 8, point: centre, angle, max_speed, max_angular_speed, ..blank }
            }
            Action::Scale { centre, factor, max_speed } => Self { code: 9, point: centre, factor, max_speed, ..blank },
            Action::Produce { facility, kind } => Self { code: 10, facility: Some(facility), kind, ..blank },
            Action::Strike { at, spotter } => Self { code: 11, point: at, vehicle: Some(spotter), ..blank },
        }
    }

    /// An unknown code is no action. A negative number becomes 0, which is no group and no id.
    pub fn action(self) -> Option<Action> {
        let Self { from, to, point, angle, factor, max_speed, max_angular_speed, kind, .. } = self;
        let group = u32::try_from(self.group).unwrap_or(0);
        let filter = if self.group == 0 { Filter::Area { from, to, kind } } else { Filter::Group(group) };
        Some(match self.code {
            1 => Action::Select(filter),
            2 => Action::AddToSelection(filter),
            3 => Action::Deselect(filter),
            4 => Action::Assign(group),
            5 => Action::Dismiss(group),
            6 => Action::Disband(group),
            7 => Action::Move { by: point, max_speed },
            8 => Action::Rotate { centre: point, angle, max_speed, max_angular_speed },
            9 => Action::Scale { centre: point, factor, max_speed },
            10 => Action::Produce { facility: self.facility.unwrap_or(0), kind },
            11 => Action::Strike { at: point, spotter: self.vehicle.unwrap_or(0) },
            _ => return None,
        })
    }
}

/// A `MOVE` message.
pub fn encode_move(action: Option<Action>) -> Vec<u8> {
    let record = action.map_or(MoveRecord { code: NONE as u8, ..MoveRecord::default() }, MoveRecord::of);
    let id = |id: Option<u32>| id.map_or(NONE.into(), i64::from);
    let mut bytes = Vec::with_capacity(104);
    let mut out = Writer(&mut bytes);
    out.byte(message::MOVE).byte(marker::PRESENT).byte(record.code).i32(record.group);
    out.point(record.from).point(record.to).point(record.point).f64(record.angle).f64(record.factor);
    out.f64(record.max_speed).f64(record.max_angular_speed);
    out.vehicle_type(record.kind).i64(id(record.facility)).i64(id(record.vehicle));
    bytes
}

/// Reads a `MOVE` message.
///
/// # Errors
/// If anything else comes.
pub fn read_move(source: impl Read) -> io::Result<Option<Action>> {
    let mut input = Reader(source);
    input.expect(message::MOVE, "a move")?;
    match input.byte()? {
        marker::NULL => return Ok(None),
        marker::PRESENT => {}
        other => return Err(broken(format!("a move's marker is {other:#04x}, not 0 or 1"))),
    }
    let record = MoveRecord {
        code: input.byte()?,
        group: input.i32()?,
        from: input.point()?,
        to: input.point()?,
        point: input.point()?,
        angle: input.f64()?,
        factor: input.f64()?,
        max_speed: input.f64()?,
        max_angular_speed: input.f64()?,
        kind: input.vehicle_type()?,
        facility: input.i64()?.try_into().ok(),
        vehicle: input.i64()?.try_into().ok(),
    };
    Ok(record.action())
}
