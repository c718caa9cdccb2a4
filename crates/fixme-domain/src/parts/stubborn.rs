//! Stubborn sets: a few moves of which one can come first, whatever else must happen.

use super::edges::{Edges, by_direction, out_of};
use crate::balls::cells_in;

/// The fewest untried moves in any *zone*. A zone grows from a cell that must change: a full cell
/// brings in the cells that its ball may go to, and an empty one those that a ball may come from.
///
/// Every solution touches the zone. Its first move to do so has both ends inside, and nothing has
/// touched those before. So that move is legal now, and can be made first at no cost.
///
/// `leaving` are the usable moves of the balls where they stand, and `usable` all usable moves.
#[inline]
pub(super) fn smallest_set(
    edges: &Edges,
    full: u32,
    wrong: u32,
    leaving: u128,
    usable: u128,
    failed: u128,
) -> u128 {
    let untried = leaving & edges.entering(!full) & !failed;
    if untried == 0 {
        return 0;
    }
    let (leaving, usable) = (by_direction(leaving), by_direction(usable));
    let reaches =
        [0, 1, 2, 3].map(|way| leaving[way] | edges.shifted(usable[way ^ 2], way ^ 2) & !full);
    let widen =
        |zone: u32| (0..4).fold(zone, |wider, way| wider | edges.shifted(zone & reaches[way], way));

    let (mut smallest, mut size, mut earlier_seeds) = (untried, untried.count_ones(), 0);
    for seed in cells_in(wrong) {
        let mut zone = 1 << seed;
        // A zone that takes in an earlier seed takes in that seed's whole zone, and is no smaller.
        while zone & earlier_seeds == 0 {
            let wider = widen(zone);
            if wider == zone {
                let inside = untried & out_of(zone);
                if inside == 0 {
                    return 0;
                }
                if inside.count_ones() < size {
                    (smallest, size) = (inside, inside.count_ones());
                }
                break;
            }
            zone = wider;
        }
        earlier_seeds |= 1 << seed;
    }
    smallest
}
