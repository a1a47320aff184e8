//! A tick as a picture.

use std::fmt::{self, Write};

use minmaxer_text::counted;
use minmaxer_text::escape::markup;

use crate::sketch::{Drawings, Figure, Shape};
use crate::{
    FACILITY_SIZE, FacilityType, MAP_CELL, MAP_CELLS, Point, Side, VEHICLE_RADIUS, VehicleType, WORLD_SIZE, World,
};

const SIDE_COLOURS: [&str; 2] = ["#1d5fd1", "#d1341d"];
const NEUTRAL: &str = "#777777";
/// By terrain and by weather; the first of each is not drawn.
const TERRAIN_COLOURS: [&str; 3] = ["", "#c9b98f", "#bcd9ae"];
const WEATHER_OPACITY: [f64; 3] = [0.0, 0.16, 0.4];
/// By vehicle type.
const TYPE_COLOURS: [&str; 5] = ["#ffffff", "#35e0e8", "#ffd21f", "#ff8ae2", "#111111"];
const BANNER: f64 = 56.0;

/// Draws a world, with what the bots drew at that tick, as a self-contained SVG document.
pub fn draw_svg(world: &World, names: [&str; 2], drawings: &Drawings) -> String {
    let mut svg = String::new();
    document(&mut svg, world, names, drawings).expect("writing to memory cannot fail");
    svg
}

fn document(svg: &mut String, world: &World, names: [&str; 2], drawings: &Drawings) -> fmt::Result {
    let height = WORLD_SIZE + BANNER;
    writeln!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -{BANNER} {WORLD_SIZE} {height}" font-family="sans-serif">
<rect y="-{BANNER}" width="{WORLD_SIZE}" height="{height}" fill="#f4f1e6"/>"##
    )?;
    ground(svg, world)?;
    facilities(svg, world)?;
    vehicles(svg, world)?;
    for side in Side::BOTH {
        let colour = SIDE_COLOURS[side as usize];
        if let Some(Point { x, y }) = world.player(side).strike.map(|strike| strike.at) {
            let radius = world.constants().strike_radius;
            writeln!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}" opacity="0.3"/>"#)?;
        }
        for shape in drawings.at(side, world.tick()) {
            sketch(svg, &shape, colour)?;
        }
    }
    banner(svg, world, names)?;
    writeln!(svg, "</svg>")
}

