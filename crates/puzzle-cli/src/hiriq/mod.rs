//! `hiriq`: peg solitaire with jumps that can be undone.

mod problem;
mod table;

pub use problem::{Cross, HEURISTICS};

use clap::{ArgGroup, Args};
use cli_support::{Exit, Failure, Method, Runner, SearchFlags, run_batch};
use hiriq_domain::Board;

const EXAMPLES: &str = "\
Examples:
  puzzle-cli hiriq BBWBWWBWBBWWBBBBBBBBBBBBBBBBBBBBB --show
  puzzle-cli hiriq --config -1140868948 --weight 10
  puzzle-cli hiriq --config 1626 --weight 6 --algorithm greedy --heuristic config --timeout 5
  puzzle-cli hiriq --batch boards.txt";

#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("source").arg("batch").required(true))]
pub struct Arguments {
    /// 33 letters W and B in reading order; white space is ignored, so a drawn cross reads too
    #[arg(group = "source")]
    board: Vec<String>,

    /// Bit i-1 is pixel i for 1 to 31; negated when pixel 32 is white
    #[arg(
        long,
        value_name = "N",
        group = "source",
        requires = "weight",
        allow_negative_numbers = true
    )]
    config: Option<i64>,

    /// The number of white pixels
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "batch"], allow_negative_numbers = true)]
    weight: Option<i64>,

    /// The heuristic; by default a table of exact distances for auto, and otherwise pegs
    #[arg(long, value_name = "NAME", value_parser = HEURISTICS)]
    heuristic: Option<String>,

    #[command(flatten)]
    flags: SearchFlags,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { board, config, weight, heuristic, flags } = arguments;
    let runner = Runner::new(flags, heuristic.as_deref(), true);
    if let Some(batch) = &flags.batch {
        return run_batch(batch, &runner, flags.method(Method::Auto), |line| {
            Ok(Cross(line.parse()?))
        });
    }
    let board = match config.zip(*weight) {
        Some((config, weight)) => Board::from_config(config, weight)?,
        None => board.join(" ").parse()?,
    };
    runner.solve_and_present(&Cross(board), flags, ", ")
}
