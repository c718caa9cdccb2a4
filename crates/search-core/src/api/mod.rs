//! The ways to ask for a search. They take each algorithm from [`recipe`](crate::algorithms::recipe),
//! and make no choices of their own.

pub(crate) mod algorithm;
pub(crate) mod auto;
pub mod best_first;
pub mod compat;
pub mod depth_first;
pub(crate) mod distances;
pub mod engine;
pub mod query;
pub(crate) mod short_forms;
