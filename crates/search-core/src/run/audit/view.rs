//! A search's space and heuristic with numbers for states, so that an audit is compiled only once.

use crate::cost::Arithmetic;
use crate::heuristic::ledger::Ledger;
use crate::heuristic::origin::Origin;
use crate::run::witness::show;
use crate::space::hash::{StateMap, hash_state, same_key};
use crate::space::successor;
use crate::{Cost, Error, Heuristic, SearchSpace};
use std::ops::Range;

/// What a search has relied on.
pub(crate) struct Subject<'a, S: SearchSpace, H> {
    pub space: &'a S,
    pub heuristic: &'a H,
    pub tables: Option<Origin<'a, S::State>>,
    pub pruning: Option<&'a (dyn Pruning<S> + Sync)>,
    /// The goals, if they are not the space's own.
    pub goals: Option<&'a [S::State]>,
    /// Whether it has searched only a part of the space, and claims nothing of the rest.
    pub is_part: bool,
}

impl<'a, S: SearchSpace, H: Heuristic<S>> Subject<'a, S, H> {
    #[inline]
    pub fn new(space: &'a S, heuristic: &'a H) -> Self {
        let tables = heuristic.hooks().origin;
        Self { space, heuristic, tables, pruning: None, goals: None, is_part: false }
    }

    /// `None` if there is nothing to audit.
    #[inline]
    pub fn ledger(&self) -> Option<&'a Ledger> {
        self.tables.map(|tables| tables.ledger).or(self.pruning.map(Pruning::ledger))
    }
}

/// Rules that prune sequences of moves.
pub(crate) trait Pruning<S: SearchSpace> {
    fn ledger(&self) -> &Ledger;

    /// Tries the rules on sequences from `state`, and counts those off the `budget`.
    fn try_at(&self, space: &S, state: &S::State, budget: &mut usize) -> Result<(), Error>;

    /// The first stretch of these moves that a rule prunes.
    fn first_pruned(&self, numbers: &[usize]) -> Option<Range<usize>>;
}

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub to: usize,
    pub cost: f64,
    pub position: usize,
    pub number: usize,
}

pub(super) trait View {
    /// Hands each move that no wall bars to `take`, until that returns `false`.
    fn moves(&mut self, from: usize, index: &mut Index, take: &mut dyn FnMut(Move) -> bool)
    -> bool;
    fn is_goal(&self, state: usize) -> bool;
    /// What the search took for a lower bound: infinity at a dead end.
    fn estimate(&self, state: usize) -> f64;
    fn show(&self, state: usize) -> String;
    fn bytes(&self, state: usize) -> usize;
    fn try_pruning(&self, state: usize, budget: &mut usize) -> Result<(), Error>;
    fn first_pruned(&self, numbers: &[usize]) -> Option<Range<usize>>;
}

/// The numbers of states, by their hashes.
#[derive(Default)]
pub(super) struct Index {
    numbers: StateMap<u64, u32>,
    pub hashes: Vec<u64>,
}

impl Index {
    fn has(&self, hash: u64) -> bool {
        self.numbers.contains_key(&hash)
    }

    /// The number of the state that `is_same` accepts, or else the next one.
    fn number(&mut self, hash: u64, is_same: &dyn Fn(usize) -> bool) -> usize {
        let (new, mut slot) = (self.hashes.len(), hash);
        loop {
            match *self.numbers.entry(slot).or_insert(new as u32) as usize {
                number if number == new => self.hashes.push(hash),
                number if is_same(number) => return number,
                _ => {
                    slot = slot.wrapping_add(1);
                    continue;
                }
            }
            return new;
        }
    }
}

pub(super) struct Numbered<'a, S: SearchSpace, H> {
    subject: &'a Subject<'a, S, H>,
    states: &'a mut Vec<S::State>,
    /// The hashes of the subject's goals, if it has its own.
    goals: Index,
    counts_moves: bool,
}

impl<'a, S: SearchSpace, H> Numbered<'a, S, H> {
    pub fn new(
        subject: &'a Subject<S, H>,
        states: &'a mut Vec<S::State>,
        counts_moves: bool,
    ) -> Self {
        let mut goals = Index::default();
        for goal in subject.goals.unwrap_or_default() {
            goals.number(hash_state(subject.space, goal), &|_| true);
        }
        Self { subject, states, goals, counts_moves }
    }

    pub fn add(&mut self, state: S::State, index: &mut Index) -> usize {
        let space = self.subject.space;
        let is_same = |number: usize| same_key(space, &self.states[number], &state);
        let number = index.number(hash_state(space, &state), &is_same);
        if number == self.states.len() {
            self.states.push(state);
        }
        number
    }
}

impl<S: SearchSpace, H: Heuristic<S>> View for Numbered<'_, S, H> {
    fn moves(
        &mut self,
        from: usize,
        index: &mut Index,
        take: &mut dyn FnMut(Move) -> bool,
    ) -> bool {
        let (space, parent) = (self.subject.space, self.states[from].clone());
        for (position, action) in space.actions(&parent).enumerate() {
            let number = space.move_number(&action, position);
            let (child, cost) = successor(space, &parent, action);
            if cost.is_valid() && !cost.is_wall() {
                let cost = if self.counts_moves { 1.0 } else { cost.to_f64() };
                if !take(Move { to: self.add(child, index), cost, position, number }) {
                    return false;
                }
            }
        }
        true
    }

    fn is_goal(&self, state: usize) -> bool {
        let (space, state) = (self.subject.space, &self.states[state]);
        let Some(goals) = self.subject.goals else { return space.is_goal(state) };
        self.goals.has(hash_state(space, state))
            && goals.iter().any(|goal| same_key(space, goal, state))
    }

    fn estimate(&self, state: usize) -> f64 {
        let heuristic = self.subject.heuristic;
        match heuristic.value(&heuristic.init(&self.states[state])) {
            Some(h) if heuristic.is_admissible() => h.to_f64(),
            Some(_) => 0.0,
            None => f64::INFINITY,
        }
    }

    fn show(&self, state: usize) -> String {
        show(&self.states[state])
    }

    fn bytes(&self, state: usize) -> usize {
        2 * size_of::<S::State>() + self.subject.space.heap_bytes(&self.states[state])
    }

    fn try_pruning(&self, state: usize, budget: &mut usize) -> Result<(), Error> {
        let Subject { space, pruning, .. } = self.subject;
        pruning.map_or(Ok(()), |pruning| pruning.try_at(space, &self.states[state], budget))
    }

    fn first_pruned(&self, numbers: &[usize]) -> Option<Range<usize>> {
        self.subject.pruning?.first_pruned(numbers)
    }
}
