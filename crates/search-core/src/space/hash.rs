//! The one hash function of the library.

use super::dominance::exists;
use crate::{Dominance, SearchSpace};
use fxhash::FxHasher64;
use std::hash::{Hash, Hasher};

/// fxhash of the state's key, with a finishing step.
///
/// fxhash's low bits ignore a key's high bits, so packed boards would pile up in a few slots.
/// Folding a wide product makes every bit depend on the whole key.
#[inline]
pub(crate) fn hash_state<S: SearchSpace>(space: &S, state: &S::State) -> u64 {
    hash_key(&space.key(state))
}

/// The hash of the state's group, if the space has a rule of dominance and that `is_used`.
#[inline]
pub(crate) fn hash_by_rule<S: SearchSpace>(space: &S, state: &S::State, is_used: bool) -> u64 {
    let rule = space.dominance();
    if exists(&rule) && is_used { hash_key(&rule.group(state)) } else { hash_state(space, state) }
}

#[inline]
pub(crate) fn hash_key(key: &impl Hash) -> u64 {
    let mut hasher = StateHasher::default();
    key.hash(&mut hasher);
    hasher.finish()
}

#[derive(Clone, Default)]
pub struct StateHasher(FxHasher64);

pub(crate) type StateMap<K, V> =
    std::collections::HashMap<K, V, std::hash::BuildHasherDefault<StateHasher>>;

impl Hasher for StateHasher {
    #[inline]
    fn write_u8(&mut self, value: u8) {
        self.0.write_u8(value);
    }

    #[inline]
    fn write_u16(&mut self, value: u16) {
        self.0.write_u16(value);
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.0.write_u32(value);
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0.write_u64(value);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.0.write_usize(value);
    }

    /// fxhash's own loop over bytes is never inlined, and takes up to three steps for the last few.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.0.write_u64(u64::from_ne_bytes(word));
        }
        if !rest.is_empty() {
            self.0.write_u64(match (bytes.last_chunk(), rest.first_chunk(), rest.last_chunk()) {
                (Some(&last), ..) => u64::from_ne_bytes(last),
                (_, Some(&low), Some(&high)) => {
                    u64::from(u32::from_ne_bytes(high)) << 32 | u64::from(u32::from_ne_bytes(low))
                }
                _ => rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
            });
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        let product = u128::from(self.0.finish()) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    }
}

#[inline]
pub(crate) fn same_key<S: SearchSpace>(space: &S, a: &S::State, b: &S::State) -> bool {
    space.key(a) == space.key(b)
}

/// Starts loading `item` into the cache, so that the misses of several look-ups overlap.
#[inline]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, and every x86-64 processor has it.
    // The gain is in docs/benchmarks.md.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn keys_that_differ_in_one_end_spread_over_both_ends_of_the_hash() {
        let space = crate::from_fn(|&n: &u64| [(n, 1u8)], |_| false);
        for shift in [0, 24, 48] {
            let hashes: Vec<u64> =
                (0..1 << 16).map(|n| hash_state(&space, &(n << shift))).collect();
            for end in [0, 48] {
                let slots: HashSet<u16> = hashes.iter().map(|hash| (hash >> end) as u16).collect();
                assert!(slots.len() > 30_000, "{} slots, shift {shift}, end {end}", slots.len());
            }
        }
    }
}
