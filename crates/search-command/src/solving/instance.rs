//! An instance of any puzzle, and the way from a job to its answer.

use super::reporter::{recorder_for, report_tree};
use super::solution::Solution;
use crate::system::allocator::give_back_freed_memory;
use crate::{Amount, Answer, Failure, Job, Method, Puzzle, Task};
use search_core::depth_first::Part;
use search_core::{Algorithm, Cost, Guarantee, Stats, Status, StopReason};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// A space and a start, of any [`Puzzle`].
pub struct Instance {
    posed: Box<dyn Posed>,
    heuristics: &'static [&'static str],
    can_go_back: bool,
    details: Vec<(&'static str, Vec<Amount>)>,
}

trait Posed: Send + Sync {
    fn solve(&self, job: &Job) -> Result<Answer, Failure>;
}

type Solve<P> = dyn Fn(&mut Task<P>) -> Result<(), Failure> + Send + Sync;

impl<P: Puzzle> Posed for (Arc<P>, P::State, Box<Solve<P>>) {
    fn solve(&self, job: &Job) -> Result<Answer, Failure> {
        Task::answer(&self.0, &self.1, job, &self.2)
    }
}

impl Instance {
    /// The problem of getting from `start` to a goal of `puzzle`.
    pub fn new<P: Puzzle>(puzzle: P, start: P::State) -> Self {
        Self::solved_by(puzzle, start, P::solve)
    }

    /// Like [`new`](Self::new), with `solve` in place of [`Puzzle::solve`].
    pub fn solved_by<P: Puzzle>(
        puzzle: P,
        start: P::State,
        solve: impl Fn(&mut Task<P>) -> Result<(), Failure> + Send + Sync + 'static,
    ) -> Self {
        Self {
            heuristics: P::HEURISTICS,
            can_go_back: puzzle.goal_to_go_back_from().is_some(),
            posed: Box::new((Arc::new(puzzle), start, Box::new(solve) as Box<Solve<P>>)),
            details: Vec::new(),
        }
    }

    /// The instance that [`Puzzle::read`] finds in `text`.
    pub fn read<P: Puzzle>(text: &str) -> Result<Self, Failure> {
        P::read(text).map(|(puzzle, start)| Self::new(puzzle, start))
    }

    /// Adds a list of numbers to every answer, as a line and as a key of its JSON.
    #[must_use]
    pub fn with_detail(mut self, name: &'static str, numbers: &[impl Cost]) -> Self {
        self.details.push((name, numbers.iter().copied().map(Amount::new).collect()));
        self
    }

    pub(crate) fn allows(&self, method: Method) -> bool {
        self.can_go_back || method != Method::Bidirectional
    }

    fn solve(&self, job: &Job) -> Result<Answer, Failure> {
        if let Some(name) = job.heuristic.filter(|name| !self.heuristics.contains(name)) {
            let (name, known) = (puzzle_text::quoted(name), self.heuristics.join(", "));
            return Err(Failure::bad_input(format!("unknown heuristic {name}; expected {known}")));
        }
        if job.shard.is_some()
            && !matches!(
                job.method,
                Method::Auto | Method::ParallelIdaStar | Method::Library(Algorithm::IdaStar)
            )
        {
            let cause =
                format!("{} cannot search a shard; use --algorithm auto or idastar", job.method);
            return Err(Failure::bad_input(cause));
        }
        Ok(Answer { details: self.details.clone(), ..self.posed.solve(job)? })
    }
}

impl fmt::Debug for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Instance").field("details", &self.details).finish_non_exhaustive()
    }
}

impl Job<'_> {
    /// Solves `instance`. Reaching a limit is an answer, and no failure.
    pub fn solve(&self, instance: &Instance) -> Result<Answer, Failure> {
        let answer = instance.solve(self)?;
        if !self.may_keep(answer.stats.peak_bytes) {
            give_back_freed_memory();
        }
        Ok(answer)
    }
}

impl<P: Puzzle> Task<'_, P> {
    fn answer(
        puzzle: &Arc<P>,
        start: &P::State,
        job: &Job,
        solve: &Solve<P>,
    ) -> Result<Answer, Failure> {
        let part = job.shard.map(|shard| Part::new(&**puzzle, start, shard));
        let mut task = Task {
            puzzle: &**puzzle,
            start,
            job,
            status: None,
            part: part.as_ref(),
            trial_end: None,
            held_bytes: 0,
            heuristic: None,
            best: None,
            lower_bound: P::Cost::ZERO,
            stats: Stats::default(),
            table_time: Duration::ZERO,
            recorder: recorder_for::<P>(job),
        };
        let solved = solve(&mut task);
        let lacks_table = solved.is_err();
        let mut status = match solved {
            Ok(()) => task.status.ok_or_else(|| Failure::bad_input("the puzzle ran no search"))?,
            Err(failure) => Status::Stopped(failure.stop.ok_or(failure)?),
        };
        task.stats.elapsed = task.elapsed();
        report_tree(&mut task.recorder, &**puzzle, job);
        let mut lower_bound = Amount::new(task.lower_bound);
        let solution = Solution { puzzle: puzzle.clone(), start: start.clone(), path: task.best };
        let (cost, mut is_optimal) = solution.price(task.lower_bound);
        // Only a beam discards nodes of its own accord. The others did so for the limit on cost.
        if status == Status::Stopped(StopReason::Incomplete)
            && !matches!(job.method, Method::Library(Algorithm::Beam(_)))
            && !job.limits.allows_cost(f64::MAX)
        {
            status = Status::Stopped(StopReason::Cost);
        }
        if part.is_some() {
            is_optimal = false;
            match status {
                Status::Solved(_) => status = Status::Solved(Guarantee::None),
                Status::Exhausted => {
                    (status, lower_bound) =
                        (Status::Stopped(StopReason::Cost), Amount::beyond_any());
                }
                Status::Stopped(_) => {}
            }
        }
        Ok(Answer {
            status,
            cost,
            length: solution.path.as_ref().map_or(0, |path| path.actions.len()),
            lower_bound,
            is_optimal,
            table_time: task.table_time,
            lacks_table,
            is_of_part: part.is_some(),
            stats: task.stats,
            method: job.method,
            heuristic: task.heuristic.filter(|_| job.method.uses_heuristic()),
            limits: job.limits.clone(),
            details: Vec::new(),
            separator: P::SEPARATOR,
            steps: Box::new(solution),
        })
    }
}
