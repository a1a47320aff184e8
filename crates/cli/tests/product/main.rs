//! The `minmaxer` command, as its users run it.

mod armor;
mod armor_cases;
mod armor_levels;
mod director;
mod diva;
mod diva_plan;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod pages;
mod paths;
mod serve;
mod support;
mod wars;
