//! One decision of a sheet, from a row of a table or from a typed line.

use minmaxer_text::{Message, canonical, did_you_mean, message, quote};
use strum::VariantNames;

use crate::read::typed_time::parse_time;
use crate::{Buttons, Frame, Move, Time};

/// The words that the Japanese page shows, and other spellings, each with the word that it stands for.
const SYNONYMS: [(&str, &str); 20] = [
    ("コンボ", "combo"),
    ("ノーツ", "note"),
    ("時間", "time"),
    ("ボタン", "buttons"),
    ("press", "buttons"),
    ("操作", "do"),
    ("タイミング", "timing"),
    ("開始", "start"),
    ("押す", "hit"),
    ("ホールド", "hold"),
    ("追加", "add"),
    ("切替", "switch"),
    ("離す", "let go"),
    ("letgo", "let go"),
    ("let-go", "let go"),
    ("見逃す", "miss"),
    ("早", "early"),
    ("遅", "late"),
    ("frame", "frames"),
    ("f", "frames"),
];
/// What a sheet prints about the holds starts with one of these or with buttons. It follows from the decisions.
const REMARK_OPENINGS: [&str; 3] = ["keep", "drop", "max"];
/// The other English words of such a remark, in their usual spellings.
const REMARK_WORDS: [&str; 5] = ["buttons", "any", "of", "to", "spare"];

/// A word in its usual spelling.
pub(super) fn usual(word: &str) -> String {
    let word = canonical(word);
    SYNONYMS.iter().find(|(other, _)| canonical(other) == word).map_or(word, |(_, usual)| (*usual).to_owned())
}

/// What a line says. Its note may be named in several ways.
#[derive(Default)]
pub(super) struct Line {
    pub number: Option<u32>,
    pub time: Option<Time>,
    /// 0 stands for the start of the song.
    pub combo: Option<u32>,
    pub count: Option<u32>,
    pub buttons: Option<Buttons>,
    pub action: Option<Move>,
    pub offset: Option<Frame>,
}

impl Line {
    /// From the cells of a table, which `cell` gives by the name of their column.
    pub fn of_cells<'a>(cell: impl Fn(&str) -> &'a str) -> Result<Self, Message> {
        let filled = |column: &str| Some(cell(column)).filter(|text| !text.is_empty());
        // A spreadsheet that saves in a Western encoding writes `?` for the symbols that it lacks.
        let symbols = filled("buttons").filter(|text| !text.contains('?'));
        let mut line = Self {
            number: filled("number").map(whole).transpose()?,
            time: filled("time").map(parse_time).transpose()?,
            combo: filled("combo").map(combo).transpose()?,
            count: filled("note").map(whole).transpose()?,
            buttons: symbols.map(|text| buttons(text).ok_or_else(|| unknown(text))).transpose()?,
            ..Self::default()
        };
        line.read_what_to_do(&words(&format!("{} {}", cell("do"), cell("timing"))))?;
        Ok(line)
    }

    /// From a line such as `0:41.00 add early 1`, `note 57 wrong` or `combo 37 +3 switch`.
    pub fn of_text(text: &str) -> Result<Self, Message> {
        let words = words(text);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut line = Self::default();
        let rest = line.read_note(&words)?;
        line.read_what_to_do(rest)?;
        Ok(line)
    }

    /// Whether a text starts by naming a note, whatever comes after that.
    pub fn names_a_note(text: &str) -> bool {
        let words = words(text);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut line = Self::default();
        line.read_note(&words).is_ok() && (line.number.is_some() || line.time.is_some() || line.count.is_some())
    }

    /// Whether a text is only a timing, such as `early 2`.
    pub fn is_timing(text: &str) -> bool {
        let mut line = Self::default();
        line.read_what_to_do(&words(text)).is_ok() && line.action.is_none()
    }

    /// Reads the words that name the note, and returns the rest.
    fn read_note<'a>(&mut self, mut rest: &'a [&'a str]) -> Result<&'a [&'a str], Message> {
        loop {
            rest = match rest {
                ["note", count, rest @ ..] | [count, rest @ ..] if count.starts_with('+') => {
                    once(&mut self.count, whole(count)?)?;
                    rest
                }
                ["note" | "number", number, rest @ ..] => {
                    once(&mut self.number, whole(number)?)?;
                    rest
                }
                ["combo", anchor, rest @ ..] => {
                    once(&mut self.combo, combo(anchor)?)?;
                    rest
                }
                [anchor, count, ..] if count.starts_with('+') => {
                    once(&mut self.combo, combo(anchor)?)?;
                    &rest[1..]
                }
                [number, ..] if whole(number).is_ok() && !number.contains(['.', ',']) => {
                    return Err(message!(
                        "diva_sheet_number",
                        "{number} could be a note, a combo or a time; write `note {number}`, `combo {number} +1` or m:ss",
                        number = number,
                    ));
                }
                [time, rest @ ..] if time.starts_with(|c: char| c.is_ascii_digit()) => {
                    once(&mut self.time, parse_time(time)?)?;
                    rest
                }
                [word, rest @ ..] if buttons(word).is_some() && self.buttons.is_none() => {
                    self.buttons = buttons(word);
                    rest
                }
                _ => return Ok(rest),
            };
        }
    }

    fn read_what_to_do(&mut self, words: &[impl AsRef<str>]) -> Result<(), Message> {
        let mut words = words.iter().map(AsRef::as_ref).peekable();
        let mut is_in_a_remark = false;
        while let Some(word) = words.next() {
            if let "early" | "late" = word {
                let frames = words.next().and_then(|frames| frames.parse::<u8>().ok()).ok_or_else(|| {
                    message!("diva_sheet_frames", "early and late need a number of frames, as in `early 2`")
                })?;
                once(&mut self.offset, if word == "early" { -Frame::from(frames) } else { frames.into() })?;
                words.next_if_eq(&"frames");
            } else if word == "let" && words.next_if_eq(&"go").is_some() {
                let is_wrong = words.next_if_eq(&"wrong").is_some();
                once(&mut self.action, if is_wrong { Move::LetGoWrong } else { Move::LetGo })?;
            } else if let Ok(action) = word.parse() {
                once(&mut self.action, action)?;
            } else if self.action.is_some() && (REMARK_OPENINGS.contains(&word) || buttons(word).is_some()) {
                is_in_a_remark = true;
            } else if is_in_a_remark && whole(word).is_ok() && words.next_if_eq(&"frames").is_some() {
                // The frames to spare.
            } else if !(is_in_a_remark && is_remark_word(word) || ["(fine)", "(safe)", "(sad)"].contains(&word)) {
                return Err(unknown(word));
            }
        }
        if self.action.is_none() && self.offset.is_none() {
            return Err(message!("diva_sheet_no_move", "this line does not say what to do"));
        }
        Ok(())
    }
}

