//! The charms that are typed after `--charm`.

use minmaxer_text::{InputError, quote};

use crate::failure::{Failure, Outcome};
use crate::output;

/// `read` gives a charm, and whether the game can roll it. If any is bad, the error has the query's other faults too.
pub fn typed<Charm>(
    lines: &[String],
    read: impl Fn(&str) -> Result<(bool, Charm), InputError>,
    other_faults: impl FnOnce() -> Option<InputError>,
) -> Outcome<Vec<Charm>> {
    let mut charms = Vec::new();
    let mut faults = Vec::new();
    for line in lines {
        let flag = format!("--charm {}", quote(line));
        match read(line) {
            Ok((is_legal, charm)) => {
                if !is_legal {
                    output::warn(format_args!(
                        "{flag}: the game's tables rule this charm out; it is used all the same"
                    ));
                }
                charms.push(charm);
            }
            Err(error) => faults.push(format!("{flag}: {}", error.cause)),
        }
    }
    if faults.is_empty() {
        return Ok(charms);
    }
    faults.extend(other_faults().map(|error| error.to_string()));
    Err(Failure::usage(faults.join("\n  ")))
}
