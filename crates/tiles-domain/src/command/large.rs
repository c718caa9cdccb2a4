//! Boards beyond 5x5, in a plain and slower space: a byte a cell, and estimates made afresh.

use super::search;
use crate::heuristics::{extra_moves, four_way_only};
use crate::{Board, Direction, Puzzle, Shape, Tiles};
use search_command::{Failure, Instance, Task};
use search_core::SearchSpace;

pub(super) struct Large(pub Puzzle);

pub(super) fn instance(puzzle: &Puzzle) -> Instance {
    Instance::new(Large(puzzle.clone()), puzzle.start().tiles().to_vec())
}

fn blank(tiles: &[u8]) -> usize {
    tiles.iter().position(|&tile| tile == 0).unwrap_or(0)
}

impl SearchSpace for Large {
    type State = Vec<u8>;
    type Action = Direction;
    type Cost = u32;

    fn actions(&self, tiles: &Vec<u8>) -> impl Iterator<Item = Direction> {
        let (ways, blank) = (self.0.moves().directions().iter().copied(), blank(tiles));
        ways.filter(move |way| way.step(self.0.shape(), blank).is_some())
    }

    fn apply(&self, tiles: &mut Vec<u8>, way: Direction) -> u32 {
        let blank = blank(tiles);
        tiles.swap(blank, way.step(self.0.shape(), blank).unwrap_or(blank));
        1
    }

    fn is_goal(&self, tiles: &Vec<u8>) -> bool {
        tiles == self.0.goal().tiles()
    }

    fn undoes(&self, &previous: &Direction, &way: &Direction) -> bool {
        (previous as u8).abs_diff(way as u8) == 4
    }

    fn heap_bytes(&self, tiles: &Vec<u8>) -> usize {
        tiles.capacity()
    }

    fn least_action_cost(&self) -> u32 {
        1
    }
}

impl search_command::Puzzle for Large {
    const HEURISTICS: &[&str] = Tiles::<u64>::HEURISTICS;
    const PRUNES_ONLY_UNDO: bool = true;

    fn read(text: &str) -> Result<(Self, Vec<u8>), Failure> {
        let puzzle = super::Reader::new(None, None, crate::Moves::four_way())?.board(text)?.0;
        let start = puzzle.start().tiles().to_vec();
        Ok((Self(puzzle), start))
    }

    fn write_move(&self, _: &Vec<u8>, way: &Direction) -> String {
        way.name().to_owned()
    }

    fn draw(&self, tiles: &Vec<u8>) -> Option<String> {
        Board::new(self.0.shape(), tiles.clone()).ok().map(|board| board.to_string())
    }

    fn goal_to_go_back_from(&self) -> Option<Vec<u8>> {
        Some(self.0.goal().tiles().to_vec())
    }

    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        let puzzle = &task.puzzle.0;
        let best = if puzzle.moves().has_diagonals() { "chessboard" } else { "linear-conflict" };
        let wanted = task.heuristic().unwrap_or(best);
        let measure = MEASURES.iter().find(|measure| measure.0 == wanted);
        let &(name, measure) = measure.ok_or_else(|| {
            Failure::bad_input(format!("{wanted} is for boards up to 5x5; use {best} for this one"))
        })?;
        if !["zero", "chessboard"].contains(&name) {
            four_way_only(puzzle, name)
                .map_err(|why| Failure::bad_input(format!("{why}; use {best}")))?;
        }
        if !puzzle.is_solvable() {
            return task.no_path();
        }
        let towards = |goal| estimate(goal, measure, name == "linear-conflict");
        let (onward, back) = (towards(puzzle.goal()), towards(puzzle.start()));
        search(task, name, [&onward, &back])
    }
}

/// What a tile counts for the rows and columns between it and its goal cell.
type Measure = fn(f64, f64) -> f64;

const MEASURES: [(&str, Measure); 5] = [
    ("zero", |_, _| 0.0),
    ("manhattan", |rows, columns| rows + columns),
    ("linear-conflict", |rows, columns| rows + columns),
    ("euclidean", f64::hypot),
    ("chessboard", f64::max),
];

fn estimate(
    goal: &Board,
    measure: Measure,
    has_conflicts: bool,
) -> impl Fn(&Vec<u8>) -> u32 + use<> {
    /// Distances are in these fractions of a move, rounded down.
    const UNIT: u32 = 1 << 12;
    let (shape, homes) = (goal.shape(), goal.cells_by_tile());
    let distance = |(tile, cell)| {
        let (rows, columns) = shape.gap(cell, homes[tile]);
        if tile == 0 { 0 } else { (measure(rows as f64, columns as f64) * f64::from(UNIT)) as u32 }
    };
    let pairs =
        (0..shape.cells()).flat_map(|tile| (0..shape.cells()).map(move |cell| (tile, cell)));
    let distances: Vec<u32> = pairs.map(distance).collect();
    let homes: Vec<_> = homes.iter().map(|&home| shape.row_and_column(home)).collect();
    move |tiles| {
        let each = tiles
            .iter()
            .zip(0..)
            .map(|(&tile, cell)| distances[usize::from(tile) * tiles.len() + cell]);
        each.sum::<u32>().div_ceil(UNIT)
            + if has_conflicts { conflicts(tiles, shape, &homes) } else { 0 }
    }
}

fn conflicts(tiles: &[u8], shape: Shape, homes: &[(usize, usize)]) -> u32 {
    let home = |row, column| {
        let tile = usize::from(tiles[row * shape.columns() + column]);
        (tile != 0).then(|| homes[tile])
    };
    let in_row = |row| {
        let homes = (0..shape.columns()).filter_map(|column| home(row, column));
        extra_moves(homes.filter(|home| home.0 == row).map(|home| home.1))
    };
    let in_column = |column| {
        let homes = (0..shape.rows()).filter_map(|row| home(row, column));
        extra_moves(homes.filter(|home| home.1 == column).map(|home| home.0))
    };
    (0..shape.rows()).map(in_row).chain((0..shape.columns()).map(in_column)).map(u32::from).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Moves;
    use search_core::check::Checker;

    #[test]
    fn every_estimate_is_admissible_and_the_undo_is_one() {
        for (size, goal, moves) in [
            ("2x4", "12345670", Moves::four_way()),
            ("3x2", "124053", Moves::four_way()),
            ("2x3", "012345", Moves::diagonal()),
        ] {
            let goal = Board::parse(goal, size.parse().ok()).unwrap();
            let space = Large(Puzzle::new(goal.clone(), goal.clone(), moves.clone()).unwrap());
            let checker = Checker::explore(&space, [goal.tiles().to_vec()], 30_000).unwrap();
            assert_eq!(checker.shortcuts(), Ok(()));
            for (name, measure) in MEASURES {
                let verdict =
                    checker.admissible(&estimate(&goal, measure, name == "linear-conflict"));
                assert_eq!(
                    verdict.is_ok(),
                    !moves.has_diagonals() || ["zero", "chessboard"].contains(&name),
                    "{name}"
                );
            }
        }
    }
}
