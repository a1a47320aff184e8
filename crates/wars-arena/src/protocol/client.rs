//! What a bot reads, the short forms included. Nothing that a server sends is trusted to be in range.

use std::collections::BTreeMap;
use std::io::{self, Read};

use minmaxer_wars_engine::{Briefing, Constants, Facility, FacilityType, Groups, MAP_CELLS, MAX_GROUP, Map, News};
use minmaxer_wars_engine::{
    PlayerState, Point, Side, Strike, Terrain, Vehicle, VehicleUpdate, View, WORLD_SIZE, Weather,
};

use super::codes::{VERSION, marker, message};
use super::constants::{Field, fields};
use super::wire::{NONE, Reader, Writer, broken, within};

/// Far above every count, score and constant of a real game, and low enough for sums of them not to overflow.
const MAX_NUMBER: u32 = 1_000_000;
const MAX_FACILITIES: u32 = 128;

/// A bot's first two messages.
pub fn client_hello(token: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut out = Writer(&mut bytes);
    out.byte(message::TOKEN).whole(token.len()).0.extend(token.as_bytes());
    out.byte(message::VERSION).i32(VERSION);
    bytes
}

/// Turns the server's messages into views.
pub struct Client<R> {
    input: Reader<R>,
    constants: Constants,
    seed: u64,
    view: Option<View>,
    players: [Option<PlayerState>; 2],
    facilities: BTreeMap<i64, Facility>,
}

impl<R: Read> Client<R> {
    /// Reads the team size and the `Game` record.
    ///
    /// # Errors
    /// If they are broken, or describe a world of another size.
    pub fn new(source: R) -> io::Result<Self> {
        let mut input = Reader(source);
        input.expect(message::TEAM_SIZE, "the team size")?;
        input.i32()?;
        input.expect(message::GAME, "the game's constants")?;
        input.expect(marker::PRESENT, "a record")?;
        let seed = input.i64()? as u64;
        let mut constants = Constants::default();
        for (number, field) in (2..).zip(fields(&mut constants)) {
            let mut is_sound = true;
            match field {
                Field::Flag(value) => *value = input.flag()?,
                Field::Whole(value) => *value = input.whole("a constant", MAX_NUMBER)?,
                Field::Real(value) => {
                    *value = input.f64()?;
                    is_sound = (0.0..=WORLD_SIZE).contains(value);
                }
                Field::FixedWhole(value) => is_sound = input.i32()? == value as i32,
                Field::FixedReal(value) => is_sound = input.f64()? == value,
            }
            if !is_sound {
                return Err(broken(format!(
                    "field {number} of the game's constants has a value that cannot be played"
                )));
            }
        }
        Ok(Self { input, constants, seed, view: None, players: [None; 2], facilities: BTreeMap::new() })
    }

    /// The last tick that was read.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    /// Reads the next tick; `None` when the game is over.
    ///
    /// # Errors
    /// If the message is broken.
    pub fn next_view(&mut self) -> io::Result<Option<&View>> {
        match self.input.byte()? {
            message::GAME_OVER => return Ok(None),
            message::TICK => self.input.expect(marker::PRESENT, "a record")?,
            other => return Err(broken(format!("message {other} came where a tick was due"))),
        }
        let side = self.player()?;
        self.input.expect(marker::PRESENT, "the world")?;
        let mut news = News { tick: self.input.whole("the tick", MAX_NUMBER)?, ..News::default() };
        // The game's length and the world's size, again.
        self.input.bytes::<20>()?;
        self.list("players", 2, Self::player)?;
        let state = |side: Side| self.players[side as usize].unwrap_or_default();
        news.me = state(side);
        news.opponent = state(side.other());
        news.appeared = self.list("vehicles", View::MAX_ID, |client| client.vehicle(side))?.unwrap_or_default();
        news.updates = self.list("updates", View::MAX_ID, Self::update)?.unwrap_or_default();
        let mut view = match self.view.take() {
            Some(view) => view,
            None => View::new(Briefing { side, constants: self.constants.clone(), map: self.map()?, seed: self.seed }),
        };
        let facilities = self.list("facilities", MAX_FACILITIES, Self::facility)?;
        news.facilities = facilities.unwrap_or_else(|| view.facilities().to_vec());
        news.facilities.sort_by_key(|facility| facility.id);
        view.apply(news);
        Ok(Some(self.view.insert(view)))
    }

    /// `None` for the count -1.
    fn list<T>(
        &mut self,
        what: &str,
        most: u32,
        item: impl Fn(&mut Self) -> io::Result<T>,
    ) -> io::Result<Option<Vec<T>>> {
        match self.input.i32()? {
            -1 => Ok(None),
            count => (0..within(count.into(), what, most)?).map(|_| item(self)).collect::<Result<_, _>>().map(Some),
        }
    }

    /// Whether a record is the short form, and its id.
    fn cacheable(&mut self) -> io::Result<(bool, i64)> {
        match self.input.byte()? {
            byte @ (marker::PRESENT | marker::CACHED) => Ok((byte == marker::CACHED, self.input.i64()?)),
            other => Err(broken(format!("byte {other:#04x} came where a record was due"))),
        }
    }

