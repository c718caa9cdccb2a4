//! State-space search at the speed of a loop written for one puzzle.
//!
//! Describe a puzzle with [`SearchSpace`], call [`astar`], and read the [`Outcome`].
//!
//! ```
//! use search_core::{SearchSpace, astar};
//!
//! /// A knight on an endless board heads for (4, 6).
//! struct Knight;
//!
//! impl SearchSpace for Knight {
//!     type State = (i32, i32);
//!     type Action = (i32, i32);
//!     type Cost = u32;
//!
//!     fn actions(&self, _: &(i32, i32)) -> impl Iterator<Item = (i32, i32)> {
//!         [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)].into_iter()
//!     }
//!     fn apply(&self, square: &mut (i32, i32), (dx, dy): (i32, i32)) -> u32 {
//!         *square = (square.0 + dx, square.1 + dy);
//!         1
//!     }
//!     fn is_goal(&self, square: &(i32, i32)) -> bool {
//!         *square == (4, 6)
//!     }
//! }
//!
//! let outcome = astar(&Knight, (1, 1), |&(x, y): &(i32, i32)| (x.abs_diff(4) + y.abs_diff(6)) / 3)?;
//! assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(4), true));
//! # Ok::<(), search_core::Error>(())
//! ```
//!
//! # When you need more
//!
//! | For | See |
//! |---|---|
//! | Other algorithms in one call | [`bfs`], [`dfs`], [`dfid`], [`dijkstra`], [`idastar`], [`dfbnb`], [`distances`] |
//! | A space without a type of its own | [`from_fn`] |
//! | Options, several starts, plug-ins | [`BestFirst`], [`DepthFirst`]; [`frontier`], [`closed`], [`duplicates`] |
//! | Limits, pausing, watching | [`Search`], [`Limits`], [`Cancel`], [`Observer`] |
//! | Anytime and two-ended search | [`Portfolio`], [`bidirectional()`] |
//! | A choice at run time | [`Algorithm`], [`compare`] |
//! | Stronger heuristics | [`Heuristic`], [`table`], [`hierarchy`] |
//! | Testing your space and heuristic | [`check`] |
//!
//! The `parallel` feature adds `DepthFirst::starts_in_parallel`, on rayon.

// The floors, from the bottom up.
mod puzzle;

pub mod engine;

mod engines;
pub mod table;

pub mod check;
mod front;

pub use engine::memory;
pub use engines::best_first::{closed, frontier};
pub use engines::depth_first::duplicates;
pub use engines::{best_first, depth_first, hierarchy};
pub use front::{compat, query};
pub use puzzle::{cost, heuristic};

pub use best_first::BestFirst;
pub use cost::Cost;
pub use depth_first::DepthFirst;
pub use engine::error::Error;
pub use engine::limits::{Cancel, Limits};
pub use engine::observer::{Observer, OpenNode};
pub use engine::outcome::{Guarantee, Outcome, SearchResult, Stats, Status, StopReason};
pub use engine::path::{Path, PathOf};
pub use engine::search::Search;
pub use engines::bidirectional::{Side, bidirectional};
pub use engines::portfolio::{Portfolio, SendPortfolio};
pub use front::algorithm::{Algorithm, UnknownAlgorithm, compare};
pub use front::one_call::{Distances, astar, bfs, dfbnb, dfid, dfs, dijkstra, distances, idastar};
pub use heuristic::Heuristic;
pub use puzzle::closures::{FnSpace, from_fn};
pub use puzzle::space::{Rank, SearchSpace, Unmake, Unrank};
pub use query::Query;
