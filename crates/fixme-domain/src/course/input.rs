//! `input.txt`.

use super::Algorithm;
use crate::grid::MAX_CELLS;
use crate::puzzle::Layout;
use crate::{Costs, Edition, Puzzle, Shape};
use puzzle_text::{Line, ParseError, quoted, words};
use std::fmt;

const ALGORITHMS: &str = "BFS, DFID, A*, IDA* or DFBnB";
const LETTERS: &str = "RYBGXrybgx_";
const OPEN_LINE: &str = "\"with open\" or \"no open\"";

/// An input file. It displays as one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The algorithm that the file names.
    pub algorithm: Algorithm,
    /// Whether it says `with open`.
    pub shows_open_list: bool,
    /// Whether the output has a time line: always, unless the file says `no time`.
    pub shows_time: bool,
    /// The boards.
    pub puzzle: Puzzle,
}

impl Input {
    /// A file that says `no open`.
    pub fn new(algorithm: Algorithm, puzzle: Puzzle) -> Self {
        Self { algorithm, shows_open_list: false, shows_time: true, puzzle }
    }

    /// Reads a file of either edition, with `changes` to the edition's costs. A title above the
    /// algorithm is ignored, and so is anything after the goal but one more row directly under it.
    pub fn parse(text: &str, changes: &Costs) -> Result<Self, ParseError> {
        let lines = puzzle_text::lines(text);
        let last = lines.last().map_or(1, |line| line.number);
        let mut reader = Reader { rest: without_title(&lines)?, last };

        let line = reader.next(ALGORITHMS)?;
        let algorithm = algorithm(line).ok_or_else(|| unexpected(line, ALGORITHMS))?;
        let time = reader.rest.first().and_then(|line| switch(line, "time"));
        let edition = if time.is_some() { Edition::WrapAround } else { Edition::Standard };
        reader.rest = &reader.rest[usize::from(time.is_some())..];
        let line = reader.next(OPEN_LINE)?;
        let shows_open_list = switch(line, "open").ok_or_else(|| unexpected(line, OPEN_LINE))?;
        reader.refuse_numbered_tiles()?;
        let shape = if time.is_some() { reader.shape_of_rows()? } else { reader.named_shape()? };

        let costs = edition.costs().with(changes);
        let (start, _) = reader.board("start", shape, edition, &costs)?;
        let expected = format!("\"Goal state:\" after the start's {} rows", shape.rows());
        let line = reader.next(&expected)?;
        if !is_goal_heading(line) {
            return Err(unexpected(line, &expected));
        }
        let (goal, goal_lines) = reader.board("goal", shape, edition, &costs)?;
        reader.refuse_extra_row(shape, edition, goal_lines[shape.rows() - 1])?;
        let puzzle = Puzzle::from_layouts(shape, edition, start, goal, &costs)
            .map_err(|(row, error)| error.at(goal_lines[row]))?;
        Ok(Self { algorithm, shows_open_list, shows_time: time.unwrap_or(true), puzzle })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { algorithm, puzzle, .. } = self;
        let [open, time] =
            [self.shows_open_list, self.shows_time].map(|on| if on { "with" } else { "no" });
        match puzzle.edition() {
            Edition::Standard => writeln!(f, "{algorithm}\n{open} open\n{}", puzzle.shape())?,
            Edition::WrapAround => writeln!(f, "{algorithm}\n{time} time\n{open} open")?,
        }
        write!(f, "{}Goal state:\n{}", puzzle.draw(&puzzle.start), puzzle.draw(&puzzle.goal))
    }
}

fn unexpected(line: &Line, expected: &str) -> ParseError {
    ParseError::new(format!("found {}; expected {expected}", quoted(line.text.trim())))
        .at(line.number)
}

fn algorithm(line: &Line) -> Option<Algorithm> {
    // Right-to-left text swaps the star to the front.
    Some(match words(&line.text).concat().replace(['*', '∗', '-', '_'], "").as_str() {
        "bfs" => Algorithm::Bfs,
        "dfid" => Algorithm::Dfid,
        "a" | "astar" => Algorithm::AStar,
        "ida" | "idastar" => Algorithm::IdaStar,
        "dfbnb" | "dfb&b" => Algorithm::Dfbnb,
        _ => return None,
    })
}

/// Reads `with SUBJECT` or `no SUBJECT`, with the words in either order.
fn switch(line: &Line, subject: &str) -> Option<bool> {
    let text = words(&line.text).concat().replace(['-', '_'], "");
    match text.strip_prefix(subject).or(text.strip_suffix(subject))? {
        "with" => Some(true),
        "no" | "without" => Some(false),
        _ => None,
    }
}

fn is_goal_heading(line: &Line) -> bool {
    matches!(words(&line.text).concat().as_str(), "goalstate" | "stategoal" | "goal")
}

/// The header begins one line above its first switch. What stands above that is a title, unless it
/// names an algorithm too.
fn without_title(lines: &[Line]) -> Result<&[Line], ParseError> {
    let is_switch = |line: &Line| switch(line, "open").or(switch(line, "time")).is_some();
    let header = lines.iter().position(is_switch).map(|index| index.saturating_sub(1));
    let named = lines.iter().position(|line| algorithm(line).is_some());
    match (header, named) {
        (Some(header), Some(named)) if named < header && algorithm(&lines[header]).is_some() => {
            let cause =
                format!("line {} names an algorithm too; expected one", lines[named].number);
            Err(ParseError::new(cause).at(lines[header].number))
        }
        _ => Ok(&lines[header.into_iter().chain(named).min().unwrap_or(0)..]),
    }
}

