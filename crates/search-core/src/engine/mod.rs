//! The kit that every engine of this crate is built from, for an algorithm of your own.
//!
//! An engine keeps a [`Tracker`] and hands its loop to [`Tracker::run`]. The loop adds costs as
//! [`Total`]s, asks the [`Run`] before each expansion, and tells it what it has found: paths, and
//! [`Evidence`] about all solutions. The tracker makes the [`Outcome`](crate::Outcome). Nothing else
//! issues a [`Guarantee`](crate::Guarantee), and it issues only what the evidence proves.
//!
//! `examples/rbfs.rs` is a whole algorithm. This is the smallest, which always takes the first
//! action and so proves nothing:
//!
//! ```
//! use search_core::engine::{Ending, Tracker, replay, successor};
//! use search_core::{Guarantee, Limits, SearchSpace, Status, from_fn};
//!
//! let line = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == 5);
//! let mut states = vec![0];
//! let outcome = Tracker::for_space(&line).run(&Limits::none(), &mut (), |run| {
//!     while let Some(state) = states.last().filter(|state| !line.is_goal(state)) {
//!         run.count_expansion()?;
//!         let Some(action) = line.actions(state).next() else { return Ok(Ending::Incomplete) };
//!         states.push(successor(&line, state, action).0);
//!     }
//!     run.offer(replay(&line, states.clone())?);
//!     Ok(Ending::Found)
//! })?;
//! assert_eq!((outcome.status, outcome.cost()), (Status::Solved(Guarantee::None), Some(5)));
//! # Ok::<(), search_core::Error>(())
//! ```

pub(crate) mod arena;
pub(crate) mod error;
mod evidence;
pub(crate) mod hash;
pub(crate) mod limits;
pub mod memory;
pub(crate) mod observer;
pub(crate) mod outcome;
pub(crate) mod path;
mod run;
pub(crate) mod sample;
pub(crate) mod search;
pub(crate) mod step;
mod total;
mod tracker;
mod watch;

pub use crate::puzzle::space::{onward_actions, successor};
pub use evidence::Evidence;
pub use path::{follow, replay};
pub use run::{Halt, Run};
pub use total::Total;
pub use tracker::{Ending, Tracker};

pub(crate) use run::{LeftOut, Work};
pub(crate) use watch::LimitWatch;
#[cfg(feature = "parallel")]
pub(crate) use watch::Stopwatch;
