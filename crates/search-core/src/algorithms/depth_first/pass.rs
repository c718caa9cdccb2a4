//! One pass: its bound, and the nodes within it.

use super::pruning::History;
use crate::cost::UNBOUNDED;
use crate::run::{LeftOut, Total};
use crate::{Cost, Error, SearchSpace};

/// A node that is within the bound and not yet expanded.
pub(crate) struct Node<S: SearchSpace, Memo> {
    pub state: S::State,
    pub g: Total<S::Cost>,
    pub depth: u64,
    pub memo: Memo,
    pub previous: Option<S::Action>,
    pub history: History,
}

impl<S: SearchSpace, Memo: Clone> Node<S, Memo> {
    pub fn copy(&self) -> Self {
        let (state, memo, previous) =
            (self.state.clone(), self.memo.clone(), self.previous.clone());
        Self { state, memo, previous, ..*self }
    }
}

/// The bound of one pass. Its numbers are codes of f, or for DFID numbers of moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    /// The highest f that is searched.
    pub limit: u64,
    /// Whether the limit lies just below a solution, so that no rounding is allowed for.
    pub is_strict: bool,
    /// The least f that was cut off, or [`UNBOUNDED`].
    pub least_cut: u64,
    pub counts_moves: bool,
    /// A node that the next pass would search is searched now if its estimate is below this.
    pub probes_below: u64,
}

impl Pass {
    pub fn new(limit: u64, counts_moves: bool) -> Self {
        Self { limit, is_strict: false, least_cut: UNBOUNDED, counts_moves, probes_below: 0 }
    }

    /// The f of a state, or `None` for a dead end. When moves are counted, a state that is no goal
    /// needs at least one more; so a state at the limit is tested, not expanded.
    #[inline]
    pub fn f<S: SearchSpace>(
        &self,
        space: &S,
        state: &S::State,
        (g, depth): (Total<S::Cost>, u64),
        estimate: Option<S::Cost>,
    ) -> Result<Option<Total<S::Cost>>, Error> {
        if self.counts_moves {
            return Ok(Some(Total::from_code(depth + u64::from(!space.is_goal(state)))));
        }
        g.plus_estimate(estimate)
    }

    /// Whether `f` is within the limit.
    #[inline]
    pub fn covers<C: Cost>(&self, f: Total<C>) -> bool {
        (if self.is_strict { f.code } else { f.least() }) <= self.limit
    }

    /// Notes a state beyond the limit. A duplicate is no reason for another pass.
    #[inline]
    pub fn cut<C: Cost>(&mut self, f: Total<C>, is_duplicate: impl FnOnce() -> bool) {
        if f.code < self.least_cut && !is_duplicate() {
            self.least_cut = f.code;
        }
    }

    /// Whether a node is within the limit and [allowed](Self::allows). If not, that is noted.
    #[inline]
    pub fn takes<C: Cost>(
        &mut self,
        (g, f): (Total<C>, Total<C>),
        left_out: &mut LeftOut,
        is_duplicate: impl FnOnce() -> bool,
    ) -> bool {
        if self.covers(f) {
            return self.allows((g, f), left_out, is_duplicate);
        }
        self.cut(f, is_duplicate);
        false
    }

    /// Whether to search a node beyond the limit, for a solution that would spare the next pass.
    #[inline]
    pub fn probes<C: Cost>(&self, g: Total<C>, f: Total<C>) -> bool {
        (f.code <= self.least_cut) & (C::subtract_codes(f.code, g.code) < self.probes_below)
    }

    /// Whether to search a node. One that is beyond the limit is cut even if it is probed.
    #[inline]
    pub fn reaches<C: Cost>(
        &mut self,
        g: Total<C>,
        f: Total<C>,
        is_duplicate: impl FnOnce() -> bool,
    ) -> bool {
        self.covers(f) || {
            self.cut(f, is_duplicate);
            self.probes(g, f)
        }
    }

    /// Whether a node with at least this f could be searched, or change the next bound.
    #[inline]
    #[allow(clippy::needless_bitwise_bool)] // These are hard to predict.
    pub fn may_matter<C: Cost>(&self, g: Total<C>, f: Total<C>) -> bool {
        (f.code < self.least_cut) | self.probes(g, f) | self.covers(f)
    }

    /// What a duplicate policy compares.
    #[inline]
    pub fn distance<C: Cost>(&self, g: Total<C>, depth: u64) -> u64 {
        if self.counts_moves { depth } else { g.coarse() }
    }

    /// Whether a path within the limit neither overflows nor is over the limit on cost. If it is no
    /// duplicate, the outcome must allow for one that does.
    #[inline]
    pub fn allows<C: Cost>(
        &self,
        (g, f): (Total<C>, Total<C>),
        left_out: &mut LeftOut,
        is_duplicate: impl FnOnce() -> bool,
    ) -> bool {
        // Where costs are counted, the limit has already seen to the limit on cost.
        let is_allowed = if self.counts_moves { left_out.allows(g, g) } else { g.fits() };
        if !is_allowed && !is_duplicate() {
            let (least_f, least_length) = if self.counts_moves { (g, f.code) } else { (f, 0) };
            left_out.add(least_f, least_length);
        }
        is_allowed
    }
}
