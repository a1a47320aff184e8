use std::ffi::CStr;
use std::path::Path;
use std::ptr::null;

use serde_json::Value;

use super::*;

fn take(text: *mut c_char) -> String {
    // SAFETY: the tests pass only strings that the library has just returned.
    unsafe {
        let copy = CStr::from_ptr(text).to_str().unwrap().to_owned();
        mmd_string_free(text);
        copy
    }
}

fn code(text: *mut c_char) -> Value {
    serde_json::from_str::<Value>(&take(text)).unwrap()["error"]["code"].take()
}

fn new(config: &str, save: Option<&str>) -> Result<*mut MmdDirector, (i32, Value)> {
    let mut handle = null_mut();
    let mut error = null_mut();
    let (save, length) = save.map_or((null(), 0), |save| (save.as_ptr().cast(), save.len()));
    // SAFETY: the texts have their lengths, and both results can be written.
    let status = unsafe { mmd_new(config.as_ptr().cast(), config.len(), save, length, &mut handle, &mut error) };
    assert_eq!((handle.is_null(), error.is_null()), (status != MMD_OK, status == MMD_OK));
    if status == MMD_OK { Ok(handle) } else { Err((status, code(error))) }
}

fn event(handle: *mut MmdDirector, line: &[u8]) -> (i32, Value) {
    let mut reply = null_mut();
    // SAFETY: the handle is live or null, and the line has its length.
    let status = unsafe { mmd_event(handle, line.as_ptr().cast(), line.len(), &mut reply) };
    (status, serde_json::from_str(&take(reply)).unwrap())
}

#[test]
fn the_header_is_what_the_code_generates() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut generated);
    let path = root.join("include/minmaxer_director.h");
    let generated = String::from_utf8(generated).unwrap();
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let advice = "if the change breaks no caller, run this test with UPDATE_HEADER=1";
    assert_eq!(std::fs::read_to_string(path).unwrap(), generated, "{advice}");
}

