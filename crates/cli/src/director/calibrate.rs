//! `minmaxer director calibrate`.

use std::path::{Path, PathBuf};

use minmaxer_director::limits;
use minmaxer_director_sim::{Calibration, Playtest, Wins};
use minmaxer_text::{counted, escape};

use super::flags::LogFlags;
use crate::failure::Outcome;
use crate::{output, saving};

#[derive(clap::Args)]
pub struct Calibrate {
    #[command(flatten)]
    logs: LogFlags,
    /// Where to write the fitted config [default: calibrated.toml beside the first log, unless that has been edited]
    #[arg(long, short = 'o', visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the fit and the fitted config as JSON, and write a file only if --output is given
    #[arg(long)]
    json: bool,
}

impl Calibrate {
    pub fn run(self) -> Outcome {
        let choice = self.logs.choice()?;
        let playtests = self.logs.read(|name, log| Playtest::as_played(name, log, &choice))?;
        saving::check_all(&[&self.output])?;
        let config = choice.over(playtests.last().map(|playtest| playtest.config.clone()));
        let calibration = Calibration::fit(&playtests, &config)?;
        let written = self.write(&calibration);
        if self.json {
            let mut json = serde_json::json!(calibration);
            json["config"] = calibration.config.to_toml().into();
            output::json(&json)?;
        } else {
            show(&calibration)?;
        }
        written
    }

    fn write(&self, calibration: &Calibration) -> Outcome {
        let beside = self.logs.logs[0].with_file_name("calibrated.toml");
        match &self.output {
            Some(path) => saving::save(path, calibration.config.to_toml())?,
            None if self.json => return Ok(()),
            None if !beside.exists() || is_earlier_fit(&beside) => saving::save(&beside, calibration.stamped_toml())?,
            None => {
                output::warn(format_args!(
                    "{} has been edited or is the config given, and was left alone; give --output",
                    beside.display()
                ));
                return Ok(());
            }
        }
        output::note(format_args!("Wrote {}", self.output.as_ref().unwrap_or(&beside).display()));
        Ok(())
    }
}

/// Whether a file is as this command wrote it, and is not the config that it was given this time.
fn is_earlier_fit(path: &Path) -> bool {
    if !path.is_file() || minmaxer_files::is_input(path) {
        return false;
    }
    let text = minmaxer_files::read_text(path, "a config", limits::CONFIG_BYTES).unwrap_or_default();
    minmaxer_files::forget_input(path);
    Calibration::is_unedited(&text)
}

fn show(calibration: &Calibration) -> Outcome {
    let Calibration { players, wins, slope, .. } = calibration;
    let [attempts, players] = [counted(wins.attempts, "attempt"), counted(*players, "player")];
    say!("{attempts} by {players}. Figures are log-odds of winning, with 95% intervals.")?;
    say!("One level takes {slope}.\n")?;
    let row = |name: String, wins: Wins, fitted: String| {
        vec![name, wins.attempts.to_string(), format!("{:.0}%", 100.0 * wins.share()), fitted]
    };
    let places = calibration
        .locations
        .iter()
        .map(|place| row(escape::terminal(&place.location), place.wins, place.offset.to_string()));
    say!("{}\n", output::table(&["location", ">attempts", ">won", ">harder than usual by"], places))?;
    let bands = calibration
        .bands
        .iter()
        .map(|band| row(format!("{} to {}", band.levels[0], band.levels[1]), band.wins, band.slope.to_string()));
    say!("{}\n", output::table(&["levels", ">attempts", ">won", ">one level takes"], bands))?;
    for finding in &calibration.findings {
        say!("{}", finding.text)?;
    }
    if calibration.findings.is_empty() {
        say!("No place is clearly a spike, and no part of the parameter tables is clearly too weak or too strong.")?;
    }
    Ok(())
}
