//! The frontier that keeps only the best of each layer.

use super::{Frontier, NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};

/// Goes layer by layer, and keeps the `width` best nodes of each: lowest f, then lowest h, then
/// oldest. The rest are discarded.
#[derive(Clone, Debug)]
pub struct Beam {
    width: usize,
    /// Best last.
    layer: Vec<(Priority, NodeId)>,
    next_layer: Vec<(Priority, NodeId)>,
    has_discarded: bool,
}

impl Beam {
    /// A beam of this width; 0 counts as 1.
    pub fn new(width: usize) -> Self {
        Self {
            width: width.max(1),
            layer: Vec::new(),
            next_layer: Vec::new(),
            has_discarded: false,
        }
    }
}

impl Frontier for Beam {
    #[inline]
    fn push(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        budget.push(&mut self.next_layer, (priority, node))
    }

    fn pop(&mut self) -> Option<NodeId> {
        if self.layer.is_empty() {
            std::mem::swap(&mut self.layer, &mut self.next_layer);
            if self.layer.len() > self.width {
                self.layer.select_nth_unstable(self.width);
                self.layer.truncate(self.width);
                self.has_discarded = true;
            }
            self.layer.sort_unstable_by(|a, b| b.cmp(a));
        }
        self.layer.pop().map(|(_, node)| node)
    }

    fn waiting(&self) -> Vec<NodeId> {
        let mut next_layer = self.next_layer.clone();
        next_layer.sort_unstable();
        self.layer.iter().rev().chain(&next_layer).map(|&(_, node)| node).collect()
    }

    fn clear(&mut self) {
        self.layer.clear();
        self.next_layer.clear();
        self.has_discarded = false;
    }

    fn has_discarded(&self) -> bool {
        self.has_discarded
    }
}
