//! A heist campaign that a person plays, or watches a persona play, and its stored form.

use minmaxer_director::{Config, Debrief, InputError, Order, Policy, RaidPlan};
use minmaxer_text::{json, limits, message};
use serde::{Deserialize, Serialize};

use crate::campaign::{Campaign, Location, OrderRecord, Progress, RAIDS, RaidRecord, Upgrade};
use crate::errand::{Aim, Errand};
use crate::game::{Game, GameKind};
use crate::persona::Persona;
use crate::thief::Bot;
use crate::world::{Frame, Gait, Input, Intent, RaidMap};

const VERSION: u64 = 2;
const SAVE_BYTES: usize = 8 * limits::MIB;

/// The campaign as it stood after the last finished raid, and the moves of the raid under way. A change to the
/// simulator can therefore alter that one raid at most.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Save {
    version: u64,
    progress: Progress,
    /// How the last finished raid ended, to show until the next one starts.
    picture: Option<(RaidMap, Frame)>,
    raid: Option<Moves>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Moves {
    location: String,
    /// Each input, and how many steps running it was given.
    steps: Vec<(Input, u32)>,
}

/// Version 1, which is all that the person did since the campaign began.
#[derive(Deserialize)]
struct Script {
    config: String,
    policy: Policy,
    seed: u64,
    deeds: Vec<Deed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Deed {
    Buy(String),
    Raid(String),
    Steps(Input, u32),
}

/// The keys that are held.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
pub struct Steering {
    /// The direction, or `[0, 0]` to go on with an errand.
    pub heading: [i32; 2],
    /// How to move or stand.
    pub gait: Gait,
}

/// What changes at every step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Moment {
    /// The raid under way, or the end of the last one.
    pub frame: Option<Frame>,
    /// For each guard, the tiles where it would detect the player.
    pub watched: Vec<Vec<[i32; 2]>>,
    /// Where the player is bound.
    pub goal: Option<[i32; 2]>,
}

/// What changes only as a raid starts or ends, or between raids. See [`Campaign`] for the fields.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[allow(missing_docs)]
#[non_exhaustive]
pub struct Overview {
    pub in_raid: bool,
    pub length: usize,
    pub stock: f64,
    pub map: Option<RaidMap>,
    pub plan: Option<RaidPlan>,
    pub debrief: Option<Debrief>,
    pub order: Order,
    pub order_due_in: usize,
    pub locations: Vec<Location>,
    pub upgrades: Vec<Upgrade>,
    pub raids: Vec<RaidRecord>,
    pub orders: Vec<OrderRecord>,
}

/// A heist campaign on generated maps, with what it takes to steer it, show it and save it.
pub struct Playthrough {
    campaign: Campaign,
    bot: Option<Bot>,
    errand: Option<Errand>,
    save: Save,
}

impl Playthrough {
    /// Starts a campaign for a persona, or else for a person.
    ///
    /// # Errors
    /// If the config is not one for the heist.
    pub fn new(config: Config, seed: u64, persona: Option<Persona>) -> Result<Self, InputError> {
        let game = Game::new(config)?;
        if game.kind() != GameKind::Heist {
            return Err(InputError::new(message!(
                "director_not_heist",
                "this config is for the survival game, not the heist"
            )));
        }
        let campaign = Campaign::new(&game, seed);
        let save = Save { version: VERSION, progress: campaign.progress(), picture: None, raid: None };
        Ok(Self { campaign, bot: persona.map(|persona| Bot::new(persona, seed)), errand: None, save })
    }

