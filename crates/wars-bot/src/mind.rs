//! The bot's turn, from top to bottom.

use minmaxer_wars_engine::{Action, Point, Tick, View};

use crate::danger::{Judge, Verdict};
use crate::fight::Odds;
use crate::interleave::Interleaving;
use crate::orders::Orders;
use crate::perceive::{Beliefs, Cluster, Sight, cluster};
use crate::schedule::Schedule;
use crate::situation::Situation;
use crate::squads::Army;
use crate::{Weights, goals, muster, production, propose, simulate, strike};

/// The work of perceiving one vehicle, and of weighing one task for one squad.
const PERCEPTION_WORK: usize = 20;
const PLANNING_WORK: usize = 400;
/// Forming a squad takes two actions, and is begun only with a third in hand for its first order.
const MUSTER_ACTIONS: u32 = 2;

/// The verdicts on a squad's manoeuvres, carrying on first.
#[derive(Clone, Debug)]
pub(crate) struct Deliberation {
    pub tick: Tick,
    pub squad: u32,
    pub centre: Point,
    pub verdicts: Vec<Verdict>,
    best: usize,
    /// How much the best lowers the danger, less the price of its actions.
    gain: f64,
}

/// Everything that the bot remembers.
#[derive(Clone, Debug)]
pub(crate) struct Mind {
    weights: Weights,
    odds: Odds,
    pub army: Army,
    pub beliefs: Beliefs,
    pub clusters: Vec<Cluster>,
    sight: Sight,
    pub orders: Orders,
    pub schedule: Schedule,
    interleaving: Option<Interleaving>,
    /// What the own pending strike is expected to gain.
    strike_worth: f64,
    /// What led to the last order.
    pub decision: Option<Deliberation>,
    pub tick: Tick,
}

impl Mind {
    /// Takes in the first view.
    pub fn new(view: &View, weights: &Weights) -> Self {
        let mut mind = Self {
            weights: weights.clone(),
            odds: Odds::new(&view.briefing().constants, weights),
            army: Army::default(),
            beliefs: Beliefs::default(),
            clusters: Vec::new(),
            sight: Sight::default(),
            orders: Orders::default(),
            schedule: Schedule::default(),
            interleaving: None,
            strike_worth: 0.0,
            decision: None,
            tick: 0,
        };
        mind.follow(view);
        mind.army.refresh(view, weights);
        muster::split_starting_squads(&mut mind.army, view, weights.split_at);
        mind.interleaving = Interleaving::plan(&mind.army, view).filter(|_| weights.interleaving > 0.0);
        mind
    }

    /// Takes in what cannot wait for a turn: births, deaths, and a strike's warning.
    pub fn follow(&mut self, view: &View) {
        self.tick = view.tick();
        let fallen = self.army.follow(view);
        self.beliefs.follow(view, &fallen);
        if self.schedule.follow(view) {
            for squad in &mut self.army.squads {
                squad.next_look = 0;
            }
        }
    }

    /// Begins a turn, if one is due and an action could come of it.
    pub fn begin_turn(&mut self, view: &View) -> bool {
        self.orders.is_idle() && self.orders.available(view) > 0 && self.schedule.begin_turn(view, &self.weights)
    }

    pub fn take_turn(&mut self, view: &View) {
        // 1. Perceive, and now and then give every squad a goal.
        let is_planning = self.schedule.begin_plan();
        self.perceive(view, is_planning);
        if is_planning {
            self.plan(view);
        }

        // 2. Strike, if the mark is good enough.
        if let Some((mark, spotter)) = strike::choose(&self.situation(view), self.schedule.strike_waited()) {
            self.strike_worth = mark.worth;
            self.orders.push(Action::Strike { at: mark.at, spotter });
            return self.schedule.after_strike();
        }

        // 3. Find the order that lowers the danger most, for the actions that it takes.
        let best = self.deliberate(view);

        // 4. Unless that is urgent, factories and new squads come first: they are few, and they compound.
        let gain = best.as_ref().map(|best| best.gain);
        if self.can_muster(view) && self.schedule.begin_administration(gain) && self.administer(view) {
            return;
        }

        // 5. Order.
        if let Some(best) = best {
            self.order(view, best);
        }
    }

    fn situation<'a>(&'a self, view: &'a View) -> Situation<'a> {
        let Self { weights, odds, sight, army, beliefs, clusters, .. } = self;
        Situation { view, weights, odds, sight, squads: &army.squads, enemies: &beliefs.enemies, clusters }
    }

