//! The route sheet as text. Everything between and below its rows starts with `#`, so that `review` can read it back.

use std::ops::RangeInclusive;

use minmaxer_diva::{Decision, RatedPassage, Replay, Time};
use minmaxer_text::counted;

use super::figures::percent;
use crate::output;

const HEADER: [&str; 7] = [">Combo", ">Note", ">Time", "Buttons", "Do", "Timing", "Holds"];
pub const KEY: &str = "\
# \"Combo\" is the last number that the screen showed, and \"Note\" counts on from it, slides included.
# Early and late are in frames. Play everything else plainly: hit each note on the beat, hold
# whatever is marked HOLD, and let go only when a note needs a held button.
";
const PLAIN_PLAY: &str = "hit each note on the beat, and let go only when a note needs a held button";

/// Some decisions under a heading, which may have several lines.
pub struct Section<'a> {
    pub heading: String,
    pub decisions: &'a [Decision],
}

/// The passages that reach into a part of the song, with the key.
pub fn of_passages(passages: &[RatedPassage], part: &RangeInclusive<Time>) -> String {
    with_key(&passages.iter().filter_map(|rated| section(rated, part)).collect::<Vec<_>>(), passages.len())
}

/// The same for a run whose passages have not been rated.
pub fn of_replay(replay: &Replay, part: &RangeInclusive<Time>) -> String {
    let passages = replay.passages();
    let sections =
        passages.iter().map(|passage| Section { heading: String::new(), decisions: within(&passage.decisions, part) });
    with_key(&sections.filter(|section| !section.decisions.is_empty()).collect::<Vec<_>>(), passages.len())
}

/// The sections that are shown, of a route with this many passages in all.
fn with_key(sections: &[Section], passages: usize) -> String {
    // The header is there even with no rows, since it tells `review` that the figures above it are no decisions.
    let table = table(sections);
    if !sections.is_empty() {
        return format!("{table}\n{KEY}");
    }
    let place = if passages > 0 { " in this part of the song" } else { "" };
    format!("{table}# Nothing to remember{place}: {PLAIN_PLAY}.\n")
}

pub fn section<'a>(rated: &'a RatedPassage, part: &RangeInclusive<Time>) -> Option<Section<'a>> {
    let decisions = within(&rated.passage.decisions, part);
    let things = counted(rated.passage.effort, "thing");
    let heading = format!("{}: {:+} points, {things} to remember, {}", span(rated), rated.gain, risk(rated));
    (!decisions.is_empty()).then_some(Section { heading, decisions })
}

fn within<'a>(decisions: &'a [Decision], part: &RangeInclusive<Time>) -> &'a [Decision] {
    let start = decisions.partition_point(|decision| decision.time < *part.start());
    &decisions[start..decisions.partition_point(|decision| decision.time <= *part.end())]
}

pub fn span(rated: &RatedPassage) -> String {
    format!("{} to {}", rated.passage.from, rated.passage.to)
}

pub fn risk(rated: &RatedPassage) -> String {
    let fails =
        if rated.fail_rate > 0.0 { format!(", fails the song in {}", percent(rated.fail_rate)) } else { String::new() };
    format!("backfires in {} of runs{fails}", percent(rated.risk))
}

pub fn table(sections: &[Section]) -> String {
    let table = output::table(&HEADER, sections.iter().flat_map(|section| rows(section.decisions)));
    let mut lines = table.lines().map(|line| format!("{line}\n"));
    let mut text: String = lines.by_ref().take(1).collect();
    for section in sections {
        text.extend(section.heading.lines().map(|line| format!("# {line}\n")));
        text.extend(lines.by_ref().take(section.decisions.len()));
    }
    text
}

fn rows(decisions: &[Decision]) -> impl Iterator<Item = Vec<String>> {
    decisions.chunk_by(Decision::shares_its_combo_with).flat_map(|together| {
        let combo = together[0].combo.map_or("start".to_owned(), |combo| combo.to_string());
        let combos = std::iter::once(combo).chain(std::iter::repeat(String::new()));
        combos.zip(together).map(|(combo, decision)| row(combo, decision))
    })
}

fn row(combo: String, decision: &Decision) -> Vec<String> {
    vec![
        combo,
        format!("+{}", decision.count),
        decision.time.to_string(),
        decision.buttons.to_string(),
        decision.action.to_string(),
        decision.timing(),
        decision.remark(),
    ]
}
