//! Ways to learn a route: its passages with what each is worth, an order to learn them in, and a review of a route of
//! the player's own.

use std::ops::Range;

use minmaxer_text::InputError;
use serde::Serialize;

use crate::hands::{Choice, differences, route_of};
use crate::human::{Change, Effect, Track, forecast_choices, forecast_plain_play, try_changes};
use crate::rules::TOP_COMBO;
use crate::{Chart, Decision, Forecast, Passage, Points, Replay, Rules, Scatter, Step, replay};

const RUNS: u32 = 2048;
/// Other runs than those that chose the route.
const FIRST_RUN: u32 = 3 << 30;
const MERGING_ROUNDS: usize = 3;
/// The best passages are learnt one at a time, and the rest in at most so many groups.
const SINGLE_STAGES: usize = 12;
const GROUP_STAGES: usize = 12;
/// A stage may clear this much less often than the less safe of plain play and the whole route.
const CLEAR_RATE_TOLERANCE: f64 = 0.002;

/// A passage, with what it is worth to a player who makes no other change.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RatedPassage {
    /// Where it is, and its decisions.
    #[serde(flatten)]
    pub passage: Passage,
    /// What it adds to the mean score.
    pub gain: Points,
    /// The chance that a run scores less for it.
    pub risk: f64,
    /// The chance that it makes a run fail the song.
    pub fail_rate: f64,
}

impl RatedPassage {
    /// Its gain for each thing to remember. The passages with the most are the ones to learn first.
    pub fn gain_for_each_thing(&self) -> f64 {
        self.gain as f64 / self.passage.effort.max(1) as f64
    }
}

/// What a route is worth to a player, as a whole and passage by passage.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Appraisal {
    /// What the route is worth.
    #[serde(flatten)]
    pub forecast: Forecast,
    /// What plain play is worth.
    pub plain: Forecast,
    /// What the route does otherwise than plain play. Neighbours that pay only together, because they share a broken
    /// combo, come as one passage.
    pub passages: Vec<RatedPassage>,
}

impl Appraisal {
    /// The things to remember in the whole route.
    pub fn effort(&self) -> usize {
        self.passages.iter().map(|rated| rated.passage.effort).sum()
    }
}

/// Plays a route, and each of its passages alone, many times with a player's scatter.
///
/// # Errors
/// As [`forecast`](crate::forecast).
pub fn appraise(chart: &Chart, rules: &Rules, route: &[Step], scatter: Scatter) -> Result<Appraisal, InputError> {
    let played = replay::check_route(chart, rules, route)?;
    let track = Track::new(chart, rules, scatter);
    let forecast = forecast_choices(&track, &played.choices);
    Ok(Appraisal {
        forecast,
        plain: if played.choices == track.plain() { forecast } else { forecast_plain_play(&track) },
        passages: rate_passages(&track, &played),
    })
}

fn rate_passages(track: &Track, played: &Replay) -> Vec<RatedPassage> {
    let decisions = played.decisions();
    let stretches = weigh_differences(track, &track.plain(), &played.choices);
    stretches.iter().map(|(stretch, effect)| rate(track, &decisions, stretch, effect)).collect()
}

fn rate(track: &Track, decisions: &[Decision], stretch: &Range<usize>, effect: &Effect) -> RatedPassage {
    let [first, last] =
        [stretch.start, stretch.end - 1].map(|index| (track.notes[index].number, track.notes[index].row.time));
    let rounded = |chance: f64| (chance * 1000.0).round() / 1000.0;
    RatedPassage {
        passage: Passage::new(decisions, first, last),
        gain: effect.gain.round() as Points,
        risk: rounded(effect.worse),
        fail_rate: rounded(effect.fails),
    }
}

/// The stretches in which `theirs` differs from `ours`, each with the effect of taking it alone. One that does not pay
/// alone is joined to its nearest neighbour within the reach of a combo.
fn weigh_differences(track: &Track, ours: &[Choice], theirs: &[Choice]) -> Vec<(Range<usize>, Effect)> {
    let stretches = differences(&track.rows(), &track.rules, ours, theirs);
    let mut weighed: Vec<(Range<usize>, Option<Effect>)> =
        stretches.into_iter().map(|stretch| (stretch, None)).collect();
    for round in 0..=MERGING_ROUNDS {
        if round > 0 {
            weighed = join_losers(track, &weighed);
        }
        let open = weighed.iter().filter(|(_, effect)| effect.is_none());
        let changes: Vec<Change> = open.map(|(stretch, _)| Change::taking(stretch, theirs)).collect();
        let mut effects = try_changes(track, ours, &changes, FIRST_RUN, RUNS).into_iter();
        for (_, effect) in weighed.iter_mut().filter(|(_, effect)| effect.is_none()) {
            *effect = effects.next();
        }
    }
    weighed.into_iter().filter_map(|(stretch, effect)| Some((stretch, effect?))).collect()
}

