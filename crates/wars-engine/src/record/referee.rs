//! Plays a record's ticks with the engine's phases, taking the random choices from the record.

use std::collections::BTreeMap;

use minmaxer_text::InputError;
use serde_json::{Value, json};

use super::line::{EffectType, Line, Opening};
use super::verdict::{Mismatch, Rule, Verdict};
use crate::world::Order;
use crate::{Point, Side, VEHICLE_RADIUS, VehicleId, VehicleType, World};

/// A record omits a vehicle's last order and step, and gives its place of death to this precision.
const DEATH_ROUNDING: f64 = 0.1;
const NO_ORDER: i64 = -1;

/// Where the vehicles that die in a tick were, roughly.
type Dying = BTreeMap<VehicleId, Point>;

pub(super) struct Referee {
    world: World,
    /// What the record last said, by id: whether it moves, and its durability, 0 once dead.
    moving: Vec<bool>,
    durability: Vec<u32>,
    scores: [u32; 2],
    verdict: Verdict,
}

impl Referee {
    pub fn new(opening: Opening) -> Result<Self, InputError> {
        let world = World::from_setup(opening.into_setup()?)?;
        let durability: Vec<u32> = [0].into_iter().chain(world.vehicles().map(|unit| unit.health as u32)).collect();
        Ok(Self {
            world,
            moving: vec![false; durability.len()],
            durability,
            scores: [0; 2],
            verdict: Verdict::default(),
        })
    }

    pub fn verdict(self) -> Verdict {
        let ok = self.verdict.mismatches == 0;
        Verdict { ok, ticks: self.world.tick(), scores: self.world.scores(), ..self.verdict }
    }

    pub fn follow(&mut self, line: &Line) -> Result<(), InputError> {
        let due = self.world.tick() + 1;
        let last = self.world.constants().ticks;
        if line.tick_index != due || due > last {
            return Err(InputError::new(format!("tickIndex is {}; {due} was due, of {last} at most", line.tick_index)));
        }
        let deaths = line.effects.iter().filter(|effect| effect.kind == EffectType::Death);
        let dying: Dying = deaths.map(|death| (death.attributes.id, Point::new(death.x, death.y))).collect();
        let mut named = line.motions.keys().chain(dying.keys()).chain(line.vehicles.iter().map(|change| &change.id));
        if let Some(id) = named.find(|&&id| id as usize >= self.durability.len()) {
            return Err(InputError::new(format!("vehicle {id} is not in the first line")));
        }
        self.give_orders(line)?;
        self.check_movement(line, &dying);
        self.check_positions(line);
        self.check_combat(line, &dying);
        self.check_health(line, &dying);
        if self.world.end().is_some() {
            self.mismatch(None, Rule::Score, json!("the game is over"), json!("another tick"));
        }
        self.close_tick(line);
        Ok(())
    }

    fn mismatch(&mut self, vehicle: Option<VehicleId>, rule: Rule, expected: Value, actual: Value) {
        self.verdict.mismatches += 1;
        let tick = self.verdict.ticks + 1;
        self.verdict.first_mismatch.get_or_insert(Mismatch { tick, vehicle, rule, expected, actual });
    }

    fn give_orders(&mut self, line: &Line) -> Result<(), InputError> {
        for (&id, motion) in &line.motions {
            self.moving[id as usize] = motion.order_executed.unwrap_or(self.moving[id as usize]);
            let Some(order) = motion.order_id.filter(|&id| id != NO_ORDER) else { continue };
            let Some(unit) = self.world.vehicle(id) else { continue };
            let given = line.orders.iter().find(|given| given.id == order);
            let given = given.ok_or_else(|| InputError::new(format!("order {order} is not in this line")))?;
            self.world.set_order(id, Order::of(&given.action(), Side::First, unit.position));
        }
        Ok(())
    }

    fn check_movement(&mut self, line: &Line, dying: &Dying) {
        let mut made = Vec::new();
        let mut blocked = Vec::new();
        for unit in self.world.vehicles().collect::<Vec<_>>() {
            let id = unit.id;
            let next = self.world.order(id).and_then(|order| self.world.step_under(id, order));
            if let Some(&place) = dying.get(&id) {
                made.push((id, self.last_place(line, id, [Some(unit.position), next], place)));
                continue;
            }
            let has_ended = line.motions.get(&id).is_some_and(|motion| motion.order_id == Some(NO_ORDER));
            let must_end = unit.target.is_some() && next.is_none();
            // An order that ends in the tick that gives it shows only as the end of the one before.
            let was_replaced = has_ended && self.any_new_order_ends(line, id, unit.position);
            if has_ended != must_end && !was_replaced {
                let word = |ends: bool| json!(if ends { "the order ends" } else { "the order goes on" });
                self.mismatch(Some(id), Rule::Order, word(must_end), word(has_ended));
            }
            if has_ended || must_end {
                self.world.set_order(id, None);
            }
            match (next.filter(|_| !has_ended), self.moving[id as usize]) {
                (Some(next), true) => made.push((id, next)),
                (Some(next), false) => blocked.push((id, next)),
                (None, true) => self.mismatch(Some(id), Rule::Order, json!("no step to make"), json!("a step")),
                (None, false) => {}
            }
        }
        self.world.relocate(&made);
        let near_dying =
            |spot: Point| dying.values().any(|place| place.distance(spot) < 2.0 * VEHICLE_RADIUS + DEATH_ROUNDING);
        for (steps, were_made) in [(made, true), (blocked, false)] {
            for (id, spot) in steps {
                if self.world.blocker(id, spot).is_none() != were_made && !near_dying(spot) {
                    let word = |is_free: bool| json!(if is_free { "moves" } else { "is blocked" });
                    self.mismatch(Some(id), Rule::Collision, word(!were_made), word(were_made));
                }
            }
        }
    }

