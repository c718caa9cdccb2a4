//! The best-first loop, and what its order proves.

use super::graph::Graph;
use super::rules::{Order, Rules};
use super::{GoalTest, Workspace};
use crate::closed::ClosedSet;
use crate::engine::path::{Route, path_along};
use crate::engine::search::Detached;
use crate::engine::{Ending, Evidence, Halt, Run, Total, Tracker};
use crate::frontier::{Discipline, Frontier, NodeId};
use crate::{Error, Heuristic, Limits, Observer, PathOf, SearchResult, SearchSpace};

/// What the last node removed says.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// No solution is shorter than it is deep.
    Length,
    /// No solution has a lower g + weight × h.
    Cost {
        weight: f64,
    },
    /// Every state that is nearer has been visited. Solutions may lie anywhere.
    Radius,
    Nothing,
}

/// A best-first search without its space.
pub(crate) struct Driver<S: SearchSpace, H: Heuristic<S>, F, C> {
    pub engine: Engine<S, H, F, C>,
    pub tracker: Tracker<S>,
}

pub(crate) struct Engine<S: SearchSpace, H: Heuristic<S>, F, C> {
    pub graph: Graph<S, H, F, C>,
    meaning: Meaning,
    has_begun: bool,
    /// A node that left the frontier just before a pause.
    removed: Option<NodeId>,
    /// A solution, while the last successors are admitted.
    solution: Option<Route<S>>,
    /// The highest f or depth that was removed.
    top: u64,
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> Driver<S, H, F, C> {
    pub fn new(
        space: &S,
        heuristic: H,
        rules: Rules,
        workspace: Workspace<S::Action, S::Cost, H::Memo, F, C>,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Self {
        let mut tracker = Tracker::default();
        tracker.work.budget.set_used(workspace.bytes);
        let meaning = meaning(rules, workspace.frontier.discipline());
        let mut graph = Graph::new(heuristic, rules, workspace);
        for start in starts {
            graph.add_start(space, start, Total::ZERO);
        }
        let engine =
            Engine { graph, meaning, has_begun: false, removed: None, solution: None, top: 0 };
        Self { engine, tracker }
    }

    /// The only run.
    pub fn finish(self, space: &S, limits: &Limits) -> SearchResult<S> {
        let Self { mut engine, tracker } = self;
        tracker.finish(limits, |run| engine.advance::<false>(space, run))
    }

    /// For a search that tests no goals, the cost up to which every state has been visited.
    pub fn radius(&self) -> Total<S::Cost> {
        Total::from_code(if self.engine.meaning == Meaning::Radius { self.engine.top } else { 0 })
    }
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> Detached<S>
    for Driver<S, H, F, C>
{
    fn run(
        &mut self,
        space: &S,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> SearchResult<S> {
        self.tracker.run(limits, observer, |run| self.engine.advance::<true>(space, run))
    }

    fn most_promising(&self, space: &S) -> Option<PathOf<S>> {
        self.engine.graph.most_promising(space, self.engine.removed)
    }
}

fn meaning(rules: Rules, discipline: Discipline) -> Meaning {
    let meaning = match (rules.order, discipline) {
        (Order::Shallowest, Discipline::LowestFirst)
        | (Order::Shallowest | Order::Deepest | Order::Nearest, Discipline::OldestFirst) => {
            Meaning::Length
        }
        (Order::Cheapest { weight }, Discipline::LowestFirst) => Meaning::Cost { weight },
        _ => Meaning::Nothing,
    };
    match (rules.goal_test, meaning) {
        (GoalTest::Never, Meaning::Cost { .. }) => Meaning::Radius,
        (GoalTest::Never, _) => Meaning::Nothing,
        _ => meaning,
    }
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>> Engine<S, H, F, C> {
    fn advance<const MAY_BE_WATCHED: bool>(
        &mut self,
        space: &S,
        run: &mut Run<S>,
    ) -> Result<Ending, Halt> {
        let Rules { order, goal_test, .. } = self.graph.rules;
        if !std::mem::replace(&mut self.has_begun, true) {
            if matches!(order, Order::Cheapest { weight } if !(0.0..f64::INFINITY).contains(&weight))
            {
                return Err(Error::InvalidWeight.into());
            }
            if goal_test == GoalTest::OnCreation
                && let Some(route) = self.graph.goal_among_starts(space)
            {
                return self.offer(space, route, run);
            }
        }
        let batch = self.graph.batch();
        let shows_open_list = MAY_BE_WATCHED && run.watches_open_list;
        loop {
            self.graph.admit(space, run.work, &mut ())?;
            if let Some(route) = self.solution.take() {
                return self.offer(space, route, run);
            }
            if MAY_BE_WATCHED && shows_open_list && self.removed.is_none() {
                self.show_open_list(run);
            }
            if !self.expand_some(space, if shows_open_list { 0 } else { batch }, run)? {
                return Ok(self.end_without_nodes(space, run));
            }
        }
    }

    /// Expands nodes until `batch` successors wait, a goal turns up, or a poll is due. Returns
    /// `false` if nothing is left to do.
    #[inline(always)]
    fn expand_some(&mut self, space: &S, batch: usize, run: &mut Run<S>) -> Result<bool, Halt> {
        let tests_goal = self.graph.rules.goal_test == GoalTest::OnRemoval;
        let mut resumed = self.removed.take();
        loop {
            let node = if let Some(node) = resumed.take() {
                node
            } else {
                let Some(node) = self.graph.remove() else { break };
                self.note_removal(space, node, run);
                if tests_goal && space.is_goal(self.graph.state(node)) {
                    self.solution = Some(self.graph.route_to(node));
                    return Ok(true);
                }
                node
            };
            if run.is_poll_due() {
                self.removed = Some(node);
                if self.graph.unadmitted() > 0 {
                    return Ok(true);
                }
                run.poll()?;
                self.removed = None;
            }
            if let Some(goal) = self.graph.expand(space, node, run.work, &mut ())? {
                self.solution.insert(self.graph.route_to(node)).push(goal);
                return Ok(true);
            }
            if self.graph.unadmitted() >= batch {
                return Ok(true);
            }
        }
        Ok(self.graph.unadmitted() > 0)
    }

    #[inline(always)]
    fn note_removal(&mut self, space: &S, node: NodeId, run: &mut Run<S>) {
        let reached = match self.meaning {
            Meaning::Length => self.graph.nodes.depth(node).into(),
            Meaning::Cost { .. } | Meaning::Radius => self.graph.priority_of(node).f,
            Meaning::Nothing => return,
        };
        if reached > self.top {
            self.top = reached;
            self.prove(space, reached, run);
        }
    }

    /// Whether the search has thrown away something that its order rests on.
    fn has_lost_paths(&self) -> bool {
        self.graph.ignored_cheaper_path || self.graph.frontier.has_discarded()
    }

    /// No solution's f or length is below `reached`.
    #[inline(never)]
    fn prove(&self, space: &S, reached: u64, run: &mut Run<S>) {
        run.prove(match self.meaning {
            _ if self.has_lost_paths() => return,
            Meaning::Length => Evidence::fewest_moves(reached, space),
            Meaning::Cost { weight } => {
                Evidence::least_weighted_f(Total::from_code(reached), weight, &self.graph.heuristic)
            }
            Meaning::Radius | Meaning::Nothing => return,
        });
    }

    #[cold]
    fn show_open_list(&self, run: &mut Run<S>) {
        let open = self.graph.open_list();
        if !open.is_empty() {
            run.observer().open_list(&open);
        }
    }

    #[cold]
    fn offer(&self, space: &S, route: Route<S>, run: &mut Run<S>) -> Result<Ending, Halt> {
        let reached =
            if self.meaning == Meaning::Length { route.len() as u64 - 1 } else { self.top };
        self.prove(space, reached, run);
        run.offer(path_along(space, route)?);
        Ok(Ending::Found)
    }

    #[cold]
    fn end_without_nodes(&self, space: &S, run: &mut Run<S>) -> Ending {
        if self.graph.frontier.has_discarded() {
            return Ending::Incomplete;
        }
        run.work.left_out.has_overflowed &= self.graph.misses_overflowed_path(space);
        if self.graph.rules.goal_test == GoalTest::Never {
            return Ending::Surveyed;
        }
        // Every solution goes by a path that was left out.
        if !run.work.left_out.is_empty() {
            if self.graph.rules.keeps_first_path() || self.has_lost_paths() {
                self.prove(space, u64::MAX, run);
            } else {
                run.prove(Evidence::no_solution_below(Total::UNBOUNDED));
            }
        }
        Ending::Exhausted
    }
}
