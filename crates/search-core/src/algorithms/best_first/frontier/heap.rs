//! The comparison-based frontier.

use super::{Discipline, Frontier, NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    priority: Priority,
    turn: u32,
    node: NodeId,
}

impl Ord for Entry {
    /// Reversed, because the standard heap returns its greatest entry.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // One wide comparison has no branch to mispredict.
        let wide = |entry: &Self| u128::from(entry.priority.f) << 64 | u128::from(entry.priority.h);
        wide(other).cmp(&wide(self)).then(other.turn.cmp(&self.turn))
    }
}

impl PartialOrd for Entry {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A binary heap: lowest f first. By default ties go to the lowest h, and then to the newest node.
#[derive(Clone, Debug, Default)]
pub struct BinaryHeap {
    entries: std::collections::BinaryHeap<Entry>,
    pushes: u32,
    oldest_first: bool,
}

impl BinaryHeap {
    /// A heap in which ties go to the oldest node, whatever its h.
    pub fn oldest_first() -> Self {
        Self { oldest_first: true, ..Self::default() }
    }

    pub(super) fn reserve(
        &mut self,
        additional: usize,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let (len, old) = (self.entries.len(), self.entries.capacity());
        if old - len >= additional {
            return Ok(());
        }
        let growth = budget.begin_growth((len, old, size_of::<Entry>()), additional)?;
        budget.end_growth(&growth, self.entries.try_reserve_exact(growth.items).is_ok())
    }

    #[inline]
    pub(crate) fn least(&self) -> Option<Priority> {
        self.entries.peek().map(|entry| entry.priority)
    }
}

impl Frontier for BinaryHeap {
    #[inline(never)]
    fn push(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.reserve(1, budget)?;
        self.pushes = self.pushes.wrapping_add(1);
        self.entries.push(if self.oldest_first {
            Entry { priority: Priority { h: 0, ..priority }, turn: self.pushes, node }
        } else {
            Entry { priority, turn: !self.pushes, node }
        });
        Ok(())
    }

    #[inline(never)]
    fn pop(&mut self) -> Option<NodeId> {
        self.entries.pop().map(|entry| entry.node)
    }

    fn waiting(&self) -> Vec<NodeId> {
        self.entries.clone().into_sorted_vec().iter().rev().map(|entry| entry.node).collect()
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.pushes = 0;
    }

    #[inline]
    fn prefers_newest(&self) -> bool {
        !self.oldest_first
    }

    fn discipline(&self) -> Discipline {
        Discipline::LowestFirst
    }
}
