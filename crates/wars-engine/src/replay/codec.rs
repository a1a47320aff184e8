//! The replay file: a signature, a version, and a zlib stream of little-endian fields.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use minmaxer_text::{InputError, limits, message};

use super::recording::{NAME_CHARS, Replay};
use crate::{Action, Constants, Filter, Point, RuleSet, Scenario, Tick, VehicleType, WORLD_SIZE};

const SIGNATURE: &[u8; 8] = b"MMXWARS\x1A";
const VERSION: u16 = 2;
const HEADER: usize = SIGNATURE.len() + 2;
const NO_CRASH: u32 = u32::MAX;
const NO_TYPE: u32 = 5;

impl Replay {
    /// Reads a replay file of any version so far.
    ///
    /// # Errors
    /// If it is no replay, is damaged, or is of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        limits::check_size("a replay", bytes.len(), Self::MAX_BYTES)?;
        let mut header = Fields(bytes);
        if header.take().as_ref() != Some(SIGNATURE) {
            let cause = message!("wars_no_replay", "this is not a replay written by `minmaxer wars match --replay`");
            return Err(InputError::at_byte(0, cause));
        }
        let damaged =
            |offset| InputError::at_byte(offset, message!("wars_damaged", "the replay is damaged or cut short"));
        let version = header.take().map(u16::from_le_bytes).ok_or_else(|| damaged(bytes.len()))?;
        if !(1..=VERSION).contains(&version) {
            let cause = message!(
                "wars_newer",
                "this replay is of version {version}, and this minmaxer reads up to {newest}",
                version = version,
                newest = VERSION
            );
            return Err(InputError::at_byte(SIGNATURE.len(), cause));
        }
        let mut body = Vec::new();
        let mut unpacker = ZlibDecoder::new(header.0).take(Self::MAX_BYTES as u64 + 1);
        if unpacker.read_to_end(&mut body).is_err() {
            return Err(damaged(HEADER + unpacker.get_ref().total_in() as usize));
        }
        limits::check_size("an unpacked replay", body.len(), Self::MAX_BYTES)?;
        read_body(Fields(&body), version).ok_or_else(|| damaged(HEADER))
    }

    /// The replay file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = vec![self.rules as u8, self.scenario as u8];
        body.extend(self.seed.to_le_bytes());
        body.extend(self.ticks.to_le_bytes());
        body.extend(self.checksum.to_le_bytes());
        for side in 0..2 {
            // The regular heads pack far better apart from the reals, which are mostly noise.
            let mut heads = Vec::new();
            let mut reals = Vec::new();
            let mut last_tick = 0;
            for &(tick, action) in &self.actions[side] {
                let (code, number, values) = flatten(action);
                heads.extend(((tick - std::mem::replace(&mut last_tick, tick)) as u16).to_le_bytes());
                heads.push(code);
                heads.extend(number.to_le_bytes());
                reals.extend(values.into_iter().flat_map(f64::to_le_bytes));
            }
            body.extend(self.crashes[side].unwrap_or(NO_CRASH).to_le_bytes());
            for section in [self.names[side].as_bytes(), self.settings[side].as_bytes(), &heads, &reals] {
                body.extend((section.len() as u32).to_le_bytes());
                body.extend(section);
            }
        }
        let mut packer = ZlibEncoder::new([SIGNATURE.as_slice(), &VERSION.to_le_bytes()].concat(), Compression::best());
        packer.write_all(&body).and_then(|()| packer.finish()).expect("writing to memory cannot fail")
    }
}

/// An action as a code, a whole number and some real ones.
fn flatten(action: Action) -> (u8, u32, Vec<f64>) {
    let type_code = |kind: Option<VehicleType>| kind.map_or(NO_TYPE, |kind| kind as u32);
    let filtered = |code: u8, filter| match filter {
        Filter::Group(group) => (code, group, vec![]),
        Filter::Area { from, to, kind } => (code + 1, type_code(kind), vec![from.x, from.y, to.x, to.y]),
    };
    match action {
        Action::Select(filter) => filtered(0, filter),
        Action::AddToSelection(filter) => filtered(2, filter),
        Action::Deselect(filter) => filtered(4, filter),
        Action::Assign(group) => (6, group, vec![]),
        Action::Dismiss(group) => (7, group, vec![]),
        Action::Disband(group) => (8, group, vec![]),
        Action::Move { by, max_speed } => (9, 0, vec![by.x, by.y, max_speed]),
        Action::Rotate { centre, angle, max_speed, max_angular_speed } => {
            (10, 0, vec![centre.x, centre.y, angle, max_speed, max_angular_speed])
        }
        Action::Scale { centre, factor, max_speed } => (11, 0, vec![centre.x, centre.y, factor, max_speed]),
        Action::Strike { at, spotter } => (12, spotter, vec![at.x, at.y]),
        Action::Produce { facility, kind } => (13 + type_code(kind) as u8, facility, vec![]),
    }
}

