//! `check`: marking an output file.

use crate::CostFlag;
use clap::Args;
use cli_support::process::print;
use cli_support::{Exit, Failure, LimitFlags, Method, Problem, Runner, files};
use fixme_cli::FixMe;
use fixme_domain::course::{Input, Output};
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

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Input { algorithm, puzzle, .. } =
        files::read(&arguments.input, |text| Input::parse(text, &arguments.costs.changes()))?;
    let output = files::read(&arguments.output, Output::parse)?;
    let name = files::display_name(&arguments.output);
    let fault = |cause: String| Failure::new(Exit::Fault, format!("{name}: {cause}"));
    output.replay(&puzzle).map_err(|cause| fault(cause.to_string()))?;

    // The shortest solution is the cheapest one when all moves cost the same.
    let (puzzle, claimed, measure, promise) = if algorithm.counts_moves() {
        let length = output.moves.as_ref().map(|moves| moves.len() as u64);
        (puzzle.with_unit_costs(), length, "length", "the fewest moves")
    } else {
        (puzzle, output.cost, "cost", "the least cost")
    };
    let best =
        FixMe::from(puzzle).solve(&Runner::with_limits(&arguments.limits).job(Method::Auto))?;

    let is_better = |&found: &u64| claimed.is_none_or(|claimed| found < claimed);
    if let Some(found) = best.cost.filter(is_better) {
        let moves = best.steps().map(|step| step.notation).collect::<Vec<_>>().join("--");
        let claim = claimed.map_or("it says no path".to_owned(), |claimed| {
            format!("{algorithm} promises {promise}, and this has {measure} {claimed}")
        });
        return Err(fault(format!(
            "{claim}, but a better solution has {measure} {found}: {moves}"
        )));
    }
    if !best.is_optimal() && best.status != Status::Exhausted {
        let reason = best.stop_reason().unwrap_or(StopReason::Incomplete);
        let bound = best.lower_bound;
        return Err(Failure::new(
            Exit::Limit,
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
    })?;
    Ok(Exit::Answer)
}
