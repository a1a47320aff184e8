use std::ops::ControlFlow;

use minmaxer_armor::{Holder, LEVEL_SAMPLE_FILES, Language, LevelGame, LevelQuery, Options, Sort, Worn, unwatched};

use super::query;
use crate::top;

fn refusal(json: &str) -> String {
    let game = LevelGame::sample();
    let answer =
        LevelQuery::from_json(json, 1).and_then(|query| game.search(&query, &Options::default(), unwatched).map(drop));
    answer.unwrap_err().to_string()
}

#[test]
fn the_frozen_query_keeps_its_meaning() {
    let game = LevelGame::sample();
    let frozen = query(include_str!("../../frozen/levels-query-v1.json"));
    assert_eq!(query(&serde_json::to_string(&frozen).unwrap()), frozen);
    let set = game.search(&frozen, &Options::default(), unwatched).unwrap().set.unwrap();
    let pieces = set.pieces.map(|(_, name)| name.unwrap());
    assert_eq!(
        pieces,
        ["Ashlord Helm (own 0)", "Cinderhorn Mail", "Cinderhorn Braces", "Cinderhorn Coil", "Cinderhorn Greaves"]
    );
    assert_eq!((set.charm, set.defence, set.to_forge), (Some(0), 4 * 80 + 72, Some(Vec::new())));
}

