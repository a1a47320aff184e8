//! Seeded small games and queries.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::damage::Effect;
use crate::levels::read::draft::Draft;
use crate::levels::slots::{Slot, SlotKind};
use crate::levels::tables::{CHARM, Edition, Item, PARTS, Points, Roll, Series};
use crate::levels::{LevelCharm, LevelGame, LevelPiece, LevelQuery};
use crate::names::{Id, Name};
use crate::terms::{Element, Gender, Holder, Language, Part};

/// Four plain skills, then these.
const PLAIN: Id = 4;
const KEY: Id = 4;
const STORMSOUL: Id = 5;
const BONUSES: [Id; 2] = [6, 7];
const NAMES: [&str; 8] = ["Alpha", "Bravo", "Charlie", "Delta", "Key", "Storm", "Oath", "Pact"];

pub struct Inventor {
    random: Pcg64Mcg,
    edition: Edition,
}

impl Inventor {
    pub fn new(seed: u64) -> Self {
        let edition = [Edition::World, Edition::Rise, Edition::Wilds][seed as usize % 3];
        Self { random: Pcg64Mcg::seed_from_u64(seed), edition }
    }

    fn chance(&mut self, chance: f64) -> bool {
        self.random.random_bool(chance)
    }

    pub fn upto(&mut self, least: u8, most: u8) -> u8 {
        self.random.random_range(least..=most)
    }

    fn sizes(&mut self, most: u8) -> Vec<u8> {
        (0..self.upto(0, most)).map(|_| self.upto(1, self.edition.largest_slot())).collect()
    }

    fn plain_points(&mut self, least: u8, most: u8) -> Points {
        let given: Points =
            (0..self.upto(least, most)).map(|_| (self.upto(0, PLAIN as u8 - 1).into(), self.upto(1, 2))).collect();
        Draft::points(given).unwrap()
    }

    fn kind(&mut self) -> SlotKind {
        if self.chance(0.3) { self.edition.weapon_kind() } else { SlotKind::Armor }
    }

    pub fn game(&mut self) -> LevelGame {
        let mut draft = Draft::new(self.edition);
        for (id, name) in (0..).zip(NAMES) {
            draft.add_skill(Name::new(name, ""), Name::default()).unwrap();
            let last = if id < PLAIN { self.upto(2, 6) } else { 1 };
            draft.add_level(id, if id == STORMSOUL { 5 } else { last }).unwrap();
        }
        for (bonus, tiers) in BONUSES.into_iter().zip([&[2, 4][..], &[3]]) {
            for &pieces in tiers {
                draft.add_tier(bonus, pieces, Name::default()).unwrap();
                if self.chance(0.7) {
                    draft
                        .add_grant(bonus, pieces, if self.chance(0.5) { KEY } else { self.upto(0, 3).into() })
                        .unwrap();
                }
            }
        }
        for skill in 0..2 {
            if self.chance(0.5) {
                draft.add_secret(skill, 1, vec![KEY]).unwrap();
            }
        }
        draft.tables.stormsoul = self.chance(0.5).then_some(STORMSOUL);
        self.add_gear(&mut draft);
        self.add_effects(&mut draft);
        for rarity in if self.edition == Edition::Wilds { 5..8 } else { 0..0 } {
            let slots = self.sizes(2).into_iter().map(|size| Slot { kind: self.kind(), size }).collect();
            let groups = (0..self.upto(1, 3)).map(|_| self.plain_points(2, 3)).collect();
            draft.tables.rolls.push(Roll { rarity, slots, groups });
        }
        LevelGame(draft.finish())
    }

    fn piece(&mut self, draft: &Draft, full_set: Option<Id>) -> Item {
        let mut points = self.plain_points(0, 2);
        points.extend(BONUSES.into_iter().filter(|_| self.chance(0.4)).map(|bonus| (bonus, 1)));
        points.extend(self.chance(0.5).then(|| (STORMSOUL, self.upto(1, 2))));
        points.extend(self.chance(0.03).then_some((KEY, 1)));
        Item {
            innate: points.iter().map(|entry| entry.0).filter(|&skill| skill < KEY).collect(),
            points,
            slots: draft.slots(SlotKind::Armor, &self.sizes(1)).unwrap(),
            defence: self.upto(0, 6).into(),
            first_defence: self.upto(0, 4).into(),
            resistances: [self.upto(0, 4) as i8 - 2, 0, 0, 0, 0],
            rarity: self.upto(1, 5),
            gender: self.chance(0.1).then_some(Gender::Female),
            full_set,
        }
    }

    fn add_gear(&mut self, draft: &mut Draft) {
        let full_set = self.chance(0.3).then(|| draft.add_full_set().unwrap());
        let crowded = usize::from(self.upto(0, 4));
        for part in 0..PARTS {
            let count = if part == crowded { self.upto(2, 6) } else { self.upto(1, 2) };
            for number in 0..count + u8::from(full_set.is_some()) {
                let piece = self.piece(draft, full_set.filter(|_| number == count));
                if self.edition == Edition::Wilds {
                    let slots = piece.slots + draft.slots(SlotKind::Armor, &[u8::from(self.chance(0.2))]).unwrap();
                    let defence = piece.defence + i16::from(self.upto(0, 2));
                    draft.tables.transcended[part].push(Item { slots, defence, ..piece.clone() });
                }
                draft.add_piece(part, Name::new(&format!("{} {number}", Part::ALL[part]), ""), piece).unwrap();
            }
        }
        for number in 0..self.upto(0, 2) {
            draft
                .add_charm(Name::new(&format!("Charm {number}"), ""), self.upto(1, 5), self.plain_points(1, 2))
                .unwrap();
        }
        for number in 0..self.upto(2, 4) {
            let slot = Slot { kind: self.kind(), size: self.upto(1, 3) };
            let points = if self.chance(0.05) { vec![(STORMSOUL, 1)] } else { self.plain_points(1, 2) };
            draft.add_decoration(Name::new(&format!("Jewel {number}"), ""), slot, points).unwrap();
        }
    }

