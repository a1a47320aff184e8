//! When typed text stands for a name: by its spelling, by the starts of its words, or by its initials.

use minmaxer_text::narrow;

/// Fewer letters than this are read only as initials.
const SHORTEST_START: usize = 3;
/// What the games shorten, written out so that either form is the start of the word.
const WRITTEN_OUT: [(&str, &str); 10] = [
    ("atk", "attack"),
    ("res", "resistance"),
    ("def", "defense"),
    ("s", "small"),
    ("m", "medium"),
    ("l", "large"),
    ("crit", "critical"),
    ("α", "alpha"),
    ("β", "beta"),
    ("γ", "gamma"),
];
/// What players type that is not the start of the word that they mean.
const RESPELT: [(&str, &str); 5] =
    [("atk", "attack"), ("defence", "defense"), ("α", "alpha"), ("β", "beta"), ("γ", "gamma")];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Letter,
    Digit,
    Kana,
    Kanji,
}

fn script(c: char) -> Option<Script> {
    match c {
        '0'..='9' => Some(Script::Digit),
        '・' | 'ʼ' => None,
        '\u{3041}'..='\u{30FF}' => Some(Script::Kana),
        '\u{3005}' | '\u{3400}'..='\u{9FFF}' => Some(Script::Kanji),
        _ => c.is_alphanumeric().then_some(Script::Letter),
    }
}

/// The words of a name, in lower case. A capital after a small letter starts a word, each kanji is one, and a number
/// keeps its minus. Apostrophes join, and every other sign parts words.
pub fn words(name: &str) -> Vec<String> {
    let name = name.replace(['\'', '’', '‘', '`', '´', 'ʼ', '＇', '′', '｀'], "");
    let mut words: Vec<String> = Vec::new();
    let mut before = ' ';
    for c in narrow(&name).chars() {
        let last = std::mem::replace(&mut before, c);
        let Some(own) = script(c) else { continue };
        let goes_on = script(last) == Some(own) && own != Script::Kanji && !(last.is_lowercase() && c.is_uppercase());
        match words.last_mut() {
            Some(word) if goes_on => word.extend(c.to_lowercase()),
            _ if own == Script::Digit && matches!(last, '-' | '‐' | '–') => words.push(format!("-{c}")),
            _ => words.push(c.to_lowercase().collect()),
        }
    }
    words
}

/// What is left of a name without its case, width, spaces, brackets, apostrophes and plus signs.
pub fn key(name: &str) -> String {
    words(name).concat()
}

pub fn plus_signs(name: &str) -> usize {
    name.matches(['+', '＋']).count()
}

fn replaced(words: Vec<String>, forms: &[(&str, &str)]) -> Vec<String> {
    let replace = |word: String| forms.iter().find(|form| form.0 == word).map_or(word, |form| form.1.to_owned());
    words.into_iter().map(replace).collect()
}

/// A name's words, as [`Typed`] compares them.
pub fn name_words(name: &str) -> Vec<String> {
    replaced(words(name), &WRITTEN_OUT)
}

/// How typed text fits a name. The better fit is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It has the start of every word.
    EveryWord,
    /// It has the starts of some words, the first among them, and leaves out this many.
    FromFirstWord(usize),
    /// It has the starts of some later words, and leaves out this many.
    LaterWords(usize),
}

/// Text that may be short for a name.
pub struct Typed {
    words: Vec<String>,
    /// Such as `WE` or `AuL`.
    in_capitals: bool,
}

impl Typed {
    pub fn new(text: &str) -> Self {
        let in_capitals = text.chars().filter(|c| c.is_uppercase()).count() > 1;
        // In initials a capital need not start a word: `AuL` has three.
        Self { words: replaced(words(&text.to_lowercase()), &RESPELT), in_capitals }
    }

    /// Whether the player seems to have given every word of a name, so that longer names need not be considered.
    pub fn seems_complete(&self) -> bool {
        self.words.len() > 1 || self.in_capitals || !self.says_enough()
    }

    /// Whether there is enough of it to stand for a name of which it lacks some words.
    pub fn says_enough(&self) -> bool {
        self.words.iter().map(String::len).sum::<usize>() >= SHORTEST_START
    }

    pub fn fit(&self, name: &[String]) -> Option<Fit> {
        let (first, rest) = self.words.split_first()?;
        if name.len() > 1 && starts_every_word(first, rest, name) {
            return Some(Fit::EveryWord);
        }
        let mut later = name.iter();
        let is_found = self.words.iter().all(|typed| later.any(|word| starts(typed, word)));
        is_found.then(|| match name.len() - self.words.len() {
            left_out if starts(first, &name[0]) => Fit::FromFirstWord(left_out),
            left_out => Fit::LaterWords(left_out),
        })
    }
}

/// A number must be typed whole: `Health +2` is not `Health +20`.
fn starts(typed: &str, word: &str) -> bool {
    if word.ends_with(|c: char| c.is_ascii_digit()) { typed == word } else { word.starts_with(typed) }
}

/// Whether the typed words can be cut into one start for each word of the name.
fn starts_every_word(typed: &str, more: &[String], name: &[String]) -> bool {
    // The places in the typed words that the name's words so far can lead to: a word, and an offset in it.
    let word_at = |index: usize| if index == 0 { Some(typed) } else { more.get(index - 1).map(String::as_str) };
    let mut places = vec![(0, 0)];
    for word in name {
        let mut next = Vec::new();
        for (index, offset) in places {
            let Some(text) = word_at(index) else { continue };
            let ends = text[offset..].char_indices().map(|(at, c)| offset + at + c.len_utf8());
            for end in ends.take(word.len()).filter(|&end| starts(&text[offset..end], word)) {
                next.push(if end == text.len() { (index + 1, 0) } else { (index, end) });
            }
        }
        next.sort_unstable();
        next.dedup();
        places = next;
    }
    places.contains(&(more.len() + 1, 0))
}
