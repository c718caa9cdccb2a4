//! Solving a file or a batch.

use crate::{CostFlag, instance};
use clap::Args;
use fixme_domain::Puzzle;
use fixme_domain::course::{Input, Output, depth_out_of_reach};
use search_command::internal::{
    Destination, Runner, check_finished, draw_steps, lock, note, print_aside,
};
use search_command::{Answer, Event, Failure, Flags, Method, Puzzle as _, read_file};
use search_core::{Algorithm, Cancel, OpenNode};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::time::Duration;

const HINT_AFTER: Duration = Duration::from_secs(10);
/// So many successors show how fast a search grows.
const FORECAST_AFTER: u64 = 5_000_000;

#[derive(Args)]
#[command(about = None, long_about = None, mut_arg("heuristic", |flag| {
    flag.value_parser(Puzzle::HEURISTICS.to_vec())
        .help("The heuristic; by default one that grows stronger if the search proves hard")
}))]
pub struct Arguments {
    /// The input file; - is standard input
    #[arg(default_value = "input.txt", conflicts_with = "batch")]
    file: PathBuf,

    /// The output file; - is standard output
    #[arg(short, long, value_name = "OUT", default_value = "output.txt", conflicts_with = "batch")]
    output: PathBuf,

    #[command(flatten)]
    costs: CostFlag,

    #[command(flatten)]
    flags: Flags,
}

pub fn run(Arguments { file, output, costs, flags }: &Arguments) -> Result<(), Failure> {
    let read_input = || read_file(file, |text| Input::parse(text, &costs.changes()));
    if !flags.is_single_run() {
        let line =
            |line: &str| Ok(instance(Puzzle::parse_line_with_costs(line, &costs.changes())?));
        return flags.run(|| Ok(instance(read_input()?.puzzle)), line);
    }

    let mut runner = Runner::new(flags, false);
    let (is_json, shows_steps) = runner.json_and_show();
    let destination = (!is_json).then(|| Destination::new(output, Some(file))).transpose()?;
    let input = read_input()?;
    destination.iter().try_for_each(Destination::check_writable)?;
    let method = runner.method(Method::Library(input.algorithm.in_library()));
    if method != Method::Auto && io::stderr().is_terminal() {
        let memory = runner.limits.max_memory().unwrap_or(usize::MAX);
        runner = runner.listening(advise(input.puzzle.clone(), method, memory));
    }
    // Drawings go to standard output, unless the answer does.
    let draws_on_stderr = destination.as_ref().is_none_or(Destination::is_standard_output);
    let answer = solve(&input, method, &runner, draws_on_stderr)?;
    let Some(destination) = destination else { return runner.present(&answer) };

    check_finished(&answer, None)?;
    if shows_steps {
        print_aside(draws_on_stderr, |out| draw_steps(out, &answer))?;
    }
    let mut text = Output::of_answer(&answer);
    text.seconds = text.seconds.filter(|_| input.shows_time);
    destination.write(&text.to_string())
}

/// Solves the file's puzzle, and prints the open lists if it says `with open`.
fn solve(
    input: &Input,
    method: Method,
    runner: &Runner,
    draws_on_stderr: bool,
) -> Result<Answer, Failure> {
    if input.shows_open_list && !method.has_tree() {
        note(&format!("{method} has no single open list, so \"with open\" prints nothing"));
    }
    let title =
        if method == Method::Library(Algorithm::Dfid) { "Current branch" } else { "Open list" };
    let (unprintable, failure, mut job) = (Cancel::new(), Mutex::new(None), runner.job(method));
    let others = job.report;
    let report = |event: &Event| {
        let Event::OpenList(open) = event else { return others(event) };
        if let Err(error) = print_aside(draws_on_stderr, |out| draw_open_list(out, title, open)) {
            *lock(&failure) = Some(error);
            unprintable.trigger();
        }
    };
    (job.limits, job.report) = (job.limits.cancel_on(&unprintable), &report);
    // The course's `Num` is that of one thread.
    job.repeats_exactly = true;
    job.reports_open_list = input.shows_open_list && method.has_tree();
    let answer = runner.solve(job, &instance(input.puzzle.clone()));
    lock(&failure).take().map_or(answer, Err)
}

fn draw_open_list(
    out: &mut dyn Write,
    title: &str,
    open: &[OpenNode<String, f64>],
) -> io::Result<()> {
    writeln!(out, "=== {title}: {} ===", open.len())?;
    open.iter().try_for_each(|OpenNode { state, g, h, .. }| {
        writeln!(out, "{state}g={g} h={h} f={}\n", g + h)
    })
}

/// Says once that another algorithm would do better: early if this one plainly cannot finish.
fn advise(puzzle: Puzzle, method: Method, memory: usize) -> impl Fn(&Event) + Sync {
    let (forecast, is_said) = (Once::new(), AtomicBool::new(false));
    move |event| {
        let Event::Searching { stats, .. } = event else { return };
        let say = |advice: &str| (!is_said.swap(true, Relaxed)).then(|| note(advice));
        if stats.generated >= FORECAST_AFTER
            && let Method::Library(algorithm) = method
        {
            forecast.call_once(|| {
                if let Some(moves) = depth_out_of_reach(algorithm, &puzzle, stats, memory) {
                    say(&format!(
                        "a solution takes at least {moves} moves, which is out of reach for {}. \
                         Try --algorithm auto, with --costs R=1,Y=1,B=1,G=1 for the fewest moves",
                        algorithm.name().to_uppercase()
                    ));
                }
            });
        }
        if stats.elapsed >= HINT_AFTER {
            say("still searching; --algorithm auto is usually much faster");
        }
    }
}
