//! From bytes to lines.

use crate::cells::is_padding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

/// The largest file that [`read_text`] takes.
pub const MAX_FILE_BYTES: usize = 4 << 20;
/// The longest line that [`Lines`] takes.
pub const MAX_LINE_BYTES: usize = 1 << 20;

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

/// Streams the lines of a text, ended by LF, CRLF or CR. It skips blank lines, and those that hold
/// only a spreadsheet's separators.
///
/// The text is UTF-8, or UTF-16 after a byte-order mark. Other bytes become U+FFFD, which no reader
/// takes for a cell, so a board still reads under a title in any code page. A line over
/// [`MAX_LINE_BYTES`], or a file that is no such text, is an error of kind
/// [`ErrorKind::InvalidData`].
///
/// ```
/// let utf16: Vec<u8> = "\u{feff}a\rb".encode_utf16().flat_map(u16::to_le_bytes).collect();
/// let lines: Vec<_> = puzzle_text::Lines::new(&utf16[..]).collect::<Result<_, _>>()?;
/// assert_eq!((lines[1].number, lines[1].text.as_str()), (2, "b"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    utf8: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    number: usize,
    follows_return: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads from `source`, and waits for no more than the line that is asked for.
    pub fn new(source: R) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
        Self { utf8: BufReader::new(decoded), number: 0, follows_return: false }
    }

    fn any_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        self.number += 1;
        loop {
            let byte = self.utf8.by_ref().bytes().next().transpose()?;
            let follows_return = std::mem::replace(&mut self.follows_return, byte == Some(b'\r'));
            match byte {
                None if line.is_empty() => return Ok(None),
                Some(b'\n') if follows_return => {}
                None | Some(b'\n' | b'\r') => break,
                Some(byte) if line.len() < MAX_LINE_BYTES => line.push(byte),
                Some(_) => {
                    let (number, mib) = (self.number, MAX_LINE_BYTES >> 20);
                    return Err(invalid(format!(
                        "line {number}: the line is longer than {mib} MiB"
                    )));
                }
            }
        }
        if self.number == 1 {
            check_for_text(&[&line, self.utf8.buffer()].concat())?;
        }
        Ok(Some(String::from_utf8_lossy(&line).into_owned()))
    }
}

/// Refuses a file by its `start`, so that it gets one message and not one for each line.
fn check_for_text(start: &[u8]) -> io::Result<()> {
    if let Some((_, kind)) = OTHER_FORMATS.iter().find(|(mark, _)| start.starts_with(mark)) {
        return Err(invalid(format!("this is {kind}; save it as plain text")));
    }
    let controls = start.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0C".contains(&byte));
    if controls.count() > 1 + start.len() / 32 {
        return Err(invalid("this is not UTF-8 text; save it as plain text in UTF-8".to_owned()));
    }
    Ok(())
}

fn invalid(cause: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause)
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
        return Err(invalid(format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20)));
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
                assert_eq!(read(format!("\u{feff}{text}").as_bytes()), expected);
                for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                    let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
                    assert_eq!(read(&[&to_bytes(0xFEFF), &bytes[..]].concat()), expected);
                }
            }
        }
    }

    #[test]
    fn a_board_reads_under_a_title_in_a_code_page_and_a_cell_in_one_says_how_to_save() {
        let lines = read(b"\xEC\xE5\xE7\nR,B\nR\xA0B");
        assert_eq!(lines[1].text, "R,B");
        let error = crate::ParseError::new(crate::quoted(&lines[2].text) + " is no cell");
        assert!(error.to_string().contains("save the file as UTF-8"));
    }

    #[test]
    fn other_encodings_are_refused_with_how_to_save() {
        let text = "לוחות\nR,B";
        let utf32 = || "\u{feff}".chars().chain(text.chars()).map(u32::from);
        for bytes in [
            text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            utf32().flat_map(u32::to_le_bytes).collect(),
            utf32().flat_map(u32::to_be_bytes).collect(),
        ] {
            assert!(read_text(&bytes[..]).unwrap_err().to_string().contains("save it as"));
        }
    }

    #[test]
    fn documents_are_named() {
        for (bytes, name) in [(&b"{\\rtf1\\ansi BFS"[..], "RTF"), (b"PK\x03\x04\x14\0", ".docx")] {
            assert!(read_text(bytes).unwrap_err().to_string().contains(name));
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let line = Lines::new(io::BufReader::new(io::repeat(b'a'))).next().unwrap();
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
            let streamed = Lines::new(&bytes[..]).collect::<io::Result<Vec<_>>>();
            assert_eq!(read_text(&bytes[..]).map(|text| lines(&text)).ok(), streamed.ok());
        }
    }
}
