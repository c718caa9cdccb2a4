//! The constant-time frontier for small whole priorities.

use super::{BinaryHeap, Discipline, Frontier, NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};

/// How far above the lowest f the buckets reach.
const MAX_LAYERS: u64 = 1 << 12;
const MAX_H: u64 = 1 << 15;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    node: NodeId,
    /// In the front layer, the next older entry with the same h. In the others, h itself.
    link: u32,
}

/// Integer buckets: lowest f first; ties go to the lowest h, and then to the newest node.
///
/// It returns nodes in exactly the order of the default [`BinaryHeap`], in constant time while
/// priorities are small integers. Others go to a heap inside it, so it is right for any cost type.
#[derive(Clone, Debug, Default)]
pub struct Buckets {
    /// The entries whose f is `front_f`. Only this layer is sorted by h, as linked stacks, so
    /// that memory grows with the range of f plus that of h, and not with their product.
    front: Vec<Entry>,
    front_f: u64,
    front_len: usize,
    /// For each h, the newest entry of the front layer.
    heads: Vec<u32>,
    /// A bit for each h whose stack is not empty; the words before `first_word` are zero.
    occupied: Vec<u64>,
    first_word: usize,
    /// A ring of the layers above the front, indexed by f modulo its length.
    later: Vec<Vec<Entry>>,
    later_len: usize,
    outliers: BinaryHeap,
}

impl Buckets {
    #[inline]
    fn link_front(&mut self, index: usize, h: usize) -> u32 {
        self.occupied[h / 64] |= 1 << (h % 64);
        self.first_word = self.first_word.min(h / 64);
        self.front_len += 1;
        std::mem::replace(&mut self.heads[h], index as u32)
    }

    #[cold]
    fn widen_h(&mut self, h: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let len = (h + 1).next_power_of_two().max(64);
        let (more_heads, more_words) = (len - self.heads.len(), len / 64 - self.occupied.len());
        budget.reserve(&mut self.heads, more_heads)?;
        budget.reserve(&mut self.occupied, more_words)?;
        self.heads.resize(len, END);
        self.occupied.resize(len / 64, 0);
        Ok(())
    }

    #[cold]
    fn widen_ring(&mut self, offset: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let mut ring = budget.filled((offset + 1).next_power_of_two().max(4), Vec::new())?;
        let (old_len, new_len) = (self.later.len(), ring.len());
        for step in 0..old_len {
            let f = (self.front_f as usize).wrapping_add(step);
            ring[f % new_len] = std::mem::take(&mut self.later[f % old_len]);
        }
        budget.free(std::mem::replace(&mut self.later, ring));
        Ok(())
    }

    /// Makes the lowest of the later layers the front, unless an outlier comes before it.
    #[inline(never)]
    fn advance(&mut self) {
        let outlier_f = self.outliers.least().map_or(u64::MAX, |least| least.f);
        self.front.clear();
        if self.later_len == 0 {
            self.front_f = outlier_f;
            return;
        }
        while self.front.is_empty() && self.front_f < outlier_f {
            self.front_f += 1;
            let slot = self.front_f as usize & (self.later.len() - 1);
            if !self.later[slot].is_empty() {
                std::mem::swap(&mut self.front, &mut self.later[slot]);
            }
        }
        self.later_len -= self.front.len();
        for index in 0..self.front.len() {
            self.front[index].link = self.link_front(index, self.front[index].link as usize);
        }
    }
}

impl Frontier for Buckets {
    #[inline(always)]
    fn push(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let offset = priority.f.checked_sub(self.front_f).unwrap_or(MAX_LAYERS);
        if offset >= MAX_LAYERS || priority.h >= MAX_H {
            return self.outliers.push(node, priority, budget);
        }
        let (offset, h) = (offset as usize, priority.h as usize);
        if h >= self.heads.len() {
            self.widen_h(h, budget)?;
        }
        if offset == 0 {
            budget.reserve(&mut self.front, 1)?;
            let link = self.link_front(self.front.len(), h);
            self.front.push(Entry { node, link });
        } else {
            if offset >= self.later.len() {
                self.widen_ring(offset, budget)?;
            }
            let slot = priority.f as usize & (self.later.len() - 1);
            budget.push(&mut self.later[slot], Entry { node, link: h as u32 })?;
            self.later_len += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<NodeId> {
        if self.front_len == 0 {
            self.advance();
            if self.front_len == 0 {
                return self.outliers.pop();
            }
        }
        while self.occupied[self.first_word] == 0 {
            self.first_word += 1;
        }
        let h = self.first_word * 64 + self.occupied[self.first_word].trailing_zeros() as usize;
        // On a tie the bucket's entry is the newer one.
        let priority = Priority { f: self.front_f, h: h as u64 };
        if self.outliers.least().is_some_and(|least| least < priority) {
            return self.outliers.pop();
        }
        let index = self.heads[h] as usize;
        let Entry { node, link } = self.front[index];
        self.heads[h] = link;
        self.occupied[h / 64] ^= u64::from(link == END) << (h % 64);
        self.front_len -= 1;
        self.front.truncate(self.front.len() - usize::from(index + 1 == self.front.len()));
        Some(node)
    }

    fn waiting(&self) -> Vec<NodeId> {
        let mut copy = self.clone();
        std::iter::from_fn(|| copy.pop()).collect()
    }

    fn clear(&mut self) {
        self.front.clear();
        self.heads.fill(END);
        self.occupied.fill(0);
        self.later.iter_mut().for_each(Vec::clear);
        self.outliers.clear();
        (self.front_f, self.front_len, self.later_len) = (0, 0, 0);
    }

    fn discipline(&self) -> Discipline {
        Discipline::LowestFirst
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_and_heap_agree_on_any_priorities() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut buckets, mut heap) = (Buckets::default(), BinaryHeap::default());
        let mut budget = Budget::default();
        for _ in 0..300 {
            let spread = random.choice([2, 40, 3000, 100_000, u64::MAX / 8]).unwrap();
            for node in 0..400 {
                if random.u8(..5) < 3 {
                    let (f, h) = (random.u64(..6) * spread + random.u64(..3), random.u64(..3));
                    let priority = Priority { f, h: h * spread };
                    buckets.push(node, priority, &mut budget).unwrap();
                    heap.push(node, priority, &mut budget).unwrap();
                } else {
                    assert_eq!(buckets.pop(), heap.pop());
                }
            }
            assert_eq!(buckets.waiting(), heap.waiting());
            buckets.clear();
            heap.clear();
        }
    }
}
