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
//! Each is a few lines over [`Query`], which adds limits, statistics and errors as values. Closures
//! may be `FnMut`, and none is called again to rebuild a path.
//!
//! # Differences
//!
//! - **Ties.** Of several equally good paths another may come back, and equally near states may
//!   come in another order. A* and Dijkstra take the lowest estimate and then the newest node.
//!   `bfs`, `dfs`, `iddfs`, `bfs_reach` and `dfs_reach` keep the order of the successors. The same
//!   input always gives the same answer.
//! - **Costs** are [`Quantity`](crate::cost::Quantity) types: integers, bare floats, `Duration`,
//!   pairs, and `OrderedFloat` with the `ordered-float` feature. A type of your own implements that
//!   trait in place of `Zero` and `Ord`.
//! - **A bad cost panics** with its reason: a negative or NaN cost or estimate, or a sum that
//!   overflows where there is no answer without it. So does running out of memory, or past
//!   2<sup>31</sup> − 1 states.
//! - [`fringe`] is A*, and [`yen`] also takes steps that cost nothing.
//!
//! Flows, matchings, components, spanning trees and the grid and matrix types are not here. Both
//! crates can be used together: an item that is imported by name goes before one from a glob.
#![allow(clippy::missing_panics_doc)]

mod reach;
mod starts;
mod unhashed;

pub use reach::{
    BfsReachable, DfsReachable, DijkstraReachable, DijkstraReachableItem, bfs_reach, build_path,
    dfs_reach, dijkstra_all, dijkstra_partial, dijkstra_reach,
};
pub use starts::NodeRefs;
pub use unhashed::{count_paths, iddfs};

use super::query::posed::Source;
use super::query::steps::{Steps, Successors, Unweighted, Weighted};
use super::query::{Paths, QueryError};
use crate::best_first::rules::Preorder;
use crate::cost::Quantity;
use crate::frontier::Lifo;
use crate::heuristic::Zero;
use crate::{Limits, Outcome, Query, Search, Side, Status, bidirectional};
use std::hash::Hash;

/// The cheapest paths that [`astar_bag`] found, made one at a time.
pub type AstarSolution<N> = Paths<N>;

#[cold]
#[track_caller]
fn fail(error: QueryError) -> ! {
    panic!("the search failed: {error}")
}

#[inline(always)]
#[track_caller]
fn or_fail<T>(result: Result<T, QueryError>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => fail(error),
    }
}

/// The path and its cost, or `None` only if it is proved that there is none.
#[inline(always)]
#[track_caller]
fn found<N, A, C>(answer: Result<Outcome<N, A, C>, QueryError>) -> Option<(Vec<N>, C)> {
    let outcome = or_fail(answer);
    if let Status::Stopped(reason) = outcome.status {
        fail(QueryError::Stopped(reason));
    }
    outcome.solution.map(|path| (path.states, path.cost))
}

/// A cheapest path from `start` to a node for which `success` is true, both included, and its cost.
///
/// `successors` lists the next nodes with the costs of the steps. `heuristic` must never be above
/// the true cost to a goal.
#[track_caller]
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let query = Query::weighted(start.clone(), successors).untimed();
    found(query.goal(success).heuristic(heuristic).astar())
}

/// The same as [`astar`], which gives an equally cheap path sooner than fringe search does.
#[track_caller]
pub fn fringe<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    astar(start, successors, heuristic, success)
}

/// Like [`astar`], keeping only one branch. Where many paths lead to each node, as on a grid, it
/// tries every one and may never end: use `astar` there.
#[track_caller]
pub fn idastar<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    found(Query::weighted(start.clone(), successors).goal(success).heuristic(heuristic).idastar())
}

/// Like [`astar`], for all cheapest paths that visit no node twice.
#[track_caller]
pub fn astar_bag<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(AstarSolution<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let query = Query::weighted(start.clone(), successors).goal(success).heuristic(heuristic);
    let paths = or_fail(query.find_all_cheapest(true))?;
    let cost = paths.cost();
    Some((paths.into_iter(), cost))
}

