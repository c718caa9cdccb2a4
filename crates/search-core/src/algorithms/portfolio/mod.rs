//! Several searches that take turns and pool what they find.

mod anytime;
mod team;
mod threads;

pub(crate) use anytime::AnytimeEngine;

use super::beams::{self, Widening};
use super::best_first::AStar;
use crate::run::{Ending, Halt, OnSpace, Run, Tracker};
use crate::{Beams, Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace};
use std::fmt;
use team::{Chain, Series, Team};

/// An anytime search: members take turns on one problem, the best solution and the highest lower
/// bound are kept, and it ends when they meet.
///
/// Turns are counted in expansions, so results repeat exactly. Each better solution goes to
/// [`Observer::solution`]. A member that proves no bound and has long found nothing better gets
/// shorter turns, down to an eighth; under a limit on time or nodes, only once the best solution is
/// within 3% of the bound. At the memory limit members are dropped in the order in which they were
/// added, all but the last; so add last the one that can prove the optimum.
///
/// ```
/// use search_core::{BestFirst, DepthFirst, Limits, Portfolio, Search, from_fn};
///
/// let roads = from_fn(|&km: &u32| [(km + 1, 1), (km + 3, 5)], |&km| km >= 30);
/// let to_go = |&km: &u32| 30u32.saturating_sub(km);
/// let outcome = Portfolio::new()
///     .with(1, BestFirst::greedy(&roads, to_go).start(0))
///     .with(4, DepthFirst::idastar(&roads, to_go).start(0))
///     .run(&Limits::none())?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(30), true));
/// # Ok::<(), search_core::Error>(())
/// ```
#[must_use]
pub struct Portfolio<'a, S: SearchSpace> {
    team: Team<dyn Series<S> + 'a>,
    threads: Threads<S, dyn Series<S> + 'a>,
    tracker: Tracker<S>,
}

/// A [`Portfolio`] that can move to another thread, because all its members can. So they can also
/// [run at the same time](Self::threads).
#[must_use]
pub struct SendPortfolio<'a, S: SearchSpace> {
    team: Team<dyn Series<S> + Send + 'a>,
    threads: Threads<S, dyn Series<S> + Send + 'a>,
    tracker: Tracker<S>,
}

/// The number of threads and the loop for them, which is named where its bounds are known to hold.
type Threads<S, B> = Option<(usize, fn(&mut Team<B>, usize, &mut Run<S>) -> Result<Ending, Halt>)>;

impl<S: SearchSpace<State: Send, Action: Send>> SendPortfolio<'_, S> {
    /// Runs up to `count` members at the same time, once a quarter of a million expansions in turns
    /// have not settled the problem. From then on shares are of time, and the path and the counts
    /// may differ from run to run.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = Some((count, Team::advance_on_threads));
        self
    }
}

#[cfg(feature = "parallel")]
impl<'a, S: SearchSpace<State: Send + Sync, Action: Send> + Sync> Portfolio<'a, S> {
    /// Like [`anytime`](Self::anytime). In its turn, each wide beam and the A* are shared among as many
    /// threads as the [limits](Limits::threads) allow.
    ///
    /// Needs the feature `parallel`.
    pub fn anytime_in_parallel<H: Heuristic<S, Memo: Send> + Clone + Sync + 'a>(
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        heuristic: H,
    ) -> Self {
        let starts: Vec<_> = starts.into_iter().collect();
        let astar = super::best_first::on_threads::<S, H, _>(AStar::astar(space, starts.clone()));
        let prover = OnSpace::new(space, heuristic.clone(), astar);
        let (widening, beams) = anytime_beams(space, starts, heuristic, beams::Threads::ALL);
        let beams: [Box<dyn Search<S>>; 2] = [Box::new(widening), Box::new(beams)];
        Self::new().with_series(anytime::BEAMS_SHARE, beams).with(anytime::PROVER_SHARE, prover)
    }
}

