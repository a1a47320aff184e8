//! The last line of a fitted config, by which a later fit can tell that nobody has edited the file.

use super::findings::Calibration;

const STAMP: &str = "# `calibrate` replaces this file unless it has been edited, which it tells by this checksum:";

impl Calibration {
    /// The fitted config as TOML, ending in a comment with its checksum.
    pub fn stamped_toml(&self) -> String {
        stamped(&self.config.to_toml())
    }

    /// Whether a text is some fit's [`stamped_toml`](Self::stamped_toml), with nothing changed.
    pub fn is_unedited(text: &str) -> bool {
        text.rsplit_once(STAMP).is_some_and(|(toml, _)| stamped(toml) == text)
    }
}

fn stamped(toml: &str) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(toml.as_bytes());
    format!("{toml}{STAMP} {:08x}\n", checksum.sum())
}
