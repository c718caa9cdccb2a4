//! The process, its streams, its files and its memory. Nothing here knows of searches.

pub mod allocator;
pub mod console;
pub mod drafts;
pub mod files;
pub mod memory;
pub mod output;
pub mod process;
