//! The traits in which the simulated thieves differ.

use crate::persona::Persona;

impl Traits {
    pub fn of(persona: Persona) -> Self {
        match persona {
            Persona::Novice => NOVICE,
            Persona::Average | Persona::Wasteful | Persona::Exploiter => AVERAGE,
            Persona::Expert => EXPERT,
            Persona::Learner => Self { learns: true, ..AVERAGE },
            Persona::Farmer => Self { travel: Travel::Stay(FARMED_SITE), ..AVERAGE },
            Persona::Hoarder => Self { hoards: true, ..EXPERT },
            Persona::Sandbagger => Self { throws: Throw::EmptyHanded, ..EXPERT },
        }
    }
}

/// The country house. With the moon base and the mansion, it pays an average player best under the `fixed` policy.
const FARMED_SITE: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    /// Steps from noticing something to acting on it.
    pub reaction: usize,
    /// Seconds for which a room where a guard was stays suspect.
    pub memory: f64,
    /// The share of the range of hearing within which it heeds a guard that it cannot see.
    pub attention: f64,
    /// From 0 to 1: how much a guard in the next room worries it.
    pub caution: f64,
    /// The chance of shutting a door behind it.
    pub tidiness: f64,
    /// Log-odds on a lock.
    pub hacking: f64,
    /// Whether it leaves a lock alone that would raise the alarm.
    pub heeds_locks: bool,
    /// The usual seconds after which it heads home.
    pub stay: f64,
    /// The usual share of the listed alarm time for which it goes on looting.
    pub linger: f64,
    pub learns: bool,
    pub hoards: bool,
    pub travel: Travel,
    pub throws: Throw,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Travel {
    ByTakings,
    Stay(usize),
    Rotate,
}

/// How it loses every fourth raid on purpose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Throw {
    Never,
    EmptyHanded,
    AfterLooting,
}

const AVERAGE: Traits = Traits {
    reaction: 2,
    memory: 12.0,
    attention: 0.85,
    caution: 0.3,
    tidiness: 0.7,
    hacking: 0.0,
    heeds_locks: true,
    stay: 260.0,
    linger: 0.15,
    learns: false,
    hoards: false,
    travel: Travel::ByTakings,
    throws: Throw::Never,
};

const NOVICE: Traits = Traits {
    reaction: 4,
    memory: 4.0,
    attention: 0.65,
    caution: 0.0,
    tidiness: 0.3,
    hacking: -0.7,
    heeds_locks: false,
    stay: 320.0,
    linger: 0.3,
    ..AVERAGE
};

const EXPERT: Traits = Traits {
    reaction: 1,
    memory: 45.0,
    attention: 1.0,
    caution: 1.0,
    tidiness: 0.95,
    hacking: 1.0,
    stay: 190.0,
    linger: 0.05,
    ..AVERAGE
};