    fn add_effects(&mut self, draft: &mut Draft) {
        for (skill, condition) in
            [(0, "always"), (0, "angry"), (1, "always"), (2, "angry"), (3, "always"), (6, "wet"), (7, "wet")]
        {
            let mut effect = Effect::default();
            let mut rows = Vec::new();
            for level in draft.tables.skill(skill).steps() {
                let mut more =
                    |chance: f64, most: u8| if self.chance(chance) { i32::from(self.upto(1, most)) } else { 0 };
                effect.attack_percent += more(0.2, 9);
                effect.attack += more(0.3, 9);
                effect.affinity += more(0.4, 30);
                effect.critical += more(if skill == 3 { 0.8 } else { 0.0 }, 9);
                rows.push((level, effect));
            }
            let needs = self.chance(0.25).then(|| if self.chance(0.5) { (BONUSES[0], 2) } else { (1, 2) });
            let uptime = if condition == "always" { 100 } else { 60 };
            if self.chance(0.8) {
                draft.tables.series.push(Series {
                    skill,
                    condition: condition.into(),
                    uptime,
                    needs,
                    rows,
                    source: String::new(),
                });
            }
        }
    }

    fn named_points(&mut self, least: u8, most: u8) -> Vec<(String, i32)> {
        self.plain_points(least, most)
            .into_iter()
            .map(|(skill, level)| (NAMES[usize::from(skill)].into(), level.into()))
            .collect()
    }

    fn gear_name(&mut self, game: &LevelGame, holder: usize) -> Option<String> {
        game.piece_names(Holder::ALL[holder], Language::English).choose(&mut self.random).map(|name| name.to_string())
    }

    /// A query that wants about `greed` skills.
    pub fn query(&mut self, game: &LevelGame, greed: u8) -> LevelQuery {
        let tables = &game.0;
        let mut query = LevelQuery::default();
        for _ in 0..self.upto(greed.saturating_sub(2), greed) {
            let skill = if self.chance(0.75) { self.upto(0, 3) } else { self.upto(4, 7) }.into();
            let level = self.upto(1, tables.skill(skill).last).max(self.upto(1, tables.skill(skill).last));
            query.skills.push(tables.skill(skill).label(level, Language::English).into());
        }
        query.weapon_slots = Some(self.sizes(2));
        query.weapon_skills = Some(if self.chance(0.2) { vec![("Oath".into(), 1)] } else { self.named_points(0, 1) });
        query.attack = Some(50 + i32::from(self.upto(0, 250)));
        query.affinity = Some(i32::from(self.upto(0, 150)) - 90);
        query.attack_bonus = self.upto(0, 15).into();
        if tables.series.iter().any(|series| series.condition == "angry") && self.chance(0.5) {
            query.uptime.insert("angry".into(), self.upto(0, 3) * 33);
        }
        for _ in 0..self.upto(0, 2) {
            let weapon_slots = if self.edition == Edition::Wilds { self.sizes(1) } else { Vec::new() };
            query.charms.push(LevelCharm { slots: self.sizes(1), weapon_slots, skills: self.named_points(0, 2) });
        }
        if self.chance(0.3) {
            let part = self.upto(0, 4).into();
            let mut skills = self.named_points(1, 2);
            skills[0].1 *= if self.chance(0.5) { -1 } else { 1 };
            let slots = self.chance(0.5).then(|| self.sizes(2));
            let base = self.gear_name(game, part).filter(|_| self.chance(0.7));
            let name = Some("Mine".into());
            query.pieces.push(LevelPiece {
                name,
                base,
                part: Some(Part::ALL[part]),
                slots,
                skills,
                defence: 1,
                ..Default::default()
            });
        }
        self.add_filters(game, &mut query);
        query
    }

    fn add_filters(&mut self, game: &LevelGame, query: &mut LevelQuery) {
        let decorations = game.decorations("", Language::English);
        if self.chance(0.4) {
            let counts = decorations.iter().skip(1).map(|row| (row.name.into(), self.upto(0, 2).into()));
            query.decorations = Some(counts.collect());
            query.allow_unlisted = self.chance(0.5);
        }
        query.allow_forged = self.chance(0.8);
        query.allow_transcend = self.chance(0.7);
        query.keep_slots = if self.chance(0.25) { self.sizes(2) } else { Vec::new() };
        query.max_rarity = self.chance(0.2).then(|| self.upto(2, 4));
        query.gender = if self.chance(0.5) { Gender::Female } else { Gender::Male };
        query.min_defence = if self.chance(0.2) { self.upto(8, 22).into() } else { 0 };
        query.min_resist.extend(self.chance(0.2).then(|| (Element::Fire, i32::from(self.upto(0, 4)) - 1)));
        let holder = usize::from(self.upto(0, CHARM as u8));
        query
            .pin
            .extend(self.gear_name(game, holder).filter(|_| self.chance(0.2)).map(|name| (Holder::ALL[holder], name)));
        let holder = usize::from(self.upto(0, CHARM as u8));
        query.exclude.extend(self.gear_name(game, holder).filter(|_| self.chance(0.3)));
        query.exclude.extend(self.chance(0.1).then(|| decorations[0].name.into()));
        if self.chance(0.2) {
            query.owned = Some((0..7).filter_map(|part| self.gear_name(game, part % PARTS)).collect());
            query.prefer_owned = self.chance(0.6);
        }
    }
}
