//! What the server sends, and the greeting that it reads. It never uses the protocol's short forms or nulls.

use std::io::{self, Read};

use minmaxer_wars_engine::{
    Briefing, Groups, MAP_CELLS, PlayerState, Point, Side, VEHICLE_RADIUS, Vehicle, View, WORLD_SIZE,
};

use super::codes::{VERSION, marker, message};
use super::constants::{Field, fields};
use super::wire::{NONE, Reader, Writer, broken};

/// The message that ends a game.
pub const GAME_OVER: [u8; 1] = [message::GAME_OVER];
const MAX_TOKEN_BYTES: u32 = 256;

/// Reads a bot's first message.
///
/// # Errors
/// If it is not a token.
pub fn read_token(source: impl Read) -> io::Result<Vec<u8>> {
    let mut input = Reader(source);
    input.expect(message::TOKEN, "the token")?;
    (0..input.whole("the token's length", MAX_TOKEN_BYTES)?).map(|_| input.byte()).collect()
}

/// Reads a bot's second message.
///
/// # Errors
/// If it does not ask for version 3.
pub fn read_version(source: impl Read) -> io::Result<()> {
    let mut input = Reader(source);
    input.expect(message::VERSION, "the protocol version")?;
    match input.i32()? {
        VERSION => Ok(()),
        other => Err(broken(format!(
            "it speaks protocol version {other}, whose records differ from those of version {VERSION}; \
             rebuild it with a kit of 12 November 2017 or later"
        ))),
    }
}

/// Appends the team size and the `Game` record.
pub fn encode_opening(briefing: &Briefing, bytes: &mut Vec<u8>) {
    let mut out = Writer(bytes);
    out.byte(message::TEAM_SIZE).i32(1).byte(message::GAME).byte(marker::PRESENT).i64(briefing.seed as i64);
    for field in fields(&mut briefing.constants.clone()) {
        match field {
            Field::Flag(&mut value) => out.flag(value),
            Field::Whole(&mut value) | Field::FixedWhole(value) => out.whole(value),
            Field::Real(&mut value) | Field::FixedReal(value) => out.f64(value),
        };
    }
}

/// Appends a tick's `PLAYER_CONTEXT`. The maps go only in the first that a bot is sent.
pub fn encode_tick(view: &View, is_first: bool, bytes: &mut Vec<u8>) {
    let briefing = view.briefing();
    let news = view.news();
    let mut out = Writer(bytes);
    out.byte(message::TICK).byte(marker::PRESENT);
    player(&mut out, briefing.side, true, &news.me);
    out.byte(marker::PRESENT).whole(news.tick).whole(briefing.constants.ticks).f64(WORLD_SIZE).f64(WORLD_SIZE).i32(2);
    for side in Side::BOTH {
        let is_me = side == briefing.side;
        player(&mut out, side, is_me, if is_me { &news.me } else { &news.opponent });
    }
    out.whole(news.appeared.len());
    for appeared in news.appeared.iter() {
        vehicle(&mut out, briefing, appeared);
    }
    out.whole(news.updates.len());
    for update in &news.updates {
        out.byte(marker::PRESENT).i64(update.id).point(update.position).whole(update.durability).whole(update.cooldown);
        groups(out.flag(update.selected), update.groups);
    }
    if is_first {
        map(&mut out, briefing.map.terrain.map(|column| column.map(|cell| cell as u8)));
        map(&mut out, briefing.map.weather.map(|column| column.map(|cell| cell as u8)));
    }
    out.whole(news.facilities.len());
    for facility in &news.facilities {
        out.byte(marker::PRESENT).i64(facility.id).byte(facility.kind as u8);
        out.i64(facility.owner.map_or(NONE, |owner| owner.number() as i8)).point(facility.corner);
        out.f64(facility.capture_points).vehicle_type(facility.producing).whole(facility.progress);
    }
}

fn player(out: &mut Writer, side: Side, is_me: bool, state: &PlayerState) {
    out.byte(marker::PRESENT).i64(side.number()).flag(is_me).flag(state.crashed);
    out.whole(state.score).whole(state.action_cooldown).whole(state.strike_cooldown);
    match state.strike {
        Some(strike) => out.i64(strike.spotter).whole(strike.lands).point(strike.at),
        None => out.i64(NONE).i32(NONE.into()).point(Point::new(NONE.into(), NONE.into())),
    };
}

fn vehicle(out: &mut Writer, briefing: &Briefing, vehicle: &Vehicle) {
    let stats = briefing.constants.stats(vehicle.kind);
    let owner = if vehicle.mine { briefing.side } else { briefing.side.other() };
    out.byte(marker::PRESENT).i64(vehicle.id).point(vehicle.position).f64(VEHICLE_RADIUS).i64(owner.number());
    out.whole(vehicle.durability).whole(stats.durability).f64(stats.speed);
    for range in [stats.vision, stats.range[0], stats.range[1]] {
        out.f64(range).f64(range * range);
    }
    for value in stats.damage.into_iter().chain(stats.defence).chain([stats.reload, vehicle.cooldown]) {
        out.whole(value);
    }
    groups(out.vehicle_type(Some(vehicle.kind)).flag(vehicle.kind.is_aerial()).flag(vehicle.selected), vehicle.groups);
}

fn groups(out: &mut Writer, groups: Groups) {
    out.whole(groups.iter().count());
    for group in groups.iter() {
        out.whole(group);
    }
}

fn map(out: &mut Writer, columns: [[u8; MAP_CELLS]; MAP_CELLS]) {
    out.whole(MAP_CELLS);
    for column in columns.iter() {
        out.whole(MAP_CELLS).0.extend(column);
    }
}
