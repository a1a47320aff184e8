//! An invented game, for trying the engine with no download.

macro_rules! embed {
    ($($path:literal,)+) => { &[$(($path, include_bytes!(concat!("../../samples/", $path)))),+] };
}

/// The sample files, each with its path: the game's tables under `game/`, then a list of charms and a batch of queries.
pub const SAMPLE_FILES: &[(&str, &[u8])] = embed![
    "game/Charm Generation/ancient_skill1.csv",
    "game/Charm Generation/ancient_skill2.csv",
    "game/Charm Generation/ancient_slots.csv",
    "game/Charm Generation/mystery_skill1.csv",
    "game/Charm Generation/mystery_slots.csv",
    "game/Charm Generation/shining_skill1.csv",
    "game/Charm Generation/shining_skill2.csv",
    "game/Charm Generation/shining_slots.csv",
    "game/Languages/English/arms.txt",
    "game/Languages/English/body.txt",
    "game/Languages/English/components.txt",
    "game/Languages/English/decorations.txt",
    "game/Languages/English/head.txt",
    "game/Languages/English/legs.txt",
    "game/Languages/English/skills.txt",
    "game/Languages/English/tags.txt",
    "game/Languages/English/waist.txt",
    "game/Languages/Japanese/tags.txt",
    "game/arms.txt",
    "game/body.txt",
    "game/components.txt",
    "game/compound_skills.txt",
    "game/damage.csv",
    "game/decorations.txt",
    "game/head.txt",
    "game/legs.txt",
    "game/skills.txt",
    "game/tags.txt",
    "game/waist.txt",
    "charms.txt",
    "queries.jsonl",
];
