//! Duplicate policies for [`DepthFirst`](crate::DepthFirst): which repeated states are skipped.

mod stack;
mod table;

pub use table::TranspositionTable;

use crate::SearchSpace;
use crate::memory::{Budget, OutOfMemory};
use crate::space::hash::hash_state;
use stack::StateStack;

/// Decides which states a depth-first search skips.
///
/// `distance` sorts as the cost of the path to the state does, or for DFID as its depth. It is safe
/// to skip a state whose key was entered in this pass, or is waiting, at no greater distance.
/// Anything else needs its own proof.
///
/// Methods that take a `budget` grow through it, and change nothing on failure.
pub trait DuplicatePolicy<S: SearchSpace> {
    /// Whether the policy needs [`wait`](Self::wait), which makes the search
    /// [eager](crate::depth_first::Expansion::Eager).
    const NEEDS_STACK: bool = false;

    /// Whether it never skips a state on the earliest of the best solutions, which is the one that
    /// [`MovePruning`](crate::MovePruning) keeps. If not, the search does without that pruning.
    /// Skipping only states that are on the branch is safe; remembering others is not.
    const ALLOWS_MOVE_PRUNING: bool = false;

    /// Hears before a search that distances are costs, and that one cheapest solution is enough. It
    /// is then safe to skip a state for one that [dominates](crate::Dominance) it, too.
    fn allow_dominance(&mut self) {}

    /// Forgets everything, because a new pass begins.
    fn clear(&mut self);

    /// Whether the state would be skipped.
    fn is_duplicate(&self, space: &S, state: &S::State, distance: u64) -> bool;

    /// Adds a state to the end of the branch, or returns `false` to skip it.
    fn enter(
        &mut self,
        space: &S,
        state: &S::State,
        distance: u64,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory>;

    /// Removes the last state of the branch.
    fn leave(&mut self);

    /// An eager search puts a state on its stack. Entering and waiting nest like brackets.
    fn wait(
        &mut self,
        _space: &S,
        _state: &S::State,
        _distance: u64,
        _budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        Ok(())
    }

    /// An eager search takes the last waiting state off its stack.
    fn stop_waiting(&mut self) {}

    /// A thread of a parallel search goes on in the same pass, on the branch of these states. Every
    /// state that it has entered is searched by some thread, so an override may remember them.
    fn switch_branch(
        &mut self,
        space: &S,
        branch: &mut dyn Iterator<Item = &S::State>,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.clear();
        for state in branch {
            // An ancestor is no farther than anything below it, so its own distance does not matter.
            self.enter(space, state, 0, budget)?;
        }
        Ok(())
    }
}

/// Skips nothing but the move that [undoes](SearchSpace::undoes) the last one.
///
/// It is the fastest policy, but the search may never end if there is a zero-cost cycle, or if no
/// goal can be reached.
#[derive(Clone, Copy, Debug, Default)]
pub struct UndoOnly;

impl<S: SearchSpace> DuplicatePolicy<S> for UndoOnly {
    const ALLOWS_MOVE_PRUNING: bool = true;

    fn clear(&mut self) {}

    #[inline]
    fn is_duplicate(&self, _: &S, _: &S::State, _: u64) -> bool {
        false
    }

    #[inline]
    fn enter(&mut self, _: &S, _: &S::State, _: u64, _: &mut Budget) -> Result<bool, OutOfMemory> {
        Ok(true)
    }

    #[inline]
    fn leave(&mut self) {}
}

/// Skips a state that is on the current branch, in constant time. This is the default: with it,
/// every search of a finite space ends.
#[derive(Clone, Debug)]
pub struct Branch<State>(StateStack<State>);

impl<State> Default for Branch<State> {
    fn default() -> Self {
        Self(StateStack::default())
    }
}

impl<S: SearchSpace> DuplicatePolicy<S> for Branch<S::State> {
    const ALLOWS_MOVE_PRUNING: bool = true;

    fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    fn is_duplicate(&self, space: &S, state: &S::State, distance: u64) -> bool {
        self.0.holds(space, hash_state(space, state), state, distance)
    }

    #[inline(always)]
    fn enter(
        &mut self,
        space: &S,
        state: &S::State,
        distance: u64,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory> {
        let hash = hash_state(space, state);
        if self.0.holds(space, hash, state, distance) {
            return Ok(false);
        }
        self.0.push(space, hash, state, 0, budget).map(|()| true)
    }

    #[inline]
    fn leave(&mut self) {
        self.0.pop();
    }
}

/// Skips a state that is on the current branch, or that waits on the stack at no greater cost.
#[derive(Clone, Debug)]
pub struct BranchAndStack<State>(StateStack<State>);

impl<State> Default for BranchAndStack<State> {
    fn default() -> Self {
        Self(StateStack::default())
    }
}

impl<S: SearchSpace> DuplicatePolicy<S> for BranchAndStack<S::State> {
    const NEEDS_STACK: bool = true;

    fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    fn is_duplicate(&self, space: &S, state: &S::State, distance: u64) -> bool {
        self.0.holds(space, hash_state(space, state), state, distance)
    }

    /// The state was checked before it waited, and all that lies below it was there then.
    #[inline]
    fn enter(
        &mut self,
        space: &S,
        state: &S::State,
        _: u64,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory> {
        self.wait(space, state, 0, budget).map(|()| true)
    }

    #[inline]
    fn leave(&mut self) {
        self.0.pop();
    }

    #[inline]
    fn wait(
        &mut self,
        space: &S,
        state: &S::State,
        distance: u64,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.0.push(space, hash_state(space, state), state, distance, budget)
    }

    #[inline]
    fn stop_waiting(&mut self) {
        self.0.pop();
    }
}
