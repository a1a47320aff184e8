//! One forward pass over the graph, keeping the partial routes that could still be best.

use std::cmp::Reverse;

use super::bounds::Bounds;
use super::course::{Course, Note};
use super::graph::{Edge, Graph, Layer, Play};
use super::label::Label;
use super::prices::Demand;
use super::sieve::{Candidate, Concerns, Sieve};
use crate::Step;
use crate::rules::LIFE_BONUS;
use crate::trail::Trail;
use crate::watch::{Halt, Watch};

const FIRST_TIDY: usize = 1 << 14;
const MOST_TRAIL: usize = 1 << 23;
const MOST_CANDIDATES: usize = 1_000_000;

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
    trail: Trail<Option<Play>>,
    tidy_at: usize,
}

impl Finishers {
    /// Takes over the routes that survived a note, and writes their steps on the trail.
    fn advance(&mut self, survivors: &mut Vec<Candidate>) -> Result<(), Halt> {
        for route in survivors.drain(..) {
            self.routes.push(Candidate { trail: self.trail.push(route.trail, route.play), ..route });
        }
        if self.trail.len() > self.tidy_at {
            self.trail.forget_dead_ends(&mut self.routes, |route| &mut route.trail);
            self.tidy_at = FIRST_TIDY + 2 * self.trail.len();
        }
        if self.tidy_at > MOST_TRAIL { Err(Halt::TooBig) } else { Ok(()) }
    }

    pub fn labels(&self) -> impl Iterator<Item = (usize, &Label)> {
        self.routes.iter().map(|route| &route.label).enumerate()
    }

    pub fn route(&self, course: &Course, index: usize) -> Vec<Step> {
        let back = self.trail.back_from(self.routes[index].trail).zip(course.notes.iter().rev());
        let mut route: Vec<Step> = back.filter_map(|(play, note)| Some(play?.step(note))).collect();
        route.reverse();
        route
    }
}

impl Sweep<'_> {
    pub fn run(&self, watch: &mut Watch<'_>) -> Result<Finishers, Halt> {
        watch.begin_pass(self.course.notes.len());
        let test = self.bounds.against(self.course, &self.demand);
        let start = Candidate { label: Label::start(self.course), node: 0, trail: 0, play: None, surplus: i64::MAX };
        let mut found = Finishers { complete: true, routes: vec![start], trail: Trail::new(None), tidy_at: FIRST_TIDY };
        let mut sieve = Sieve::new(self.course, self.concerns);
        let mut at_hubs = Vec::new();
        let mut next = Vec::new();
        for (note, layer) in self.course.notes.iter().zip(&self.graph.layers) {
            // First from the note's states, then from the hubs that they lead to.
            while !found.routes.is_empty() {
                for route in &found.routes {
                    let edges = self.graph.edges(route.node as usize);
                    for child in edges.iter().filter_map(|edge| self.follow(route, edge, (note, layer), &test)) {
                        if child.play.is_some() { next.push(child) } else { at_hubs.push(child) }
                    }
                    if next.len() > MOST_CANDIDATES {
                        return Err(Halt::TooBig);
                    }
                    watch.spend(edges.len())?;
                }
                sieve.sift(&mut at_hubs, watch)?;
                found.routes.clear();
                found.routes.append(&mut at_hubs);
            }
            sieve.sift(&mut next, watch)?;
            if next.len() > self.width && note.rows_left > 0 {
                // A stable sort, so that the route is the same on every platform.
                next.sort_by_key(|route| (Reverse(route.surplus), route.label.effort));
                next.truncate(self.width);
                found.complete = false;
            }
            found.advance(&mut next)?;
            watch.finish_note(1)?;
        }
        Ok(found)
    }

    /// A route one edge further on, if it can still meet the demand.
    fn follow(
        &self,
        route: &Candidate,
        edge: &Edge,
        (note, layer): (&Note, &Layer),
        test: &impl Fn(usize, &Label) -> Option<i64>,
    ) -> Option<Candidate> {
        let mut label = route.label.earn(edge.earned);
        let node = layer.target(edge);
        if let Some(play) = edge.play {
            label = label.play(self.course, note, play).filter(|label| label.mistakes <= self.demand.mistakes)?;
            if self.concerns.base && i64::from(label.base + LIFE_BONUS * note.rows_left) < self.demand.base(self.course)
            {
                return None;
            }
        }
        let surplus =
            if self.graph.origin(node) < self.bounds.least_origin { route.surplus } else { test(node, &label)? };
        Some(Candidate { label, node: node as u32, trail: route.trail, play: edge.play, surplus })
    }
}
