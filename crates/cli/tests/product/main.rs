//! The product as a whole, as a newcomer meets it.

#![cfg(all(feature = "diva", feature = "armor", feature = "wars", feature = "director"))]

#[cfg(target_os = "linux")]
mod limits;
mod manual;
#[path = "../support/pages.rs"]
mod pages;
mod paths;
mod serve;
#[path = "../support/mod.rs"]
mod support;
