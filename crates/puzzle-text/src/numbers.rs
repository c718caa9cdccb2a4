//! A file of whole numbers.

use crate::{ParseError, quoted};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Reads the whole numbers of a text one by one, however they are spread over its lines. White space
/// parts them, and a `#` begins a comment.
///
/// ```
/// let mut numbers = puzzle_text::Numbers::new("# a box\n3 4\n-1");
/// assert_eq!((numbers.next("the width", 1..=9)?, numbers.next("the height", 1..=9)?), (3, 4));
/// let error = numbers.next("the depth", 1..=9).unwrap_err();
/// assert_eq!(error.to_string(), r#"line 3: the depth must be a whole number from 1 to 9, not "-1""#);
/// # Ok::<(), puzzle_text::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Numbers<'a> {
    /// Each with its line.
    words: std::vec::IntoIter<(usize, &'a str)>,
    last_line: usize,
}

impl<'a> Numbers<'a> {
    /// Reads `text`, whose lines end as [`read_text`](crate::read_text) ends them.
    pub fn new(text: &'a str) -> Self {
        let words = text.lines().zip(1..).flat_map(|(line, number)| {
            let data = line.split('#').next().unwrap_or_default();
            data.split_whitespace().map(move |word| (number, word))
        });
        Self { words: words.collect::<Vec<_>>().into_iter(), last_line: 1 }
    }

    /// The next number, which must be in `range`. An error calls it `what`.
    pub fn next<T: FromStr + Ord + Display>(
        &mut self,
        what: impl Display,
        range: RangeInclusive<T>,
    ) -> Result<T, ParseError> {
        let missing = || ParseError::new(format!("the file ends before {what}")).at(self.last_line);
        let word;
        (self.last_line, word) = self.words.next().ok_or_else(missing)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most, word) = (range.start(), range.end(), quoted(word));
            let cause = format!("{what} must be a whole number from {least} to {most}, not {word}");
            ParseError::new(cause).at(self.last_line)
        })
    }

    /// Fails if anything follows `last`.
    pub fn end(mut self, last: &str) -> Result<(), ParseError> {
        self.words.next().map_or(Ok(()), |(line, word)| {
            Err(ParseError::new(format!("nothing may follow {last}, but {} does", quoted(word)))
                .at(line))
        })
    }
}
