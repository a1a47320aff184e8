//! Everything that a decision looks at.

use minmaxer_wars_engine::{Constants, View};

use crate::Weights;
use crate::fade::fade;
use crate::fight::{Force, Odds};
use crate::footprint::Footprint;
use crate::perceive::{Cluster, Enemy, Sight};
use crate::squads::Squad;

/// Groups this near to one another fight as one.
const SHOULDER_TO_SHOULDER: f64 = 10.0;
/// The share of the game after which the score starts to matter more than the armies.
const ENDGAME: f64 = 0.6;
/// An enemy that is outnumbered so many times is hunted down.
const BEATEN: f64 = 6.0;

/// A lead of this many points is a safe one. A draw counts as being a little behind.
const SAFE_LEAD: f64 = 10.0;
const DRAW_DEFICIT: f64 = 0.5;
/// A squad of this size is worth a strike to an enemy that is this near to seeing it.
const STRIKE_WORTHY: f64 = 20.0;
const SIGHT_MARGIN: f64 = 20.0;
/// Added to a group's speed wherever its reach grows with that, since even a standing group has some.
pub(crate) const BASE_PACE: f64 = 0.5;

pub(crate) struct Situation<'a> {
    pub view: &'a View,
    pub weights: &'a Weights,
    pub odds: &'a Odds,
    pub sight: &'a Sight,
    pub squads: &'a [Squad],
    pub enemies: &'a [Enemy],
    pub clusters: &'a [Cluster],
}

impl Situation<'_> {
    pub fn constants(&self) -> &Constants {
        &self.view.briefing().constants
    }

    pub fn ticks_left(&self) -> f64 {
        f64::from(self.constants().ticks.saturating_sub(self.view.tick()))
    }

    /// What an own loss counts against an enemy's. Late in the game, the leader avoids even fights and the other seeks them.
    pub fn caution(&self) -> f64 {
        let news = self.view.news();
        let ticks = f64::from(self.constants().ticks.max(1));
        let lateness = ((f64::from(news.tick) / ticks - ENDGAME) / (1.0 - ENDGAME)).clamp(0.0, 1.0);
        let lead =
            ((f64::from(news.me.score) - f64::from(news.opponent.score) - DRAW_DEFICIT) / SAFE_LEAD).clamp(-1.0, 1.0);
        self.weights.caution * (1.0 + self.weights.score_sense * lateness * lead)
    }

    /// Whether an enemy is near enough to call a strike on a squad that is worth one.
    pub fn is_watched(&self) -> bool {
        let sees = |cluster: &Cluster, squad: &Squad| {
            cluster.footprint.gap_to(squad.centre) < self.constants().stats(cluster.force.kind()).vision + SIGHT_MARGIN
        };
        self.squads
            .iter()
            .filter(|squad| squad.size() >= STRIKE_WORTHY)
            .any(|squad| self.clusters.iter().any(|cluster| sees(cluster, squad)))
    }

    /// What each enemy vehicle is worth beyond itself, once so few are left that the game can be ended.
    pub fn bounty(&self) -> f64 {
        let own = self.squads.iter().map(Squad::size).sum::<f64>();
        let enemy = self.enemies.len().max(1) as f64;
        if own > BEATEN * enemy { self.weights.finishing / enemy } else { 0.0 }
    }

    /// The largest clusters, largest first.
    pub fn largest_clusters(&self, most: usize) -> Vec<&Cluster> {
        let mut clusters: Vec<&Cluster> = self.clusters.iter().collect();
        clusters.sort_by(|a, b| b.force.size().total_cmp(&a.force.size()));
        clusters.truncate(most);
        clusters
    }

    /// How much a group at a gap helps in a fight. A fast one helps from further away.
    pub fn help(&self, gap: f64, speed: f64) -> f64 {
        fade((gap - SHOULDER_TO_SHOULDER) / (self.weights.support_gap * (BASE_PACE + speed)).max(1.0))
    }

    /// The enemies that would take part in a fight at a place.
    pub fn enemies_at(&self, place: &Footprint) -> Force {
        let mut force = Force::default();
        for c in self.clusters.iter() {
            force.add(&c.force, self.help(c.footprint.gap(place), c.speed));
        }
        force
    }

    /// A squad with the others that would take part in a fight at a place.
    pub fn friends_at(&self, squad: &Squad, place: &Footprint) -> Force {
        let mut force = squad.force;
        for other in self.squads.iter().filter(|other| other.key != squad.key && !other.force.is_unarmed()) {
            force.add(&other.force, self.help(other.footprint.gap(place), other.speed));
        }
        force
    }

    /// A squad's share of what a fight would gain; negative if it would lose.
    ///
    /// Only those who bear on the squad count: the enemies that it can hurt or be hurt by, and the friends who can hurt
    /// those. Of what it cannot hurt, it is credited with nothing.
    pub fn prospect(&self, squad: &Squad, own: &Force, enemy: &Force) -> f64 {
        let enemy = enemy.only(|kind| self.odds.are_foes(squad.kind, kind));
        let own = own.only(|kind| kind == squad.kind || self.odds.can_hurt(kind, &enemy));
        let losses = self.odds.predict(&own, &enemy);
        let gain = (losses.enemy - self.caution() * losses.own) * squad.size() / own.size().max(1.0);
        if self.odds.can_hurt(squad.kind, &enemy) { gain } else { gain.min(0.0) }
    }
}
