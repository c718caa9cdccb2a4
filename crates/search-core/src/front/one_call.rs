//! Each algorithm in one call, with its default plug-ins.

use crate::best_first::driver::Driver;
use crate::best_first::rules::{AStar, Bfs, Dfs};
use crate::best_first::{BestFirstSearch, GoalTest, Workspace};
use crate::closed::Compact;
use crate::engine::Total;
use crate::engines::auto;
use crate::frontier::{Buckets, Fifo, Lifo};
use crate::heuristic::{ByRef, Zero};
use crate::{BestFirst, DepthFirst, Error, Heuristic, Limits, Search, SearchResult, SearchSpace};
use crate::{PathOf, Status, StopReason};

/// A cheapest solution within the limit on memory, if the heuristic never overestimates. There is no
/// algorithm to choose.
///
/// It runs A* while that fits, and while so many paths meet that remembering states pays. Then it
/// goes on depth-first from A*'s frontier, and the stored states still prune. Its bounds rise fast
/// enough to double the work with each pass, however many values f takes. Where most paths meet and
/// the states are far too many for the memory, as on a huge grid, nothing helps: set a time limit.
///
/// ```
/// use search_core::{Limits, from_fn, solve};
///
/// // Far more states than fit in 100 kB.
/// let tree = from_fn(|&n: &u32| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == 100_000);
/// let outcome = solve(&tree, 1, |_: &u32| 0, &Limits::none().memory(100_000))?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(16), true));
/// # Ok::<(), search_core::Error>(())
/// ```
#[allow(clippy::needless_pass_by_value)] // As in the other short forms.
pub fn solve<S: SearchSpace>(
    space: &S,
    start: S::State,
    heuristic: impl Heuristic<S>,
    limits: &Limits,
) -> SearchResult<S> {
    auto::alone(space, ByRef(&heuristic), vec![start]).run(limits)
}

/// Like [`solve`], with the depth-first passes on as many threads as the limits allow.
#[cfg(feature = "parallel")]
#[allow(clippy::needless_pass_by_value)]
pub fn solve_in_parallel<S>(
    space: &S,
    start: S::State,
    heuristic: impl Heuristic<S, Memo: Send + Sync> + Sync,
    limits: &Limits,
) -> SearchResult<S>
where
    S: SearchSpace<State: Send + Sync, Action: Send + Sync> + Sync,
{
    auto::together(space, ByRef(&heuristic), vec![start], None).run(limits)
}

macro_rules! in_one_call {
    (@run ; $engine:ident::$name:ident($space:ident, $start:ident $(, $heuristic:ident)?)) => {
        $engine::$name($space, $($heuristic)?).start($start).run(&Limits::none())
    };
    (@run $rules:ident: $frontier:ident; $engine:ident::$name:ident($space:ident, $start:ident)) => {
        in_one_call!(@run $rules: $frontier; $engine::$name($space, $start, Zero))
    };
    // No setting can change here, so the loop is compiled for just these rules.
    (@run $rules:ident: $frontier:ident; $engine:ident::$name:ident($space:ident, $start:ident, $heuristic:ident)) => {{
        let workspace = Workspace::new($frontier::default(), Compact::default());
        Driver::new($space, $heuristic, $rules, workspace, [$start]).finish($space, &Limits::none())
    }};
    ($(#[$doc:meta])* $engine:ident::$name:ident($($heuristic:ident)?) => $cost:literal $(, $fixed:ident: $frontier:ident)?) => {
        $(#[$doc])*
        ///
        #[doc = concat!("For closures without types and for limits, use a [`Query`](crate::Query); for plug-ins, [`", stringify!($engine), "::", stringify!($name), "`].")]
        ///
        /// ```
        /// let roads = search_core::from_fn(|&km: &u32| [(km + 1, 1), (km + 3, 5)], |&km| km >= 3);
        #[doc = concat!(
            $("let ", stringify!($heuristic), " = |&km: &u32| 3u32.saturating_sub(km);\n",)?
            "let outcome = search_core::", stringify!($name), "(&roads, 0", $(", ", stringify!($heuristic),)? ")?;"
        )]
        #[doc = concat!("assert_eq!(outcome.cost(), Some(", $cost, "u32));")]
        /// # Ok::<(), search_core::Error>(())
        /// ```
        pub fn $name<S: SearchSpace>(
            space: &S,
            start: S::State,
            $($heuristic: impl Heuristic<S>)?
        ) -> SearchResult<S> {
            in_one_call!(@run $($fixed: $frontier)?; $engine::$name(space, start $(, $heuristic)?))
        }
    };
}

