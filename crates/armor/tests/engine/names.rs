//! Names as players type them, and what the engine says about how it read a query.

use minmaxer_armor::{Change, Class, Game, Language, Options, Query, Region, Sort, unwatched};

use crate::{real_files, top};

/// What players type, and the skill that they mean.
const MH4U: &[(&str, &str)] = &[
    ("Sharpness+1", "Sharpness +1"),
    ("sharp 1", "Sharpness +1"),
    ("Minds Eye", "Mind's Eye"),
    ("Mind’s Eye", "Mind's Eye"),
    ("attack up l", "Attack Up (L)"),
    ("attack up large", "Attack Up (L)"),
    ("AuL", "Attack Up (L)"),
    ("AuXL", "Attack Up (XL)"),
    ("Attack Up [M]", "Attack Up (M)"),
    ("atk up s", "Attack Up (S)"),
    ("honed", "Honed Blade"),
    ("challenger2", "Challenger +2"),
    ("chall 1", "Challenger +1"),
    ("crit draw", "Critical Draw"),
    ("crit eye 3", "Critical Eye +3"),
    ("crit god", "Critical God"),
    ("razor", "Razor Sharp"),
    ("weakness", "Weakness Exploit"),
    ("peak perf", "Peak Performance"),
    ("latent 2", "Latent Power +2"),
    ("evasion3", "Evasion +3"),
    ("evade ext", "Evade Extender"),
    ("hg earplugs", "HG Earplugs"),
    ("HGE", "HG Earplugs"),
    ("speed sharp", "Speed Sharpening"),
    ("guard 2", "Guard +2"),
    ("fire attack 3", "Fire Atk +3"),
    ("見切り3", "Critical Eye +3"),
    ("見切り＋２", "Critical Eye +2"),
    ("斬れ味1", "Sharpness +1"),
    ("攻撃力up大", "Attack Up (L)"),
    ("攻撃力UP(超)", "Attack Up (XL)"),
    ("挑戦者2", "Challenger +2"),
    ("弱特", "Weakness Exploit"),
    ("抜刀術技", "Critical Draw"),
    ("高耳", "HG Earplugs"),
];
const MHGU: &[(&str, &str)] = &[
    ("Sharpness+2", "Sharpness +2"),
    ("SHARPNESS 1", "Sharpness +1"),
    ("Crit Boost", "Critical Boost"),
    ("critboost", "Critical Boost"),
    ("WE", "Weakness Exploit"),
    ("wex", "Weakness Exploit"),
    ("AuL", "Attack Up (L)"),
    ("aum", "Attack Up (M)"),
    ("CE3", "Critical Eye +3"),
    ("crit eye+2", "Critical Eye +2"),
    ("crit eye -1", "Critical Eye -1"),
    ("Mind`s Eye", "Mind's Eye"),
    ("repeat off", "Repeat Offender"),
    ("razor sharp", "Razor Sharp"),
    ("quick sheath", "Quick Sheath"),
    ("guard up", "Guard Up"),
    ("ele crit", "Elemental Crit"),
    ("bludg", "Bludgeoner"),
    ("dragonh", "Dragonheart"),
    ("resent", "Resentment"),
    ("adrenaline2", "Adrenaline +2"),
    ("load up", "Load Up"),
    ("見切り3", "Critical Eye +3"),
    ("見切り-1", "Critical Eye -1"),
    ("斬れ味レベル2", "Sharpness +2"),
    ("斬れ味+2", "Sharpness +2"),
    ("弱特", "Weakness Exploit"),
    ("連撃の", "Repeat Offender"),
    ("回避性能2", "Evasion +2"),
    ("回避距離up", "Evade Extender"),
    ("砥石高速", "Speed Sharpening"),
    ("力の解放２", "Latent Power +2"),
    ("ﾌﾙﾁｬｰｼﾞ", "Peak Performance"),
    ("火事場2", "Adrenaline +2"),
];

fn real(name: &str) -> Option<Game> {
    Some(Game::load(&real_files::read(&real_files::find(name)?)).unwrap())
}

