//! Rank, and the sums that the player must bring in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::config::{Config, Policy};
use crate::decision::Order;
use crate::dice::Dice;
use crate::number::{Short, finite};
use crate::why::Why;

/// The rank that each kind adds. A saved level that the config no longer has counts as the nearest that it has.
fn equipment_ranks<'a>(config: &'a Config, levels: &'a BTreeMap<String, u64>) -> impl Iterator<Item = f64> + 'a {
    config.equipment.iter().filter(|_| matches!(config.policy, Policy::Paper | Policy::Adaptive)).map(
        |(kind, table)| {
            let level =
                levels.get(kind).map_or(table.first_level, |&level| level.clamp(table.first_level, table.last_level()));
            table.rank[(level - table.first_level) as usize]
        },
    )
}

pub(crate) fn rank(config: &Config, levels: &BTreeMap<String, u64>) -> f64 {
    finite(config.orders.base_rank + equipment_ranks(config, levels).sum::<f64>())
}

/// The orders issued so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ledger {
    pub issued: u64,
    /// That of the last order.
    pub multiplier: f64,
}

/// What is known of the player when an order is due.
pub(crate) struct Means<'a> {
    pub equipment: &'a BTreeMap<String, u64>,
    pub mean_takings: f64,
    pub raids: u32,
    pub stock: f64,
}

impl Ledger {
    pub fn issue(&mut self, config: &Config, means: &Means<'_>, dice: &mut Dice) -> Order {
        let rank = rank(config, means.equipment);
        let base_sum = config.orders.base_sum as f64;
        let values = [("base_rank", config.orders.base_rank), ("rank", rank)];
        let rank_why = Why::new("order.rank", format!("The player's rank is {}.", Short(rank)), &values)
            .listing("equipment", equipment_ranks(config, means.equipment).collect());
        let (noise, multiplier, why) = if self.issued == 0 {
            (0.0, 1.0, Why::new("order.first", "The first order is the base sum.", &[("base_sum", base_sum)]))
        } else if config.policy == Policy::Adaptive && config.adaptive.orders {
            let (sum, why) = self.by_means(config, means);
            (0.0, sum / base_sum, why)
        } else {
            let noise = dice.between(-config.orders.noise, config.orders.noise) + 0.0;
            let text = format!("The multiplier grows by the rank, {}, and {} of noise.", Short(rank), Short(noise));
            let values = [("previous", self.multiplier), ("rank", rank), ("noise", noise), ("base_sum", base_sum)];
            (noise, finite(self.multiplier + rank + noise).max(1.0), Why::new("order.by_rank", text, &values))
        };
        *self = Self { issued: self.issued.saturating_add(1), multiplier };
        let sum = (base_sum * multiplier).round() as u64;
        Order { number: self.issued, rank, noise, multiplier, sum, why: vec![rank_why, why] }
    }

    fn by_means(&self, config: &Config, means: &Means<'_>) -> (f64, Why) {
        let rule = &config.adaptive;
        let previous = (config.orders.base_sum as f64 * self.multiplier).round().min(u64::MAX as f64);
        let raids = f64::from(means.raids);
        let wanted = rule.order_takings * raids * means.mean_takings + rule.order_stock * means.stock;
        let sum =
            wanted.clamp(rule.order_min * previous, rule.order_max * previous).round().clamp(1.0, u64::MAX as f64);
        let text = format!(
            "Takings of {} a raid and a stock of {} call for {}; after an order of {previous}, it is {sum}.",
            Short(means.mean_takings.round()),
            Short(means.stock.round()),
            Short(wanted.round()),
        );
        let values = [
            ("order_takings", rule.order_takings),
            ("raids", raids),
            ("mean_takings", means.mean_takings),
            ("order_stock", rule.order_stock),
            ("stock", means.stock),
            ("previous", previous),
            ("order_min", rule.order_min),
            ("order_max", rule.order_max),
        ];
        (sum, Why::new("order.by_means", text, &values))
    }
}
