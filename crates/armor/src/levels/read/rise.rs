//! Rise's tables, as RiseSim has them: CSV files in Japanese. The English names are the program's own list.

use std::collections::HashMap;

use minmaxer_text::InputError;

use super::draft::{DEFENCES, Draft, LEVELS, RARITIES, RESISTANCES};
use super::folder::Record;
use crate::folder::{File, Folder};
use crate::levels::slots::{LARGEST, Slot, SlotKind};
use crate::levels::tables::{Item, PARTS, Points};
use crate::names::Name;
use crate::terms::Gender;

const NAMES: File<'static> = File { path: "the built-in English names", bytes: include_bytes!("rise_names.tsv") };
const PART_FILES: [&str; PARTS] = ["HEAD", "BODY", "ARM", "WST", "LEG"];
const RESISTANCE_COLUMNS: [&str; 5] = ["火耐性", "水耐性", "雷耐性", "氷耐性", "龍耐性"];
const SKILL_COLUMNS: [(&str, &str); 5] = [
    ("スキル系統1", "スキル値1"),
    ("スキル系統2", "スキル値2"),
    ("スキル系統3", "スキル値3"),
    ("スキル系統4", "スキル値4"),
    ("スキル系統5", "スキル値5"),
];
const STORMSOUL: &str = "風雷合一";
/// A piece, and the spelling that older lists from RiseSim have.
const ONCE_SPELT: (&str, &str) = ("エスピナファオスト", "エスピナフォアスト");

/// Whether a skill is one of RiseSim's own devices, such as `2スロ` or `c12`.
fn is_device(skill: &str) -> bool {
    let number = skill.strip_suffix("スロ").or(skill.strip_prefix('c'));
    number.is_some_and(|number| number.parse::<u8>().is_ok())
}

fn points(draft: &Draft, record: &Record<'_>) -> Result<Points, InputError> {
    record.text(SKILL_COLUMNS[0].0)?;
    let mut pairs = Vec::new();
    for (name, level) in SKILL_COLUMNS {
        if let Some(name) = record.get(name).filter(|name| !name.is_empty()) {
            pairs.push((draft.skill(name)?, record.number(level, 0..=*LEVELS.end())?));
        }
    }
    Draft::points(pairs)
}

pub fn read(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    let mut english: HashMap<String, String> = HashMap::new();
    folder.get("mhrise-names.csv").unwrap_or(NAMES).records(|record| {
        english.insert(record.text("ja")?.to_owned(), record.text("en")?.to_owned());
        Ok(())
    })?;
    let name = |japanese: &str| {
        let mut name = Name::tidied(english.get(japanese).map_or("", String::as_str), japanese)?;
        if japanese == ONCE_SPELT.0 {
            name.add(ONCE_SPELT.1, None);
        }
        Ok::<Name, InputError>(name)
    };

    folder.need("MHR_SKILL.csv")?.records(|record| {
        let japanese = record.text("スキル系統")?;
        if is_device(japanese) {
            return Ok(());
        }
        let known = draft.find_skill(japanese);
        let skill = known.map_or_else(|| draft.add_skill(name(japanese)?, Name::default()), Ok)?;
        draft.add_level(skill, record.number("必要ポイント", LEVELS)?)
    })?;
    draft.tables.stormsoul = draft.find_skill(STORMSOUL);

    for (part, file) in PART_FILES.into_iter().enumerate() {
        folder
            .need(&format!("MHR_EQUIP_{file}.csv"))?
            .records(|record| draft.add_piece(part, name(record.text("名前")?)?, piece(draft, record)?).map(drop))?;
    }
    folder.need("MHR_DECO.csv")?.records(|record| {
        if is_device(record.text(SKILL_COLUMNS[0].0)?) {
            return Ok(());
        }
        let slot = Slot { kind: SlotKind::Armor, size: record.number("スロットサイズ", 1..=LARGEST.into())? };
        draft.add_decoration(name(record.text("名前")?)?, slot, points(draft, record)?)
    })
}

fn piece(draft: &Draft, record: &Record<'_>) -> Result<Item, InputError> {
    let size = |column| record.number_or_zero(column, 0..=LARGEST.into());
    let points = points(draft, record)?;
    let gender: usize = record.number_or_zero("性別(0=両,1=男,2=女)", 0..=2)?;
    let mut piece = Item {
        innate: points.iter().map(|entry| entry.0).collect(),
        points,
        slots: draft.slots(SlotKind::Armor, &[size("スロット1")?, size("スロット2")?, size("スロット3")?])?,
        defence: record.number("最終防御力", DEFENCES)?,
        first_defence: record.number("初期防御力", DEFENCES)?,
        rarity: record.number("レア度", RARITIES)?,
        gender: [None, Some(Gender::Male), Some(Gender::Female)][gender],
        ..Item::default()
    };
    for (resistance, column) in piece.resistances.iter_mut().zip(RESISTANCE_COLUMNS) {
        *resistance = record.number(column, RESISTANCES)?;
    }
    Ok(piece)
}
