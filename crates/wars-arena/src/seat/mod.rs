//! A player at the table, wherever it runs.

mod lobby;
mod outside;
mod printout;
mod watchdog;

use std::time::Duration;

use minmaxer_wars_bot::BuiltIn;
use minmaxer_wars_engine::sketch::Drawings;
use minmaxer_wars_engine::{Action, Player, Side, Tick, View};

use self::outside::Outside;
use self::printout::Printed;
pub(crate) use self::watchdog::CONTEST_CPU_SECONDS;
use crate::crash::Crash;
use crate::entrant::thread_time;
use crate::{Entrant, Error, Options};

enum Occupant {
    /// With the CPU time that it has used, and what it has drawn.
    BuiltIn(BuiltIn, Duration, Drawings),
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
            Some(player) => Occupant::BuiltIn(player, Duration::ZERO, Drawings::default()),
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
    pub fn hear(&mut self, view: &View, options: &Options) -> Result<Option<Action>, Error> {
        match &mut self.occupant {
            _ if self.crash.is_some() => Ok(None),
            Occupant::BuiltIn(player, time, drawings) => {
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

    /// Ends the player's game. Returns the CPU time that it used, and what it printed and drew.
    pub fn close(&mut self) -> (Duration, Printed) {
        match &mut self.occupant {
            Occupant::BuiltIn(_, time, drawings) => {
                let mut printed = Printed::default();
                printed.drawings = std::mem::take(drawings);
                (*time, printed)
            }
            Occupant::Outside(outside) => outside.close(),
        }
    }
}
