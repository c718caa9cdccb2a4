//! From bytes to lines.

use crate::cells::is_padding;
use std::io::{self, BufRead, ErrorKind, Read};

/// The largest file that [`read_text`] takes.
pub const MAX_FILE_BYTES: usize = 4 << 20;
/// The longest line that [`Lines`] takes.
pub const MAX_LINE_BYTES: usize = 1 << 20;

const PEEKED_BYTES: usize = 64;
const OTHER_FORMATS: [(&[u8], &str); 4] = [
    (b"{\\rtf", "an RTF document"),
    (b"PK\x03\x04", "a .docx, .xlsx or other zipped file"),
    (b"\xD0\xCF\x11\xE0", "a .doc or .xls document"),
    (b"%PDF-", "a PDF document"),
];

/// A line that holds more than padding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Its number in the file, counted from 1.
    pub number: usize,
    /// Its text, without the line ending.
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// Without a mark, UTF-16 shows by its high bytes. From Latin to Arabic they are below 9, which no
    /// byte of other text is.
    fn of(start: &[u8]) -> Self {
        let low_bytes =
            |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte < 9).count();
        let (even, odd) = (low_bytes(0), low_bytes(1));
        match start {
            [0xFF, 0xFE, ..] => Self::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF, ..] => Self::Utf16(u16::from_be_bytes),
            _ if 4 * even.abs_diff(odd) < start.len().max(1) => Self::Utf8,
            _ if odd > even => Self::Utf16(u16::from_le_bytes),
            _ => Self::Utf16(u16::from_be_bytes),
        }
    }
}

/// Streams the lines of UTF-8 or UTF-16 text, ended by LF, CRLF or CR. It skips blank lines, and
/// those that hold only a spreadsheet's separators.
///
/// A line over [`MAX_LINE_BYTES`], or a word processor's file, is an error of kind
/// [`ErrorKind::InvalidData`].
///
/// ```
/// let utf16: Vec<u8> = "a\rb".encode_utf16().flat_map(u16::to_le_bytes).collect();
/// let lines: Vec<_> = puzzle_text::Lines::new(&utf16[..]).collect::<Result<_, _>>()?;
/// assert_eq!((lines[1].number, lines[1].text.as_str()), (2, "b"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    bytes: io::Bytes<R>,
    /// Bytes that were read to tell the encoding, last first.
    peeked: Vec<u8>,
    encoding: Option<Encoding>,
    number: usize,
    follows_return: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads from `source`, never further than the line that is asked for.
    pub fn new(source: R) -> Self {
        let bytes = source.bytes();
        Self { bytes, peeked: Vec::new(), encoding: None, number: 0, follows_return: false }
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        self.peeked.pop().map(Ok).or_else(|| self.bytes.next()).transpose()
    }

    fn encoding(&mut self) -> io::Result<Encoding> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        // No more than the first line, since the writer of a stream may be waiting.
        let mut start = Vec::new();
        while start.len() < 2
            || start.len() < PEEKED_BYTES && !start.iter().any(|byte| b"\r\n".contains(byte))
        {
            let Some(byte) = self.byte()? else { break };
            start.push(byte);
        }
        if let Some((_, kind)) = OTHER_FORMATS.iter().find(|(mark, _)| start.starts_with(mark)) {
            let cause = format!("this is {kind}; save it as plain text");
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        self.peeked.extend(start.iter().rev());
        Ok(*self.encoding.insert(Encoding::of(&start)))
    }

    fn unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let Some(first) = self.byte()? else { return Ok(None) };
        Ok(Some(match encoding {
            Encoding::Utf8 => first.into(),
            Encoding::Utf16(join) => self.byte()?.map_or(0xFFFD, |second| join([first, second])),
        }))
    }

    fn any_line(&mut self) -> io::Result<Option<String>> {
        let encoding = self.encoding()?;
        let mut units = Vec::new();
        self.number += 1;
        loop {
            let unit = self.unit(encoding)?;
            let follows_return = std::mem::replace(&mut self.follows_return, unit == Some(13));
            match unit {
                None if units.is_empty() => return Ok(None),
                Some(10) if follows_return => {}
                None | Some(10 | 13) => break,
                Some(_) if units.len() == MAX_LINE_BYTES => {
                    let (number, mib) = (self.number, MAX_LINE_BYTES >> 20);
                    let cause = format!("line {number}: the line is longer than {mib} MiB");
                    return Err(io::Error::new(ErrorKind::InvalidData, cause));
                }
                Some(unit) => units.push(unit),
            }
        }
        Ok(Some(match encoding {
            Encoding::Utf8 => {
                decode_utf8(&units.iter().map(|&unit| unit as u8).collect::<Vec<_>>())
            }
            Encoding::Utf16(_) => String::from_utf16_lossy(&units),
        }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        loop {
            match self.any_line().transpose()? {
                Ok(text) if text.chars().all(is_padding) => {}
                text => return Some(text.map(|text| Line { number: self.number, text })),
            }
        }
    }
}

/// Other bytes than UTF-8 become U+FFFD, which no reader takes for a cell. The exceptions are the
/// no-break space of all Windows code pages, and the direction marks of the Hebrew one.
fn decode_utf8(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| match byte {
            0xA0 => ' ',
            0xFD => '\u{200e}',
            0xFE => '\u{200f}',
            _ => '\u{fffd}',
        }));
    }
    text
}

