//! State-space search whose results say what is proved.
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
//! | Games: a search across frames, a flow field | [`Query::resume_in`], [`query::Task`], [`query::Field`] |
//! | Limits, pausing, watching | [`Limits`], [`Search`], [`Observer`] |
//! | Options and plug-ins | [`BestFirst`], [`DepthFirst`]; [`frontier`], [`closed`], [`duplicates`] |
//! | Routing and scheduling: time, fuel or load in a state | [`Query::dominance`], [`Dominance`], [`Query::anytime`] |
//! | Anytime and two-ended search | [`Portfolio`], [`Beams`], [`bidirectional()`] |
//! | A choice at run time | [`Algorithm`], [`compare`] |
//! | Stronger heuristics | [`table::Table`], [`Heuristic`], [`hierarchy`] |
//! | Fewer repeated states in a depth-first search | [`MovePruning`] |
//! | The search as a tree, for Graphviz | [`trace`] |
//! | Testing your space and heuristic | [`check`] |
//! | An algorithm of your own | [`engine`] |
//!
//! The features are `parallel` (`Query::threads`, and tables built on all threads),
//! `cache` (`table::Cache`), `ordered-float` and `serde`.

// The floors, from the bottom up.
mod space;

mod run;

mod algorithms;
pub mod table;

mod api;
pub mod check;
pub mod trace;

pub use algorithms::best_first::{closed, frontier};
pub use algorithms::depth_first::duplicates;
pub use algorithms::hierarchy;
pub use api::{best_first, compat, depth_first, engine, query};
pub use run::memory;
pub use space::{cost, heuristic, rank};

pub use algorithms::beams::Beams;
pub use algorithms::bidirectional::{Side, bidirectional};
pub use algorithms::depth_first::pruning::MovePruning;
pub use algorithms::name::{Algorithm, UnknownAlgorithm};
pub use algorithms::portfolio::{Portfolio, SendPortfolio};
pub use api::algorithm::compare;
#[cfg(feature = "parallel")]
pub use api::auto::solve_in_parallel;
pub use api::auto::{Auto, solve};
pub use api::distances::{Distances, distances};
pub use api::short_forms::{astar, bfs, dfbnb, dfid, dfs, dijkstra, idastar};
pub use best_first::{BestFirst, Workspace};
pub use cost::Cost;
pub use depth_first::DepthFirst;
pub use heuristic::Heuristic;
pub use query::Query;
pub use run::error::Error;
pub use run::limits::{Cancel, Limits};
pub use run::observer::{Observer, OpenNode};
pub use run::outcome::{Guarantee, Outcome, SearchResult, Stats, Status, StopReason};
pub use run::path::{Path, PathOf};
pub use run::search::Search;
pub use run::witness::Witness;
pub use space::closures::{FnSpace, from_fn};
pub use space::dominance::{Dominance, Rule};
pub use space::{Rank, SearchSpace, Unmake, Unrank};
