//! `minmaxer director evaluate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use minmaxer_director::Policy;
use minmaxer_director_sim::{Estimate, Evaluation, Experiment, Goal, Study};

use super::GameFiles;
use crate::failure::{Failure, Outcome};
use crate::{long_work, output, saving};

#[derive(clap::Args)]
pub struct Evaluate {
    /// Campaigns for each persona and policy
    #[arg(long, value_name = "N", default_value_t = 30,
        value_parser = clap::value_parser!(u32).range(1..=Experiment::MOST_CAMPAIGNS as i64))]
    campaigns: u32,
    /// Decides the maps, the loot and all luck
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    files: GameFiles,
    /// Also play every single level, each mechanism off in turn, and perturbed personas; three times the work
    #[arg(long)]
    study: bool,
    /// Write a self-contained page of tables and plots; includes --study
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Stop after this long, and evaluate the campaigns that are finished
    #[arg(long, value_name = "SECONDS", value_parser = long_work::seconds)]
    time_limit: Option<Duration>,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the evaluation as JSON
    #[arg(long)]
    json: bool,
}

impl Evaluate {
    pub fn run(self) -> Outcome {
        let game = self.files.game(super::read_config(self.files.config.as_deref())?)?;
        self.report.iter().try_for_each(|path| saving::check(path, &self.files.paths()))?;
        let campaigns = self.campaigns as usize;
        let evaluation =
            self.play(&Experiment::new(game, campaigns, self.seed).with_study(self.study || self.report.is_some()))?;
        if evaluation.campaigns < campaigns {
            output::warn(format_args!("stopped after {} of {campaigns} campaigns each", evaluation.campaigns));
        }
        if let Some(path) = &self.report {
            let name = |path: &Option<PathBuf>, default: &str| {
                path.as_ref().map_or(default.to_owned(), |path| path.display().to_string())
            };
            let subject = format!(
                "Config: {}. Map: {}",
                name(&self.files.config, "the defaults"),
                name(&self.files.map, "generated")
            );
            minmaxer_files::write_atomic(path, evaluation.page(&subject).as_bytes())?;
            output::note(format_args!("Wrote {}", path.display()));
        }
        if self.json { output::json(&evaluation) } else { show(&evaluation) }
    }

    fn play(&self, experiment: &Experiment) -> Outcome<Evaluation> {
        let (bar, interrupted, started) = (long_work::progress(0, "campaigns"), long_work::interrupt(), Instant::now());
        let progress = |done: usize, total: usize| {
            bar.set_length(total as u64);
            bar.inc(1);
            // There is nothing to evaluate until everyone has played one campaign.
            let has_a_result = done >= total / self.campaigns as usize;
            let out_of_time = has_a_result && self.time_limit.is_some_and(|limit| started.elapsed() >= limit);
            !(out_of_time || interrupted.load(Ordering::Relaxed))
        };
        let evaluation = long_work::thread_pool(self.threads)?.install(|| experiment.run_parallel(progress));
        evaluation.ok_or_else(|| Failure::other("stopped before every persona had played one campaign"))
    }
}

fn show(evaluation: &Evaluation) -> Outcome {
    say!("{} campaigns for each persona and policy, seed {}.", evaluation.campaigns, evaluation.seed)?;
    say!("Raids 11 to 40, with 95% bootstrap intervals over campaigns.\n")?;
    say!("{}\n", goal_table("under fixed", &evaluation.premises))?;

    let row = |fixed: &Estimate| {
        let under = |&policy| evaluation.result(fixed.persona, policy, fixed.metric).map(Estimate::display);
        let names = [fixed.persona.name().to_owned(), fixed.metric.to_owned()];
        names.into_iter().chain(Policy::ALL.iter().filter_map(under)).collect()
    };
    let rows = evaluation.results.iter().filter(|row| row.policy == Policy::Fixed).map(row);
    say!("{}\n", output::table(&["persona", "measure", "fixed", "paper", "adaptive"], rows))?;
    evaluation.study.iter().try_for_each(show_study)?;

    say!("Worse than fixed (* where the paired interval leaves out 0):")?;
    for group in evaluation.worse.chunk_by(|a, b| (a.persona, a.policy) == (b.persona, b.policy)) {
        let metrics: Vec<_> =
            group.iter().map(|row| format!("{}{}", row.metric, if row.is_clear() { "*" } else { "" })).collect();
        say!("  {} under {}: {}", group[0].persona.name(), group[0].policy.name(), metrics.join(", "))?;
    }
    say!("\n{}\n\n{}", goal_table("under adaptive", &evaluation.goals), Evaluation::CAVEAT)
}

fn goal_table(heading: &str, goals: &[Goal]) -> String {
    let row =
        |goal: &Goal| vec![if goal.met { "yes" } else { "NO" }.to_owned(), goal.claim.clone(), goal.measured.clone()];
    output::table(&["holds", heading, "measured"], goals.iter().map(row))
}

fn show_study(study: &Study) -> Outcome {
    let rows: Vec<_> = [&study.levels, &study.ablations, &study.perturbed].into_iter().flatten().collect();
    let groups = || rows.chunk_by(|a, b| (&a.variant, a.policy) == (&b.variant, b.policy));
    let name = |row: &Estimate| {
        let variant = row.variant.as_deref().unwrap_or_default();
        if row.policy == Policy::Adaptive { variant.to_owned() } else { format!("{variant}, {}", row.policy.name()) }
    };
    // The three skills come first in every group.
    let escapes = groups().map(|group| {
        let rates = group.iter().filter(|row| row.metric == "escape_rate").take(3).map(|row| row.display());
        std::iter::once(name(group[0])).chain(rates).collect()
    });
    say!("{}", output::table(&["escape_rate with", "novice", "average", "expert"], escapes))?;
    say!("The best single level for all three is {}.\n", study.best_level)?;
    let is_gain = |row: &&Estimate| {
        row.metric.ends_with("_gain") || (row.metric, row.persona.name()) == ("stock_cover", "hoarder")
    };
    let gains = study.ablations.iter().filter(is_gain).map(|row| vec![name(row), row.metric.to_owned(), row.display()]);
    say!("{}\n", output::table(&["adaptive with", "measure", ""], gains))
}
