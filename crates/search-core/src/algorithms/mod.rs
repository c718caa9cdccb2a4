//! The search loops, each with its plug-ins. [`recipe`] says which of them each name stands for.

pub(crate) mod auto;
pub(crate) mod beams;
pub(crate) mod bellman_ford;
pub(crate) mod best_first;
pub(crate) mod bidirectional;
pub(crate) mod depth_first;
pub mod hierarchy;
pub(crate) mod lists;
pub(crate) mod name;
pub(crate) mod portfolio;
pub(crate) mod recipe;
mod rivals;
