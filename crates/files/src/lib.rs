//! Files for the native tools: reads that stop at a limit, and writes that leave a whole file or the old one.
//!
//! This crate serves the other minmaxer crates, and none of it is kept stable.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("note.txt");
//! minmaxer_files::write_atomic(&path, b"saved\r\n")?;
//! assert_eq!(minmaxer_files::read_text(&path, "a note", 100)?, "saved\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "download")]
pub mod download;
mod folder;
mod inputs;
mod lock;
mod read;
#[cfg(feature = "serve")]
pub mod serve;
mod write;

pub use folder::replace_folder;
pub use inputs::{forget_input, is_input, is_same_file, note_input};
pub use lock::{Lock, lock};
pub use read::{list_files, read, read_text, unreadable};
pub use write::{check_writable, create_folder, folder_of, stream_atomic, write_atomic};
