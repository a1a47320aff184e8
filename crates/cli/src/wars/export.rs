//! `minmaxer wars export`.

use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::PathBuf;

use minmaxer_wars_engine::table;
use serde::Serialize;

use super::recorded::open;
use crate::failure::Outcome;
use crate::saving;

/// A whole game has some 25 million rows of vehicles, so by default only some ticks are taken.
const VEHICLES_EVERY: NonZeroU32 = NonZeroU32::new(100).unwrap();

#[derive(clap::Args)]
pub struct Export {
    /// A replay from `wars match --replay`
    file: PathBuf,
    /// Give a row for each vehicle, rather than for each player
    #[arg(long)]
    vehicles: bool,
    /// Take every Nth tick, and the last [default: 1, or 100 with --vehicles]
    #[arg(long, value_name = "N")]
    every: Option<NonZeroU32>,
    /// Write the table here rather than to standard output
    #[arg(long, short, value_name = "FILE.csv")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> Outcome {
        let (replay, _) = open(&self.file)?;
        let export = |out: &mut dyn Write| match self.vehicles {
            true => write_rows(out, table::vehicles(&replay, self.every.unwrap_or(VEHICLES_EVERY))),
            false => write_rows(out, table::ticks(&replay, self.every.unwrap_or(NonZeroU32::MIN))),
        };
        let Some(path) = &self.output else { return Ok(export(&mut io::stdout().lock())?) };
        saving::stream(path, export)
    }
}

fn write_rows(out: &mut dyn Write, rows: impl Iterator<Item = impl Serialize>) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        writer.serialize(row).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
            _ => io::Error::other(error),
        })?;
    }
    writer.flush()
}
