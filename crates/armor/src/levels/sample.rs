//! A small invented game, in the files and under the rules of Wilds.

macro_rules! files {
    ($($path:literal,)+) => { &[$(($path, include_bytes!(concat!("../../samples/levels/game/", $path))),)+] };
}

/// The files of the invented game that has levels, each with its path.
pub const LEVEL_SAMPLE_FILES: &[(&str, &[u8])] = files![
    "Accessory.json",
    "Amulet.json",
    "Armor.json",
    "Skill.json",
    "WildsSim/MHWilds_COMBO_SHININGCHARM.csv",
    "WildsSim/MHWilds_DEF_UPGRADE.csv",
    "WildsSim/MHWilds_GROUP_SHININGCHARM.csv",
    "mhwilds-damage.csv",
    "weapons/Blades.json",
];
