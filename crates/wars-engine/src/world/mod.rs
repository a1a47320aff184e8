//! The state of a game, its parts, and one module for each phase of a tick. All of it is in player 1's frame.

mod actions;
mod bits;
mod block;
mod board;
mod combat;
mod contacts;
mod draw;
mod facilities;
mod fleet;
mod fog;
mod garrisons;
mod grid;
mod lookout;
mod movement;
mod order;
mod races;
mod score;
mod spot;
mod state;
mod strike;
mod tick;
mod traffic;
mod ward;
mod wounds;

pub(crate) use self::lookout::Lookout;
pub(crate) use self::order::Order;
pub use self::state::{End, Unit, World};
