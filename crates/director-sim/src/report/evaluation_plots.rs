//! The plots of an evaluation.

use minmaxer_director::Policy;
use minmaxer_director::config::{HIGHEST_LEVEL, LOWEST_LEVEL};

use super::chart::{BLUE, Chart, GREEN, GREY, ORANGE, PINK, numbered};
use super::heat;
use super::table::Plot;
use crate::campaign::RAIDS;
use crate::evaluation::{Curves, Evaluation, Study, WHOLE_LEVELS, level_variant, study_row};
use crate::game::GameKind;
use crate::persona::{Persona, SKILLS};
use crate::terms::FULL;
use crate::unit::Unit;

const SKILL_COLOURS: [&str; 3] = [PINK, GREY, GREEN];
/// The share of its place on the axis that a group of bars fills, and of its place in the group that a bar does.
const GROUP_WIDTH: f64 = 0.8;
const BAR_WIDTH: f64 = 0.9;

fn colour(policy: Policy) -> &'static str {
    match policy {
        Policy::Fixed => GREY,
        Policy::Paper => ORANGE,
        Policy::Staircase => GREEN,
        _ => BLUE,
    }
}

impl Evaluation {
    /// The share won by skill and policy, the level over time, and the game's own measures.
    pub fn plots(&self) -> Vec<Plot> {
        let mut plots = Vec::new();
        let mut plot = |section, title: &str, chart: Chart| {
            plots.push(Plot { section, svg: chart.finish(title), title: title.to_owned() })
        };
        let wins = "Who wins how often";
        plot(wins, "Share won, and the target", self.bars(self.rate(), &SKILLS, true));
        match self.game {
            GameKind::Heist => {
                plot(wins, "Runs of ten raids with 6 to 9 escapes", self.bars("flow_share", &SKILLS, false))
            }
            GameKind::Survival => plot(wins, "Share won of the first ten", self.bars("first_ten", &SKILLS, true)),
        }
        if let Some(study) = &self.study {
            plot(wins, "Share won with the level frozen", self.sweep(study));
        }
        for skill in SKILLS {
            let chart = self.course(skill, [LOWEST_LEVEL, HIGHEST_LEVEL], |curves| &curves.level);
            plot("Level over time", &format!("Mean level played: {}", skill.name()), chart);
        }
        if self.game == GameKind::Survival {
            let section = "Supplies and rest";
            plot(section, "Fighting with no ammunition", self.bars("dry_share", Persona::SURVIVORS, false));
            plot(
                section,
                "Rounds left: wasteful",
                self.course(Persona::Wasteful, [0.0, FULL[1]], |curves| &curves.ammo),
            );
            plot(section, "Fights within 10 s of the last", self.bars("close_fights", Persona::SURVIVORS, false));
            return plots;
        }
        for &policy in Policy::ALL {
            plot("Orders against stock", &format!("The hoarder under {}", policy.name()), self.hoard(policy));
        }
        for map in &self.patrols {
            let title = format!("The {} under {}", map.location, map.policy.name());
            plots.push(Plot {
                section: "Where guards patrol in the farmer's first campaign",
                svg: heat::tiles(map, &title),
                title,
            });
        }
        plots
    }

    fn curves_of(&self, persona: Persona) -> impl Iterator<Item = &Curves> {
        self.curves.iter().filter(move |curves| curves.persona == persona)
    }

    fn bars(&self, metric: &str, personas: &[Persona], has_target: bool) -> Chart {
        let mut chart = Chart::new([0.0, personas.len() as f64], [0.0, 1.0], Unit::Share);
        let policies = self.game.policies();
        let width = GROUP_WIDTH / policies.len() as f64;
        for (group, &persona) in (0..).map(f64::from).zip(personas) {
            chart.label(group + 0.5, persona.name());
            for (place, &policy) in (0..).map(f64::from).zip(policies) {
                let Some(row) = self.result(persona, policy, metric) else { continue };
                let left = group + (1.0 - GROUP_WIDTH) / 2.0 + width * place;
                chart.bar([left, left + BAR_WIDTH * width], [row.mean, row.low, row.high], colour(policy));
            }
        }
        for &policy in policies {
            chart.legend(policy.name(), colour(policy));
        }
        if has_target {
            chart.target(self.target);
        }
        chart
    }

    fn sweep(&self, study: &Study) -> Chart {
        let mut chart = Chart::new([LOWEST_LEVEL, HIGHEST_LEVEL], [0.0, 1.0], Unit::Share).numbered("level");
        chart.target(self.target);
        for (skill, colour) in SKILLS.into_iter().zip(SKILL_COLOURS) {
            let rate = |level| study_row(&study.levels, &level_variant(level), (skill, Policy::Adaptive, self.rate()));
            chart.line(skill.name(), colour, WHOLE_LEVELS.filter_map(|level| Some((level.into(), rate(level)?.mean))));
        }
        chart
    }

    fn course(&self, persona: Persona, range: [f64; 2], values: fn(&Curves) -> &[f64]) -> Chart {
        let mut chart = Chart::new([1.0, RAIDS as f64], range, Unit::Amount).numbered("attempt");
        for curves in self.curves_of(persona) {
            chart.line(curves.policy.name(), colour(curves.policy), numbered(values(curves).iter().copied()));
        }
        chart
    }

    /// The policies share one scale.
    fn hoard(&self, policy: Policy) -> Chart {
        let all = || self.curves_of(Persona::Hoarder);
        let most = all().flat_map(|curves| curves.order.iter().chain(&curves.stock)).copied().fold(0.0, f64::max);
        let orders = all().map(|curves| curves.order.len()).max().unwrap_or(1);
        let mut chart = Chart::new([1.0, orders as f64], [0.0, most], Unit::Money).numbered("order");
        for curves in all().filter(|curves| curves.policy == policy) {
            chart.line("order", PINK, numbered(curves.order.iter().copied()));
            chart.line("stock when it falls due", GREEN, numbered(curves.stock.iter().copied()));
        }
        chart
    }
}
