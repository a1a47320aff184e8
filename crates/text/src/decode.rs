use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use crate::InputError;
#[cfg(all(feature = "browser", target_arch = "wasm32"))]
use crate::browser::convert;

/// Decodes a text file, and turns every kind of line end into `\n`.
///
/// A byte-order mark decides the encoding. Without one, the text is UTF-16 if its zero bytes say so, else UTF-8 if it
/// is valid as such, else Shift_JIS as Windows writes it (code page 932). No byte is ever replaced or skipped.
///
/// # Errors
/// Names the line of the first byte that fits none of these.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    let text = match Encoding::for_bom(bytes).or_else(|| unmarked_utf16(bytes).map(|encoding| (encoding, 0))) {
        Some((encoding, mark)) => decode_as(encoding, &bytes[mark..])
            .map_err(|line| InputError::at_line(line, format!("this is not valid {} text", encoding.name())))?,
        None => decode_unmarked(bytes)?,
    };
    let text = unify_line_ends(text);
    if let Some(at) = text.find('\0') {
        return Err(InputError::at_line(line_after(&text[..at]), "this holds a zero byte, so it is not a text file"));
    }
    // Tools that prepend a mark to a file that already had one leave two, and DOS editors end a file with Ctrl-Z.
    let tidy = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    Ok(if tidy.len() == text.len() { text } else { tidy.to_owned() })
}

fn decode_unmarked(bytes: &[u8]) -> Result<String, InputError> {
    decode_as(UTF_8, bytes).or_else(|utf8_line| {
        let refuse = |line| InputError::at_line(line, "this is not UTF-8, UTF-16 or Shift_JIS; save the file as UTF-8");
        if is_damaged_utf8(bytes) {
            return Err(refuse(utf8_line));
        }
        decode_as(SHIFT_JIS, bytes).map_err(|line| refuse(line.max(utf8_line)))
    })
}

/// Japanese UTF-8 with one bad byte can pass for Shift_JIS, and would then be misread whole.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (sound, broken) = bytes.utf8_chunks().fold((0, 0), |(sound, broken), chunk| {
        (sound + chunk.valid().chars().filter(|c| c.len_utf8() >= 3).count(), broken + chunk.invalid().len())
    });
    sound >= 3 && sound > broken
}

/// Digits, separators and line ends put a zero in every other byte of UTF-16, and no other encoding has zeros.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(4096)];
    let zeros = |parity: usize| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if !bytes.len().is_multiple_of(2) || even.max(odd) * 10 <= head.len() || even.min(odd) * 4 > even.max(odd) {
        return None;
    }
    Some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// The text, or the line of the first malformed sequence.
fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, usize> {
    convert(encoding, bytes).map_err(|before| line_after(&unify_line_ends(before)))
}

/// The text, or as much of it as comes before the first malformed sequence.
#[cfg(not(all(feature = "browser", target_arch = "wasm32")))]
fn convert(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, String> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len()).ok_or_else(String::new)?;
    let mut text = String::with_capacity(room);
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true).0 {
        encoding_rs::DecoderResult::InputEmpty => Ok(text),
        _ => Err(text),
    }
}

fn unify_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn line_after(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count() + 1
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
            let mut files = vec![SHIFT_JIS.encode(&text).0.into_owned()];
            for text in [&text, &marked] {
                files.push(text.clone().into_bytes());
                files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
            }
            for bytes in files {
                assert_eq!(decode(&bytes).unwrap(), TEXT, "{bytes:?}");
            }
        }
    }

    #[test]
    fn a_bad_byte_is_refused_by_line() {
        assert_eq!(decode(b"a\r\nb\xFF\n").unwrap_err().line(), Some(2));
        assert_eq!(decode(b"a\nb\nc\0defghijklmnop").unwrap_err().line(), Some(3));
    }

    #[test]
    fn damaged_utf8_is_not_taken_for_shift_jis() {
        let bytes = ["攻撃達人\n".as_bytes(), b"\xB1"].concat();
        assert_eq!(decode(&bytes).unwrap_err().line(), Some(2));
    }
}
