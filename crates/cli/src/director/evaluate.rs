//! `minmaxer director evaluate`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use minmaxer_director::Preset;
use minmaxer_director_sim::{Evaluation, Experiment};

use super::flags::GameFlags;
use super::tables;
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
    files: GameFlags,
    /// Also play every single level, each mechanism off in turn, and changed players or rules; several times the work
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
        let game = self.files.game(None)?;
        saving::check_all(&[&self.report])?;
        let campaigns = self.campaigns as usize;
        let evaluation =
            self.play(&Experiment::new(game, campaigns, self.seed).with_study(self.study || self.report.is_some()))?;
        if evaluation.campaigns < campaigns {
            output::warn(format_args!("stopped after {} of {campaigns} campaigns each", evaluation.campaigns));
        }
        let written = self.report.iter().try_for_each(|path| self.write_page(&evaluation, path));
        if self.json { output::json(&evaluation) } else { show(&evaluation) }.and(written)
    }

    fn write_page(&self, evaluation: &Evaluation, path: &Path) -> Outcome {
        let GameFlags { rules, map, .. } = &self.files;
        let preset = format!("the {} preset", rules.preset.unwrap_or(Preset::Heist).name());
        let config = rules.config.as_ref().map_or(preset, |path| path.display().to_string());
        let map = map.as_ref().map(|path| format!(". Map: {}", path.display())).unwrap_or_default();
        saving::save(path, evaluation.page(&format!("Config: {config}{map}")))?;
        output::note(format_args!("Wrote {}", path.display()));
        Ok(())
    }

    fn play(&self, experiment: &Experiment) -> Outcome<Evaluation> {
        let bar = long_work::progress(0, "campaigns");
        let interrupted = long_work::interrupt();
        let started = Instant::now();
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
    say!("{}\n", evaluation.method())?;
    for table in &evaluation.tables() {
        tables::show(table)?;
    }
    say!("{}", Evaluation::CAVEAT)
}
