//! A query's starts, of which the first needs no allocation.

use crate::best_first::graph::reverse;

/// Unlike a chain of the standard iterators, it adds next to nothing to a user's build.
pub(crate) struct Starts<State> {
    first: Option<State>,
    /// In order until the first is taken, and then reversed.
    others: Vec<State>,
}

impl<State> Starts<State> {
    pub fn new(first: State) -> Self {
        Self { first: Some(first), others: Vec::new() }
    }

    pub fn push(&mut self, start: State) {
        self.others.push(start);
    }
}

impl<State> Iterator for Starts<State> {
    type Item = State;

    #[inline(never)]
    fn next(&mut self) -> Option<State> {
        if self.first.is_none() {
            return self.others.pop();
        }
        reverse(&mut self.others);
        self.first.take()
    }
}
