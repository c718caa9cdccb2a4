//! From flags to jobs, and from answers to text.

mod batch;
mod batch_file;
pub mod command;
mod comparison;
pub mod flags;
mod json;
mod progress;
pub mod report;
pub mod runner;
pub mod trace;
