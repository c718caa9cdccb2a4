//! `check`: marking an output file.

use crate::{CostFlag, instance};
use clap::Args;
use fixme_domain::course::{Input, Output};
use search_command::internal::{Exit, LimitFlags, Runner, display_name, print};
use search_command::{Amount, Failure, Method, read_file};
use search_core::{Status, StopReason};
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// The input file
    input: PathBuf,

    /// The output file to check
    output: PathBuf,

    #[command(flatten)]
    costs: CostFlag,

    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Input { algorithm, puzzle, .. } =
        read_file(&arguments.input, |text| Input::parse(text, &arguments.costs.changes()))?;
    let output = read_file(&arguments.output, Output::parse)?;
    let name = display_name(&arguments.output);
    let fault = |cause: String| Exit::Fault.because(format!("{name}: {cause}"));
    output.replay(&puzzle).map_err(|cause| fault(cause.to_string()))?;

    // The shortest solution is the cheapest one when all moves cost the same.
    let (puzzle, claimed, measure, promise) = if algorithm.counts_moves() {
        let length = output.moves.as_ref().map(|moves| moves.len() as u64);
        (puzzle.with_unit_costs(), length, "length", "the fewest moves")
    } else {
        (puzzle, output.cost, "cost", "the least cost")
    };
    let best = Runner::with_limits(&arguments.limits).job(Method::Auto).solve(&instance(puzzle))?;

    let is_better = |found: &&Amount| claimed.is_none_or(|claimed| found.to_f64() < claimed as f64);
    if let Some(found) = best.cost.as_ref().filter(is_better) {
        let moves = best.moves().collect::<Vec<_>>().join("--");
        let claim = claimed.map_or("it says no path".to_owned(), |claimed| {
            format!("{algorithm} promises {promise}, and this has {measure} {claimed}")
        });
        return Err(fault(format!(
            "{claim}, but a better solution has {measure} {found}: {moves}"
        )));
    }
    if !best.is_optimal && best.status != Status::Exhausted {
        let reason =
            if let Status::Stopped(reason) = best.status { reason } else { StopReason::Incomplete };
        let bound = best.lower_bound;
        return Err(Exit::Limit.because(
            format!(
                "{name}: not checked to the end: {reason}. No fault has turned up, and the lower \
                 bound on the {measure} is {bound}. Try a higher --timeout, --max-nodes or --max-memory."
            ),
        ));
    }
    print(&match claimed {
        Some(claimed) => {
            format!("{name}: correct: legal, rightly costed, and {promise} ({claimed})\n")
        }
        None => format!("{name}: correct: there is no path\n"),
    })
}
