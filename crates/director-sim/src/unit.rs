//! What each measure is counted in.

use minmaxer_director::config::{HIGHEST_LEVEL, LOWEST_LEVEL};

#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Share,
    /// One share less another.
    ShareGain,
    Level,
    /// One level less another.
    LevelDip,
    Money,
    /// Any other count or ratio.
    Amount,
}

impl Unit {
    pub fn of(metric: &str) -> Self {
        match metric {
            "escape_rate" | "flow_share" | "orders_met" => Self::Share,
            "win_rate" | "first_ten" | "dry_share" | "close_fights" | "stuck" | "stocked_gifts" => Self::Share,
            "after_patch" | "after_hidden_patch" => Self::Share,
            "memory_gain" => Self::ShareGain,
            "level" | "second_level" => Self::Level,
            "boss_dip" | "dry_dip" => Self::LevelDip,
            "takings" => Self::Money,
            _ => Self::Amount,
        }
    }

    /// The least and the most that a measure can be.
    pub fn range(self) -> [f64; 2] {
        match self {
            Self::Share => [0.0, 1.0],
            Self::ShareGain => [-1.0, 1.0],
            Self::Level => [LOWEST_LEVEL, HIGHEST_LEVEL],
            Self::LevelDip => [LOWEST_LEVEL - HIGHEST_LEVEL, HIGHEST_LEVEL - LOWEST_LEVEL],
            Self::Money | Self::Amount => [0.0, f64::INFINITY],
        }
    }

    /// The figure with its sign, such as `75.2%`.
    pub fn display(self, value: f64) -> String {
        self.figure(value) + self.sign()
    }

    /// The figure alone, such as `75.2`.
    pub fn figure(self, value: f64) -> String {
        match self {
            Self::Share | Self::ShareGain => format!("{:.1}", value * 100.0),
            Self::Money => format!("{:.0}", value * 0.001),
            Self::Level | Self::LevelDip | Self::Amount => format!("{value:.2}"),
        }
    }

    /// A rounded figure for an axis or a summary, such as `75%` or `1.5M`.
    #[cfg(feature = "draw")]
    pub fn brief(self, value: f64) -> String {
        let trim = |value: f64| (value * 100.0).round() / 100.0 + 0.0;
        match self {
            Self::Share | Self::ShareGain => format!("{:.0}%", 100.0 * value),
            Self::Money if value >= 1e12 => format!("{value:.0e}"),
            Self::Money if value >= 1e9 => format!("{}G", trim(value / 1e9)),
            Self::Money if value >= 1e6 => format!("{}M", trim(value / 1e6)),
            Self::Money if value >= 1e3 => format!("{}k", trim(value / 1e3)),
            _ => trim(value).to_string(),
        }
    }

    fn sign(self) -> &'static str {
        match self {
            Self::Share | Self::ShareGain => "%",
            Self::Money => "k",
            Self::Level | Self::LevelDip | Self::Amount => "",
        }
    }
}

/// A figure, or the words that stand for one that had nothing to count.
pub(crate) fn or_no_data(figure: Option<String>) -> String {
    figure.unwrap_or_else(|| "no data".to_owned())
}

pub(crate) fn percent(share: f64) -> String {
    Unit::Share.display(share)
}
