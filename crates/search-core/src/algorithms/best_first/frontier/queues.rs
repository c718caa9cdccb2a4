//! The frontiers that ignore priorities.

use super::{Discipline, Frontier, NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};
use std::collections::VecDeque;
use std::ops::Range;

/// First in, first out: the frontier of BFS.
#[derive(Clone, Debug, Default)]
pub struct Fifo {
    /// The oldest nodes. While they come in the order of their numbers, as in BFS, that is all.
    run: Range<NodeId>,
    others: VecDeque<NodeId>,
}

impl Fifo {
    #[inline(never)]
    fn push_other(&mut self, node: NodeId, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let len = self.others.len();
        if len == self.others.capacity() {
            let growth = budget.begin_growth((len, len, size_of::<NodeId>()), 1)?;
            budget.end_growth(&growth, self.others.try_reserve_exact(growth.items).is_ok())?;
        }
        self.others.push_back(node);
        Ok(())
    }
}

impl Frontier for Fifo {
    #[inline]
    fn push(&mut self, node: NodeId, _: Priority, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if node != self.run.end || node == NodeId::MAX || !self.others.is_empty() {
            return self.push_other(node, budget);
        }
        self.run.end += 1;
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        self.run.next().or_else(|| self.others.pop_front())
    }

    fn waiting(&self) -> Vec<NodeId> {
        self.run.clone().chain(self.others.iter().copied()).collect()
    }

    fn clear(&mut self) {
        self.run = 0..0;
        self.others.clear();
    }

    #[inline]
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