/// Like [`astar_bag`], with the paths in a vector. They can be very many.
#[track_caller]
pub fn astar_bag_collect<N, C, FN, IN, FH, FS>(
    start: &N,
    successors: FN,
    heuristic: FH,
    success: FS,
) -> Option<(Vec<Vec<N>>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    astar_bag(start, successors, heuristic, success).map(|(paths, cost)| (paths.collect(), cost))
}

/// Like [`astar`], without a heuristic.
#[track_caller]
pub fn dijkstra<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    found(Query::weighted(start.clone(), successors).untimed().goal(success).dijkstra())
}

/// The `k` cheapest paths that visit no node twice, cheapest first, or as many as there are.
#[track_caller]
pub fn yen<N, C, FN, IN, FS>(start: &N, successors: FN, success: FS, k: usize) -> Vec<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let paths = Query::weighted(start.clone(), successors).goal(success).solutions().take(k);
    or_fail(paths.map(|path| path.map(|path| (path.states, path.cost))).collect())
}

/// Like [`dijkstra`], from both ends. `predecessors` lists the nodes that lead to a node, at the
/// costs that `successors` gives those steps.
#[track_caller]
pub fn dijkstra_bidirectional<N, C, FS, IS, FP, IP>(
    start: &N,
    end: &N,
    successors: FS,
    predecessors: FP,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FS: FnMut(&N) -> IS,
    IS: IntoIterator<Item = (N, C)>,
    FP: FnMut(&N) -> IP,
    IP: IntoIterator<Item = (N, C)>,
{
    from_both_ends(
        (start.into(), Weighted::new(successors)),
        (end.into(), Weighted::new(predecessors)),
    )
}

/// Like [`bfs`], from both ends. `predecessors_fn` lists the nodes that lead to a node.
#[track_caller]
pub fn bfs_bidirectional<'a, N, S, E, FNS, FNP, IN>(
    start: S,
    end: E,
    successors_fn: FNS,
    predecessors_fn: FNP,
) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    E: Into<NodeRefs<'a, N>>,
    S: Into<NodeRefs<'a, N>>,
    FNS: FnMut(&N) -> IN,
    FNP: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let (forward, backward) = (Unweighted::new(successors_fn), Unweighted::new(predecessors_fn));
    from_both_ends((start.into(), forward), (end.into(), backward)).map(|(path, _)| path)
}

#[track_caller]
fn from_both_ends<N: Eq + Hash + Clone, F: Successors<N>>(
    (starts, forward): (NodeRefs<N>, F),
    (ends, backward): (NodeRefs<N>, impl Successors<N, Cost = F::Cost>),
) -> Option<(Vec<N>, F::Cost)> {
    let (forward, backward) = (Steps::new(forward), Steps::new(backward));
    let ahead = Side::new(&forward, starts.into_iter().cloned(), Zero);
    let behind = Side::new(&backward, ends.into_iter().cloned(), Zero);
    let result = bidirectional(ahead, behind).run(&Limits::none());
    found(result.map_err(QueryError::Search))
        .map(|(path, cost)| (path, Steps::<N, F>::unwrap(cost)))
}

/// A path with the fewest steps from `start` to a node for which `success` is true, both included.
/// `start` is a `&N`, or several as [`NodeRefs`].
#[track_caller]
pub fn bfs<'a, N, S, FN, IN, FS>(start: S, successors: FN, success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let starts = start.into();
    let mut query = Query::unweighted(starts.first?.clone(), successors);
    for &other in &starts.others {
        query.add_start(other.clone());
    }
    found(query.untimed().goal(success).bfs()).map(|(path, _)| path)
}

/// A path with the fewest steps, and at least one, from a start to a start.
#[track_caller]
pub fn bfs_loop<'a, N, S, FN, IN>(start: S, successors: FN) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let starts = start.into();
    // BFS tests each start once, and after that only successors.
    let mut untested_starts = 0..starts.len();
    bfs(starts.clone(), successors, |node| {
        untested_starts.next().is_none() && starts.contains(node)
    })
}

/// Some path from `start` to a node for which `success` is true: the first that a recursion over
/// `successors` finds if it visits no node twice.
#[track_caller]
pub fn dfs<N, FN, IN, FS>(start: N, successors: FN, success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let query = Query::unweighted(start, successors).goal(success);
    found(query.best_first::<Lifo>(Preorder)).map(|(path, _)| path)
}
