//! What every search shares: limits, memory, sums, paths, evidence, outcomes and observers. The
//! part of it that users see is [`engine`](crate::engine).

pub(crate) mod arena;
pub(crate) mod audit;
mod current;
mod engine;
pub(crate) mod error;
mod evidence;
#[cfg(feature = "parallel")]
mod fork;
mod huge_pages;
mod left_out;
pub(crate) mod limits;
pub mod memory;
pub(crate) mod observer;
pub(crate) mod outcome;
pub(crate) mod path;
pub(crate) mod sample;
pub(crate) mod search;
mod showing;
pub(crate) mod step;
mod total;
mod tracker;
mod watch;
pub(crate) mod witness;
mod work;

pub use current::Run;
pub use evidence::Evidence;
pub use path::{follow, replay};
pub use total::{Priority, Total};
pub use tracker::{Ending, Tracker};
pub use work::Halt;

pub(crate) use crate::space::{onward_actions, successor};
pub(crate) use audit::Subject;
pub(crate) use engine::{Engine, Estimator, OnSpace, Tracked, WithoutHeuristic};
#[cfg(feature = "parallel")]
pub(crate) use fork::fork;
pub(crate) use left_out::LeftOut;
pub(crate) use showing::Shown;
pub(crate) use total::Packed;
pub(crate) use watch::LimitWatch;
#[cfg(feature = "parallel")]
pub(crate) use watch::Stopwatch;
pub(crate) use work::{WIDE, Work, check_for_failure};
