//! Seeded charts and settings that crowd the edges of the rules.

use minmaxer_diva::{Buttons, Chain, Chart, Difficulty, Objective, Options, Row, RuleSet, Rules, Style, Time, Timing};
use minmaxer_diva::{SAMPLE_CHART, Step};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::model::{Effect, Model, START};

/// The four notes of the manual's worked example.
pub const EXAMPLE: &str = "40,O,O\n41,X,X\n43,O\n46,X\n50,END";

/// A little over one frame.
const FRAME: u32 = 1700;

/// `DIVA_CASES=20` tries twenty times as many.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("DIVA_CASES").map_or(1, |times| times.parse().unwrap())
}

pub fn chart_of(rows: &str) -> Chart {
    Chart::read("a.csv", format!("time,press,hold,chain\n{rows}").as_bytes()).unwrap()
}

pub fn sample() -> Chart {
    Chart::read("sample", SAMPLE_CHART.as_bytes()).unwrap()
}

fn some_buttons(random: &mut Pcg64, among: Buttons, each: f64) -> Buttons {
    let chosen = Buttons::EACH.into_iter().filter(|&button| among.meets(button) && random.random_bool(each));
    chosen.fold(Buttons::NONE, |set, button| set | button)
}

/// `reach` is the usual longest gap, in frames. Some notes fall about one max hold after an earlier hold.
pub fn chart(random: &mut Pcg64, button_notes: usize, reach: u32) -> Chart {
    let mut time = *[0, 2_950_000, 2_999_999, 3_000_000, 4_000_000].choose(random).unwrap();
    let slides = *[0.0, 0.1, 0.4].choose(random).unwrap();
    let chords = *[0.0, 0.2, 0.5].choose(random).unwrap();
    let mut rows = Vec::new();
    let mut holds = Vec::new();
    let near_a_max = |random: &mut Pcg64, holds: &[u32], time: u32| {
        let hold = holds.iter().rev().take(2).collect::<Vec<_>>().choose(random).map(|&&hold| hold)?;
        Some(hold + 500_000 - 8 * FRAME + random.random_range(0..20 * FRAME)).filter(|&near| near >= time)
    };
    for _ in 0..button_notes {
        if random.random_bool(slides) {
            let mut in_chain = false;
            for _ in 0..*[1, 3, 12, 48, 63, 70].choose(random).unwrap() {
                let piece = if in_chain { Some(Chain::Piece) } else { Some(Chain::Start) };
                let chain = if random.random_bool(0.15) { piece } else { None };
                in_chain = chain.is_some();
                rows.push(Row::slides(Time(time), 1, random.random_range(0..2), chain));
                time += 40;
            }
        }
        let press = *Buttons::EACH.choose(random).unwrap() | some_buttons(random, !Buttons::NONE, chords);
        let hold = if random.random_bool(if holds.is_empty() { 0.9 } else { 0.35 }) { 0.85 } else { 0.0 };
        let mut row = Row::buttons(Time(time), press, some_buttons(random, press, hold));
        row.left = u8::from(press.count() < 4 && random.random_bool(0.05));
        holds.extend((!row.hold.is_empty()).then_some(time));
        rows.push(row);
        let longest = *[3, 10, reach, reach].choose(random).unwrap();
        time += FRAME + random.random_range(0..FRAME * longest);
        if random.random_bool(1.0 / button_notes.max(2) as f64) {
            time = near_a_max(random, &holds, time).unwrap_or(time);
        }
    }
    let end = [None, Some(time), near_a_max(random, &holds, time)].choose(random).unwrap().map(Time);
    Chart::new(rows, end).unwrap()
}

