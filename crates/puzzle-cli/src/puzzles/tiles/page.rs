//! Sliding tiles on the page.

use crate::page::{
    Description, Opened, Page, Posed, Saved, Setup, fault_in, letters_in_cells, scramble,
};
use crate::refusal::{Refusal, without_flags};
use crate::typed::{Rows, Size, preferred_size, size_text};
use search_command::{Answer, Method, Puzzle as _};
use search_core::{Algorithm, Status};
use tiles_domain::command::{Problem, Reader, Rules};
use tiles_domain::{Moves, ParseError, Tiles, diagonal_file};

pub const PAGE: Page = Page {
    name: "tiles",
    heuristics: Tiles::<u64>::HEURISTICS,
    read,
    shuffle,
    open,
    likeness,
    save,
};

const MAX_SIDE: usize = 16;
const DIAGONAL_SIZE: Size = (4, 4);
const TEXTBOOK_ORDER: &str = "LRUD";
const PUBLISHED_HEURISTICS: [&str; 2] = ["manhattan", "euclidean"];

/// Boards up to this size are shuffled thoroughly; larger ones stay easy enough to watch.
const SMALL_CELLS: usize = 10;
const THOROUGH_SHUFFLE: usize = 500;
const LIGHT_SHUFFLE: usize = 44;

const WRONG_PARITY: &str = "the tiles' order has the wrong parity, which no move changes. \
                            Swap any two numbered tiles to mend it";
const GOAL_AFTER_A_SIDE: &str = "blank-last";
const UNSAID_GOAL: &str = "the file does not say its goal, so check it: blank-last is right for \
                           files from Princeton, and spiral for those of the 42 schools";

fn read(setup: &Setup) -> Result<Posed, Refusal> {
    let problem = parse(setup)?;
    let (size, (start, goal)) = (problem.size(), problem.start_and_goal());
    let hint = setup.goal.trim().is_empty().then(|| problem.goal_hint("this board")).flatten();
    // They would overestimate diagonal moves.
    let heuristics = PUBLISHED_HEURISTICS.into_iter().filter(|_| !setup.diagonal);
    let description = Description {
        rows: size.0,
        columns: size.1,
        start: numbers(start),
        goal: numbers(goal),
        unsolvable: (!problem.is_solvable()).then(|| wrong_parity(&problem)),
        notes: hint.iter().map(|hint| ("goal", without_flags(hint))).collect(),
        also_compared: heuristics.map(|name| (Algorithm::AStar.name(), name)).collect(),
        ..Description::default()
    };
    Ok(if setup.textbook {
        Posed { recount, ..Posed::new(problem.instance_by(Rules::Textbook), description) }
    } else {
        Posed::new(problem.instance(), description)
    })
}

fn parse(setup: &Setup) -> Result<Problem, Refusal> {
    let of_goal = plain_reader(None).and_then(|reader| reader.board(&setup.goal)).ok();
    let preferred = of_goal.map(|goal| goal.size()).into_iter().chain([chosen_size(setup)?]);
    let size =
        typed_size(&setup.start, &preferred.collect::<Vec<_>>()).map_err(fault_in("start"))?;
    reader(setup, size)?.board(&setup.start).map_err(fault_in("start"))
}

fn wrong_parity(problem: &Problem) -> String {
    match problem.reachable_goals().join(" or ") {
        none if none.is_empty() => WRONG_PARITY.to_owned(),
        names => format!("{WRONG_PARITY}, or choose a goal that it can reach: {names}"),
    }
}

fn shuffle(setup: &Setup) -> Result<Setup, Refusal> {
    let mut size = chosen_size(setup)?;
    if setup.goal.contains(|letter: char| letter.is_ascii_digit()) {
        size = typed_size(&setup.goal, &[size]).map_err(fault_in("goal"))?;
    }
    let solved = ordered(&reader(setup, size)?, size).map_err(fault_in("goal"))?;
    let goal = solved.start_and_goal().1.to_vec();
    let moves_made = if goal.len() <= SMALL_CELLS { THOROUGH_SHUFFLE } else { LIGHT_SHUFFLE };
    let start = text(&scramble(&solved.space(), &goal, moves_made), size);
    Ok(Setup { start, size: size_text(size), ..setup.clone() })
}

/// Reads a file as the command `tiles` or `diagonal` does, or as if it had been typed.
fn open(file: &str) -> Result<Opened, ParseError> {
    let setup_of = |size: Size, start: &[u8]| Setup {
        puzzle: PAGE.name.into(),
        start: text(start, size),
        size: size_text(size),
        ..Setup::default()
    };
    let own = |problem: Problem| setup_of(problem.size(), problem.start_and_goal().0);
    let plain = plain_reader(None)?;
    if let Ok(problem) = plain.file(file).or_else(|_| plain.board(file)) {
        return Ok(Opened::new(own(problem)));
    }
    let error = match Reader::new(None, Some(GOAL_AFTER_A_SIDE), Moves::four_way())?.file(file) {
        Ok(problem) => {
            let setup = Setup { goal: GOAL_AFTER_A_SIDE.into(), ..own(problem) };
            return Ok(Opened { note: Some(UNSAID_GOAL), ..Opened::new(setup) });
        }
        Err(error) => error,
    };
    let puzzle = diagonal_file::read(file)
        .map_err(|of_diagonal| if holds_two_boards(file) { of_diagonal } else { error })?;
    let (start, goal) = (puzzle.start().tiles(), text(puzzle.goal().tiles(), DIAGONAL_SIZE));
    let setup = Setup { goal, diagonal: true, ..setup_of(DIAGONAL_SIZE, start) };
    Ok(Opened { algorithm: Some(Algorithm::AStar.name()), ..Opened::new(setup) })
}

