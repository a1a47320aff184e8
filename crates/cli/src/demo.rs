//! `minmaxer demo`: each engine on its built-in sample.

use std::path::PathBuf;

use minmaxer_text::counted;

use crate::failure::Outcome;
use crate::sample::Sample;
use crate::{output, saving};

struct Engine {
    heading: &'static str,
    /// Prints a short result, in about a second, and ends with `Try: COMMAND`. The command may name a sample as
    /// `samples/PATH`.
    show: fn() -> Outcome,
    samples: fn() -> Outcome<Vec<Sample>>,
}

const ENGINES: &[Engine] = &[
    Engine { heading: "diva: the best route for your hands", show: crate::diva::demo, samples: crate::diva::samples },
    Engine {
        heading: "armor: the best sets for your skills",
        show: crate::armor::demo,
        samples: crate::armor::samples,
    },
    Engine { heading: "wars: a game of CodeWars", show: crate::wars::demo, samples: crate::wars::samples },
    Engine {
        heading: "director: difficulty that follows the player",
        show: crate::director::demo,
        samples: crate::director::samples,
    },
];

#[derive(clap::Args)]
pub struct Demo {
    /// Save the samples in this folder instead, as files to try and to copy from
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
}

impl Demo {
    pub fn run(self) -> Outcome {
        let Some(folder) = self.write else {
            for engine in ENGINES {
                say!("== {} ==", engine.heading)?;
                (engine.show)()?;
                say!()?;
            }
            return say!("To get the files that these commands name: minmaxer demo --write samples");
        };
        let mut count = 0;
        for engine in ENGINES {
            for (name, content) in (engine.samples)()? {
                let path = folder.join(name);
                saving::create_folder(path.parent().unwrap_or(&folder))?;
                if saving::save_unless_edited(&path, &content)? {
                    count += 1;
                } else {
                    output::warn(format!("{} differs from the sample, and is left as it is", path.display()));
                }
            }
        }
        say!("Saved {} in {}", counted(count, "sample file"), folder.display())
    }
}
