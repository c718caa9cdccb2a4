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

mod algorithm;
mod arena;
pub mod best_first;
mod bidirectional;
pub mod check;
pub mod closed;
mod closures;
mod cost;
pub mod depth_first;
pub mod duplicates;
mod error;
pub mod frontier;
mod hash;
pub mod heuristic;
pub mod hierarchy;
mod ledger;
mod limits;
pub mod memory;
mod observer;
mod outcome;
mod path;
mod portfolio;
mod search;
mod solve;
mod space;
pub mod table;

pub use algorithm::{Algorithm, UnknownAlgorithm, compare};
pub use best_first::BestFirst;
pub use bidirectional::{Side, bidirectional};
pub use closures::{FnSpace, from_fn};
pub use cost::Cost;
pub use depth_first::DepthFirst;
pub use error::Error;
pub use heuristic::Heuristic;
pub use limits::{Cancel, Limits};
pub use observer::{Observer, OpenNode};
pub use outcome::{Guarantee, Outcome, SearchResult, Stats, Status, StopReason};
pub use path::{Path, PathOf};
pub use portfolio::Portfolio;
pub use search::Search;
pub use solve::{Distances, astar, bfs, dfbnb, dfid, dfs, dijkstra, distances, idastar};
pub use space::{Rank, SearchSpace, Unmake, Unrank};
