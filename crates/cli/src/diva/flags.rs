//! The flags that several commands share.

use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use minmaxer_diva::{Difficulty, Objective, Options, RuleSet, Rules, Timing};
use minmaxer_text::InputError;

use crate::long_work;

/// Parses one of the engine's named values, and lets the help list them.
pub fn word<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = InputError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

#[derive(clap::Args)]
pub struct RuleFlags {
    /// Score as this difficulty, whatever the files say
    #[arg(long, value_parser = word::<Difficulty>(Difficulty::NAMES), ignore_case = true)]
    pub difficulty: Option<Difficulty>,
    /// Whose rules to follow where the sources differ [default: arcade]
    #[arg(long, value_parser = word::<RuleSet>(RuleSet::NAMES), ignore_case = true)]
    rules: Option<RuleSet>,
    /// A max hold takes 301 frames, as on the older cabinet
    #[arg(long)]
    old_cabinet: bool,
    /// The frames that your hands lose in letting go, up to 60 [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=60))]
    release_frames: Option<u16>,
    /// Count a max-hold bonus towards the safe score only with this many frames to spare, up to 600 [default: 0]
    #[arg(long, value_name = "FRAMES", value_parser = value_parser!(u16).range(..=600))]
    margin: Option<u16>,
}

impl RuleFlags {
    /// The rules, changed where a flag was given.
    pub fn over(&self, mut rules: Rules) -> Rules {
        rules.difficulty = self.difficulty.unwrap_or(rules.difficulty);
        rules.set = self.rules.unwrap_or(rules.set);
        rules.old_cabinet |= self.old_cabinet;
        rules.release_frames = self.release_frames.unwrap_or(rules.release_frames);
        rules.margin = self.margin.unwrap_or(rules.margin);
        rules
    }
}

#[derive(clap::Args)]
pub struct SearchFlags {
    /// The frames on which you may press: the nearest, any COOL, any COOL or FINE, or all
    #[arg(long, default_value_t, value_parser = word::<Timing>(Timing::NAMES), ignore_case = true)]
    timing: Timing,
    /// The leaderboard to aim for
    #[arg(long, default_value_t, value_parser = word::<Objective>(Objective::NAMES), ignore_case = true)]
    objective: Objective,
    /// Break the combo on at most this many notes
    #[arg(long, value_name = "N")]
    max_mistakes: Option<u32>,
    /// Never let life fall below this, up to 127
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=127))]
    min_life: Option<u8>,
    /// Stop work on a chart after this long, and give the best found so far, marked as not proved
    #[arg(long, value_name = "SECONDS", value_parser = long_work::seconds)]
    pub time_limit: Option<Duration>,
}

impl SearchFlags {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.timing = self.timing;
        options.objective = self.objective;
        options.max_mistakes = self.max_mistakes;
        options.min_life = self.min_life.unwrap_or(0);
        options
    }
}
