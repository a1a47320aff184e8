//! The bot and its partners, by name.

use minmaxer_text::canonical;
use minmaxer_wars_engine::sketch::Shape;
use minmaxer_wars_engine::{Action, Player, View};

use crate::partners::{Partner, Scripted};
use crate::{Bot, Weights};

/// Any player of this crate. Unlike a `Box<dyn Player>`, it can be cloned in the middle of a game.
#[derive(Clone, Debug)]
pub struct BuiltIn(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Bot(Box<Bot>),
    Partner(Scripted),
}

impl BuiltIn {
    /// `bot`, and then the partners.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["bot"].into_iter().chain(Partner::ALL.iter().map(|partner| partner.name()))
    }

    /// The player of one of the [`BuiltIn::names`].
    pub fn named(name: &str) -> Option<Self> {
        match canonical(name).as_str() {
            "bot" => Some(Bot::new(Weights::default()).into()),
            name => Partner::named(name).map(Self::from),
        }
    }

    /// The bot, if this is it.
    pub fn bot(&self) -> Option<&Bot> {
        if let Kind::Bot(bot) = &self.0 { Some(bot) } else { None }
    }

    /// What a replay [notes](minmaxer_wars_engine::Replay::with_settings) of it.
    pub fn settings(&self) -> String {
        self.bot().map(|bot| bot.weights().to_list()).unwrap_or_default()
    }
}

impl From<Bot> for BuiltIn {
    fn from(bot: Bot) -> Self {
        Self(Kind::Bot(Box::new(bot)))
    }
}

impl From<Partner> for BuiltIn {
    fn from(partner: Partner) -> Self {
        Self(Kind::Partner(Scripted::new(partner)))
    }
}

impl Player for BuiltIn {
    fn act(&mut self, view: &View) -> Option<Action> {
        match &mut self.0 {
            Kind::Bot(bot) => bot.act(view),
            Kind::Partner(partner) => partner.act(view),
        }
    }

    fn sketch(&mut self) -> Vec<Shape> {
        if let Kind::Bot(bot) = &mut self.0 { bot.sketch() } else { Vec::new() }
    }
}
