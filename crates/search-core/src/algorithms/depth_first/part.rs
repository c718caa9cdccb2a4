//! One of several disjoint parts of a depth-first search.

use crate::SearchSpace;
use crate::run::successor;
use indexmap::IndexSet;

/// The states at the cut for each part. Their subtrees differ so much that it takes many to even out.
const STATES_PER_PART: usize = 1024;
/// The cut is no wider and no deeper than about this.
const MOST_STATES: usize = 1 << 18;
const MOST_DEPTH: u64 = 64;

/// The paths from a start whose state at a certain depth is among this part's.
///
/// The states at that depth are dealt out in the order of the actions, so the cut depends on neither
/// hashes nor heuristics. A solution that ends above the cut is in every part. **The outcome of a
/// search within a part speaks of that part alone.**
pub struct Part<State> {
    pub(super) depth: u64,
    pub(super) holds: Box<dyn Fn(&State) -> bool + Send + Sync>,
}

impl<State: Clone + Eq + std::hash::Hash + Send + Sync + 'static> Part<State> {
    /// Part `index`, counted from 0, of `count`.
    pub fn new<S: SearchSpace<State = State>>(
        space: &S,
        start: &State,
        (index, count): (usize, usize),
    ) -> Self {
        let wanted = count.saturating_mul(STATES_PER_PART).min(MOST_STATES);
        let (mut layer, mut depth) = (IndexSet::from([start.clone()]), 0);
        while layer.len() < wanted && depth < MOST_DEPTH {
            let mut next = IndexSet::new();
            for state in &layer {
                next.extend(space.actions(state).map(|action| successor(space, state, action).0));
            }
            if next.len() > 4 * MOST_STATES && depth > 0 {
                break;
            }
            (layer, depth) = (next, depth + 1);
        }
        // Siblings differ by a rule, so plain turns could give one part all the promising ones.
        let owner = |place: usize| (place + place / count.max(1) * 7919) % count.max(1);
        let ours = layer.into_iter().enumerate().filter(|&(place, _)| owner(place) == index);
        let ours: IndexSet<_> = ours.map(|(_, state)| state).collect();
        Self { depth, holds: Box::new(move |state| ours.contains(state)) }
    }
}

impl<State> std::fmt::Debug for Part<State> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Part").field("depth", &self.depth).finish_non_exhaustive()
    }
}
