//! The bot's turn, from top to bottom.

use std::time::Duration;

use minmaxer_wars_engine::sketch::Shape;
use minmaxer_wars_engine::{Action, Player, Tick, View};

use crate::danger::{Judge, Verdict};
use crate::explain::Explanation;
use crate::fight::Odds;
use crate::interleave::Interleaving;
use crate::orders::Orders;
use crate::perceive::{Beliefs, Cluster, Sight, cluster};
use crate::situation::Situation;
use crate::squads::{Army, Squad};
use crate::{Weights, fade, goals, muster, production, propose, simulate, strike};

/// Ticks between turns, at full effort.
const TURN: f64 = 5.0;
/// Turns between fresh goals, and between looks at a squad with nothing near it.
const TURNS_PER_PLAN: Tick = 4;
/// For every so many ticks that factories and new squads go unattended, they outrank one more vehicle's gain.
const ADMINISTRATION_PATIENCE: f64 = 25.0;
/// The work allowed for each tick of the game at full effort; a unit takes a few nanoseconds.
const WORK_PER_TICK: f64 = 400_000.0;
/// A bot that is on course to use more than this thinks a tenth as often.
const CPU_ALLOWANCE: Duration = Duration::from_secs(100);

/// The verdicts on a squad's manoeuvres, carrying on first.
#[derive(Clone, Debug)]
pub(crate) struct Deliberation {
    pub squad: u32,
    pub verdicts: Vec<Verdict>,
    pub best: usize,
}

fn safest(verdicts: &[Verdict]) -> usize {
    (0..verdicts.len()).min_by(|&a, &b| verdicts[a].danger().total_cmp(&verdicts[b].danger())).unwrap_or(0)
}

/// Everything that the bot remembers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mind {
    pub army: Army,
    pub beliefs: Beliefs,
    pub clusters: Vec<Cluster>,
    sight: Sight,
    orders: Orders,
    interleaving: Option<Interleaving>,
    next_turn: Tick,
    next_plan: Tick,
    administered_at: Tick,
    /// When the own strike was last not ready, and what the pending one is expected to gain.
    strike_ready_since: Tick,
    strike_worth: f64,
    work: u64,
    /// The last order, with its tick.
    pub decision: Option<(Tick, Deliberation)>,
    pub tick: Tick,
}

/// The bot.
#[derive(Clone, Debug)]
pub struct Bot {
    weights: Weights,
    odds: Option<Odds>,
    mind: Mind,
    clock: Option<fn() -> Duration>,
    time_used: Duration,
    sketched: Option<Tick>,
}

impl Bot {
    /// A bot for one game.
    pub fn new(weights: Weights) -> Self {
        Self { weights, odds: None, mind: Mind::default(), clock: None, time_used: Duration::ZERO, sketched: None }
    }

    /// Gives it a clock of CPU time, as a last guard for a machine so slow that the counted work would break the time
    /// limit. The guard changes nothing until the bot is on course for 100 s; after that, games no longer repeat.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// What it believes now, and why it gave its last order; `None` before its first tick.
    pub fn explanation(&self) -> Option<Explanation> {
        self.odds.as_ref().map(|_| Explanation::of(&self.mind))
    }

    fn turn_length(&self, view: &View) -> Tick {
        let played = f64::from(view.tick()) / f64::from(view.briefing().constants.ticks.max(1));
        let is_late = self.time_used > CPU_ALLOWANCE.mul_f64((0.2 + 0.8 * played).min(1.0));
        let effort = self.weights.effort.max(0.05);
        let is_overworked = self.mind.work as f64 > WORK_PER_TICK * effort * f64::from(view.tick() + 1000);
        (TURN / effort.sqrt()).round() as Tick
            * if is_late {
                10
            } else if is_overworked {
                3
            } else {
                1
            }
    }
}

impl Player for Bot {
    fn act(&mut self, view: &View) -> Option<Action> {
        let (turn, is_first) = (self.turn_length(view), self.odds.is_none());
        let odds = self.odds.get_or_insert_with(|| Odds::new(&view.briefing().constants, &self.weights));
        let mind = &mut self.mind;
        mind.follow(view);
        if is_first {
            mind.army.refresh(view, &self.weights);
            muster::split_starting_squads(&mut mind.army, view, self.weights.split_at);
            mind.interleaving = Interleaving::plan(&mind.army, view).filter(|_| self.weights.interleaving > 0.0);
        }
        if view.tick() >= mind.next_turn && mind.orders.is_idle() && mind.orders.available(view) > 0 {
            let start = self.clock.map(|clock| clock());
            mind.take_turn(view, &self.weights, odds, turn);
            self.time_used +=
                self.clock.zip(start).map_or(Duration::ZERO, |(clock, start)| clock().saturating_sub(start));
        }
        mind.orders.next(view)
    }

