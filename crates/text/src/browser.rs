//! Decoding by the browser, which follows the same standard as `encoding_rs`. That library's tables would be a third
//! of each engine's download.

use encoding_rs::{Encoding, UTF_8};
use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TextDecoder;

    #[wasm_bindgen(constructor, catch)]
    fn new(label: &str, options: &Object) -> Result<TextDecoder, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn decode(this: &TextDecoder, bytes: &[u8]) -> Result<String, JsValue>;
}

/// The text, or as much of it as comes before the first malformed sequence.
pub fn convert(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, String> {
    if encoding == UTF_8 {
        let before = |_| bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid()).to_owned();
        return str::from_utf8(bytes).map(str::to_owned).map_err(before);
    }
    let decode = |fatal: bool| {
        let options = Object::new();
        Reflect::set(&options, &"fatal".into(), &fatal.into())?;
        Reflect::set(&options, &"ignoreBOM".into(), &true.into())?;
        TextDecoder::new(encoding.name(), &options)?.decode(bytes)
    };
    decode(true).map_err(|_| {
        let lossy = decode(false).unwrap_or_default();
        lossy.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().to_owned()
    })
}
