//! A prover with limits of its own, for use inside a heuristic.

use super::Hierarchy;
use super::bounds::Bounds;
use super::prover::{Finding, Prover};
use crate::memory::Budget;
use crate::run::{LimitWatch, Work};
use crate::{Limits, SearchSpace};
use std::ops::Range;

pub(super) struct Oracle<S: SearchSpace, H: Hierarchy<S>> {
    prover: Prover<S, H>,
    work: Work,
    /// `None` once a limit is reached.
    watch: Option<LimitWatch>,
}

impl<S: SearchSpace, H: Hierarchy<S>> Oracle<S, H> {
    pub fn new(hierarchy: H, bytes: usize) -> Self {
        let work = Work { budget: Budget::new(bytes), ..Work::default() };
        let watch = LimitWatch::new(&Limits::none(), 0, false).ok();
        Self { prover: Prover::new(hierarchy), work, watch }
    }

    pub fn obey(&mut self, limits: &Limits) {
        self.watch = LimitWatch::new(limits, self.expanded(), false).ok();
    }

    pub fn hierarchy(&self) -> &H {
        &self.prover.hierarchy
    }

    pub fn expanded(&self) -> u64 {
        self.work.stats.expanded
    }

    /// A lower bound on the excess, which is known to be at least the first of `slacks`. It is the
    /// excess itself, unless the slacks, a limit or the expansions run out first.
    #[inline]
    pub fn excess(&mut self, state: &S::State, slacks: Range<u32>, last_expansion: u64) -> u32 {
        let Bounds { low, high } = self.prover.table.get(&self.prover.hierarchy.key(state));
        let mut low = low.max(slacks.start);
        while low < high.min(slacks.end) && self.is_beyond(state, low, last_expansion) {
            low = self.prover.hierarchy.next_slack(low);
        }
        low
    }

    fn is_beyond(&mut self, state: &S::State, slack: u32, last_expansion: u64) -> bool {
        self.prover.inquiry.ask(state.clone(), slack, false);
        while let Some(watch) = &mut self.watch {
            match self.prover.advance(last_expansion.min(watch.next_poll), &mut self.work) {
                Ok(Finding::Paused) if self.work.stats.expanded < last_expansion => {}
                verdict => return matches!(verdict, Ok(Finding::Beyond)),
            }
            if watch.poll(self.work.stats.expanded).is_err() {
                self.watch = None;
            }
        }
        false
    }
}
