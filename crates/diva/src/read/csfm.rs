//! Comfy Studio charts (.csfm): named lists and tables that point at one another.

use minmaxer_text::{InputError, Message, limits, message};

use super::targets::{self, Kind, Target};
use crate::chart::MAX_TARGETS_IN_A_ROW;
use crate::time::UNITS_PER_SECOND;
use crate::{Buttons, Chart, Grade, Time};

pub(super) const MAGIC: &[u8] = b"CSFM";
const HEADER_BYTES: usize = 64;
const ENTRY_BYTES: usize = 32;
const COLUMN_BYTES: usize = 48;
const MAX_TABLE_ROWS: usize = Chart::MAX_ROWS * MAX_TARGETS_IN_A_ROW as usize;

type Read<T> = Result<T, InputError>;

pub(super) fn read(bytes: &[u8]) -> Read<Chart> {
    let file = Cursor { bytes, at: 0 };
    let major = u16::from_le_bytes(file.skip(4).take()?);
    let minor = u16::from_le_bytes(file.skip(6).take()?);
    if major != 1 {
        return Err(file.skip(4).error(message!(
            "diva_csfm_version",
            "Comfy Studio format version {version} is not supported, only 1.x",
            version = format!("{major}.{minor}")
        )));
    }
    let top = file.skip(HEADER_BYTES).skip(file.skip(HEADER_BYTES).size()?);
    let body = top.required("Chart")?;
    let times = body.required("Time")?;
    let time = |name: &str| times.entry(name)?.map_or(Ok(0), Cursor::seconds);
    let start = time("Song Offset")?.max(time("Movie Offset")?).max(0);
    let tempos = TempoMap::read(body, start)?;
    let end = Some(time("Duration")?).filter(|&duration| duration > 0);
    let end = end.map(|end| {
        Time::within_an_hour(end).ok_or_else(|| times.error(message!("diva_too_long", "the song lasts over 3600 s")))
    });
    let mut chart = targets::into_chart(read_targets(body.required("Targets")?, &tempos)?, end.transpose()?)?;
    chart.grade = body.pointee("Difficulty")?.map(read_grade).transpose()?.flatten();
    if let Some(metadata) = top.pointee("Metadata")? {
        let title = metadata.pointee("Song Title")?.filter(|title| title.at != 0);
        chart.title = title.and_then(|title| super::names::tidy_title(&title.text()));
    }
    Ok(chart)
}

/// A fault that no editor writes.
fn damaged(cause: impl std::fmt::Display) -> Message {
    message!("diva_csfm_damaged", "{cause}", cause = cause)
}

fn read_grade(difficulty: Cursor<'_>) -> Read<Option<Grade>> {
    Ok(match difficulty.take()? {
        [0, _] => Some(Grade::Easy),
        [1, _] => Some(Grade::Normal),
        [2, _] => Some(Grade::Hard),
        [3, 1] => Some(Grade::ExtraExtreme),
        [3, _] => Some(Grade::Extreme),
        _ => None,
    })
}

fn read_targets(table: Cursor<'_>, tempos: &TempoMap) -> Read<Vec<Target>> {
    let ticks = table.required_column::<4>("Tick")?;
    let types = table.required_column::<1>("Type")?;
    let holds = table.required_column::<1>("Hold")?;
    let chains = table.required_column::<1>("Chain")?;
    let target = |row: usize| {
        let kind = match types[row].1 {
            [lane @ 0..=3] => Kind::Button { button: Buttons::EACH[usize::from(lane)], hold: holds[row].1 != [0] },
            [side @ (4 | 5)] => Kind::Slide { right: side == 5, chain: chains[row].1 != [0] },
            [other] => {
                return Err(InputError::at_byte(
                    types[row].0,
                    message!("diva_target_type", "target type {code} is not supported", code = other),
                ));
            }
        };
        let (byte, tick) = ticks[row];
        Target::new(tempos.time(i32::from_le_bytes(tick).into()).unwrap_or(-1), 0, kind, byte)
    };
    if ticks.is_empty() {
        return Err(table.error(message!("diva_no_notes", "the chart has no notes")));
    }
    (0..ticks.len()).map(target).collect()
}

struct Tempo {
    tick: i64,
    time: i64,
    /// Thousandths of a tick per minute.
    pace: i64,
}

struct TempoMap(Vec<Tempo>);

