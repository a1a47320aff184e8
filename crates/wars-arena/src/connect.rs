//! A built-in player as a client of any server of the contest protocol.

use std::io::{self, BufReader, Write};
use std::net::TcpStream;

use minmaxer_text::{InputError, quote};

use crate::protocol::{Client, client_hello, encode_move};
use crate::{Entrant, Error};

/// Plays one game against the server at `host` and `port`, and returns once that says that the game is over.
///
/// # Errors
/// If the player is not a built-in one, or the connection fails, or the server breaks the protocol.
pub fn connect(host: &str, port: u16, token: &str, entrant: &Entrant) -> Result<(), Error> {
    let refusal = || InputError::new(format!("player {}: only a built-in player can connect", quote(entrant.name())));
    let mut player = entrant.built_in().ok_or_else(refusal)?;
    let mut play = || -> io::Result<()> {
        let mut stream = TcpStream::connect((host, port))?;
        stream.set_nodelay(true)?;
        stream.write_all(&client_hello(token))?;
        let mut client = Client::new(BufReader::with_capacity(1 << 17, stream.try_clone()?))?;
        while let Some(view) = client.next_view()? {
            stream.write_all(&encode_move(player.act(view)))?;
        }
        Ok(())
    };
    play().map_err(|error| {
        let closed = error.kind() == io::ErrorKind::UnexpectedEof;
        let cause = if closed {
            "the server closed the connection before the end of the game".into()
        } else {
            error.to_string()
        };
        io::Error::other(format!("{host}:{port}: {cause}")).into()
    })
}
