//! What the ways of walking one bounded pass have in common.

use super::pruning::History;
use crate::cost::UNBOUNDED;
use crate::duplicates::DuplicatePolicy;
use crate::engine::path::Route;
use crate::engine::{Halt, LeftOut, Run, Total, successor};
use crate::memory::{Budget, OutOfMemory};
use crate::{Cost, Error, Heuristic, SearchSpace, Unmake};

/// A node that is within the bound and not yet expanded.
pub(crate) struct Node<S: SearchSpace, Memo> {
    pub state: S::State,
    pub g: Total<S::Cost>,
    pub depth: u64,
    pub memo: Memo,
    pub previous: Option<S::Action>,
    pub history: History,
}

impl<S: SearchSpace, Memo: Clone> Node<S, Memo> {
    pub fn copy(&self) -> Self {
        let (state, memo, previous) =
            (self.state.clone(), self.memo.clone(), self.previous.clone());
        Self { state, memo, previous, ..*self }
    }
}

/// The bound of one pass. Both numbers are codes of f, or for DFID numbers of moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    /// The highest f that is searched.
    pub limit: u64,
    /// The least f that was cut off, or [`UNBOUNDED`].
    pub least_cut: u64,
    pub counts_moves: bool,
    /// A node that the next pass would search is searched now if its estimate is below this.
    pub probes_below: u64,
}

impl Pass {
    pub fn new(limit: u64, counts_moves: bool) -> Self {
        Self { limit, least_cut: UNBOUNDED, counts_moves, probes_below: 0 }
    }

    /// Whether to search a node beyond the limit, for a solution that would spare the next pass.
    #[inline(always)]
    pub fn probes<C: Cost>(&self, g: Total<C>, f: u64) -> bool {
        (f <= self.least_cut) & (C::subtract_codes(f, g.0) < self.probes_below)
    }

    /// Whether to search a node. One that is beyond the limit is `cut` even if it is probed.
    #[inline(always)]
    pub fn reaches<C: Cost>(
        &mut self,
        (g, f): (Total<C>, u64),
        cut: impl FnOnce(&mut Self),
    ) -> bool {
        f <= self.limit || {
            cut(self);
            self.probes(g, f)
        }
    }

    /// Whether a node with at least this f could be searched, or change the next bound.
    #[inline(always)]
    pub fn may_matter<C: Cost>(&self, g: Total<C>, f: u64) -> bool {
        (f < self.least_cut.max(self.limit.saturating_add(1))) | self.probes(g, f)
    }

    /// What a duplicate policy compares.
    #[inline(always)]
    pub fn distance<C: Cost>(&self, g: Total<C>, depth: u64) -> u64 {
        if self.counts_moves { depth } else { g.rounded().0 }
    }

    /// The f of a state, or `None` for a dead end. When moves are counted, a state that is no goal
    /// needs at least one more; so a state at the limit is tested, not expanded.
    #[inline(always)]
    pub fn f<S: SearchSpace>(
        &self,
        space: &S,
        state: &S::State,
        (g, depth): (Total<S::Cost>, u64),
        estimate: Option<S::Cost>,
    ) -> Result<Option<u64>, Error> {
        if self.counts_moves {
            return Ok(Some(depth + u64::from(!space.is_goal(state))));
        }
        Ok(g.plus_estimate(estimate)?.map(|f| f.0))
    }

    /// Whether to follow a path whose `f` is within the limit. Where costs are counted, the limit
    /// has already seen to the ceiling.
    #[inline(always)]
    pub fn admits<C: Cost>(&self, g: Total<C>, f: u64, left_out: &mut LeftOut) -> bool {
        let is_allowed = if self.counts_moves { left_out.allows(g, g) } else { g.fits() };
        if !is_allowed {
            let (least_f, least_length) = if self.counts_moves { (g.0, f) } else { (f, 0) };
            left_out.add(least_f, least_length);
        }
        is_allowed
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
pub(crate) trait Walk<S: SearchSpace, H: Heuristic<S>> {
    /// Whether it tells an observer of each node.
    const SHOWS_TREE: bool = false;

    /// Drops the current walk, and what the duplicate policy remembers.
    fn new_pass(&mut self);

    /// Starts on a root that is within the bound and no goal.
    fn begin(&mut self, root: Node<S, H::Memo>);

    /// Goes on to the next goal and returns the way to it, or `None` when the root is done with.
    /// Both that and a halt leave the walk ready to go on.
    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt>;

    /// The way from the root to the current node.
    fn branch(&self) -> Route<S>;
}

/// What one thread's walk offers beyond [`Walk`], so that threads can share its work.
#[cfg_attr(not(feature = "parallel"), allow(dead_code))]
pub(crate) trait Divisible<S: SearchSpace, H: Heuristic<S>>: Walk<S, H> {
    /// Whether the ancestors of all nodes that it gives up lie on the branch of the first.
    fn has_one_branch(&self) -> bool {
        true
    }

    /// Hands over the node at which the walk halted. The walk goes on after its subtree.
    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>>;

    /// Drops the current walk for one below `ancestors`, in the same pass.
    fn move_below(
        &mut self,
        space: &S,
        ancestors: &[(S::State, Total<S::Cost>)],
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory>;
}

/// A walk that lets its duplicate policy be changed between passes.
pub(crate) trait Holder<D> {
    fn duplicates(&self) -> &D;
    fn duplicates_mut(&mut self) -> &mut D;
}

pub(crate) enum Either<A, B> {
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
    const SHOWS_TREE: bool = A::SHOWS_TREE && B::SHOWS_TREE;

    fn new_pass(&mut self) {
        either!(self, walk => walk.new_pass());
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        either!(self, walk => walk.begin(root));
    }

    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        either!(self, walk => walk.next_goal(space, heuristic, pass, run))
    }

    fn branch(&self) -> Route<S> {
        either!(self, walk => walk.branch())
    }
}

impl<S, H, A, B> Divisible<S, H> for Either<A, B>
where
    S: SearchSpace,
    H: Heuristic<S>,
    A: Divisible<S, H>,
    B: Divisible<S, H>,
{
    fn has_one_branch(&self) -> bool {
        either!(self, walk => walk.has_one_branch())
    }

    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>> {
        either!(self, walk => walk.give_up_node())
    }

    fn move_below(
        &mut self,
        space: &S,
        ancestors: &[(S::State, Total<S::Cost>)],
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        either!(self, walk => walk.move_below(space, ancestors, budget))
    }
}

impl<D, A: Holder<D>, B: Holder<D>> Holder<D> for Either<A, B> {
    fn duplicates(&self) -> &D {
        either!(self, walk => walk.duplicates())
    }

    fn duplicates_mut(&mut self) -> &mut D {
        either!(self, walk => walk.duplicates_mut())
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
        let (child, cost) = successor(space, state, action);
        (cost, std::mem::replace(state, child))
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
