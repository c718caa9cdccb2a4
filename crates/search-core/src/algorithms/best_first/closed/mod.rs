//! Closed sets for [`BestFirst`](crate::BestFirst): where states are kept and found again.

mod compact;
mod dense;
mod hashed;
mod tree;

pub use compact::Compact;
pub use dense::Dense;
pub use hashed::Hashed;
pub use tree::NoClosedSet;

pub(crate) use compact::HashIndex;

use crate::SearchSpace;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};

/// Every state that a search has kept, open or expanded, numbered from 0 in order of insertion.
/// `examples/custom_plugins.rs` implements one.
///
/// A set may fail to [`find`](Self::find) a state that it holds, which only repeats work. It must
/// never return a state with another [key](SearchSpace::key).
pub trait ClosedSet<S: SearchSpace> {
    /// A hash or rank of `state`, which is handed back to `find` and `insert`. The engine locates
    /// all successors of a node before it looks any up, so this is the place to prefetch.
    fn locate(&self, _space: &S, _state: &S::State) -> u64 {
        0
    }

    /// The number of the kept state that has the key of `state`.
    fn find(&self, space: &S, location: u64, state: &S::State) -> Option<NodeId>;

    /// Whether `find` seldom waits for memory just now. The engine then calls it at once, to turn
    /// known states away sooner.
    fn is_quick(&self) -> bool {
        false
    }

    /// Makes room for one more state. Grow through `budget`, and lose nothing on failure.
    fn make_room(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory>;

    /// Does a small part of the growth that `make_room` will soon need, and returns whether more is
    /// left. Under a short time limit the engine calls it, so that no one step outlasts a frame.
    fn grow_ahead(&mut self, _space: &S, _budget: &mut Budget) -> Result<bool, OutOfMemory> {
        Ok(false)
    }

    /// Keeps a state that `find` did not find, under the next number. It follows `make_room`.
    fn insert(&mut self, space: &S, location: u64, state: S::State);

    /// The state with this number.
    fn state(&self, node: NodeId) -> &S::State;

    /// Removes all states and keeps the memory.
    fn clear(&mut self);
}
