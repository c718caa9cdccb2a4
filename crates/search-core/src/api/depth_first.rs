//! Depth-first search with options and plug-ins: a bound that grows from pass to pass, and a
//! duplicate policy.

pub use crate::algorithms::depth_first::{Copying, Expansion, InPlace, Part, duplicates};

use crate::algorithms::depth_first::{
    DepthFirstEngine, Filter, Mover, Schedule, SubgoalEngine, borrowing, choose_walk,
};
use crate::algorithms::recipe::{self, DepthFirstRecipe};
use crate::heuristic::Zero;
use crate::run::OnSpace;
use crate::{Heuristic, MovePruning, Search, SearchSpace, Unmake};
use duplicates::{Branch, DuplicatePolicy, UndoOnly};
use std::fmt::{self, Debug};
use std::marker::PhantomData;

/// Sets up DFID, IDA* or DFBnB. They need memory only for the current branch, and repeat work
/// wherever several paths lead to one state. On a grid that may never end: use
/// [`BestFirst`](crate::BestFirst) there, or a [`TranspositionTable`](duplicates::TranspositionTable).
///
/// ```
/// use search_core::{DepthFirst, Limits, Search, duplicates::TranspositionTable, from_fn};
///
/// let grid = from_fn(|&(x, y): &(u8, u8)| [((x + 1, y), 2u32), ((x, y + 1), 3)], |&s| s == (9, 9));
/// let outcome = DepthFirst::idastar(&grid, |_: &(u8, u8)| 0)
///     .duplicates(TranspositionTable::new(1000))
///     .doubling_work()
///     .start((0, 0))
///     .run(&Limits::none())?;
/// assert_eq!(outcome.cost(), Some(45));
/// # Ok::<(), search_core::Error>(())
/// ```
#[must_use]
pub struct DepthFirst<'a, S, H, D, M = Copying> {
    space: &'a S,
    heuristic: H,
    duplicates: D,
    settings: Settings<'a>,
    mover: PhantomData<M>,
}

#[derive(Clone, Copy, Debug)]
struct Settings<'a> {
    schedule: Schedule,
    expansion: Option<Expansion>,
    pruning: Option<&'a MovePruning>,
    #[cfg(feature = "parallel")]
    threads: Option<usize>,
}

impl<'a, S: SearchSpace> DepthFirst<'a, S, Zero, Branch<S::State>> {
    /// Depth-first iterative deepening, with limits of 1, 2, 3, ... moves: the fewest moves.
    pub fn dfid(space: &'a S) -> Self {
        Self::new(space, Zero, recipe::DFID)
    }
}

impl<'a, S: SearchSpace, H: Heuristic<S>> DepthFirst<'a, S, H, Branch<S::State>> {
    fn new(
        space: &'a S,
        heuristic: H,
        DepthFirstRecipe { schedule, expansion }: DepthFirstRecipe,
    ) -> Self {
        let settings = Settings {
            schedule,
            expansion,
            pruning: None,
            #[cfg(feature = "parallel")]
            threads: None,
        };
        Self { space, heuristic, duplicates: Branch::default(), settings, mover: PhantomData }
    }

    /// IDA*, whose next bound is the least f that the last one cut off: a cheapest solution, if
    /// the heuristic is admissible.
    pub fn idastar(space: &'a S, heuristic: H) -> Self {
        Self::new(space, heuristic, recipe::IDASTAR)
    }

    /// Depth-first branch and bound, best successor first: a cheapest solution, if the heuristic
    /// is admissible.
    ///
    /// It prunes where f reaches the bound, which falls to each solution's cost. The bound starts
    /// one unit above h(start), and that margin doubles after each pass that finds nothing: without
    /// a first bound the search would wander off and never come back. The unit is the space's
    /// [least action cost](SearchSpace::least_action_cost), or else the first rise in f. Where every
    /// branch ends, a [single pass](Self::single_pass) is better.
    pub fn dfbnb(space: &'a S, heuristic: H) -> Self {
        Self::new(space, heuristic, recipe::DFBNB)
    }
}