impl TempoMap {
    fn read(body: Cursor<'_>, start: i64) -> Read<Self> {
        let scale = body.required("Scale")?.skip(16);
        let ticks_per_beat = i64::from(i32::from_le_bytes(scale.take()?));
        if ticks_per_beat <= 0 {
            return Err(scale.error(damaged(format!("{ticks_per_beat} ticks per beat"))));
        }
        let table = body.required("Tempo Map")?;
        let ticks = table.required_column::<4>("Tick")?;
        let speeds = table.required_column::<4>("Tempo")?;
        let flags = table.column::<4>("Flags")?;
        let mut map = Self(Vec::new());
        for (row, (&(tick_byte, tick), &(speed_byte, speed))) in ticks.iter().zip(&speeds).enumerate() {
            // Such a row changes only the flying time or the time signature.
            if row > 0 && flags.as_ref().is_some_and(|flags| flags[row].1[0] & 1 == 0) {
                continue;
            }
            let tick = i64::from(i32::from_le_bytes(tick));
            let bpm = f32::from_le_bytes(speed);
            let thousandths = (f64::from(bpm) * 1000.0).round();
            if !(1.0..=1e9).contains(&thousandths) {
                return Err(InputError::at_byte(speed_byte, message!("diva_tempo", "a tempo of {bpm} BPM", bpm = bpm)));
            }
            let time = match map.0.last() {
                None => (tick == 0).then_some(start),
                Some(before) => map.time(tick).filter(|_| tick >= before.tick),
            };
            let time =
                time.ok_or_else(|| InputError::at_byte(tick_byte, damaged("the tempo map must rise from tick 0")))?;
            map.0.push(Tempo { tick, time, pace: ticks_per_beat * thousandths as i64 });
        }
        if map.0.is_empty() { Err(table.error(damaged("the tempo map is empty"))) } else { Ok(map) }
    }

    /// None for a tick before the first.
    fn time(&self, tick: i64) -> Option<i64> {
        let tempo = self.0[..self.0.partition_point(|tempo| tempo.tick <= tick)].last()?;
        let elapsed = i128::from(tick - tempo.tick) * 60_000 * i128::from(UNITS_PER_SECOND) / i128::from(tempo.pace);
        Some(tempo.time.saturating_add(elapsed.try_into().unwrap_or(i64::MAX)))
    }
}

/// A place in the file, which may be past its end until something is read there.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

/// Each element of a column, with its offset.
type Column<const N: usize> = Vec<(usize, [u8; N])>;

impl Cursor<'_> {
    fn error(self, cause: impl Into<Message>) -> InputError {
        InputError::at_byte(self.at.min(self.bytes.len()), cause)
    }

    fn skip(self, bytes: usize) -> Self {
        Self { at: self.at.saturating_add(bytes), ..self }
    }

    fn rest(&self) -> &[u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }

    fn take<const N: usize>(self) -> Read<[u8; N]> {
        self.rest()
            .first_chunk()
            .copied()
            .ok_or_else(|| self.error(message!("diva_cut_short", "the file is cut short")))
    }

    /// A count or an offset, neither of which can exceed the file's length.
    fn size(self) -> Read<usize> {
        let size = usize::try_from(u64::from_le_bytes(self.take()?)).ok().filter(|&size| size <= self.bytes.len());
        size.ok_or_else(|| {
            self.error(message!(
                "diva_cut_short",
                "this points past the end of the file, which is cut short or damaged"
            ))
        })
    }

    fn follow(self) -> Read<Self> {
        Ok(Self { at: self.size()?, ..self })
    }

    fn text(self) -> String {
        String::from_utf8_lossy(self.rest().split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
    }

    fn seconds(self) -> Read<i64> {
        let seconds = f64::from_le_bytes(self.take()?);
        if !seconds.is_finite() {
            return Err(self.error(damaged("this time is not a number")));
        }
        Ok((seconds * f64::from(UNITS_PER_SECOND)).round() as i64)
    }

    /// The record with this name, where the cursor is on a count of records and their offset.
    fn record(self, name: &str, stride: usize) -> Read<Option<Self>> {
        let first = self.skip(8).follow()?;
        for index in 0..self.size()? {
            let record = first.skip(index * stride);
            if record.follow()?.rest().strip_prefix(name.as_bytes()).is_some_and(|rest| rest.first() == Some(&0)) {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    /// The value of a list's entry.
    fn entry(self, name: &str) -> Read<Option<Self>> {
        Ok(self.record(name, ENTRY_BYTES)?.map(|entry| entry.skip(8)))
    }

    /// What a list's entry points to.
    fn pointee(self, name: &str) -> Read<Option<Self>> {
        self.entry(name)?.map(Self::follow).transpose()
    }

    fn required(self, name: &str) -> Read<Self> {
        self.pointee(name)?.ok_or_else(|| self.error(damaged(format!("the entry \"{name}\" is missing"))))
    }

    fn column<const N: usize>(self, name: &str) -> Read<Option<Column<N>>> {
        let rows = self.size()?;
        limits::check_count("rows in a table", rows, MAX_TABLE_ROWS).map_err(|error| self.error(error))?;
        let Some(column) = self.skip(8).record(name, COLUMN_BYTES)? else { return Ok(None) };
        if column.skip(8).size()? != N || column.skip(16).size()? < rows * N {
            return Err(
                column.error(damaged(format!("the column \"{name}\" does not hold {rows} elements of {N} bytes")))
            );
        }
        let array = column.skip(24).follow()?;
        (0..rows).map(|row| array.skip(row * N)).map(|cell| Ok((cell.at, cell.take()?))).collect::<Read<_>>().map(Some)
    }

    fn required_column<const N: usize>(self, name: &str) -> Read<Column<N>> {
        self.column(name)?.ok_or_else(|| self.error(damaged(format!("the column \"{name}\" is missing"))))
    }
}
