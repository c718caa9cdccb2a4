//! A best-first search on a borrowed space.

use super::Workspace;
use super::driver::Driver;
use crate::closed::ClosedSet;
use crate::engine::search::Detached;
use crate::frontier::Frontier;
use crate::{Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace};
use std::fmt;

/// A search that [`BestFirst`](crate::BestFirst) has set up. Run it through [`Search`].
#[must_use]
pub struct BestFirstSearch<'a, S: SearchSpace, H: Heuristic<S>, F, C> {
    pub(super) space: &'a S,
    pub(crate) driver: Driver<S, H, F, C>,
}

impl<S, H, F, C> BestFirstSearch<'_, S, H, F, C>
where
    S: SearchSpace,
    H: Heuristic<S>,
    F: Frontier,
    C: ClosedSet<S>,
{
    /// Every state kept so far, with the cost of the best path known to it.
    pub fn reached(&self) -> impl Iterator<Item = (&S::State, S::Cost)> {
        let graph = &self.driver.engine.graph;
        (0..graph.nodes.len()).map(|node| (graph.state(node), graph.nodes.g(node).to_cost()))
    }

    /// The cost of the best path known to `state`.
    pub fn cost_to(&self, state: &S::State) -> Option<S::Cost> {
        let graph = &self.driver.engine.graph;
        graph.find(self.space, state).map(|node| graph.nodes.g(node).to_cost())
    }

    /// The best path known to `state`.
    pub fn path_to(&self, state: &S::State) -> Option<PathOf<S>> {
        let graph = &self.driver.engine.graph;
        graph.path_to(self.space, graph.find(self.space, state)?).ok()
    }

    /// Ends the search and keeps its memory for [another](crate::BestFirst::starts_in).
    pub fn into_workspace(mut self) -> Workspace<S::Action, S::Cost, H::Memo, F, C> {
        let budget = std::mem::take(&mut self.driver.tracker.work.budget);
        self.driver.engine.graph.into_workspace(budget)
    }
}

impl<S, H, F, C> Search<S> for BestFirstSearch<'_, S, H, F, C>
where
    S: SearchSpace,
    H: Heuristic<S>,
    F: Frontier,
    C: ClosedSet<S>,
{
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.driver.run(self.space, limits, observer)
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        self.driver.most_promising(self.space)
    }
}

impl<S: SearchSpace, H: Heuristic<S>, F, C> fmt::Debug for BestFirstSearch<'_, S, H, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BestFirstSearch").field(&self.driver.tracker).finish()
    }
}
