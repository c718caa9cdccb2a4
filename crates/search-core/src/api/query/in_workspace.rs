//! A query in the memory of an earlier one, and one that goes on with an earlier one.

use super::Query;
use super::answering::Answer;
use super::posed::{HasGoal, Posed};
use super::source::Source;
use crate::algorithms::recipe::{self, BestFirstRecipe};
use crate::frontier::Frontier;
use crate::heuristic::Zero;
use crate::space::dominance::exists;
use crate::{Heuristic, Limits, SearchSpace, Workspace};
use std::fmt;

impl<P: Source, G, H> Query<P, G, H> {
    /// Searches in the memory of earlier queries, and leaves it for the next. The algorithm is named
    /// after this; [`Workspace`] has an example.
    pub fn in_workspace(self, workspace: &mut Workspace) -> InWorkspace<'_, P, G, H> {
        workspace.restart();
        self.resume_in(workspace)
    }

    /// Like [`in_workspace`](Self::in_workspace), but if a limit has paused a search from the same
    /// starts there, it goes on with that. So a search can last many frames of a game, and borrow
    /// the map anew in each. For another goal, call [`Workspace::restart`] first.
    ///
    /// If the path that it then finds has changed meanwhile, that is
    /// [`Error::SpaceChanged`](crate::Error::SpaceChanged), and the next query begins anew.
    ///
    /// ```
    /// use search_core::{Limits, Query, Workspace};
    ///
    /// let (tolls, mut workspace) = (vec![2; 1000], Workspace::default());
    /// let frames = (1..).find(|_| {
    ///     let query = Query::weighted(0, |&town: &usize| [(town + 1, tolls[town])]).goal(|&town| town == 700);
    ///     let outcome = query.within(&Limits::none().nodes(100)).resume_in(&mut workspace).astar();
    ///     outcome.unwrap().solution.is_some()
    /// });
    /// assert_eq!(frames, Some(7));
    /// ```
    pub fn resume_in(self, workspace: &mut Workspace) -> InWorkspace<'_, P, G, H> {
        InWorkspace { query: self, workspace }
    }
}

/// What [`Query::in_workspace`] and [`Query::resume_in`] return.
#[must_use = "a query does nothing until an algorithm is named"]
pub struct InWorkspace<'w, P: Source, G, H> {
    query: Query<P, G, H>,
    workspace: &'w mut Workspace,
}

impl<P, G: HasGoal<P>, H> InWorkspace<'_, P, G, H>
where
    P: Source<State: Send + Sync + 'static, Space: SearchSpace<Action: Send + Sync + 'static>>,
    H: Heuristic<Posed<P, G>, Memo: Send + Sync + 'static>,
{
    /// As [`Query::astar`].
    pub fn astar(self) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.query.into_parts();
        Self::run(
            self.workspace,
            recipe::astar(),
            (&space, starts),
            (&heuristic, &heuristic),
            &limits,
        )
    }

    /// As [`Query::dijkstra`].
    pub fn dijkstra(self) -> Answer<P> {
        self.unguided(recipe::astar())
    }

    /// As [`Query::bfs`].
    pub fn bfs(self) -> Answer<P> {
        self.unguided(recipe::bfs())
    }

    /// As [`Query::dfs`].
    pub fn dfs(self) -> Answer<P> {
        self.unguided(recipe::dfs())
    }

    fn unguided(self, recipe: BestFirstRecipe<impl Frontier + Send + Sync + 'static>) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.query.into_parts();
        Self::run(self.workspace, recipe, (&space, starts), (&Zero, &heuristic), &limits)
    }

    /// The search follows the `guide`, and the `heuristic` says which state is nearest.
    fn run(
        workspace: &mut Workspace,
        recipe: BestFirstRecipe<impl Frontier + Send + Sync + 'static>,
        (space, starts): (&Posed<P, G>, impl Iterator<Item = P::State>),
        (guide, heuristic): (&impl Heuristic<Posed<P, G>, Memo: Send + Sync + 'static>, &H),
        limits: &Limits,
    ) -> Answer<P> {
        let question = (starts.collect::<Vec<_>>(), exists(&space.dominance()));
        let paused = workspace.take_paused(&question);
        let was_paused = paused.is_some();
        let mut search = paused.unwrap_or_else(|| {
            workspace.shrink_to(limits);
            workspace.lend(recipe.graph(), space, question.0.iter().cloned())
        });
        let mut result = search.finish(space, guide, limits);
        if result.as_ref().is_ok_and(|outcome| outcome.status.is_paused()) && !space.has_failed() {
            workspace.pause(search, question);
            return space.answer(result);
        }
        if P::SEEKS_NEAREST {
            let estimate = &|state: &P::State| heuristic.value(&heuristic.init(state));
            let kept = |_| search.engine.nearest(space, estimate);
            result = space.with_nearest(result, heuristic, limits, kept);
        }
        workspace.keep(search);
        space.answer(if was_paused { space.confirmed(result) } else { result })
    }
}

impl<P: Source, G, H> fmt::Debug for InWorkspace<'_, P, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("InWorkspace").field(&self.query).field(self.workspace).finish()
    }
}
