//! The passes of a depth-first search, and what each proves.

use super::pruning::History;
use super::schedule::{Bounds, Schedule};
use super::walk::{Node, Pass, Walk};
use crate::cost::{Arithmetic, UNBOUNDED};
use crate::engine::path::{Route, path_along};
use crate::engine::search::Detached;
use crate::engine::step::{Bound, Fate, Shown, Step};
use crate::engine::{Ending, Evidence, Halt, Run, Total, Tracker};
use crate::{Heuristic, Limits, Observer, PathOf, SearchResult, SearchSpace};
use std::fmt;

/// A node is probed if its estimate is below this share of the bound. On sliding tiles that adds a
/// few nodes in a hundred to a pass, and finds more than half of the solutions a pass early.
const PROBED_SHARE: f64 = 0.5;

/// A depth-first search without its space.
pub(crate) struct Deepening<S: SearchSpace, H, W> {
    engine: Engine<S, H, W>,
    tracker: Tracker<S>,
}

impl<S: SearchSpace, H, W> fmt::Debug for Deepening<S, H, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DepthFirstSearch").field(&self.tracker).finish()
    }
}

pub(crate) struct Engine<S: SearchSpace, H, W> {
    pub heuristic: H,
    pub schedule: Schedule,
    starts: Vec<S::State>,
    next_start: usize,
    pub walk: W,
    pass: Pass,
    bounds: Bounds<S::Cost>,
    /// No solution has a lower f than this.
    floor: u64,
    expanded_before_pass: u64,
}

impl<S: SearchSpace, H: Heuristic<S>, W: Walk<S, H>> Deepening<S, H, W> {
    pub fn new(heuristic: H, schedule: Schedule, starts: Vec<S::State>, walk: W) -> Self {
        Self { engine: Engine::new(heuristic, schedule, starts, walk), tracker: Tracker::default() }
    }

    /// The only run.
    pub fn finish(self, space: &S, limits: &Limits) -> SearchResult<S> {
        let Self { mut engine, mut tracker } = self;
        tracker.finish(limits, |run| engine.advance(space, run))
    }
}

impl<S: SearchSpace, H: Heuristic<S>, W: Walk<S, H>> Detached<S> for Deepening<S, H, W> {
    fn run(
        &mut self,
        space: &S,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> SearchResult<S> {
        self.tracker.run(limits, observer, |run| self.engine.advance(space, run))
    }

    fn most_promising(&self, space: &S) -> Option<PathOf<S>> {
        self.engine.most_promising(space)
    }
}

impl<S: SearchSpace, H: Heuristic<S>, W: Walk<S, H>> Engine<S, H, W> {
    pub fn new(heuristic: H, schedule: Schedule, starts: Vec<S::State>, walk: W) -> Self {
        Self {
            heuristic,
            schedule,
            next_start: starts.len(),
            starts,
            walk,
            pass: Pass::new(0, schedule == Schedule::Depth),
            bounds: Bounds::new(),
            floor: 0,
            expanded_before_pass: 0,
        }
    }

    pub fn most_promising(&self, space: &S) -> Option<PathOf<S>> {
        let Self { heuristic, walk, .. } = self;
        let mut route = walk.branch();
        let estimates = route.iter().map(|(state, _)| heuristic.value(&heuristic.init(state)));
        let (_, len) = estimates.zip(1..).filter_map(|(h, len)| Some((h?.to_code(), len))).min()?;
        route.truncate(len);
        path_along(space, route).ok()
    }

    fn advance(&mut self, space: &S, run: &mut Run<S>) -> Result<Ending, Halt> {
        run.watches_tree &= W::SHOWS_TREE;
        loop {
            if let Some(ending) = self.finish_pass(space, run)? {
                return Ok(ending);
            }
        }
    }

    /// Takes the pass at hand from its beginning, now that no solution is below `floor`.
    pub fn begin_again(&mut self, floor: Total<S::Cost>, run: &mut Run<S>) {
        if run.stats().iterations > 0 {
            self.floor = self.floor.max(floor.0);
            self.bounds.raise(floor);
            // A pass that has a solution looks only for better ones.
            let least = if run.best_cost().is_some() { 0 } else { floor.with_tolerance().0 };
            self.begin_pass(self.pass.limit.max(least), run);
        }
    }

