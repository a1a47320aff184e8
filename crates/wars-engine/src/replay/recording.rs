//! What a replay holds, and playing it again.

use minmaxer_text::{InputError, message};

use crate::{Action, RuleSet, Scenario, Side, Tick, World};

pub(super) const NAME_CHARS: usize = 200;

/// A recorded game. Playing it again gives the same game, to the bit.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub(super) rules: RuleSet,
    pub(super) scenario: Scenario,
    pub(super) seed: u64,
    pub(super) names: [String; 2],
    pub(super) settings: [String; 2],
    pub(super) ticks: Tick,
    pub(super) checksum: u64,
    pub(super) crashes: [Option<Tick>; 2],
    /// Ascending by tick. Actions that the limit dropped have no effect at all, and are left out.
    pub(super) actions: [Vec<(Tick, Action)>; 2],
}

impl Replay {
    /// The most bytes that a replay file may have, packed or unpacked.
    pub const MAX_BYTES: usize = 4 * minmaxer_text::limits::MIB;

    pub(crate) fn start(rules: RuleSet, scenario: Scenario, seed: u64) -> Self {
        let (names, settings, actions) = Default::default();
        Self { rules, scenario, seed, names, settings, ticks: 0, checksum: 0, crashes: [None; 2], actions }
    }

    pub(crate) fn record(&mut self, side: Side, tick: Tick, action: Action) {
        self.actions[side as usize].push((tick, action));
    }

    pub(crate) fn record_crash(&mut self, side: Side, tick: Tick) {
        self.crashes[side as usize].get_or_insert(tick);
    }

    pub(crate) fn finish(self, names: [&str; 2], world: &World) -> Self {
        let names = names.map(|name| name.chars().take(NAME_CHARS).collect());
        Self { names, ticks: world.tick(), checksum: world.checksum(), ..self }
    }

    /// Notes how each side's player was set up, such as the bot's weights, so that it can be shown the game again.
    #[must_use]
    pub fn with_settings(self, settings: [String; 2]) -> Self {
        Self { settings, ..self }
    }

    /// How a side's player was set up; empty if that was not recorded.
    pub fn settings(&self, side: Side) -> &str {
        &self.settings[side as usize]
    }

    /// Where the game started.
    pub fn scenario(&self) -> Scenario {
        self.scenario
    }

    /// The [checksum](World::checksum) that was recorded for the game's last state.
    pub fn checksum(&self) -> u64 {
        self.checksum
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
        World::from_generated(self.scenario.setup(self.rules, self.seed))
    }

    /// Plays a world of this game on to a tick, or to the recording's end if that comes first.
    pub fn advance(&self, world: &mut World, until: Tick) {
        while world.tick() < until.min(self.ticks) && world.end().is_none() {
            let tick = world.tick();
            for side in Side::BOTH.into_iter().filter(|&side| self.crash_tick(side) == Some(tick)) {
                world.crash(side);
            }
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
        if world.checksum() == self.checksum {
            return Ok(());
        }
        Err(InputError::new(message!(
            "wars_checksum",
            "checksum mismatch: the actions lead to {found} after {ticks} ticks, but {recorded} was recorded",
            found = format!("{:016x}", world.checksum()),
            ticks = world.tick(),
            recorded = format!("{:016x}", self.checksum),
        )))
    }
}
