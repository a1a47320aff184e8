//! `serve` and `wars view`.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::support::refusal;

const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../wars-engine/samples/version-1.mmwars");

struct Serving {
    child: Child,
    url: String,
}

impl Serving {
    fn start(command: &mut Command) -> Self {
        let child = command.args(["--no-open", "--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut serving = Self { child, url: String::new() };
        BufReader::new(serving.child.stdout.take().unwrap()).read_line(&mut serving.url).unwrap();
        serving
    }

    fn get(&self, path: &str) -> Vec<u8> {
        let port = self.url.strip_prefix("http://127.0.0.1:").unwrap().split('/').next().unwrap();
        let mut stream = TcpStream::connect(("127.0.0.1", port.parse().unwrap())).unwrap();
        write!(stream, "GET /{path} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n").unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        reply.split_off(reply.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4)
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn make_site(folder: &Path, text: &str) {
    fs::create_dir_all(folder.join("assets")).unwrap();
    fs::write(folder.join("index.html"), text).unwrap();
}

#[test]
fn the_site_is_found_beside_the_program_or_in_its_checkout() {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = Path::new(env!("CARGO_BIN_EXE_minmaxer"));
    let folder = home.path().join("target/release");
    let program = folder.join(built.file_name().unwrap());
    fs::create_dir_all(&folder).unwrap();
    // A copy could still be open for writing in a process that another test has just forked.
    fs::hard_link(built, &program).unwrap();

    let nowhere = Command::new(&program).args(["serve", "--no-open", "--port", "0"]).output().unwrap();
    assert_eq!(nowhere.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&nowhere.stderr).contains("`cargo xtask site` builds it"));
    make_site(&home.path().join("web/dist"), "checkout");
    assert_eq!(Serving::start(Command::new(&program).arg("serve")).get(""), b"checkout");
    make_site(&folder.join("site"), "archive");
    assert_eq!(Serving::start(Command::new(&program).arg("serve")).get(""), b"archive");
}

#[test]
fn the_viewer_is_pointed_at_the_replay_and_its_drawings() {
    let site = tempfile::tempdir().unwrap();
    make_site(site.path(), "");
    let mut view = Command::new(env!("CARGO_BIN_EXE_minmaxer"));
    let serving = Serving::start(view.args(["wars", "view", REPLAY, "--site"]).arg(site.path()));
    let (_, path) = serving.url.trim_end().split_once("/#/wars?replay=").unwrap();
    let read = |bytes: &[u8]| minmaxer_wars_engine::Replay::from_bytes(bytes).unwrap();
    assert_eq!(read(&serving.get(path)), read(&fs::read(REPLAY).unwrap()));
    let read = |bytes: &[u8]| minmaxer_wars_engine::sketch::Drawings::from_bytes(bytes).unwrap().to_text();
    assert_eq!(read(&serving.get(&format!("{path}.drawings"))), read(&fs::read(format!("{REPLAY}.drawings")).unwrap()));
}

#[test]
fn what_is_no_site_or_no_replay_is_refused() {
    assert!(refusal(&["serve", "--no-open", "--site", "src"]).contains("src: this is not a built web app"));
    assert!(refusal(&["wars", "view", "Cargo.toml", "--no-open"]).contains("this is not a replay"));
}

#[test]
fn the_app_does_not_move_to_a_port_without_the_saved_work() {
    let site = tempfile::tempdir().unwrap();
    make_site(site.path(), "");
    let _taken_here_or_elsewhere = std::net::TcpListener::bind("127.0.0.1:8642");
    let mut serve = crate::support::minmaxer();
    serve.args(["serve", "--no-open", "--site"]).arg(site.path()).timeout(std::time::Duration::from_secs(60));
    let refusal = serve.assert().code(1).stdout("");
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("port 8642 is taken"));
}
