//! The default closed set: a hash table that learns when an array will do.

mod coordinates;
mod grid;
mod rebuild;
mod table;

use super::ClosedSet;
use crate::SearchSpace;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::arena::Arena;
use crate::space::hash::{hash_state, same_key};
use coordinates::Coordinates;
use grid::{EMPTY, Extent, Grid};
use rebuild::{EARLY, Index, Keys, Rebuild};
use std::ops::Range;
pub(crate) use table::HashIndex;

/// The nodes, cells or slots in one step of growing ahead, which takes some tens of microseconds.
const PIECE: u32 = 1 << 12;

/// An array of states with an index of 4 to 48 bytes a state: the fastest and smallest general set,
/// and the default.
///
/// The index begins as a hash table. Whenever that is full, the set looks at what the states' `Hash`
/// writes. If it is a few integers that fill a good part of a box, as with positions on a map, the
/// index becomes an array over that box. States whose cell is missing or taken are hashed.
#[derive(Clone, Debug)]
pub struct Compact<State> {
    states: Arena<State>,
    index: Index,
    /// The next index, while a time limit keeps that from being finished.
    rebuild: Option<Box<Rebuild>>,
}

impl<State> Default for Compact<State> {
    fn default() -> Self {
        Self { states: Arena::default(), index: Index::default(), rebuild: None }
    }
}

struct KeysOf<'a, S: SearchSpace>(&'a S, &'a Arena<S::State>);

impl<S: SearchSpace> Keys for KeysOf<'_, S> {
    fn state_size(&self) -> usize {
        size_of::<S::State>()
    }

    fn include(&self, nodes: Range<NodeId>, extent: &mut Extent) -> bool {
        for node in nodes {
            if !extent.include(&coordinates(self.0, &self.1[node])) {
                return false;
            }
        }
        true
    }

    fn place(&self, nodes: Range<NodeId>, grid: &mut Grid) -> usize {
        let mut strays = 0;
        for node in nodes {
            strays += usize::from(!grid.insert(&coordinates(self.0, &self.1[node]), node));
        }
        strays
    }

    fn coordinates(&self, node: NodeId) -> Coordinates {
        coordinates(self.0, &self.1[node])
    }

    fn hash(&self, node: NodeId) -> u64 {
        hash_state(self.0, &self.1[node])
    }
}

#[inline]
fn coordinates<S: SearchSpace>(space: &S, state: &S::State) -> Coordinates {
    // Where states lie on the heap, comparing one costs far more than the hashing that a grid saves.
    if const { std::mem::needs_drop::<S::State>() } {
        Coordinates::TOO_MANY
    } else {
        Coordinates::of(&space.key(state))
    }
}

/// Takes one step of `piece` nodes towards the next index, or all steps. Returns whether that is in
/// place. On failure the old one stays.
#[cold]
fn grow(
    (index, pending): (&mut Index, &mut Option<Box<Rebuild>>),
    (keys, count): (&dyn Keys, u32),
    piece: Option<u32>,
    budget: &mut Budget,
) -> Result<bool, OutOfMemory> {
    if let Some(stale) = pending.take_if(|rebuild| rebuild.count != count) {
        stale.index.free(budget);
    }
    if count == 0 {
        *index = Index::first(budget)?;
        return Ok(true);
    }
    let mut rebuild = pending.take().map_or_else(|| Rebuild::new(count, index), |boxed| *boxed);
    loop {
        match rebuild.step(keys, piece.unwrap_or(u32::MAX), budget) {
            Ok(false) if piece.is_none() => {}
            Ok(false) => {
                *pending = Some(Box::new(rebuild));
                return Ok(false);
            }
            Ok(true) => {
                std::mem::replace(index, rebuild.index).free(budget);
                return Ok(true);
            }
            Err(full) => {
                rebuild.index.free(budget);
                return Err(full);
            }
        }
    }
}

/// The location of a state while there is a grid. It is then hashed only if it has no cell.
const UNHASHED: u64 = 0;

#[inline]
fn hash_at<S: SearchSpace>(location: u64, space: &S, state: &S::State) -> u64 {
    if location == UNHASHED { hash_state(space, state) } else { location }
}

impl<State> Compact<State> {
    /// [`ClosedSet::state`], without a space to name.
    #[inline]
    pub(crate) fn get(&self, node: NodeId) -> &State {
        &self.states[node]
    }

    #[inline]
    fn find_in_table<S: SearchSpace<State = State>>(
        &self,
        space: &S,
        hash: u64,
        state: &State,
    ) -> Option<NodeId> {
        self.index.table.find(hash, |node| same_key(space, &self.states[node], state))
    }
}

impl<S: SearchSpace> ClosedSet<S> for Compact<S::State> {
    #[inline]
    fn locate(&self, space: &S, state: &S::State) -> u64 {
        if self.index.grid.exists() {
            return UNHASHED;
        }
        let hash = hash_state(space, state);
        self.index.table.prefetch(hash);
        hash
    }

    /// The index may have been rebuilt since the state was located.
    #[inline(always)]
    fn find(&self, space: &S, location: u64, state: &S::State) -> Option<NodeId> {
        if self.index.grid.exists() {
            match self.index.grid.get(&coordinates(space, state)) {
                Some((_, EMPTY)) => return None,
                Some((_, node)) if same_key(space, &self.states[node], state) => return Some(node),
                _ => {}
            }
        }
        self.find_in_table(space, hash_at(location, space, state), state)
    }

