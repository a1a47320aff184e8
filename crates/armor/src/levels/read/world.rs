//! World's tables, as MHWorldData has them: CSV files keyed by English names.

use std::collections::HashMap;

use minmaxer_text::{InputError, message, quote};

use super::draft::{self, DEFENCES, Draft, LEVELS, RARITIES, RESISTANCES};
use super::folder::Record;
use crate::folder::Folder;
use crate::levels::slots::{LARGEST, Slot, SlotKind, Slots};
use crate::levels::tables::{Item, PARTS, Points, WeaponRow};
use crate::names::{Id, Name};

const PART_NAMES: [&str; PARTS] = ["head", "chest", "arms", "waist", "legs"];
const RESISTANCE_COLUMNS: [&str; 5] =
    ["defense_fire", "defense_water", "defense_thunder", "defense_ice", "defense_dragon"];
/// The attack that the game shows for ten points of true attack.
const SHOWN_ATTACK: [(&str, i32); 14] = [
    ("great-sword", 48),
    ("long-sword", 33),
    ("sword-and-shield", 14),
    ("dual-blades", 14),
    ("hammer", 52),
    ("hunting-horn", 42),
    ("lance", 23),
    ("gunlance", 23),
    ("switch-axe", 35),
    ("charge-blade", 36),
    ("insect-glaive", 31),
    ("light-bowgun", 13),
    ("heavy-bowgun", 15),
    ("bow", 12),
];
/// It unlocks every secret.
const MASTER_KEY: &str = "Inheritance";
/// Whatever grants the first skill also grants the second, which only its description says.
const ALSO_GRANTED: (&str, &str) = ("Transcendance", "True Razor Sharp/Spare Shot");
/// A decoration, and the name that an exporter of players' decorations has for it.
const EXPORTED_AS: (&str, &str) = ("Survival Jewel 1", "Smoke Jewel 1");

