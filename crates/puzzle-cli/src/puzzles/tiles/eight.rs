//! `eight`: the 8-puzzle driver, with its own order of moves and its own report.

use clap::{Args, ValueEnum};
use search_command::internal::{
    Destination, LimitFlags, Runner, TraceFlags, check_finished, print,
};
use search_command::{Failure, Method};
use search_core::Algorithm;
use std::path::PathBuf;
use tiles_domain::command::{Rules, instance};
use tiles_domain::{Board, Moves, Puzzle, Shape};

/// Solve an 8-puzzle, print the course's report, and write output.txt
#[derive(Args)]
#[command(after_help = "Example:\n  puzzle-cli eight bfs 1,2,5,3,4,0,6,7,8")]
pub struct Arguments {
    #[arg(ignore_case = true)]
    method: Driver,

    /// Nine tiles in reading order, with 0 as the blank; the goal is 0,1,2,3,4,5,6,7,8
    #[arg(required = true)]
    board: Vec<String>,

    /// The output file; - is standard output
    #[arg(short, long, value_name = "OUT", default_value = "output.txt")]
    output: PathBuf,

    #[command(flatten)]
    tracing: TraceFlags,

    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Driver {
    /// Breadth-first search
    Bfs,
    /// Depth-first search
    Dfs,
    /// A* with Manhattan distance
    Ast,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let destination = Destination::new(&arguments.output, None)?;
    let start = Board::parse(&arguments.board.join(" "), Shape::new(3, 3))?;
    let goal = Board::ordered(start.shape());
    let puzzle = Puzzle::new(start, goal, Moves::four_way().ordered("UDLR")?)?;
    let algorithm = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::AStar][arguments.method as usize];
    let runner = Runner::with_limits(&arguments.limits);
    let mut job = runner.job(Method::Library(algorithm));
    job.heuristic = Some("manhattan");
    let answer =
        arguments.tracing.around(job, |job| job.solve(&instance(&puzzle, Rules::Driver)))?;
    check_finished(&answer, Some("puzzle-cli tiles"))?;

    let word = |letter: &str| {
        ["Up", "Down", "Left", "Right"].into_iter().find(|word| word.starts_with(letter))
    };
    let words = answer.moves().filter_map(|letter| Some(format!("'{}'", word(&letter)?)));
    let (path, cost) = match &answer.cost {
        Some(cost) => (format!("[{}]", words.collect::<Vec<_>>().join(", ")), cost.to_string()),
        None => ("None".to_owned(), "None".to_owned()),
    };
    let (expanded, depth, deepest) = (answer.stats.expanded, answer.length, answer.stats.max_depth);
    let seconds = answer.stats.elapsed.as_secs_f64();
    destination.write(&format!(
        "path_to_goal: {path}\ncost_of_path: {cost}\nnodes_expanded: {expanded}\n\
         search_depth: {depth}\nmax_search_depth: {deepest}\nrunning_time: {seconds:.8}\n"
    ))?;
    if !destination.is_standard_output() {
        print(&format!(
            "path:  {path}\ncost:  {cost}\nnodes expanded:  {expanded}\n\
             search_depth:  {depth}\nMaxSearchDeep:  {deepest}\nrunning_time: {seconds:.8}\n"
        ))?;
    }
    Ok(())
}
