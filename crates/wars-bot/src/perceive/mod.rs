//! Perceiving: what the views add up to.

mod beliefs;
mod clusters;
mod sight;

pub(crate) use beliefs::{Beliefs, Enemy, Whereabouts};
pub(crate) use clusters::{Cluster, cluster};
pub(crate) use sight::Sight;
