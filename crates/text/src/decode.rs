use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, WINDOWS_1252};

use crate::{InputError, message};

/// Decodes a text file, and turns every kind of line end into `\n`.
///
/// A byte-order mark names UTF-8 or UTF-16. A file without one is UTF-8, Shift_JIS or Windows-1252, and Shift_JIS
/// wins where it could be either of the last two. No byte is ever replaced or skipped.
///
/// # Errors
/// Names the line of the first byte that does not belong in the text.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    let (text, encoding, is_malformed) = unmarked_encoding(bytes).decode(bytes);
    let text = match text.contains('\r') {
        true => text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"),
        false => text.into_owned(),
    };
    let line_of = |c: char| text.find(c).map(|at| text[..at].matches('\n').count() + 1);
    if let Some(line) = line_of('\0') {
        let cause = message!("zero_byte", "this holds a zero byte, so it is not a text file; save it as UTF-8");
        return Err(InputError::at_line(line, cause));
    }
    if is_malformed {
        let cause = message!("bad_text", "this is not valid {name} text; save it as UTF-8", name = encoding.name());
        return Err(InputError::at_line(line_of(char::REPLACEMENT_CHARACTER).unwrap_or(1), cause));
    }
    // Tools that prepend a mark to a file that already had one leave two, and DOS editors end a file with Ctrl-Z.
    let tidy = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    Ok(if tidy.len() == text.len() { text } else { tidy.to_owned() })
}

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A short file needs its country as a hint, and no one hint reads both kinds. Detectors that take a list of encodings
    // in place of a hint misread more Shift_JIS names, or add over 500 KB to each page of the web app.
    // These pairs are kana, common kanji, or two half-width kana.
    let is_japanese = |pair: &[u8]| matches!(pair, [0x81..=0x9F, 0x40..=0xFF] | [0xA1..=0xDF, 0xA1..=0xDF]);
    let country = if bytes.windows(2).any(is_japanese) { b"jp" } else { b"fr" };
    if detector.guess(Some(country), Utf8Detection::Deny) == WINDOWS_1252 { WINDOWS_1252 } else { SHIFT_JIS }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "3,攻撃,5\n0,達人,10\n";

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text = TEXT.replace('\n', line_end);
            let marked = format!("\u{FEFF}{text}");
            for bytes in [
                SHIFT_JIS.encode(&text).0.into_owned(),
                text.clone().into_bytes(),
                marked.clone().into_bytes(),
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            ] {
                assert_eq!(decode(&bytes).unwrap(), TEXT, "{bytes:?}");
            }
        }
    }

    #[test]
    fn short_japanese_and_western_files_are_told_apart() {
        for text in
            ["0,匠,4", "1,痛撃,5", "8,○\n9,×", "# title: ﾒﾙﾄ", "# title: ｶﾞｰﾄﾞ", "name=恋は戦争", "{\"id\":\"廊下\"}"]
        {
            assert_eq!(decode(&SHIFT_JIS.encode(text).0).unwrap(), text);
        }
        for text in ["# title: Pokémon Thème", "# title: Café\n", "3,Lähmung,5\n0,Schärfe,4", "3,Défense,5", "8,×\n"]
        {
            assert_eq!(decode(&WINDOWS_1252.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn western_names_that_could_be_central_european_keep_their_accents() {
        for text in ["1,Alatreon-Göttlichkeit,5", "1,Afilado rápido,5", "Bônus", "Kjárr Pipe", "Ai Dee – Extreme"]
        {
            assert_eq!(decode(&WINDOWS_1252.encode(text).0).unwrap(), text);
        }
    }

    #[test]
    fn a_bad_byte_is_refused_by_line() {
        assert_eq!(decode(b"\xEF\xBB\xBFa\r\nb\xFF\n").unwrap_err().line(), Some(2));
        assert_eq!(decode(b"a\nb\nc\0defghijklmnop").unwrap_err().line(), Some(3));
    }

    #[test]
    fn utf16_without_its_mark_is_refused() {
        let bytes: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(decode(&bytes).unwrap_err().cause.ends_with("save it as UTF-8"));
    }
}
