//! BFS, Dijkstra and A* on several threads.
//!
//! ```text
//! search alone, until the frontier holds some milliseconds of work
//! deal the nodes out to the workers
//! in rounds, each up to a bound on f:
//!     each worker pops, expands and files in a graph of its own, as the lone search does,
//!         but drops a successor that any worker has reached as cheaply
//!     a worker that runs dry gets a parcel of nodes from a busy one
//! ```
//!
//! Between rounds nothing moves, so there the search proves its bound, pauses, and ends.
//!
//! `worker.rs` is one thread's part, `round.rs` what the threads agree on, and `migrant.rs` how nodes
//! change hands. `crew.rs` runs the rounds, and `pace.rs` sizes them. `states.rs` is the closed set
//! that all share, of one `index.rs` and a `lane.rs` for each worker.
//!
//! A round's bound is the least f while that has nodes enough, and higher where f takes many values;
//! a node that was expanded too soon is reopened. The lone search's graph stays as it was, so if the
//! workers fill the memory, `auto` frees theirs and goes on from that one.

mod crew;
mod index;
mod lane;
mod migrant;
mod pace;
mod round;
mod states;
mod worker;

use super::closed::ClosedSet;
use super::driver::{Driver, Lone};
use super::frontier::{Discipline, Frontier};
use super::rules::{GoalTest, Order};
use crate::run::{Ending, Engine, Halt, Run};
use crate::{Heuristic, PathOf, SearchSpace};
use crew::Crew;
use pace::Gauge;

/// Drives a search on as many threads as the limits allow, once that pays.
pub(crate) struct OnThreads<S: SearchSpace<State: Send + Sync, Action: Send>, Memo: Send, F: Send> {
    gauge: Gauge,
    /// Once there is one, the lone search only holds the first steps of its paths.
    crew: Option<Crew<S, Memo, F>>,
}

impl<S: SearchSpace<State: Send + Sync, Action: Send>, Memo: Send, F: Send> OnThreads<S, Memo, F> {
    pub fn new() -> Self {
        Self { gauge: Gauge::default(), crew: None }
    }
}

impl<S, H, F: Frontier + Default + Send> Driver<S, H, F> for OnThreads<S, H::Memo, F>
where
    S: SearchSpace<State: Send + Sync, Action: Send> + Sync,
    H: Heuristic<S, Memo: Send> + Sync,
{
    fn advance(
        &mut self,
        lone: &mut Lone<S, H::Memo, F>,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) -> Result<Ending, Halt> {
        loop {
            if let Some(crew) = &mut self.crew {
                return crew.advance(lone, space, heuristic, run);
            }
            // Only one thread's steps add up to a tree.
            if !can_be_shared(lone) || run.is_watched() || run.limits.thread_count(None) == 1 {
                return lone.advance(space, heuristic, run);
            }
            if let Some(ending) = self.gauge.time(run, |run| lone.advance(space, heuristic, run))? {
                return Ok(ending);
            }
            let is_quick = ClosedSet::<S>::is_quick(&lone.graph.closed);
            if let Some(pace) = self.gauge.pace_if_wide(lone.graph.nodes.len().into(), is_quick) {
                self.crew = Crew::take_over(lone, pace, (space, heuristic), run);
            }
        }
    }

    fn most_promising(
        &self,
        lone: &Lone<S, H::Memo, F>,
        space: &S,
        heuristic: &H,
    ) -> Option<PathOf<S>> {
        match &self.crew {
            Some(crew) => crew.most_promising(lone, space, heuristic),
            None => lone.most_promising(space, heuristic),
        }
    }

    fn go_on_alone(&mut self) -> Option<usize> {
        self.gauge.give_up();
        self.crew.take().map(|crew| crew.bytes)
    }
}

/// Whether the search's guarantee survives a change of order within a round.
fn can_be_shared<S: SearchSpace, Memo, F: Frontier + Default>(lone: &Lone<S, Memo, F>) -> bool {
    let (rules, discipline) = (lone.graph.rules, lone.graph.frontier.discipline());
    match (rules.order, discipline) {
        _ if F::default().discipline() != discipline => false,
        (Order::Shallowest, Discipline::LowestFirst | Discipline::OldestFirst) => true,
        (Order::Cheapest, Discipline::LowestFirst) => {
            rules.reopens && rules.goal_test == GoalTest::OnRemoval
        }
        _ => false,
    }
}

/// The search `lone`, on threads.
pub(crate) fn on_threads<S, H, F>(lone: Lone<S, H::Memo, F>) -> impl Engine<S, H>
where
    S: SearchSpace<State: Send + Sync, Action: Send> + Sync,
    H: Heuristic<S, Memo: Send> + Sync,
    F: Frontier + Default + Send,
{
    Driven(lone, OnThreads::new())
}

struct Driven<E, D>(E, D);

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier, D: Driver<S, H, F>> Engine<S, H>
    for Driven<Lone<S, H::Memo, F>, D>
{
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        self.1.advance(&mut self.0, space, heuristic, run)
    }

    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        self.1.most_promising(&self.0, space, heuristic)
    }

    fn starts(&self) -> Vec<S::State> {
        self.0.graph.starts()
    }
}
