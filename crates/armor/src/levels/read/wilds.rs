//! Wilds' tables: JSON lists from the MHDB project, and WildsSim's CSV files of upgrades and charm rolls.

use std::collections::BTreeMap;

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message};
use serde::Deserialize;

use super::draft::{self, DEFENCES, Draft, LEVELS, RARITIES, within};
use crate::folder::Folder;
use crate::levels::slots::{PER_HOLDER, Slot, SlotKind, Slots};
use crate::levels::tables::{Edition, Item, PARTS, Points, Roll, WeaponRow};
use crate::names::{Id, Name};
use crate::terms::Part;

/// The families that are worn all together or not at all, which no field says.
const FULL_SETS: [&str; 1] = ["Akuma α"];
/// Transcending makes so many of the largest slots one size larger, by rarity.
const SLOTS_GROWN: [(u8, usize); 2] = [(5, 3), (6, 2)];
const ROLLS: usize = 1_000;
const GROUP_ENTRIES: usize = 200;

/// Levels by a skill's `game_id`.
type Skills = BTreeMap<String, u8>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    en: String,
    ja: String,
}

#[derive(Deserialize)]
struct SkillEntry {
    game_id: i64,
    names: Names,
    descriptions: Option<Names>,
    ranks: Vec<Rank>,
}

#[derive(Deserialize)]
struct Rank {
    level: u8,
    names: Option<Names>,
    set_pieces_required: Option<u8>,
}

#[derive(Deserialize)]
struct Family {
    names: Names,
    rarity: u8,
    pieces: Vec<Piece>,
}

#[derive(Deserialize)]
struct Piece {
    kind: Part,
    names: Names,
    defense: Defence,
    resistances: Resistances,
    slots: Vec<u8>,
    skills: Skills,
}

#[derive(Deserialize)]
struct Defence {
    base: i16,
}

#[derive(Deserialize)]
struct Resistances {
    fire: i8,
    water: i8,
    thunder: i8,
    ice: i8,
    dragon: i8,
}

#[derive(Deserialize)]
struct Accessory {
    names: Names,
    level: u8,
    allowed_on: Place,
    skills: Skills,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Place {
    Armor,
    Weapon,
}

#[derive(Deserialize)]
struct Amulet {
    is_random: bool,
    ranks: Vec<AmuletRank>,
}

#[derive(Deserialize)]
struct AmuletRank {
    names: Names,
    rarity: u8,
    #[serde(default)]
    skills: Skills,
}

/// An entry without slots is one of a hunting horn's songs.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Weapon {
    names: Names,
    slots: Option<Vec<u8>>,
    skills: Skills,
    attack_raw: i32,
    affinity: i32,
}

struct Reader<'d> {
    draft: &'d mut Draft,
    skills: BTreeMap<String, Id>,
    /// By rarity: the defence from upgrading, and the further defence from transcending.
    upgrades: BTreeMap<u8, (i16, i16)>,
}

impl Names {
    fn read(&self) -> Result<Name, InputError> {
        Name::tidied(&self.en, &self.ja)
    }
}

pub fn read(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    let mut reader = Reader { draft, skills: BTreeMap::new(), upgrades: BTreeMap::new() };
    folder.need("Skill.json")?.entries(|skill| reader.add_skill(skill))?;
    folder.need("WildsSim/MHWilds_DEF_UPGRADE.csv")?.records(|record| {
        let upgrade = (record.number("最大強化", DEFENCES)?, record.number("限界突破強化", DEFENCES)?);
        reader.upgrades.insert(record.number("レア度", RARITIES)?, upgrade);
        Ok(())
    })?;
    folder.need("Armor.json")?.entries(|family| reader.add_family(family))?;
    folder.need("Amulet.json")?.entries(|amulet| reader.add_amulet(amulet))?;
    folder.need("Accessory.json")?.entries(|accessory| reader.add_decoration(accessory))?;
    for (_, file) in folder.under("weapons/") {
        file.entries(|weapon| reader.add_weapon(weapon))?;
    }
    read_rolls(folder, draft)
}