#[test]
fn a_bare_number_is_one_weapon_slot_of_that_size() {
    assert_eq!(query(r#"{"weapon_slots": 3}"#), query(r#"{"Weapon_Slots": [3.0]}"#));
}

#[test]
fn a_bad_query_is_told_all_its_faults() {
    for (json, causes) in [
        (
            r#"{"skills": ["Might 6", "Ember Oath 5", "Mihgt 2"]}"#,
            &["Might has no level 6", "counted in pieces", "did you mean \"Might\""][..],
        ),
        (r#"{"skills": ["Might 0"], "pin": {"head": "Reed Mail"}}"#, &["no level 0", "worn on the body"]),
        (r#"{"skills": [], "hub": 3}"#, &["there is no field \"hub\""]),
        (r#"{"sort": "damage"}"#, &["needs a weapon"]),
        (r#"{"attack": 49}"#, &["attack must be from 50"]),
        (r#"{"attack": 100, "uptime": {"always": 50}}"#, &["not one of the conditions"]),
        (r#"{"weapon_slots": [4]}"#, &["from 1 to 3, not 4"]),
        (
            r#"{"charms": [{}, {"slots": [1, 1], "weapon_slots": [1, 1]}]}"#,
            &["charms[1]: nothing has more than 3 slots"],
        ),
        (
            r#"{"pieces": [{"base": "Reed Helm", "name": "reed mail"}, {"defence": 3}]}"#,
            &["another piece is called", "needs a base"],
        ),
        (r#"{"decorations": {"Ear Jewel [2]": 1, "耳塞珠【２】": 2}}"#, &["listed twice"]),
        (r#"{"version": 2}"#, &["version 2"]),
    ] {
        let refusal = refusal(json);
        assert!(causes.iter().all(|cause| refusal.contains(cause)), "{refusal}");
    }
}

#[test]
fn an_answer_says_how_it_read_the_query_and_what_each_skill_adds() {
    let game = LevelGame::sample();
    let asked = query(r#"{"skills": ["hb 5"], "exclude": ["Ashlord"], "attack": 200, "uptime": {"enraged": 100}}"#);
    let answer = game.search(&asked, &top(1, Sort::Defence), unwatched).unwrap();
    assert_eq!(answer.verdict.notes[0].text, "\"hb\" was read as Hot Blood");
    assert_eq!(answer.verdict.excluded[0].names.len(), 5);
    assert_eq!((answer.uptime["enraged"], answer.uptime["burst"]), (100, 90));
    assert!(answer.sets[0].gains.iter().any(|gain| gain.skill == "Hot Blood 5" && gain.damage > 22.0));

    let mut options = top(1, Sort::Defence);
    options.language = Language::Japanese;
    let japanese = game.search(&asked, &options, unwatched).unwrap();
    assert!(japanese.sets[0].skills.iter().any(|active| active.skill == "熱血Lv5"));
}

#[test]
fn a_failed_query_names_the_skill_that_is_out_of_reach() {
    let game = LevelGame::sample();
    let mut options = Options::default();
    options.explain = true;
    let answer = game.search(&query(r#"{"skills": ["Sure Step 1", "Might 2"]}"#), &options, unwatched).unwrap();
    let conflicts: Vec<&str> = answer.conflicts.iter().map(|conflict| conflict.values["skill"].as_str()).collect();
    assert_eq!(conflicts, ["Might 2"]);
}

#[test]
fn a_skill_out_of_reach_points_to_the_weapon_only_where_its_slots_would_do() {
    let game = LevelGame::sample();
    let mut options = Options::default();
    options.explain = true;
    let codes = |json: &str| -> Vec<String> {
        let answer = game.search(&query(json), &options, unwatched).unwrap();
        answer.conflicts.iter().map(|conflict| conflict.code.to_string()).collect()
    };
    assert_eq!(codes(r#"{"skills": ["Deep Cut 3"]}"#), ["armor_needs_weapon_slots"]);
    assert!(codes(r#"{"skills": ["Deep Cut 3"], "weapon_slots": [3, 3, 3]}"#).is_empty());
    assert_eq!(codes(r#"{"skills": ["Deep Cut 3"], "decorations": {}}"#), ["armor_out_of_reach"]);
}

#[test]
fn stopped_work_is_not_called_proved() {
    let game = LevelGame::sample();
    let extras =
        game.extra(&LevelQuery::new(["Sure Step 2"]), &Options::default(), |_| ControlFlow::Break(())).unwrap();
    assert!(!extras.verdict.proved && extras.extra.is_empty());
}

#[test]
fn a_named_set_is_totalled_and_filled() {
    let game = LevelGame::sample();
    let mut asked = query(r#"{"skills": ["Sure Step 3", "Deaf Ear 2"], "weapon": "Cinder Blade"}"#);
    let found = game.search(&asked, &top(1, Sort::Damage), unwatched).unwrap().set.unwrap();
    let mut worn = Worn::default();
    worn.pieces =
        found.pieces.iter().filter_map(|(_, name)| name.as_deref()).chain(found.forged_charm).map(Into::into).collect();
    worn.decorations = found.decorations.values().flatten().map(|&name| (None, name.into())).collect();
    let checked = game.check(&asked, &worn, &Options::default(), unwatched).unwrap();
    assert_eq!((&checked.set, checked.verdict.feasible), (&found, Some(true)));

    worn.decorations.clear();
    worn.fill = true;
    let bare = game.check(&asked, &worn, &Options::default(), unwatched).unwrap();
    assert!(bare.set.damage < found.damage && bare.extra.unwrap().iter().any(|extra| extra.tree == "Might"));
    assert_eq!(bare.filled.unwrap().damage, found.damage);

    asked.weapon = None;
    worn.decorations = vec![(Some(Holder::Head), "Might Jewel [1]".into())];
    assert!(game.check(&asked, &worn, &Options::default(), unwatched).unwrap_err().cause.contains("no free slots"));
}

fn edited_sample(path: &str, from: &str, to: &str) -> Vec<(String, String)> {
    let change = |&(name, bytes): &(&'static str, &[u8])| {
        let text = String::from_utf8_lossy(bytes);
        (format!("Game\\{name}"), if name == path { text.replacen(from, to, 1) } else { text.into_owned() })
    };
    LEVEL_SAMPLE_FILES.iter().map(change).collect()
}

#[test]
fn a_condition_that_a_table_spells_in_full_width_takes_an_uptime() {
    let game = LevelGame::load(&edited_sample("mhwilds-damage.csv", "full_health", "ＨＰ満タン")).unwrap();
    let asked = query(r#"{"attack": 200, "uptime": {"ＨＰ満タン": 75}}"#);
    let answer = game.search(&asked, &top(1, Sort::Damage), unwatched).unwrap();
    assert_eq!(answer.uptime["hp満タン"], 75);
}

#[test]
fn a_broken_table_is_named_with_its_place() {
    let broken = |path, from, to| LevelGame::load(&edited_sample(path, from, to)).unwrap_err().to_string();
    for (refusal, parts) in [
        (broken("Armor.json", "\"rarity\": 3", "\"rarity\": 4"), ["Armor.json", "entry 2", "no rarity 4"]),
        (broken("Accessory.json", "\"level\": 3", "\"level\": \"x\""), ["Accessory.json", "3", "invalid type"]),
        (broken("mhwilds-damage.csv", "4 8 14", "4 8 7"), ["mhwilds-damage.csv", "4", "no figure may fall"]),
        (broken("mhwilds-damage.csv", "Keen Eye", "Kene Eye"), ["mhwilds-damage.csv", "3", "unknown skill"]),
    ] {
        assert!(parts.iter().all(|part| refusal.contains(part)), "{refusal}");
    }
}
