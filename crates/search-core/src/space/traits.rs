//! The traits that describe a puzzle.

use super::actions::Buffered;
use super::cost::Cost;
use super::dominance::{Dominance, NoRule};
use super::owned::owned_bytes;
use std::hash::Hash;
use std::ops::Range;

/// A puzzle: its states, the actions between them, and its goal.
///
/// Three types and three methods are required. The rest have defaults, and exist for speed.
/// Every method must give the same answer for the same arguments.
///
/// ```
/// use search_core::{SearchSpace, bfs};
///
/// /// Reach 10 from 1 by doubling and by adding one.
/// struct Ten;
///
/// impl SearchSpace for Ten {
///     type State = u32;
///     type Action = char;
///     type Cost = u32;
///
///     fn actions(&self, _: &u32) -> impl Iterator<Item = char> {
///         "*+".chars()
///     }
///     fn apply(&self, number: &mut u32, action: char) -> u32 {
///         *number += if action == '*' { *number } else { 1 };
///         1
///     }
///     fn is_goal(&self, number: &u32) -> bool {
///         *number == 10
///     }
/// }
///
/// assert_eq!(bfs(&Ten, 1)?.solution.unwrap().actions, ['*', '*', '+', '*']);
/// # Ok::<(), search_core::Error>(())
/// ```
pub trait SearchSpace {
    /// A position. It is cloned for every successor, so small and flat is fast.
    type State: Clone + Eq + Hash;
    /// A move.
    type Action: Clone;
    /// A primitive integer or float, or [another type](crate::cost) within `Coded`.
    type Cost: Cost;

    /// A space that never says [`undoes`](Self::undoes), and whose actions own heap memory, can
    /// set this to `false`. Best-first searches then drop each action instead of keeping it.
    const HAS_UNDO: bool = true;

    /// Whether a path is checked by taking its actions again. If not, it has no actions.
    #[doc(hidden)]
    const IS_REPLAYED: bool = true;

    /// The legal actions in `state`, in the order in which searches try them.
    fn actions(&self, state: &Self::State) -> impl Iterator<Item = Self::Action>;

    /// Takes a legal action and returns its cost. An infinite cost bars the action, and a negative
    /// or NaN one ends the search with an [`Error`](crate::Error).
    fn apply(&self, state: &mut Self::State, action: Self::Action) -> Self::Cost;

    /// Whether `state` is a goal. Any number of states may be.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The state that `action` leads to, and its cost. Override it if that can be had without a
    /// copy of `state`, as when the action is the next state.
    #[inline]
    fn apply_to_copy(
        &self,
        state: &Self::State,
        action: Self::Action,
    ) -> (Self::State, Self::Cost) {
        let mut child = state.clone();
        let cost = self.apply(&mut child, action);
        (child, cost)
    }

    /// Whether `action` leads straight back to the state that `previous` left. Such a successor
    /// is never created.
    ///
    /// Returning `true` for any other pair can lose solutions.
    #[inline]
    fn undoes(&self, _previous: &Self::Action, _action: &Self::Action) -> bool {
        false
    }

    /// The number by which [`MovePruning`](crate::MovePruning) knows an action, which is at
    /// `position` among its state's [`actions`](Self::actions).
    ///
    /// Override it if not all moves are legal everywhere, so that a move keeps its number. The
    /// actions of one state need different numbers.
    #[inline]
    fn move_number(&self, _action: &Self::Action, position: usize) -> usize {
        position
    }

