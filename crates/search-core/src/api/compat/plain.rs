//! A plain A* in the cost's own arithmetic, for the costs that a [`Query`](crate::Query) refuses.

use super::seen::Seen;
use crate::cost::{Arithmetic, Coded, Cost, Quantity};
use crate::frontier::NodeId;
use crate::query::QueryError;
use crate::{Error, Outcome, Status};
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::hash::Hash;

/// What a query gave, or `None` if it has refused a cost.
#[inline]
#[track_caller]
pub(super) fn unless_refused<T>(answer: Result<T, QueryError>) -> Option<T> {
    match answer {
        Ok(value) => Some(value),
        Err(QueryError::Search(
            Error::InvalidCost | Error::InvalidEstimate | Error::CostOverflow,
        )) => None,
        Err(error) => panic!("the search failed: {error}"),
    }
}

/// The path and its cost, or `None` only if it is proved that there is none.
#[inline]
#[track_caller]
pub(super) fn solution<N, A, C>(outcome: Outcome<N, A, C>) -> Option<(Vec<N>, C)> {
    if let Status::Stopped(reason) = outcome.status {
        panic!("the search failed: {reason}");
    }
    outcome.solution.map(|path| (path.states, path.cost))
}

/// A sum in an order that has NaN last, but for an overflow.
#[derive(Clone, Copy)]
pub(super) struct Sum<C: Quantity>(Option<Coded<C>>);

impl<C: Quantity> Sum<C> {
    pub const ZERO: Self = Self(Some(Coded::ZERO));

    #[inline]
    pub fn plus(self, cost: C) -> Self {
        Self(self.0.and_then(|sum| sum.checked_sum(Coded::new(cost))))
    }

    #[track_caller]
    pub fn get(self) -> C {
        self.0.unwrap_or_else(|| panic!("the search failed: {}", Error::CostOverflow)).get()
    }
}

impl<C: Quantity> Ord for Sum<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |sum: &Self| sum.0.map_or(2, |sum| u8::from(sum.to_f64().is_nan()));
        let compared = self.0.zip(other.0).and_then(|(a, b)| a.partial_cmp(&b));
        compared.unwrap_or_else(|| rank(self).cmp(&rank(other)))
    }
}

impl<C: Quantity> PartialOrd for Sum<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Quantity> PartialEq for Sum<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Quantity> Eq for Sum<C> {}

#[derive(Clone, Copy)]
pub(super) struct Label<C: Quantity> {
    pub parent: Option<NodeId>,
    pub g: Sum<C>,
    is_open: bool,
}

/// The closures are called through pointers, so that they add little to a user's build.
pub(super) type Listing<'a, N, C> = &'a mut dyn FnMut(&N) -> Vec<(N, C)>;

pub(super) fn listed<N, C, I: IntoIterator<Item = (N, C)>>(
    mut successors: impl FnMut(&N) -> I,
) -> impl FnMut(&N) -> Vec<(N, C)> {
    move |node| successors(node).into_iter().collect()
}

pub(super) fn zero<N, C: Quantity>(_: &N) -> C {
    Sum::ZERO.get()
}

#[derive(Clone)]
pub(super) struct PlainSearch<N, C: Quantity> {
    pub seen: Seen<N>,
    pub labels: Vec<Label<C>>,
    frontier: BinaryHeap<Reverse<(Sum<C>, NodeId)>>,
}

impl<N: Clone + Eq + Hash, C: Quantity> PlainSearch<N, C> {
    pub fn new(start: &N, g: Sum<C>) -> Self {
        let mut seen = Seen::new();
        seen.insert(start.clone());
        let labels = vec![Label { parent: None, g, is_open: true }];
        Self { seen, labels, frontier: BinaryHeap::from([Reverse((g, 0))]) }
    }

    /// Returns the best open node, with its f.
    pub fn pop(&mut self) -> Option<(NodeId, Sum<C>)> {
        loop {
            let Reverse((f, node)) = self.frontier.pop()?;
            if std::mem::take(&mut self.labels[node as usize].is_open) {
                return Some((node, f));
            }
        }
    }

    /// A path that overflows comes last, and is a panic only if its cost is asked for.
    #[track_caller]
    pub fn expand(
        &mut self,
        parent: NodeId,
        steps: impl IntoIterator<Item = (N, C)>,
        mut heuristic: impl FnMut(&N) -> C,
    ) {
        let parent_g = Sum::ZERO.plus(self.labels[parent as usize].g.get());
        for (node, cost) in steps.into_iter().filter(|(_, cost)| !cost.to_number().is_wall()) {
            let label = Label { parent: Some(parent), g: parent_g.plus(cost), is_open: true };
            let (node, is_new) = self.seen.insert(node);
            if is_new {
                self.labels.push(label);
            } else if label.g < self.labels[node as usize].g {
                self.labels[node as usize] = label;
            } else {
                continue;
            }
            self.frontier.push(Reverse((label.g.plus(heuristic(self.seen.get(node))), node)));
        }
    }

    /// Goes on to the next goal, which it does not expand.
    #[cold]
    #[track_caller]
    pub fn next_goal(
        &mut self,
        successors: Listing<N, C>,
        heuristic: &mut dyn FnMut(&N) -> C,
        success: &mut dyn FnMut(&N) -> bool,
    ) -> Option<NodeId> {
        loop {
            let (node, _) = self.pop()?;
            if success(self.seen.get(node)) {
                return Some(node);
            }
            self.expand(node, successors(self.seen.get(node)), &mut *heuristic);
        }
    }

    #[track_caller]
    pub fn path_to(&self, node: NodeId) -> (Vec<N>, C) {
        (
            self.seen.path_to(node, |node| self.labels[node].parent),
            self.labels[node as usize].g.get(),
        )
    }
}

#[cold]
#[track_caller]
pub(super) fn plain_astar<N: Clone + Eq + Hash, C: Quantity>(
    start: &N,
    successors: Listing<N, C>,
    heuristic: &mut dyn FnMut(&N) -> C,
    success: &mut dyn FnMut(&N) -> bool,
) -> Option<(Vec<N>, C)> {
    let mut search = PlainSearch::new(start, Sum::ZERO);
    let goal = search.next_goal(successors, heuristic, success)?;
    Some(search.path_to(goal))
}
