//! Drains what a bot prints, so that it never blocks, and picks out its drawings and its last lines.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, PipeReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use minmaxer_text::limits::MIB;
use minmaxer_wars_engine::Side;
use minmaxer_wars_engine::sketch::{Drawings, Shape};

use crate::{BadDrawings, Options};

const MAX_FILE_BYTES: usize = 256 * MIB;
const MAX_TEXT_BYTES: usize = 8 * MIB;
/// Longer lines are read in pieces.
const PIECE: u64 = 4096;
/// Enough for the end of a stack trace, and how much of each line is kept.
const LAST_LINES: usize = 20;
const LINE_CHARS: usize = 300;
/// The pipe closes with the bot, unless a process that escaped its family still holds it.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// What is kept of a bot's output.
#[derive(Default)]
pub(crate) struct Printed {
    pub text: String,
    pub drawings: Drawings,
    pub bad_drawings: Option<BadDrawings>,
    last_lines: VecDeque<String>,
    /// The bytes that `text` may still take.
    room_for_text: usize,
    /// The bot's side, if its drawings are kept.
    drawing_side: Option<Side>,
}

impl Printed {
    /// The last lines that were no drawings.
    pub fn last_lines(&self) -> Vec<String> {
        self.last_lines.iter().cloned().collect()
    }

    fn refuse_drawing(&mut self, line: &str, cause: &str) {
        let first = || BadDrawings { count: 0, first: shortened(line), cause: cause.to_owned() };
        self.bad_drawings.get_or_insert_with(first).count += 1;
    }

    fn take_in(&mut self, line: &str) {
        self.room_for_text = self.room_for_text.saturating_sub(line.len());
        if self.room_for_text > 0 {
            self.text.push_str(line);
        }
        match Shape::from_printed(line) {
            Some(Ok((tick, shape))) => {
                if self.drawing_side.is_some_and(|side| !self.drawings.add(side, tick, shape)) {
                    self.refuse_drawing(line, "a side may draw 64 layers and 32 MiB");
                }
            }
            Some(Err(cause)) => self.refuse_drawing(line, cause),
            None if line.trim().is_empty() => {}
            None => {
                self.last_lines.push_back(shortened(line));
                self.last_lines.drain(..self.last_lines.len().saturating_sub(LAST_LINES));
            }
        }
    }
}

fn shortened(line: &str) -> String {
    line.trim_end().chars().take(LINE_CHARS).collect()
}

pub(super) struct Printout {
    printed: Arc<Mutex<Printed>>,
    /// Disconnects when the pipe has been read to its end.
    reading: Receiver<()>,
}

impl Printout {
    pub fn start(pipe: PipeReader, file: Option<File>, side: Side, options: &Options) -> Self {
        let printed = Arc::new(Mutex::new(Printed {
            room_for_text: if options.output { MAX_TEXT_BYTES } else { 0 },
            drawing_side: options.drawings.then_some(side),
            ..Printed::default()
        }));
        let (sender, reading) = mpsc::channel();
        let shared = Arc::clone(&printed);
        std::thread::spawn(move || {
            drain(pipe, file, &shared);
            drop(sender);
        });
        Self { printed, reading }
    }

    /// What was printed, once the bot has ended.
    pub fn finish(self) -> Printed {
        // Nothing is ever sent, so this ends with the reading or with the time.
        let _ = self.reading.recv_timeout(LAST_WORDS);
        self.printed.lock().map(|mut printed| std::mem::take(&mut *printed)).unwrap_or_default()
    }
}

fn drain(pipe: PipeReader, file: Option<File>, printed: &Mutex<Printed>) {
    let mut pipe = BufReader::with_capacity(1 << 16, pipe);
    let mut file = file.map(BufWriter::new);
    let mut line = Vec::new();
    let mut written = 0;
    while pipe.by_ref().take(PIECE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        if let Ok(mut printed) = printed.lock() {
            printed.take_in(&String::from_utf8_lossy(&line));
        }
        written += line.len();
        // The file keeps up with a bot that pauses. A full disk loses the rest of it, but must not stop the game.
        let is_paused = pipe.buffer().is_empty();
        file.take_if(|file| {
            file.write_all(&line).is_err() || is_paused && file.flush().is_err() || written > MAX_FILE_BYTES
        });
        line.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_is_kept_or_reported() {
        let mut printed = Printed { drawing_side: Some(Side::First), ..Printed::default() };
        // Numbers are stored rounded, so these take far less room than they were printed in.
        let precise = format!("draw 1 a circle 1 2 3.{}\n", "0".repeat(900));
        let long = format!("draw 2 a text 1 2 {}\n", "x".repeat(900));
        let lines = Drawings::MAX_BYTES / 2 / 900;
        for line in std::iter::repeat_n(precise, lines).chain(std::iter::repeat_n(long, lines)) {
            printed.take_in(&line);
        }
        let kept = |tick| printed.drawings.at(Side::First, tick).count();
        let refused = printed.bad_drawings.as_ref().unwrap();
        assert_eq!((kept(1), kept(2) + refused.count as usize), (lines, lines));
        assert!(refused.cause.contains("32 MiB"));
    }
}
