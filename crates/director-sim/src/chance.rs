//! Random streams. Each part of a raid has its own, so that two campaigns with one seed meet the same maps and loot
//! however differently they are played.

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Site,
    Map,
    Loot,
    Locks,
    Guards,
    Player,
    Campaign,
    Bootstrap,
}

/// A seed for the `index`th use of a stream.
pub(crate) fn derive(seed: u64, stream: Stream, index: u64) -> u64 {
    [stream as u64, index].into_iter().fold(seed, |seed, part| Pcg32::seed_from_u64(seed).next_u64() ^ part)
}

pub(crate) fn generator(seed: u64, stream: Stream, index: u64) -> Pcg32 {
    Pcg32::seed_from_u64(derive(seed, stream, index))
}
