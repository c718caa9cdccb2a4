//! The front doors: ways to run a search without setting up an engine.

pub(crate) mod algorithm;
pub mod compat;
pub(crate) mod one_call;
pub mod query;
