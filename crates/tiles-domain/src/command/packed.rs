//! Which heuristic a board of up to 5x5 gets.

use super::tuning::Tuning;
use super::{auto, search};
use crate::heuristics::{Euclidean, Inadmissible, LinearConflict, TileDistance};
use crate::patterns::{Pattern, PatternSet};
use crate::{Board, Moves, Puzzle, Slide, Tiles, Word};
use search_command::{Failure, Method, Recipe, Task};
use search_core::duplicates::UndoOnly;
use search_core::heuristic::ByRef;
use search_core::table::PatternDatabase;
use search_core::{Algorithm, DepthFirst, Heuristic, Search};
use std::time::Duration;

/// Up to this many cells, no table pays for itself.
const SMALL_CELLS: usize = 10;
/// What a search may try before tables are built for it: about a tenth of the time that takes.
const TRIAL_DEPTH_FIRST: u64 = 8_000_000;
const TRIAL_BEST_FIRST: u64 = 1_000_000;
/// The same before the large tables for 5x5.
const TRIAL_WITH_TABLES: u64 = 150_000_000;
const LARGE: &str = "pdb-6-6-6-6";
/// With less time than this for each byte of the tables, building them could use it all.
const TIME_PER_TABLE_BYTE: Duration = Duration::from_micros(2);

impl<W: Word> search_command::Puzzle for Tiles<W> {
    const HEURISTICS: &[&str] = &[
        "zero",
        "manhattan",
        "euclidean",
        "chessboard",
        "linear-conflict",
        "pdb",
        "pdb-7-8",
        LARGE,
    ];
    // No move is free, and an unsolvable board is never searched.
    const PRUNES_ONLY_UNDO: bool = true;

    /// A square board, with the goal 0, 1, 2, ... [`Reader`](super::Reader) has all the choices.
    fn read(text: &str) -> Result<(Self, W), Failure> {
        let start = Board::parse(text, None)?;
        let puzzle = Puzzle::new(start.clone(), Board::ordered(start.shape()), Moves::four_way())?;
        let space =
            Self::new(&puzzle).ok_or(Failure::bad_input("the board does not fit the word"))?;
        let start = space.start();
        Ok((space, start))
    }

    fn write_move(&self, _: &W, &slide: &Slide) -> String {
        self.puzzle().direction(slide).name().to_owned()
    }

    fn draw(&self, &board: &W) -> Option<String> {
        Board::new(self.puzzle().shape(), self.tiles(board)).ok().map(|board| board.to_string())
    }

    fn goal_to_go_back_from(&self) -> Option<W> {
        Some(self.goal())
    }

    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        let start = Board::new(task.puzzle.puzzle().shape(), task.puzzle.tiles(*task.start))?;
        let posed = task.puzzle.puzzle();
        let puzzle = &Puzzle::new(start, posed.goal().clone(), posed.moves().clone())?;
        let Some(name) = task.heuristic() else { return with_best_heuristic(task, puzzle) };
        let (set, shape) = match name {
            "pdb" => (Some(PatternSet::standard(puzzle)), "all"),
            "pdb-7-8" => (PatternSet::seven_eight(puzzle), "4x4"),
            LARGE => (PatternSet::six_six_six_six(puzzle), "5x5"),
            _ => return without_tables(task, puzzle, name),
        };
        let refusal = || format!("{name} is for {shape} boards; use pdb for this one");
        let set = set.ok_or_else(|| Failure::bad_input(refusal()))?;
        if needs_no_estimate(task, puzzle) {
            return without_tables(task, puzzle, name);
        }
        let tables = task.tables(&tables_of(&set))?;
        with_tables(task, puzzle, name, (&set, &tables))
    }
}

/// Whether no heuristic could change the answer or the time that it takes.
fn needs_no_estimate<W: Word>(task: &Task<Tiles<W>>, puzzle: &Puzzle) -> bool {
    !task.method().uses_heuristic() || !puzzle.is_solvable() || puzzle.start() == puzzle.goal()
}

fn tables_of<'a>(set: &'a PatternSet) -> Vec<Recipe<'a, PatternDatabase>> {
    let table = |pattern: &'a Pattern| {
        Recipe::new(pattern.description(), pattern.table_bytes(), |limits, building| {
            pattern.build_with(limits, building.threads(), &mut |_, done, total| {
                building.report(done, total);
            })
        })
    };
    set.patterns().iter().map(table).collect()
}

