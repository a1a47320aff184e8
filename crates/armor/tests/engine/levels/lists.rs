use minmaxer_armor::{Element, Language, LevelCharm, LevelCharmFormat, LevelGame, Part};
use serde_json::{Value, json};

use super::real;
use crate::encodings;

fn charms(game: &LevelGame, text: &str) -> Value {
    json!(game.read_charms("charms.csv", text.as_bytes()).unwrap().items)
}

#[test]
fn the_frozen_lists_open_and_charms_are_written_as_they_were() {
    let game = LevelGame::sample();
    let frozen = include_str!("../../frozen/levels-charms-v1.json");
    let list = game.read_charms("frozen", frozen.as_bytes()).unwrap();
    assert_eq!((list.items.len(), list.warnings.len()), (2, 0));
    assert_eq!(game.write_charms(&list.items, LevelCharmFormat::Json, Language::English).unwrap(), frozen);
    let rows = game.write_charms(&list.items, LevelCharmFormat::Rows, Language::Japanese).unwrap();
    assert_eq!(rows, "剛力,1,軽足,2,,0,2,0,0,0,0,0\n深手,2,耳塞ぎ,2,畳みかけ,1,1,0,0,1,0,0\n");

    let pieces = game.read_pieces("frozen", include_bytes!("../../frozen/levels-pieces-v1.json")).unwrap().items;
    assert_eq!((pieces[0].defence, pieces[0].resistances[&Element::Fire], pieces[1].part), (-6, 1, Some(Part::Waist)));
}

#[test]
fn wilds_charms_are_read_in_each_simulators_form_however_they_are_saved() {
    let game = LevelGame::sample();
    let expected = json!([{ "slots": [1], "weapon_slots": [1], "skills": { "深手": 2, "耳塞ぎ": 2, "畳みかけ": 1 } }]);
    let pairs = "深手,2,耳塞ぎ,2,畳みかけ,1";
    let names = "スキル系統1,スキル値1,スキル系統2,スキル値2,スキル系統3,スキル値3";
    let slots = |kind: &str| [1, 2, 3].map(|place| format!("(泣用{kind}スロ{place})")).join(",");
    for text in [
        format!("{pairs},1,0,0,1,0,0\n"),
        format!("\n {} , 1 ,0,0,１,,\n\n", pairs.replace(',', " , ")),
        format!("{pairs},1,0,0,1,0,0\n").replace(',', ";"),
        format!("{pairs},1,0,0,1,0,0\n").replace(',', "\t"),
        format!("{pairs},1,0,0,1,0,0\n").replace(',', "、"),
        format!("{pairs},1.0,0.0,0.0,1.0,0.0,0.0\n").replace('2', "2.0"),
        format!("{names},{},{}\n{pairs},0,0,0,0,0,0,1,1,0,1,0,0,id,マイセット\n", slots("防具"), slots("武器")),
        json!([format!("{pairs},1,0,0,1,0,0")]).to_string(),
    ] {
        for bytes in encodings(&text) {
            let list = game.read_charms("charms.csv", &bytes).unwrap();
            assert_eq!((json!(list.items), list.warnings), (expected.clone(), Vec::new()), "{text}");
        }
    }
    let weapon_first = format!("{names},{},{}\n{pairs},1,0,0,2,1,0\n", slots("武器"), slots("防具"));
    assert_eq!(
        [&charms(&game, &weapon_first)[0]["slots"], &charms(&game, &weapon_first)[0]["weapon_slots"]],
        [&json!([2, 1]), &json!([1])]
    );
}

