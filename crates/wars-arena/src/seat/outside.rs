//! A bot in another process, on the far end of a loopback socket.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use minmaxer_text::{InputError, quote};
use minmaxer_wars_engine::{Action, Side, View};

use super::lobby::Lobby;
use super::printout::{Printed, Printout};
use super::watchdog::{Watchdog, keep_waiting};
use crate::crash::{Crash, CrashReason};
use crate::entrant::Kind;
use crate::process::Family;
use crate::{Entrant, Error, Options, protocol};

/// The token that the contest's kits send when they are given none.
const KIT_TOKEN: &str = "0000000000000000";
/// How long a socket blocks before the limits are looked at again.
const POLL: Duration = Duration::from_millis(50);
const ACCEPT_POLL: Duration = Duration::from_millis(2);
/// A bot with this many bytes of answers to ticks that it has not been sent is flooding.
const FLOOD_BYTES: usize = 2048;
/// The time that a bot has to exit by itself after the game.
const FAREWELL: Duration = Duration::from_secs(1);

pub(super) struct Outside {
    /// Until the bot has connected.
    lobby: Option<Lobby>,
    stream: Option<BufReader<TcpStream>>,
    watchdog: Option<Watchdog>,
    printout: Option<Printout>,
    message: Vec<u8>,
}

impl Outside {
    pub fn start(entrant: &Entrant, side: Side, cpu_limit: f64, options: &Options) -> Result<Self, Error> {
        let refuse = |cause: String| InputError::new(format!("player {}: {cause}", quote(entrant.name())));
        let port = if let Kind::Listen(port) = entrant.kind { port } else { 0 };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| refuse(format!("cannot listen on port {port}: {error}")))?;
        let port = listener.local_addr()?.port();
        let token = match entrant.kind {
            Kind::Exec(_) => format!("{:016x}", getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?),
            _ => KIT_TOKEN.to_owned(),
        };
        let lobby = Some(Lobby::new(listener, token.clone())?);
        let mut outside = Self { lobby, stream: None, watchdog: None, printout: None, message: Vec::new() };
        let Kind::Exec(words) = &entrant.kind else {
            options.on_listen.inspect(|announce| announce(port));
            return Ok(outside);
        };
        let (program, arguments) = words.split_first().ok_or_else(|| refuse("the command is empty".into()))?;
        let mut command = Command::new(program);
        command.args(arguments).args([&Ipv4Addr::LOCALHOST.to_string(), &port.to_string(), &token]);
        let create = |folder| {
            minmaxer_files::create_folder(folder)?;
            File::create(Options::output_file(folder, side))
        };
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        outside.printout = Some(Printout::start(reader, options.bot_output.map(create).transpose()?, side, options));
        let family = Family::spawn(&mut command).map_err(|error| refuse(format!("cannot start {program}: {error}")))?;
        outside.watchdog = Some(Watchdog::new(family, cpu_limit));
        Ok(outside)
    }

    pub fn tell(&mut self, view: &View, options: &Options) -> Result<(), Crash> {
        self.message.clear();
        let is_first = self.lobby.is_some();
        if let Some(lobby) = self.lobby.take() {
            self.stream = Some(self.accept(lobby, options)?);
            protocol::encode_opening(view.briefing(), &mut self.message);
        }
        protocol::encode_tick(view, is_first, &mut self.message);
        if let Some(watchdog) = &mut self.watchdog {
            watchdog.start_tick();
        }
        let Some(stream) = &mut self.stream else { return Ok(()) };
        let mut unsent = self.message.as_slice();
        while !unsent.is_empty() {
            match stream.get_mut().write(unsent) {
                Ok(sent) => unsent = &unsent[sent..],
                Err(error) if is_pause(&error) => {}
                // What it sent before it went tells more, and `hear` reads that.
                Err(_) => break,
            }
            keep_waiting(&mut self.watchdog, options)?;
        }
        Ok(())
    }

    pub fn hear(&mut self, options: &Options) -> Result<Option<Action>, Crash> {
        let Some(stream) = &mut self.stream else { return Ok(None) };
        if let Some(watchdog) = &mut self.watchdog {
            watchdog.resume();
        }
        let action = receive(stream, &mut self.watchdog, options, |source| protocol::read_move(source))?;
        if stream.buffer().len() > FLOOD_BYTES {
            return Err(CrashReason::Protocol.because("it floods: it sends answers to ticks that have not come"));
        }
        keep_waiting(&mut self.watchdog, options).map(|()| action)
    }

    /// Waits for a connection that knows the token, and refuses every other.
    fn accept(&mut self, mut lobby: Lobby, options: &Options) -> Result<BufReader<TcpStream>, Crash> {
        if let Some(watchdog) = &mut self.watchdog {
            watchdog.resume();
        }
        let mut verdict = Ok(());
        loop {
            if let Some(Ok(mut stream)) = lobby.admit().map(configure) {
                receive(&mut stream, &mut self.watchdog, options, |source| protocol::read_version(source))?;
                return Ok(stream);
            }
            // A verdict waits for one more look, since a bot may connect just before it ends.
            verdict.map_err(|crash| lobby.refusal.take().unwrap_or(crash))?;
            std::thread::sleep(ACCEPT_POLL);
            verdict = keep_waiting(&mut self.watchdog, options);
        }
    }

    /// Cuts a crashed bot off, and adds how it ended to the account.
    pub fn dismiss(&mut self, mut crash: Crash) -> Crash {
        self.stream = None;
        // A bot that has lost its connection may be in the middle of saying why.
        if matches!(crash.reason, CrashReason::Exited | CrashReason::Protocol) {
            self.await_exit();
        }
        let status = self.watchdog.as_mut().and_then(|watchdog| watchdog.family.end());
        if let Some(status) = status.filter(|_| crash.reason == CrashReason::Exited) {
            crash.detail += &format!(" ({status})");
        }
        crash
    }

    /// Says that the game is over. Returns the bot's CPU time and what it printed.
    pub fn close(&mut self) -> (Duration, Printed) {
        if self.stream.take().is_some_and(|stream| stream.get_ref().write_all(&protocol::GAME_OVER).is_ok()) {
            self.await_exit();
        }
        let time = self.watchdog.take().map_or(Duration::ZERO, |mut watchdog| {
            watchdog.family.end();
            watchdog.family.cpu_time()
        });
        (time, self.printout.take().map(Printout::finish).unwrap_or_default())
    }

    fn await_exit(&mut self) {
        let start = Instant::now();
        while start.elapsed() < FAREWELL && self.watchdog.as_mut().is_some_and(|watchdog| watchdog.family.survey()) {
            std::thread::sleep(5 * ACCEPT_POLL);
        }
    }
}

