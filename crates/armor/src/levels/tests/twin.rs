//! The slow twin. It tries every choice of pieces, charm and decorations, and shares no rule with the engine.

use std::collections::BTreeMap;

use crate::levels::slots::{Slot, SlotKind};
use crate::levels::tables::{Item, Tables};
use crate::levels::{LevelGame, LevelQuery, LevelSet};
use crate::terms::{Holder, Language, Sort};

pub type Levels = [i32; 8];
/// Greater is better: the fewest pieces to forge, the order's own figure, then defence.
pub type Rank = (i32, i64, i32);

#[derive(Clone, Default)]
struct Thing {
    name: Option<String>,
    item: Item,
    slots: Vec<Slot>,
    is_lacking: bool,
}

/// What a valid set has.
#[derive(Clone, Debug)]
pub struct Valid {
    pub pieces: Vec<Option<String>>,
    pub levels: Levels,
    pub defence: i32,
    pub first_defence: i32,
    pub free: i64,
    pub score: i64,
    pub lacking: i32,
}

pub struct Twin<'a> {
    tables: &'a Tables,
    query: &'a LevelQuery,
    /// The parts, the charm and the weapon.
    holders: Vec<Vec<Thing>>,
    stock: Vec<u32>,
    wanted: Vec<(usize, i32)>,
}

fn slots(kind: SlotKind, sizes: &[u8]) -> Vec<Slot> {
    sizes.iter().map(|&size| Slot { kind, size }).collect()
}

/// Takes the tightest slot for each, largest first.
fn seat(mut free: Vec<Slot>, mut rooms: Vec<Slot>) -> Option<Vec<Slot>> {
    free.sort();
    rooms.sort_by_key(|room| std::cmp::Reverse(room.size));
    for room in rooms {
        free.remove(free.iter().position(|slot| slot.kind == room.kind && slot.size >= room.size)?);
    }
    Some(free)
}

impl Valid {
    pub fn rank(&self, query: &LevelQuery, sort: Sort) -> Rank {
        let lacking = if query.prefer_owned { -self.lacking } else { 0 };
        match sort {
            Sort::Defence => (lacking, 0, self.defence),
            Sort::Forged => (lacking, 0, self.first_defence),
            Sort::Slots => (lacking, self.free, self.defence),
            Sort::Damage => (lacking, self.score, self.defence),
        }
    }
}

impl<'a> Twin<'a> {
    pub fn new(game: &'a LevelGame, query: &'a LevelQuery) -> Self {
        let tables = &game.0;
        let mut twin = Self { tables, query, holders: Vec::new(), stock: Vec::new(), wanted: Vec::new() };
        for text in &query.skills {
            let (name, level) = text.rsplit_once(' ').unwrap();
            twin.wanted.push((twin.skill(name), level.parse().unwrap()));
        }
        twin.holders = (0..6).map(|holder| twin.things(holder)).collect();
        let slots = slots(tables.edition.weapon_kind(), query.weapon_slots.as_ref().unwrap());
        let item = Item { points: twin.points(query.weapon_skills.as_ref().unwrap()), ..Item::default() };
        twin.holders.push(vec![Thing { item, slots, ..Thing::default() }]);
        let count = |name: &String| match query.decorations.iter().flatten().find(|entry| entry.0 == *name) {
            _ if query.exclude.contains(name) => 0,
            Some(entry) => entry.1,
            None if query.decorations.is_none() || query.allow_unlisted => 99,
            None => 0,
        };
        twin.stock = tables.decorations.names.iter().map(|name| count(&name.english)).collect();
        twin
    }

    fn skill(&self, name: &str) -> usize {
        self.tables.skills.iter().position(|skill| skill.name.english == name).unwrap()
    }

    fn points(&self, skills: &[(String, i32)]) -> Vec<(u16, u8)> {
        skills.iter().map(|(name, level)| (self.skill(name) as u16, *level as u8)).collect()
    }