impl Reader<'_> {
    fn points(&self, skills: &Skills) -> Result<Points, InputError> {
        let known = |(id, &level): (&String, &u8)| match self.skills.get(id) {
            Some(&skill) => Ok((skill, level)),
            None => Err(InputError::new(message!(
                "armor_missing_id",
                "Skill.json has no game_id {id}",
                id = minmaxer_text::quote(id)
            ))),
        };
        Draft::points(skills.iter().map(known).collect::<Result<Vec<_>, _>>()?)
    }

    fn add_skill(&mut self, entry: SkillEntry) -> Result<(), InputError> {
        let descriptions = entry.descriptions.unwrap_or_default();
        let skill =
            self.draft.add_skill(entry.names.read()?, draft::description(&descriptions.en, &descriptions.ja))?;
        self.skills.insert(entry.game_id.to_string(), skill);
        for rank in entry.ranks {
            match rank.set_pieces_required {
                Some(pieces) => {
                    let name = rank.names.as_ref().unwrap_or(&entry.names).read()?;
                    self.draft.add_tier(skill, pieces, name.clone())?;
                    self.draft.name_tier(skill, pieces, name)?;
                }
                None => self.draft.add_level(skill, rank.level)?,
            }
        }
        Ok(())
    }

    fn add_family(&mut self, family: Family) -> Result<(), InputError> {
        let rarity = family.rarity;
        let no_upgrade = || {
            InputError::new(message!(
                "armor_missing_rarity",
                "MHWilds_DEF_UPGRADE.csv has no rarity {rarity}",
                rarity = rarity
            ))
        };
        let &(upgrade, further) = self.upgrades.get(&rarity).ok_or_else(no_upgrade)?;
        let is_full_set = FULL_SETS.contains(&family.names.en.as_str());
        let mut parts: Vec<Part> = family.pieces.iter().map(|piece| piece.kind).collect();
        parts.sort_unstable();
        if is_full_set && parts != Part::ALL[..PARTS] {
            return Err(InputError::new(message!("armor_partial_set", "a full set must have one piece for each part")));
        }
        let full_set = is_full_set.then(|| self.draft.add_full_set()).transpose()?;
        for piece in family.pieces {
            let Resistances { fire, water, thunder, ice, dragon } = piece.resistances;
            let item = Item {
                points: self.points(&piece.skills)?,
                slots: self.draft.slots(SlotKind::Armor, &piece.slots)?,
                defence: piece.defense.base.saturating_add(upgrade),
                first_defence: piece.defense.base,
                resistances: [fire, water, thunder, ice, dragon],
                rarity,
                full_set,
                ..Item::default()
            };
            let defence = within(item.defence.saturating_add(further), "defence", DEFENCES)?;
            let transcended = Item { slots: grown(item.slots, rarity), defence, ..item.clone() };
            self.draft.add_piece(piece.kind as usize, piece.names.read()?, item)?;
            self.draft.tables.transcended[piece.kind as usize].push(transcended);
        }
        Ok(())
    }

    fn add_amulet(&mut self, amulet: Amulet) -> Result<(), InputError> {
        for rank in amulet.ranks {
            if amulet.is_random {
                self.draft.tables.roll_names.push((rank.rarity, rank.names.read()?));
            } else {
                self.draft.add_charm(rank.names.read()?, rank.rarity, self.points(&rank.skills)?)?;
            }
        }
        Ok(())
    }

    fn add_decoration(&mut self, accessory: Accessory) -> Result<(), InputError> {
        let kind = match accessory.allowed_on {
            Place::Armor => SlotKind::Armor,
            Place::Weapon => SlotKind::Weapon,
        };
        let points = self.points(&accessory.skills)?;
        self.draft.add_decoration(accessory.names.read()?, Slot { kind, size: accessory.level }, points)
    }

    fn add_weapon(&mut self, weapon: Weapon) -> Result<(), InputError> {
        let Some(sizes) = &weapon.slots else { return Ok(()) };
        let row = WeaponRow {
            slots: self.draft.slots(SlotKind::Weapon, sizes)?,
            points: self.points(&weapon.skills)?,
            attack: weapon.attack_raw,
            affinity: weapon.affinity,
        };
        self.draft.add_weapon(weapon.names.read()?, row)
    }
}

/// A piece's slots after transcending. A missing slot counts as one of size 0.
fn grown(slots: Slots, rarity: u8) -> Slots {
    let count = SLOTS_GROWN.iter().find(|grown| grown.0 == rarity).map_or(0, |grown| grown.1);
    let mut sizes = slots.sizes(SlotKind::Armor);
    sizes.resize(sizes.len().max(count), 0);
    for size in &mut sizes[..count] {
        *size = Edition::Wilds.largest_slot().min(*size + 1);
    }
    sizes.into_iter().map(|size| Slot { kind: SlotKind::Armor, size }).collect()
}

fn read_rolls(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    let Some(rolls) = folder.get("WildsSim/MHWilds_COMBO_SHININGCHARM.csv") else { return Ok(()) };
    let group_numbers = 0..=i64::from(u16::MAX);
    let mut groups: BTreeMap<u16, Points> = BTreeMap::new();
    folder.need("WildsSim/MHWilds_GROUP_SHININGCHARM.csv")?.records(|record| {
        let group = groups.entry(record.number("グループ", group_numbers.clone())?).or_default();
        group.push((draft.skill(record.text("スキル名")?)?, record.number("レベル", LEVELS)?));
        check_count("entries in a group", group.len(), GROUP_ENTRIES)
    })?;
    rolls.records(|record| {
        let mut roll =
            Roll { rarity: record.number("レア度", RARITIES)?, slots: Slots::default(), groups: Vec::new() };
        for place in 1..=PER_HOLDER {
            let kind = SlotKind::ALL[record.number_or_zero::<usize>(&format!("スロット{place}タイプ"), 0..=1)?];
            let size = record.number_or_zero(&format!("スロット{place}"), 0..=i64::from(u8::MAX))?;
            roll.slots = roll.slots + draft.slots(kind, &[size])?;
            let group = record.number_or_zero(&format!("グループ{place}"), group_numbers.clone())?;
            if group > 0 {
                let entries = groups.get(&group).ok_or_else(|| {
                    InputError::new(message!("armor_missing_group", "there is no group {group}", group = group))
                })?;
                roll.groups.push(entries.clone());
            }
        }
        draft.tables.rolls.push(roll);
        check_count("ways to roll a charm", draft.tables.rolls.len(), ROLLS)
    })
}
