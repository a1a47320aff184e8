//! Enums whose values go by the same words in flags, files and JSON.

/// Declares an enum with its words, and reads them in any case or width.
macro_rules! named_enum {
    ($(#[$meta:meta])* $name:ident, $what:literal { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $variant,)+
        }

        impl $name {
            /// The words for the values.
            pub const NAMES: &'static [&'static str] = &[$($word),+];

            /// The word for this value.
            pub fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = minmaxer_text::InputError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match minmaxer_text::fold(text).as_str() {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(minmaxer_text::InputError::new(format!(
                        "unknown {} {}; use one of: {}",
                        $what,
                        minmaxer_text::quote(text),
                        Self::NAMES.join(", "),
                    ))),
                }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
