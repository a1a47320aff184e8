//! Turns a query into a goal, and reports everything that is wrong with it at once.

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message, quote};

use super::goal::{Goal, PLENTY};
use super::own::{self, Spelling};
use super::query::{LevelPiece, LevelQuery};
use super::read::draft::within;
use super::slots::{SlotKind, Slots};
use super::tables::{CHARM, Item, PARTS, Tables, WeaponRow};
use super::wish;
use crate::answer::{Excluded, Reading};
use crate::damage::{self, ALWAYS, Weapon};
use crate::gear::{Filters, GearNames, in_own_piece};
use crate::limits;
use crate::names::{Kind, NameLog, fault_in};
use crate::terms::Language;

struct Resolver<'a> {
    tables: &'a Tables,
    query: &'a LevelQuery,
    goal: Goal,
    log: NameLog,
}

pub fn goal(tables: &Tables, query: &LevelQuery, language: Language) -> Result<(Goal, Reading), InputError> {
    check_count("wanted skills", query.skills.len(), limits::WANTED_SKILLS)?;
    check_count("charms", query.charms.len(), limits::CHARMS)?;
    check_count("own pieces", query.pieces.len(), limits::OWN_PIECES)?;
    check_count("exclusions", query.exclude.len(), limits::EXCLUSIONS)?;
    check_count("owned pieces", query.owned.as_ref().map_or(0, Vec::len), limits::EXCLUSIONS)?;
    check_count("kinds of decoration", query.decorations.as_ref().map_or(0, Vec::len), limits::DECORATIONS)?;
    check_count("slots to keep", query.keep_slots.len(), PLENTY.into())?;
    let most_resistance = i64::from(limits::RESISTANCE_SUM);
    let least_resistance =
        |(&element, &least)| Ok((element, within(least, "resistance", -most_resistance..=most_resistance)?));
    let goal = Goal {
        keep: Slots::sized(SlotKind::Armor, &query.keep_slots, tables.edition.largest_slot())?,
        allow_forged: query.allow_forged,
        allow_transcend: query.allow_transcend,
        max_rarity: query.max_rarity.unwrap_or(u8::MAX),
        gender: query.gender,
        prefer_owned: query.prefer_owned,
        min_resist: query.min_resist.iter().map(least_resistance).collect::<Result<_, InputError>>()?,
        min_defence: within(query.min_defence, "least defence", 0..=PARTS as i64 * i64::from(limits::DEFENCE))?,
        ..Goal::default()
    };
    let mut resolver = Resolver { tables, query, goal, log: NameLog::default() };
    resolver.read_skills();
    if let Err(error) = resolver.read_weapon().and_then(|()| resolver.read_uptimes()) {
        resolver.log.refuse(error);
    }
    resolver.read_own();
    resolver.read_stock();
    resolver.read_pins();
    let excluded = resolver.read_filters(language);
    let reading = Reading { id: query.id.clone(), notes: resolver.log.finish()?, excluded };
    Ok((resolver.goal, reading))
}

/// Says which of the charms a fault is in.
fn in_charm(index: usize, error: InputError) -> InputError {
    fault_in(message!("armor_in_charm", "charms[{index}]", index = index), error)
}

