//! What the ways of walking one bounded pass have in common.

use super::duplicates::DuplicatePolicy;
use super::pass::{Node, Pass};
use crate::run::path::Route;
use crate::run::{Halt, Run};
use crate::{Heuristic, SearchSpace};

/// How a depth-first search makes successors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expansion {
    /// One at a time, with the goal tested on creation. This is the fastest way, unless the
    /// heuristic waits for memory.
    Lazy,
    /// All at once onto a stack, first action on top, with the goal tested on removal. Their
    /// entries in a [`Table`](crate::table::Table) are fetched together.
    Eager,
    /// Like `Eager`, with the lowest f on top; ties go to the lowest h, then the first action.
    BestFirst,
    /// Like `Eager`, and the heuristic [foresees](Heuristic::foresee) all actions before any is taken.
    Foreseeing,
}

/// A way to visit all nodes below a root that are within a bound.
pub(crate) trait Walk<S: SearchSpace, H: Heuristic<S>> {
    /// Whether it tells an observer of each node.
    fn shows_tree(&self) -> bool {
        true
    }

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
    fn branch(&self, space: &S) -> Route<S>;
}

/// What one thread's walk offers beyond [`Walk`], so that threads can share its work.
#[cfg_attr(not(feature = "parallel"), allow(dead_code))]
pub(crate) trait Divisible<S: SearchSpace, H: Heuristic<S>>: Walk<S, H> {
    type Policy: DuplicatePolicy<S>;

    /// Hands over the node at which the walk halted. The walk goes on after its subtree. A node that
    /// is half expanded cannot be handed over.
    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>>;

    /// Drops the current walk for another in the same pass. The policy is to be told of its ancestors.
    fn drop_walk(&mut self) -> &mut Self::Policy;
}

/// A walk that lets its duplicate policy be changed between passes.
pub(crate) trait Holder<D> {
    fn duplicates(&self) -> &D;
    fn duplicates_mut(&mut self) -> &mut D;
}
