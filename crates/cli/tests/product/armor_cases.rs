//! `minmaxer armor` on folders and lists as other programs leave them, and on what players ask.

use std::fs;
use std::path::Path;

use minmaxer_real_data::real_data;
use serde_json::{Value, json};

use crate::armor::on_sample;
use crate::diva::write;
use crate::support::{self, minmaxer, refusal, stdout};

/// Runs `armor` in a folder with flags separated by `|`, and returns its JSON and its warnings.
fn run_in(folder: &Path, flags: &str) -> (Value, String) {
    let output = minmaxer().current_dir(folder).arg("armor").args(flags.split('|')).arg("--json").output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{flags}: {warnings}");
    (serde_json::from_slice(&output.stdout).unwrap(), warnings)
}

#[test]
fn odd_folders_give_their_known_sets() {
    let Some(cases) = real_data("../cases/public/armor") else { return };
    let rows = [
        ("ordered-names|--skill|Peau dure", "head", "Hide Helm", 24),
        ("western-event|--skill|Might +1|--no-event", "head", "Iron Helm", 34),
        ("western-event|--skill|Might +1|--region|japan", "head", "Iron Helm", 34),
        ("western-event|--skill|Might +1", "head", "Guest Mask", 94),
        ("two-languages|--skill|Claw Soul|--charms|two-languages/italian.txt", "head", "Claw Helm", 34),
        ("spare-names|--skill|Might +1", "head", "Might Helm", 34),
        ("two-folders-down|--skill|Might +1", "head", "Might Helm", 34),
        ("ganshimu-mh4g|--skill|剛力", "legs", "倍の靴", 43),
        ("ganshimu-mhxx|--skill|剛力", "legs", "倍の靴", 43),
    ];
    for (flags, part, piece, defence) in rows {
        let (answer, _) = run_in(&cases, &format!("search|--data|{flags}"));
        assert_eq!((&answer["set"][part], &answer["max_defence"]), (&json!(piece), &json!(defence)), "{flags}");
    }
    let (english, warnings) =
        run_in(&cases, "search|--data|two-languages|--skill|Enraged|--charms|two-languages/english.txt");
    assert_eq!((&english["max_defence"], warnings.as_str()), (&json!(24), ""));
}

#[test]
fn odd_charm_lists_read_as_plain_ones_do() {
    let Some(cases) = real_data("../cases") else { return };
    let sets = |flags: &str| run_in(&cases, &format!("search|{flags}")).0["sets"].clone();
    let runner = "--data|../data/armor/mhgu|--skill|Endurance Runner";
    assert_eq!(
        sets(&format!("{runner}|--charms|public/armor/old-names.txt")),
        sets(&format!("{runner}|--charm|0,Distance Runner,5"))
    );
    let might = "--game|sample|--skill|Might (L)";
    assert_eq!(
        sets(&format!("{might}|--charms|public/armor/none-tree.txt")),
        sets(&format!("{might}|--charm|1,Might,4"))
    );
    let numbered = sets(&format!("{might}|Keen Edge|Sure Step +1|Vital Strike|--charms|use/hash-names.csv"));
    assert_eq!(numbered[0]["defence"], 684);
}

#[test]
fn a_charm_list_is_read_in_any_language_of_the_tables() {
    let Some(real) = real_data("armor/mh4u") else { return };
    let folder = tempfile::tempdir().unwrap();
    for path in minmaxer_files::list_files(&real, 3).unwrap() {
        let name = path.strip_prefix(&real).unwrap().to_str().unwrap();
        write(folder.path(), name, fs::read(&path).unwrap());
        // The reference tables come without their German, so a stand-in gives the one word that is needed.
        if name.contains("English") {
            let text = minmaxer_text::decode(&fs::read(&path).unwrap()).unwrap();
            write(folder.path(), &name.replace("English", "Deutsch"), text.replace("Paralysis", "Lähmung"));
        }
    }
    let german = real.join("../../../cases/use/mycharms-german.txt");
    let sets = |charms: &str| {
        run_in(folder.path(), &format!("search|--data|.|--skill|Negate Paralysis|{charms}")).0["sets"].clone()
    };
    assert_eq!(sets(&format!("--charms|{}", german.display())), sets("--charm|1,Paralysis,3"));
}