    /// Reads a player into the cache.
    fn player(&mut self) -> io::Result<Side> {
        let (is_cached, id) = self.cacheable()?;
        let side = side_of(id)?;
        if is_cached {
            return self.players[side as usize]
                .map(|_| side)
                .ok_or_else(|| broken(format!("player {id} is not known yet")));
        }
        let input = &mut self.input;
        let [_is_me, crashed] = [input.flag()?, input.flag()?];
        let mut number = || input.whole("a player's score or cooldown", MAX_NUMBER);
        let score = number()?;
        let action_cooldown = number()?;
        let strike_cooldown = number()?;
        let spotter = input.i64()?;
        let lands = input.i32()?;
        let at = input.point()?;
        let strike = match (u32::try_from(spotter), u32::try_from(lands)) {
            (Ok(spotter), Ok(lands)) => Some(Strike { spotter, lands, at: in_world(at)? }),
            _ => None,
        };
        self.players[side as usize] = Some(PlayerState { score, crashed, action_cooldown, strike_cooldown, strike });
        Ok(side)
    }

    fn id_and_position(&mut self) -> io::Result<(u32, Point)> {
        self.input.expect(marker::PRESENT, "a vehicle")?;
        Ok((within(self.input.i64()?, "a vehicle's id", View::MAX_ID)?, in_world(self.input.point()?)?))
    }

    fn vehicle(&mut self, me: Side) -> io::Result<Vehicle> {
        let (id, position) = self.id_and_position()?;
        let _radius = self.input.f64()?;
        let owner = side_of(self.input.i64()?)?;
        let durability = self.input.whole("a durability", MAX_NUMBER)?;
        // The figures of its type, which the constants already gave.
        self.input.bytes::<80>()?;
        let cooldown = self.input.whole("a cooldown", MAX_NUMBER)?;
        let kind = self.input.vehicle_type()?.ok_or_else(|| broken(format!("vehicle {id} has no known type")))?;
        let [_is_aerial, selected] = [self.input.flag()?, self.input.flag()?];
        let mut vehicle = Vehicle::new(id, owner == me, kind, position, durability);
        vehicle.cooldown = cooldown;
        vehicle.selected = selected;
        vehicle.groups = self.groups()?;
        Ok(vehicle)
    }

    fn update(&mut self) -> io::Result<VehicleUpdate> {
        let (id, position) = self.id_and_position()?;
        let durability = self.input.whole("a durability", MAX_NUMBER)?;
        let cooldown = self.input.whole("a cooldown", MAX_NUMBER)?;
        Ok(VehicleUpdate { id, position, durability, cooldown, selected: self.input.flag()?, groups: self.groups()? })
    }

    fn groups(&mut self) -> io::Result<Groups> {
        let mut groups = Groups::default();
        for _ in 0..within(self.input.i32()?.max(0).into(), "a count of groups", MAX_GROUP)? {
            groups.set(self.input.whole("a group", MAX_GROUP)?, true);
        }
        Ok(groups)
    }

    fn facility(&mut self) -> io::Result<Facility> {
        let (is_cached, id) = self.cacheable()?;
        if is_cached {
            return self.facilities.get(&id).copied().ok_or_else(|| broken(format!("facility {id} is not known yet")));
        }
        let input = &mut self.input;
        let kind = one_of(input.byte()?, &[FacilityType::ControlCentre, FacilityType::Factory])?;
        let owner = Some(input.i64()?).filter(|&id| id != i64::from(NONE)).map(side_of).transpose()?;
        let mut facility = Facility::new(within(id, "a facility's id", MAX_NUMBER)?, kind, in_world(input.point()?)?);
        facility.owner = owner;
        facility.capture_points = input.f64()?;
        facility.producing = input.vehicle_type()?;
        facility.progress = input.whole("a factory's progress", MAX_NUMBER)?;
        if !(-WORLD_SIZE..=WORLD_SIZE).contains(&facility.capture_points)
            || self.facilities.len() > MAX_FACILITIES as usize
        {
            return Err(broken(format!("facility {id} has impossible capture points, or is one too many")));
        }
        self.facilities.insert(id, facility);
        Ok(facility)
    }

    fn map(&mut self) -> io::Result<Map> {
        let mut map = Map::default();
        self.layer(&mut map.terrain, [Terrain::Plain, Terrain::Swamp, Terrain::Forest])?;
        self.layer(&mut map.weather, [Weather::Clear, Weather::Cloud, Weather::Rain])?;
        Ok(map)
    }

    fn layer<T: Copy>(&mut self, columns: &mut [[T; MAP_CELLS]; MAP_CELLS], classes: [T; 3]) -> io::Result<()> {
        let side = |input: &mut Reader<R>| match input.i32()? {
            side if side == MAP_CELLS as i32 => Ok(()),
            side => Err(broken(format!("a map's side is {side}, not {MAP_CELLS}"))),
        };
        side(&mut self.input)?;
        for column in columns {
            side(&mut self.input)?;
            for cell in column {
                *cell = one_of(self.input.byte()?, &classes)?;
            }
        }
        Ok(())
    }
}

fn side_of(id: i64) -> io::Result<Side> {
    let side = Side::BOTH.into_iter().find(|side| i64::from(side.number()) == id);
    side.ok_or_else(|| broken(format!("a player's id is {id}, not 1 or 2")))
}

fn one_of<T: Copy>(code: u8, values: &[T]) -> io::Result<T> {
    values
        .get(usize::from(code))
        .copied()
        .ok_or_else(|| broken(format!("{code} is no kind of facility, terrain or weather")))
}

fn in_world(point: Point) -> io::Result<Point> {
    let is_inside = (0.0..=WORLD_SIZE).contains(&point.x) && (0.0..=WORLD_SIZE).contains(&point.y);
    is_inside.then_some(point).ok_or_else(|| broken(format!("({}, {}) is outside the world", point.x, point.y)))
}
