//! A game as its rule set, seed and actions.

mod codec;

use minmaxer_text::InputError;

use crate::{Action, RuleSet, Side, Tick, World};

/// A recorded game. Playing it again gives the same game, to the bit.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    rules: RuleSet,
    seed: u64,
    names: [String; 2],
    ticks: Tick,
    checksum: u64,
    crashes: [Option<Tick>; 2],
    /// Ascending by tick. Actions that the limit dropped have no effect at all, and are left out.
    actions: [Vec<(Tick, Action)>; 2],
}

impl Replay {
    /// The most bytes that a replay file may have, packed or unpacked.
    pub const MAX_BYTES: usize = 4 * minmaxer_text::limits::MIB;

    pub(crate) fn start(rules: RuleSet, seed: u64) -> Self {
        let (names, actions) = Default::default();
        Self { rules, seed, names, ticks: 0, checksum: 0, crashes: [None; 2], actions }
    }

    pub(crate) fn record(&mut self, side: Side, tick: Tick, action: Action) {
        self.actions[side as usize].push((tick, action));
    }

    pub(crate) fn record_crash(&mut self, side: Side, tick: Tick) {
        self.crashes[side as usize].get_or_insert(tick);
    }

    pub(crate) fn finish(self, names: [&str; 2], world: &World) -> Self {
        let names = names.map(|name| name.chars().take(codec::NAME_CHARS).collect());
        Self { names, ticks: world.tick(), checksum: world.checksum(), ..self }
    }

    /// Reads a replay file of any version so far.
    ///
    /// # Errors
    /// If it is no replay, is damaged, or is of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        codec::decode(bytes)
    }

    /// The replay file.
    pub fn to_bytes(&self) -> Vec<u8> {
        codec::encode(self)
    }

    /// The rule set.
    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Who played a side.
    pub fn name(&self, side: Side) -> &str {
        &self.names[side as usize]
    }

    /// How many ticks were played.
    pub fn ticks(&self) -> Tick {
        self.ticks
    }

    /// The tick in which a side's bot crashed, if it did.
    pub fn crash_tick(&self, side: Side) -> Option<Tick> {
        self.crashes[side as usize]
    }

    /// A side's action in a tick, in that side's frame.
    pub fn action(&self, side: Side, tick: Tick) -> Option<Action> {
        let actions = &self.actions[side as usize];
        actions.binary_search_by_key(&tick, |&(tick, _)| tick).ok().map(|place| actions[place].1)
    }

    /// The world before the first tick.
    pub fn opening(&self) -> World {
        World::new(self.rules, self.seed)
    }

    /// Plays a world of this game on to a tick, or to the recording's end if that comes first.
    pub fn advance(&self, world: &mut World, until: Tick) {
        while world.tick() < until.min(self.ticks) && world.end().is_none() {
            let tick = world.tick();
            Side::BOTH
                .into_iter()
                .filter(|&side| self.crash_tick(side) == Some(tick))
                .for_each(|side| world.crash(side));
            world.step(Side::BOTH.map(|side| self.action(side, tick)));
        }
    }

    /// Plays the whole game again, and returns its last state.
    ///
    /// # Errors
    /// As [`Replay::verify`].
    pub fn play(&self) -> Result<World, InputError> {
        let mut world = self.opening();
        self.advance(&mut world, self.ticks);
        self.verify(&world).map(|()| world)
    }

    /// Compares a world that was played to the end with the recorded checksum.
    ///
    /// # Errors
    /// If they differ.
    pub fn verify(&self, world: &World) -> Result<(), InputError> {
        let (found, recorded) = (world.checksum(), self.checksum);
        if found == recorded {
            return Ok(());
        }
        Err(InputError::new(format!(
            "checksum mismatch: the actions lead to {found:016x} after {} ticks, but {recorded:016x} was recorded",
            world.tick()
        )))
    }
}
