//! The words for a table or a rule that is wrong: the states and moves at fault, and the cure.

use crate::SearchSpace;
use crate::space::successor;
use std::fmt;
use std::hash::{Hash, Hasher};

const MOST_LETTERS: usize = 240;

/// Where a table or a rule for pruning is wrong; see [`Error::Unsound`](crate::Error::Unsound).
///
/// A state need not be `Debug`, so it is shown as the numbers and text that its `Hash` writes. A
/// move is shown by its position among the state's [actions](SearchSpace::actions), counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Witness {
    /// The states and moves at fault.
    pub finding: String,
    /// What to change.
    pub cure: String,
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}", self.finding, self.cure)
    }
}

/// The first move from one state to the other's key, in words.
pub(crate) fn show_move<S: SearchSpace>(space: &S, from: &S::State, to: &S::State) -> String {
    let leads_there = |action| space.key(&successor(space, from, action).0) == space.key(to);
    let position = space.actions(from).position(leads_there).unwrap_or_default();
    format!("move {position} from {} to {}", show(from), show(to))
}

pub(crate) fn show(state: &impl Hash) -> String {
    let mut fields = Fields::default();
    state.hash(&mut fields);
    fields.joined()
}

#[derive(Default)]
struct Fields {
    shown: Vec<String>,
    /// The last field, if it may be the length of a list.
    length: Option<usize>,
    /// The last field, if it may be text.
    text: Option<String>,
}

impl Fields {
    fn add(&mut self, field: &dyn fmt::Display) {
        self.shown.push(field.to_string());
        (self.length, self.text) = (None, None);
    }

    fn joined(self) -> String {
        let mut all = self.shown.join(", ");
        if let Some((cut, _)) = all.char_indices().nth(MOST_LETTERS) {
            all.replace_range(cut.., "...");
        }
        if self.shown.len() == 1 { all } else { format!("({all})") }
    }
}

macro_rules! numbers {
    ($($write:ident: $number:ty),*) => {$(
        fn $write(&mut self, number: $number) {
            self.add(&number);
        }
    )*};
}

impl Hasher for Fields {
    numbers!(write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_isize: isize);
    numbers!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_i128: i128);

    fn write_usize(&mut self, number: usize) {
        self.add(&number);
        self.length = Some(number);
    }

    /// Text ends in all ones.
    fn write_u8(&mut self, number: u8) {
        match self.text.take().filter(|_| number == u8::MAX) {
            Some(text) => {
                self.shown.pop();
                self.add(&format_args!("{text:?}"));
            }
            None => self.add(&number),
        }
    }

    /// A list of integers comes as its length, and then all their bytes.
    fn write(&mut self, bytes: &[u8]) {
        let width = [1, 2, 4, 8, 16]
            .into_iter()
            .find(|&width| self.length.and_then(|it| it.checked_mul(width)) == Some(bytes.len()));
        let number = |bytes: &[u8]| {
            let append = |number: u128, &byte: &u8| number << 8 | u128::from(byte);
            if cfg!(target_endian = "big") {
                bytes.iter().fold(0, append)
            } else {
                bytes.iter().rfold(0, append)
            }
        };
        let numbers: Vec<_> = bytes.chunks(width.unwrap_or(1)).map(number).collect();
        self.shown.truncate(self.shown.len() - usize::from(width.is_some()));
        self.add(&format_args!("{numbers:?}"));
        self.text = String::from_utf8(bytes.to_vec()).ok().filter(|_| width.is_none());
    }

    fn finish(&self) -> u64 {
        0
    }
}

#[cfg(test)]
mod tests {
    use super::show;

    #[test]
    fn a_state_reads_much_as_its_debug_form_does() {
        assert_eq!(show(&(-3i32, 255u8, true)), "(-3, 255, 1)");
        assert_eq!(show(&[3u8, 4, 0]), "[3, 4, 0]");
        assert_eq!(show(&(7usize, vec![300u16, 2], "key")), r#"(7, [300, 2], "key")"#);
        assert!(show(&vec![9u64; 1000]).ends_with("..."));
    }
}
