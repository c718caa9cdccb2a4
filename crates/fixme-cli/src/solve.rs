//! Solving a file or a batch.

use crate::CostFlag;
use clap::Args;
use cli_support::files::{self, Destination};
use cli_support::process::{lock, note, print_with};
use cli_support::{
    Answer, Event, Exit, Failure, Method, Problem, Runner, SearchFlags, draw_steps, present,
    run_batch,
};
use fixme_cli::{FixMe, HEURISTICS, defined_by_course};
use fixme_domain::course::{Input, Output};
use fixme_domain::{Balls, Puzzle};
use search_core::{Algorithm, Cancel, OpenNode};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, Once};
use std::time::Duration;

const HINT_AFTER: Duration = Duration::from_secs(10);
/// So many successors show how fast a search grows.
const FORECAST_AFTER: u64 = 5_000_000;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Arguments {
    /// The input file; - is standard input
    #[arg(default_value = "input.txt", conflicts_with = "batch")]
    file: PathBuf,

    /// The output file; - is standard output
    #[arg(short, long, value_name = "OUT", default_value = "output.txt", conflicts_with = "batch")]
    output: PathBuf,

    /// The heuristic; by default one that grows stronger if the search proves hard
    #[arg(long, value_name = "NAME", value_parser = HEURISTICS)]
    heuristic: Option<String>,

    #[command(flatten)]
    costs: CostFlag,

    #[command(flatten)]
    flags: SearchFlags,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { file, output, heuristic, costs, flags } = arguments;
    let writes_file = flags.batch.is_none() && !flags.json && !flags.compare;
    let mut runner =
        Runner::new(flags, heuristic.as_deref(), flags.batch.is_some() || flags.compare);
    if let Some(batch) = &flags.batch {
        let parse =
            |line: &str| Ok(FixMe::from(Puzzle::parse_line_with_costs(line, &costs.changes())?));
        return run_batch(batch, &runner, flags.method(Method::Auto), parse);
    }

    let destination = writes_file.then(|| Destination::new(output, Some(file))).transpose()?;
    let input = files::read(file, |text| Input::parse(text, &costs.changes()))?;
    if flags.compare {
        return runner.compare(&FixMe::from(input.puzzle), flags);
    }
    destination.iter().try_for_each(Destination::check_writable)?;
    let method = flags.method(Method::Library(input.algorithm.in_library()));
    if method != Method::Auto && io::stderr().is_terminal() {
        let memory = runner.limits.max_memory().unwrap_or(usize::MAX);
        runner = runner.listening(advise(input.puzzle.clone(), method, memory));
    }
    let aside =
        Aside { is_on_stderr: destination.as_ref().is_none_or(Destination::is_standard_output) };
    let answer = solve(&input, method, runner, aside)?;
    let problem = FixMe::from(input.puzzle);
    let Some(destination) = destination else { return present(&problem, &answer, flags, "--") };

    answer.check_finished()?;
    if flags.show {
        aside.print(|out| draw_steps(out, &problem, &answer))?;
    }
    let (moves, generated) = (answer.steps().map(|step| step.notation), answer.stats.generated);
    let mut text = match answer.cost {
        Some(cost) => Output::solved(moves.collect(), cost, generated),
        None => Output::no_path(generated),
    };
    text.seconds = input.shows_time.then_some(answer.stats.elapsed.as_secs_f64());
    destination.write(&text.to_string()).map(|()| Exit::Answer)
}

/// Solves the file's puzzle, and prints the open lists if it says `with open`.
fn solve(
    input: &Input,
    method: Method,
    mut runner: Runner,
    aside: Aside,
) -> Result<Answer, Failure> {
    let has_one_list =
        matches!(method, Method::Library(algorithm) if algorithm != Algorithm::Anytime);
    if input.shows_open_list && !has_one_list {
        note(&format!("{method} has no single open list, so \"with open\" prints nothing"));
    }
    let is_branch = method == Method::Library(Algorithm::Dfid);
    let (unprintable, failure) = (Cancel::new(), Mutex::new(None));
    runner.limits = runner.limits.cancel_on(&unprintable);
    let show = |open: &[OpenNode<Balls, u32>]| {
        if let Err(error) = aside.print(|out| draw_open_list(out, &input.puzzle, open, is_branch)) {
            *lock(&failure) = Some(error);
            unprintable.trigger();
        }
    };
    let show_open_list = (input.shows_open_list && has_one_list).then_some(&show as _);
    let answer = FixMe { puzzle: input.puzzle.clone(), show_open_list }.solve(&runner.job(method));
    lock(&failure).take().map_or(answer, Err)
}

fn draw_open_list(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    open: &[OpenNode<Balls, u32>],
    is_branch: bool,
) -> io::Result<()> {
    let title = if is_branch { "Current branch" } else { "Open list" };
    writeln!(out, "=== {title}: {} ===", open.len())?;
    open.iter().try_for_each(|OpenNode { state, g, h, .. }| {
        writeln!(out, "{}g={g} h={h} f={}\n", puzzle.draw(state), u64::from(*g) + u64::from(*h))
    })
}

/// Where drawings go: standard output, unless the answer goes there.
#[derive(Clone, Copy)]
struct Aside {
    is_on_stderr: bool,
}

impl Aside {
    fn print(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        if !self.is_on_stderr {
            return print_with(write);
        }
        let mut out = BufWriter::new(io::stderr());
        let written = write(&mut out).and_then(|()| out.flush());
        written.map_err(|error| Failure::io("cannot write to standard error", &error))
    }
}

/// Says once that another algorithm would do better: early if this one plainly cannot finish.
fn advise(puzzle: Puzzle, method: Method, memory: usize) -> impl Fn(&Event) + Sync {
    let (forecast, is_said) = (Once::new(), AtomicBool::new(false));
    move |event| {
        let Event::Searching { stats, .. } = event else { return };
        let say = |advice: &str| (!is_said.swap(true, Relaxed)).then(|| note(advice));
        if stats.generated >= FORECAST_AFTER
            && let Some(algorithm) = defined_by_course(method)
        {
            forecast.call_once(|| {
                if let Some(moves) = algorithm.depth_out_of_reach(&puzzle, stats, memory) {
                    say(&format!(
                        "a solution takes at least {moves} moves, which is out of reach for {algorithm}. \
                         Try --algorithm auto, with --costs R=1,Y=1,B=1,G=1 for the fewest moves"
                    ));
                }
            });
        }
        if stats.elapsed >= HINT_AFTER {
            say("still searching; --algorithm auto is usually much faster");
        }
    }
}
