//! What `plan` gains over plain play, beside the best hand-dialled `solve` and an upper bound.
//!
//! `cargo bench -p minmaxer-diva --bench quality`. The bound is the proved ceiling. With `-- bound`, the real charts get
//! a tighter one, which takes some minutes. Any other word picks the charts whose names have it.

#![allow(dead_code)]

#[path = "../../tests/diva/data.rs"]
mod data;
#[path = "../../tests/diva/exact_human.rs"]
mod exact_human;
#[path = "../../tests/diva/model.rs"]
mod model;
mod reacting;
mod songs;

use exact_human::Human;
use minmaxer_diva::{Chart, Options, Rules, SAMPLE_CHART, Scatter, Step, Timing, forecast, plan, solve};
use model::Model;

const SCATTERS: [f64; 3] = [12.0, 22.0, 30.0];
/// Settings of `solve` such as a player might try: the timing, the margin, the least life and the most mistakes.
const DIALS: [(Timing, u16, u8, Option<u32>); 12] = [
    (Timing::Beat, 0, 0, None),
    (Timing::Beat, 0, 40, None),
    (Timing::Beat, 1, 20, None),
    (Timing::Beat, 2, 40, None),
    (Timing::Beat, 3, 60, None),
    (Timing::Beat, 5, 90, None),
    (Timing::Beat, 1, 127, None),
    (Timing::Beat, 1, 40, Some(30)),
    (Timing::Beat, 1, 40, Some(10)),
    (Timing::Beat, 1, 0, Some(0)),
    (Timing::Cool, 1, 20, None),
    (Timing::Cool, 3, 60, Some(30)),
];

/// Gains over plain play.
#[derive(Clone, Copy, Default)]
struct Gains {
    dialled: f64,
    planned: f64,
    bound: f64,
    plain_mean: f64,
}

fn dialled_routes(chart: &Chart, mut rules: Rules) -> Vec<Vec<Step>> {
    let route = |(timing, margin, min_life, max_mistakes)| {
        let mut options = Options::default();
        options.timing = timing;
        options.min_life = min_life;
        options.max_mistakes = max_mistakes;
        rules.margin = margin;
        solve(chart, &rules, &options).unwrap().route
    };
    DIALS.map(route).into()
}

/// `published` is the best dialled mean that came with the chart, or 0 if it is to be worked out here.
fn measure(name: &str, chart: &Chart, scatter: f64, published: f64) -> Gains {
    let rules = Rules::for_a_human(chart.difficulty(None).unwrap());
    let hands = Scatter::new(scatter).unwrap();
    let plan = plan(chart, &rules, &Options::for_a_human(), hands).unwrap();
    let mean = |route: &Vec<Step>| forecast(chart, &rules, route, hands).unwrap().mean_score;
    let dialled =
        if published > 0.0 { published } else { dialled_routes(chart, rules).iter().map(mean).fold(0.0, f64::max) };
    let mut bound = plan.ceiling.unwrap() as f64;
    if std::env::args().any(|argument| argument == "bound") && published > 0.0 {
        bound = reacting::reacting_mean(&Human { model: Model::new(chart, rules, Options::for_a_human()), scatter });
    }
    let plain_mean = plan.appraisal.plain.mean_score;
    let planned = plan.appraisal.forecast.mean_score;
    let gains =
        Gains { dialled: dialled - plain_mean, planned: planned - plain_mean, bound: bound - plain_mean, plain_mean };
    print_row(&format!("{name} {scatter} ms"), gains);
    gains
}

fn print_row(name: &str, Gains { dialled, planned, bound, plain_mean }: Gains) {
    let under = 100.0 * (bound - planned) / (bound + plain_mean);
    println!("{name:<50}{dialled:>10.0}{planned:>10.0}{bound:>10.0}{:>8.2}{under:>10.2}%", planned / dialled);
}

fn print_total(name: &str, rows: &[Gains]) {
    if rows.is_empty() {
        return;
    }
    let sum = |of: fn(&Gains) -> f64| rows.iter().map(of).sum();
    let total = Gains {
        dialled: sum(|row| row.dialled),
        planned: sum(|row| row.planned),
        bound: sum(|row| row.bound),
        plain_mean: sum(|row| row.plain_mean),
    };
    print_row(&format!("total of {} {name} rows", rows.len()), total);
}

fn main() {
    println!(
        "{:<50}{:>10}{:>10}{:>10}{:>8}{:>11}",
        "gain over plain play", "dialled", "plan", "bound", "times", "under it"
    );
    let published = |data::Expected { chart, cells }| {
        measure(&cells["chart"], &chart, cells["scatter"].parse().unwrap(), cells["dialled_mean"].parse().unwrap())
    };
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-') && word != "bound").collect();
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    let real: Vec<Gains> =
        data::hands().into_iter().filter(|row| is_wanted(&row.cells["chart"])).map(published).collect();
    let measure_all = |mut charts: Vec<(String, Chart)>| -> Vec<Gains> {
        charts.retain(|(name, _)| is_wanted(name));
        charts.iter().flat_map(|(name, chart)| SCATTERS.map(|scatter| measure(name, chart, scatter, 0.0))).collect()
    };
    let mut own = songs::songs();
    own.push(("the sample".to_owned(), Chart::read("sample", SAMPLE_CHART.as_bytes()).unwrap()));
    let own = measure_all(own);
    let stress = data::expected().into_iter().filter(|row| row.cells["chart"].starts_with("generated"));
    let stress = measure_all(stress.map(|row| (row.cells["chart"].clone(), row.chart)).collect());
    print_total("real", &real);
    print_total("own", &own);
    print_total("real and own", &[real.clone(), own.clone()].concat());
    print_total("stress", &stress);
    print_total("real, own and stress", &[real, own, stress].concat());
}
