//! Best-first search with options and plug-ins: a frontier, a closed set and an order.

pub use crate::algorithms::best_first::{GoalTest, Workspace, closed, frontier};

use crate::algorithms::best_first::{BestFirstEngine, Graph, Rules};
use crate::algorithms::recipe::{self, BestFirstRecipe};
use crate::heuristic::Zero;
use crate::run::OnSpace;
use crate::{Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace};
use closed::{ClosedSet, Compact};
use frontier::{Beam, Buckets, Fifo, Frontier, Lifo};
use std::fmt;

/// Sets up BFS, DFS, Dijkstra, A*, weighted A*, greedy or beam search.
///
/// Any frontier goes with any algorithm; the outcome claims only what the combination proves.
///
/// ```
/// use search_core::{BestFirst, Limits, Search, closed::Hashed, frontier::BinaryHeap, from_fn};
///
/// let line = from_fn(|&n: &i32| [(n - 1, 0.5), (n + 1, 0.5)], |&n| n == 7);
/// let outcome = BestFirst::astar(&line, |n: &i32| f64::from(n.abs_diff(7)) / 2.0)
///     .frontier(BinaryHeap::oldest_first())
///     .closed(Hashed::default())
///     .starts([-20, 10])
///     .run(&Limits::none())?;
/// assert_eq!(outcome.cost(), Some(1.5));
/// # Ok::<(), search_core::Error>(())
/// ```
#[must_use]
pub struct BestFirst<'a, S, H, F, C> {
    space: &'a S,
    heuristic: H,
    frontier: F,
    closed: C,
    rules: Rules,
}

impl<'a, S: SearchSpace, H, F> BestFirst<'a, S, H, F, Compact<S::State>> {
    fn new(
        space: &'a S,
        heuristic: H,
        BestFirstRecipe { rules, frontier }: BestFirstRecipe<F>,
    ) -> Self {
        Self { space, heuristic, frontier, closed: Compact::default(), rules }
    }
}

impl<'a, S: SearchSpace> BestFirst<'a, S, Zero, Fifo, Compact<S::State>> {
    /// Breadth-first search: the fewest moves. It tests the goal on creation.
    pub fn bfs(space: &'a S) -> Self {
        Self::new(space, Zero, recipe::bfs())
    }
}

impl<'a, S: SearchSpace> BestFirst<'a, S, Zero, Lifo, Compact<S::State>> {
    /// Depth-first search that never pushes a state twice: any solution, often a very long one.
    /// It takes the last action first, unless the order is [reversed](Self::reverse_pushes).
    pub fn dfs(space: &'a S) -> Self {
        Self::new(space, Zero, recipe::dfs())
    }
}

impl<'a, S: SearchSpace> BestFirst<'a, S, Zero, Buckets, Compact<S::State>> {
    /// Dijkstra's algorithm: a cheapest solution, without a heuristic.
    pub fn dijkstra(space: &'a S) -> Self {
        Self::astar(space, Zero)
    }
}

impl<'a, S: SearchSpace, H: Heuristic<S>> BestFirst<'a, S, H, Buckets, Compact<S::State>> {
    /// A*: a cheapest solution, if the heuristic is admissible.
    pub fn astar(space: &'a S, heuristic: H) -> Self {
        Self::new(space, heuristic, recipe::astar())
    }

    /// A* ordered by g + `weight` × h: at most `weight` times the cheapest cost, if the heuristic
    /// is admissible. A negative, infinite or NaN weight is an error when the search runs.
    pub fn weighted_astar(space: &'a S, heuristic: H, weight: f64) -> Self {
        Self::new(space, heuristic, recipe::weighted_astar(weight))
    }

    /// Greedy search, ordered by h alone: any solution. The heuristic need not be admissible.
    pub fn greedy(space: &'a S, heuristic: H) -> Self {
        Self::new(space, heuristic, recipe::greedy())
    }
}

impl<'a, S: SearchSpace, H: Heuristic<S>> BestFirst<'a, S, H, Beam, Compact<S::State>> {
    /// Beam search, which keeps the `width` best nodes of each depth: any solution, or none even
    /// if one exists. The heuristic need not be admissible.
    pub fn beam(space: &'a S, heuristic: H, width: usize) -> Self {
        Self::new(space, heuristic, recipe::beam(width))
    }
}

