//! The closed set for spaces with a perfect rank.

use super::ClosedSet;
use crate::Rank;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::arena::Arena;

/// An array with four bytes for every [`Rank`], reached or not. It pays when a search visits a
/// good share of the space, or when its memory is [reused](crate::best_first::Workspace).
///
/// # Panics
///
/// A search panics if a rank is not below the count of ranks.
#[derive(Clone, Debug)]
pub struct Dense<State> {
    states: Arena<State>,
    /// For each rank, `base` plus its node number plus one. Values up to `base` are left over from
    /// earlier searches, so clearing takes no time.
    nodes: Vec<u32>,
    base: u32,
}

impl<State> Default for Dense<State> {
    fn default() -> Self {
        Self { states: Arena::default(), nodes: Vec::new(), base: 0 }
    }
}

impl<S: Rank> ClosedSet<S> for Dense<S::State> {
    #[inline]
    fn locate(&self, space: &S, state: &S::State) -> u64 {
        space.rank(state)
    }

    #[inline]
    fn find(&self, _: &S, rank: u64, _: &S::State) -> Option<NodeId> {
        self.nodes.get(rank as usize)?.checked_sub(self.base + 1)
    }

    #[inline]
    fn is_quick(&self) -> bool {
        true
    }

    #[inline]
    fn make_room(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.states.len() == 0 && (self.nodes.len() as u64) < space.rank_count() {
            let nodes = budget.filled(space.rank_count().try_into().or(Err(OutOfMemory))?, 0)?;
            budget.free(std::mem::replace(&mut self.nodes, nodes));
        }
        self.states.make_room(budget)
    }

    #[inline]
    fn insert(&mut self, _: &S, rank: u64, state: S::State) {
        self.states.push(state);
        let slot = self.nodes.get_mut(rank as usize).expect("a rank is below the count of ranks");
        *slot = self.base + self.states.len();
    }

    #[inline]
    fn state(&self, node: NodeId) -> &S::State {
        &self.states[node]
    }

    fn clear(&mut self) {
        self.base += self.states.len();
        self.states.clear();
        if self.base > u32::MAX / 2 {
            self.nodes.fill(0);
            self.base = 0;
        }
    }
}
