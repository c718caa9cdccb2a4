//! The distances to all states.

use crate::algorithms::lists::Explorer;
use crate::frontier::NodeId;
use crate::heuristic::Zero;
use crate::run::{Halt, Total};
use crate::{Error, Limits, PathOf, SearchSpace, StopReason};
use std::fmt;

/// The cheapest cost from the nearest start to every reachable state. Goals play no part.
///
/// ```
/// use search_core::{Limits, distances, from_fn};
///
/// let clock = from_fn(|&hour: &u8| [((hour + 5) % 12, 1u32)], |_| false);
/// let table = distances(&clock, [0], &Limits::none())?;
/// assert_eq!((table.iter().count(), table.get(&1)), (12, Some(5)));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn distances<'a, S: SearchSpace>(
    space: &'a S,
    starts: impl IntoIterator<Item = S::State>,
    limits: &Limits,
) -> Result<Distances<'a, S>, Error> {
    let (mut explorer, mut radius) =
        (Explorer::cheapest_first(space, &Zero, starts, limits), Total::ZERO);
    let stopped = loop {
        match explorer.next(space, &Zero) {
            Ok(Some(node)) => radius = node.g,
            Ok(None) => break explorer.work.left_out.is_over_max_cost.then_some(StopReason::Cost),
            Err(Halt::Stop(reason)) => break Some(reason),
            Err(Halt::Fault(error)) => return Err(error),
        }
    };
    Ok(Distances { space, explorer, radius, stopped })
}

/// The result of [`distances`]. After a limit it holds only the states whose distance is certain.
pub struct Distances<'a, S: SearchSpace> {
    space: &'a S,
    explorer: Explorer<S, ()>,
    /// No distance up to this can still fall.
    radius: Total<S::Cost>,
    stopped: Option<StopReason>,
}

impl<S: SearchSpace> Distances<'_, S> {
    /// The limit that cut the table short, or `None` if it is complete.
    pub fn stopped(&self) -> Option<StopReason> {
        self.stopped
    }

    /// The distance to `state`.
    pub fn get(&self, state: &S::State) -> Option<S::Cost> {
        self.distance(self.explorer.graph.find(self.space, state)?)
    }

    /// A cheapest path to `state`.
    pub fn path_to(&self, state: &S::State) -> Option<PathOf<S>> {
        let node = self.explorer.graph.find(self.space, state)?;
        self.distance(node).and_then(|_| self.explorer.graph.path_to(self.space, node).ok())
    }

    /// Each state with its distance, in order of discovery.
    pub fn iter(&self) -> impl Iterator<Item = (&S::State, S::Cost)> {
        let graph = &self.explorer.graph;
        (0..graph.nodes.len()).filter_map(|node| Some((graph.state(node), self.distance(node)?)))
    }

    fn distance(&self, node: NodeId) -> Option<S::Cost> {
        Some(self.explorer.graph.nodes.g(node)).filter(|&g| g <= self.radius).map(Total::to_cost)
    }
}

impl<S: SearchSpace> fmt::Debug for Distances<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Distances").field("radius", &self.radius))
            .field("stopped", &self.stopped)
            .finish_non_exhaustive()
    }
}
