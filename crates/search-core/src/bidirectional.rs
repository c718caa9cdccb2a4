//! Searching from both ends at once.

use crate::best_first::Workspace;
use crate::best_first::graph::{Graph, Order, Rules};
use crate::closed::Compact;
use crate::cost::{Arithmetic, extend};
use crate::frontier::{Buckets, Frontier, NodeId, Priority};
use crate::ledger::{Halt, Ledger, Meter};
use crate::memory::Budget;
use crate::path::replay;
use crate::{
    Guarantee, Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace, Status,
};

/// One direction of a [`bidirectional`] search: a space, its heuristic, and where it starts.
pub struct Side<'a, S: SearchSpace, H: Heuristic<S>> {
    graph: Graph<'a, S, H, Buckets, Compact<S::State>>,
    /// The open nodes again, in order of g.
    by_g: Buckets,
    least_g: Option<NodeId>,
    /// The node to expand next, already removed.
    next: Option<NodeId>,
    /// Nodes that were queued and not yet looked up on the other side.
    unmatched: Vec<NodeId>,
    expanded: u64,
}

impl<'a, S: SearchSpace, H: Heuristic<S>> Side<'a, S, H> {
    /// A side that walks `space` from `starts`. `heuristic` estimates the cost to the other side's
    /// starts; pass [`Zero`](crate::heuristic::Zero) for none.
    pub fn new(space: &'a S, starts: impl IntoIterator<Item = S::State>, heuristic: H) -> Self {
        let rules = Rules::new(Order::Cheapest { weight: 1.0 });
        Self {
            graph: Graph::new(space, heuristic, rules, Workspace::default(), starts),
            by_g: Buckets::default(),
            least_g: None,
            next: None,
            unmatched: Vec::new(),
            expanded: 0,
        }
    }

    /// Admits the waiting successors and calls `meet` with each one that was queued.
    fn settle<T: SearchSpace>(
        &mut self,
        ledger: &mut Ledger<T>,
        mut meet: impl FnMut(&Self, NodeId, &mut Ledger<T>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.graph.admit(ledger, |node| self.unmatched.push(node))?;
        while let Some(&node) = self.unmatched.last() {
            let priority = Priority { f: self.graph.records[node].g.level(), h: 0 };
            self.by_g.push(node, priority, &mut ledger.budget)?;
            self.unmatched.pop();
            meet(self, node, ledger)?;
        }
        Ok(())
    }

    /// The least f and the least g among the open nodes, if there are any.
    fn least(&mut self) -> Option<(u64, u64)> {
        self.next = self.next.or_else(|| self.graph.remove());
        let next = self.next?;
        // New nodes are never cheaper than their open parent, so a least node stays least.
        while self.least_g.is_none_or(|node| node != next && !self.graph.records[node].is_open()) {
            self.least_g = Some(self.by_g.pop()?);
        }
        Some((self.graph.priority_of(next).f, self.graph.records[self.least_g?].g.level()))
    }

    fn expand(&mut self, ledger: &mut Ledger<impl SearchSpace>) -> Result<(), Halt> {
        if let Some(node) = self.next.take() {
            self.expanded += 1;
            self.graph.expand(node, ledger, |node| self.unmatched.push(node))?;
        }
        Ok(())
    }
}

/// A* from both ends in turn: a cheapest solution, if both heuristics are admissible.
///
/// The backward space must have an action from B to A wherever the forward space has one from A to
/// B, at the same cost, and the same keys. Where moves are reversible it can be the same space. It
/// starts from all the goals: `is_goal` is not consulted.
///
/// It pays most without a good heuristic, when each side covers half the distance.
///
/// ```
/// use search_core::{Limits, Search, Side, bidirectional, from_fn, heuristic::Zero};
///
/// let line = from_fn(|&n: &i32| [(n - 1, 1u32), (n + 1, 1)], |&n| n == 9);
/// let mut search = bidirectional(Side::new(&line, [0], Zero), Side::new(&line, [9], Zero));
/// assert_eq!(search.run(&Limits::none())?.cost(), Some(9));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn bidirectional<'a, S, H, B, G>(
    forward: Side<'a, S, H>,
    backward: Side<'a, B, G>,
) -> impl Search<S> + use<'a, S, H, B, G>
where
    S: SearchSpace,
    H: Heuristic<S>,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
    G: Heuristic<B>,
{
    Bidirectional { forward, backward, ledger: Ledger::new(Budget::default()) }
}

struct Bidirectional<'a, S: SearchSpace, H: Heuristic<S>, B: SearchSpace, G: Heuristic<B>> {
    forward: Side<'a, S, H>,
    backward: Side<'a, B, G>,
    ledger: Ledger<S>,
}

impl<S, H, B, G> Search<S> for Bidirectional<'_, S, H, B, G>
where
    S: SearchSpace,
    H: Heuristic<S>,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
    G: Heuristic<B>,
{
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        let Self { forward, backward, ledger } = self;
        let is_trusted =
            forward.graph.heuristic.is_admissible() && backward.graph.heuristic.is_admissible();
        ledger.run(limits, observer, |ledger, meter| {
            loop {
                forward.settle(ledger, |forward, node, ledger| {
                    let twin = backward.graph.find(forward.graph.state(node));
                    twin.map_or(Ok(()), |twin| {
                        join((forward, node), (backward, twin), ledger, meter)
                    })
                })?;
                backward.settle(ledger, |backward, node, ledger| {
                    let twin = forward.graph.find(backward.graph.state(node));
                    twin.map_or(Ok(()), |twin| {
                        join((forward, twin), (backward, node), ledger, meter)
                    })
                })?;
                let Some((ahead, behind)) = forward.least().zip(backward.least()) else { break };
                // The first meeting need not be the best: go on until no open node can beat it.
                let bound = ahead.0.max(behind.0).max(S::Cost::add_levels(ahead.1, behind.1));
                if ledger.best_level().is_some_and(|best| best <= bound) {
                    break;
                }
                ledger.raise_lower(if is_trusted { bound } else { 0 });
                meter.check(ledger)?;
                if forward.expanded <= backward.expanded {
                    forward.expand(ledger)?;
                } else {
                    backward.expand(ledger)?;
                }
            }
            let guarantee = if is_trusted { Guarantee::Cheapest } else { Guarantee::None };
            Ok(if ledger.best.is_some() { Status::Solved(guarantee) } else { Status::Exhausted })
        })
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        let graph = &self.forward.graph;
        replay(graph.space, graph.states_to(graph.nearest_node()?)).ok()
    }
}

/// Offers the solution through a state that both sides have reached.
fn join<S, H, B, G>(
    (forward, ahead): (&Side<S, H>, NodeId),
    (backward, behind): (&Side<B, G>, NodeId),
    ledger: &mut Ledger<S>,
    meter: &mut Meter<S>,
) -> Result<(), Halt>
where
    S: SearchSpace,
    H: Heuristic<S>,
    B: SearchSpace<State = S::State, Cost = S::Cost>,
    G: Heuristic<B>,
{
    let cost = extend(forward.graph.records[ahead].g, backward.graph.records[behind].g)?;
    if ledger.best_level().is_none_or(|best| cost.level() < best) {
        let mut states = forward.graph.states_to(ahead);
        states.extend(backward.graph.states_to(behind).into_iter().rev().skip(1));
        ledger.offer(replay(forward.graph.space, states)?, meter);
    }
    Ok(())
}
