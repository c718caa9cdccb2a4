//! The geometry of the cross, as tables. Each is a linear map of the board's bits.

use std::sync::LazyLock;

pub(crate) const PIXELS: usize = 33;
pub(crate) const RUN_COUNT: usize = 38;

/// A map under which the XOR of two inputs gives the XOR of their images, in five look-ups.
pub(crate) struct LinearMap([[u64; 128]; 5]);

impl LinearMap {
    /// The map that sends bit `i` to `image(i)`, for each `i` below `bits`.
    pub fn new(bits: usize, image: impl Fn(usize) -> u64) -> Self {
        let mut tables = [[0; 128]; 5];
        for bit in 0..bits {
            let (table, place, image) = (&mut tables[bit / 7], 1 << (bit % 7), image(bit));
            (0..place).for_each(|below| table[place | below] = table[below] ^ image);
        }
        Self(tables)
    }

    #[inline]
    pub fn of(&self, bits: u64) -> u64 {
        (0..5).fold(0, |image, part| image ^ self.0[part][(bits >> (7 * part)) as usize % 128])
    }
}

/// Each pixel's row and column.
pub(crate) fn places() -> impl Iterator<Item = (usize, usize)> + Clone {
    let square = (0..7).flat_map(|row| (0..7).map(move |column| (row, column)));
    square.filter(|(row, column)| (2..5).contains(row) || (2..5).contains(column))
}

pub(crate) fn pixel_at(place: (usize, usize)) -> Option<usize> {
    places().position(|known| known == place)
}

pub(crate) struct Cross {
    /// The straight runs of three pixels, in reading order.
    pub runs: [[u8; 3]; RUN_COUNT],
    pub run_masks: [u64; RUN_COUNT],
    /// A bit for each run whose ends differ.
    pub legal_runs: LinearMap,
    /// The board after each rotation and reflection but the identity.
    pub symmetries: [LinearMap; 7],
}

pub(crate) static CROSS: LazyLock<Cross> = LazyLock::new(|| {
    let places: Vec<_> = places().collect();
    let runs_from = |&(row, column): &(usize, usize)| {
        [(0, 1), (1, 0)].into_iter().filter_map(move |(down, right): (usize, usize)| {
            let pixel =
                |step: usize| Some(pixel_at((row + step * down, column + step * right))? as u8);
            Some([pixel(0)?, pixel(1)?, pixel(2)?])
        })
    };
    let runs: Vec<_> = places.iter().flat_map(runs_from).collect();
    let ends_at = |pixel: usize| {
        let ending =
            runs.iter().zip(0..).filter(|(run, _)| [run[0], run[2]].contains(&(pixel as u8)));
        ending.map(|(_, number)| 1 << number).sum()
    };
    let symmetry = |number: usize| {
        LinearMap::new(PIXELS, |pixel| {
            let (row, column) = places[pixel];
            let flip = |index, bit: usize| if number & bit == 0 { index } else { 6 - index };
            let (row, column) = (flip(row, 1), flip(column, 2));
            pixel_at(if number & 4 == 0 { (row, column) } else { (column, row) })
                .map_or(0, |image| 1 << image)
        })
    };
    Cross {
        runs: std::array::from_fn(|number| runs[number]),
        run_masks: std::array::from_fn(|number| runs[number].iter().map(|pixel| 1 << pixel).sum()),
        legal_runs: LinearMap::new(PIXELS, ends_at),
        symmetries: std::array::from_fn(|index| symmetry(index + 1)),
    }
});

/// Colour the pixels by (row + column) mod 3, and again by (row - column) mod 3. A run has one
/// pixel of each colour, so a move flips the parity of all three counts, and keeps their
/// differences: two bits for each colouring.
pub(crate) fn class_of(pixels: u64) -> u8 {
    let whites = places().zip(0..).filter(|(_, pixel)| pixels >> pixel & 1 == 1);
    whites.fold(0, |class, ((row, column), _)| {
        class ^ ((row + column) % 3 + 1) as u8 ^ (((row + 6 - column) % 3 + 1) as u8) << 2
    })
}
