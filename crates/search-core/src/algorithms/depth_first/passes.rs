//! The passes of a depth-first search, and what each proves.

use super::pass::{Node, Pass};
use super::pruning::History;
use super::schedule::{BoundPlanner, Schedule};
use super::walk::Walk;
use crate::cost::{Arithmetic, UNBOUNDED};
use crate::run::path::{Route, path_along};
use crate::run::step::{Bound, Fate, Step};
use crate::run::{Ending, Engine, Evidence, Halt, Run, Shown, Total};
use crate::{Heuristic, PathOf, SearchSpace};

/// A node is probed if its estimate is below this share of the bound. On sliding tiles that adds a
/// few nodes in a hundred to a pass, and finds more than half of the solutions a pass early.
const PROBED_SHARE: f64 = 0.5;

/// A depth-first search under way.
pub(crate) struct DepthFirstEngine<S: SearchSpace, W> {
    pub schedule: Schedule,
    starts: Vec<S::State>,
    next_start: usize,
    pub walk: W,
    pass: Pass,
    bounds: BoundPlanner<S::Cost>,
    /// No solution has a lower f than this.
    lower_bound: u64,
    expanded_before_pass: u64,
}

impl<S: SearchSpace, H: Heuristic<S>, W: Walk<S, H>> Engine<S, H> for DepthFirstEngine<S, W> {
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        run.watches_tree &= self.walk.shows_tree();
        loop {
            if let Some(ending) = self.finish_pass(space, heuristic, run)? {
                return Ok(ending);
            }
        }
    }

    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        let mut route = self.walk.branch(space);
        let estimates = route.iter().map(|(state, _)| heuristic.value(&heuristic.init(state)));
        let (_, len) = estimates.zip(1..).filter_map(|(h, len)| Some((h?.to_code(), len))).min()?;
        route.truncate(len);
        path_along(space, route).ok()
    }

    fn starts(&self) -> Vec<S::State> {
        self.starts.clone()
    }
}

impl<S: SearchSpace, W> DepthFirstEngine<S, W> {
    pub fn new(schedule: Schedule, starts: Vec<S::State>, walk: W) -> Self {
        Self {
            schedule,
            next_start: starts.len(),
            starts,
            walk,
            pass: Pass::new(0, schedule == Schedule::Depth),
            bounds: BoundPlanner::new(),
            lower_bound: 0,
            expanded_before_pass: 0,
        }
    }

    /// Takes the pass at hand from its beginning, now that no solution is below `lower_bound`.
    pub fn begin_again<H: Heuristic<S>>(&mut self, lower_bound: Total<S::Cost>, run: &mut Run<S>)
    where
        W: Walk<S, H>,
    {
        if run.stats().iterations > 0 {
            self.lower_bound = self.lower_bound.max(lower_bound.code);
            self.bounds.raise(lower_bound);
            self.begin_pass(self.pass.limit.max(lower_bound.code), run);
        }
    }

    /// Returns the ending, unless another pass is to follow.
    pub fn finish_pass<H: Heuristic<S>>(
        &mut self,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) -> Result<Option<Ending>, Halt>
    where
        W: Walk<S, H>,
    {
        if run.stats().iterations == 0 {
            // The first bound is the least f of a start, as if a pass had cut them all off.
            for index in 0..self.starts.len() {
                self.pass.cut(self.root(space, heuristic, index)?.1, || false);
            }
        }
        self.keep_within_max_cost(run);
        loop {
            let mut goal = self.walk.next_goal(space, heuristic, &mut self.pass, run)?;
            if goal.is_none() && self.next_start < self.starts.len() {
                goal = self.begin_root(space, heuristic, run)?;
            } else if goal.is_none() {
                return Ok(self.end_pass(space, heuristic, run));
            }
            let Some(route) = goal else { continue };
            if let Some((state, g)) = route.last() {
                run.show_removed((state, *g, route.len() as u64 - 1), Fate::Goal);
            }
            run.offer(path_along(space, route)?);
            self.pass.probes_below = 0;
            let Some(best) = run.best_cost() else { continue };
            let is_settled = match self.schedule {
                Schedule::Depth | Schedule::Least => true,
                Schedule::DoublingWork | Schedule::SinglePass | Schedule::Probing => {
                    !best.exceeds(Total::from_code(self.lower_bound))
                }
                Schedule::Margin => false,
            };
            if is_settled || best.just_below().is_none() {
                return Ok(Some(Ending::Found));
            }
            self.keep_below(best);
        }
    }

