//! The states nearest to the goals, one for each projection, as far as they fit in memory.
//!
//! The table cannot tell a state that was seen from one that shares its entry, so it is of no use in
//! finding them. Whole states are kept for that, and compared.
//!
//! The successors of the last layer go straight into the table. Every other state lies behind one of
//! those, which gives the blank entries their value. The result does not depend on the threads.

use super::{Plan, Reached};
use crate::memory::{Budget, OutOfMemory};
use crate::run::Halt;
use crate::space::hash::prefetch;
use crate::table::faults::goal_not_given;
use crate::table::progress::Progress;
use crate::table::sharing::{Pieces, lock};
use crate::{Error, SearchSpace};
use std::ops::Range;
use std::sync::Mutex;

/// No distance is stored from this one on.
const FARTHEST: u64 = 254;
/// Stands for the distance of a state that was stored again, nearer.
pub(super) const OUTDATED: u8 = u8::MAX;
/// For each state, beside the state itself: its distance, and one and a half slots.
const OVERHEAD: usize = 7;
/// The states that a thread expands before it looks their successors up.
const PIECE: usize = 32;

/// The memory for the region of a table of so many bytes. With a dozen moves, the states that fit
/// have about as many successors as the table can tell apart.
pub(super) fn bytes_for(table_bytes: usize) -> usize {
    table_bytes.saturating_mul(2)
}

pub(super) struct Region<State> {
    pub states: Vec<State>,
    pub distances: Vec<u8>,
    /// The successors of the states at this distance, from this index on, found no room.
    pub rim: Option<(u8, usize)>,
    /// A state that is neither stored nor one of those is at least so far, if it can reach a goal.
    pub beyond: Option<u8>,
}

/// Dijkstra's algorithm. Threads find the new successors of a batch of states, and one stores them
/// in order, so the result does not depend on the threads.
pub(super) fn explore<S: SearchSpace<State: Send + Sync> + Sync>(
    plan: &Plan<S>,
    progress: &mut Progress,
) -> Result<Region<S::State>, Halt> {
    let mut set = Set::new(plan, &mut progress.work.budget)?;
    progress.total = set.capacity as u64;
    progress.begin_stage(progress.total, progress.total);
    let batch = (set.capacity / 512).clamp(PIECE, 1 << 15);
    let (least_step, mut least_lost, mut first, mut rim) = (plan.least_step(), u64::MAX, 0, None);
    'layers: while let Some(distance) = set.nearest_from(progress.distance, &mut first) {
        progress.distance = distance.into();
        let mut start = first;
        while start < set.states.len() {
            if progress.distance >= least_lost {
                break 'layers;
            }
            let range = start..set.states.len().min(start + batch);
            for piece in set.new_successors(range.clone(), progress)? {
                least_lost = least_lost.min(set.store_all(piece, &mut progress.work.budget)?);
            }
            if least_lost < FARTHEST && least_step > 0 {
                let next = set.nearest_from(progress.distance + 1, &mut first);
                least_lost = progress.distance.saturating_add(least_step);
                least_lost = next.map_or(least_lost, |next| least_lost.min(next.into()));
                rim = Some((distance, start));
                break 'layers;
            }
            start = range.end;
        }
        progress.distance += 1;
    }
    let is_missed_goal = |&(state, distance): &(&S::State, &u8)| {
        (1..OUTDATED).contains(distance) && plan.space.is_goal(state)
    };
    if plan.knows_goals()
        && let Some((goal, _)) = set.states.iter().zip(&set.distances).find(is_missed_goal)
    {
        return Err(goal_not_given(goal).into());
    }
    // The way from any other state leads through one whose successors are unknown.
    let beyond =
        (least_lost != u64::MAX).then(|| least_lost.saturating_add(least_step).min(FARTHEST) as u8);
    Ok(Region { states: set.states, distances: set.distances, rim, beyond })
}

struct Set<'p, 'a, S: SearchSpace> {
    plan: &'p Plan<'a, S>,
    states: Vec<S::State>,
    distances: Vec<u8>,
    /// Zero, or one more than a state's index, with bits of its hash above `index_mask`.
    slots: Vec<u32>,
    index_mask: u32,
    capacity: usize,
    /// What further states may own on the heap.
    heap_left: usize,
    highest: u64,
}

