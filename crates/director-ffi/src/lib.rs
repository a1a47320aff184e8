//! The C interface of the minmaxer director: an opaque handle, and the JSON of `minmaxer director run`.
//!
//! The header is `include/minmaxer_director.h`. A test fails if it differs from what this file generates.

#![allow(unsafe_code, reason = "a C interface takes raw pointers")]

use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

use minmaxer_director::{Config, Director, InputError};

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

fn open(config: Option<&[u8]>, save: Option<&[u8]>) -> Result<Director, Refusal> {
    let bad_config = |error| Refusal::input("bad_config", &error);
    let config = Config::from_toml(config.unwrap_or_default()).map_err(bad_config)?;
    let Some(save) = save else { return Director::new(config).map_err(bad_config) };
    let save = std::str::from_utf8(save).map_err(|_| InputError::new("the save is damaged: it is not UTF-8"));
    save.and_then(|save| Director::load(config, save)).map_err(|error| Refusal::input("bad_save", &error))
}

/// The `MMD_ABI_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn mmd_abi_version() -> u32 {
    MMD_ABI_VERSION
}

/// Makes a director from a TOML config (null for the defaults) and a save (null for a new game).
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
        *handle = Box::into_raw(Box::new(MmdDirector { director: open(config?, save?)?, events: 0, broken: false }));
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
        if answer.ok { Ok(Some(answer.json)) } else { Err(Refusal(MMD_BAD_INPUT, answer.json)) }
    })
}

/// Sets `*save` to the whole state, for a later `mmd_new`. If the status is not `MMD_OK`, it is the error instead.
///
/// # Safety
/// `director` is null or a live handle, and `save` is null or can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mmd_save(director: *const MmdDirector, save: *mut *mut c_char) -> i32 {
    // SAFETY: these are the caller's promises.
    let (handle, out) = unsafe { (director.as_ref(), save.as_mut()) };
    border(out, || match handle.ok_or_else(|| Refusal::null("director"))? {
        _ if save.is_null() => Err(Refusal::null("save")),
        MmdDirector { broken: true, .. } => Err(Refusal::internal()),
        MmdDirector { director, .. } => Ok(Some(director.save())),
    })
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
