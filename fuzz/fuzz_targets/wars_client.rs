//! What a server sends.
#![no_main]

use minmaxer_wars_arena::protocol::Client;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut client) = Client::new(bytes) else { return };
    while let Ok(Some(_)) = client.next_view() {}
});
