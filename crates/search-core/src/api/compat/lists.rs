//! More than one path.

use super::plain::{Listing, PlainSearch, Sum, listed, unless_refused, zero};
use crate::Query;
use crate::cost::{Arithmetic, Quantity};
use crate::query::Paths;
use std::collections::HashSet;
use std::hash::Hash;
use std::iter::FusedIterator;

/// The cheapest paths that [`astar_bag`] found, made one at a time.
#[derive(Clone, Debug)]
#[must_use]
pub struct AstarSolution<N>(Paths<N>);

impl<N: Clone> Iterator for AstarSolution<N> {
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        self.0.next()
    }
}

impl<N: Clone> FusedIterator for AstarSolution<N> {}

/// Like [`astar`](super::astar), for all cheapest paths that visit no node twice.
#[must_use]
#[track_caller]
pub fn astar_bag<N, C, FN, IN, FH, FS>(
    start: &N,
    mut successors: FN,
    mut heuristic: FH,
    mut success: FS,
) -> Option<(AstarSolution<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FH: FnMut(&N) -> C,
    FS: FnMut(&N) -> bool,
{
    let query = Query::weighted(start.clone(), &mut successors)
        .goal(&mut success)
        .heuristic(&mut heuristic);
    let Some(paths) = unless_refused(query.find_all_cheapest(true)) else {
        return plain_bag(start, &mut listed(successors), &mut heuristic, &mut success);
    };
    paths
        .map(|paths| (paths.cost(), paths))
        .map(|(cost, paths)| (AstarSolution(paths.into_iter()), cost))
}

/// Finds the cheapest cost of each node, and then lists the paths whose every step keeps to those.
#[cold]
#[track_caller]
fn plain_bag<N: Eq + Hash + Clone, C: Quantity>(
    start: &N,
    successors: Listing<N, C>,
    heuristic: &mut dyn FnMut(&N) -> C,
    success: &mut dyn FnMut(&N) -> bool,
) -> Option<(AstarSolution<N>, C)> {
    let mut search = PlainSearch::new(start, Sum::ZERO);
    let goal = search.next_goal(successors, heuristic, success)?;
    let cost = search.labels[goal as usize].g;
    let mut next = Some((goal, cost));
    while let Some((node, _)) = next.filter(|&(_, f)| f <= cost) {
        search.expand(node, successors(search.seen.get(node)), &mut *heuristic);
        next = search.pop();
    }
    let g = |node: &N| Some(search.labels[search.seen.find(node)? as usize].g);
    let keeping_steps: Listing<N, u8> = &mut |from| {
        let keeps = |(to, step): &(N, C)| {
            !step.to_number().is_wall() && g(to) == g(from).map(|g| g.plus(*step))
        };
        successors(from).into_iter().filter(keeps).map(|(to, _)| (to, 0)).collect()
    };
    let is_goal: &mut dyn FnMut(&N) -> bool = &mut |node| g(node) == Some(cost) && success(node);
    let paths = unless_refused(
        Query::weighted(start.clone(), keeping_steps).goal(is_goal).find_all_cheapest(true),
    )??;
    Some((AstarSolution(paths.into_iter()), cost.get()))
}

/// Like [`astar_bag`], with the paths in a vector. They can be very many.
#[must_use]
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

/// The `k` cheapest paths that visit no node twice, or as many as there are. They are in order of
/// cost, and then of length.
#[must_use]
#[track_caller]
pub fn yen<N, C, FN, IN, FS>(
    start: &N,
    mut successors: FN,
    mut success: FS,
    k: usize,
) -> Vec<(Vec<N>, C)>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let paths =
        Query::weighted(start.clone(), &mut successors).goal(&mut success).solutions().take(k);
    let found =
        unless_refused(paths.map(|path| path.map(|path| (path.states, path.cost))).collect());
    let mut paths =
        found.unwrap_or_else(|| plain_yen(start, &mut listed(successors), &mut success, k));
    paths.sort_by_key(|(path, cost)| (Sum::ZERO.plus(*cost), path.len()));
    paths
}

/// The paths that begin with all of `nodes`, and then take no step to one that is `barred`.
struct Class<N, C: Quantity> {
    /// Each with the cost of the path to it.
    nodes: Vec<(N, Sum<C>)>,
    barred: Vec<N>,
}

/// Lawler's method: the cheapest path of a class splits the rest of it into smaller classes.
#[cold]
#[track_caller]
fn plain_yen<N: Eq + Hash + Clone, C: Quantity>(
    start: &N,
    successors: Listing<N, C>,
    success: &mut dyn FnMut(&N) -> bool,
    k: usize,
) -> Vec<(Vec<N>, C)> {
    let mut cheapest_in = |class: Class<N, C>| {
        let ((fork, g), before) = class.nodes.split_last()?;
        let visited: HashSet<_> = class.nodes.iter().map(|(node, _)| node).collect();
        let onward: Listing<N, C> = &mut |from| {
            let is_free =
                |to: &N| !(visited.contains(to) || from == fork && class.barred.contains(to));
            successors(from).into_iter().filter(|(to, _)| is_free(to)).collect()
        };
        let mut search = PlainSearch::new(fork, *g);
        let goal = search.next_goal(onward, &mut zero, success)?;
        let with_cost = |node: N| {
            Some((search.labels[search.seen.find(&node)? as usize].g, node))
                .map(|(g, node)| (node, g))
        };
        let path: Vec<_> = before
            .iter()
            .cloned()
            .chain(search.path_to(goal).0.into_iter().filter_map(with_cost))
            .collect();
        Some((path, class))
    };
    let mut candidates = Vec::from_iter(cheapest_in(Class {
        nodes: vec![(start.clone(), Sum::ZERO)],
        barred: Vec::new(),
    }));
    let mut paths = Vec::new();
    while paths.len() < k
        && let Some(best) = (0..candidates.len())
            .min_by_key(|&index| candidates[index].0.last().map(|&(_, cost)| cost))
    {
        let (path, Class { nodes, mut barred }) = candidates.swap_remove(best);
        for length in (nodes.len()..path.len()).filter(|_| paths.len() + 1 < k) {
            barred.push(path[length].0.clone());
            candidates.extend(cheapest_in(Class {
                nodes: path[..length].to_vec(),
                barred: std::mem::take(&mut barred),
            }));
        }
        let cost = path[path.len() - 1].1.get();
        paths.push((path.into_iter().map(|(node, _)| node).collect(), cost));
    }
    paths
}
