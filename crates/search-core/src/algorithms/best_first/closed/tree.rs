//! The closed set that detects nothing.

use super::ClosedSet;
use crate::SearchSpace;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::arena::Arena;

/// Tree search: every successor is a new node.
///
/// It saves the hashing where each state has one path. Where there are cycles, DFS and greedy
/// search, a zero-cost cycle and an unreachable goal can each keep a search going to its limit.
#[derive(Clone, Debug)]
pub struct NoClosedSet<State>(Arena<State>);

impl<State> Default for NoClosedSet<State> {
    fn default() -> Self {
        Self(Arena::default())
    }
}

impl<S: SearchSpace> ClosedSet<S> for NoClosedSet<S::State> {
    #[inline]
    fn find(&self, _: &S, _: u64, _: &S::State) -> Option<NodeId> {
        None
    }

    #[inline]
    fn make_room(&mut self, _: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.0.make_room(budget)
    }

    #[inline]
    fn insert(&mut self, _: &S, _: u64, state: S::State) {
        self.0.push(state);
    }

    #[inline]
    fn state(&self, node: NodeId) -> &S::State {
        &self.0[node]
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
