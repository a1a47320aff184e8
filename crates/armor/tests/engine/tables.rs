//! Reading tables: each format, untidy copies, and faults.

use minmaxer_armor::{Game, Language, Part, Query, SAMPLE_FILES, Sort, Source, unwatched};

use crate::{encodings, sample_file, top};

type Files = Vec<(String, Vec<u8>)>;

fn sample_with(change: impl Fn(&str, &str) -> Vec<u8>) -> Files {
    SAMPLE_FILES.iter().map(|&(path, _)| (path.to_owned(), change(path, sample_file(path)))).collect()
}

/// A digest of what a game says, through answers that touch all of its tables.
fn behaviour(files: &Files) -> String {
    let game = Game::load(files).unwrap();
    let mut options = top(20, Sort::Defence);
    options.materials = true;
    options.explain = true;
    let queries = sample_file("queries.jsonl").lines().map(|line| Query::from_json(line, 1).unwrap());
    let answers: Vec<_> = queries.map(|query| game.search(&query, &options, unwatched).unwrap()).collect();
    let warnings = game.read_charms("", b"3,Edge,2\n3,Edge,9").unwrap().warnings;
    format!("{answers:?} {:?} {:?} {warnings:?}", game.summary(), game.skills("", Language::English))
}

#[test]
fn untidy_tables_give_the_same_game() {
    let clean = behaviour(&sample_with(|_, text| text.into()));
    for way in 0..encodings("").len() {
        assert!(behaviour(&sample_with(|_, text| encodings(text).swap_remove(way))) == clean, "encoding {way}");
    }
    let edits: [fn(&str) -> String; 6] = [
        |text| text.replace(',', ";"),
        |text| text.replace(',', "\t"),
        |text| text.replace(',', " , ").replace('\n', "\n\n,,,\n"),
        |text| text.replace(",2,", ",２,").replace(",1,", ",1.0,"),
        |text| text.replacen('#', "My tables\n\n", 1),
        |text| text.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect(),
    ];
    for (number, edit) in edits.iter().enumerate() {
        let files = sample_with(|path, text| if path.contains("Languages") { text.into() } else { edit(text).into() });
        assert!(behaviour(&files) == clean, "edit {number}");
    }
    let mut moved = sample_with(|_, text| text.into());
    for (path, _) in &mut moved {
        *path = format!("C:\\防具 data\\{}", path.to_uppercase().replace('/', "\\"));
    }
    assert!(behaviour(&moved) == clean);
}

#[test]
fn a_piece_keeps_its_marks_when_its_material_is_spelt_in_another_width_or_case() {
    let respelt = |path: &str, text: &str| {
        text.replace("祭りの札", if path == "game/components.txt" { "Fair Ticket" } else { "ＦＡＩＲ  ticket" }).into()
    };
    let game = Game::load(&sample_with(respelt)).unwrap();
    let clean = Game::sample();
    let is_event_piece = |game: &Game, name: &str| {
        let mut query = Query::new(Vec::<String>::new());
        query.pin = [(Part::Head, name.to_owned())].into();
        query.allow_event = false;
        let answer = game.search(&query, &top(1, Sort::Defence), unwatched).unwrap();
        answer.conflicts.iter().any(|conflict| conflict.text.ends_with("it is an event piece"))
    };
    let event_helms = |game: &Game| {
        game.piece_names(Part::Head, Language::English).into_iter().filter(|name| is_event_piece(game, name)).count()
    };
    assert!(sample_file("game/head.txt").contains("祭りの札") && event_helms(&clean) > 0);
    assert_eq!(event_helms(&game), event_helms(&clean));
}

