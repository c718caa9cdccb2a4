//! Rubik's cube in the fewest face turns: `cube "R U2 F'"`, or `cube --batch scrambles.txt`. With
//! `--timeout`, any cube gets a short solution and a lower bound.
//!
//! It describes the cube, says what three tables look at, and names a subgoal. The library does the rest.
use search_command::{Failure, Puzzle, Task};
use search_core::{DepthFirst, MovePruning, SearchSpace, heuristic::ByRef, table::Table};
use std::array::from_fn;

/// How far right, up and to the front of the cube's centre.
type Vector = [i8; 3];
/// Where it takes those three directions.
type Rotation = [Vector; 3];
/// For the 8 corners and then the 12 edges: which of the 24 rotations took the piece from its home
/// to where it is.
type Pieces = [u8; 20];
/// Something for each piece in each rotation.
type ByPiece<T> = [[T; 24]; 20];

const SOLVED: Pieces = [0; 20];
const STILL: Rotation = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
/// The directions of the faces U, D, F, B, L and R.
const FACES: [Vector; 6] = [[0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1], [-1, 0, 0], [1, 0, 0]];

fn dot(a: Vector, b: Vector) -> i8 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn rotate(rotation: Rotation, vector: Vector) -> Vector {
    from_fn(|axis| dot(rotation.map(|image| image[axis]), vector))
}

/// `rotation`, and then so many clockwise quarter turns around `axis`.
fn turned(rotation: Rotation, axis @ [a, b, c]: Vector, quarters: usize) -> Rotation {
    let cross = |[x, y, z]: Vector| [y * c - z * b, z * a - x * c, x * b - y * a];
    let quarter = |vector| from_fn(|i| axis[i] * dot(axis, vector) + cross(vector)[i]);
    (0..quarters).fold(rotation, |rotation, _| rotation.map(quarter))
}

#[derive(Clone)]
struct Cube {
    /// The turns that may be made.
    allowed: Vec<usize>,
    /// For each of the 18 turns, a piece's rotation after it.
    turns: [ByPiece<u8>; 18],
    /// For both ways of renaming the three axes in a circle: whose name each piece takes over, and
    /// what its rotation is then called.
    tilts: [([usize; 20], [u8; 24]); 2],
    /// Three bits at a piece's place: which way it faces, and whether it is from the middle layer.
    facings: ByPiece<u64>,
}

impl Cube {
    fn new() -> Self {
        let cells = (0..27).map(|cell| [cell / 9 - 1, cell / 3 % 3 - 1, cell % 3 - 1]);
        let with_colours = |count| cells.clone().filter(move |&cell| dot(cell, cell) == count);
        let homes: Vec<Vector> = with_colours(3).chain(with_colours(2)).collect();
        // Each of six faces can be on top, in four ways.
        let tipped = [(0, 0), (2, 1), (2, 2), (2, 3), (4, 1), (4, 3)];
        let tipped = tipped.map(|(face, quarters)| turned(STILL, FACES[face], quarters));
        let rotations: [Rotation; 24] = from_fn(|n| turned(tipped[n / 4], FACES[0], n % 4));
        let place = |cell| homes.iter().position(|&home| home == cell).expect("a piece");
        let number = |it| rotations.iter().position(|&one| one == it).expect("a rotation") as u8;

        let after = |turn: usize, home, rotation| {
            let is_turned = dot(rotate(rotation, home), FACES[turn / 3]) == 1;
            number(turned(rotation, FACES[turn / 3], if is_turned { turn % 3 + 1 } else { 0 }))
        };
        let tilt = |by: usize| {
            let shift = |vector: Vector, by| from_fn(|axis| vector[(axis + by) % 3]);
            let renamed = |old: Rotation| number(from_fn(|axis| shift(old[(axis + by) % 3], by)));
            (from_fn(|piece| place(shift(homes[piece], 3 - by))), rotations.map(renamed))
        };
        // A piece faces where its U or D colour points, or if it has none, its F or B colour.
        let facing = |home: Vector, rotation: Rotation| {
            let (colour, middle) = if home[1] == 0 { (rotation[2], 4) } else { (rotation[1], 0) };
            let bits = middle + colour[1].abs() + 2 * colour[2].abs();
            (bits as u64) << (3 * place(rotate(rotation, home)))
        };
        Self {
            allowed: (0..18).collect(),
            turns: from_fn(|turn| from_fn(|n| rotations.map(|one| after(turn, homes[n], one)))),
            tilts: [tilt(1), tilt(2)],
            facings: from_fn(|piece| rotations.map(|one| facing(homes[piece], one))),
        }
    }

