//! Seeded charts and settings that crowd the edges of the rules.

use minmaxer_diva::{Buttons, Chain, Chart, Difficulty, Objective, Options, Row, RuleSet, Rules, Style, Time, Timing};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

/// A little over one frame.
const FRAME: u32 = 1700;

fn some_buttons(random: &mut Pcg64, among: Buttons, each: f64) -> Buttons {
    let chosen = Buttons::EACH.into_iter().filter(|&button| among.meets(button) && random.random_bool(each));
    chosen.fold(Buttons::NONE, |set, button| set | button)
}

/// `reach` is the usual longest gap, in frames. Some notes fall about one max hold after an earlier hold.
pub fn chart(random: &mut Pcg64, button_notes: usize, reach: u32) -> Chart {
    let mut time = *[0, 2_950_000, 2_999_999, 3_000_000, 4_000_000].choose(random).unwrap();
    let (slides, chords) = (*[0.0, 0.1, 0.4].choose(random).unwrap(), *[0.0, 0.2, 0.5].choose(random).unwrap());
    let (mut rows, mut holds) = (Vec::new(), Vec::new());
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
        rows.push(if is_slide { Row::slides(Time(time), 1, 0, None) } else { Row::buttons(Time(time), press, Buttons::NONE) });
        time += FRAME + random.random_range(0..FRAME * if time < 2_980_000 { 12 } else { 7 });
    }
    Chart::new(rows, None).unwrap()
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