    fn sketch(&mut self) -> Vec<Shape> {
        let decided = self.mind.decision.as_ref().map(|&(tick, _)| tick);
        let is_stale = self.sketched.is_none_or(|tick| decided > Some(tick) || self.mind.tick >= tick + 30);
        self.sketched = if is_stale { Some(self.mind.tick) } else { self.sketched };
        if is_stale { Explanation::of(&self.mind).shapes() } else { Vec::new() }
    }
}

impl Mind {
    /// What cannot wait for a turn: births, deaths, and a strike's warning.
    fn follow(&mut self, view: &View) {
        self.tick = view.tick();
        let fallen = self.army.follow(view);
        self.beliefs.follow(view, &fallen);
        if view.news().me.strike_cooldown > 0 {
            self.strike_ready_since = view.tick();
        }
        let delay = view.briefing().constants.strike_delay;
        if view.news().opponent.strike.is_some_and(|strike| strike.lands + 1 == view.tick() + delay) {
            self.next_turn = 0;
            self.army.squads.iter_mut().for_each(|squad| squad.next_look = 0);
        }
    }

    fn situation<'a>(&'a self, view: &'a View, weights: &'a Weights, odds: &'a Odds) -> Situation<'a> {
        let (squads, enemies) = (&self.army.squads, &self.beliefs.enemies);
        Situation { view, weights, odds, sight: &self.sight, squads, enemies, clusters: &self.clusters }
    }

    fn take_turn(&mut self, view: &View, weights: &Weights, odds: &Odds, turn: Tick) {
        let now = view.tick();
        self.next_turn = now + turn;

        // 1. Perceive.
        let is_planning = now >= self.next_plan;
        self.army.refresh(view, weights);
        self.beliefs.refresh(view, weights);
        if is_planning {
            self.sight.refresh(view);
            self.beliefs.search(view, &self.sight);
        }
        self.clusters = cluster(&self.beliefs.enemies, &view.briefing().constants);
        self.work += 20 * (view.vehicles().count() + self.beliefs.enemies.len()) as u64;

        // 2. Give every squad a goal. Goals change slowly, so this is not done in every turn.
        if is_planning {
            self.next_plan = now + TURNS_PER_PLAN * turn;
            let situation = self.situation(view, weights, odds);
            let goals = goals::assign(&situation, strike::best_mark(&situation));
            self.work += (goals.len() * (view.facilities().len() + self.clusters.len()) * 400) as u64;
            for (squad, goal) in self.army.squads.iter_mut().zip(goals) {
                squad.goal = goal;
                squad.members.sort_by_key(|member| simulate::tile(member.position));
            }
        }

        // 3. Strike, if the mark is good enough. The demand fades, since a strike held back is a strike lost.
        if view.news().me.strike_cooldown == 0 && weights.strike_at > 0.0 && view.news().opponent.strike.is_none() {
            let waited = f64::from(now.saturating_sub(self.strike_ready_since));
            let demand = weights.strike_at * (0.15 + 0.85 * fade(waited / weights.strike_patience.max(1.0)));
            let best = strike::best_strike(&self.situation(view, weights, odds));
            if let Some((mark, spotter)) =
                best.filter(|(mark, _)| mark.worth >= demand && view.news().me.action_cooldown == 0)
            {
                self.strike_worth = mark.worth;
                self.next_turn = now + 1;
                return self.orders.push(Action::Strike { at: mark.at, spotter });
            }
        }

        // 4. Find the order that lowers the danger most, for the actions that it takes.
        let best = self.deliberate(view, weights, odds, turn);

        // 5. Unless that is urgent, factories and new squads come first: they are few, and they compound.
        let backlog = f64::from(now.saturating_sub(self.administered_at)) / ADMINISTRATION_PATIENCE;
        let is_short = self.orders.available(view) < 3
            || self.orders.would_expose(view, 2) && self.situation(view, weights, odds).is_watched();
        if !is_short
            && best.as_ref().is_none_or(|&(gain, _)| gain < 0.7 + backlog)
            && self.administer(view, weights, odds)
        {
            return;
        }

        // 6. Order.
        let Some((_, deliberation)) = best else { return };
        let manoeuvre = deliberation.verdicts[deliberation.best].manoeuvre;
        // Guests must not outrun their host.
        let limit =
            |squad: &Squad| if squad.guests > 0 { view.briefing().constants.stats(squad.kind).speed } else { 0.0 };
        if let Some(squad) = self.army.squads.iter_mut().find(|squad| squad.key == deliberation.squad)
            && let Some((group, action)) = squad.group.zip(manoeuvre.action(limit(squad)))
        {
            squad.give(manoeuvre);
            squad.next_look = now + 2 * turn;
            let guests = self.army.squads.iter_mut().filter(|squad| squad.host == Some(deliberation.squad));
            guests.for_each(|guests| guests.give(manoeuvre));
            self.orders.order(group, action);
            self.decision = Some((now, deliberation));
            self.next_turn = self.next_turn.max(now + weights.order_interval as Tick);
            // Others may be in the blast, and every tick counts.
            self.next_turn = if view.news().opponent.strike.is_some() { now + 1 } else { self.next_turn };
        }
    }

