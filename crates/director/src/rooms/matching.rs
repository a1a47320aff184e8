//! Pairs rooms with saved records, closest first.
//!
//! The rule is to sort all close pairs by distance, room and record, and take each whose two ends are free. That
//! order is total, so a pair in which each end is the other's nearest free partner is taken whatever else happens.
//! Following nearest partners from any room ends in such a pair. This finds the same matching without listing the
//! pairs, so memory stays linear even if every room stands on one spot.

use std::collections::HashMap;

use crate::number::finite;

type Point = [f64; 3];

/// For each room, the index of its record.
pub(super) fn closest_pairs(rooms: &[Point], records: &[Point], tolerance: f64) -> Vec<Option<usize>> {
    let mut matches = vec![None; rooms.len()];
    if records.is_empty() || tolerance == 0.0 {
        return matches;
    }
    let mut sides = [Grid::new(rooms, tolerance), Grid::new(records, tolerance)];
    // Rooms stand at the even places of the chain, and records at the odd ones.
    let mut chain = Vec::new();
    for room in 0..rooms.len() {
        if sides[0].free[room] {
            chain.push(room);
        }
        while let Some(&last) = chain.last() {
            let side = (chain.len() - 1) % 2;
            match sides[1 - side].nearest_free(sides[side].points[last]) {
                Some(partner) if chain.len() >= 2 && chain[chain.len() - 2] == partner => {
                    let (room, record) = if side == 0 { (last, partner) } else { (partner, last) };
                    matches[room] = Some(record);
                    sides[0].free[room] = false;
                    sides[1].free[record] = false;
                    chain.truncate(chain.len() - 2);
                }
                Some(partner) => chain.push(partner),
                None => {
                    sides[side].free[last] = false;
                    chain.pop();
                }
            }
        }
    }
    matches
}

/// Points in cubic cells several tolerances wide, so that a search looks into few cells.
struct Grid<'a> {
    points: &'a [Point],
    tolerance: f64,
    /// The last point of each cell, from which `earlier` leads through the rest.
    cells: HashMap<[i64; 3], usize>,
    earlier: Vec<Option<usize>>,
    free: Vec<bool>,
}

impl<'a> Grid<'a> {
    const TOLERANCES_PER_CELL: f64 = 8.0;

    fn new(points: &'a [Point], tolerance: f64) -> Self {
        let mut cells = HashMap::with_capacity(points.len());
        let cell_of = |point: &Point| point.map(|x| Self::cell(x, tolerance));
        let earlier = points.iter().enumerate().map(|(index, point)| cells.insert(cell_of(point), index)).collect();
        Self { points, tolerance, cells, earlier, free: vec![true; points.len()] }
    }

    /// Never falls as `x` rises, which is all that the search relies on. Cells are centred on 0, so a flat map lies
    /// in one layer of them.
    fn cell(x: f64, tolerance: f64) -> i64 {
        (finite(x) / tolerance / Self::TOLERANCES_PER_CELL).round() as i64
    }

    fn nearest_free(&self, to: Point) -> Option<usize> {
        let span =
            |x: f64| Self::cell(x - self.tolerance, self.tolerance)..=Self::cell(x + self.tolerance, self.tolerance);
        let mut best: Option<(f64, usize)> = None;
        for x in span(to[0]) {
            for y in span(to[1]) {
                for z in span(to[2]) {
                    let members = std::iter::successors(self.cells.get(&[x, y, z]).copied(), |&at| self.earlier[at]);
                    for index in members.filter(|&index| self.free[index]) {
                        let candidate = (distance(to, self.points[index]), index);
                        if candidate.0 < self.tolerance && best.is_none_or(|best| candidate < best) {
                            best = Some(candidate);
                        }
                    }
                }
            }
        }
        best.map(|(_, index)| index)
    }
}

fn distance(a: Point, b: Point) -> f64 {
    let [x, y, z] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    (x * x + y * y + z * z).sqrt()
}
