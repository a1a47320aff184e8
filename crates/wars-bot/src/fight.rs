//! Judges a fight by the two sides' types and numbers: by what the first volley would cost each.

use minmaxer_wars_engine::{Constants, VehicleType};

use crate::Weights;

const TYPES: usize = VehicleType::ALL.len();

/// The share of the damage that kills, rather than leaving wounded who still fire.
const LETHALITY: f64 = 0.75;

/// The volley is fired in this many equal parts, so that those who fall early fire less.
const STEPS: usize = 2;
/// A fight in which a step does less damage than this is over.
const NEGLIGIBLE_DAMAGE: f64 = 0.01;
/// Keeps a count of shots that is whole, but for rounding, from going up by one.
const ROUNDING: f64 = 1e-9;

/// Vehicles by type. Those under fog count by how sure the bot is of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Force {
    pub count: [f64; TYPES],
    /// In whole vehicles.
    pub health: [f64; TYPES],
}

impl Force {
    pub fn enlist(&mut self, kind: VehicleType, health: f64, share: f64) {
        self.count[kind as usize] += share;
        self.health[kind as usize] += health * share;
    }

    pub fn add(&mut self, other: &Self, share: f64) {
        for kind in 0..TYPES {
            self.count[kind] += other.count[kind] * share;
            self.health[kind] += other.health[kind] * share;
        }
    }

    pub fn size(&self) -> f64 {
        self.count.iter().sum()
    }

    pub fn of(&self, kind: VehicleType) -> f64 {
        self.count[kind as usize]
    }

    pub fn is_unarmed(&self) -> bool {
        self.of(VehicleType::Arrv) >= self.size()
    }

    /// The part of it that is of the chosen types.
    pub fn only(&self, keep: impl Fn(VehicleType) -> bool) -> Self {
        let kept =
            |values: [f64; TYPES]| VehicleType::ALL.map(|kind| if keep(kind) { values[kind as usize] } else { 0.0 });
        Self { count: kept(self.count), health: kept(self.health) }
    }

    /// Its commonest type.
    pub fn kind(&self) -> VehicleType {
        VehicleType::ALL.into_iter().max_by(|&a, &b| self.of(a).total_cmp(&self.of(b))).unwrap_or(VehicleType::Tank)
    }
}

/// What each side would lose, in vehicles' worth.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Losses {
    pub own: f64,
    pub enemy: f64,
}

/// The rules and weights that fights depend on, as tables by type.
#[derive(Clone, Debug)]
pub(crate) struct Odds {
    /// A shot's damage as a share of the target's full health, `[attacker][target]`.
    pub shot: [[f64; TYPES]; TYPES],
    /// The same, less what the last shot of a kill wastes.
    kill: [[f64; TYPES]; TYPES],
    pub worth: [f64; TYPES],
    life_share: f64,
    frontage: f64,
    air_initiative: f64,
}

impl Odds {
    /// The health, as a share, below which a vehicle is as good as lost, since one shot ends it.
    pub const LAST_HEALTH: f64 = 0.35;

    pub fn new(constants: &Constants, weights: &Weights) -> Self {
        let share = |a, b| f64::from(constants.shot(a, b)) / f64::from(constants.stats(b).durability.max(1));
        let shot = VehicleType::ALL.map(|attacker| VehicleType::ALL.map(|target| share(attacker, target)));
        Self {
            shot,
            kill: shot.map(|row| row.map(|shot| if shot > 0.0 { 1.0 / (1.0 / shot - ROUNDING).ceil() } else { 0.0 })),
            worth: [weights.arrv_worth, weights.fighter_worth, weights.helicopter_worth, weights.ifv_worth, 1.0],
            life_share: weights.life_share,
            frontage: weights.frontage.max(1.0),
            air_initiative: weights.air_initiative,
        }
    }

    /// The worth of one vehicle at a share of its full health.
    #[inline]
    pub fn value(&self, kind: VehicleType, health: f64) -> f64 {
        let health = health.max(0.0);
        let life = (health / Self::LAST_HEALTH).min(1.0);
        self.worth[kind as usize] * ((1.0 - self.life_share) * health + self.life_share * life)
    }

    /// The vehicles of a type that a force would kill in one volley.
    pub fn firepower(&self, force: &Force, target: VehicleType) -> f64 {
        (0..TYPES).map(|kind| force.count[kind] * self.kill[kind][target as usize]).sum()
    }

    /// Whether a type can hurt any part of a force.
    pub fn can_hurt(&self, attacker: VehicleType, force: &Force) -> bool {
        (0..TYPES).any(|kind| force.count[kind] > 0.0 && self.shot[attacker as usize][kind] > 0.0)
    }

    /// Whether either type can hurt the other.
    pub fn are_foes(&self, a: VehicleType, b: VehicleType) -> bool {
        self.shot[a as usize][b as usize] + self.shot[b as usize][a as usize] > 0.0
    }

    pub fn predict(&self, own: &Force, enemy: &Force) -> Losses {
        let mut sides = [*own, *enemy];
        for _ in 0..STEPS {
            let damage = [self.half_volley(&sides[1], &sides[0]), self.half_volley(&sides[0], &sides[1])];
            if damage.as_flattened().iter().sum::<f64>() < NEGLIGIBLE_DAMAGE {
                break;
            }
            for (side, damage) in sides.iter_mut().zip(damage) {
                for kind in (0..TYPES).filter(|&kind| damage[kind] > 0.0) {
                    let left = (1.0 - damage[kind] / side.health[kind]).max(0.0);
                    side.health[kind] *= left;
                    side.count[kind] *= if left > 0.0 { 1.0 - LETHALITY * (1.0 - left) } else { 0.0 };
                }
            }
        }
        Losses { own: self.total(own) - self.total(&sides[0]), enemy: self.total(enemy) - self.total(&sides[1]) }
    }

    fn total(&self, force: &Force) -> f64 {
        let value = |kind: usize| (1.0 - self.life_share) * force.health[kind] + self.life_share * force.count[kind];
        (0..TYPES).map(|kind| self.worth[kind] * value(kind)).sum()
    }

    /// As in the game, a gun picks its target with a weight equal to the shot's damage.
    fn half_volley(&self, attackers: &Force, targets: &Force) -> [f64; TYPES] {
        let mut damage = [0.0; TYPES];
        for attacker in VehicleType::ALL.into_iter().filter(|&kind| attackers.of(kind) > 0.0) {
            let count = attackers.of(attacker);
            let row = attacker as usize;
            let draw: [f64; TYPES] = std::array::from_fn(|kind| targets.count[kind] * self.shot[row][kind]);
            let total: f64 = draw.iter().sum();
            if total > 0.0 {
                let guns = if attacker.is_aerial() { count } else { count.min((count * self.frontage).sqrt()) };
                for target in VehicleType::ALL {
                    let kind = target as usize;
                    let is_overflown = target.is_aerial() && !attacker.is_aerial();
                    let guns =
                        if is_overflown && attacker == VehicleType::Tank { guns * self.air_initiative } else { guns };
                    damage[kind] += guns / STEPS as f64 * draw[kind] / total * self.kill[row][kind];
                }
            }
        }
        damage
    }
}
