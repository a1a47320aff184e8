//! The C interface of the minmaxer director: an opaque handle, and the JSON of `minmaxer director run`.
//!
//! The header is `include/minmaxer_director.h`. A test fails if it differs from what this file generates.

#![allow(unsafe_code, reason = "a C interface takes raw pointers")]

use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

use minmaxer_director::{
    Config, ConfigChoice, Directive, Director, EventError, Grounds, InputError, Params, Phase, Preset, Tick, limits,
};

/// The version of this interface. It changes only if a function's signature or meaning does.
pub const MMD_ABI_VERSION: u32 = 1;

/// The call did what was asked.
pub const MMD_OK: i32 = 0;
/// The library failed. Free the handle, and start again from the last save.
pub const MMD_FAILURE: i32 = 1;
/// The input was refused, and nothing has changed.
pub const MMD_BAD_INPUT: i32 = 2;

/// One player's game.
pub struct MmdDirector {
    director: Director,
    events: u64,
    /// Set while an event is applied. If a panic leaves it set, the state cannot be trusted.
    broken: bool,
    /// Whether the last event was one after which a game should save.
    save_due: bool,
    /// What the reasons of the last `mmd_tick` are made from.
    last_tick: Option<Grounds>,
}

/// UTF-8 that need not end in a zero byte. A null `text` with the length 0 means none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MmdText {
    /// The bytes.
    pub text: *const c_char,
    /// How many there are.
    pub length: usize,
}

/// How much the player has of one of the config's resources.
#[repr(C)]
pub struct MmdAmount {
    /// The resource's name.
    pub resource: MmdText,
    /// The amount now.
    pub amount: f64,
}

/// The fields of the event `tick`.
#[repr(C)]
pub struct MmdTick {
    /// Seconds into the attempt.
    pub t: f64,
    /// Metres to the nearest enemy, or infinity if there is none.
    pub enemy_distance: f64,
    /// The player's room, in a game that has rooms.
    pub room: MmdText,
    /// In a co-op game, whose moment this is.
    pub player: MmdText,
    /// How many enemies the player is fighting, or -1 if the game does not count them.
    pub threats: i32,
    /// Not 0 if an enemy sees the player.
    pub seen: u8,
    /// Not 0 if the alarm is sounding.
    pub alarm: u8,
}

/// The answer to a tick.
#[repr(C)]
pub struct MmdPace {
    /// How tense things are for the player, from 0 to 1.
    pub intensity: f64,
    /// The level now.
    pub level: f64,
    /// With the directive to press, a room next to the player's. It is valid until the next call with this handle.
    pub room: MmdText,
    /// 0 to build, 1 to sustain, 2 to fade and 3 to relax.
    pub phase: u8,
    /// 0 to hold, 1 to press and 2 to withdraw.
    pub directive: u8,
    /// 1 if this tick has changed the level. `mmd_explain_tick` then gives the new parameters.
    pub level_changed: u8,
}

impl MmdDirector {
    /// The game, unless a panic has left it in doubt.
    fn sound(&self) -> Result<&Director, Refusal> {
        if self.broken { Err(Refusal::internal()) } else { Ok(&self.director) }
    }
}

/// A status other than `MMD_OK`, and the error as JSON.
struct Refusal(i32, String);

impl Refusal {
    fn new(status: i32, code: &str, message: &str) -> Self {
        Self(status, serde_json::json!({ "ok": false, "error": { "code": code, "message": message } }).to_string())
    }

    fn null(name: &str) -> Self {
        Self::new(MMD_BAD_INPUT, "bad_argument", &format!("`{name}` is null"))
    }

    fn input(code: &str, error: &InputError) -> Self {
        Self::new(MMD_BAD_INPUT, code, &error.to_string())
    }

    fn event(error: &EventError) -> Self {
        Self(MMD_BAD_INPUT, serde_json::json!({ "ok": false, "error": error }).to_string())
    }

    fn internal() -> Self {
        Self::new(MMD_FAILURE, "internal", "the director failed; free it and load the last save")
    }
}

