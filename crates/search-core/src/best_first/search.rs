//! The best-first loop, and what its end proves.

use super::GoalTest;
use super::graph::{Graph, Order, Rules, Workspace};
use crate::closed::ClosedSet;
use crate::cost::{Arithmetic, level_of_length};
use crate::frontier::{Discipline, Frontier, NodeId};
use crate::ledger::{Halt, Ledger, Meter};
use crate::path::replay;
use crate::{
    Error, Guarantee, Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace,
    Status, StopReason,
};

/// How many successors a queue lets wait, so that their cache misses overlap.
const QUEUE_BATCH: usize = 64;

/// A search that [`BestFirst`](crate::BestFirst) has set up. Run it through [`Search`].
#[must_use]
pub struct BestFirstSearch<'a, S: SearchSpace, H: Heuristic<S>, F, C> {
    engine: Engine<'a, S, H, F, C>,
    ledger: Ledger<S>,
}

impl<'a, S, H, F, C> BestFirstSearch<'a, S, H, F, C>
where
    S: SearchSpace,
    H: Heuristic<S>,
    F: Frontier,
    C: ClosedSet<S>,
{
    pub(super) fn new(
        space: &'a S,
        heuristic: H,
        rules: Rules,
        workspace: Workspace<S::Action, S::Cost, H::Memo, F, C>,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Self {
        let ledger = Ledger::new(workspace.budget());
        let graph = Graph::new(space, heuristic, rules, workspace, starts);
        let proof = match (rules.order, graph.frontier.discipline()) {
            (Order::Shallowest, Discipline::LowestFirst)
            | (Order::Shallowest | Order::Deepest | Order::Nearest, Discipline::OldestFirst) => {
                Proof::Length
            }
            (Order::Cheapest { weight }, Discipline::LowestFirst)
                if graph.heuristic.is_admissible() =>
            {
                Proof::Cost { factor: weight.max(1.0) }
            }
            _ => Proof::Nothing,
        };
        Self {
            engine: Engine {
                graph,
                proof,
                has_begun: false,
                removed: None,
                solution: None,
                top: 0,
            },
            ledger,
        }
    }

    /// Every state kept so far, with the cost of the best path known to it.
    pub fn reached(&self) -> impl Iterator<Item = (&S::State, S::Cost)> {
        let graph = &self.engine.graph;
        graph.records.iter().zip(0..).map(|(record, node)| (graph.closed.state(node), record.g))
    }

    /// The cost of the best path known to `state`.
    pub fn cost_to(&self, state: &S::State) -> Option<S::Cost> {
        let graph = &self.engine.graph;
        graph.find(state).map(|node| graph.records[node].g)
    }

    /// The best path known to `state`.
    pub fn path_to(&self, state: &S::State) -> Option<PathOf<S>> {
        let graph = &self.engine.graph;
        replay(graph.space, graph.states_to(graph.find(state)?)).ok()
    }

    /// Ends the search and keeps its memory for [another](crate::BestFirst::starts_in).
    pub fn into_workspace(self) -> Workspace<S::Action, S::Cost, H::Memo, F, C> {
        self.engine.graph.into_workspace(self.ledger.budget.used())
    }
}

impl<S, H, F, C> Search<S> for BestFirstSearch<'_, S, H, F, C>
where
    S: SearchSpace,
    H: Heuristic<S>,
    F: Frontier,
    C: ClosedSet<S>,
{
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.ledger.run(limits, observer, |ledger, meter| self.engine.advance(ledger, meter))
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        let graph = &self.engine.graph;
        replay(graph.space, graph.states_to(graph.nearest_node()?)).ok()
    }
}

/// What the order of removals says about every solution.
#[derive(Clone, Copy)]
enum Proof {
    /// None is shorter than a removed node is deep.
    Length,
    /// None is cheaper than a removed node's f over `factor`.
    Cost {
        factor: f64,
    },
    Nothing,
}

struct Engine<'a, S: SearchSpace, H: Heuristic<S>, F, C> {
    graph: Graph<'a, S, H, F, C>,
    proof: Proof,
    has_begun: bool,
    /// A node that left the frontier just before a pause.
    removed: Option<NodeId>,
    /// The states of a solution, while the last successors are admitted.
    solution: Option<Vec<S::State>>,
    /// The highest f or depth that was removed.
    top: u64,
}

