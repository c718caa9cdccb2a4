//! Open lists for [`BestFirst`](crate::BestFirst): which node is expanded next.

mod beam;
mod buckets;
mod heap;
mod queues;

pub use crate::run::Priority;
pub use beam::Beam;
pub use buckets::Buckets;
pub use heap::BinaryHeap;
pub use queues::{Fifo, Lifo};

use crate::memory::{Budget, OutOfMemory};

/// The number of a node. Nodes are numbered from 0 in the order in which they are stored.
pub type NodeId = u32;

/// What a frontier promises about its order. A search claims only what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Discipline {
    /// It always returns a node with the lowest [`Priority::f`].
    LowestFirst,
    /// It always returns the node that has waited longest.
    OldestFirst,
    /// It promises nothing.
    Unspecified,
}

/// The nodes that wait for expansion. `examples/custom_plugins.rs` implements one.
///
/// A node is pushed again when its path improves. Keep both entries: the engine skips the stale one.
pub trait Frontier {
    /// Adds a node. Grow through `budget`, and change nothing on failure.
    fn push(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory>;

    /// Removes the next node.
    fn pop(&mut self) -> Option<NodeId>;

    /// All waiting nodes, next to be removed first. Only observers need it, so it may be slow.
    fn waiting(&self) -> Vec<NodeId>;

    /// Removes all nodes and keeps the memory.
    fn clear(&mut self);

    /// The promise about the order. A false one makes the search's guarantee false.
    fn discipline(&self) -> Discipline {
        Discipline::Unspecified
    }

    /// Whether ties go to the node that was pushed last. A node's successors are then pushed last
    /// first, so that among equals its first successor goes first.
    fn prefers_newest(&self) -> bool {
        false
    }

    /// Whether a node was discarded since the last [`clear`](Self::clear). An empty frontier then
    /// proves nothing.
    fn has_discarded(&self) -> bool {
        false
    }
}