impl<'p, 'a, S: SearchSpace<State: Send + Sync> + Sync> Set<'p, 'a, S> {
    fn new(plan: &'p Plan<'a, S>, budget: &mut Budget) -> Result<Self, OutOfMemory> {
        let owned = plan.goals.iter().map(|goal| plan.space.heap_bytes(goal)).max().unwrap_or(0);
        let flat = size_of::<S::State>() + OVERHEAD;
        let fitting = (bytes_for(plan.bytes) / (flat + owned)).min(u32::MAX as usize / 2);
        let capacity = fitting.max(plan.goals.len());
        let heap_left = bytes_for(plan.bytes).saturating_sub(capacity * flat).max(capacity * owned);
        budget.charge(heap_left)?;
        let mut set = Self {
            plan,
            states: budget.with_room(capacity)?,
            distances: budget.with_room(capacity)?,
            slots: Vec::new(),
            index_mask: u32::MAX
                >> u32::try_from(capacity | 1).or(Err(OutOfMemory))?.leading_zeros(),
            capacity,
            heap_left,
            highest: 0,
        };
        let goals = plan
            .goals
            .iter()
            .map(|goal| Reached { state: goal.clone(), hash: (plan.hash)(goal), distance: 0 })
            .collect();
        if set.store_all(goals, budget)? == 0 { Err(OutOfMemory) } else { Ok(set) }
    }

    /// The least stored distance from `least` on. It moves `first` past all nearer states.
    fn nearest_from(&self, least: u64, first: &mut usize) -> Option<u8> {
        let is_open = |distance: &u8| *distance != OUTDATED && u64::from(*distance) >= least;
        *first += self.distances[*first..].iter().position(is_open)?;
        self.distances[*first..].iter().copied().filter(is_open).min()
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        super::entries::place(hash, self.slots.len() as u64) as usize
    }

    /// The first slot from `slot` on that is empty, or else with the index of a state that may have
    /// this hash.
    #[inline]
    fn probe(&self, hash: u64, mut slot: usize) -> (usize, Option<usize>) {
        loop {
            match self.slots.get(slot) {
                None => slot = 0,
                Some(0) => return (slot, None),
                Some(&full) if (full ^ hash as u32) & !self.index_mask == 0 => {
                    return (slot, Some((full & self.index_mask) as usize - 1));
                }
                Some(_) => slot += 1,
            }
        }
    }

    /// The slot for a candidate, and the stored state with its projection.
    #[inline]
    fn find(&self, new: &Reached<S::State>) -> (usize, Option<usize>) {
        let mut from = self.home(new.hash);
        loop {
            let (slot, old) = self.probe(new.hash, from);
            if old.is_none_or(|index| (self.plan.look_alike)(&self.states[index], &new.state)) {
                return (slot, old);
            }
            from = slot + 1;
        }
    }

    /// Those successors of the `parents` at `distance` that are new, or nearer than was known.
    fn improvements(
        &self,
        all: &mut Vec<Reached<S::State>>,
        parents: Range<usize>,
        distance: u64,
    ) -> Result<Vec<Reached<S::State>>, Error> {
        let mut kept = Vec::new();
        for new in all.drain(..) {
            let known = self.find(&new).1.map_or(u64::MAX, |old| self.distances[old].into());
            if new.distance < known {
                kept.push(new);
            } else if known.saturating_add(new.distance - distance) < distance
                && !self.plan.is_backward
            {
                // By the way back, its parent would have been nearer.
                return Err(self.one_way_move(parents, distance, &new));
            }
        }
        Ok(kept)
    }

    #[cold]
    fn one_way_move(&self, parents: Range<usize>, distance: u64, to: &Reached<S::State>) -> Error {
        let leads_there = |&index: &usize| {
            let mut steps = Vec::new();
            u64::from(self.distances[index]) == distance
                && self.plan.add_successors(&self.states[index], distance, &mut steps).is_ok()
                && steps.iter().any(|step| step.state == to.state && step.distance == to.distance)
        };
        let parent = parents.clone().find(leads_there).unwrap_or(parents.start);
        self.plan.no_way_back(&self.states[parent], &to.state)
    }

