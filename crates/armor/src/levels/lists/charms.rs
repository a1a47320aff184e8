//! Lists of charms: the rows of the wiki-db simulators, RiseSim and WildsSim, and the project's own JSON.

use minmaxer_text::{InputError, message, nearest};
use serde::{Deserialize, Serialize};

use super::lines::{self, Format, Line};
use super::listed::Listed;
use crate::levels::own::{self, Spelling};
use crate::levels::query::LevelCharm;
use crate::levels::rolls;
use crate::levels::slots::{LARGEST, PER_HOLDER};
use crate::levels::tables::{Edition, Item, Tables, level_in};
use crate::limits;
use crate::names::NameLog;
use crate::request::{Misfit, VERSION, each_lenient};
use crate::terms::Language;

/// The fields that a simulator adds to a row for its own use.
const OWN_FIELDS: usize = 2;
const MOST_OFFERED: usize = 3;

/// How to write a list of charms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LevelCharmFormat {
    /// The project's own, versioned JSON.
    Json,
    /// The rows that the wiki-db simulators exchange.
    Rows,
}

/// What there is to say about one charm.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct LevelAppraisal<'g> {
    /// Why it is not a charm of this game.
    pub error: Option<InputError>,
    /// Each of its skills that the game lacks, with the likeliest ones that it has.
    pub unknown: Vec<(String, Vec<&'g str>)>,
    /// Whether the game's tables rule it out.
    pub impossible: bool,
    /// The index of another charm that has at least its slots and levels. Of equal charms the first beats the rest.
    pub beaten_by: Option<usize>,
}

#[derive(Deserialize)]
struct Versioned {
    #[serde(deserialize_with = "each_lenient")]
    charms: Vec<LevelCharm>,
}

impl From<Versioned> for Vec<LevelCharm> {
    fn from(list: Versioned) -> Self {
        list.charms
    }
}

struct Charms<'t>(&'t Tables);

/// How many skills a row has, and how many kinds of slot.
fn shape(edition: Edition) -> (usize, usize) {
    if edition == Edition::Wilds { (3, 2) } else { (2, 1) }
}

impl Format for Charms<'_> {
    type Entry = LevelCharm;
    type Versioned = Versioned;
    const WHAT: &'static str = "charms";
    const MOST: usize = limits::CHARMS;
    const HEADER: &'static str = "スキル系統1";

    fn is_name(&self, text: &str) -> bool {
        !self.0.skill_index.find(text).is_empty()
    }

    fn entry(&self, line: &Line<'_>) -> Result<LevelCharm, InputError> {
        let (skills, kinds) = shape(self.0.edition);
        let first_slot = 2 * skills;
        let fields = first_slot + kinds * PER_HOLDER;
        // WildsSim repeats the slots as three sizes and their three kinds.
        let repeated = if kinds > 1 { 2 * PER_HOLDER } else { 0 };
        if line.fields < fields || line.row.cells.len() > fields + repeated + OWN_FIELDS {
            return Err(InputError::new(message!(
                "armor_charm_fields",
                "a charm of this game has {fields} fields, not {found}: {skills} pairs of a skill and its level, then {sizes} slot sizes",
                fields = fields,
                found = line.fields,
                skills = skills,
                sizes = fields - first_slot
            )));
        }
        let mut slots = [Vec::new(), Vec::new()];
        let is_repeated = (fields..fields + repeated).any(|column| !line.row.cell(column).is_empty());
        for place in 0..PER_HOLDER {
            let size = |column: usize| line.number::<u8>(column, 0, LARGEST.into());
            if is_repeated {
                slots[line.number::<usize>(fields + PER_HOLDER + place, 0, 1)?].push(size(fields + place)?);
                continue;
            }
            for (kind, name) in ["泣用防具スロ", "泣用武器スロ"].into_iter().enumerate().take(kinds) {
                let column = line.column(&format!("{name}{}", place + 1));
                slots[kind].push(size(column.unwrap_or(first_slot + kind * PER_HOLDER + place))?);
            }
        }
        let [slots, weapon_slots] = slots.map(|sizes| sizes.into_iter().filter(|&size| size > 0).collect());
        Ok(LevelCharm { slots, weapon_slots, skills: line.pairs(0..first_slot, 0)? })
    }

    fn judge(&mut self, charm: &mut LevelCharm, _: usize) -> Result<Option<InputError>, InputError> {
        let is_legal = rolls::is_legal(self.0, &own::charm(self.0, charm, Spelling::Full)?);
        let warning = || message!("armor_cannot_roll", "the game cannot roll this charm, but it is used all the same");
        Ok((!is_legal).then(|| InputError::new(warning())))
    }
}

pub fn read(tables: &Tables, bytes: &[u8], misfit: Misfit) -> Result<Listed<LevelCharm>, InputError> {
    lines::read(Charms(tables), bytes, misfit)
}

