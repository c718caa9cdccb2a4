//! Watching a search while it runs.

use super::step::Step;
use crate::{PathOf, SearchSpace, Stats};

/// Callbacks from a [running](crate::Search::run_observed) search. All default to nothing.
///
/// ```
/// use search_core::{BestFirst, Limits, Observer, OpenNode, Search, SearchSpace, from_fn};
///
/// struct Sizes(Vec<usize>);
///
/// impl<S: SearchSpace> Observer<S> for Sizes {
///     fn watches_open_list(&self) -> bool {
///         true
///     }
///     fn open_list(&mut self, open: &[OpenNode<S::State, S::Cost>]) {
///         self.0.push(open.len());
///     }
/// }
///
/// let tree = from_fn(|&n: &u32| [(2 * n, 1), (2 * n + 1, 1)], |&n| n == 6);
/// let mut sizes = Sizes(Vec::new());
/// BestFirst::bfs(&tree).start(1).run_observed(&Limits::none(), &mut sizes)?;
/// assert_eq!(sizes.0, [1, 2, 3]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub trait Observer<S: SearchSpace> {
    /// Whether to call [`open_list`](Self::open_list), which copies the whole list at each step.
    /// It is asked once for each run.
    fn watches_open_list(&self) -> bool {
        false
    }

    /// The open list before each removal, next to be removed first. A depth-first search that
    /// makes successors one at a time has none, and shows its branch before each expansion.
    ///
    /// Only [`BestFirst`](crate::BestFirst) and one-thread [`DepthFirst`](crate::DepthFirst)
    /// searches call it.
    fn open_list(&mut self, _open: &[OpenNode<S::State, S::Cost>]) {}

    /// Whether to call [`tree_step`](Self::tree_step). It is asked before each run and after each
    /// step. After one `false` the search shows no more of its tree, and runs at its usual speed.
    fn watches_tree(&self) -> bool {
        false
    }

    /// A change to the search's tree. [`trace`](crate::trace) says which searches have one.
    fn tree_step(&mut self, _step: &Step<S::State, S::Action, S::Cost>) {}

    /// A solution that is better than all before it, and the lower bound at that time.
    fn solution(&mut self, _path: &PathOf<S>, _lower_bound: S::Cost) {}

    /// Called many times a second, so keep it cheap.
    fn progress(&mut self, _stats: &Stats, _lower_bound: S::Cost) {}

    /// How far a [table](crate::table) is built. The `total` is the most that there can be to do: it
    /// may fall, and the build may jump to its end.
    fn table_progress(&mut self, _done: u64, _total: u64) {}

    /// Without a listener a search need not read the clock.
    #[doc(hidden)]
    fn is_listening(&self) -> bool {
        true
    }
}

/// The observer that ignores everything.
impl<S: SearchSpace> Observer<S> for () {
    fn is_listening(&self) -> bool {
        false
    }
}

/// A node as an [`Observer`] sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenNode<State, Cost> {
    /// The node's state.
    pub state: State,
    /// The cost of its path.
    pub g: Cost,
    /// The heuristic's estimate.
    pub h: Cost,
}

impl<State, Cost> OpenNode<State, Cost> {
    /// A node for an engine to show.
    pub fn new(state: State, g: Cost, h: Cost) -> Self {
        Self { state, g, h }
    }
}