fn join_losers(track: &Track, weighed: &[(Range<usize>, Option<Effect>)]) -> Vec<(Range<usize>, Option<Effect>)> {
    let gap_before = |place: usize| {
        let earlier = &weighed.get(place.checked_sub(1)?)?.0;
        let gap = track.notes[weighed.get(place)?.0.start].number - track.notes[earlier.end - 1].number;
        (gap <= TOP_COMBO as u32).then_some((gap, place))
    };
    let mut joins_the_one_before = vec![false; weighed.len()];
    for place in (0..weighed.len()).filter(|&place| weighed[place].1.is_some_and(|effect| effect.gain < 0.5)) {
        if let Some((_, later)) = [place, place + 1].into_iter().filter_map(gap_before).min() {
            joins_the_one_before[later] = true;
        }
    }
    let mut joined: Vec<(Range<usize>, Option<Effect>)> = Vec::new();
    for (entry, joins) in weighed.iter().zip(joins_the_one_before) {
        match joined.last_mut().filter(|_| joins) {
            Some(last) => *last = (last.0.start..entry.0.end, None),
            None => joined.push(entry.clone()),
        }
    }
    joined
}

/// A step in learning a route: the route of the stage before, with some passages added.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Stage {
    /// The passages that it adds, numbered from 1 as [`appraise`] lists them.
    pub passages: Vec<usize>,
    /// The things to remember in this stage and all before it.
    pub effort: usize,
    /// What its route is worth.
    #[serde(flatten)]
    pub forecast: Forecast,
    /// Plain play, with the passages of this stage and all before it.
    pub route: Vec<Step>,
}

/// Orders a route's passages, most points for each thing to remember first. The last stage is the route itself.
///
/// Each stage has a better mean than the one before, and clears as often as plain play or the route does. A
/// passage that would spoil that waits for the next stage.
///
/// # Errors
/// As [`forecast`](crate::forecast).
pub fn stages(chart: &Chart, rules: &Rules, route: &[Step], scatter: Scatter) -> Result<Vec<Stage>, InputError> {
    let played = replay::check_route(chart, rules, route)?;
    let track = Track::new(chart, rules, scatter);
    let passages = rate_passages(&track, &played);
    let whole = played.choices;
    let mut choices = track.plain();
    let mut before = forecast_plain_play(&track);
    let least_clear_rate = before.clear_rate.min(forecast_choices(&track, &whole).clear_rate) - CLEAR_RATE_TOLERANCE;
    let mut order: Vec<(usize, &RatedPassage)> = (1..).zip(&passages).collect();
    order.sort_by(|(_, a), (_, b)| b.gain_for_each_thing().total_cmp(&a.gain_for_each_thing()));
    let mut stages: Vec<Stage> = Vec::new();
    let mut added = Vec::new();
    let mut effort = 0;
    let group = passages.len().saturating_sub(SINGLE_STAGES).div_ceil(GROUP_STAGES);
    for (learnt, (number, RatedPassage { passage, .. })) in (1..).zip(order) {
        let start = track.notes.partition_point(|note| note.number < passage.first_note);
        let end = track.notes.partition_point(|note| note.number <= passage.last_note);
        Change::taking(&(start..end), &whole).apply(&mut choices);
        added.push(number);
        effort += passage.effort;
        let is_last = learnt == passages.len();
        if !is_last && learnt > SINGLE_STAGES && !(learnt - SINGLE_STAGES).is_multiple_of(group) {
            continue;
        }
        let forecast = forecast_choices(&track, &choices);
        // Stages that luck made look better than the whole route become part of it.
        while let Some(stage) = stages.pop_if(|stage| is_last && stage.forecast.mean_score >= forecast.mean_score) {
            added.splice(..0, stage.passages);
        }
        if is_last || (forecast.mean_score > before.mean_score && forecast.clear_rate >= least_clear_rate) {
            let route = route_of(chart, rules, &choices);
            stages.push(Stage { passages: std::mem::take(&mut added), effort, forecast, route });
            before = forecast;
        }
    }
    Ok(stages)
}

/// A passage in which another route differs from the player's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Difference {
    /// The other route's decisions there, and what taking them into her own route is worth.
    #[serde(flatten)]
    pub other: RatedPassage,
    /// Her own decisions there.
    pub own: Vec<Decision>,
}

/// Where a player's own route loses points to another, such as a plan: the passages in which they differ, in order.
///
/// # Errors
/// As [`forecast`](crate::forecast), for either route.
pub fn review(
    chart: &Chart,
    rules: &Rules,
    own: &[Step],
    other: &[Step],
    scatter: Scatter,
) -> Result<Vec<Difference>, InputError> {
    let own = replay::check_route(chart, rules, own)?;
    let other = replay::check_route(chart, rules, other)?;
    let own_decisions = own.decisions();
    let other_decisions = other.decisions();
    let track = Track::new(chart, rules, scatter);
    let stretches = weigh_differences(&track, &own.choices, &other.choices);
    let difference = |(stretch, effect): &(Range<usize>, Effect)| Difference {
        other: rate(&track, &other_decisions, stretch, effect),
        own: rate(&track, &own_decisions, stretch, effect).passage.decisions,
    };
    Ok(stretches.iter().map(difference).collect())
}
