//! Maps of where guards went, as SVG.

use minmaxer_text::counted;
use minmaxer_text::escape::markup;

use super::chart::{GREY, svg, text};
use crate::campaign::RAIDS;
use crate::evaluation::PatrolMap;
use crate::playtest::RoomUse;

const SIDE: f64 = 300.0;
const KEY_HEIGHT: f64 = 26.0;
const HEAT: &str = "#e0301e";

fn opacity(share: f64) -> f64 {
    if share > 0.0 { 0.12 + 0.88 * share } else { 0.0 }
}

/// Five swatches, from no raid to every raid.
fn key(raids: usize, top: f64) -> String {
    let swatch = |step: u8| {
        let x = 105.0 + 18.0 * f64::from(step);
        let opacity = opacity(f64::from(step) / 4.0);
        let place = format!("x=\"{x}\" y=\"{}\" width=\"18\" height=\"10\"", top + 10.0);
        format!(
            "<rect {place} fill=\"{GREY}\" opacity=\".25\"/><rect {place} fill=\"{HEAT}\" opacity=\"{opacity:.2}\"/>"
        )
    };
    let every = format!("{raids} of {}", counted(raids, "raid"));
    (0..5).map(swatch).collect::<String>()
        + &text(100.0, top + 19.0, "end", "never")
        + &text(200.0, top + 19.0, "start", &every)
}

pub(super) fn tiles(map: &PatrolMap, title: &str) -> String {
    let cells = || {
        (0..)
            .zip(&map.raids)
            .flat_map(|(y, row)| (0..).zip(row).filter_map(move |(x, raids)| Some(([x, y], (*raids)?))))
    };
    let span = |axis: usize| {
        let along = || cells().map(move |(at, _): ([i32; 2], _)| at[axis]);
        let first = along().min().unwrap_or(0);
        (first, f64::from(along().max().unwrap_or(0) - first + 1))
    };
    let (left, width) = span(0);
    let (top, height) = span(1);
    let scale = SIDE / width.max(height);
    let squares = |wanted: &dyn Fn(u8) -> bool| -> String {
        cells()
            .filter(|&(_, raids)| wanted(raids))
            .map(|([x, y], _)| format!("M{} {}h1v1h-1z", x - left, y - top))
            .collect()
    };
    let mut body = format!("<g transform=\"translate({:.1}) scale({scale:.4})\">", (SIDE - width * scale) / 2.0);
    body += &format!("<path d=\"{}\" fill=\"{GREY}\" opacity=\".25\"/>", squares(&|_| true));
    for count in 1..=RAIDS as u8 {
        let path = squares(&|raids| raids == count);
        let opacity = opacity(f64::from(count) / RAIDS as f64);
        if !path.is_empty() {
            body += &format!("<path d=\"{path}\" fill=\"{HEAT}\" opacity=\"{opacity:.2}\"/>");
        }
    }
    let height = (height * scale).ceil();
    svg(SIDE, height + KEY_HEIGHT, title, &(body + "</g>" + &key(RAIDS, height)))
}

/// Rooms as discs, seen along the axis in which they spread least, since engines differ in which way is up.
pub(super) fn rooms(rooms: &[RoomUse], raids: usize, title: &str) -> String {
    let span = |axis: usize| {
        // Halved, so that the extent of any finite positions is finite.
        let along = || rooms.iter().map(move |room| room.pos[axis] / 2.0);
        let first = along().fold(f64::INFINITY, f64::min);
        (axis, first, along().fold(first, f64::max) - first)
    };
    let mut spans = vec![span(0), span(1), span(2)];
    spans.remove([2, 1, 0].into_iter().min_by(|&a, &b| spans[a].2.total_cmp(&spans[b].2)).unwrap_or(2));
    let radius = (SIDE / (rooms.len() as f64).sqrt() / 4.0).clamp(1.0, 18.0);
    let scale = (SIDE - 2.0 * radius) / spans[0].2.max(spans[1].2).max(1.0);
    let disc = |room: &RoomUse| {
        let [x, y] = [spans[0], spans[1]].map(|(axis, first, _)| radius + (room.pos[axis] / 2.0 - first) * scale);
        let x = x + (SIDE - 2.0 * radius - spans[0].2 * scale) / 2.0;
        let place = format!("cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\"");
        let name = if radius >= 10.0 {
            text(x, y + 4.0, "middle", &room.id.chars().take(6).collect::<String>())
        } else {
            String::new()
        };
        format!(
            "<g><title>{}: patrolled in {}</title><circle {place} fill=\"{GREY}\" opacity=\".25\"/>\
             <circle {place} fill=\"{HEAT}\" opacity=\"{:.2}\"/>{name}</g>",
            markup(&room.id),
            room.patrolled,
            opacity(f64::from(room.patrolled) / raids as f64).min(1.0),
        )
    };
    let height = (spans[1].2 * scale + 2.0 * radius).ceil();
    svg(SIDE, height + KEY_HEIGHT, title, &(rooms.iter().map(disc).collect::<String>() + &key(raids, height)))
}
