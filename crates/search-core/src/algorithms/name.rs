//! The algorithms' names.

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
    /// [`BestFirst::bfs`](crate::BestFirst::bfs)
    Bfs,
    /// [`BestFirst::dfs`](crate::BestFirst::dfs)
    Dfs,
    /// [`DepthFirst::dfid`](crate::DepthFirst::dfid)
    Dfid,
    /// [`BestFirst::dijkstra`](crate::BestFirst::dijkstra)
    Dijkstra,
    /// [`BestFirst::astar`](crate::BestFirst::astar)
    AStar,
    /// [`DepthFirst::idastar`](crate::DepthFirst::idastar)
    IdaStar,
    /// IDA* with a [`TranspositionTable`](crate::duplicates::TranspositionTable) of this many entries.
    IdaStarWithTable(usize),
    /// IDA* with [`DepthFirst::doubling_work`](crate::DepthFirst::doubling_work).
    IdaStarDoubling,
    /// [`DepthFirst::dfbnb`](crate::DepthFirst::dfbnb)
    Dfbnb,
    /// [`BestFirst::weighted_astar`](crate::BestFirst::weighted_astar) with this weight.
    WeightedAStar(f64),
    /// [`BestFirst::greedy`](crate::BestFirst::greedy)
    Greedy,
    /// [`BestFirst::beam`](crate::BestFirst::beam) with this width.
    Beam(usize),
    /// [`Portfolio::anytime`](crate::Portfolio::anytime)
    Anytime,
    /// [`solve`](crate::solve)
    Auto,
}

impl Algorithm {
    /// Every algorithm, each with the parameters that its name gets when it is parsed.
    pub const ALL: &[Self] = &[
        Self::Auto,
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
        let found = Self::ALL.iter().find(|known| plain(known.name()) == plain(text));
        found.copied().ok_or_else(|| UnknownAlgorithm(text.to_owned()))
    }
}

/// A name that no [`Algorithm`] has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownAlgorithm(String);

impl fmt::Display for UnknownAlgorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Algorithm::ALL.iter().map(|known| known.name()).collect();
        write!(f, "unknown algorithm {:?}; expected one of {}", self.0, names.join(", "))
    }
}

impl std::error::Error for UnknownAlgorithm {}
