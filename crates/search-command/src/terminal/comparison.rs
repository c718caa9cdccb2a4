//! `--compare`: every algorithm on one instance, or summed over a batch.

use super::batch_file::{Entry, Reader, entries};
use super::json::{write_error, write_json, write_line};
use super::report::{rounded, verdict, write_details};
use super::runner::Runner;
use crate::failure::Exit;
use crate::system::console::{note, print_with};
use crate::system::memory::format_bytes;
use crate::{Answer, Failure, Instance, Method};
use search_core::{Stats, Status};
use serde_json::json;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

impl Runner<'_> {
    fn each_method(
        &self,
        instance: &Instance,
    ) -> impl Iterator<Item = (Method, Result<Answer, Failure>)> {
        let applies = |&method: &Method| {
            instance.allows(method) && (method != Method::ParallelIdaStar || self.threads > 1)
        };
        Method::all().filter(applies).map(|method| {
            let mut job = self.job(self.flags.with_parameters(method));
            job.limits = job.limits.time(self.flags.limits.timeout.unwrap_or(DEFAULT_TIME));
            (method, Failure::from_panics(|| job.solve(instance)))
        })
    }

    /// Prints each row as it comes. One that fails says why; if all do, that is the command's failure.
    pub(super) fn compare(&self, instance: &Instance) -> Result<(), Failure> {
        let (is_json, mut failed, mut has_begun) = (self.flags.json, Vec::new(), false);
        for (method, result) in self.each_method(instance) {
            let answer = result.map_err(|failure| failed.push((method, failure))).ok();
            if answer.is_none() && !has_begun {
                continue;
            }
            print_with(|out| {
                if let Some(first) = answer.as_ref().filter(|_| !has_begun && !is_json) {
                    write_details(out, first)?;
                    write_row(out, ["algorithm", "heuristic", "cost", "moves"], None, "result")?;
                }
                for (method, failure) in failed.drain(..) {
                    if is_json {
                        write_error(out, Some(method), &failure.message)?;
                    } else {
                        writeln!(out, "{method:16} error: {failure}")?;
                    }
                }
                let write = if is_json { write_json } else { write_answer };
                answer.iter().try_for_each(|answer| write(out, answer))
            })?;
            has_begun = true;
        }
        failed.into_iter().next().map_or(Ok(()), |(_, failure)| Err(failure))
    }

    /// One search runs at a time, so that the times can be compared.
    pub(super) fn compare_batch(&self, path: &Path, read: Reader) -> Result<(), Failure> {
        let (mut sums, mut has_bad_line) = (Vec::<Sum>::new(), false);
        for entry in entries(path, read)? {
            let Entry { place, text } = entry?;
            let instance = Failure::from_panics(|| read(&text))
                .inspect_err(|failure| note(&format!("{place}: {failure}")));
            has_bad_line |= instance.is_err();
            for (method, result) in instance.iter().flat_map(|instance| self.each_method(instance))
            {
                if !sums.iter().any(|sum| sum.name == method.name()) {
                    sums.push(Sum { name: method.name(), ..Sum::default() });
                }
                sums.iter_mut()
                    .filter(|sum| sum.name == method.name())
                    .for_each(|sum| sum.add(&result));
            }
        }
        print_with(|out| {
            if !self.flags.json {
                write_row(out, ["algorithm", "solved", "cost", "moves"], None, "result")?;
            }
            sums.iter().try_for_each(|sum| sum.write(out, self.flags.json))
        })?;
        if has_bad_line { Err(Exit::BadInput.because("")) } else { Ok(()) }
    }
}

/// Without `stats`, it is the heading.
fn write_row(
    out: &mut dyn Write,
    cells: [&str; 4],
    stats: Option<&Stats>,
    result: &str,
) -> io::Result<()> {
    let [name, second, cost, moves] = cells;
    let figures = stats.map(|Stats { expanded, generated, peak_bytes, elapsed, .. }| {
        let seconds = format!("{:.4}", elapsed.as_secs_f64());
        [expanded.to_string(), generated.to_string(), format_bytes(*peak_bytes), seconds]
    });
    let [expanded, generated, memory, seconds] =
        figures.unwrap_or(["expanded", "generated", "memory", "seconds"].map(String::from));
    writeln!(
        out,
        "{name:16} {second:15} {cost:>6} {moves:>6} {expanded:>11} {generated:>11} {memory:>8} \
         {seconds:>8}  {result}"
    )
}

fn write_answer(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let found = answer.cost.as_ref().map(|cost| [cost.to_string(), answer.length.to_string()]);
    let [cost, moves] = &found.unwrap_or(["-", "-"].map(String::from));
    let cells = [answer.method.name(), answer.heuristic.unwrap_or("-"), cost, moves];
    write_row(out, cells, Some(&answer.stats), &verdict(answer))
}

/// One algorithm over a batch. The cost and the moves are those of the solved instances.
#[derive(Default)]
struct Sum {
    name: &'static str,
    instances: u64,
    solved: u64,
    optimal: u64,
    no_path: u64,
    limit: u64,
    cost: f64,
    moves: usize,
    stats: Stats,
    error: Option<String>,
}

impl Sum {
    fn add(&mut self, result: &Result<Answer, Failure>) {
        self.instances += 1;
        let answer = match result {
            Ok(answer) => answer,
            Err(failure) => return self.error = Some(failure.message.clone()),
        };
        self.stats.absorb(&answer.stats);
        match (answer.status, &answer.cost) {
            (Status::Solved(_), Some(cost)) => {
                self.solved += 1;
                self.optimal += u64::from(answer.is_optimal);
                (self.cost, self.moves) = (self.cost + cost.to_f64(), self.moves + answer.length);
            }
            (Status::Exhausted, _) => self.no_path += 1,
            _ => self.limit += 1,
        }
    }

    fn write(&self, out: &mut dyn Write, is_json: bool) -> io::Result<()> {
        let Self { name, instances, solved, optimal, no_path, limit, moves, stats, .. } = *self;
        let (cost, errors) = (rounded(self.cost), instances - solved - no_path - limit);
        let counts =
            [("optimal", optimal), ("no_path", no_path), ("limit", limit), ("error", errors)];
        if is_json {
            let row = json!({
                "algorithm": name,
                "instances": instances,
                "solved": solved,
                "optimal": optimal,
                "no_path": no_path,
                "limit": limit,
                "error": errors,
                "cost": cost,
                "length": moves,
                "generated": stats.generated,
                "expanded": stats.expanded,
                "seconds": stats.elapsed.as_secs_f64(),
                "peak_bytes": stats.peak_bytes,
                "message": self.error,
            });
            return write_line(out, &row);
        }
        let said = counts.iter().filter(|(_, count)| *count > 0);
        let said: Vec<_> =
            said.map(|(key, count)| format!("{count} {}", key.replace('_', " "))).collect();
        let result =
            said.join(", ") + &self.error.as_ref().map_or(String::new(), |why| format!(": {why}"));
        let cells =
            [name, &format!("{solved} of {instances}"), &cost.to_string(), &moves.to_string()];
        write_row(out, cells, Some(&stats), &result)
    }
}
