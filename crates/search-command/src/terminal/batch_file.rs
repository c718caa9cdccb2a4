//! Which lines of a batch are instances.

use crate::system::console::note;
use crate::system::files::{display_name, open, unreadable};
use crate::{Failure, Instance};
use puzzle_text::{Line, Lines, words};
use std::path::Path;

/// A line of only these words is a spreadsheet's header, if it comes before the first instance.
const COLUMN_NAMES: [&str; 12] = [
    "start", "goal", "state", "board", "tiles", "config", "weight", "scramble", "instance",
    "puzzle", "id", "number",
];
const MAX_TITLE_LINES: usize = 10;

pub type Reader<'a> = &'a (dyn Fn(&str) -> Result<Instance, Failure> + Sync);

pub struct Entry {
    /// The file and the line, for a message.
    pub place: String,
    pub text: String,
}

/// Only a `#` on its own begins a comment: `#REF!` is a spreadsheet's broken cell.
fn is_comment(line: &Line) -> bool {
    words(&line.text).first().is_some_and(|word| word == "#")
}

fn is_header(line: &Line) -> bool {
    let words = words(&line.text);
    !words.is_empty() && words.iter().all(|word| COLUMN_NAMES.contains(&word.as_str()))
}

/// Whether enough of a line is words of a language that it cannot be a mistyped instance.
fn is_title(line: &Line) -> bool {
    let is_word = |word: &&String| {
        (3..=20).contains(&word.chars().count())
            && word.starts_with(|letter: char| !letter.is_ascii() || letter.is_alphabetic())
            && word.contains(|letter: char| !letter.is_ascii() || "aeiou".contains(letter))
            && !word.contains('_')
    };
    let words = words(&line.text);
    4 * words.iter().filter(is_word).count() >= words.len()
}

/// The lines of the file but for blank ones, comments, a header and a title above it. They end after
/// a failure to read.
pub fn entries(
    path: &Path,
    read: Reader,
) -> Result<impl Iterator<Item = Result<Entry, Failure>> + Send, Failure> {
    let mut lines = Lines::new(open(path)?).filter(|line| !line.as_ref().is_ok_and(is_comment));
    // A stream is not read ahead, since its writer may be waiting for an answer.
    let is_file = path.is_file() && path != Path::new("-");
    let mut first_lines = Vec::new();
    for line in lines.by_ref().take(if is_file { MAX_TITLE_LINES } else { 1 }) {
        let is_other =
            line.as_ref().is_ok_and(|line| Failure::from_panics(|| read(&line.text)).is_err());
        if is_other && line.as_ref().is_ok_and(is_header) {
            first_lines.retain(|line| !Result::as_ref(line).is_ok_and(is_title));
            break;
        }
        first_lines.push(line);
        if !is_other {
            break;
        }
    }
    let (name, mut all) = (display_name(path), first_lines.into_iter().chain(lines).peekable());
    if all.peek().is_none() {
        note(&format!("{name} holds no instances"));
    }
    Ok(all.scan(false, move |has_failed, line| {
        (!std::mem::replace(has_failed, line.is_err())).then(|| {
            let Line { number, text, .. } = line.map_err(|error| unreadable(path, &error))?;
            Ok(Entry { place: format!("{name}: line {number}"), text })
        })
    }))
}
