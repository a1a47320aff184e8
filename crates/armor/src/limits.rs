//! The limits on input. Each is far above real use, and past it the engine refuses at once.

use minmaxer_text::limits::MIB;
use minmaxer_text::{InputError, message};

/// Bytes in one table, name file or charm list.
pub const FILE_BYTES: usize = 4 * MIB;
/// Bytes in all the files of a game.
pub const GAME_BYTES: usize = 32 * MIB;
/// Sets in a result.
pub const SETS: usize = 100_000;

/// Rows in one table, and materials in a game.
pub(crate) const ROWS: usize = 20_000;
/// Lines of titles and headers above a table or a list that are not marked with `#`.
pub(crate) const HEADINGS: usize = 10;
pub(crate) const TREES: usize = 1_000;
pub(crate) const DECORATIONS: usize = 2_000;
pub(crate) const LANGUAGES: usize = 32;
pub(crate) const CHARM_KINDS: usize = 32;
pub(crate) const NAME_BYTES: usize = 300;
pub(crate) const WANTED_SKILLS: usize = 200;
pub(crate) const CHARMS: usize = 20_000;
pub(crate) const EXCLUSIONS: usize = 20_000;
pub(crate) const OWN_PIECES: usize = 1_000;
pub(crate) const WEAPON_SKILLS: usize = 5;
/// Exclusions and owned pieces that are words for a whole family.
pub(crate) const FAMILIES: usize = 200;
pub(crate) const COMPOUNDS: usize = 500;
/// Rows in a table of damage.
pub(crate) const EFFECTS: usize = 200;
/// Points and resistances of one item, either way. This and the next two keep the search's sums within their types.
pub(crate) const POINTS: i16 = 99;
pub(crate) const DEFENCE: i16 = 9_999;
pub(crate) const RESISTANCE_SUM: i16 = 999;
/// Points in the charm tables, either way.
pub(crate) const ROLLED_POINTS: i16 = 30;

/// The error for a figure of a query, such as the `attack`, that is outside its range.
pub(crate) fn out_of_range(what: &str, least: i32, most: i32) -> InputError {
    InputError::new(message!(
        "armor_out_of_range",
        "the {what} must be from {least} to {most}",
        what = what,
        least = least,
        most = most
    ))
}

pub(crate) fn empty_list() -> InputError {
    InputError::new(message!("armor_empty_list", "the list is empty"))
}
