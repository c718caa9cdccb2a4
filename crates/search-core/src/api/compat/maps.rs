//! Searches that return each node's parent, and those that take costs below zero.

use super::plain::{Listing, PlainSearch, Sum, listed, unless_refused, zero};
use crate::algorithms::bellman_ford::BellmanFord;
use crate::algorithms::lists::Explorer;
use crate::cost::Quantity;
use crate::query::{CycleError, QueryError};
use crate::{Error, Query};
use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, Hash};

/// For each reachable node but `start`, its parent on a cheapest path and that path's cost.
/// [`build_path`] reads the paths from it.
#[must_use]
#[track_caller]
pub fn dijkstra_all<N, C, FN, IN>(start: &N, successors: FN) -> HashMap<N, (N, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    dijkstra_partial(start, successors, |_| false).0
}

/// Like [`dijkstra_all`], up to the nearest node for which `stop` is true, which is returned too.
/// The nodes that were seen on the way have the best paths that were known by then.
#[must_use]
#[track_caller]
pub fn dijkstra_partial<N, C, FN, IN, FS>(
    start: &N,
    mut successors: FN,
    mut stop: FS,
) -> (HashMap<N, (N, C)>, Option<N>)
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let (space, starts, heuristic, limits) =
        Query::weighted(start.clone(), &mut successors).untimed().into_parts();
    let mut explorer = Explorer::cheapest_first(&space, &heuristic, starts, &limits);
    let last = loop {
        match explorer.next(&space, &heuristic) {
            Ok(Some(node)) if !stop(explorer.graph.state(node.id)) => {}
            last => break unless_refused(last.map_err(|halt| space.explain(halt))),
        }
    };
    let graph = explorer.graph;
    let Some(last) = last else { return plain_partial(start, &mut listed(successors), &mut stop) };
    let mut parents = HashMap::with_capacity(graph.nodes.len() as usize - 1);
    for node in 1..graph.nodes.len() {
        if let Some(parent) = graph.nodes.parent(node) {
            let cost = graph.nodes.g(node).to_cost().get();
            parents.insert(graph.state(node).clone(), (graph.state(parent).clone(), cost));
        }
    }
    (parents, last.map(|node| graph.state(node.id).clone()))
}

#[cold]
#[track_caller]
fn plain_partial<N: Eq + Hash + Clone, C: Quantity>(
    start: &N,
    successors: Listing<N, C>,
    stop: &mut dyn FnMut(&N) -> bool,
) -> (HashMap<N, (N, C)>, Option<N>) {
    let mut search = PlainSearch::new(start, Sum::ZERO);
    let last = search.next_goal(successors, &mut zero, stop);
    let node = |number| search.seen.get(number).clone();
    let entries = (0..).zip(&search.labels).skip(1);
    (
        entries
            .filter_map(|(number, label)| {
                Some((node(number), (node(label.parent?), label.g.get())))
            })
            .collect(),
        last.map(node),
    )
}

/// The path to `target` from its farthest ancestor in `parents`. It panics if they form a loop.
#[must_use]
#[track_caller]
pub fn build_path<N, C>(target: &N, parents: &HashMap<N, (N, C), impl BuildHasher>) -> Vec<N>
where
    N: Eq + Hash + Clone,
{
    let ancestors = std::iter::successors(Some(target), |node| Some(&parents.get(node)?.0));
    let mut path: Vec<_> = ancestors.take(parents.len() + 2).cloned().collect();
    assert!(path.len() <= parents.len() + 1, "the parents form a loop");
    path.reverse();
    path
}

/// Why [`bellman_ford`] has no answer. [`Query::bellman_ford`] also shows the cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BellmanFordError {
    /// A cycle that costs less than nothing can be reached.
    NegativeCycle,
    /// A path's cost does not fit the cost type.
    CostOverflow,
}

impl fmt::Display for BellmanFordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NegativeCycle => {
                f.write_str("no path is cheapest, since a cycle costs less than nothing")
            }
            Self::CostOverflow => Error::CostOverflow.fmt(f),
        }
    }
}

impl std::error::Error for BellmanFordError {}

#[track_caller]
fn explain<Path>(error: &CycleError<Path>) -> BellmanFordError {
    match error {
        CycleError::NegativeCycle(_) => BellmanFordError::NegativeCycle,
        CycleError::Other(QueryError::Search(Error::CostOverflow)) => {
            BellmanFordError::CostOverflow
        }
        CycleError::Other(error) => panic!("the search failed: {error}"),
    }
}

/// Like [`dijkstra`](super::dijkstra), where costs may be below zero. It visits every reachable node.
#[track_caller]
pub fn bellman_ford<N, C, FN, IN, FS>(
    start: &N,
    successors: FN,
    success: FS,
) -> Result<Option<(Vec<N>, C)>, BellmanFordError>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    match Query::weighted(start.clone(), successors).goal(success).bellman_ford() {
        Ok(path) => Ok(path.map(|path| (path.states, path.cost))),
        Err(error) => Err(explain(&error)),
    }
}

/// Like [`dijkstra_all`], where costs may be below zero.
#[track_caller]
pub fn bellman_ford_all<N, C, FN, IN>(
    start: &N,
    successors: FN,
) -> Result<HashMap<N, (N, C)>, BellmanFordError>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    let (space, starts, _, limits) = Query::weighted(start.clone(), successors).into_parts();
    let paths = match BellmanFord::run(&space, starts, &limits) {
        Ok(paths) => paths.or(Err(BellmanFordError::NegativeCycle))?,
        Err(halt) => return Err(explain::<()>(&CycleError::Other(space.explain(halt)))),
    };
    Ok(paths
        .nodes()
        .filter_map(|(_, node, cost, parent)| Some((node.clone(), (parent?.clone(), cost.get()))))
        .collect())
}
