//! Scripts, Comfy Studio charts and song databases, built here byte by byte.

use minmaxer_diva::{Chart, Grade, SongDatabase};
use rand::{Rng, SeedableRng};

use crate::comfy::comfy_chart;

const SIGNATURE: i32 = 0x1405_0921;
const FLY_1S: [i32; 2] = [58, 1000];

fn script(signature: i32, commands: &[&[i32]]) -> Vec<u8> {
    [&[signature], commands.concat().as_slice()].concat().iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn target(kind: i32) -> [i32; 8] {
    [6, kind, 0, 0, 0, 0, 0, 0]
}

/// The rows, as CSV with spaces for line ends.
fn rows(name: &str, bytes: &[u8]) -> String {
    Chart::read(name, bytes).unwrap().to_csv().split_once("chain\n").unwrap().1.trim().replace('\n', " ")
}

fn refusal(name: &str, bytes: &[u8]) -> String {
    Chart::read(name, bytes).unwrap_err().to_string()
}

#[test]
fn a_script_places_targets_by_flying_time_and_sorts_them() {
    let commands: [&[i32]; 11] = [
        &[28, 120, 3],
        &target(5),
        &target(20),
        &[1, 50_000],
        &[1, 10],
        &FLY_1S,
        &target(3),
        &target(24),
        &[1, 900_000],
        &[32],
        &target(0),
    ];
    assert_eq!(rows("a.DSC", &script(SIGNATURE, &commands)), "1.50000,SR,, 2.00000,XO,O, 9.00000,END,,");
}

#[test]
fn a_chain_breaks_where_its_pace_or_its_side_changes() {
    let links = [(0, 15), (100, 15), (250, 15), (325, 15), (438, 15), (500, 15), (530, 15), (560, 16), (590, 13)];
    let commands = links.map(|(time, kind)| [[1, time].as_slice(), &target(kind)].concat()).concat();
    let chart = Chart::read("a.dsc", &script(SIGNATURE, &[&FLY_1S, &commands, &[0]])).unwrap();
    let parts: Vec<_> =
        chart.rows().iter().map(|row| row.chain.map_or("-".to_owned(), |chain| chain.to_string())).collect();
    assert_eq!(parts.join(" "), "start piece piece piece start piece start start -");
}

#[test]
fn the_disputed_command_is_read_at_either_length() {
    for cut in [[102, 0, 0].as_slice(), &[102, 0]] {
        let bytes = script(0x1202_0220, &[cut, &FLY_1S, &target(1), &[1, 200_000, 0]]);
        assert_eq!(rows("a.dsc", &bytes), "1.00000,O,, 2.00000,END,,");
    }
}

#[test]
fn a_parameter_that_passes_for_the_end_does_not_cut_a_script_short() {
    for cut in [[102, 7, 7].as_slice(), &[102, 7]] {
        let lyric = [24, 0, -1];
        let bytes =
            script(SIGNATURE, &[&FLY_1S, &target(1), &[1, 100_000], cut, &lyric, &target(2), &[1, 900_000, 32, 0]]);
        assert_eq!(rows("a.dsc", &bytes), "1.00000,O,, 2.00000,X,, 9.00000,END,,");
    }
}

#[test]
fn targets_take_the_last_flying_time_set_before_the_next_time_command() {
    let first: [&[i32]; 3] = [&[1, 200_000], &target(0), &[58, 3000]];
    let second: [&[i32]; 5] = [&[1, 900_000], &target(1), &FLY_1S, &target(2), &[28, 120, 3]];
    let bytes = script(SIGNATURE, &[&first.concat(), &second.concat(), &[1, 2_000_000, 0]]);
    assert_eq!(rows("a.dsc", &bytes), "5.00000,T,, 11.00000,XO,, 20.00000,END,,");
}

#[test]
fn a_chain_goes_by_the_times_at_which_its_targets_appear() {
    let link = |k: i32| [[1, 5000 * k, 58, if k < 3 { 1000 } else { 1200 }].as_slice(), &target(15)].concat();
    let chart = Chart::read("a.dsc", &script(SIGNATURE, &[&(0..6).flat_map(link).collect::<Vec<_>>(), &[0]])).unwrap();
    assert_eq!((chart.rows().len(), chart.notes().count()), (6, 1));
}

#[test]
fn a_scripts_own_databases_come_first_in_whatever_order_they_are_added() {
    let script = "pv_900.difficulty.hard.0.script_file_name=rom/script/pv_900_x.dsc";
    let mut files = vec![
        ("a/rom/mod_pv_db.txt", format!("pv_900.song_name=Mod A\n{script}")),
        ("a/rom/pv_db.txt", "pv_900.song_name=Base".to_owned()),
        ("b/rom/mod_pv_db.txt", format!("pv_900.song_name_en=Mod B\n{}", script.replace("hard", "normal"))),
    ];
    for _ in 0..2 {
        let mut songs = SongDatabase::default();
        for (path, text) in &files {
            songs.add(path, text.as_bytes()).unwrap();
        }
        let find = |path: &str| songs.find(path).map(|song| (song.title.unwrap(), song.grade)).unwrap();
        assert_eq!(find("a/rom/script/pv_900_x.dsc"), ("Mod A".to_owned(), Grade::Hard));
        assert_eq!(find("b/rom/script/pv_900_x.dsc"), ("Mod B".to_owned(), Grade::Normal));
        files.reverse();
    }
}

#[test]
fn bad_scripts_are_refused_by_byte_and_cause() {
    let with = |commands: &[&[i32]]| script(SIGNATURE, commands);
    let cases = [
        (b"PVSC....".to_vec(), "byte 0: this script is from Project DIVA F 2nd or X"),
        (script(0x1312_0420, &[]), "F 2nd or X"),
        (b"DIVAFILE".to_vec(), "encrypted"),
        (b"CPK \xFF".to_vec(), "extract it"),
        (script(1, &[]), "PSP"),
        (script(0x2506_1313, &[]), "New Classics"),
        (Vec::new(), "too short"),
        (script(0x1202_0220, &[&[200]]), "Project DIVA F chart"),
        (with(&[&FLY_1S, &target(0)]), "byte 44: the script stops with no END"),
        (with(&[&[1]]), "byte 4: opcode 1 is cut short"),
        (with(&[&[107]]), "unknown opcode 107"),
        (with(&[&[0]]), "no notes"),
        (with(&[&[28, 0, 3]]), "0 BPM"),
        (with(&[&target(0), &[0]]), "before any flying time"),
        (with(&[&FLY_1S, &target(9)]), "byte 12: target type 9 is a random"),
        (with(&[&FLY_1S, &target(29)]), "target type 29 is a console game's note"),
        (with(&[&FLY_1S, &target(14)]), "target type 14"),
        (with(&[&FLY_1S, &target(0), &target(4), &[0]]), "byte 44: the row at 0:01.00 has △ twice"),
        (with(&[&FLY_1S, &target(12).repeat(5), &[0]]), "more than 4 targets"),
        (with(&[&FLY_1S, &target(0), &[1, 5], &target(1), &[0]]), "same frame"),
        (with(&[&FLY_1S, &[1, i32::MAX], &target(0), &[0]]), "outside 0 to 3600 s"),
    ];
    for (bytes, cause) in cases {
        let message = refusal("a.dsc", &bytes);
        assert!(message.starts_with("a.dsc: byte ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_comfy_chart_follows_its_tempo_map_and_names_itself() {
    let bytes = comfy_chart();
    assert_eq!(rows("any name", &bytes), "0.75000,S,S, 1.50000,O,, 1.75000,R,,start 1.78125,R,,piece 9.00000,END,,");
    let chart = Chart::read("x_hard.dsc", &bytes).unwrap();
    assert_eq!((chart.title.as_deref(), chart.grade), (Some("提灯"), Some(Grade::ExtraExtreme)));
    assert!(refusal("a.csfm", b"CSFM\x02\0\x01\0").contains("byte 4: Comfy Studio format version 2.1"));
}

#[test]
fn damaged_files_are_refused_or_read_but_never_crash() {
    let dsc = script(SIGNATURE, &[&[28, 120, 3], &target(5), &[1, 50_000], &target(15), &[1, 900_000, 0]]);
    let random = &mut rand_pcg::Pcg64::seed_from_u64(0);
    for (name, bytes) in [("a.csfm", comfy_chart()), ("a.dsc", dsc)] {
        assert!((0..bytes.len()).all(|length| Chart::read(name, &bytes[..length]).is_err()), "{name}");
        for _ in 0..20_000 {
            let mut damaged = bytes.clone();
            for _ in 0..3 {
                damaged[random.random_range(0..bytes.len())] = [0, 0x7F, 0x80, 0xFF][random.random_range(0..4)];
            }
            if let Ok(chart) = Chart::read(name, &damaged) {
                assert_eq!(Chart::read("b.csv", chart.to_csv().as_bytes()).unwrap().rows(), chart.rows());
            }
        }
    }
}

#[test]
fn databases_merge_and_outrank_the_file_name() {
    let mut songs = SongDatabase::default();
    let layers = [
        "\u{FEFF}# layer one\r\npv_1234.song_name=提灯\r\n\r\npv_1234.song_name_en=a=b\r\n",
        "pv_1234.difficulty.extreme.1.script_file_name=rom/script/odd_hard.dsc\n",
        "pv_1234.difficulty.extreme.1.level=PV_LV_09_5",
    ];
    for (layer, text) in layers.iter().enumerate() {
        songs.add(&format!("rom_{layer}/pv_db.txt"), text.as_bytes()).unwrap();
    }
    let bytes = script(SIGNATURE, &[&FLY_1S, &target(0), &[0]]);
    let chart = Chart::read_among("mods\\x\\ODD_hard.dsc", &bytes, &songs).unwrap();
    assert_eq!((chart.title.as_deref(), chart.grade), (Some("a=b"), Some(Grade::ExtraExtreme)));
    assert_eq!(songs.find("odd_hard.dsc").unwrap().stars, Some(9.5));
    let grade = |name: &str| Chart::read_among(name, &bytes, &songs).unwrap().grade;
    assert_eq!(
        ["b_hard.dsc", "b_extreme_1.dsc", "b.dsc"].map(grade),
        [Some(Grade::Hard), Some(Grade::ExtraExtreme), None]
    );
}
