//! A replay as rows of a table. Players count from 0, and places are in player 1's frame.

use std::num::NonZeroU32;

use serde::Serialize;

use crate::{IgnoreReason, Replay, Side, Tick, VehicleId, VehicleType, World};

/// How one player stood at the start of a tick, and what it did in that tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the columns, which docs/formats/wars.md describes")]
pub struct TickRow {
    pub tick: Tick,
    pub player: Side,
    pub score: u32,
    pub vehicles: u32,
    pub arrvs: u32,
    pub fighters: u32,
    pub helicopters: u32,
    pub ifvs: u32,
    pub tanks: u32,
    pub health: u32,
    pub facilities: u32,
    pub action_cooldown: Tick,
    pub strike_cooldown: Tick,
    pub action: Option<&'static str>,
    pub parameters: Option<String>,
    pub ignored: Option<IgnoreReason>,
}

/// One vehicle at the start of a tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the columns, which docs/formats/wars.md describes")]
pub struct VehicleRow {
    pub tick: Tick,
    pub player: Side,
    pub id: VehicleId,
    pub kind: VehicleType,
    pub x: f64,
    pub y: f64,
    pub health: f64,
    pub cooldown: Tick,
    pub selected: bool,
}

/// The world at every so many ticks, and at the last.
fn worlds(replay: &Replay, every: NonZeroU32) -> impl Iterator<Item = World> {
    let mut world = replay.opening();
    let ticks = (0..replay.ticks()).step_by(every.get() as usize).chain([replay.ticks()]);
    ticks.map(move |tick| {
        replay.advance(&mut world, tick);
        world.clone()
    })
}

/// A row for each player, at every so many ticks and at the game's end.
pub fn ticks(replay: &Replay, every: NonZeroU32) -> impl Iterator<Item = TickRow> {
    worlds(replay, every).flat_map(|mut world| {
        let mut rows = Side::BOTH.map(|side| tick_row(replay, &world, side));
        let tick = world.tick();
        replay.advance(&mut world, tick + 1);
        for row in &mut rows {
            row.ignored = world.ignored_action(row.player).filter(|it| it.tick == tick).map(|it| it.reason);
        }
        rows
    })
}

/// A row for each vehicle, at every so many ticks and at the game's end.
pub fn vehicles(replay: &Replay, every: NonZeroU32) -> impl Iterator<Item = VehicleRow> {
    worlds(replay, every).flat_map(|world| {
        let rows = world.vehicles().map(|unit| VehicleRow {
            tick: world.tick(),
            player: unit.side,
            id: unit.id,
            kind: unit.kind,
            x: unit.position.x,
            y: unit.position.y,
            health: unit.health,
            cooldown: unit.cooldown,
            selected: unit.selected,
        });
        rows.collect::<Vec<_>>()
    })
}

fn tick_row(replay: &Replay, world: &World, side: Side) -> TickRow {
    let mut counts = [0; VehicleType::ALL.len()];
    let mut health = 0;
    for unit in world.vehicles().filter(|unit| unit.side == side) {
        counts[unit.kind as usize] += 1;
        health += unit.health as u32;
    }
    let [arrvs, fighters, helicopters, ifvs, tanks] = counts;
    let state = world.player(side);
    let action = replay.action(side, world.tick());
    TickRow {
        tick: world.tick(),
        player: side,
        score: state.score,
        vehicles: counts.iter().sum(),
        arrvs,
        fighters,
        helicopters,
        ifvs,
        tanks,
        health,
        facilities: world.facilities_owned(side),
        action_cooldown: state.action_cooldown,
        strike_cooldown: state.strike_cooldown,
        action: action.map(|action| action.name()),
        parameters: action.map(|action| serde_json::json!(action)[action.name()].to_string()),
        ignored: None,
    }
}