    /// Goes on from a person's [`save`](Self::save), of this release or an earlier one.
    ///
    /// # Errors
    /// If it is damaged, or from a newer release.
    pub fn load(text: &str) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Heading {
            version: Option<u64>,
        }
        limits::check_size("a campaign", text.len(), SAVE_BYTES)?;
        match json::parse::<Heading>(text)?.version {
            None => Self::act_out(json::parse(text)?),
            // The lenient reader would turn a parameter of 1.0 into a count.
            Some(VERSION) => Self::resume(serde_json::from_str(text).map_err(|error| {
                InputError::new(message!(
                    "director_campaign_damaged",
                    "the campaign is damaged: {cause}",
                    cause = error
                ))
            })?),
            Some(other) => Err(InputError::new(message!(
                "director_campaign_version",
                "the campaign has version {found}, and this release reads {known}",
                found = other,
                known = VERSION
            ))),
        }
    }

    fn resume(mut save: Save) -> Result<Self, InputError> {
        let moves = save.raid.take();
        let at_base = || -> Result<Self, InputError> {
            Ok(Self { campaign: Campaign::resume(save.progress.clone())?, bot: None, errand: None, save: save.clone() })
        };
        let mut resumed = at_base()?;
        let Some(Moves { location, steps }) = moves else { return Ok(resumed) };
        resumed.start_raid(&location)?;
        for (input, count) in steps {
            resumed.play(input, count);
        }
        // Moves that now end the raid were made in another simulator, so the raid starts over.
        if !resumed.campaign.in_raid() {
            resumed = at_base()?;
            resumed.start_raid(&location)?;
        }
        Ok(resumed)
    }

    fn act_out(script: Script) -> Result<Self, InputError> {
        let mut config = Config::from_toml(script.config)?;
        config.policy = script.policy;
        let mut playthrough = Self::new(config, script.seed, None)?;
        for deed in script.deeds {
            match deed {
                Deed::Buy(kind) => playthrough.buy(&kind)?,
                Deed::Raid(location) => playthrough.start_raid(&location)?,
                Deed::Steps(input, count) => playthrough.play(input, count),
            }
        }
        Ok(playthrough)
    }

    /// A person's campaign as JSON, with the raid under way.
    pub fn save(&self) -> String {
        serde_json::to_string(&self.save).expect("a campaign has only string keys")
    }

    /// As [`Campaign::buy`].
    ///
    /// # Errors
    /// As there.
    pub fn buy(&mut self, kind: &str) -> Result<(), InputError> {
        self.campaign.buy(kind)?;
        self.save.progress = self.campaign.progress();
        Ok(())
    }

    /// As [`Campaign::start_raid`].
    ///
    /// # Errors
    /// As there.
    pub fn start_raid(&mut self, location: &str) -> Result<(), InputError> {
        self.campaign.start_raid(location)?;
        self.errand = None;
        self.save.picture = None;
        self.save.raid = Some(Moves { location: location.to_owned(), steps: Vec::new() });
        Ok(())
    }

    /// Gives one input for some steps, but not past the end of the raid.
    fn play(&mut self, input: Input, count: u32) {
        for _ in 0..count {
            let Some(moves) = &mut self.save.raid else { return };
            match moves.steps.last_mut() {
                Some((last, count)) if *last == input => *count += 1,
                _ => moves.steps.push((input, 1)),
            }
            if self.campaign.step(input).is_some() {
                let picture = self.campaign.map().zip(self.campaign.frame());
                self.save = Save { version: VERSION, progress: self.campaign.progress(), picture, raid: None };
            }
        }
    }

    /// Sends the person on an errand, which lasts until it is done or they steer by hand.
    pub fn aim(&mut self, aim: Aim) {
        let raid = self.campaign.map().zip(self.campaign.frame());
        self.errand = raid.and_then(|(map, frame)| Errand::of(aim, &map, &frame));
    }

    /// Plays some steps, but not past the end of a raid. A persona who is between raids only starts the next.
    pub fn step(&mut self, steps: u32, steering: Steering) {
        let was_in_raid = self.campaign.in_raid();
        let map = self.campaign.map();
        for _ in 0..steps {
            if let Some(bot) = &mut self.bot {
                bot.advance(&mut self.campaign);
            } else {
                let intent = self.intent(steering.heading, map.as_ref());
                self.play(Input::new(intent, steering.gait), 1);
            }
            if !(was_in_raid && self.campaign.in_raid()) {
                break;
            }
        }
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
    pub fn moment(&self) -> Moment {
        Moment {
            frame: self.campaign.frame().or_else(|| Some(self.save.picture.as_ref()?.1.clone())),
            watched: if self.save.picture.is_some() { Vec::new() } else { self.campaign.watched() },
            goal: self
                .errand
                .filter(|_| self.campaign.in_raid())
                .and_then(|errand| Some(errand.place(&self.campaign.map()?))),
        }
    }

    /// The campaign so far.
    pub fn overview(&self) -> Overview {
        let campaign = &self.campaign;
        Overview {
            in_raid: campaign.in_raid(),
            length: RAIDS,
            stock: campaign.stock(),
            map: campaign.map().or_else(|| Some(self.save.picture.as_ref()?.0.clone())),
            plan: campaign.plan().cloned(),
            debrief: campaign.debrief().cloned(),
            order: campaign.order().clone(),
            order_due_in: campaign.order_due_in(),
            locations: campaign.locations(),
            upgrades: campaign.upgrades(),
            raids: campaign.raids().to_vec(),
            orders: campaign.orders().to_vec(),
        }
    }
}
