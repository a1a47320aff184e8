//! The list of single-valued keys, from which they are read, checked and printed.

use super::{Config, HIGHEST_LEVEL, LOWEST_LEVEL};

/// The values that a number may have, both ends included.
#[derive(Clone, Copy)]
pub(super) struct Limits(pub f64, pub f64);

pub(super) const AMOUNT: Limits = Limits(0.0, f64::MAX);
pub(super) const SHARE: Limits = Limits(0.0, 1.0);
pub(super) const FINITE: Limits = Limits(f64::MIN, f64::MAX);
const POSITIVE_COUNT: Limits = Limits(1.0, f64::MAX);
const LEVEL: Limits = Limits(LOWEST_LEVEL, HIGHEST_LEVEL);
const LEVELS: Limits = Limits(0.0, HIGHEST_LEVEL - LOWEST_LEVEL);
const MODEST: Limits = Limits(0.0, 100.0);

impl Limits {
    pub fn admit(self, value: f64) -> bool {
        (self.0..=self.1).contains(&value)
    }
}

impl std::fmt::Display for Limits {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self(f64::MIN, _) => write!(out, "finite"),
            Self(low, f64::MAX) => write!(out, "{low} or more"),
            Self(low, high) => write!(out, "from {low} to {high}"),
        }
    }
}

