//! The product as a whole, as a newcomer meets it.

#[cfg(target_os = "linux")]
mod limits;
mod manual;
#[path = "../support/pages.rs"]
mod pages;
mod paths;
mod serve;
#[path = "../support/mod.rs"]
mod support;
