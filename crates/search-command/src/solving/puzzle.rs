//! What a puzzle tells the command, and an instance of any puzzle.

use crate::{Amount, Answer, Failure, Job, Method, Task};
use search_core::heuristic::Zero;
use search_core::{Algorithm, Cost, SearchSpace};
use std::fmt;
use std::sync::Arc;

/// A search space that a command can read, solve and write. The [crate](crate) has an example.
pub trait Puzzle:
    SearchSpace<State: Send + Sync, Action: Send + Sync> + Send + Sync + Sized + 'static
{
    /// The names that `--heuristic` takes.
    const HEURISTICS: &[&str] = &["zero"];

    /// What stands between the moves of a solution.
    const SEPARATOR: &str = " ";

    /// Whether IDA* prunes only the move that [undoes](SearchSpace::undoes) the last one, and does not
    /// look for cycles. That is faster, but never ends if a move is free or there is no solution.
    const PRUNES_ONLY_UNDO: bool = false;

    /// Reads the command's argument, or a line of a batch, as a space and the start.
    fn read(text: &str) -> Result<(Self, Self::State), Failure>;

    /// A move from the state `before`, in the puzzle's notation.
    fn write_move(&self, before: &Self::State, action: &Self::Action) -> String;

    /// Passes the [heuristic that was asked for](Task::heuristic) to [`Task::search`]. For an `auto`
    /// of your own, look at [`Task::method`] and call [`Task::run`].
    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        task.search("zero", &Zero)
    }

    /// A state for a person to look at.
    fn draw(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The goal, if there is only one and every move has an inverse of the same cost. It adds
    /// `--algorithm bidirectional`.
    fn goal_to_go_back_from(&self) -> Option<Self::State> {
        None
    }
}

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

pub(super) type Solve<P> = dyn Fn(&mut Task<P>) -> Result<(), Failure> + Send + Sync;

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

    pub(super) fn solve(&self, job: &Job) -> Result<Answer, Failure> {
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