    /// Returns the ending, unless another pass is to follow.
    pub fn finish_pass(&mut self, space: &S, run: &mut Run<S>) -> Result<Option<Ending>, Halt> {
        if run.stats().iterations == 0 {
            // The first bound is the least f of a start, as if a pass had cut them all off.
            for index in 0..self.starts.len() {
                self.pass.least_cut = self.pass.least_cut.min(self.root(space, index)?.1);
            }
        }
        self.keep_under_ceiling(run);
        loop {
            let mut goal = self.walk.next_goal(space, &self.heuristic, &mut self.pass, run)?;
            if goal.is_none() && self.next_start < self.starts.len() {
                goal = self.begin_root(space, run)?;
            } else if goal.is_none() {
                return Ok(self.end_pass(space, run));
            }
            if let Some(route) = goal {
                if let Some((state, g)) = route.last().filter(|_| run.watches_tree) {
                    run.show_removed((state, *g, route.len() as u64 - 1), Fate::Goal);
                }
                run.offer(path_along(space, route)?);
                self.pass.probes_below = 0;
                let Some(best) = run.best_cost() else { continue };
                let is_settled = match self.schedule {
                    Schedule::Depth | Schedule::Least => true,
                    Schedule::DoublingWork | Schedule::SinglePass | Schedule::Probing => {
                        !best.exceeds(Total::from_code(self.floor))
                    }
                    Schedule::Margin => false,
                };
                match best.just_below() {
                    Some(limit) if !is_settled => self.pass.limit = self.pass.limit.min(limit.0),
                    _ => return Ok(Some(Ending::Found)),
                }
            }
        }
    }

    /// A start as a node, and its f: [`UNBOUNDED`] for a dead end.
    fn root(&self, space: &S, index: usize) -> Result<(Node<S, H::Memo>, u64), Halt> {
        let (state, g) = (self.starts[index].clone(), Total::ZERO);
        let memo = self.heuristic.init(&state);
        let f = self.pass.f(space, &state, (g, 0), self.heuristic.value(&memo))?;
        Ok((
            Node { state, g, depth: 0, memo, previous: None, history: History::EMPTY },
            f.unwrap_or(UNBOUNDED),
        ))
    }

    /// Turns to the next start, and returns it if it is a goal.
    fn begin_root(&mut self, space: &S, run: &mut Run<S>) -> Result<Option<Route<S>>, Halt> {
        let (root, f) = self.root(space, self.next_start)?;
        self.next_start += 1;
        if const { W::SHOWS_TREE } && run.watches_tree {
            let fate = if f > self.pass.limit { Fate::Pruned } else { Fate::Open };
            let h = self.heuristic.value(&root.memo);
            run.show_created(&Shown::new(&root.state, root.g, 0), h, fate, false);
        }
        if f > self.pass.limit {
            self.pass.least_cut = self.pass.least_cut.min(f);
        } else if space.is_goal(&root.state) {
            return Ok(Some(vec![(root.state, root.g)]));
        } else {
            self.walk.begin(root);
        }
        Ok(None)
    }

    /// Ends the search, or begins the next pass.
    fn end_pass(&mut self, space: &S, run: &mut Run<S>) -> Option<Ending> {
        // Only a probe's solution can lie beyond what was cut off.
        let least_cut = Total::from_code(self.pass.least_cut);
        let is_beyond =
            |best: &Total<_>| self.schedule == Schedule::Probing && best.exceeds(least_cut);
        if let Some(best) = run.best_cost().filter(|best| !is_beyond(best)) {
            run.prove(Evidence::least_f(best, &self.heuristic));
            return Some(Ending::Found);
        }
        self.floor = self.pass.least_cut;
        let is_last = self.floor == UNBOUNDED;
        if is_last && run.work.left_out.is_empty() {
            return Some(Ending::Exhausted);
        }
        let floor = Total::from_code(self.floor);
        run.prove(if self.pass.counts_moves {
            Evidence::fewest_moves(self.floor, space)
        } else {
            Evidence::least_f(floor, &self.heuristic)
        });
        if is_last || !self.pass.counts_moves && self.floor > run.work.left_out.ceiling {
            return Some(Ending::Incomplete);
        }
        let work = run.stats().expanded - self.expanded_before_pass;
        let (limit, shown) = if self.pass.counts_moves {
            (self.floor, Bound::Moves(self.floor))
        } else {
            let bound = self.bounds.next(self.schedule, floor, work, space.least_action_cost());
            let shown = Bound::on_f(bound.min(Total::from_code(run.work.left_out.ceiling)));
            // A dead end's f is above every limit.
            (bound.with_tolerance().0.min(UNBOUNDED - 1), shown)
        };
        run.show(&Step::Begin(shown));
        run.stats().iterations += 1;
        self.begin_pass(limit, run);
        None
    }

    fn begin_pass(&mut self, limit: u64, run: &mut Run<S>) {
        self.expanded_before_pass = run.stats().expanded;
        self.pass = Pass::new(limit, self.pass.counts_moves);
        let may_find_more = limit < run.work.left_out.ceiling && run.best_cost().is_none();
        if self.schedule == Schedule::Probing && may_find_more {
            self.pass.probes_below = S::Cost::scale_code(limit, PROBED_SHARE);
        }
        self.keep_under_ceiling(run);
        self.next_start = 0;
        self.walk.new_pass();
    }

    fn keep_under_ceiling(&mut self, run: &Run<S>) {
        if !self.pass.counts_moves {
            self.pass.limit = self.pass.limit.min(run.work.left_out.ceiling);
        }
    }
}
