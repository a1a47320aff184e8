//! Downloads of files whose size and checksum are known in advance.

use std::io::{self, ErrorKind, Read};
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use backon::{BlockingRetryable, ExponentialBuilder};
use sha2::{Digest, Sha256};
use ureq::http::{StatusCode, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};

const ATTEMPTS: usize = 3;
const PAUSES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_millis(250)).with_factor(4.0).with_max_times(ATTEMPTS - 1);
/// For a busy server that does not say how long to wait. They add up to a minute, the span of many rate limits.
const BUSY_PAUSES: ExponentialBuilder =
    ExponentialBuilder::new().with_min_delay(Duration::from_secs(2)).with_factor(2.0).with_max_times(5);
/// A server that asks for a longer pause is not waited for.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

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

/// Why one request did not give the file.
#[derive(Debug, thiserror::Error)]
enum Setback {
    #[error("the server has no such file")]
    Missing,
    /// It has the pause that the server asked for, if it named one.
    #[error("the server is busy; try again later")]
    Busy(Option<Duration>),
    #[error("the server is busy, and asks for a pause of {} seconds", .0.as_secs())]
    BusyForLong(Duration),
    #[error("{0} (tried {ATTEMPTS} times)")]
    Failed(#[from] io::Error),
}

impl Setback {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Missing => ErrorKind::NotFound,
            Self::Busy(_) | Self::BusyForLong(_) => ErrorKind::ResourceBusy,
            Self::Failed(error) => error.kind(),
        }
    }
}

/// Fetches files, and keeps connections open between them. It trusts the system's certificates, and uses its proxy.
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
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider.into());
        let config = ureq::Agent::config_builder()
            .tls_config(tls.root_certs(RootCerts::PlatformVerifier).build())
            .http_status_as_error(false)
            .timeout_resolve(Some(patience))
            .timeout_connect(Some(patience))
            .timeout_send_request(Some(patience))
            .timeout_recv_response(Some(patience))
            .timeout_recv_body(Some(4 * patience))
            .user_agent(concat!("minmaxer/", env!("CARGO_PKG_VERSION")));
        Self { agent: config.build().into() }
    }

    /// Fetches a file in up to three attempts. `progress` hears how many bytes the current attempt has.
    ///
    /// A busy server is asked up to five more times, which do not count as attempts. Before each of them, `wait` must
    /// let the given time pass, and can tell the user why nothing moves.
    ///
    /// # Errors
    /// The message names the address and the last cause. The kind is `NotFound` if the server has no such file.
    pub fn fetch(
        &self,
        url: &str,
        expected: Expected<'_>,
        mut progress: impl FnMut(u64),
        mut wait: impl FnMut(Duration),
    ) -> io::Result<Vec<u8>> {
        let uri: Uri =
            url.parse().map_err(|error| io::Error::new(ErrorKind::InvalidInput, format!("{url}: {error}")))?;
        let attempt = || {
            (|| self.request(&uri, expected, &mut progress))
                .retry(BUSY_PAUSES)
                // Only `notify` is told the setback, so the waiting is done there.
                .sleep(drop)
                .when(|setback| matches!(setback, Setback::Busy(_)))
                .notify(|setback, usual| match setback {
                    Setback::Busy(Some(asked)) => wait(*asked),
                    _ => wait(usual),
                })
                .call()
        };
        attempt
            .retry(PAUSES)
            .when(|setback| matches!(setback, Setback::Failed(_)))
            .call()
            .map_err(|setback| io::Error::new(setback.kind(), format!("{url}: {setback}")))
    }

    fn request(&self, uri: &Uri, expected: Expected<'_>, progress: &mut impl FnMut(u64)) -> Result<Vec<u8>, Setback> {
        let mut request = self.agent.get(uri);
        // A proxy would take a loopback address for its own.
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        if host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()) {
            request = request.config().proxy(None).build();
        }
        let response = request.call().map_err(io::Error::other)?;
        let pause = response.headers().get(header::RETRY_AFTER).and_then(|value| pause_of(value.to_str().ok()?));
        match (response.status(), pause) {
            (StatusCode::OK, _) => {}
            (StatusCode::NOT_FOUND | StatusCode::GONE, _) => return Err(Setback::Missing),
            (_, Some(pause)) if pause > LONGEST_PAUSE => return Err(Setback::BusyForLong(pause)),
            (StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE, _) | (_, Some(_)) => {
                return Err(Setback::Busy(pause));
            }
            (status, None) => return Err(io::Error::other(format!("http status: {}", status.as_u16())).into()),
        }
        // One byte more than is due shows that the file is wrong, however much more the server would send.
        let mut body = response.into_body().into_reader().take(expected.bytes + 1);
        let mut content = Vec::new();
        while body.by_ref().take(16 * 1024).read_to_end(&mut content)? > 0 {
            progress(expected.bytes.min(content.len() as u64));
        }
        match expected.matches(&content) {
            true => Ok(content),
            false => Err(io::Error::new(ErrorKind::InvalidData, "the file does not match its checksum").into()),
        }
    }
}

