//! Reads text as people, Windows and spreadsheets save it, and says exactly where it is wrong.
//!
//! Every minmaxer reader starts here, so all of them accept the same encodings and line ends.
//!
//! This crate serves the other minmaxer crates. Only the errors and messages that they export are kept stable.
//!
//! ```
//! let text = minmaxer_text::decode(b"\xEF\xBB\xBFtime;press\r\n12,5;O\r\n")?;
//! let rows = minmaxer_text::table::rows(&text, b';')?;
//! assert_eq!((rows[1].line, rows[1].cell(0)), (2, "12,5"));
//! # Ok::<(), minmaxer_text::InputError>(())
//! ```

#[cfg(feature = "browser")]
pub mod browser;
mod counts;
mod decode;
mod error;
pub mod escape;
pub mod json;
pub mod limits;
mod message;
mod names;
pub mod table;

pub use counts::counted;
pub use decode::decode;
pub use error::{InputError, Place};
pub use message::Message;
pub use names::{canonical, did_you_mean, narrow, nearest, quote};