    /// With only the turns that keep the [`facings`](Self::facings) of a solved cube: those of U and D,
    /// and half turns. They are enough to solve a cube that has those facings.
    fn keeping_facings(&self) -> Self {
        Self {
            allowed: (0..18).filter(|turn| turn / 3 < 2 || turn % 3 == 1).collect(),
            ..self.clone()
        }
    }

    /// For each place, which way the piece there faces.
    fn facings(&self, pieces: &Pieces) -> u64 {
        (0..20).map(|piece| self.facings[piece][usize::from(pieces[piece])]).sum()
    }

    /// The same scramble around other axes, which takes as many turns to undo.
    fn tilted(&self, tilt: usize, pieces: &Pieces) -> Pieces {
        let (names, rotations) = &self.tilts[tilt];
        names.map(|old| rotations[usize::from(pieces[old])])
    }
}

impl SearchSpace for Cube {
    type State = Pieces;
    type Action = usize; // three times the face, plus the quarter turns beyond the first
    type Cost = u32;

    fn actions(&self, _: &Pieces) -> impl Iterator<Item = usize> {
        self.allowed.iter().copied()
    }
    fn apply(&self, pieces: &mut Pieces, turn: usize) -> u32 {
        for (rotation, after) in pieces.iter_mut().zip(&self.turns[turn]) {
            *rotation = after[usize::from(*rotation)];
        }
        1
    }
    fn is_goal(&self, pieces: &Pieces) -> bool {
        *pieces == SOLVED
    }
    fn least_action_cost(&self) -> u32 {
        1
    }
}

impl Puzzle for Cube {
    const HEURISTICS: &[&str] = &["tables"];
    const PRUNES_ONLY_UNDO: bool = true; // no turn is free, and every scramble can be undone

    fn read(scramble: &str) -> Result<(Self, Pieces), Failure> {
        let (cube, mut pieces) = (Self::new(), SOLVED);
        for word in scramble.split_whitespace() {
            let Some(turn) = (0..18).find(|turn| cube.write_move(&pieces, turn) == word) else {
                let cause =
                    format!("{word:?} is no turn: expected U D F B L R, or one with 2 or '");
                return Err(Failure::bad_input(cause));
            };
            cube.apply(&mut pieces, turn);
        }
        Ok((cube, pieces))
    }
    fn write_move(&self, _: &Pieces, turn: &usize) -> String {
        ["U", "D", "F", "B", "L", "R"][turn / 3].to_owned() + ["", "2", "'"][turn % 3]
    }
    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        let (cube, second_half) = (task.puzzle, &task.puzzle.keeping_facings());
        let plans = [
            Table::plan(cube, [SOLVED], 224 << 20).projection(|pieces| cube.facings(pieces)),
            // The corners alone.
            Table::plan(cube, [SOLVED], 112 << 20)
                .projection(|all| all.first_chunk::<8>().copied()),
            Table::plan(second_half, [SOLVED], 16 << 20),
        ];
        let tilts = [0, 1].map(|tilt| move |pieces: &Pieces| cube.tilted(tilt, pieces));
        let pruning = MovePruning::learn(cube, [SOLVED], 1000)?;
        let second_pruning = MovePruning::learn(second_half, [SOLVED], 1000)?;
        let aligned = cube.facings(&SOLVED);
        let is_aligned = |pieces: &Pieces| cube.facings(pieces) == aligned;
        task.with_tables("cube v1", &plans, |task, [facings, corners, near]| {
            let rest = Table::max([near, corners.clone()]);
            let finish = |pieces| {
                DepthFirst::idastar(second_half, ByRef(&rest))
                    .pruning(&second_pruning)
                    .start(pieces)
            };
            let align = DepthFirst::idastar(cube, facings.clone()).pruning(&pruning);
            let quick = Box::new(align.start_via(*task.start, &is_aligned, finish));
            task.search_pruned(
                &Table::max([facings.with_symmetries(tilts), corners]),
                &pruning,
                Some(quick),
            )
        })
    }
}

fn main() -> std::process::ExitCode {
    search_command::main::<Cube>("cube")
}

#[cfg(test)]
#[path = "tests/cube.rs"]
mod tests;
