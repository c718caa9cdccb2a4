//! The best-first engine: a frontier, a closed set and an order.

pub mod closed;
pub(crate) mod driver;
pub mod frontier;
pub(crate) mod graph;
pub(crate) mod growth;
pub(crate) mod nodes;
pub(crate) mod rules;
mod search;
mod showing;
pub(crate) mod visitor;
mod workspace;

pub use rules::GoalTest;
pub use search::BestFirstSearch;
pub use workspace::Workspace;

use crate::heuristic::Zero;
use crate::{Heuristic, SearchSpace};
use closed::{ClosedSet, Compact};
use driver::Driver;
use frontier::{Beam, Buckets, Fifo, Frontier, Lifo};
use rules::Rules;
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
    fn new(space: &'a S, heuristic: H, frontier: F, rules: Rules) -> Self {
        Self { space, heuristic, frontier, closed: Compact::default(), rules }
    }
}

impl<'a, S: SearchSpace> BestFirst<'a, S, Zero, Fifo, Compact<S::State>> {
    /// Breadth-first search: the fewest moves. It tests the goal on creation.
    pub fn bfs(space: &'a S) -> Self {
        Self::new(space, Zero, Fifo::default(), Rules::BFS)
    }
}

impl<'a, S: SearchSpace> BestFirst<'a, S, Zero, Lifo, Compact<S::State>> {
    /// Depth-first search that never pushes a state twice: any solution, often a very long one.
    /// It takes the last action first, unless the order is [reversed](Self::reverse_pushes).
    pub fn dfs(space: &'a S) -> Self {
        Self::new(space, Zero, Lifo::default(), Rules::DFS)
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
        Self::weighted_astar(space, heuristic, 1.0)
    }

    /// A* ordered by g + `weight` × h: at most `weight` times the cheapest cost, if the heuristic
    /// is admissible. A negative, infinite or NaN weight is an error when the search runs.
    pub fn weighted_astar(space: &'a S, heuristic: H, weight: f64) -> Self {
        Self::new(space, heuristic, Buckets::default(), Rules::weighted_astar(weight))
    }

    /// Greedy search, ordered by h alone: any solution. The heuristic need not be admissible.
    pub fn greedy(space: &'a S, heuristic: H) -> Self {
        Self::new(space, heuristic, Buckets::default(), Rules::GREEDY)
    }
}

impl<'a, S: SearchSpace, H: Heuristic<S>> BestFirst<'a, S, H, Beam, Compact<S::State>> {
    /// Beam search, which keeps the `width` best nodes of each depth: any solution, or none even
    /// if one exists. The heuristic need not be admissible.
    pub fn beam(space: &'a S, heuristic: H, width: usize) -> Self {
        Self::new(space, heuristic, Beam::new(width), Rules::BEAM)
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
        self.rules.reopen = reopen;
        self
    }

    /// Pushes each node's successors last first.
    pub fn reverse_pushes(mut self) -> Self {
        self.rules.reverse_pushes = true;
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
        let workspace = Workspace::new(self.frontier, self.closed);
        let driver = Driver::new(self.space, self.heuristic, self.rules, workspace, starts);
        BestFirstSearch { space: self.space, driver }
    }

    /// Like [`starts`](Self::starts), in the memory of an earlier search. The workspace brings its
    /// own frontier and closed set.
    pub fn starts_in(
        self,
        workspace: Workspace<S::Action, S::Cost, H::Memo, F, C>,
        starts: impl IntoIterator<Item = S::State>,
    ) -> BestFirstSearch<'a, S, H, F, C> {
        let driver = Driver::new(self.space, self.heuristic, self.rules, workspace, starts);
        BestFirstSearch { space: self.space, driver }
    }
}

impl<S, H, F, C> fmt::Debug for BestFirst<'_, S, H, F, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BestFirst").field("rules", &self.rules).finish_non_exhaustive()
    }
}
