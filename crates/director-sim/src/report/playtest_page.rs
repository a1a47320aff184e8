//! The page of a real game's playtests.

use std::collections::{BTreeMap, BTreeSet};

use minmaxer_director::Outcome;
use minmaxer_director::config::{HIGHEST_LEVEL, LOWEST_LEVEL};

use super::chart::{BLUE, Chart, GREEN, GREY, ORANGE, PINK, numbered};
use super::heat;
use super::page::Page;
use super::table::{Plot, Table};
use crate::metrics::{WINDOW, mean, share};
use crate::playtest::{LocationWins, Playtest, Wins};
use crate::unit::Unit;

/// Heat maps are drawn for this many of a player's locations, the most raided.
const MAPPED_LOCATIONS: usize = 6;
/// The players who get plots of their own.
const PLOTTED_PLAYERS: usize = 24;

type Draw = fn(&Playtest) -> Option<Chart>;

/// One self-contained HTML page of playtests.
pub fn playtest_page(playtests: &[Playtest]) -> String {
    let mut page = Page::new("Director playtests");
    page.paragraph("Each log is one player. An aborted attempt counts as neither won nor lost.");
    page.table(&Table::of_wins(&LocationWins::of(playtests)));
    page.plots(&supplies(playtests));
    page.table(&Table::of_players(playtests));
    if playtests.len() > PLOTTED_PLAYERS {
        page.paragraph(&format!("The plots below are those of the first {PLOTTED_PLAYERS} logs."));
    }
    let mut plots = Vec::new();
    for playtest in playtests.iter().take(PLOTTED_PLAYERS) {
        for (subject, draw) in [("share won", escapes as Draw), ("level", levels), ("orders against stock", orders)] {
            let title = format!("{}: {subject}", playtest.name);
            plots.extend(draw(playtest).map(|chart| Plot { section: "Over time", svg: chart.finish(&title), title }));
        }
    }
    plots.extend(playtests.iter().take(PLOTTED_PLAYERS).flat_map(patrols));
    page.plots(&plots);
    page.finish()
}

impl Table {
    /// A row for each location, and a column for each whole level that was played.
    pub fn of_wins(locations: &[LocationWins]) -> Self {
        let levels: BTreeSet<_> = locations.iter().flat_map(|place| place.by_level.keys()).collect();
        let count = |wins: &Wins| format!("{}/{}", wins.won, wins.attempts);
        let row = |place: &LocationWins| {
            let by_level = levels.iter().map(|level| place.by_level.get(level).map(count).unwrap_or_default());
            [place.location.clone(), Unit::Share.brief(place.all.share()), count(&place.all)]
                .into_iter()
                .chain(by_level)
                .collect()
        };
        let header = ["location", "won", "in all"]
            .map(str::to_owned)
            .into_iter()
            .chain(levels.iter().map(|level| format!("level {level}")));
        Self::new("Wins by location and level", header, locations.iter().map(row))
    }

    fn of_players(playtests: &[Playtest]) -> Self {
        let row = |playtest: &Playtest| {
            let if_counted = |share: Option<f64>| share.map_or("too few".to_owned(), |share| Unit::Share.brief(share));
            vec![
                playtest.name.clone(),
                format!("{}{}", playtest.policy.name(), if playtest.is_what_if { ", not as played" } else { "" }),
                playtest.raids.len().to_string(),
                if_counted(playtest.escape_rate),
                if_counted(playtest.flow_share),
                Unit::Amount.brief(mean(playtest.raids.iter().map(|raid| raid.level))),
                Unit::Amount.brief(playtest.reversals),
            ]
        };
        let header =
            ["log", "policy", "attempts", "won", "runs of ten with 6 to 9 wins", "mean level", "reversals in ten"];
        Self::new("The players", header, playtests.iter().map(row))
    }
}

