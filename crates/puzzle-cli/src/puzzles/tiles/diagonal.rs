//! `diagonal`: the files of the 15-puzzle with diagonal moves, one at a time or from a prompt.

use clap::Args;
use puzzle_text::Lines;
use search_command::internal::{
    Destination, LimitFlags, Runner, TraceFlags, check_finished, print, report,
};
use search_command::{Failure, Method, read_file};
use search_core::Algorithm;
use std::io;
use std::path::{Path, PathBuf};
use tiles_domain::command::solve_diagonal_file;
use tiles_domain::{Board, diagonal_file};

/// Solve the files of the 15-puzzle with diagonal moves
#[derive(Args)]
#[command(
    after_help = "Examples:\n  puzzle-cli diagonal Input1.txt\n  puzzle-cli diagonal board.txt -o -",
    mut_arg("trace", |flag| flag.requires("file"))
)]
pub struct Arguments {
    /// Four rows of the start, an empty line, four rows of the goal; without it, names are asked for
    file: Option<PathBuf>,

    /// The output file; by default Output1.txt for Input1.txt, and NAME.out.txt for NAME.txt
    #[arg(short, long, value_name = "OUT", requires = "file")]
    output: Option<PathBuf>,

    #[command(flatten)]
    tracing: TraceFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let runner = Runner::with_limits(&arguments.limits);
    if let Some(file) = &arguments.file {
        let output = arguments.output.clone().unwrap_or_else(|| output_beside(file));
        return solve(file, &output, &runner, &arguments.tracing);
    }
    let mut names = Lines::new(io::stdin().lock());
    loop {
        print("Input file, or exit: ")?;
        let line = names
            .next()
            .transpose()
            .map_err(|error| Failure::io("cannot read the name", &error))?;
        let Some(line) = line else { return print("\n") };
        if puzzle_text::words(&line.text) == ["exit"] {
            return Ok(());
        }
        // A dragged or pasted name comes in quotes or marks, and - must not read the prompt's input.
        let name = line
            .text
            .trim()
            .trim_matches(['"', '\'', '\u{feff}', '\u{200e}', '\u{200f}', '\u{202a}']);
        let file = Path::new(if name == "-" { "./-" } else { name });
        let output = output_beside(file);
        match solve(file, &output, &runner, &arguments.tracing) {
            Ok(()) => print(&format!("Wrote {}\n", output.display()))?,
            Err(failure) => report(&failure),
        }
    }
}

fn output_beside(input: &Path) -> PathBuf {
    let name = input.file_name().unwrap_or_default().to_string_lossy();
    let number = name.strip_prefix("Input").and_then(|rest| rest.strip_suffix(".txt"));
    match number.filter(|number| number.parse::<u64>().is_ok()) {
        _ if input == Path::new("-") => input.to_owned(),
        Some(number) => input.with_file_name(format!("Output{number}.txt")),
        None => input.with_extension("out.txt"),
    }
}

fn solve(
    input: &Path,
    output: &Path,
    runner: &Runner,
    tracing: &TraceFlags,
) -> Result<(), Failure> {
    let destination = Destination::new(output, Some(input))?;
    let puzzle = read_file(input, diagonal_file::read)?;
    destination.check_writable()?;
    let job = runner.job(Method::Library(Algorithm::AStar));
    let (answer, text) = tracing.around(job, |job| solve_diagonal_file(&puzzle, job))?;
    if let Some(text) = text {
        return destination.write(&text);
    }
    let list =
        |board: &Board| board.tiles().iter().map(u8::to_string).collect::<Vec<_>>().join(",");
    let (start, goal) = (list(puzzle.start()), list(puzzle.goal()));
    let advice = format!("puzzle-cli tiles {start} --goal {goal} --diagonal");
    check_finished(&answer, Some(&advice))
}