/// The value of `Retry-After`, which is a number of seconds or a date.
fn pause_of(value: &str) -> Option<Duration> {
    let until_date = || httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok();
    value.parse().map(Duration::from_secs).ok().or_else(until_date)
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
    const BUSY: &str = "429 Slow\r\nContent-Length: 0\r\n\r\n";
    const BROKEN: &str = "500 Broken\r\nContent-Length: 0\r\n\r\n";

    fn serve(replies: &'static [&'static str]) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/file", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let mut silent = Vec::new();
            for (reply, stream) in replies.iter().zip(listener.incoming()) {
                let mut stream = stream.unwrap();
                BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
                match reply.split_once("\r\n") {
                    Some((status, rest)) => write!(stream, "HTTP/1.1 {status}\r\nConnection: close\r\n{rest}").unwrap(),
                    None => silent.push(stream),
                }
            }
        });
        url
    }

    fn fetch_from(replies: &'static [&'static str], patience: Duration) -> io::Result<Vec<u8>> {
        Downloader::new(patience).fetch(&serve(replies), ABC, drop, |pause| panic!("a pause of {pause:?}"))
    }

    /// The outcome, and the seconds of each pause for a busy server.
    fn fetch_from_busy(replies: &'static [&'static str]) -> (io::Result<Vec<u8>>, Vec<u64>) {
        let mut pauses = Vec::new();
        let downloader = Downloader::new(Duration::from_secs(30));
        (downloader.fetch(&serve(replies), ABC, drop, |pause| pauses.push(pause.as_secs())), pauses)
    }

    #[test]
    fn server_errors_and_cut_bodies_are_retried() {
        let replies = &[BROKEN, "200 OK\r\nContent-Length: 3\r\n\r\na", GOOD];
        assert_eq!(fetch_from(replies, Duration::from_secs(30)).unwrap(), b"abc");
    }

    #[test]
    fn a_busy_server_gets_the_pause_that_it_asks_for() {
        let (file, pauses) = fetch_from_busy(&[
            "429 Slow\r\nRetry-After: 7\r\nContent-Length: 0\r\n\r\n",
            "503 Busy\r\nRetry-After: 120\r\nContent-Length: 0\r\n\r\n",
            GOOD,
        ]);
        assert_eq!((file.unwrap(), pauses), (b"abc".to_vec(), vec![7, 120]));
    }

    #[test]
    fn a_pause_of_over_two_minutes_is_not_waited_for() {
        let replies = &["429 Slow\r\nRetry-After: Fri, 01 Jan 2500 00:00:00 GMT\r\nContent-Length: 0\r\n\r\n", GOOD];
        assert_eq!(fetch_from(replies, Duration::from_secs(30)).unwrap_err().kind(), ErrorKind::ResourceBusy);
    }

    #[test]
    fn a_busy_server_that_names_a_time_in_the_past_gets_the_usual_pause() {
        let replies = &["429 Slow\r\nRetry-After: Sat, 01 Jan 2000 00:00:00 GMT\r\nContent-Length: 0\r\n\r\n", GOOD];
        let (file, pauses) = fetch_from_busy(replies);
        assert_eq!((file.unwrap(), pauses), (b"abc".to_vec(), vec![2]));
    }

    #[test]
    fn a_busy_server_that_names_no_pause_gets_a_minute_in_all() {
        let (file, pauses) = fetch_from_busy(&[BUSY, BUSY, BUSY, BUSY, BUSY, BUSY, GOOD]);
        assert_eq!(pauses, [2, 4, 8, 16, 32]);
        let error = file.unwrap_err();
        assert!(error.to_string().ends_with("/file: the server is busy; try again later"), "{error}");
    }

    #[test]
    fn an_unavailable_server_is_busy_and_so_is_any_refusal_with_a_pause() {
        let (file, pauses) = fetch_from_busy(&[
            "503 Unavailable\r\nContent-Length: 0\r\n\r\n",
            "403 Forbidden\r\nRetry-After: 9\r\nContent-Length: 0\r\n\r\n",
            GOOD,
        ]);
        assert_eq!((file.unwrap(), pauses), (b"abc".to_vec(), vec![2, 9]));
    }

    #[test]
    fn busy_answers_do_not_use_up_the_attempts() {
        assert_eq!(fetch_from_busy(&[BUSY, BROKEN, BUSY, BUSY, BROKEN, BUSY, GOOD]).0.unwrap(), b"abc");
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
        Downloader::new(Duration::from_secs(30)).fetch(&url, ABC, drop, drop).unwrap_err();
        assert_eq!(server.join().unwrap(), [22]);
    }

    #[test]
    fn a_missing_file_is_not_retried() {
        let error = fetch_from(&["404 No\r\nContent-Length: 0\r\n\r\n", GOOD], Duration::from_secs(30)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotFound);
    }
}
