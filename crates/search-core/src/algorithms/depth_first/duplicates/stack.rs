//! A stack of states that can be searched in constant time.

use crate::SearchSpace;
use crate::memory::{Budget, OutOfMemory};
use crate::space::hash::same_key;

const END: usize = usize::MAX;
/// So many that a look-up nearly always finds an empty chain, which the processor predicts.
const MIN_CHAINS: usize = 1024;

#[derive(Clone, Debug)]
struct Entry<State> {
    state: State,
    hash: u64,
    distance: u64,
    older: usize,
}

/// A chained hash table. Removal is last in, first out, so it always unlinks a chain's head.
#[derive(Clone, Debug)]
pub(super) struct StateStack<State> {
    /// Entries past `len` are spare, and keep their states' allocations.
    entries: Vec<Entry<State>>,
    len: usize,
    chains: Vec<usize>,
}

impl<State> Default for StateStack<State> {
    fn default() -> Self {
        Self { entries: Vec::new(), len: 0, chains: Vec::new() }
    }
}

impl<State: Clone> StateStack<State> {
    #[inline]
    fn chain(&self, hash: u64) -> usize {
        hash as usize & self.chains.len().wrapping_sub(1)
    }

    /// Whether the state is here at no greater distance.
    #[inline]
    pub fn holds<S>(&self, space: &S, hash: u64, state: &State, distance: u64) -> bool
    where
        S: SearchSpace<State = State>,
    {
        let mut index = self.chains.get(self.chain(hash)).copied().unwrap_or(END);
        while let Some(entry) = self.entries.get(index) {
            let is_as_near = entry.hash == hash && entry.distance <= distance;
            if is_as_near && same_key(space, &entry.state, state) {
                return true;
            }
            index = entry.older;
        }
        false
    }

    #[inline]
    pub fn push<S: SearchSpace<State = State>>(
        &mut self,
        space: &S,
        hash: u64,
        state: &State,
        distance: u64,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if self.len == self.entries.len() {
            self.add_spare(state, space.heap_bytes(state), budget)?;
        }
        let chain = self.chain(hash);
        let entry = &mut self.entries[self.len];
        entry.state.clone_from(state);
        (entry.hash, entry.distance) = (hash, distance);
        entry.older = std::mem::replace(&mut self.chains[chain], self.len);
        self.len += 1;
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) {
        self.len -= 1;
        let Entry { hash, older, .. } = self.entries[self.len];
        let chain = self.chain(hash);
        self.chains[chain] = older;
    }

    pub fn clear(&mut self) {
        while self.len > 0 {
            self.pop();
        }
    }

    #[cold]
    fn add_spare(
        &mut self,
        state: &State,
        heap_bytes: usize,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if self.len * 4 >= self.chains.len() {
            let chains = budget.filled((self.chains.len() * 2).max(MIN_CHAINS), END)?;
            budget.free(std::mem::replace(&mut self.chains, chains));
            for index in 0..self.len {
                let chain = self.chain(self.entries[index].hash);
                self.entries[index].older = std::mem::replace(&mut self.chains[chain], index);
            }
        }
        budget.reserve(&mut self.entries, 1)?;
        budget.charge(heap_bytes)?;
        self.entries.push(Entry { state: state.clone(), hash: 0, distance: 0, older: END });
        Ok(())
    }
}
