//! State-space search at the speed of a loop written for one puzzle.
//!
//! Ask a [`Query`], and read the [`Outcome`].
//!
//! ```
//! use search_core::Query;
//!
//! // A knight on an endless board heads for (4, 6).
//! let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
//! let outcome = Query::unweighted((1i32, 1i32), |&(x, y)| jumps.map(|(dx, dy)| (x + dx, y + dy)))
//!     .goal(|&square| square == (4, 6))
//!     .heuristic(|&(x, y)| (x.abs_diff(4) + y.abs_diff(6)) / 3)
//!     .auto()?;
//! assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(4), true));
//! # Ok::<(), search_core::query::QueryError>(())
//! ```
//!
//! # When you need more
//!
//! | For | See |
//! |---|---|
//! | A program written for `pathfinding` | [`compat`] |
//! | A puzzle as a type, with moves in the answer | [`SearchSpace`], [`solve`], [`from_fn`] |
//! | Costs of other types | [`cost`] |
//! | Limits, pausing, watching | [`Limits`], [`query::Task`], [`Search`], [`Observer`] |
//! | Options and plug-ins | [`BestFirst`], [`DepthFirst`]; [`frontier`], [`closed`], [`duplicates`] |
//! | Anytime and two-ended search | [`Portfolio`], [`Beams`], [`bidirectional()`] |
//! | A choice at run time | [`Algorithm`], [`compare`] |
//! | Stronger heuristics | [`table::Table`], [`Heuristic`], [`hierarchy`] |
//! | Fewer repeated states in a depth-first search | [`MovePruning`] |
//! | The search as a tree, for Graphviz | [`trace`] |
//! | Testing your space and heuristic | [`check`] |
//! | An algorithm of your own | [`engine`] |
//!
//! The features are `parallel` (`DepthFirst::starts_in_parallel`, and tables built on all threads),
//! `cache` (`table::Cache`), `ordered-float` and `serde`.

// The floors, from the bottom up.
mod puzzle;

pub mod engine;

mod engines;
pub mod table;

pub mod check;
mod front;
pub mod trace;

pub use engine::memory;
pub use engines::best_first::{closed, frontier};
pub use engines::depth_first::duplicates;
pub use engines::{best_first, depth_first, hierarchy};
pub use front::{compat, query};
pub use puzzle::{cost, heuristic, rank};

pub use best_first::BestFirst;
pub use cost::Cost;
pub use depth_first::DepthFirst;
pub use engine::error::Error;
pub use engine::limits::{Cancel, Limits};
pub use engine::observer::{Observer, OpenNode};
pub use engine::outcome::{Guarantee, Outcome, SearchResult, Stats, Status, StopReason};
pub use engine::path::{Path, PathOf};
pub use engine::search::Search;
pub use engines::beams::Beams;
pub use engines::bidirectional::{Side, bidirectional};
pub use engines::depth_first::pruning::MovePruning;
pub use engines::portfolio::{Portfolio, SendPortfolio};
pub use front::algorithm::{Algorithm, UnknownAlgorithm, compare};
#[cfg(feature = "parallel")]
pub use front::one_call::solve_in_parallel;
pub use front::one_call::{
    Distances, astar, bfs, dfbnb, dfid, dfs, dijkstra, distances, idastar, solve,
};
pub use heuristic::Heuristic;
pub use puzzle::closures::{FnSpace, from_fn};
pub use puzzle::space::{Rank, SearchSpace, Unmake, Unrank};
pub use query::Query;
