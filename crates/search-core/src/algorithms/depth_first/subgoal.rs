//! Good solutions by way of a subgoal.
//!
//! ```text
//! for each way to the subgoal, cheapest first, while that is cheaper than the best solution:
//!     search on from its end, for a rest that makes a better total
//! ```

use super::pass::{Node, Pass};
use super::pruning::History;
use super::walk::Walk;
use crate::cost::UNBOUNDED;
use crate::run::path::Route;
use crate::run::witness::show;
use crate::run::{Ending, Engine, Halt, Run, Total, replay};
use crate::{Error, Heuristic, PathOf, Search, SearchSpace, Stats, Status, StopReason};
use std::marker::PhantomData;

/// The search for one rest is given up after so many expansions, or as many as all before it took.
/// Another way may end far nearer to the goal.
const LEAST_PATIENCE: u64 = 1 << 14;

/// `finish` makes a `T`, which searches the space `R` for the rest.
pub(crate) struct SubgoalEngine<S: SearchSpace, W, F, T, R> {
    start: S::State,
    walk: W,
    pass: Pass,
    /// The limit of the pass before. The ways within it have been tried.
    tried: Option<u64>,
    has_given_up: bool,
    finish: F,
    attempt: Option<Attempt<S, T>>,
    rest: PhantomData<fn(&R)>,
}

struct Attempt<S: SearchSpace, T> {
    way: Route<S>,
    /// The most that the rest may cost.
    most: Total<S::Cost>,
    search: T,
    patience: u64,
    spent: Stats,
}

impl<S: SearchSpace, W, F, T, R> SubgoalEngine<S, W, F, T, R>
where
    F: FnMut(S::State) -> T,
    T: Search<R>,
    R: SearchSpace<State = S::State, Cost = S::Cost>,
{
    pub fn new(start: S::State, walk: W, finish: F) -> Self {
        // As if a pass had cut the start off.
        let pass = Pass { least_cut: 0, ..Pass::new(0, false) };
        Self {
            start,
            walk,
            pass,
            tried: None,
            has_given_up: false,
            finish,
            attempt: None,
            rest: PhantomData,
        }
    }

    fn begin_attempt(&mut self, way: Route<S>, most: Total<S::Cost>, run: &mut Run<S>) {
        let Some((state, g)) = way.last() else { return };
        if *g <= most && self.tried.is_none_or(|tried| g.least() > tried) {
            let most = if most == Total::UNBOUNDED { most } else { most.minus(*g) };
            let (search, patience) =
                ((self.finish)(state.clone()), run.stats().expanded.max(LEAST_PATIENCE));
            self.attempt = Some(Attempt { way, most, search, patience, spent: Stats::default() });
        }
    }

    /// Goes on with the attempt at hand, and keeps it only if a limit of the run has paused it.
    fn go_on(&mut self, space: &S, run: &mut Run<S>) -> Result<(), Halt> {
        let Some(Attempt { way, most, search, patience, spent }) = &mut self.attempt else {
            return Ok(());
        };
        let limits = run.limits_for_helper(*patience - spent.expanded, run.work.budget.used());
        let outcome = search.run(&limits.total(*most))?;
        run.stats().expanded += outcome.stats.expanded - spent.expanded;
        run.stats().generated += outcome.stats.generated - spent.generated;
        *spent = outcome.stats;
        match outcome.status {
            Status::Stopped(StopReason::Nodes) if spent.expanded >= *patience => {
                self.has_given_up = true;
            }
            Status::Stopped(reason)
                if !matches!(reason, StopReason::Cost | StopReason::Incomplete) =>
            {
                return Err(reason.into());
            }
            _ => {}
        }
        if let Some(rest) = outcome.solution {
            if let Some(end) = rest.states.last().filter(|end| !space.is_goal(end)) {
                let finding =
                    format!("the search from the subgoal ends at {}, which is no goal", show(end));
                return Err(Error::unsound(
                    finding,
                    "Give its space the goals of the whole puzzle.",
                )
                .into());
            }
            let states =
                way.drain(..).map(|(state, _)| state).chain(rest.states.into_iter().skip(1));
            run.offer(replay(space, states.collect())?);
        }
        self.attempt = None;
        Ok(())
    }
}

impl<S: SearchSpace, H: Heuristic<S>, W: Walk<S, H>, F, T, R> Engine<S, H>
    for SubgoalEngine<S, W, F, T, R>
where
    F: FnMut(S::State) -> T,
    T: Search<R>,
    R: SearchSpace<State = S::State, Cost = S::Cost>,
{
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        run.watches_tree = false;
        loop {
            self.go_on(space, run)?;
            let most = match run.best_cost().map(Total::just_below) {
                None => Total::from_code(run.work.left_out.max_cost),
                Some(Some(below_best)) => below_best,
                Some(None) => return Ok(Ending::Found),
            };
            if let Some(way) = self.walk.next_goal(space, heuristic, &mut self.pass, run)? {
                self.begin_attempt(way, most, run);
                continue;
            }
            let mut limit = self.pass.least_cut;
            self.tried = (run.stats().iterations > 0).then_some(self.pass.limit);
            if limit == UNBOUNDED || limit > most.code {
                if !std::mem::take(&mut self.has_given_up) {
                    return Ok(Ending::Incomplete);
                }
                // All ways again, with the patience that has grown since.
                (limit, self.tried) = (0, None);
            }
            run.stats().iterations += 1;
            self.pass = Pass::new(limit, false);
            self.walk.new_pass();
            let (state, memo) = (self.start.clone(), heuristic.init(&self.start));
            self.walk.begin(Node {
                state,
                g: Total::ZERO,
                depth: 0,
                memo,
                previous: None,
                history: History::EMPTY,
            });
        }
    }

    fn most_promising(&self, _: &S, _: &H) -> Option<PathOf<S>> {
        None
    }

    /// It claims nothing from its heuristic.
    fn starts(&self) -> Vec<S::State> {
        Vec::new()
    }
}
