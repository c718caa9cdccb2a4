//! Some states of a space, to test a promise on.

use super::Total;
use crate::space::hash::hash_key;
use crate::{Error, SearchSpace};
use indexmap::IndexSet;

/// The lengths of the random walks double up to 2 to this power, and then begin again.
const LONGEST_WALK_BITS: u64 = 10;

/// About `count` states: first those nearest to `starts`, and as many along random walks from there.
pub(crate) fn sample<S: SearchSpace>(
    space: &S,
    starts: impl IntoIterator<Item = S::State>,
    count: usize,
    seed: u64,
) -> Result<IndexSet<S::State>, Error> {
    let mut states: IndexSet<_> = starts.into_iter().collect();
    add_nearest(space, &mut states, count / 2)?;
    if states.len() < count / 2 {
        // These are all.
        return Ok(states);
    }
    let mut draws = 0u64;
    let mut random_below = |bound: usize| {
        draws += 1;
        (hash_key(&hash_key(&(seed, draws))) % bound as u64) as usize
    };
    // Walks may keep to known states, so their steps are limited too.
    let mut steps_left = count.saturating_mul(8);
    for walk in 0.. {
        if states.is_empty() || states.len() >= count || steps_left == 0 {
            break;
        }
        let mut state = states[random_below(states.len())].clone();
        for _ in 0..steps_left.min(count - states.len()).min(2 << (walk % LONGEST_WALK_BITS)) {
            steps_left -= 1;
            let mut children = steps(space, &state)?;
            if children.is_empty() {
                break;
            }
            state = children.swap_remove(random_below(children.len())).0;
            states.insert(state.clone());
        }
    }
    Ok(states)
}

/// Adds successors breadth first, until there are no more or `states` holds at least `count`.
pub(crate) fn add_nearest<S: SearchSpace>(
    space: &S,
    states: &mut IndexSet<S::State>,
    count: usize,
) -> Result<(), Error> {
    let mut next = 0;
    while next < states.len() && states.len() < count {
        states.extend(steps(space, &states[next])?.into_iter().map(|(child, _)| child));
        next += 1;
    }
    Ok(())
}

/// The successors of `state` that no wall bars, with their costs.
pub(crate) fn steps<S: SearchSpace>(
    space: &S,
    state: &S::State,
) -> Result<Vec<(S::State, S::Cost)>, Error> {
    let mut steps = Vec::new();
    for action in space.actions(state) {
        let mut child = state.clone();
        let cost = space.apply(&mut child, action);
        steps.extend(Total::ZERO.plus(cost)?.map(|_| (child, cost)));
    }
    Ok(steps)
}
