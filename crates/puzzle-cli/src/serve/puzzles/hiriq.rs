//! HiRiQ on the page.

use super::{Description, Instance, Kind, Opened, Refusal, Setup, each_letter, fault_in, scramble};
use crate::hiriq::Cross;
use hiriq_domain::{Board, HiRiQ, ParseError};
use search_core::SearchSpace;

/// The side of the square around the cross.
const SIDE: usize = 7;
/// Few enough that the board is solved without the table of distances.
const SHUFFLE_MOVES: usize = 8;

pub fn read(setup: &Setup) -> Result<Instance, Refusal> {
    let board: Board = setup.start.parse().map_err(fault_in("start"))?;
    let obstacle = if HiRiQ.actions(&board).next().is_none() {
        "no run of three has ends that differ, so no move can be made"
    } else {
        "moves never leave one of 16 classes of boards, and this one is not in the goal's"
    };
    let description = Description {
        rows: SIDE,
        columns: SIDE,
        start: each_letter(&board.letters()),
        goal: each_letter(&Board::GOAL.letters()),
        unsolvable: (!board.is_solvable()).then(|| obstacle.into()),
        ..Description::default()
    };
    Ok(Instance { problem: Box::new(Cross(board)), description })
}

pub fn shuffle() -> Setup {
    setup_of(scramble(&HiRiQ, &Board::GOAL, SHUFFLE_MOVES))
}

pub fn open(text: &str) -> Result<Opened, ParseError> {
    Ok(Opened { setup: setup_of(text.parse()?), algorithm: None })
}

fn setup_of(board: Board) -> Setup {
    let rows: Vec<_> = board.to_string().lines().map(|row| row.replace(' ', "")).collect();
    Setup { puzzle: Kind::HiRiQ, start: rows.join(" "), ..Setup::default() }
}
