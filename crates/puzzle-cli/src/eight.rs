//! `eight`: the 8-puzzle driver, with its own order of moves and its own report.

use crate::tiles::answer;
use clap::{Args, ValueEnum};
use cli_support::files::Destination;
use cli_support::process::print;
use cli_support::{Answer, Exit, Failure, Job, LimitFlags, Method, Runner};
use search_core::best_first::GoalTest;
use search_core::{Algorithm, BestFirst, Search, Status};
use std::path::PathBuf;
use tiles_domain::heuristics::TileDistance;
use tiles_domain::{Board, Moves, Puzzle, Shape, Tiles};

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

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let destination = Destination::new(&arguments.output, None)?;
    let start = Board::parse(&arguments.board.join(" "), Shape::new(3, 3))?;
    let goal = Board::ordered(start.shape());
    let puzzle = Puzzle::new(start, goal, Moves::four_way().ordered("UDLR")?)?;
    let algorithm = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::AStar][arguments.method as usize];
    let runner = Runner::with_limits(&arguments.limits);
    let answer = solve(&puzzle, arguments.method, &runner.job(Method::Library(algorithm)))?;
    answer.check_finished_or_try("puzzle-cli tiles")?;

    let word = |letter: &str| {
        ["Up", "Down", "Left", "Right"].into_iter().find(|word| word.starts_with(letter))
    };
    let words = answer.steps().filter_map(|step| Some(format!("'{}'", word(&step.notation)?)));
    let (path, cost) = match answer.cost {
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
    Ok(Exit::Answer)
}

fn solve(puzzle: &Puzzle, driver: Driver, job: &Job) -> Result<Answer, Failure> {
    let Some(space) = Tiles::<u64>::new(puzzle).filter(|_| puzzle.is_solvable()) else {
        return Ok(Answer::without_search(job, Status::Exhausted));
    };
    let manhattan = TileDistance::manhattan(puzzle).map_err(Failure::bad_input)?;
    let mut search: Box<dyn Search<_>> = match driver {
        Driver::Bfs => {
            Box::new(BestFirst::bfs(&space).goal_test(GoalTest::OnRemoval).start(space.start()))
        }
        Driver::Dfs => Box::new(BestFirst::dfs(&space).reverse_pushes().start(space.start())),
        Driver::Ast => Algorithm::AStar.start(&space, [space.start()], &manhattan),
    };
    Ok(answer(job, "manhattan", &space, job.run(&mut search, &job.limits)?))
}
