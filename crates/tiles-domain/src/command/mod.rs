//! Sliding tiles for search-command: boards up to 16x16 as people write them, named goals, and `auto`.
//! It needs the feature `command`.
//!
//! ```
//! use search_command::{Job, Method};
//! use search_core::Limits;
//! use tiles_domain::{Moves, command::Reader};
//!
//! let reader = Reader::new(None, Some("blank-last"), Moves::four_way())?;
//! let instance = reader.board("123/456/7x8")?.instance();
//! let answer = Job::new(Method::Auto, Limits::none()).solve(&instance)?;
//! assert_eq!(answer.moves().collect::<Vec<_>>(), ["R"]);
//! # Ok::<(), search_command::Failure>(())
//! ```

mod goals;
mod header;
mod large;
mod packed;
mod reader;
mod tuning;

pub use reader::{Problem, Reader};

use crate::{Puzzle, Shape, Tiles, Word, diagonal_file};
use search_command::{Answer, Failure, Instance, Job, Method, Puzzle as _, Task};
use search_core::best_first::GoalTest;
use search_core::heuristic::ByRef;
use search_core::{Algorithm, BestFirst, Heuristic, Portfolio, Search};
use std::sync::{Arc, OnceLock};

/// A beam's node takes as long as this many of IDA*'s, so with this share both get equal time.
const PROVER_SHARE: u32 = 6;

/// Whose definitions BFS and DFS follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Those of search-core.
    Library,
    /// BFS tests a node for the goal when it removes it.
    Textbook,
    /// The 8-puzzle driver's: as in the textbook, and DFS visits the first successor first.
    Driver,
}

/// The puzzle in the fastest space that holds it. Its answers show the goal.
pub fn instance(puzzle: &Puzzle, rules: Rules) -> Instance {
    let is_packed = Shape::new(puzzle.shape().rows(), puzzle.shape().columns()).is_some();
    let packed = || packed::<u64>(puzzle, rules).or_else(|| packed::<u128>(puzzle, rules));
    let instance = is_packed.then(packed).flatten().unwrap_or_else(|| large::instance(puzzle));
    instance.with_detail("goal", puzzle.goal().tiles())
}

fn packed<W: Word>(puzzle: &Puzzle, rules: Rules) -> Option<Instance> {
    let space = Tiles::<W>::new(puzzle)?;
    let start = space.start();
    Some(Instance::solved_by(space, start, move |task| {
        let (space, starts) = (task.puzzle, vec![start]);
        match task.method() {
            _ if rules == Rules::Library || !space.puzzle().is_solvable() => Tiles::solve(task),
            Method::Library(Algorithm::Bfs) => task.run(
                "zero",
                &mut BestFirst::bfs(space).goal_test(GoalTest::OnRemoval).starts(starts),
            ),
            Method::Library(Algorithm::Dfs) if rules == Rules::Driver => {
                task.run("zero", &mut BestFirst::dfs(space).reverse_pushes().starts(starts))
            }
            _ => Tiles::solve(task),
        }
    }))
}

/// Solves a puzzle from [`diagonal_file::read`] by that format's search, within the job's limits. The
/// text of the output comes with a solution.
pub fn solve_diagonal_file(
    puzzle: &Puzzle,
    job: &Job,
) -> Result<(Answer, Option<String>), Failure> {
    let space = Tiles::<u64>::new(puzzle).ok_or(Failure::bad_input("expected a 4x4 board"))?;
    let (start, output) = (space.start(), Arc::new(OnceLock::new()));
    let text = output.clone();
    let instance = Instance::solved_by(space, start, move |task| {
        let space = task.puzzle;
        task.run_with(|limits, observer| {
            let outcome = diagonal_file::search(space).run_observed(limits, observer)?;
            if let Some(path) = &outcome.solution {
                text.get_or_init(|| diagonal_file::write(space, path, &outcome.stats));
            }
            Ok((outcome, "chessboard"))
        })
    });
    Ok((job.solve(&instance)?, output.get().cloned()))
}

/// Runs `prover` as `auto` does. Under a limit, ever wider beams run beside it.
fn auto<P: search_command::Puzzle, Memo: Clone>(
    task: &mut Task<P>,
    name: &'static str,
    mut prover: Box<dyn Search<P> + '_>,
    heuristic: &(dyn Heuristic<P, Memo = Memo> + Sync),
) -> Result<(), Failure> {
    if !task.may_stop_early() {
        return task.run(name, &mut *prover);
    }
    let (space, start) = (task.puzzle, task.start);
    let beam =
        |bits: u32| BestFirst::beam(space, ByRef(heuristic), 1 << bits).starts(vec![start.clone()]);
    let beams = (4..=16).step_by(2).map(beam);
    task.run(name, &mut Portfolio::new().with_series(1, beams).with(PROVER_SHARE, prover))
}

/// `auto` is IDA* on all threads.
fn search<P: search_command::Puzzle, Memo: Clone + Send + Sync>(
    task: &mut Task<P>,
    name: &'static str,
    [onward, back]: [&(dyn Heuristic<P, Memo = Memo> + Sync); 2],
) -> Result<(), Failure> {
    if task.method() == Method::Auto {
        return auto(task, name, task.idastar(onward, task.job().threads), onward);
    }
    task.search_both_ways(name, onward, || ByRef(back))
}
