use minmaxer_armor::{Language, LevelGame, LevelQuery, Sort, Source, Worn, unwatched};
use serde_json::{Value, json};

use super::{query, real};
use crate::{real_files, top};

const GAMES: [&str; 3] = ["mhw", "mhrise", "mhwilds"];

#[test]
fn the_tables_have_the_published_counts() {
    let counts = [[1595, 178, 69, 404, 317, 3544], [1017, 147, 0, 244, 0, 0], [714, 137, 42, 361, 183, 89]];
    for (name, expected) in GAMES.into_iter().zip(counts) {
        let Some(game) = real(name) else { return };
        let found = game.summary();
        let found = [found.pieces, found.skills, found.bonuses, found.decorations, found.forged_charms, found.weapons];
        assert_eq!(found, expected, "{name}");
    }
}

#[test]
fn the_reference_queries_get_their_stored_answers() {
    for name in GAMES {
        let (Some(game), Some(path)) = (real(name), real_files::find(&format!("{name}-queries.jsonl"))) else { return };
        for line in std::fs::read_to_string(path).unwrap().lines() {
            let stored = &serde_json::from_str::<Value>(line).unwrap()["answer"];
            let limit = stored["top_defences"].as_array().map_or(1, |top| top.len().max(1));
            let answer = game.search(&query(line), &top(limit, Sort::Defence), unwatched).unwrap();
            let id = answer.verdict.id.as_deref().unwrap();
            assert_eq!(
                json!([answer.verdict.feasible, answer.max_defence]),
                json!([stored["feasible"], stored["max_defence"]]),
                "{id}"
            );
            if let Some(defences) = stored.get("top_defences") {
                assert_eq!(&json!(answer.sets.iter().map(|set| set.defence).collect::<Vec<_>>()), defences, "{id}");
            }
            for (set, damage) in answer.sets.iter().zip(stored["top_damages"].as_array().into_iter().flatten()) {
                // The stored figures were rounded as binary fractions, so a half can fall either way.
                assert!((set.damage.unwrap() - damage.as_f64().unwrap()).abs() < 0.000_11, "{id}");
            }
        }
    }
}

#[test]
fn the_built_in_damage_agrees_with_the_reference_tables_and_what_has_no_source_is_off() {
    for name in GAMES {
        let (Some(folder), Some(table)) = (real_files::find(name), real_files::find(&format!("{name}-damage.csv")))
        else {
            return;
        };
        let mut files = real_files::read(&folder);
        let built_in = LevelGame::load(&files).unwrap();
        files.push((format!("{}/{name}-damage.csv", folder.display()), std::fs::read(table).unwrap()));
        let overridden = LevelGame::load(&files).unwrap();
        let figures = |game: &LevelGame| -> Vec<String> {
            let skills = game.skills("", Language::English);
            let effects = skills.iter().flat_map(|skill| skill.effects.iter().map(move |effect| (skill.skill, effect)));
            effects
                .map(|(skill, e)| {
                    format!("{skill} {} {:?}", e.condition, [e.attack_percent, e.attack, e.affinity, e.critical])
                })
                .collect()
        };
        assert_eq!(figures(&built_in), figures(&overridden));
        let uptime = built_in.summary().uptime;
        assert_eq!(uptime, overridden.summary().uptime);
        for effect in built_in.skills("", Language::English).iter().flat_map(|skill| &skill.effects) {
            assert!(effect.source != "assumed" || uptime[effect.condition] == 0, "{effect:?}");
        }
        assert_eq!(overridden.skills("Attack Boost", Language::English)[0].effects[0].source, "table");
    }
}

#[test]
fn every_file_to_install_is_read_and_has_the_listed_size() {
    for name in GAMES {
        let Some(folder) = real_files::find(name) else { return };
        for file in Source::find(name).unwrap().files() {
            assert!(LevelGame::may_read(file.path) || file.path.ends_with("LICENSE"), "{}", file.path);
            let size = std::fs::metadata(folder.join(file.path)).map(|found| found.len());
            assert!(size.map_or(file.optional, |size| size == file.bytes), "{}", file.path);
        }
    }
}

