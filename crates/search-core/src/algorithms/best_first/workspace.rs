//! The memory that one search hands to the next.
//!
//! A paused query lives here without its closures. Its graph and tracker move into the same types over
//! a space with no actions, and back when the next query comes. So it borrows nothing.

use super::closed::{ClosedSet, Compact};
use super::engine::BestFirstEngine;
use super::frontier::Frontier;
use super::graph::Graph;
use crate::run::Tracked;
use crate::space::shape::{Like, ShapeOf};
use crate::{Limits, SearchSpace};
use std::any::Any;
use std::fmt;

/// Emptying takes time in proportion to the memory. So that is let go after a search that has stored
/// less than one in so many of the nodes that it has room for, unless they are few.
const MOST_OVERSIZE: u32 = 256;
const FEW_NODES: u32 = 1 << 16;

/// The memory of a finished best-first search, emptied for the next one. Many searches in a row then
/// allocate once, and find their memory in the cache.
///
/// The next search may have another space and heuristic. If its types differ too, it starts afresh.
///
/// ```
/// use search_core::{Query, Workspace};
///
/// let mut workspace = Workspace::default();
/// for goal in [30, 10, 20] {
///     let query = Query::unweighted(0, |&n| [n - 1, n + 1]).goal(|&n| n == goal);
///     assert_eq!(query.in_workspace(&mut workspace).bfs()?.cost(), Some(goal as u32));
/// }
/// # Ok::<(), search_core::query::QueryError>(())
/// ```
///
/// It can also hold a [paused query](crate::Query::resume_in). A builder takes one in [`starts_in`](crate::BestFirst::starts_in).
#[derive(Default)]
pub struct Workspace {
    /// A frontier, a closed set and nodes.
    arrays: Option<Box<dyn Any + Send + Sync>>,
    /// Or else a paused search with its question, and whether that is to go on.
    paused: Option<(Box<dyn Any + Send + Sync>, bool)>,
    bytes: usize,
    most_nodes: u32,
}

/// A search in a workspace's memory.
type Lodger<S, Memo, F, C> = Tracked<S, BestFirstEngine<S, Memo, F, C>>;

/// One with the default closed set.
pub(crate) type Parked<S, Memo, F> = Lodger<S, Memo, F, Compact<<S as SearchSpace>::State>>;

/// What can be compared of two queries: the starts, and whether there is a rule of dominance.
type Question<State> = (Vec<State>, bool);

/// The same search, as one of another space with the same types.
pub(crate) fn moved<S: SearchSpace, T: Like<S>, Memo, F>(
    Tracked { engine, tracker, audit }: Parked<S, Memo, F>,
) -> Parked<T, Memo, F> {
    Tracked { engine: engine.moved(), tracker: tracker.moved(), audit }
}

impl Workspace {
    /// Gives up the [paused query](crate::Query::resume_in) that it holds, if any, and keeps the memory.
    pub fn restart(&mut self) {
        if let Some((_, goes_on)) = &mut self.paused {
            *goes_on = false;
        }
    }

    /// Lets go of memory that a search within `limits` could not have.
    pub(crate) fn shrink_to(&mut self, limits: &Limits) {
        if limits.memory.is_some_and(|limit| self.bytes > limit) {
            *self = Self::default();
        }
    }

    pub(crate) fn pause<S, Memo, F>(
        &mut self,
        search: Parked<S, Memo, F>,
        question: Question<S::State>,
    ) where
        S: SearchSpace<State: Send + Sync + 'static, Action: Send + Sync + 'static>,
        Memo: Send + Sync + 'static,
        F: Send + Sync + 'static,
    {
        self.bytes = search.tracker.work.budget.used();
        self.paused = Some((Box::new((moved::<S, ShapeOf<S>, _, _>(search), question)), true));
    }

    /// The paused search, if it is of these types and this `question`, and is to go on.
    pub(crate) fn take_paused<S, Memo, F>(
        &mut self,
        question: &Question<S::State>,
    ) -> Option<Parked<S, Memo, F>>
    where
        S: SearchSpace<State: Send + Sync + 'static, Action: Send + Sync + 'static>,
        Memo: Send + Sync + 'static,
        F: Frontier + Send + Sync + 'static,
    {
        let (paused, goes_on) = self.paused.take()?;
        let (search, its_question) =
            *paused.downcast::<(Parked<ShapeOf<S>, Memo, F>, Question<S::State>)>().ok()?;
        if goes_on && its_question == *question {
            return Some(moved(search));
        }
        self.keep(search);
        None
    }

    /// Begins a search of an empty `graph` in this memory, if that is of the same types.
    pub(crate) fn lend<S, Memo: 'static, F: Frontier + 'static, C: ClosedSet<S> + 'static>(
        &mut self,
        mut graph: Graph<S, Memo, F, C>,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Lodger<S, Memo, F, C>
    where
        S: SearchSpace<Action: 'static>,
    {
        match self.arrays.take().and_then(|arrays| arrays.downcast().ok()) {
            Some(arrays) => (graph.frontier, graph.closed, graph.nodes) = *arrays,
            None => *self = Self::default(),
        }
        let mut search = Tracked::new(BestFirstEngine::new(graph.starting_from(space, starts)));
        search.tracker.work.budget.set_used(self.bytes);
        search
    }

    /// Takes over the memory of a search.
    pub(crate) fn keep<S, Memo, F, C>(&mut self, search: Lodger<S, Memo, F, C>)
    where
        S: SearchSpace<Action: Send + Sync + 'static>,
        Memo: Send + Sync + 'static,
        F: Frontier + Send + Sync + 'static,
        C: ClosedSet<S> + Send + Sync + 'static,
    {
        let (graph, budget) = (search.engine.graph, search.tracker.work.budget);
        if self.most_nodes > FEW_NODES && graph.nodes.len() < self.most_nodes / MOST_OVERSIZE {
            return *self = Self::default();
        }
        self.most_nodes = self.most_nodes.max(graph.nodes.len());
        self.bytes = budget.used() - graph.bytes_beside_arrays();
        let Graph { mut frontier, mut closed, mut nodes, .. } = graph;
        frontier.clear();
        closed.clear();
        nodes.clear();
        self.arrays = Some(Box::new((frontier, closed, nodes)));
    }
}

impl fmt::Debug for Workspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workspace").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}
