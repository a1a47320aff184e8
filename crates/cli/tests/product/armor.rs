//! `minmaxer armor`, as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use crate::support::{self, minmaxer, refusal, stdout};
use minmaxer_real_data::real_data;
use serde_json::{Value, json};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../armor/samples");

/// `armor VERB --game sample`, then flags separated by `|`.
pub fn on_sample<'a>(verb: &'a str, flags: &'a str) -> Vec<&'a str> {
    ["armor", verb, "--game", "sample"].into_iter().chain(flags.split('|')).collect()
}

fn timeless(line: &str) -> Value {
    let mut result: Value = serde_json::from_str(line).unwrap();
    assert!(result.as_object_mut().unwrap().shift_remove("seconds").unwrap().as_f64().unwrap() > 0.0);
    result
}

#[test]
fn flags_and_json_ask_the_same_question() {
    let flags = "--skill|Might (M)|--skill|Lure|--class|Gunner|--gender|female|--hub|７|--village|6|--weapon-slots|2|\
        --charm|3,Presence,-6,Might,4|--pin|head=Cragram Helm II|--exclude|Might Gem 3|--region|japan|--no-event|\
        --no-arena|--allow-bad|--min-resist|fire=2|--json";
    let batch = format!("--json|--batch|{SAMPLES}/../tests/frozen/query-v1.json");
    let mut typed = timeless(&stdout(&on_sample("search", flags)));
    let stored = timeless(&stdout(&on_sample("search", &batch)));
    assert_eq!((typed["id"].clone(), &typed["max_defence"]), (Value::Null, &json!(434)));
    typed["id"] = json!("all");
    assert_eq!(typed, stored);
}

#[test]
fn the_text_stays_as_it_is() {
    let cases = [
        ("search", "--skill|Might (L)|Keen Edge|--charm|1,Might,3|--limit|2|--materials"),
        ("search", "--skill|Might (M)|Stone Ears|--hub|3|--lang|ja"),
        ("extra", "--skill|Might (L)|Keen Edge|Sure Step +2"),
        ("charms", "--skill|Might (L)|Keen Edge|Sure Step +1|Vital Strike|--weapon-slots|2"),
        ("skills", "edge"),
    ];
    let transcript =
        cases.map(|(verb, flags)| format!("$ {verb} {flags}\n{}", stdout(&on_sample(verb, flags)))).join("\n");
    insta::assert_snapshot!(transcript);
}

/// The path of every field, with names that come from the game left out.
fn fields(value: &Value, path: &str, all: &mut std::collections::BTreeSet<String>) {
    all.insert(path.to_owned());
    match value {
        Value::Array(items) => {
            for item in items {
                fields(item, &format!("{path}[]"), all);
            }
        }
        Value::Object(_) if path.ends_with("set") && path != "search.set" || path.ends_with("sets[]") => {}
        Value::Object(_)
            if [".points", ".skills", ".materials", ".decorations", ".free"].iter().any(|end| path.ends_with(end)) => {}
        Value::Object(object) => {
            for (key, item) in object {
                fields(item, &format!("{path}.{key}"), all);
            }
        }
        _ => {}
    }
}

#[test]
fn the_json_fields_stay_as_they_are() {
    let mut all = std::collections::BTreeSet::new();
    for (verb, flags) in [
        ("search", "--skill|Might (L)|--materials|--json"),
        ("search", "--skill|Might (M)|Stone Ears|--hub|3|--pin|body=Mosshorn Vest|--explain|--json"),
        ("search", "--skill|Might (M)|Stone Ears|--hub|3|--explain|--json"),
        ("extra", "--skill|Might (L)|--json"),
        ("charms", "--skill|Might (L)|--json"),
        ("skills", "--json"),
    ] {
        fields(&support::json(&on_sample(verb, flags)), verb, &mut all);
    }
    insta::assert_snapshot!(Vec::from_iter(all).join("\n"));
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads_and_survives_bad_lines() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("質問 1.jsonl");
    let good = fs::read_to_string(format!("{SAMPLES}/queries.jsonl")).unwrap();
    fs::write(&path, format!("\u{FEFF}{good}\n{{\"id\":\"typo\",\"skills\":[\"Lurr\"]}}\r\nnonsense\n{good}")).unwrap();
    let run = |threads: &str| {
        let flags = format!("--json|--threads|{threads}|--batch|{}", path.display());
        String::from_utf8(minmaxer().args(on_sample("search", &flags)).assert().code(2).get_output().stdout.clone())
            .unwrap()
    };
    let one = run("1");
    let four = run("4");
    let answers =
        |text: &str| text.lines().filter(|line| !line.contains("\"error\"")).map(timeless).collect::<Vec<_>>();
    assert_eq!((answers(&one).len(), answers(&one)), (8, answers(&four)));
    let lines: Vec<Value> = one.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        json!([lines[3]["id"], lines[4]["id"], lines[5]["id"], lines[6]["id"]]),
        json!(["too-early", "typo", null, "great-sword"])
    );
    assert!(
        lines[4]["error"]
            .as_str()
            .unwrap()
            .contains("質問 1.jsonl: line 6: unknown skill \"Lurr\"; did you mean \"Lure\"")
    );
    assert_eq!(
        json!([lines[3]["feasible"], lines[3]["max_defence"], lines[3]["set"], lines[3]["sets"]]),
        json!([false, null, null, []])
    );

    fs::write(&path, "").unwrap();
    assert_eq!(stdout(&on_sample("search", &format!("--json|--batch|{}", path.display()))), "");
}

