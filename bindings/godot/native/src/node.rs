//! The node. Every typed method is an event of the JSON protocol, so all of them save, log and signal alike.

use std::path::PathBuf;

use godot::classes::Os;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use minmaxer_director::{InputError, Params, Preset};
use serde_json::{Value, json};

use crate::config::MinmaxerConfig;
use crate::game::{Game, Refusal};
use crate::json::{from_variant, to_dictionary, to_variant};

const KEPT_REASONS: usize = 8;

/// Keeps a game as hard as its player can handle.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct MinmaxerDirector {
    /// The kind of game. It is used if there is no `config`.
    #[export(enum = (survival, missions, heist))]
    #[var(set = set_preset)]
    #[init(val = "survival".into())]
    preset: GString,
    /// A config of your own.
    #[export]
    #[var(set = set_config)]
    config: Option<Gd<MinmaxerConfig>>,
    /// Where the director saves itself, such as `user://director.json`. If it is empty, nothing is written.
    #[export]
    #[var(set = set_save_path)]
    save_path: GString,
    /// Where the events are logged for `minmaxer director calibrate`. If it is empty, they are not.
    #[export]
    #[var(set = set_log_path)]
    log_path: GString,
    /// Seconds into the attempt. It runs by itself while the node is in an unpaused tree.
    #[var]
    seconds: f64,
    /// How tense things were at the last tick, from 0 to 1.
    #[var]
    intensity: f64,
    /// `build`, `sustain`, `fade` or `relax`.
    #[var]
    #[init(val = "build".into())]
    phase: GString,
    /// What idle enemies should do: `hold`, `press` or `withdraw`.
    #[var]
    #[init(val = "hold".into())]
    directive: GString,
    /// The latest reasons for a level or a gift, oldest first.
    #[var]
    reasons: PackedStringArray,
    game: Option<Game>,
    /// A save to go on from when the game is next opened.
    carried: Option<String>,
    base: Base<Node>,
}

