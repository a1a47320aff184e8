//! The official records agree with the engine, and an altered one does not.

use std::io::Read;

use minmaxer_wars_engine::record::{Rule, check};

fn official(name: &str) -> Option<Vec<u8>> {
    minmaxer_real_data::real_data(&format!("codewars/{name}.jsonl.gz")).map(|path| std::fs::read(path).unwrap())
}

#[test]
fn the_official_records_have_no_mismatch() {
    for (name, ticks, scores, counts) in [
        ("full-rotate", 20000, [126, 167], [367, 1238, 1305, 293]),
        ("melee-a", 2086, [119, 227], [309, 1425, 8038, 346]),
        ("melee-b", 1867, [160, 180], [992, 1580, 14509, 340]),
        ("melee-c", 3006, [202, 132], [327, 1539, 8663, 334]),
        ("melee-d", 1165, [54, 126], [148, 805, 2228, 180]),
        ("march", 244, [0, 0], [0, 0, 0, 0]),
    ] {
        let Some(bytes) = official(name) else { continue };
        let verdict = check(&bytes).unwrap();
        assert_eq!((verdict.first_mismatch, verdict.ticks, verdict.scores), (None, ticks, scores), "{name}");
        assert_eq!([verdict.positions_exact, verdict.shots, verdict.repairs, verdict.deaths], counts, "{name}");
    }
}

#[test]
fn each_kind_of_alteration_is_found_where_it_is() {
    let Some(bytes) = official("melee-c") else { return };
    let mut text = String::new();
    flate2::read::GzDecoder::new(&bytes[..]).read_to_string(&mut text).unwrap();
    let lines: Vec<serde_json::Value> =
        text.lines().take(1040).map(|line| serde_json::from_str(line).unwrap()).collect();
    let last_bit = f64::from_bits(lines[349]["vehicles"][0]["x"].as_f64().unwrap().to_bits() + 1);
    let stopped = lines[20]["decoratedVehicleById"].as_object().unwrap().keys().next().unwrap();
    let repair = lines[1031]["effects"].as_array().unwrap().iter().position(|e| e["type"] == "VEHICLE_REPAIR").unwrap();
    let scorer = lines[347]["players"].as_array().unwrap().iter().position(|p| p["score"].is_u64()).unwrap();
    for (tick, pointer, value, rule) in [
        (349, "/vehicles/0/x".to_owned(), last_bit.into(), Rule::Position),
        (349, "/vehicles/0/durability".to_owned(), 41.into(), Rule::Durability),
        (20, format!("/decoratedVehicleById/{stopped}/orderExecuted"), true.into(), Rule::Collision),
        (
            20,
            format!("/decoratedVehicleById/{stopped}"),
            serde_json::json!({"orderId": -1, "orderExecuted": false}),
            Rule::Order,
        ),
        (347, "/effects/0/attributes/targetId".to_owned(), 999.into(), Rule::Attack),
        (1031, format!("/effects/{repair}/type"), "UNKNOWN".into(), Rule::Repair),
        (347, format!("/players/{scorer}/score"), 2.into(), Rule::Score),
    ] {
        let mut altered = lines[..=tick].to_vec();
        *altered[tick].pointer_mut(&pointer).unwrap() = value;
        let text: String = altered.iter().map(|line| format!("{line}\n")).collect();
        let verdict = check(text.as_bytes()).unwrap();
        let found = verdict.first_mismatch.map(|mismatch| (mismatch.tick as usize, mismatch.rule));
        assert_eq!((verdict.ok, found), (false, Some((tick, rule))), "{pointer}");
    }
    assert!(check(&bytes[..bytes.len() / 2]).unwrap_err().to_string().contains("damaged gzip"));
}

#[test]
fn what_is_no_record_is_refused_by_line() {
    assert_eq!(check(b"\n \n").unwrap_err().to_string(), "this record is empty");
    assert_eq!(check(b"\n{\"tickIndex\": 0}").unwrap_err().line(), Some(2));
}
