//! Gear is named in the same way in the older games and the newer ones.

use minmaxer_armor::{Game, InputError, Language, LevelGame, LevelQuery, Options, Query, unwatched};
use serde_json::{Value, json};

/// A sample game, with the names of one of its families and of two of that family's pieces.
struct Sample {
    search: fn(&str, &Options) -> Result<Value, InputError>,
    read_owned: fn(&[u8]) -> Result<Vec<String>, InputError>,
    read_pieces: fn(&[u8]) -> Result<usize, InputError>,
    family: &'static str,
    helm: &'static str,
    mail: &'static str,
}

const SAMPLES: [Sample; 2] = [
    Sample {
        search: |query, options| Ok(json!(Game::sample().search(&Query::from_json(query, 1)?, options, unwatched)?)),
        read_owned: |bytes| Game::sample().read_owned("mine", bytes),
        read_pieces: |bytes| Ok(Game::sample().read_pieces("mine", bytes)?.len()),
        family: "Cragram",
        helm: "Cragram Helm III",
        mail: "Cragram Mail III",
    },
    Sample {
        search: |query, options| {
            Ok(json!(LevelGame::sample().search(&LevelQuery::from_json(query, 1)?, options, unwatched)?))
        },
        read_owned: |bytes| LevelGame::sample().read_owned("mine", bytes),
        read_pieces: |bytes| Ok(LevelGame::sample().read_pieces("mine", bytes)?.items.len()),
        family: "Cinderhorn",
        helm: "Cinderhorn Helm",
        mail: "Cinderhorn Mail",
    },
];

impl Sample {
    fn ask_in(&self, language: Language, mut query: Value) -> Result<Value, InputError> {
        let mut options = Options::default();
        options.language = language;
        query["skills"] = json!([]);
        (self.search)(&query.to_string(), &options)
    }

    fn ask(&self, query: Value) -> Value {
        self.ask_in(Language::English, query).unwrap()
    }
}

#[test]
fn the_body_may_be_called_the_chest() {
    for sample in SAMPLES {
        assert_eq!(sample.ask(json!({ "pin": { "chest": sample.mail } }))["set"]["body"], sample.mail);
    }
}

#[test]
fn a_pin_on_an_own_piece_outlasts_a_change_of_language() {
    for sample in SAMPLES {
        let pieces = json!([{ "base": sample.helm, "defence": 900 }]);
        let names = [Language::English, Language::Japanese]
            .map(|language| sample.ask_in(language, json!({ "pieces": pieces })).unwrap()["set"]["head"].clone());
        assert_eq!(names[0], format!("{} (own 0)", sample.helm));
        assert_ne!(names[0], names[1]);
        let pinned = |name| json!({ "pieces": [{ "base": sample.helm }], "pin": { "head": name } });
        assert_eq!(sample.ask_in(Language::Japanese, pinned(&names[0])).unwrap()["set"]["head"], names[1]);
        assert_eq!(sample.ask(pinned(&names[1]))["set"]["head"], names[0]);
    }
}

#[test]
fn an_own_pieces_name_stays_on_one_line_and_differs_from_others_by_more_than_case() {
    for sample in SAMPLES {
        let coil = |name: &str| json!({ "name": name, "part": "waist", "defence": 900 });
        assert_eq!(sample.ask(json!({ "pieces": [coil("Old\n\tCoil")] }))["set"]["waist"], "Old Coil");
        for pieces in [json!([coil("Old Coil"), coil("old coil")]), json!([coil(&sample.helm.to_lowercase())])] {
            let refusal = sample.ask_in(Language::English, json!({ "pieces": pieces })).unwrap_err();
            assert!(refusal.cause.contains("another piece is called"), "{refusal}");
        }
    }
}

#[test]
fn a_refused_own_piece_is_called_by_its_name_or_else_by_its_place() {
    for sample in SAMPLES {
        for (name, called) in
            [(json!("Old Coil"), "\"Old Coil\""), (json!(" "), "1 (from 0)"), (Value::Null, "1 (from 0)")]
        {
            let pieces = json!([{ "base": sample.helm }, { "name": name, "base": sample.mail, "defence": -900 }]);
            let refusal = sample.ask_in(Language::English, json!({ "pieces": pieces })).unwrap_err();
            assert!(refusal.cause.starts_with(&format!("own piece {called}: ")), "{refusal}");
        }
    }
}