impl<'a, S, H, D, M> DepthFirst<'a, S, H, D, M>
where
    S: SearchSpace,
    H: Heuristic<S>,
    D: DuplicatePolicy<S>,
    M: Mover<S>,
{
    /// Uses another duplicate policy.
    pub fn duplicates<E: DuplicatePolicy<S>>(self, duplicates: E) -> DepthFirst<'a, S, H, E, M> {
        let Self { space, heuristic, settings, mover, .. } = self;
        DepthFirst { space, heuristic, duplicates, settings, mover }
    }

    /// Skips redundant sequences of moves, if the duplicate policy
    /// [allows it](DuplicatePolicy::ALLOWS_MOVE_PRUNING): the default and `UndoOnly` do. Beside the
    /// others it could lose solutions, and is not used. Expansion is then not lazy.
    pub fn pruning(mut self, pruning: &'a MovePruning) -> Self {
        self.settings.pruning = Some(pruning);
        self
    }

    /// Chooses how successors are made. The default is lazy, except for DFBnB, with a
    /// [`Table`](crate::table::Table), and for a policy that
    /// [needs the stack](DuplicatePolicy::NEEDS_STACK).
    pub fn expansion(mut self, expansion: Expansion) -> Self {
        self.settings.expansion = Some(expansion);
        self
    }

    /// Raises IDA*'s bound fast enough that each pass does about twice the work of the last. Use
    /// it when f takes many values, as with floats, where plain IDA* adds a few nodes a pass.
    ///
    /// A pass whose bound overshoots finishes as branch and bound, so the solution is still
    /// cheapest. DFID and DFBnB ignore this.
    pub fn doubling_work(self) -> Self {
        match self.settings.schedule {
            Schedule::Least => self.scheduled(Schedule::DoublingWork),
            _ => self,
        }
    }

    /// Lets each pass of IDA* look one bound ahead, from the nodes that seem nearest to a goal. A
    /// solution found that way is proved cheapest when the pass ends, which spares the last and
    /// longest pass. That pays where the estimate is fine-grained, as on sliding tiles.
    ///
    /// Expansion is then not lazy. DFID, DFBnB and [`doubling_work`](Self::doubling_work) ignore this.
    pub fn probing(self) -> Self {
        match self.settings.schedule {
            Schedule::Least => {
                let eager = self.settings.expansion.filter(|&asked| asked != Expansion::Lazy);
                self.scheduled(Schedule::Probing).expansion(eager.unwrap_or(Expansion::Eager))
            }
            _ => self,
        }
    }

    /// Lets the heuristic [foresee](Heuristic::foresee) all moves of a node before any is taken, so
    /// that its waits for a large table overlap. The duplicate policy becomes [`UndoOnly`].
    pub fn pipelined(self) -> DepthFirst<'a, S, H, UndoOnly, M> {
        self.duplicates(UndoOnly).expansion(Expansion::Foreseeing)
    }

    /// Classic branch and bound: one pass, whose bound starts at the
    /// [limit on cost](crate::Limits::cost), or at infinity. DFID ignores this.
    ///
    /// It suits spaces in which every branch soon ends in a solution, such as tours and knapsacks:
    /// the first comes at once, and a stopped search returns the best so far. If you know a
    /// solution's cost beforehand, make that the limit. `examples/knapsack.rs` shows how to maximise.
    ///
    /// ```
    /// use search_core::{DepthFirst, Limits, Search, from_fn};
    ///
    /// let ways = from_fn(|&(day, way): &(u32, u64)| [0, 1].map(|to| ((day + 1, 2 * way + to), 5 - to)), |s| s.0 == 60);
    /// let mut search = DepthFirst::dfbnb(&ways, |_: &(u32, u64)| 0).single_pass().start((0, 0));
    /// assert_eq!(search.run(&Limits::none().cost(250).nodes(100))?.cost(), Some(240));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn single_pass(self) -> Self {
        match self.settings.schedule {
            Schedule::Depth => self,
            _ => self.scheduled(Schedule::SinglePass),
        }
    }

    fn scheduled(mut self, schedule: Schedule) -> Self {
        self.settings.schedule = schedule;
        self
    }

    /// Makes and unmakes moves on one state instead of copying it. Only lazy expansion does so.
    pub fn in_place(self) -> DepthFirst<'a, S, H, D, InPlace>
    where
        S: Unmake,
    {
        let Self { space, heuristic, duplicates, settings, .. } = self;
        DepthFirst { space, heuristic, duplicates, settings, mover: PhantomData }
    }

    /// A search from one state. It does nothing until it is [run](Search::run).
    pub fn start(self, start: S::State) -> impl Search<S> + Debug + use<'a, S, H, D, M> {
        self.with_starts(vec![start])
    }

    /// A search from whichever of these states is best.
    pub fn starts<I: IntoIterator<Item = S::State>>(
        self,
        starts: I,
    ) -> impl Search<S> + Debug + use<'a, S, H, D, M, I> {
        self.with_starts(starts.into_iter().collect())
    }

    fn with_starts(self, starts: Vec<S::State>) -> impl Search<S> + Debug + use<'a, S, H, D, M> {
        let Self { space, heuristic, duplicates, settings, .. } = self;
        let duplicates = settings.schedule.prepare(duplicates);
        let filter = Filter::beside::<S, D>(settings.pruning, None);
        let walk = choose_walk::<S, H, D, M, _>(
            &heuristic,
            borrowing(space),
            duplicates,
            settings.expansion,
            filter,
        );
        filter.search(space, heuristic, DepthFirstEngine::new(settings.schedule, starts, walk))
    }

    /// Good solutions where the cheapest is out of reach: it goes to a subgoal first, and lets the search
    /// that `finish` sets up go on from there. Then it tries the other ways to the subgoal, cheapest
    /// first, for a better total. Each better solution goes to the [observer](crate::Observer::solution).
    ///
    /// This search's heuristic estimates the cost to the subgoal. The other's space has the same states
    /// and goals, and usually fewer moves. It proves nothing, so put it in a
    /// [`Portfolio`](crate::Portfolio) beside a search that does.
    ///
    /// ```
    /// use search_core::{DepthFirst, Limits, Search, from_fn, heuristic::Zero};
    ///
    /// // First come to a multiple of 10, and from there take only steps of 10.
    /// let any = from_fn(|&n: &i32| [(n - 1, 1u32), (n + 1, 1), (n + 10, 1)], |&n| n == 50);
    /// let tens = from_fn(|&n: &i32| [(n + 10, 1u32)], |&n| n == 50);
    /// let finish = |n| DepthFirst::idastar(&tens, Zero).start(n);
    /// let mut search = DepthFirst::idastar(&any, Zero).start_via(8, &|n| n % 10 == 0, finish);
    /// assert_eq!(search.run(&Limits::none().nodes(100_000))?.cost(), Some(6));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[doc(alias = "subgoal", alias = "two_phase")]
    pub fn start_via<F, T, R>(
        self,
        start: S::State,
        is_subgoal: &'a (dyn Fn(&S::State) -> bool + Sync),
        finish: F,
    ) -> impl Search<S> + Debug + use<'a, S, H, D, M, F, T, R>
    where
        F: FnMut(S::State) -> T,
        T: Search<R>,
        R: SearchSpace<State = S::State, Cost = S::Cost>,
    {
        let Self { space, heuristic, duplicates, settings, .. } = self;
        let filter = Filter::beside::<S, D>(settings.pruning, None).up_to(is_subgoal);
        let walk = choose_walk::<S, H, D, M, _>(
            &heuristic,
            borrowing(space),
            duplicates,
            settings.expansion,
            filter,
        );
        OnSpace::new(space, heuristic, SubgoalEngine::new(start, walk, finish))
    }

    /// The number of threads for [`starts_in_parallel`](Self::starts_in_parallel).
    ///
    /// Needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = Some(count.max(1));
        self
    }

    /// Like [`starts`](Self::starts), on as many threads as the [limits](crate::Limits::threads) allow.
    ///
    /// The cost and the guarantee are those of one thread; the path and the counts may differ from
    /// run to run. Successors are tried in their order, never best first, and each thread has its
    /// own copy of the duplicate policy.
    ///
    /// ```
    /// use search_core::{DepthFirst, Limits, Search, from_fn};
    ///
    /// let tree = from_fn(|&n: &u32| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == 5000);
    /// let mut search = DepthFirst::idastar(&tree, |_: &u32| 0).starts_in_parallel([1]);
    /// assert_eq!(search.run(&Limits::none())?.cost(), Some(12));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// Needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn starts_in_parallel<I: IntoIterator<Item = S::State>>(
        self,
        starts: I,
    ) -> impl Search<S> + Debug + use<'a, S, H, D, M, I>
    where
        S: Sync,
        S::State: Send + Sync,
        S::Action: Send,
        H: Sync,
        H::Memo: Send,
        D: Clone + Sync,
    {
        self.part_in_parallel(starts.into_iter().collect(), None)
    }

    /// Like [`starts_in_parallel`](Self::starts_in_parallel), within a [`Part`] of the search from
    /// one start if one is given.
    ///
    /// Needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn part_in_parallel(
        self,
        starts: Vec<S::State>,
        part: Option<&'a Part<S::State>>,
    ) -> impl Search<S> + Debug + use<'a, S, H, D, M>
    where
        S: Sync,
        S::State: Send + Sync,
        S::Action: Send,
        H: Sync,
        H::Memo: Send,
        D: Clone + Sync,
    {
        const { assert!(!D::NEEDS_STACK, "a parallel search has no stack of waiting nodes") };
        let Self { space, heuristic, duplicates, settings, .. } = self;
        let duplicates = settings.schedule.prepare(duplicates);
        let filter = Filter::beside::<S, D>(settings.pruning, part);
        let expansion = settings
            .expansion
            .filter(|&asked| asked != Expansion::BestFirst)
            .or((settings.schedule == Schedule::Probing).then_some(Expansion::Eager));
        let new_walk = move |heuristic: &H, duplicates| {
            choose_walk::<S, H, D, M, _>(heuristic, borrowing(space), duplicates, expansion, filter)
        };
        let walk = crate::algorithms::depth_first::ParallelWalk::new(
            duplicates,
            new_walk,
            settings.threads,
        );
        filter.search(space, heuristic, DepthFirstEngine::new(settings.schedule, starts, walk))
    }
}

impl<S, H, D, M> Debug for DepthFirst<'_, S, H, D, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("DepthFirst").field("schedule", &self.settings.schedule))
            .field("expansion", &self.settings.expansion)
            .finish_non_exhaustive()
    }
}
