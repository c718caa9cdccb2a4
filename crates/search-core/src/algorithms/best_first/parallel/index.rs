//! A hash table of numbers that any thread can add to. It is laid out as the default closed set's is.

use crate::memory::{Budget, OutOfMemory};
use crate::run::fork;
use crate::space::hash::prefetch;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

/// It is in so many pieces, which threads can clear at the same time.
const SEGMENTS: usize = 1 << 6;
const SLOTS: usize = 6;
/// It is full when its groups hold this many numbers on average.
const MAX_LOAD: usize = 4;
const MAX_CAPACITY: usize = 1 << 31;
const EACH_TAG: u64 = 0x0101_0101_0101;

#[derive(Default)]
#[repr(align(32))]
struct Group {
    /// Seven bits of each hash, under a top bit that is set. The last byte counts them. A thread takes
    /// the next slot by compare-and-swap on this word, and then fills it.
    tags: AtomicU64,
    /// Each number plus one.
    slots: [AtomicU32; SLOTS],
}

#[inline]
fn tag(hash: u64) -> u64 {
    hash & 0x7F | 0x80
}

/// The top bit of each byte that has the tag of `hash`, and perhaps of other filled ones.
#[inline]
fn matches(tags: u64, hash: u64) -> u64 {
    let differences = tags ^ (tag(hash) * EACH_TAG);
    differences.wrapping_sub(EACH_TAG) & !differences & (0x80 * EACH_TAG)
}

pub(super) struct Index {
    segments: [Vec<Group>; SEGMENTS],
    groups: usize,
}

/// Where a look-up has ended.
#[derive(Clone, Copy)]
pub(super) struct Place<'a>(Seen<'a>);

#[derive(Clone, Copy)]
enum Seen<'a> {
    Filled { slot: &'a AtomicU32, content: u32 },
    Vacant { group: &'a Group, tags: u64 },
}

impl Index {
    /// It has no room.
    pub fn new() -> Self {
        Self { segments: [const { Vec::new() }; SEGMENTS], groups: 0 }
    }

    /// The numbers that it may hold are those below this.
    pub fn capacity(&self) -> usize {
        self.groups * MAX_LOAD
    }

    /// Makes it empty, with a `capacity` that is a power of two. On failure nothing changes.
    pub fn renew(
        &mut self,
        capacity: usize,
        threads: usize,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if capacity > MAX_CAPACITY {
            return Err(OutOfMemory);
        }
        let (mut new, mut trial, len) =
            (Self::new(), budget.clone(), capacity / MAX_LOAD / SEGMENTS);
        for segment in &mut new.segments {
            *segment = trial.with_room(len)?;
        }
        std::mem::replace(self, new).segments.into_iter().for_each(|old| trial.free(old));
        fork(&mut self.segments, threads, &|segment| segment.resize_with(len, Group::default));
        (self.groups, *budget) = (len * SEGMENTS, trial);
        Ok(())
    }

    /// The position wraps around.
    #[inline]
    fn group(&self, position: usize) -> &Group {
        &self.segments[position % SEGMENTS][(position & (self.groups - 1)) / SEGMENTS]
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.group((hash >> 32) as usize));
    }

    /// The number that a look-up will try first, or any other. It has no branch to mispredict.
    #[inline]
    pub fn guess(&self, hash: u64) -> usize {
        let group = self.group((hash >> 32) as usize);
        let found = matches(group.tags.load(Relaxed), hash);
        let content =
            group.slots[(found.trailing_zeros() as usize / 8).min(SLOTS - 1)].load(Relaxed);
        content.saturating_sub(1) as usize * usize::from(found != 0)
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, mut is_wanted: impl FnMut(usize) -> bool) -> Place<'_> {
        let (mut position, mut stride) = ((hash >> 32) as usize, 0);
        loop {
            let group = self.group(position);
            let tags = group.tags.load(Acquire);
            let mut found = matches(tags, hash);
            while found != 0 {
                let slot = &group.slots[found.trailing_zeros() as usize / 8];
                match slot.load(Acquire) {
                    // Its thread is just about to fill it.
                    0 => std::thread::yield_now(),
                    content if is_wanted(content as usize - 1) => {
                        return Place(Seen::Filled { slot, content });
                    }
                    _ => found &= found - 1,
                }
            }
            if tags >> 56 < SLOTS as u64 {
                return Place(Seen::Vacant { group, tags });
            }
            stride += 1;
            position = position.wrapping_add(stride);
        }
    }
}

impl Place<'_> {
    #[inline]
    pub fn number(self) -> Option<usize> {
        match self.0 {
            Seen::Filled { content, .. } => Some(content as usize - 1),
            Seen::Vacant { .. } => None,
        }
    }

    /// Fails if the place has changed since it was seen.
    #[inline]
    pub fn try_put(self, hash: u64, number: usize) -> bool {
        let new = number as u32 + 1;
        match self.0 {
            Seen::Filled { slot, content } => {
                slot.compare_exchange(content, new, AcqRel, Relaxed).is_ok()
            }
            Seen::Vacant { group, tags } => {
                let count = (tags >> 56) as usize;
                let taken = tags + (tag(hash) << (8 * count) | 1 << 56);
                let is_ours = group.tags.compare_exchange(tags, taken, AcqRel, Relaxed).is_ok();
                if is_ours {
                    group.slots[count].store(new, Release);
                }
                is_ours
            }
        }
    }
}
