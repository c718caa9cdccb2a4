//! The cheapest matching of balls to goal cells.

use crate::grid::MAX_CELLS;

/// The least total of `cost(ball, target)` over all ways to pair `count` balls with as many targets.
///
/// This is the Hungarian method: each ball in turn joins along a shortest augmenting path, and the
/// prices keep all reduced costs at zero or more.
pub(crate) fn cheapest_matching(count: usize, cost: impl Fn(usize, usize) -> i32) -> i32 {
    // Target number `count` is a stand-in that holds the joining ball.
    let mut holder = [None::<usize>; MAX_CELLS + 1];
    let (mut ball_price, mut target_price) = ([0; MAX_CELLS], [0; MAX_CELLS + 1]);
    for joining in 0..count {
        holder[count] = Some(joining);
        let (mut gap, mut reached_from) = ([i32::MAX; MAX_CELLS], [count; MAX_CELLS]);
        let (mut target, mut settled) = (count, 0u32);
        while let Some(ball) = holder[target] {
            settled |= 1 << target;
            let mut nearest = (i32::MAX, count);
            for other in (0..count).filter(|other| settled >> other & 1 == 0) {
                let reduced = cost(ball, other) - ball_price[ball] - target_price[other];
                if reduced < gap[other] {
                    (gap[other], reached_from[other]) = (reduced, target);
                }
                nearest = nearest.min((gap[other], other));
            }
            for other in 0..=count {
                if let Some(ball) = holder[other].filter(|_| settled >> other & 1 == 1) {
                    ball_price[ball] += nearest.0;
                    target_price[other] -= nearest.0;
                } else {
                    gap[other] -= nearest.0;
                }
            }
            target = nearest.1;
        }
        while target != count {
            holder[target] = holder[reached_from[target]];
            target = reached_from[target];
        }
    }
    -target_price[count]
}
