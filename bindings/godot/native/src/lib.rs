//! The minmaxer director as a Godot 4 extension: the node `MinmaxerDirector` and the resource `MinmaxerConfig`.

mod config;
mod game;
mod json;
mod node;

use godot::prelude::*;

struct Extension;

// SAFETY: the library registers only its own classes, and keeps no state outside their instances.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