#[test]
fn no_line_is_dropped_in_silence() {
    let game = LevelGame::sample();
    let good = "Might,1,Sure Step,2,,0,2,0,0,0,0,0";
    let refusal = |line: &str| game.read_charms("c.csv", format!("{good}\n{line}").as_bytes()).unwrap_err();
    for (line, cause) in [
        ("Might,1,,0,2,0,0", "12 fields, not 7"),
        ("Mihgt,1,,0,,0,2,0,0,0,0,0", "did you mean \"Might\""),
        ("Might,,,0,,0,2,0,0,0,0,0", "the level of \"Might\""),
        ("Might,1,2,0,,0,0,0,0,0,0,0", "field 3 must be a skill"),
        ("Might,1,,0,,0,4,0,0,0,0,0", "from 1 to 3, not 4"),
    ] {
        let refusal = refusal(line);
        assert!(refusal.line() == Some(2) && refusal.cause.contains(cause), "{refusal}");
    }
    let odd = game.read_charms("c.csv", format!("# mine\n{good}\nMight,5,,0,,0,3,3,3,0,0,0").as_bytes()).unwrap();
    let warnings: Vec<_> = odd.warnings.iter().map(|warning| (warning.line().unwrap(), warning.code)).collect();
    assert_eq!((odd.items.len(), warnings), (2, vec![(1, "armor_comment"), (3, "armor_cannot_roll")]));

    let to_mend = game.read_charms_to_mend("c.csv", format!("{good}\nMihgt,1,,0,,0,2,0,0,0,0,0").as_bytes()).unwrap();
    let appraisals = game.appraise(&[to_mend.items, vec![LevelCharm::default()]].concat(), Language::English);
    assert_eq!((appraisals[1].unknown[0].1[0], appraisals[2].beaten_by), ("Might", Some(0)));
    let long = "Mihgt,1,,0,,0,2,0,0,0,0,0\n".repeat(5_000);
    assert!(game.read_charms_to_mend("c.csv", long.as_bytes()).is_err());
}

#[test]
fn titles_and_headers_are_passed_over_with_a_warning() {
    let game = LevelGame::sample();
    let above = "sep=;\nMy list, of 29 December 2026\n\nName 1;Level 1\n";
    let with_headings = |row: &str| format!("{above}{}\n", row.replace(',', ";")).into_bytes();
    let charm = "Might,1,Sure Step,2,,0,2,0,0,0,0,0";
    let list = game.read_charms("c.csv", &with_headings(charm)).unwrap();
    assert_eq!(json!(list.items), charms(&game, charm));
    let decorations = game.read_decorations("d.csv", &with_headings("Meal Jewel 1,3")).unwrap();
    assert_eq!(decorations.items, [("Meal Jewel 1".to_owned(), 3)]);
    for warnings in [list.warnings, decorations.warnings] {
        let said: Vec<_> = warnings.iter().map(|warning| (warning.line().unwrap(), warning.code)).collect();
        assert_eq!(said, [1, 2, 4].map(|line| (line, "armor_heading")));
    }
    assert_eq!(charms(&game, &format!("[Lance]\n{charm}")), charms(&game, charm));
    assert!(game.read_charms("c.csv", b"Skill,Level").unwrap().items.is_empty());
    let Some(rise) = real("mhrise") else { return };
    assert_eq!(rise.read_pieces("p.csv", &with_headings("Kaiser Crown,-6,1,0,0,0,-1,1,0,0")).unwrap().items.len(), 1);
}

#[test]
fn a_bad_entry_or_another_text_does_not_pass_for_a_heading() {
    let game = LevelGame::sample();
    let good = "Might,1,Sure Step,2,,0,2,0,0,0,0,0";
    for (text, line) in [
        (format!("Sure Step 2 Might 1 2 0 0\n{good}"), 1),
        (format!("Might,one\n{good}"), 1),
        (format!("{good}\nMy other charms\n{good}"), 2),
        ("Dear hunter".to_owned(), 1),
        ("My charms\n{\"version\": 1, \"charms\": [{\"slots\": [2]}]}".to_owned(), 2),
        (format!("# mine\n[\n\"{good}\"\n]"), 2),
    ] {
        assert_eq!(game.read_charms("c.csv", text.as_bytes()).unwrap_err().line(), Some(line), "{text}");
    }
    assert!(game.read_charms("c.csv", format!("{}{good}", "a title\n".repeat(11)).as_bytes()).is_err());
    for text in ["Meal Jewel 1 3\nEar Jewel 2,1", "Meel Jewel 1 3", "Meal Jewel 1,1,3", "Meal Jewel 1,1,Ear Jewel 2"] {
        assert_eq!(game.read_decorations("d.csv", text.as_bytes()).unwrap_err().line(), Some(1), "{text}");
    }
}

