//! Input past a limit is refused by name, in a process that may have only 1 GiB of memory.

use std::fs;
use std::io::Write;
use std::process::Command;

use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

const MIB: usize = 1 << 20;

/// Runs a command in which FILE has this content, or else has no end, and checks how it is refused.
fn refuses(command: &str, content: Option<&[u8]>, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("FILE");
    content.map_or_else(|| std::os::unix::fs::symlink("/dev/zero", &file), |bytes| fs::write(&file, bytes)).unwrap();
    // The shell counts in KiB.
    let script = format!("ulimit -v {MIB}; exec \"$0\" {command}");
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_minmaxer")]).current_dir(&folder).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{command}: {message}");
    assert!(message.contains("FILE") && message.contains(cause), "{command}: {message}");
}

#[test]
fn a_file_with_no_end_is_refused_by_every_reader() {
    for command in [
        "diva solve FILE",
        "armor search --game sample --skill Lure --charms FILE",
        "armor search --game sample --batch FILE",
        "wars replay FILE",
        "wars check FILE",
        "wars match bot:FILE idle",
        "director run --config FILE",
        "director run --state FILE",
        "director import FILE",
        "director report FILE",
    ] {
        refuses(command, None, "at most");
    }
}

#[test]
fn what_unpacks_to_too_much_is_refused() {
    let mut replay = ZlibEncoder::new(b"MMXWARS\x1A\x01\0".to_vec(), Compression::fast());
    replay.write_all(&vec![0; 8 * MIB]).unwrap();
    refuses("wars replay FILE", Some(&replay.finish().unwrap()), "an unpacked replay may have at most");

    let two_gib = |line_end: &[u8]| {
        let mut member = GzEncoder::new(Vec::new(), Compression::fast());
        member.write_all(&[&vec![b' '; MIB], line_end].concat()).unwrap();
        member.finish().unwrap().repeat(2048)
    };
    refuses("wars check FILE", Some(&two_gib(b"")), "a line may have at most");
    refuses("wars check FILE", Some(&two_gib(b"\n")), "an unpacked record may have at most");
}

#[test]
fn what_is_small_to_write_and_large_to_hold_is_refused() {
    let nested = "[".repeat(500_000);
    refuses("director run --config FILE", Some(format!("seed = {nested}").as_bytes()), "line 1");
    refuses("director run --state FILE", Some(format!("{{\"a\": {nested}").as_bytes()), "damaged");
    refuses("wars match bot:FILE idle", Some(format!("caution = {}", &nested[..60_000]).as_bytes()), "line 1");
    refuses("director import FILE", Some(format!("<map>{}</map>", "<a/>".repeat(1_100_000)).as_bytes()), "limit");
    let rooms = r#"{"id":"","pos":[0,0,0]},"#.repeat(600_000);
    let raid = format!(
        r#"{{"event":"raid_start","location":"a","guards":1,"links":[],"rooms":[{}]}}"#,
        rooms.trim_end_matches(',')
    );
    refuses("director report FILE --policy paper", Some(raid.as_bytes()), "rooms");
}
