//! States and moves.

use crate::Colour;
use std::hash::{Hash, Hasher};

/// Where the balls are: for each colour, a word with a bit for each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Balls(pub(crate) [u32; 4]);

impl Balls {
    /// The ball in a cell. Cells are numbered from 0 in reading order.
    pub fn at(&self, cell: usize) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| cell < 32 && self.of(colour) >> cell & 1 == 1)
    }

    #[inline]
    pub(crate) fn of(&self, colour: Colour) -> u32 {
        self.0[colour as usize]
    }

    #[inline]
    pub(crate) fn occupied(&self) -> u32 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    /// The colour in a cell that holds a ball, found without a branch.
    #[inline]
    pub(crate) fn colour_in(&self, cell: u8) -> Colour {
        let [_, yellow, blue, green] = self.0;
        Colour::ALL[((yellow | green) >> cell & 1 | ((blue | green) >> cell & 1) << 1) as usize]
    }

    #[inline]
    pub(crate) fn make(&mut self, step: Move) {
        // Writing all four words spares the next read of the state a stall on a partial store.
        let cells = step.cells();
        self.0 = self.0.map(|balls| if balls & cells == 0 { balls } else { balls ^ cells });
    }
}

impl Hash for Balls {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [red, yellow, blue, green] = self.0.map(u64::from);
        hasher.write_u64(red | yellow << 32);
        hasher.write_u64(blue | green << 32);
    }
}

/// One ball's step into a neighbouring empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) colour: Colour,
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl Move {
    /// The ball's colour.
    pub fn colour(self) -> Colour {
        self.colour
    }

    /// The cell that it leaves.
    pub fn from(self) -> usize {
        self.from.into()
    }

    /// The cell that it enters.
    pub fn to(self) -> usize {
        self.to.into()
    }

    #[inline]
    pub(crate) fn cells(self) -> u32 {
        1 << self.from | 1 << self.to
    }
}

/// The numbers of the set bits, lowest first.
#[inline]
pub(crate) fn cells_in(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
