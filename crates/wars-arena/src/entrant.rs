//! Who plays: the PLAYER of the command line.

use std::path::{Path, PathBuf};
use std::time::Duration;

use minmaxer_text::{InputError, canonical, did_you_mean, narrow, quote};
use minmaxer_wars_bot::{Bot, BuiltIn, Partner, Weights};
use serde::{Deserialize, Serialize};

use crate::fingerprint::{self, Hashes};

/// The port that the contest's kits connect to when they are given none.
const KIT_PORT: u16 = 31001;
/// The signatures of the release that wrote folders of version 1, which record none.
const FIRST_BOT: u64 = 0x89e6_4cbb_fce5_d935;
const FIRST_PARTNERS: u64 = 0x3d5a_50b5_9f38_8300;

/// A player, described fully enough for another machine to run it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    name: String,
    pub(crate) kind: Kind,
    /// Whether the name says all that the user chose.
    #[serde(skip)]
    is_self_contained: bool,
    /// Taken when it joins a run that is kept in a folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fingerprint: Option<Fingerprint>,
}

/// What decides how a player plays, beyond its name and weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Fingerprint {
    Signature(String),
    Files(Hashes),
}

impl Fingerprint {
    fn signature(signature: u64) -> Self {
        Self::Signature(format!("{signature:016x}"))
    }
}

/// How a player of a stored run compares with the one that is now named in its place.
#[derive(Debug, PartialEq)]
pub(crate) enum Likeness {
    Same,
    /// An outside bot of which no fingerprint was stored.
    Unknown,
    /// A built-in player of another release.
    Outdated,
    /// With what has changed: a file of an outside bot, or a weight of the built-in one.
    Changed(String),
    Other,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Bot(Box<Weights>),
    Partner(Partner),
    Exec(Vec<String>),
    Listen(u16),
}

impl Entrant {
    /// Parses `bot`, `bot:WEIGHTS.toml`, `bot:NAME=VALUE,...`, a sparring partner's name, `exec:COMMAND`, `listen` or
    /// `listen:PORT`.
    ///
    /// # Errors
    /// If it is none of these, or its weights cannot be read.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let refuse = |cause: String| InputError::new(format!("player {}: {cause}", quote(text)));
        let (head, rest) = text.split_once(':').map_or((text, None), |(head, rest)| (head, Some(rest)));
        let names_file = |rest: &str| !narrow(rest).contains('=') || Path::new(rest).exists();
        let is_file = canonical(head) == "bot" && rest.is_some_and(names_file);
        let kind = match (canonical(head).as_str(), rest) {
            ("bot", None) => Kind::Bot(Box::default()),
            ("bot", Some("")) => return Err(refuse("a weights file or NAME=VALUE must follow `bot:`".into())),
            ("bot", Some(settings)) if !is_file => {
                let weights = Weights::from_list(settings);
                Kind::Bot(Box::new(weights.map_err(|error| refuse(error.cause))?))
            }
            ("bot", Some(file)) => {
                let text = minmaxer_files::read_text(Path::new(file), "a weights file", Weights::MAX_BYTES)?;
                Kind::Bot(Box::new(Weights::from_toml(&text).map_err(|error| error.in_file(file))?))
            }
            ("exec", command) => match shell_words::split(command.unwrap_or_default()) {
                Ok(words) if words.is_empty() => return Err(refuse("a command must follow `exec:`".into())),
                words => Kind::Exec(words.map_err(|error| refuse(error.to_string()))?),
            },
            ("listen", None) => Kind::Listen(KIT_PORT),
            ("listen", Some(port)) => {
                Kind::Listen(port.parse().map_err(|_| refuse("the port must be a number up to 65535".into()))?)
            }
            (name, _) => match Partner::named(name).filter(|_| rest.is_none()) {
                Some(partner) => Kind::Partner(partner),
                None => {
                    let names: Vec<&str> = BuiltIn::names().collect();
                    let known = names.join(", ");
                    let hint = did_you_mean(name, names.iter().copied());
                    return Err(refuse(format!("the players are {known}, exec:COMMAND and listen{hint}")));
                }
            },
        };
        Ok(Self { name: text.to_owned(), kind, is_self_contained: !is_file, fingerprint: None })
    }

    /// The bot, with the given weights.
    pub fn bot(name: &str, weights: Weights) -> Self {
        Self { name: name.to_owned(), kind: Kind::Bot(Box::new(weights)), is_self_contained: false, fingerprint: None }
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bot's weights, if this is the bot.
    pub fn weights(&self) -> Option<&Weights> {
        if let Kind::Bot(weights) = &self.kind { Some(weights) } else { None }
    }

    /// What to tell the user, if this is the bot and was given weights that it no longer has.
    pub fn notice(&self) -> Option<String> {
        Some(format!("player {}: {}", quote(&self.name), self.weights()?.notice()?))
    }

    pub(crate) fn is_by_hand(&self) -> bool {
        matches!(self.kind, Kind::Listen(_))
    }

    /// The files that an `exec:` player is made of.
    pub fn files(&self) -> Vec<PathBuf> {
        if let Kind::Exec(command) = &self.kind { fingerprint::files(command).into_values().collect() } else { vec![] }
    }

    pub(crate) fn settings(&self) -> String {
        self.weights().map(Weights::to_list).unwrap_or_default()
    }

    pub(crate) fn take_fingerprint(&mut self) {
        self.fingerprint = match &self.kind {
            Kind::Bot(_) => Some(Fingerprint::signature(Bot::SIGNATURE)),
            Kind::Partner(_) => Some(Fingerprint::signature(Partner::SIGNATURE)),
            Kind::Exec(command) => Some(Fingerprint::Files(fingerprint::hashes(command))),
            Kind::Listen(_) => None,
        };
    }

    /// The same player without its fingerprint, which a worker has no use for.
    pub(crate) fn plain(&self) -> Self {
        Self { name: self.name.clone(), kind: self.kind.clone(), fingerprint: None, ..*self }
    }

    /// Compares a stored player with one whose fingerprint has just been taken.
    pub(crate) fn likeness(&self, named: &Self) -> Likeness {
        let stored = match (&self.fingerprint, &self.kind) {
            _ if self.name != named.name => return Likeness::Other,
            (Some(stored), _) => stored,
            (None, Kind::Bot(_)) => &Fingerprint::signature(FIRST_BOT),
            (None, Kind::Partner(_)) => &Fingerprint::signature(FIRST_PARTNERS),
            (None, _) => return Likeness::Unknown,
        };
        match (stored, &named.fingerprint) {
            (Fingerprint::Files(then), Some(Fingerprint::Files(now))) => {
                fingerprint::changed_file(then, now).map_or(Likeness::Same, |file| Likeness::Changed(file.clone()))
            }
            (stored, now) if Some(stored) != now.as_ref() => Likeness::Outdated,
            _ if named.is_self_contained || self.kind == named.kind => Likeness::Same,
            _ => Likeness::Changed("a weight".to_owned()),
        }
    }

    /// A fresh player, if this one runs inside the process.
    pub fn built_in(&self) -> Option<BuiltIn> {
        match &self.kind {
            Kind::Bot(weights) => Some(Bot::new((**weights).clone()).with_clock(thread_time).into()),
            Kind::Partner(partner) => Some((*partner).into()),
            Kind::Exec(_) | Kind::Listen(_) => None,
        }
    }
}

/// The CPU time of the calling thread.
pub(crate) fn thread_time() -> Duration {
    cpu_time::ThreadTime::try_now().map_or(Duration::ZERO, |now| now.as_duration())
}