/// Runs a call's work, stops any panic, and hands its text to the caller, who may not want it.
fn border(out: Option<&mut *mut c_char>, work: impl FnOnce() -> Result<Option<String>, Refusal>) -> i32 {
    let (status, text) = match catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Refusal::internal())) {
        Ok(text) => (MMD_OK, text),
        Err(Refusal(status, text)) => (status, Some(text)),
    };
    if let Some(out) = out {
        // JSON escapes the zero byte, so the conversion always succeeds.
        *out = text.and_then(|text| CString::new(text).ok()).map_or(null_mut(), CString::into_raw);
    }
    status
}

/// # Safety
/// `text` is null, or points to `length` bytes that outlive `'a`.
unsafe fn bytes<'a>(text: *const c_char, length: usize, name: &str) -> Result<Option<&'a [u8]>, Refusal> {
    match (text.is_null(), isize::try_from(length)) {
        (true, Ok(0)) => Ok(None),
        (true, _) => Err(Refusal::null(name)),
        (false, Err(_)) => {
            Err(Refusal::new(MMD_BAD_INPUT, "bad_argument", &format!("the length of `{name}` is negative")))
        }
        // SAFETY: the caller vouches for the bytes, and the length has been checked to fit a slice.
        (false, Ok(_)) => Ok(Some(unsafe { std::slice::from_raw_parts(text.cast(), length) })),
    }
}

/// # Safety
/// As for [`bytes`].
unsafe fn text<'a>(MmdText { text, length }: MmdText, name: &str) -> Result<Option<&'a str>, Refusal> {
    // SAFETY: this is the caller's promise.
    let bytes = unsafe { bytes(text, length, name) }?;
    let refusal = |_| Refusal::new(MMD_BAD_INPUT, "bad_argument", &format!("`{name}` is not UTF-8"));
    bytes.map(std::str::from_utf8).transpose().map_err(refusal)
}

fn open(config: Option<&[u8]>, save: Option<&[u8]>) -> Result<Director, Refusal> {
    let config = config.filter(|toml| !toml.is_empty()).map(Config::from_toml).transpose();
    let choice = ConfigChoice { config: config.map_err(|error| Refusal::input("bad_config", &error))?, policy: None };
    let save =
        save.map(std::str::from_utf8).transpose().map_err(|_| InputError::new("the save is damaged: it is not UTF-8"));
    save.and_then(|save| choice.open(save)).map_err(|error| Refusal::input("bad_save", &error))
}

/// Hands the caller a text about the game.
///
/// # Safety
/// `director` is null or a live handle, and `out` is null or can be written to.
unsafe fn describe(
    director: *const MmdDirector,
    out: *mut *mut c_char,
    write: impl FnOnce(&MmdDirector, &Director) -> String,
) -> i32 {
    // SAFETY: these are the caller's promises.
    let (handle, text) = unsafe { (director.as_ref(), out.as_mut()) };
    border(text, || {
        let handle = handle.ok_or_else(|| Refusal::null("director"))?;
        if out.is_null() {
            Err(Refusal::null("the place for the result"))
        } else {
            Ok(Some(write(handle, handle.sound()?)))
        }
    })
}

/// The `MMD_ABI_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn mmd_abi_version() -> u32 {
    MMD_ABI_VERSION
}

/// Makes a director from a TOML config and a save. With a null save it is a new game. With a null config, a save goes
/// on under its own config, and a new game is a heist under the `adaptive` policy.
///
/// On success `*director` is the handle and `*error` is null. Otherwise `*director` is null and `*error` is JSON
/// with the code `bad_config`, `bad_save` or `bad_argument`.
///
/// # Safety
/// Each text is null or has its length in bytes. `director` and `error` are null or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_new(
    config: *const c_char,
    config_length: usize,
    save: *const c_char,
    save_length: usize,
    director: *mut *mut MmdDirector,
    error: *mut *mut c_char,
) -> i32 {
    // SAFETY: these are the caller's promises.
    let (config, save, handle, error) = unsafe {
        (bytes(config, config_length, "config"), bytes(save, save_length, "save"), director.as_mut(), error.as_mut())
    };
    border(error, || {
        let handle = handle.ok_or_else(|| Refusal::null("director"))?;
        *handle = null_mut();
        let director = open(config?, save?)?;
        let game = MmdDirector { director, events: 0, broken: false, save_due: false, last_tick: None };
        *handle = Box::into_raw(Box::new(game));
        Ok(None)
    })
}

