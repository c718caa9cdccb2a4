//! `tiles`: the general sliding-tile solver.

mod problem;
mod tables;

pub use problem::{HEURISTICS, SlidingTiles, answer};

use clap::Args;
use cli_support::{Exit, Failure, Method, Runner, SearchFlags, run_batch};
use tiles_domain::{Board, Moves, Puzzle, Shape};

const EXAMPLES: &str = "\
Examples:
  puzzle-cli tiles 8,6,4,2,1,3,5,7,0 --show
  puzzle-cli tiles 1,2,3,4,0,5 --size 2x3 --goal 1,2,3,4,5,0
  puzzle-cli tiles 864213570 --algorithm idastar --heuristic manhattan --json
  puzzle-cli tiles 864213570 --compare --timeout 1
  puzzle-cli tiles --batch boards.txt --timeout 2";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The tiles in reading order, with 0 as the blank
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    board: Vec<String>,

    /// The board to reach; by default 0,1,2,...
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,

    /// Rows and columns, from 2x2 to 5x5; by default the board is square
    #[arg(long, value_name = "RxC")]
    size: Option<Shape>,

    /// The blank also moves diagonally
    #[arg(long)]
    diagonal: bool,

    /// The order in which the blank's moves are tried
    #[arg(long, value_name = "UDLR", default_value = "ULRD")]
    order: String,

    /// The heuristic; by default pdb, unless the board is small or easy
    #[arg(long, value_name = "NAME", value_parser = HEURISTICS)]
    heuristic: Option<String>,

    #[command(flatten)]
    flags: SearchFlags,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { board, goal, size, diagonal, order, heuristic, flags } = arguments;
    let moves = if *diagonal { Moves::diagonal() } else { Moves::four_way() };
    let moves = moves.ordered(order).map_err(|error| error.about("--order"))?;
    let goal = goal.as_ref().map(|goal| Board::parse(goal, *size)).transpose();
    let goal = goal.map_err(|error| error.about("--goal"))?;
    let parse = |text: &str| {
        let start = Board::parse(text, *size)?;
        let goal = goal.clone().unwrap_or_else(|| Board::ordered(start.shape()));
        Ok(SlidingTiles(Puzzle::new(start, goal, moves.clone())?))
    };
    let runner = Runner::new(flags, heuristic.as_deref(), true);
    match &flags.batch {
        Some(batch) => run_batch(batch, &runner, flags.method(Method::Auto), parse),
        None => runner.solve_and_present(&parse(&board.join(" "))?, flags, " "),
    }
}
