//! Starting positions that reach the interesting part of a game sooner. Both sides get the same, mirrored.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::Rng;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use crate::random::Stream;
use crate::{Constants, Placement, Point, RuleSet, Setup, Side, Tick, VehicleType, WORLD_SIZE};

/// The distance between neighbours in a squad, and the vehicles along its side.
const PITCH: f64 = 5.0;
const SQUAD_WIDTHS: RangeInclusive<u32> = 5..=10;
/// The squads of each side, and how far from the world's centre they start on each axis.
const SKIRMISH_ARMY: (usize, f64) = (4, 170.0);
const MIDGAME_ARMY: (usize, f64) = (8, 440.0);
/// The squares of a contest army, which are as large as the largest squad.
const CONTEST_SQUADS: usize = VehicleType::ALL.len();
/// The least distance between the centres of two squads.
const SQUAD_SPACING: f64 = 70.0;
/// A facility nearer than this to the diagonal between the sides starts neutral.
const NO_MANS_LAND: f64 = 100.0;

/// Where a game starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scenario {
    /// The contest's own start.
    #[default]
    Whole,
    /// The facilities are shared out, and each side has eight squads across its half.
    Midgame,
    /// Four squads a side, a short march apart, with no facilities.
    Skirmish,
}

impl Scenario {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Whole, Self::Midgame, Self::Skirmish];

    /// `whole`, `midgame` or `skirmish`.
    pub fn name(self) -> &'static str {
        ["whole", "midgame", "skirmish"][self as usize]
    }

    /// The ticks after which such a game is stopped and scored, unless another length is asked for.
    pub fn ticks(self) -> Tick {
        match self {
            Self::Whole => Constants::default().ticks,
            Self::Midgame => 3500,
            Self::Skirmish => 1200,
        }
    }

    /// The most vehicles that it starts with, both sides together.
    pub fn most_starting_vehicles(self) -> usize {
        let squads = match self {
            Self::Whole => CONTEST_SQUADS,
            Self::Midgame => MIDGAME_ARMY.0,
            Self::Skirmish => SKIRMISH_ARMY.0,
        };
        Side::BOTH.len() * squads * SQUAD_WIDTHS.end().pow(2) as usize
    }

    /// Its starting position. Replays hold only the seed, so no draw here may ever change.
    pub fn setup(self, rules: RuleSet, seed: u64) -> Setup {
        let mut setup = Setup::generate(rules, seed);
        let mut random = Pcg64::new(seed.into(), Stream::Scenario as u128);
        match self {
            Self::Whole => {}
            Self::Midgame => {
                share_out_facilities(&mut setup);
                setup.vehicles = armies(&setup.constants, &mut random, MIDGAME_ARMY);
            }
            Self::Skirmish => {
                setup.facilities.clear();
                setup.vehicles = armies(&setup.constants, &mut random, SKIRMISH_ARMY);
            }
        }
        setup
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Scenario {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|scenario| scenario.name() == minmaxer_text::canonical(text));
        known.ok_or_else(|| "the scenarios are skirmish, midgame and whole".to_owned())
    }
}

fn share_out_facilities(setup: &mut Setup) {
    for facility in &mut setup.facilities {
        let depth = WORLD_SIZE - facility.centre().x - facility.centre().y;
        if depth.abs() > NO_MANS_LAND {
            facility.owner = Some(if depth > 0.0 { Side::First } else { Side::Second });
            facility.capture_points = setup.constants.capture_points.copysign(depth);
        }
    }
}

/// So many square squads a side, within `reach` of the world's centre on each axis.
fn armies(constants: &Constants, random: &mut Pcg64, (squads, reach): (usize, f64)) -> Vec<Placement> {
    let mut centres: Vec<Point> = Vec::new();
    while centres.len() < squads {
        let offset = Point::new(random.random_range(-reach..reach), random.random_range(-reach..reach));
        let centre = Point::new(WORLD_SIZE, WORLD_SIZE) * 0.5 + offset;
        let is_clear_of_mirror = offset.x + offset.y < -SQUAD_SPACING;
        if is_clear_of_mirror && centres.iter().all(|other| other.distance(centre) >= SQUAD_SPACING) {
            centres.push(centre);
        }
    }
    let first_kind = random.random_range(0..VehicleType::ALL.len() as u32) as usize;
    let widths: Vec<u32> = centres.iter().map(|_| random.random_range(SQUAD_WIDTHS)).collect();
    let mut vehicles = Vec::new();
    for side in Side::BOTH {
        for (squad, (&centre, &width)) in centres.iter().zip(&widths).enumerate() {
            let kind = VehicleType::ALL[(first_kind + squad) % VehicleType::ALL.len()];
            let health = f64::from(constants.stats(kind).durability);
            let offset = |rank: u32| PITCH * (f64::from(rank) - f64::from(width - 1) / 2.0);
            for place in 0..width * width {
                let position = side.frame(centre + Point::new(offset(place % width), offset(place / width)));
                vehicles.push(Placement { side, kind, position, health });
            }
        }
    }
    vehicles
}
