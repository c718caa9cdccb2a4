//! The moves, for the search.

use crate::Board;
use crate::cross::CROSS;
use search_core::SearchSpace;
use std::hash::Hash;

/// Flips a straight run of three pixels whose ends differ: a jump, or a jump undone. It costs 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(u8);

impl Move {
    /// The run's number, from 0 to 37.
    #[inline]
    pub fn number(self) -> usize {
        self.0.into()
    }

    /// The run's pixels, in reading order.
    pub fn pixels(self) -> [usize; 3] {
        CROSS.runs[usize::from(self.0)].map(usize::from)
    }

    /// The move as it is written when it is made on `before`: the two ends with the middle pixel's
    /// colour between them, the end of that colour first, as in `18W16`.
    pub fn notation(self, before: Board) -> String {
        let [first, middle, last] = self.pixels();
        let is_reversed = before.is_white(first) != before.is_white(middle);
        let (first, last) = if is_reversed { (last, first) } else { (first, last) };
        format!("{first}{}{last}", before.letter(middle))
    }
}

#[inline]
fn moves(board: Board, previous: Option<&Move>) -> impl Iterator<Item = Move> + use<> {
    let mut runs = CROSS.legal_runs.of(board.0) & !previous.map_or(0, |undo| 1 << undo.0);
    std::iter::from_fn(move || {
        let run = (runs != 0).then(|| Move(runs.trailing_zeros() as u8));
        runs &= runs.wrapping_sub(1);
        run
    })
}

/// The [`SearchSpace`] of all boards, with [`Board::GOAL`] as its goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct HiRiQ;

/// [`HiRiQ`], in which a board's rotations and reflections count as duplicates of it. A search from
/// the goal then stores an eighth of the boards. Its heuristic must treat all eight alike.
#[derive(Clone, Copy, Debug, Default)]
pub struct UpToSymmetry;

macro_rules! search_space {
    ($space:ty, |$board:ident| $key:expr) => {
        impl SearchSpace for $space {
            type State = Board;
            type Action = Move;
            type Cost = u32;

            #[inline]
            fn actions(&self, board: &Board) -> impl Iterator<Item = Move> {
                moves(*board, None)
            }

            #[inline]
            fn apply(&self, board: &mut Board, step: Move) -> u32 {
                board.0 ^= CROSS.run_masks[usize::from(step.0)];
                1
            }

            #[inline]
            fn is_goal(&self, board: &Board) -> bool {
                *board == Board::GOAL
            }

            #[inline]
            fn undoes(&self, previous: &Move, step: &Move) -> bool {
                previous == step
            }

            #[inline]
            fn detached_actions<'a>(
                &'a self,
                board: &Board,
                previous: Option<&Move>,
            ) -> impl Iterator<Item = Move> + use<'a> {
                moves(*board, previous)
            }

            #[inline]
            fn key<'s>(&self, $board: &'s Board) -> impl Eq + Hash + use<'s> {
                $key
            }

            fn least_action_cost(&self) -> u32 {
                1
            }
        }
    };
}

search_space!(HiRiQ, |board| board.0);
search_space!(UpToSymmetry, |board| {
    CROSS.symmetries.iter().fold(board.0, |least, symmetry| least.min(symmetry.of(board.0)))
});
