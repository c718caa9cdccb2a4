//! The beams that `auto` runs on the side, for a solution before the proof.

use crate::algorithms::beams::{Threads, Widening};
use crate::run::{Ending, Engine, Halt, Run};
use crate::space::dominance::exists;
use crate::{Heuristic, SearchSpace};

/// Without a rule of dominance, a problem is given so many expansions to turn out easy.
const DELAY: u64 = 1 << 10;
/// The expansions that the beams have before they must keep to their share.
const HEAD_START: u64 = 1 << 12;
/// They get as much work as the other searches. After so many beams in vain, they get a fraction of it.
const MOST_IN_VAIN: u32 = 2;
const FADED: u64 = 4;

pub(super) struct Scout<S: SearchSpace, H: Heuristic<S>> {
    /// `None` once they have ended, which in most spaces is at once.
    beams: Option<Widening<S, H>>,
    delay: u64,
    pub expanded: u64,
    /// The expansions up to which the turn at hand goes. A pause must not change that.
    allowed: u64,
}

impl<S: SearchSpace, H: Heuristic<S>> Scout<S, H> {
    pub fn new(space: &S, starts: Vec<S::State>, threads: Threads<S, H>) -> Self {
        let (beams, has_rule) = (Widening::new(starts, threads), exists(&space.dominance()));
        let (beams, delay) = if has_rule { (beams, 0) } else { (beams.cautious(), DELAY) };
        Self { beams: Some(beams), delay, expanded: 0, allowed: 0 }
    }

    /// Lets the beams catch up with their share of the work. Returns the ending if they have proved one.
    pub fn catch_up(
        &mut self,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) -> Result<Option<Ending>, Halt> {
        let (before, others) = (run.stats().expanded, run.stats().expanded - self.expanded);
        let Some(beams) = self.beams.as_mut().filter(|_| others >= self.delay) else {
            return Ok(None);
        };
        if self.allowed <= self.expanded {
            let is_of_use = beams.beams_in_vain < MOST_IN_VAIN || run.best_cost().is_none();
            self.allowed = HEAD_START + if is_of_use { others } else { others / FADED };
        }
        let until = before + self.allowed.saturating_sub(self.expanded);
        let ended = run.pausing_at(until, |run| beams.advance(space, heuristic, run));
        self.expanded += run.stats().expanded - before;
        let Some(ending) = ended? else { return Ok(None) };
        self.beams = None;
        Ok((ending != Ending::Incomplete).then_some(ending))
    }

    /// Ends the beams, and returns whether there were any.
    pub fn give_up(&mut self, run: &mut Run<S>) -> bool {
        self.beams.take().map(|beams| beams.free(run)).is_some()
    }
}
