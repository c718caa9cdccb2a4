//! From an instance to its answer. Nothing here prints.

pub mod answer;
mod dispatch;
pub mod instance;
pub mod job;
pub mod method;
mod passes;
mod planned;
mod reporter;
mod solution;
pub mod tables;
pub mod task;
