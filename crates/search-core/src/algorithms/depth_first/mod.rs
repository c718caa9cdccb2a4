//! Depth-first search within a bound. DFID, IDA* and DFBnB are all this, with different
//! [schedules](Schedule) for the bound:
//!
//! ```text
//! for each bound of the schedule:
//!     walk(start)
//!     if a solution was found, or nothing was cut off: stop
//!
//! walk(node):
//!     if its f is over the bound:    cut it off, and remember the least such f
//!     if it is a goal:               keep its path, and lower the bound or stop
//!     unless it is a duplicate:      walk each of its successors
//! ```
//!
//! `passes.rs` is the outer loop. A walk keeps its own stack, so that it can pause. Read `lazy.rs`
//! first, which makes one successor at a time. `eager.rs` makes all of a node's together, so that
//! they can be sorted and their waits for memory overlap.

mod choice;
pub mod duplicates;
mod eager;
mod filter;
mod lazy;
mod moving;
#[cfg(feature = "parallel")]
mod parallel;
mod part;
mod pass;
mod passes;
pub(crate) mod pruning;
mod schedule;
mod shadow;
mod subgoal;
mod walk;

pub use moving::{Copying, InPlace};
pub use part::Part;
pub use walk::Expansion;

pub(crate) use choice::choose_walk;
pub(crate) use filter::Filter;
pub(crate) use moving::{ActionSource, Buffering, Mover, borrowing};
#[cfg(feature = "parallel")]
pub(crate) use parallel::ParallelWalk;
pub(crate) use passes::DepthFirstEngine;
pub(crate) use schedule::Schedule;
pub(crate) use subgoal::SubgoalEngine;
pub(crate) use walk::{Holder, Walk};