in_one_call!(
    /// A*: a cheapest solution, if the heuristic never overestimates. It keeps every state it sees.
    BestFirst::astar(heuristic) => 3, AStar: Buckets
);
in_one_call!(
    /// Dijkstra's algorithm: a cheapest solution. It keeps every state it sees.
    BestFirst::dijkstra() => 3, AStar: Buckets
);
in_one_call!(
    /// Breadth-first search: the fewest moves, whatever they cost. It keeps every state it sees.
    BestFirst::bfs() => 5, Bfs: Fifo
);
in_one_call!(
    /// Depth-first search: any solution. In an infinite space it may miss all of them.
    BestFirst::dfs() => 5, Dfs: Lifo
);
in_one_call!(
    /// Iterative deepening: the fewest moves, whatever they cost. It keeps only one branch.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`bfs`] there, or a [`TranspositionTable`](crate::duplicates::TranspositionTable).
    DepthFirst::dfid() => 5
);
in_one_call!(
    /// IDA*: a cheapest solution, if the heuristic never overestimates. It keeps only one branch.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`astar`] there, or a [`TranspositionTable`](crate::duplicates::TranspositionTable).
    DepthFirst::idastar(heuristic) => 3
);
in_one_call!(
    /// Depth-first branch and bound: a cheapest solution, if the heuristic never overestimates. It
    /// keeps only one branch and its siblings.
    ///
    /// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
    /// [`astar`] there, or a [`TranspositionTable`](crate::duplicates::TranspositionTable).
    DepthFirst::dfbnb(heuristic) => 3
);

/// The cheapest cost from the nearest start to every reachable state. Goals play no part.
///
/// ```
/// use search_core::{Limits, distances, from_fn};
///
/// let clock = from_fn(|&hour: &u8| [((hour + 5) % 12, 1u32)], |_| false);
/// let table = distances(&clock, [0], &Limits::none())?;
/// assert_eq!((table.iter().count(), table.get(&1)), (12, Some(5)));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn distances<'a, S: SearchSpace>(
    space: &'a S,
    starts: impl IntoIterator<Item = S::State>,
    limits: &Limits,
) -> Result<Distances<'a, S>, Error> {
    let mut search = BestFirst::dijkstra(space).goal_test(GoalTest::Never).starts(starts);
    let outcome = search.run(limits)?;
    let stop = match outcome.status {
        Status::Stopped(StopReason::Cost) => Some((StopReason::Cost, Total::UNBOUNDED)),
        Status::Stopped(reason) => Some((reason, search.driver.radius())),
        _ => None,
    };
    Ok(Distances { search, stop })
}

/// The result of [`distances`]. After a limit it holds only the states whose distance is certain.
pub struct Distances<'a, S: SearchSpace> {
    search: BestFirstSearch<'a, S, Zero, Buckets, Compact<S::State>>,
    /// Why the search stopped, and up to which distance it was done.
    stop: Option<(StopReason, Total<S::Cost>)>,
}

impl<S: SearchSpace> Distances<'_, S> {
    /// The limit that cut the table short, or `None` if it is complete.
    pub fn stopped(&self) -> Option<StopReason> {
        self.stop.map(|(reason, _)| reason)
    }

    /// The distance to `state`.
    pub fn get(&self, state: &S::State) -> Option<S::Cost> {
        self.search.cost_to(state).filter(|&cost| self.is_certain(cost))
    }

    /// A cheapest path to `state`.
    pub fn path_to(&self, state: &S::State) -> Option<PathOf<S>> {
        self.get(state).and_then(|_| self.search.path_to(state))
    }

    /// Each state with its distance, in order of discovery.
    pub fn iter(&self) -> impl Iterator<Item = (&S::State, S::Cost)> {
        self.search.reached().filter(|&(_, cost)| self.is_certain(cost))
    }

    fn is_certain(&self, cost: S::Cost) -> bool {
        self.stop.is_none_or(|(_, radius)| Total::of(cost).is_ok_and(|cost| !cost.exceeds(radius)))
    }
}

impl<S: SearchSpace> std::fmt::Debug for Distances<'_, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Distances").field(&self.search).finish()
    }
}
