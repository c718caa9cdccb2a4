//! Aho and Corasick's automaton, which notices in one step that a path has come to end in a rule.

use super::Move;
use std::collections::VecDeque;

/// What matters of the moves so far: the longest ending that begins some rule. It is stored as the
/// place of its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct History(u32);

impl History {
    pub const EMPTY: Self = Self(0);
    pub const REDUNDANT: Self = Self(u32::MAX);

    /// A move beyond the row is in no rule.
    #[inline]
    pub fn after(row: &[Self], number: usize) -> Self {
        row.get(number).copied().unwrap_or(Self::EMPTY)
    }
}

#[derive(Clone, Default)]
pub(super) struct Automaton {
    moves: usize,
    rows: Vec<History>,
    pub longest_rule: usize,
}

impl Automaton {
    pub fn new<'r>(rules: &(impl Iterator<Item = &'r [Move]> + Clone)) -> Self {
        let moves = rules.clone().flatten().max().map_or(0, |&highest| usize::from(highest) + 1);
        let mut rows = vec![History::EMPTY; moves];
        'rules: for (&last, beginning) in rules.clone().filter_map(<[Move]>::split_last) {
            let mut row = 0;
            for &number in beginning {
                let cell = row + usize::from(number);
                if rows[cell] == History::REDUNDANT {
                    continue 'rules;
                } else if rows[cell] == History::EMPTY {
                    rows[cell] = History(rows.len() as u32);
                    rows.resize(rows.len() + moves, History::EMPTY);
                }
                row = rows[cell].0 as usize;
            }
            rows[row + usize::from(last)] = History::REDUNDANT;
        }
        // A move that continues no rule does what it does after the next shorter ending.
        let mut waiting = VecDeque::from([(0, 0)]);
        while let Some((row, shorter_row)) = waiting.pop_front() {
            for number in 0..moves {
                let shorter = if row == 0 { History::EMPTY } else { rows[shorter_row + number] };
                match rows[row + number] {
                    History::EMPTY => rows[row + number] = shorter,
                    History::REDUNDANT => {}
                    _ if shorter == History::REDUNDANT => rows[row + number] = shorter,
                    History(longer) => waiting.push_back((longer as usize, shorter.0 as usize)),
                }
            }
        }
        Self { moves, rows, longest_rule: rules.clone().map(<[Move]>::len).max().unwrap_or(0) }
    }

    #[inline]
    pub fn row(&self, history: History) -> &[History] {
        &self.rows[history.0 as usize..][..self.moves]
    }
}
