//! What a squad can be for.

use minmaxer_wars_engine::Point;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    #[default]
    Hold,
    Capture,
    Defend,
    Hunt,
    Heal,
    Cover,
    Scout,
    Spot,
    /// With the squad of this key.
    Join(u32),
    Advance,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hold => "hold",
            Self::Capture => "capture",
            Self::Defend => "defend",
            Self::Hunt => "hunt",
            Self::Heal => "heal",
            Self::Cover => "take cover",
            Self::Scout => "scout",
            Self::Spot => "spot",
            Self::Join(_) => "join",
            Self::Advance => "advance",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Goal {
    pub task: Task,
    pub place: Point,
    /// Of a place that moves.
    pub velocity: Point,
    /// How near is near enough.
    pub tolerance: f64,
    /// In vehicles, after the wait for it is discounted.
    pub worth: f64,
}

impl Goal {
    pub fn new(task: Task, place: Point, tolerance: f64, worth: f64) -> Self {
        Self { task, place, velocity: Point::default(), tolerance, worth }
    }

    pub fn moving(self, velocity: Point) -> Self {
        Self { velocity, ..self }
    }
}
