//! The steps of all cheapest paths, and the walk that lists those paths.

use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};

const UNNUMBERED: u32 = u32::MAX;

/// The steps between the states, which are numbered with the goals first.
#[derive(Clone, Debug)]
pub(super) struct Network {
    pub goal_count: u32,
    pub is_start: Vec<bool>,
    /// The parents of state `i` are `parents[first_parent[i]..first_parent[i + 1]]`.
    first_parent: Vec<usize>,
    parents: Vec<u32>,
}

impl Network {
    /// The part of a search's graph from which `goals` are reached, and its nodes in their new order.
    /// `parents_of` adds a node's parents to a list, and says whether it is a start.
    pub fn leading_to(
        goals: &[NodeId],
        node_count: u32,
        parents_of: &dyn Fn(NodeId, &mut Vec<NodeId>) -> bool,
        budget: &mut Budget,
    ) -> Result<(Vec<NodeId>, Self), OutOfMemory> {
        let (mut numbers, mut nodes) =
            (budget.filled(node_count as usize, UNNUMBERED)?, Vec::new());
        let mut number_of = |node: NodeId, nodes: &mut Vec<NodeId>, budget: &mut Budget| {
            if numbers[node as usize] == UNNUMBERED {
                numbers[node as usize] = nodes.len() as u32;
                budget.push(nodes, node)?;
            }
            Ok(numbers[node as usize])
        };
        for &goal in goals {
            number_of(goal, &mut nodes, budget)?;
        }
        let (is_start, first_parent, parents) = (Vec::new(), vec![0], Vec::new());
        let mut network = Self { goal_count: nodes.len() as u32, is_start, first_parent, parents };
        let mut parents = Vec::new();
        while let Some(&node) = nodes.get(network.len()) {
            budget.push(&mut network.is_start, parents_of(node, &mut parents))?;
            parents.sort_unstable();
            parents.dedup();
            for parent in parents.drain(..).filter(|&parent| parent != node) {
                let number = number_of(parent, &mut nodes, budget)?;
                budget.push(&mut network.parents, number)?;
            }
            budget.push(&mut network.first_parent, network.parents.len())?;
        }
        Ok((nodes, network))
    }

    pub fn len(&self) -> usize {
        self.is_start.len()
    }

    pub fn parents_of(&self, state: u32) -> &[u32] {
        &self.parents[self.first_parent[state as usize]..self.first_parent[state as usize + 1]]
    }
}

/// A depth-first walk from the goals back to the starts.
///
/// A state from which every way to a start crosses the branch stays blocked until the branch is given
/// up above it. So free cycles are not tried again and again, and each next path takes polynomial time.
#[derive(Clone, Debug, Default)]
pub(super) struct Cursor {
    next_goal: u32,
    branch: Vec<Fork>,
    /// So many states at the beginning of the branch have led to a start.
    fruitful: usize,
    /// The states of the branch and the dead ends, in the order in which they were reached.
    blocked: Vec<u32>,
    is_blocked: Vec<bool>,
}

#[derive(Clone, Debug)]
struct Fork {
    state: u32,
    parents_tried: usize,
    /// Its place among the blocked states.
    place: usize,
}

impl Cursor {
    /// The next path, from its start to its goal.
    pub fn next(&mut self, network: &Network) -> Option<impl Iterator<Item = u32>> {
        self.is_blocked.resize(network.len(), false);
        loop {
            let state = if let Some(last) = self.branch.last_mut() {
                let Some(&parent) = network.parents_of(last.state).get(last.parents_tried) else {
                    self.back_up();
                    continue;
                };
                last.parents_tried += 1;
                parent
            } else {
                self.next_goal =
                    Some(self.next_goal + 1).filter(|&next| next <= network.goal_count)?;
                self.next_goal - 1
            };
            if !std::mem::replace(&mut self.is_blocked[state as usize], true) {
                self.branch.push(Fork { state, parents_tried: 0, place: self.blocked.len() });
                self.blocked.push(state);
                if network.is_start[state as usize] {
                    self.fruitful = self.branch.len();
                    return Some(self.branch.iter().rev().map(|fork| fork.state));
                }
            }
        }
    }

    fn back_up(&mut self) {
        if let Some(Fork { place, .. }) = self.branch.pop()
            && self.fruitful > self.branch.len()
        {
            self.fruitful = self.branch.len();
            self.blocked.drain(place..).for_each(|state| self.is_blocked[state as usize] = false);
        }
    }
}
