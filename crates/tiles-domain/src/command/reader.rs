//! Boards from the command line, from batch lines and from files.

use super::Rules;
use super::goals::{self, NAMES};
use super::header;
use super::large::Large;
use crate::rows::{MAX_SIDE, is_mistyped_row, is_title, read_rows};
use crate::{Board, Moves, Puzzle, Shape, typed};
use puzzle_text::ParseError;
use search_command::Instance;
use search_core::SearchSpace;

/// Reads starts, for one choice of size, goal and moves.
#[derive(Clone, Debug)]
pub struct Reader {
    shape: Option<Shape>,
    goal: Option<Goal>,
    moves: Moves,
}

#[derive(Clone, Debug)]
enum Goal {
    Named(&'static str),
    Given(Board),
}

/// A puzzle of any size.
#[derive(Clone, Debug)]
pub struct Problem(pub(super) Puzzle);

impl Problem {
    /// What a job solves.
    pub fn instance(&self) -> Instance {
        self.instance_by(Rules::Library)
    }

    /// The same, for BFS and DFS by other rules.
    pub fn instance_by(&self, rules: Rules) -> Instance {
        super::instance(&self.0, rules)
    }

    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.0.shape().rows(), self.0.shape().columns())
    }

    /// The tiles of the start and of the goal, in reading order.
    pub fn start_and_goal(&self) -> (&[u8], &[u8]) {
        (self.0.start().tiles(), self.0.goal().tiles())
    }

    /// Whether the goal can be reached, decided without a search.
    pub fn is_solvable(&self) -> bool {
        self.0.is_solvable()
    }

    /// Its moves, on tiles in reading order. For a search, the [instance](Self::instance) is faster.
    pub fn space(&self) -> impl SearchSpace<State = Vec<u8>> + use<> {
        Large(self.0.clone())
    }

    /// The names of the usual goals that its start can reach, the nearest first.
    pub fn reachable_goals(&self) -> Vec<&'static str> {
        goals::reachable(&self.0)
    }

    /// For a problem that was given no goal: a sentence on the usual goals that suit it better,
    /// in which `subject` stands for the board.
    pub fn goal_hint(&self, subject: &str) -> Option<String> {
        goals::hint(&self.0, subject)
    }
}

impl Reader {
    /// `size` is `ROWSxCOLUMNS`; without it a plain list is square. `goal` is a board, or `blank-first`
    /// (the default), `blank-last` or `spiral`.
    pub fn new(size: Option<&str>, goal: Option<&str>, moves: Moves) -> Result<Self, ParseError> {
        let shape = size.map(|size| Shape::parse_up_to(MAX_SIDE, size)).transpose();
        let shape = shape.map_err(|error| error.about("--size"))?;
        let read_goal = |text: &str| {
            let plain = text.trim().to_lowercase().replace(['_', ' '], "-");
            match NAMES.into_iter().find(|name| *name == plain) {
                Some(name) => Ok(Goal::Named(name)),
                None if !text.contains(|letter: char| letter.is_ascii_digit()) => {
                    let (text, names) = (puzzle_text::quoted(text), NAMES.join(", "));
                    Err(ParseError::new(format!("{text} is no goal; expected {names} or a board")))
                }
                None => typed::read(MAX_SIDE, text, shape).map(Goal::Given),
            }
        };
        let goal = goal.map(read_goal).transpose().map_err(|error| error.about("--goal"))?;
        Ok(Self { shape, goal, moves })
    }

    /// Reads the tiles as [`Board::parse`] does. A list that is no square takes the goal's shape.
    pub fn board(&self, text: &str) -> Result<Problem, ParseError> {
        self.pose(match (typed::read(MAX_SIDE, text, self.shape), &self.goal) {
            (Err(_), Some(Goal::Given(goal))) => typed::read(MAX_SIDE, text, Some(goal.shape())),
            (read, _) => read,
        }?)
    }

    /// Reads a board that may come after its number in a list.
    pub fn numbered(&self, line: &str) -> Result<Problem, ParseError> {
        self.board(line).or_else(|error| {
            let line = line.trim_start_matches(|letter: char| {
                !letter.is_alphanumeric() && !"_*".contains(letter)
            });
            let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
            let board = rest.trim_start_matches(['.', ':', ')']);
            if rest.len() < line.len() { self.board(board).or(Err(error)) } else { Err(error) }
        })
    }

    /// Reads a file: perhaps a line with the side or with the rows and columns, and then the rows.
    /// `#` begins a comment. Files with that line are written for different goals, so one must have been given.
    pub fn file(&self, text: &str) -> Result<Problem, ParseError> {
        let uncommented: Vec<_> =
            text.lines().map(|line| line.split('#').next().unwrap_or("")).collect();
        let lines = puzzle_text::lines(&uncommented.join("\n"));
        let mut titles = lines.iter().take_while(|line| is_title(line)).count();
        if titles > 0 && is_mistyped_row(&lines[titles - 1], &lines[titles..]) {
            titles -= 1;
        }
        let (header, rows) = match &lines[titles..] {
            [] => return Err(ParseError::new("the file holds no board")),
            [line] => return self.board(&line.text).map_err(|error| error.at(line.number)),
            all => match header::read(all).map_err(|error| error.at(all[0].number))? {
                None => (None, all),
                shape => (shape, &all[1..]),
            },
        };
        let start = read_rows(rows, header.or(self.shape))?;
        if let Some(wanted) = self.shape.filter(|&wanted| wanted != start.shape()) {
            return Err(ParseError::new(format!(
                "the board is {}, and --size is {wanted}",
                start.shape()
            )));
        }
        if header.is_some() && self.goal.is_none() {
            return Err(ParseError::new(
                "a file that begins with its size does not say its goal; choose --goal blank-last (1,2,...,0, \
                 as at Princeton), --goal spiral (as at the 42 schools) or --goal blank-first",
            ));
        }
        self.pose(start)
    }

    fn pose(&self, start: Board) -> Result<Problem, ParseError> {
        let goal = match &self.goal {
            None => Board::ordered(start.shape()),
            Some(Goal::Named(name)) => goals::named(name, start.shape()),
            Some(Goal::Given(board)) => board.clone(),
        };
        Puzzle::new(start, goal, self.moves.clone()).map(Problem)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_row_with_a_word_in_it_is_no_title() {
        let reader = Reader::new(None, None, Moves::four_way()).unwrap();
        for text in ["six 7 8\n1 0 2\n3 4 5", "Mine\nNaN,4,2\n3,0,5\n6,7,8", "four 5\n1 0\n2 3"] {
            let error = reader.file(text).unwrap_err().to_string();
            assert!(error.contains("is no tile"), "{error}");
        }
        for text in ["Puzzle 1\n1 0\n2 3", "Puzzle 12\n1 0\n2 3", "Puzzle number 7\n1 0 2\n3 4 5"] {
            assert_eq!(reader.file(text).unwrap().size().0, 2, "{text}");
        }
        assert_eq!(reader.file("Puzzle 5\nsize 2 2\n1 0\n2 3").unwrap().size(), (2, 2));
    }
}
