//! A goal as a program in whole numbers.
//!
//! Its variables say which item each holder has, how many there are of each decoration, and which level is claimed of
//! each watched skill. Its rows say that the claims are met and that the decorations fit.

use std::ops::Range;

use super::candidates::{Candidate, Jewel, Sieve};
use super::simplex::{Bounds, Tableau, Var, padded};
use super::watched::{Claim, Watched, watched};
use crate::levels::goal::{PLENTY, SetIds};
use crate::levels::order::Order;
use crate::levels::rules::Rules;
use crate::levels::slots::{COUNTS, Slot, SlotKind, Slots};
use crate::levels::tables::{CHARM, CHOSEN, ELEMENTS, Item, PARTS};
use crate::names::Id;

/// Further than any sum of a set can be from 0. It stands in for a bound that a row lacks.
pub const FAR: f64 = 65_536.0;
const PER_CENT: f64 = 100.0;
/// Costs are lowered by about this much each, at random, so that few are equal and the simplex does not stall.
const JITTER: f64 = 1e-5;
/// More than all the jitter of one set, and all rounding errors, can take from its objective.
pub const MARGIN: f64 = 0.02;

static NOTHING: Item = Item {
    points: Vec::new(),
    innate: Vec::new(),
    slots: Slots([0; COUNTS]),
    defence: 0,
    first_defence: 0,
    resistances: [0; ELEMENTS],
    rarity: 0,
    gender: None,
    full_set: None,
};

/// Which sets a model covers. Together, the variants of a goal cover all of its sets.
#[derive(Clone, Copy, Debug, Default)]
pub struct Variant {
    /// Stormsoul adds at least this much.
    pub lift: u8,
    /// The full set that is worn.
    pub full_set: Option<Id>,
}

