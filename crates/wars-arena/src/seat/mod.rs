//! A player at the table, wherever it runs.

mod lobby;
mod outside;
mod printout;
mod watchdog;

use std::io;
use std::time::Duration;

use minmaxer_wars_engine::sketch::Drawings;
use minmaxer_wars_engine::{Action, Player, Side, Tick, View};
use serde::{Deserialize, Serialize};

use self::outside::Outside;
pub(crate) use self::watchdog::CONTEST_CPU_SECONDS;
use crate::entrant::thread_time;
use crate::{Entrant, Error, Options};

/// How a bot crashed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CrashReason {
    /// It did not connect within 20 s.
    NoConnection,
    /// It sent garbage, half a message, a flood, the wrong token or an old version.
    Protocol,
    /// It ended, or closed its connection.
    Exited,
    /// It took over 20 s for one tick.
    TickTimeout,
    /// It used up its CPU time.
    CpuLimit,
    /// It used up its wall time.
    WallLimit,
}

#[derive(Clone, Debug)]
pub(crate) struct Crash {
    pub reason: CrashReason,
    pub detail: String,
}

impl Crash {
    /// The crash of a bot whose message failed after so many bytes.
    fn of_message(error: &io::Error, bytes: usize) -> Self {
        match bytes {
            _ if error.kind() == io::ErrorKind::InvalidData => CrashReason::Protocol.because(error.to_string()),
            0 => CrashReason::Exited.because("it closed its connection"),
            _ => CrashReason::Protocol.because(format!("it closed its connection {bytes} bytes into a message")),
        }
    }
}

impl CrashReason {
    fn because(self, detail: impl Into<String>) -> Crash {
        Crash { reason: self, detail: detail.into() }
    }
}

enum Occupant {
    BuiltIn(Box<dyn Player>, Duration),
    Outside(Box<Outside>),
}

pub(crate) struct Seat {
    side: Side,
    occupant: Occupant,
    crash: Option<(Tick, Crash)>,
}

impl Seat {
    pub fn open(entrant: &Entrant, side: Side, cpu_limit: f64, options: &Options) -> Result<Self, Error> {
        let occupant = match entrant.built_in() {
            Some(player) => Occupant::BuiltIn(player, Duration::ZERO),
            None => Occupant::Outside(Box::new(Outside::start(entrant, side, cpu_limit, options)?)),
        };
        Ok(Self { side, occupant, crash: None })
    }

    pub fn crash(&self) -> Option<&(Tick, Crash)> {
        self.crash.as_ref()
    }

    /// Sends a tick's view.
    pub fn tell(&mut self, view: &View, options: &Options) -> Result<(), Error> {
        if let (Occupant::Outside(outside), None) = (&mut self.occupant, &self.crash) {
            self.crash = outside.tell(view, options).err().map(|crash| (view.tick(), outside.dismiss(crash)));
        }
        options.check_stop()
    }

    /// Waits for the answer to the view that was last sent.
    pub fn hear(&mut self, view: &View, options: &Options, drawings: &mut Drawings) -> Result<Option<Action>, Error> {
        match &mut self.occupant {
            _ if self.crash.is_some() => Ok(None),
            Occupant::BuiltIn(player, time) => {
                let start = thread_time();
                let action = player.act(view);
                *time += thread_time().saturating_sub(start);
                for shape in if options.explanations { player.sketch() } else { Vec::new() } {
                    drawings.add(self.side, view.tick(), shape);
                }
                Ok(action)
            }
            Occupant::Outside(outside) => {
                let answer = outside.hear(options);
                options.check_stop()?;
                Ok(answer.unwrap_or_else(|crash| {
                    self.crash = Some((view.tick(), outside.dismiss(crash)));
                    None
                }))
            }
        }
    }

    /// Ends the player's game, and returns the CPU time that it used.
    pub fn close(&mut self, drawings: &mut Drawings) -> Duration {
        match &mut self.occupant {
            Occupant::BuiltIn(_, time) => *time,
            Occupant::Outside(outside) => {
                let (time, shapes) = outside.close();
                for (tick, shape) in shapes {
                    drawings.add(self.side, tick, shape);
                }
                time
            }
        }
    }
}
