//! The page of an evaluation.

use minmaxer_director::Policy::{self, Adaptive, Fixed};

use super::page::Page;
use crate::evaluation::{SKILLS, level_variant, study_row};
use crate::{Estimate, Evaluation, Goal, Persona, Study};

/// The measures that a mechanism exists for, besides the escape rates.
const GAINS: [(Persona, &str); 5] = [
    (Persona::Learner, "memory_gain"),
    (Persona::Hoarder, "stock_cover"),
    (Persona::Farmer, "farming_gain"),
    (Persona::Sandbagger, "sandbag_gain"),
    (Persona::Sandbagger, "late_sandbag_gain"),
];

fn shown(row: Option<&Estimate>) -> String {
    row.map(Estimate::display).unwrap_or_default()
}

fn variants(rows: &[Estimate]) -> Vec<&str> {
    let mut variants: Vec<_> = rows.iter().filter_map(|row| row.variant.as_deref()).collect();
    variants.dedup();
    variants
}

impl Evaluation {
    /// One self-contained HTML page of the findings and [`plots`](Self::plots). `subject` says what was played,
    /// such as the names of the config and the map.
    pub fn page(&self, subject: &str) -> String {
        let mut page = Page::new("Director evaluation");
        page.paragraph(&format!(
            "{subject}. Each simulated player played {} campaigns of 40 raids under each policy, from seed {}, on the \
             same maps and loot. Measures cover raids 11 to 40, with 95% bootstrap intervals over campaigns.",
            self.campaigns, self.seed
        ));
        page.paragraph(Self::CAVEAT);
        page.heading("Do the problems exist under the fixed policy?");
        page.table(&["Claim", "Measured", "Holds"], self.premises.iter().map(goal_row));
        page.heading("Does the adaptive policy meet its goals?");
        page.table(&["Goal", "Measured", "Met"], self.goals.iter().map(goal_row));
        page.plots(&self.plots());
        if let Some(study) = &self.study {
            self.write_study(study, &mut page);
        }
        self.write_worse(&mut page);
        page.heading("Every measure");
        page.folded("Show the table", |page| {
            let row = |fixed: &Estimate| {
                let under = |&policy| shown(self.result(fixed.persona, policy, fixed.metric));
                [fixed.persona.name().to_owned(), fixed.metric.to_owned()]
                    .into_iter()
                    .chain(Policy::ALL.iter().map(under))
                    .collect()
            };
            let rows = self.results.iter().filter(|row| row.policy == Fixed).map(row);
            page.table(&["Persona", "Measure", "fixed", "paper", "adaptive"], rows);
        });
        page.finish()
    }

    fn write_study(&self, study: &Study, page: &mut Page) {
        let rates = |rows, variant: &str, policy| {
            SKILLS.map(|skill| shown(study_row(rows, variant, (skill, policy, "escape_rate"))))
        };
        let row = |name: String, cells: [String; 3]| std::iter::once(name).chain(cells).collect::<Vec<_>>();
        let plain = |policy: Policy| {
            row(policy.name().to_owned(), SKILLS.map(|skill| shown(self.result(skill, policy, "escape_rate"))))
        };

        page.heading("Escape rates against baselines, and with other players");
        let best = level_variant(study.best_level);
        let mut rows: Vec<_> = Policy::ALL.iter().copied().map(plain).collect();
        rows.insert(
            1,
            row(format!("best single level for all ({})", study.best_level), rates(&study.levels, &best, Adaptive)),
        );
        for variant in variants(&study.perturbed) {
            let perturbed = |policy: Policy| {
                row(format!("{}, {variant} players", policy.name()), rates(&study.perturbed, variant, policy))
            };
            rows.extend([Fixed, Adaptive].map(perturbed));
        }
        page.table(&["Game", "novice", "average", "expert"], rows);

        page.heading("Adaptive, with each mechanism off in turn");
        let ablation = |variant: &str| {
            let gains = GAINS.into_iter().filter_map(|(persona, metric)| {
                let (off, on) = (
                    study_row(&study.ablations, variant, (persona, Adaptive, metric))?,
                    self.result(persona, Adaptive, metric)?,
                );
                Some(format!("{metric} {}, from {}", off.display(), on.display()))
            });
            let mut cells = row(variant.to_owned(), rates(&study.ablations, variant, Adaptive));
            cells.push(gains.collect::<Vec<_>>().join("\n"));
            cells
        };
        let header = ["Change", "novice", "average", "expert", "What it is there for"];
        page.table(&header, variants(&study.ablations).into_iter().map(ablation));
    }

    fn write_worse(&self, page: &mut Page) {
        page.heading("Where a policy does worse than fixed");
        page.paragraph(
            "Each figure is the difference from fixed on the same seeds. Worse means an escape rate farther from the \
             target, less flow, takings or orders met, or more of anything else. A star marks an interval that leaves out 0.",
        );
        let groups = [Policy::Paper, Adaptive]
            .into_iter()
            .flat_map(|policy| Persona::ALL.iter().map(move |&persona| (policy, persona)));
        let row = |(policy, persona): (Policy, Persona)| {
            let worse = self.worse.iter().filter(|row| row.policy == policy && row.persona == persona);
            let worse: Vec<_> = worse
                .map(|row| format!("{} {}{}", row.metric, row.display(), if row.is_clear() { "*" } else { "" }))
                .collect();
            (!worse.is_empty()).then(|| vec![policy.name().to_owned(), persona.name().to_owned(), worse.join("; ")])
        };
        page.table(&["Policy", "Persona", "Worse in"], groups.filter_map(row));
    }
}

fn goal_row(goal: &Goal) -> Vec<String> {
    vec![goal.claim.clone(), goal.measured.clone(), if goal.met { "yes" } else { "NO" }.to_owned()]
}
