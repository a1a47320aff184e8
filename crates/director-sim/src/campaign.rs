//! A campaign: raids, the orders that they must meet, and the upgrades that the surplus buys.

use std::sync::Arc;

use minmaxer_director::{Config, Debrief, Director, Event, InputError, Order, Outcome, RaidPlan};
use minmaxer_text::{did_you_mean, fold, quote};
use serde::Serialize;

use crate::chance::{Stream, derive, generator};
use crate::grid::Plan;
use crate::wire::Wire;
use crate::world::rules::{Kit, RAIDS_PER_ORDER, SITES, TOOLS};
use crate::world::{Briefing, Ending, Frame, Input, Raid, RaidMap, generate};
use crate::{Level, Metrics};

/// The raids in a campaign.
pub const RAIDS: usize = 40;

/// The most attempts to add a guard that a simulated config may have.
const MOST_EXTRA_GUARDS: f64 = 100.0;

/// What to play: a checked config, and either generated maps or an imported level.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) config: Config,
    pub(crate) plan: Option<Arc<Plan>>,
}

impl Game {
    /// The heist on generated maps.
    ///
    /// # Errors
    /// If the config is out of its limits, or has no parameters that the heist's guards obey.
    pub fn new(config: Config) -> Result<Self, InputError> {
        Director::new(config.clone())?;
        if !config.heist_params {
            return Err(InputError::new("the simulated game is the heist, and needs `heist_params = true`"));
        }
        let attempts = config.params.iter().filter(|param| param.name == "extra_attempts");
        if attempts.flat_map(|param| param.values).any(|attempts| attempts > MOST_EXTRA_GUARDS) {
            return Err(InputError::new(format!(
                "the simulator takes `params.extra_attempts` up to {MOST_EXTRA_GUARDS}"
            )));
        }
        Ok(Self { config, plan: None })
    }

    /// Plays every location on this level instead, with guards in proportion to its rooms.
    ///
    /// # Errors
    /// If the level is too big to simulate.
    pub fn on_level(self, level: &Level) -> Result<Self, InputError> {
        Ok(Self { plan: Some(Arc::new(level.playable()?)), ..self })
    }
}

/// A location to choose from.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RaidRecord {
    /// Where it was.
    pub location: &'static str,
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
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    wire: Wire,
    level: Option<Arc<Plan>>,
    seed: u64,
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
        Self::start(game, seed, None)
    }

    /// As [`new`](Self::new), and keeps every event sent to the director for [`events`](Self::events).
    pub fn logged(game: &Game, seed: u64) -> Self {
        Self::start(game, seed, Some(Vec::new()))
    }

    fn start(game: &Game, seed: u64, log: Option<Vec<Event>>) -> Self {
        let mut config = game.config.clone();
        config.seed = config.seed.wrapping_add(seed);
        let mut wire = Wire { director: Director::new(config).expect("a game's config has been checked"), log };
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
        let (guards, [least, most]) = (SITES[site].guards, SITES[site].rooms);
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
        let site = SITES.iter().position(|site| site.name == fold(location)).ok_or_else(|| {
            let hint = did_you_mean(location, SITES.iter().map(|site| site.name));
            InputError::new(format!("there is no location {}{hint}", quote(location)))
        })?;
        self.start_at(site);
        Ok(())
    }

    pub(crate) fn start_at(&mut self, site: usize) {
        let (seed, number) = (self.seed, self.raids.len() as u64);
        let plan = self.level.clone().unwrap_or_else(|| {
            let mut core = generator(seed, Stream::Site, site as u64);
            let mut fresh = generator(derive(seed, Stream::Map, number), Stream::Site, site as u64);
            Arc::new(generate(&SITES[site], &mut core, &mut fresh))
        });
        let Self { kit, hacking, .. } = *self;
        let briefing = Briefing { seed, number, site, plan, guards: self.guards_at(site), kit, hacking };
        let (raid, plan) = Raid::start(briefing, &mut self.wire);
        (self.raid, self.plan, self.debrief) = (Some(raid), Some(plan), None);
    }

    /// Plays a quarter of a second, and returns the ending if that ends the raid. Between raids it does nothing.
    pub fn step(&mut self, input: Input) -> Option<Ending> {
        let raid = self.raid.as_mut().filter(|raid| raid.ending.is_none())?;
        raid.step(input, &mut self.wire);
        let (ending, plan) = raid.ending.zip(self.plan.as_ref())?;
        let end = raid.end_event(ending);
        let takings = if ending == Ending::Exit { end.carried } else { 0.0 };
        self.raids.push(RaidRecord {
            location: SITES[raid.site].name,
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
        self.debrief = Some(self.wire.end_raid(end));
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
        Metrics::of(self)
    }

    /// Every event sent to the director, if the campaign is [`logged`](Self::logged).
    pub fn events(&self) -> &[Event] {
        self.wire.log.as_deref().unwrap_or_default()
    }
}