#[godot_api]
impl INode for MinmaxerDirector {
    // A script on the node would take the place of `physics_process` and `exit_tree`, but cannot hide a notification.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.base_mut().set_physics_process_internal(true),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                let delta = self.base().get_physics_process_delta_time();
                self.seconds += delta;
            }
            NodeNotification::EXIT_TREE => {
                if let Some(game) = &self.game {
                    game.save();
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl MinmaxerDirector {
    /// An attempt has started, or has been loaded, or the level has changed during one.
    #[signal]
    fn level_changed(level: f64, params: VarDictionary);

    /// Idle enemies should now `hold`, `press` or `withdraw`.
    #[signal]
    fn directive_changed(directive: GString);

    /// The director has put something in a crate.
    #[signal]
    fn supplied(give: VarDictionary);

    /// Any event has been accepted, and this is the reply.
    #[signal]
    fn answered(reply: VarDictionary);

    /// An event, the config or the save was refused.
    #[signal]
    fn refused(code: GString, message: GString);

    /// Takes and returns the JSON of `minmaxer director run`.
    #[func]
    fn send(&mut self, event: AnyDictionary) -> VarDictionary {
        to_dictionary(&self.ask(from_variant(&event.to_variant())))
    }

    /// Starts an attempt at a checkpoint, and returns the parameters to play it with.
    #[func]
    fn start_attempt(&mut self, location: GString) -> VarDictionary {
        to_dictionary(&self.ask(json!({ "event": "raid_start", "location": location.to_string() }))["params"])
    }

    /// Says what the player has, and how many enemies they are fighting. Returns the directive.
    #[func]
    fn tick(&mut self, have: AnyDictionary, threats: i64, #[opt(default = "")] player: GString) -> GString {
        let have = from_variant(&have.to_variant());
        let t = self.clock();
        self.ask(json!({ "event": "tick", "t": t, "have": have, "threats": threats, "player": player.to_string() }));
        self.directive.clone()
    }

    /// Takes the most that a crate could hold, and returns what to put in it. Roll as usual for anything else.
    #[func]
    fn supply(
        &mut self,
        offers: AnyDictionary,
        have: AnyDictionary,
        #[opt(default = "")] player: GString,
    ) -> VarDictionary {
        let [offers, have] = [offers, have].map(|amounts| from_variant(&amounts.to_variant()));
        let t = self.clock();
        let event = json!({ "event": "supply", "t": t, "offers": offers, "have": have, "player": player.to_string() });
        to_dictionary(&self.ask(event)["give"])
    }

    /// Ends the attempt. `progress` is how much of the way the player came, from 0 to 1, if the game knows.
    #[func]
    fn end_attempt(&mut self, won: bool, have: AnyDictionary, #[opt(default = -1.0)] progress: f64) {
        let outcome = if won { "won" } else { "lost" };
        let progress = (progress >= 0.0).then(|| progress.min(1.0));
        self.ask(json!({ "event": "raid_end", "outcome": outcome, "have": from_variant(&have.to_variant()), "progress": progress }));
    }

    /// Changes to one of the config's modes, such as `easy`.
    #[func]
    fn set_mode(&mut self, mode: GString) {
        self.ask(json!({ "event": "mode", "name": mode.to_string() }));
    }

    /// The level now, from -3 to 5.
    #[func]
    fn get_level(&mut self) -> f64 {
        self.game().map_or(0.0, |game| game.director.level())
    }

    /// The value of a parameter at the level now, or null if the config has none of that name.
    #[func]
    fn get_param(&mut self, name: GString) -> Variant {
        let Ok(Game { director, .. }) = self.game() else { return Variant::nil() };
        to_variant(&json!(Params::at(director.config(), director.level()).get(&name.to_string())))
    }

    /// The director's whole state, for a game that keeps it itself. Keep it apart from a save that dying reloads.
    #[func]
    fn save_state(&mut self) -> GString {
        let save = match self.game() {
            Ok(game) => game.director.save(),
            Err(Refusal { code, message }) => {
                self.refuse(code, &message);
                self.carried.clone().unwrap_or_default()
            }
        };
        GString::from(&save)
    }

    /// Goes on from a `save_state`, or with an empty one starts a new game. A damaged one changes nothing, and gives false.
    #[func]
    fn load_state(&mut self, save: GString) -> bool {
        let game = match self.open(Some(save.to_string())) {
            Ok(game) => self.game.insert(game),
            Err(Refusal { code, message }) => {
                self.refuse(code, &message);
                return false;
            }
        };
        game.save();
        if game.director.status().in_raid {
            let level = game.director.level();
            let params = to_dictionary(&json!(Params::at(game.director.config(), level)));
            self.signals().level_changed().emit(level, &params);
        }
        true
    }

    #[func]
    fn set_preset(&mut self, preset: GString) {
        self.preset = preset;
        self.close();
    }

    #[func]
    fn set_config(&mut self, config: Option<Gd<MinmaxerConfig>>) {
        self.config = config;
        self.close();
    }

    #[func]
    fn set_log_path(&mut self, path: GString) {
        self.log_path = path;
        self.close();
    }

    /// Another path is another player's game.
    #[func]
    fn set_save_path(&mut self, path: GString) {
        if let Some(game) = self.game.take() {
            game.save();
        }
        self.save_path = path;
        self.carried = None;
    }
}

impl MinmaxerDirector {
    /// Has the game opened again at the next call, with what it has learnt.
    fn close(&mut self) {
        self.carried = self.game.take().map(|game| game.director.save()).or(self.carried.take());
    }

    fn open(&mut self, save: Option<String>) -> Result<Game, Refusal> {
        let config = match &self.config {
            Some(config) => config.bind().to_config(),
            None => Preset::named(&self.preset.to_string()).map(Preset::config),
        };
        let save_path = real_path(&self.save_path).map_err(Refusal::config)?;
        let log_path = real_path(&self.log_path).map_err(Refusal::config)?;
        let game = Game::open(config.map_err(Refusal::config)?, save, save_path, log_path)?;
        self.seconds = game.director.seconds();
        Ok(game)
    }

    fn game(&mut self) -> Result<&mut Game, Refusal> {
        let game = match self.game.take() {
            Some(game) => game,
            None => self.open(self.carried.clone())?,
        };
        Ok(self.game.insert(game))
    }

    /// Opening a save sets the clock, so that comes first. A refusal is reported with the event that follows.
    fn clock(&mut self) -> f64 {
        let _ = self.game();
        self.seconds
    }

    fn ask(&mut self, event: Value) -> Value {
        let reply = match self.game() {
            Ok(game) => serde_json::from_str(&game.answer(&event.to_string()).json).expect("a reply is JSON"),
            Err(Refusal { code, message }) => {
                json!({ "ok": false, "error": { "code": code, "message": message } })
            }
        };
        match [&reply["error"]["code"], &reply["error"]["message"]].map(Value::as_str) {
            [Some(code), Some(message)] => self.refuse(code, message),
            _ => self.follow(&event, &reply),
        }
        reply
    }

    fn refuse(&mut self, code: &str, message: &str) {
        godot_warn!("MinmaxerDirector: {message}");
        self.signals().refused().emit(code, message);
    }

    /// Brings the properties up to date, and only then signals, since a handler may read them or send another event.
    fn follow(&mut self, event: &Value, reply: &Value) {
        self.seconds =
            if reply["event"] == "raid_start" { 0.0 } else { self.seconds.max(event["t"].as_f64().unwrap_or(0.0)) };
        self.intensity = reply["intensity"].as_f64().unwrap_or(self.intensity);
        self.phase = reply["phase"].as_str().map_or(self.phase.clone(), GString::from);
        let new_directive = reply["directive"].as_str().filter(|&directive| self.directive != directive);
        self.directive = new_directive.map_or(self.directive.clone(), GString::from);
        let why = reply["why"].as_array().into_iter().flatten();
        let telling = why.filter(|why| why["rule"].as_str().is_some_and(minmaxer_director::Why::is_telling));
        self.reasons.extend(telling.filter_map(|why| why["text"].as_str()).map(GString::from));
        self.reasons = self.reasons.subarray(self.reasons.len().saturating_sub(KEPT_REASONS)..);

        if let Some(level) = reply["level"].as_f64().filter(|_| reply["params"].is_object()) {
            self.signals().level_changed().emit(level, &to_dictionary(&reply["params"]));
        }
        if let Some(directive) = new_directive {
            self.signals().directive_changed().emit(directive);
        }
        if reply["give"].as_object().is_some_and(|give| !give.is_empty()) {
            self.signals().supplied().emit(&to_dictionary(&reply["give"]));
        }
        self.signals().answered().emit(&to_dictionary(reply));
    }
}

fn real_path(path: &GString) -> Result<Option<PathBuf>, InputError> {
    let path = path.to_string();
    match path.strip_prefix("user://") {
        Some(name) => Ok(Some(format!("{}/{name}", Os::singleton().get_user_data_dir()).into())),
        None if path.contains("://") => {
            Err(InputError::new(format!("{path} cannot be written in an exported game; use user://")))
        }
        None => Ok((!path.is_empty()).then(|| path.into())),
    }
}
