//! The part of `fixme-cli` that the viewer shares: a Fix me puzzle as a [`Problem`].
//!
//! This library is an internal part of those programs, and its interface changes with them.

use cli_support::{Answer, Failure, Job, Method, Problem, Step, Ties};
use fixme_domain::course::{self, Solver};
use fixme_domain::heuristics::{Manhattan, Matching, Pairs};
use fixme_domain::{Balls, Move, Puzzle, auto_search_on_threads};
use search_core::duplicates::Branch;
use search_core::heuristic::{ByRef, Zero};
use search_core::{
    Algorithm, Heuristic, Limits, Observer, OpenNode, Outcome, Search, Side, Status, bidirectional,
};

/// The names that `--heuristic` takes.
pub const HEURISTICS: [&str; 4] = ["zero", "manhattan", "matching", "pairs"];

/// The share of the memory limit in which each `pairs` heuristic remembers its results.
const PAIRS_SHARE: usize = 8;

/// A puzzle to solve.
pub struct FixMe<'a> {
    /// The boards and the costs.
    pub puzzle: Puzzle,
    /// Receives the open list before each removal.
    pub show_open_list: Option<&'a (dyn Fn(&[OpenNode<Balls, u32>]) + Sync)>,
}

impl From<Puzzle> for FixMe<'_> {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, show_open_list: None }
    }
}

impl Problem for FixMe<'_> {
    fn solve(&self, job: &Job) -> Result<Answer, Failure> {
        if !self.puzzle.has_same_balls() {
            return Ok(Answer::without_search(job, Status::Exhausted));
        }
        let memory = job.limits.max_memory().unwrap_or(usize::MAX);
        let name = match (job.heuristic, job.method, self.course_solver(job)) {
            (_, method, _) if !method.uses_heuristic() => "zero",
            (None | Some("pairs"), Method::Auto, _) => {
                let (search, table_bytes) =
                    auto_search_on_threads(&self.puzzle, memory, job.may_stop_early(), job.threads);
                return self.run(job, "pairs", search, table_bytes);
            }
            (Some(name), ..) => name,
            (None, _, Some(solver)) => {
                let limits = job.limits_left(0, 0);
                let (outcome, name) = solver.solve(&limits, &mut self.observer(job, &limits))?;
                return Ok(self.answer(job, name, outcome));
            }
            // Threads would queue for the remembered pairs, and beams gain more from speed.
            (None, Method::ParallelIdaStar | Method::Library(Algorithm::Anytime), _) => "matching",
            (None, ..) if Pairs::pays_off(&self.puzzle) => "pairs",
            (None, ..) => "matching",
        };
        let (matching_bytes, pairs_bytes) = (Matching::bytes(&self.puzzle), memory / PAIRS_SHARE);
        match name {
            "zero" => self.solve_with(job, "zero", 0, |_| Zero),
            "manhattan" => self.solve_with(job, "manhattan", 0, Manhattan::new),
            "matching" => self.solve_with(job, "matching", matching_bytes, Matching::new),
            "pairs" => {
                let pairs = |puzzle: &Puzzle| {
                    Pairs::new(puzzle, pairs_bytes).within(&job.limits_left(0, 0))
                };
                self.solve_with(job, "pairs", matching_bytes + pairs_bytes, pairs)
            }
            other => Err(Failure::unknown_heuristic(other, &HEURISTICS)),
        }
    }

    fn start_cells(&self) -> Vec<u8> {
        self.puzzle.letters(&self.puzzle.start()).into_bytes()
    }

    fn draw(&self, cells: &[u8]) -> String {
        let row = |cells: &[u8]| {
            cells.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>()
        };
        cells
            .chunks(self.puzzle.shape().columns())
            .map(|cells| row(cells).join(",") + "\n")
            .collect()
    }
}

impl FixMe<'_> {
    /// The job's algorithm, if it is one of the course's five.
    fn course_solver(&self, job: &Job) -> Option<Solver<'_>> {
        let method =
            if job.method == Method::Auto { Method::Library(Algorithm::AStar) } else { job.method };
        let solver = Solver::new(defined_by_course(method)?, &self.puzzle);
        Some(solver.oldest_first(job.ties == Ties::Oldest && job.method != Method::Auto))
    }

    fn solve_with<H: Heuristic<Puzzle, Memo: Send> + Sync>(
        &self,
        job: &Job,
        name: &'static str,
        bytes: usize,
        heuristic_for: impl Fn(&Puzzle) -> H,
    ) -> Result<Answer, Failure> {
        let (puzzle, start, heuristic) =
            (&self.puzzle, self.puzzle.start(), heuristic_for(&self.puzzle));
        if let Some(solver) = self.course_solver(job) {
            let limits = job.limits_left(0, bytes);
            let outcome =
                solver.solve_with(&heuristic, &limits, &mut self.observer(job, &limits))?;
            return Ok(self.answer(job, name, outcome));
        }
        match job.method {
            // These pay no heed to costs, and their paths can be too dear for 32 bits.
            Method::Library(algorithm @ (Algorithm::Dfs | Algorithm::Greedy)) => {
                let by_moves = puzzle.with_unit_costs();
                let search = algorithm.start(&by_moves, [start], &heuristic);
                self.run(job, name, search, bytes).map(Answer::at_true_cost)
            }
            Method::Library(algorithm) => {
                self.run(job, name, algorithm.start(puzzle, [start], &heuristic), bytes)
            }
            Method::Bidirectional => {
                let reversed = puzzle.reversed();
                let backward = Side::new(&reversed, [puzzle.goal()], heuristic_for(&reversed));
                let search = bidirectional(Side::new(puzzle, [start], ByRef(&heuristic)), backward);
                self.run(job, name, search, 2 * bytes)
            }
            Method::Auto | Method::ParallelIdaStar => {
                let search = job.parallel_idastar(puzzle, start, &heuristic, Branch::default());
                self.run(job, name, search, bytes)
            }
        }
    }

    fn run(
        &self,
        job: &Job,
        heuristic: &'static str,
        mut search: impl Search<Puzzle>,
        table_bytes: usize,
    ) -> Result<Answer, Failure> {
        let limits = job.limits_left(0, table_bytes);
        let outcome = search.run_observed(&limits, &mut self.observer(job, &limits))?;
        Ok(self.answer(job, heuristic, outcome))
    }

    fn observer<'s>(&'s self, job: &'s Job, limits: &Limits) -> impl Observer<Puzzle> + 's {
        job.observer(limits, self.show_open_list.map(|show| show as _))
    }

    fn answer(
        &self,
        job: &Job,
        heuristic: &'static str,
        outcome: Outcome<Balls, Move, u32>,
    ) -> Answer {
        let puzzle = self.puzzle.clone();
        Answer::new(job, heuristic, outcome, move |_, &step, after| Step {
            notation: puzzle.notation(step),
            cost: puzzle.cost(step.colour()),
            cells: puzzle.letters(after).into_bytes(),
        })
    }
}

/// The course's algorithm of this name, if it has one.
pub fn defined_by_course(method: Method) -> Option<course::Algorithm> {
    course::Algorithm::ALL.into_iter().find(|one| Method::Library(one.in_library()) == method)
}
