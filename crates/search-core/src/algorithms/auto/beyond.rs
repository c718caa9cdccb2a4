//! The duplicate policy that takes a depth-first search through A*'s tree and on from its frontier.
//!
//! A stored state is entered only from its parent in the tree, or by a path that is cheaper than the
//! stored one. Some cheapest solution survives that. Take the last of its states that is stored at
//! its least cost: the tree leads there at that cost, and each later state is either not stored, or
//! stored at a higher one. A state that a stored one dominates counts as that one.

use crate::SearchSpace;
use crate::algorithms::best_first::AStar;
use crate::duplicates::{Branch, DuplicatePolicy};
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::Total;
use std::ops::Deref;

/// Where paths seldom meet, no state is looked up once so many in a row were not stored.
const MOST_MISSES: u32 = 3;

/// Holds A*, which threads share during a pass.
pub(crate) trait Owner: Deref {
    fn exclusive(&mut self) -> &mut Self::Target;
}

impl<T> Owner for Box<T> {
    fn exclusive(&mut self) -> &mut T {
        self
    }
}

impl<T> Owner for std::sync::Arc<T> {
    fn exclusive(&mut self) -> &mut T {
        Self::get_mut(self).expect("the threads' copies end with their turn")
    }
}

#[derive(Clone)]
pub(crate) struct Beyond<State, O> {
    pub astar: O,
    /// For the first states of the branch: its node, and how many in a row have had none.
    looked_up: Vec<(Option<NodeId>, u32)>,
    /// The number of states on the branch after those.
    unseen: usize,
    most_misses: u32,
    cycles: Branch<State>,
}

impl<State, O> Beyond<State, O> {
    pub fn new(astar: O) -> Self {
        let (looked_up, cycles) = (Vec::new(), Branch::default());
        Self { astar, looked_up, unseen: 0, most_misses: u32::MAX, cycles }
    }

    /// Sets how much is checked in the next pass.
    pub fn prepare(&mut self, paths_often_meet: bool) {
        self.most_misses = if paths_often_meet { u32::MAX } else { MOST_MISSES };
    }

    #[inline]
    fn looks_up(&self) -> bool {
        self.unseen == 0 && self.looked_up.last().is_none_or(|last| last.1 < self.most_misses)
    }
}

impl<S: SearchSpace, Memo, O: Deref<Target = AStar<S, Memo>>> Beyond<S::State, O> {
    /// The state's node if it has one, or an error if this is no way to enter it.
    #[inline(never)]
    fn look_up(&self, space: &S, state: &S::State, distance: u64) -> Result<Option<NodeId>, ()> {
        let graph = &self.astar.graph;
        let ours = Total::from_code(distance);
        let Some(node) = graph.find(space, state) else {
            return if graph.is_dominated(&space.dominance(), state, ours) {
                Err(())
            } else {
                Ok(None)
            };
        };
        let stored = graph.nodes.g(node);
        let is_from_parent = match self.looked_up.last() {
            Some(&(last, _)) => last.is_some() && last == graph.nodes.parent(node),
            None => true,
        };
        let is_allowed =
            if is_from_parent { !ours.plainly_exceeds(stored) } else { stored.exceeds(ours) };
        if is_allowed { Ok(Some(node)) } else { Err(()) }
    }
}

impl<S: SearchSpace, Memo, O: Deref<Target = AStar<S, Memo>>> DuplicatePolicy<S>
    for Beyond<S::State, O>
{
    fn clear(&mut self) {
        self.looked_up.clear();
        self.unseen = 0;
        DuplicatePolicy::<S>::clear(&mut self.cycles);
    }

    #[inline]
    fn is_duplicate(&self, space: &S, state: &S::State, distance: u64) -> bool {
        self.looks_up() && self.look_up(space, state, distance).is_err()
            || self.cycles.is_duplicate(space, state, distance)
    }

    #[inline(always)]
    fn enter(
        &mut self,
        space: &S,
        state: &S::State,
        distance: u64,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory> {
        let mut entry = None;
        if self.looks_up() {
            let Ok(node) = self.look_up(space, state, distance) else { return Ok(false) };
            budget.reserve(&mut self.looked_up, 1)?;
            let misses = self.looked_up.last().map_or(0, |last| last.1).saturating_add(1);
            entry = Some((node, if node.is_some() { 0 } else { misses }));
        }
        if !self.cycles.enter(space, state, distance, budget)? {
            return Ok(false);
        }
        match entry {
            Some(entry) => self.looked_up.push(entry),
            None => self.unseen += 1,
        }
        Ok(true)
    }

    #[inline]
    fn leave(&mut self) {
        match self.unseen {
            0 => drop(self.looked_up.pop()),
            _ => self.unseen -= 1,
        }
        DuplicatePolicy::<S>::leave(&mut self.cycles);
    }
}
