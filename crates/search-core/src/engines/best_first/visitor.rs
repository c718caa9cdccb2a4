//! A graph's nodes one at a time, for searches that list more than one answer.

use super::Workspace;
use super::graph::{Graph, Removed};
use super::growth::Listener;
use super::rules::RuleSet;
use crate::closed::Compact;
use crate::engine::{Halt, LimitWatch, Work};
use crate::frontier::Frontier;
use crate::{Error, Heuristic, Limits, SearchSpace};

/// Its limits are for its whole life, and it does not go on after a halt.
#[derive(Clone)]
pub(crate) struct Visitor<S: SearchSpace, H: Heuristic<S>, F, R> {
    pub graph: Graph<S, H, F, Compact<S::State>, R>,
    /// After the graph, so that it is dropped once the nodes are freed.
    pub work: Work,
    /// The node that the next call expands first. Take it to leave its successors out.
    pub unexpanded: Option<Removed<S::Cost>>,
    watch: Result<LimitWatch, Error>,
    limits: Limits,
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier + Default, R: RuleSet> Visitor<S, H, F, R> {
    pub fn new(heuristic: H, rules: R, limits: Limits) -> Self {
        let mut work = Work::default();
        let watch = work.obey::<S::Cost>(&limits).and_then(|()| LimitWatch::new(&limits, 0, false));
        Self {
            graph: Graph::new(heuristic, rules, Workspace::default()),
            work,
            unexpanded: None,
            watch,
            limits,
        }
    }

    /// Call it before each expansion that is not the visitor's own.
    #[inline(always)]
    pub fn check_limits(&mut self) -> Result<(), Halt> {
        let watch = self.watch.as_mut().map_err(|error| *error)?;
        if self.work.stats.expanded >= watch.next_poll {
            watch.poll(&self.limits, self.work.stats.expanded)?;
        }
        Ok(())
    }

    /// The next node in the frontier's order, or `None` if all within the limit on cost are visited.
    #[inline]
    pub fn next(
        &mut self,
        space: &S,
        listener: &mut impl Listener<S::Cost>,
    ) -> Result<Option<Removed<S::Cost>>, Halt> {
        if let Some(node) = self.unexpanded.take() {
            self.check_limits()?;
            self.graph.expand(space, node, &mut self.work, listener)?;
        }
        let mut admits = self.graph.must_admit(self.graph.batch());
        loop {
            if admits {
                self.graph.admit(space, &mut self.work, listener)?;
            }
            self.unexpanded = self.graph.remove();
            admits = self.graph.unadmitted() > 0;
            if self.unexpanded.is_some() || !admits {
                break;
            }
        }
        if self.work.left_out.has_overflowed || self.watch.is_err() {
            self.check_for_faults(space)?;
        }
        Ok(self.unexpanded)
    }

    /// Fails if a path that overflowed should have come before the next node.
    #[cold]
    fn check_for_faults(&mut self, space: &S) -> Result<(), Halt> {
        self.watch.as_ref().map_err(|error| *error)?;
        let is_due = self.unexpanded.is_none_or(|node| {
            !self.graph.rules.get().keeps_first_path() && node.f > self.work.left_out.least_f
        });
        if is_due && self.graph.misses_overflowed_path(space, &mut self.work)? {
            Err(Error::CostOverflow.into())
        } else {
            Ok(())
        }
    }
}
