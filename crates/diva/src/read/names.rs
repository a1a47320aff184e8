//! The names of files and songs.

const MAX_TITLE_CHARS: usize = 200;

/// A file's name without its folders, in lower case.
pub(super) fn base_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).trim().to_lowercase()
}

pub(super) fn tidy_title(title: &str) -> Option<String> {
    let short: String = title.trim().chars().take(MAX_TITLE_CHARS).collect();
    Some(minmaxer_text::escape::terminal(&short).trim().to_owned()).filter(|title| !title.is_empty())
}
