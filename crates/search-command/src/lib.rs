//! A command line for any puzzle of [`search_core`]: flags, JSON, batches, comparisons, limits,
//! progress, completions, exit codes and a cache of tables.
//!
//! Implement [`Puzzle`] for your space, and call [`main`].
//!
//! ```no_run
//! use search_command::{Failure, Puzzle};
//! use search_core::SearchSpace;
//!
//! /// Reach 1 by halving, or by adding or taking 1.
//! struct Halving;
//! # impl SearchSpace for Halving {
//! #     type State = u64;
//! #     type Action = u64;
//! #     type Cost = u32;
//! #     fn actions(&self, &n: &u64) -> impl Iterator<Item = u64> {
//! #         [n.checked_add(1), n.checked_sub(1), (n % 2 == 0).then_some(n / 2)].into_iter().flatten()
//! #     }
//! #     fn apply(&self, n: &mut u64, next: u64) -> u32 { *n = next; 1 }
//! #     fn is_goal(&self, &n: &u64) -> bool { n == 1 }
//! # }
//!
//! impl Puzzle for Halving {
//!     fn read(text: &str) -> Result<(Self, u64), Failure> {
//!         Ok((Self, text.trim().parse()?))
//!     }
//!
//!     fn write_move(&self, _: &u64, next: &u64) -> String {
//!         next.to_string()
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     search_command::main::<Halving>("halving")
//! }
//! ```
//!
//! | For | See |
//! |---|---|
//! | Heuristics, or an `auto` of your own | [`Puzzle::solve`], [`Task`] |
//! | Tables and move pruning for a hard puzzle | [`Task::search_with_tables`] |
//! | Dense tables that are built once and cached | [`Recipe`] |
//! | An instance that is a file | [`read_file`] |
//! | Flags or subcommands of your own | [`Flags`], [`program`] |
//! | Solving without a terminal | [`Job`] |

mod failure;
mod solving;
mod system;
mod terminal;

pub use failure::Failure;
pub use solving::answer::{Amount, Answer};
pub use solving::instance::Instance;
pub use solving::job::{Event, Job};
pub use solving::method::Method;
pub use solving::tables::{Building, Recipe};
pub use solving::task::{Puzzle, Task};
pub use system::files::read_file;
pub use system::process::program;
pub use terminal::command::main;
pub use terminal::flags::Flags;

/// For the file formats and the server of `fixme-cli` and `puzzle-cli`. It changes with them.
#[doc(hidden)]
pub mod internal {
    pub use crate::failure::Exit;
    pub use crate::system::console::{lock, note, print, print_aside, print_with};
    pub use crate::system::files::display_name;
    pub use crate::system::memory::format_bytes;
    pub use crate::system::output::Destination;
    pub use crate::system::process::report;
    pub use crate::terminal::command::{Shell, print_completions};
    pub use crate::terminal::flags::LimitFlags;
    pub use crate::terminal::report::{check_finished, draw_steps};
    pub use crate::terminal::runner::Runner;
    pub use crate::terminal::trace::TraceFlags;
}
