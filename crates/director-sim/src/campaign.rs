//! A campaign: raids, the orders that they must meet, and the upgrades that the surplus buys.

use std::sync::Arc;

use minmaxer_director::{Debrief, Director, InputError, Order, Outcome, RaidPlan};
use minmaxer_text::{canonical, did_you_mean, message, quote};
use serde::{Deserialize, Serialize};

use crate::chance::{Stream, derive, generator};
use crate::game::Game;
use crate::grid::Plan;
use crate::metrics::{Metrics, WARM_UP, flow_share, mean, reversals, share};
use crate::wire::Wire;
use crate::world::rules::{Kit, RAIDS_PER_ORDER, SITES, TOOLS};
use crate::world::{Briefing, Ending, Frame, Input, Raid, RaidMap, generate};

/// The raids in a campaign.
pub const RAIDS: usize = 40;

/// A location to choose from.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Location {
    /// Its name.
    pub name: &'static str,
    /// How wary it is now.
    pub vigilance: u8,
    /// Its regular guards.
    pub guards: u32,
}

/// The next level of a kind of equipment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Upgrade {
    /// The kind.
    pub kind: &'static str,
    /// The level on offer.
    pub level: u64,
    /// Its price.
    pub price: f64,
}

/// A finished raid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RaidRecord {
    /// Where it was.
    pub location: String,
    /// The level played.
    pub level: f64,
    /// How it ended, as the director was told.
    pub outcome: Outcome,
    /// Whether the alarm went off.
    pub alarm: bool,
    /// The value brought home.
    pub takings: f64,
    /// How long it took.
    pub seconds: f64,
    /// What on the grid ended it.
    pub ending: Ending,
    /// The level before the location's surcharge.
    pub base_level: f64,
    /// The vigilance at its start.
    pub vigilance: u8,
    /// For each guard, the rooms of its adapted route. Empty for a guard on the game's own route.
    pub patrols: Vec<Vec<String>>,
}

/// An order that has fallen due.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct OrderRecord {
    /// What was asked for.
    pub sum: u64,
    /// Whether the stock covered it. If not, it took all there was, and play went on.
    pub met: bool,
    /// The stock when it fell due, before paying.
    pub stock: f64,
    /// The player's rank when it was issued.
    pub rank: f64,
}

/// One player's game, advanced by a [`Bot`](crate::Bot) or by a person's input.
pub struct Campaign {
    pub(crate) raid: Option<Raid>,
    /// The player's log-odds on a lock, beyond their tools'.
    pub(crate) hacking: f64,
    pub(crate) wire: Wire,
    pub(crate) seed: u64,
    level: Option<Arc<Plan>>,
    kit: Kit,
    stock: f64,
    order: Order,
    plan: Option<RaidPlan>,
    debrief: Option<Debrief>,
    raids: Vec<RaidRecord>,
    orders: Vec<OrderRecord>,
}

impl Campaign {
    /// Starts a campaign, with its first order open. The seed decides the maps, the loot and the director's draws.
    pub fn new(game: &Game, seed: u64) -> Self {
        Self::start(game, seed, false)
    }

    /// As [`new`](Self::new), and keeps the [`log`](Self::log).
    pub fn logged(game: &Game, seed: u64) -> Self {
        Self::start(game, seed, true)
    }

    fn start(game: &Game, seed: u64, is_logged: bool) -> Self {
        let mut wire = game.connect(seed, is_logged);
        Self {
            raid: None,
            hacking: 0.0,
            order: wire.order(RAIDS_PER_ORDER as u32, 0.0),
            wire,
            level: game.plan.clone(),
            seed,
            kit: Kit::default(),
            stock: 0.0,
            plan: None,
            debrief: None,
            raids: Vec::new(),
            orders: Vec::new(),
        }
    }

    /// Whether a raid is under way.
    pub fn in_raid(&self) -> bool {
        self.raid.as_ref().is_some_and(|raid| raid.ending.is_none())
    }

    /// Whether all [`RAIDS`] raids have been played.
    pub fn is_over(&self) -> bool {
        self.raids.len() >= RAIDS
    }

    /// The locations.
    pub fn locations(&self) -> Vec<Location> {
        let vigilance = self.wire.director.status().vigilance;
        let location = |site: usize| {
            let name = SITES[site].name;
            Location { name, vigilance: vigilance.get(name).copied().unwrap_or(0), guards: self.guards_at(site) }
        };
        (0..SITES.len()).map(location).collect()
    }