/// Where a key's value lives.
pub(super) enum Slot<'a> {
    Real(&'a mut f64, Limits),
    Whole(&'a mut u64, Limits),
    Small(&'a mut i8, Limits),
    Flag(&'a mut bool),
}

pub(super) struct Key<'a> {
    /// Empty at the top level.
    pub table: &'static str,
    pub name: &'static str,
    pub slot: Slot<'a>,
    pub meaning: &'static str,
}

impl Key<'_> {
    pub fn path(&self) -> String {
        if self.table.is_empty() { self.name.to_owned() } else { format!("{}.{}", self.table, self.name) }
    }
}

/// Every single-valued key but `policy` and `version`, in the order in which they are printed.
#[rustfmt::skip]
pub(super) fn keys(config: &mut Config) -> Vec<Key<'_>> {
    use Slot::{Flag, Real, Small, Whole};
    let Config { seed, heist_params, orders: o, vigilance_floor, points: p, rooms: r, adaptive: a, pacing: c, .. } = config;
    let key = |table, name, slot, meaning| Key { table, name, slot, meaning };
    vec![
        key("", "seed", Whole(seed, AMOUNT), "Starts the random numbers of a new game"),
        key("", "heist_params", Flag(heist_params), "Whether replies carry the 13 parameters of [params]"),

        key("orders", "base_rank", Real(&mut o.base_rank, AMOUNT), "Rank with no equipment"),
        key("orders", "base_sum", Whole(&mut o.base_sum, POSITIVE_COUNT), "The first order, in money"),
        key("orders", "noise", Real(&mut o.noise, AMOUNT), "Most that chance adds or takes, in first orders"),

        key("vigilance", "floor", Small(vigilance_floor, Limits(-1.0, 0.0)), "Heat of a rested location"),

        key("points", "enter", Real(&mut p.enter, AMOUNT), "First entry to a room in a raid, in points"),
        key("points", "reenter", Real(&mut p.reenter, AMOUNT), "Entry after rooms.reenter_after, in points"),
        key("points", "door", Real(&mut p.door, AMOUNT), "First opening of a door, in points"),
        key("points", "hack", Real(&mut p.hack, AMOUNT), "Attempt on a lock, in points"),
        key("points", "alarm", Real(&mut p.alarm, AMOUNT), "Setting off the alarm, in points"),
        key("points", "safe", Real(&mut p.safe, AMOUNT), "Opening a safe, in points"),
        key("points", "drawer", Real(&mut p.drawer, AMOUNT), "Opening a drawer, in points"),
        key("points", "loot", Real(&mut p.loot, AMOUNT), "Picking something up, in points"),

        key("rooms", "required", Flag(&mut r.required), "Whether a raid without rooms is a mistake"),
        key("rooms", "reenter_after", Real(&mut r.reenter_after, AMOUNT), "Seconds before an entry scores again"),
        key("rooms", "forget", Real(&mut r.forget, AMOUNT), "Points that an unused room loses in a raid"),
        key("rooms", "keep_share", Real(&mut r.keep_share, SHARE), "Share of its weight that it keeps at least"),
        key("rooms", "prune_below", Real(&mut r.prune_below, AMOUNT), "Points under which an aged record is dropped"),
        key("rooms", "tolerance", Real(&mut r.tolerance, AMOUNT), "Metres within which a room is a remembered one"),
        key("rooms", "attenuation", Real(&mut r.attenuation, AMOUNT), "Points an inferred weight loses per link"),
        key("rooms", "route_rooms", Whole(&mut r.route_rooms, POSITIVE_COUNT), "Rooms on an adapted route"),

        key("adaptive", "target", Real(&mut a.target, Limits(0.01, 0.99)), "Share of raids that the player should win"),
        key("adaptive", "slope", Real(&mut a.slope, Limits(0.01, 10.0)), "Log-odds of winning that one level takes"),
        key("adaptive", "start_level", Real(&mut a.start_level, LEVEL), "Base level of a new game"),
        key("adaptive", "min_level", Real(&mut a.min_level, LEVEL), "Lowest base level"),
        key("adaptive", "max_level", Real(&mut a.max_level, LEVEL), "Highest base level; equal bounds freeze it"),
        key("adaptive", "start_variance", Real(&mut a.start_variance, MODEST), "Variance of the first skill estimate"),
        key("adaptive", "drift", Real(&mut a.drift, MODEST), "Variance added each raid; more reacts faster"),
        key("adaptive", "skill_margin", Real(&mut a.skill_margin, MODEST), "Log-odds of skill kept beyond the bounds"),
        key("adaptive", "dead_band", Real(&mut a.dead_band, LEVELS), "Levels of error that are left alone"),
        key("adaptive", "max_step", Real(&mut a.max_step, LEVELS), "Most levels moved in a raid"),
        key("adaptive", "early_step", Real(&mut a.early_step, LEVELS), "Most levels moved in an early raid"),
        key("adaptive", "early_raids", Whole(&mut a.early_raids, AMOUNT), "Raids that count as early"),
        key("adaptive", "loss_step", Real(&mut a.loss_step, LEVELS), "Fewest levels that a loss takes off"),
        key("adaptive", "heat_gain", Real(&mut a.heat_gain, MODEST), "Heat a location gains by an escape from it"),
        key("adaptive", "heat_cooling", Real(&mut a.heat_cooling, MODEST), "Heat it loses for a raid elsewhere"),
        key("adaptive", "heat_surcharge", Real(&mut a.heat_surcharge, LEVELS), "Levels added per unit of heat above 0"),
        key("adaptive", "history", Whole(&mut a.history, Limits(1.0, 1000.0)), "Raids that make up the usual haul"),
        key("adaptive", "light_share", Real(&mut a.light_share, SHARE), "Share of the median haul that is a light bag"),
        key("adaptive", "light_weight", Real(&mut a.light_weight, SHARE), "What a raid with a light bag counts for"),
        key("adaptive", "exempt_level", Real(&mut a.exempt_level, Limits(-100.0, -0.01)), "Base level at which heat and light bags stop mattering"),
        key("adaptive", "reward_per_level", Real(&mut a.reward_per_level, Limits(0.0, 0.33)), "Reward gained per base level"),
        key("adaptive", "orders", Flag(&mut a.orders), "Whether orders follow takings and stock, not rank"),
        key("adaptive", "order_takings", Real(&mut a.order_takings, MODEST), "Share of expected takings ordered"),
        key("adaptive", "order_stock", Real(&mut a.order_stock, MODEST), "Share of the stock ordered"),
        key("adaptive", "order_min", Real(&mut a.order_min, MODEST), "Smallest order, as a factor on the last"),
        key("adaptive", "order_max", Real(&mut a.order_max, MODEST), "Largest order, as a factor on the last"),
        key("adaptive", "routes", Flag(&mut a.routes), "Whether regular guards get new routes each raid"),
        key("adaptive", "route_weight_share", Real(&mut a.route_weight_share, SHARE), "Share of the draw by weight, not staleness"),
        key("adaptive", "assist_delay", Real(&mut a.assist_delay, MODEST), "Factor on both delays at level -3"),
        key("adaptive", "assist_speed", Real(&mut a.assist_speed, MODEST), "Factor on speed at level -3"),
        key("adaptive", "assist_sight", Real(&mut a.assist_sight, MODEST), "Factor on sight_range at level -3"),
        key("adaptive", "assist_sense", Real(&mut a.assist_sense, MODEST), "Factor on sense_radius at level -3"),

        key("pacing", "enabled", Flag(&mut c.enabled), "Whether adaptive gives any directive but hold"),
        key("pacing", "seen_gain", Real(&mut c.seen_gain, MODEST), "Intensity gained per second while seen"),
        key("pacing", "near_gain", Real(&mut c.near_gain, MODEST), "Intensity gained per second beside a guard"),
        key("pacing", "near_distance", Real(&mut c.near_distance, AMOUNT), "Metres at which a guard adds none"),
        key("pacing", "decay", Real(&mut c.decay, MODEST), "Intensity lost per quiet second"),
        key("pacing", "peak", Real(&mut c.peak, SHARE), "Intensity that ends build"),
        key("pacing", "faded", Real(&mut c.faded, SHARE), "Intensity that ends fade"),
        key("pacing", "sustain_min", Real(&mut c.sustain_min, AMOUNT), "Fewest seconds of sustain"),
        key("pacing", "sustain_max", Real(&mut c.sustain_max, AMOUNT), "Most seconds of sustain"),
        key("pacing", "relax_min", Real(&mut c.relax_min, AMOUNT), "Fewest seconds of relax"),
        key("pacing", "relax_max", Real(&mut c.relax_max, AMOUNT), "Most seconds of relax"),
        key("pacing", "dull_below", Real(&mut c.dull_below, SHARE), "Intensity under which a raid is dull"),
        key("pacing", "press_after", Real(&mut c.press_after, AMOUNT), "Dull seconds before a guard is sent near"),
    ]
}