fn ground(svg: &mut String, world: &World) -> fmt::Result {
    for (x, y) in (0..MAP_CELLS).flat_map(|x| (0..MAP_CELLS).map(move |y| (x, y))) {
        let left = x as f64 * MAP_CELL;
        let top = y as f64 * MAP_CELL;
        let fill = TERRAIN_COLOURS[world.map().terrain[x][y] as usize];
        if !fill.is_empty() {
            writeln!(svg, r#"<rect x="{left}" y="{top}" width="{MAP_CELL}" height="{MAP_CELL}" fill="{fill}"/>"#)?;
        }
        let opacity = WEATHER_OPACITY[world.map().weather[x][y] as usize];
        let radius = MAP_CELL / 2.0;
        if opacity > 0.0 {
            let x = left + radius;
            let y = top + radius;
            writeln!(svg, r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#6b7f99" opacity="{opacity}"/>"##)?;
        }
    }
    Ok(())
}

fn facilities(svg: &mut String, world: &World) -> fmt::Result {
    for facility in world.facilities() {
        let Point { x, y } = facility.corner;
        let colour = facility.owner.map_or(NEUTRAL, |owner| SIDE_COLOURS[owner as usize]);
        let captor = SIDE_COLOURS[usize::from(facility.capture_points < 0.0)];
        let progress = FACILITY_SIZE * facility.capture_points.abs() / world.constants().capture_points;
        let label = match facility.kind {
            FacilityType::ControlCentre => "control",
            FacilityType::Factory => facility.producing.map_or("factory", VehicleType::name),
        };
        writeln!(
            svg,
            r#"<rect x="{x}" y="{y}" width="{FACILITY_SIZE}" height="{FACILITY_SIZE}" fill="{colour}" fill-opacity="0.12" stroke="{colour}"/>
<rect x="{x}" y="{}" width="{progress:.1}" height="4" fill="{captor}"/>
<text x="{}" y="{}" font-size="12" text-anchor="middle" fill="{colour}">{label}</text>"#,
            y + FACILITY_SIZE,
            facility.centre().x,
            y - 4.0,
        )?;
    }
    Ok(())
}

fn vehicles(svg: &mut String, world: &World) -> fmt::Result {
    for aerial in [false, true] {
        for unit in world.vehicles().filter(|unit| unit.kind.is_aerial() == aerial) {
            let Point { x, y } = unit.position;
            let fill = TYPE_COLOURS[unit.kind as usize];
            let stroke = SIDE_COLOURS[unit.side as usize];
            let radius = VEHICLE_RADIUS - 0.2;
            writeln!(
                svg,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="1.3"/>"#
            )?;
        }
    }
    Ok(())
}

fn sketch(svg: &mut String, shape: &Shape, side_colour: &str) -> fmt::Result {
    let colour = shape.colour.map_or(side_colour.to_owned(), |colour| format!("#{colour:06x}"));
    let outline = match &shape.figure {
        Figure::Clear => return Ok(()),
        Figure::Text { at: Point { x, y }, text } => {
            return writeln!(
                svg,
                r#"<text x="{x:.1}" y="{y:.1}" font-size="10" fill="{colour}">{}</text>"#,
                markup(text)
            );
        }
        Figure::Circle { centre: Point { x, y }, radius } => format!(r#"circle cx="{x:.1}" cy="{y:.1}" r="{radius}""#),
        Figure::Line { from, to } => format!(r#"path d="M{:.1} {:.1}L{:.1} {:.1}""#, from.x, from.y, to.x, to.y),
        Figure::Rect { from, to } => {
            format!(r#"path d="M{0:.1} {1:.1}H{2:.1}V{3:.1}H{0:.1}Z""#, from.x, from.y, to.x, to.y)
        }
    };
    writeln!(svg, r#"<{outline} fill="none" stroke="{colour}"/>"#)
}

fn banner(svg: &mut String, world: &World, names: [&str; 2]) -> fmt::Result {
    writeln!(svg, r##"<rect y="-{BANNER}" width="{WORLD_SIZE}" height="{BANNER}" fill="#ffffff"/>"##)?;
    for (side, x, anchor) in [(0, 8.0, "start"), (1, WORLD_SIZE - 8.0, "end")] {
        let name = markup(&names[side].chars().take(24).collect::<String>());
        let colour = SIDE_COLOURS[side];
        let score = counted(world.scores()[side], "point");
        let size = counted(world.army_sizes()[side], "vehicle");
        writeln!(
            svg,
            r#"<text x="{x}" y="-33" font-size="17" text-anchor="{anchor}" fill="{colour}">{name}: {score}, {size}</text>"#
        )?;
    }
    writeln!(svg, r#"<text x="512" y="-33" font-size="17" text-anchor="middle">tick {}</text>"#, world.tick())?;
    let types = VehicleType::ALL.map(|kind| (kind.name(), TYPE_COLOURS[kind as usize]));
    let ground =
        [("swamp", TERRAIN_COLOURS[1]), ("forest", TERRAIN_COLOURS[2]), ("cloud", "#dedfda"), ("rain", "#bdc3c7")];
    for (place, (name, fill)) in (0..).zip(types.into_iter().chain(ground)) {
        let x = 100 + 96 * place;
        writeln!(svg, r#"<circle cx="{x}" cy="-14" r="5" fill="{fill}" stroke="{NEUTRAL}"/>"#)?;
        writeln!(svg, r#"<text x="{}" y="-10" font-size="13">{name}</text>"#, x + 10)?;
    }
    Ok(())
}
