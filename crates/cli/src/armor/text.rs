//! What the text of both families' results is made of.

use std::collections::BTreeMap;

use minmaxer_armor::{Gain, Verdict};
use minmaxer_text::{escape, quote};

use crate::output::table;

pub const NOTHING: &str = "(nothing)";
pub const NO_SET: &str = "No set has these skills.";
/// More names than this that one word excluded are only counted. JSON has them all.
const MOST_EXCLUDED: usize = 12;

/// A whole result: how the query was read, the paragraphs, and whether the work was stopped.
pub fn finish(mut paragraphs: Vec<String>, verdict: &Verdict) -> String {
    let mut notes: Vec<String> = verdict.notes.iter().map(|note| format!("Note: {note}.")).collect();
    for excluded in &verdict.excluded {
        let names = first_few(excluded.names.iter().cloned(), MOST_EXCLUDED);
        notes.extend(listed(&format!("Note: {} took out {}", quote(&excluded.word), excluded.names.len()), names));
    }
    if !notes.is_empty() {
        paragraphs.insert(0, notes.iter().map(|note| escape::terminal(note)).collect::<Vec<_>>().join("\n"));
    }
    if !verdict.proved {
        let doubt =
            if verdict.feasible.is_some() { "better or further answers may exist" } else { "a set may still exist" };
        paragraphs.push(format!("Not proved: the search was stopped early, and {doubt}."));
    }
    paragraphs.join("\n\n") + "\n"
}

/// `LABEL: one, two`, unless there are no items.
pub fn listed(label: &str, items: impl IntoIterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.into_iter().collect();
    (!items.is_empty()).then(|| format!("{label}: {}", items.join(", ")))
}

/// The first `most` items, and then a count of the rest.
pub fn first_few(items: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut items: Vec<String> = items.collect();
    if items.len() > most {
        let rest = items.split_off(most).len();
        items.push(format!("and {rest} more"));
    }
    items
}

/// Each run of one name as `NAME x3`.
pub fn tallied(names: &[&str]) -> Vec<String> {
    let count = |run: &[&str]| if run.len() > 1 { format!("{} x{}", run[0], run.len()) } else { run[0].to_owned() };
    names.chunk_by(|one, other| one == other).map(count).collect()
}

pub fn gains(gains: &[Gain]) -> Option<String> {
    listed("Damage from", gains.iter().map(|gain| format!("{} {:+.1}", gain.skill, gain.damage)))
}

/// The conditions that count, and how to change them.
pub fn uptimes(uptimes: &BTreeMap<String, u8>) -> Option<String> {
    let each = uptimes.iter().map(|(condition, share)| format!("{condition}={share}"));
    listed("Damage is effective raw, with these uptimes in per cent, which --uptime changes", each)
}

/// What follows the word that no set fits: each change that would help, with its set, and where charms are listed.
pub fn remedies(fixes: impl Iterator<Item = (String, String)>, verdict: &Verdict, has_charms: bool) -> Vec<String> {
    let mut paragraphs: Vec<String> =
        fixes.map(|(change, set)| format!("* {}\n    {set}", escape::terminal(&change))).collect();
    if !paragraphs.is_empty() {
        paragraphs.insert(0, "Any one of these changes would do:".to_owned());
    } else if verdict.proved {
        paragraphs.push("No single change would do. Loosen two or more of your skills and filters.".to_owned());
    }
    if has_charms {
        paragraphs.push("`minmaxer armor charms` with the same flags lists the charms that would do.".to_owned());
    }
    paragraphs
}

/// The table of further skills under its heading, or why there is none.
pub fn further(heading: &str, table: Option<String>, verdict: &Verdict) -> String {
    let paragraphs = match (verdict.feasible, table) {
        (Some(false), _) => vec![format!("{NO_SET} `minmaxer armor search` with the same flags says what would help.")],
        (_, None) => Vec::from_iter(verdict.proved.then(|| "No further skill fits.".to_owned())),
        (_, Some(table)) => vec![heading.to_owned(), table],
    };
    finish(paragraphs, verdict)
}

/// What the free slots of a checked set can do: the set with them filled, if they add anything, and the table of skills.
pub fn free_slots(filled: Option<String>, table: String) -> Vec<String> {
    match filled {
        Some(set) => vec![
            format!("With its free slots filled: {set}"),
            "The free slots could give any one of these:".to_owned(),
            table,
        ],
        None => vec!["The free slots can add no skill.".to_owned()],
    }
}

/// The lines of a set's pieces, from each holder's name, piece, slots and decorations.
pub fn gear_lines(rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    table(&["part", "piece", "slots", "decorations"], rows).lines().skip(1).map(str::to_owned).collect()
}
