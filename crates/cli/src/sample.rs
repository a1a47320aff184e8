//! What each engine hands to `demo --write`.

/// A sample file: its path below the folder of `demo --write`, and its content.
pub type Sample = (String, Vec<u8>);
