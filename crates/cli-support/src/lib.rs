//! What `fixme-cli` and `puzzle-cli` share: flags, batches, JSON, progress, the table cache and
//! safe writing.
//!
//! This crate is an internal part of those two programs, and its interface changes with them.

mod allocator;
mod answer;
mod batch;
pub mod cache;
mod command;
mod failure;
pub mod files;
mod flags;
mod job;
mod memory;
mod method;
pub mod process;
mod progress;
mod report;

pub use answer::{Answer, Step};
pub use batch::run_batch;
pub use command::{Runner, present};
pub use failure::{Exit, Failure};
pub use flags::{LimitFlags, SearchFlags, Ties};
pub use job::{Event, Job, Problem};
pub use memory::{default_memory_limit, format_bytes};
pub use method::Method;
pub use report::{comparison_table, draw_steps};
