//! A web server for one folder of static files, reachable from this machine only.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, ResponseBox};

/// Serves a folder on 127.0.0.1.
pub struct Server {
    http: tiny_http::Server,
    address: SocketAddr,
    folder: PathBuf,
    added: BTreeMap<PathBuf, Vec<u8>>,
}

impl Server {
    /// Listens on `port`, or on any free port if that is 0.
    ///
    /// # Errors
    /// The message names the port that is taken.
    pub fn bind(folder: &Path, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}")))?;
        let address = listener.local_addr()?;
        let http = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
        Ok(Self { http, address, folder: folder.to_owned(), added: BTreeMap::new() })
    }

    /// Also serves these bytes at `path`, which is relative to the site's root.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.added.insert(path.into(), bytes);
    }

    /// The address of the site's root, with its final slash.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests until the process ends.
    pub fn run(&self) {
        for request in self.http.incoming_requests() {
            let response = self.answer(&request).unwrap_or_else(|status| Response::empty(status).boxed());
            // A browser that hangs up early is no reason to stop serving.
            drop(request.respond(response));
        }
    }

    fn answer(&self, request: &Request) -> Result<ResponseBox, u16> {
        if !matches!(request.method(), Method::Get | Method::Head) {
            return Err(405);
        }
        // Another site could otherwise point its own name at loopback and read the files.
        let host = request.headers().iter().find(|header| header.field.equiv("Host"));
        if !matches!(host.and_then(|host| host.value.as_str().split(':').next()), Some("127.0.0.1" | "localhost")) {
            return Err(403);
        }
        let path = path_below_root(request.url()).ok_or(404u16)?;
        let mut response = match (self.added.get(&path), self.folder.join(&path)) {
            (Some(bytes), _) => Response::from_data(bytes.clone()).boxed(),
            (None, file) if file.is_file() => Response::from_file(File::open(file).or(Err(403u16))?).boxed(),
            (None, _) => return Err(404),
        };
        for (name, value) in [("Content-Type", media_type(&path)), ("Cache-Control", "no-cache")] {
            response.add_header(Header::from_bytes(name, value).or(Err(500u16))?);
        }
        Ok(response)
    }
}

fn path_below_root(url: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url.split('?').next()?.strip_prefix('/')?).decode_utf8().ok()?;
    let index = if path.is_empty() || path.ends_with('/') { "index.html" } else { "" };
    let path = PathBuf::from(format!("{path}{index}"));
    path.components().all(|component| matches!(component, Component::Normal(_))).then_some(path)
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("txt") => "text/plain; charset=utf-8",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn only_the_folder_and_the_added_files_are_served_and_only_to_loopback_names() {
        let home = tempfile::tempdir().unwrap();
        let site = home.path().join("site");
        fs::create_dir(&site).unwrap();
        fs::write(site.join("index.html"), "start").unwrap();
        fs::write(site.join("譜 1.wasm"), "engine").unwrap();
        fs::write(home.path().join("private"), "private").unwrap();
        let mut server = Server::bind(&site, 0).unwrap();
        server.add("opened/game.replay", b"replay".to_vec());
        let address = server.address;
        std::thread::spawn(move || server.run());
        let get = |path: &str, host: &str| {
            let mut stream = TcpStream::connect(address).unwrap();
            write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
            let mut reply = String::new();
            stream.read_to_string(&mut reply).unwrap();
            reply
        };

        assert!(get("/?a=b", "localhost:1").ends_with("start"));
        assert!(get("/%E8%AD%9C%201.wasm", "127.0.0.1").contains("application/wasm"));
        assert!(get("/opened/game.replay", "127.0.0.1").ends_with("replay"));
        let absolute = format!("/{}", home.path().join("private").display());
        for path in ["/absent", "/../private", "/%2e%2e/private", &absolute] {
            assert!(get(path, "127.0.0.1").starts_with("HTTP/1.1 404"), "{path}");
        }
        assert!(get("/", "site.example").starts_with("HTTP/1.1 403"));
    }
}
