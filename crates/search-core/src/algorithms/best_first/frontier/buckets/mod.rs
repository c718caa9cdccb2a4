//! The default frontier: nearly constant time for priorities of any size.
//!
//! It is an unsorted list while it is short, layers of 8-byte entries while priorities are small and
//! close, and a radix heap otherwise.

mod few;
mod layers;
mod radix;

use super::{Discipline, Frontier, NodeId, Priority};
use crate::memory::{Budget, OutOfMemory};
use few::Few;
use layers::Layers;
use radix::RadixQueue;

/// Integer buckets: lowest f first; ties go to the lowest h, and then to the newest node.
///
/// It returns nodes in exactly the order of the default [`BinaryHeap`](super::BinaryHeap), for any
/// cost type. While f seldom falls, as in A* and Dijkstra's algorithm, that takes nearly constant
/// time.
#[derive(Clone, Debug, Default)]
pub struct Buckets {
    /// All nodes, until there are more than a few.
    few: Few,
    /// Then all nodes while priorities are small and close together, but for those whose f fell.
    layers: Layers,
    /// The nodes whose f fell below the layers, and so come first; or all nodes.
    queue: RadixQueue,
    has_outgrown_layers: bool,
    /// Where ties go to the oldest, the number of the next push, which stands in for its h.
    turn: Option<u64>,
}

impl Buckets {
    /// Buckets in which ties go to the oldest node, whatever its h.
    pub fn oldest_first() -> Self {
        let mut buckets = Self { turn: Some(0), ..Self::default() };
        buckets.clear();
        buckets
    }

    /// Not inlined, so that it is compiled once and not with every search.
    #[inline(never)]
    fn push_to_many(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if self.has_outgrown_layers {
            let h =
                self.turn.as_mut().map_or(priority.h, |turn| std::mem::replace(turn, *turn + 1));
            self.queue.push(node, Priority { h, ..priority }, budget)
        } else if self.layers.can_hold(priority) {
            self.layers.push(node, priority, budget)
        } else {
            self.push_beside_layers(node, priority, budget)
        }
    }

    #[inline(never)]
    fn push_beside_layers(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if !self.layers.have_begun() {
            self.few.reserve(budget)?;
            if self.few.try_push(node, priority) {
                return Ok(());
            }
            self.move_few_on(priority, budget)?;
            return self.push_to_many(node, priority, budget);
        }
        if !self.layers.lie_above(priority) {
            self.move_layers_to_queue(budget)?;
        }
        self.queue.push(node, priority, budget)
    }

    #[cold]
    fn move_few_on(&mut self, next: Priority, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let mut few = std::mem::take(&mut self.few);
        let moved = {
            let mut nodes = few.in_order();
            let mut priorities = nodes.clone().map(|(_, priority)| priority).chain([next]);
            self.layers.begin_at(priorities.clone().fold(next, Priority::min).f);
            self.has_outgrown_layers = !priorities.all(|priority| self.layers.can_hold(priority));
            nodes.try_for_each(|(node, priority)| self.push_to_many(node, priority, budget))
        };
        if moved.is_ok() {
            few.give_up();
        } else {
            self.clear();
        }
        self.few = few;
        moved
    }

    #[cold]
    fn move_layers_to_queue(&mut self, budget: &mut Budget) -> Result<(), OutOfMemory> {
        self.queue.reserve(self.layers.len(), budget)?;
        // With the room reserved, no push fails.
        self.layers.drain_oldest_first(|node, priority| self.queue.push(node, priority, budget))?;
        self.has_outgrown_layers = true;
        Ok(())
    }
}

impl Frontier for Buckets {
    #[inline]
    fn push(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if self.few.try_push(node, priority) {
            Ok(())
        } else {
            self.push_to_many(node, priority, budget)
        }
    }

    fn pop(&mut self) -> Option<NodeId> {
        if !self.queue.is_empty() {
            Some(self.queue.pop())
        } else if self.few.is_empty() {
            self.layers.pop()
        } else {
            self.few.pop()
        }
    }

    fn waiting(&self) -> Vec<NodeId> {
        let mut copy = self.clone();
        std::iter::from_fn(|| copy.pop()).collect()
    }

    fn clear(&mut self) {
        self.few.clear();
        self.layers.clear();
        self.queue.clear();
        self.has_outgrown_layers = self.turn.is_some();
        if self.has_outgrown_layers {
            self.few.give_up();
        }
    }

    #[inline]
    fn prefers_newest(&self) -> bool {
        self.turn.is_none()
    }

    #[inline]
    fn discipline(&self) -> Discipline {
        Discipline::LowestFirst
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frontier::BinaryHeap;

    #[test]
    fn buckets_and_heap_agree_on_any_priorities() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut buckets, mut heap) = (Buckets::default(), BinaryHeap::default());
        let mut budget = Budget::default();
        for round in 0..400 {
            if round == 300 {
                (buckets, heap) = (Buckets::oldest_first(), BinaryHeap::oldest_first());
            }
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

    #[test]
    fn buckets_and_heap_agree_where_f_mostly_rises_and_memory_runs_short() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..150 {
            let (mut buckets, mut heap) = (Buckets::default(), BinaryHeap::default());
            let (mut budget, mut limit) = (Budget::new(0), 0);
            let [rise, most_h] =
                [(); 2].map(|()| random.choice([1, 3, 60, 5000, 1 << 40]).unwrap());
            let (mut f, mut fs) = (random.u64(..1 << 20), Vec::new());
            for node in 0..2000 {
                let fall = if random.u8(..50) == 0 { random.u64(..=f.min(rise)) } else { 0 };
                let leap = if random.u16(..1500) == 0 { 1 << 17 } else { 0 };
                let priority =
                    Priority { f: f - fall + random.u64(..rise) + leap, h: random.u64(..most_h) };
                while buckets.push(node, priority, &mut budget).is_err() {
                    limit += 200 + limit / 4;
                    budget.set_limit(Some(limit));
                }
                heap.push(node, priority, &mut Budget::default()).unwrap();
                fs.push(priority.f);
                if random.bool() {
                    let next = heap.pop();
                    assert_eq!(buckets.pop(), next);
                    f = fs[next.unwrap() as usize];
                }
            }
            assert_eq!(buckets.waiting(), heap.waiting());
        }
    }
}
