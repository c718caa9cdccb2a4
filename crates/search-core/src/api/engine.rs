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

pub use crate::run::{Ending, Evidence, Halt, Run, Total, Tracker, follow, replay};
pub use crate::space::{onward_actions, successor};
