//! Answers as lines of JSON.

use super::report::{check_finished, limit_name};
use crate::{Amount, Answer, Method};
use search_core::Status;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;
use std::io::{self, Write};

#[derive(Serialize)]
struct AnswerLine<'a> {
    status: &'static str,
    moves: Option<Moves<'a>>,
    cost: Option<&'a Amount>,
    optimal: bool,
    lower_bound: Option<&'a Amount>,
    generated: u64,
    expanded: u64,
    search_depth: u64,
    seconds: f64,
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    #[serde(flatten)]
    details: BTreeMap<&'static str, &'a [Amount]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

#[derive(Serialize)]
struct ErrorLine<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    algorithm: Option<&'static str>,
    message: &'a str,
}

/// They are written one by one: a path of DFS may have millions.
struct Moves<'a>(&'a Answer);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.moves())
    }
}

/// A number, or the text of a cost that does not show as one.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_string().parse::<serde_json::Number>() {
            Ok(number) => number.serialize(serializer),
            Err(_) => serializer.collect_str(self),
        }
    }
}

pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub fn write_json(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let (status, limit) = match answer.status {
        Status::Solved(_) => ("solved", None),
        Status::Exhausted => ("no_path", None),
        Status::Stopped(reason) => ("limit", Some(limit_name(reason))),
    };
    let line = AnswerLine {
        status,
        moves: answer.cost.is_some().then_some(Moves(answer)),
        cost: answer.cost.as_ref(),
        optimal: answer.is_optimal,
        lower_bound: (answer.status != Status::Exhausted).then_some(&answer.lower_bound),
        generated: answer.stats.generated,
        expanded: answer.stats.expanded,
        search_depth: answer.stats.max_depth,
        seconds: answer.stats.elapsed.as_secs_f64(),
        algorithm: answer.method.name(),
        heuristic: answer.heuristic,
        details: answer.details.iter().map(|(key, items)| (*key, &items[..])).collect(),
        limit,
        message: check_finished(answer, None).err().map(|failure| failure.message),
    };
    write_line(out, &line)
}

pub fn write_error(out: &mut dyn Write, method: Option<Method>, message: &str) -> io::Result<()> {
    write_line(out, &ErrorLine { status: "error", algorithm: method.map(Method::name), message })
}
