//! One forward pass over the graph, keeping the partial routes that could still be best.

use std::cmp::Reverse;

use super::bounds::Bounds;
use super::course::Course;
use super::graph::{Graph, Play};
use super::label::{Concerns, Label};
use super::prices::Demand;
use super::watch::{Halt, Watch};
use crate::Step;
use crate::rules::LIFE_BONUS;

const MOST_TRAIL: usize = 1 << 24;
const MOST_CANDIDATES: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Candidate {
    label: Label,
    node: u32,
    /// Where its steps end on the trail.
    trail: u32,
    /// The step that is not on the trail yet.
    play: Option<Play>,
    surplus: i64,
}

pub(super) struct Sweep<'a> {
    pub course: &'a Course,
    pub graph: &'a Graph,
    pub bounds: &'a Bounds,
    pub demand: Demand,
    pub concerns: Concerns,
    /// The most partial routes to keep after a note. Those that promise the least go.
    pub width: usize,
}

/// The routes that reached the end.
pub(super) struct Finishers {
    /// Whether the width never dropped a route, so that the best one that meets the demand is among them.
    pub complete: bool,
    routes: Vec<Candidate>,
    trail: Vec<(u32, Option<Play>)>,
}

impl Finishers {
    pub fn labels(&self) -> impl Iterator<Item = (usize, &Label)> {
        self.routes.iter().map(|route| &route.label).enumerate()
    }

    pub fn route(&self, course: &Course, index: usize) -> Vec<Step> {
        let mut at = self.routes[index].trail;
        let back = course.notes.iter().rev().filter_map(|note| {
            let play;
            (at, play) = self.trail[at as usize];
            Some(play?.step(note))
        });
        let mut route: Vec<Step> = back.collect();
        route.reverse();
        route
    }
}

impl Sweep<'_> {
    pub fn run(&self, watch: &mut Watch<'_>) -> Result<Finishers, Halt> {
        let course = self.course;
        watch.begin_pass(course.notes.len());
        let surplus_of = self.bounds.against(course, &self.demand);
        let start = Candidate { label: Label::start(course), node: 0, trail: 0, play: None, surplus: 0 };
        let mut found = Finishers { complete: true, routes: vec![start], trail: Vec::new() };
        let (mut at_hubs, mut next) = (Vec::new(), Vec::new());
        for (note, layer) in course.notes.iter().zip(&self.graph.layers) {
            let least_base = self.demand.base(course) - i64::from(LIFE_BONUS * note.rows_left);
            let mut expand = |from: &[Candidate], at_hubs: &mut Vec<Candidate>, watch: &mut Watch<'_>| {
                for route in from {
                    let edges = self.graph.edges(route.node as usize);
                    for edge in edges {
                        let label = route.label.earn(edge.earned);
                        let (label, first, out) = match edge.play {
                            None => (Some(label), layer.hubs.start, &mut *at_hubs),
                            Some(play) => {
                                let within_limits = |label: &Label| {
                                    label.mistakes <= self.demand.mistakes
                                        && (!self.concerns.base || i64::from(label.base) >= least_base)
                                };
                                (label.play(course, note, play).filter(within_limits), layer.hubs.end, &mut next)
                            }
                        };
                        let node = first + edge.to as usize;
                        if let Some((label, surplus)) = label.and_then(|label| Some((label, surplus_of(node, &label)?)))
                        {
                            out.push(Candidate { label, node: node as u32, play: edge.play, surplus, ..*route });
                        }
                    }
                    if next.len() > MOST_CANDIDATES {
                        return Err(Halt::TooBig);
                    }
                    watch.spend(edges.len())?;
                }
                Ok(())
            };
            at_hubs.clear();
            expand(&found.routes, &mut at_hubs, watch)?;
            self.drop_beaten(&mut at_hubs, watch)?;
            expand(&at_hubs, &mut Vec::new(), watch)?;
            self.drop_beaten(&mut next, watch)?;
            if next.len() > self.width && note.rows_left > 0 {
                // A stable sort, so that the route is the same on every platform.
                next.sort_by_key(|route| (Reverse(route.surplus), route.label.effort));
                next.truncate(self.width);
                found.complete = false;
            }
            found.routes.clear();
            for route in next.drain(..) {
                found.routes.push(Candidate { trail: found.trail.len() as u32, ..route });
                found.trail.push((route.trail, route.play));
            }
            if found.trail.len() > MOST_TRAIL - MOST_CANDIDATES {
                return Err(Halt::TooBig);
            }
            watch.finish_note(1)?;
        }
        Ok(found)
    }

    fn drop_beaten(&self, routes: &mut Vec<Candidate>, watch: &mut Watch<'_>) -> Result<(), Halt> {
        // In this order a label can be beaten only by one before it.
        routes.sort_by_key(|Candidate { node, label, .. }| {
            (*node, Reverse(label.safe), label.effort, Reverse((label.life, label.combo)))
        });
        let (mut kept, mut rivals) = (0, 0);
        for index in 0..routes.len() {
            let route = routes[index];
            if routes[rivals].node != route.node {
                rivals = kept;
            }
            if !routes[rivals..kept]
                .iter()
                .rev()
                .any(|rival| self.concerns.beats(self.course, &rival.label, &route.label))
            {
                routes[kept] = route;
                kept += 1;
            }
            watch.spend((kept - rivals) / 16)?;
        }
        routes.truncate(kept);
        Ok(())
    }
}
