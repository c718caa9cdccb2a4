//! Answers for a person to read.

use crate::answer::limit_name;
use crate::{Answer, Failure, Method, Problem, format_bytes};
use search_core::{Guarantee, Status};
use std::io::{self, Write};

/// What is proved about an answer, in a few words.
fn verdict(answer: &Answer) -> String {
    match answer.status {
        _ if answer.is_optimal() => "optimal".to_owned(),
        Status::Solved(Guarantee::FewestMoves) => "fewest moves".to_owned(),
        Status::Solved(Guarantee::WithinFactor(factor)) => {
            format!("at most {factor} times optimal")
        }
        Status::Solved(_) => "not proved optimal".to_owned(),
        Status::Exhausted => "no path".to_owned(),
        Status::Stopped(reason) => format!("limit: {}", limit_name(reason)),
    }
}

/// The start, the moves joined by `separator`, and the statistics.
pub(crate) fn describe(
    out: &mut dyn Write,
    problem: &dyn Problem,
    answer: &Answer,
    separator: &str,
    shows_steps: bool,
) -> io::Result<()> {
    if shows_steps {
        draw_steps(out, problem, answer)?;
    } else {
        writeln!(out, "{}", problem.draw(&problem.start_cells()))?;
    }
    if answer.status == Status::Exhausted {
        return writeln!(out, "no path: this board cannot reach the goal");
    }
    if let Some(cost) = answer.cost {
        write!(out, "moves:        {}", if answer.length == 0 { "none" } else { "" })?;
        for (index, step) in answer.steps().enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { separator }, step.notation)?;
        }
        writeln!(out, "\ncost:         {cost} ({})", verdict(answer))?;
    }
    if !answer.is_optimal() {
        writeln!(out, "lower bound:  {}", answer.lower_bound)?;
    }
    let heuristic = answer.heuristic.map_or(String::new(), |name| format!(" with {name}"));
    let stats = &answer.stats;
    writeln!(out, "algorithm:    {}{heuristic}", answer.method)?;
    writeln!(out, "expanded:     {}\ngenerated:    {}", stats.expanded, stats.generated)?;
    writeln!(
        out,
        "search depth: {}\nseconds:      {:.6}",
        stats.max_depth,
        stats.elapsed.as_secs_f64()
    )
}

/// The start, and the board after every move.
pub fn draw_steps(out: &mut dyn Write, problem: &dyn Problem, answer: &Answer) -> io::Result<()> {
    writeln!(out, "start\n{}", problem.draw(&problem.start_cells()))?;
    let mut cost = 0;
    for (step, number) in answer.steps().zip(1..) {
        cost += u64::from(step.cost);
        let (length, board) = (answer.length, problem.draw(&step.cells));
        writeln!(out, "move {number} of {length}: {}, cost so far {cost}\n{board}", step.notation)?;
    }
    Ok(())
}

/// The row of a method that has no answer.
pub(crate) fn failed_row(method: Method, failure: &Failure, is_json: bool) -> String {
    if is_json {
        let (name, message) = (method.name(), &failure.message);
        format!(
            "{}\n",
            serde_json::json!({ "status": "error", "algorithm": name, "message": message })
        )
    } else {
        format!("{method:16} error: {failure}\n")
    }
}

/// A row of the table that compares algorithms, or with `None` its heading.
pub fn comparison_table(answer: Option<&Answer>) -> String {
    let heading = [
        "algorithm",
        "heuristic",
        "cost",
        "moves",
        "expanded",
        "generated",
        "memory",
        "seconds",
        "result",
    ];
    let row = |answer: &Answer| {
        let if_solved = |number: u64| answer.cost.map_or("-".to_owned(), |_| number.to_string());
        [
            answer.method.to_string(),
            answer.heuristic.unwrap_or("-").to_owned(),
            if_solved(answer.cost.unwrap_or(0)),
            if_solved(answer.length as u64),
            answer.stats.expanded.to_string(),
            answer.stats.generated.to_string(),
            format_bytes(answer.stats.peak_bytes),
            format!("{:.4}", answer.stats.elapsed.as_secs_f64()),
            verdict(answer),
        ]
    };
    let [name, heuristic, cost, moves, expanded, generated, memory, seconds, result] =
        answer.map_or(heading.map(String::from), row);
    format!(
        "{name:16} {heuristic:15} {cost:>6} {moves:>6} {expanded:>11} {generated:>11} {memory:>8} \
         {seconds:>8}  {result}\n"
    )
}