/// Reads one typed row, in which names may be shortened.
pub fn read_one(tables: &Tables, text: &str) -> Result<LevelCharm, InputError> {
    let charm = lines::one(&Charms(tables), text)?;
    is_legal(tables, &charm).map(|_| charm)
}

pub fn is_legal(tables: &Tables, charm: &LevelCharm) -> Result<bool, InputError> {
    own::charm(tables, charm, Spelling::Typed(&mut NameLog::default())).map(|charm| rolls::is_legal(tables, &charm))
}

/// A skill that the game lacks is written as it is, so that nothing is lost.
pub fn write(
    tables: &Tables,
    charms: &[LevelCharm],
    format: LevelCharmFormat,
    language: Language,
) -> Result<String, InputError> {
    let mut charms = charms.to_vec();
    for (name, _) in charms.iter_mut().flat_map(|charm| &mut charm.skills) {
        if let &[skill] = tables.skill_index.find(name) {
            *name = tables.skill(skill).name.get(language).to_owned();
        }
    }
    let json = |charm: &LevelCharm| serde_json::to_string(charm).expect("a charm is plain data");
    match format {
        LevelCharmFormat::Json => {
            let lines: Vec<String> = charms.iter().map(|charm| format!("\n  {}", json(charm))).collect();
            Ok(format!("{{\"version\": {VERSION}, \"charms\": [{}\n]}}\n", lines.join(",")))
        }
        LevelCharmFormat::Rows => {
            (1..).zip(&charms).map(|(number, charm)| row(tables.edition, charm, number)).collect()
        }
    }
}

fn row(edition: Edition, charm: &LevelCharm, number: usize) -> Result<String, InputError> {
    let (skills, kinds) = shape(edition);
    let slots = [&charm.slots, &charm.weapon_slots];
    // A spreadsheet would run a name that starts like a formula.
    let is_plain = |name: &str| {
        !name.contains([',', ';', '"']) && !name.contains(char::is_control) && name.starts_with(char::is_alphabetic)
    };
    let fits = charm.skills.len() <= skills
        && charm.skills.iter().all(|(name, _)| is_plain(name))
        && slots.iter().enumerate().all(|(kind, sizes)| sizes.len() <= if kind < kinds { PER_HOLDER } else { 0 });
    if !fits {
        let cause = message!("armor_no_row", "charm {number} does not fit in a row: use JSON", number = number);
        return Err(InputError::new(cause));
    }
    let pair =
        |index: usize| charm.skills.get(index).map_or(",0".to_owned(), |(name, level)| format!("{name},{level}"));
    let sizes =
        slots[..kinds].iter().flat_map(|sizes| (0..PER_HOLDER).map(|place| sizes.get(place).unwrap_or(&0).to_string()));
    Ok((0..skills).map(pair).chain(sizes).collect::<Vec<String>>().join(",") + "\n")
}

pub fn appraise<'g>(tables: &'g Tables, charms: &[LevelCharm], language: Language) -> Vec<LevelAppraisal<'g>> {
    let mut log = NameLog::default();
    let known: Vec<_> = charms.iter().map(|charm| own::charm(tables, charm, Spelling::Typed(&mut log))).collect();
    let covers = |one: &Item, other: &Item| {
        one.slots.holds(other.slots) && other.points.iter().all(|&(skill, level)| level_in(&one.points, skill) >= level)
    };
    let beats = |one: usize, other: usize| match (&known[one], &known[other]) {
        (Ok(first), Ok(second)) => one != other && covers(first, second) && (one < other || !covers(second, first)),
        _ => false,
    };
    let likeliest = |name: &str| {
        let names = &tables.skill_index;
        let near = nearest(name, names.names()).into_iter().flat_map(|near| names.exactly(near)).copied();
        let mut skills: Vec<_> = names.suggest(name).into_iter().chain(near).take(MOST_OFFERED).collect();
        skills.dedup();
        skills.into_iter().map(|skill| tables.skill(skill).name.get(language)).collect()
    };
    let appraisal = |(index, charm): (usize, &LevelCharm)| match &known[index] {
        Ok(known) => LevelAppraisal {
            impossible: !rolls::is_legal(tables, known),
            beaten_by: (0..charms.len()).find(|&other| beats(other, index)),
            ..LevelAppraisal::default()
        },
        Err(error) => {
            let unknown = charm.skills.iter().filter(|(name, _)| tables.skill_index.find(name).is_empty());
            let unknown = unknown.map(|(name, _)| (name.clone(), likeliest(name))).collect();
            LevelAppraisal { error: Some(error.clone()), unknown, ..LevelAppraisal::default() }
        }
    };
    charms.iter().enumerate().map(appraisal).collect()
}
