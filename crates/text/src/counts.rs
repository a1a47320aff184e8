use std::fmt::Display;

/// A count with its noun, which must be one whose plural ends in a plain "s".
///
/// ```
/// use minmaxer_text::counted;
///
/// assert_eq!([0, 1, 21].map(|count| counted(count, "game")), ["0 games", "1 game", "21 games"]);
/// ```
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