#[test]
fn a_fault_is_named_by_file_line_and_cause() {
    let cases = [
        ("body.txt", ",0,1,", ",0,7,", "line 2: the class in cell 3 must be a whole number from 0 to 2, and is \"7\""),
        ("decorations.txt", ",剛力,1,", ",剛カ,1,", "line 2: unknown tree \"剛カ\""),
        ("decorations.txt", ",剛力,1,", ",秘術,1,", "line 2: \"剛力玉【1】\": Torso Up, Secret Arts and"),
        ("decorations.txt", ",厚皮,-1,", ",,-1,", "line 2: the points in cell 10 have no tree"),
        ("skills.txt", ",剛力,15,", ",剛力,1.5,", "line 3: the threshold in cell 3 must be a whole number"),
        ("skills.txt", ",剛力,15,", ",剛力,1,", "line 3: a skill's threshold must be negative or above 2"),
        ("compound_skills.txt", "鋭刃", "鈍器", "line 1: unknown skill \"鈍器\""),
        ("Languages/English/arms.txt", "Mosshorn Bracers\n", "", "line 133: this file has 133 names for 134 rows"),
        ("Languages/English/arms.txt", "\n", "\nOne\nTwo\n", "line 135: this file has 136 names for 134 rows"),
        (
            "Charm Generation/mystery_slots.csv",
            "\n2,63,",
            "\n2,3,",
            "line 3: the roll in cell 2 must be a whole number from 59",
        ),
    ];
    for (file, from, to, message) in cases {
        let path = format!("game/{file}");
        let files =
            sample_with(|other, text| if other == path { text.replacen(from, to, 1).into() } else { text.into() });
        let error = Game::load(&files).map(drop).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{path}: {message}")), "{error}");
    }
}

#[test]
fn a_folder_must_hold_one_whole_game_within_the_limits() {
    let refusal = |files: &Files| Game::load(files).map(drop).unwrap_err().to_string();
    let whole = sample_with(|_, text| text.into());
    let without = |name: &str| whole.iter().filter(|file| file.0 != name).cloned().collect::<Files>();
    assert_eq!(refusal(&without("game/legs.txt")), "game/legs.txt: this table is missing");
    assert!(refusal(&without("game/head.txt")).starts_with("no armor tables here"));
    assert!(
        refusal(&[whole.clone(), vec![("other/head.csv".to_owned(), Vec::new())]].concat())
            .starts_with("more than one game")
    );
    let with_legs = |legs: String| [without("game/legs.txt"), vec![("game/legs.txt".to_owned(), legs.into())]].concat();
    assert_eq!(
        refusal(&with_legs("靴,0,0,1,0,1,1,0,1,1,0,0,0,0,0\n".repeat(20_001))),
        "game/legs.txt: line 20001: too many rows: the limit is 20000"
    );
    assert_eq!(refusal(&with_legs(" ".repeat(5 << 20))), "game/legs.txt: too big: a table may have at most 4 MiB");
}

#[test]
fn damaged_tables_are_refused_or_searched_without_a_panic() {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(9);
    let query = Query::from_json(sample_file("queries.jsonl").lines().next().unwrap(), 1).unwrap();
    let mut refused = 0;
    for _ in 0..300 {
        let mut files = sample_with(|_, text| text.into());
        let at = random.random_range(0..files.len() - 2);
        let mut cells: Vec<&[u8]> = files[at].1.split(|&byte| byte == b',').collect();
        let cell = random.random_range(0..cells.len());
        cells[cell] = ["", "99", "-99", "9999", "0", "\"", "秘術", "胴系統倍加", "\n", "99999999999"]
            .choose(&mut random)
            .unwrap()
            .as_bytes();
        files[at].1 = cells.join(&b',');
        match Game::load(&files) {
            Ok(game) => drop(game.search(&query, &top(3, Sort::Defence), unwatched)),
            Err(error) => refused += usize::from(error.file.is_some()),
        }
    }
    assert!(refused > 100);
}

/// A game of one helm with 10 points and no other piece; its JSON at these ranks.
fn lone_helm(files: &[(&str, &str)], empty: [&str; 5], skill: &str, ranks: (u32, u32)) -> serde_json::Value {
    let game = Game::load(&[files, &empty.map(|name| (name, "")), &[("components.txt", "")]].concat()).unwrap();
    let mut query = Query::new([skill]);
    query.hub = Some(ranks.0);
    query.village = Some(ranks.1);
    serde_json::to_value(game.search(&query, &top(1, Sort::Defence), unwatched).unwrap().set).unwrap()
}

