//! What the order of a best-first search proves. It follows from the rules and the frontier's
//! promise, and not from the algorithm's name.

use super::closed::ClosedSet;
use super::frontier::{Discipline, Frontier};
use super::graph::{Graph, Popped};
use super::rules::Order;
use crate::run::{Ending, Evidence, Run, Total};
use crate::{Cost, Heuristic, SearchSpace};

/// The highest f and depth that were popped while no path had been lost.
pub(crate) struct Proof<C: Cost> {
    pub highest_f: Total<C>,
    deepest: u64,
}

impl<K: Cost> Proof<K> {
    pub(super) const NOTHING: Self = Self { highest_f: Total::ZERO, deepest: 0 };

    #[inline]
    pub(super) fn note<S, Memo, F, C>(&mut self, graph: &Graph<S, Memo, F, C>, node: &Popped<K>)
    where
        S: SearchSpace<Cost = K>,
        F: Frontier,
    {
        if !has_lost_paths(graph) {
            self.highest_f = self.highest_f.max(node.f);
            self.deepest = node.depth.into();
        }
    }

    /// No open node has a lower `f`. In a breadth-first search that is a depth.
    #[cfg(feature = "parallel")]
    pub(super) fn raise(&mut self, f: Total<K>) {
        self.highest_f = self.highest_f.max(f);
        self.deepest = self.highest_f.code;
    }

    /// Tells the run what is proved so far.
    #[cold]
    pub(super) fn tell<S: SearchSpace<Cost = K>, Memo, F: Frontier, C>(
        &self,
        graph: &Graph<S, Memo, F, C>,
        space: &S,
        heuristic: &impl Heuristic<S>,
        run: &mut Run<S>,
    ) {
        // A goal that was tested on creation lies one move beyond the last node popped.
        let created = graph.created_goal.as_ref().filter(|_| !has_lost_paths(graph));
        let moves = created.map_or(self.deepest, |(_, link)| link.depth.into());
        run.prove(match (graph.rules.order, graph.frontier.discipline()) {
            (Order::Shallowest, Discipline::LowestFirst)
            | (Order::Shallowest | Order::Deepest | Order::Nearest, Discipline::OldestFirst) => {
                Evidence::fewest_moves(moves, space)
            }
            (Order::Cheapest, Discipline::LowestFirst) => {
                Evidence::least_f(self.highest_f, heuristic)
            }
            (Order::Weighted, Discipline::LowestFirst) => {
                Evidence::least_weighted_f(self.highest_f, graph.rules.weight, heuristic)
            }
            _ => return,
        });
    }

    /// For a frontier that has run dry.
    #[cold]
    pub(super) fn conclude_without_goal<
        S: SearchSpace<Cost = K>,
        Memo,
        F: Frontier,
        C: ClosedSet<S>,
    >(
        &mut self,
        graph: &mut Graph<S, Memo, F, C>,
        space: &S,
        heuristic: &impl Heuristic<S>,
        run: &mut Run<S>,
    ) -> Ending {
        if graph.frontier.has_discarded() {
            return Ending::Incomplete;
        }
        graph.misses_overflowed_path(space, run.work);
        // Every solution goes by a path that was left out.
        if !run.work.left_out.is_empty() && !has_lost_paths(graph) {
            if graph.rules.compares_costs() {
                run.prove(Evidence::no_solution_below(Total::UNBOUNDED));
            } else {
                self.deepest = u64::MAX;
                self.tell(graph, space, heuristic, run);
            }
        }
        Ending::Exhausted
    }
}

/// Whether the search has thrown away something that its order rests on.
#[inline]
fn has_lost_paths<S: SearchSpace, Memo, F: Frontier, C>(graph: &Graph<S, Memo, F, C>) -> bool {
    graph.has_ignored_cheaper_path || graph.frontier.has_discarded()
}
