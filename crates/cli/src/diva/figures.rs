//! The figures above a sheet, as text.

use minmaxer_diva::{Forecast, Objective, Options, RuleSet, Rules, Style, Tally};
use minmaxer_text::counted;

pub const STOPPED: &str = "the search for the plan ran out of time, or was interrupted: a better route may exist";

/// A chance, which shows as 0% or 100% only if it is just that.
pub fn percent(chance: f64) -> String {
    if chance <= 0.0 || chance >= 1.0 {
        return format!("{:.0}%", 100.0 * chance);
    }
    format!("{:.1}%", (100.0 * chance).clamp(0.1, 99.9))
}

/// The limits of a search, besides its style and timing.
pub fn limits(options: &Options) -> Vec<String> {
    let most_mistakes = options.max_mistakes.filter(|_| options.style == Style::Greedy);
    let words = [
        (options.objective == Objective::Attainment).then(|| "for attainment".to_owned()),
        (options.min_life > 1).then(|| format!("life at least {}", options.min_life)),
        most_mistakes.map(|limit| format!("mistakes at most {limit}")),
    ];
    words.into_iter().flatten().collect()
}

pub fn unusual_rules(rules: &Rules) -> Vec<String> {
    let words = [
        (rules.set != RuleSet::Arcade).then(|| format!("{} rules", rules.set)),
        rules.old_cabinet.then(|| "old cabinet".to_owned()),
        (rules.release_frames != 1).then(|| format!("{} frames to let go", rules.release_frames)),
        (rules.margin > 0).then(|| format!("{}-frame margin", rules.margin)),
    ];
    words.into_iter().flatten().collect()
}

/// Such as `greedy style, cool timing, old cabinet`.
pub fn settings(rules: &Rules, options: &Options) -> String {
    let first = vec![format!("{} style", options.style), format!("{} timing", options.timing)];
    [first, limits(options), unusual_rules(rules)].concat().join(", ")
}

/// Whether a run clears the song, in words.
pub fn ending(tally: &Tally) -> String {
    match tally.failed_at {
        Some(note) => format!("failed: life runs out on note {note}"),
        None if tally.cleared => "cleared".to_owned(),
        None => "under the clear line".to_owned(),
    }
}

/// The figures of a route that is played exactly, with a verdict beside the score.
pub fn of_tally(rules: &Rules, tally: &Tally, verdict: &str) -> String {
    let safe = if rules.margin > 0 { format!("Safe score  {}\n", tally.safe_score) } else { String::new() };
    format!(
        "Score       {} ({verdict})\n{safe}Attainment  {}\nLeast life  {}\nMistakes    {} in {}\n",
        tally.score,
        tally.attainment,
        tally.min_life,
        tally.mistakes,
        counted(tally.notes, "note")
    )
}

/// The same in one line.
pub fn if_exact(tally: &Tally) -> String {
    let ending = if tally.cleared { String::new() } else { format!(" ({})", ending(tally)) };
    let mistakes = counted(tally.mistakes, "mistake");
    format!("If exact    {}{ending}, {}, {mistakes}, least life {}\n", tally.score, tally.attainment, tally.min_life)
}

/// How far one mean is above another, as they are printed.
pub fn lead(one: &Forecast, other: &Forecast) -> i64 {
    (one.mean_score.round() - other.mean_score.round()) as i64
}

/// What a route is worth in human hands, beside plain play. `scatter` is the scatter in words.
pub fn of_forecast(scatter: &str, forecast: &Forecast, plain: &Forecast) -> String {
    format!(
        "Scatter     {scatter}\n\
         Mean score  {:.0}, which is {:+} over plain play ({:.0})\n\
         Clears      in {} of runs, and fails in {}\n\
         Good day    {}, in one run of ten\n",
        forecast.mean_score.round(),
        lead(forecast, plain),
        plain.mean_score.round(),
        percent(forecast.clear_rate),
        percent(1.0 - forecast.clear_rate),
        forecast.good_score,
    )
}
