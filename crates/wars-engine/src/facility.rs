use serde::Serialize;

use crate::rules::{FACTORY_SPOTS_PER_ROW, RANK_PITCH};
use crate::{FACILITY_SIZE, Point, Side, Tick, VEHICLE_RADIUS, VehicleType};

/// The two kinds of facility, numbered as in the contest protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum FacilityType {
    /// Gives more actions and quicker nuclear strikes.
    ControlCentre,
    /// Makes vehicles.
    Factory,
}

/// A square that ground vehicles capture by standing in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Facility {
    /// Its number, from 1.
    pub id: u32,
    /// Its kind.
    pub kind: FacilityType,
    /// Its top left corner.
    pub corner: Point,
    /// Its owner, if it has one.
    pub owner: Option<Side>,
    /// From -100 to 100, positive for the side whose frame this is.
    pub capture_points: f64,
    /// What it is making.
    pub producing: Option<VehicleType>,
    /// The ticks spent on that vehicle.
    pub progress: Tick,
}

impl Facility {
    /// A neutral facility.
    pub fn new(id: u32, kind: FacilityType, corner: Point) -> Self {
        Self { id, kind, corner, owner: None, capture_points: 0.0, producing: None, progress: 0 }
    }

    /// Its centre.
    pub fn centre(&self) -> Point {
        self.corner + Point::new(FACILITY_SIZE, FACILITY_SIZE) * 0.5
    }

    /// Whether a point is inside, edges included.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        let from = self.corner;
        let to = self.corner + Point::new(FACILITY_SIZE, FACILITY_SIZE);
        (from.x..=to.x).contains(&point.x) && (from.y..=to.y).contains(&point.y)
    }

    /// Where a factory puts new vehicles, in the order that it tries them. The order is turned by half a circle when
    /// the owner is not the side whose frame this is.
    pub fn spots(&self, turned: bool) -> impl Iterator<Item = Point> + use<> {
        let corner = self.corner;
        let count = FACTORY_SPOTS_PER_ROW * FACTORY_SPOTS_PER_ROW;
        (0..count).map(move |spot| {
            let spot = if turned { count - 1 - spot } else { spot };
            let offset = |index: u32| VEHICLE_RADIUS + RANK_PITCH * f64::from(index);
            corner + Point::new(offset(spot % FACTORY_SPOTS_PER_ROW), offset(spot / FACTORY_SPOTS_PER_ROW))
        })
    }

    /// The facility in a side's frame.
    pub(crate) fn seen_by(self, side: Side) -> Self {
        match side {
            Side::First => self,
            Side::Second => Self {
                corner: side.frame(self.corner + Point::new(FACILITY_SIZE, FACILITY_SIZE)),
                capture_points: 0.0 - self.capture_points,
                ..self
            },
        }
    }
}
