//! Best-first search. BFS, DFS, Dijkstra, A*, weighted A*, greedy and beam search are all this loop,
//! with different [rules](Rules) and frontiers:
//!
//! ```text
//! put the starts in the frontier
//! while the frontier has a node:
//!     pop the best one
//!     if it is a goal: return its path
//!     expand it, and for each successor that this generates:
//!         if its state is new:       store it, and push it
//!         if its path is cheaper:    give the known node that path, and push it again
//!         otherwise:                 forget it
//! there is no solution
//! ```
//!
//! `step.rs` is that loop. Beside it, `engine.rs` pauses and ends it, `graph.rs` stores nodes,
//! `paths.rs` reads paths off them, `proof.rs` says what the order proves, and `showing.rs` tells an observer.
//! `dominated.rs` drops the states that a rule of dominance makes needless, and `parallel/` takes the same steps on several threads.

pub mod closed;
mod dominated;
mod driver;
mod engine;
pub mod frontier;
mod graph;
mod nodes;
#[cfg(feature = "parallel")]
mod parallel;
mod paths;
mod proof;
mod rules;
mod showing;
mod step;
mod workspace;

pub use rules::GoalTest;
pub use workspace::Workspace;

pub(crate) use driver::{Alone, Driver};
pub(crate) use engine::BestFirstEngine;
pub(crate) use graph::{Graph, Popped};
pub(crate) use nodes::Link;
#[cfg(feature = "parallel")]
pub(crate) use parallel::{OnThreads, on_threads};
pub(crate) use rules::{Order, Rules};
pub(crate) use workspace::{Parked, moved};

use crate::SearchSpace;
use closed::Compact;
use frontier::Buckets;

/// A* with its default plug-ins, as a part of other algorithms.
pub(crate) type AStar<S, Memo> =
    BestFirstEngine<S, Memo, Buckets, Compact<<S as SearchSpace>::State>>;

impl<S: SearchSpace, Memo> AStar<S, Memo> {
    pub fn astar(space: &S, starts: impl IntoIterator<Item = S::State>) -> Self {
        super::recipe::astar().engine(space, starts)
    }
}