/// The cells of a row, which may also be written without separators.
fn row(line: &Line) -> Result<Vec<String>, ParseError> {
    let cells = puzzle_text::cells(&line.text).map_err(|error| error.at(line.number))?;
    Ok(match &cells[..] {
        [letters] if letters.chars().all(|letter| LETTERS.contains(letter)) => {
            letters.chars().map(String::from).collect()
        }
        _ => cells,
    })
}

struct Reader<'a> {
    rest: &'a [Line],
    /// The number of the file's last line.
    last: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self, expected: &str) -> Result<&'a Line, ParseError> {
        let ended =
            || ParseError::new(format!("the file ends here; expected {expected}")).at(self.last);
        let (line, rest) = self.rest.split_first().ok_or_else(ended)?;
        self.rest = rest;
        Ok(line)
    }

    fn named_shape(&mut self) -> Result<Shape, ParseError> {
        let line = self.next("small, big or ROWSxCOLUMNS")?;
        line.text.parse().map_err(|error: ParseError| error.at(line.number))
    }

    /// In other years the course set sliding tiles, in files that begin like ours.
    fn refuse_numbered_tiles(&self) -> Result<(), ParseError> {
        let is_numbered = |cell: &String| cell.starts_with(|first: char| first.is_ascii_digit());
        let is_tile_row = |line: &&Line| {
            let cells = puzzle_text::cells(&line.text).unwrap_or_default();
            cells.len() > 1
                && cells.iter().any(is_numbered)
                && cells.iter().all(|cell| is_numbered(cell) || cell == "_")
        };
        let mut start = self.rest.iter().take_while(|line| !is_goal_heading(line));
        let Some(line) = start.find(is_tile_row) else { return Ok(()) };
        let cause = "numbered tiles are another puzzle; expected Fix me, with the balls R, Y, B and G, \
                     in its standard or its wrap-around edition. For plain sliding tiles there is \
                     puzzle-cli tiles";
        Err(ParseError::new(cause).at(line.number))
    }

    /// Such a row is no note: a row was typed twice, or the start has lost one.
    fn refuse_extra_row(
        &self,
        shape: Shape,
        edition: Edition,
        last: usize,
    ) -> Result<(), ParseError> {
        let is_cell = |cell: &String| cell.len() == 1 && LETTERS.contains(cell.as_str());
        let is_row =
            |cells: Vec<String>| cells.len() == shape.columns() && cells.iter().all(is_cell);
        let Some(line) = self.rest.first().filter(|line| line.number == last + 1) else {
            return Ok(());
        };
        if !row(line).is_ok_and(is_row) {
            return Ok(());
        }
        let (rows, size) = (
            shape.rows(),
            match edition {
                Edition::Standard => format!("because the size is {shape}"),
                Edition::WrapAround => "as in the start".to_owned(),
            },
        );
        let cause = format!(
            "the goal has one more row here; expected {rows}, {size}. If it is a note, put a blank line above it"
        );
        Err(ParseError::new(cause).at(line.number))
    }

    /// The wrap-around edition has no size line.
    fn shape_of_rows(&self) -> Result<Shape, ParseError> {
        let is_row = |line: &&Line| {
            let is_single = |cells: Vec<String>| cells.iter().all(|cell| cell.chars().count() == 1);
            !is_goal_heading(line) && row(line).map_or(true, is_single)
        };
        let first = Reader { ..*self }.next("the start's first row")?;
        let heading = self.rest.iter().position(is_goal_heading);
        let rows = heading.unwrap_or_else(|| self.rest.iter().take_while(is_row).count());
        if rows == 0 || first.text.parse::<Shape>().is_ok() {
            return Err(unexpected(first, "the start's first row: this edition has no size line"));
        }
        let columns = row(first)?.len();
        Shape::new(rows, columns).ok_or_else(|| {
            let size = format!("the start has {rows} rows of {columns} cells");
            let cause =
                format!("{size}; expected at most {MAX_CELLS} cells, and then \"Goal state:\"");
            ParseError::new(cause).at(first.number)
        })
    }

    /// A board, and the line of each of its rows.
    fn board(
        &mut self,
        name: &str,
        shape: Shape,
        edition: Edition,
        costs: &Costs,
    ) -> Result<(Layout, Vec<usize>), ParseError> {
        let (mut layout, mut numbers) = (Layout::default(), Vec::new());
        for index in 1..=shape.rows() {
            let expected = format!("row {index} of the {name}'s {}", shape.rows());
            let line = self.next(&expected)?;
            if is_goal_heading(line) {
                return Err(unexpected(line, &expected));
            }
            let (cells, columns) = (row(line)?, shape.columns());
            if cells.len() != columns {
                let size = match edition {
                    Edition::Standard => format!("because the size is {shape}"),
                    Edition::WrapAround => "as in the first row".to_owned(),
                };
                let cause =
                    format!("the row has {} cells; expected {columns}, {size}", cells.len());
                return Err(ParseError::new(cause).at(line.number));
            }
            for cell in cells {
                layout.push(&cell, edition, costs).map_err(|error| error.at(line.number))?;
            }
            numbers.push(line.number);
        }
        Ok((layout, numbers))
    }
}