/// What a goal lets the player use.
pub struct Allowed<'a> {
    items: [Vec<(Id, &'a Item)>; CHOSEN],
    decorations: Vec<u8>,
}

/// A watched skill, with a variable for each claim. Exactly one of them is 1.
pub struct Ladder {
    pub skill: Id,
    pub vars: Range<Var>,
    pub claims: Vec<Claim>,
    /// Whether its claims differ in damage.
    pub is_scored: bool,
}

pub struct Model {
    /// The variables of each holder, of which exactly one is 1.
    pub holders: [Range<Var>; CHOSEN],
    /// The item of each holder's variable. Those variables come first.
    pub items: Vec<Option<Id>>,
    pub ladders: Vec<Ladder>,
    pub decorations: Vec<(Var, Id)>,
    /// The sum of the sizes of the free slots, if sets are ranked by it.
    pub free_slots: Option<Var>,
    /// How many pieces are yet to be forged, if sets are ranked by that.
    pub to_forge: Option<Var>,
    /// The affinity past 100, in per cent, if sets are ranked by damage.
    pub wasted_affinity: Option<Var>,
    /// A small cost for each column, never above 0.
    pub jitter: Vec<f64>,
    /// The costs that give a set's worth, with the jitter.
    pub worth: Vec<f64>,
    pub bounds: Bounds,
    pub tableau: Tableau,
}

impl<'a> Allowed<'a> {
    pub fn new(Rules { tables, goal }: Rules<'a>) -> Self {
        Self { items: std::array::from_fn(|holder| goal.allowed(tables, holder)), decorations: goal.usable() }
    }

    /// The most of a skill that the holders' items can give.
    pub fn most(&self, skill: Id) -> u32 {
        let level = |(_, item): &(Id, &Item)| u32::from(crate::levels::tables::level_in(&item.points, skill));
        self.items.iter().filter_map(|items| items.iter().map(level).max()).sum()
    }

    fn candidates(&self, rules: Rules<'_>, holder: usize, variant: Variant) -> Vec<Candidate<'a>> {
        let full_set = variant.full_set.filter(|_| holder != CHARM);
        let mut candidates = Vec::with_capacity(self.items[holder].len() + 1);
        if full_set.is_none() && rules.goal.may_be_empty(holder) {
            candidates.push(Candidate { id: None, item: &NOTHING });
        }
        let items = self.items[holder].iter().filter(|(_, item)| item.full_set == full_set);
        candidates.extend(items.map(|&(id, item)| Candidate { id: Some(id), item }));
        candidates
    }
}

impl Ladder {
    /// The variables of the claims of this level or more.
    pub fn reaching(&self, level: u8) -> Range<Var> {
        self.vars.start + self.claims.partition_point(|claim| claim.level < level)..self.vars.end
    }
}

impl Model {
    /// The model for the top `limit` sets of a variant; `None` if it plainly has no set.
    pub fn new(rules: Rules<'_>, allowed: &Allowed<'_>, order: Order, variant: Variant, limit: usize) -> Option<Self> {
        let watched = watched(rules, order, variant.lift);
        let sieve = Sieve::new(rules, order, &watched, variant.lift > 0);
        let items: [Vec<Candidate<'_>>; CHOSEN] = std::array::from_fn(|holder| {
            // Sets that differ only in their charm are one set.
            let rivals = if holder == CHARM { 1 } else { limit };
            sieve.items(holder, &allowed.candidates(rules, holder, variant), rivals)
        });
        if items.iter().any(Vec::is_empty) {
            return None;
        }
        let jewels = sieve.decorations(&allowed.decorations);
        Builder::new(rules, order, &sieve, &watched, variant.lift, &items, &jewels).map(Builder::finish)
    }

    /// The set that a solution in whole numbers stands for.
    pub fn set(&self, rules: Rules<'_>, solution: &[f64]) -> SetIds {
        let chosen = |vars: &Range<Var>| vars.clone().find(|&var| solution[var] > 0.5).unwrap_or(vars.start);
        let mut decorations = rules.goal.fitted.clone();
        for &(var, id) in &self.decorations {
            let count = solution[var].clamp(self.bounds.lower[var], self.bounds.upper[var]);
            decorations.extend(std::iter::repeat_n(id, (count + 0.5) as usize));
        }
        SetIds { worn: self.holders.each_ref().map(|vars| self.items[chosen(vars)]), decorations }
    }
}

/// Holds the variables while the rows are written.
struct Builder<'a> {
    rules: Rules<'a>,
    order: Order,
    sieve: &'a Sieve<'a>,
    watched: &'a [Watched],
    lift: u8,
    candidates: Vec<Candidate<'a>>,
    model: Model,
    /// For each watched skill, what each variable adds to its level.
    sums: Vec<Vec<(Var, f64)>>,
    /// A variable that is at most 1, and at most the sum of some others: whether Stormsoul or a bonus adds to a skill.
    flags: Vec<(Var, Vec<Var>)>,
    /// A free slot is counted as a decoration that gives nothing.
    spare: Vec<(Var, Slot)>,
    columns: usize,
    cells: Vec<f64>,
}

