//! A search that owns its space.

use super::answering::Answer;
use super::error::QueryError;
use super::posed::{Goal, HasGoal, Posed};
use super::source::Source;
use super::{PathIn, Query};
use crate::algorithms::best_first::AStar;
use crate::algorithms::depth_first::Buffering;
use crate::algorithms::recipe;
use crate::run::path::is_walkable;
use crate::run::{Engine, Subject, Tracked};
use crate::{Algorithm, Heuristic, Limits, Outcome, Path, SearchSpace, Workspace};
use std::convert::Infallible;
use std::fmt;
use std::sync::{Mutex, PoisonError};

impl<P: Source, G: HasGoal<P>, H: Heuristic<Posed<P, G>>> Query<P, G, H> {
    /// A search that owns all its parts, to be run a piece at a time. The query's limits hold for each
    /// run, beside the run's own.
    ///
    /// This compiles every algorithm, which takes seconds; [`Task::astar`] compiles one.
    pub fn into_task<'a>(
        self,
        algorithm: Algorithm,
    ) -> Task<'a, P::State, P::Action, P::Cost, P::Failure>
    where
        P: Source<State: Send, Space: SearchSpace<Action: Send>> + Send + 'a,
        G: Send + 'a,
        H: Heuristic<Posed<P, G>, Memo: Send> + Send + 'a,
    {
        let (space, starts, heuristic, limits) = self.into_parts();
        let search =
            Tracked::new(algorithm.engine(&space, &heuristic, Buffering, starts.collect()));
        let owner = Owner { space, heuristic, limits, search, was_paused: false, memory: None };
        Task(Mutex::new(Box::new(owner)))
    }
}

/// A search that owns its space, goal and heuristic, and is `Send` and `Sync`. Keep it in a
/// struct, and run it a little in each frame of a game. `'a` is what its closures borrow. To borrow a
/// map only while the search runs, use [`Query::resume_in`].
///
/// ```
/// use search_core::{Limits, Query, query::Task};
/// use std::sync::Arc;
///
/// struct Unit {
///     route: Task<'static, usize, (), u32>,
/// }
///
/// let tolls = Arc::new(vec![2; 1000]);
/// let onward = move |&town: &usize| tolls.get(town).map(|&toll| (town + 1, toll));
/// let query = Query::weighted(0, onward).goal(|&town| town == 700);
/// let mut unit = Unit { route: Task::astar(query) };
/// let frames = (1..).find(|_| unit.route.run(&Limits::none().nodes(100)).unwrap().solution.is_some());
/// assert_eq!(frames, Some(7));
/// ```
#[must_use]
pub struct Task<'a, State, Action, Cost, E = Infallible>(
    // The lock makes it `Sync`, whatever its closures are. No run takes it.
    Mutex<Box<dyn Resumable<State, Action, Cost, E> + Send + 'a>>,
);

impl<'a, State: Send + Sync + 'static, Action, Cost, E> Task<'a, State, Action, Cost, E> {
    /// A task that runs A*, or Dijkstra's algorithm if the query has no heuristic.
    pub fn astar<P, G, H>(query: Query<P, G, H>) -> Self
    where
        P: Source<State = State, Action = Action, Cost = Cost, Failure = E> + Send + 'a,
        P::Space: SearchSpace<State = State, Action: Send + Sync + 'static>,
        G: HasGoal<P> + Send + 'a,
        H: Heuristic<Posed<P, G>, Memo: Send + Sync + 'static> + Send + 'a,
    {
        Self(Mutex::new(Box::new(Owner::astar(query, Workspace::default()))))
    }

    /// Becomes the [A* task](Self::astar) of another query, with its own start and goal. If it was
    /// one before, it keeps its memory.
    ///
    /// ```
    /// use search_core::{Limits, Query, query::Task};
    ///
    /// let walk = |from, to| Query::unweighted(from, |&n: &i32| [n - 1, n + 1]).goal(move |&n| n == to);
    /// let mut task = Task::astar(walk(0, 500));
    /// task.run(&Limits::none().nodes(100))?;
    /// task.restart(walk(40, 30));
    /// assert_eq!(task.run(&Limits::none())?.cost(), Some(10));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn restart<P, G, H>(&mut self, query: Query<P, G, H>)
    where
        P: Source<State = State, Action = Action, Cost = Cost, Failure = E> + Send + 'a,
        P::Space: SearchSpace<State = State, Action: Send + Sync + 'static>,
        G: HasGoal<P> + Send + 'a,
        H: Heuristic<Posed<P, G>, Memo: Send + Sync + 'static> + Send + 'a,
    {
        let owner = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        *owner = Box::new(Owner::astar(query, owner.take_memory()));
    }
}

