//! Iterators over the reachable nodes. Each lists a node's successors before it returns the node.

use super::plain::{PlainSearch, Sum, zero};
use super::seen::Seen;
use crate::cost::Quantity;
use crate::frontier::NodeId;
use std::collections::HashSet;
use std::fmt;
use std::hash::Hash;
use std::iter::FusedIterator;

/// Every reachable node, lazily and breadth first, beginning with `start`.
pub fn bfs_reach<N, FN, IN>(start: N, successors: FN) -> BfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let mut seen = Seen::new();
    seen.insert(start);
    BfsReachable { seen, returned: 0, successors }
}

/// The iterator of [`bfs_reach`].
#[derive(Clone)]
#[must_use]
pub struct BfsReachable<N, FN> {
    seen: Seen<N>,
    returned: NodeId,
    successors: FN,
}

impl<N, FN> BfsReachable<N, FN> {
    /// How many nodes are already known to come.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        (self.seen.len() - self.returned) as usize
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> Iterator
    for BfsReachable<N, FN>
{
    type Item = N;

    #[inline]
    fn next(&mut self) -> Option<N> {
        let node =
            (self.returned < self.seen.len()).then(|| self.seen.get(self.returned).clone())?;
        self.returned += 1;
        for next in (self.successors)(&node) {
            self.seen.insert(next);
        }
        Some(node)
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> FusedIterator
    for BfsReachable<N, FN>
{
}

impl<N, FN> fmt::Debug for BfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BfsReachable").field("returned", &self.returned).finish_non_exhaustive()
    }
}

/// The order of a recursion that visits no node twice.
#[derive(Clone)]
pub(super) struct Preorder<N> {
    pub seen: Seen<N>,
    /// Each with its depth.
    stack: Vec<(N, usize)>,
}

impl<N: Eq + Hash + Clone> Preorder<N> {
    pub fn new(start: N) -> Self {
        Self { seen: Seen::new(), stack: vec![(start, 0)] }
    }

    pub fn pop(&mut self) -> Option<(NodeId, usize)> {
        loop {
            let (node, depth) = self.stack.pop()?;
            if let (node, true) = self.seen.insert(node) {
                return Some((node, depth));
            }
        }
    }

    pub fn push(&mut self, successors: impl IntoIterator<Item = N>, depth: usize) {
        let below = self.stack.len();
        let unseen = successors.into_iter().filter(|node| self.seen.find(node).is_none());
        self.stack.extend(unseen.map(|node| (node, depth)));
        self.stack[below..].reverse();
    }
}

/// Every reachable node, lazily and in the order of a recursion, beginning with `start`.
pub fn dfs_reach<N, FN, IN>(start: N, successors: FN) -> DfsReachable<N, FN>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    DfsReachable { walk: Preorder::new(start), successors }
}

/// The iterator of [`dfs_reach`].
#[derive(Clone)]
#[must_use]
pub struct DfsReachable<N, FN> {
    walk: Preorder<N>,
    successors: FN,
}

impl<N: Eq + Hash + Clone, FN> DfsReachable<N, FN> {
    /// How many nodes are already known to come.
    #[must_use]
    pub fn remaining_nodes_low_bound(&self) -> usize {
        let waiting = self.walk.stack.iter().map(|(node, _)| node);
        waiting.filter(|node| self.walk.seen.find(node).is_none()).collect::<HashSet<_>>().len()
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> Iterator
    for DfsReachable<N, FN>
{
    type Item = N;

    fn next(&mut self) -> Option<N> {
        let (node, depth) = self.walk.pop()?;
        let node = self.walk.seen.get(node).clone();
        self.walk.push((self.successors)(&node), depth + 1);
        Some(node)
    }
}

impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> FusedIterator
    for DfsReachable<N, FN>
{
}

impl<N, FN> fmt::Debug for DfsReachable<N, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DfsReachable")
            .field("returned", &self.walk.seen.len())
            .finish_non_exhaustive()
    }
}

/// Every reachable node, lazily and cheapest first, beginning with `start`.
pub fn dijkstra_reach<N, C, FN, IN>(start: &N, successors: FN) -> DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    DijkstraReachable {
        search: PlainSearch::new(start, Sum::ZERO),
        is_returned: Vec::new(),
        successors,
    }
}

/// The iterator of [`dijkstra_reach`].
#[derive(Clone)]
#[must_use]
pub struct DijkstraReachable<N, C: Quantity, FN> {
    search: PlainSearch<N, C>,
    /// A step below zero may open a node again.
    is_returned: Vec<bool>,
    successors: FN,
}

/// A node that [`dijkstra_reach`] has come to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DijkstraReachableItem<N, C> {
    /// The node.
    pub node: N,
    /// The node before it on a cheapest path; `None` for the start.
    pub parent: Option<N>,
    /// That path's cost.
    pub total_cost: C,
}

impl<N, C, FN, IN> Iterator for DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    type Item = DijkstraReachableItem<N, C>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { search, is_returned, successors } = self;
        is_returned.resize(search.labels.len(), false);
        let mut popped = std::iter::from_fn(|| search.pop());
        let (id, _) =
            popped.find(|&(id, _)| !std::mem::replace(&mut is_returned[id as usize], true))?;
        let (node, label) = (search.seen.get(id).clone(), search.labels[id as usize]);
        search.expand(id, successors(&node), zero);
        let parent = label.parent.map(|parent| search.seen.get(parent).clone());
        Some(DijkstraReachableItem { node, parent, total_cost: label.g.get() })
    }
}

impl<N, C: Quantity, FN> fmt::Debug for DijkstraReachable<N, C, FN> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DijkstraReachable")
            .field("seen", &self.search.seen.len())
            .finish_non_exhaustive()
    }
}
