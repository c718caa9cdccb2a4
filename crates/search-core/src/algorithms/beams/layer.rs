//! The candidates for a beam's next layer, of which the best are kept.

use crate::algorithms::rivals::Rivals;
use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use crate::run::Total;
use crate::{Dominance, SearchSpace};

/// An expanded state, in some lane.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub lane: u32,
    pub node: NodeId,
}

impl Address {
    /// The parent of a root.
    pub const NOWHERE: Self = Self { lane: u32::MAX, node: 0 };
}

pub(super) struct Candidate<S: SearchSpace, Memo> {
    pub state: S::State,
    pub g: Total<S::Cost>,
    pub memo: Memo,
    pub previous: Option<S::Action>,
    pub parent: Address,
    /// The bits of a float. The lowest are kept.
    pub score: u32,
    /// Of its group.
    pub hash: u64,
}

impl<S: SearchSpace, Memo> Candidate<S, Memo> {
    /// The hash breaks ties.
    #[inline]
    pub fn order(&self) -> u64 {
        u64::from(self.score) << 32 | self.hash >> 32
    }
}

pub(super) struct Layer<S: SearchSpace, Memo> {
    pub candidates: Vec<Candidate<S, Memo>>,
    /// No order from here on gets in.
    pub cutoff: u64,
    /// So many candidates have been sifted before.
    sifted: usize,
    rivals: Rivals<S::Cost>,
    orders: Vec<u64>,
}

impl<S: SearchSpace, Memo> Layer<S, Memo> {
    pub fn new() -> Self {
        let (candidates, rivals, orders) = (Vec::new(), Rivals::default(), Vec::new());
        Self { candidates, cutoff: u64::MAX, sifted: 0, rivals, orders }
    }

    /// Drops the candidates that others dominate, and the new ones that are `known`.
    pub fn sift(
        &mut self,
        rule: &impl Dominance<S::State>,
        mut is_known: impl FnMut(&Candidate<S, Memo>) -> bool,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let (Self { candidates: all, rivals, sifted, .. }, mut kept) = (self, 0);
        rivals.clear(all.len(), budget);
        for index in 0..all.len() {
            let candidate @ &Candidate { g, hash, .. } = &all[index];
            let states = |node| &all[node as usize].state;
            if index >= *sifted
                && (rivals.dominate(rule, states, (&candidate.state, hash), g)
                    || is_known(candidate))
            {
                continue;
            }
            rivals.make_room(&|node| all[node as usize].hash, budget)?;
            all.swap(kept as usize, index);
            rivals.enlist(rule, |node| &all[node as usize].state, (kept, hash), g, |_| true);
            kept += 1;
        }
        let mut nodes = 0..kept;
        all.retain(|_| nodes.next().is_some_and(|node| !rivals.is_dropped(node)));
        *sifted = all.len();
        Ok(())
    }

    /// Keeps the `width` best of the sifted candidates, and shows each of the others to `discard`.
    pub fn trim(
        &mut self,
        width: usize,
        mut discard: impl FnMut(&Candidate<S, Memo>),
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if self.candidates.len() <= width {
            return Ok(());
        }
        self.orders.clear();
        budget.reserve(&mut self.orders, self.candidates.len())?;
        self.orders.extend(self.candidates.iter().map(Candidate::order));
        let (cutoff, mut ties) = nth_lowest(&mut self.orders, width);
        self.candidates.retain(|candidate| {
            let is_tie = candidate.order() == cutoff && ties > 0;
            ties -= usize::from(is_tie);
            let is_kept = candidate.order() < cutoff || is_tie;
            if !is_kept {
                discard(candidate);
            }
            is_kept
        });
        (self.cutoff, self.sifted) = (cutoff, width);
        Ok(())
    }

    /// Hands the candidates over for an `empty` vector, and begins the next layer.
    pub fn take_into(&mut self, empty: &mut Vec<Candidate<S, Memo>>) {
        std::mem::swap(&mut self.candidates, empty);
        (self.cutoff, self.sifted) = (u64::MAX, 0);
    }
}

/// The number at `index` in order, and how often it occurs before that. Not inlined, so that it is
/// compiled once.
#[inline(never)]
fn nth_lowest(numbers: &mut [u64], index: usize) -> (u64, usize) {
    let (before, &mut nth, _) = numbers.select_nth_unstable(index);
    (nth, before.iter().filter(|&&number| number == nth).count())
}