#[test]
fn a_search_that_runs_out_of_time_says_so() {
    let result = support::json(&on_sample("search", "--skill|Lure|--time-limit|0|--json"));
    assert_eq!((&result["proved"], &result["feasible"]), (&json!(false), &Value::Null));
    assert!(stdout(&on_sample("search", "--skill|Lure|--time-limit|0")).starts_with("Not proved"));
}

#[test]
fn bad_input_gets_status_2_and_its_cause() {
    let cases = [
        (vec!["armor", "search", "--skill", "Lure"], "say which game"),
        (
            vec!["armor", "search", "--data", "no such place", "--skill", "Lure"],
            "no such place: no such file or folder",
        ),
        (vec!["armor", "install", "mh4"], "plain MH4 has no tables under an open licence"),
        (on_sample("search", "--skill|Lure|--charm|1,Mihgt,2"), "--charm \"1,Mihgt,2\": unknown tree"),
        (on_sample("search", "--skill|Lure|--pin|head=A|--pin|head=B"), "--pin is given twice for head"),
        (on_sample("search", "--skill|Lure|--min-resist|wind=1"), "\"wind\" is not an element"),
        (on_sample("search", "--skill|Lure|--limit|0"), "--limit"),
        (on_sample("search", "--batch|queries|--hub|3"), "cannot be used with"),
    ];
    for (arguments, cause) in cases {
        assert!(refusal(&arguments).contains(cause), "{}", refusal(&arguments));
    }
    let game = format!("{SAMPLES}/game");
    let not_charms = format!("{SAMPLES}/game/skills.txt");
    assert!(
        refusal(&["armor", "search", "--data", &game, "--skill", "Lure", "--charms", &not_charms])
            .contains("skills.txt: line 2: ")
    );
}

/// Serves a folder on loopback, passing each file through `tamper`, and returns the address.
fn serve(root: PathBuf, tamper: fn(&str, &mut Vec<u8>)) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let request: Vec<String> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            let path = request[0].split(' ').nth(1).unwrap()[1..].replace("%20", " ");
            let (status, mut body) = fs::read(root.join(&path)).map_or((404, Vec::new()), |body| (200, body));
            let head = format!("HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
            tamper(&path, &mut body);
            stream.write_all(&[head.into_bytes(), body].concat()).unwrap();
        }
    });
    address
}

fn at_home(home: &Path, arguments: &[&str]) -> assert_cmd::assert::Assert {
    minmaxer().env("MINMAXER_DATA_DIR", home).arg("armor").args(arguments).assert()
}

