//! One problem, and its boards as text.

use crate::balls::cells_in;
use crate::grid::Grid;
use crate::{Balls, Colour, Costs, Edition, Move, Shape};
use puzzle_text::{ParseError, quoted};

/// A start, a goal, the board and the costs. It is the
/// [`SearchSpace`](search_core::SearchSpace) too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) grid: Grid,
    pub(crate) start: Balls,
    pub(crate) goal: Balls,
    /// Zero for a colour that is not on the board and has no cost.
    pub(crate) costs: [u32; 4],
}

/// A board while it is being read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub balls: Balls,
    pub walls: u32,
    len: usize,
}

impl Layout {
    /// Adds the next cell. The caller keeps to the size.
    pub fn push(&mut self, cell: &str, edition: Edition, costs: &Costs) -> Result<(), ParseError> {
        let (bit, wraps) = (1 << self.len, edition == Edition::WrapAround);
        self.len += 1;
        match (Colour::named(cell), cell) {
            (Some(colour), _) if costs.of(colour).is_some() => self.balls.0[colour as usize] |= bit,
            (Some(colour), _) => {
                return Err(ParseError::new(format!(
                    "{0} has no cost in the wrap-around edition; give it one, as in --costs {0}=1",
                    colour.letter()
                )));
            }
            (_, "_") => {}
            (_, "X" | "x") if wraps => self.walls |= bit,
            (_, "X" | "x") => {
                let cause =
                    "X is a wall, which only the wrap-around edition has; expected R, Y, B, G or _";
                return Err(ParseError::new(cause));
            }
            _ => {
                let expected = if wraps { "R, B, G, X or _" } else { "R, Y, B, G or _" };
                let cell = quoted(cell);
                return Err(ParseError::new(format!("{cell} is no cell; expected {expected}")));
            }
        }
        Ok(())
    }
}