fn rebuild(code: u8, number: u32, reals: &mut Fields) -> Option<Action> {
    let kind = |code: u32| (code <= NO_TYPE).then(|| VehicleType::ALL.get(code as usize).copied());
    let mut filter = || match code % 2 {
        0 => Some(Filter::Group(number)),
        _ => Some(Filter::Area { from: reals.point()?, to: reals.point()?, kind: kind(number)? }),
    };
    Some(match code {
        0 | 1 => Action::Select(filter()?),
        2 | 3 => Action::AddToSelection(filter()?),
        4 | 5 => Action::Deselect(filter()?),
        6 => Action::Assign(number),
        7 => Action::Dismiss(number),
        8 => Action::Disband(number),
        9 => Action::Move { by: reals.point()?, max_speed: reals.real()? },
        10 => {
            let centre = reals.point()?;
            let angle = reals.real()?;
            Action::Rotate { centre, angle, max_speed: reals.real()?, max_angular_speed: reals.real()? }
        }
        11 => Action::Scale { centre: reals.point()?, factor: reals.real()?, max_speed: reals.real()? },
        12 => Action::Strike { at: reals.point()?, spotter: number },
        _ => Action::Produce { facility: number, kind: kind(u32::from(code) - 13)? },
    })
}

fn read_body(mut body: Fields, version: u16) -> Option<Replay> {
    let rules = *RuleSet::ALL.get(usize::from(u8::from_le_bytes(body.take()?)))?;
    let scenario = match version {
        1 => Scenario::Whole,
        _ => *Scenario::ALL.get(usize::from(u8::from_le_bytes(body.take()?)))?,
    };
    let mut replay = Replay::start(rules, scenario, u64::from_le_bytes(body.take()?));
    replay.ticks = body.whole().filter(|&ticks| ticks <= Constants::default().ticks)?;
    replay.checksum = u64::from_le_bytes(body.take()?);
    for side in 0..2 {
        replay.crashes[side] = Some(body.whole()?).filter(|&tick| tick != NO_CRASH);
        replay.names[side] = std::str::from_utf8(body.section()?.0).ok()?.chars().take(NAME_CHARS).collect();
        if version > 1 {
            replay.settings[side] = std::str::from_utf8(body.section()?.0).ok()?.to_owned();
        }
        let mut heads = body.section()?;
        let mut reals = body.section()?;
        let mut tick: Tick = 0;
        while !heads.0.is_empty() {
            let gap = u16::from_le_bytes(heads.take()?);
            tick += Tick::from(gap);
            if tick >= replay.ticks || (gap == 0 && !replay.actions[side].is_empty()) {
                return None;
            }
            let action = rebuild(u8::from_le_bytes(heads.take()?), heads.whole()?, &mut reals)?;
            replay.actions[side].push((tick, if version == 1 { from_version_1(action) } else { action }));
        }
    }
    body.0.is_empty().then_some(replay)
}

/// In games of version 1, a rectangle that passed the edge of the world used up an action and did nothing. So does
/// selecting group 0, in every version.
fn from_version_1(action: Action) -> Action {
    let (Action::Select(filter) | Action::AddToSelection(filter) | Action::Deselect(filter)) = action else {
        return action;
    };
    let is_outside = |value: &f64| !(0.0..=WORLD_SIZE).contains(value);
    match filter {
        Filter::Area { from, to, .. } if [from.x, from.y, to.x, to.y].iter().any(is_outside) => {
            Action::Select(Filter::Group(0))
        }
        _ => action,
    }
}

/// The bytes not yet read.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn whole(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn real(&mut self) -> Option<f64> {
        self.take().map(f64::from_le_bytes)
    }

    fn point(&mut self) -> Option<Point> {
        Some(Point::new(self.real()?, self.real()?))
    }

    fn section(&mut self) -> Option<Self> {
        let length = self.whole()? as usize;
        self.0.split_off(..length).map(Self)
    }
}
