//! The directions in which the blank goes, and their order.

use crate::Shape;
use puzzle_text::{ParseError, quoted};

/// Where the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Left,
    UpLeft,
    Up,
    UpRight,
    Right,
    DownRight,
    Down,
    DownLeft,
}

use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

impl Direction {
    /// All eight, clockwise from the left.
    pub const CLOCKWISE: [Self; 8] = [Left, UpLeft, Up, UpRight, Right, DownRight, Down, DownLeft];

    /// `L`, `UL`, `U` and so on.
    pub fn name(self) -> &'static str {
        ["L", "UL", "U", "UR", "R", "DR", "D", "DL"][self as usize]
    }

    /// The neighbour of `cell` in this direction, unless that is off the board.
    pub(crate) fn step(self, shape: Shape, cell: usize) -> Option<usize> {
        const STEPS: [(isize, isize); 8] =
            [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)];
        let ((row, column), (down, right)) = (shape.row_and_column(cell), STEPS[self as usize]);
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (row < shape.rows() && column < shape.columns()).then(|| row * shape.columns() + column)
    }
}

/// The four or eight directions, in the order in which a search tries them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves(Vec<Direction>);

impl Moves {
    /// Up, left, right, down.
    pub fn four_way() -> Self {
        Self(vec![Up, Left, Right, Down])
    }

    /// Up, left, right, down, and then the diagonals in reading order.
    pub fn diagonal() -> Self {
        Self(vec![Up, Left, Right, Down, UpLeft, UpRight, DownLeft, DownRight])
    }

    /// These moves in another order: four letters such as `UDLR`, or names parted by commas.
    /// Diagonals that are left out come last.
    ///
    /// ```
    /// use tiles_domain::{Direction, Moves};
    ///
    /// assert_eq!(Moves::four_way().ordered("drul")?.directions()[0], Direction::Down);
    /// assert!(Moves::diagonal().ordered("L,UL,U,UR,R,DR,D,DL").is_ok());
    /// assert!(Moves::four_way().ordered("UUDD").is_err());
    /// # Ok::<(), tiles_domain::ParseError>(())
    /// ```
    pub fn ordered(&self, text: &str) -> Result<Self, ParseError> {
        let mut names = puzzle_text::cells(text)?;
        if let [letters] = &names[..] {
            names = letters.chars().map(String::from).collect();
        }
        let fault = |cause: String| {
            let all: Vec<_> = self.0.iter().map(|direction| direction.name()).collect();
            ParseError::new(format!("{cause}; expected each of {} once", all.join(", ")))
        };
        let (mut order, mut rest) = (Vec::new(), self.0.clone());
        for name in names {
            let found = rest.iter().position(|left| left.name().eq_ignore_ascii_case(&name));
            let unknown = || fault(format!("the move {} is unknown or repeated", quoted(&name)));
            order.push(rest.remove(found.ok_or_else(unknown)?));
        }
        if let Some(straight) = rest.iter().find(|left| left.name().len() == 1) {
            return Err(fault(format!("the move {} is missing", straight.name())));
        }
        Ok(Self([order, rest].concat()))
    }

    /// The directions, in order.
    pub fn directions(&self) -> &[Direction] {
        &self.0
    }

    /// Whether the blank also moves diagonally.
    pub fn has_diagonals(&self) -> bool {
        self.0.len() > 4
    }

    /// The cells that the blank can reach from `cell`, in order.
    pub(crate) fn neighbours(&self, shape: Shape, cell: usize) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(move |direction| direction.step(shape, cell))
    }
}