/// A rich hold that takes many mistakes to keep, with notes and slides crowded on both sides of 30 s.
pub fn around_the_end_of_the_safety(random: &mut Pcg64) -> Chart {
    let held = !*Buttons::EACH.choose(random).unwrap();
    // A long chain keeps the clear line out of the way.
    let mut rows = vec![Row::slides(Time(0), 2, 2, Some(Chain::Start))];
    rows.extend((1..40).map(|piece| Row::slides(Time(piece), 2, 2, Some(Chain::Piece))));
    rows.push(Row::buttons(Time(random.random_range(2_520_000..2_560_000)), held, held));
    let mut time = 2_900_000;
    while time < 3_020_000 {
        let one_held = Buttons::EACH.into_iter().find(|&button| held.meets(button)).unwrap();
        let press = if random.random_bool(0.9) { one_held } else { one_held | !held };
        let is_slide = time > 2_980_000 && random.random_bool(0.25);
        rows.push(if is_slide {
            Row::slides(Time(time), 1, 0, None)
        } else {
            Row::buttons(Time(time), press, Buttons::NONE)
        });
        time += FRAME + random.random_range(0..FRAME * if time < 2_980_000 { 12 } else { 7 });
    }
    Chart::new(rows, None).unwrap()
}

/// A hold, a note within it, and a note about when one of their holds reaches its max.
pub fn three_notes(random: &mut Pcg64) -> Chart {
    let mut rows: Vec<Row> =
        (0..*[0, 2, 12].choose(random).unwrap()).map(|slide| Row::slides(Time(slide), 1, 0, None)).collect();
    let first = 4_000_000 + random.random_range(0..FRAME);
    let second = first + random.random_range(3 * FRAME..270 * FRAME);
    let third = *[first, second].choose(random).unwrap() + random.random_range(288 * FRAME..302 * FRAME);
    for (time, share_held) in [(first, 1.0), (second, 0.5), (third, 0.3)] {
        let press = *Buttons::EACH[..2].choose(random).unwrap() | some_buttons(random, !Buttons::NONE, 0.2);
        rows.push(Row::buttons(Time(time), press, some_buttons(random, press, share_held)));
    }
    Chart::new(rows, Some(Time(third + random.random_range(0..400 * FRAME)))).unwrap()
}

/// A legal route, most of whose steps are such as a player might choose.
pub fn sheet(random: &mut Pcg64, model: &Model) -> Vec<Step> {
    let weight =
        |effect: &Effect| [60, 6, 1, 1, 20, 2, 1, 1, 20][effect.verdict] * if effect.step.release { 1 } else { 4 };
    let mut hands = START.0;
    let mut route = Vec::new();
    for (note, row) in model.chart.notes().filter(|(_, row)| !row.press.is_empty()) {
        let effects = model.effects(note, row, &model.frames(row), hands);
        let effect = effects.choose_weighted(random, weight).unwrap();
        hands = effect.hands;
        route.push(effect.step);
    }
    route
}

pub fn rules(random: &mut Pcg64) -> Rules {
    let mut rules = Rules::new(*[Difficulty::Hard, Difficulty::Extreme].choose(random).unwrap());
    rules.set = *[RuleSet::Arcade, RuleSet::Article].choose(random).unwrap();
    rules.old_cabinet = random.random();
    rules.release_frames = *[1, 1, 1, 0, 2, 7, 60].choose(random).unwrap();
    rules.margin = *[0, 0, 0, 1, 4, 30].choose(random).unwrap();
    rules
}

pub fn options(random: &mut Pcg64, timing: Timing) -> Options {
    let mut options = Options::default();
    options.timing = timing;
    options.style =
        *[Style::Casual, Style::Perfect, Style::Greedy, Style::Greedy, Style::Greedy].choose(random).unwrap();
    options.objective = *[Objective::Score, Objective::Score, Objective::Attainment].choose(random).unwrap();
    options.max_mistakes = *[None, None, None, None, Some(0), Some(1), Some(2), Some(7)].choose(random).unwrap();
    options.min_life = *[0, 0, 0, 76, 77, 110, 121, 127].choose(random).unwrap();
    options
}
