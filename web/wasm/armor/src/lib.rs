//! Links the armor page's engine.
//!
//! The engine and its binding are compiled for size. The last pass over the whole program follows this crate, which is
//! compiled for speed, and only such a pass can turn loops into vector instructions.

use minmaxer_armor_binding as _;
