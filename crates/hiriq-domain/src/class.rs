//! The 16 classes that moves never leave, and the ranks of the 2^29 boards in the goal's class.
//!
//! A rank is pixels 0 to 27, and on top the parity of the white pixels; with the class, those fix
//! the last five pixels. Every move flips that parity, so each layer of a breadth-first search lies
//! in one half of the ranks. The rank is linear, so a move XORs it with a constant, and 64 boards
//! can take one move in a few word operations.

use crate::cross::{CROSS, LinearMap, RUN_COUNT, class_of};
use crate::{Board, HiRiQ};
use search_core::{Rank, Unrank};
use std::sync::LazyLock;

const RANK_BITS: usize = 29;
const KEPT_PIXELS: usize = RANK_BITS - 1;
const CHUNK_WORDS: usize = 64;

fn rank_of(pixels: u64) -> u64 {
    (pixels % (1 << KEPT_PIXELS)) | (u64::from(pixels.count_ones() % 2) << KEPT_PIXELS)
}

/// From the XOR of two ranks to the XOR of their boards.
static DIFFERENCE: LazyLock<LinearMap> = LazyLock::new(|| {
    LinearMap::new(RANK_BITS, |bit| {
        let mut endings =
            (0..32).map(|last| (last << KEPT_PIXELS) | ((1 << bit) % (1 << KEPT_PIXELS)));
        let fits = |&pixels: &u64| class_of(pixels) == 0 && rank_of(pixels) == 1 << bit;
        endings.find(fits).expect("the last five pixels have independent colours")
    })
});

/// For each run, the ranks in the first chunk whose legality differs from that of rank 0. The same
/// pattern holds in every chunk.
static LEGALITY_PATTERNS: LazyLock<[[u64; CHUNK_WORDS]; RUN_COUNT]> = LazyLock::new(|| {
    let mut patterns = [[0; CHUNK_WORDS]; RUN_COUNT];
    for rank in 0..64 * CHUNK_WORDS {
        let changed = CROSS.legal_runs.of(DIFFERENCE.of(rank as u64));
        for (run, pattern) in patterns.iter_mut().enumerate() {
            pattern[rank / 64] |= (changed >> run & 1) << (rank % 64);
        }
    }
    patterns
});

/// The ranks cover the goal's class, which holds every [solvable](Board::is_solvable) board.
impl Rank for HiRiQ {
    fn rank_count(&self) -> u64 {
        1 << RANK_BITS
    }

    #[inline]
    fn rank(&self, board: &Board) -> u64 {
        rank_of(board.0)
    }
}

impl Unrank for HiRiQ {
    #[inline]
    fn unrank(&self, rank: u64) -> Board {
        Board(Board::GOAL.0 ^ DIFFERENCE.of(rank ^ rank_of(Board::GOAL.0)))
    }

    fn spread(&self, layer: &[u64], successors: &mut [u64]) -> bool {
        let flips = CROSS.run_masks.map(|mask| rank_of(mask) as usize);
        let (targets, _) = successors.as_chunks_mut::<CHUNK_WORDS>();
        for (index, chunk) in layer.as_chunks::<CHUNK_WORDS>().0.iter().enumerate() {
            if chunk.iter().fold(0, |any, word| any | word) == 0 {
                continue;
            }
            let legal_at_first =
                CROSS.legal_runs.of(self.unrank((index * 64 * CHUNK_WORDS) as u64).0);
            for (run, (&flip, pattern)) in flips.iter().zip(&*LEGALITY_PATTERNS).enumerate() {
                let inverse = (legal_at_first >> run & 1).wrapping_neg();
                let mut moving =
                    std::array::from_fn(|word| chunk[word] & (pattern[word] ^ inverse));
                move_bits(&mut moving, flip % 64);
                let target = &mut targets[index ^ (flip / 64 / CHUNK_WORDS)];
                match flip / 64 % CHUNK_WORDS {
                    // The usual case, which the compiler can vectorise.
                    0 => target.iter_mut().zip(&moving).for_each(|(to, from)| *to |= from),
                    words => (0..CHUNK_WORDS).for_each(|word| target[word ^ words] |= moving[word]),
                }
            }
        }
        true
    }
}

/// Moves bit `i` of each word to bit `i ^ flip`.
#[inline]
fn move_bits(words: &mut [u64; CHUNK_WORDS], flip: usize) {
    for width in [1, 2, 4, 8, 16, 32].into_iter().filter(|width| flip & width != 0) {
        let low_halves = u64::MAX / ((1 << width) + 1);
        for word in words.iter_mut() {
            *word = (*word & low_halves) << width | (*word >> width) & low_halves;
        }
    }
}
