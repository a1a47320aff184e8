//! The messages about a name that is unknown or unclear.

use minmaxer_text::{InputError, Message, did_you_mean, message, nearest, quote};

/// More names than this that one abbreviation fits are only counted.
const MOST_LISTED: usize = 40;

/// What a name should be of.
#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Kind {
    Skill,
    Tree,
    Piece,
    Decoration,
    Weapon,
    #[strum(serialize = "piece or decoration")]
    Gear,
}

impl Kind {
    /// The error for a name that is none of the candidates, with the nearest of them.
    pub fn unknown<'a>(self, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> InputError {
        let near = nearest(typed, candidates);
        let text = format!("unknown {self} {}{}", quote(typed), did_you_mean(typed, near.iter().copied()));
        let values = vec![("kind", self.to_string()), ("name", quote(typed)), ("near", listed(&near))];
        InputError::new(Message::coded("armor_unknown_name", text, values))
    }

    /// The error for text that fits all of these names.
    pub fn several(self, typed: &str, names: &[&str]) -> InputError {
        InputError::new(message!(
            "armor_several_names",
            "{name} could be more than one {kind}: {names}",
            name = quote(typed),
            kind = self,
            names = listed(names)
        ))
    }
}

fn listed(names: &[&str]) -> String {
    let mut quoted: Vec<String> = names.iter().take(MOST_LISTED).map(|name| quote(name)).collect();
    quoted.extend((names.len() > MOST_LISTED).then(|| format!("… ({})", names.len())));
    quoted.join(", ")
}