impl Resolver<'_> {
    fn read_skills(&mut self) {
        for text in &self.query.skills {
            let Some((skill, level)) = wish::typed(self.tables, text, &mut self.log) else { continue };
            match self.goal.wanted.iter_mut().find(|wanted| wanted.0 == skill) {
                Some(wanted) => wanted.1 = level.max(wanted.1),
                None => self.goal.wanted.push((skill, level)),
            }
        }
    }

    fn listed_weapon(&mut self, name: &str) -> Result<Option<WeaponRow>, InputError> {
        let weapons = &self.tables.weapons;
        if weapons.rows.is_empty() {
            return Err(InputError::new(message!(
                "armor_no_weapons",
                "these tables have no weapons: give the weapon's slots, attack and affinity"
            )));
        }
        // Where several weapons share a name, the last one has it.
        Ok(self.log.all(&weapons.index, name, Kind::Weapon).last().map(|&id| weapons.row(id).clone()))
    }

    fn read_weapon(&mut self) -> Result<(), InputError> {
        let query = self.query;
        let edition = self.tables.edition;
        let listed = query.weapon.as_deref().map(|name| self.listed_weapon(name)).transpose()?.flatten();
        let attack = query.attack.or(listed.as_ref().map(|weapon| weapon.attack));
        let WeaponRow { mut slots, mut points, affinity, .. } = listed.unwrap_or_default();
        if let Some(sizes) = &query.weapon_slots {
            slots = Slots::sized(edition.weapon_kind(), sizes, edition.largest_slot())?.of_holder()?;
        }
        if let Some(skills) = &query.weapon_skills {
            points = Spelling::Typed(&mut self.log).points(self.tables, skills)?;
        }
        self.goal.weapon = Item { slots, points, ..Item::default() };
        let affinity = query.affinity.unwrap_or(affinity);
        let has_other_figures = affinity != 0 || query.attack_bonus != 0 || !query.uptime.is_empty();
        if let Some(note) = damage::attack_note(attack, has_other_figures) {
            self.log.note(note);
        }
        let strike = |attack| Weapon { attack, affinity, attack_bonus: query.attack_bonus }.check();
        self.goal.strike = attack.map(strike).transpose()?;
        Ok(())
    }

    fn read_uptimes(&mut self) -> Result<(), InputError> {
        if self.goal.strike.is_none() && self.query.uptime.is_empty() {
            return Ok(());
        }
        let series = &self.tables.series;
        let defaults = series.iter().map(|series| (series.condition.clone(), series.uptime)).collect();
        let uptimes = damage::uptimes(defaults, &self.query.uptime)?;
        let uptime = |series: &super::tables::Series| match series.condition.as_str() {
            ALWAYS => series.uptime,
            condition => uptimes[condition],
        };
        self.goal.series_uptimes = series.iter().map(uptime).collect();
        self.goal.uptimes = uptimes;
        Ok(())
    }

    fn read_own(&mut self) {
        let tables = self.tables;
        for (index, charm) in self.query.charms.iter().enumerate() {
            if self.log.is_full() {
                return;
            }
            match own::charm(tables, charm, Spelling::Typed(&mut self.log)) {
                Ok(charm) => self.goal.own[CHARM].push(charm),
                Err(error) => self.log.refuse(in_charm(index, error)),
            }
        }
        for (index, piece) in self.query.pieces.iter().enumerate() {
            if self.log.is_full() {
                return;
            }
            if let Err(error) = self.add_piece(piece, index) {
                self.log.refuse(in_own_piece(piece.name.as_deref(), index, error));
            }
        }
    }

    fn add_piece(&mut self, piece: &LevelPiece, index: usize) -> Result<(), InputError> {
        let (identity, piece) = own::piece(self.tables, piece, index, Spelling::Typed(&mut self.log))?;
        let part = identity.part;
        self.goal.own_names.add(self.tables, identity)?;
        self.goal.own[part].push(piece);
        Ok(())
    }

    fn read_stock(&mut self) {
        let decorations = &self.tables.decorations;
        let mut counts: Vec<Option<u8>> = vec![None; decorations.rows.len()];
        for (name, count) in self.query.decorations.iter().flatten() {
            let Some(id) = self.log.one(&decorations.index, name, Kind::Decoration) else { continue };
            if counts[usize::from(id)].replace((*count).min(PLENTY.into()) as u8).is_some() {
                self.log.refuse(InputError::new(message!(
                    "armor_listed_twice",
                    "{name} is listed twice",
                    name = quote(name)
                )));
            }
        }
        let unlisted = if self.query.decorations.is_none() || self.query.allow_unlisted { PLENTY } else { 0 };
        self.goal.stock = counts.into_iter().map(|count| count.unwrap_or(unlisted)).collect();
    }

    fn read_pins(&mut self) {
        let gear = GearNames { tables: self.tables, own: &self.goal.own_names };
        for (&holder, name) in &self.query.pin {
            let Some(table) = self.tables.gear.get(holder as usize) else {
                self.log.refuse(InputError::new(message!(
                    "armor_pinned_weapon",
                    "a weapon cannot be pinned: give it as the query's weapon"
                )));
                continue;
            };
            match gear.pinned(holder, name, &mut self.log)[..] {
                [] => {}
                [id] => self.goal.pins[holder as usize] = Some(Some(id)),
                ref ids => self.log.refuse(Kind::Piece.several(name, &table.index.own_names(ids))),
            }
        }
    }

    fn read_filters(&mut self, language: Language) -> Vec<Excluded> {
        let mut filters = Filters::new(GearNames { tables: self.tables, own: &self.goal.own_names });
        let (exclusions, excluded) = filters.exclusions(&self.query.exclude, language, &mut self.log);
        self.goal.exclusions = exclusions;
        self.goal.owned = filters.owned(self.query.owned.as_deref(), self.query.prefer_owned, &mut self.log);
        excluded
    }
}
