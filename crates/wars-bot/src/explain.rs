//! The bot's account of itself, in its own frame.

use minmaxer_wars_engine::sketch::{Figure, Shape};
use minmaxer_wars_engine::{Point, Side, Tick, VehicleId, VehicleType};
use serde::Serialize;

use crate::danger::Terms;
use crate::mind::Mind;
use crate::perceive::Whereabouts;
use crate::task::Task;

const CHOSEN: u32 = 0x10_9030;
const REJECTED: u32 = 0x90_9090;
const BELIEVED: u32 = 0x90_40C0;
/// How many of the best candidates are drawn with their terms.
const ANNOTATED: usize = 2;
/// Smaller clusters and terms are not drawn.
const LEAST_CLUSTER: f64 = 2.0;
const LEAST_TERM: f64 = 0.05;
/// The gap between a body and its frame, and between that and its label.
const MARGIN: Point = Point::new(3.0, 3.0);
/// Where the first candidate's terms are written, from the squad's centre, and each next one's from there.
const FIRST_NOTE: Point = Point::new(8.0, 30.0);
const NEXT_NOTE: Point = Point::new(0.0, 12.0);

/// What the bot believes, and why it gave its last order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Explanation {
    /// The last tick that it saw.
    pub tick: Tick,
    /// Its squads.
    pub squads: Vec<SquadNote>,
    /// The enemy's bodies, seen or supposed.
    pub clusters: Vec<ClusterNote>,
    /// The enemy vehicles that it believes in but does not see.
    pub beliefs: Vec<BeliefNote>,
    /// Its last order to a squad.
    pub decision: Option<Decision>,
}

/// An own squad.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SquadNote {
    /// A number that it keeps for life.
    pub key: u32,
    /// Its type.
    pub kind: VehicleType,
    /// Its vehicles.
    pub size: usize,
    /// Its centre.
    pub centre: Point,
    /// The corners of its body.
    pub bounds: (Point, Point),
    /// What it is for, in a word or two.
    pub task: &'static str,
    /// Where that is.
    pub goal: Point,
    /// What that is worth, in vehicles.
    pub worth: f64,
}

/// A body of enemies.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ClusterNote {
    /// Its commonest type.
    pub kind: VehicleType,
    /// Its vehicles, each counted by how sure the bot is of it.
    pub size: f64,
    /// Its corners.
    pub bounds: (Point, Point),
    /// Whether any of it is in sight.
    pub visible: bool,
}

/// An unseen enemy vehicle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct BeliefNote {
    /// Its id, if it was seen or its birth was deduced.
    pub id: Option<VehicleId>,
    /// Its type.
    pub kind: VehicleType,
    /// Its likeliest place.
    pub position: Point,
    /// From 1, when it has just been there, to 0, when it is known to have left.
    pub confidence: f64,
}

/// The choice of an order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Decision {
    /// When it was made.
    pub tick: Tick,
    /// The squad's key.
    pub squad: u32,
    /// Where the squad stood.
    pub from: Point,
    /// Everything that was tried, by rising danger, so the first was chosen.
    pub candidates: Vec<CandidateNote>,
}

/// A manoeuvre that was tried.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct CandidateNote {
    /// Its kind, in a word or two.
    pub manoeuvre: &'static str,
    /// How far it takes the squad's centre.
    pub leg: Point,
    /// The sum of the terms, in vehicles.
    pub danger: f64,
    /// Each term of the danger function.
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, number>"))]
    pub terms: Terms,
}

