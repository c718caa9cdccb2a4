//! The two searches whose nodes need not be `Clone`, and so cannot be an engine's states.

use crate::space::hash::StateHasher;
use indexmap::IndexMap;
use indexmap::map::Entry;
use std::hash::{BuildHasherDefault, Hash};

/// Like [`bfs`](super::bfs), keeping only one branch. Where many paths lead to each node, as on a
/// grid, it tries every one and may never end: use `bfs` there.
#[must_use]
pub fn iddfs<N, FN, IN, FS>(start: N, mut successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let (mut branch, mut ancestors_untried) = (vec![start], Vec::new());
    if success(&branch[0]) {
        return Some(branch);
    }
    for steps in 1.. {
        let (mut untried, mut was_cut) = (successors(&branch[0]).into_iter(), false);
        loop {
            let Some(node) = untried.next() else {
                let Some(above) = ancestors_untried.pop() else { break };
                untried = above;
                branch.pop();
                continue;
            };
            // Earlier passes have tested all that is nearer, the branch included.
            if branch.len() == steps {
                if success(&node) {
                    branch.push(node);
                    return Some(branch);
                }
                was_cut = was_cut || !branch.contains(&node);
            } else if !branch.iter().rev().any(|above| *above == node) {
                ancestors_untried
                    .push(std::mem::replace(&mut untried, successors(&node).into_iter()));
                branch.push(node);
            }
        }
        if !was_cut {
            break;
        }
    }
    None
}

/// The number of paths from `start` to a node for which `success` is true. A path ends at its first
/// such node, and a successor that is listed twice counts twice.
///
/// It panics if it meets a loop, or if the number does not fit.
#[must_use]
#[track_caller]
pub fn count_paths<T, FN, IN, FS>(start: T, mut successors: FN, mut success: FS) -> usize
where
    T: Eq + Hash,
    FN: FnMut(&T) -> IN,
    IN: IntoIterator<Item = T>,
    FS: FnMut(&T) -> bool,
{
    // A node on the branch has no count yet.
    let mut counts: IndexMap<T, Option<usize>, BuildHasherDefault<StateHasher>> =
        IndexMap::default();
    let mut branch: Vec<(usize, IN::IntoIter, usize)> = Vec::new();
    let mut next = Some(start);
    loop {
        let count = match next.map(|node| counts.entry(node)) {
            Some(Entry::Occupied(known)) => {
                known.get().expect("the graph has a loop, so its paths are endless")
            }
            Some(Entry::Vacant(new)) if success(new.key()) => 1,
            Some(Entry::Vacant(new)) => {
                branch.push((new.index(), successors(new.key()).into_iter(), 0));
                new.insert(None);
                0
            }
            None => branch.pop().map_or(0, |(index, _, count)| *counts[index].insert(count)),
        };
        let Some((_, untried, total)) = branch.last_mut() else { return count };
        *total = total.checked_add(count).expect("the number of paths does not fit in a usize");
        next = untried.next();
    }
}
