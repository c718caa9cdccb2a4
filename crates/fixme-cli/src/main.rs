//! Solves, checks and generates the course files of the Fix me ball puzzle.

mod check;
mod solve;

use clap::{Args, CommandFactory, Parser, Subcommand};
use fixme_domain::course::{Algorithm, Input};
use fixme_domain::{Costs, Puzzle, Shape};
use search_command::internal::{Destination, Shell, print_completions};
use search_command::{Failure, Instance};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  fixme-cli                                   solve input.txt into output.txt
  fixme-cli board.txt -o - --show             print the answer, and draw every move
  fixme-cli board.txt --algorithm auto        the fastest way to a cheapest solution
  fixme-cli board.txt --compare --timeout 2   a table of all algorithms
  fixme-cli --batch boards.txt                lines such as: RR_BB_GG_ RRBBG_G__
  fixme-cli check input.txt output.txt        mark an answer
  fixme-cli generate --size big --seed 7      make an input file

Exit codes: 0 an answer, 1 a file error or a failed check, 2 bad input, 3 a limit, 130 Ctrl-C.";

/// Solves the Fix me ball puzzle from its course files.
#[derive(Parser)]
#[command(name = "fixme-cli", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    solve: solve::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Check that an output file is legal, rightly costed, and the best that its algorithm promises
    #[command(after_help = "Example:\n  fixme-cli check input.txt output.txt --timeout 60")]
    Check(check::Arguments),

    /// Print a random input file that has a solution
    #[command(
        after_help = "Example:\n  fixme-cli generate --size big --seed 7 --scramble 30 > input.txt"
    )]
    Generate(Generate),

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(fixme-cli completions bash)")]
    Completions { shell: Shell },
}

#[derive(Args)]
#[command(about = None, long_about = None)]
struct CostFlag {
    /// Other costs for a move; colours left out keep theirs
    #[arg(long, value_name = "R=1,Y=1,B=2,G=10")]
    costs: Option<Costs>,
}

impl CostFlag {
    fn changes(&self) -> Costs {
        self.costs.unwrap_or_default()
    }
}

#[derive(Args)]
struct Generate {
    /// small, big or ROWSxCOLUMNS
    #[arg(long)]
    size: Shape,

    /// The same seed gives the same file; by default a random one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make the start this many random moves from the goal; by default it is wholly random
    #[arg(long, value_name = "MOVES", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    scramble: Option<u32>,

    /// Where to write it
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,
}

impl Generate {
    fn run(&self) -> Result<(), Failure> {
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let input =
            Input::new(Algorithm::AStar, fixme_domain::generate(self.size, seed, self.scramble));
        Destination::new(&self.output, None)?.write(&input.to_string())
    }
}

fn instance(puzzle: Puzzle) -> Instance {
    let start = puzzle.start();
    Instance::new(puzzle, start)
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    search_command::program("fixme-cli", || match &cli.command {
        None => solve::run(&cli.solve),
        Some(Command::Check(arguments)) => check::run(arguments),
        Some(Command::Generate(generate)) => generate.run(),
        Some(Command::Completions { shell }) => print_completions(Cli::command(), *shell),
    })
}
