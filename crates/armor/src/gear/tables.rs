//! What a family's tables must tell about the names of their gear.

use crate::names::{Dictionary, Id, Name};

/// An item is a piece or a forged charm. It is known by the index of its holder and by its row.
pub(crate) trait GearTables {
    /// How many holders have items: the five parts, and then the charm where charms are forged.
    fn holders(&self) -> usize;

    fn item_count(&self, holder: usize) -> usize;

    fn item_index(&self, holder: usize) -> &Dictionary;

    fn item_name(&self, holder: usize, id: Id) -> &Name;

    fn decoration_index(&self) -> &Dictionary;

    fn decoration_name(&self, id: Id) -> &Name;

    /// The pieces whose first material has these words in its name, where the tables have materials.
    fn made_of(&self, _words: &str) -> Vec<(usize, Id)> {
        Vec::new()
    }
}

/// The index of each holder's items, and then that of the decorations.
pub(super) fn indexes(tables: &dyn GearTables) -> impl Iterator<Item = &Dictionary> {
    (0..tables.holders()).map(|holder| tables.item_index(holder)).chain([tables.decoration_index()])
}