    fn things(&self, holder: usize) -> Vec<Thing> {
        let query = self.query;
        let table = &self.tables.gear[holder];
        let transcended = self.tables.transcended.get(holder).filter(|rows| query.allow_transcend && !rows.is_empty());
        let mut things = vec![Thing::default()];
        for (item, name) in transcended.unwrap_or(&table.rows).iter().zip(&table.names) {
            let is_lacking = holder < 5 && query.owned.as_ref().is_some_and(|owned| !owned.contains(&name.english));
            if item.rarity <= query.max_rarity.unwrap_or(99) && (holder < 5 || query.allow_forged) {
                things.push(Thing {
                    name: Some(name.english.clone()),
                    item: item.clone(),
                    slots: item.slots.list(),
                    is_lacking,
                });
            }
        }
        for (index, charm) in query.charms.iter().enumerate().filter(|_| holder == 5) {
            let slots = [slots(SlotKind::Armor, &charm.slots), slots(SlotKind::Weapon, &charm.weapon_slots)].concat();
            let item = Item { points: self.points(&charm.skills), ..Item::default() };
            things.push(Thing { name: Some(index.to_string()), item, slots, is_lacking: false });
        }
        for own in query.pieces.iter().filter(|own| own.part.unwrap() as usize == holder) {
            let row = own.base.as_ref().map(|base| table.names.iter().position(|name| name.english == *base).unwrap());
            let base = row.map(|row| table.rows[row].clone()).unwrap_or_default();
            let mut levels = [0; 8];
            for (skill, level) in base
                .points
                .iter()
                .map(|&(skill, level)| (skill.into(), level.into()))
                .chain(own.skills.iter().map(|(name, level)| (self.skill(name), *level)))
            {
                levels[skill] += level;
            }
            let points: Vec<(u16, u8)> =
                (0..).zip(levels).filter(|entry| entry.1 > 0).map(|(skill, level)| (skill, level as u8)).collect();
            let innate = points
                .iter()
                .map(|entry| entry.0)
                .filter(|skill| row.is_none() || base.innate.contains(skill))
                .collect();
            let slots = own.slots.as_ref().map_or(base.slots.list(), |sizes| slots(SlotKind::Armor, sizes));
            let more = own.defence as i16;
            let item = Item {
                points,
                innate,
                defence: base.defence + more,
                first_defence: base.first_defence + more,
                full_set: None,
                ..base
            };
            things.push(Thing { name: own.name.clone(), item, slots, is_lacking: false });
        }
        things.retain(|thing| {
            thing.item.gender.is_none_or(|gender| gender == query.gender)
                && (query.prefer_owned || !thing.is_lacking)
                && thing.name.as_ref().is_none_or(|name| !query.exclude.contains(name))
                && query.pin.get(&Holder::ALL[holder]).is_none_or(|pin| thing.name.as_ref() == Some(pin))
        });
        things
    }

    fn levels(&self, worn: &[&Thing], counts: &[u32]) -> Levels {
        let mut levels = [0; 8];
        for &(skill, level) in worn.iter().flat_map(|thing| &thing.item.points) {
            levels[usize::from(skill)] += i32::from(level);
        }
        for (decoration, &count) in self.tables.decorations.rows.iter().zip(counts) {
            for &(skill, level) in &decoration.points {
                levels[usize::from(skill)] += i32::from(level) * count as i32;
            }
        }
        let sums = levels;
        for (id, skill) in self.tables.skills.iter().enumerate() {
            let is_innate = worn.iter().any(|thing| thing.item.innate.contains(&(id as u16)));
            if let Some(stormsoul) =
                self.tables.stormsoul.map(usize::from).filter(|&stormsoul| stormsoul != id && is_innate)
            {
                levels[id] += (sums[stormsoul] - 3).clamp(0, 2);
            }
            levels[id] +=
                i32::from(skill.granted_by.iter().any(|&(bonus, pieces)| sums[usize::from(bonus)] >= pieces.into()));
        }
        std::array::from_fn(|id| match &self.tables.skills[id].secret {
            Some(secret) if secret.keys.iter().all(|&key| levels[usize::from(key)] == 0) => {
                levels[id].min(secret.cap.into())
            }
            _ => levels[id].min(self.tables.skills[id].last.into()),
        })
    }

