//! The part of `fixme-cli` that the viewer shares: a Fix me puzzle as a [`Problem`].
//!
//! This library is an internal part of those programs, and its interface changes with them.

use cli_support::{Answer, Failure, Job, Method, Problem, Step};
use fixme_domain::heuristics::{Manhattan, Matching, Pairs};
use fixme_domain::{Balls, Puzzle, auto_search, course};
use search_core::duplicates::Branch;
use search_core::heuristic::{ByRef, Zero};
use search_core::{Heuristic, OpenNode, Search, Side, Status, bidirectional};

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
        let name = match (job.heuristic, job.method) {
            (_, method) if !method.uses_heuristic() => "zero",
            (None | Some("pairs"), Method::Auto) => {
                let (search, table_bytes) = auto_search(&self.puzzle, memory, job.may_stop_early());
                return self.run(job, "pairs", search, table_bytes);
            }
            (Some(name), _) => name,
            // Threads would queue for the remembered pairs.
            (None, Method::ParallelIdaStar) => "matching",
            (None, _) if Pairs::pays_off(&self.puzzle) => "pairs",
            (None, _) => "matching",
        };
        let (matching_bytes, pairs_bytes) = (Matching::bytes(&self.puzzle), memory / PAIRS_SHARE);
        match name {
            "zero" => self.solve_with(job, "zero", 0, |_| Zero),
            "manhattan" => self.solve_with(job, "manhattan", 0, Manhattan::new),
            "matching" => self.solve_with(job, "matching", matching_bytes, Matching::new),
            "pairs" => {
                let pairs = |puzzle: &Puzzle| Pairs::new(puzzle, pairs_bytes);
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
    fn solve_with<H: Heuristic<Puzzle, Memo: Send> + Sync>(
        &self,
        job: &Job,
        name: &'static str,
        heuristic_bytes: usize,
        heuristic_for: impl Fn(&Puzzle) -> H,
    ) -> Result<Answer, Failure> {
        let (puzzle, reversed) = (&self.puzzle, self.puzzle.reversed());
        let (start, heuristic) = (puzzle.start(), heuristic_for(puzzle));
        let search: Box<dyn Search<Puzzle>> = match job.method {
            Method::Auto => course::Algorithm::AStar.start(puzzle, &heuristic),
            Method::Library(algorithm) => {
                match course::Algorithm::ALL.into_iter().find(|one| one.in_library() == algorithm) {
                    Some(defined_by_course) => defined_by_course.start(puzzle, &heuristic),
                    None => algorithm.start(puzzle, [start], &heuristic),
                }
            }
            Method::Bidirectional => Box::new(bidirectional(
                Side::new(puzzle, [start], ByRef(&heuristic)),
                Side::new(&reversed, [puzzle.goal()], heuristic_for(&reversed)),
            )),
            Method::ParallelIdaStar => {
                job.parallel_idastar(puzzle, start, &heuristic, Branch::default())
            }
        };
        let heuristics = if job.method == Method::Bidirectional { 2 } else { 1 };
        self.run(job, name, search, heuristics * heuristic_bytes)
    }

    fn run(
        &self,
        job: &Job,
        heuristic: &'static str,
        mut search: impl Search<Puzzle>,
        table_bytes: usize,
    ) -> Result<Answer, Failure> {
        let show = self.show_open_list.map(|show| show as _);
        let outcome = job.run_showing(&mut search, &job.limits_left(0, table_bytes), show)?;
        let puzzle = self.puzzle.clone();
        Ok(Answer::new(job, heuristic, outcome, move |_, &step, after| Step {
            notation: puzzle.notation(step),
            cost: puzzle.cost(step.colour()),
            cells: puzzle.letters(after).into_bytes(),
        }))
    }
}