#[test]
fn each_layout_has_its_own_columns() {
    let txt = ["body.txt", "arms.txt", "waist.txt", "legs.txt", "decorations.txt"];
    let mh4u = [("skills.txt", "強打,打,10,0"), ("head.txt", "帽,0,0,1,2,3,99,5,50,1,2,3,4,5,打,10")];
    let mh3u = [("skills.txt", "7,8,強打,打,10,0"), ("head.txt", "帽,0,0,1,2,3,99,5,50,1,2,4,3,5,打,10")];
    let mhp3 = [("skills.txt", "Smash,強打,Blow,打,10,0"), ("head.txt", "Hat,帽,0,0,1,2,3,99,5,50,1,2,4,3,5,Blow,10")];
    let mh4 = [("MH4SKILL.csv", mh4u[0].1), ("MH4EQUIP_HEAD.csv", mh4u[1].1)];
    let mh4_rest = ["MH4EQUIP_BODY.csv", "MH4EQUIP_ARM.csv", "MH4EQUIP_WST.csv", "MH4EQUIP_LEG.csv", "MH4DECO.csv"];
    let helm = "Hat,9z,,,,,,,,,50,1,3,5,2,4,Male/ Female,Blade,1,3!,10,OO-,Blow,10";
    let mhfu = [("skills.txt", "\"Blow\" \ntag=\"Odd\"\n10 \"強打\"\n\n\"Torso Inc\""), ("head.csv", helm)];
    let csv = ["body.csv", "arms.csv", "waist.csv", "legs.csv", "decorations.csv"];
    for (files, empty) in [(mh4u, txt), (mh3u, txt), (mhp3, txt), (mh4, mh4_rest), (mhfu, csv)] {
        let set = lone_helm(&files, empty, "強打", (3, 0));
        assert_eq!((&set["defence"], &set["free_slots"]), (&50.into(), &2.into()), "{files:?}");
        assert_eq!(set["resistances"].to_string(), r#"{"fire":1,"water":2,"thunder":3,"ice":4,"dragon":5}"#);
        assert!(lone_helm(&files, empty, "強打", (2, 9)).is_null());
    }
}

#[test]
fn the_catalogue_names_things_in_both_languages() {
    let game = Game::sample();
    let [english, japanese] =
        [Language::English, Language::Japanese].map(|language| game.skills("ｗａｒｌｏｒｄ", language).remove(0));
    assert_eq!(
        (english.skill, english.categories, english.contains),
        ("Warlord's Blade", vec!["Offence"], vec!["Keen Edge", "Might (M)"])
    );
    assert_eq!((japanese.skill, japanese.tree, japanese.categories), ("覇者の刃", "覇者", vec!["攻め"]));
    assert_eq!(game.piece_names(Part::Legs, Language::Japanese)[0], "苔角の脛当");
    assert_eq!(game.charm_trees(Language::English).len(), game.summary().trees - 3);
}

#[test]
fn each_source_lists_its_licence_and_tables_at_a_fixed_commit() {
    for source in Source::ALL {
        let files = source.files();
        assert!(files.iter().any(|file| file.url.ends_with(&format!("{}/LICENSE", source.commit))));
        let has_skills = files.iter().any(|file| file.path == "skills.txt" && file.url.ends_with("/Data/skills.txt"));
        assert_eq!(has_skills, !source.has_levels);
        assert!(files.iter().all(|file| file.sha256.len() == 64 && !file.url.contains(' ')));
    }
    assert_eq!(Source::find("MHXX").unwrap().game, "mhgu");
    assert!(Source::find("mh4").unwrap_err().cause.contains("use mh4u"));
}

#[test]
fn a_source_has_every_language_and_is_recognised_by_its_tables() {
    let files = minmaxer_armor::Source::find("mh4u").unwrap().files();
    assert!(files.iter().any(|file| file.path == "Languages/Deutsch/skills.txt"));
    assert_eq!(minmaxer_armor::Source::recognise(minmaxer_armor::SAMPLE_FILES), None);
    for name in ["mhfu", "mhp3", "mh3u", "mh4u", "mhgu"] {
        let Some(folder) = crate::real_files::find(name) else { return };
        let source = minmaxer_armor::Source::recognise(&crate::real_files::read(&folder));
        assert_eq!(source.map(|source| source.game), Some(name));
    }
}