/// The printed name of the skill that the engine takes the text for, from a check of a bare hunter.
fn read(game: &Game, typed: &str) -> Result<String, String> {
    let checked = game.check(&Query::new([typed]), &Default::default(), &Options::default(), unwatched);
    checked.map(|checked| checked.missing[0].to_owned()).map_err(|error| error.cause)
}

fn notes(game: &Game, json: &str) -> Vec<String> {
    let answer = game.search(&Query::from_json(json, 1).unwrap(), &top(1, Sort::Defence), unwatched).unwrap();
    answer.verdict.notes.into_iter().map(|note| note.text).collect()
}

#[test]
fn real_skills_are_read_as_players_spell_them() {
    for (name, spellings) in [("mh4u", MH4U), ("mhgu", MHGU)] {
        let Some(game) = real(name) else { return };
        let wrong = spellings.iter().map(|&(typed, meant)| (typed, meant, read(&game, typed)));
        let wrong: Vec<_> = wrong.filter(|(_, meant, read)| read.as_deref() != Ok(meant)).collect();
        assert!(wrong.is_empty(), "{name}: {wrong:#?}");
    }
}

#[test]
fn no_real_skill_is_read_as_another_when_its_signs_and_spaces_are_left_out() {
    for name in ["mhfu", "mhp3", "mh3u", "mh4u", "mhgu"] {
        let Some(game) = real(name) else { return };
        for (skill, other) in game.skills("", Language::English).iter().zip(game.skills("", Language::Japanese)) {
            for typed in [skill.skill, other.skill] {
                let bare = typed.to_lowercase().replace([' ', '+', '(', ')', '[', ']', '【', '】', '\''], "");
                assert_eq!(read(&game, &bare).as_deref(), Ok(skill.skill), "{name}");
            }
        }
    }
}