impl Puzzle {
    /// Reads a start and a goal, each a letter for every cell in reading order; separators between
    /// the letters are ignored. `changes` replace the edition's costs.
    ///
    /// ```
    /// use fixme_domain::{Costs, Edition, Puzzle};
    ///
    /// let ring = Puzzle::new("1x4".parse()?, Edition::WrapAround, "BX__", "_X_B", &Costs::default())?;
    /// assert_eq!(search_core::dijkstra(&ring, ring.start())?.cost(), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        shape: Shape,
        edition: Edition,
        start: &str,
        goal: &str,
        changes: &Costs,
    ) -> Result<Self, ParseError> {
        let costs = edition.costs().with(changes);
        let read = |text: &str| {
            let (letters, mut layout) = (puzzle_text::cells(text)?.concat(), Layout::default());
            let (found, cells) = (letters.chars().count(), shape.cells());
            if found != cells {
                return Err(ParseError::new(format!("{found} cells; expected {cells}")));
            }
            letters.chars().try_for_each(|cell| layout.push(&cell.to_string(), edition, &costs))?;
            Ok(layout)
        };
        let start = read(start).map_err(|error| error.about("start"))?;
        let goal = read(goal).map_err(|error| error.about("goal"))?;
        Self::from_layouts(shape, edition, start, goal, &costs).map_err(|(_, error)| error)
    }

    /// Reads `START GOAL` for the standard edition, each 9 or 25 letters in reading order.
    pub fn parse_line(line: &str) -> Result<Self, ParseError> {
        Self::parse_line_with_costs(line, &Costs::default())
    }

    /// Like [`parse_line`](Self::parse_line), with `changes` to the costs.
    pub fn parse_line_with_costs(line: &str, changes: &Costs) -> Result<Self, ParseError> {
        let pieces = puzzle_text::cells(line)?;
        let lengths: Vec<_> = pieces.iter().map(|piece| piece.chars().count()).collect();
        let total: usize = lengths.iter().sum();
        // Boards may be spelt out by cells or by rows, as long as a separator parts the two.
        let mut ends = lengths.iter().scan(0, |end, len| {
            *end += len;
            Some(*end)
        });
        let middle = ends.position(|end| 2 * end == total);
        let shape = [Shape::SMALL, Shape::BIG].into_iter().find(|shape| 2 * shape.cells() == total);
        let Some((shape, middle)) = shape.zip(middle) else {
            let found = match lengths[..] {
                [start, goal] => format!("the start has {start} cells and the goal {goal}"),
                _ => format!("found {total} letters in {} words", pieces.len()),
            };
            let expected = "expected START GOAL, both of 9 or both of 25 letters";
            return Err(ParseError::new(format!("{found}; {expected}")));
        };
        let (start, goal) = pieces.split_at(middle + 1);
        Self::new(shape, Edition::Standard, &start.concat(), &goal.concat(), changes)
    }

    /// An error comes with the row at fault.
    pub(crate) fn from_layouts(
        shape: Shape,
        edition: Edition,
        start: Layout,
        goal: Layout,
        costs: &Costs,
    ) -> Result<Self, (usize, ParseError)> {
        if let Some(cell) = cells_in(start.walls ^ goal.walls).next() {
            let (row, column) = (cell / shape.columns(), cell % shape.columns());
            let cause = format!(
                "only one board has a wall at ({},{}); expected the same walls in start and goal",
                row + 1,
                column + 1
            );
            return Err((row, ParseError::new(cause)));
        }
        let (grid, costs) =
            (Grid::new(shape, edition, start.walls), costs.0.map(Option::unwrap_or_default));
        Ok(Self { grid, start: start.balls, goal: goal.balls, costs })
    }

    /// The first board.
    pub fn start(&self) -> Balls {
        self.start
    }

    pub(crate) fn empty_cells(&self) -> u32 {
        (self.grid.floor & !self.start.occupied()).count_ones()
    }

    /// The board to reach.
    pub fn goal(&self) -> Balls {
        self.goal
    }

    /// The board's size.
    pub fn shape(&self) -> Shape {
        self.grid.shape
    }

    /// The edition whose rules apply.
    pub fn edition(&self) -> Edition {
        self.grid.edition
    }

    /// The cost of moving a ball of this colour.
    #[inline]
    pub fn cost(&self, colour: Colour) -> u32 {
        self.costs[colour as usize]
    }

    /// The puzzle of getting from the goal to the start, which costs the same.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { start: self.goal, goal: self.start, ..self.clone() }
    }

    /// The same boards with every move costing 1, so that the cheapest solution is the shortest.
    #[must_use]
    pub fn with_unit_costs(&self) -> Self {
        Self { costs: [1; 4], ..self.clone() }
    }

    /// Whether start and goal have as many balls of each colour. If not, there is no solution.
    pub fn has_same_balls(&self) -> bool {
        self.start.0.map(u32::count_ones) == self.goal.0.map(u32::count_ones)
    }

    /// A board as one letter for each cell, in reading order.
    pub fn letters(&self, balls: &Balls) -> String {
        let bare = |cell: usize| if self.grid.floor >> cell & 1 == 1 { '_' } else { 'X' };
        let letter = |cell| balls.at(cell).map_or(bare(cell), Colour::letter);
        (0..self.shape().cells()).map(letter).collect()
    }

    /// A board as it stands in a file: a line for each row, with commas between the cells.
    pub fn draw(&self, balls: &Balls) -> String {
        let mut text = String::new();
        for (letter, count) in self.letters(balls).chars().zip(1..) {
            text.extend([letter, if count % self.shape().columns() == 0 { '\n' } else { ',' }]);
        }
        text
    }

    /// A move as `(row,column):COLOUR:(row,column)`, counted from (1,1).
    pub fn notation(&self, step: Move) -> String {
        let columns = self.shape().columns();
        let place = |cell: usize| format!("({},{})", cell / columns + 1, cell % columns + 1);
        format!("{}:{}:{}", place(step.from()), step.colour.letter(), place(step.to()))
    }
}
