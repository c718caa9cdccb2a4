//! Sliding tiles on the page.

use crate::page::{Description, Opened, Page, Posed, Setup, fault_in, letters_in_cells, scramble};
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
    save: None,
};

const MAX_SIDE: usize = 16;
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
    let size = typed_size(&setup.start, chosen_size(setup)?).map_err(fault_in("start"))?;
    let problem = reader(setup, size)?.board(&setup.start).map_err(fault_in("start"))?;
    let (start, goal) = problem.start_and_goal();
    let hint = setup.goal.trim().is_empty().then(|| problem.goal_hint("this board")).flatten();
    // They would overestimate diagonal moves.
    let heuristics = PUBLISHED_HEURISTICS.into_iter().filter(|_| !setup.diagonal);
    let description = Description {
        rows: size.0,
        columns: size.1,
        start: numbers(start),
        goal: numbers(goal),
        unsolvable: (!problem.is_solvable()).then(|| WRONG_PARITY.into()),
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

fn shuffle(setup: &Setup) -> Result<Setup, Refusal> {
    let size = chosen_size(setup)?;
    let solved = ordered(&reader(setup, size)?, size).map_err(fault_in("goal"))?;
    let goal = solved.start_and_goal().1.to_vec();
    let moves_made = if goal.len() <= SMALL_CELLS { THOROUGH_SHUFFLE } else { LIGHT_SHUFFLE };
    Ok(Setup { start: text(&scramble(&solved.space(), &goal, moves_made)), ..setup.clone() })
}

/// Reads a file that the command `tiles` or `diagonal` reads, or a square board in any lines.
fn open(file: &str) -> Result<Opened, ParseError> {
    let setup_of = |size: Size, start: &[u8]| Setup {
        puzzle: PAGE.name.into(),
        start: text(start),
        size: size_text(size),
        ..Setup::default()
    };
    let with_goal = |goal| Reader::new(None, goal, Moves::four_way());
    let plain = with_goal(None)?;
    let own = |problem: Problem| setup_of(problem.size(), problem.start_and_goal().0);
    if let Ok(problem) = plain.board(file).or_else(|_| plain.file(file)) {
        return Ok(Opened::new(own(problem)));
    }
    let error = match with_goal(Some(GOAL_AFTER_A_SIDE))?.file(file) {
        Ok(problem) => {
            let setup = Setup { goal: GOAL_AFTER_A_SIDE.into(), ..own(problem) };
            return Ok(Opened { note: Some(UNSAID_GOAL), ..Opened::new(setup) });
        }
        Err(error) => error,
    };
    let puzzle = diagonal_file::read(file)
        .map_err(|of_diagonal| if holds_two_boards(file) { of_diagonal } else { error })?;
    let (start, goal) = (puzzle.start().tiles(), text(puzzle.goal().tiles()));
    let setup = Setup { goal, diagonal: true, ..setup_of((4, 4), start) };
    Ok(Opened { algorithm: Some(Algorithm::AStar.name()), ..Opened::new(setup) })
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
    Reader::new(Some(size), None, Moves::four_way()).map_err(fault_in("size"))?;
    let mut sides = size.split(['x', 'X', '×']).filter_map(|side| side.trim().parse().ok());
    Ok(sides.next().zip(sides.next()).unwrap_or_default())
}

/// The size that the start has, or else the one that explains its mistake best.
fn typed_size(start: &str, chosen: Size) -> Result<Size, ParseError> {
    let rows = Rows::of(start, |words| {
        words.concat().len() <= SMALL_CELLS && words.iter().all(|word| word.len() > 1)
    });
    let check = |size| Reader::new(Some(&size_text(size)), None, Moves::four_way())?.board(start);
    let is_possible = |size: &Size| size.0.max(size.1) <= MAX_SIDE;
    let gap = |size: &Size| (size.0 * size.1).abs_diff(rows.cells());
    let squares = (3..=MAX_SIDE).map(|side| (side, side));
    let nearest = std::iter::once(chosen).chain(squares).min_by_key(gap).unwrap_or(chosen);
    // One tile too few or too many is a slip, unless the rest makes a sound board.
    let rectangle = rows.rectangle().filter(|&size| gap(&nearest) > 1 || check(size).is_ok());
    let mut sizes = [rows.plain_size(chosen), rectangle].into_iter().flatten();
    let size = sizes.find(is_possible).unwrap_or(nearest);
    check(size).map(|_| size)
}

fn reader(setup: &Setup, size: Size) -> Result<Reader, Refusal> {
    let goal = Some(&setup.goal[..]).filter(|goal| !goal.trim().is_empty());
    Reader::new(Some(&size_text(size)), goal, moves(setup)).map_err(fault_in("goal"))
}

fn ordered(reader: &Reader, (rows, columns): Size) -> Result<Problem, ParseError> {
    reader.board(&text(&(0..=u8::MAX).take(rows * columns).collect::<Vec<_>>()))
}

fn moves(setup: &Setup) -> Moves {
    let moves = if setup.diagonal { Moves::diagonal() } else { Moves::four_way() };
    moves.ordered(TEXTBOOK_ORDER).ok().filter(|_| setup.textbook).unwrap_or(moves)
}

fn numbers(tiles: &[u8]) -> Vec<String> {
    tiles.iter().map(u8::to_string).collect()
}

fn text(tiles: &[u8]) -> String {
    numbers(tiles).join(if tiles.len() <= SMALL_CELLS { "" } else { " " })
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
