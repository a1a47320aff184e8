//! The action limit, and what each action does.

use super::{Order, World};
use crate::{Action, FacilityType, Filter, IgnoreReason, IgnoredAction, Side, Tick, VehicleType};

impl World {
    /// Whether an action of this side would count now, rather than be dropped.
    pub(crate) fn may_act(&self, side: Side) -> bool {
        !self.commanders[side as usize].crashed && self.action_cooldown(side) == 0
    }

    pub(super) fn action_cooldown(&self, side: Side) -> Tick {
        let recent = &self.commanders[side as usize].recent_actions;
        let limit = self.constants().action_limit(self.control_centres(side)) as usize;
        let window = self.constants().action_window;
        // The action that has to leave the window before another may enter it.
        let Some(place) = recent.len().checked_sub(limit) else { return 0 };
        recent.get(place).map_or(window, |&tick| tick.saturating_add(window).saturating_sub(self.tick))
    }

    pub(super) fn act(&mut self, side: Side, action: Option<Action>) {
        let Some(action) = action.filter(|_| !self.commanders[side as usize].crashed) else { return };
        let now = self.tick;
        let window = self.constants().action_window;
        let counts = self.may_act(side);
        let outcome = if counts { self.perform(side, &action) } else { Err(IgnoreReason::OverLimit) };
        let commander = &mut self.commanders[side as usize];
        commander.actions += 1;
        if let Err(reason) = outcome {
            commander.ignored_actions += 1;
            commander.last_ignored = Some(IgnoredAction { tick: now, reason });
        }
        commander.recent_actions.retain(|&tick| now - tick < window);
        commander.recent_actions.extend(counts.then_some(now));
    }

    fn perform(&mut self, side: Side, action: &Action) -> Result<(), IgnoreReason> {
        action.check_ranges()?;
        match *action {
            Action::Select(filter) => self.reselect(side, filter, |_, matches| matches),
            Action::AddToSelection(filter) => self.reselect(side, filter, |selected, matches| selected || matches),
            Action::Deselect(filter) => self.reselect(side, filter, |selected, matches| selected && !matches),
            Action::Assign(group) => self.regroup(side, group, |member, selected| member || selected),
            Action::Dismiss(group) => self.regroup(side, group, |member, selected| member && !selected),
            Action::Disband(group) => self.regroup(side, group, |_, _| false),
            Action::Move { .. } | Action::Rotate { .. } | Action::Scale { .. } => self.give_orders(side, action),
            Action::Produce { facility, kind } => return self.set_production(side, facility, kind),
            Action::Strike { at, spotter } => return self.request_strike(side, side.frame(at), spotter),
        }
        Ok(())
    }

    fn reselect(&mut self, side: Side, filter: Filter, rule: impl Fn(bool, bool) -> bool) {
        let fleet = &mut self.fleet;
        for index in fleet.live.iter().map(|&id| id as usize).filter(|&index| fleet.side[index] == side) {
            let matches = match filter {
                Filter::Group(group) => fleet.groups[index].contains(group),
                Filter::Area { from, to, kind } => {
                    // Bots select by the exact bounds of what they were sent, so the test is in their frame.
                    let at = side.frame(fleet.position[index]);
                    let is_inside = (from.x..=to.x).contains(&at.x) && (from.y..=to.y).contains(&at.y);
                    is_inside && kind.is_none_or(|kind| kind == fleet.kind[index])
                }
            };
            fleet.selected[index] = rule(fleet.selected[index], matches);
        }
    }

    fn regroup(&mut self, side: Side, group: u32, rule: impl Fn(bool, bool) -> bool) {
        let fleet = &mut self.fleet;
        for index in fleet.live.iter().map(|&id| id as usize).filter(|&index| fleet.side[index] == side) {
            let member = rule(fleet.groups[index].contains(group), fleet.selected[index]);
            fleet.groups[index].set(group, member);
        }
    }

    fn give_orders(&mut self, side: Side, action: &Action) {
        for place in 0..self.fleet.live.len() {
            let id = self.fleet.live[place];
            if self.fleet.selected[id as usize] && self.fleet.side[id as usize] == side {
                self.set_order(id, Order::of(action, side, self.fleet.position[id as usize]));
            }
        }
    }

    fn set_production(&mut self, side: Side, id: u32, kind: Option<VehicleType>) -> Result<(), IgnoreReason> {
        let mut factories = self.facilities.iter_mut().filter(|facility| facility.kind == FacilityType::Factory);
        let Some(factory) = factories.find(|factory| factory.id == id && factory.owner == Some(side)) else {
            return Err(IgnoreReason::NotOwnFactory);
        };
        factory.producing = kind;
        factory.progress = 0;
        Ok(())
    }
}
