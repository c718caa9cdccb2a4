//! Beam after beam, each over a stretch of the best solution so far.
//!
//! `beam.rs` is one beam, of one `lane.rs` for each thread, which keeps the best of each `layer.rs`.
//! `plan.rs` chooses the stretches. `widening.rs` runs the same beam in another way, which proves bounds.

mod beam;
mod lane;
mod layer;
mod plan;
mod threads;
mod widening;

pub(crate) use threads::Threads;
pub(crate) use widening::Widening;

use crate::memory::OutOfMemory;
use crate::run::path::{Route, path_along};
use crate::run::{Ending, Engine, Halt, OnSpace, Run, Total, Tracked, successor};
use crate::{
    Cost, Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace, StopReason,
};
use beam::OneBeam;
use plan::{Planner, Stretch};
use std::fmt;

/// A search for good solutions, which proves nothing about them. It is a part of
/// [`Portfolio::anytime`](crate::Portfolio::anytime).
///
/// Once it has a solution, it searches again from states along it, with beams that slowly grow wider
/// and that weigh the heuristic in different ways. Each better solution goes to
/// [`Observer::solution`]. It goes on until a limit, unless one beam holds all that is left to try.
/// Short of memory, it keeps its beams narrow. Its choices repeat from run to run.
///
/// Where actions differ in cost, it does far better if the heuristic knows the
/// [moves that are left](Heuristic::moves_left).
///
/// ```
/// use search_core::{Beams, Limits, Search, from_fn};
///
/// let roads = from_fn(|&km: &i32| [(km - 3, 5), (km - 1, 1), (km + 1, 1), (km + 3, 5)], |&km| km == 30);
/// let towards = |&town: &i32| move |&km: &i32| km.abs_diff(town);
/// let mut search = Beams::new(&roads, [0], towards(&30)).reversible(towards);
/// assert_eq!(search.run(&Limits::none().nodes(10_000))?.cost(), Some(30));
/// # Ok::<(), search_core::Error>(())
/// ```
#[must_use]
pub struct Beams<'a, S: SearchSpace, H: Heuristic<S>, T = Towards<S, H>>(
    OnSpace<'a, S, H, BeamsEngine<S, H, T>>,
);

type Towards<S, H> = fn(&<S as SearchSpace>::State) -> H;

impl<'a, S: SearchSpace, H: Heuristic<S>> Beams<'a, S, H> {
    /// A search from whichever of these states is best. The heuristic need not be admissible.
    pub fn new(space: &'a S, starts: impl IntoIterator<Item = S::State>, heuristic: H) -> Self {
        let engine = BeamsEngine::new(starts.into_iter().collect(), Threads::ONE);
        Self(OnSpace::new(space, heuristic, engine))
    }

    pub(crate) fn on(mut self, threads: Threads<S, H>) -> Self {
        self.0.tracked.engine.threads = threads;
        self
    }

    /// Also searches between any two states of the solution, and in both directions, which finds
    /// much more. Every action must have an inverse of the same cost, and `towards` makes a
    /// heuristic for the way to any state.
    pub fn reversible<T: Fn(&S::State) -> H>(self, towards: T) -> Beams<'a, S, H, T> {
        let OnSpace { space, heuristic, tracked: Tracked { engine, tracker, audit }, .. } = self.0;
        let BeamsEngine { starts, best, heard, planner, current, threads, .. } = engine;
        let engine =
            BeamsEngine { towards: Some(towards), starts, best, heard, planner, current, threads };
        Beams(OnSpace::of(space, heuristic, Tracked { engine, tracker, audit }))
    }
}

impl<S: SearchSpace, H: Heuristic<S>, T> Beams<'_, S, H, T> {
    /// Makes other random choices, so that several of these can work side by side.
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.tracked.engine.planner = Planner::new(seed);
        self
    }
}

impl<S: SearchSpace, H: Heuristic<S>, T: Fn(&S::State) -> H> Search<S> for Beams<'_, S, H, T> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.0.run_observed(limits, observer)
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        self.0.most_promising()
    }

    fn hear(&mut self, _: S::Cost, best: Option<&PathOf<S>>) {
        self.0.tracked.engine.hear(best);
    }
}

impl<S: SearchSpace, H: Heuristic<S>, T> fmt::Debug for Beams<'_, S, H, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Beams").field(&self.0.tracked.tracker).finish()
    }
}

/// The beam under way, with its own heuristic if it does not head for the goals.
type Current<S, H> = (OneBeam<S, <H as Heuristic<S>>::Memo>, Option<H>);

pub(crate) struct BeamsEngine<S: SearchSpace, H: Heuristic<S>, T = Towards<S, H>> {
    towards: Option<T>,
    starts: Vec<S::State>,
    /// Empty until there is a solution.
    best: Route<S>,
    /// A better one from elsewhere, which takes its place after the current beam.
    heard: Option<PathOf<S>>,
    planner: Planner,
    current: Option<Current<S, H>>,
    threads: Threads<S, H>,
}