#[test]
fn a_game_goes_on_from_its_save_with_any_text_in_its_names() {
    let first = new("[rooms]\nrequired = false", None).unwrap();
    assert_eq!(event(first, r#"{"event":"raid_start","location":"Банк\u0000金庫"}"#.as_bytes()).0, MMD_OK);
    let mut save = null_mut();
    // SAFETY: the handle is live until it is freed here.
    unsafe {
        assert_eq!(mmd_save(first, &mut save), MMD_OK);
        mmd_free(first);
    }
    let second = new("", Some(&take(save))).unwrap();
    let (_, status) = event(second, br#"{"event":"status"}"#);
    assert_eq!((&status["in_raid"], &status["vigilance"]["Банк\0金庫"]), (&true.into(), &0.into()));
    let (status, refusal) = event(second, b"\xFF");
    assert_eq!((status, &refusal["line"], &refusal["error"]["code"]), (MMD_BAD_INPUT, &2.into(), &"syntax".into()));
    // SAFETY: the handle is live.
    unsafe { mmd_free(second) };
}

#[test]
fn a_bad_config_or_save_gives_no_handle() {
    assert_eq!(new("polcy = 1", None), Err((MMD_BAD_INPUT, "bad_config".into())));
    assert_eq!(new("", Some("")), Err((MMD_BAD_INPUT, "bad_save".into())));
}

#[test]
fn null_is_accepted_everywhere() {
    let mut handle = null_mut();
    let mut text = null_mut();
    assert_eq!(event(null_mut(), b"{}").1["error"]["code"], "bad_argument");
    // SAFETY: every pointer is null or valid.
    unsafe {
        assert_eq!(mmd_new(null(), 0, null(), 0, null_mut(), null_mut()), MMD_BAD_INPUT);
        assert_eq!(mmd_new(null(), 5, null(), 0, &mut handle, null_mut()), MMD_BAD_INPUT);
        assert_eq!(mmd_new(null(), 0, null(), 0, &mut handle, null_mut()), MMD_OK);
        assert_eq!(mmd_event(handle, null(), 0, null_mut()), MMD_BAD_INPUT);
        assert_eq!(mmd_event(handle, c"{}".as_ptr(), usize::MAX, null_mut()), MMD_BAD_INPUT);
        assert_eq!(mmd_save(handle, null_mut()), MMD_BAD_INPUT);
        assert_eq!(mmd_save(null(), &mut text), MMD_BAD_INPUT);
        mmd_free(handle);
        mmd_free(null_mut());
        mmd_string_free(null_mut());
    }
    assert_eq!(code(text), "bad_argument");
}

#[test]
fn a_panic_becomes_a_status() {
    let mut text = null_mut();
    assert_eq!(border(Some(&mut text), || panic!("on purpose")), MMD_FAILURE);
    assert_eq!(code(text), "internal");
}

#[test]
fn a_game_is_adaptive_by_default_and_a_save_keeps_its_config() {
    let start = br#"{"event":"raid_start","location":"a","guards":0,"links":[],"rooms":[{"id":"a","pos":[0,0,0]}]}"#;
    for (config, level) in [("", -1.0), ("policy = 'paper'", 5.0)] {
        let first = new(config, None).unwrap();
        event(first, start);
        event(first, br#"{"event":"raid_end","outcome":"lost"}"#);
        let mut save = null_mut();
        // SAFETY: each handle is live until it is freed here.
        unsafe {
            mmd_save(first, &mut save);
            let second = new("", Some(&take(save))).unwrap();
            assert_eq!(event(second, start).1["level"], level);
            mmd_free(first);
            mmd_free(second);
        }
    }
}

#[test]
fn a_tick_without_json_answers_as_one_with_it() {
    let name = |name: &str| MmdText { text: name.as_ptr().cast(), length: name.len() };
    let none = MmdText { text: null(), length: 0 };
    let mut text = null_mut();
    // SAFETY: every pointer is null or valid, and each handle is live until it is freed here.
    unsafe {
        assert_eq!(mmd_preset(c"survival".as_ptr(), 8, &mut text), MMD_OK);
        let config = take(text);
        let [typed, plain] = [(); 2].map(|()| new(&config, None).unwrap());
        for handle in [typed, plain] {
            event(handle, br#"{"event":"raid_start","location":"a"}"#);
        }
        let mut pace: MmdPace = std::mem::zeroed();
        let mut changes = 0;
        for second in 1..60 {
            let threats = i32::from(second < 30);
            let tick = MmdTick {
                t: second.into(),
                enemy_distance: f64::INFINITY,
                room: none,
                player: name("p"),
                threats,
                seen: 0,
                alarm: 0,
            };
            let have = MmdAmount { resource: name("health"), amount: 10.0 };
            assert_eq!(mmd_tick(typed, &tick, &have, 1, &mut pace, null_mut()), MMD_OK);
            let line =
                format!(r#"{{"event":"tick","t":{second},"player":"p","threats":{threats},"have":{{"health":10}}}}"#);
            let (_, reply) = event(plain, line.as_bytes());
            mmd_explain_tick(typed, &mut text);
            assert_eq!(serde_json::from_str::<Value>(&take(text)).unwrap()["why"], reply["why"]);
            assert_eq!(reply["intensity"], pace.intensity);
            assert_eq!(reply["phase"], ["build", "sustain", "fade", "relax"][usize::from(pace.phase)]);
            assert_eq!(reply["directive"], ["hold", "press", "withdraw"][usize::from(pace.directive)]);
            assert_eq!(reply["level"].as_f64(), (pace.level_changed == 1).then_some(pace.level));
            changes += pace.level_changed;
            assert_eq!(mmd_tick(typed, &tick, null(), 1, null_mut(), null_mut()), MMD_BAD_INPUT);
        }
        assert!(changes > 0);
        assert_eq!(mmd_tick(typed, null(), null(), 0, null_mut(), null_mut()), MMD_BAD_INPUT);
        mmd_free(typed);
        mmd_free(plain);
    }
}

#[test]
fn a_save_is_due_only_after_an_accepted_event_that_is_worth_it() {
    let handle = new("", None).unwrap();
    // SAFETY: the handle is live until it is freed, or null.
    unsafe {
        assert_eq!([mmd_save_due(handle), mmd_save_due(null())], [0, 0]);
        for (line, due) in [
            (r#"{"event":"order"}"#, 1),
            (r#"{"event":"equip"}"#, 0),
            (r#"{"event":"order"}"#, 1),
            (r#"{"event":"status"}"#, 0),
        ] {
            event(handle, line.as_bytes());
            assert_eq!(mmd_save_due(handle), due, "{line}");
        }
        event(
            handle,
            br#"{"event":"raid_start","location":"a","guards":1,"rooms":[{"id":"r","pos":[0,0,0]}],"links":[]}"#,
        );
        assert_eq!(mmd_save_due(handle), 1);
        let room = MmdText { text: c"r".as_ptr(), length: 1 };
        let player = MmdText { text: null(), length: 0 };
        let tick = MmdTick { t: 1.0, enemy_distance: f64::INFINITY, room, player, threats: -1, seen: 0, alarm: 0 };
        assert_eq!(mmd_tick(handle, &tick, null(), 0, null_mut(), null_mut()), MMD_OK);
        assert_eq!(mmd_save_due(handle), 0);
        mmd_free(handle);
    }
}

#[test]
fn only_a_log_with_room_may_be_added_to() {
    let check = |start: &str, size: usize| {
        let mut error = null_mut();
        // SAFETY: the text has its length, and the error can be written.
        let status = unsafe { mmd_check_log(start.as_ptr().cast(), start.len(), size as u64, &mut error) };
        (status != MMD_OK).then(|| code(error))
    };
    assert_eq!(check("", 0), None);
    assert_eq!(check(r#"{"event":"status"}"#, limits::LOG_BYTES), None);
    assert_eq!(check("", limits::LOG_BYTES + 1), Some("bad_log".into()));
    assert_eq!(check("my notes", 8), Some("bad_log".into()));
}