/// Whether a word can go on with a remark about the holds, in English or as the Japanese page writes it: `MAX(余裕 3F)`.
/// Any other may be a misspelt timing or a second decision, which must not be passed over.
fn is_remark_word(word: &str) -> bool {
    REMARK_WORDS.contains(&word) || !word.is_ascii() || word.ends_with("f)")
}

/// The words before any `#`, in their usual spellings. A count or a number of frames may touch the word before it.
fn words(text: &str) -> Vec<String> {
    let text = text.split('#').next().unwrap_or_default().replace("+ ", "+").replace('+', " +");
    let text = ["早", "遅"].iter().fold(text, |text, word| text.replace(word, &format!(" {word} ")));
    let words = text.split(|c: char| c.is_whitespace() || c == ';').map(|word| word.trim_matches([',', ':', '"']));
    words.filter(|word| !word.is_empty()).map(usual).collect()
}

fn once<T>(place: &mut Option<T>, value: T) -> Result<(), Message> {
    match place.replace(value) {
        None => Ok(()),
        Some(_) => {
            Err(message!("diva_sheet_twice", "this line says one thing twice; give each decision a line of its own"))
        }
    }
}

/// A spreadsheet may add decimals or an exponent to a whole number. `1,000` could be one or a thousand.
fn whole(text: &str) -> Result<u32, Message> {
    let is_ambiguous = text.ends_with(",000") || text.ends_with(".000");
    let number = text.replace(',', ".").parse::<f64>().ok().filter(|_| !is_ambiguous);
    let number = number.filter(|&number| number == f64::from(number as u32)).map(|number| number as u32);
    number.ok_or_else(|| message!("diva_sheet_whole", "{text} is not a whole number", text = quote(text)))
}

fn combo(text: &str) -> Result<u32, Message> {
    if usual(text) == "start" { Ok(0) } else { whole(text) }
}

fn buttons(text: &str) -> Option<Buttons> {
    Buttons::try_from(text.replace(' ', "").to_uppercase()).ok()
}

fn unknown(word: &str) -> Message {
    message!(
        "diva_sheet_word",
        "unknown word {word}; a decision is one of {moves}, and may be early or late; a remark starts with #{hint}",
        word = quote(word),
        moves = Move::VARIANTS.join(", "),
        hint = did_you_mean(word, Move::VARIANTS.iter().copied().chain(["early", "late"])),
    )
}
