//! A query in the memory of an earlier one.

use super::Query;
use super::posed::{Answer, HasGoal, Posed};
use super::source::Source;
use crate::algorithms::recipe::{self, BestFirstRecipe};
use crate::frontier::Frontier;
use crate::{Heuristic, SearchSpace, Workspace};
use std::fmt;

impl<P: Source, G, H> Query<P, G, H> {
    /// Searches in the memory of earlier queries, and leaves it for the next. The algorithm is named
    /// after this; [`Workspace`] has an example.
    pub fn in_workspace(self, workspace: &mut Workspace) -> InWorkspace<'_, P, G, H> {
        InWorkspace { query: self, workspace }
    }
}

/// What [`Query::in_workspace`] returns.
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
        self.best_first(recipe::astar())
    }

    /// As [`Query::dijkstra`].
    pub fn dijkstra(self) -> Answer<P> {
        self.query.unguided().in_workspace(self.workspace).astar()
    }

    /// As [`Query::bfs`].
    pub fn bfs(self) -> Answer<P> {
        self.query.unguided().in_workspace(self.workspace).best_first(recipe::bfs())
    }

    /// As [`Query::dfs`].
    pub fn dfs(self) -> Answer<P> {
        self.query.unguided().in_workspace(self.workspace).best_first(recipe::dfs())
    }

    fn best_first(
        self,
        recipe: BestFirstRecipe<impl Frontier + Send + Sync + 'static>,
    ) -> Answer<P> {
        let (space, starts, heuristic, limits) = self.query.into_parts();
        if limits.memory.is_some_and(|limit| self.workspace.bytes() > limit) {
            *self.workspace = Workspace::default();
        }
        let mut search = self.workspace.lend(recipe.graph(), &space, starts);
        let result = search.finish(&space, &heuristic, &limits);
        self.workspace.keep(search);
        space.answer(result)
    }
}

impl<P: Source, G, H> fmt::Debug for InWorkspace<'_, P, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("InWorkspace").field(&self.query).field(self.workspace).finish()
    }
}
