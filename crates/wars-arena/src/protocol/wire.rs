//! The protocol's primitive types.

use std::io::{self, Read};

use minmaxer_wars_engine::{Point, VehicleType};

/// Stands for "none" in an enum or an id.
pub(super) const NONE: i8 = -1;

pub(super) fn broken(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

pub(super) struct Writer<'a>(pub &'a mut Vec<u8>);

impl Writer<'_> {
    pub fn byte(&mut self, value: u8) -> &mut Self {
        self.0.push(value);
        self
    }

    pub fn flag(&mut self, value: bool) -> &mut Self {
        self.byte(value.into())
    }

    pub fn i32(&mut self, value: i32) -> &mut Self {
        self.0.extend_from_slice(&value.to_le_bytes());
        self
    }

    /// A count or another whole number, as an `i32`. One that does not fit becomes -1, which no field accepts.
    pub fn whole(&mut self, value: impl TryInto<i32>) -> &mut Self {
        self.i32(value.try_into().unwrap_or(-1))
    }

    pub fn i64(&mut self, value: impl Into<i64>) -> &mut Self {
        self.0.extend_from_slice(&value.into().to_le_bytes());
        self
    }

    pub fn f64(&mut self, value: f64) -> &mut Self {
        self.0.extend_from_slice(&value.to_le_bytes());
        self
    }

    pub fn point(&mut self, point: Point) -> &mut Self {
        self.f64(point.x).f64(point.y)
    }

    pub fn vehicle_type(&mut self, kind: Option<VehicleType>) -> &mut Self {
        self.byte(kind.map_or(NONE as u8, |kind| kind as u8))
    }
}

pub(super) struct Reader<R>(pub R);

impl<R: Read> Reader<R> {
    pub fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).map(|()| bytes)
    }

    pub fn byte(&mut self) -> io::Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn expect(&mut self, wanted: u8, what: &str) -> io::Result<()> {
        match self.byte()? {
            found if found == wanted => Ok(()),
            found => Err(broken(format!("byte {found:#04x} came where {what} ({wanted:#04x}) was due"))),
        }
    }

    pub fn flag(&mut self) -> io::Result<bool> {
        self.byte().map(|byte| byte != 0)
    }

    pub fn i32(&mut self) -> io::Result<i32> {
        self.bytes().map(i32::from_le_bytes)
    }

    /// An `i32` from 0 to `most`.
    pub fn whole(&mut self, what: &str, most: u32) -> io::Result<u32> {
        let value = self.i32()?;
        within(value.into(), what, most)
    }

    pub fn i64(&mut self) -> io::Result<i64> {
        self.bytes().map(i64::from_le_bytes)
    }

    pub fn f64(&mut self) -> io::Result<f64> {
        self.bytes().map(f64::from_le_bytes)
    }

    pub fn point(&mut self) -> io::Result<Point> {
        Ok(Point::new(self.f64()?, self.f64()?))
    }

    /// An unknown type is none.
    pub fn vehicle_type(&mut self) -> io::Result<Option<VehicleType>> {
        self.byte().map(|code| VehicleType::ALL.get(usize::from(code)).copied())
    }
}

pub(super) fn within(value: i64, what: &str, most: u32) -> io::Result<u32> {
    let fitting = u32::try_from(value).ok().filter(|&value| value <= most);
    fitting.ok_or_else(|| broken(format!("{what} is {value}, outside 0 to {most}")))
}
