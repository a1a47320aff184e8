//! Turns the limits on a route into prices, so that one bound can speak for several of them.
//!
//! A route that meets every demand also meets any sum of them with weights that are not negative. So a partial route
//! whose best weighted total falls short can be dropped. Any prices are sound; good ones only drop more.

use super::course::Course;
use super::graph::Earned;
use super::label::Label;
use crate::rules::HOLD_PERCENT_CAP;
use crate::{Points, Rules};

/// The meter's weights are multiples of this.
const METER_UNIT: i32 = 10;
/// The weight of the score, large enough for other prices to be fractions of it.
const SCORE_WEIGHT: i32 = 8;
const MISTAKE_PRICES: [i32; 10] = [0, 200, 400, 650, 1000, 1500, 2200, 3200, 5000, 9000];
const BASE_WEIGHTS: [i32; 10] = [0, 1, 2, 3, 4, 6, 8, 12, 20, 40];
/// The meter is the lesser of two sums, with holds capped and uncapped. They are mixed in this many parts.
const METER_PARTS: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Prices {
    score: i32,
    pub base: i32,
    /// On the meter without its cap on holds.
    meter: i32,
    pub mistake: i32,
}

/// What a route must reach to be of interest.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// As [`Label::safe`].
    pub safe: i32,
    pub meter: i64,
    pub mistakes: u16,
}

impl Demand {
    /// The least [`Label::base`] that reaches the meter, even with holds at their cap.
    pub fn base(&self, course: &Course) -> Points {
        (self.meter - HOLD_PERCENT_CAP * course.reference + 99).div_euclid(100) - course.baseline
    }
}

#[derive(Clone, Copy)]
pub(super) enum Dial {
    Mistake,
    Base,
    Meter,
}

impl Prices {
    pub const SCORE: Self = Self { score: SCORE_WEIGHT, base: 0, meter: 0, mistake: 0 };
    pub const ATTAINMENT: Self = Self { score: 0, base: METER_PARTS * 100 / METER_UNIT, meter: 0, mistake: 0 };

    /// The score, less this many points for each mistake.
    pub fn with_mistakes_at(points: i32) -> Self {
        Self { mistake: points * SCORE_WEIGHT, ..Self::SCORE }
    }

    /// A worth at these prices, in whole points of the objective.
    pub fn in_points(self, worth: i64) -> i32 {
        worth.div_euclid(self.scale().into()) as i32
    }

    pub fn per_base_point(self) -> i32 {
        self.score + self.base + self.meter * 100 / METER_UNIT
    }

    pub fn per_hold_point(self, rules: &Rules) -> i32 {
        self.score + self.meter * rules.hold_weight() as i32 / METER_UNIT
    }

    /// The weight of the objective. No dial changes it, so surpluses at different prices can be compared.
    fn scale(self) -> i32 {
        if self.score > 0 { self.score } else { self.per_base_point() }
    }

    pub fn of_hold(self, rules: &Rules, earned: Earned) -> i32 {
        self.per_hold_point(rules) * i32::from(earned.hold) - self.score * i32::from(earned.risky)
    }

    pub fn worth(self, rules: &Rules, label: &Label) -> i64 {
        let meter = 100 * i64::from(label.base) + rules.hold_weight() * i64::from(label.hold);
        self.total(label.safe, label.base.into(), meter, label.mistakes)
    }

    pub fn least_worth(self, course: &Course, demand: &Demand) -> i64 {
        self.total(demand.safe, demand.base(course), demand.meter - 100 * course.baseline, demand.mistakes)
    }

    fn total(self, safe: i32, base: Points, meter: i64, mistakes: u16) -> i64 {
        i64::from(self.score) * i64::from(safe)
            + i64::from(self.base) * base
            + i64::from(self.meter) * meter.div_euclid(METER_UNIT.into())
            - i64::from(self.mistake) * i64::from(mistakes)
    }

    /// The prices one notch up or down, if the dial goes that far.
    pub fn turn(self, dial: Dial, notches: isize) -> Option<Self> {
        let step = |ladder: &[i32], now: i32| {
            ladder.get(ladder.iter().position(|&rung| rung == now)?.checked_add_signed(notches)?).copied()
        };
        Some(match dial {
            Dial::Mistake => {
                Self { mistake: step(&MISTAKE_PRICES.map(|price| price * self.scale()), self.mistake)?, ..self }
            }
            Dial::Base => Self { base: step(&BASE_WEIGHTS, self.base)?, ..self },
            Dial::Meter => {
                let meter = Some(self.meter + notches as i32).filter(|meter| (0..=METER_PARTS).contains(meter))?;
                Self { meter, base: (METER_PARTS - meter) * 100 / METER_UNIT, ..self }
            }
        })
    }
}