impl<S, H, F, C> Engine<'_, S, H, F, C>
where
    S: SearchSpace,
    H: Heuristic<S>,
    F: Frontier,
    C: ClosedSet<S>,
{
    fn advance(&mut self, ledger: &mut Ledger<S>, meter: &mut Meter<S>) -> Result<Status, Halt> {
        let Rules { order, goal_test, .. } = self.graph.rules;
        if !std::mem::replace(&mut self.has_begun, true) {
            if matches!(order, Order::Cheapest { weight } if !(0.0..f64::INFINITY).contains(&weight))
            {
                return Err(Error::InvalidWeight.into());
            }
            if goal_test == GoalTest::OnCreation
                && let Some(start) = self.graph.goal_among_starts()
            {
                return self.finish(vec![start], ledger, meter);
            }
        }
        // New nodes join a queue at its far end, so when they join makes no difference to the order.
        let is_queue = self.graph.frontier.discipline() == Discipline::OldestFirst;
        let may_wait = is_queue && !matches!(order, Order::Cheapest { .. });
        let batch = if may_wait { QUEUE_BATCH } else { 1 };
        loop {
            self.graph.admit(ledger, |_| {})?;
            if let Some(states) = self.solution.take() {
                return self.finish(states, ledger, meter);
            }
            if self.removed.is_none() && meter.watches_open_list {
                self.show_open_list(meter);
            }
            if !self.expand_some(batch, ledger, meter)? {
                return Ok(if self.graph.frontier.has_discarded() {
                    Status::Stopped(StopReason::Incomplete)
                } else {
                    Status::Exhausted
                });
            }
        }
    }

    /// Expands nodes until `batch` successors wait, a goal turns up, or an observer is due. Returns
    /// `false` if nothing is left to do.
    #[inline(always)]
    fn expand_some(
        &mut self,
        batch: usize,
        ledger: &mut Ledger<S>,
        meter: &mut Meter<S>,
    ) -> Result<bool, Halt> {
        let tests_goal = self.graph.rules.goal_test == GoalTest::OnRemoval;
        let mut next = self.removed.take().or_else(|| self.graph.remove());
        while let Some(node) = next {
            self.raise_bound(node, ledger);
            if tests_goal && self.graph.space.is_goal(self.graph.state(node)) {
                self.solution = Some(self.graph.states_to(node));
                return Ok(true);
            }
            if ledger.stats.expanded >= meter.next_poll {
                self.removed = Some(node);
                if self.graph.unadmitted() > 0 {
                    return Ok(true);
                }
                meter.poll(ledger)?;
                self.removed = None;
            }
            if let Some(goal) = self.graph.expand(node, ledger, |_| {})? {
                self.solution.insert(self.graph.states_to(node)).push(goal);
                return Ok(true);
            }
            if self.graph.unadmitted() >= batch || meter.watches_open_list {
                return Ok(true);
            }
            next = self.graph.remove();
        }
        Ok(self.graph.unadmitted() > 0)
    }

    /// The proof, unless the search has thrown away something that it rests on.
    fn standing_proof(&self) -> Proof {
        let is_void = self.graph.ignored_cheaper_path || self.graph.frontier.has_discarded();
        if is_void { Proof::Nothing } else { self.proof }
    }

    #[inline]
    fn raise_bound(&mut self, node: NodeId, ledger: &mut Ledger<S>) {
        let reached = match self.proof {
            Proof::Length => self.graph.records[node].depth().into(),
            Proof::Cost { .. } => self.graph.priority_of(node).f,
            Proof::Nothing => return,
        };
        if reached > self.top {
            self.top = reached;
            ledger.raise_lower(match self.standing_proof() {
                Proof::Length => level_of_length(self.graph.space.least_action_cost(), reached),
                Proof::Cost { factor: 1.0 } => reached,
                Proof::Cost { factor } => S::Cost::scale_level(reached, factor.recip()),
                Proof::Nothing => 0,
            });
        }
    }

    #[cold]
    fn show_open_list(&self, meter: &mut Meter<S>) {
        let open = self.graph.open_list();
        if !open.is_empty() {
            meter.observer.open_list(&open);
        }
    }

    #[cold]
    fn finish(
        &self,
        states: Vec<S::State>,
        ledger: &mut Ledger<S>,
        meter: &mut Meter<S>,
    ) -> Result<Status, Halt> {
        let Graph { space, rules, .. } = self.graph;
        let path = replay(space, states)?;
        let guarantee =
            match self.standing_proof() {
                Proof::Length => {
                    let length = path.actions.len() as u64;
                    ledger.raise_lower(level_of_length(space.least_action_cost(), length));
                    Guarantee::FewestMoves
                }
                Proof::Cost { factor } if rules.goal_test == GoalTest::OnRemoval => {
                    if factor > 1.0 { Guarantee::WithinFactor(factor) } else { Guarantee::Cheapest }
                }
                _ => Guarantee::None,
            };
        ledger.offer(path, meter);
        Ok(Status::Solved(guarantee))
    }
}
