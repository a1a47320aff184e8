//! Forming squads: calling up new vehicles, splitting the starting ones, and merging small ones.

use minmaxer_wars_engine::{Action, Filter, MAX_GROUP, Point, View};

use crate::footprint::Footprint;
use crate::goals::{Task, can_merge};
use crate::production::batch;
use crate::propose::Manoeuvre;
use crate::situation::Situation;
use crate::squads::{Army, Squad};

/// Squads this near can be merged.
const MERGE_GAP: f64 = 14.0;
/// New vehicles leave early when an enemy that can hurt them is this many ticks away.
const ALARM: f64 = 120.0;
/// A squad smaller than this joins any other that it meets.
const REMNANT: f64 = 16.0;

/// A change to the squads, by their indices.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    CallUp(usize),
    Merge { from: usize, into: usize },
}

/// Halves the starting ground squads if there are facilities enough: two half squads take two sooner than one takes both.
pub(crate) fn split_starting_squads(army: &mut Army, view: &View, split_at: f64) {
    let free = view.facilities().iter().filter(|facility| facility.owner.is_none()).count() as f64;
    let mut ground: Vec<usize> = (0..army.squads.len()).filter(|&index| !army.squads[index].kind.is_aerial()).collect();
    ground.sort_by_key(|&index| army.squads[index].kind);
    for (done, &index) in ground.iter().enumerate() {
        let squad = &mut army.squads[index];
        if free < split_at * (ground.len() + done + 1) as f64 || squad.members.len() < 60 {
            break;
        }
        // Side by side as they leave the corner, so that neither waits for the other.
        let centre = squad.centre;
        let is_beyond = |at: Point| if centre.x >= centre.y { at.y > centre.y } else { at.x > centre.x };
        let half: Vec<_> = squad.members.extract_if(.., |member| is_beyond(member.position)).collect();
        squad.measure();
        let (kind, speed) = (squad.kind, squad.speed);
        if !half.is_empty() {
            army.add(kind, None, half, speed);
        }
    }
}

pub(crate) fn next_change(situation: &Situation) -> Option<Change> {
    let squads = situation.squads;
    let ready = (0..squads.len()).filter(|&index| squads[index].group.is_none() && is_ready(situation, &squads[index]));
    // Ground squads first, since they have the furthest to go, and of those the foremost, who are in the others' way.
    let turn = |squad: &Squad| (squad.kind.class(), -(squad.centre.x + squad.centre.y) as i32);
    let call_up = ready
        .filter(|&index| intruders(situation, &squads[index]).is_empty())
        .min_by_key(|&index| turn(&squads[index]));
    call_up.map(Change::CallUp).or_else(|| {
        let mut pairs = (0..squads.len()).flat_map(|from| (0..squads.len()).map(move |into| (from, into)));
        let pair = pairs.find(|&(from, into)| from != into && should_merge(situation, &squads[from], &squads[into]));
        pair.map(|(from, into)| Change::Merge { from, into })
    })
}

fn is_ready(situation: &Situation, recruits: &Squad) -> bool {
    let Some(factory) = recruits.factory.and_then(|index| situation.view.facilities().get(index)) else { return true };
    let is_finished = !situation.view.owns(factory) || factory.producing != Some(recruits.kind);
    let is_threatened = situation.clusters.iter().any(|cluster| {
        let is_near = cluster.footprint.gap(&recruits.footprint) < ALARM * cluster.speed + 30.0;
        cluster.is_visible && is_near && situation.odds.firepower(&cluster.force, recruits.kind) > 1.0
    });
    is_finished
        || recruits.size() >= batch(situation, recruits.kind).round()
        || is_threatened && recruits.size() >= situation.weights.least_squad
}

/// The other squads that selecting these recruits by their bounds would catch.
fn intruders(situation: &Situation, recruits: &Squad) -> Vec<u32> {
    let (from, to) = Footprint::of(recruits.members.iter().map(|member| member.position)).bounds();
    let is_caught =
        |at: Point| (from.x - 2.0..=to.x + 2.0).contains(&at.x) && (from.y - 2.0..=to.y + 2.0).contains(&at.y);
    let others = situation.squads.iter().filter(|other| other.key != recruits.key && other.kind == recruits.kind);
    others
        .filter(|other| other.members.iter().any(|member| is_caught(member.position)))
        .map(|other| other.key)
        .collect()
}

fn should_merge(situation: &Situation, from: &Squad, into: &Squad) -> bool {
    if from.kind != into.kind || into.group.is_none() {
        return false;
    }
    if from.group.is_none() {
        // Recruits that a squad stands among can be selected only with it.
        return is_ready(situation, from) && intruders(situation, from) == [into.key];
    }
    let is_agreed = from.goal.task == Task::Join(into.key)
        || from.goal.task == into.goal.task && from.goal.place.distance(into.goal.place) < 30.0
        || from.size() < REMNANT;
    is_agreed
        && from.size() <= into.size()
        && can_merge(situation, from, into)
        && from.footprint.gap(&into.footprint) < MERGE_GAP
}

/// Makes the change in the army, and returns the actions that make it in the game.
pub(crate) fn carry_out(army: &mut Army, view: &View, change: Change) -> Vec<Action> {
    let select = |squad: &Squad| {
        let (from, to) = Footprint::of(squad.members.iter().map(|member| member.position)).bounds();
        Action::Select(squad.group.map_or(Filter::Area { from, to, kind: Some(squad.kind) }, Filter::Group))
    };
    match change {
        Change::CallUp(index) => {
            let unused = (1..=MAX_GROUP).filter(|&group| army.squads.iter().all(|squad| squad.group != Some(group)));
            // Merged squads leave their vehicles in the old group, which has to be emptied before it serves again.
            let has_members = |&group: &u32| view.vehicles().any(|vehicle| vehicle.groups.contains(group));
            let Some(group) = unused.clone().find(|group| !has_members(group)).or(unused.min()) else {
                return Vec::new();
            };
            let mut actions = vec![select(&army.squads[index])];
            actions.extend(has_members(&group).then_some(Action::Disband(group)));
            actions.push(Action::Assign(group));
            army.squads[index].group = Some(group);
            actions
        }
        Change::Merge { from, into } => {
            let actions =
                [select(&army.squads[from])].into_iter().chain(army.squads[into].group.map(Action::Assign)).collect();
            let members = std::mem::take(&mut army.squads[from].members);
            let squad = &mut army.squads[into];
            squad.members.extend(members);
            (squad.slack, squad.next_look, squad.order, squad.is_in_ranks) = (0.0, 0, Manoeuvre::CarryOn, false);
            squad.measure();
            army.squads.remove(from);
            actions
        }
    }
}