    fn guards_at(&self, site: usize) -> u32 {
        let guards = SITES[site].guards;
        let [least, most] = SITES[site].rooms;
        let in_proportion =
            |plan: &Arc<Plan>| f64::from(guards) * plan.rooms.len() as f64 / least.midpoint(most) as f64;
        self.level.as_ref().map_or(guards, |plan| in_proportion(plan).round().max(1.0) as u32)
    }

    /// The upgrades on offer, affordable or not.
    pub fn upgrades(&self) -> Vec<Upgrade> {
        let offers = TOOLS.iter().zip(self.kit.0).filter_map(|(tool, bought)| {
            let price = 1000.0 * f64::from(*tool.prices.get(usize::from(bought))?);
            Some(Upgrade { kind: tool.kind, level: tool.first_level + u64::from(bought) + 1, price })
        });
        offers.collect()
    }

    /// Pays for an upgrade from the stock.
    ///
    /// # Errors
    /// During a raid, or if the upgrade is not on offer or costs more than the stock.
    pub fn buy(&mut self, kind: &str) -> Result<(), InputError> {
        self.check_at_base()?;
        let tool = TOOLS.iter().position(|tool| tool.kind == kind);
        let Some((tool, offer)) = tool.zip(self.upgrades().into_iter().find(|offer| offer.kind == kind)) else {
            return Err(InputError::new(format!("no upgrade of {} is on offer", quote(kind))));
        };
        if offer.price > self.stock {
            return Err(InputError::new(format!(
                "that upgrade costs {}, and the stock is {}",
                offer.price, self.stock
            )));
        }
        self.stock -= offer.price;
        self.kit.0[tool] += 1;
        self.wire.equip(kind, offer.level);
        Ok(())
    }

    fn check_at_base(&self) -> Result<(), InputError> {
        match (self.in_raid(), self.is_over()) {
            (true, _) => Err(InputError::new("a raid is under way")),
            (_, true) => Err(InputError::new("the campaign is over")),
            _ => Ok(()),
        }
    }

    /// Starts a raid on one of the [`locations`](Self::locations).
    ///
    /// # Errors
    /// During a raid, once the campaign is over, or if there is no such location.
    pub fn start_raid(&mut self, location: &str) -> Result<(), InputError> {
        self.check_at_base()?;
        let site = SITES.iter().position(|site| site.name == canonical(location)).ok_or_else(|| {
            let hint = did_you_mean(location, SITES.iter().map(|site| site.name));
            InputError::new(format!("there is no location {}{hint}", quote(location)))
        })?;
        self.start_at(site);
        Ok(())
    }

    pub(crate) fn start_at(&mut self, site: usize) {
        let seed = self.seed;
        let number = self.raids.len() as u64;
        let plan = self.level.clone().unwrap_or_else(|| {
            let mut core = generator(seed, Stream::Site, site as u64);
            let mut fresh = generator(derive(seed, Stream::Map, number), Stream::Site, site as u64);
            Arc::new(generate(&SITES[site], &mut core, &mut fresh))
        });
        let Self { kit, hacking, .. } = *self;
        let briefing = Briefing { seed, number, site, plan, guards: self.guards_at(site), kit, hacking };
        let (raid, plan) = Raid::start(briefing, &mut self.wire);
        self.raid = Some(raid);
        self.plan = Some(plan);
        self.debrief = None;
    }

    /// Plays a quarter of a second, and returns the ending if that ends the raid. Between raids it does nothing.
    pub fn step(&mut self, input: Input) -> Option<Ending> {
        let raid = self.raid.as_mut().filter(|raid| raid.ending.is_none())?;
        raid.step(input, &mut self.wire);
        let (ending, plan) = raid.ending.zip(self.plan.as_ref())?;
        let end = raid.end_event(ending);
        let takings = if ending == Ending::Exit { end.carried } else { 0.0 };
        self.raids.push(RaidRecord {
            location: SITES[raid.site].name.to_owned(),
            level: plan.level,
            outcome: end.outcome,
            alarm: end.alarm,
            takings,
            seconds: raid.seconds(),
            ending,
            base_level: plan.base_level,
            vigilance: plan.vigilance,
            patrols: plan.guards.iter().map(|guard| guard.rooms.clone()).collect(),
        });
        self.debrief = Some(self.wire.end_attempt(end.into()));
        self.stock += takings;
        if self.raids.len().is_multiple_of(RAIDS_PER_ORDER) {
            let Order { sum, rank, .. } = self.order;
            self.orders.push(OrderRecord { sum, met: self.stock >= sum as f64, stock: self.stock, rank });
            self.stock = (self.stock - sum as f64).max(0.0);
            self.order = self.wire.order(RAIDS_PER_ORDER as u32, self.stock);
        }
        Some(ending)
    }

