//! The searches without a goal.

use super::or_fail;
use crate::Query;
use crate::best_first::rules::{BfsSurvey, Preorder};
use crate::cost::Quantity;
use crate::frontier::{Fifo, Lifo};
use crate::query::Reachable;
use crate::query::steps::{Steps, Successors, Unweighted, Weighted};
use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::iter::FusedIterator;

/// For each reachable node but `start`, its parent on a cheapest path and that path's cost.
/// [`build_path`] reads the paths from it.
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
#[track_caller]
pub fn dijkstra_partial<N, C, FN, IN, FS>(
    start: &N,
    successors: FN,
    mut stop: FS,
) -> (HashMap<N, (N, C)>, Option<N>)
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
    FS: FnMut(&N) -> bool,
{
    let mut reach = Query::weighted(start.clone(), successors).reachable();
    let last = loop {
        match or_fail(reach.next_node()) {
            Some(node) if !stop(reach.state(node)) => {}
            last => break last.map(|node| reach.state(node).clone()),
        }
    };
    let (nodes, count) = reach.visited();
    let mut parents = HashMap::with_capacity(count - 1);
    for node in nodes {
        if let Some(parent) = reach.parent(node) {
            parents.insert(reach.state(node).clone(), (parent.clone(), reach.cost(node)));
        }
    }
    (parents, last)
}

/// The path to `target` from its farthest ancestor in `parents`. It panics if they form a loop.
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

macro_rules! unweighted_reach {
    ($(#[$doc:meta])* $function:ident -> $name:ident: $frontier:ty, $rules:ident) => {
        $(#[$doc])*
        pub fn $function<N, FN, IN>(start: N, successors: FN) -> $name<N, FN>
        where
            N: Eq + Hash + Clone,
            FN: FnMut(&N) -> IN,
            IN: IntoIterator<Item = N>,
        {
            $name(Reachable::new(Query::unweighted(start, successors), $rules))
        }

        #[doc = concat!("The iterator of [`", stringify!($function), "`].")]
        #[derive(Clone)]
        #[must_use]
        pub struct $name<N: Eq + Hash + Clone, FN>(Reachable<Steps<N, Unweighted<FN>>, $frontier, $rules>)
        where
            Unweighted<FN>: Successors<N>;

        impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> $name<N, FN> {
            /// How many nodes are already known to come.
            pub fn remaining_nodes_low_bound(&self) -> usize {
                self.0.known_ahead()
            }
        }

        impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> Iterator for $name<N, FN> {
            type Item = N;

            #[inline]
            fn next(&mut self) -> Option<N> {
                or_fail(self.0.next_node()).map(|node| self.0.state(node).clone())
            }
        }

        impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> FusedIterator for $name<N, FN> {}

        impl<N: Eq + Hash + Clone, FN: FnMut(&N) -> IN, IN: IntoIterator<Item = N>> fmt::Debug for $name<N, FN> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

unweighted_reach!(
    /// Every reachable node, lazily and breadth first, beginning with `start`.
    bfs_reach -> BfsReachable: Fifo, BfsSurvey
);
unweighted_reach!(
    /// Every reachable node, lazily and in the order of a recursion, beginning with `start`.
    dfs_reach -> DfsReachable: Lifo, Preorder
);

/// Every reachable node, lazily and cheapest first, beginning with `start`.
pub fn dijkstra_reach<N, C, FN, IN>(start: &N, successors: FN) -> DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    DijkstraReachable(Query::weighted(start.clone(), successors).reachable())
}

/// The iterator of [`dijkstra_reach`].
#[derive(Clone)]
#[must_use]
pub struct DijkstraReachable<N: Eq + Hash + Clone, C: Quantity, FN>(
    Reachable<Steps<N, Weighted<FN>>>,
)
where
    Weighted<FN>: Successors<N, Cost = C>;

/// A node that [`dijkstra_reach`] has come to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DijkstraReachableItem<N, C> {
    /// The node.
    pub node: N,
    /// The node before it on a cheapest path; `None` for the start.
    pub parent: Option<N>,
    /// That path's cost.
    pub total_cost: C,
}

impl<N, C, FN, IN> Iterator for DijkstraReachable<N, C, FN>
where
    N: Eq + Hash + Clone,
    C: Quantity,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = (N, C)>,
{
    type Item = DijkstraReachableItem<N, C>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let node = or_fail(self.0.next_node())?;
        let (parent, total_cost) = (self.0.parent(node).cloned(), self.0.cost(node));
        Some(DijkstraReachableItem { node: self.0.state(node).clone(), parent, total_cost })
    }
}

impl<N: Eq + Hash + Clone, C: Quantity, FN> fmt::Debug for DijkstraReachable<N, C, FN>
where
    Weighted<FN>: Successors<N, Cost = C>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
