//! Which search a HiRiQ job gets.

use super::table;
use cli_support::{Answer, Failure, Job, Method, Problem, Step};
use hiriq_domain::heuristics::{Config, Pegs};
use hiriq_domain::{Board, HiRiQ, Move, UpToSymmetry};
use search_core::duplicates::UndoOnly;
use search_core::heuristic::{ByRef, Zero};
use search_core::{
    Algorithm, Heuristic, Limits, Outcome, Search, Side, Status, StopReason, bidirectional,
};

pub const HEURISTICS: [&str; 3] = ["zero", "pegs", "config"];

/// What a search may try before the table is built for it. It reaches boards of about 12 moves.
const TRIAL_NODES: u64 = 100_000;

/// A HiRiQ board to solve.
pub struct Cross(pub Board);

impl Problem for Cross {
    fn solve(&self, job: &Job) -> Result<Answer, Failure> {
        let promises_nothing =
            matches!(job.method, Method::Library(Algorithm::Greedy | Algorithm::Beam(_)));
        match (job.heuristic, job.method) {
            (Some("config"), method) if method.uses_heuristic() && !promises_nothing => {
                Err(Failure::bad_input(format!(
                    "config is not admissible, so {method} cannot use it; use --algorithm greedy or beam"
                )))
            }
            _ if !self.0.is_solvable() => Ok(Answer::without_search(job, Status::Exhausted)),
            (None, Method::Auto) => self.by_table(job),
            (Some("zero"), _) => self.search(job, "zero", &Zero, &job.limits),
            (Some("config"), _) => self.search(job, "config", &Config, &job.limits),
            (Some("pegs") | None, _) => self.search(job, "pegs", &Pegs, &job.limits),
            (Some(other), _) => Err(Failure::unknown_heuristic(other, &HEURISTICS)),
        }
    }

    fn start_cells(&self) -> Vec<u8> {
        self.0.letters().into_bytes()
    }

    fn draw(&self, cells: &[u8]) -> String {
        String::from_utf8_lossy(cells)
            .parse()
            .map_or(String::new(), |board: Board| format!("{board}\n"))
    }
}

impl Cross {
    /// Uses the table if it exists. Otherwise it searches for a moment, and builds the table only
    /// if that fails; if the table does not fit in memory, the search goes on instead.
    fn by_table(&self, job: &Job) -> Result<Answer, Failure> {
        if let Some(outcome) = table::look_up(self.0) {
            return Ok(answer(job, "table", outcome));
        }
        if job.limits.max_nodes().is_some_and(|nodes| nodes <= TRIAL_NODES) {
            return self.search(job, "pegs", &Pegs, &job.limits);
        }
        let trial = self.search(job, "pegs", &Pegs, &job.limits.clone().nodes(TRIAL_NODES))?;
        if trial.stop_reason() != Some(StopReason::Nodes) {
            return Ok(trial);
        }
        let answer = match table::build_and_look_up(self.0, job) {
            Some(outcome) => answer(job, "table", outcome),
            None => self.search(job, "pegs", &Pegs, &job.limits_left(TRIAL_NODES, 0))?,
        };
        Ok(answer.after(trial))
    }

    fn search<H>(
        &self,
        job: &Job,
        name: &'static str,
        heuristic: &H,
        limits: &Limits,
    ) -> Result<Answer, Failure>
    where
        H: Heuristic<HiRiQ, Memo: Send> + Heuristic<UpToSymmetry> + Sync,
    {
        let start = self.0;
        let outcome = match job.method {
            Method::Auto | Method::Bidirectional => {
                let pegs_to_start = |board: &Board| board.weight().abs_diff(start.weight());
                let backward =
                    |board: &Board| if name == "zero" { 0 } else { pegs_to_start(board) };
                let forward = Side::new(&UpToSymmetry, [start], ByRef(heuristic));
                job.run(
                    &mut bidirectional(forward, Side::new(&UpToSymmetry, [Board::GOAL], backward)),
                    limits,
                )
            }
            Method::ParallelIdaStar => {
                job.run(&mut job.parallel_idastar(&HiRiQ, start, heuristic, UndoOnly), limits)
            }
            Method::Library(algorithm) => {
                let mut search: Box<dyn Search<HiRiQ>> =
                    job.start(algorithm, &HiRiQ, start, heuristic);
                job.run(&mut search, limits)
            }
        };
        Ok(answer(job, name, outcome?))
    }
}

fn answer(job: &Job, heuristic: &'static str, outcome: Outcome<Board, Move, u32>) -> Answer {
    Answer::new(job, heuristic, outcome, |&before, step, after| Step {
        notation: step.notation(before),
        cost: 1,
        cells: after.letters().into_bytes(),
    })
}