    /// The map of the raid under way, or else of the last one.
    pub fn map(&self) -> Option<RaidMap> {
        self.raid.as_ref().map(Raid::map)
    }

    /// The present moment of the raid under way, or else the end of the last one.
    pub fn frame(&self) -> Option<Frame> {
        self.raid.as_ref().map(Raid::frame)
    }

    /// For each guard of the [`frame`](Self::frame), the tiles on which it would now detect the player, as they stand.
    pub fn watched(&self) -> Vec<Vec<[i32; 2]>> {
        self.raid.as_ref().map(Raid::watched).unwrap_or_default()
    }

    /// The director's decisions and reasons for the raid under way, or else for the last one.
    pub fn plan(&self) -> Option<&RaidPlan> {
        self.plan.as_ref()
    }

    /// What the director made of the raid that has just ended.
    pub fn debrief(&self) -> Option<&Debrief> {
        self.debrief.as_ref()
    }

    /// The raids that are left in which to meet the open order.
    pub fn order_due_in(&self) -> usize {
        RAIDS_PER_ORDER - self.raids.len() % RAIDS_PER_ORDER
    }

    /// The open order. One falls due after every third raid.
    pub fn order(&self) -> &Order {
        &self.order
    }

    /// The value that the player has put by.
    pub fn stock(&self) -> f64 {
        self.stock
    }

    /// The finished raids.
    pub fn raids(&self) -> &[RaidRecord] {
        &self.raids
    }

    /// The orders that have fallen due.
    pub fn orders(&self) -> &[OrderRecord] {
        &self.orders
    }

    /// The measures of the campaign so far.
    pub fn metrics(&self) -> Metrics {
        let counted = self.raids.get(WARM_UP..).unwrap_or_default();
        let escapes: Vec<_> = counted.iter().map(|raid| raid.outcome == Outcome::Escaped).collect();
        let base_levels: Vec<_> = self.raids.iter().map(|raid| raid.base_level).collect();
        Metrics {
            escape_rate: share(escapes.iter().copied()),
            flow_share: flow_share(&escapes),
            reversals: reversals(&base_levels, WARM_UP),
            stock_cover: self.stock / self.order.sum as f64,
            takings: mean(counted.iter().map(|raid| raid.takings)),
            level: mean(counted.iter().map(|raid| raid.level)),
            orders_met: share(self.orders.iter().skip(WARM_UP / RAIDS_PER_ORDER).map(|order| order.met)),
        }
    }

    /// The lines of the playtest log, if the campaign is [`logged`](Self::logged).
    pub fn log(&self) -> &str {
        self.wire.log()
    }

    /// The state between two raids.
    pub(crate) fn progress(&self) -> Progress {
        Progress {
            director: self.wire.director.save(),
            seed: self.seed,
            upgrades: self.kit.0,
            stock: self.stock,
            order: self.order.clone(),
            plan: self.plan.clone(),
            debrief: self.debrief.clone(),
            raids: self.raids.clone(),
            orders: self.orders.clone(),
        }
    }

    pub(crate) fn resume(progress: Progress) -> Result<Self, InputError> {
        let Progress { director, seed, upgrades, stock, order, plan, debrief, raids, orders } = progress;
        let director = Director::resume(&director)?;
        Game::new(director.config().clone())?;
        let is_sound_kit = TOOLS.iter().zip(upgrades).all(|(tool, bought)| usize::from(bought) <= tool.prices.len());
        if !(is_sound_kit && stock >= 0.0 && director.status().vigilance.len() <= SITES.len()) {
            return Err(InputError::new(message!(
                "director_campaign_damaged",
                "the campaign is damaged: it has values that no game can reach"
            )));
        }
        let wire = Wire::new(director, false);
        Ok(Self {
            raid: None,
            hacking: 0.0,
            wire,
            level: None,
            seed,
            kit: Kit(upgrades),
            stock,
            order,
            plan,
            debrief,
            raids,
            orders,
        })
    }
}

/// All that a campaign on generated maps is between two raids.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The director's save, which holds the config.
    director: String,
    seed: u64,
    upgrades: [u8; TOOLS.len()],
    stock: f64,
    order: Order,
    plan: Option<RaidPlan>,
    debrief: Option<Debrief>,
    raids: Vec<RaidRecord>,
    orders: Vec<OrderRecord>,
}
