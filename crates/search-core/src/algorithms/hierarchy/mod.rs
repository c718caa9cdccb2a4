//! Hierarchical search, for puzzles whose parts can be solved alone and whose moves mostly commute.
//!
//! A state's *excess* is its true cost to the goal less a base estimate. The search asks "is the
//! excess at most this *slack*?" for ever larger slacks. Before it tries a state's steps, it asks
//! the same of the state's parts, and it remembers every answer. Excesses and slacks are counted in
//! [units](Hierarchy::unit).
//!
//! ```
//! use search_core::hierarchy::{Hierarchical, Hierarchy};
//! use search_core::{Limits, Search, from_fn, SearchSpace};
//!
//! /// Count down to 0 in steps of 3, or up in steps of 1.
//! struct Countdown;
//!
//! impl<S: SearchSpace<State = u32, Cost = u32>> Hierarchy<S> for Countdown {
//!     type Key = u32;
//!     fn key(&self, n: &u32) -> u32 { *n }
//!     fn estimate(&self, n: &u32) -> Option<u32> { Some(n.div_ceil(3)) }
//!     fn is_solved(&self, n: &u32) -> bool { *n == 0 }
//!     fn steps(&mut self, n: &u32, _: u32, _: &[u32], _: u128) -> u128 { 2 | u128::from(*n >= 3) }
//!     fn take(&self, n: &mut u32, step: u32) -> u32 {
//!         let before = n.div_ceil(3);
//!         *n = if step == 0 { *n - 3 } else { *n + 1 };
//!         1 + n.div_ceil(3) - before
//!     }
//! }
//!
//! let space = from_fn(|&n: &u32| [(n + 1, 1)].into_iter().chain(n.checked_sub(3).zip(Some(1))), |&n| n == 0);
//! assert_eq!(Hierarchical::new(&space, 10, Countdown).run(&Limits::none())?.cost(), Some(6));
//! # Ok::<(), search_core::Error>(())
//! ```

mod bounds;
mod exact;
mod exchange;
mod oracle;
mod prover;
mod refined;
mod search;

pub use exact::Exact;
pub use refined::Refined;
pub use search::Hierarchical;

use crate::SearchSpace;
use crate::cost::Arithmetic;
use std::hash::Hash;

/// What a hierarchical search needs to know of the space `S`, and of the simpler puzzles within it.
///
/// A part is another value of the state type, such as the board with some pieces taken off. Every
/// cycle of steps must cost more than zero, and costs must be integers.
pub trait Hierarchy<S: SearchSpace> {
    /// What answers are remembered by. It must tell all states and parts apart.
    type Key: Copy + Default + Eq + Hash;

    /// The key of a state or a part.
    fn key(&self, state: &S::State) -> Self::Key;

    /// The base estimate, or `None` for a dead end. It must be consistent, and zero at a goal.
    fn estimate(&self, state: &S::State) -> Option<S::Cost>;

    /// A cost that divides every excess.
    fn unit(&self) -> S::Cost {
        S::Cost::from_code(1)
    }

    /// The least excess above `slack` that a state can have, or anything lower that is above it.
    #[inline]
    fn next_slack(&self, slack: u32) -> u32 {
        slack + 1
    }

    /// Whether a state is a goal, or a part has reached its own.
    fn is_solved(&self, state: &S::State) -> bool;

    /// In how many ways the state can be split in two. Splitting again and again must end.
    #[inline]
    fn split_count(&self, _state: &S::State) -> usize {
        0
    }

    /// Parts `2 * i` and `2 * i + 1` make up split `i`. Their excesses together must never be more
    /// than that of the state.
    #[inline]
    fn part(&self, state: &S::State, _index: usize) -> S::State {
        state.clone()
    }

    /// The steps to try, as bits numbered from 0 to 127.
    ///
    /// If the excess is at most `slack`, some solution within it must begin with one of these. All
    /// legal steps will do, and fewer are faster. `excesses` are those of the parts; they may be
    /// missing if the slack is 0. The steps in `failed` are known to fail, and the search skips them.
    fn steps(&mut self, state: &S::State, slack: u32, excesses: &[u32], failed: u128) -> u128;

    /// Which of the `untried` steps to try next. Any order is sound.
    #[inline]
    fn next_step(&self, _state: &S::State, untried: u128) -> u32 {
        untried.trailing_zeros()
    }

    /// Takes a step. Returns its cost less the fall in the estimate, in units.
    fn take(&self, state: &mut S::State, step: u32) -> u32;

    /// The steps that commute with `step`: wherever both are legal, either order is legal and leads
    /// to the same state at the same cost.
    #[inline]
    fn commuting(&self, _step: u32) -> u128 {
        0
    }

    /// The steps that lead straight back after `step`.
    #[inline]
    fn undoing(&self, _step: u32) -> u128 {
        0
    }

    /// Whether the steps are those of an easier puzzle, so that a search only raises the lower bound
    /// and ends as incomplete.
    fn is_relaxed(&self) -> bool {
        false
    }

    /// The number of ways to choose splits. A search begins with variant 0, and when a slack proves
    /// hard it races them all. They share what they prove.
    fn variant_count(&self) -> usize {
        1
    }

    /// Makes the other methods follow this variant.
    fn use_variant(&mut self, _variant: usize) {}
}
