//! All cheapest paths as one structure.

use crate::frontier::NodeId;
use crate::memory::{Budget, OutOfMemory};
use std::iter::FusedIterator;

const UNNUMBERED: u32 = u32::MAX;

/// The answer of [`Query::all_cheapest`](crate::Query::all_cheapest). It holds each state once,
/// however many paths there are.
///
/// A path here is a sequence of states that ends at its first goal, so two actions between the same
/// states make one path. [`replay`](crate::engine::replay) finds a path's actions. Of the states
/// that share a [key](crate::SearchSpace::key), one stands for all.
#[derive(Clone, Debug)]
pub struct CheapestPaths<State, Cost> {
    paths: PathSet<State>,
    cost: Cost,
}

#[derive(Clone, Debug)]
struct PathSet<State> {
    states: Vec<State>,
    network: Network,
}

/// The steps between the states, which are numbered with the goals first.
#[derive(Clone, Debug)]
pub(super) struct Network {
    goal_count: u32,
    is_start: Vec<bool>,
    /// The parents of state `i` are `parents[first_parent[i]..first_parent[i + 1]]`.
    first_parent: Vec<usize>,
    parents: Vec<u32>,
}

impl Network {
    /// The part of a search's graph from which `goals` are reached, and its nodes in their new order.
    /// `ties` are the steps, as a node and a parent, beside each node's own from `parent`.
    pub fn leading_to(
        goals: &[NodeId],
        node_count: u32,
        parent: &dyn Fn(NodeId) -> Option<NodeId>,
        mut ties: Vec<(NodeId, NodeId)>,
        budget: &mut Budget,
    ) -> Result<(Vec<NodeId>, Self), OutOfMemory> {
        ties.sort_unstable();
        ties.dedup();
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
        while let Some(&node) = nodes.get(network.is_start.len()) {
            let own = parent(node);
            let tied = ties[ties.partition_point(|tie| tie.0 < node)..]
                .iter()
                .take_while(|tie| tie.0 == node);
            // A start that was given twice is tied with itself, from no node.
            let others = tied
                .map(|tie| tie.1)
                .filter(|&other| other != node && other < node_count && Some(other) != own);
            for parent in own.into_iter().chain(others) {
                let number = number_of(parent, &mut nodes, budget)?;
                budget.push(&mut network.parents, number)?;
            }
            budget.push(&mut network.is_start, own.is_none())?;
            budget.push(&mut network.first_parent, network.parents.len())?;
        }
        Ok((nodes, network))
    }

    fn parents_of(&self, state: u32) -> &[u32] {
        &self.parents[self.first_parent[state as usize]..self.first_parent[state as usize + 1]]
    }

    /// All states, each before its parents; `None` if there is a cycle.
    fn children_first(&self) -> Option<Vec<u32>> {
        let mut children = vec![0u32; self.is_start.len()];
        self.parents.iter().for_each(|&parent| children[parent as usize] += 1);
        let mut order: Vec<_> =
            (0..self.goal_count).filter(|&goal| children[goal as usize] == 0).collect();
        for index in 0..children.len() {
            for &parent in self.parents_of(*order.get(index)?) {
                children[parent as usize] -= 1;
                order.extend((children[parent as usize] == 0).then_some(parent));
            }
        }
        Some(order)
    }

    fn count(&self) -> Option<u128> {
        let mut ways_on: Vec<_> = (0..self.is_start.len())
            .map(|state| u128::from(state < self.goal_count as usize))
            .collect();
        let mut total = 0u128;
        for state in self.children_first()? {
            let ways = ways_on[state as usize];
            total = total.checked_add(if self.is_start[state as usize] { ways } else { 0 })?;
            for &parent in self.parents_of(state) {
                ways_on[parent as usize] = ways_on[parent as usize].checked_add(ways)?;
            }
        }
        Some(total)
    }
}

impl<State: Clone, Cost: Copy> CheapestPaths<State, Cost> {
    pub(super) fn new(states: Vec<State>, network: Network, cost: Cost) -> Self {
        Self { paths: PathSet { states, network }, cost }
    }

    /// The cost of each path.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The number of paths, without listing them. It is `None` if that is more than a `u128` holds,
    /// or if there is a [free cycle](Self::has_free_cycle).
    pub fn count(&self) -> Option<u128> {
        self.paths.network.count()
    }

    /// Whether a path can go round a cycle of two or more states at no cost, which makes them
    /// endlessly many. [`iter`](Self::iter) then lists those without a loop, and
    /// [`states`](Self::states) has the cycle's states too.
    pub fn has_free_cycle(&self) -> bool {
        self.paths.network.children_first().is_none()
    }

    /// Each state that lies on a path, once.
    pub fn states(&self) -> &[State] {
        &self.paths.states
    }

    /// The paths, each from its start to its goal, made one at a time.
    pub fn iter(&self) -> impl FusedIterator<Item = Vec<State>> + Clone {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || cursor.next_path(&self.paths)).fuse()
    }
}

impl<State: Clone, Cost> IntoIterator for CheapestPaths<State, Cost> {
    type Item = Vec<State>;
    type IntoIter = Paths<State>;

    fn into_iter(self) -> Paths<State> {
        Paths { paths: self.paths, cursor: Cursor::default() }
    }
}

/// The iterator that owns its [`CheapestPaths`].
#[derive(Clone, Debug)]
pub struct Paths<State> {
    paths: PathSet<State>,
    cursor: Cursor,
}

impl<State: Clone> Iterator for Paths<State> {
    type Item = Vec<State>;

    fn next(&mut self) -> Option<Vec<State>> {
        self.cursor.next_path(&self.paths)
    }
}

impl<State: Clone> FusedIterator for Paths<State> {}

/// A depth-first walk from the goals back to the starts.
#[derive(Clone, Debug, Default)]
struct Cursor {
    next_goal: u32,
    /// Each state, with the number of its parents that have been tried.
    branch: Vec<(u32, usize)>,
    is_on_branch: Vec<bool>,
}

impl Cursor {
    fn next_path<State: Clone>(&mut self, paths: &PathSet<State>) -> Option<Vec<State>> {
        let state_of = |&(state, _): &(u32, usize)| paths.states[state as usize].clone();
        self.advance(&paths.network).then(|| self.branch.iter().rev().map(state_of).collect())
    }

    /// Goes on until the branch ends in a start.
    fn advance(&mut self, network: &Network) -> bool {
        self.is_on_branch.resize(network.is_start.len(), false);
        loop {
            let state = if let Some((last, tried)) = self.branch.last_mut() {
                let Some(&parent) = network.parents_of(*last).get(*tried) else {
                    self.is_on_branch[*last as usize] = false;
                    self.branch.pop();
                    continue;
                };
                *tried += 1;
                parent
            } else if self.next_goal < network.goal_count {
                self.next_goal += 1;
                self.next_goal - 1
            } else {
                return false;
            };
            if !std::mem::replace(&mut self.is_on_branch[state as usize], true) {
                self.branch.push((state, 0));
                if network.is_start[state as usize] {
                    return true;
                }
            }
        }
    }
}
