//! A search that owns its space.

use super::error::QueryError;
use super::posed::{Answer, Goal, HasGoal, Posed};
use super::source::Source;
use super::{PathIn, Query};
use crate::algorithms::depth_first::Buffering;
use crate::run::{Engine, Subject, Tracked};
use crate::{Algorithm, Heuristic, Limits, Outcome, Path, SearchSpace};
use std::convert::Infallible;
use std::fmt;

impl<P: Source, G: HasGoal<P>, H: Heuristic<Posed<P, G>>> Query<P, G, H> {
    /// A search that owns all its parts, to be run a piece at a time. The query's limits hold for each
    /// run, beside the run's own.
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
        Task(Box::new(Owner { space, heuristic, limits, search }))
    }
}

/// A search that owns its space, goal and heuristic, and can move to another thread. Keep it in a
/// struct, and run it a little in each frame of a game. `'a` is what its closures borrow.
///
/// ```
/// use search_core::{Algorithm, Limits, Query, query::Task};
/// use std::sync::Arc;
///
/// struct Unit {
///     route: Task<'static, usize, (), u32>,
/// }
///
/// let tolls = Arc::new(vec![2; 1000]);
/// let onward = move |&town: &usize| tolls.get(town).map(|&toll| (town + 1, toll));
/// let query = Query::weighted(0, onward).goal(|&town| town == 700);
/// let mut unit = Unit { route: query.into_task(Algorithm::AStar) };
/// let frames = (1..).find(|_| unit.route.run(&Limits::none().nodes(100)).unwrap().solution.is_some());
/// assert_eq!(frames, Some(7));
/// ```
#[must_use]
pub struct Task<'a, State, Action, Cost, E = Infallible>(
    Box<dyn Resumable<State, Action, Cost, E> + Send + 'a>,
);

impl<State, Action, Cost, E> Task<'_, State, Action, Cost, E> {
    /// Searches until the end or a limit, and goes on from there the next time. Once the successors
    /// have failed, every further run is [`Error::Abandoned`](crate::Error::Abandoned).
    pub fn run(&mut self, limits: &Limits) -> Result<Outcome<State, Action, Cost>, QueryError<E>> {
        self.0.run(limits)
    }

    /// The path to the state with the lowest estimate, as in [`Search::most_promising`](crate::Search::most_promising).
    pub fn most_promising(&self) -> Option<Path<State, Action, Cost>> {
        self.0.most_promising()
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
}

struct Owner<S: SearchSpace, H, E> {
    space: S,
    heuristic: H,
    limits: Limits,
    search: Tracked<S, E>,
}

impl<P: Source, G: Goal<P>, H: Heuristic<Posed<P, G>>, E: Engine<Posed<P, G>, H>>
    Resumable<P::State, P::Action, P::Cost, P::Failure> for Owner<Posed<P, G>, H, E>
{
    fn run(&mut self, limits: &Limits) -> Answer<P> {
        let limits = self.limits.and::<<P::Space as SearchSpace>::Cost>(limits);
        self.space.answer(self.search.run(
            &Subject::new(&self.space, &self.heuristic),
            &limits,
            &mut (),
        ))
    }

    fn most_promising(&self) -> Option<PathIn<P>> {
        self.search.engine.most_promising(&self.space, &self.heuristic).map(P::shown_path)
    }
}
