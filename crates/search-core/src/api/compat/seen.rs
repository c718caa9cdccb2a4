//! The default closed set as a plain set of nodes.

use crate::closed::{ClosedSet, Compact};
use crate::frontier::NodeId;
use crate::memory::Budget;
use crate::{SearchSpace, from_fn};
use std::hash::Hash;

/// Its nodes are numbered from 0 in order of insertion.
#[derive(Clone)]
pub(super) struct Seen<N> {
    set: Compact<N>,
    len: NodeId,
    budget: Budget,
}

/// A closed set asks its space only for keys.
fn any_space<N: Clone + Eq + Hash>() -> impl SearchSpace<State = N> {
    from_fn(|_: &N| None::<(N, u8)>, |_| false)
}

impl<N> Seen<N> {
    pub fn new() -> Self {
        Self { set: Compact::default(), len: 0, budget: Budget::new(usize::MAX) }
    }

    pub fn len(&self) -> NodeId {
        self.len
    }

    #[inline]
    pub fn get(&self, number: NodeId) -> &N {
        self.set.get(number)
    }
}

impl<N: Clone + Eq + Hash> Seen<N> {
    #[inline]
    pub fn find(&self, node: &N) -> Option<NodeId> {
        let space = &any_space();
        self.set.find(space, self.set.locate(space, node), node)
    }

    /// Returns the node's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, node: N) -> (NodeId, bool) {
        let space = &any_space();
        let location = self.set.locate(space, &node);
        if let Some(known) = self.set.find(space, location, &node) {
            return (known, false);
        }
        self.set.make_room(space, &mut self.budget).expect("the search ran out of memory");
        self.set.insert(space, location, node);
        self.len += 1;
        (self.len - 1, true)
    }

    /// The path to a node from its farthest ancestor.
    pub fn path_to(&self, last: NodeId, parent: impl Fn(usize) -> Option<NodeId>) -> Vec<N> {
        let lineage = std::iter::successors(Some(last), |&node| parent(node as usize));
        let mut path: Vec<_> =
            lineage.take(self.len as usize + 1).map(|node| self.get(node).clone()).collect();
        assert!(path.len() <= self.len as usize, "a cycle costs less than nothing");
        path.reverse();
        path
    }
}
