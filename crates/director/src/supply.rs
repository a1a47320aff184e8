//! What a crate or a fallen enemy should hold.

use serde::{Serialize, Serializer};

use crate::config::{Config, Policy};
use crate::event::Amounts;
use crate::number::Short;
use crate::team::Player;
use crate::why::Why;

/// A gift takes the place of the game's own roll, so one under this share of the offer may do more harm than good.
const WORTH_GIVING: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Off,
    Unknown,
    Stocked,
    Lasts,
    Unhurt,
    Outclassed,
    OverBudget,
    Short,
}

/// The decision on one resource that was on offer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gift {
    /// Its place among the config's resources.
    resource: usize,
    verdict: Verdict,
    offer: f64,
    have: f64,
    forecast: f64,
    budget: f64,
    amount: f64,
}

/// The answer to a supply. It borrows from the director, and allocates only if you ask [`why`](Self::why).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gifts<'a> {
    gifts: &'a [Gift],
    config: &'a Config,
}

/// Decides on each offer, and charges the gifts to the player's budget. `is_outclassing` says that the player wins
/// too often even at the highest level, and so needs no healing.
pub(crate) fn decide<'a>(
    player: &mut Player,
    offers: Amounts<'_>,
    is_outclassing: bool,
    config: &'a Config,
    gifts: &'a mut Vec<Gift>,
) -> Gifts<'a> {
    let rule = &config.supplies;
    gifts.clear();
    for (index, (name, resource)) in config.resources.iter().enumerate() {
        let Some(&(_, offer)) = offers.iter().find(|(offered, _)| offered == name) else { continue };
        let is_unhurt = resource.restores.as_ref().is_some_and(|restored| {
            let mut stocks = player.stocks.iter().zip(config.resources.values());
            stocks.any(|(stock, it)| stock.resource == *restored && stock.amount >= Some(rule.stocked * it.full))
        });
        let stock = &mut player.stocks[index];
        let have = stock.amount.unwrap_or(resource.full);
        let room = rule.stocked * resource.full - have;
        let budget = stock.budget(resource, rule);
        let need = (rule.low * resource.full + stock.recent_use).min(resource.full) - have;
        let affordable = budget.min(room.max(need)).max(0.0);
        let is_counted = offer.fract() == 0.0 && resource.full.fract() == 0.0 && resource.full > 1.0;
        let amount = offer.min(if is_counted { affordable.round() } else { affordable });
        let verdict = if config.policy != Policy::Adaptive || !rule.enabled {
            Verdict::Off
        } else if stock.amount.is_none() {
            Verdict::Unknown
        } else if room <= 0.0 {
            Verdict::Stocked
        } else if have - stock.recent_use >= rule.low * resource.full {
            Verdict::Lasts
        } else if is_unhurt {
            Verdict::Unhurt
        } else if is_outclassing && !resource.is_ammunition() {
            Verdict::Outclassed
        } else if amount == 0.0 || (have >= rule.low * resource.full && amount < WORTH_GIVING * offer) {
            Verdict::OverBudget
        } else {
            Verdict::Short
        };
        let amount = if verdict == Verdict::Short { amount } else { 0.0 };
        gifts.push(Gift { resource: index, verdict, offer, have, forecast: stock.recent_use, budget, amount });
        stock.charge(amount, resource, rule);
    }
    Gifts { gifts, config }
}

impl<'a> Gifts<'a> {
    /// Each resource to put in, and how much of it. Roll as usual for any that is not here.
    pub fn iter(self) -> impl Iterator<Item = (&'a str, f64)> {
        self.gifts.iter().filter(|gift| gift.amount > 0.0).map(move |gift| (self.name(gift), gift.amount))
    }

    /// How much of a resource to put in, or `None` to roll as usual.
    pub fn give(self, resource: &str) -> Option<f64> {
        self.iter().find(|&(name, _)| name == resource).map(|(_, amount)| amount)
    }

    /// Whether everything is to be rolled as usual.
    pub fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }

    /// A reason for each resource that was on offer.
    pub fn why(self) -> Vec<Why> {
        if self.gifts.is_empty() {
            return vec![Why::new("supply.none", "Nothing was on offer.", &[])];
        }
        self.gifts.iter().map(|gift| self.explain(gift)).collect()
    }

    fn name(self, gift: &Gift) -> &'a str {
        self.config.resources.get_index(gift.resource).map_or("", |(name, _)| name)
    }

    fn explain(self, gift: &Gift) -> Why {
        let name = self.name(gift);
        let have = Short(gift.have);
        let forecast = Short(gift.forecast.round());
        let (rule, text) = match gift.verdict {
            Verdict::Off => ("supply.off", format!("Supplies are off, so {name} is rolled as usual.")),
            Verdict::Unknown => ("supply.unknown", format!("The game has not said how much {name} the player has.")),
            Verdict::Stocked => ("supply.stocked", format!("The player is well stocked, with {have} {name}.")),
            Verdict::Lasts => ("supply.lasts", format!("The player's {have} {name} will last at the present rate.")),
            Verdict::Unhurt => ("supply.unhurt", format!("The player is not hurt, and so needs no {name}.")),
            Verdict::Outclassed => {
                ("supply.outclassed", format!("The player wins easily at the highest level, and so gets no {name}."))
            }
            Verdict::OverBudget => {
                ("supply.budget", format!("The player has {have} {name}, but the budget allows no more for now."))
            }
            Verdict::Short => {
                let amount = Short(gift.amount);
                ("supply.give", format!("The player has {have} {name} and will soon use {forecast}, so gets {amount}."))
            }
        };
        let full = self.config.resources[gift.resource].full;
        let values = [
            ("have", gift.have),
            ("forecast", gift.forecast),
            ("low", self.config.supplies.low * full),
            ("stocked", self.config.supplies.stocked * full),
            ("budget", gift.budget),
            ("offer", gift.offer),
            ("give", gift.amount),
        ];
        Why::new(rule, text, &values).naming("resource", name)
    }
}

impl Serialize for Gifts<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            #[serde(with = "tuple_vec_map")]
            give: Vec<(&'a str, serde_json::Value)>,
            why: Vec<Why>,
        }
        // A count of rounds is written as one, for the sake of games that read it into an integer.
        let spelt = |amount: f64| if amount.fract() == 0.0 { (amount as u64).into() } else { amount.into() };
        let give = self.iter().map(|(name, amount)| (name, spelt(amount))).collect();
        Fields { give, why: self.why() }.serialize(serializer)
    }
}
