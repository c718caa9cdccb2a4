//! Algorithms chosen at run time, and their comparison.

use crate::duplicates::TranspositionTable;
use crate::engines::auto;
use crate::heuristic::ByRef;
use crate::{
    BestFirst, DepthFirst, Heuristic, Limits, Portfolio, Search, SearchResult, SearchSpace,
};
use std::fmt;
use std::str::FromStr;

/// An algorithm that needs no more than a space and a heuristic, with its default plug-ins.
///
/// ```
/// use search_core::{Algorithm, Limits, from_fn};
///
/// let line = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == 5);
/// let algorithm: Algorithm = "IDA*".parse()?;
/// let outcome = algorithm.start(&line, [0], &|n: &u32| 5 - n).run(&Limits::none())?;
/// assert_eq!(outcome.cost(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Algorithm {
    /// [`BestFirst::bfs`]
    Bfs,
    /// [`BestFirst::dfs`]
    Dfs,
    /// [`DepthFirst::dfid`]
    Dfid,
    /// [`BestFirst::dijkstra`]
    Dijkstra,
    /// [`BestFirst::astar`]
    AStar,
    /// [`DepthFirst::idastar`]
    IdaStar,
    /// IDA* with a [`TranspositionTable`] of this many entries.
    IdaStarWithTable(usize),
    /// IDA* with [`DepthFirst::doubling_work`].
    IdaStarDoubling,
    /// [`DepthFirst::dfbnb`]
    Dfbnb,
    /// [`BestFirst::weighted_astar`] with this weight.
    WeightedAStar(f64),
    /// [`BestFirst::greedy`]
    Greedy,
    /// [`BestFirst::beam`] with this width.
    Beam(usize),
    /// [`Portfolio::anytime`]
    Anytime,
    /// [`solve`](crate::solve)
    Auto,
}

impl Algorithm {
    /// Every algorithm but [`Auto`](Self::Auto), which runs two of these. Each has the parameters that
    /// its name gets when it is parsed.
    pub const ALL: &[Self] = &[
        Self::Bfs,
        Self::Dfs,
        Self::Dfid,
        Self::Dijkstra,
        Self::AStar,
        Self::IdaStar,
        Self::IdaStarWithTable(1 << 22),
        Self::IdaStarDoubling,
        Self::Dfbnb,
        Self::WeightedAStar(2.0),
        Self::Greedy,
        Self::Beam(1000),
        Self::Anytime,
    ];

    /// The name that it is parsed from.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Dfid => "dfid",
            Self::Dijkstra => "dijkstra",
            Self::AStar => "astar",
            Self::IdaStar => "idastar",
            Self::IdaStarWithTable(_) => "idastar-table",
            Self::IdaStarDoubling => "idastar-doubling",
            Self::Dfbnb => "dfbnb",
            Self::WeightedAStar(_) => "weighted-astar",
            Self::Greedy => "greedy",
            Self::Beam(_) => "beam",
            Self::Anytime => "anytime",
            Self::Auto => "auto",
        }
    }

    /// Whether it looks at the heuristic.
    pub fn uses_heuristic(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dfs | Self::Dfid | Self::Dijkstra)
    }

    /// Sets up the search. The choice is made once: the loop inside is as fast as any other.
    /// [`Query::into_task`](crate::Query::into_task) makes one that is `Send`.
    pub fn start<'a, S: SearchSpace, H: Heuristic<S> + ?Sized>(
        self,
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        heuristic: &'a H,
    ) -> Box<dyn Search<S> + 'a> {
        let (starts, h) = (starts.into_iter().collect::<Vec<_>>(), ByRef(heuristic));
        match self {
            Self::Bfs => Box::new(BestFirst::bfs(space).starts(starts)),
            Self::Dfs => Box::new(BestFirst::dfs(space).starts(starts)),
            Self::Dfid => Box::new(DepthFirst::dfid(space).starts_lazily(starts)),
            Self::Dijkstra => Box::new(BestFirst::dijkstra(space).starts(starts)),
            Self::AStar => Box::new(BestFirst::astar(space, h).starts(starts)),
            Self::IdaStar => Box::new(DepthFirst::idastar(space, h).starts(starts)),
            Self::IdaStarWithTable(entries) => {
                let table = TranspositionTable::new(entries);
                Box::new(DepthFirst::idastar(space, h).duplicates(table).starts_lazily(starts))
            }
            Self::IdaStarDoubling => {
                Box::new(DepthFirst::idastar(space, h).doubling_work().starts(starts))
            }
            Self::Dfbnb => Box::new(DepthFirst::dfbnb(space, h).starts(starts)),
            Self::WeightedAStar(weight) => {
                Box::new(BestFirst::weighted_astar(space, h, weight).starts(starts))
            }
            Self::Greedy => Box::new(BestFirst::greedy(space, h).starts(starts)),
            Self::Beam(width) => Box::new(BestFirst::beam(space, h, width).starts(starts)),
            Self::Anytime => Box::new(Portfolio::anytime(space, starts, h)),
            Self::Auto => Box::new(auto::alone(space, h, starts)),
        }
    }
}

impl Algorithm {
    /// [`Algorithm::Auto`], without compiling the others.
    #[doc(hidden)]
    pub fn auto_alone<'a, S: SearchSpace, H: Heuristic<S> + ?Sized>(
        space: &'a S,
        start: S::State,
        heuristic: &'a H,
    ) -> Box<dyn Search<S> + 'a> {
        Box::new(auto::alone(space, ByRef(heuristic), vec![start]))
    }

    /// [`Algorithm::Auto`] with its depth-first passes on so many threads.
    #[cfg(feature = "parallel")]
    #[doc(hidden)]
    pub fn auto_on_threads<'a, S, H>(
        space: &'a S,
        start: S::State,
        heuristic: &'a H,
        threads: usize,
    ) -> Box<dyn Search<S> + 'a>
    where
        S: SearchSpace<State: Send + Sync, Action: Send + Sync> + Sync,
        H: Heuristic<S, Memo: Send + Sync> + Sync + ?Sized,
    {
        Box::new(auto::together(space, ByRef(heuristic), vec![start], Some(threads)))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = UnknownAlgorithm;

    /// Ignores letter case, hyphens, underscores and spaces, and reads `*` as `star`.
    fn from_str(text: &str) -> Result<Self, UnknownAlgorithm> {
        let plain =
            |name: &str| name.to_lowercase().replace('*', "star").replace(['-', '_', ' '], "");
        let found =
            Self::ALL.iter().chain(&[Self::Auto]).find(|known| plain(known.name()) == plain(text));
        found.copied().ok_or_else(|| UnknownAlgorithm(text.to_owned()))
    }
}

/// A name that no [`Algorithm`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownAlgorithm(String);

impl fmt::Display for UnknownAlgorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Algorithm::ALL.iter().map(|known| known.name()).collect();
        write!(f, "unknown algorithm {:?}; expected one of {}, auto", self.0, names.join(", "))
    }
}

impl std::error::Error for UnknownAlgorithm {}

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