/// For each resource, what the players had left at the end of their first attempt, their second, and so on.
fn supplies(playtests: &[Playtest]) -> Vec<Plot> {
    let mut held = BTreeMap::<&str, BTreeMap<u32, Vec<f64>>>::new();
    for (number, raid) in playtests.iter().flat_map(|playtest| (1..).zip(&playtest.raids)) {
        for (resource, &amount) in &raid.have {
            held.entry(resource).or_default().entry(number).or_default().push(amount);
        }
    }
    let plot = |(resource, amounts): (&str, BTreeMap<u32, Vec<f64>>)| {
        let last = amounts.keys().copied().max().unwrap_or(1);
        let most = amounts.values().flatten().copied().fold(0.0, f64::max);
        let mut chart = Chart::new([1.0, last.into()], [0.0, most], Unit::Amount).numbered("attempt");
        let points =
            |of: fn(&[f64]) -> f64| amounts.iter().map(move |(&number, amounts)| (f64::from(number), of(amounts)));
        if playtests.len() > 1 {
            chart.line("least", PINK, points(|amounts| amounts.iter().copied().fold(f64::MAX, f64::min)));
            chart.line("most", GREEN, points(|amounts| amounts.iter().copied().fold(0.0, f64::max)));
        }
        chart.line("mean", BLUE, points(|amounts| mean(amounts.iter().copied())));
        let title = format!("{resource} left after each attempt");
        Plot { section: "Supplies over time", svg: chart.finish(&title), title }
    };
    held.into_iter().map(plot).collect()
}

fn escapes(playtest: &Playtest) -> Option<Chart> {
    let won: Vec<_> = playtest.decided().map(|(_, won)| won).collect();
    let mut chart = Chart::new([1.0, won.len() as f64], [0.0, 1.0], Unit::Share).numbered("attempt won or lost");
    chart.target(playtest.config.adaptive.target);
    let recent = (1..=won.len()).map(|end| share(won[end.saturating_sub(WINDOW)..end].iter().copied()));
    chart.line("in the last ten; dashes mark the target", BLUE, numbered(recent));
    (!won.is_empty()).then_some(chart)
}

fn levels(playtest: &Playtest) -> Option<Chart> {
    let raids = &playtest.raids;
    let mut chart =
        Chart::new([1.0, raids.len() as f64], [LOWEST_LEVEL, HIGHEST_LEVEL], Unit::Amount).numbered("attempt");
    chart.line("base level", GREY, numbered(raids.iter().map(|raid| raid.base_level)));
    chart.line("level played", BLUE, numbered(raids.iter().map(|raid| raid.level)));
    for (number, raid) in (1..).zip(raids).filter(|(_, raid)| raid.outcome == Outcome::Caught) {
        chart.dot(f64::from(number), raid.level, ORANGE);
    }
    chart.legend("lost", ORANGE);
    Some(chart)
}

fn orders(playtest: &Playtest) -> Option<Chart> {
    let orders = &playtest.orders;
    let most = orders.iter().map(|order| order.stock.max(order.sum as f64)).reduce(f64::max)?;
    let mut chart = Chart::new([1.0, orders.len() as f64], [0.0, most], Unit::Money).numbered("order");
    chart.line("order", PINK, numbered(orders.iter().map(|order| order.sum as f64)));
    chart.line("stock when it is issued", GREEN, numbered(orders.iter().map(|order| order.stock)));
    Some(chart)
}

fn patrols(playtest: &Playtest) -> Vec<Plot> {
    let mut raids = BTreeMap::<_, usize>::new();
    for raid in &playtest.raids {
        *raids.entry(&raid.location).or_default() += 1;
    }
    let mut locations: Vec<_> = playtest.rooms.iter().collect();
    locations.sort_by_key(|(location, _)| std::cmp::Reverse(raids[location]));
    let plot = |(location, rooms): (&String, &Vec<_>)| {
        let title = format!("{}: {location}", playtest.name);
        Plot { section: "Rooms that guards were sent to", svg: heat::rooms(rooms, raids[location], &title), title }
    };
    locations.into_iter().take(MAPPED_LOCATIONS).map(plot).collect()
}
