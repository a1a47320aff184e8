//! Who plays: the PLAYER of the command line.

use std::path::Path;
use std::time::Duration;

use minmaxer_text::{InputError, did_you_mean, fold, quote};
use minmaxer_wars_bot::{Bot, Partner, Weights};
use minmaxer_wars_engine::Player;
use serde::{Deserialize, Serialize};

/// The port that the contest's kits connect to when they are given none.
const KIT_PORT: u16 = 31001;

/// A player, described fully enough for another machine to run it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    name: String,
    pub(crate) kind: Kind,
    /// Whether the name says all that the user chose.
    #[serde(skip)]
    is_self_contained: bool,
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
        let is_file = fold(head) == "bot" && rest.is_some_and(|rest| !rest.contains('=') || Path::new(rest).exists());
        let kind = match (fold(head).as_str(), rest) {
            ("bot", None) => Kind::Bot(Box::default()),
            ("bot", Some(settings)) if !is_file => {
                let weights = Weights::from_toml(&settings.replace(',', "\n"));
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
            (name, _) => match Partner::ALL.iter().find(|partner| partner.name() == name && rest.is_none()) {
                Some(&partner) => Kind::Partner(partner),
                None => {
                    let names: Vec<&str> = ["bot"].into_iter().chain(Partner::ALL.iter().map(|p| p.name())).collect();
                    let (known, hint) = (names.join(", "), did_you_mean(name, names.iter().copied()));
                    return Err(refuse(format!("the players are {known}, exec:COMMAND and listen{hint}")));
                }
            },
        };
        Ok(Self { name: text.to_owned(), kind, is_self_contained: !is_file })
    }

    /// The bot, with the given weights.
    pub fn bot(name: &str, weights: Weights) -> Self {
        Self { name: name.to_owned(), kind: Kind::Bot(Box::new(weights)), is_self_contained: false }
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bot's weights, if this is the bot.
    pub fn weights(&self) -> Option<&Weights> {
        if let Kind::Bot(weights) = &self.kind { Some(weights) } else { None }
    }

    pub(crate) fn is_by_hand(&self) -> bool {
        matches!(self.kind, Kind::Listen(_))
    }

    /// Whether a stored player is the one now named. One that names no file is, even if a later release ships other weights.
    pub(crate) fn is_same(&self, named: &Self) -> bool {
        self.name == named.name && (named.is_self_contained || self.kind == named.kind)
    }

    pub(crate) fn are_same(stored: &[Self], named: &[Self]) -> bool {
        stored.len() == named.len() && stored.iter().zip(named).all(|(stored, named)| stored.is_same(named))
    }

    /// A fresh player, if this one runs inside the process.
    pub(crate) fn built_in(&self) -> Option<Box<dyn Player>> {
        match &self.kind {
            Kind::Bot(weights) => Some(Box::new(Bot::new((**weights).clone()).with_clock(thread_time))),
            Kind::Partner(partner) => Some(partner.player()),
            Kind::Exec(_) | Kind::Listen(_) => None,
        }
    }
}

/// The CPU time of the calling thread.
pub(crate) fn thread_time() -> Duration {
    cpu_time::ThreadTime::try_now().map_or(Duration::ZERO, |now| now.as_duration())
}