    fn score(&self, levels: &Levels) -> i64 {
        let query = self.query;
        let mut attack = 100 * i64::from(query.attack.unwrap());
        let mut flat = 100 * i64::from(query.attack_bonus);
        let mut affinity = 100 * i64::from(query.affinity.unwrap());
        let mut critical = 25;
        for series in &self.tables.series {
            let has = |(skill, level): (u16, u8)| levels[usize::from(skill)] >= level.into();
            let reached = series.rows.iter().rfind(|row| has((series.skill, row.0)));
            if let Some((_, effect)) = reached.filter(|_| series.needs.is_none_or(has)) {
                let uptime = i64::from(*query.uptime.get(&series.condition).unwrap_or(&series.uptime));
                attack = attack * (10_000 + i64::from(effect.attack_percent) * uptime) / 10_000;
                flat += i64::from(effect.attack) * uptime;
                affinity += i64::from(effect.affinity) * uptime;
                critical += i64::from(effect.critical);
            }
        }
        (attack + flat) * (1_000_000 + affinity.min(10_000) * if affinity > 0 { critical } else { 25 })
    }

    /// The slots that so many of each decoration leave, if they fit and are owned.
    fn left(&self, worn: &[&Thing], counts: &[u32]) -> Option<Vec<Slot>> {
        let rooms =
            self.tables.decorations.rows.iter().zip(counts).flat_map(|(row, &count)| vec![row.slot; count as usize]);
        let is_owned = counts.iter().zip(&self.stock).all(|(count, stock)| count <= stock);
        seat(worn.iter().flat_map(|thing| thing.slots.clone()).collect(), rooms.collect()).filter(|_| is_owned)
    }

    fn judge(&self, worn: &[&Thing], counts: &[u32], left: Vec<Slot>) -> Option<Valid> {
        let sum = |figure: fn(&Thing) -> i32| worn.iter().map(|thing| figure(thing)).sum::<i32>();
        let levels = self.levels(worn, counts);
        let free = left.iter().map(|slot| i64::from(slot.size)).sum();
        let is_valid = self.wanted.iter().all(|&(skill, level)| levels[skill] >= level)
            && self.judge_pieces(worn)
            && seat(left, slots(SlotKind::Armor, &self.query.keep_slots)).is_some();
        is_valid.then(|| Valid {
            pieces: worn[..5].iter().map(|thing| thing.name.clone()).collect(),
            levels,
            defence: sum(|thing| thing.item.defence.into()),
            first_defence: sum(|thing| thing.item.first_defence.into()),
            free,
            score: self.score(&levels),
            lacking: sum(|thing| thing.is_lacking.into()),
        })
    }

    /// Whether these would have the skills if each decoration had every slot to itself. It saves most of the time.
    fn could_do(&self, worn: &[&Thing]) -> bool {
        let slots = || worn.iter().flat_map(|thing| &thing.slots);
        let rooms = self.tables.decorations.rows.iter().map(|row| row.slot);
        let fitting = rooms.map(|room| slots().filter(|slot| slot.kind == room.kind && slot.size >= room.size).count());
        let counts: Vec<u32> = fitting.zip(&self.stock).map(|(fitting, &stock)| stock.min(fitting as u32)).collect();
        let levels = self.levels(worn, &counts);
        self.wanted.iter().all(|&(skill, level)| levels[skill] >= level) && self.judge_pieces(worn)
    }

