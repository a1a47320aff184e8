//! The life of a player, which differs from run to run, in a form that adds up along a route.
//!
//! For a few rates `r`, it keeps `-ln(mean(exp(-r × life))) / r`: the mean life at rate 0, and at higher rates a value
//! ever nearer to the worst case. Independent changes of life add up in each. The chance that life is at 0 or below
//! is at most `exp(-r × value)` for every rate (Chernoff's bound), which sees the rare SAD that a variance would hide.

use std::array::from_fn;
use std::f32::consts::PI;

use crate::rules::FULL_LIFE;

const RATES: [f32; 8] = [0.0, 0.06, 0.11, 0.2, 0.34, 0.6, 1.1, 3.0];
/// A chance under `exp(-NEGLIGIBLE)` counts as none.
const NEGLIGIBLE: f32 = 15.0;

#[derive(Clone, Copy)]
pub(super) struct Life([f32; RATES.len()]);

impl Life {
    pub fn exactly(life: i32) -> Self {
        Self([life as f32; RATES.len()])
    }

    /// The change of life that is each of these with its chance.
    pub fn of_outcomes(outcomes: &[(i32, f32)]) -> Self {
        let mean = |of: &dyn Fn(f32) -> f32| outcomes.iter().map(|&(change, chance)| chance * of(change as f32)).sum();
        Self(RATES.map(|rate| {
            if rate == 0.0 {
                mean(&|change| change)
            } else {
                -libm::logf(mean(&|change| libm::expf(-rate * change))) / rate
            }
        }))
    }

    pub fn mean(&self) -> f32 {
        self.0[0]
    }

    pub fn is_full(&self) -> bool {
        self.mean() > FULL_LIFE as f32 - 0.5
    }

    /// After a change, kept from `floor` to full.
    pub fn after(&self, change: &Self, floor: f32) -> Self {
        Self(from_fn(|k| {
            let life = self.0[k] + change.0[k];
            let life = if life < floor { floor } else { life };
            if life < FULL_LIFE as f32 { life } else { FULL_LIFE as f32 }
        }))
    }

    /// The chance that it has run out: the bound, less by the factor by which it overstates a Gaussian's tail.
    pub fn chance_of_failing(&self) -> f32 {
        let exponent = RATES.iter().zip(self.0).map(|(rate, life)| rate * life).fold(0.0, f32::max);
        if exponent > NEGLIGIBLE { 0.0 } else { libm::expf(-exponent) / (2.0 + (4.0 * PI * exponent).sqrt()) }
    }
}
