//! Describing a puzzle: its space, its costs and its heuristics.

pub(crate) mod closures;
pub mod cost;
pub mod heuristic;
pub mod rank;
pub(crate) mod space;
