//! Running an algorithm that is chosen at run time, and comparing several.

use crate::algorithms::depth_first::borrowing;
use crate::heuristic::ByRef;
use crate::run::OnSpace;
use crate::{Algorithm, Heuristic, Limits, Search, SearchResult, SearchSpace};

impl Algorithm {
    /// Sets up the search. The choice is made once: the loop inside is as fast as any other.
    /// [`Query::into_task`](crate::Query::into_task) makes one that is `Send`.
    pub fn start<'a, S: SearchSpace, H: Heuristic<S> + ?Sized>(
        self,
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        heuristic: &'a H,
    ) -> Box<dyn Search<S> + 'a> {
        let heuristic = ByRef(heuristic);
        let engine = self.engine(space, &heuristic, borrowing(space), starts.into_iter().collect());
        Box::new(OnSpace::new(space, heuristic, engine))
    }
}

/// Runs each algorithm on one problem, one after another and each within `limits`, and returns a
/// row for each.
///
/// ```
/// use search_core::{Algorithm, Limits, compare, from_fn};
///
/// let line = from_fn(|&n: &i32| [(n - 1, 1u32), (n + 1, 1)], |&n| n == 9);
/// let limits = Limits::none().nodes(10_000);
/// for (algorithm, result) in compare(&line, &[0], &|n: &i32| n.abs_diff(9), Algorithm::ALL, &limits) {
///     let outcome = result?;
///     println!("{algorithm:16} {:?} after {} nodes", outcome.cost(), outcome.stats.expanded);
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn compare<S: SearchSpace>(
    space: &S,
    starts: &[S::State],
    heuristic: &impl Heuristic<S>,
    algorithms: &[Algorithm],
    limits: &Limits,
) -> Vec<(Algorithm, SearchResult<S>)> {
    let run = |algorithm: Algorithm| algorithm.start(space, starts.to_vec(), heuristic).run(limits);
    algorithms.iter().map(|&algorithm| (algorithm, run(algorithm))).collect()
}
