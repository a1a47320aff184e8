//! `minmaxer diva solve`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use minmaxer_diva::{Options, Rules, Solution, Style, compare, solve_with};

use super::flags::{RuleFlags, SearchFlags, word};
use super::{folder, load, sheet, watch};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::saving::{self, save};

#[derive(clap::Args)]
pub struct Solve {
    /// A .dsc, .csfm or CSV chart, or a game or mod folder
    #[arg(value_name = "CHART|FOLDER")]
    pub path: PathBuf,
    /// casual lets go only when it must; perfect lets go anywhere; greedy also breaks the combo when that pays
    #[arg(long, default_value_t, value_parser = word::<Style>(Style::NAMES), ignore_case = true)]
    style: Style,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
    /// Also draw the route as a printable timeline
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Also save the route file; for a folder, the table as CSV
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How many charts of a folder to solve at once [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Print the route file; for a folder, a line of JSON for each chart
    #[arg(long)]
    pub json: bool,
}

impl Solve {
    pub fn options(&self) -> Options {
        let mut options = self.search.options();
        options.style = self.style;
        options
    }

    pub fn run(self) -> Outcome {
        if self.path.is_dir() {
            if self.svg.is_some() {
                return Err(Failure::usage("--svg draws one chart, so give a file and not a folder"));
            }
            return folder::solve(&self);
        }
        let chart = load::chart(&self.path, self.rules.difficulty)?;
        let rules = self.rules.over(Rules::new(load::difficulty(&chart, &self.path)?));
        saving::check_all(&[&self.svg, &self.output], &[&self.path])?;
        let watch = watch::with_bar(self.search.time_limit);
        let (best, text) = if self.json {
            let best = solve_with(&chart, &rules, &self.options(), watch)?;
            let text = route_file(&best)?;
            (best, text)
        } else {
            let solved = compare(&chart, &rules, &self.options(), watch)?;
            let text = sheet::of_comparison(&load::name(&chart, &self.path), &solved);
            (solved.best, text)
        };
        if let Some(path) = &self.svg {
            save(path, best.replay.to_svg(&chart), &[&self.path])?;
        }
        if let Some(path) = &self.output {
            save(path, route_file(&best)?, &[&self.path])?;
        }
        if !best.optimal {
            output::warn("the search ran out of time or memory, or was interrupted: a better route may exist");
        }
        output::text(&text)
    }
}

fn route_file(solution: &Solution) -> Outcome<String> {
    Ok(serde_json::to_string(solution).map_err(Failure::other)? + "\n")
}