    /// A start as a node, and its f: unbounded for a dead end.
    fn root<H: Heuristic<S>>(
        &self,
        space: &S,
        heuristic: &H,
        index: usize,
    ) -> Result<(Node<S, H::Memo>, Total<S::Cost>), Halt> {
        let (state, g) = (self.starts[index].clone(), Total::ZERO);
        let memo = heuristic.init(&state);
        let f = self.pass.f(space, &state, (g, 0), heuristic.value(&memo))?;
        Ok((
            Node { state, g, depth: 0, memo, previous: None, history: History::EMPTY },
            f.unwrap_or(Total::UNBOUNDED),
        ))
    }

    /// Turns to the next start, and returns it if it is a goal.
    fn begin_root<H: Heuristic<S>>(
        &mut self,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt>
    where
        W: Walk<S, H>,
    {
        let (root, f) = self.root(space, heuristic, self.next_start)?;
        self.next_start += 1;
        if run.watches_tree {
            let fate = if self.pass.covers(f) { Fate::Open } else { Fate::Pruned };
            run.show_created(
                &Shown::new(&root.state, root.g, 0),
                heuristic.value(&root.memo),
                fate,
                false,
            );
        }
        if !self.pass.covers(f) {
            self.pass.cut(f, || false);
        } else if space.is_goal(&root.state) {
            return Ok(Some(vec![(root.state, root.g)]));
        } else {
            self.walk.begin(root);
        }
        Ok(None)
    }

    /// Ends the search, or begins the next pass.
    fn end_pass<H: Heuristic<S>>(
        &mut self,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) -> Option<Ending>
    where
        W: Walk<S, H>,
    {
        let least_cut = Total::from_code(self.pass.least_cut);
        // The solution of a probe, or of another search in the same run, may lie beyond what was cut off.
        if let Some(best) = run.best_cost().filter(|best| !best.exceeds(least_cut)) {
            run.prove(Evidence::least_f(best, heuristic));
            return Some(Ending::Found);
        }
        self.lower_bound = least_cut.code;
        let (is_last, max_cost) = (least_cut == Total::UNBOUNDED, run.work.left_out.max_cost);
        if is_last && run.work.left_out.is_empty() {
            return Some(Ending::Exhausted);
        }
        run.prove(if self.pass.counts_moves {
            Evidence::fewest_moves(least_cut.code, space)
        } else {
            Evidence::least_f(least_cut, heuristic)
        });
        if is_last || !self.pass.counts_moves && least_cut.code > max_cost {
            return Some(Ending::Incomplete);
        }
        let work = run.stats().expanded - self.expanded_before_pass;
        let (limit, shown) = if self.pass.counts_moves {
            (least_cut.code, Bound::Moves(least_cut.code))
        } else {
            let bound = self.bounds.next(self.schedule, least_cut, work, space.least_action_cost());
            // A dead end's f is above every limit.
            (bound.code.min(UNBOUNDED - 1), Bound::on_f(bound.min(Total::from_code(max_cost))))
        };
        run.show(&Step::Begin(shown));
        run.stats().iterations += 1;
        self.begin_pass(limit, run);
        None
    }

    fn begin_pass<H: Heuristic<S>>(&mut self, limit: u64, run: &mut Run<S>)
    where
        W: Walk<S, H>,
    {
        self.expanded_before_pass = run.stats().expanded;
        self.pass = Pass::new(limit, self.pass.counts_moves);
        match run.best_cost() {
            Some(best) => self.keep_below(best),
            None if self.schedule == Schedule::Probing && limit < run.work.left_out.max_cost => {
                self.pass.probes_below = S::Cost::scale_code(limit, PROBED_SHARE);
            }
            None => {}
        }
        self.keep_within_max_cost(run);
        self.next_start = 0;
        self.walk.new_pass();
    }

    /// From now on the pass looks only for better solutions.
    fn keep_below(&mut self, best: Total<S::Cost>) {
        if let Some(most) = best.just_below().filter(|most| most.code < self.pass.limit) {
            (self.pass.limit, self.pass.is_strict) = (most.code, true);
        }
    }

    fn keep_within_max_cost(&mut self, run: &Run<S>) {
        if !self.pass.counts_moves {
            self.pass.limit = self.pass.limit.min(run.work.left_out.max_cost);
        }
    }
}