#[test]
fn a_games_japanese_name_means_japans_release() {
    let Some(real) = real_data("armor") else { return };
    let home = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let mut command = minmaxer();
        command.env("MINMAXER_DATA_DIR", home.path()).arg("armor").args(flags.split('|'));
        let output = command.arg("--json").assert().success().get_output().stdout.clone();
        serde_json::from_slice::<Value>(&output).unwrap()
    };
    run(&format!("install|mh4u|--from|{}", real.display()));
    // The suit fits both genders only in the west.
    let fits = |game: &str| {
        run(&format!("search|--game|{game}|--skill|Earplugs|--pin|head=Zero Suit Ponytail"))["feasible"].clone()
    };
    assert_eq!([fits("mh4u"), fits("mh4g"), fits("mh4g|--region|west")], [true, false, true]);
}

#[test]
fn compound_skills_can_be_turned_off_beside_a_batch() {
    let Some(real) = real_data("armor/mh4u") else { return };
    let folder = tempfile::tempdir().unwrap();
    let query = json!({"skills": ["Sharpness +1", "Attack Up (L)", "Challenger +2", "Razor Sharp"], "weapon_slots": 3});
    fs::write(folder.path().join("q.jsonl"), query.to_string()).unwrap();
    let best = |more: &str| run_in(folder.path(), &format!("search|--batch|q.jsonl|--data|{}{more}", real.display())).0;
    assert_eq!([&best("")["max_defence"], &best("|--no-compound")["max_defence"]], [&json!(755), &Value::Null]);
}

#[test]
fn own_pieces_that_are_not_json_are_refused_with_an_example_that_works() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pieces.txt");
    let arguments = ["armor", "search", "--game", "sample", "--skill", "Keen Edge", "--pieces", path.to_str().unwrap()];
    for text in ["3 Relic Mail", "Relic Mail,body,3", "\n"] {
        fs::write(&path, text).unwrap();
        let message = refusal(&arguments);
        let (_, example) =
            message.split_once("pieces.txt: your own pieces must be a JSON list, such as ").expect(&message);
        fs::write(&path, example).unwrap();
        stdout(&arguments);
    }
}

#[test]
fn owned_pieces_relics_and_a_relic_weapon_come_from_their_flags() {
    let folder = tempfile::tempdir().unwrap();
    let relics = concat!(env!("CARGO_MANIFEST_DIR"), "/../armor/tests/frozen/pieces-v1.json");
    fs::write(folder.path().join("mine.txt"), "Cragram Helm III\r\n\r\nDuskowl Gauntlets III\r\n").unwrap();
    let ask = |more: &str| {
        let flags = format!("search|--game|sample|--skill|Keen Edge|--owned|mine.txt|--pieces|{relics}{more}");
        run_in(folder.path(), &flags).0["set"].clone()
    };
    let set = ask("|--weapon-skill|Edge +4");
    assert_eq!(
        json!([set["head"], set["body"], set["arms"], set["waist"], set["legs"], set["to_forge"]]),
        json!(["Cragram Helm III", "Relic Mail", "Duskowl Gauntlets III", null, "Cragram Greaves II (own 1)", []])
    );
    assert_eq!(ask("|--weapon-skill|Edge=-20"), Value::Null);
    assert_eq!(ask("|--weapon-skill|Edge=-20|--prefer-owned")["to_forge"], json!(["waist"]));
}

#[test]
fn every_bad_name_of_the_flags_is_reported_at_once() {
    let message = refusal(&on_sample("search", "--skill|Kene Edge|--charm|1,Keen Edge,3|--charm|1,Mihgt,2"));
    for part in ["unknown skill \"Kene Edge\"", "a charm needs its tree: \"Edge\"", "unknown tree \"Mihgt\""] {
        assert!(message.contains(part), "{message}");
    }
    assert!(refusal(&on_sample("search", "--hub|3")).contains("name the skills with --skill"));
}

#[test]
fn damage_and_a_check_are_printed_for_players() {
    let worn = "--piece|Cragram Helm III|dunecrawler mail iii|Duskowl Gauntlets III|--decoration|body=Might Gem 3|Might Gem 1 x2";
    let check = format!("{worn}|--charm|3,Edge,5|--weapon-slots|2|--skill|Might (L)|--fill|--attack|200");
    let cases = [
        ("search", "--skill|keen|--attack|250|--affinity|-10%|--uptime|enraged=50|--sort|damage|--limit|1"),
        ("search", "--skill|Might (S)|--hub|3|--village|2|--sort|forged|--exclude|Mosshorn|--limit|1"),
        ("check", &check),
    ];
    let transcript = cases.map(|(verb, flags)| format!("$ {verb} {flags}\n{}", stdout(&on_sample(verb, flags))));
    insta::assert_snapshot!(transcript.join("\n"));
    assert_eq!(support::json(&on_sample("check", &format!("{check}|--json")))["missing"], json!(["Might (L)"]));
}
