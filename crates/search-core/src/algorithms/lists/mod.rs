//! Searches with more than one answer. All take the nodes of a best-first graph one at a time.

mod all_cheapest;
mod cheapest_paths;
mod counting;
mod explorer;
mod network;
mod ranking;
mod solutions;

pub use cheapest_paths::{CheapestPaths, Paths};

pub(crate) use all_cheapest::all_cheapest;
pub(crate) use explorer::Explorer;
pub(crate) use solutions::SolutionList;
