//! From an instance to its answer. Nothing here prints.

pub mod answer;
mod dispatch;
pub mod job;
pub mod method;
mod passes;
mod planned;
pub mod puzzle;
mod reporter;
pub mod tables;
pub mod task;
