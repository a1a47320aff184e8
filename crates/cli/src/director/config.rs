//! `minmaxer director config`.

use minmaxer_director::Policy;

use super::flags::{ConfigFlags, policy_parser};
use crate::failure::Outcome;
use crate::output;

#[derive(clap::Args)]
pub struct PrintConfig {
    #[command(flatten)]
    rules: ConfigFlags,
    /// Set the policy [default: adaptive]
    #[arg(long, ignore_case = true, value_parser = policy_parser())]
    policy: Option<Policy>,
}

impl PrintConfig {
    pub fn run(self) -> Outcome {
        output::text(&self.rules.choice(self.policy)?.over(None).to_toml())
    }
}
