//! Errors that reach the page with their codes, so that it can word them in its own language.

use wasm_bindgen::JsValue;

use crate::{InputError, Message};

/// What a binding throws. `?` makes one from any error, and keeps the code and the place of an [`InputError`].
#[derive(Debug)]
pub struct Thrown(InputError);

impl<E: std::error::Error + 'static> From<E> for Thrown {
    fn from(error: E) -> Self {
        let mut causes = std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
        let input = causes.find_map(|cause| cause.downcast_ref::<InputError>()).cloned();
        Self(input.unwrap_or_else(|| InputError::new(error.to_string())))
    }
}

impl From<Message> for Thrown {
    fn from(message: Message) -> Self {
        Self(InputError::new(message))
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        let json = serde_json::to_string(&error).unwrap_or_default();
        js_sys::JSON::parse(&json).unwrap_or_else(|failure| failure)
    }
}
