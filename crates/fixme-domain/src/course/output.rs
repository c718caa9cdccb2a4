//! `output.txt`, and the replay of its moves.

use crate::{Balls, Colour, Move, Puzzle};
use puzzle_text::{Line, ParseError, quoted, words};
use search_core::SearchSpace;
use std::fmt;

/// An output file. It displays as one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Output {
    /// The moves in the course's notation, or `None` for `no path`.
    pub moves: Option<Vec<String>>,
    /// `Num`: the successors that were created.
    pub generated: u64,
    /// `Cost`, or `None` for `inf`.
    pub cost: Option<u64>,
    /// The time line, if there is one.
    pub seconds: Option<f64>,
}

/// What is wrong with an output's moves or cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

impl Output {
    /// An answer with a solution and no time line.
    pub fn solved(moves: Vec<String>, cost: u64, generated: u64) -> Self {
        Self { moves: Some(moves), generated, cost: Some(cost), seconds: None }
    }

    /// The answer `no path`, with no time line.
    pub fn no_path(generated: u64) -> Self {
        Self { moves: None, generated, cost: None, seconds: None }
    }

    /// Reads a file. The moves are only split here; [`replay`](Self::replay) judges them.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let lines = puzzle_text::lines(text);
        let is_labelled =
            |line: &Line, label| words(&line.text).first().is_some_and(|first| first == label);
        let is_moves = |line: &Line| line.text.contains("):") || line.text.contains(") :");
        // Only the line above `Num` is the answer; a title may stand above that.
        let num = lines.iter().position(|line| is_labelled(line, "num"));
        let num = num.unwrap_or(lines.len().min(1));
        if let Some(line) = lines[..num.saturating_sub(1)].iter().find(|line| is_moves(line)) {
            let cause =
                "more lines follow the moves; expected them all on one line, and then \"Num:\"";
            return Err(ParseError::new(cause).at(line.number));
        }
        let moves = match num.checked_sub(1).map(|above| &lines[above].text) {
            None => Some(Vec::new()),
            Some(text) if matches!(words(text).concat().as_str(), "nopath" | "pathno") => None,
            Some(text) => Some(text.split("--").map(|step| step.trim().to_owned()).collect()),
        };
        let number = |index: usize, label: &str| {
            let last = lines.last().map_or(1, |line| line.number);
            let expected = format!("expected \"{label}:\" and a whole number");
            let ended = || ParseError::new(format!("the file ends here; {expected}")).at(last);
            let line = lines.get(index).ok_or_else(ended)?;
            let value = match &words(&line.text)[..] {
                [name, value] if name.eq_ignore_ascii_case(label) => match value.as_str() {
                    "inf" | "infinity" if label == "Cost" => Some(None),
                    _ => value.strip_suffix(".0").unwrap_or(value).parse::<u64>().ok().map(Some),
                },
                _ => None,
            };
            let found = || format!("found {}; {expected}", quoted(&line.text));
            value.ok_or_else(|| ParseError::new(found()).at(line.number))
        };
        let (generated, cost) = (number(num, "Num")?.unwrap_or(0), number(num + 1, "Cost")?);
        let seconds = lines.get(num + 2).and_then(|line| words(&line.text).first()?.parse().ok());
        Ok(Self { moves, generated, cost, seconds })
    }

    /// Checks that the moves are legal, reach the goal, and cost what the file says. Whether a
    /// better solution exists, or any at all after `no path`, takes a search.
    pub fn replay(&self, puzzle: &Puzzle) -> Result<(), Fault> {
        let claimed = self.cost.map_or("inf".to_owned(), |cost| cost.to_string());
        let Some(moves) = &self.moves else {
            return match self.cost {
                None => Ok(()),
                Some(_) => {
                    Err(Fault(format!("wrong cost: it is {claimed}, but no path costs inf")))
                }
            };
        };
        let (mut balls, mut cost) = (puzzle.start(), 0);
        for (text, number) in moves.iter().zip(1..) {
            let step = legal_move(puzzle, &balls, text).map_err(|cause| {
                Fault(format!("move {number}, {}, is illegal: {cause}", quoted(text)))
            })?;
            cost += u64::from(puzzle.apply(&mut balls, step));
        }
        if !puzzle.is_goal(&balls) {
            let board = puzzle.draw(&balls);
            return Err(Fault(format!(
                "the moves do not reach the goal; they end at\n{}",
                board.trim_end()
            )));
        }
        if self.cost != Some(cost) {
            return Err(Fault(format!(
                "wrong cost: the file says {claimed}, but the moves cost {cost}"
            )));
        }
        Ok(())
    }
}

fn legal_move(puzzle: &Puzzle, balls: &Balls, text: &str) -> Result<Move, String> {
    let unreadable = || "expected the form (row,column):COLOUR:(row,column)".to_owned();
    let parts = words(&text.replace(['(', ')'], " "));
    let [row, column, colour, to_row, to_column] = &parts[..] else { return Err(unreadable()) };
    let colour = Colour::named(colour).ok_or_else(unreadable)?;
    let shape = puzzle.shape();
    let cell = |row: &str, column: &str| match (row.parse::<usize>(), column.parse::<usize>()) {
        (Ok(row @ 1..), Ok(column @ 1..)) if row <= shape.rows() && column <= shape.columns() => {
            Ok((row - 1) * shape.columns() + column - 1)
        }
        (Ok(_), Ok(_)) => Err(format!("({row},{column}) is off the board")),
        _ => Err(unreadable()),
    };
    let (from, to) = (cell(row, column)?, cell(to_row, to_column)?);
    if balls.at(from) != Some(colour) {
        return Err(format!("there is no {} ball at ({row},{column})", colour.letter()));
    }
    if puzzle.letters(balls).as_bytes()[to] != b'_' {
        return Err(format!("({to_row},{to_column}) is not empty"));
    }
    let mut steps = puzzle.actions(balls);
    steps
        .find(|step| (step.from(), step.to()) == (from, to))
        .ok_or("the cells are not neighbours".into())
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.moves.as_ref().map_or("no path".to_owned(), |moves| moves.join("--"));
        let cost = self.cost.map_or("inf".to_owned(), |cost| cost.to_string());
        writeln!(f, "{moves}\nNum: {}\nCost: {cost}", self.generated)?;
        let decimals = |seconds| if seconds < 0.001 { 6 } else { 3 };
        self.seconds
            .iter()
            .try_for_each(|&seconds| writeln!(f, "{seconds:.*} seconds", decimals(seconds)))
    }
}
