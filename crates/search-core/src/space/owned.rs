//! How much heap memory a value owns, going by what it feeds to a hasher.

use std::hash::{Hash, Hasher};

/// What a string or a slice takes beside its bytes: its allocator's header, and perhaps its own.
const BLOCK_OVERHEAD: usize = 32;

#[inline]
pub(super) fn owned_bytes<T: Hash>(value: &T) -> usize {
    // What has nothing to free owns nothing.
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut scale = Scale(0);
    value.hash(&mut scale);
    // A vector that has grown may have room for as much again. This is within half of either.
    scale.0 + scale.0 / 2
}

struct Scale(usize);

impl Hasher for Scale {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len() + BLOCK_OVERHEAD;
    }

    fn write_u8(&mut self, _: u8) {
        self.0 += 1;
    }

    fn write_u16(&mut self, _: u16) {
        self.0 += 2;
    }

    fn write_u32(&mut self, _: u32) {
        self.0 += 4;
    }

    fn write_u64(&mut self, _: u64) {
        self.0 += 8;
    }

    fn write_u128(&mut self, _: u128) {
        self.0 += 16;
    }

    fn write_usize(&mut self, _: usize) {
        self.0 += size_of::<usize>();
    }

    /// An enum's variant comes this way too, and takes only a byte.
    fn write_isize(&mut self, _: isize) {
        self.0 += size_of::<isize>() / 2;
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
