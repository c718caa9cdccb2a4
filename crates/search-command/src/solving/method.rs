//! What `--algorithm` can name.

use search_core::Algorithm;
use std::fmt;
use std::str::FromStr;

/// An algorithm of the library, or one that needs a puzzle's help to set up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// One that needs only a space and a heuristic.
    Library(Algorithm),
    /// A* from both ends.
    Bidirectional,
    /// IDA* on all threads.
    ParallelIdaStar,
}

impl Method {
    /// The fastest way to a cheapest solution. A puzzle may have one of its own.
    #[allow(non_upper_case_globals)] // It reads and matches as a variant.
    pub const Auto: Self = Self::Library(Algorithm::Auto);

    /// Every method, with default parameters.
    pub fn all() -> impl Iterator<Item = Self> {
        let library = Algorithm::ALL.iter().copied().map(Self::Library);
        library.chain([Self::Bidirectional, Self::ParallelIdaStar])
    }

    /// The name that `--algorithm` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Library(algorithm) => algorithm.name(),
            Self::Bidirectional => "bidirectional",
            Self::ParallelIdaStar => "parallel-idastar",
        }
    }

    /// Whether it is one search on one thread, with a [tree](search_core::trace) and an open list.
    pub fn has_tree(self) -> bool {
        matches!(self, Self::Library(algorithm) if !matches!(algorithm, Algorithm::Anytime | Algorithm::Auto))
    }

    /// Whether it looks at a heuristic.
    pub fn uses_heuristic(self) -> bool {
        !matches!(self, Self::Library(algorithm) if !algorithm.uses_heuristic())
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = match text.to_lowercase().replace('*', "star").replace('_', "-").as_str() {
            "wastar" | "weighted" => "weighted-astar".to_owned(),
            "ucs" => "dijkstra".to_owned(),
            name => name.to_owned(),
        };
        let name = name.parse::<Algorithm>().map_or(&name[..], |algorithm| algorithm.name());
        Self::all().find(|method| method.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(Self::name).collect();
            format!(
                "unknown algorithm {}; expected {}",
                puzzle_text::quoted(text),
                names.join(", ")
            )
        })
    }
}
