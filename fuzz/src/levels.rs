//! Invented games in the files of World, Rise and Wilds.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use minmaxer_armor::{LEVEL_SAMPLE_FILES, LevelGame, LevelQuery, Options};

type Files = &'static [(&'static str, &'static [u8])];

const WORLD: Files = &[
    ("skills/skill_base.csv", b"name_en,secret,unlocks\nAgitator,2,\nKey,,Agitator\nMight,,"),
    ("skills/skill_base_translations.csv", b"name_en,name_ja,description_en\nMight,Riki,More."),
    ("skills/skill_levels.csv", b"base_name_en,level\nAgitator,7\nMight,3"),
    ("armors/armorset_bonus_base.csv", b"name_en,skill1_name,skill1_required,skill2_name,skill2_required\nOath,Key,1,Might,2"),
    ("armors/armorset_bonus_base_translations.csv", b"name_en,name_ja"),
    ("armors/armorset_base.csv", b"head,chest,arms,waist,legs,bonus\nCap,Vest,,,,Oath"),
    ("armors/armor_skills_ext.csv", b"base_name_en,skill1_name,skill1_level,skill2_name,skill2_level\nCap,Agitator,3,Might,1\nVest,Agitator,3,,"),
    (
        "armors/armor_base.csv",
        b"name_en,rarity,type,slot_1,slot_2,slot_3,defense_base,defense_augment_max,defense_fire,defense_water,\
          defense_thunder,defense_ice,defense_dragon\nCap,1,head,4,1,0,2,68,2,0,0,0,0\nVest,2,chest,0,0,0,4,70,0,0,-1,0,0",
    ),
    ("armors/armor_base_translations.csv", b"name_en,name_ja\nCap,Boshi"),
    ("charms/charm_base.csv", b"name_en,rarity,skill1_name,skill1_level,skill2_name,skill2_level\nCharm I,3,Might,1,,"),
    ("charms/charm_base_translations.csv", b"name_en,name_ja"),
    ("decorations/decoration_base.csv", b"name_en,slot,skill1_name,skill1_level,skill2_name,skill2_level\nJewel,4,Agitator,1,Might,1"),
    ("decorations/decoration_base_translations.csv", b"name_en,name_ja"),
    ("weapons/weapon_base.csv", b"name_en,weapon_type,attack,affinity,slot_1,slot_2,slot_3,skill\nSword,hammer,520,-10,2,0,0,Oath"),
];

macro_rules! pieces {
    ($rows:literal) => {
        concat!(
            "#名前,\"性別(0=両,1=男,2=女)\",レア度,スロット1,スロット2,スロット3,初期防御力,最終防御力,",
            "火耐性,水耐性,雷耐性,氷耐性,龍耐性,スキル系統1,スキル値1,スキル系統2,スキル値2\n",
            $rows
        )
        .as_bytes()
    };
}

const RISE: Files = &[
    ("MHR_SKILL.csv", "#スキル系統,必要ポイント\n攻撃,7\n風雷合一,5\n2スロ,1".as_bytes()),
    ("MHR_DECO.csv", "#名前,スロットサイズ,スキル系統1,スキル値1\n珠,2,攻撃,1".as_bytes()),
    ("MHR_EQUIP_HEAD.csv", pieces!("Cap,0,4,2,1,0,30,88,2,0,0,0,0,攻撃,1,風雷合一,2")),
    ("MHR_EQUIP_BODY.csv", pieces!("Vest,1,4,0,0,0,30,88,0,0,0,0,0,風雷合一,3")),
    ("MHR_EQUIP_ARM.csv", pieces!("")),
    ("MHR_EQUIP_WST.csv", pieces!("")),
    ("MHR_EQUIP_LEG.csv", pieces!("")),
    ("mhrise-names.csv", "ja,en\n攻撃,Attack Boost".as_bytes()),
];

pub static GAMES: LazyLock<[LevelGame; 3]> =
    LazyLock::new(|| games().map(|files| LevelGame::load(files).expect("the invented games are well formed")));

pub fn games() -> [Files; 3] {
    [LEVEL_SAMPLE_FILES, WORLD, RISE]
}

/// Prepares a search and its explanation, and stops them after their first few thousand steps.
pub fn search_briefly(game: &LevelGame, query: &LevelQuery) {
    let mut options = Options::default();
    options.limit = 2;
    options.explain = true;
    let _ = game.search(query, &options, |progress| {
        if progress.steps < 2000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
}

/// Inputs for the three targets to start from.
pub fn seeds() -> Vec<(&'static str, Vec<u8>)> {
    let files = games().into_iter().flatten();
    let tables = (0..).zip(files).map(|(choice, &(_, bytes))| ("armor_level_tables", [&[choice], bytes].concat()));
    let lists: [(u8, &[u8]); 7] = [
        (0, include_bytes!("../../crates/armor/tests/frozen/levels-charms-v1.json")),
        (0, include_bytes!("../../crates/armor/tests/frozen/levels-pieces-v1.json")),
        (0, "スキル系統1,a,b,c,d,e,(泣用武器スロ1)\n剛力,1,軽足,2,,0,2,0,0,0,0,0,1,1,0,1,0,0".as_bytes()),
        (0, br#"{"Ear Jewel [2]": 2}"#),
        (1, b"Jewel,3"),
        (2, br#"["Attack Boost,2,,0,3,1,0"]"#),
        (2, "ベース装備,,,,,,,,,,,,名前\nCap,-6,1,0,0,0,-1,1,0,0,攻撃,-1,Mine,頭,4,1,0".as_bytes()),
    ];
    let lists = lists.map(|(game, bytes)| ("armor_level_lists", [&[game], bytes].concat()));
    let queries: [&[u8]; 2] = [
        include_bytes!("../../crates/armor/tests/frozen/levels-query-v1.json"),
        br#"{"skills": ["Agitator Lv7", "Might 3"], "weapon": "Sword", "sort": "slots"}"#,
    ];
    tables.chain(lists).chain(queries.map(|bytes| ("armor_level_query", bytes.to_vec()))).collect()
}
