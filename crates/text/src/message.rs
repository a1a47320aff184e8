use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

/// A sentence for a person. It is in English, and its code and values let a page word it in another language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "browser", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Message {
    /// The sentence in English.
    pub text: String,
    /// Which sentence it is, such as `unknown_skill`. It is empty for one that has no other wording.
    pub code: &'static str,
    /// What was filled into the sentence, by name.
    #[cfg_attr(feature = "browser", tsify(type = "Record<string, string>"))]
    pub values: BTreeMap<&'static str, String>,
}

/// Makes a [`Message`] from its code, its English as a format string, and its named values.
///
/// ```
/// let message = minmaxer_text::message!("too_late", "note {number} comes after the end", number = 3);
/// assert_eq!((message.text.as_str(), message.values["number"].as_str()), ("note 3 comes after the end", "3"));
/// ```
#[macro_export]
macro_rules! message {
    ($code:literal, $english:literal $(, $name:ident = $value:expr)* $(,)?) => {
        // The values come first, so that one of them may mention a variable that another's name hides.
        match ($(&$value,)*) {
            ($($name,)*) => $crate::Message::coded(
                $code,
                format!($english $(, $name = $name)*),
                vec![$((stringify!($name), $name.to_string())),*],
            ),
        }
    };
}

impl Message {
    /// What [`message!`] calls.
    pub fn coded(code: &'static str, text: String, values: Vec<(&'static str, String)>) -> Self {
        Self { text, code, values: values.into_iter().collect() }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