    fn judge_pieces(&self, worn: &[&Thing]) -> bool {
        let sum = |figure: fn(&Thing) -> i32| worn.iter().map(|thing| figure(thing)).sum::<i32>();
        [0, 5].contains(&sum(|thing| thing.item.full_set.is_some().into()))
            && sum(|thing| thing.item.defence.into()) >= self.query.min_defence
            && self.query.min_resist.values().all(|&least| sum(|thing| thing.item.resistances[0].into()) >= least)
    }

    /// Visits valid sets until `visit` returns true, and returns whether it did.
    fn any<'s>(
        &'s self,
        worn: &mut Vec<&'s Thing>,
        counts: &mut Vec<u32>,
        visit: &mut dyn FnMut(Valid) -> bool,
    ) -> bool {
        if let Some(things) = self.holders.get(worn.len()) {
            return things.iter().any(|thing| {
                worn.push(thing);
                let is_done = self.any(worn, counts, visit);
                worn.pop();
                is_done
            });
        }
        if counts.is_empty() && !self.could_do(worn) {
            return false;
        }
        if counts.len() == self.stock.len() {
            return self.judge(worn, counts, self.left(worn, counts).unwrap()).is_some_and(visit);
        }
        let mut is_done = false;
        counts.push(0);
        while !is_done && self.left(worn, counts).is_some() {
            is_done = self.any(worn, counts, visit);
            *counts.last_mut().unwrap() += 1;
        }
        counts.pop();
        is_done
    }

    pub fn is_feasible(&self) -> bool {
        self.any(&mut Vec::new(), &mut Vec::new(), &mut |_| true)
    }

    pub fn all(&self) -> Vec<Valid> {
        let mut all = Vec::new();
        self.any(&mut Vec::new(), &mut Vec::new(), &mut |valid| {
            all.push(valid);
            false
        });
        all
    }

    /// The rank of each choice of five pieces, the best first.
    pub fn ranks(&self, all: &[Valid], sort: Sort) -> Vec<Rank> {
        let mut best: BTreeMap<&[Option<String>], Rank> = BTreeMap::new();
        for valid in all {
            let rank = valid.rank(self.query, sort);
            best.entry(&valid.pieces).and_modify(|best| *best = rank.max(*best)).or_insert(rank);
        }
        let mut ranks: Vec<Rank> = best.into_values().collect();
        ranks.sort_by(|one, other| other.cmp(one));
        ranks
    }

    /// Judges a set of the engine's, and each set that has one decoration fewer.
    pub fn check(&self, set: &LevelSet<'_>) -> (Valid, Vec<Valid>) {
        let mut names: Vec<Option<String>> =
            set.pieces.iter().map(|(_, name)| name.as_deref().map(Into::into)).collect();
        names.extend([set.charm.map(|index| index.to_string()).or(set.forged_charm.map(Into::into)), None]);
        let worn =
            self.holders.iter().zip(&names).map(|(things, name)| things.iter().find(|thing| thing.name == *name));
        let worn: Vec<&Thing> = worn.collect::<Option<_>>().expect("only allowed things are worn");
        let decorations = &self.tables.decorations;
        let mut counts = vec![0_u32; self.stock.len()];
        for (&holder, names) in &set.decorations {
            let ids =
                names.iter().map(|&name| decorations.ids().find(|&id| decorations.name(id, Language::English) == name));
            let ids: Vec<u16> = ids.map(Option::unwrap).collect();
            let rooms = ids.iter().map(|&id| decorations.row(id).slot).collect();
            assert!(seat(worn[holder as usize].slots.clone(), rooms).is_some(), "the decorations fit their holder");
            for id in ids {
                counts[usize::from(id)] += 1;
            }
        }
        let judge = |counts: &[u32]| self.judge(&worn, counts, self.left(&worn, counts)?);
        let fewer = |index: usize| {
            let mut counts = counts.clone();
            counts[index] = counts[index].checked_sub(1)?;
            judge(&counts)
        };
        (judge(&counts).expect("the set is valid"), (0..counts.len()).filter_map(fewer).collect())
    }
}