/// Decodes a whole file as [`Lines`] does, with each line ended by LF and keeping its number.
///
/// A file over [`MAX_FILE_BYTES`] is an error of kind [`ErrorKind::InvalidData`].
///
/// ```
/// assert_eq!(puzzle_text::read_text(&b"a\r\n,,\rb"[..])?, "a\n\nb\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
        let cause = format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(ErrorKind::InvalidData, cause));
    }
    let (mut text, mut source) = (String::new(), Lines::new(&bytes[..]));
    while let Some(line) = source.any_line()? {
        text.push_str(if line.chars().all(is_padding) { "" } else { &line });
        text.push('\n');
    }
    Ok(text)
}

/// The first 1,000 lines that [`Lines`] would give for `text`. No puzzle file needs more.
pub fn lines(text: &str) -> Vec<Line> {
    let all = text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    let kept = all.zip(1..).filter(|(text, _)| !text.chars().all(is_padding));
    kept.take(1000).map(|(text, number)| Line { number, text: text.to_owned() }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Line> {
        Lines::new(bytes).collect::<io::Result<_>>().unwrap()
    }

    #[test]
    fn every_encoding_and_ending_gives_the_same_lines() {
        let expected = lines("a é\n\n,,\nb");
        assert_eq!(expected.iter().map(|line| line.number).collect::<Vec<_>>(), [1, 4]);
        for ending in ["\n", "\r\n", "\r"] {
            for last in ["", ending] {
                let text = ["a é", "", ",,", "b"].join(ending) + last;
                assert_eq!(lines(&text), expected);
                assert_eq!(read(text.as_bytes()), expected);
                for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                    let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
                    assert_eq!(read(&bytes), expected);
                    let marked = read(&[&to_bytes(0xFEFF), &bytes[..]].concat());
                    assert_eq!(crate::cells(&marked[0].text).unwrap(), ["a", "é"]);
                }
            }
        }
    }

    #[test]
    fn a_code_page_keeps_its_spaces_and_marks_the_rest() {
        assert_eq!(read(b"R\xA0B\xE9")[0].text, "R B\u{fffd}");
    }

    #[test]
    fn hebrew_is_read_in_utf16_without_a_mark_and_its_direction_marks_in_a_code_page() {
        for text in ["לוחות\nR,B", "\u{200f}לוח 1\r\nR,B"] {
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(
                    read(&text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()),
                    lines(text)
                );
            }
        }
        assert_eq!(crate::cells(&read(b"\xFER,\xFDB")[0].text).unwrap(), ["R", "B"]);
    }

    #[test]
    fn documents_are_named() {
        for (bytes, name) in [(&b"{\\rtf1\\ansi BFS"[..], "RTF"), (b"PK\x03\x04\x14\0", ".docx")] {
            assert!(read_text(bytes).unwrap_err().to_string().contains(name));
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let line = Lines::new(io::BufReader::new(io::repeat(0))).next().unwrap();
        assert_eq!(line.unwrap_err().to_string(), "line 1: the line is longer than 1 MiB");
        assert_eq!(read_text(io::repeat(b'\n')).unwrap_err().kind(), ErrorKind::InvalidData);
    }

    #[test]
    fn any_bytes_are_read_alike_streamed_and_whole() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..5000 {
            let alphabet = b"\0\n\r,\" aR\xFF\xFE\xA0\xE2\x80\x8E\xD8";
            let bytes: Vec<u8> =
                (0..random.usize(..24)).map(|_| *random.choice(alphabet).unwrap()).collect();
            assert_eq!(lines(&read_text(&bytes[..]).unwrap()), read(&bytes), "{bytes:?}");
        }
    }
}
