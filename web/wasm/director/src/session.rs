//! A campaign that a person plays, or watches a persona play.

use minmaxer_director::{Debrief, InputError, Order, Policy, RaidPlan};
use minmaxer_director_sim::{Bot, Campaign, Frame, Gait, Input, Intent, Persona, RaidMap};
use minmaxer_director_sim::{Location, OrderRecord, RAIDS, RaidRecord, Upgrade};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::errand::{Aim, Errand};

/// Everything that decides a campaign. With a person's deeds so far, it is their save.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Script {
    config: String,
    #[tsify(type = "sim.Policy")]
    policy: Policy,
    seed: u32,
    #[tsify(type = "unknown[]")]
    deeds: Vec<Deed>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Deed {
    Buy(String),
    Raid(String),
    /// The same input so many times running.
    Steps(Input, u32),
}

/// The keys that are held.
#[derive(Deserialize, Tsify)]
pub struct Steering {
    heading: [i32; 2],
    #[tsify(type = "sim.Gait")]
    gait: Gait,
}

/// What changes at every step.
#[derive(Serialize, Tsify)]
pub struct Moment {
    #[tsify(type = "sim.Frame | null")]
    frame: Option<Frame>,
    /// For each guard, the tiles where it would detect the player.
    watched: Vec<Vec<[i32; 2]>>,
    /// Where the player is bound.
    goal: Option<[i32; 2]>,
}

/// What changes only as a raid starts or ends, or between raids.
#[derive(Serialize, Tsify)]
pub struct Overview {
    in_raid: bool,
    length: usize,
    stock: f64,
    #[tsify(type = "sim.RaidMap | null")]
    map: Option<RaidMap>,
    #[tsify(type = "sim.RaidPlan | null")]
    plan: Option<RaidPlan>,
    #[tsify(type = "sim.Debrief | null")]
    debrief: Option<Debrief>,
    #[tsify(type = "sim.Order")]
    order: Order,
    #[tsify(type = "sim.Location[]")]
    locations: Vec<Location>,
    #[tsify(type = "sim.Upgrade[]")]
    upgrades: Vec<Upgrade>,
    #[tsify(type = "sim.RaidRecord[]")]
    raids: Vec<RaidRecord>,
    #[tsify(type = "sim.OrderRecord[]")]
    orders: Vec<OrderRecord>,
}

/// A campaign under way.
#[wasm_bindgen]
pub struct Session {
    script: Script,
    campaign: Campaign,
    bot: Option<Bot>,
    errand: Option<Errand>,
}

#[wasm_bindgen]
impl Session {
    /// Starts a campaign for a persona, or else for a person. Their deeds are done again for as long as they fit.
    #[wasm_bindgen(constructor)]
    pub fn new(script: Ts<Script>, persona: Option<String>) -> Result<Session, JsError> {
        let mut script = script.to_rust()?;
        let (deeds, seed) = (std::mem::take(&mut script.deeds), script.seed.into());
        let campaign = Campaign::new(&crate::game(script.config.as_bytes(), Some(script.policy))?, seed);
        let named = |name: String| Persona::ALL.iter().find(|persona| persona.name() == name);
        let persona = persona.map(|name| named(name).ok_or_else(|| JsError::new("there is no such persona")));
        let bot = persona.transpose()?.map(|&persona| Bot::new(persona, seed));
        let mut session = Self { script, campaign, bot, errand: None };
        for deed in deeds {
            if session.perform(deed).is_err() {
                break;
            }
        }
        Ok(session)
    }

    fn perform(&mut self, deed: Deed) -> Result<(), InputError> {
        match &deed {
            Deed::Buy(kind) => self.campaign.buy(kind)?,
            Deed::Raid(location) => self.campaign.start_raid(location)?,
            &Deed::Steps(input, count) => {
                (0..count).find(|_| !self.play(input));
                return Ok(());
            }
        }
        self.errand = None;
        self.script.deeds.push(deed);
        Ok(())
    }

    /// Returns whether there was a raid to play the step in.
    fn play(&mut self, input: Input) -> bool {
        if !self.campaign.in_raid() {
            return false;
        }
        self.campaign.step(input);
        match self.script.deeds.last_mut() {
            Some(Deed::Steps(last, count)) if *last == input => *count += 1,
            _ => self.script.deeds.push(Deed::Steps(input, 1)),
        }
        true
    }

    /// Buys an upgrade.
    pub fn buy(&mut self, kind: String) -> Result<(), JsError> {
        Ok(self.perform(Deed::Buy(kind))?)
    }

    /// Starts a raid.
    pub fn raid(&mut self, location: String) -> Result<(), JsError> {
        Ok(self.perform(Deed::Raid(location))?)
    }

    /// Sends the person on an errand, which lasts until it is done or they steer by hand.
    pub fn aim(&mut self, aim: Ts<Aim>) -> Result<(), JsError> {
        let aim = aim.to_rust()?;
        let raid = self.campaign.map().zip(self.campaign.frame());
        self.errand = raid.and_then(|(map, frame)| Errand::of(aim, &map, &frame));
        Ok(())
    }

    /// Plays some steps, but not past the end of a raid. A persona who is between raids only starts the next.
    pub fn step(&mut self, steps: u32, steering: Ts<Steering>) -> Result<(), JsError> {
        let Steering { heading, gait } = steering.to_rust()?;
        let (was_in_raid, map) = (self.campaign.in_raid(), self.campaign.map());
        for _ in 0..steps {
            if let Some(bot) = &mut self.bot {
                bot.advance(&mut self.campaign);
            } else {
                let intent = self.intent(heading, map.as_ref());
                self.play(Input::new(intent, gait));
            }
            if !(was_in_raid && self.campaign.in_raid()) {
                break;
            }
        }
        Ok(())
    }

    fn intent(&mut self, heading: [i32; 2], map: Option<&RaidMap>) -> Intent {
        let errand = self.errand.take();
        if heading != [0, 0] {
            return Intent::Heading(heading);
        }
        let intent = errand.and_then(|errand| errand.intent(map?, &self.campaign.frame()?));
        self.errand = intent.and(errand);
        intent.unwrap_or(Intent::Wait)
    }

    /// Lets a persona play on until so many raids are finished.
    pub fn skip(&mut self, raids: usize) {
        let Some(bot) = &mut self.bot else { return };
        while self.campaign.raids().len() < raids && bot.advance(&mut self.campaign) {}
    }

    /// The present step.
    pub fn moment(&self) -> Result<Ts<Moment>, JsError> {
        let goal = self.errand.and_then(|errand| Some(errand.place(&self.campaign.map()?)));
        Ok(Moment { frame: self.campaign.frame(), watched: self.campaign.watched(), goal }.into_ts()?)
    }

    /// The campaign so far.
    pub fn overview(&self) -> Result<Ts<Overview>, JsError> {
        let campaign = &self.campaign;
        let overview = Overview {
            in_raid: campaign.in_raid(),
            length: RAIDS,
            stock: campaign.stock(),
            map: campaign.map(),
            plan: campaign.plan().cloned(),
            debrief: campaign.debrief().cloned(),
            order: campaign.order().clone(),
            locations: campaign.locations(),
            upgrades: campaign.upgrades(),
            raids: campaign.raids().to_vec(),
            orders: campaign.orders().to_vec(),
        };
        Ok(overview.into_ts()?)
    }

    /// What would bring a new session to this point.
    pub fn script(&self) -> Result<Ts<Script>, JsError> {
        Ok(Ts::from_rust(&self.script)?)
    }
}