#[test]
fn what_fits_several_skills_lists_them_all() {
    let Some(game) = real("mh4u") else { return };
    let eyes = read(&game, "crit eye").unwrap_err();
    assert!(eyes.contains(r#"more than one skill: "Critical Eye +1", "Critical Eye +2", "Critical Eye +3""#), "{eyes}");
    let sharpness = read(&game, "Sharpness").unwrap_err();
    assert!(sharpness.contains("\"Razor Sharp\"") && sharpness.contains("\"Sharpness +1\""), "{sharpness}");
    assert!(read(&game, "Sharpness +2").unwrap_err().starts_with("unknown skill"));
}

#[test]
fn every_bad_name_is_reported_at_once() {
    let json = r#"{"skills":["Kene Edge","sure step","Lure"],"pin":{"head":"Zzz"},"exclude":["Yyy"],
        "charms":[{"slots":1,"skills":{"keen":3}}]}"#;
    let error = Game::sample().search(&Query::from_json(json, 1).unwrap(), &Options::default(), unwatched).unwrap_err();
    let starts = [
        "5 things",
        "  unknown skill \"Kene",
        "  \"sure step\" could be",
        "  charm 0",
        "  unknown piece \"Zzz",
        "  unknown piece or",
    ];
    assert!(error.cause.lines().zip(starts).filter(|(line, start)| line.starts_with(start)).count() == 6, "{error}");
    assert!(error.cause.contains("\"keen\" is a skill, and a charm needs its tree: \"Edge\""));
}

#[test]
fn what_was_assumed_is_said() {
    let game = Game::sample();
    assert_eq!(notes(&game, r#"{"skills":["keen","might l"]}"#), ["\"keen\" was read as Keen Edge"]);
    assert_eq!(
        notes(&game, r#"{"skills":[],"hub":3}"#),
        ["only the hub rank is given, so the village rank is taken as 0"]
    );
    assert_eq!(
        notes(&game, r#"{"skills":[],"village":3}"#),
        ["only the village rank is given, so the hub rank is taken as 0"]
    );
    assert_eq!(
        notes(&game, r#"{"skills":["Deep Quiver"]}"#),
        ["Deep Quiver is a gunner's skill, so gunner armor was searched"]
    );
    assert!(notes(&game, r#"{"skills":["Deep Quiver"],"class":"blademaster","hub":3,"village":0}"#).is_empty());
}

#[test]
fn a_gunners_skills_choose_gunner_armor_and_she_stays_a_gunner() {
    let game = Game::sample();
    let sets = |query: &Query| game.search(query, &Options::default(), unwatched).unwrap().sets;
    let open = Query::new(["Deep Quiver", "Might (S)"]);
    let mut gunner = open.clone();
    gunner.class = Some(Class::Gunner);
    assert_eq!(sets(&open), sets(&gunner));
    assert_eq!(game.apply(&open, &Change::DropSkill { skill: "Deep Quiver".to_owned() }).class, Some(Class::Gunner));

    let Some(mhfu) = real("mhfu") else { return };
    let first =
        |tree: &str| mhfu.skills(tree, Language::English).into_iter().find(|skill| skill.points > 0).unwrap().skill;
    assert_eq!(notes(&mhfu, &format!(r#"{{"skills":["{}"]}}"#, first("NormalS Up"))).len(), 1);
    assert!(notes(&mhfu, &format!(r#"{{"skills":["{}"]}}"#, first("Fast Chrge"))).is_empty());
    assert_eq!(mhfu.read_charm("1,Attack,3").unwrap_err().cause, "this game has no charms");
}

#[test]
fn a_compound_skill_gives_its_parts() {
    let Some(game) = real("mh4u") else { return };
    let mut query = Query::new(["Sharpness +1", "Attack Up (L)", "Challenger +2", "Razor Sharp"]);
    query.weapon_slots = 3;
    let best = |query: &Query| game.search(query, &top(1, Sort::Defence), unwatched).unwrap().max_defence;
    assert_eq!(best(&query), Some(755));
    query.allow_compound = false;
    assert_eq!(best(&query), None);

    let mut honed = Query::new(["Honed Blade"]);
    honed.charms.push(game.read_charm("3,Edgemaster,10").unwrap());
    let extra = game.extra(&honed, &Options::default(), unwatched).unwrap().extra;
    let offered = |tree: &str| extra.iter().find(|extra| extra.tree == tree).map(|extra| extra.skill);
    assert_eq!((offered("Handicraft"), offered("Attack")), (None, Some("Attack Up (XL)")));
}

#[test]
fn a_word_excludes_a_monster_and_says_what_that_took_out() {
    let Some(mut game) = real("mh4u") else { return };
    game.set_region(Region::Japan);
    let mut query = Query::new([""; 0]);
    query.exclude = vec!["fatalis".to_owned()];
    let answer = game.search(&query, &top(200, Sort::Defence), unwatched).unwrap();
    let out = &answer.verdict.excluded[0].names;
    assert!(["White Fatalis Head", "Dragonhead X"].iter().all(|name| out.iter().any(|other| other == name)));
    assert!(!out.iter().any(|name| name.starts_with("Escadora")));
    let worn = answer.sets.iter().flat_map(|set| &set.pieces).filter_map(|piece| piece.1.as_deref());
    assert!(worn.into_iter().all(|name| !out.iter().any(|other| other == name)));
    assert_eq!([game.hub_rank("G1"), game.hub_rank("ｇ３"), game.hub_rank("HR7")], [Ok(9), Ok(11), Ok(7)]);
    assert!(game.hub_rank("G4").unwrap_err().cause.contains("G1 to G3"));
}

#[test]
fn a_folded_list_that_is_cut_short_says_so() {
    // Only the helm varies, so all the sets fold into one entry.
    let helms: String = (0..500).map(|number| format!("helm{number},0,0,1,0,1,1,1,{number},0,0,0,0,0\n")).collect();
    let empty =
        ["body.txt", "arms.txt", "waist.txt", "legs.txt", "decorations.txt", "components.txt"].map(|name| (name, ""));
    let game =
        Game::load(&[&[("head.txt", helms.as_str()), ("skills.txt", "強打,打,10,0")], &empty[..]].concat()).unwrap();
    let codes = |limit: usize| {
        let mut options = top(limit, Sort::Defence);
        options.fold = true;
        let answer = game.search(&Query::new([""; 0]), &options, unwatched).unwrap();
        (answer.sets.len(), answer.verdict.notes.iter().map(|note| note.code).collect::<Vec<_>>())
    };
    assert_eq!([codes(2), codes(3)], [(1, vec!["armor_cut_short"]), (1, vec![])]);
}
