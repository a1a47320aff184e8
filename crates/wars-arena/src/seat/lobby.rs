//! The connections to a bot's port that have yet to give their token. None of them can keep another waiting.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::net::{TcpListener, TcpStream};

use crate::crash::{Crash, CrashReason};
use crate::protocol;

/// Past this many, the one that has waited longest is cut off.
const MOST_CALLERS: usize = 16;

pub(super) struct Lobby {
    listener: TcpListener,
    token: String,
    callers: VecDeque<Caller>,
    /// Why the last caller to be refused was refused.
    pub refusal: Option<Crash>,
}

impl Lobby {
    pub fn new(listener: TcpListener, token: String) -> io::Result<Self> {
        listener.set_nonblocking(true)?;
        Ok(Self { listener, token, callers: VecDeque::new(), refusal: None })
    }

    /// Hears every caller without blocking, and returns one that has given the token. Nothing after that has been read.
    pub fn admit(&mut self) -> Option<TcpStream> {
        let arrivals = self.listener.incoming().map_while(Result::ok).take(MOST_CALLERS);
        self.callers.extend(arrivals.flat_map(Caller::new));
        for mut caller in std::mem::take(&mut self.callers) {
            match caller.token() {
                Ok(None) => self.callers.push_back(caller),
                Ok(Some(token)) if token == self.token.as_bytes() => return Some(caller.stream),
                Ok(Some(_)) => self.refusal = Some(CrashReason::Protocol.because("it sent the wrong token")),
                Err(error) => self.refusal = Some(Crash::of_message(&error, caller.heard.len())),
            }
        }
        self.callers.drain(..self.callers.len().saturating_sub(MOST_CALLERS));
        None
    }
}

struct Caller {
    stream: TcpStream,
    heard: Vec<u8>,
}

impl Caller {
    fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        Ok(Self { stream, heard: Vec::new() })
    }

    /// Its token, once all of it has come.
    fn token(&mut self) -> io::Result<Option<Vec<u8>>> {
        loop {
            let mut byte = [0];
            match self.stream.read_exact(&mut byte) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
                result => result?,
            }
            self.heard.extend(byte);
            match protocol::read_token(self.heard.as_slice()) {
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => {}
                result => return result.map(Some),
            }
        }
    }
}
