//! The random numbers, the same on every platform and across a save.

use rand::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// A PCG generator. It is saved as where it started and how far it has run, which no library upgrade can change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Position", into = "Position")]
pub(crate) struct Dice {
    position: Position,
    generator: Pcg32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Position {
    /// High and low half, because many JSON readers round integers above 2^53.
    seed: [u32; 2],
    stream: u64,
    draws: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Position { seed: [(seed >> 32) as u32, seed as u32], stream: 0, draws: 0 }.into()
    }

    /// An independent generator from the same seed. `stream` must not be 0, which is this one's.
    pub fn fork(&self, stream: u64) -> Self {
        Position { stream, draws: 0, ..self.position }.into()
    }

    /// Uniform in `[0, 1)`.
    pub fn unit(&mut self) -> f64 {
        self.position.draws = self.position.draws.wrapping_add(1);
        (self.generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        let share = self.unit();
        (low * (1.0 - share) + high * share).clamp(low, high)
    }

    pub fn index_below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }
}

impl From<Position> for Dice {
    fn from(position: Position) -> Self {
        let seed = u64::from(position.seed[0]) << 32 | u64::from(position.seed[1]);
        // PCG sequences from nearby starting states are correlated, so the start is itself a draw.
        let start = Pcg32::new(seed, position.stream).next_u64();
        let mut generator = Pcg32::new(start, position.stream);
        generator.advance(position.draws.wrapping_mul(2));
        Self { position, generator }
    }
}

impl From<Dice> for Position {
    fn from(dice: Dice) -> Self {
        dice.position
    }
}
