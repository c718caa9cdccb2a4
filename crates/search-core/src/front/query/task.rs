//! A search that owns its space.

use super::posed::{Goal, Posed, Source};
use super::{Answer, QueryError};
use crate::best_first::Workspace;
use crate::best_first::driver::Driver;
use crate::best_first::rules::Rules;
use crate::closed::Compact;
use crate::depth_first::deepening::Deepening;
use crate::depth_first::eager::EagerWalk;
use crate::depth_first::filter::Filter;
use crate::depth_first::schedule::Schedule;
use crate::duplicates::{Branch, DuplicatePolicy, TranspositionTable};
use crate::engine::search::Detached;
use crate::engines::auto;
use crate::engines::beams::Improver;
use crate::frontier::{Beam, Buckets, Fifo, Frontier, Lifo};
use crate::heuristic::Zero;
use crate::{
    Algorithm, Heuristic, Limits, Observer, Outcome, Path, PathOf, Search, SearchResult,
    SearchSpace, SendPortfolio,
};
use std::convert::Infallible;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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
///
/// DFID and IDA* make all of a node's successors at once here, so their counts differ from those of
/// [`DepthFirst`](crate::DepthFirst).
#[must_use]
pub struct Task<'a, State, Action, Cost, E = Infallible>(
    Box<dyn Resumable<State, Action, Cost, E> + Send + 'a>,
);

impl<'a, State, Action, Cost, E> Task<'a, State, Action, Cost, E> {
    pub(super) fn new<P, G, H>(
        space: Posed<P, G>,
        starts: Vec<State>,
        heuristic: H,
        algorithm: Algorithm,
    ) -> Self
    where
        P: Source<State = State, Action = Action, Cost = Cost, Failure = E> + Send + 'a,
        P::Space: SearchSpace<State = State, Action: Send>,
        State: Send + Clone + Eq + std::hash::Hash,
        G: Goal<P> + Send + 'a,
        H: Heuristic<Posed<P, G>, Memo: Send> + Send + 'a,
    {
        let space = Shared(Arc::new(Mutex::new(space)));
        let search = Setup { space: space.clone(), starts }.of(algorithm, heuristic);
        Self(Box::new(Owner { space, search }))
    }

    /// Searches until the end or a limit, and goes on from there the next time. Once the successors
    /// have failed, every further run is [`Error::Abandoned`](crate::Error::Abandoned).
    pub fn run(&mut self, limits: &Limits) -> Result<Outcome<State, Action, Cost>, QueryError<E>> {
        self.0.run(limits)
    }

    /// The path to the state with the lowest estimate, as in [`Search::most_promising`].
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

struct Owner<'a, S> {
    space: Shared<S>,
    search: Boxed<'a, S>,
}

impl<P: Source, G: Goal<P>> Resumable<P::State, P::Action, P::Cost, P::Failure>
    for Owner<'_, Posed<P, G>>
{
    fn run(&mut self, limits: &Limits) -> Answer<P> {
        let result = self.search.run(limits);
        self.space.lock().answer(result)
    }

    fn most_promising(&self) -> Option<Path<P::State, P::Action, P::Cost>> {
        self.search.most_promising().map(Posed::<P, G>::shown_path)
    }
}

type Boxed<'a, S> = Box<dyn Search<S> + Send + 'a>;

/// The members of a portfolio share closures that are `Send` and need not be `Sync`. They take
/// turns, so the lock is never contended.
struct Shared<T>(Arc<Mutex<T>>);

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Heuristic<S> for Shared<H> {
    type Memo = H::Memo;

    fn init(&self, state: &S::State) -> H::Memo {
        self.lock().init(state)
    }

    fn update(&self, parent: &H::Memo, action: &S::Action, child: &S::State) -> H::Memo {
        self.lock().update(parent, action, child)
    }

    fn value(&self, memo: &H::Memo) -> Option<S::Cost> {
        self.lock().value(memo)
    }

    fn is_admissible(&self) -> bool {
        self.lock().is_admissible()
    }

    fn moves_left(&self, memo: &H::Memo, state: &S::State) -> Option<u32> {
        self.lock().moves_left(memo, state)
    }
}

