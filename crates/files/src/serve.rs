//! A web server for one folder of static files, reachable from this machine only.

use std::collections::BTreeMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use percent_encoding::percent_decode_str;
use tower_http::services::ServeDir;

/// Serves a folder on 127.0.0.1.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    site: Site,
}

struct Site {
    /// With no link in it.
    folder: PathBuf,
    added: BTreeMap<String, Vec<u8>>,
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
        Ok(Self { listener, address, site: Site { folder: folder.canonicalize()?, added: BTreeMap::new() } })
    }

    /// Also serves these bytes at `path`, which is relative to the site's root.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.site.added.insert(path.to_owned(), bytes);
    }

    /// The address of the site's root, with its final slash.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests until the process ends.
    ///
    /// # Errors
    /// If the system refuses what a server needs.
    pub fn run(self) -> io::Result<()> {
        let files = ServeDir::new(&self.site.folder);
        let app = Router::new().fallback_service(files).layer(from_fn_with_state(Arc::new(self.site), guard));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await })
    }
}

async fn guard(State(site): State<Arc<Site>>, request: Request, files: Next) -> Result<Response, StatusCode> {
    // Another site could otherwise point its own name at loopback and read the files.
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok()?.split(':').next());
    if !matches!(host, Some("127.0.0.1" | "localhost")) {
        return Err(StatusCode::FORBIDDEN);
    }
    let path = percent_decode_str(request.uri().path().trim_start_matches('/')).decode_utf8_lossy().into_owned();
    let mut response = match site.added.get(&path) {
        Some(bytes) => bytes.clone().into_response(),
        None if site.holds(&path) => files.run(request).await,
        None => return Err(StatusCode::NOT_FOUND),
    };
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    Ok(response)
}

impl Site {
    /// Whether a path leads to a file that is still in the folder when every link has been followed.
    fn holds(&self, path: &str) -> bool {
        let path = self.folder.join(path);
        let file = if path.is_dir() { path.join("index.html") } else { path };
        file.canonicalize().is_ok_and(|file| file.starts_with(&self.folder) && file.is_file())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    fn start() -> (tempfile::TempDir, SocketAddr) {
        let home = tempfile::tempdir().unwrap();
        let site = home.path().join("site");
        fs::create_dir(&site).unwrap();
        fs::write(site.join("index.html"), "start").unwrap();
        fs::write(site.join("譜 1.wasm"), "engine").unwrap();
        fs::write(site.join("large"), vec![0; 32 << 20]).unwrap();
        fs::write(home.path().join("private"), "private").unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(home.path(), site.join("link")).unwrap();
        let mut server = Server::bind(&site, 0).unwrap();
        server.add("opened/game.replay", b"replay".to_vec());
        let address = server.address;
        std::thread::spawn(move || server.run());
        (home, address)
    }

    fn ask(address: SocketAddr, path: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream
    }

    fn reply(mut stream: TcpStream) -> String {
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    #[test]
    fn only_the_folder_and_the_added_files_are_served_and_only_to_loopback_names() {
        let (home, address) = start();
        let get = |path: &str, host: &str| reply(ask(address, path, &format!("Host: {host}")));
        assert!(get("/?a=b", "localhost:1").ends_with("start"));
        assert!(get("/%E8%AD%9C%201.wasm", "127.0.0.1").contains("application/wasm"));
        assert!(get("/opened/game.replay", "127.0.0.1").ends_with("replay"));
        let absolute = format!("/{}", home.path().join("private").display()).replace([' ', '\\'], "/");
        for path in ["/absent", "/../private", "/%2e%2e/private", "/link/private", &absolute] {
            assert!(get(path, "127.0.0.1").starts_with("HTTP/1.1 404"), "{path}");
        }
        assert!(get("/", "site.example").starts_with("HTTP/1.1 403"));
    }

    #[test]
    fn no_connection_holds_up_another() {
        let (_home, address) = start();
        let _silent = TcpStream::connect(address).unwrap();
        let _never_reads = ask(address, "/large", "Host: localhost");
        let _promises_much = ask(address, "/", "Host: localhost\r\nContent-Length: 99999999999999");
        let together: Vec<TcpStream> = (0..12).map(|_| ask(address, "/", "Host: localhost")).collect();
        for stream in together.into_iter().rev() {
            assert!(reply(stream).ends_with("start"));
        }
    }
}
