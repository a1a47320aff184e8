//! The arms of an experiment on the heist: who plays under which config.

use minmaxer_director::{Config, Policy};

use super::findings::{Variant, WHOLE_LEVELS};
use crate::game::Game;
use crate::persona::{Persona, SKILLS};
use crate::thief::{Throw, Traits, Travel};

/// A persona, or a twin that exists only to be compared with one. The learner's twin, who forgets after each raid,
/// is `average` itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Player {
    Persona(Persona),
    /// The farmer's twin, who goes round all the locations.
    Rotator,
    /// A sandbagger who fills the bag before losing, so that the raid counts in full.
    LateSandbagger,
}

pub(super) struct Arm {
    pub player: Player,
    pub variant: Variant,
    pub game: Game,
    pub traits: Traits,
}

type Ablation = (&'static str, fn(&mut Config), &'static [Player]);

const SANDBAGGERS: &[Player] = &[Player::Persona(Persona::Sandbagger), Player::LateSandbagger];
const LEARNER: &[Player] = &[Player::Persona(Persona::Learner)];

/// Each mechanism, how to turn it off, and who plays besides the three skills.
const ABLATIONS: [Ablation; 7] = [
    ("no level control", |config| [config.adaptive.min_level, config.adaptive.max_level] = [0.0; 2], LEARNER),
    ("no drawn routes", |config| config.adaptive.routes = false, LEARNER),
    ("no heat", |config| config.adaptive.heat_gain = 0.0, &[Player::Persona(Persona::Farmer), Player::Rotator]),
    ("no light-bag rule", |config| config.adaptive.light_weight = 1.0, SANDBAGGERS),
    ("no reward", |config| config.adaptive.reward_per_level = 0.0, SANDBAGGERS),
    ("no adaptive orders", |config| config.adaptive.orders = false, &[Player::Persona(Persona::Hoarder)]),
    ("no pacing", |config| config.pacing.enabled = false, &[]),
];

type Perturbation = (&'static str, fn(Traits) -> Traits);

const PERTURBATIONS: [Perturbation; 2] = [
    ("rasher", |usual| Traits {
        reaction: usual.reaction + 1,
        memory: usual.memory / 2.0,
        hacking: usual.hacking - 0.5,
        stay: usual.stay * 1.15,
        ..usual
    }),
    ("steadier", |usual| Traits {
        reaction: usual.reaction - 1,
        memory: usual.memory * 2.0,
        hacking: usual.hacking + 0.5,
        stay: usual.stay * 0.85,
        ..usual
    }),
];

impl Player {
    fn traits(self) -> Traits {
        match self {
            Self::Persona(persona) => Traits::of(persona),
            Self::Rotator => Traits { travel: Travel::Rotate, ..Traits::of(Persona::Farmer) },
            Self::LateSandbagger => Traits { throws: Throw::AfterLooting, ..Traits::of(Persona::Sandbagger) },
        }
    }
}

/// The game as it would be if it always played `level` and nothing adapted.
pub(super) fn freeze(config: &mut Config, level: i8) {
    let rule = &mut config.adaptive;
    rule.min_level = level.into();
    rule.max_level = level.into();
    rule.heat_gain = 0.0;
    rule.reward_per_level = 0.0;
    rule.routes = false;
    rule.orders = false;
    config.pacing.enabled = false;
    config.supplies.enabled = false;
}

pub(super) fn arms(game: &Game, study: bool) -> Vec<Arm> {
    let arm = |player: Player, policy, variant, change: &dyn Fn(&mut Config)| {
        let mut game = game.clone();
        game.config.policy = policy;
        change(&mut game.config);
        Arm { player, variant, game, traits: player.traits() }
    };
    let skills = SKILLS.map(Player::Persona);
    let mut arms = Vec::new();
    for player in Persona::ALL.iter().copied().map(Player::Persona).chain([Player::Rotator, Player::LateSandbagger]) {
        arms.extend(Policy::ALL.iter().map(|&policy| arm(player, policy, Variant::Plain, &|_| {})));
    }
    if !study {
        return arms;
    }
    for level in WHOLE_LEVELS {
        arms.extend(skills.map(|player| arm(player, Policy::Adaptive, Variant::Level(level), &|c| freeze(c, level))));
    }
    for (name, turn_off, others) in ABLATIONS {
        let players = skills.iter().chain(others);
        arms.extend(players.map(|&player| arm(player, Policy::Adaptive, Variant::Ablation(name), &turn_off)));
    }
    for (name, perturb) in PERTURBATIONS {
        for policy in [Policy::Fixed, Policy::Adaptive] {
            let usual = skills.map(|player| arm(player, policy, Variant::Perturbed(name), &|_| {}));
            arms.extend(usual.map(|arm| Arm { traits: perturb(arm.traits), ..arm }));
        }
    }
    arms
}