/// Answers one event in JSON. `*reply` is the reply, or the error, whose `line` counts this handle's events.
///
/// # Safety
/// `director` is null or a live handle, `event` is null or has its length in bytes, and `reply` is null or can be
/// written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_event(
    director: *mut MmdDirector,
    event: *const c_char,
    event_length: usize,
    reply: *mut *mut c_char,
) -> i32 {
    // SAFETY: these are the caller's promises.
    let (handle, event, reply) = unsafe { (director.as_mut(), bytes(event, event_length, "event"), reply.as_mut()) };
    border(reply, || {
        let handle = handle.ok_or_else(|| Refusal::null("director"))?;
        let event = event?.ok_or_else(|| Refusal::null("event"))?;
        if std::mem::replace(&mut handle.broken, true) {
            return Err(Refusal::internal());
        }
        handle.events += 1;
        let answer = handle.director.answer(event, handle.events);
        handle.broken = false;
        handle.save_due = answer.save_due;
        if answer.ok { Ok(Some(answer.json)) } else { Err(Refusal(MMD_BAD_INPUT, answer.json)) }
    })
}

/// 1 if the last event, from `mmd_event` or `mmd_tick`, is one after which the game should write its save, or else 0.
///
/// # Safety
/// `director` is null or a live handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_save_due(director: *const MmdDirector) -> u8 {
    // SAFETY: this is the caller's promise.
    unsafe { director.as_ref() }.is_some_and(|handle| handle.save_due).into()
}

/// Sets `*save` to the whole state, for a later `mmd_new`. If the status is not `MMD_OK`, it is the error instead.
///
/// # Safety
/// `director` is null or a live handle, and `save` is null or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_save(director: *const MmdDirector, save: *mut *mut c_char) -> i32 {
    // SAFETY: these are the caller's promises.
    unsafe { describe(director, save, |_, game| game.save()) }
}

/// Sets `*line` to the line that a playtest log must have before the events that follow from here.
///
/// # Safety
/// As for `mmd_save`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_log_heading(director: *const MmdDirector, line: *mut *mut c_char) -> i32 {
    // SAFETY: these are the caller's promises.
    unsafe { describe(director, line, |_, game| game.log_heading()) }
}

/// Whether lines may be added to a file that starts with these bytes, so that it grows to `size` bytes. If it is not a
/// playtest log, or would be too long to read back, `*error` is JSON with the code `bad_log`. Otherwise it is null.
///
/// # Safety
/// `start` is null or has its length in bytes, and `error` is null or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_check_log(
    start: *const c_char,
    start_length: usize,
    size: u64,
    error: *mut *mut c_char,
) -> i32 {
    // SAFETY: these are the caller's promises.
    let (start, error) = unsafe { (bytes(start, start_length, "start"), error.as_mut()) };
    border(error, || {
        let verdict = Director::check_log(start?.unwrap_or_default()).and(Director::check_log_size(size));
        verdict.map(|()| None).map_err(|error| Refusal::input("bad_log", &error))
    })
}

/// Sets `*config` to the TOML of the preset `heist`, `missions` or `survival`, or else to the error.
///
/// # Safety
/// `name` is null or has its length in bytes, and `config` is null or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_preset(name: *const c_char, name_length: usize, config: *mut *mut c_char) -> i32 {
    // SAFETY: these are the caller's promises.
    let (name, config) = unsafe { (text(MmdText { text: name, length: name_length }, "name"), config.as_mut()) };
    border(config, || {
        let preset = Preset::named(name?.unwrap_or_default()).map_err(|error| Refusal::input("bad_config", &error))?;
        Ok(Some(preset.config().to_toml()))
    })
}

