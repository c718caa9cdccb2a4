//! The engines, each with its plug-ins.

pub(crate) mod auto;
pub mod beams;
pub mod best_first;
pub(crate) mod bidirectional;
pub mod depth_first;
pub mod hierarchy;
pub(crate) mod portfolio;
