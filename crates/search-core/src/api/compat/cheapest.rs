//! One cheapest path.

use super::plain::{listed, plain_astar, solution, unless_refused, zero};
use crate::algorithms::bidirectional::dijkstra_both_ways;
use crate::api::query::steps::{Plain, Steps, Weighted};
use crate::cost::Quantity;
use crate::{Limits, Query};
use std::hash::Hash;

/// A cheapest path from `start` to a node for which `success` is true, both included, and its cost.
///
/// `successors` lists the next nodes with the costs of the steps. `heuristic` must never be above
/// the true cost to a goal.
#[must_use]
#[track_caller]
pub fn astar<N, C, FN, IN, FH, FS>(
    start: &N,
    mut successors: FN,
    mut heuristic: FH,
    mut success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let query = Query::weighted(start.clone(), &mut successors).untimed();
    match unless_refused(query.goal(&mut success).heuristic(&mut heuristic).astar()) {
        Some(outcome) => solution(outcome),
        None => plain_astar(start, &mut listed(successors), &mut heuristic, &mut success),
    }
}

/// The same as [`astar`], which gives an equally cheap path sooner than fringe search does.
#[must_use]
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
#[must_use]
#[track_caller]
pub fn idastar<N, C, FN, IN, FH, FS>(
    start: &N,
    mut successors: FN,
    mut heuristic: FH,
    mut success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let query = Query::weighted(start.clone(), &mut successors).untimed();
    match unless_refused(query.goal(&mut success).heuristic(&mut heuristic).idastar()) {
        Some(outcome) => solution(outcome),
        None => plain_astar(start, &mut listed(successors), &mut heuristic, &mut success),
    }
}

/// Like [`astar`], without a heuristic.
#[must_use]
#[track_caller]
pub fn dijkstra<N, C, FN, IN, FS>(
    start: &N,
    mut successors: FN,
    mut success: FS,
) -> Option<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let query = Query::weighted(start.clone(), &mut successors).untimed();
    match unless_refused(query.goal(&mut success).dijkstra()) {
        Some(outcome) => solution(outcome),
        None => plain_astar(start, &mut listed(successors), &mut zero, &mut success),
    }
}

/// Like [`dijkstra`], from both ends. `predecessors` lists the nodes that lead to a node, at the
/// costs that `successors` gives those steps.
#[must_use]
#[track_caller]
pub fn dijkstra_bidirectional<N, C, FS, IS, FP, IP>(
    start: &N,
    end: &N,
    mut successors: FS,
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
    let answer = {
        let forward: Steps<N, Plain<_, Weighted>> = Steps::plain(&mut successors);
        let backward: Steps<N, Plain<_, Weighted>> = Steps::plain(predecessors);
        dijkstra_both_ways(
            (&forward, [start.clone()]),
            (&backward, end.clone()),
            &Limits::none(),
            false,
        )
    };
    match unless_refused(answer.map_err(Into::into)) {
        Some(outcome) => solution(outcome).map(|(path, cost)| (path, cost.get())),
        None => plain_astar(start, &mut listed(successors), &mut zero, &mut |node| node == end),
    }
}
