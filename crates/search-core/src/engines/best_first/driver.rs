//! The best-first loop, and what its order proves.

use super::graph::{Graph, Removed};
use super::nodes::NO_PARENT;
use super::rules::{Order, RuleSet, Rules};
use super::showing::Unshown;
use super::{GoalTest, Workspace};
use crate::closed::ClosedSet;
use crate::engine::search::Detached;
use crate::engine::{Ending, Evidence, Halt, Run, Total, Tracker, Work};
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
pub(crate) struct Driver<S: SearchSpace, H: Heuristic<S>, F, C, R = Rules> {
    pub engine: Engine<S, H, F, C, R>,
    /// After the engine, so that its work is dropped once the nodes are freed.
    pub tracker: Tracker<S>,
}

pub(crate) struct Engine<S: SearchSpace, H: Heuristic<S>, F, C, R = Rules> {
    pub graph: Graph<S, H, F, C, R>,
    has_begun: bool,
    /// Whether an observer has seen the open list as it is now.
    has_shown: bool,
    unshown: Unshown,
    /// A node that left the frontier just before a pause.
    removed: Option<Removed<S::Cost>>,
    /// A solution's last node, while the last successors are admitted. The graph's goal follows it.
    solution: Option<NodeId>,
    /// The highest f or depth that was removed while no path had been lost.
    top: u64,
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>, R: RuleSet>
    Driver<S, H, F, C, R>
{
    #[inline(always)]
    pub fn new(
        space: &S,
        heuristic: H,
        rules: R,
        workspace: Workspace<S::Action, S::Cost, H::Memo, F, C>,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Self {
        let mut tracker = Tracker::default();
        tracker.work.budget.set_used(workspace.bytes);
        Self { engine: Engine::new(space, heuristic, rules, workspace, starts), tracker }
    }

    /// The only run.
    #[inline(always)]
    pub fn finish(mut self, space: &S, limits: &Limits) -> SearchResult<S> {
        self.tracker.finish(limits, |run| self.engine.advance::<false>(space, run))
    }

    /// For a search that tests no goals, the cost up to which every state has been visited.
    pub fn radius(&self) -> Total<S::Cost> {
        Total::from_code(if self.engine.meaning() == Meaning::Radius { self.engine.top } else { 0 })
    }
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>, R: RuleSet> Detached<S>
    for Driver<S, H, F, C, R>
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
        self.engine.most_promising(space)
    }
}

#[inline(always)]
fn meaning(rules: Rules, discipline: Discipline) -> Meaning {
    let meaning = match (rules.order, discipline) {
        (Order::Shallowest, Discipline::LowestFirst)
        | (Order::Shallowest | Order::Deepest | Order::Nearest, Discipline::OldestFirst) => {
            Meaning::Length
        }
        (Order::Cheapest, Discipline::LowestFirst) => Meaning::Cost { weight: 1.0 },
        (Order::Weighted(weight), Discipline::LowestFirst) => Meaning::Cost { weight },
        _ => Meaning::Nothing,
    };
    match (rules.goal_test, meaning) {
        (GoalTest::Never, Meaning::Cost { .. }) => Meaning::Radius,
        (GoalTest::Never, _) => Meaning::Nothing,
        _ => meaning,
    }
}

/// Why the inner loop returned.
#[derive(Clone, Copy)]
enum Exit {
    Goal(NodeId),
    NoNodes,
    Poll,
    /// An observer is to see the open list or the tree.
    Step,
}

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, C: ClosedSet<S>, R: RuleSet>
    Engine<S, H, F, C, R>
{
    #[inline(always)]
    pub fn new(
        space: &S,
        heuristic: H,
        rules: R,
        workspace: Workspace<S::Action, S::Cost, H::Memo, F, C>,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Self {
        let mut graph = Graph::new(heuristic, rules, workspace);
        graph.add_starts(space, starts);
        Self {
            graph,
            has_begun: false,
            has_shown: false,
            unshown: Unshown::Starts,
            removed: None,
            solution: None,
            top: 0,
        }
    }

    pub fn most_promising(&self, space: &S) -> Option<PathOf<S>> {
        self.graph.most_promising(space, self.removed.map(|removed| removed.node))
    }

    /// For A*, the f that no solution is below.
    pub fn floor(&self) -> Total<S::Cost> {
        Total::from_code(self.top)
    }

    #[inline(always)]
    fn meaning(&self) -> Meaning {
        meaning(self.graph.rules.get(), self.graph.frontier.discipline())
    }

    pub fn advance<const MAY_BE_WATCHED: bool>(
        &mut self,
        space: &S,
        run: &mut Run<S>,
    ) -> Result<Ending, Halt> {
        let Rules { order, goal_test, .. } = self.graph.rules.get();
        if !std::mem::replace(&mut self.has_begun, true) {
            if matches!(order, Order::Weighted(weight) if !(0.0..f64::INFINITY).contains(&weight)) {
                return Err(Error::InvalidWeight.into());
            }
            if const { R::MAY_TEST_ON_CREATION }
                && goal_test == GoalTest::OnCreation
                && self.graph.find_goal_among_starts(space)
            {
                self.solution = Some(NO_PARENT);
            }
        }
        loop {
            let exit = self.search(
                space,
                run.work,
                run.watch.next_poll,
                MAY_BE_WATCHED && run.is_watched(),
            );
            // A goal that was tested on creation lies one move beyond the last node removed.
            if const { R::MAY_TEST_ON_CREATION }
                && self.graph.goal.is_some()
                && let Some(node) = self.solution
                && node != NO_PARENT
                && self.meaning() == Meaning::Length
                && !self.has_lost_paths()
            {
                self.top = self.top.max(u64::from(self.graph.nodes.depth(node)) + 1);
            }
            self.prove(space, self.top, run);
            let exit = exit?;
            if const { MAY_BE_WATCHED } && run.watches_tree {
                self.show_tree(space, exit, run);
            }
            match exit {
                Exit::Goal(node) => {
                    let last = self.graph.goal.take();
                    run.offer(self.graph.path_past(space, node, last, None)?);
                    return Ok(Ending::Found);
                }
                Exit::NoNodes => return self.end_without_nodes(space, run),
                Exit::Poll => run.poll()?,
                Exit::Step if const { MAY_BE_WATCHED } && run.watches_open_list => {
                    self.show_open_list(run);
                }
                Exit::Step => {}
            }
        }
    }

    /// Runs until something rare happens. No successor waits then, unless memory ran out.
    #[inline(never)]
    fn search(
        &mut self,
        space: &S,
        work: &mut Work,
        next_poll: u64,
        is_watched: bool,
    ) -> Result<Exit, Halt> {
        let tests_goal = self.graph.rules.get().goal_test == GoalTest::OnRemoval;
        loop {
            self.graph.admit(space, work, &mut ())?;
            if let Some(node) = self.solution {
                return Ok(Exit::Goal(node));
            }
            if is_watched && self.removed.is_none() && !std::mem::replace(&mut self.has_shown, true)
            {
                return Ok(Exit::Step);
            }
            let batch = if is_watched { 0 } else { self.graph.batch() };
            let mut resumed = self.removed.take();
            loop {
                let next = if let Some(next) = resumed.take() {
                    next
                } else if let Some(next) = self.graph.remove() {
                    self.note_removal(next);
                    if tests_goal && space.is_goal(self.graph.state(next.node)) {
                        self.solution = Some(next.node);
                        break;
                    }
                    next
                } else if self.graph.unadmitted() > 0 {
                    break;
                } else {
                    return Ok(Exit::NoNodes);
                };
                if work.stats.expanded >= next_poll {
                    self.removed = Some(next);
                    if self.graph.unadmitted() > 0 {
                        break;
                    }
                    return Ok(Exit::Poll);
                }
                if self.graph.expand(space, next, work, &mut ())? {
                    self.solution = Some(next.node);
                    break;
                }
                if self.graph.must_admit(batch) {
                    self.has_shown = false;
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn note_removal(&mut self, removed: Removed<S::Cost>) {
        let reached = match self.meaning() {
            _ if self.has_lost_paths() => return,
            Meaning::Length => removed.depth.into(),
            Meaning::Cost { .. } | Meaning::Radius => removed.f,
            Meaning::Nothing => return,
        };
        self.top = self.top.max(reached);
    }

    /// Whether the search has thrown away something that its order rests on.
    #[inline(always)]
    fn has_lost_paths(&self) -> bool {
        !self.graph.rules.get().reopen && self.graph.ignored_cheaper_path
            || self.graph.frontier.has_discarded()
    }

    /// No solution's f or length is below `reached`.
    fn prove(&self, space: &S, reached: u64, run: &mut Run<S>) {
        run.prove(match self.meaning() {
            Meaning::Length => Evidence::fewest_moves(reached, space),
            Meaning::Cost { weight } => {
                Evidence::least_weighted_f(Total::from_code(reached), weight, &self.graph.heuristic)
            }
            Meaning::Radius | Meaning::Nothing => return,
        });
    }

    /// A poll comes before each expansion, and another exit after it.
    #[cold]
    fn show_tree(&mut self, space: &S, exit: Exit, run: &mut Run<S>) {
        self.graph.show(space, self.unshown, run);
        self.unshown = match self.removed {
            Some(next) => self.graph.expansion_of(next, run.stats()),
            None => Unshown::Nothing,
        };
        if let Exit::Goal(node) = exit {
            self.graph.show_goal((node != NO_PARENT).then_some(node), run);
        }
    }

    #[cold]
    fn show_open_list(&self, run: &mut Run<S>) {
        let open = self.graph.open_list();
        if !open.is_empty() {
            run.observer().open_list(&open);
        }
    }

    #[cold]
    fn end_without_nodes(&mut self, space: &S, run: &mut Run<S>) -> Result<Ending, Halt> {
        if self.graph.frontier.has_discarded() {
            return Ok(Ending::Incomplete);
        }
        run.work.left_out.has_overflowed = self.graph.misses_overflowed_path(space, run.work)?;
        let rules = self.graph.rules.get();
        if rules.goal_test == GoalTest::Never {
            return Ok(Ending::Surveyed);
        }
        // Every solution goes by a path that was left out.
        if !run.work.left_out.is_empty() && !self.has_lost_paths() {
            if rules.keeps_first_path() {
                self.prove(space, u64::MAX, run);
            } else {
                run.prove(Evidence::no_solution_below(Total::UNBOUNDED));
            }
        }
        Ok(Ending::Exhausted)
    }
}
