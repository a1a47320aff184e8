//! Drains what a bot prints, so that it never blocks, and picks out its drawings and its last lines.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, PipeReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use minmaxer_text::limits::MIB;
use minmaxer_wars_engine::Tick;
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
    pub shapes: Vec<(Tick, Shape)>,
    pub bad_drawings: Option<BadDrawings>,
    last_lines: VecDeque<String>,
    /// The bytes that `text` and `shapes` may still take.
    room_for_text: usize,
    room_for_shapes: usize,
}

impl Printed {
    /// The last lines that were no drawings.
    pub fn last_lines(&self) -> Vec<String> {
        self.last_lines.iter().cloned().collect()
    }

    pub fn refuse_drawing(&mut self, line: &str, cause: &str) {
        let first = || BadDrawings { count: 0, first: shortened(line), cause: cause.to_owned() };
        self.bad_drawings.get_or_insert_with(first).count += 1;
    }

    fn take_in(&mut self, line: &str) {
        if take_room(&mut self.room_for_text, line) {
            self.text.push_str(line);
        }
        match Shape::from_printed(line) {
            Some(Ok(shape)) => self.shapes.extend(take_room(&mut self.room_for_shapes, line).then_some(shape)),
            Some(Err(cause)) => self.refuse_drawing(line, cause),
            None if line.trim().is_empty() => {}
            None => {
                self.last_lines.push_back(shortened(line));
                self.last_lines.drain(..self.last_lines.len().saturating_sub(LAST_LINES));
            }
        }
    }
}

fn take_room(room: &mut usize, line: &str) -> bool {
    *room = room.saturating_sub(line.len());
    *room > 0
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
    pub fn start(pipe: PipeReader, file: Option<File>, options: &Options) -> Self {
        let printed = Arc::new(Mutex::new(Printed {
            room_for_text: if options.output { MAX_TEXT_BYTES } else { 0 },
            room_for_shapes: if options.drawings { Drawings::MAX_BYTES / 2 } else { 0 },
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
