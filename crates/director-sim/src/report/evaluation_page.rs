//! The tables and the page of an evaluation.

use minmaxer_director::Policy::{self, Adaptive};

use super::page::Page;
use super::table::Table;
use crate::evaluation::{Estimate, Evaluation, Goal, SURVIVAL_ABLATIONS, Study, level_variant, study_row};
use crate::game::GameKind;
use crate::persona::{Persona, SKILLS};
use crate::unit::or_no_data;

/// The measures that a mechanism of the heist exists for, besides the escape rates.
const GAINS: [(Persona, &str); 5] = [
    (Persona::Learner, "memory_gain"),
    (Persona::Hoarder, "stock_cover"),
    (Persona::Farmer, "farming_gain"),
    (Persona::Sandbagger, "sandbag_gain"),
    (Persona::Sandbagger, "late_sandbag_gain"),
];
const ABLATIONS_TITLE: &str = "Adaptive, with each mechanism off in turn";

fn shown(row: Option<&Estimate>) -> String {
    or_no_data(row.map(Estimate::display))
}

fn row(name: impl Into<String>, cells: impl IntoIterator<Item = String>) -> Vec<String> {
    std::iter::once(name.into()).chain(cells).collect()
}

fn variants(rows: &[Estimate]) -> Vec<(&str, Policy)> {
    let mut variants: Vec<_> = rows.iter().filter_map(|row| Some((row.variant.as_deref()?, row.policy))).collect();
    variants.dedup();
    variants
}

fn goal_table(title: &'static str, goals: &[Goal]) -> Table {
    let row = |goal: &Goal| row(if goal.met { "yes" } else { "NO" }, [goal.claim.clone(), goal.measured.clone()]);
    Table::new(title, ["holds", "claim", "measured"], goals.iter().map(row))
}

impl Evaluation {
    /// What was played, in a sentence or two.
    pub fn method(&self) -> String {
        let span = match self.game {
            GameKind::Heist => "Measures cover raids 11 to 40",
            GameKind::Survival => "Measures cover all attempts at 40 checkpoints",
        };
        let (campaigns, intervals) = match self.campaigns {
            1 => ("1 campaign".to_owned(), ". One campaign gives no intervals, so any difference may be chance"),
            count => (format!("{count} campaigns"), ", with 95% bootstrap intervals where the campaigns differ"),
        };
        format!(
            "Each simulated player played {campaigns} of the {} game under each policy, from seed {}. {span}{intervals}.",
            self.game.name(),
            self.seed,
        )
    }

    /// The findings, from the single measures to the goals.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = vec![self.measures(), self.worse_table()];
        if let Some(study) = &self.study {
            tables.push(self.baselines(study));
            tables.push(match self.game {
                GameKind::Heist => self.heist_ablations(study),
                GameKind::Survival => self.survival_ablations(study),
            });
        }
        tables.push(goal_table("Do the problems exist under the fixed policy?", &self.premises));
        tables.push(goal_table("Does the adaptive policy meet its goals?", &self.goals));
        tables
    }

    /// One self-contained HTML page of the [`tables`](Self::tables) and [`plots`](Self::plots). `subject` says what
    /// was played, such as the names of the config and the map.
    pub fn page(&self, subject: &str) -> String {
        let mut page = Page::new("Director evaluation");
        page.paragraph(&format!("{subject}. {}", self.method()));
        page.paragraph(Self::CAVEAT);
        if !self.unplayed.is_empty() {
            page.paragraph(&format!("These have no effect in this game: {}.", self.unplayed.join(", ")));
        }
        let mut tables = self.tables().into_iter().rev();
        for table in tables.by_ref().take(2) {
            page.table(&table);
        }
        page.plots(&self.plots());
        for table in tables {
            page.table(&table);
        }
        page.finish()
    }

    fn measures(&self) -> Table {
        let policies = self.game.policies();
        let results = |&Estimate { persona, metric, .. }: &Estimate| {
            policies.iter().map(move |&policy| self.result(persona, policy, metric))
        };
        let measure = |of: &Estimate| row(of.persona.name(), row(of.metric, results(of).map(shown)));
        // Each measure gets one line, whichever policy is the first to have counted it.
        let is_first = |estimate: &&Estimate| results(estimate).flatten().next() == Some(estimate);
        let header = ["persona", "measure"].into_iter().chain(policies.iter().map(|policy| policy.name()));
        Table::new("Every measure", header, self.results.iter().filter(is_first).map(measure))
    }

    fn worse_table(&self) -> Table {
        let marked = |row: &Estimate| format!("{}{}", row.metric, if row.is_clear() { "*" } else { "" });
        let groups = self.worse.chunk_by(|a, b| (a.persona, a.policy) == (b.persona, b.policy));
        let rows = groups.map(|group| {
            let measures: Vec<_> = group.iter().map(marked).collect();
            row(group[0].persona.name(), [group[0].policy.name().to_owned(), measures.join(", ")])
        });
        Table::new(
            "Worse than fixed (* where the paired interval leaves out 0)",
            ["persona", "policy", "measures"],
            rows,
        )
    }

    fn rates(&self, rows: &[Estimate], variant: &str, policy: Policy) -> [String; 3] {
        SKILLS.map(|skill| shown(study_row(rows, variant, (skill, policy, self.rate()))))
    }

    fn baselines(&self, study: &Study) -> Table {
        let plain =
            |&policy: &Policy| row(policy.name(), SKILLS.map(|skill| shown(self.result(skill, policy, self.rate()))));
        let mut rows: Vec<_> = self.game.policies().iter().map(plain).collect();
        let best = self.rates(&study.levels, &level_variant(study.best_level), Adaptive);
        rows.insert(1, row(format!("best single level for all ({})", study.best_level), best));
        for (variant, policy) in
            variants(&study.perturbed).into_iter().filter(|&(variant, _)| variant != "no checkpoints")
        {
            rows.push(row(format!("{}, {variant}", policy.name()), self.rates(&study.perturbed, variant, policy)));
        }
        Table::new("Shares won, against baselines and in changed games", ["game", "novice", "average", "expert"], rows)
    }

    fn heist_ablations(&self, study: &Study) -> Table {
        let ablation = |(variant, _): (&str, Policy)| {
            let gains = GAINS.into_iter().filter_map(|(persona, metric)| {
                let off = study_row(&study.ablations, variant, (persona, Adaptive, metric))?;
                let on = self.result(persona, Adaptive, metric)?;
                Some(format!("{metric} {}, from {}", off.display(), on.display_mean()))
            });
            let gains = gains.collect::<Vec<_>>().join("\n");
            row(variant, self.rates(&study.ablations, variant, Adaptive).into_iter().chain([gains]))
        };
        let header = ["change", "novice", "average", "expert", "what it is there for"];
        Table::new(ABLATIONS_TITLE, header, variants(&study.ablations).into_iter().map(ablation))
    }

    fn survival_ablations(&self, study: &Study) -> Table {
        let rows = SURVIVAL_ABLATIONS.map(|ablation| {
            let key @ (persona, _, metric) = (ablation.persona, Adaptive, ablation.metric);
            let on = match ablation.rules_name {
                Some(rules) => study_row(&study.perturbed, rules, key),
                None => self.result(persona, Adaptive, metric),
            };
            let off = study_row(&study.ablations, ablation.name, key);
            let rules = ablation.rules_name.map(|rules| format!(", {rules}")).unwrap_or_default();
            row(ablation.name, [format!("{}'s {metric}{rules}", persona.name()), shown(on), shown(off)])
        });
        Table::new(ABLATIONS_TITLE, ["change", "measure", "with it", "without it"], rows)
    }
}
