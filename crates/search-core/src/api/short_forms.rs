//! Each algorithm in one call, with its default plug-ins. For closures without types and for limits,
//! there is [`Query`](crate::Query).

use crate::{BestFirst, DepthFirst, Heuristic, Limits, Search, SearchResult, SearchSpace};

/// A*: a cheapest solution, if the heuristic never overestimates. It keeps every state it sees.
///
/// ```
/// let roads = search_core::from_fn(|&km: &u32| [(km + 1, 1u32), (km + 3, 5)], |&km| km >= 3);
/// assert_eq!(search_core::astar(&roads, 0, |&km: &u32| 3u32.saturating_sub(km))?.cost(), Some(3));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn astar<S: SearchSpace>(
    space: &S,
    start: S::State,
    heuristic: impl Heuristic<S>,
) -> SearchResult<S> {
    BestFirst::astar(space, heuristic).start(start).run(&Limits::none())
}

/// Dijkstra's algorithm: a cheapest solution. It keeps every state it sees.
///
/// ```
/// let roads = search_core::from_fn(|&km: &u32| [(km + 1, 1u32), (km + 3, 5)], |&km| km >= 3);
/// assert_eq!(search_core::dijkstra(&roads, 0)?.cost(), Some(3));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn dijkstra<S: SearchSpace>(space: &S, start: S::State) -> SearchResult<S> {
    BestFirst::dijkstra(space).start(start).run(&Limits::none())
}

/// Breadth-first search: the fewest moves, whatever they cost. It keeps every state it sees.
///
/// ```
/// let roads = search_core::from_fn(|&km: &u32| [(km + 1, 1u32), (km + 3, 5)], |&km| km >= 3);
/// assert_eq!(search_core::bfs(&roads, 0)?.cost(), Some(5));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn bfs<S: SearchSpace>(space: &S, start: S::State) -> SearchResult<S> {
    BestFirst::bfs(space).start(start).run(&Limits::none())
}

/// Depth-first search: any solution. In an infinite space it may miss all of them.
///
/// ```
/// let roads = search_core::from_fn(|&km: &u32| [(km + 1, 1u32), (km + 3, 5)], |&km| km >= 3);
/// assert_eq!(search_core::dfs(&roads, 0)?.cost(), Some(5));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn dfs<S: SearchSpace>(space: &S, start: S::State) -> SearchResult<S> {
    BestFirst::dfs(space).start(start).run(&Limits::none())
}

/// Iterative deepening: the fewest moves, whatever they cost. It keeps only one branch.
///
/// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
/// [`bfs`] there, or a [`TranspositionTable`](crate::duplicates::TranspositionTable).
///
/// ```
/// let roads = search_core::from_fn(|&km: &u32| [(km + 1, 1u32), (km + 3, 5)], |&km| km >= 3);
/// assert_eq!(search_core::dfid(&roads, 0)?.cost(), Some(5));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn dfid<S: SearchSpace>(space: &S, start: S::State) -> SearchResult<S> {
    DepthFirst::dfid(space).start(start).run(&Limits::none())
}

/// IDA*: a cheapest solution, if the heuristic never overestimates. It keeps only one branch.
///
/// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
/// [`astar`] there, or a [`TranspositionTable`](crate::duplicates::TranspositionTable).
///
/// ```
/// let roads = search_core::from_fn(|&km: &u32| [(km + 1, 1u32), (km + 3, 5)], |&km| km >= 3);
/// assert_eq!(search_core::idastar(&roads, 0, |&km: &u32| 3u32.saturating_sub(km))?.cost(), Some(3));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn idastar<S: SearchSpace>(
    space: &S,
    start: S::State,
    heuristic: impl Heuristic<S>,
) -> SearchResult<S> {
    DepthFirst::idastar(space, heuristic).start(start).run(&Limits::none())
}

/// Depth-first branch and bound: a cheapest solution, if the heuristic never overestimates. It
/// keeps only one branch and its siblings.
///
/// Where many paths lead to each state, as on a grid, it tries every one and may never end. Use
/// [`astar`] there, or a [`TranspositionTable`](crate::duplicates::TranspositionTable).
///
/// ```
/// let roads = search_core::from_fn(|&km: &u32| [(km + 1, 1u32), (km + 3, 5)], |&km| km >= 3);
/// assert_eq!(search_core::dfbnb(&roads, 0, |&km: &u32| 3u32.saturating_sub(km))?.cost(), Some(3));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn dfbnb<S: SearchSpace>(
    space: &S,
    start: S::State,
    heuristic: impl Heuristic<S>,
) -> SearchResult<S> {
    DepthFirst::dfbnb(space, heuristic).start(start).run(&Limits::none())
}
