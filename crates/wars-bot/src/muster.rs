//! Forming squads: calling up new vehicles, splitting the starting ones, and merging small ones.

use minmaxer_wars_engine::{Action, MAX_GROUP, Point, View};

use crate::goals::can_merge;
use crate::manoeuvre::Manoeuvre;
use crate::production::batch;
use crate::situation::Situation;
use crate::squads::{Army, Squad};
use crate::task::Task;

/// Squads this near can be merged.
const MERGE_GAP: f64 = 14.0;
/// New vehicles leave early when an enemy that can hurt them is this many ticks away.
const ALARM: f64 = 120.0;
/// A squad smaller than this joins any other that it meets.
const REMNANT: f64 = 16.0;

/// New vehicles also leave early when such an enemy is this near.
const ALARM_GAP: f64 = 30.0;
/// A starting squad smaller than this is not split.
const LEAST_TO_SPLIT: usize = 60;
/// Another squad's vehicle this near to the recruits' bounds may be selected with them.
const SELECTION_MARGIN: f64 = 2.0;
/// Two squads whose goals are this near to one another have the same goal.
const SAME_GOAL: f64 = 30.0;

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
        if free < split_at * (ground.len() + done + 1) as f64 || squad.members.len() < LEAST_TO_SPLIT {
            break;
        }
        // Side by side as they leave the corner, so that neither waits for the other.
        let centre = squad.centre;
        let is_beyond = |at: Point| if centre.x >= centre.y { at.y > centre.y } else { at.x > centre.x };
        let half: Vec<_> = squad.members.extract_if(.., |member| is_beyond(member.position)).collect();
        squad.measure();
        let kind = squad.kind;
        let speed = squad.speed;
        if !half.is_empty() {
            army.add(kind, None, half, speed);
        }
    }
}

pub(crate) fn next_change(situation: &Situation, is_ground_busy: bool) -> Option<Change> {
    let squads = situation.squads;
    let is_free =
        |squad: &Squad| squad.group.is_none() && squad.host.is_none() && (squad.kind.is_aerial() || !is_ground_busy);
    let ready = (0..squads.len()).filter(|&index| is_free(&squads[index]) && is_ready(situation, &squads[index]));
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
        let is_near = cluster.footprint.gap(&recruits.footprint) < ALARM * cluster.speed + ALARM_GAP;
        cluster.is_visible && is_near && situation.odds.firepower(&cluster.force, recruits.kind) > 1.0
    });
    is_finished
        || recruits.size() >= batch(situation, recruits.kind).round()
        || is_threatened && recruits.size() >= situation.weights.least_squad
}

/// The other squads that selecting these recruits by their bounds would catch.
fn intruders(situation: &Situation, recruits: &Squad) -> Vec<u32> {
    let (from, to) = recruits.outline().bounds();
    let spans = |low: f64, high: f64, at: f64| (low - SELECTION_MARGIN..=high + SELECTION_MARGIN).contains(&at);
    let is_caught = |at: Point| spans(from.x, to.x, at.x) && spans(from.y, to.y, at.y);
    let others = situation.squads.iter().filter(|other| other.key != recruits.key && other.kind == recruits.kind);
    others
        .filter(|other| other.members.iter().any(|member| is_caught(member.position)))
        .map(|other| other.key)
        .collect()
}

fn should_merge(situation: &Situation, from: &Squad, into: &Squad) -> bool {
    if from.kind != into.kind || into.group.is_none() || from.host.is_some() {
        return false;
    }
    if from.group.is_none() {
        // Recruits that a squad stands among can be selected only with it.
        return is_ready(situation, from) && intruders(situation, from) == [into.key];
    }
    let is_agreed = from.goal.task == Task::Join(into.key)
        || from.goal.task == into.goal.task && from.goal.place.distance(into.goal.place) < SAME_GOAL
        || from.size() < REMNANT;
    is_agreed
        && from.size() <= into.size()
        && can_merge(situation, from, into)
        && from.footprint.gap(&into.footprint) < MERGE_GAP
}

/// Makes the change in the army. Returns the actions that make it in the game, and the group that they leave selected.
pub(crate) fn carry_out(army: &mut Army, view: &View, change: Change) -> Option<(Vec<Action>, Option<u32>)> {
    match change {
        Change::CallUp(index) => {
            let (group, assignment) = new_group(army, view)?;
            let squad = &army.squads[index];
            let guests = army.squads.iter().filter(|guests| guests.host == Some(squad.key));
            let mut actions = vec![Action::Select(squad.filter())];
            actions.extend(guests.map(|guests| Action::AddToSelection(guests.filter())).chain(assignment));
            army.squads[index].group = Some(group);
            Some((actions, Some(group)))
        }
        Change::Merge { from, into } => {
            let actions = vec![Action::Select(army.squads[from].filter()), Action::Assign(army.squads[into].group?)];
            let members = std::mem::take(&mut army.squads[from].members);
            let squad = &mut army.squads[into];
            squad.members.extend(members);
            squad.slack = 0.0;
            squad.next_look = 0;
            squad.order = Manoeuvre::CarryOn;
            squad.is_in_ranks = false;
            squad.measure();
            army.squads.remove(from);
            Some((actions, None))
        }
    }
}

/// A group that no squad uses, and the actions that make the selection its only members.
fn new_group(army: &Army, view: &View) -> Option<(u32, Vec<Action>)> {
    let unused = (1..=MAX_GROUP).filter(|&group| army.squads.iter().all(|squad| squad.group != Some(group)));
    // Merged squads leave their vehicles in the old group, which has to be emptied before it serves again.
    let has_members = |&group: &u32| view.vehicles().any(|vehicle| vehicle.groups.contains(group));
    let group = unused.clone().find(|group| !has_members(group)).or(unused.min())?;
    Some((
        group,
        has_members(&group).then_some(Action::Disband(group)).into_iter().chain([Action::Assign(group)]).collect(),
    ))
}
