//! What is kept of a game so that any tick of it can be reached quickly.

use serde::Serialize;

use crate::{Replay, Side, Strike, Tick, World};

/// A seek plays fewer ticks than this. Halving it doubles the memory.
const KEYFRAME_EVERY: Tick = 160;
const SAMPLE_EVERY: Tick = 50;

/// How the sides stood at one tick.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Sample {
    /// The tick.
    pub tick: Tick,
    /// Each side's points.
    pub scores: [u32; 2],
    /// Each side's vehicles.
    pub armies: [u32; 2],
}

impl Sample {
    fn of(world: &World) -> Self {
        Self { tick: world.tick(), scores: world.scores(), armies: world.army_sizes() }
    }
}

/// The ticks of a game that have been played so far.
#[derive(Clone, Debug)]
pub struct Timeline {
    keyframes: Vec<World>,
    samples: Vec<Sample>,
    pending: [Option<Strike>; 2],
    blasts: Vec<(Side, Strike)>,
    cursor: World,
}

impl Timeline {
    /// With only its first tick.
    pub fn new(opening: &World) -> Self {
        Self {
            keyframes: vec![opening.clone()],
            samples: vec![Sample::of(opening)],
            pending: [None; 2],
            blasts: Vec::new(),
            cursor: opening.clone(),
        }
    }

    /// Takes in the world after each tick.
    pub fn extend(&mut self, world: &World) {
        if world.tick().is_multiple_of(KEYFRAME_EVERY) {
            self.keyframes.push(world.clone());
        }
        if world.tick().is_multiple_of(SAMPLE_EVERY) {
            self.samples.push(Sample::of(world));
        }
        for side in Side::BOTH {
            let before = std::mem::replace(&mut self.pending[side as usize], world.player(side).strike);
            let landed = before.filter(|strike| strike.lands + 1 == world.tick() && was_guided(world, strike));
            self.blasts.extend(landed.map(|strike| (side, strike)));
        }
    }

    /// The strikes that have landed, in order.
    pub fn blasts(&self) -> &[(Side, Strike)] {
        &self.blasts
    }

    /// A sample every 50 ticks, and one of the latest world.
    pub fn samples(&self, head: &World) -> Vec<Sample> {
        self.samples.iter().copied().chain([Sample::of(head)]).collect()
    }

    /// Goes to a tick that has been taken in.
    pub fn seek(&mut self, replay: &Replay, tick: Tick) {
        let keyframe = &self.keyframes[(tick / KEYFRAME_EVERY) as usize];
        if !(keyframe.tick()..=tick).contains(&self.cursor.tick()) {
            self.cursor.clone_from(keyframe);
        }
        replay.advance(&mut self.cursor, tick);
    }

    /// The world at the last tick sought.
    pub fn world(&self) -> &World {
        &self.cursor
    }
}

/// A spotter can lose sight of its point in the very tick of landing. One that died in that tick died too late.
fn was_guided(world: &World, strike: &Strike) -> bool {
    world.vehicle(strike.spotter).is_none() || world.spots(strike.spotter, strike.at)
}
