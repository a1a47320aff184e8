//! Drains what a bot prints, so that it never blocks, and picks out its drawings.

use std::fs::File;
use std::io::{BufRead, BufReader, PipeReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use minmaxer_wars_engine::Tick;
use minmaxer_wars_engine::sketch::{Drawings, Shape};

const MAX_KEPT_BYTES: usize = 256 << 20;
/// Longer lines are read in pieces, and are no drawings.
const PIECE: u64 = 4096;
/// The pipe closes with the bot, unless a process that escaped its family still holds it.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub(super) struct Printout(Receiver<Vec<(Tick, Shape)>>);

impl Printout {
    pub fn start(pipe: PipeReader, mut file: Option<File>) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let (mut pipe, mut line, mut shapes) = (BufReader::with_capacity(1 << 16, pipe), Vec::new(), Vec::new());
            let (mut kept, mut drawn, mut unwritten) = (0, 0, Vec::new());
            while pipe.by_ref().take(PIECE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
                if drawn < Drawings::MAX_BYTES / 2
                    && let Some(shape) = Shape::from_printed(&String::from_utf8_lossy(&line))
                {
                    drawn += line.len();
                    shapes.push(shape);
                }
                kept += line.len();
                unwritten.append(&mut line);
                // A full disk loses the rest of the output, but must not stop the game.
                if pipe.buffer().is_empty() || unwritten.len() >= pipe.capacity() {
                    file.take_if(|file| file.write_all(&unwritten).is_err() || kept > MAX_KEPT_BYTES);
                    unwritten.clear();
                }
            }
            let _ = sender.send(shapes);
        });
        Self(receiver)
    }

    /// The drawings, once the bot has ended.
    pub fn finish(self) -> Vec<(Tick, Shape)> {
        self.0.recv_timeout(LAST_WORDS).unwrap_or_default()
    }
}
