//! The frontiers that ignore priorities.

use super::{Discipline, Frontier, NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};

/// First in, first out: the frontier of BFS.
#[derive(Clone, Debug, Default)]
pub struct Fifo {
    leaving: Vec<NodeId>,
    next: usize,
    arriving: Vec<NodeId>,
}

impl Frontier for Fifo {
    #[inline]
    fn push(&mut self, node: NodeId, _: Priority, budget: &mut Budget) -> Result<(), OutOfMemory> {
        budget.push(&mut self.arriving, node)
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        if self.next == self.leaving.len() {
            std::mem::swap(&mut self.leaving, &mut self.arriving);
            self.arriving.clear();
            self.next = 0;
        }
        let node = *self.leaving.get(self.next)?;
        self.next += 1;
        Some(node)
    }

    fn waiting(&self) -> Vec<NodeId> {
        [&self.leaving[self.next..], &self.arriving].concat()
    }

    fn clear(&mut self) {
        self.next = self.leaving.len();
        self.arriving.clear();
    }

    fn discipline(&self) -> Discipline {
        Discipline::OldestFirst
    }
}

/// Last in, first out: the frontier of DFS.
#[derive(Clone, Debug, Default)]
pub struct Lifo(Vec<NodeId>);

impl Frontier for Lifo {
    #[inline]
    fn push(&mut self, node: NodeId, _: Priority, budget: &mut Budget) -> Result<(), OutOfMemory> {
        budget.push(&mut self.0, node)
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop()
    }

    fn waiting(&self) -> Vec<NodeId> {
        self.0.iter().rev().copied().collect()
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
