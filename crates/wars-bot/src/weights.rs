//! The bot's named numbers. Declaring one here makes it settable from TOML and tunable.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use minmaxer_text::{InputError, canonical, did_you_mean, narrow, quote};
use serde::{Deserialize, Serialize};

const VERSION: f64 = 1.0;
const SHIPPED: &str = include_str!("../weights.toml");

/// What one weight is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weight {
    /// Its key in a weights file.
    pub name: &'static str,
    /// Its meaning.
    pub about: &'static str,
    /// The highest value allowed; the lowest is 0.
    pub most: f64,
    /// Whether tuning may move it. The others are switches and budgets.
    pub is_tunable: bool,
}

macro_rules! weights {
    ($(#[doc = $about:literal] $name:ident <= $most:literal $(, $fixed:ident)?;)*) => {
        /// The bot's weights. Values are in vehicles, distances in world units and times in ticks.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(into = "BTreeMap<String, f64>", try_from = "BTreeMap<String, f64>")]
        pub struct Weights {
            $(#[doc = $about] pub(crate) $name: f64,)*
            /// The retired weights that were given.
            dropped: BTreeSet<&'static str>,
        }

        impl Weights {
            /// Every weight, in the order of a weights file.
            pub const ALL: &[Weight] = &[$(Weight {
                name: stringify!($name),
                about: $about.trim_ascii(),
                most: $most,
                is_tunable: stringify!($($fixed)?).is_empty(),
            }),*];

            const ZERO: Self = Self { $($name: 0.0,)* dropped: BTreeSet::new() };

            /// A weight's value, if there is one of that name.
            pub fn get(&self, name: &str) -> Option<f64> {
                match name {
                    $(stringify!($name) => Some(self.$name),)*
                    _ => None,
                }
            }

            fn put(&mut self, name: &str, value: f64) {
                match name {
                    $(stringify!($name) => self.$name = value,)*
                    _ => {}
                }
            }
        }
    };
}

weights! {
    /// How hard the bot thinks: 1 in full, less for cheaper games.
    effort <= 1.0, fixed;
    /// The worth of an ARRV, where a tank is 1.
    arrv_worth <= 5.0;
    /// The worth of a fighter.
    fighter_worth <= 5.0;
    /// The worth of a helicopter.
    helicopter_worth <= 5.0;
    /// The worth of an IFV.
    ifv_worth <= 5.0;
    /// The share of a vehicle's worth that goes only with its last health.
    life_share <= 1.0;
    /// An own loss against an enemy's, in a predicted fight.
    caution <= 5.0;
    /// How far the score near the end changes that caution.
    score_sense <= 1.0;
    /// The number of ground guns beyond which a squad cannot bring all to bear.
    frontage <= 1000.0;
    /// The share of ground guns that aircraft face, since they choose where to strike.
    air_initiative <= 1.0;
    /// The gap over which another group's help in a fight fades.
    support_gap <= 500.0;
    /// Danger: own losses in the simulation; 0 with `enemy_loss` switches it off.
    own_loss <= 5.0;
    /// Danger: enemy losses in the simulation.
    enemy_loss <= 5.0;
    /// How far ahead aircraft are simulated.
    air_horizon <= 120.0;
    /// How far ahead ground vehicles are simulated.
    ground_horizon <= 240.0;
    /// How much of its present velocity the enemy keeps in the simulation.
    enemy_momentum <= 1.0;
    /// The share of its speed at which a stronger enemy is expected to close in.
    aggression <= 1.0;
    /// Danger: being near aircraft that would win.
    air_threat <= 5.0;
    /// Danger: being near ground vehicles that would win.
    ground_threat <= 5.0;
    /// The gap over which a slow enemy's threat fades.
    threat_gap <= 100.0;
    /// How much longer that gap is for a faster enemy.
    pursuit_gap <= 300.0;
    /// The longest way round that an obstacle further on is worth.
    detour <= 1000.0;
    /// Danger: running into an own squad, against the time lost.
    jam <= 50.0;
    /// Danger: being near a wall while threatened.
    wall <= 5.0;
    /// Danger: a loose squad of aircraft, for each vehicle.
    air_spread <= 2.0;
    /// Danger: a loose ground squad, for each vehicle.
    ground_spread <= 2.0;
    /// The time after which a squad that could not gather any closer tries again.
    slack_memory <= 20000.0;
    /// The time over which a goal loses its worth to aircraft.
    air_patience <= 5000.0;
    /// The same for ground squads.
    ground_patience <= 20000.0;
    /// How much a squad prefers the goal that it has.
    loyalty <= 2.0;
    /// The worth of a neutral factory.
    factory_worth <= 1000.0;
    /// The worth of a neutral control centre.
    centre_worth <= 1000.0;
    /// How many times more a facility is worth if the enemy loses it.
    conquest <= 5.0;
    /// The worth of guarding a threatened facility, against that of taking it.
    defence <= 5.0;
    /// The worth of a second squad on one goal.
    second_squad <= 1.0;
    /// The worth to aircraft of a fight that they would win.
    air_hunt <= 5.0;
    /// The same for ground squads.
    ground_hunt <= 5.0;
    /// The worth of health that ARRVs could restore.
    healing <= 5.0;
    /// The worth to helicopters of reaching cover from fighters.
    cover <= 5.0;
    /// The worth of looking where nobody has for a long time.
    scouting <= 100.0;
    /// The worth of wiping out an enemy that is nearly beaten.
    finishing <= 1000.0;
    /// The worth of being in place for the next strike.
    spotting <= 5.0;
    /// The worth of joining two small squads.
    merging <= 100.0;
    /// The most aircraft that merging puts in one squad.
    air_squad <= 300.0;
    /// The most ground vehicles that merging puts in one squad.
    ground_squad <= 300.0;
    /// The facilities for each ground squad from which starting squads are split in two.
    split_at <= 100.0;
    /// Whether the ARRVs are mixed in among the tanks and IFVs at the start of a game without facilities.
    interleaving <= 1.0, fixed;
    /// The least gain for which an action is spent.
    action_price <= 10.0;
    /// How steeply that price rises as actions run out.
    scarcity <= 10.0;
    /// The least ticks between orders; 10 spreads the actions evenly rather than by urgency.
    order_interval <= 60.0, fixed;
    /// The least gain for which the two actions that are kept for a dodge are spent.
    reserve_price <= 100.0;
    /// The net damage for which a strike is called at once; 0 switches strikes off.
    strike_at <= 200.0;
    /// The wait over which that demand fades.
    strike_patience <= 5000.0;
    /// The share of a strike's delay in which the enemy is expected to scatter.
    enemy_dodge <= 1.0;
    /// Whether squads scatter from a strike.
    dodging <= 1.0, fixed;
    /// The time over which the place of unseen aircraft is forgotten.
    air_memory <= 5000.0;
    /// The same for ground vehicles.
    ground_memory <= 20000.0;
    /// The new aircraft that make a squad.
    air_batch <= 121.0;
    /// The new ground vehicles that make a squad.
    ground_batch <= 121.0;
    /// The new vehicles that leave their factory early when it is threatened.
    least_squad <= 121.0;
    /// The fighters wanted, even if the enemy has fewer.
    least_fighters <= 200.0;
    /// IFVs wanted for each enemy helicopter.
    ifvs_per_helicopter <= 5.0;
    /// The share of tanks and IFVs in the army below which no aircraft are made.
    ground_share <= 1.0;
    /// How many times the enemy's numbers are enough, so that factories stop rather than raise the upkeep.
    superiority <= 100.0;
}

impl Default for Weights {
    /// The shipped weights.
    fn default() -> Self {
        Self::ZERO.overlaid(SHIPPED).expect("a test reads the shipped weights")
    }
}

impl PartialEq for Weights {
    fn eq(&self, other: &Self) -> bool {
        self.values().eq(other.values())
    }
}

impl Weights {
    /// The weights of techniques that the bot no longer has. Stored files may name them, and they are dropped.
    pub const RETIRED: &[&str] = &[
        "fighters_per_fighter",
        "fighters_per_helicopter",
        "ground_factories",
        "guard_gap",
        "helicopters_per_tank",
        "pickets",
        "volleys",
    ];

    /// The most bytes that a weights file may have.
    pub const MAX_BYTES: usize = 1 << 16;

    /// Reads a weights file. A weight that it leaves out keeps its shipped value.
    ///
    /// # Errors
    /// Names the line of bad TOML, an unknown name or a value out of range.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        Self::default().overlaid(text)
    }

    /// Reads `NAME=VALUE,...`. A weight that it leaves out keeps its shipped value.
    ///
    /// # Errors
    /// Names a part that is of another form, an unknown or repeated name, or a value out of range.
    pub fn from_list(text: &str) -> Result<Self, InputError> {
        let mut weights = Self::default();
        let mut given = BTreeSet::new();
        for setting in narrow(text).split(',').filter(|setting| !setting.trim().is_empty()) {
            let (name, value) = setting.split_once('=').unwrap_or_default();
            let refusal = |_| InputError::new(format!("{} is not NAME=NUMBER, as caution=0.5 is", quote(setting)));
            weights.set_once(name, value.trim().parse().map_err(refusal)?, &mut given)?;
        }
        Ok(weights)
    }

    /// Every weight, as `NAME=VALUE,...`.
    pub fn to_list(&self) -> String {
        let settings: Vec<String> = self.values().map(|(weight, value)| format!("{}={value:?}", weight.name)).collect();
        settings.join(",")
    }

    fn values(&self) -> impl Iterator<Item = (&Weight, f64)> {
        Self::ALL.iter().filter_map(|weight| Some((weight, self.get(weight.name)?)))
    }

    /// A weights file that holds every weight, with its meaning.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        for (Weight { name, about, .. }, value) in self.values() {
            write!(text, "\n# {about}\n{name} = {value:?}\n").expect("writing to memory cannot fail");
        }
        text
    }

    /// What to tell the user, if any [retired](Self::RETIRED) weight was given.
    pub fn notice(&self) -> Option<String> {
        let names = Vec::from_iter(self.dropped.iter().copied()).join(", ");
        (!names.is_empty()).then(|| format!("the bot no longer has these weights, so they are dropped: {names}"))
    }

    /// Changes a weight, or drops a [retired](Self::RETIRED) one.
    ///
    /// # Errors
    /// If there is none of that name, or the value is out of its range.
    pub fn set(&mut self, name: &str, value: f64) -> Result<(), InputError> {
        let wanted = canonical(name);
        if let Some(retired) = Self::RETIRED.iter().find(|&&retired| retired == wanted) {
            self.dropped.insert(retired);
            return Ok(());
        }
        let Some(Weight { name, most, .. }) = Self::ALL.iter().find(|weight| weight.name == wanted) else {
            let hint = did_you_mean(name, Self::ALL.iter().map(|weight| weight.name));
            return Err(InputError::new(format!("there is no weight {}{hint}", quote(name))));
        };
        if !(0.0..=*most).contains(&value) {
            return Err(InputError::new(format!("{name} is {value}, and must be from 0 to {most}")));
        }
        self.put(name, value);
        Ok(())
    }

    /// Names are compared without their case, which TOML's own check for repeated keys does not know.
    fn set_once(&mut self, name: &str, value: f64, given: &mut BTreeSet<String>) -> Result<(), InputError> {
        if !given.insert(canonical(name)) {
            return Err(InputError::new(format!("{} is given twice", canonical(name))));
        }
        self.set(name, value)
    }

    fn overlaid(mut self, text: &str) -> Result<Self, InputError> {
        minmaxer_text::limits::check_size("a weights file", text.len(), Self::MAX_BYTES)?;
        let text = narrow(text);
        let line = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let table: BTreeMap<String, toml::Spanned<f64>> = toml::from_str(&text).map_err(|error| {
            let cause = format!("{}; set each weight once, to a number, as in `caution = 0.5`", error.message());
            InputError::at_line(line(error.span().map_or(0, |span| span.start)), cause)
        })?;
        let (versions, weights): (Vec<_>, Vec<_>) = table.iter().partition(|(name, _)| canonical(name) == "version");
        if let Some((_, version)) = versions.iter().find(|(_, version)| *version.get_ref() != VERSION) {
            let cause =
                format!("these weights are of version {}, and this minmaxer reads {VERSION}", version.get_ref());
            return Err(InputError::at_line(line(version.span().start), cause));
        }
        let mut given = BTreeSet::new();
        for (name, value) in weights {
            self.set_once(name, *value.get_ref(), &mut given)
                .map_err(|error| InputError::at_line(line(value.span().start), error.cause))?;
        }
        Ok(self)
    }
}

impl From<Weights> for BTreeMap<String, f64> {
    fn from(weights: Weights) -> Self {
        weights.values().map(|(weight, value)| (weight.name.to_owned(), value)).collect()
    }
}

impl TryFrom<BTreeMap<String, f64>> for Weights {
    type Error = InputError;
    fn try_from(values: BTreeMap<String, f64>) -> Result<Self, InputError> {
        let mut weights = Self::default();
        for (name, value) in values {
            weights.set(&name, value)?;
        }
        Ok(weights)
    }
}
