//! From what a search tells its observer to a job's events.

use super::passes::Passes;
use crate::system::allocator::give_back_freed_memory;
use crate::{Amount, Event, Job, Puzzle, Task};
use search_core::trace::{Recorder, Step};
use search_core::{Cost, Observer, OpenNode, PathOf, SearchSpace, Stats};

type RecorderOf<P> =
    Recorder<<P as SearchSpace>::State, <P as SearchSpace>::Action, <P as SearchSpace>::Cost>;

/// The tree that a job asks for, until it has been reported.
pub(super) struct Tracing<P: Puzzle>(Option<RecorderOf<P>>);

impl<P: Puzzle> Tracing<P> {
    pub fn new(job: &Job) -> Self {
        Self(job.tree_nodes.map(Recorder::new).map(|recorder| match job.tree_frames {
            Some((frames, open)) => recorder.with_frames(frames, open),
            None => recorder,
        }))
    }

    pub fn take(&mut self) -> Self {
        Self(self.0.take())
    }

    pub fn finish(&mut self, puzzle: &P, job: &Job) {
        let Some(recorder) = self.0.take() else { return };
        let tree = recorder.tree_with(
            |state| puzzle.draw(state).unwrap_or_default(),
            |before, action| puzzle.write_move(before, action),
        );
        (job.report)(&Event::Tree(&tree));
    }
}

pub(super) struct Reporter<'a, P: Puzzle> {
    task: &'a Task<'a, P>,
    tracing: &'a mut Tracing<P>,
    best_cost: Option<P::Cost>,
    half_of_limit: usize,
    /// What the search held when freed memory was last given back.
    settled_bytes: usize,
    passes: Passes,
}

impl<'a, P: Puzzle> Reporter<'a, P> {
    pub fn new(task: &'a Task<'a, P>, tracing: &'a mut Tracing<P>) -> Self {
        Self {
            task,
            tracing,
            best_cost: task.best_cost(),
            half_of_limit: task.limits().max_memory().map_or(usize::MAX, |bytes| bytes / 2),
            settled_bytes: 0,
            passes: Passes::default(),
        }
    }
}

impl<P: Puzzle, S> Observer<S> for Reporter<'_, P>
where
    S: SearchSpace<State = P::State, Action = P::Action, Cost = P::Cost>,
{
    fn watches_tree(&self) -> bool {
        self.tracing.0.is_some()
    }

    fn tree_step(&mut self, step: &Step<P::State, P::Action, P::Cost>) {
        let Some(recorder) = &mut self.tracing.0 else { return };
        Observer::<P>::tree_step(recorder, step);
        if recorder.is_full() {
            self.tracing.finish(self.task.puzzle, self.task.job);
        }
    }

    fn watches_open_list(&self) -> bool {
        let films = self.tracing.0.as_ref().is_some_and(Observer::<P>::watches_open_list);
        films || self.task.job.reports_open_list
    }

    fn open_list(&mut self, open: &[OpenNode<P::State, P::Cost>]) {
        if let Some(recorder) = &mut self.tracing.0 {
            Observer::<P>::open_list(recorder, open);
        }
        if !self.task.job.reports_open_list {
            return;
        }
        let drawn = open.iter().map(|OpenNode { state, g, h, .. }| {
            OpenNode::new(self.task.puzzle.draw(state).unwrap_or_default(), g.to_f64(), h.to_f64())
        });
        (self.task.job.report)(&Event::OpenList(&drawn.collect::<Vec<_>>()));
    }

    fn solution(&mut self, path: &PathOf<S>, _: P::Cost) {
        self.best_cost = self.best_cost.filter(|&best| best < path.cost).or(Some(path.cost));
    }

    fn progress(&mut self, stats: &Stats, lower_bound: P::Cost) {
        // Near the limit, whatever was freed along the way must not stay with the process.
        let is_near = stats.bytes.max(self.settled_bytes) > self.half_of_limit;
        if is_near
            && stats.bytes.abs_diff(self.settled_bytes) > (self.half_of_limit / 8).max(4 << 20)
        {
            give_back_freed_memory();
            self.settled_bytes = stats.bytes;
        }
        let (rest_of_pass, mut stats) = (self.passes.time_left(stats), *stats);
        stats.absorb(&self.task.stats);
        stats.elapsed = self.task.elapsed();
        (self.task.job.report)(&Event::Searching {
            stats: &stats,
            lower_bound: &Amount::new(self.task.higher_bound(lower_bound)),
            best_cost: self.best_cost.map(Amount::new).as_ref(),
            rest_of_pass,
        });
    }
}
