//! A part of a space, walked breadth first with no table and no pruning, and its costs to a goal.

use super::view::{Index, Move, View};
use crate::heuristic::ledger::TrueCosts;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const NO_EDGE: u32 = u32::MAX;
/// For each state, beside the state itself: the index while it grows, and the costs.
const STATE_BYTES: usize = 96;

struct Edge {
    from: u32,
    /// The edge before it into the same state.
    earlier: u32,
    cost: f64,
}

#[derive(Default)]
pub(super) struct Sample {
    pub index: Index,
    pub starts: Vec<usize>,
    /// The first so many states are goals that may be expanded. A search expands none, so a space
    /// need not allow for it.
    pub open_goals: usize,
    /// Whether it keeps only the first move into each state.
    pub is_tree: bool,
    /// The states before this one have had their turn.
    pub next: usize,
    pub successors: u64,
    edges: Vec<Edge>,
    last_edges: Vec<u32>,
    /// The states whose costs were known, and which were therefore not expanded.
    known: Vec<(usize, f64)>,
    bytes: usize,
}

/// The way from a state to a goal within the sample: the cheapest, and of those the shortest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Way {
    pub cost: f64,
    pub moves: u32,
}

impl Sample {
    pub fn len(&self) -> usize {
        self.index.hashes.len()
    }

    /// Whether it holds all that can be reached.
    pub fn is_whole(&self) -> bool {
        self.next == self.len()
    }

    pub fn relies_on_known_costs(&self) -> bool {
        !self.known.is_empty()
    }

    /// Gives the next state its turn. Returns `false` if that takes more than so many bytes in all, or
    /// successors for this state.
    pub fn expand_next(
        &mut self,
        view: &mut dyn View,
        known: &TrueCosts,
        (most_bytes, widest): (usize, usize),
    ) -> bool {
        let from = self.next;
        if let Some(&cost) = known.get(&self.index.hashes[from]) {
            self.known.push((from, cost));
        } else if from < self.open_goals || !view.is_goal(from) {
            let Self { index, edges, last_edges, bytes, successors, is_tree, .. } = self;
            let each = STATE_BYTES + view.bytes(from);
            last_edges.resize(index.hashes.len(), NO_EDGE);
            let mut take = |Move { to, cost, position, .. }| {
                let is_new = to == last_edges.len();
                if is_new {
                    last_edges.push(NO_EDGE);
                    *bytes += each;
                }
                if is_new || !*is_tree {
                    let earlier = std::mem::replace(&mut last_edges[to], edges.len() as u32);
                    edges.push(Edge { from: from as u32, earlier, cost });
                    *bytes += 2 * size_of::<Edge>();
                }
                *successors += 1;
                *bytes <= most_bytes && position < widest && edges.len() < NO_EDGE as usize
            };
            if !view.moves(from, index, &mut take) {
                return false;
            }
        }
        self.next += 1;
        true
    }

    /// Each state's way to a goal, by Dijkstra's algorithm along the moves backwards.
    pub fn ways(&self, view: &dyn View) -> Vec<Way> {
        let mut ways = vec![Way { cost: f64::INFINITY, moves: 0 }; self.len()];
        let goals = (0..self.len()).filter(|&state| view.is_goal(state)).map(|goal| (goal, 0.0));
        // The bits of a cost sort as the cost does.
        let mut frontier = BinaryHeap::new();
        for (state, cost) in goals.chain(self.known.iter().copied()) {
            ways[state].cost = cost.min(ways[state].cost);
            frontier.push(Reverse((cost.to_bits(), 0, state as u32)));
        }
        while let Some(Reverse((bits, moves, state))) = frontier.pop() {
            let way = Way { cost: f64::from_bits(bits), moves };
            let last = self.last_edges.get(state as usize).filter(|_| way == ways[state as usize]);
            let mut next = self.edges.get(*last.unwrap_or(&NO_EDGE) as usize);
            while let Some(&Edge { from, earlier, cost }) = next {
                let longer = way.after(cost);
                if longer < ways[from as usize] {
                    ways[from as usize] = longer;
                    frontier.push(Reverse((longer.cost.to_bits(), longer.moves, from)));
                }
                next = self.edges.get(earlier as usize);
            }
        }
        ways
    }

    /// The move with the lowest number that begins a way as good as the state's, if it needs any.
    pub fn first_move(&mut self, view: &mut dyn View, ways: &[Way], from: usize) -> Option<Move> {
        let (mut first, mut left) = (None::<Move>, self.successors);
        let mut take = |step: Move| {
            let is_best = ways.get(step.to).is_some_and(|way| way.after(step.cost) <= ways[from]);
            if is_best && first.is_none_or(|first| step.number < first.number) {
                first = Some(step);
            }
            left -= 1;
            left > 0
        };
        if ways[from].moves > 0 {
            view.moves(from, &mut self.index, &mut take);
        }
        first
    }
}

impl Way {
    fn after(self, cost: f64) -> Self {
        Self { cost: self.cost + cost, moves: self.moves + 1 }
    }
}
