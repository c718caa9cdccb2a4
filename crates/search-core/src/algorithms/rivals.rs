//! For each group of a rule of dominance, the list of the nodes that no other dominates.
//!
//! Some cheapest solution survives. Of the stored nodes that lie on one, take that with the fewest
//! actions left. If it was expanded, its next state was stored or dominated, and either gives a node
//! with fewer.

use super::best_first::closed::HashIndex;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::arena::Arena;
use crate::run::{Packed, Total};
use crate::{Cost, Dominance};

const END: NodeId = NodeId::MAX;
/// A smaller index grows fourfold, which saves most of the rehashing for little memory.
const FAST_GROWTH_GROUPS: usize = 1 << 18;

struct Entry<C: Cost> {
    g: Packed<C>,
    next: NodeId,
    /// The index names a group by its first node, which therefore never leaves the list.
    is_first: bool,
    is_dropped: bool,
}

/// Its owner keeps the states, numbered from 0, and passes a way to get at them. A `hash` is that of
/// a state's group.
pub(crate) struct Rivals<C: Cost> {
    index: HashIndex,
    groups: usize,
    entries: Arena<Entry<C>>,
}

impl<C: Cost> Default for Rivals<C> {
    fn default() -> Self {
        Self { index: HashIndex::default(), groups: 0, entries: Arena::default() }
    }
}

impl<C: Cost> Rivals<C> {
    #[inline]
    pub fn g(&self, node: NodeId) -> Total<C> {
        self.entries[node].g.get()
    }

    /// Whether it was dominated while it waited to be expanded.
    #[inline]
    pub fn is_dropped(&self, node: NodeId) -> bool {
        node < self.entries.len() && self.entries[node].is_dropped
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        self.index.prefetch(hash);
    }

    /// Whether some node is no worse than `state`, and costs no more than `g`.
    #[inline]
    pub fn dominate<'a, State: 'a>(
        &self,
        rule: &impl Dominance<State>,
        states: impl Fn(NodeId) -> &'a State,
        (state, hash): (&State, u64),
        g: Total<C>,
    ) -> bool {
        let mut node = self.first(rule, &states, state, hash).unwrap_or(END);
        while node != END {
            let entry = &self.entries[node];
            if !entry.g.get().exceeds(g) && rule.is_no_worse(states(node), state) {
                return true;
            }
            node = entry.next;
        }
        false
    }

    /// Lists the next node, or a known one at a lower cost, in place of all that it dominates.
    /// `drop` hears of each of those, and says whether it was still waiting.
    #[inline]
    pub fn enlist<'a, State: 'a>(
        &mut self,
        rule: &impl Dominance<State>,
        states: impl Fn(NodeId) -> &'a State,
        (node, hash): (NodeId, u64),
        g: Total<C>,
        mut drop: impl FnMut(NodeId) -> bool,
    ) {
        let state = states(node);
        let first = self.first(rule, &states, state, hash);
        let (mut other, mut last) = (first.unwrap_or(END), END);
        while other != END {
            let Entry { next, is_first, .. } = self.entries[other];
            let is_beaten =
                other != node && g <= self.g(other) && rule.is_no_worse(state, states(other));
            if is_beaten {
                self.entries[other].is_dropped |= drop(other);
            }
            if is_first || !(is_beaten || other == node) {
                last = other;
            } else {
                self.entries[last].next = next;
            }
            other = next;
        }

        let (is_first, mut next) = (first.is_none_or(|first| first == node), END);
        match first {
            None => {
                self.index.allocate();
                self.index.insert(hash, node);
                self.groups += 1;
            }
            Some(_) if is_first => next = self.entries[node].next,
            Some(_) => self.entries[last].next = node,
        }
        let entry = Entry { g: Packed::new(g), next, is_first, is_dropped: false };
        if node == self.entries.len() {
            self.entries.push(entry);
        } else {
            self.entries[node] = entry;
        }
    }

    #[inline]
    fn first<'a, State: 'a>(
        &self,
        rule: &impl Dominance<State>,
        states: impl Fn(NodeId) -> &'a State,
        state: &State,
        hash: u64,
    ) -> Option<NodeId> {
        self.index.find(hash, |node| rule.group(states(node)) == rule.group(state))
    }

    /// For one more node. On failure nothing changes.
    #[inline]
    pub fn make_room(
        &mut self,
        hash_of: &dyn Fn(NodeId) -> u64,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if self.index.is_full() {
            self.grow(hash_of, budget)?;
        }
        self.entries.make_room(budget)
    }

    #[cold]
    fn grow(
        &mut self,
        hash_of: &dyn Fn(NodeId) -> u64,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let factor = if self.groups < FAST_GROWTH_GROUPS { 4 } else { 2 };
        let mut index = HashIndex::new(factor * self.groups, budget)?;
        index
            .fill(0..self.entries.len(), |node| self.entries[node].is_first.then(|| hash_of(node)));
        std::mem::replace(&mut self.index, index).free(budget);
        Ok(())
    }

    /// Empties it for about so many `nodes`. An index that is far too large would take long to clear.
    pub fn clear(&mut self, nodes: usize, budget: &mut Budget) {
        if self.groups > 16 * (nodes + 16) {
            std::mem::take(&mut self.index).free(budget);
        }
        self.index.clear();
        self.entries.clear();
        self.groups = 0;
    }
}
