//! Splits a stream into lines as they arrive, whatever their ends, in bounded memory.

use std::io::{self, BufRead};

pub struct Lines<R> {
    input: R,
    /// A longer line is cut one byte past this, so that its reader can tell and refuse it.
    limit: usize,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R, limit: usize) -> Self {
        Self { input, limit, after_carriage_return: false }
    }

    /// Reads the next line into `line`, and returns whether there was one. It never waits for a byte past the line's end.
    pub fn read(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        line.clear();
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok(!line.is_empty()),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length.min(self.limit + 1 - line.len())]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
