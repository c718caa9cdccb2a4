//! Splitting a line.

use crate::{ParseError, quoted};

/// Byte-order marks, direction marks and zero-width characters, which come along in a paste.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{feff}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
    )
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}')
}

pub(crate) fn is_padding(character: char) -> bool {
    matches!(character, ',' | ';')
        || character.is_whitespace()
        || is_quote(character)
        || is_invisible(character)
}

fn plain(text: &str) -> String {
    let visible = text.chars().filter(|&character| !is_invisible(character));
    visible.map(|character| if is_quote(character) { ' ' } else { character }).collect()
}

/// The cells of a row, parted by commas, semicolons or white space, without their quotes.
///
/// Separators at either end of a line are padding. Two with nothing between them, inside a line,
/// are an error: a cell may be missing there.
///
/// ```
/// assert_eq!(puzzle_text::cells(" 1, '2'\t3,,,")?, ["1", "2", "3"]);
/// assert!(puzzle_text::cells("R,,B").is_err());
/// # Ok::<(), puzzle_text::ParseError>(())
/// ```
pub fn cells(text: &str) -> Result<Vec<String>, ParseError> {
    let mut cells: Vec<String> = Vec::new();
    let plain = plain(text);
    let rows = plain.split(['\n', '\r']).map(|row| row.trim_matches(is_padding));
    for field in rows.filter(|row| !row.is_empty()).flat_map(|row| row.split([',', ';'])) {
        if let Some(last) = cells.last().filter(|_| field.trim().is_empty()) {
            return Err(ParseError::new(format!(
                "nothing stands between two separators after cell {} ({}); expected a cell there",
                cells.len(),
                quoted(last)
            )));
        }
        cells.extend(field.split_whitespace().map(str::to_owned));
    }
    Ok(cells)
}

/// The words of a heading or a keyword line, in lower case and without colons.
///
/// ```
/// assert_eq!(puzzle_text::words("Goal  State:,,"), ["goal", "state"]);
/// ```
pub fn words(text: &str) -> Vec<String> {
    let plain = plain(text);
    let words = plain.split(|character| character == ':' || is_padding(character));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