fn message(run: assert_cmd::assert::Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[test]
fn other_tables_than_the_pinned_ones_are_not_installed() {
    let home = tempfile::tempdir().unwrap();
    let mirror = tempfile::tempdir().unwrap();
    fs::write(mirror.path().join("LICENSE"), "another").unwrap();
    let address = serve(mirror.path().to_owned(), |_, _| {});
    assert!(
        message(at_home(home.path(), &["install", "mh3u", "--from", &address]).code(1))
            .contains("LICENSE: the file does not match its checksum")
    );
    let folder = mirror.path().to_str().unwrap();
    assert!(
        message(at_home(home.path(), &["install", "mh3u", "--from", folder]).code(2))
            .contains("LICENSE: this does not match")
    );
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
    assert!(
        message(at_home(home.path(), &["skills", "--game", "mh3u"]).code(2))
            .contains("run `minmaxer armor install mh3u`")
    );
}

#[test]
fn a_download_waits_for_a_busy_server_and_says_why() {
    for seconds in [0, 1] {
        let home = tempfile::tempdir().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().map(Result::unwrap) {
                BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
                let reply = format!("HTTP/1.1 429 -\r\nConnection: close\r\nRetry-After: {seconds}\r\n\r\n");
                stream.write_all(reply.as_bytes()).unwrap();
            }
        });
        let start = std::time::Instant::now();
        let said = message(at_home(home.path(), &["install", "mh3u", "--from", &address]).code(1));
        assert!(start.elapsed().as_secs() >= 5 * seconds, "the pauses were cut short");
        assert_eq!(said.matches(&format!("The server is busy. Asking again in {seconds} s.\n")).count(), 5, "{said}");
        assert!(said.contains("the server is busy; try again later. Nothing was installed."), "{said}");
    }
}

#[test]
fn a_download_goes_through_the_systems_proxy() {
    let home = tempfile::tempdir().unwrap();
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = minmaxer();
    for name in ["all_proxy", "https_proxy", "http_proxy", "no_proxy"] {
        command.env_remove(name).env_remove(name.to_uppercase());
    }
    command.env("HTTPS_PROXY", format!("http://{}", proxy.local_addr().unwrap())).env("MINMAXER_DATA_DIR", home.path());
    let (heard, requests) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        for stream in proxy.incoming() {
            heard.send(BufReader::new(stream.unwrap()).lines().next().unwrap().unwrap()).unwrap();
        }
    });
    command.args(["armor", "install", "mh3u", "--from", "https://mirror.invalid"]).assert().code(1);
    assert_eq!(requests.try_recv().unwrap(), "CONNECT mirror.invalid:443 HTTP/1.1");
}

#[test]
fn each_game_installs_from_a_mirror_and_is_then_found_by_name() {
    let Some(real) = real_data("armor") else { return };
    let home = tempfile::tempdir().unwrap();
    let address = serve(real.clone(), |_, _| {});
    for (game, from) in [
        ("mh4u", address.clone()),
        ("mhp3", format!("{address}/mhp3/")),
        ("mhfu", address.clone()),
        ("mh3u", real.display().to_string()),
        ("mhgu", real.join("mhgu").display().to_string()),
    ] {
        at_home(home.path(), &["install", game, "--from", &from]).success();
        assert!(fs::read_to_string(home.path().join("armor").join(game).join("LICENSE")).unwrap().contains("MIT"));
        at_home(home.path(), &["skills", "--game", game]).success().stdout(stdout(&[
            "armor",
            "skills",
            "--data",
            real.join(game).to_str().unwrap(),
        ]));
    }
}

#[test]
fn a_broken_download_changes_nothing_and_a_good_one_keeps_corrections() {
    let Some(real) = real_data("armor/mh3u") else { return };
    let home = tempfile::tempdir().unwrap();
    let install = |from: &str| at_home(home.path(), &["install", "mh3u", "--from", from]);
    let cut = serve(real.clone(), |path, body| body.truncate(if path == "waist.txt" { 100 } else { usize::MAX }));
    assert!(message(install(&cut).code(1)).contains("waist.txt"));
    assert!(!home.path().join("armor/mh3u").exists());

    // The second try asks only for what is missing: this server spoils every other file.
    let rest = serve(real.clone(), |path, body| body.truncate(if path == "waist.txt" { usize::MAX } else { 9 }));
    install(&rest).success();

    let good = serve(real, |_, _| {});
    let tags = home.path().join("armor/mh3u/tags.txt");
    install(&good).success();
    fs::write(&tags, "corrected").unwrap();
    install(&cut).code(1);
    assert_eq!(fs::read_to_string(&tags).unwrap(), "corrected");
    assert!(message(install(&good).success()).contains("mh3u.old1"));
    assert_eq!(fs::read_to_string(home.path().join("armor/mh3u.old1/tags.txt")).unwrap(), "corrected");
    install(&good).success();
    assert_eq!(fs::read_dir(home.path().join("armor")).unwrap().count(), 2);
}

#[test]
fn a_folder_given_as_a_game_is_pointed_to_its_flag() {
    assert!(refusal(&["armor", "skills", "--game", "."]).contains("is a folder, so give it with --data"));
}
