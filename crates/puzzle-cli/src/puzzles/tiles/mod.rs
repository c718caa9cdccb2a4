//! `tiles`: the general sliding-tile solver.

mod diagonal;
mod eight;
#[cfg(feature = "viewer")]
mod page;

use super::Registration;
use crate::subcommand::Subcommand;
use clap::Args;
use search_command::internal::note;
use search_command::{Failure, Flags, Puzzle, read_file};
use std::path::Path;
use std::sync::Once;
use tiles_domain::command::{Problem, Reader};
use tiles_domain::{Moves, Tiles};

pub const REGISTRATION: Registration = Registration {
    subcommands: || {
        vec![
            Subcommand::new("tiles", run),
            Subcommand::new("eight", eight::run),
            Subcommand::new("diagonal", diagonal::run),
        ]
    },
    #[cfg(feature = "viewer")]
    page: page::PAGE,
};

const EXAMPLES: &str = "\
Examples:
  puzzle-cli tiles 8,6,4,2,1,3,5,7,0 --show
  puzzle-cli tiles 123/405 --goal blank-last
  puzzle-cli tiles board.txt --goal spiral
  puzzle-cli tiles 864213570 --algorithm idastar --heuristic manhattan --json
  puzzle-cli tiles 864213570 --compare --timeout 1
  puzzle-cli tiles --batch boards.txt --timeout 2";

/// Solve a sliding-tile puzzle from 2x2 to 16x16
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("heuristic", |flag| {
    flag.value_parser(Tiles::<u64>::HEURISTICS.to_vec())
        .help("The heuristic; by default pdb, unless the board is small, easy or beyond 5x5")
}))]
struct Arguments {
    /// The tiles in reading order, with 0 as the blank; or a file of rows
    #[arg(required_unless_present = "batch", conflicts_with = "batch")]
    board: Vec<String>,

    /// blank-first (0,1,2,..., the default), blank-last (1,2,...,0), spiral, or a board
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,

    /// Rows and columns, from 2x2 to 16x16; by default as slashes part the rows, or square
    #[arg(long, value_name = "RxC")]
    size: Option<String>,

    /// The blank also moves diagonally
    #[arg(long)]
    diagonal: bool,

    /// The order in which the blank's moves are tried
    #[arg(long, value_name = "UDLR", default_value = "ULRD")]
    order: String,

    #[command(flatten)]
    flags: Flags,
}

fn run(Arguments { board, goal, size, diagonal, order, flags }: &Arguments) -> Result<(), Failure> {
    let moves = if *diagonal { Moves::diagonal() } else { Moves::four_way() };
    let moves = moves.ordered(order).map_err(|error| error.about("--order"))?;
    let (reader, hint) = (Reader::new(size.as_deref(), goal.as_deref(), moves)?, Once::new());
    let pose = |problem: Problem| {
        let subject = if board.is_empty() { "a board of the batch" } else { "this board" };
        if goal.is_none()
            && let Some(text) = problem.goal_hint(subject)
        {
            hint.call_once(|| note(&text));
        }
        Ok(problem.instance())
    };
    let one = || match (reader.board(&board.join(" ")), &board[..]) {
        (Err(_), [name]) if is_file_name(name) => {
            pose(read_file(Path::new(name), |text| reader.file(text))?)
        }
        (problem, _) => pose(problem?),
    };
    flags.run(one, |line| pose(reader.numbered(line)?))
}

/// For text that is no board: whether it was meant as a file.
fn is_file_name(text: &str) -> bool {
    let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
    text == "-" || Path::new(text).exists() || letters > 2
}
