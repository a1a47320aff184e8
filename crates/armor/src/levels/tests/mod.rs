//! The search against its slow twin, on seeded small games that mix the special rules of all three real ones.

mod against_twin;
mod invent;
mod twin;