/// Hands each row of a table to `read`, with the names and the description that its translations give.
fn named(
    folder: &Folder<'_>,
    table: &str,
    mut read: impl FnMut(&Record<'_>, Name, Name) -> Result<(), InputError>,
) -> Result<(), InputError> {
    let mut translations: HashMap<String, (String, Name)> = HashMap::new();
    folder.need(&format!("{table}_translations.csv"))?.records(|record| {
        let [english, japanese] =
            ["description_en", "description_ja"].map(|column| record.get(column).unwrap_or_default());
        let translation = (record.text("name_ja")?.to_owned(), draft::description(english, japanese));
        translations.insert(record.text("name_en")?.to_owned(), translation);
        Ok(())
    })?;
    folder.need(&format!("{table}.csv"))?.records(|record| {
        let english = record.text("name_en")?;
        let (japanese, description) = translations.remove(english).unwrap_or_default();
        read(record, Name::tidied(english, &japanese)?, description)
    })
}

/// The two pairs of a skill and a number that a row may have.
fn pairs(draft: &Draft, record: &Record<'_>, numbers: [&str; 2]) -> Result<Vec<(Id, u8)>, InputError> {
    let mut pairs = Vec::new();
    for (name, number) in ["skill1_name", "skill2_name"].into_iter().zip(numbers) {
        let name = record.text(name)?;
        if !name.is_empty() {
            pairs.push((draft.skill(name)?, record.number(number, LEVELS)?));
        }
    }
    Ok(pairs)
}

fn points(draft: &Draft, record: &Record<'_>) -> Result<Points, InputError> {
    Draft::points(pairs(draft, record, ["skill1_level", "skill2_level"])?)
}

fn slots(draft: &Draft, record: &Record<'_>) -> Result<Slots, InputError> {
    let size = |column| record.number_or_zero(column, 0..=LARGEST.into());
    draft.slots(SlotKind::Armor, &[size("slot_1")?, size("slot_2")?, size("slot_3")?])
}

pub fn read(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    read_skills(folder, draft)?;
    read_bonuses(folder, draft)?;
    read_pieces(folder, draft)?;
    named(folder, "charms/charm_base", |record, name, _| {
        draft.add_charm(name, record.number("rarity", RARITIES)?, points(draft, record)?).map(drop)
    })?;
    named(folder, "decorations/decoration_base", |record, mut name, _| {
        if name.english == EXPORTED_AS.0 {
            name.add(EXPORTED_AS.1, None);
        }
        let slot = Slot { kind: SlotKind::Armor, size: record.number("slot", 1..=LARGEST.into())? };
        draft.add_decoration(name, slot, points(draft, record)?)
    })?;
    folder.get("weapons/weapon_base.csv").map_or(Ok(()), |file| file.records(|record| read_weapon(draft, record)))
}

fn read_skills(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    named(folder, "skills/skill_base", |_, name, description| draft.add_skill(name, description).map(drop))?;
    folder.need("skills/skill_levels.csv")?.records(|record| {
        draft.add_level(draft.skill(record.text("base_name_en")?)?, record.number("level", LEVELS)?)
    })?;
    let base = folder.need("skills/skill_base.csv")?;
    let mut unlocks: Vec<(Id, Id)> = Vec::new();
    base.records(|record| {
        if let Some(freed) = record.get("unlocks").filter(|freed| !freed.is_empty()) {
            unlocks.push((draft.skill(record.text("name_en")?)?, draft.skill(freed)?));
        }
        Ok(())
    })?;
    base.records(|record| {
        let skill = draft.skill(record.text("name_en")?)?;
        let own_keys = unlocks.iter().filter(|unlock| unlock.1 == skill).map(|unlock| unlock.0);
        match record.number_or_zero("secret", 0..=*LEVELS.end())? {
            0 => Ok(()),
            locked => draft.add_secret(skill, locked, own_keys.chain(draft.find_skill(MASTER_KEY)).collect()),
        }
    })
}

fn read_bonuses(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    named(folder, "armors/armorset_bonus_base", |record, name, description| {
        let tiers = pairs(draft, record, ["skill1_required", "skill2_required"])?;
        let bonus = draft.add_skill(name, description)?;
        for (skill, pieces) in tiers {
            let granted = draft.tables.skill(skill).name.clone();
            let also = draft.find_skill(ALSO_GRANTED.1).filter(|_| granted.english == ALSO_GRANTED.0);
            draft.add_tier(bonus, pieces, granted)?;
            for skill in [skill].into_iter().chain(also) {
                draft.add_grant(bonus, pieces, skill)?;
            }
        }
        match draft.tables.skill(bonus).tiers.is_empty() {
            true => Err(InputError::new(message!("armor_empty_bonus", "this bonus grants nothing"))),
            false => Ok(()),
        }
    })
}

fn read_pieces(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    let mut skills: HashMap<String, Points> = HashMap::new();
    folder.need("armors/armor_skills_ext.csv")?.records(|record| {
        skills.insert(record.text("base_name_en")?.to_owned(), points(draft, record)?);
        Ok(())
    })?;
    let mut bonuses: HashMap<String, Id> = HashMap::new();
    folder.need("armors/armorset_base.csv")?.records(|record| {
        let bonus = record.text("bonus")?;
        for part in PART_NAMES.into_iter().filter(|_| !bonus.is_empty()) {
            bonuses.insert(record.text(part)?.to_owned(), draft.skill(bonus)?);
        }
        Ok(())
    })?;
    named(folder, "armors/armor_base", |record, name, _| {
        let key = record.text("name_en")?;
        let kind = record.text("type")?;
        let part = PART_NAMES.iter().position(|&part| part == kind);
        let part = part.ok_or_else(|| {
            InputError::new(message!("armor_unknown_part", "{text} is not a part", text = quote(kind)))
        })?;
        let own = skills.remove(key).ok_or_else(|| {
            InputError::new(message!("armor_missing_piece", "armor_skills_ext.csv has no row for this piece"))
        })?;
        let mut piece = Item {
            points: Draft::points(own.into_iter().chain(bonuses.get(key).map(|&bonus| (bonus, 1))))?,
            slots: slots(draft, record)?,
            defence: record.number("defense_augment_max", DEFENCES)?,
            first_defence: record.number("defense_base", DEFENCES)?,
            rarity: record.number("rarity", RARITIES)?,
            ..Item::default()
        };
        for (resistance, column) in piece.resistances.iter_mut().zip(RESISTANCE_COLUMNS) {
            *resistance = record.number(column, RESISTANCES)?;
        }
        draft.add_piece(part, name, piece).map(drop)
    })
}

fn read_weapon(draft: &mut Draft, record: &Record<'_>) -> Result<(), InputError> {
    let kind = record.text("weapon_type")?;
    let shown = SHOWN_ATTACK.iter().find(|known| known.0 == kind);
    let (_, shown) = shown.ok_or_else(|| {
        InputError::new(message!("armor_unknown_weapon_type", "{text} is not a type of weapon", text = quote(kind)))
    })?;
    let attack: i32 = record.number("attack", 0..=99_999)?;
    let skill = Some(record.text("skill")?).filter(|skill| !skill.is_empty());
    let weapon = WeaponRow {
        slots: slots(draft, record)?,
        points: skill.map(|skill| draft.skill(skill)).transpose()?.map(|skill| (skill, 1)).into_iter().collect(),
        attack: (f64::from(10 * attack) / f64::from(*shown)).round_ties_even() as i32,
        affinity: record.number_or_zero("affinity", -100..=100)?,
    };
    draft.add_weapon(Name::tidied(record.text("name_en")?, "")?, weapon)
}
