//! The route sheet as text.

use minmaxer_diva::{Comparison, Decision, Objective, Passage, Replay, RuleSet, Rules, Solution, Style, Tally};

use crate::output;

const KEY: &str = "\"Combo\" is the last number that the screen shows, and \"Note\" counts on from it, slides included.\n\
                   Early and late are in frames. Hit every other note on the beat, and hold until the max.\n";

pub fn of_comparison(name: &str, solved: &Comparison) -> String {
    format!("{}\n{}", heading(name, solved), decisions(&solved.best.replay.passages()))
}

pub fn of_replay(name: &str, rules: &Rules, replay: &Replay) -> String {
    let verdict = match replay.tally.failed_at {
        Some(note) => format!("failed: life runs out on note {note}"),
        None if replay.tally.cleared => "cleared".to_owned(),
        None => "under the clear line".to_owned(),
    };
    let scoring = [vec![format!("scored as {}", rules.difficulty)], unusual_rules(rules)].concat().join(", ");
    format!("{name}: {scoring}\n{}\n{}", figures(rules, &replay.tally, &verdict), decisions(&replay.passages()))
}

/// The heading and some decisions, from the passage with the first mistake on.
pub fn excerpt(name: &str, solved: &Comparison, count: usize) -> String {
    let passages = solved.best.replay.passages();
    let has_mistake = |passage: &Passage| passage.decisions.iter().any(|decision| decision.judgement.is_mistake());
    let from = passages.iter().position(has_mistake).unwrap_or(0).saturating_sub(1);
    let shown: Vec<_> = rows(&passages[from..]).take(count).collect();
    let more = rows(&passages).count() - shown.len();
    format!("{}\n{}\n... and {more} more decisions\n", heading(name, solved), table(shown))
}

/// The limits and rules of a solution, in a line.
pub fn settings(solution: &Solution) -> Vec<String> {
    let options = &solution.options;
    let mut words = vec![format!("{} timing", options.timing)];
    words.extend((options.objective == Objective::Attainment).then(|| "for attainment".to_owned()));
    words.extend((options.min_life > 1).then(|| format!("life at least {}", options.min_life)));
    [words, unusual_rules(&solution.rules)].concat()
}

fn unusual_rules(rules: &Rules) -> Vec<String> {
    let words = [
        (rules.set != RuleSet::Arcade).then(|| format!("{} rules", rules.set)),
        rules.old_cabinet.then(|| "old cabinet".to_owned()),
        (rules.release_frames != 1).then(|| format!("{} frames to let go", rules.release_frames)),
        (rules.margin > 0).then(|| format!("{}-frame margin", rules.margin)),
    ];
    words.into_iter().flatten().collect()
}

fn heading(name: &str, Comparison { casual, perfect, best, .. }: &Comparison) -> String {
    let limit = best.options.max_mistakes.filter(|_| best.options.style == Style::Greedy);
    let limit = limit.map_or(String::new(), |limit| format!(", mistakes at most {limit}"));
    let verdict = if best.optimal { "proved optimal" } else { "best found, NOT PROVED optimal" };
    let gain = |other: &Solution| {
        let (score, caveat) = (other.replay.tally.score, if other.optimal { "" } else { ", not proved" });
        format!("{:+} over {} play ({score}{caveat})", best.replay.tally.score - score, other.options.style)
    };
    format!(
        "{name}: {} style, {}{limit}\n{}Gain        {}, {}\n",
        best.options.style,
        settings(best).join(", "),
        figures(&best.rules, &best.replay.tally, verdict),
        gain(casual),
        gain(perfect),
    )
}

fn figures(rules: &Rules, tally: &Tally, verdict: &str) -> String {
    let safe = if rules.margin > 0 { format!("Safe score  {}\n", tally.safe_score) } else { String::new() };
    format!(
        "Score       {} ({verdict})\n{safe}Attainment  {}\nLeast life  {}\nMistakes    {} in {} notes\n",
        tally.score, tally.attainment, tally.min_life, tally.mistakes, tally.notes
    )
}

fn decisions(passages: &[Passage]) -> String {
    if passages.is_empty() {
        return "Nothing to memorise: hit every note on the beat, and hold until the max.\n".to_owned();
    }
    format!("{}\n\n{KEY}", table(rows(passages)))
}

fn table(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    output::table(&[">Combo", ">Note", ">Time", "Buttons", "Do", "Timing", "Holds"], rows)
}

fn rows(passages: &[Passage]) -> impl Iterator<Item = Vec<String>> {
    passages.iter().flat_map(|passage| {
        let anchor = passage.combo.map_or("start".to_owned(), |combo| combo.to_string());
        let anchors = std::iter::once(anchor).chain(std::iter::repeat(String::new()));
        anchors.zip(&passage.decisions).map(|(anchor, decision)| row(anchor, decision))
    })
}

fn row(anchor: String, decision: &Decision) -> Vec<String> {
    let (count, time) = (format!("+{}", decision.count), decision.time.to_string());
    vec![
        anchor,
        count,
        time,
        decision.buttons.to_string(),
        decision.action.to_string(),
        decision.timing(),
        decision.remark(),
    ]
}
