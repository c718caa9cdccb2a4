//! What the ways of walking one bounded pass have in common.

use crate::cost::{Arithmetic, UNBOUNDED, estimate_level};
use crate::duplicates::DuplicatePolicy;
use crate::ledger::{Halt, Ledger, Meter};
use crate::{Error, Heuristic, SearchSpace, Unmake};

/// A node that is within the bound and not yet expanded.
pub(super) struct Node<S: SearchSpace, Memo> {
    pub state: S::State,
    pub g: S::Cost,
    pub depth: u64,
    pub memo: Memo,
    pub previous: Option<S::Action>,
}

/// The bound of one pass. Both numbers are levels of f, or for DFID numbers of moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    /// The highest f that is searched.
    pub limit: u64,
    /// The least f that was cut off, or [`UNBOUNDED`].
    pub least_cut: u64,
    pub counts_moves: bool,
}

impl Pass {
    pub fn new(limit: u64, counts_moves: bool) -> Self {
        Self { limit, least_cut: UNBOUNDED, counts_moves }
    }

    /// What a duplicate policy compares.
    #[inline(always)]
    pub fn distance(&self, g: impl Arithmetic, depth: u64) -> u64 {
        if self.counts_moves { depth } else { g.level() }
    }

    /// The f of a state at `distance`, or `None` for a dead end. When moves are counted, a state
    /// that is no goal needs at least one more; so a state at the limit is tested, not expanded.
    #[inline(always)]
    pub fn f<S: SearchSpace>(
        &self,
        space: &S,
        state: &S::State,
        distance: u64,
        estimate: Option<S::Cost>,
    ) -> Result<Option<u64>, Error> {
        if self.counts_moves {
            return Ok(Some(distance + u64::from(!space.is_goal(state))));
        }
        Ok(estimate_level(estimate)?.map(|h| S::Cost::add_levels(distance, h)))
    }

    /// Notes a state beyond the limit. A duplicate is no reason for another pass.
    #[inline(always)]
    pub fn cut<S: SearchSpace>(
        &mut self,
        f: u64,
        duplicates: &impl DuplicatePolicy<S>,
        space: &S,
        state: &S::State,
        distance: u64,
    ) {
        if f < self.least_cut && !duplicates.is_duplicate(space, state, distance) {
            self.least_cut = f;
        }
    }
}

/// A way to visit all nodes below a root that are within a bound.
pub(super) trait Walk<S: SearchSpace, H: Heuristic<S>> {
    /// Drops the current walk, and what the duplicate policy remembers.
    fn new_pass(&mut self);

    /// Starts on a root that is within the bound and no goal.
    fn begin(&mut self, root: Node<S, H::Memo>);

    /// Goes on to the next goal and returns the states on the way to it, or `None` when the root
    /// is done with. Both that and a halt leave the walk ready to go on.
    fn next_goal(
        &mut self,
        heuristic: &H,
        pass: &mut Pass,
        ledger: &mut Ledger<S>,
        meter: &mut Meter<S>,
    ) -> Result<Option<Vec<S::State>>, Halt>;

    /// The states from the root to the current node.
    fn branch(&self) -> Vec<S::State>;
}

pub(super) enum Either<A, B> {
    Left(A),
    Right(B),
}

macro_rules! either {
    ($either:expr, $walk:ident => $call:expr) => {
        match $either {
            Either::Left($walk) => $call,
            Either::Right($walk) => $call,
        }
    };
}

impl<S: SearchSpace, H: Heuristic<S>, A: Walk<S, H>, B: Walk<S, H>> Walk<S, H> for Either<A, B> {
    fn new_pass(&mut self) {
        either!(self, walk => walk.new_pass());
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        either!(self, walk => walk.begin(root));
    }

    fn next_goal(
        &mut self,
        heuristic: &H,
        pass: &mut Pass,
        ledger: &mut Ledger<S>,
        meter: &mut Meter<S>,
    ) -> Result<Option<Vec<S::State>>, Halt> {
        either!(self, walk => walk.next_goal(heuristic, pass, ledger, meter))
    }

    fn branch(&self) -> Vec<S::State> {
        either!(self, walk => walk.branch())
    }
}

/// How a lazy walk moves its one state down and up the branch. It is sealed.
pub trait Mover<S: SearchSpace> {
    type Undo: Clone;

    fn make(space: &S, state: &mut S::State, action: S::Action) -> (S::Cost, Self::Undo);
    fn unmake(space: &S, state: &mut S::State, undo: Self::Undo);
}

/// Marks a [`DepthFirst`](crate::DepthFirst) search that copies the state for each successor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Copying;

impl<S: SearchSpace> Mover<S> for Copying {
    type Undo = S::State;

    #[inline(always)]
    fn make(space: &S, state: &mut S::State, action: S::Action) -> (S::Cost, S::State) {
        let parent = state.clone();
        (space.apply(state, action), parent)
    }

    #[inline(always)]
    fn unmake(_: &S, state: &mut S::State, parent: S::State) {
        *state = parent;
    }
}

/// Marks a [`DepthFirst`](crate::DepthFirst) search that uses [`Unmake`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InPlace;

impl<S: Unmake> Mover<S> for InPlace {
    type Undo = S::Undo;

    #[inline(always)]
    fn make(space: &S, state: &mut S::State, action: S::Action) -> (S::Cost, S::Undo) {
        space.make(state, action)
    }

    #[inline(always)]
    fn unmake(space: &S, state: &mut S::State, undo: S::Undo) {
        space.unmake(state, undo);
    }
}