    fn steps_under_new_orders(&self, line: &Line, id: VehicleId, from: Point) -> Vec<Option<Point>> {
        let orders = line.orders.iter().filter_map(|given| Order::of(&given.action(), Side::First, from));
        orders.map(|order| self.world.step_under(id, &order)).collect()
    }

    fn any_new_order_ends(&self, line: &Line, id: VehicleId, from: Point) -> bool {
        self.steps_under_new_orders(line, id, from).contains(&None)
    }

    /// Of the places that a dying vehicle could have reached, the nearest to its rounded one.
    fn last_place(&self, line: &Line, id: VehicleId, known: [Option<Point>; 2], rounded: Point) -> Point {
        let fresh = self.steps_under_new_orders(line, id, known[0].unwrap_or(rounded));
        let places = known.into_iter().chain(fresh).flatten();
        places.min_by(|a, b| a.distance(rounded).total_cmp(&b.distance(rounded))).unwrap_or(rounded)
    }

    fn check_positions(&mut self, line: &Line) {
        for change in line.vehicles.iter().filter(|change| change.x.or(change.y).is_some()) {
            let Some(Point { x, y }) = self.world.vehicle(change.id).map(|unit| unit.position) else { continue };
            let recorded = [change.x.unwrap_or(x), change.y.unwrap_or(y)];
            self.verdict.positions_checked += 1;
            if recorded == [x, y] {
                self.verdict.positions_exact += 1;
            } else {
                self.mismatch(Some(change.id), Rule::Position, json!([x, y]), json!(recorded));
            }
        }
    }

    fn check_combat(&mut self, line: &Line, dying: &Dying) {
        let events =
            line.effects.iter().filter(|effect| matches!(effect.kind, EffectType::Attack | EffectType::Repair));
        let mut battle = self.world.prepare_battle();
        let mut turns: BTreeMap<VehicleId, Option<_>> = battle.actors().iter().map(|actor| (actor.id, None)).collect();
        let mut previous = VehicleId::MAX;
        for event in events {
            let actor = event.attributes.vehicle_id;
            let rule = rule_of(event.kind == EffectType::Repair);
            if actor >= std::mem::replace(&mut previous, actor) {
                self.mismatch(Some(actor), rule, json!("one turn each, by descending id"), json!("out of turn"));
            }
            turns.insert(actor, Some((rule, event.attributes.target_id)));
        }
        for (actor, event) in turns.into_iter().rev() {
            let Some(unit) = self.world.vehicle(actor) else {
                self.mismatch(Some(actor), Rule::Attack, json!("no such vehicle"), json!("it acts"));
                continue;
            };
            let rule = rule_of(unit.kind == VehicleType::Arrv);
            let place = battle.actors().binary_search_by(|listed| actor.cmp(&listed.id)).ok();
            let choices = place.map(|place| self.world.list_choices(&mut battle, place));
            let targets: Vec<VehicleId> = choices.into_iter().flat_map(|draw| draw.targets()).collect();
            let is_sure = |target: VehicleId| !dying.contains_key(&actor) && !dying.contains_key(&target);
            let is_legal = match event {
                None => !targets.iter().any(|&target| is_sure(target)),
                Some((recorded_rule, target)) => {
                    let is_possible = self.world.vehicle(target).is_some() && self.world.weight(actor, target) > 0;
                    let is_in_range = !is_sure(target) || targets.contains(&target);
                    recorded_rule == rule && is_possible && is_in_range
                }
            };
            if !is_legal {
                self.mismatch(Some(actor), rule, json!(targets), json!(event.map(|(_, target)| target)));
            } else if let Some((_, target)) = event {
                self.world.engage(actor, target);
                *(if rule == Rule::Repair { &mut self.verdict.repairs } else { &mut self.verdict.shots }) += 1;
            }
        }
    }

    fn check_health(&mut self, line: &Line, dying: &Dying) {
        let before: u32 = self.world.army_sizes().iter().sum();
        self.world.settle_health();
        self.verdict.deaths += u64::from(before - self.world.army_sizes().iter().sum::<u32>());
        for change in &line.vehicles {
            self.durability[change.id as usize] = change.durability.unwrap_or(self.durability[change.id as usize]);
        }
        for &id in dying.keys() {
            self.durability[id as usize] = 0;
        }
        for id in 1..self.durability.len() as VehicleId {
            let computed = self.world.vehicle(id).map_or(0, |unit| unit.health as u32);
            // Taking the computed value on reports each difference once.
            let recorded = std::mem::replace(&mut self.durability[id as usize], computed);
            if computed != recorded {
                self.mismatch(Some(id), Rule::Durability, json!(computed), json!(recorded));
            }
        }
    }

    /// The build that wrote the known records had no upkeep, so none is charged.
    fn close_tick(&mut self, line: &Line) {
        self.world.close_tick();
        for player in &line.players {
            if let Some(score) = usize::from(player.id).checked_sub(1).and_then(|side| self.scores.get_mut(side)) {
                *score = player.score.unwrap_or(*score);
            }
        }
        let recorded = std::mem::replace(&mut self.scores, self.world.scores());
        if recorded != self.scores {
            self.mismatch(None, Rule::Score, json!(self.scores), json!(recorded));
        }
        self.verdict.ticks += 1;
    }
}

fn rule_of(is_repair: bool) -> Rule {
    if is_repair { Rule::Repair } else { Rule::Attack }
}
