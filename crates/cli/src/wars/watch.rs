//! A single game under way.

use std::path::Path;

use minmaxer_wars_arena::Options;
use minmaxer_wars_engine::{Side, Tick};

use crate::failure::{Failure, Outcome};
use crate::{long_work, output, saving};

/// Runs a game of so many ticks with a progress bar, and ends its bots on Ctrl-C.
pub fn watched<T>(
    ticks: Tick,
    bot_output: Option<&Path>,
    play: impl FnOnce(Options) -> Result<T, minmaxer_wars_arena::Error>,
) -> Outcome<T> {
    if let Some(folder) = bot_output {
        saving::create_folder(folder)?;
        for side in Side::BOTH {
            saving::check(&Options::output_file(folder, side))?;
        }
    }
    let bar = long_work::progress(ticks.into(), "ticks");
    let on_tick = |tick: Tick| bar.set_position(tick.into());
    let on_listen = |port: u16| bar.suspend(|| output::note(format_args!("Waiting for a bot on 127.0.0.1:{port}")));
    let mut options = Options::default();
    options.stop = Some(long_work::interrupt());
    options.bot_output = bot_output;
    options.on_tick = Some(&on_tick);
    options.on_listen = Some(&on_listen);
    play(options).map_err(Failure::from)
}