#[test]
fn wilds_is_fetched_from_two_repositories_with_every_weapon() {
    let files = Source::find("mhwilds").unwrap().files();
    let url = |path: &str| &files.iter().find(|file| file.path == path).unwrap().url;
    assert!(
        url("Armor.json")
            .ends_with("/mhdb-wilds-data/c50a1eb892f4a1ad9bb35c147801658804be2cc2/output/merged/Armor.json")
    );
    assert!(url("WildsSim/LICENSE").ends_with("/EXXXI/WildsSim/9df6357f73e24c9b8a81b25cd3207c1b0dbb3df2/LICENSE"));
    assert!(url("WildsSim/MHWilds_DEF_UPGRADE.csv").ends_with("b3df2/src/SimModel/MHWilds_DEF_UPGRADE.csv"));
    assert_eq!(files.iter().filter(|file| file.path.starts_with("weapons/")).count(), 14);
}

#[test]
fn skills_are_read_as_players_type_them() {
    let spellings: [&[(&str, &str)]; 3] = [
        &[
            ("WE 3", "Weakness Exploit 3"),
            ("crit eye lv7", "Critical Eye 7"),
            ("masters touch", "Master's Touch 1"),
            ("Master’s Touch 1", "Master's Touch 1"),
            ("crit boost3", "Critical Boost 3"),
            ("挑戦者Lv.7", "Agitator 7"),
            ("safijiiva seal", "Safi'jiiva Seal 3"),
            ("health boost +3", "Health Boost 3"),
        ],
        &[
            ("攻撃Ｌｖ７", "Attack Boost 7"),
            ("弱点特効3", "Weakness Exploit 3"),
            ("wirebug whisp 3", "Wirebug Whisperer 3"),
            ("連撃", "Burst 1"),
        ],
        &[
            ("Black Eclipse II", "Gore Magala's Tyranny 4"),
            ("black eclipse 1", "Gore Magala's Tyranny 2"),
            ("黒蝕一体Ⅱ", "Gore Magala's Tyranny 4"),
            ("gore magala 4", "Gore Magala's Tyranny 4"),
            ("Guts (Tenacity)", "Lord's Soul 3"),
            ("max might 3", "Maximum Might 3"),
            ("Attack Boost Level 5", "Attack Boost 5"),
        ],
    ];
    for (name, spellings) in GAMES.into_iter().zip(spellings) {
        let Some(game) = real(name) else { return };
        for &(typed, meant) in spellings {
            let checked = game.check(&LevelQuery::new([typed]), &Worn::default(), &top(1, Sort::Defence), unwatched);
            assert_eq!(checked.unwrap().missing, [meant], "{typed}");
        }
    }
}

#[test]
fn the_special_rules_hold_on_the_real_tables() {
    let (Some(world), Some(wilds)) = (real("mhw"), real("mhwilds")) else { return };
    let best =
        |game: &LevelGame, json: &str| json!(game.search(&query(json), &top(1, Sort::Defence), unwatched).unwrap().set);
    let fatalis = best(&world, r#"{"skills": ["Fatalis Legend 4"]}"#);
    assert_eq!([&fatalis["points"]["Transcendance"], &fatalis["points"]["True Razor Sharp/Spare Shot"]], [1, 1]);
    assert!(best(&world, r#"{"skills": ["Agitator 6"], "max_rarity": 8}"#).is_null());
    assert!(!best(&world, r#"{"skills": ["Agitator 5"], "max_rarity": 8}"#).is_null());
    let blade = &world.weapons("Buster Sword I", Language::English)[0];
    assert_eq!((blade.name, blade.attack), ("Buster Sword I", 80));

    let akuma = best(&wilds, &json!({ "pin": { "head": "Demon Prayer Beads α" } }).to_string());
    for part in ["body", "arms", "waist", "legs"] {
        assert!(akuma[part].as_str().unwrap().starts_with("Demon "), "{akuma}");
    }
}
