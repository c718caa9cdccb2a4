//! A subcommand that is put together at run time, so that a puzzle can bring its own.

use clap::{ArgMatches, Args, Command};
use search_command::Failure;

type Run<A> = dyn Fn(&A) -> Result<(), Failure>;

pub struct Subcommand {
    pub command: Command,
    run: Box<Run<ArgMatches>>,
}

impl Subcommand {
    /// The doc comment of `A` describes it.
    pub fn new<A: Args + 'static>(name: &'static str, run: fn(&A) -> Result<(), Failure>) -> Self {
        let run = Box::new(move |matches: &ArgMatches| run(&A::from_arg_matches(matches)?));
        Self { command: A::augment_args(Command::new(name)), run }
    }

    pub fn run_if_chosen(&self, matches: &ArgMatches) -> Result<(), Failure> {
        matches.subcommand_matches(self.command.get_name()).map_or(Ok(()), &self.run)
    }
}
