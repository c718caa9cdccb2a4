//! The searches of `pathfinding::prelude`, under the same names and signatures. A program that uses
//! them changes only its `use` line.
//!
//! ```
//! use search_core::compat::dijkstra;
//!
//! let found = dijkstra(&1, |&n| [(n + 1, 1), (n * 3, 2)], |&n| n == 28);
//! assert_eq!(found, Some((vec![1, 3, 9, 27, 28], 7)));
//! ```
//!
//! Most are a few lines over [`Query`](crate::Query), which adds limits, statistics and errors as
//! values. The iterators, `dfs` and `bfs_bidirectional` have loops of their own, to call their closures
//! when `pathfinding` does. Closures may be `FnMut`, and none is called again to rebuild a path. With
//! `use search_core::compat as pathfinding;`, paths such as `pathfinding::directed::astar::astar` work
//! too.
//!
//! # Differences
//!
//! - **Ties.** Of several equally good paths another may come back, and equally near states may
//!   come in another order. A* and Dijkstra take the lowest estimate, then the successors of the
//!   newest node, and of those the first. `bfs`, `dfs`, `iddfs`, `bfs_reach` and `dfs_reach` keep the
//!   order of the successors. The same input always gives the same answer.
//! - **Costs** are [`Quantity`](crate::cost::Quantity) types: integers, bare floats, `Duration`,
//!   pairs, and `OrderedFloat` with the `ordered-float` feature. A type of your own implements that
//!   trait in place of `Zero` and `Ord`. An infinite cost bars its step. `f32` costs are summed as
//!   `f64`, so a last digit may differ.
//! - **Unusual costs take two searches.** At a cost that is negative, NaN or too large for a `Query`,
//!   the search begins again as a plain A* in the cost's own arithmetic, and calls the closures again.
//! - **An integer sum never wraps around.** Such a path is left out, and it is a panic if there is no
//!   answer without it. So is running out of memory, or past 2<sup>31</sup> − 1 states.
//! - [`fringe`] is A*. [`NodeRefs`] is not a `HashSet`, and has only the methods listed.
//!
//! Flows, matchings, components, spanning trees and the grid and matrix types are not here. Both
//! crates can be used together: an item that is imported by name goes before one from a glob.
#![allow(clippy::missing_panics_doc)]

mod cheapest;
mod lists;
mod maps;
mod plain;
mod reach;
mod seen;
mod starts;
mod unhashed;
mod unweighted;

pub use cheapest::{astar, dijkstra, dijkstra_bidirectional, fringe, idastar};
pub use lists::{AstarSolution, astar_bag, astar_bag_collect, yen};
pub use maps::{
    BellmanFordError, bellman_ford, bellman_ford_all, build_path, dijkstra_all, dijkstra_partial,
};
pub use reach::{
    BfsReachable, DfsReachable, DijkstraReachable, DijkstraReachableItem, bfs_reach, dfs_reach,
    dijkstra_reach,
};
pub use starts::NodeRefs;
pub use unhashed::{count_paths, iddfs};
pub use unweighted::{bfs, bfs_bidirectional, bfs_loop, dfs};

/// The same items, for `pathfinding::prelude`.
pub mod prelude {
    #[doc(no_inline)]
    pub use super::*;
}

/// The same items, for the modules of `pathfinding::directed`.
pub mod directed {
    #[doc(no_inline)]
    pub use super::prelude::{
        self as astar, self as bellman_ford, self as bfs, self as count_paths, self as dfs,
        self as dijkstra, self as fringe, self as idastar, self as iddfs, self as yen,
    };
}
