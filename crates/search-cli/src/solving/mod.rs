//! From an instance to its answer. Nothing here prints.

pub mod answer;
mod cache;
mod dispatch;
pub mod job;
pub mod method;
pub mod puzzle;
pub mod tables;
pub mod task;
