//! What a user describes: a space, its costs, its heuristics and its ranks.

pub(crate) mod actions;
pub(crate) mod closures;
pub mod cost;
pub(crate) mod dominance;
pub(crate) mod hash;
pub mod heuristic;
mod owned;
pub mod rank;
pub(crate) mod shape;
mod traits;

pub(crate) use traits::piece_of_actions;
pub use traits::{Rank, SearchSpace, Unmake, Unrank, onward_actions, successor};
