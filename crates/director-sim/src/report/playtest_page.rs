//! The page of a real game's playtests.

use minmaxer_director::config::{HIGHEST_LEVEL, LOWEST_LEVEL};
use minmaxer_director::{Config, Outcome};

use super::chart::{BLUE, Chart, GREEN, GREY, ORANGE, PINK, Unit, counted};
use super::page::Page;
use super::{Plot, heat};
use crate::metrics::{WINDOW, mean, share};
use crate::{PlayedRaid, Playtest};

/// Heat maps are drawn for this many of a player's locations, the most raided.
const MAPPED_LOCATIONS: usize = 6;

/// One self-contained HTML page of playtests that were replayed under `config`.
pub fn playtest_page(playtests: &[Playtest], config: &Config) -> String {
    let mut page = Page::new("Director playtests");
    page.paragraph(&format!(
        "Each log was replayed from a new game under the {} policy. Levels, orders and patrols are those that the players \
         met only if their game had the same config and seed. Aborted raids count as neither won nor lost.",
        config.policy.name()
    ));
    let row = |playtest: &Playtest| {
        let decided = decided(playtest).count();
        let if_counted =
            |enough: usize, share| if decided >= enough { Unit::Share.show(share) } else { "too few raids".to_owned() };
        vec![
            playtest.name.clone(),
            playtest.raids.len().to_string(),
            if_counted(1, playtest.escape_rate),
            if_counted(WINDOW, playtest.flow_share),
            Unit::Plain.show(mean(playtest.raids.iter().map(|raid| raid.level))),
            Unit::Plain.show(playtest.reversals),
        ]
    };
    let header = ["Log", "Raids", "Escaped", "Runs of ten with 6 to 9 escapes", "Mean level", "Reversals in ten raids"];
    page.table(&header, playtests.iter().map(row));

    let mut plots = Vec::new();
    for playtest in playtests {
        for (subject, draw) in [("escape rate", escapes as Draw), ("level", levels), ("orders against stock", orders)] {
            let title = format!("{}: {subject}", playtest.name);
            plots.extend(draw(playtest, config).map(|chart| Plot {
                section: "Over time",
                svg: chart.finish(&title),
                title,
            }));
        }
    }
    plots.extend(playtests.iter().flat_map(patrols));
    page.plots(&plots);
    page.finish()
}

type Draw = fn(&Playtest, &Config) -> Option<Chart>;

fn decided(playtest: &Playtest) -> impl Iterator<Item = &PlayedRaid> {
    playtest.raids.iter().filter(|raid| raid.outcome != Outcome::Aborted)
}

fn escapes(playtest: &Playtest, config: &Config) -> Option<Chart> {
    let won: Vec<_> = decided(playtest).map(|raid| raid.outcome == Outcome::Escaped).collect();
    let mut chart = Chart::new([1.0, won.len() as f64], [0.0, 1.0], Unit::Share).numbered("raid won or lost");
    chart.target(config.adaptive.target);
    let recent = (1..=won.len()).map(|end| share(won[end.saturating_sub(WINDOW)..end].iter().copied()));
    chart.line("in the last ten raids; dashes mark the target", BLUE, counted(recent));
    (!won.is_empty()).then_some(chart)
}

fn levels(playtest: &Playtest, _: &Config) -> Option<Chart> {
    let raids = &playtest.raids;
    let mut chart = Chart::new([1.0, raids.len() as f64], [LOWEST_LEVEL, HIGHEST_LEVEL], Unit::Plain).numbered("raid");
    chart.line("base level", GREY, counted(raids.iter().map(|raid| raid.base_level)));
    chart.line("level played", BLUE, counted(raids.iter().map(|raid| raid.level)));
    for (number, raid) in (1..).zip(raids).filter(|(_, raid)| raid.outcome == Outcome::Caught) {
        chart.dot(f64::from(number), raid.level, ORANGE);
    }
    chart.legend("caught", ORANGE);
    Some(chart)
}

fn orders(playtest: &Playtest, _: &Config) -> Option<Chart> {
    let orders = &playtest.orders;
    let most = orders.iter().map(|order| order.stock.max(order.sum as f64)).reduce(f64::max)?;
    let mut chart = Chart::new([1.0, orders.len() as f64], [0.0, most], Unit::Money).numbered("order");
    chart.line("order", PINK, counted(orders.iter().map(|order| order.sum as f64)));
    chart.line("stock when it is issued", GREEN, counted(orders.iter().map(|order| order.stock)));
    Some(chart)
}

fn patrols(playtest: &Playtest) -> Vec<Plot> {
    let mut raids = std::collections::BTreeMap::<_, usize>::new();
    playtest.raids.iter().for_each(|raid| *raids.entry(&raid.location).or_default() += 1);
    let mut locations: Vec<_> = playtest.rooms.iter().collect();
    locations.sort_by_key(|(location, _)| std::cmp::Reverse(raids[location]));
    let plot = |(location, rooms): (&String, &Vec<_>)| {
        let title = format!("{}: {location}", playtest.name);
        Plot { section: "Rooms that guards were sent to", svg: heat::rooms(rooms, raids[location], &title), title }
    };
    locations.into_iter().take(MAPPED_LOCATIONS).map(plot).collect()
}