    #[inline]
    fn is_quick(&self) -> bool {
        self.index.is_quick
    }

    #[inline]
    fn make_room(&mut self, space: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        if self.index.table.is_full() {
            let Self { states, index, rebuild } = self;
            grow((index, rebuild), (&KeysOf(space, states), states.len()), None, budget)?;
        }
        self.states.make_room(budget)
    }

    fn grow_ahead(&mut self, space: &S, budget: &mut Budget) -> Result<bool, OutOfMemory> {
        let Self { states, index, rebuild } = self;
        let is_due = states.len() > PIECE && index.table.room() < states.len() as usize / EARLY;
        let keys: &dyn Keys = &KeysOf(space, states);
        Ok(is_due && !grow((index, rebuild), (keys, states.len()), Some(PIECE), budget)?)
    }

    #[inline(always)]
    fn insert(&mut self, space: &S, location: u64, state: S::State) {
        let (node, Index { grid, table, .. }) = (self.states.len(), &mut self.index);
        if !(grid.exists() && grid.insert(&coordinates(space, &state), node)) {
            table.allocate();
            table.insert(hash_at(location, space, &state), node);
        }
        self.states.push(state);
    }

    #[inline]
    fn state(&self, node: NodeId) -> &S::State {
        &self.states[node]
    }

    fn clear(&mut self) {
        self.states.clear();
        self.index.grid.clear();
        self.index.table.clear();
        if let Some(stale) = &mut self.rebuild {
            stale.count = u32::MAX;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::from_fn;
    use std::collections::HashMap;
    use std::hash::{Hash, Hasher};

    /// Whether a set had a grid at some time, and at the end. Short of memory it may do without one.
    fn learns<K: Clone + Eq + Hash>(key: impl Fn(i32, &mut fastrand::Rng) -> K) -> (bool, bool) {
        agrees_with_a_map(&key, Some(0));
        agrees_with_a_map(&key, None)
    }

    /// With locations that go stale, through a clear, and under a limit that rises when it must.
    fn agrees_with_a_map<K: Clone + Eq + Hash>(
        key: impl Fn(i32, &mut fastrand::Rng) -> K,
        mut limit: Option<usize>,
    ) -> (bool, bool) {
        let space = from_fn(|_: &K| None::<(K, u8)>, |_| false);
        let (mut set, mut random, mut had_grid) =
            (Compact::default(), fastrand::Rng::with_seed(1), false);
        let mut budget = Budget::new(0);
        budget.set_limit(limit);
        for _ in 0..2 {
            clear(&mut set, &space);
            let mut known = HashMap::new();
            for step in 0..400 {
                let batch: Vec<_> = (0..30)
                    .map(|_| key(step, &mut random))
                    .map(|key| (set.locate(&space, &key), key))
                    .collect();
                // A rebuild in steps is sometimes finished, and sometimes overtaken.
                for _ in 0..random.usize(..40) {
                    let _ = set.grow_ahead(&space, &mut budget);
                }
                for (location, key) in batch {
                    assert_eq!(set.find(&space, location, &key), known.get(&key).copied());
                    if !known.contains_key(&key) {
                        while set.make_room(&space, &mut budget).is_err() {
                            limit = limit.map(|bytes| bytes + 20_000 + bytes / 2);
                            budget.set_limit(limit);
                        }
                        known.insert(key.clone(), known.len() as NodeId);
                        set.insert(&space, location, key);
                    }
                }
                // The first states have a grid without a box.
                had_grid |= step > 50 && set.index.grid.exists();
            }
        }
        (had_grid, set.index.grid.exists())
    }

    fn clear<S: SearchSpace>(set: &mut impl ClosedSet<S>, _: &S) {
        set.clear();
    }

    #[derive(Clone, PartialEq, Eq)]
    struct Skipping(i32, i32, u8);

    impl Hash for Skipping {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            (self.0, self.1).hash(hasher);
        }
    }

    #[test]
    fn near_coordinates_get_a_grid_that_follows_them() {
        assert_eq!(learns(|step, r| (r.i32(-step / 4..=0), r.i32(..) % 30)), (true, true));
        assert_eq!(learns(|step, r| [r.i16(-9..9), r.i16(-9..9), (step / 9) as i16]), (true, true));
        assert_eq!(
            learns(|step, r| (r.u8(..9) > 0).then(|| (step as usize, r.char('a'..='z')))),
            (true, true)
        );
        assert_eq!(learns(|_, r| i64::MAX - r.i64(0..5000)), (true, true));
    }

    #[test]
    fn far_coordinates_are_hashed() {
        assert_eq!(learns(|_, r| r.u64(..)), (false, false));
        assert_eq!(learns(|_, r| r.u16(..).to_string()), (false, false));
        assert_eq!(learns(|_, r| [(); 12].map(|()| r.u8(..2))), (false, false));
        assert_eq!(
            learns(|step, r| (r.i32(0..40), r.i32(0..40) * if step < 100 { 1 } else { 9999 })),
            (true, false)
        );
    }

    #[test]
    fn states_that_share_a_cell_are_told_apart() {
        assert_eq!(
            learns(|step, r| Skipping(step, r.i32(0..20), (r.u8(..20) == 0).into())),
            (true, true)
        );
        assert_eq!(learns(|step, r| Skipping(step / 8, r.i32(0..4), r.u8(..40))), (false, false));
    }
}
