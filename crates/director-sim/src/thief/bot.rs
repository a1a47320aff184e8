//! A simulated player between raids: where to go, what to buy, and what it remembers.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::hazard::Lore;
use super::planner::Planner;
use super::traits::{Throw, Traits, Travel};
use crate::campaign::Campaign;
use crate::chance::{Stream, generator};
use crate::persona::Persona;
use crate::world::rules::SITES;

/// The share of its opinion of a location that the latest raid there makes up.
const RECENCY: f64 = 0.3;
/// How much each point of vigilance puts it off a location.
const WARINESS: f64 = 0.3;
/// The hoarder buys nothing after this many raids.
const HOARDER_SHOPS_UNTIL: usize = 12;
const THROWS_EVERY: usize = 4;

/// A persona playing one campaign.
pub struct Bot {
    traits: Traits,
    seed: u64,
    lore: [Lore; SITES.len()],
    planner: Option<Planner>,
}

impl Bot {
    /// A player with no experience. The seed decides its whims.
    pub fn new(persona: Persona, seed: u64) -> Self {
        Self::with_traits(Traits::of(persona), seed)
    }

    pub(crate) fn with_traits(traits: Traits, seed: u64) -> Self {
        Self { traits, seed, lore: Default::default(), planner: None }
    }

    /// Plays the rest of the campaign.
    pub fn play(&mut self, campaign: &mut Campaign) {
        while self.advance(campaign) {}
    }

    /// Plays one step of the raid under way, or else shops and starts the next. Returns false, having done nothing,
    /// once the campaign is over. It can take over a raid that a person began.
    pub fn advance(&mut self, campaign: &mut Campaign) -> bool {
        if campaign.is_over() {
            return false;
        }
        campaign.hacking = self.traits.hacking;
        let number = campaign.raids().len();
        let Some(raid) = campaign.raid.as_mut().filter(|raid| raid.ending.is_none()) else {
            self.shop(campaign);
            campaign.start_at(self.choose_site(campaign, &mut generator(self.seed, Stream::Player, 2 * number as u64)));
            return true;
        };
        let mut senses = raid.senses();
        let lore = &mut self.lore[senses.site()];
        let planner = match &mut self.planner {
            Some(planner) if planner.raid_number == number => planner,
            stale => {
                let throws = if (number + 1).is_multiple_of(THROWS_EVERY) { self.traits.throws } else { Throw::Never };
                let whims = generator(self.seed, Stream::Player, 2 * number as u64 + 1);
                stale.insert(Planner::new(Traits { throws, ..self.traits }, number, lore, &senses, whims))
            }
        };
        let input = planner.decide(&mut senses);
        if campaign.step(input).is_some() && self.traits.learns {
            planner.hazards.teach(lore);
        }
        true
    }

    fn shop(&self, campaign: &mut Campaign) {
        let reserve = match self.traits.hoards {
            true if campaign.raids().len() > HOARDER_SHOPS_UNTIL => return,
            true => 0.0,
            false => campaign.order().sum as f64,
        };
        while let Some(cheapest) = campaign.upgrades().into_iter().min_by(|a, b| a.price.total_cmp(&b.price)) {
            if campaign.stock() - cheapest.price < reserve || campaign.buy(cheapest.kind).is_err() {
                return;
            }
        }
    }

    fn choose_site(&self, campaign: &Campaign, whims: &mut Pcg32) -> usize {
        let raids = campaign.raids();
        match self.traits.travel {
            Travel::Stay(site) => return site,
            Travel::ByTakings if raids.len() >= SITES.len() => {}
            _ => return raids.len() % SITES.len(),
        }
        // Every location starts from the player's overall mean, so one bad night does not rule it out for good.
        let usual = crate::metrics::mean(raids.iter().map(|raid| raid.takings));
        let appeal: Vec<_> = (campaign.locations().iter().enumerate())
            .map(|(site, location)| {
                let there = raids.iter().filter(|raid| raid.location == location.name);
                let opinion = there.fold(usual, |opinion, raid| opinion + RECENCY * (raid.takings - opinion));
                (site, opinion * opinion / (1.0 + WARINESS * f64::from(location.vigilance)))
            })
            .collect();
        match appeal.choose_weighted(whims, |&(_, appeal)| appeal) {
            Ok(&(site, _)) => site,
            Err(_) => whims.random_range(0..SITES.len()),
        }
    }
}