    /// Judges the squads that are due. Returns the best order that is worth its actions, with its net gain.
    fn deliberate(&mut self, view: &View, weights: &Weights, odds: &Odds, turn: Tick) -> Option<(f64, Deliberation)> {
        let (price, available) = (self.orders.price(view, weights), self.orders.available(view));
        let (situation, mut work) = (self.situation(view, weights, odds), 0);
        let mut best: Option<(f64, Deliberation)> = None;
        let (mut looks, is_watched) = (Vec::new(), situation.is_watched());
        for (index, squad) in situation.squads.iter().enumerate().filter(|(_, squad)| squad.next_look <= view.tick()) {
            let Some(cost) = squad.group.map(|group| self.orders.cost(group)).filter(|&cost| cost <= available) else {
                continue;
            };
            let judge = Judge::new(&situation, squad, self.strike_worth);
            let contact = judge.skirmish.as_ref().and_then(|skirmish| skirmish.contact);
            let candidates = propose::candidates(&situation, squad, contact);
            let mut verdicts: Vec<Verdict> =
                candidates.into_iter().map(|manoeuvre| judge.judge(manoeuvre, &mut work)).collect();
            let refinements =
                propose::refinements(squad, verdicts[safest(&verdicts[1..]) + 1].manoeuvre, contact.is_some());
            verdicts.extend(refinements.into_iter().map(|manoeuvre| judge.judge(manoeuvre, &mut work)));
            let least = safest(&verdicts);
            let reserve = if is_watched && self.orders.would_expose(view, cost) { weights.reserve_price } else { 0.0 };
            let gain = verdicts[0].danger() - verdicts[least].danger() - price * f64::from(cost) - reserve;
            looks.push((index, if gain > 0.0 || judge.is_pressed() { 0 } else { TURNS_PER_PLAN * turn }));
            if gain > best.as_ref().map_or(0.0, |&(gain, _)| gain) {
                best = Some((gain, Deliberation { squad: squad.key, verdicts, best: least }));
            }
        }
        self.work += work;
        looks.into_iter().for_each(|(index, wait)| self.army.squads[index].next_look = view.tick() + wait);
        best
    }

    /// Sets a factory or forms a squad, if either is due.
    fn administer(&mut self, view: &View, weights: &Weights, odds: &Odds) -> bool {
        self.administered_at = view.tick();
        let situation = self.situation(view, weights, odds);
        if let Some(action) = production::next_change(&situation) {
            self.orders.push(action);
            return true;
        }
        let regrouping = match muster::next_change(&situation, self.interleaving.is_some()) {
            Some(change) => muster::carry_out(&mut self.army, view, change),
            None => self.interleaving.as_mut().map(|plan| (plan.next(&mut self.army, view), None)),
        };
        self.interleaving.take_if(|plan| plan.is_done());
        let Some((actions, selected)) = regrouping.filter(|(actions, _)| !actions.is_empty()) else { return false };
        self.orders.regroup(actions, selected);
        (self.next_plan, self.next_turn) = (0, 0);
        true
    }
}
