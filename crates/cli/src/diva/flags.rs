//! The flags that several commands share.

use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use minmaxer_diva::{Chart, Difficulty, Objective, Options, RuleSet, Rules, Scatter, Style, Timing};
use minmaxer_text::InputError;
use strum::{ParseError, VariantNames};

use crate::long_work;

/// Parses one of the engine's named values, and lets the help list them.
pub fn word<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = ParseError> + VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.to_lowercase().parse::<T>())
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Score as this difficulty. A chart that is known to be Easy or Normal is still refused
    #[arg(long, value_parser = word::<Difficulty>(), ignore_case = true)]
    pub difficulty: Option<Difficulty>,
    /// Whose rules to follow where the sources differ [default: arcade]
    #[arg(long, value_parser = word::<RuleSet>(), ignore_case = true)]
    rules: Option<RuleSet>,
    /// A max hold takes 301 frames, as on the older cabinet
    #[arg(long)]
    old_cabinet: bool,
    /// The frames that your hands lose in letting go, up to 60 [default: 2 for plan and review, otherwise 1]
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
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// The frames on which you may press: the nearest, any COOL, any COOL or FINE, or all
    /// [default: any for plan and review, otherwise cool]
    #[arg(long, value_parser = word::<Timing>(), ignore_case = true)]
    timing: Option<Timing>,
    /// Break the combo on purpose on at most this many notes
    #[arg(long, value_name = "N")]
    max_mistakes: Option<u32>,
    /// Never plan for life to fall below this, up to 127
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=127))]
    min_life: Option<u8>,
    /// Stop work on a chart after this long, and give the best route found so far
    #[arg(long, value_name = "SECONDS", value_parser = long_work::seconds)]
    pub time_limit: Option<Duration>,
}

impl LimitFlags {
    /// The options, changed where a flag was given.
    pub fn over(&self, mut options: Options) -> Options {
        options.timing = self.timing.unwrap_or(options.timing);
        options.max_mistakes = self.max_mistakes;
        options.min_life = self.min_life.unwrap_or(options.min_life);
        options
    }
}

#[derive(clap::Args)]
pub struct StyleFlag {
    /// casual lets go only when it must; perfect lets go anywhere; greedy also breaks the combo when that pays
    #[arg(long, default_value_t, value_parser = word::<Style>(), ignore_case = true)]
    style: Style,
}

impl StyleFlag {
    pub fn over(&self, mut options: Options) -> Options {
        options.style = self.style;
        options
    }
}

#[derive(clap::Args)]
pub struct ObjectiveFlag {
    /// The leaderboard to aim for
    #[arg(long, default_value_t, value_parser = word::<Objective>(), ignore_case = true)]
    objective: Objective,
}

impl ObjectiveFlag {
    pub fn over(&self, mut options: Options) -> Options {
        options.objective = self.objective;
        options
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Your hands")]
pub struct HandFlags {
    /// How widely your presses spread around the moment that you aim at: the standard deviation, from 0 to 100 ms
    #[arg(long, value_name = "MS", conflicts_with_all = ["cool", "fine"], allow_negative_numbers = true)]
    scatter: Option<Scatter>,
    /// The COOL count on the result screen of an ordinary play. With --fine, it gives your scatter
    #[arg(long, value_name = "N", requires = "fine")]
    cool: Option<u32>,
    /// The FINE count on the same screen
    #[arg(long, value_name = "N", requires = "cool")]
    fine: Option<u32>,
}

impl HandFlags {
    pub fn are_given(&self) -> bool {
        self.scatter.is_some() || self.cool.is_some()
    }

    pub fn scatter(&self, chart: Option<&Chart>) -> Result<Scatter, InputError> {
        match self.cool.zip(self.fine) {
            Some((cool, fine)) => Scatter::from_result(cool, fine, chart),
            None => Ok(self.scatter.unwrap_or_default()),
        }
    }

    /// The scatter, and where it comes from.
    pub fn describe(&self, scatter: Scatter) -> String {
        match self.cool.zip(self.fine) {
            Some((cool, fine)) => format!("{scatter}, from {cool} COOL and {fine} FINE"),
            None if self.are_given() => scatter.to_string(),
            None => format!("{scatter} is assumed; give --cool N --fine N from your result screen, or --scatter MS"),
        }
    }
}
