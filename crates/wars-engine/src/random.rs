//! The engine's only source of chance. Replays hold just the seed, so no draw here may ever change.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::RngCore;

/// What a generator is for. Each purpose has its own stream, so that the rule sets of one seed share their map.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Play = 0,
    Map = 1,
    Armies = 2,
    Facilities = 3,
    Bots = 4,
    Scenario = 0xA7E4A,
}

#[derive(Clone, Debug)]
pub(crate) struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self(Pcg64::new(u128::from(seed), stream as u128))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    /// Uniform in `low..high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.bits() >> 11) as f64 / (1_u64 << 53) as f64)
    }

    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.between(0.0, 1.0))).sqrt();
        radius * libm::cos(self.between(0.0, std::f64::consts::TAU))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}