#[test]
fn own_pieces_can_be_preferred_without_a_list_of_owned_ones() {
    for sample in SAMPLES {
        let rag = json!([{ "name": "Rag", "part": "waist", "defence": 1 }]);
        assert_ne!(sample.ask(json!({ "pieces": rag }))["set"]["waist"], "Rag");
        assert_eq!(sample.ask(json!({ "pieces": rag, "prefer_owned": true }))["set"]["waist"], "Rag");
        assert_eq!(sample.ask(json!({ "prefer_owned": true }))["notes"][0]["code"], "armor_nothing_owned");
    }
}

#[test]
fn a_word_among_the_owned_pieces_is_reported() {
    for sample in SAMPLES {
        assert_eq!(sample.ask(json!({ "owned": [sample.family] }))["notes"][0]["code"], "armor_owned_family");
    }
}

#[test]
fn a_file_of_owned_pieces_may_have_comments_and_may_not_be_empty() {
    for Sample { read_owned, family, helm, mail, .. } in SAMPLES {
        let text = format!("# forged; upgraded; worn\n＃頭と胴\n{helm}, {mail}\n{family}\n");
        assert_eq!(read_owned(text.as_bytes()).unwrap(), [helm, mail, family]);
        assert_eq!(read_owned(b"\r\n").unwrap_err().to_string(), "mine: the list is empty");
        assert_eq!(read_owned(format!("{helm}\nQqq Zzz").as_bytes()).unwrap_err().line(), Some(2));
    }
}

#[test]
fn an_attack_from_the_screen_and_a_missing_one_are_remarked_on() {
    for sample in SAMPLES {
        let code = |query| sample.ask_in(Language::English, query).unwrap()["notes"][0]["code"].clone();
        assert_eq!(code(json!({"attack": 1056})), "armor_displayed_attack");
        assert_eq!(code(json!({"affinity": 20})), "armor_no_attack");
        assert_eq!(code(json!({"attack": 220, "affinity": 20})), Value::Null);
    }
}

#[test]
fn a_bad_piece_in_a_file_is_refused_with_the_file_and_the_entry() {
    for sample in SAMPLES {
        let read = |pieces: Value| (sample.read_pieces)(pieces.to_string().as_bytes());
        let good = json!({"name": "Heirloom", "part": "body"});
        assert_eq!(read(json!([good, {"base": sample.helm}])), Ok(2));
        for bad in [
            json!({"base": "Nothing Helm"}),
            json!({"base": sample.helm, "skills": {"Nothing": 1}}),
            json!({"base": sample.helm, "defence": 100_000}),
            json!({"name": "No Part"}),
            json!({"name": sample.mail, "part": "body"}),
            good.clone(),
        ] {
            let message = read(json!([good, bad])).unwrap_err().to_string();
            assert!(message.starts_with("mine: entry 2: "), "{message}");
        }
        let message = read(json!(vec![json!({"base": sample.helm}); 1001])).unwrap_err().to_string();
        assert!(message.starts_with("mine: too many pieces"), "{message}");
    }
}

#[test]
fn an_editor_may_read_pieces_that_share_a_name_but_no_other_bad_ones() {
    let read = |pieces: Value| Game::sample().read_pieces_to_rename("mine", pieces.to_string().as_bytes());
    let good = json!({"name": "Heirloom", "part": "body"});
    assert_eq!(read(json!([good, good])).unwrap().len(), 2);
    let message = read(json!([good, {"base": "Nothing Helm"}])).unwrap_err().to_string();
    assert!(message.starts_with("mine: entry 2: unknown piece"), "{message}");
}

#[test]
fn a_reader_that_stops_early_does_not_claim_to_have_counted_every_fault() {
    for sample in SAMPLES {
        let heading = |count: usize| {
            let pieces = json!(vec![json!({"base": "Nothing Helm"}); count]).to_string();
            (sample.read_pieces)(pieces.as_bytes()).unwrap_err().cause.lines().next().unwrap().to_owned()
        };
        assert_eq!(heading(39), "39 things need mending:");
        assert_eq!(heading(60), "at least 40 things need mending, starting with these:");
    }
}
