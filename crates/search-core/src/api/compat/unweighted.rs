//! One path where steps have no costs.

use super::plain::{solution, unless_refused};
use super::reach::Preorder;
use super::seen::Seen;
use super::starts::NodeRefs;
use crate::Query;
use crate::frontier::NodeId;
use std::hash::Hash;

/// A path with the fewest steps from `start` to a node for which `success` is true, both included.
/// `start` is a `&N`, or several as [`NodeRefs`].
#[must_use]
#[track_caller]
pub fn bfs<'a, N, S, FN, IN, FS>(start: S, successors: FN, success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let starts = start.into();
    let query = Query::unweighted(starts.first?.clone(), successors)
        .also_from(starts.others.into_iter().cloned());
    solution(unless_refused(query.untimed().goal(success).bfs())?).map(|(path, _)| path)
}

/// A path with the fewest steps, and at least one, from a start to a start.
#[must_use]
#[track_caller]
pub fn bfs_loop<'a, N, S, FN, IN>(start: S, successors: FN) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    S: Into<NodeRefs<'a, N>>,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let starts = start.into();
    // BFS tests each start once, and after that only successors.
    let mut untested_starts = 0..starts.len();
    bfs(starts.clone(), successors, |node| {
        untested_starts.next().is_none() && starts.contains(node)
    })
}

/// Like [`bfs`], from both ends. `predecessors_fn` lists the nodes that lead to a node.
#[must_use]
#[track_caller]
pub fn bfs_bidirectional<'a, N, S, E, FNS, FNP, IN>(
    start: S,
    end: E,
    mut successors_fn: FNS,
    mut predecessors_fn: FNP,
) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone + 'a,
    E: Into<NodeRefs<'a, N>>,
    S: Into<NodeRefs<'a, N>>,
    FNS: FnMut(&N) -> IN,
    FNP: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
{
    let (mut ahead, mut behind) = (End::new(start.into()), End::new(end.into()));
    let mut meeting = (0..ahead.seen.len())
        .find_map(|node| Some((node, behind.seen.find(ahead.seen.get(node))?)));
    while meeting.is_none() && ahead.waiting() > 0 && behind.waiting() > 0 {
        meeting = if ahead.waiting() <= behind.waiting() {
            ahead.expand_layer(&mut successors_fn, &behind)
        } else {
            behind.expand_layer(&mut predecessors_fn, &ahead).map(|(own, other)| (other, own))
        };
    }
    let (first_half, second_half) =
        meeting.map(|(own, other)| (ahead.path_to(own), behind.path_to(other)))?;
    Some(first_half.into_iter().chain(second_half.into_iter().rev().skip(1)).collect())
}

/// One of the two breadth-first searches of [`bfs_bidirectional`].
struct End<N> {
    seen: Seen<N>,
    parents: Vec<Option<NodeId>>,
    expanded: NodeId,
}

impl<N: Eq + Hash + Clone> End<N> {
    fn new(starts: NodeRefs<N>) -> Self {
        let mut seen = Seen::new();
        let parents =
            starts.into_iter().map(|start| seen.insert(start.clone())).map(|_| None).collect();
        Self { seen, parents, expanded: 0 }
    }

    fn waiting(&self) -> NodeId {
        self.seen.len() - self.expanded
    }

    /// Stops at the first node that the other end has seen, and returns its number at each.
    fn expand_layer<I: IntoIterator<Item = N>>(
        &mut self,
        mut successors: impl FnMut(&N) -> I,
        other: &Self,
    ) -> Option<(NodeId, NodeId)> {
        for parent in std::mem::replace(&mut self.expanded, self.seen.len())..self.seen.len() {
            for node in successors(self.seen.get(parent)) {
                if let (node, true) = self.seen.insert(node) {
                    self.parents.push(Some(parent));
                    if let Some(met) = other.seen.find(self.seen.get(node)) {
                        return Some((node, met));
                    }
                }
            }
        }
        None
    }

    fn path_to(&self, node: NodeId) -> Vec<N> {
        self.seen.path_to(node, |node| self.parents[node])
    }
}

/// Some path from `start` to a node for which `success` is true: the first that a recursion over
/// `successors` finds if it visits no node twice.
#[must_use]
#[track_caller]
pub fn dfs<N, FN, IN, FS>(start: N, mut successors: FN, mut success: FS) -> Option<Vec<N>>
where
    N: Eq + Hash + Clone,
    FN: FnMut(&N) -> IN,
    IN: IntoIterator<Item = N>,
    FS: FnMut(&N) -> bool,
{
    let (mut walk, mut path) = (Preorder::new(start), Vec::new());
    loop {
        let (node, depth) = walk.pop()?;
        path.truncate(depth);
        path.push(node);
        if success(walk.seen.get(node)) {
            return Some(path.into_iter().map(|node| walk.seen.get(node).clone()).collect());
        }
        walk.push(successors(walk.seen.get(node)), depth + 1);
    }
}
