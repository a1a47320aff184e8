//! The way from one checkpoint to the next: walking, the packs that turn up, and the fights.

use minmaxer_director::Directive;
use rand::Rng;
use rand_pcg::Pcg32;
use serde::Serialize;

use super::player::{Habits, Kit};
use super::rules::{self, Loot, Rules, STEP};
use crate::terms::Difficulty;

/// An enemy that is coming for the player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Enemy {
    /// Metres from the player.
    pub distance: f64,
    /// The hits that it can still take.
    pub hits: f64,
    /// Whether it is the boss of its checkpoint.
    pub boss: bool,
    #[serde(skip)]
    winding_up: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub rules: Rules,
    pub difficulty: Difficulty,
    pub habits: Habits,
    pub kit: Kit,
    pub walked: f64,
    pub enemies: Vec<Enemy>,
    pub directive: Directive,
    /// The factors on enemies' health and damage that the director is not told of.
    pub toughness: f64,
    pub ferocity: f64,
    pub boss_waits: bool,
    pub aiming: f64,
    pub luck: Pcg32,
}

impl Stretch {
    pub fn is_finished(&self) -> bool {
        self.walked >= self.rules.length && self.enemies.is_empty() && !self.boss_waits
    }

    /// Plays a step, and returns what there is to be looted, if anything.
    pub fn step(&mut self) -> Option<Loot> {
        self.kit.heal_if_under(self.habits.heals_under);
        if self.enemies.is_empty() { self.walk() } else { self.fight() }
    }

    fn walk(&mut self) -> Option<Loot> {
        let crates_passed = |walked: f64| (walked / self.rules.crate_every + 0.5).floor();
        let before = self.walked;
        self.walked = (before + rules::WALK_SPEED * STEP).min(self.rules.length);
        let has_crate = crates_passed(self.walked) > crates_passed(before);
        let pack_comes = match self.directive {
            Directive::Withdraw => false,
            Directive::Press => true,
            _ => self.luck.random_bool(STEP / self.rules.pack_every),
        };
        if self.walked >= self.rules.length && std::mem::take(&mut self.boss_waits) {
            self.spawn(true);
        } else if pack_comes {
            let [fewest, most] = self.rules.pack;
            for _ in 0..self.luck.random_range(fewest..=most) + self.difficulty.extra_enemies {
                self.spawn(false);
            }
            self.enemies.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        }
        has_crate.then_some(self.rules.crate_loot)
    }

    fn spawn(&mut self, boss: bool) {
        let usual = self.rules.enemy_hits * self.difficulty.enemy_health * self.toughness;
        let hits = usual * self.luck.random_range(rules::TOUGHNESS) * if boss { self.rules.boss_health } else { 1.0 };
        self.enemies.push(Enemy { distance: self.luck.random_range(rules::APPEARS_AT), hits, boss, winding_up: 0.0 });
    }

    fn fight(&mut self) -> Option<Loot> {
        for enemy in &mut self.enemies {
            enemy.distance = (enemy.distance - rules::ENEMY_SPEED * STEP).max(rules::ENEMY_REACH);
            if enemy.distance > rules::ENEMY_REACH {
                continue;
            }
            enemy.winding_up -= STEP;
            if enemy.winding_up > 0.0 {
                continue;
            }
            enemy.winding_up = rules::ATTACK_TIME;
            if !self.luck.random_bool(self.habits.dodge) {
                let [grab_chance, grab_factor] = self.rules.grab;
                let grab = if self.luck.random_bool(grab_chance) { grab_factor } else { 1.0 };
                let size = if enemy.boss { rules::BOSS_DAMAGE } else { 1.0 };
                let damage = self.rules.enemy_damage * self.difficulty.enemy_damage * self.ferocity * grab * size;
                self.kit.health = (self.kit.health - damage).max(0.0);
            }
        }
        self.aiming += STEP;
        if self.aiming < rules::SHOT_TIME || self.kit.health == 0.0 {
            return None;
        }
        self.aiming = 0.0;
        self.strike();
        (self.enemies[0].hits <= 0.0).then(|| {
            self.enemies.remove(0);
            self.rules.enemy_loot
        })
    }

    /// Shoots at the nearest enemy, or with no ammunition stabs it once it is near enough.
    fn strike(&mut self) {
        let aim = self.habits.aim + if self.difficulty.hints { rules::HINT_AIM } else { 0.0 };
        let is_hit = self.luck.random_bool(aim);
        let is_armed = self.kit.ammo > 0.0;
        let nearest = &mut self.enemies[0];
        self.kit.ammo = (self.kit.ammo - self.habits.rounds_per_shot).max(0.0);
        if is_hit && is_armed {
            nearest.hits -= 1.0;
        } else if is_hit && nearest.distance <= rules::ENEMY_REACH {
            nearest.hits -= rules::KNIFE;
        }
    }

    /// Picks up what the director gave, and the game's own roll of whatever it did not give.
    pub fn loot(&mut self, loot: Loot, [_, ammo, healing]: [Option<f64>; 3]) {
        let mut roll = |chance: f64| f64::from(self.luck.random::<f64>() < chance * self.difficulty.supplies);
        let usual_ammo = loot.usual_ammo * roll(loot.ammo_chance);
        let usual_healing = roll(loot.healing_chance);
        self.kit.ammo = (self.kit.ammo + ammo.unwrap_or(usual_ammo).round()).min(rules::FULL_AMMO);
        self.kit.healing = (self.kit.healing + healing.unwrap_or(usual_healing).round()).min(rules::FULL_HEALING);
    }
}
