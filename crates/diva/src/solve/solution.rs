//! What a search gives back.

use serde::{Serialize, Serializer};

use crate::{Options, Replay, RouteFile, Rules, Step, Tally};

/// A route that clears the song. As JSON it is a route file, with the figures but without the rest of the replay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The rules that it was solved under.
    pub rules: Rules,
    /// The limits that it keeps.
    pub options: Options,
    /// Whether it is proved that no route within the limits is better.
    pub optimal: bool,
    /// A step for each button note.
    pub route: Vec<Step>,
    /// The route as the scorer played it.
    pub replay: Replay,
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct File<'a> {
            version: u32,
            #[serde(flatten)]
            rules: Rules,
            #[serde(flatten)]
            options: Options,
            optimal: bool,
            #[serde(flatten)]
            tally: Tally,
            route: &'a [Step],
        }
        let &Self { rules, options, optimal, ref route, ref replay } = self;
        File { version: RouteFile::VERSION, rules, options, optimal, tally: replay.tally, route }.serialize(serializer)
    }
}
