//! Which heuristic and which search a sliding-tile job gets.

use super::tables::{self, Tables};
use cli_support::{Answer, Failure, Job, Method, Problem, Step};
use search_core::duplicates::UndoOnly;
use search_core::heuristic::ByRef;
use search_core::table::BuildError;
use search_core::{
    Algorithm, BestFirst, DepthFirst, Heuristic, Limits, Outcome, Portfolio, Search, Side, Status,
    StopReason, bidirectional,
};
use std::time::Duration;
use tiles_domain::heuristics::{Euclidean, LinearConflict, TileDistance};
use tiles_domain::patterns::PatternSet;
use tiles_domain::{Board, Puzzle, Slide, Tiles, Word};

pub const HEURISTICS: [&str; 7] =
    ["zero", "manhattan", "euclidean", "chessboard", "linear-conflict", "pdb", "pdb-7-8"];

/// Up to this many cells, no table pays for itself.
const SMALL_CELLS: usize = 10;
/// What a search may try before tables are built for it: about a tenth of the time that takes.
const TRIAL_DEPTH_FIRST: u64 = 8_000_000;
const TRIAL_BEST_FIRST: u64 = 1_000_000;
/// With less time than this for each byte of the tables, building them could use it all.
const TIME_PER_TABLE_BYTE: Duration = Duration::from_micros(2);
/// A beam's node takes as long as this many of IDA*'s, so with this share both get equal time.
const PROVER_SHARE: u32 = 6;

/// A sliding-tile puzzle to solve.
pub struct SlidingTiles(pub Puzzle);

impl Problem for SlidingTiles {
    fn solve(&self, job: &Job) -> Result<Answer, Failure> {
        if let Some(space) = Tiles::<u64>::new(&self.0) {
            Solver { space: &space, job }.solve()
        } else {
            let space = Tiles::<u128>::new(&self.0).expect("every board fits in 128 bits");
            Solver { space: &space, job }.solve()
        }
    }

    fn start_cells(&self) -> Vec<u8> {
        self.0.start().tiles().to_vec()
    }

    fn draw(&self, cells: &[u8]) -> String {
        Board::new(self.0.shape(), cells.to_vec())
            .map_or(String::new(), |board| format!("{board}\n"))
    }
}

/// Puts an outcome into the notation of sliding tiles.
pub fn answer<W: Word>(
    job: &Job,
    heuristic: &'static str,
    space: &Tiles<W>,
    outcome: Outcome<W, Slide, u32>,
) -> Answer {
    let space = space.clone();
    Answer::new(job, heuristic, outcome, move |_, &slide, &after| Step {
        notation: space.puzzle().direction(slide).name().to_owned(),
        cost: 1,
        cells: space.tiles(after),
    })
}

struct Solver<'a, W> {
    space: &'a Tiles<W>,
    job: &'a Job<'a>,
}