    fn prefetch_slots(&self, candidates: &[Reached<S::State>]) {
        for new in candidates {
            prefetch(&self.slots[self.home(new.hash)]);
        }
    }

    /// Expands those states in `range` that are at the current distance.
    fn new_successors(
        &self,
        range: Range<usize>,
        progress: &mut Progress,
    ) -> Result<impl Iterator<Item = Vec<Reached<S::State>>> + use<S>, Halt> {
        let (distance, threads) =
            (progress.distance, progress.threads_for(range.len() as u64, self.plan.threads));
        let found: Vec<_> = range.clone().step_by(PIECE).map(|_| Vec::new()).collect();
        let (pieces, found) = (Pieces::new(range.clone(), PIECE), Mutex::new(found));
        progress.together(threads, &|pace| {
            let mut all = Vec::new();
            while let Some(piece) = pieces.take() {
                let number = (piece.start - range.start) / PIECE;
                for index in
                    piece.clone().filter(|&index| u64::from(self.distances[index]) == distance)
                {
                    pace.count_expansion()?;
                    self.plan.add_successors(&self.states[index], distance, &mut all)?;
                }
                pace.generated += all.len() as u64;
                self.prefetch_slots(&all);
                for new in &all {
                    if let Some(old) = self.probe(new.hash, self.home(new.hash)).1 {
                        prefetch(&self.states[old]);
                        prefetch(&self.distances[old]);
                    }
                }
                let new = self.improvements(&mut all, piece, distance)?;
                lock(&found)[number] = new;
            }
            Ok(())
        })?;
        Ok(std::mem::take(&mut *lock(&found)).into_iter())
    }

    /// Returns the least distance that could not be stored, or `u64::MAX`.
    fn store_all(
        &mut self,
        candidates: Vec<Reached<S::State>>,
        budget: &mut Budget,
    ) -> Result<u64, OutOfMemory> {
        self.make_room(candidates.len(), budget)?;
        self.prefetch_slots(&candidates);
        let mut least_lost = u64::MAX;
        for new in candidates {
            let (slot, outdated) = self.find(&new);
            let is_nearer = |old: usize| {
                new.distance < self.highest && new.distance < self.distances[old].into()
            };
            if !outdated.is_none_or(is_nearer) {
                continue;
            }
            let owned = self.plan.space.heap_bytes(&new.state);
            if new.distance >= FARTHEST
                || self.states.len() == self.capacity
                || owned > self.heap_left
            {
                least_lost = least_lost.min(new.distance).min(FARTHEST);
                continue;
            }
            outdated.inspect(|&index| self.distances[index] = OUTDATED);
            (self.heap_left, self.highest) =
                (self.heap_left - owned, self.highest.max(new.distance));
            self.slots[slot] = self.slot_for(new.hash, self.states.len());
            self.states.push(new.state);
            self.distances.push(new.distance as u8);
        }
        Ok(least_lost)
    }

    fn slot_for(&self, hash: u64, index: usize) -> u32 {
        hash as u32 & !self.index_mask | (index as u32 + 1)
    }

    /// The slots grow in a few large steps, so that a small region touches little memory.
    fn make_room(&mut self, additional: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let slots_for = |states: usize| states.min(self.capacity) * 3 / 2 + 1;
        let needed = self.states.len() + additional;
        if slots_for(needed) <= self.slots.len() {
            return Ok(());
        }
        let len = slots_for(needed.saturating_mul(16));
        budget.free(std::mem::take(&mut self.slots));
        self.slots = budget.with_room(len)?;
        self.slots.resize(len, 0);
        for index in (0..self.states.len()).filter(|&index| self.distances[index] != OUTDATED) {
            let hash = (self.plan.hash)(&self.states[index]);
            let mut slot = self.home(hash);
            while self.slots[slot] != 0 {
                slot = (slot + 1) % len;
            }
            self.slots[slot] = self.slot_for(hash, index);
        }
        Ok(())
    }
}
