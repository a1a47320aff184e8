//! `minmaxer armor` on World, Rise and Wilds.

use std::fs;

use serde_json::{Value, json};

use crate::support::{refusal, stdout};

/// `armor VERB --game sample-levels`, then flags separated by `|`.
fn on_sample<'a>(verb: &'a str, flags: &'a str) -> Vec<&'a str> {
    ["armor", verb, "--game", "sample-levels"].into_iter().chain(flags.split('|')).collect()
}

fn sets(flags: &str) -> Value {
    serde_json::from_str::<Value>(&stdout(&on_sample("search", flags))).unwrap()["sets"].take()
}

#[test]
fn flags_and_json_ask_the_same_question() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, content: String| {
        fs::write(folder.path().join(name), content).unwrap();
        folder.path().join(name).display().to_string()
    };
    let frozen = include_str!("../../../armor/tests/frozen/levels-query-v1.json").replace('\n', "");
    let query: Value = serde_json::from_str(&frozen).unwrap();
    let flags = format!(
        "--skill|Sure Step 2|Kindling I|--sort|damage|--weapon|Cinder Blade|--weapon-slots|3-2|--weapon-skill|Deep Cut 1|\
         --attack|200|--affinity|10|--attack-bonus|6|--uptime|enraged=50|--charm|Might,2,Sure Step,2,,0,1,0,0,1,0,0|\
         --pieces|{}|--decorations|{}|--allow-unlisted|--no-forged|--keep-slots|1|--max-rarity|7|--gender|female|\
         --owned|{}|--prefer-owned|--pin|head=Ashlord Helm (own 0)|--exclude|Stormcrest Mail|--min-resist|fire=0|\
         --min-defence|300|--json",
        file("pieces.json", query["pieces"].to_string()),
        file("decorations.json", query["decorations"].to_string()),
        file("owned.txt", "Cinderhorn\n".into()),
    );
    let typed = sets(&flags);
    assert_eq!(typed[0]["defence"], json!(392));
    assert_eq!(typed, sets(&format!("--json|--batch|{}", file("query.jsonl", frozen))));
}

#[test]
fn a_flag_of_the_other_family_is_refused() {
    assert!(refusal(&on_sample("search", "--skill|Might|--hub|3")).contains("--max-rarity"));
    let older = ["armor", "search", "--game", "sample", "--skill", "Keen Edge", "--keep-slots", "1"];
    assert!(refusal(&older).contains("--keep-slots is for World, Rise and Wilds"));
}

#[test]
fn the_text_gives_damage_by_skill_with_the_uptimes_and_advice_when_nothing_fits() {
    let best = stdout(&on_sample("search", "--weapon|Cinder Blade|--sort|damage|--limit|1|--uptime|enraged=55"));
    assert!(
        ["#1  damage ", "W3-W2-W1", "Damage from: ", "enraged=55"].iter().all(|part| best.contains(part)),
        "{best}"
    );
    let advice = stdout(&on_sample("search", "--skill|Might 1"));
    assert!(advice.contains("can give Might 1") && advice.contains("* use a weapon with slots 1"), "{advice}");
}

#[test]
fn the_advice_points_to_the_filters_when_two_of_them_are_out_of_reach() {
    let skill = "--skill|Sure Step 1";
    assert!(stdout(&on_sample("search", skill)).contains("#1 "));
    let advice = stdout(&on_sample("search", &format!("{skill}|--min-defence|900|--min-resist|fire=60")));
    assert!(advice.contains("No single change would do. Loosen two or more of your skills and filters."), "{advice}");
}
