//! The skills that a search must count, and the levels of each that make a difference.

use crate::damage::Effect;
use crate::levels::order::Order;
use crate::levels::rules::Rules;
use crate::levels::tables::{STORMSOUL_IDLE, Series};
use crate::names::Id;

/// A level that a set claims to have at least.
#[derive(Clone, Debug)]
pub struct Claim {
    pub level: u8,
    /// Other skills, with their levels, that it claims too, because an effect needs them.
    pub needs: Vec<(Id, u8)>,
    /// What it does to damage, by the index of the series.
    pub effects: Vec<(usize, Effect)>,
}

#[derive(Clone, Debug)]
pub struct Watched {
    pub skill: Id,
    /// By rising level. The first is the least that the goal allows.
    pub claims: Vec<Claim>,
    /// What the weapon and the fitted decorations give.
    pub given: u8,
    /// How much more can make a difference.
    pub useful: u8,
}

/// Levels of one skill, as bits.
#[derive(Clone, Copy, Default)]
struct Marks(u32);

impl Marks {
    fn add(&mut self, level: u8) {
        self.0 |= 1 << level;
    }

    fn has(self, level: u8) -> bool {
        self.0 >> level & 1 == 1
    }

    fn highest(self) -> u8 {
        self.0.checked_ilog2().unwrap_or(0) as u8
    }
}

/// What is known of one skill while the list is drawn up.
#[derive(Clone, Copy, Default)]
struct Interest {
    least: u8,
    /// Levels on which something else depends.
    thresholds: Marks,
    /// Levels at which its damage changes.
    effects: Marks,
    /// Whether it unlocks a secret that matters.
    is_key: bool,
}

impl Interest {
    fn top(self) -> u8 {
        self.least.max(self.thresholds.highest()).max(self.effects.highest()).max(self.is_key.into())
    }
}

/// The skills to watch in sets whose Stormsoul lifts by at least `lift`, in table order.
pub fn watched(rules: Rules<'_>, order: Order, lift: u8) -> Vec<Watched> {
    let Rules { tables, goal } = rules;
    let mut interests = vec![Interest::default(); tables.skills.len()];
    let stormsoul = tables.stormsoul.filter(|_| lift > 0).map(|skill| (skill, STORMSOUL_IDLE + lift));
    for &(skill, level) in goal.wanted.iter().chain(&stormsoul) {
        let least = &mut interests[usize::from(skill)].least;
        *least = level.max(*least);
    }
    if let Order::Level(skill, known) = order {
        for level in tables.skill(skill).steps().into_iter().filter(|&level| level > known) {
            interests[usize::from(skill)].thresholds.add(level);
        }
    }
    let counts = |&(index, series): &(usize, &Series)| {
        matches!(order, Order::Damage(_))
            && (goal.series_uptimes[index] > 0 || series.rows.iter().any(|row| row.1.critical > 0))
    };
    let scored: Vec<(usize, &Series)> = tables.series.iter().enumerate().filter(counts).collect();
    for (_, series) in &scored {
        for &(level, _) in &series.rows {
            interests[usize::from(series.skill)].effects.add(level);
        }
        if let Some((skill, level)) = series.needs {
            interests[usize::from(skill)].thresholds.add(level);
        }
    }
    // A secret depends on its keys, and a granted skill on its bonuses, which depend on nothing.
    for (index, skill) in tables.skills.iter().enumerate() {
        let secret = skill.secret.as_ref().filter(|secret| interests[index].top() > secret.cap);
        for &key in secret.iter().flat_map(|secret| &secret.keys) {
            interests[usize::from(key)].is_key = true;
        }
    }
    for (index, skill) in tables.skills.iter().enumerate() {
        if interests[index].top() > 0 {
            for &(bonus, pieces) in &skill.granted_by {
                interests[usize::from(bonus)].thresholds.add(pieces);
            }
        }
    }

    let mut given = vec![0_u8; tables.skills.len()];
    let fitted = goal.fitted.iter().flat_map(|&id| &tables.decorations.row(id).points);
    for &(skill, level) in goal.weapon.points.iter().chain(fitted) {
        given[usize::from(skill)] = given[usize::from(skill)].saturating_add(level);
    }
    let watch = |(skill, interest): (Id, Interest)| {
        let given = given[usize::from(skill)];
        let claims = claims(skill, interest, &scored);
        Watched { skill, claims, given, useful: interest.top().saturating_sub(given) }
    };
    (0..).zip(interests).filter(|(_, interest)| interest.top() > 0).map(watch).collect()
}

/// A claim for each level and each choice of needs, but for those that ask more than an earlier one and gain nothing.
fn claims(skill: Id, interest: Interest, scored: &[(usize, &Series)]) -> Vec<Claim> {
    let own = || scored.iter().filter(|(_, series)| series.skill == skill);
    let mut all_needs: Vec<(Id, u8)> = own().filter_map(|(_, series)| series.needs).collect();
    all_needs.sort_unstable();
    all_needs.dedup();
    let mut claims: Vec<Claim> = Vec::new();
    for level in interest.least..=interest.top() {
        let is_threshold = level == interest.least || interest.thresholds.has(level);
        for chosen in (0..1_u32 << all_needs.len()).filter(|_| is_threshold || interest.effects.has(level)) {
            let is_chosen = |&(bit, _): &(u32, &(Id, u8))| chosen >> bit & 1 == 1;
            let needs: Vec<(Id, u8)> = (0..).zip(&all_needs).filter(is_chosen).map(|(_, &need)| need).collect();
            let met = own().filter(|(_, series)| series.needs.is_none_or(|need| needs.contains(&need)));
            let effects: Vec<(usize, Effect)> =
                met.filter_map(|&(index, series)| Some((index, series.at(level)?))).collect();
            let is_as_good = |earlier: &Claim| {
                (earlier.level == level || !is_threshold)
                    && earlier.effects == effects
                    && earlier.needs.iter().all(|need| needs.contains(need))
            };
            if !claims.iter().any(is_as_good) {
                claims.push(Claim { level, needs, effects });
            }
        }
    }
    claims
}
