//! The entries of a list, and what is said about them.

use minmaxer_text::InputError;
use serde::Serialize;

/// What a file holds, and what its owner should be told about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Listed<T> {
    /// In the file's order.
    pub items: Vec<T>,
    /// Things that are kept though the game cannot give them, and lines that were passed over.
    pub warnings: Vec<InputError>,
}

impl<T> Listed<T> {
    /// Names the file in the warnings, or in the error.
    pub(in crate::levels) fn in_file(listed: Result<Self, InputError>, name: &str) -> Result<Self, InputError> {
        let Self { items, warnings } = listed.map_err(|error| error.in_file(name))?;
        Ok(Self { items, warnings: warnings.into_iter().map(|warning| warning.in_file(name)).collect() })
    }
}