    /// [`actions`](Self::actions) without those that [undo](Self::undoes) `previous`, as an
    /// iterator that does not borrow the state.
    ///
    /// Depth-first searches keep one for each level of the branch. The default collects a vector;
    /// an override that allocates nothing makes them about twice as fast.
    #[inline]
    fn detached_actions<'a>(
        &'a self,
        state: &Self::State,
        previous: Option<&Self::Action>,
    ) -> impl Iterator<Item = Self::Action> + use<'a, Self> {
        let piece = move |state: &_, previous: Option<&_>, range| {
            piece_of_actions(self, state, previous, range)
        };
        Buffered::new(state, previous, piece).into_iterator(piece)
    }

    /// What duplicate detection compares; by default the whole state.
    ///
    /// Override it to leave out cached fields, or return a canonical form to search only one of
    /// each set of symmetric states. States with equal keys must agree on being a goal, and reach
    /// the same keys at the same costs. Paths always hold real states, never canonical ones.
    /// [`Checker::key`](crate::check::Checker::key) tests that.
    ///
    /// An override names the lifetime that its key may borrow:
    /// `fn key<'s>(&self, state: &'s State) -> impl Eq + Hash + use<'s>`.
    #[inline]
    #[rustfmt::skip] // The compiler quotes the comment below to whoever leaves out the `use`.
    fn key<'s>(&self, state: &'s Self::State)
        -> impl Eq + Hash + use<'s, Self> // Override it as `key<'s>(&self, &'s State) -> ... + use<'s>`
    {
        state
    }

    /// When a state need not be searched because another is no worse; by default never.
    ///
    /// An override is usually one [`Rule`](crate::Rule), such as
    /// `Rule::new(|van: &Van| van.place, |a, b| a.time <= b.time)`.
    #[inline]
    fn dominance(&self) -> impl Dominance<Self::State> {
        NoRule
    }

    /// The heap memory that `state` owns, so that a memory limit can count it.
    ///
    /// The default goes by what the state's `Hash` writes. Override it if that leaves out something
    /// large, or if states share their memory.
    #[inline]
    fn heap_bytes(&self, state: &Self::State) -> usize {
        owned_bytes(state)
    }

    /// A cost that no action is below. It lets BFS and DFID prove a bound on cost, and a
    /// [`Table`](crate::table::Table) reach farther; too high a value makes their bounds false.
    fn least_action_cost(&self) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// Whether the last call for actions failed, which ends the search.
    #[doc(hidden)]
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

/// A space whose actions can be taken back, so that a depth-first search works on one state and
/// copies none. See [`DepthFirst::in_place`](crate::DepthFirst::in_place).
pub trait Unmake: SearchSpace {
    /// What it takes to restore the state.
    type Undo: Clone;

    /// Does what [`apply`](SearchSpace::apply) does, and also returns the way back.
    fn make(&self, state: &mut Self::State, action: Self::Action) -> (Self::Cost, Self::Undo);

    /// Restores exactly the state that [`make`](Self::make) was given.
    fn unmake(&self, state: &mut Self::State, undo: Self::Undo);
}

/// A space whose states can be numbered, so that an array can replace a hash table.
pub trait Rank: SearchSpace {
    /// One more than the highest rank. Unused ranks only cost memory.
    fn rank_count(&self) -> u64;

    /// A number below [`rank_count`](Self::rank_count), equal exactly for equal
    /// [keys](SearchSpace::key).
    fn rank(&self, state: &Self::State) -> u64;
}

/// A space whose states can be rebuilt from their ranks, so that a set of them takes a bit each.
/// The [tables](crate::table) need it.
pub trait Unrank: Rank {
    /// A state with this rank. It is only called with values that [`Rank::rank`] returned.
    fn unrank(&self, rank: u64) -> Self::State;

    /// A shortcut for spaces that can move 64 states at once with word operations, and whose
    /// actions all cost 1.
    ///
    /// Bit `r % 64` of word `r / 64` stands for rank `r`. An override sets in `successors` the
    /// bit of every successor of every state in `layer`, and returns `true`.
    fn spread(&self, _layer: &[u64], _successors: &mut [u64]) -> bool {
        false
    }
}

/// The actions that a search takes from `state` when it came there by `previous`.
#[inline]
pub fn onward_actions<S: SearchSpace + ?Sized>(
    space: &S,
    state: &S::State,
    previous: Option<&S::Action>,
) -> impl Iterator<Item = S::Action> {
    // A tuned space leaves the undo out without a test, which saves a mispredicted branch for each
    // state. The default would allocate.
    let tuned = || space.detached_actions(state, previous);
    let is_tuned = S::HAS_UNDO && !result_needs_drop(&tuned);
    let (mut tuned, mut all) = (is_tuned.then(tuned), (!is_tuned).then(|| space.actions(state)));
    std::iter::from_fn(move || {
        if let Some(tuned) = &mut tuned {
            return tuned.next();
        }
        loop {
            let action = all.as_mut()?.next()?;
            if !previous.is_some_and(|previous| space.undoes(previous, &action)) {
                return Some(action);
            }
        }
    })
}

fn result_needs_drop<T>(_: &impl Fn() -> T) -> bool {
    std::mem::needs_drop::<T>()
}

/// Those of the [onward actions](onward_actions) whose positions are in `range`.
#[inline]
pub(crate) fn piece_of_actions<S: SearchSpace + ?Sized>(
    space: &S,
    state: &S::State,
    previous: Option<&S::Action>,
    range: Range<usize>,
) -> Vec<S::Action> {
    let is_onward = |action: &_| !previous.is_some_and(|previous| space.undoes(previous, action));
    space.actions(state).filter(is_onward).skip(range.start).take(range.len()).collect()
}

/// The state that `action` leads to, and its cost.
#[inline]
pub fn successor<S: SearchSpace>(
    space: &S,
    state: &S::State,
    action: S::Action,
) -> (S::State, S::Cost) {
    space.apply_to_copy(state, action)
}