impl<S: SearchSpace, H: Heuristic<S>> BeamsEngine<S, H> {
    pub fn new(starts: Vec<S::State>, threads: Threads<S, H>) -> Self {
        let (best, planner) = (Vec::new(), Planner::new(0));
        Self { towards: None, starts, best, heard: None, planner, current: None, threads }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, T: Fn(&S::State) -> H> Engine<S, H> for BeamsEngine<S, H, T> {
    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        // Until there is a solution, every beam sets out from the starts.
        let route = if self.best.is_empty() {
            self.current.as_ref()?.0.most_promising(heuristic)?
        } else {
            self.best.clone()
        };
        path_along(space, route).ok()
    }

    fn starts(&self) -> Vec<S::State> {
        self.starts.clone()
    }

    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        loop {
            run.check()?;
            let (mut beam, own_heuristic) =
                self.current.take().map_or_else(|| self.next_beam(space, run), Ok)?;
            let heuristic = own_heuristic.as_ref().unwrap_or(heuristic);
            match beam.advance((space, heuristic), self.threads, run) {
                Ok(()) => {}
                Err(Halt::Stop(StopReason::Memory)) => {
                    let can_narrow = self.planner.keep_below(beam.plan.width);
                    beam.free(run.budget());
                    can_narrow.then_some(()).ok_or(OutOfMemory)?;
                    continue;
                }
                Err(halt) => {
                    self.current = Some((beam, own_heuristic));
                    return Err(halt);
                }
            }
            let is_last =
                beam.plan.is_whole && !beam.has_given_up && !beam.findings().was_too_narrow;
            if let Some(route) = beam.route() {
                self.splice(route, &beam.plan);
                if run.best_cost().is_none_or(|cost| cost.exceeds(total(&self.best))) {
                    run.offer(path_along(space, self.best.clone())?);
                }
            }
            if is_last {
                self.current = Some((beam, None));
                return Ok(Ending::Incomplete);
            }
            beam.free(run.budget());
        }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, T: Fn(&S::State) -> H> BeamsEngine<S, H, T> {
    /// Takes note of the best solution that other searches have found.
    pub fn hear(&mut self, best: Option<&PathOf<S>>) {
        self.heard = best.filter(|path| total(&self.best).exceeds(path.total())).cloned();
    }

    fn next_beam(&mut self, space: &S, run: &mut Run<S>) -> Result<Current<S, H>, Halt> {
        if let Some(path) = self.heard.take() {
            self.best = route_of(space, path)?;
        }
        run.stats().iterations += 1;
        let moves = self.best.len().checked_sub(1);
        let plan = self.planner.next(moves, run.stats().expanded, self.towards.is_some());
        let (mut roots, mut target) = (self.starts.clone(), None);
        let mut most = Total::from_code(run.work.left_out.max_cost);
        if let Some(moves) = moves {
            let ((first, before), (last, after)) = (&self.best[plan.first], &self.best[plan.last]);
            most = most.min(after.minus(*before));
            if plan.is_backwards {
                (roots, target) = (vec![last.clone()], Some(first.clone()));
            } else if !plan.is_whole {
                (roots, target) = (vec![first.clone()], (plan.last < moves).then(|| last.clone()));
            }
        }
        let own_heuristic = self.towards.as_ref().zip(target.as_ref()).map(|(make, to)| make(to));
        let mean_step = moves.map(|moves| total(&self.best).to_cost().to_f64() / moves as f64);
        let threads = self.threads.count(run);
        Ok((OneBeam::new(plan, (roots, target), Some(most), mean_step, threads), own_heuristic))
    }

    /// Puts `route` in place of the stretch that was searched. One that is no cheaper is taken too,
    /// if it is no longer: its moves come in another order, which brings others within one stretch.
    fn splice(&mut self, mut route: Route<S>, plan: &Stretch) {
        if self.best.is_empty() {
            self.best = route;
            return;
        }
        let (before, after) = (self.best[plan.first].1, self.best[plan.last].1);
        let cost = total(&route);
        if !after.exceeds(before + cost) && route.len() > plan.last - plan.first + 1 {
            return;
        }
        if plan.is_backwards {
            route.reverse();
        }
        for (_, g) in &mut route {
            *g = before + if plan.is_backwards { cost.minus(*g) } else { *g };
        }
        for (_, g) in &mut self.best[plan.last + 1..] {
            *g = before + cost + g.minus(after);
        }
        let rest = self.best.split_off(plan.last + 1);
        self.best.truncate(plan.first);
        self.best.extend(route);
        self.best.extend(rest);
    }
}

fn total<State, C: Cost>(route: &[(State, Total<C>)]) -> Total<C> {
    route.last().map_or(Total::UNBOUNDED, |&(_, g)| g)
}

fn route_of<S: SearchSpace>(space: &S, path: PathOf<S>) -> Result<Route<S>, Halt> {
    let (mut route, mut g, mut actions) = (Vec::new(), Total::ZERO, path.actions.into_iter());
    for state in path.states {
        let step = actions.next().map(|action| successor(space, &state, action).1);
        route.push((state, g));
        g = g + step.map_or(Ok(Total::ZERO), Total::of)?;
    }
    Ok(route)
}
