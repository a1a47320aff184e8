//! The plots of an evaluation.

use minmaxer_director::Policy;
use minmaxer_director::config::{HIGHEST_LEVEL, LOWEST_LEVEL};

use super::chart::{BLUE, Chart, GREEN, GREY, ORANGE, PINK, Unit, counted};
use super::{Plot, heat};
use crate::evaluation::{SKILLS, WHOLE_LEVELS, level_variant, study_row};
use crate::{Curves, Evaluation, Persona, RAIDS, Study};

const POLICIES: [(Policy, &str); 3] = [(Policy::Fixed, GREY), (Policy::Paper, ORANGE), (Policy::Adaptive, BLUE)];
const SKILL_COLOURS: [&str; 3] = [PINK, GREY, GREEN];

impl Evaluation {
    /// Escape rate by skill and policy, level over time, orders against stock, and patrol heat maps.
    pub fn plots(&self) -> Vec<Plot> {
        let plot = |section, title: String, draw: &dyn Fn(&str) -> String| Plot { section, svg: draw(&title), title };
        let escapes = "Who escapes how often";
        let mut plots = vec![
            plot(escapes, "Escape rate, and the target".into(), &|title| self.bars("escape_rate").finish(title)),
            plot(escapes, "Runs of ten raids with 6 to 9 escapes".into(), &|title| {
                self.bars("flow_share").finish(title)
            }),
        ];
        plots.extend(self.study.iter().map(|study| {
            plot(escapes, "Escape rate with the level frozen".into(), &|title| self.sweep(study).finish(title))
        }));
        plots.extend(SKILLS.map(|skill| {
            plot("Level over time", format!("Mean level played: {}", skill.name()), &|title| {
                self.levels(skill).finish(title)
            })
        }));
        plots.extend(POLICIES.map(|(policy, _)| {
            let title = format!("The hoarder under {}", policy.name());
            plot("Orders against stock", title, &|title| self.hoard(policy).finish(title))
        }));
        plots.extend(self.patrols.iter().map(|map| {
            let title = format!("The {} under {}", map.location, map.policy.name());
            plot("Where guards patrol in the farmer's first campaign", title, &|title| heat::tiles(map, title))
        }));
        plots
    }

    fn curves_of(&self, persona: Persona) -> impl Iterator<Item = &Curves> {
        self.curves.iter().filter(move |curves| curves.persona == persona)
    }

    fn bars(&self, metric: &str) -> Chart {
        let mut chart = Chart::new([0.0, 3.0], [0.0, 1.0], Unit::Share);
        for (group, skill) in (0..).map(f64::from).zip(SKILLS) {
            chart.label(group + 0.5, skill.name());
            for (place, (policy, colour)) in (0..).map(f64::from).zip(POLICIES) {
                let Some(row) = self.result(skill, policy, metric) else { continue };
                let left = group + 0.125 + 0.25 * place;
                chart.bar([left + 0.01, left + 0.24], [row.mean, row.low, row.high], colour);
            }
        }
        POLICIES.into_iter().for_each(|(policy, colour)| chart.legend(policy.name(), colour));
        if metric == "escape_rate" {
            chart.target(self.target);
        }
        chart
    }

    fn sweep(&self, study: &Study) -> Chart {
        let mut chart = Chart::new([LOWEST_LEVEL, HIGHEST_LEVEL], [0.0, 1.0], Unit::Share).numbered("level");
        chart.target(self.target);
        for (skill, colour) in SKILLS.into_iter().zip(SKILL_COLOURS) {
            let rate =
                |level| study_row(&study.levels, &level_variant(level), (skill, Policy::Adaptive, "escape_rate"));
            chart.line(skill.name(), colour, WHOLE_LEVELS.filter_map(|level| Some((level.into(), rate(level)?.mean))));
        }
        chart
    }

    fn levels(&self, persona: Persona) -> Chart {
        let mut chart = Chart::new([1.0, RAIDS as f64], [LOWEST_LEVEL, HIGHEST_LEVEL], Unit::Plain).numbered("raid");
        for (curves, (policy, colour)) in self.curves_of(persona).zip(POLICIES) {
            chart.line(policy.name(), colour, counted(curves.level.iter().copied()));
        }
        chart
    }

    /// The three policies share one scale.
    fn hoard(&self, policy: Policy) -> Chart {
        let all = || self.curves_of(Persona::Hoarder);
        let most = all().flat_map(|curves| curves.order.iter().chain(&curves.stock)).copied().fold(0.0, f64::max);
        let orders = all().map(|curves| curves.order.len()).max().unwrap_or(1);
        let mut chart = Chart::new([1.0, orders as f64], [0.0, most], Unit::Money).numbered("order");
        for curves in all().filter(|curves| curves.policy == policy) {
            chart.line("order", PINK, counted(curves.order.iter().copied()));
            chart.line("stock when it falls due", GREEN, counted(curves.stock.iter().copied()));
        }
        chart
    }
}