impl<'a, S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> BestFirst<'a, S, H, F, C> {
    /// Uses another frontier.
    pub fn frontier<G: Frontier>(self, frontier: G) -> BestFirst<'a, S, H, G, C> {
        let Self { space, heuristic, closed, rules, .. } = self;
        BestFirst { space, heuristic, frontier, closed, rules }
    }

    /// Uses another closed set.
    pub fn closed<D: ClosedSet<S>>(self, closed: D) -> BestFirst<'a, S, H, F, D> {
        let Self { space, heuristic, frontier, rules, .. } = self;
        BestFirst { space, heuristic, frontier, closed, rules }
    }

    /// Chooses when goals are tested. The default is on removal, except for BFS.
    pub fn goal_test(mut self, when: GoalTest) -> Self {
        self.rules.goal_test = when;
        self
    }

    /// Whether a cheaper path to an expanded state expands it again. A* and weighted A* do by
    /// default. Without it they give up their guarantee if such a path turns up. BFS, DFS and
    /// greedy search always keep a state's first path.
    pub fn reopen(mut self, reopen: bool) -> Self {
        self.rules.reopens = reopen;
        self
    }

    /// Pushes each node's successors last first.
    pub fn reverse_pushes(mut self) -> Self {
        self.rules.reverses_pushes = true;
        self
    }

    /// A search from one state. It does nothing until it is [run](crate::Search::run).
    pub fn start(self, start: S::State) -> BestFirstSearch<'a, S, H, F, C> {
        self.starts([start])
    }

    /// A search from whichever of these states is best.
    pub fn starts(
        self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> BestFirstSearch<'a, S, H, F, C> {
        let graph = Graph::new(self.rules, self.frontier, self.closed);
        let engine = BestFirstEngine::new(graph.starting_from(self.space, starts));
        let search = OnSpace::new(self.space, self.heuristic, engine);
        BestFirstSearch { search, workspace: Workspace::default() }
    }

    /// Like [`starts`](Self::starts), in the memory of an earlier search. If that had the same types
    /// of frontier and closed set, they are used again, with their settings.
    pub fn starts_in(
        self,
        mut workspace: Workspace,
        starts: impl IntoIterator<Item = S::State>,
    ) -> BestFirstSearch<'a, S, H, F, C>
    where
        S::Action: 'static,
        H::Memo: 'static,
        F: 'static,
        C: 'static,
    {
        let Self { space, heuristic, frontier, closed, rules } = self;
        let tracked = workspace.lend(Graph::new(rules, frontier, closed), space, starts);
        BestFirstSearch { search: OnSpace::of(space, heuristic, tracked), workspace }
    }
}

#[cfg(feature = "parallel")]
impl<'a, S, H, F> BestFirst<'a, S, H, F, Compact<S::State>>
where
    S: SearchSpace<State: Send + Sync, Action: Send> + Sync,
    H: Heuristic<S, Memo: Send> + Sync,
    F: Frontier + Default + Send,
{
    /// Like [`starts`](Self::starts), on as many threads as the [limits](Limits::threads) allow.
    /// [`Query::threads`](crate::Query::threads) says what to expect.
    ///
    /// That holds for BFS, Dijkstra and A*, and each thread has a default frontier of the same type.
    /// Any other search stays on one thread, and so does one whose tree or open list is observed.
    ///
    /// ```
    /// use search_core::{BestFirst, Limits, Search, from_fn};
    ///
    /// let tree = from_fn(|&n: &u32| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == 500_000);
    /// let mut search = BestFirst::bfs(&tree).starts_in_parallel([1]);
    /// assert_eq!(search.run(&Limits::none().threads(2))?.cost(), Some(18));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    ///
    /// Needs the feature `parallel`.
    pub fn starts_in_parallel<I: IntoIterator<Item = S::State>>(
        self,
        starts: I,
    ) -> impl Search<S> + fmt::Debug + use<'a, S, H, F, I> {
        let Self { space, heuristic, frontier, rules, .. } = self;
        let lone = BestFirstRecipe { rules, frontier }.engine(space, starts);
        OnSpace::new(space, heuristic, crate::algorithms::best_first::on_threads::<S, H, F>(lone))
    }
}

impl<S, H, F, C> fmt::Debug for BestFirst<'_, S, H, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestFirst").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// A search that [`BestFirst`] has set up. Run it through [`Search`].
#[must_use]
pub struct BestFirstSearch<'a, S: SearchSpace, H: Heuristic<S>, F, C> {
    search: OnSpace<'a, S, H, BestFirstEngine<S, H::Memo, F, C>>,
    /// It is empty while the search has its memory.
    workspace: Workspace,
}

impl<S, H, F, C> BestFirstSearch<'_, S, H, F, C>
where
    S: SearchSpace<Action: Send + Sync + 'static>,
    H: Heuristic<S, Memo: Send + Sync + 'static>,
    F: Frontier + Send + Sync + 'static,
    C: ClosedSet<S> + Send + Sync + 'static,
{
    /// Ends the search and keeps its memory for [another](BestFirst::starts_in).
    pub fn into_workspace(mut self) -> Workspace {
        self.workspace.keep(self.search.tracked);
        self.workspace
    }
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> Search<S>
    for BestFirstSearch<'_, S, H, F, C>
{
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.search.run_observed(limits, observer)
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        self.search.most_promising()
    }
}

impl<S: SearchSpace, H: Heuristic<S>, F, C> fmt::Debug for BestFirstSearch<'_, S, H, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.search.fmt(f)
    }
}