impl<'a> Builder<'a> {
    fn new(
        rules: Rules<'a>,
        order: Order,
        sieve: &'a Sieve<'a>,
        watched: &'a [Watched],
        lift: u8,
        items: &[Vec<Candidate<'a>>; CHOSEN],
        jewels: &[Jewel],
    ) -> Option<Self> {
        let mut bounds = Bounds::default();
        let candidates: Vec<Candidate<'_>> = items.concat();
        let model = Model {
            holders: items.each_ref().map(|items| add_choice(&mut bounds, items.len())),
            items: candidates.iter().map(|candidate| candidate.id).collect(),
            ladders: Vec::new(),
            decorations: jewels.iter().map(|jewel| (bounds.add(0.0, jewel.most.into(), true), jewel.id)).collect(),
            free_slots: None,
            to_forge: None,
            wasted_affinity: None,
            jitter: Vec::new(),
            worth: Vec::new(),
            bounds,
            tableau: Tableau::default(),
        };
        let mut builder = Self {
            rules,
            order,
            sieve,
            watched,
            lift,
            candidates,
            model,
            sums: vec![Vec::new(); watched.len()],
            flags: Vec::new(),
            spare: Vec::new(),
            columns: 0,
            cells: Vec::new(),
        };
        let most = builder.add_sums();
        builder.add_ladders(&most)?;
        builder.add_grants();
        Some(builder)
    }

    /// Notes what items, decorations and Stormsoul add to each skill. Returns the most that each could come to.
    fn add_sums(&mut self) -> Vec<u32> {
        let tables = self.rules.tables;
        let mut most: Vec<u32> = self.watched.iter().map(|watched| watched.given.into()).collect();
        let mut innate: Vec<Vec<Var>> = vec![Vec::new(); self.watched.len()];
        for vars in &self.model.holders {
            let mut most_here = vec![0; self.watched.len()];
            for var in vars.clone() {
                let item = self.candidates[var].item;
                for (place, level) in self.sieve.useful(&item.points) {
                    self.sums[place].push((var, level.into()));
                    most_here[place] = level.max(most_here[place]);
                }
                let lifted = item.innate.iter().filter(|&&skill| self.lift > 0 && Some(skill) != tables.stormsoul);
                for place in lifted.filter_map(|&skill| self.sieve.place(skill)) {
                    innate[place].push(var);
                }
            }
            for (most, here) in most.iter_mut().zip(most_here) {
                *most += u32::from(here);
            }
        }
        for &(var, id) in &self.model.decorations {
            for (place, level) in self.sieve.useful(&tables.decorations.row(id).points) {
                self.sums[place].push((var, level.into()));
                most[place] += u32::from(level) * self.model.bounds.upper[var] as u32;
            }
        }
        for (place, pieces) in innate.into_iter().enumerate().filter(|(_, pieces)| !pieces.is_empty()) {
            self.add_flag(place, self.lift, pieces);
            most[place] += u32::from(self.lift);
        }
        for (most, watched) in most.iter_mut().zip(self.watched) {
            *most += u32::from(!tables.skill(watched.skill).granted_by.is_empty());
        }
        most
    }

    fn add_flag(&mut self, place: usize, levels: u8, causes: Vec<Var>) {
        let flag = self.model.bounds.add(0.0, 1.0, true);
        self.sums[place].push((flag, levels.into()));
        self.flags.push((flag, causes));
    }

    fn add_ladders(&mut self, most: &[u32]) -> Option<()> {
        let can_reach = |skill: Id, level: u8| self.sieve.place(skill).is_some_and(|place| most[place] >= level.into());
        for watched in self.watched {
            let is_possible = |claim: &&Claim| {
                can_reach(watched.skill, claim.level) && claim.needs.iter().all(|need| can_reach(need.0, need.1))
            };
            let claims: Vec<Claim> = watched.claims.iter().filter(is_possible).cloned().collect();
            let first = claims.first()?;
            let is_scored = claims.iter().any(|claim| claim.effects != first.effects);
            let vars = add_choice(&mut self.model.bounds, claims.len());
            self.model.ladders.push(Ladder { skill: watched.skill, vars, claims, is_scored });
        }
        Some(())
    }

    /// The variables that claim this level of a watched skill, or more.
    fn reaching(&self, skill: Id, level: u8) -> Range<Var> {
        self.sieve.place(skill).map_or(0..0, |place| self.model.ladders[place].reaching(level))
    }

    fn add_grants(&mut self) {
        for (place, watched) in self.watched.iter().enumerate() {
            let skill = self.rules.tables.skill(watched.skill);
            let grants = skill.granted_by.iter().flat_map(|&(bonus, pieces)| self.reaching(bonus, pieces));
            let grants: Vec<Var> = grants.collect();
            // A skill is granted once. Where one level is all that counts, granting it twice does no harm.
            if watched.useful > 1 && !grants.is_empty() {
                self.add_flag(place, 1, grants);
            } else {
                self.sums[place].extend(grants.into_iter().map(|var| (var, 1.0)));
            }
        }
    }

    /// Adds a row, and returns the variable of its sum.
    fn add_row(&mut self, least: f64, most: f64, terms: impl IntoIterator<Item = (Var, f64)>) -> Var {
        let start = self.cells.len();
        self.cells.resize(start + padded(self.columns), 0.0);
        for (var, factor) in terms {
            self.cells[start + var] += factor;
        }
        self.model.bounds.add(least, most, true)
    }

    /// A term for each item.
    fn items(&self, figure: impl Fn(&Item) -> i16) -> Vec<(Var, f64)> {
        self.candidates.iter().map(|candidate| figure(candidate.item).into()).enumerate().collect()
    }

    fn add_skill_rows(&mut self) {
        let tables = self.rules.tables;
        let sums = std::mem::take(&mut self.sums);
        let each = |vars: Range<Var>, factor: f64| vars.map(move |var| (var, factor));
        for (place, watched) in self.watched.iter().enumerate() {
            let ladder = &self.model.ladders[place];
            let claims: Vec<(Var, Claim)> = ladder.vars.clone().zip(ladder.claims.iter().cloned()).collect();
            let highest = claims.last().map_or(0, |(_, claim)| claim.level);
            if highest > watched.given {
                let owed = |(var, claim): &(Var, Claim)| (*var, -f64::from(claim.level.saturating_sub(watched.given)));
                self.add_row(0.0, FAR, sums[place].iter().copied().chain(claims.iter().map(owed)));
            }
            if let Some(secret) = tables.skill(watched.skill).secret.as_ref().filter(|secret| highest > secret.cap) {
                let keys: Vec<usize> = secret.keys.iter().filter_map(|&key| self.sieve.place(key)).collect();
                let given: f64 = keys.iter().map(|&key| f64::from(self.watched[key].given)).sum();
                let beyond = each(self.reaching(watched.skill, secret.cap + 1), -1.0);
                self.add_row(-given, FAR, keys.iter().flat_map(|&key| &sums[key]).copied().chain(beyond));
            }
            let mut needs: Vec<(Id, u8)> = claims.iter().flat_map(|(_, claim)| &claim.needs).copied().collect();
            needs.sort_unstable();
            needs.dedup();
            for need in needs {
                let needing =
                    claims.iter().filter(|(_, claim)| claim.needs.contains(&need)).map(|&(var, _)| (var, -1.0));
                self.add_row(0.0, FAR, each(self.reaching(need.0, need.1), 1.0).chain(needing));
            }
        }
        for (flag, causes) in std::mem::take(&mut self.flags) {
            self.add_row(0.0, FAR, causes.into_iter().map(|var| (var, 1.0)).chain([(flag, -1.0)]));
        }
    }

    fn add_slot_rows(&mut self) {
        let Rules { tables, goal } = self.rules;
        let fitted: Slots = goal.fitted.iter().map(|&id| tables.decorations.row(id).slot).collect();
        let decorations = self.model.decorations.iter().map(|&(var, id)| (var, tables.decorations.row(id).slot));
        let takers: Vec<(Var, Slot)> = decorations.chain(self.spare.iter().copied()).collect();
        let spare = std::mem::take(&mut self.spare);
        let at_least = |takers: &[(Var, Slot)], slot: Slot, factor: f64| -> Vec<(Var, f64)> {
            takers.iter().filter(|taker| taker.1.takes(slot)).map(|taker| (taker.0, factor)).collect()
        };
        for slot in Slot::all() {
            let count = |slots: Slots| f64::from(slots.0[slot.index()]);
            let mut least = count(fitted) - count(goal.weapon.slots);
            if spare.is_empty() {
                least += count(goal.keep);
            } else if count(goal.keep) > 0.0 {
                self.add_row(count(goal.keep), FAR, at_least(&spare, slot, 1.0));
            }
            // Where nothing has just this size, the row of the next size up implies this one.
            if least > 0.0 || count(goal.keep + fitted) > 0.0 || takers.iter().any(|taker| taker.1 == slot) {
                let slots = self.items(|item| item.slots.0[slot.index()].into());
                self.add_row(least, FAR, slots.into_iter().chain(at_least(&takers, slot, -1.0)));
            }
        }
        if !spare.is_empty() {
            let sizes = spare.iter().map(|&(var, slot)| (var, slot.size.into()));
            self.model.free_slots = Some(self.add_row(0.0, FAR, sizes));
        }
    }

    fn add_goal_rows(&mut self) {
        let goal = self.rules.goal;
        if goal.min_defence > 0 {
            self.add_row(goal.min_defence.into(), FAR, self.items(|item| item.defence));
        }
        for &(element, least) in &goal.min_resist {
            self.add_row(least.into(), FAR, self.items(|item| item.resistances[element as usize].into()));
        }
        if goal.owned.is_some() && goal.prefer_owned && self.order.breaks_ties() {
            let lacking = |part: usize| {
                let items = &self.model.items;
                self.model.holders[part].clone().filter(move |&var| items[var].is_some_and(|id| goal.lacks(part, id)))
            };
            let lacking: Vec<(Var, f64)> = (0..PARTS).flat_map(lacking).map(|var| (var, 1.0)).collect();
            self.model.to_forge = Some(self.add_row(0.0, PARTS as f64, lacking));
        }
        if let (Order::Damage(weapon), Some(wasted)) = (self.order, self.model.wasted_affinity) {
            let affinity = |claim: &Claim| -> f64 {
                let hundredths = |&(series, effect): &(usize, crate::damage::Effect)| {
                    f64::from(effect.affinity) * f64::from(goal.series_uptimes[series])
                };
                claim.effects.iter().map(hundredths).sum::<f64>() / PER_CENT
            };
            let claims = self.model.ladders.iter().flat_map(|ladder| ladder.vars.clone().zip(&ladder.claims));
            let terms: Vec<(Var, f64)> = claims.map(|(var, claim)| (var, affinity(claim))).collect();
            let sum =
                self.add_row(-FAR, PER_CENT - f64::from(weapon.affinity), terms.into_iter().chain([(wasted, -1.0)]));
            self.model.bounds.is_whole[sum] = false;
        }
    }

    fn finish(mut self) -> Model {
        if self.order == Order::Slots {
            let edition = self.rules.tables.edition;
            let exists = |slot: &Slot| {
                slot.size <= edition.largest_slot() && [SlotKind::Armor, edition.weapon_kind()].contains(&slot.kind)
            };
            let spare = Slot::all().filter(exists).map(|slot| (self.model.bounds.add(0.0, PLENTY.into(), true), slot));
            self.spare = spare.collect();
        }
        if matches!(self.order, Order::Damage(_)) {
            self.model.wasted_affinity = Some(self.model.bounds.add(0.0, FAR, false));
        }
        self.columns = self.model.bounds.lower.len();
        self.set_costs();

        // The simplex starts from the variable of each choice that costs least, so that it has little to undo.
        let holders = self.model.holders.iter().map(|vars| (vars.clone(), vars.start));
        let start = |ladder: &Ladder| if ladder.is_scored { ladder.vars.end - 1 } else { ladder.vars.start };
        let ladders = self.model.ladders.iter().map(|ladder| (ladder.vars.clone(), start(ladder)));
        let choices: Vec<(Range<Var>, Var)> = holders.chain(ladders).filter(|(vars, _)| vars.len() > 1).collect();
        let sum = |(vars, start): (Range<Var>, Var)| (start, self.add_row(1.0, 1.0, vars.map(|var| (var, 1.0))));
        let starts: Vec<(Var, Var)> = choices.into_iter().map(sum).collect();
        self.add_skill_rows();
        self.add_slot_rows();
        self.add_goal_rows();

        let mut model = self.model;
        model.tableau = Tableau::new(self.columns, self.cells, &model.bounds);
        for (var, sum) in starts {
            model.tableau.make_basic(var, sum);
        }
        model
    }

    fn set_costs(&mut self) {
        const GOLDEN: f64 = 0.618_033_988_749_895;
        let model = &mut self.model;
        model.jitter = (0..self.columns).map(|var| -JITTER * (var as f64 * GOLDEN).fract()).collect();
        // Small decorations and low claims are tried first, as those are the likeliest to fit.
        for &(var, id) in &model.decorations {
            model.jitter[var] -= JITTER * f64::from(1 + self.rules.tables.decorations.row(id).slot.size);
        }
        for ladder in &model.ladders {
            model.jitter[ladder.vars.start] = 0.0;
        }
        model.jitter[model.wasted_affinity.unwrap_or(0)] = 0.0;
        model.worth.clone_from(&model.jitter);
        for (worth, candidate) in model.worth.iter_mut().zip(&self.candidates) {
            *worth += f64::from(self.order.worth(candidate.item));
        }
    }
}

/// Adds variables of which exactly one is to be 1.
fn add_choice(bounds: &mut Bounds, count: usize) -> Range<Var> {
    let start = bounds.lower.len();
    for _ in 0..count {
        bounds.add(f64::from(count == 1), 1.0, true);
    }
    start..start + count
}
