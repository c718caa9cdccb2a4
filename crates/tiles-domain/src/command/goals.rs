//! The three usual goals.

use crate::{Board, Direction, Puzzle, Shape};

pub(super) const NAMES: [&str; 3] = ["blank-first", "blank-last", "spiral"];

/// The goal of one of the [`NAMES`].
pub(super) fn named(name: &str, shape: Shape) -> Board {
    let cells: Vec<usize> = match name {
        "blank-last" => (0..shape.cells()).collect(),
        "spiral" => spiral(shape),
        _ => return Board::ordered(shape),
    };
    let mut tiles = vec![0; shape.cells()];
    for (&cell, tile) in cells.iter().zip(1..shape.cells()) {
        tiles[cell] = tile as u8;
    }
    Board::new(shape, tiles).expect("each cell is visited once")
}

/// The cells clockwise from the top left.
fn spiral(shape: Shape) -> Vec<usize> {
    use Direction::{Down, Left, Right, Up};
    let (mut cells, mut cell) = (vec![0], 0);
    for way in [Right, Down, Left, Up].into_iter().cycle().take(shape.cells()) {
        while let Some(next) = way.step(shape, cell).filter(|next| !cells.contains(next)) {
            cells.push(next);
            cell = next;
        }
    }
    cells
}

fn manhattan(puzzle: &Puzzle) -> usize {
    let (cells, homes) = (puzzle.start().cells_by_tile(), puzzle.goal().cells_by_tile());
    let gaps = cells.iter().zip(homes).skip(1).map(|(&cell, home)| puzzle.shape().gap(cell, home));
    gaps.map(|(rows, columns)| rows + columns).sum()
}

/// The same start with each usual goal, the nearest first.
fn alternatives(puzzle: &Puzzle) -> Vec<(&'static str, Puzzle)> {
    let towards = |name| {
        let goal = named(name, puzzle.shape());
        Some((name, Puzzle::new(puzzle.start().clone(), goal, puzzle.moves().clone()).ok()?))
    };
    let mut all: Vec<_> = NAMES.into_iter().filter_map(towards).collect();
    all.sort_by_key(|(_, other)| manhattan(other));
    all
}

pub(super) fn reachable(puzzle: &Puzzle) -> Vec<&'static str> {
    alternatives(puzzle).iter().filter(|it| it.1.is_solvable()).map(|it| it.0).collect()
}

/// For a puzzle with the default goal, the others that may have been meant.
pub(super) fn hint(puzzle: &Puzzle, subject: &str) -> Option<String> {
    let verdict = match reachable(puzzle).join(" or --goal ") {
        _ if puzzle.is_solvable() => None,
        none if none.is_empty() => {
            Some("cannot reach it, nor --goal blank-last or --goal spiral".to_owned())
        }
        names => Some(format!("cannot reach it, but can reach --goal {names}")),
    };
    let nearest =
        alternatives(puzzle).into_iter().find(|it| 2 * manhattan(&it.1) < manhattan(puzzle));
    let nearest = nearest.map(|(name, _)| format!("is far nearer to --goal {name}"));
    let findings: Vec<_> = verdict.into_iter().chain(nearest).collect();
    let findings = Some(findings.join(", and ")).filter(|findings| !findings.is_empty())?;
    Some(format!("the default goal is 0,1,2,...; {subject} {findings}"))
}