/// The event `tick` without JSON. It allocates nothing, except when it first meets a player or refuses the tick.
///
/// On success `*pace` is the answer and `*error` is null. Otherwise `*error` is the error as JSON.
///
/// # Safety
/// `director` is null or a live handle. `tick` is null or valid, `have` is null or has `have_count` amounts, and each
/// text in them has its length. `pace` and `error` are null or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_tick(
    director: *mut MmdDirector,
    tick: *const MmdTick,
    have: *const MmdAmount,
    have_count: usize,
    pace: *mut MmdPace,
    error: *mut *mut c_char,
) -> i32 {
    // SAFETY: these are the caller's promises.
    let (handle, fields, error) = unsafe { (director.as_mut(), tick.as_ref(), error.as_mut()) };
    border(error, || {
        let handle = handle.ok_or_else(|| Refusal::null("director"))?;
        let fields = fields.ok_or_else(|| Refusal::null("tick"))?;
        let mut amounts = [("", 0.0); limits::RESOURCES];
        let amounts = amounts.get_mut(..have_count).filter(|_| have_count == 0 || !have.is_null());
        let amounts =
            amounts.ok_or_else(|| Refusal::new(MMD_BAD_INPUT, "bad_argument", "`have` is null or too long"))?;
        for (index, amount) in amounts.iter_mut().enumerate() {
            // SAFETY: the caller vouches for `have_count` amounts, and for their names.
            *amount = unsafe {
                (text((*have.add(index)).resource, "resource")?.unwrap_or_default(), (*have.add(index)).amount)
            };
        }
        let mut tick = Tick::at(fields.t)
            .seen(fields.seen != 0)
            .alarm(fields.alarm != 0)
            .guard_distance(fields.enemy_distance)
            .have(amounts);
        tick.threats = u32::try_from(fields.threats).ok();
        // SAFETY: the caller vouches for the texts.
        [tick.room, tick.player] = unsafe { [text(fields.room, "room")?, text(fields.player, "player")?] };
        let answer = apply_tick(handle, tick)?;
        if !pace.is_null() {
            // SAFETY: the caller vouches that it can be written to.
            unsafe { pace.write(answer) };
        }
        Ok(None)
    })
}

fn apply_tick(handle: &mut MmdDirector, tick: Tick<'_>) -> Result<MmdPace, Refusal> {
    let level = handle.sound()?.level();
    handle.save_due = false;
    handle.broken = true;
    let pace = handle.director.tick(tick);
    handle.broken = false;
    let pace = pace.map_err(|error| Refusal::event(&error))?;
    handle.last_tick = Some(pace.grounds());
    Ok(MmdPace {
        intensity: pace.intensity,
        level: pace.level.unwrap_or(level),
        room: MmdText {
            text: pace.room.map_or(std::ptr::null(), |room| room.as_ptr().cast()),
            length: pace.room.map_or(0, str::len),
        },
        phase: match pace.phase {
            Phase::Sustain => 1,
            Phase::Fade => 2,
            Phase::Relax => 3,
            _ => 0,
        },
        directive: match pace.directive {
            Directive::Press => 1,
            Directive::Withdraw => 2,
            _ => 0,
        },
        level_changed: pace.level.is_some().into(),
    })
}

/// Sets `*reply` to JSON with `why`, the reasons of the last `mmd_tick`, and `params`, the parameters now.
///
/// # Safety
/// As for `mmd_save`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_explain_tick(director: *const MmdDirector, reply: *mut *mut c_char) -> i32 {
    let explain = |handle: &MmdDirector, game: &Director| {
        let why = handle.last_tick.map(|grounds| game.explain(&grounds)).unwrap_or_default();
        serde_json::json!({ "why": why, "params": Params::at(game.config(), game.level()) }).to_string()
    };
    // SAFETY: these are the caller's promises.
    unsafe { describe(director, reply, explain) }
}

/// Frees a string from this library. Null is ignored.
///
/// # Safety
/// `text` is null, or came from this library, is unchanged and has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_string_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: every string that leaves the library comes from `CString::into_raw`.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// Frees a director. Null is ignored.
///
/// # Safety
/// `director` is null or a live handle, which must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_free(director: *mut MmdDirector) {
    if !director.is_null() {
        // SAFETY: every handle comes from `Box::into_raw`.
        drop(unsafe { Box::from_raw(director) });
    }
}

#[cfg(test)]
mod tests;
