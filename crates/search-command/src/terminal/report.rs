//! An answer for a person to read.

use crate::failure::Exit;
use crate::system::memory::format_bytes;
use crate::{Amount, Answer, Failure, Method};
use search_core::{Guarantee, Status, StopReason};
use std::fmt::Display;
use std::io::{self, Write};

pub(super) fn limit_name(reason: StopReason) -> &'static str {
    match reason {
        StopReason::Nodes => "nodes",
        StopReason::Time => "time",
        StopReason::Memory => "memory",
        StopReason::Incomplete => "width",
        StopReason::Cost => "cost",
        _ => "cancelled",
    }
}

/// What is proved about an answer, in a few words.
pub(super) fn verdict(answer: &Answer) -> String {
    match answer.status {
        _ if answer.is_optimal => "optimal".to_owned(),
        Status::Solved(Guarantee::FewestMoves) => "fewest moves".to_owned(),
        Status::Solved(Guarantee::WithinFactor(factor)) => {
            format!("at most {factor} times optimal")
        }
        Status::Solved(_) => "not proved optimal".to_owned(),
        Status::Exhausted => "no path".to_owned(),
        Status::Stopped(reason) => format!("limit: {}", limit_name(reason)),
    }
}

/// Fails if a limit was reached, with its name, the bound so far, and what to try. That ends with
/// `advice`, or else with another algorithm.
pub fn check_finished(answer: &Answer, advice: Option<&str>) -> Result<(), Failure> {
    let Answer { status: Status::Stopped(reason), method, limits, stats, lower_bound, .. } = answer
    else {
        return Ok(());
    };
    let (cause, remedy) = match reason {
        StopReason::Nodes => ("at the node limit".to_owned(), "a higher --max-nodes"),
        StopReason::Time => {
            let seconds = limits.max_time().unwrap_or_default().as_secs_f64();
            (format!("at the time limit of {seconds} s"), "a longer --timeout")
        }
        StopReason::Memory => {
            let size = format_bytes(limits.max_memory().unwrap_or(stats.peak_bytes));
            (format!("at the memory limit of {size}"), "a higher --max-memory")
        }
        StopReason::Incomplete => ("at the limit of its width".to_owned(), "a higher --beam-width"),
        StopReason::Cost => {
            let (place, subject) =
                if answer.is_of_part { (" in its shard", " there") } else { ("", "") };
            return Err(Exit::Limit.because(format!(
                "{method} found no solution within --max-cost{place}, after {} nodes. The lower bound \
                 on the cost{subject} is {lower_bound}",
                stats.expanded
            )));
        }
        _ => ("on request".to_owned(), "again"),
    };
    let advice = advice.unwrap_or(match *method {
        Method::Auto => "--algorithm weighted-astar, which need not be optimal",
        _ => "--algorithm auto",
    });
    let best = answer.cost.as_ref().map(|cost| format!(", and the best so far costs {cost}"));
    Err(Exit::Limit.because(format!(
        "{method} stopped {cause} after {} nodes. The lower bound on the cost is {lower_bound}{}. \
         Try {remedy}, or {advice}",
        stats.expanded,
        best.unwrap_or_default()
    )))
}

fn write_joined(
    out: &mut dyn Write,
    items: impl Iterator<Item = impl Display>,
    separator: &str,
) -> io::Result<()> {
    let mut before = "";
    items
        .into_iter()
        .try_for_each(|item| write!(out, "{}{item}", std::mem::replace(&mut before, separator)))
}

/// A line for each of the instance's details.
pub(super) fn write_details(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    for (name, items) in &answer.details {
        write!(out, "{:13} ", format!("{name}:"))?;
        write_joined(out, items.iter(), ",")?;
        writeln!(out)?;
    }
    Ok(())
}

/// The start, the moves and the statistics.
pub(super) fn describe(out: &mut dyn Write, answer: &Answer, shows_steps: bool) -> io::Result<()> {
    if shows_steps {
        draw_steps(out, answer)?;
    } else if let Some(start) = answer.drawings().next() {
        writeln!(out, "{start}\n")?;
    }
    if answer.status == Status::Exhausted {
        writeln!(out, "no path: this board cannot reach the goal")?;
        return write_details(out, answer);
    }
    if let Some(cost) = &answer.cost {
        write!(out, "moves:        {}", if answer.length == 0 { "none" } else { "" })?;
        write_joined(out, answer.moves(), answer.separator)?;
        writeln!(out, "\ncost:         {cost} ({})", verdict(answer))?;
    }
    if !answer.is_optimal {
        writeln!(out, "lower bound:  {}", answer.lower_bound)?;
    }
    write_details(out, answer)?;
    let heuristic = answer.heuristic.map_or(String::new(), |name| format!(" with {name}"));
    let (stats, seconds) = (&answer.stats, answer.stats.elapsed.as_secs_f64());
    writeln!(out, "algorithm:    {}{heuristic}", answer.method)?;
    writeln!(out, "expanded:     {}\ngenerated:    {}", stats.expanded, stats.generated)?;
    writeln!(out, "search depth: {}\nseconds:      {seconds:.6}", stats.max_depth)
}

/// The start, and the state after every move.
pub fn draw_steps(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let mut drawings = answer.drawings();
    let mut next = || drawings.next().map_or(String::new(), |drawing| drawing + "\n\n");
    write!(out, "start\n{}", next())?;
    let (mut so_far, length) = (0.0, answer.length);
    for ((notation, cost), number) in answer.moves().zip(answer.move_costs()).zip(1..) {
        so_far += cost;
        let cost = rounded(so_far);
        write!(out, "move {number} of {length}: {notation}, cost so far {cost}\n{}", next())?;
    }
    Ok(())
}

/// A sum of costs without the noise of its additions.
pub(super) fn rounded(sum: f64) -> Amount {
    Amount::new(format!("{sum:.12e}").parse().ok().filter(|_| sum.fract() != 0.0).unwrap_or(sum))
}