/// Each step is taken only if the one before has not been enough: no tables, the standard ones, and
/// for `auto` on 5x5 the large ones.
fn with_best_heuristic<W: Word>(task: &mut Task<Tiles<W>>, puzzle: &Puzzle) -> Result<(), Failure> {
    let name = if puzzle.moves().has_diagonals() { "chessboard" } else { "linear-conflict" };
    let plain = |task: &mut Task<Tiles<W>>| without_tables(task, puzzle, name);
    if needs_no_estimate(task, puzzle) || puzzle.shape().cells() <= SMALL_CELLS {
        return plain(task);
    }
    let trial_nodes = match task.method() {
        Method::Auto | Method::ParallelIdaStar | Method::Library(Algorithm::IdaStar) => {
            TRIAL_DEPTH_FIRST
        }
        _ => TRIAL_BEST_FIRST,
    };
    let set = PatternSet::standard(puzzle);
    let standard =
        |task: &mut Task<Tiles<W>>| if_needed(task, puzzle, ("pdb", &set), trial_nodes, &plain);
    match PatternSet::six_six_six_six(puzzle).filter(|_| task.job().method == Method::Auto) {
        // Even loading the large ones takes longer than an easy board does.
        Some(_) if task.is_settled_within(TRIAL_DEPTH_FIRST * 2, &standard)? => Ok(()),
        Some(large) => if_needed(task, puzzle, (LARGE, &large), TRIAL_WITH_TABLES, &standard),
        None => standard(task),
    }
}

fn if_needed<W: Word>(
    task: &mut Task<Tiles<W>>,
    puzzle: &Puzzle,
    (name, set): (&'static str, &PatternSet),
    trial_nodes: u64,
    plain: &dyn Fn(&mut Task<Tiles<W>>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let bytes: usize = set.patterns().iter().map(Pattern::table_bytes).sum();
    let build_time = TIME_PER_TABLE_BYTE * bytes as u32;
    let tables = task.tables_if_needed(&tables_of(set), trial_nodes, build_time, plain)?;
    tables.map_or(Ok(()), |tables| with_tables(task, puzzle, name, (set, &tables)))
}

fn with_tables<W: Word>(
    task: &mut Task<Tiles<W>>,
    puzzle: &Puzzle,
    name: &'static str,
    (set, tables): (&PatternSet, &[PatternDatabase]),
) -> Result<(), Failure> {
    let heuristic = set.heuristic(tables);
    let shared = &Afresh(ByRef(&heuristic));
    let threads = match task.method() {
        Method::Auto | Method::ParallelIdaStar => task.job().threads,
        Method::Library(Algorithm::IdaStar) => 1,
        _ => {
            // The tables lead to the goal only, so the way back gets the plain distances.
            let back = puzzle.reversed();
            let back = TileDistance::manhattan(&back).unwrap_or(TileDistance::chessboard(&back));
            return search(task, name, [shared, &back]);
        }
    };
    let run = |task: &mut Task<Tiles<W>>, mut prover: Box<dyn Search<Tiles<W>> + '_>| {
        if task.method() == Method::Auto {
            auto(task, name, prover, shared)
        } else {
            task.run(name, &mut *prover)
        }
    };
    let plain = |task: &mut Task<Tiles<W>>| run(task, task.idastar(&heuristic, threads));
    let Some(tuning) = Tuning::if_needed(task, (set, tables), &plain)? else { return Ok(()) };
    let idastar = DepthFirst::idastar(task.puzzle, set.spread_heuristic(&tuning.tables));
    run(
        task,
        task.begin(idastar.duplicates(UndoOnly).pruning(&tuning.pruning[0]).probing(), threads),
    )
}

/// Heuristics share this type, so that each search is compiled once for all.
type Plain<W> = dyn Heuristic<Tiles<W>, Memo = u8> + Sync;

fn plain<W: Word>(name: &str, puzzle: &Puzzle) -> Result<Box<Plain<W>>, Inadmissible> {
    Ok(match name {
        "manhattan" => Box::new(TileDistance::manhattan(puzzle)?),
        "chessboard" => Box::new(TileDistance::chessboard(puzzle)),
        "euclidean" => Box::new(Afresh(Euclidean::new(puzzle)?)),
        "linear-conflict" => Box::new(LinearConflict::new(puzzle)?),
        _ => Box::new(TileDistance::zero()),
    })
}

fn without_tables<W: Word>(
    task: &mut Task<Tiles<W>>,
    puzzle: &Puzzle,
    name: &'static str,
) -> Result<(), Failure> {
    let refuse = |reason| Failure::bad_input(format!("{reason}; use chessboard or pdb"));
    let onward = plain(name, puzzle).map_err(refuse)?;
    if !puzzle.is_solvable() {
        return task.no_path();
    }
    let back = plain::<W>(name, &puzzle.reversed()).map_err(refuse)?;
    // The searches that are compared with other programs get loops of their own.
    if const { W::LANES <= 16 } && name == "manhattan" && task.method() != Method::Auto {
        return task.search_both_ways(name, &TileDistance::manhattan(puzzle)?, || ByRef(&*back));
    }
    search(task, name, [&*onward, &*back])
}

/// Makes a heuristic [`Plain`], at the price of estimating each board afresh.
struct Afresh<H>(H);

impl<W: Word, H: Heuristic<Tiles<W>>> Heuristic<Tiles<W>> for Afresh<H> {
    type Memo = u8;

    fn init(&self, board: &W) -> u8 {
        self.0.value(&self.0.init(board)).unwrap_or(0) as u8
    }

    fn value(&self, &moves: &u8) -> Option<u32> {
        Some(moves.into())
    }
}