fn configure(stream: TcpStream) -> io::Result<BufReader<TcpStream>> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(POLL))?;
    stream.set_write_timeout(Some(POLL))?;
    Ok(BufReader::new(stream))
}

fn is_pause(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

/// A socket that blocks for as long as the bot's limits allow.
struct Patient<'a> {
    stream: &'a mut BufReader<TcpStream>,
    keep_waiting: &'a mut dyn FnMut() -> Result<(), Crash>,
    verdict: Option<Crash>,
    received: usize,
}

impl Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.stream.read(buffer) {
                Err(error) if is_pause(&error) => self.verdict = (self.keep_waiting)().err(),
                result => return result.inspect(|read| self.received += read),
            }
            if self.verdict.is_some() {
                return Err(ErrorKind::TimedOut.into());
            }
        }
    }
}

/// Reads one message, and names the crash if that fails.
fn receive<T>(
    stream: &mut BufReader<TcpStream>,
    watchdog: &mut Option<Watchdog>,
    options: &Options,
    read: impl FnOnce(&mut Patient) -> io::Result<T>,
) -> Result<T, Crash> {
    let mut source =
        Patient { stream, keep_waiting: &mut || keep_waiting(watchdog, options), verdict: None, received: 0 };
    read(&mut source).map_err(|error| source.verdict.unwrap_or_else(|| Crash::of_message(&error, source.received)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every limit on time is the watchdog's, the 20 s for connecting and for a tick among them.
    #[test]
    fn a_bot_started_by_hand_has_no_watchdog() {
        let by_hand = Entrant::parse("listen:0").unwrap();
        assert!(Outside::start(&by_hand, Side::First, 220.0, &Options::default()).unwrap().watchdog.is_none());
    }
}
