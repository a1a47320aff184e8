//! Where a game's ticks come from: a recording, or players.

use minmaxer_text::InputError;
use minmaxer_wars_bot::{Account, Bot, BuiltIn, Commentary};
use minmaxer_wars_engine::{Match, Playback, Replay, RuleSet, Side, Tick, Timeline, World};

enum Kind {
    Recorded {
        file: String,
        head: Box<World>,
        /// The bots are shown the game in a second pass, which the viewer need not wait for.
        playback: Box<Playback>,
        bots: Box<[Option<Bot>; 2]>,
    },
    Live(Box<(Match, [BuiltIn; 2])>),
}

pub struct Source {
    kind: Kind,
    /// For a live game, it is brought up to date only when it is needed.
    replay: Replay,
    pub commentaries: [Commentary; 2],
}

impl Source {
    pub fn recorded(file: &str, replay: Replay) -> Self {
        let bots = Box::new(Side::BOTH.map(|side| Bot::of_recorded(&replay, side)));
        let commentaries = Side::BOTH.map(|side| Commentary::new(side, bots[side as usize].is_some()));
        let playback = Box::new(Playback::new(replay.clone()));
        Self {
            kind: Kind::Recorded { file: file.to_owned(), head: Box::new(replay.opening()), playback, bots },
            replay,
            commentaries,
        }
    }

    pub fn live(names: [&str; 2], players: [BuiltIn; 2], rules: RuleSet, seed: u64) -> Self {
        let commentaries = Side::BOTH.map(|side| Commentary::new(side, players[side as usize].bot().is_some()));
        let game = Match::new(rules, seed);
        Self { replay: record(&game, names, &players), kind: Kind::Live(Box::new((game, players))), commentaries }
    }

    /// The name of a recording's file.
    pub fn file(&self) -> Option<&str> {
        if let Kind::Recorded { file, .. } = &self.kind { Some(file) } else { None }
    }

    /// The latest world that has been worked out.
    pub fn head(&self) -> &World {
        match &self.kind {
            Kind::Recorded { head, .. } => head,
            Kind::Live(live) => live.0.world(),
        }
    }

    pub fn length(&self) -> Tick {
        if self.file().is_some() { self.replay.ticks() } else { self.head().constants().ticks }
    }

    pub fn is_over(&self) -> bool {
        self.head().end().is_some() || self.head().tick() >= self.length()
    }

    /// Whether it was stopped before its scenario's end.
    pub fn is_cut_short(&self) -> bool {
        self.head().end().is_none() && self.head().tick() < self.replay.scenario().ticks()
    }

    pub fn explained(&self) -> Tick {
        match &self.kind {
            Kind::Recorded { playback, bots, .. } if bots.iter().any(Option::is_some) => playback.world().tick(),
            _ => self.head().tick(),
        }
    }

    pub fn fault(&self) -> Option<InputError> {
        let file = self.file().filter(|_| self.is_over())?;
        self.replay.verify(self.head()).err().map(|error| error.in_file(file))
    }

    /// The actions, at least as far as a tick if the game has got there.
    pub fn replay(&mut self, until: Tick) -> &Replay {
        if let Kind::Live(live) = &self.kind
            && self.replay.ticks() < until
        {
            self.replay = record(&live.0, Side::BOTH.map(|side| self.replay.name(side)), &live.1);
        }
        &self.replay
    }

    /// Does a tick's work, and returns false if there was none left.
    pub fn step(&mut self, timeline: &mut Timeline) -> bool {
        if self.is_over() {
            return self.relive_tick();
        }
        match &mut self.kind {
            Kind::Recorded { head, .. } => self.replay.advance(head, head.tick() + 1),
            Kind::Live(live) => {
                let (game, [first, second]) = &mut **live;
                game.play([first, second], game.world().tick() + 1);
                for (commentary, player) in self.commentaries.iter_mut().zip([first, second]) {
                    player.bot().inspect(|bot| commentary.note(bot));
                }
            }
        }
        timeline.extend(self.head());
        true
    }

    fn relive_tick(&mut self) -> bool {
        let Kind::Recorded { playback, bots, .. } = &mut self.kind else { return false };
        if playback.is_over() || bots.iter().all(Option::is_none) {
            return false;
        }
        for (side, commentary) in Side::BOTH.into_iter().zip(&mut self.commentaries) {
            let Some(bot) = &mut bots[side as usize] else { continue };
            match bot.relive(playback, side) {
                Ok(()) => commentary.note(bot),
                Err(difference) => {
                    commentary.account = Account::Parted { tick: difference.tick };
                    bots[side as usize] = None;
                }
            }
        }
        playback.step();
        true
    }
}

fn record(game: &Match, names: [&str; 2], players: &[BuiltIn; 2]) -> Replay {
    game.replay(names).expect("a contest game has a replay").with_settings(players.each_ref().map(BuiltIn::settings))
}
