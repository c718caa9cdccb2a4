//! The puzzle for search-command: which heuristic and which search a task gets.

use crate::course::{Output, Solver};
use crate::heuristics::{Manhattan, Matching, Pairs, Shared};
use crate::{Balls, Move, Puzzle, auto_search_on_threads};
use search_command::{Answer, Failure, Method, Task};
use search_core::heuristic::ByRef;
use search_core::{Algorithm, Search};

impl search_command::Puzzle for Puzzle {
    const HEURISTICS: &[&str] = &["zero", "manhattan", "matching", "pairs"];
    const SEPARATOR: &str = "--";

    fn read(text: &str) -> Result<(Self, Balls), Failure> {
        let puzzle = Self::parse_line(text)?;
        let start = puzzle.start;
        Ok((puzzle, start))
    }

    fn write_move(&self, _: &Balls, &step: &Move) -> String {
        self.notation(step)
    }

    fn draw(&self, balls: &Balls) -> Option<String> {
        Some(self.draw(balls))
    }

    fn goal_to_go_back_from(&self) -> Option<Balls> {
        Some(self.goal)
    }

    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        let puzzle = &Self { start: *task.start, ..task.puzzle.clone() };
        if !puzzle.has_same_balls() {
            return task.no_path();
        }
        let memory = task.limits().max_memory().unwrap_or(usize::MAX);
        let name = match (task.heuristic(), task.method(), course_solver(task, puzzle)) {
            (_, method, _) if !method.uses_heuristic() => "zero",
            (None | Some("pairs"), Method::Auto, _) => {
                let (is_limited, threads) = (task.may_stop_early(), task.job().threads);
                let (mut search, bytes) =
                    auto_search_on_threads(puzzle, memory, is_limited, threads);
                task.hold(bytes);
                return task.run("pairs", &mut search);
            }
            (Some(name), ..) => name,
            (None, _, Some(solver)) => {
                return task.run_with(|limits, observer| solver.solve(limits, observer));
            }
            // Threads would queue for the remembered pairs, and beams gain more from speed.
            (None, Method::ParallelIdaStar | Method::Library(Algorithm::Anytime), _) => "matching",
            (None, ..) if Pairs::pays_off(puzzle) => "pairs",
            (None, ..) => "matching",
        };
        let (matching, pairs, limits) =
            (Matching::bytes(puzzle), memory / Pairs::SHARE, task.limits());
        let (bytes, heuristic_for): (_, &dyn Fn(&Self) -> Box<Shared<'static>>) = match name {
            "zero" => (0, &|_| Box::new(Manhattan::zero())),
            "manhattan" => (0, &|puzzle| Box::new(Manhattan::new(puzzle))),
            "matching" => (matching, &|puzzle| Box::new(Matching::new(puzzle))),
            _ => (matching + pairs, &|puzzle| Box::new(Pairs::new(puzzle, pairs).within(&limits))),
        };
        let heuristic = &*heuristic_for(puzzle);
        let back =
            (task.method() == Method::Bidirectional).then(|| heuristic_for(&puzzle.reversed()));
        task.hold(if back.is_some() { 2 * bytes } else { bytes });
        match (course_solver(task, puzzle), task.method()) {
            (Some(solver), _) => task.run_with(|limits, observer| {
                Ok((solver.solve_with(heuristic, limits, observer)?, name))
            }),
            // These pay no heed to costs, and their paths can be too dear for 32 bits, unless
            // there is a limit on cost. A tree must show the true ones.
            (_, Method::Library(algorithm @ (Algorithm::Dfs | Algorithm::Greedy)))
                if limits.allows_cost(u32::MAX) && task.job().tree_nodes.is_none() =>
            {
                let by_moves = puzzle.with_unit_costs();
                let mut search = algorithm.start(&by_moves, vec![puzzle.start], heuristic);
                task.run_with(|limits, observer| {
                    let mut outcome = search.run_observed(limits, observer)?;
                    outcome.lower_bound = 0;
                    Ok((outcome, name))
                })
            }
            _ => task
                .search_both_ways(name, heuristic, || ByRef(back.as_deref().unwrap_or(heuristic))),
        }
    }
}

impl Output {
    /// The file for the answer of a search that has finished, with a time line.
    pub fn of_answer(answer: &Answer) -> Self {
        let generated = answer.stats.generated;
        let output = match &answer.cost {
            Some(cost) => Self::solved(answer.moves().collect(), cost.to_f64() as u64, generated),
            None => Self::no_path(generated),
        };
        Self { seconds: Some(answer.stats.elapsed.as_secs_f64()), ..output }
    }
}

/// The task's algorithm, if it is one of the course's five. `auto` with a plain heuristic is A*.
fn course_solver<'a>(task: &Task<Puzzle>, puzzle: &'a Puzzle) -> Option<Solver<'a>> {
    match task.method() {
        Method::Auto => Some(Solver::of(Algorithm::AStar, puzzle)),
        Method::Library(algorithm) if Solver::runs(algorithm) => {
            Some(Solver::of(algorithm, puzzle).oldest_first(task.job().takes_oldest))
        }
        _ => None,
    }
}