/// Only the file of the command `diagonal` holds a goal.
fn save(setup: &Setup, _: Method) -> Result<Saved, Refusal> {
    let problem = parse(setup)?;
    let (size, (start, goal)) = (problem.size(), problem.start_and_goal());
    let lines =
        |tiles: &[u8]| tiles.chunks(size.1).map(|row| numbers(row).join(" ") + "\n").collect();
    if setup.diagonal && size == DIAGONAL_SIZE {
        let boards: [String; 2] = [lines(start), lines(goal)];
        return Ok(Saved { text: boards.join("\n"), notes: Vec::new() });
    }
    let rows: Vec<_> = goal.chunks(size.1).map(|row| numbers(row).join(",")).collect();
    let goal = if goal.is_sorted() { String::new() } else { format!(" --goal {}", rows.join("/")) };
    let flags = goal + if setup.diagonal { " --diagonal" } else { "" };
    let note = format!("the file holds only the start; run puzzle-cli tiles input.txt{flags}");
    Ok(Saved {
        text: lines(start),
        notes: (!flags.is_empty()).then_some(note).into_iter().collect(),
    })
}

/// Whether it has more than five rows of four.
fn holds_two_boards(file: &str) -> bool {
    let has_four = |line: &&str| puzzle_text::cells(line).is_ok_and(|cells| cells.len() == 4);
    file.split(['\n', '\r']).filter(has_four).count() > 5
}

fn likeness(file: &str) -> usize {
    letters_in_cells(file, |word| word.len() <= 3 && word.bytes().all(|one| one.is_ascii_digit()))
}

fn chosen_size(setup: &Setup) -> Result<Size, Refusal> {
    let size = preferred_size(setup);
    plain_reader(Some(size)).map_err(fault_in("size"))?;
    let mut sides = size.split(['x', 'X', '×']).filter_map(|side| side.trim().parse().ok());
    Ok(sides.next().zip(sides.next()).unwrap_or_default())
}

/// The size that a board's rows give. A plain list has the first `preferred` one that it fills, or
/// else the likeliest.
fn typed_size(board: &str, preferred: &[Size]) -> Result<Size, ParseError> {
    let rows = Rows::of(board, |words| {
        words.concat().len() <= SMALL_CELLS && words.iter().all(|word| word.len() > 1)
    });
    let gap = |size: &Size| (size.0 * size.1).abs_diff(rows.cells());
    let squares = (2..=MAX_SIDE).map(|side| (side, side));
    let nearest = preferred.iter().copied().chain(squares).min_by_key(gap);
    // One tile too few or too many is a slip, even if the rest would make a sound board.
    let rectangle = rows.rectangle().filter(|size| size.1 <= MAX_SIDE);
    let likeliest = nearest.filter(|size| gap(size) <= 1).or(rectangle).or(nearest);
    let size = likeliest.filter(|_| rows.is_list()).map(size_text);
    Ok(plain_reader(size.as_deref())?.board(board)?.size())
}

fn plain_reader(size: Option<&str>) -> Result<Reader, ParseError> {
    Reader::new(size, None, Moves::four_way())
}

fn reader(setup: &Setup, size: Size) -> Result<Reader, Refusal> {
    let goal = Some(&setup.goal[..]).filter(|goal| !goal.trim().is_empty());
    Reader::new(Some(&size_text(size)), goal, moves(setup)).map_err(fault_in("goal"))
}

fn ordered(reader: &Reader, size: Size) -> Result<Problem, ParseError> {
    reader.board(&text(&(0..=u8::MAX).take(size.0 * size.1).collect::<Vec<_>>(), size))
}

fn moves(setup: &Setup) -> Moves {
    let moves = if setup.diagonal { Moves::diagonal() } else { Moves::four_way() };
    moves.ordered(TEXTBOOK_ORDER).ok().filter(|_| setup.textbook).unwrap_or(moves)
}

fn numbers(tiles: &[u8]) -> Vec<String> {
    tiles.iter().map(u8::to_string).collect()
}

/// It says its own shape, so that no list of sizes has to.
fn text(tiles: &[u8], (rows, columns): Size) -> String {
    let between = if tiles.len() <= SMALL_CELLS { "" } else { " " };
    let written: Vec<_> = tiles.chunks(columns).map(|row| numbers(row).join(between)).collect();
    written.join(&if rows == columns { between.to_owned() } else { format!("{between}/{between}") })
}

/// In the published 8-puzzle figures the goal counts as expanded, and the depth of DFS is that of the goal.
fn recount(answer: &mut Answer) {
    if matches!(answer.status, Status::Solved(_)) {
        answer.stats.expanded += 1;
        if answer.method == Method::Library(Algorithm::Dfs) {
            answer.stats.max_depth = answer.length as u64;
        }
    }
}
