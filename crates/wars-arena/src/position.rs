//! Starting positions that reach the interesting part of a game sooner. Both sides get the same, mirrored.

use minmaxer_text::InputError;
use minmaxer_wars_engine::{Match, Placement, Point, RuleSet, Setup, Side, Tick, VehicleType, WORLD_SIZE, World};
use rand::Rng;
use serde::{Deserialize, Serialize};

const PITCH: f64 = 5.0;
/// The least distance between the centres of two squads of at most 10 × 10.
const SQUAD_SPACING: f64 = 70.0;

/// Where a game starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Position {
    /// The contest's own start.
    #[default]
    Whole,
    /// The facilities are shared out and working, and each side has squads across its half.
    Midgame,
    /// A few squads a short march apart, with no facilities.
    Skirmish,
}

impl Position {
    /// About how long it takes for such a game to show who is better.
    pub(crate) fn ticks(self) -> Tick {
        match self {
            Self::Whole => 9000,
            Self::Midgame => 3500,
            Self::Skirmish => 1200,
        }
    }

    pub(crate) fn start(self, rules: RuleSet, seed: u64) -> Result<Match, InputError> {
        let (squads, reach) = match self {
            Self::Whole => return Ok(Match::new(rules, seed)),
            Self::Midgame => (8, 440.0),
            Self::Skirmish => (4, 170.0),
        };
        let (mut setup, mut random) = (Setup::generate(rules, seed), rand_pcg::Pcg64::new(seed.into(), 0xA7E4A));
        setup.facilities.retain(|_| self == Self::Midgame);
        for facility in &mut setup.facilities {
            let depth = WORLD_SIZE - facility.centre().x - facility.centre().y;
            if depth.abs() > 100.0 {
                facility.owner = Some(if depth > 0.0 { Side::First } else { Side::Second });
                facility.capture_points = setup.constants.capture_points.copysign(depth);
            }
        }
        setup.vehicles.clear();
        let mut centres: Vec<Point> = Vec::new();
        while centres.len() < squads {
            let offset = Point::new(random.random_range(-reach..reach), random.random_range(-reach..reach));
            let centre = Point::new(WORLD_SIZE, WORLD_SIZE) * 0.5 + offset;
            // Past this line, so that the mirrored squads are clear too.
            if offset.x + offset.y < -SQUAD_SPACING
                && centres.iter().all(|other| other.distance(centre) >= SQUAD_SPACING)
            {
                centres.push(centre);
            }
        }
        let first_kind = random.random_range(0..5_u32) as usize;
        let sides: Vec<u32> = centres.iter().map(|_| random.random_range(5..=10)).collect();
        for side in Side::BOTH {
            for (squad, (&centre, &width)) in centres.iter().zip(&sides).enumerate() {
                let kind = VehicleType::ALL[(first_kind + squad) % VehicleType::ALL.len()];
                let offset = |rank: u32| PITCH * (f64::from(rank) - f64::from(width - 1) / 2.0);
                let health = f64::from(setup.constants.stats(kind).durability);
                let places =
                    (0..width * width).map(|place| centre + Point::new(offset(place % width), offset(place / width)));
                setup.vehicles.extend(places.map(|at| Placement { side, kind, position: side.frame(at), health }));
            }
        }
        World::from_setup(setup).map(Match::from_world)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_gives_a_legal_and_even_position() {
        for (seed, position) in (0..200).flat_map(|seed| [(seed, Position::Midgame), (seed, Position::Skirmish)]) {
            let [first, second] = position.start(RuleSet::Final, seed).unwrap().world().army_sizes();
            assert!(first >= 100 && first == second);
        }
    }
}
