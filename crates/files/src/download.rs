//! Downloads of files whose size and checksum are known in advance.

use std::io::{self, Read};
use std::net::IpAddr;
use std::time::Duration;

use sha2::{Digest, Sha256};
use ureq::http::Uri;
use ureq::tls::TlsConfig;

const ATTEMPTS: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(250);

/// What a file must be.
#[derive(Clone, Copy, Debug)]
pub struct Expected<'a> {
    /// Its size.
    pub bytes: u64,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: &'a str,
}

impl Expected<'_> {
    /// Whether this is the file.
    pub fn matches(&self, content: &[u8]) -> bool {
        content.len() as u64 == self.bytes && format!("{:x}", Sha256::digest(content)) == self.sha256
    }
}

/// Fetches files, and keeps connections open between them.
#[derive(Debug)]
pub struct Downloader {
    agent: ureq::Agent,
}

impl Downloader {
    /// `patience` is how long to wait for a connection, and then for an answer. A file's body may take four times that.
    pub fn new(patience: Duration) -> Self {
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum secrecy, which public files with known checksums do not need"
        )]
        let provider = rustls::crypto::ring::default_provider();
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider.into()).build())
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_send_request(Some(patience))
            .timeout_recv_response(Some(patience))
            .timeout_recv_body(Some(4 * patience))
            .user_agent(concat!("minmaxer/", env!("CARGO_PKG_VERSION")));
        Self { agent: config.build().into() }
    }

    /// Fetches a file, in up to three attempts. `progress` hears how many bytes the current attempt has.
    ///
    /// # Errors
    /// The message names the address and the last cause. The kind is `NotFound` if the server has no such file.
    pub fn fetch(&self, url: &str, expected: Expected<'_>, mut progress: impl FnMut(u64)) -> io::Result<Vec<u8>> {
        let uri: Uri =
            url.parse().map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, format!("{url}: {error}")))?;
        let mut attempt = 1;
        loop {
            let (kind, cause) = match self.attempt(&uri, expected.bytes, &mut progress) {
                Ok(content) if expected.matches(&content) => return Ok(content),
                Ok(_) => (io::ErrorKind::InvalidData, "the file does not match its checksum".to_owned()),
                Err(ureq::Error::StatusCode(404 | 410)) => {
                    return Err(io::Error::new(io::ErrorKind::NotFound, format!("{url}: the server has no such file")));
                }
                Err(error) => (io::ErrorKind::Other, error.to_string()),
            };
            if attempt == ATTEMPTS {
                return Err(io::Error::new(kind, format!("{url}: {cause} (tried {ATTEMPTS} times)")));
            }
            std::thread::sleep(FIRST_PAUSE * attempt * attempt);
            attempt += 1;
        }
    }

    fn attempt(&self, uri: &Uri, bytes: u64, progress: &mut impl FnMut(u64)) -> Result<Vec<u8>, ureq::Error> {
        let mut request = self.agent.get(uri);
        // A proxy would take a loopback address for its own.
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        if host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()) {
            request = request.config().proxy(None).build();
        }
        // One byte more than is due shows that the file is wrong, however much more the server would send.
        let mut body = request.call()?.into_body().into_reader().take(bytes + 1);
        let (mut content, mut chunk) = (Vec::new(), [0; 16 * 1024]);
        loop {
            let count = body.read(&mut chunk)?;
            if count == 0 {
                return Ok(content);
            }
            content.extend_from_slice(&chunk[..count]);
            progress(bytes.min(content.len() as u64));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    const ABC: Expected<'_> =
        Expected { bytes: 3, sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" };
    const GOOD: &str = "200 OK\r\nContent-Length: 3\r\n\r\nabc";
    /// The server says nothing, and keeps the connection open.
    const SILENCE: &str = "";

    fn fetch_from(replies: &'static [&'static str], patience: Duration) -> io::Result<Vec<u8>> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/file", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let mut silent = Vec::new();
            for (reply, stream) in replies.iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty())
                    .for_each(drop);
                match reply.split_once("\r\n") {
                    Some((status, rest)) => write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n{rest}").unwrap(),
                    None => silent.push(stream),
                }
            }
        });
        Downloader::new(patience).fetch(&url, ABC, drop)
    }

    #[test]
    fn server_errors_and_cut_bodies_are_retried() {
        let replies = &["503 Busy\r\nContent-Length: 0\r\n\r\n", "200 OK\r\nContent-Length: 3\r\n\r\na", GOOD];
        assert_eq!(fetch_from(replies, Duration::from_secs(30)).unwrap(), b"abc");
    }

    #[test]
    fn a_silent_server_times_out_and_is_retried() {
        assert_eq!(fetch_from(&[SILENCE, GOOD], Duration::from_secs(2)).unwrap(), b"abc");
    }

    #[test]
    fn wrong_content_is_refused() {
        let replies = &["200 OK\r\n\r\nabd", "200 OK\r\n\r\nab", "200 OK\r\n\r\nabcabc", GOOD];
        let error = fetch_from(replies, Duration::from_secs(30)).unwrap_err();
        assert!(error.to_string().ends_with("/file: the file does not match its checksum (tried 3 times)"), "{error}");
    }

    #[test]
    fn https_opens_with_a_tls_handshake() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("https://{}/file", listener.local_addr().unwrap());
        let server = std::thread::spawn(move || {
            let mut record_type = [0];
            listener.accept().unwrap().0.read_exact(&mut record_type).unwrap();
            record_type
        });
        Downloader::new(Duration::from_secs(30)).fetch(&url, ABC, drop).unwrap_err();
        assert_eq!(server.join().unwrap(), [22]);
    }

    #[test]
    fn a_missing_file_is_not_retried() {
        let error = fetch_from(&["404 No\r\nContent-Length: 0\r\n\r\n", GOOD], Duration::from_secs(30)).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::NotFound);
    }
}