impl<W: Word> Solver<'_, W> {
    fn solve(&self) -> Result<Answer, Failure> {
        let (puzzle, limits) = (self.space.puzzle(), &self.job.limits);
        let Some(name) = self.job.heuristic else { return self.with_best_heuristic() };
        match name {
            "zero" => self.plain("zero", limits, |_| Ok(TileDistance::zero())),
            "manhattan" => self.plain("manhattan", limits, TileDistance::manhattan),
            "euclidean" => self.plain("euclidean", limits, Euclidean::new),
            "chessboard" => {
                self.plain("chessboard", limits, |puzzle| Ok(TileDistance::chessboard(puzzle)))
            }
            "linear-conflict" => self.plain("linear-conflict", limits, LinearConflict::new),
            "pdb" => self.with_named_tables("pdb", &PatternSet::standard(puzzle)),
            "pdb-7-8" => match PatternSet::seven_eight(puzzle) {
                Some(set) => self.with_named_tables("pdb-7-8", &set),
                None => Err(Failure::bad_input("pdb-7-8 is for 4x4 boards; use pdb for this one")),
            },
            other => Err(Failure::unknown_heuristic(other, &HEURISTICS)),
        }
    }

    /// Whether no heuristic could change the answer or the time that it takes.
    fn needs_no_estimate(&self) -> bool {
        let puzzle = self.space.puzzle();
        !self.job.method.uses_heuristic()
            || !puzzle.is_solvable()
            || puzzle.start() == puzzle.goal()
    }

    /// Uses the tables if they exist. Otherwise it tries without them for a moment, and builds them
    /// only if that fails and the limits leave room.
    fn with_best_heuristic(&self) -> Result<Answer, Failure> {
        let (job, puzzle) = (self.job, self.space.puzzle());
        if self.needs_no_estimate() || puzzle.shape().cells() <= SMALL_CELLS {
            return self.without_tables(&job.limits);
        }
        let set = PatternSet::standard(puzzle);
        if let Some(tables) = tables::existing(&set, job) {
            return self.with_tables("pdb", &set, &tables, 0);
        }
        let trial_nodes = match job.method {
            Method::Auto | Method::ParallelIdaStar | Method::Library(Algorithm::IdaStar) => {
                TRIAL_DEPTH_FIRST
            }
            _ => TRIAL_BEST_FIRST,
        };
        let build_time = TIME_PER_TABLE_BYTE * tables::bytes(&set) as u32;
        if job.limits.max_time().is_some_and(|time| time < build_time)
            || job.limits.max_nodes().is_some_and(|nodes| nodes <= trial_nodes)
        {
            return self.without_tables(&job.limits);
        }
        let trial = self.without_tables(&job.limits.clone().nodes(trial_nodes))?;
        if !matches!(trial.stop_reason(), Some(StopReason::Nodes | StopReason::Memory)) {
            return Ok(trial);
        }
        let spent = trial.stats.expanded;
        let answer = match tables::obtain(&set, job) {
            Ok(tables) => self.with_tables("pdb", &set, &tables, spent)?,
            Err(_) => self.without_tables(&job.limits_left(spent, 0))?,
        };
        Ok(answer.after(trial))
    }

    fn with_named_tables(&self, name: &'static str, set: &PatternSet) -> Result<Answer, Failure> {
        if self.needs_no_estimate() {
            return self.plain(name, &self.job.limits, |_| Ok(TileDistance::zero()));
        }
        match tables::obtain(set, self.job) {
            Ok(tables) => self.with_tables(name, set, &tables, 0),
            Err(BuildError::Stopped(reason)) => {
                Ok(Answer::without_search(self.job, Status::Stopped(reason)))
            }
            Err(error) => Err(Failure::bad_input(error)),
        }
    }

    fn with_tables(
        &self,
        name: &'static str,
        set: &PatternSet,
        tables: &Tables,
        nodes_spent: u64,
    ) -> Result<Answer, Failure> {
        let limits = self.job.limits_left(nodes_spent, tables::bytes(set));
        // The tables lead to the goal only, so a backward search gets the plain distances.
        let reversed = self.space.puzzle().reversed();
        let backward =
            TileDistance::manhattan(&reversed).unwrap_or(TileDistance::chessboard(&reversed));
        self.run(name, &limits, &set.heuristic(tables), &backward)
    }

    fn without_tables(&self, limits: &Limits) -> Result<Answer, Failure> {
        if self.space.puzzle().moves().has_diagonals() {
            self.plain("chessboard", limits, |puzzle| Ok(TileDistance::chessboard(puzzle)))
        } else {
            self.plain("linear-conflict", limits, LinearConflict::new)
        }
    }

    fn plain<H: Heuristic<Tiles<W>, Memo: Send> + Sync>(
        &self,
        name: &'static str,
        limits: &Limits,
        heuristic_for: fn(&Puzzle) -> Result<H, tiles_domain::heuristics::Inadmissible>,
    ) -> Result<Answer, Failure> {
        let puzzle = self.space.puzzle();
        let refuse = |reason| Failure::bad_input(format!("{reason}; use chessboard or pdb"));
        let forward = heuristic_for(puzzle).map_err(refuse)?;
        self.run(name, limits, &forward, &heuristic_for(&puzzle.reversed()).map_err(refuse)?)
    }

    fn run<H: Heuristic<Tiles<W>, Memo: Send> + Sync>(
        &self,
        name: &'static str,
        limits: &Limits,
        heuristic: &H,
        backward: &impl Heuristic<Tiles<W>>,
    ) -> Result<Answer, Failure> {
        let (space, job, start, h) = (self.space, self.job, self.space.start(), ByRef(heuristic));
        if !space.puzzle().is_solvable() {
            return Ok(Answer::without_search(job, Status::Exhausted));
        }
        // The board is solvable and no move is free, so pruning only the undo move is safe.
        let fastest = || job.parallel_idastar(space, start, heuristic, UndoOnly);
        let mut search: Box<dyn Search<_>> = match job.method {
            Method::Auto if job.may_stop_early() => {
                let beam = move |bits: u32| BestFirst::beam(space, h, 1 << bits).start(start);
                let beams = (4..=16).step_by(2).map(beam);
                Box::new(Portfolio::new().with_series(1, beams).with(PROVER_SHARE, fastest()))
            }
            Method::Auto | Method::ParallelIdaStar => fastest(),
            Method::Library(Algorithm::IdaStar) => {
                Box::new(DepthFirst::idastar(space, h).duplicates(UndoOnly).starts(vec![start]))
            }
            Method::Library(algorithm) => job.start(algorithm, space, start, heuristic),
            Method::Bidirectional => Box::new(bidirectional(
                Side::new(space, [start], h),
                Side::new(space, [space.goal()], ByRef(backward)),
            )),
        };
        Ok(answer(job, name, space, job.run(&mut search, limits)?))
    }
}
