//! Solves the puzzles that `puzzles` lists, and shows them in a browser.

#[cfg(feature = "viewer")]
mod page;
mod puzzles;
#[cfg(feature = "viewer")]
mod refusal;
#[cfg(feature = "viewer")]
mod serve;
mod subcommand;
#[cfg(feature = "viewer")]
mod typed;

use clap::{Args, Command};
use search_command::internal::{Shell, print_completions};
use std::process::ExitCode;
use subcommand::Subcommand;

const NAME: &str = "puzzle-cli";
const EPILOGUE: &str = "\
Each command's --help has examples.

Exit codes: 0 an answer, 1 a file error, 2 bad input, 3 a limit, 130 Ctrl-C.";

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <(puzzle-cli completions bash)")]
struct Completions {
    shell: Shell,
}

fn subcommands() -> Vec<Subcommand> {
    let mut all: Vec<_> = puzzles::ALL.iter().flat_map(|puzzle| (puzzle.subcommands)()).collect();
    #[cfg(feature = "viewer")]
    all.push(Subcommand::new("serve", serve::run));
    let complete = |arguments: &Completions| print_completions(command(), arguments.shell);
    all.push(Subcommand::new("completions", complete));
    all
}

fn command() -> Command {
    Command::new(NAME)
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(EPILOGUE)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(subcommands().into_iter().map(|subcommand| subcommand.command))
}

fn main() -> ExitCode {
    let matches = command().get_matches();
    search_command::program(NAME, || {
        subcommands().iter().try_for_each(|one| one.run_if_chosen(&matches))
    })
}
