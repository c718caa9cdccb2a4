//! The whole command for one puzzle.

use super::batch::run_batch;
use super::runner::Runner;
use crate::system::console::print;
use crate::{Failure, Flags, Instance, Method, Puzzle, program};
use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};
pub use clap_complete::Shell;
use std::process::ExitCode;

#[derive(Parser)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    disable_help_subcommand = true,
    after_help = "Exit codes: 0 an answer, 1 a file error, 2 bad input, 3 a limit, 130 Ctrl-C."
)]
struct Arguments {
    #[command(subcommand)]
    other: Option<Other>,

    /// What to solve
    #[arg(
        required_unless_present = "batch",
        conflicts_with = "batch",
        allow_negative_numbers = true
    )]
    instance: Vec<String>,

    #[command(flatten)]
    flags: Flags,
}

#[derive(Subcommand)]
enum Other {
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

/// Runs the command called `name`, which solves instances of `P`. Return its result from `main`.
pub fn main<P: Puzzle>(name: &'static str) -> ExitCode {
    run(name, P::HEURISTICS, Instance::read::<P>)
}

fn run(
    name: &'static str,
    heuristics: &'static [&'static str],
    read: fn(&str) -> Result<Instance, Failure>,
) -> ExitCode {
    let heuristics = PossibleValuesParser::new(heuristics);
    let command =
        Arguments::command().name(name).mut_arg("heuristic", |flag| flag.value_parser(heuristics));
    let arguments = Arguments::from_arg_matches(&command.clone().get_matches());
    let Arguments { other, instance, flags } = arguments.unwrap_or_else(|error| error.exit());
    program(name, || match other {
        Some(Other::Completions { shell }) => print_completions(command, shell),
        None => flags.run(|| read(&instance.join(" ")), read),
    })
}

impl Flags {
    /// Does what the flags ask: with the instance that `one` gives, or in a batch with what `read`
    /// makes of each line.
    pub fn run(
        &self,
        one: impl FnOnce() -> Result<Instance, Failure>,
        read: impl Fn(&str) -> Result<Instance, Failure> + Sync,
    ) -> Result<(), Failure> {
        let runner = Runner::new(self, true);
        match &self.batch {
            Some(path) if self.compare => runner.compare_batch(path, &read),
            Some(path) => run_batch(path, &runner, self.method(Method::Auto), &read),
            None if self.compare => runner.compare(&one()?),
            None => {
                let instance = one()?;
                runner.present(&runner.solve(runner.job(self.method(Method::Auto)), &instance)?)
            }
        }
    }

    /// Whether they ask for one answer: no batch, and no comparison.
    pub fn is_single_run(&self) -> bool {
        self.batch.is_none() && !self.compare
    }
}

/// Prints the completion script of `command`.
pub fn print_completions(mut command: Command, shell: Shell) -> Result<(), Failure> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, &name, &mut script);
    // For bash, the generator spells a hyphen in the name in two ways, which then never match.
    let (wrong, right) = (name.replace('-', "__subcmd__"), name.replace('-', "__"));
    print(&String::from_utf8_lossy(&script).replace(&wrong, &right))
}