#[test]
fn a_list_may_not_have_comments_without_end() {
    let game = LevelGame::sample();
    let comments = "#\n".repeat(20_001).into_bytes();
    let refusals = [game.read_charms("a", &comments).unwrap_err(), game.read_decorations("a", &comments).unwrap_err()];
    assert!(refusals.iter().all(|refusal| refusal.cause.contains("comments")), "{refusals:?}");
}

#[test]
fn counts_of_decorations_need_their_names() {
    let game = LevelGame::sample();
    let read = |text: &str| game.read_decorations("decocount.json", text.as_bytes());
    let list = read(r#"{"耳塞珠【２】": 2.0, "ear jewel 9": 0, "Meal Jewel 1": 0}"#).unwrap();
    assert_eq!((json!(list.items), list.warnings.len()), (json!([["耳塞珠【２】", 2], ["Meal Jewel 1", 0]]), 1));
    assert_eq!(read("Meal Jewel 1;3").unwrap().items, [("Meal Jewel 1".to_owned(), 3)]);
    let typed = read("# rare, too, and dear\nDecoration,Count\nMeal Jewel 1，3.0\n").unwrap();
    assert_eq!((typed.items, typed.warnings.len()), (vec![("Meal Jewel 1".to_owned(), 3)], 2));
    assert_eq!(read(",3,Meal Jewel 1,from the melder").unwrap().items, [("Meal Jewel 1".to_owned(), 3)]);
    assert!(read("Meal Jewel 1,many").unwrap_err().cause.contains("whole number"));
    assert!(read("").unwrap().items.is_empty());
    for (text, cause) in
        [("0,2,1,0", "Honey Hunter"), ("[0, 2]", "Honey Hunter"), (r#"{"Ear Jewel 9": 1}"#, "unknown decoration")]
    {
        assert!(read(text).unwrap_err().cause.contains(cause), "{text}");
    }
    let Some(world) = real("mhw") else { return };
    assert!(world.read_decorations("export", br#"{"Smoke Jewel 1": 2}"#).unwrap().warnings.is_empty());
}

#[test]
fn rise_lists_are_read_in_each_simulators_form() {
    let Some(game) = real("mhrise") else { return };
    let expected = json!([{ "slots": [3, 1], "weapon_slots": [], "skills": { "Attack Boost": 2 } }]);
    let header =
        "スキル系統1,スキル値1,スキル系統2,スキル値2,スロット1,スロット2,スロット3,内部管理ID,マイセット登録有無";
    for text in [
        "Attack Boost,2,,0,3,1,0",
        " Attack Boost, 2 ,Guard,0,3,1,0",
        &format!("{header}\nAttack Boost,2,,,3,1,0,a-1,"),
    ] {
        assert_eq!(charms(&game, text), expected);
    }
    assert!(game.read_charm("Attack Boost,2,,0,,0,3,1,0,0,0,0").unwrap_err().cause.contains("7 fields, not 12"));

    let pieces = |text: &str| json!(game.read_pieces("pieces", text.as_bytes()).unwrap().items);
    let row = "Kaiser Crown,-6,1,0,0,0,-1,1,0,0,Critical Eye,-1,Burst,1";
    let mut expected = json!([{
        "base": "Kaiser Crown", "defence": -6, "resistances": { "fire": 1, "dragon": -1 }, "slots": [2],
        "skills": { "Critical Eye": -1, "Burst": 1 },
    }]);
    assert_eq!([pieces(row), pieces(&json!([row]).to_string())], [expected.clone(), expected.clone()]);
    let header = "#ベース装備,防御,火,水,雷,氷,龍,泣スロ1,泣スロ2,泣スロ3,系統1,値1,系統2,値2,系統3,値3,名前,種類,スロット1,スロット2,スロット3,管理用ID,有無";
    assert_eq!(pieces(&format!("{header}\n{row}")), expected);
    expected[0]["name"] = json!("Mine");
    expected[0]["slots"] = json!([4, 1]);
    assert_eq!(pieces(&format!("{header}\n{row},,,Mine,頭,4,1,0,id,")), expected);
    assert_eq!(pieces("エスピナフォアスト,0,0,0,0,0,0,0,0,0").as_array().unwrap().len(), 1);
}
