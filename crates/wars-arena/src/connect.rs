//! The client's end of the contest protocol, against any server.

use std::io::{self, BufReader, ErrorKind, Write};
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use minmaxer_text::{InputError, quote};
use minmaxer_wars_engine::{Action, Player, View};

use crate::protocol::{Client, client_hello, encode_move};
use crate::{Entrant, Error};

/// A wait longer than this is announced.
const PATIENCE: Duration = Duration::from_secs(10);

/// A bot's connection to a server. Every error's message names the server.
pub struct Connection {
    address: String,
    stream: TcpStream,
    client: Client<BufReader<TcpStream>>,
}

impl Connection {
    /// Connects, greets the server, and waits for it to begin a game.
    ///
    /// # Errors
    /// If the connection fails, or the server breaks the protocol.
    pub fn open(host: &str, port: u16, token: &str) -> io::Result<Self> {
        let address = format!("{host}:{port}");
        let greet = || {
            let mut stream = TcpStream::connect((host, port))?;
            stream.set_nodelay(true)?;
            stream.write_all(&client_hello(token))?;
            let client = Client::new(BufReader::with_capacity(1 << 17, stream.try_clone()?))?;
            Ok((stream, client))
        };
        let (stream, client) = greet().map_err(|error| failure(&address, &error))?;
        Ok(Self { address, stream, client })
    }

    /// Waits for the next tick; `None` when the game is over.
    ///
    /// # Errors
    /// As [`Connection::open`].
    pub fn next_view(&mut self) -> io::Result<Option<&View>> {
        self.client.next_view().map_err(|error| failure(&self.address, &error))
    }

    /// The last tick that has come.
    pub fn view(&self) -> Option<&View> {
        self.client.view()
    }

    /// Answers the last tick.
    ///
    /// # Errors
    /// If the connection fails.
    pub fn send(&mut self, action: Option<Action>) -> io::Result<()> {
        self.stream.write_all(&encode_move(action)).map_err(|error| failure(&self.address, &error))
    }
}

fn failure(address: &str, error: &io::Error) -> io::Error {
    io::Error::other(match error.kind() {
        ErrorKind::UnexpectedEof => format!("{address}: the server closed the connection before the end of the game"),
        _ => format!("{address}: {error}"),
    })
}

/// Plays one game against the server at `host` and `port`, and returns once that says that the game is over. Whenever
/// the server is silent for 10 s, `on_wait` is given a sentence that says what is awaited.
///
/// # Errors
/// If the player is not a built-in one, or as [`Connection::open`].
pub fn connect(
    host: &str,
    port: u16,
    token: &str,
    entrant: &Entrant,
    on_wait: impl Fn(&str) + Send,
) -> Result<(), Error> {
    let refusal = || InputError::new(format!("player {}: only a built-in player can connect", quote(entrant.name())));
    let mut player = entrant.built_in().ok_or_else(refusal)?;
    let (answered, answers) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || announce_waits(&format!("{host}:{port}"), &answers, on_wait));
        // Moved in, so that the watcher ends with the game.
        let answered = answered;
        let mut connection = Connection::open(host, port, token)?;
        while let Some(view) = connection.next_view()? {
            let tick = view.tick();
            let action = player.act(view);
            connection.send(action)?;
            let _ = answered.send(tick);
        }
        Ok(())
    })
}

fn announce_waits(address: &str, answers: &Receiver<u32>, on_wait: impl Fn(&str)) {
    let mut last = None;
    loop {
        last = match answers.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => {
                on_wait(&match last {
                    Some(tick) => format!("Waiting for {address} to send tick {}", tick + 1),
                    None => format!(
                        "Waiting for {address} to start the game. It may be waiting for the other player, or may \
                         not be a CodeWars server."
                    ),
                });
                answers.recv().ok()
            }
            answer => answer.ok(),
        };
        if last.is_none() {
            return;
        }
    }
}
