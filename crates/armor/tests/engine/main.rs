//! The engine against a slow twin, on invented and real tables, and on files as people save them.

mod against_twin;
mod both_families;
mod charm_lists;
mod check;
mod invented;
mod levels;
mod names;
mod queries;
mod real;
mod real_files;
mod real_tables;
mod tables;
mod twin;

use minmaxer_armor::{Options, Sort};

fn top(limit: usize, sort: Sort) -> Options {
    let mut options = Options::default();
    options.limit = limit;
    options.sort = sort;
    options
}

fn sample_file(path: &str) -> &'static str {
    std::str::from_utf8(minmaxer_armor::SAMPLE_FILES.iter().find(|file| file.0 == path).unwrap().1).unwrap()
}

/// The same text in each way that an editor might store it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    vec![
        format!("\u{FEFF}{crlf}").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::SHIFT_JIS.encode(&crlf).0.into_owned(),
    ]
}
