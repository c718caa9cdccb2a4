//! Solves sliding-tile puzzles and HiRiQ.

mod building;
mod diagonal;
mod eight;
mod hiriq;
#[cfg(feature = "viewer")]
mod serve;
mod tiles;

use clap::{Parser, Subcommand};
use cli_support::process::{self, Shell};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  puzzle-cli tiles 8,6,4,2,1,3,5,7,0
  puzzle-cli hiriq --config 1626 --weight 6
  puzzle-cli eight bfs 1,2,5,3,4,0,6,7,8
  puzzle-cli diagonal Input1.txt

Exit codes: 0 an answer, 1 a file error, 2 bad input, 3 a limit, 130 Ctrl-C.";

/// Solves sliding-tile puzzles and HiRiQ.
#[derive(Parser)]
#[command(name = "puzzle-cli", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Solve a sliding-tile puzzle from 2x2 to 5x5
    Tiles(tiles::Arguments),

    /// Solve a HiRiQ board in the fewest moves
    Hiriq(hiriq::Arguments),

    /// Solve an 8-puzzle, print the course's report, and write output.txt
    Eight(eight::Arguments),

    /// Solve the files of the 15-puzzle with diagonal moves
    Diagonal(diagonal::Arguments),

    /// Serve a page that steps through solutions and compares the algorithms
    #[cfg(feature = "viewer")]
    Serve(serve::Arguments),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(puzzle-cli completions bash)")]
    Completions { shell: Shell },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    process::main("puzzle-cli", || match &cli.command {
        Command::Tiles(arguments) => tiles::run(arguments),
        Command::Hiriq(arguments) => hiriq::run(arguments),
        Command::Eight(arguments) => eight::run(arguments),
        Command::Diagonal(arguments) => diagonal::run(arguments),
        #[cfg(feature = "viewer")]
        Command::Serve(arguments) => serve::run(arguments),
        Command::Completions { shell } => process::print_completions::<Cli>(*shell),
    })
}
