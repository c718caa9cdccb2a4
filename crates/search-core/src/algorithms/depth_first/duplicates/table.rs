//! The transposition table.

use super::DuplicatePolicy;
use super::stack::StateStack;
use crate::SearchSpace;
use crate::memory::{Budget, OutOfMemory};
use crate::space::dominance::{dominates, exists};
use crate::space::hash::{hash_by_rule, hash_state, same_key};

const FIRST_PAIRS: usize = 64;
/// A table that could not grow tries again after so many visits: the limit may have been raised.
const RETRY_AFTER: u32 = 64;

#[derive(Clone, Debug)]
struct Visit<State> {
    state: State,
    distance: u64,
    pass: u64,
}

/// Skips a state that is on the branch, or that this pass has entered at no greater cost. Except
/// in DFID, it also skips one that such a state [dominates](crate::Dominance).
///
/// The table holds whole states, so a hash collision never prunes. It starts small and grows to
/// its fixed size, or as far as the memory limit lets it; then new visits replace old ones.
#[derive(Clone, Debug)]
pub struct TranspositionTable<State> {
    /// The first of a pair keeps the nearer state, whose subtree is larger; the second the newer.
    pairs: Vec<[Option<Visit<State>>; 2]>,
    max_pairs: usize,
    visits_in_pass: usize,
    pass: u64,
    visits_until_retry: u32,
    allows_dominance: bool,
    /// The table forgets, so it alone could not end a cycle.
    branch: StateStack<State>,
}

impl<State: Clone> TranspositionTable<State> {
    /// A table of at most `entries` states, and at least two.
    pub fn new(entries: usize) -> Self {
        let max_pairs = (entries / 2).max(1);
        Self {
            pairs: Vec::new(),
            max_pairs,
            visits_in_pass: 0,
            pass: 0,
            visits_until_retry: 0,
            allows_dominance: false,
            branch: StateStack::default(),
        }
    }

    fn pair_index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.pairs.len() as u128) >> 64) as usize
    }

    fn has_seen<S>(&self, space: &S, hash: u64, state: &State, distance: u64) -> bool
    where
        S: SearchSpace<State = State>,
    {
        let nearer = |hash| {
            let visits = self.pairs.get(self.pair_index(hash)).into_iter().flatten().flatten();
            visits.filter(|visit| visit.pass == self.pass && visit.distance <= distance)
        };
        let dominates = |visit: &Visit<_>| dominates(&space.dominance(), &visit.state, state);
        nearer(hash).any(|visit| same_key(space, &visit.state, state))
            || self.hash_of_group(space, state).is_some_and(|hash| nearer(hash).any(dominates))
            || self.branch.holds(space, hash, state, distance)
    }

    /// A state is stored under this too. With that alone, a large group would share two entries.
    #[inline]
    fn hash_of_group<S: SearchSpace<State = State>>(
        &self,
        space: &S,
        state: &State,
    ) -> Option<u64> {
        (exists(&space.dominance()) && self.allows_dominance)
            .then(|| hash_by_rule(space, state, true))
    }

    /// Stores a visit whose heap memory is already charged.
    fn store<S>(&mut self, space: &S, hash: u64, visit: Visit<State>, budget: &mut Budget)
    where
        S: SearchSpace<State = State>,
    {
        let index = self.pair_index(hash);
        let [nearer, newer] = &mut self.pairs[index];
        let evicted = match nearer {
            Some(old) if old.pass == visit.pass && old.distance < visit.distance => {
                newer.replace(visit)
            }
            Some(old) if old.pass == visit.pass => newer.replace(std::mem::replace(old, visit)),
            _ => nearer.replace(visit),
        };
        budget.release(evicted.map_or(0, |old| space.heap_bytes(&old.state)));
    }

    #[cold]
    fn grow<S: SearchSpace<State = State>>(&mut self, space: &S, budget: &mut Budget) {
        if self.visits_until_retry > 0 {
            self.visits_until_retry -= 1;
            return;
        }
        let len = (self.pairs.len() * 4).max(FIRST_PAIRS).min(self.max_pairs);
        let Ok(pairs) = budget.filled(len, [None, None]) else {
            self.visits_until_retry = RETRY_AFTER;
            return;
        };
        let mut old = std::mem::replace(&mut self.pairs, pairs);
        for visit in old.drain(..).flatten().flatten() {
            self.store(space, hash_state(space, &visit.state), visit, budget);
        }
        budget.free(old);
    }
}

impl<S: SearchSpace> DuplicatePolicy<S> for TranspositionTable<S::State> {
    fn allow_dominance(&mut self) {
        self.allows_dominance = true;
    }

    fn clear(&mut self) {
        self.pass += 1;
        self.visits_in_pass = 0;
        self.branch.clear();
    }

    fn is_duplicate(&self, space: &S, state: &S::State, distance: u64) -> bool {
        self.has_seen(space, hash_state(space, state), state, distance)
    }

    #[inline]
    fn enter(
        &mut self,
        space: &S,
        state: &S::State,
        distance: u64,
        budget: &mut Budget,
    ) -> Result<bool, OutOfMemory> {
        let hash = hash_state(space, state);
        if self.has_seen(space, hash, state, distance) {
            return Ok(false);
        }
        self.branch.push(space, hash, state, 0, budget)?;
        self.visits_in_pass += 1;
        if self.visits_in_pass > self.pairs.len() / 2 && self.pairs.len() < self.max_pairs {
            self.grow(space, budget);
        }
        for hash in std::iter::once(hash).chain(self.hash_of_group(space, state)) {
            if !self.pairs.is_empty() && budget.charge(space.heap_bytes(state)).is_ok() {
                let visit = Visit { state: state.clone(), distance, pass: self.pass };
                self.store(space, hash, visit, budget);
            }
        }
        Ok(true)
    }

    #[inline]
    fn leave(&mut self) {
        self.branch.pop();
    }

    fn switch_branch(
        &mut self,
        space: &S,
        branch: &mut dyn Iterator<Item = &S::State>,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.branch.clear();
        for state in branch {
            self.branch.push(space, hash_state(space, state), state, 0, budget)?;
        }
        Ok(())
    }
}
