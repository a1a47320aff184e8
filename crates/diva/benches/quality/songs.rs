//! Seeded charts that are shaped like songs: bars of notes on a beat, with holds, chords, slides and rests.

use minmaxer_diva::{Buttons, Chart, Difficulty, Row, Time};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// The share of the notes that start or join a hold. The game's own charts have from 6% to 17%.
const HOLD_SHARES: [f64; 3] = [0.04, 0.1, 0.2];
const SONG: std::ops::Range<u32> = 800_000..19_000_000;
const MINUTE: u32 = 6_000_000;
const EIGHTHS_IN_A_BAR: u32 = 8;

/// One song for each difficulty and share of holds.
pub fn songs() -> Vec<(String, Chart)> {
    let kinds = [Difficulty::Hard, Difficulty::Extreme].map(|difficulty| HOLD_SHARES.map(|holds| (difficulty, holds)));
    let named = |(seed, &(difficulty, holds))| {
        (format!("song, {difficulty}, {}% holds", 100.0 * holds), song(seed, difficulty, holds))
    };
    (1..).zip(kinds.as_flattened()).map(named).collect()
}

fn song(seed: u64, difficulty: Difficulty, holds: f64) -> Chart {
    let random = &mut Pcg64::seed_from_u64(seed);
    let eighth = MINUTE / random.random_range(120..190) / 2;
    let densities = if difficulty == Difficulty::Hard { [0.0, 0.4, 0.5, 0.7] } else { [0.3, 0.5, 0.7, 0.9] };
    let mut rows = Vec::new();
    for bar in SONG.step_by((EIGHTHS_IN_A_BAR * eighth) as usize) {
        let density = *densities.choose(random).unwrap();
        let mut button = *Buttons::EACH.choose(random).unwrap();
        for time in (0..EIGHTHS_IN_A_BAR).map(|step| Time(bar + step * eighth)) {
            if !random.random_bool(density) {
                continue;
            }
            if random.random_bool(0.05) {
                rows.push(Row::slides(time, 1, 0, None));
                continue;
            }
            let other = *Buttons::EACH.choose(random).unwrap();
            button = if random.random_bool(0.4) { other } else { button };
            let press = if random.random_bool(0.1) { button | other } else { button };
            rows.push(Row::buttons(time, press, if random.random_bool(holds) { press } else { Buttons::NONE }));
        }
    }
    let mut chart = Chart::new(rows, None).unwrap();
    chart.grade = Some(difficulty.into());
    chart
}