impl Explanation {
    pub(crate) fn of(mind: &Mind) -> Self {
        let squads = mind.army.squads.iter().map(|squad| SquadNote {
            key: squad.key,
            kind: squad.kind,
            size: squad.members.len(),
            centre: squad.centre,
            bounds: squad.footprint.bounds(),
            task: match (squad.group, squad.host) {
                (Some(_), _) => squad.goal.task.name(),
                (None, Some(_)) => Task::Heal.name(),
                (None, None) => "muster",
            },
            goal: if squad.group.is_some() { squad.goal.place } else { squad.centre },
            worth: squad.goal.worth,
        });
        let clusters = mind.clusters.iter().map(|cluster| ClusterNote {
            kind: cluster.force.kind(),
            size: cluster.force.size(),
            bounds: cluster.footprint.bounds(),
            visible: cluster.is_visible,
        });
        let unseen = mind.beliefs.enemies.iter().filter(|enemy| enemy.whereabouts != Whereabouts::Visible);
        let beliefs =
            unseen.map(|e| BeliefNote { id: e.id, kind: e.kind, position: e.position, confidence: e.confidence });
        let decision = mind.decision.as_ref().map(|deliberation| {
            let notes = deliberation.verdicts.iter().map(|verdict| CandidateNote {
                manoeuvre: verdict.manoeuvre.name(),
                leg: verdict.leg,
                danger: verdict.danger(),
                terms: verdict.terms,
            });
            let mut candidates: Vec<CandidateNote> = notes.collect();
            candidates.sort_by(|a, b| a.danger.total_cmp(&b.danger));
            Decision { tick: deliberation.tick, squad: deliberation.squad, from: deliberation.centre, candidates }
        });
        Self {
            tick: mind.tick,
            squads: squads.collect(),
            clusters: clusters.collect(),
            beliefs: beliefs.collect(),
            decision,
        }
    }

    /// Taken from the frame of the bot's side to the world's.
    pub(crate) fn in_frame(mut self, side: Side) -> Self {
        let turn = |point: &mut Point| *point = side.frame(*point);
        for squad in &mut self.squads {
            turn(&mut squad.centre);
            turn(&mut squad.goal);
            turn(&mut squad.bounds.0);
            turn(&mut squad.bounds.1);
        }
        for cluster in &mut self.clusters {
            turn(&mut cluster.bounds.0);
            turn(&mut cluster.bounds.1);
        }
        for belief in &mut self.beliefs {
            turn(&mut belief.position);
        }
        if let Some(decision) = &mut self.decision {
            turn(&mut decision.from);
            for candidate in &mut decision.candidates {
                candidate.leg = side.frame(candidate.leg) - side.frame(Point::default());
            }
        }
        self
    }

    /// The same as shapes, on the layers `squads`, `clusters`, `beliefs` and `candidates`.
    pub(crate) fn shapes(&self) -> Vec<Shape> {
        let mut shapes =
            Vec::from(["squads", "clusters", "beliefs", "candidates"].map(|layer| Shape::new(layer, Figure::Clear)));
        let mut draw = |layer: &str, colour: Option<u32>, figure: Figure| {
            shapes.push_mut(Shape::new(layer, figure)).colour = colour;
        };
        for SquadNote { kind, size, centre, bounds: (from, to), task, goal, .. } in &self.squads {
            draw("squads", None, Figure::Rect { from: *from - MARGIN, to: *to + MARGIN });
            draw("squads", None, Figure::Line { from: *centre, to: *goal });
            draw(
                "squads",
                None,
                Figure::Text { at: *from - MARGIN - MARGIN, text: format!("{size} {}: {task}", kind.name()) },
            );
        }
        for ClusterNote { kind, size, bounds: (from, to), visible } in
            self.clusters.iter().filter(|cluster| cluster.size >= LEAST_CLUSTER)
        {
            let layer = if *visible { "clusters" } else { "beliefs" };
            let text = format!("{size:.0} {}{}", kind.name(), if *visible { "" } else { "?" });
            draw(layer, Some(BELIEVED), Figure::Rect { from: *from - MARGIN, to: *to + MARGIN });
            draw(layer, Some(BELIEVED), Figure::Text { at: *from - MARGIN - MARGIN, text });
        }
        let Some(decision) = &self.decision else { return shapes };
        let Some(from) = self.squads.iter().find(|squad| squad.key == decision.squad).map(|squad| squad.centre) else {
            return shapes;
        };
        for (rank, candidate) in decision.candidates.iter().enumerate().rev() {
            let colour = Some(if rank == 0 { CHOSEN } else { REJECTED });
            let to = from + candidate.leg;
            draw("candidates", colour, Figure::Line { from, to });
            if rank < ANNOTATED {
                let terms = candidate.terms.iter().filter(|(_, value)| value.abs() >= LEAST_TERM);
                let terms: Vec<String> = terms.map(|(name, value)| format!("{name} {value:.1}")).collect();
                let text = format!("{} {:.1}: {}", candidate.manoeuvre, candidate.danger, terms.join(", "));
                draw("candidates", colour, Figure::Text { at: from + FIRST_NOTE + NEXT_NOTE * rank as f64, text });
            }
        }
        shapes
    }
}
