//! An unsorted list for a short frontier, so that a tiny search sets up no buckets.

use crate::frontier::{NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};

/// Beyond this, scanning the list for each removal costs more than buckets do.
const MAX_LEN: usize = 64;
const COST_BITS: u32 = 22;
const COUNT_BITS: u32 = 10;
const MAX_COUNT: u32 = (1 << COUNT_BITS) - 1;

#[derive(Clone, Debug)]
pub(super) struct Few {
    /// From the top: f, h, the pushes that were left, and the node. The least is removed first.
    keys: Vec<u64>,
    /// 0 once the list is given up.
    pushes_left: u32,
}

impl Default for Few {
    fn default() -> Self {
        Self { keys: Vec::new(), pushes_left: MAX_COUNT }
    }
}

impl Few {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn reserve(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let more = MAX_LEN.saturating_sub(self.keys.len());
        budget.reserve(&mut self.keys, more)
    }

    /// Returns `false` if the node does not fit, or if there is no room.
    #[inline]
    pub fn try_push(&mut self, node: NodeId, Priority { f, h }: Priority) -> bool {
        let fits = self.pushes_left > 0
            && self.keys.len() != self.keys.capacity()
            && (f | h) >> COST_BITS == 0
            && node <= MAX_COUNT;
        if fits {
            self.pushes_left -= 1;
            let counts = self.pushes_left << COUNT_BITS | node;
            self.keys.push((f << COST_BITS | h) << (2 * COUNT_BITS) | u64::from(counts));
        }
        fits
    }

    pub fn pop(&mut self) -> Option<NodeId> {
        let (index, _) = self.keys.iter().enumerate().min_by_key(|&(_, &key)| key)?;
        Some(self.keys.swap_remove(index) as u32 & MAX_COUNT)
    }

    /// The nodes, oldest first.
    pub fn in_order(&mut self) -> impl Iterator<Item = (NodeId, Priority)> + Clone {
        self.keys.sort_unstable_by_key(|&key| !(key as u32 >> COUNT_BITS) & MAX_COUNT);
        self.keys.iter().map(|&key| {
            let costs = key >> (2 * COUNT_BITS);
            (
                key as u32 & MAX_COUNT,
                Priority { f: costs >> COST_BITS, h: costs & ((1 << COST_BITS) - 1) },
            )
        })
    }

    pub fn give_up(&mut self) {
        self.keys.clear();
        self.pushes_left = 0;
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.pushes_left = MAX_COUNT;
    }
}
