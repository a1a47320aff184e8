//! The C interface. Zero bytes part a config, a save and lines of events; an empty part is a null pointer.
#![no_main]

use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};

use minmaxer_director_ffi::{MMD_BAD_INPUT, MMD_OK, mmd_event, mmd_free, mmd_new, mmd_string_free};
use minmaxer_fuzz::parts;

fn pointer(text: &[u8]) -> *const c_char {
    if text.is_empty() { null() } else { text.as_ptr().cast() }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [config, save, events] = parts(bytes);
    let mut director = null_mut();
    let mut text = null_mut();
    // SAFETY: each text goes with its length, and each handle and string is freed once, after its last use.
    unsafe {
        let status = mmd_new(pointer(config), config.len(), pointer(save), save.len(), &mut director, &mut text);
        assert_eq!(status, if director.is_null() { MMD_BAD_INPUT } else { MMD_OK });
        mmd_string_free(text);
        for event in events.split(|&byte| byte == b'\n') {
            let status = mmd_event(director, pointer(event), event.len(), &mut text);
            assert!(matches!(status, MMD_OK | MMD_BAD_INPUT));
            assert!(CStr::from_ptr(text).to_str().is_ok_and(|reply| reply.starts_with('{')));
            mmd_string_free(text);
        }
        mmd_free(director);
    }
});
