//! The arena's tests.

#[cfg(target_os = "linux")]
mod crashes;
mod protocol;
mod runs;