    fn perceive(&mut self, view: &View, is_thorough: bool) {
        self.army.refresh(view, &self.weights);
        self.beliefs.refresh(view, &self.weights);
        if is_thorough {
            self.sight.refresh(view);
            self.beliefs.search(view, &self.sight);
        }
        self.clusters = cluster(&self.beliefs.enemies, &view.briefing().constants);
        self.schedule.work += (PERCEPTION_WORK * (view.vehicles().count() + self.beliefs.enemies.len())) as u64;
    }

    fn plan(&mut self, view: &View) {
        let situation = self.situation(view);
        let goals = goals::assign(&situation, strike::best_mark(&situation));
        self.schedule.work += (PLANNING_WORK * goals.len() * (view.facilities().len() + self.clusters.len())) as u64;
        for (squad, goal) in self.army.squads.iter_mut().zip(goals) {
            squad.goal = goal;
            squad.members.sort_by_key(|member| simulate::tile(member.position));
        }
    }

    /// Judges the squads that are due. Returns the best order that is worth its actions.
    fn deliberate(&mut self, view: &View) -> Option<Deliberation> {
        let situation = self.situation(view);
        let price = self.orders.price(view, &self.weights);
        let available = self.orders.available(view);
        let is_watched = situation.is_watched();
        let mut work = 0;
        let mut looks = Vec::new();
        let mut best: Option<Deliberation> = None;
        for (index, squad) in situation.squads.iter().enumerate().filter(|(_, squad)| squad.next_look <= view.tick()) {
            let Some(cost) = squad.group.map(|group| self.orders.cost(group)).filter(|&cost| cost <= available) else {
                continue;
            };
            let judge = Judge::new(&situation, squad, self.strike_worth);
            let contact = judge.skirmish.as_ref().and_then(|skirmish| skirmish.contact);
            let candidates = propose::candidates(&situation, squad, contact);
            let mut verdicts: Vec<_> = candidates.into_iter().map(|it| judge.judge(it, &mut work)).collect();
            let best_change = verdicts[safest(&verdicts[1..]) + 1].manoeuvre;
            let refinements = propose::refinements(squad, best_change, contact.is_some());
            verdicts.extend(refinements.into_iter().map(|it| judge.judge(it, &mut work)));
            let least = safest(&verdicts);
            let spends_reserve = is_watched && self.orders.would_expose(view, cost);
            let reserve = if spends_reserve { self.weights.reserve_price } else { 0.0 };
            let gain = verdicts[0].danger() - verdicts[least].danger() - price * f64::from(cost) - reserve;
            looks.push((index, self.schedule.next_look(gain > 0.0 || judge.is_pressed())));
            if gain > best.as_ref().map_or(0.0, |best| best.gain) {
                let tick = view.tick();
                best = Some(Deliberation { tick, squad: squad.key, centre: squad.centre, verdicts, best: least, gain });
            }
        }
        self.schedule.work += work;
        for (index, tick) in looks {
            self.army.squads[index].next_look = tick;
        }
        best
    }

    fn can_muster(&self, view: &View) -> bool {
        self.orders.available(view) > MUSTER_ACTIONS
            && !(self.orders.would_expose(view, MUSTER_ACTIONS) && self.situation(view).is_watched())
    }

    /// Sets a factory or forms a squad, if either is due.
    fn administer(&mut self, view: &View) -> bool {
        let situation = self.situation(view);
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
        self.schedule.after_regrouping();
        true
    }

    fn order(&mut self, view: &View, deliberation: Deliberation) {
        let manoeuvre = deliberation.verdicts[deliberation.best].manoeuvre;
        let Some(squad) = self.army.squads.iter_mut().find(|squad| squad.key == deliberation.squad) else { return };
        // Guests must not outrun their host.
        let limit = if squad.guests > 0 { view.briefing().constants.stats(squad.kind).speed } else { 0.0 };
        let Some((group, action)) = squad.group.zip(manoeuvre.action(limit)) else { return };
        squad.give(manoeuvre);
        squad.next_look = self.schedule.after_order(view, &self.weights);
        for guests in self.army.squads.iter_mut().filter(|squad| squad.host == Some(deliberation.squad)) {
            guests.give(manoeuvre);
        }
        self.orders.order(group, action);
        self.decision = Some(deliberation);
    }
}

fn safest(verdicts: &[Verdict]) -> usize {
    (0..verdicts.len()).min_by(|&a, &b| verdicts[a].danger().total_cmp(&verdicts[b].danger())).unwrap_or(0)
}