fn anytime_beams<S: SearchSpace, H: Heuristic<S> + Clone>(
    space: &S,
    starts: Vec<S::State>,
    heuristic: H,
    threads: beams::Threads<S, H>,
) -> (OnSpace<'_, S, H, Widening<S, H>>, Beams<'_, S, H>) {
    let widening = OnSpace::new(space, heuristic.clone(), Widening::new(starts.clone(), threads));
    (widening, Beams::new(space, starts, heuristic).on(threads))
}

macro_rules! portfolio {
    ($name:ident $(: $send:ident + $sync:ident)?) => {
        impl<S: SearchSpace> Default for $name<'_, S> {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<'a, S: SearchSpace> $name<'a, S> {
            /// A portfolio without members.
            pub fn new() -> Self {
                Self { team: Team::new(), threads: None, tracker: Tracker::default() }
            }

            /// Beams that find better and better solutions, beside an A* that raises the lower
            /// bound. Given time and memory it ends with a cheapest solution, if the heuristic is
            /// admissible.
            ///
            /// While no path turns back, as in tours and schedules, the beams grow ever wider and
            /// prove bounds too. Otherwise they are [`Beams`].
            ///
            /// ```
            #[doc = concat!("use search_core::{Limits, ", stringify!($name), ", Search, from_fn};")]
            ///
            /// let roads = from_fn(|&km: &u32| [(km + 1, 1), (km + 3, 5)], |&km| km >= 30);
            /// let to_go = |&km: &u32| 30u32.saturating_sub(km);
            #[doc = concat!("let mut search = ", stringify!($name), "::anytime(&roads, [0], to_go);")]
            /// assert!(search.run(&Limits::none())?.is_optimal());
            /// # Ok::<(), search_core::Error>(())
            /// ```
            pub fn anytime(
                space: &'a S,
                starts: impl IntoIterator<Item = S::State>,
                heuristic: impl Heuristic<S $(, Memo: $send)?> + Clone $(+ $send)? + 'a,
            ) -> Self
            $(where S: $sync, S::State: $send, S::Action: $send)?
            {
                let starts: Vec<_> = starts.into_iter().collect();
                let prover = OnSpace::new(space, heuristic.clone(), AStar::astar(space, starts.clone()));
                let (widening, beams) = anytime_beams(space, starts, heuristic, beams::Threads::ONE);
                let beams: [Box<dyn Search<S> $(+ $send)?>; 2] = [Box::new(widening), Box::new(beams)];
                Self::new().with_series(anytime::BEAMS_SHARE, beams).with(anytime::PROVER_SHARE, prover)
            }

            /// Adds a search whose turns are `share` times the usual length.
            pub fn with(self, share: u32, search: impl Search<S> $(+ $send)? + 'a) -> Self {
                self.with_series(share, [search])
            }

            /// Adds searches that hold one place among the members: each begins when the last has
            /// ended.
            pub fn with_series<T: Search<S> $(+ $send)? + 'a>(
                mut self,
                share: u32,
                searches: impl IntoIterator<Item = T, IntoIter: 'a $(+ $send)?>,
            ) -> Self {
                let mut searches = searches.into_iter();
                if let Some(first) = searches.next() {
                    self.team.add(share, Box::new(Chain(first, searches)));
                }
                self
            }
        }

        impl<S: SearchSpace> Search<S> for $name<'_, S> {
            fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
                self.tracker.run(limits, observer, |run| match self.threads {
                    Some((count, advance)) => advance(&mut self.team, count, run),
                    None => self.team.advance((), run),
                })
            }

            fn most_promising(&self) -> Option<PathOf<S>> {
                self.tracker.best.clone().or_else(|| self.team.most_promising(()))
            }
        }

        impl<S: SearchSpace> fmt::Debug for $name<'_, S> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.tracker).finish()
            }
        }
    };
}

portfolio!(Portfolio);
portfolio!(SendPortfolio: Send + Sync);