impl<State, Action, Cost, E> Task<'_, State, Action, Cost, E> {
    /// Searches until the end or a limit, and goes on from there the next time. Once the successors
    /// have failed, every further run is [`Error::Abandoned`](crate::Error::Abandoned).
    ///
    /// After a pause it walks its path once more. If that is gone or has another cost, the answer is
    /// [`Error::SpaceChanged`](crate::Error::SpaceChanged).
    pub fn run(&mut self, limits: &Limits) -> Result<Outcome<State, Action, Cost>, QueryError<E>> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).run(limits)
    }

    /// The path to the state with the lowest estimate, as in [`Search::most_promising`](crate::Search::most_promising).
    /// It is `None` if that path no longer holds.
    pub fn most_promising(&self) -> Option<Path<State, Action, Cost>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).most_promising()
    }
}

impl<State, Action, Cost, E> fmt::Debug for Task<'_, State, Action, Cost, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Task").finish_non_exhaustive()
    }
}

trait Resumable<State, Action, Cost, E> {
    fn run(&mut self, limits: &Limits) -> Result<Outcome<State, Action, Cost>, QueryError<E>>;
    fn most_promising(&self) -> Option<Path<State, Action, Cost>>;
    fn take_memory(&mut self) -> Workspace;
}

struct Owner<S: SearchSpace, H, E> {
    space: S,
    heuristic: H,
    limits: Limits,
    search: Tracked<S, E>,
    was_paused: bool,
    /// If it can hand its memory on: the workspace that it came from, and how to move it there.
    memory: Option<(Workspace, Vacate<S, E>)>,
}

type Vacate<S, E> = fn(&mut Tracked<S, E>, &S, &mut Workspace);

impl<P, G: Goal<P>, H> Owner<Posed<P, G>, H, AStar<Posed<P, G>, H::Memo>>
where
    P: Source<State: Send + Sync + 'static, Space: SearchSpace<Action: Send + Sync + 'static>>,
    H: Heuristic<Posed<P, G>, Memo: Send + Sync + 'static>,
{
    fn astar(query: Query<P, G, H>, mut workspace: Workspace) -> Self {
        let (space, starts, heuristic, limits) = query.into_parts();
        workspace.shrink_to(&limits);
        let search = workspace.lend(recipe::astar().graph(), &space, starts);
        let vacate: Vacate<_, _> = |search, space, workspace| {
            workspace.keep(std::mem::replace(search, Tracked::new(AStar::astar(space, None))));
        };
        Self {
            space,
            heuristic,
            limits,
            search,
            was_paused: false,
            memory: Some((workspace, vacate)),
        }
    }
}

impl<P: Source, G: Goal<P>, H: Heuristic<Posed<P, G>>, E: Engine<Posed<P, G>, H>>
    Resumable<P::State, P::Action, P::Cost, P::Failure> for Owner<Posed<P, G>, H, E>
{
    fn run(&mut self, limits: &Limits) -> Answer<P> {
        let Self { space, heuristic, search, was_paused, .. } = self;
        let limits = self.limits.and::<<P::Space as SearchSpace>::Cost>(limits);
        let mut result = search.run(&Subject::new(space, heuristic), &limits, &mut ());
        if P::SEEKS_NEAREST && result.as_ref().is_ok_and(|outcome| !outcome.status.is_paused()) {
            result = space.with_nearest_of(&search.engine, result, heuristic, &limits);
        }
        space.answer(if std::mem::replace(was_paused, true) {
            space.confirmed(result)
        } else {
            result
        })
    }

    fn most_promising(&self) -> Option<PathIn<P>> {
        let path = self.search.engine.most_promising(&self.space, &self.heuristic)?;
        let generated = self.search.tracker.work.stats.generated;
        is_walkable(&self.space, &path, generated).then(|| P::shown_path(path))
    }

    fn take_memory(&mut self) -> Workspace {
        let Some((mut workspace, vacate)) = self.memory.take() else { return Workspace::default() };
        vacate(&mut self.search, &self.space, &mut workspace);
        workspace
    }
}
