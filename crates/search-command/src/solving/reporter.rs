//! Running a task's search, and turning what it tells its observer into the job's events.

use super::passes::Passes;
use super::task::RecorderOf;
use crate::system::allocator::give_back_freed_memory;
use crate::{Amount, Event, Failure, Job, Puzzle, Task};
use search_core::trace::{Recorder, Step};
use search_core::{
    Cost, Error, Limits, Observer, OpenNode, Outcome, PathOf, Search, SearchSpace, Stats, Status,
    StopReason,
};

type OutcomeOf<P> =
    Outcome<<P as SearchSpace>::State, <P as SearchSpace>::Action, <P as SearchSpace>::Cost>;

impl<P: Puzzle> Task<'_, P> {
    /// Runs a search of your own, and names its heuristic. Its space may be a variant of the puzzle.
    pub fn run<S>(&mut self, name: &'static str, search: &mut dyn Search<S>) -> Result<(), Failure>
    where
        S: SearchSpace<State = P::State, Action = P::Action, Cost = P::Cost>,
    {
        self.run_with(|limits, observer| Ok((search.run_observed(limits, observer)?, name)))
    }

    /// Like [`run`](Self::run), for a function that returns an outcome and the heuristic's name.
    pub fn run_with<S>(
        &mut self,
        search: impl FnOnce(
            &Limits,
            &mut dyn Observer<S>,
        ) -> Result<(OutcomeOf<P>, &'static str), Error>,
    ) -> Result<(), Failure>
    where
        S: SearchSpace<State = P::State, Action = P::Action, Cost = P::Cost>,
    {
        let limits = self.limits();
        let mut recorder = self.recorder.take();
        let (mut outcome, name) = search(&limits, &mut Reporter::new(self, &mut recorder))?;
        self.recorder = recorder;
        // A table's look-up knows no limits.
        if outcome.is_optimal()
            && outcome.solution.as_ref().is_some_and(|path| !limits.allows_path(path))
        {
            (outcome.status, outcome.solution) = (Status::Stopped(StopReason::Cost), None);
        }
        (self.status, self.heuristic) = (Some(outcome.status), Some(name));
        self.stats.absorb(&outcome.stats);
        self.lower_bound = self.higher_bound(outcome.lower_bound);
        if let Some(path) = outcome.solution
            && self.best_cost().is_none_or(|best| path.cost <= best)
        {
            self.best = Some(path);
        }
        Ok(())
    }
}

pub(super) fn recorder_for<P: Puzzle>(job: &Job) -> Option<RecorderOf<P>> {
    job.tree_nodes.map(Recorder::new).map(|recorder| match job.tree_frames {
        Some((frames, open)) => recorder.with_frames(frames, open),
        None => recorder,
    })
}

pub(super) fn report_tree<P: Puzzle>(recorder: &mut Option<RecorderOf<P>>, puzzle: &P, job: &Job) {
    let Some(recorder) = recorder.take() else { return };
    let tree = recorder.tree_with(
        |state| puzzle.draw(state).unwrap_or_default(),
        |before, action| puzzle.write_move(before, action),
    );
    (job.report)(&Event::Tree(&tree));
}

struct Reporter<'a, P: Puzzle> {
    task: &'a Task<'a, P>,
    recorder: &'a mut Option<RecorderOf<P>>,
    best_cost: Option<P::Cost>,
    half_of_limit: usize,
    /// What the search held when freed memory was last given back.
    settled_bytes: usize,
    passes: Passes,
}

impl<'a, P: Puzzle> Reporter<'a, P> {
    fn new(task: &'a Task<'a, P>, recorder: &'a mut Option<RecorderOf<P>>) -> Self {
        Self {
            task,
            recorder,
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
        self.recorder.is_some()
    }

    fn tree_step(&mut self, step: &Step<P::State, P::Action, P::Cost>) {
        let Some(recorder) = self.recorder else { return };
        Observer::<P>::tree_step(recorder, step);
        if recorder.is_full() {
            report_tree(self.recorder, self.task.puzzle, self.task.job);
        }
    }

    fn watches_open_list(&self) -> bool {
        let films = self.recorder.as_ref().is_some_and(Observer::<P>::watches_open_list);
        films || self.task.job.reports_open_list
    }

    fn open_list(&mut self, open: &[OpenNode<P::State, P::Cost>]) {
        if let Some(recorder) = self.recorder {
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
