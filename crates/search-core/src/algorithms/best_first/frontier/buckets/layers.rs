//! A queue for small whole priorities that lie close together, in eight bytes a node.

use crate::frontier::{NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};

/// How far above the lowest f the layers reach. Beyond this too many of them would be empty.
const MAX_LAYERS: u64 = 1 << 6;
const MAX_H: u64 = 1 << 12;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    node: NodeId,
    /// In the front layer, the next older entry with the same h. In the others, h itself.
    link: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Layers {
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
    /// [`MAX_LAYERS`], or 0 until they have begun.
    reach: u64,
}

impl Layers {
    pub fn len(&self) -> usize {
        self.front_len + self.later_len
    }

    #[inline]
    pub fn can_hold(&self, priority: Priority) -> bool {
        priority.f.wrapping_sub(self.front_f) < self.reach && priority.h < MAX_H
    }

    pub fn lie_above(&self, priority: Priority) -> bool {
        priority.f < self.front_f
    }

    pub fn have_begun(&self) -> bool {
        self.reach > 0
    }

    pub fn begin_at(&mut self, least_f: u64) {
        // Far from the top, so that no layer's f wraps around.
        (self.front_f, self.reach) = (least_f.min(u64::MAX / 2), MAX_LAYERS);
    }

    #[inline]
    pub fn push(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let (offset, h) = ((priority.f - self.front_f) as usize, priority.h as usize);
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

    #[inline]
    pub fn pop(&mut self) -> Option<NodeId> {
        if self.front_len == 0 {
            if self.later_len == 0 {
                return None;
            }
            self.advance();
        }
        while self.occupied[self.first_word] == 0 {
            self.first_word += 1;
        }
        let h = self.first_word * 64 + self.occupied[self.first_word].trailing_zeros() as usize;
        let index = self.heads[h] as usize;
        let Entry { node, link } = self.front[index];
        self.heads[h] = link;
        self.occupied[h / 64] ^= u64::from(link == END) << (h % 64);
        self.front_len -= 1;
        self.front.truncate(self.front.len() - usize::from(index + 1 == self.front.len()));
        Some(node)
    }

    /// Empties the layers. Of the nodes with one priority, the oldest comes first.
    pub fn drain_oldest_first<E>(
        &mut self,
        mut take: impl FnMut(NodeId, Priority) -> Result<(), E>,
    ) -> Result<(), E> {
        for (h, &newest) in (0..).zip(&self.heads) {
            let (mut older, mut index) = (newest, END);
            while older != END {
                let link = std::mem::replace(&mut self.front[older as usize].link, index);
                (older, index) = (link, older);
            }
            while let Some(&Entry { node, link }) = self.front.get(index as usize) {
                take(node, Priority { f: self.front_f, h })?;
                index = link;
            }
        }
        for f in self.front_f..self.front_f + self.later.len() as u64 {
            for &Entry { node, link } in &self.later[f as usize % self.later.len()] {
                take(node, Priority { f, h: link.into() })?;
            }
        }
        self.clear();
        Ok(())
    }

    pub fn clear(&mut self) {
        self.front.clear();
        self.heads.fill(END);
        self.occupied.fill(0);
        self.later.iter_mut().for_each(Vec::clear);
        (self.front_f, self.reach, self.front_len, self.later_len) = (0, 0, 0, 0);
    }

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
            ring[f & (new_len - 1)] = std::mem::take(&mut self.later[f & (old_len - 1)]);
        }
        budget.free(std::mem::replace(&mut self.later, ring));
        Ok(())
    }

    /// Makes the lowest of the later layers the front.
    #[inline(never)]
    fn advance(&mut self) {
        self.front.clear();
        while self.front.is_empty() {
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