/// An engine that holds the lock on its space for each run.
struct Sharing<S, D>(Shared<S>, D);

impl<S: SearchSpace, D: Detached<S>> Search<S> for Sharing<S, D> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.1.run(&self.0.lock(), limits, observer)
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        self.1.most_promising(&self.0.lock())
    }
}

struct Setup<S: SearchSpace> {
    space: Shared<S>,
    starts: Vec<S::State>,
}

impl<'a, S: SearchSpace<State: Send, Action: Send> + Send + 'a> Setup<S> {
    fn of(
        self,
        algorithm: Algorithm,
        h: impl Heuristic<S, Memo: Send> + Send + 'a,
    ) -> Boxed<'a, S> {
        let branch = Branch::default;
        match algorithm {
            Algorithm::Bfs => self.best_first(Rules::BFS, Zero, Fifo::default()),
            Algorithm::Dfs => self.best_first(Rules::DFS, Zero, Lifo::default()),
            Algorithm::Dijkstra => self.best_first(Rules::ASTAR, Zero, Buckets::default()),
            Algorithm::AStar => self.best_first(Rules::ASTAR, h, Buckets::default()),
            Algorithm::WeightedAStar(weight) => {
                self.best_first(Rules::weighted_astar(weight), h, Buckets::default())
            }
            Algorithm::Greedy => self.best_first(Rules::GREEDY, h, Buckets::default()),
            Algorithm::Beam(width) => self.best_first(Rules::BEAM, h, Beam::new(width)),
            Algorithm::Dfid => self.depth_first(Schedule::Depth, Zero, branch()),
            Algorithm::IdaStar => self.depth_first(Schedule::Least, h, branch()),
            Algorithm::IdaStarWithTable(entries) => {
                self.depth_first(Schedule::Least, h, TranspositionTable::new(entries))
            }
            Algorithm::IdaStarDoubling => self.depth_first(Schedule::DoublingWork, h, branch()),
            Algorithm::Dfbnb => self.depth_first(Schedule::Margin, h, branch()),
            Algorithm::Auto => {
                let h = Shared(Arc::new(Mutex::new(h)));
                let engine = auto::detached(&*self.space.lock(), h, self.starts);
                Box::new(Sharing(self.space, engine))
            }
            Algorithm::Anytime => {
                let h = Shared(Arc::new(Mutex::new(h)));
                let prover = self.best_first(Rules::ASTAR, h.clone(), Buckets::default());
                let beams = Sharing(self.space, Improver::new(self.starts, h));
                Box::new(SendPortfolio::new().with_beams_and_prover(beams, prover))
            }
        }
    }

    fn best_first(
        &self,
        rules: Rules,
        heuristic: impl Heuristic<S, Memo: Send> + Send + 'a,
        frontier: impl Frontier + Send + 'a,
    ) -> Boxed<'a, S> {
        let (workspace, starts) =
            (Workspace::new(frontier, Compact::default()), self.starts.clone());
        let driver = Driver::new(&*self.space.lock(), heuristic, rules, workspace, starts);
        Box::new(Sharing(self.space.clone(), driver))
    }

    /// The lazy walk keeps iterators that borrow the space, so this is the eager one.
    fn depth_first(
        self,
        schedule: Schedule,
        heuristic: impl Heuristic<S, Memo: Send> + Send + 'a,
        duplicates: impl DuplicatePolicy<S> + Send + 'a,
    ) -> Boxed<'a, S> {
        let walk = EagerWalk::new(duplicates, schedule == Schedule::Margin, Filter::NONE);
        Box::new(Sharing(self.space, Deepening::new(heuristic, schedule, self.starts, walk)))
    }
}
