//! Where a game's ticks come from: a recording, or players.

use minmaxer_wars_bot::{Bot, Partner, Weights};
use minmaxer_wars_engine::{Action, Match, Player, Replay, RuleSet, Side, Tick, World};

use crate::thoughts::{Account, Diary};
use crate::timeline::Timeline;

pub fn players() -> impl Iterator<Item = &'static str> {
    ["bot"].into_iter().chain(Partner::ALL.iter().map(|partner| partner.name()))
}

enum Seat {
    Bot(Box<Bot>),
    Partner(Box<dyn Player>),
    Empty,
}

impl Seat {
    /// The bot, if the name is `bot` or `bot:...`. Weights from a file are not to be had, so it tries its own.
    fn of_recorded(name: &str) -> Self {
        let (head, settings) = name.split_once(':').unwrap_or((name, ""));
        if !head.eq_ignore_ascii_case("bot") {
            return Self::Empty;
        }
        Self::Bot(Box::new(Bot::new(Weights::from_toml(&settings.replace(',', "\n")).unwrap_or_default())))
    }

    fn of_live(name: &str) -> Result<Self, String> {
        match Partner::ALL.iter().find(|partner| partner.name() == name) {
            Some(partner) => Ok(Self::Partner(partner.player())),
            None if name == "bot" => Ok(Self::of_recorded(name)),
            None => Err(format!("the players are {}", players().collect::<Vec<_>>().join(", "))),
        }
    }
}

/// A replay file, played as far as `head`.
struct Recording {
    file: String,
    head: World,
}

pub struct Source {
    /// For a live game, it is brought up to date only when it is needed.
    replay: Replay,
    recording: Option<Recording>,
    /// The game that the seats are shown. For a recording it is a second pass, which the viewer need not wait for.
    game: Match,
    seats: [Seat; 2],
    pub diaries: [Diary; 2],
}

impl Source {
    pub fn recorded(file: &str, replay: Replay) -> Self {
        let seats = Side::BOTH.map(|side| Seat::of_recorded(replay.name(side)));
        let recording = Recording { file: file.to_owned(), head: replay.opening() };
        Self::new(Match::from_world(replay.opening()), replay, Some(recording), seats)
    }

    pub fn live(names: [&str; 2], rules: RuleSet, seed: u64) -> Result<Self, String> {
        let seats = [Seat::of_live(names[0])?, Seat::of_live(names[1])?];
        let game = Match::new(rules, seed);
        let replay = game.replay(names).expect("a contest game has a replay");
        Ok(Self::new(game, replay, None, seats))
    }

    fn new(game: Match, replay: Replay, recording: Option<Recording>, seats: [Seat; 2]) -> Self {
        let diaries = seats.each_ref().map(|seat| Diary::new(matches!(seat, Seat::Bot(_))));
        Self { replay, recording, game, seats, diaries }
    }

    /// The latest world that has been worked out.
    pub fn head(&self) -> &World {
        self.recording.as_ref().map_or(self.game.world(), |recording| &recording.head)
    }

    pub fn length(&self) -> Tick {
        if self.recording.is_some() { self.replay.ticks() } else { self.head().constants().ticks }
    }

    pub fn is_over(&self) -> bool {
        self.head().end().is_some() || self.head().tick() >= self.length()
    }

    pub fn explained(&self) -> Tick {
        if self.seats.iter().all(|seat| matches!(seat, Seat::Empty)) { self.head() } else { self.game.world() }.tick()
    }

    pub fn fault(&self) -> Option<String> {
        let Recording { file, head } = self.recording.as_ref().filter(|_| self.is_over())?;
        self.replay.verify(head).err().map(|error| error.in_file(file).to_string())
    }

    /// The actions, at least as far as a tick if the game has got there.
    pub fn replay(&mut self, until: Tick) -> &Replay {
        if self.recording.is_none() && self.replay.ticks() < until {
            let names = Side::BOTH.map(|side| self.replay.name(side));
            self.replay = self.game.replay(names).expect("a contest game has a replay");
        }
        &self.replay
    }

    /// Does a tick's work, and returns false if there was none left.
    pub fn step(&mut self, timeline: &mut Timeline) -> bool {
        if !self.is_over() {
            if let Some(Recording { head, .. }) = &mut self.recording {
                self.replay.advance(head, head.tick() + 1);
            } else {
                let actions = Side::BOTH.map(|side| self.act(side));
                self.game.step(actions);
            }
            timeline.extend(self.head());
        } else if self.explained() < self.head().tick() && self.game.world().end().is_none() {
            self.repeat_tick();
        } else {
            return false;
        }
        true
    }

    /// The bot repeats exactly, so shown the recorded game it thinks what it thought, for as long as it acts alike.
    fn repeat_tick(&mut self) {
        let tick = self.game.world().tick();
        let recorded = Side::BOTH.map(|side| self.replay.action(side, tick));
        for (side, recorded) in Side::BOTH.into_iter().zip(recorded) {
            if self.replay.crash_tick(side) == Some(tick) {
                self.game.crash(side);
            }
            if matches!(self.seats[side as usize], Seat::Bot(_)) && self.act(side) != recorded {
                self.seats[side as usize] = Seat::Empty;
                self.diaries[side as usize].account = Account::Parted { tick };
            }
        }
        self.game.step(recorded);
    }

    fn act(&mut self, side: Side) -> Option<Action> {
        let view = self.game.view(side);
        match &mut self.seats[side as usize] {
            Seat::Bot(bot) => {
                let action = bot.act(view);
                self.diaries[side as usize].note(bot, side, view.tick(), action.is_some());
                action
            }
            Seat::Partner(partner) => partner.act(view),
            Seat::Empty => None,
        }
    }
}
