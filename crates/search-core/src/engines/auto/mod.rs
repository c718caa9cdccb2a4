//! A* while that fits and pays, and then depth-first search beyond the states that it has stored.

mod beyond;
mod turn;

use crate::best_first::Workspace;
use crate::best_first::driver::Engine as BestFirst;
use crate::best_first::rules::Rules;
use crate::closed::Compact;
use crate::depth_first::deepening::Engine as Deepening;
use crate::depth_first::eager::EagerWalk;
use crate::depth_first::filter::Filter;
use crate::depth_first::schedule::Schedule;
use crate::depth_first::walk::{Either, Holder, Walk};
use crate::depth_first::{Copying, lazy};
use crate::engine::search::{Detached, OnSpace};
use crate::engine::{Ending, Halt, Run, Tracker};
use crate::frontier::Buckets;
use crate::{Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace, StopReason};
use beyond::{Beyond, Owner};
use turn::Turn;

type AStar<S, H> = BestFirst<S, H, Buckets, Compact<<S as SearchSpace>::State>>;

/// The expansions that IDA* has first. It solves the easiest instances before A* has found its feet.
const OPENING: u64 = 128;
/// A*'s first expansions, which show whether it pays. It then doubles them with each turn.
const FIRST_TURN: u64 = 256;
/// If A* does not pay, it gets an expansion for every so many depth-first ones: this over the share
/// of its successors that it knew.
const DEPTH_FIRST_PER_SHARE: f64 = 3.0;
const MOST_DEPTH_FIRST: f64 = 256.0;
/// While A* has room, a pass is given up once it has done so many times the work before it.
const EXPLOSION: u64 = 64;
/// One part in so many of the memory is left for the depth-first search.
const RESERVE: usize = 8;

/// The search without its space. The walk's policy owns A*, through `O`.
pub(crate) struct Auto<S: SearchSpace, H, W, O> {
    engine: Engine<S, H, W, O>,
    tracker: Tracker<S>,
}

struct Engine<S: SearchSpace, H, W, O> {
    deepening: Deepening<S, H, W>,
    stage: Stage,
    /// A*'s last turn, or the one at hand.
    turn: Turn,
    best_first_work: u64,
    best_first_bytes: usize,
    /// The memory limit under which A* has run out of room.
    full_within: Option<usize>,
    /// Whether A*'s states have been freed, to make room for the branch.
    has_forgotten: bool,
    owner: std::marker::PhantomData<fn() -> O>,
}

#[derive(Clone, Copy)]
enum Stage {
    Choosing,
    BestFirst,
    /// One pass, or until so many expansions in all.
    DepthFirst {
        until: u64,
    },
}

fn astar<S: SearchSpace, H: Heuristic<S>>(
    space: &S,
    heuristic: H,
    starts: &[S::State],
) -> AStar<S, H> {
    let workspace = Workspace::new(Buckets::default(), Compact::default());
    BestFirst::new(space, heuristic, Rules::ASTAR, workspace, starts.iter().cloned())
}

/// On one thread.
pub(crate) fn alone<S: SearchSpace, H: Heuristic<S> + Clone>(
    space: &S,
    heuristic: H,
    starts: Vec<S::State>,
) -> impl Search<S> + use<'_, S, H> {
    let policy = Beyond::new(Box::new(astar(space, heuristic.clone(), &starts)));
    let walk = if heuristic.look_ups() > 0 {
        Either::Right(EagerWalk::to_defer(policy, Filter::NONE))
    } else {
        Either::Left(lazy::walk::<S, H, _, Copying>(space, policy))
    };
    OnSpace(space, Auto::new(heuristic, starts, walk))
}

/// On one thread, and without a hold on the space.
pub(crate) fn detached<'a, S, H>(
    space: &S,
    heuristic: H,
    starts: Vec<S::State>,
) -> impl Detached<S> + Send + use<'a, S, H>
where
    S: SearchSpace<State: Send + 'a, Action: Send>,
    H: Heuristic<S, Memo: Send> + Clone + Send,
{
    let policy = Beyond::new(Box::new(astar(space, heuristic.clone(), &starts)));
    Auto::new(heuristic, starts, EagerWalk::<'a>::new(policy, false, Filter::NONE))
}

/// The depth-first passes are shared among so many threads, or as many as the limits allow.
#[cfg(feature = "parallel")]
pub(crate) fn together<S, H>(
    space: &S,
    heuristic: H,
    starts: Vec<S::State>,
    threads: Option<usize>,
) -> impl Search<S> + use<'_, S, H>
where
    S: SearchSpace<State: Send + Sync, Action: Send + Sync> + Sync,
    H: Heuristic<S, Memo: Send + Sync> + Clone + Send + Sync,
{
    let policy = Beyond::new(std::sync::Arc::new(astar(space, heuristic.clone(), &starts)));
    let is_eager = heuristic.look_ups() > 0;
    let new_walk = move |policy| {
        if is_eager {
            Either::Right(EagerWalk::to_defer(policy, Filter::NONE))
        } else {
            Either::Left(lazy::walk::<S, H, _, Copying>(space, policy))
        }
    };
    let walk = crate::depth_first::parallel::ParallelWalk::new(policy, new_walk, threads);
    OnSpace(space, Auto::new(heuristic, starts, walk))
}

impl<S, H, W, O> Auto<S, H, W, O>
where
    S: SearchSpace,
    H: Heuristic<S>,
    W: Walk<S, H> + Holder<Beyond<S::State, O>>,
{
    fn new(heuristic: H, starts: Vec<S::State>, walk: W) -> Self {
        let engine = Engine {
            deepening: Deepening::new(heuristic, Schedule::Least, starts, walk),
            stage: Stage::Choosing,
            turn: Turn::NONE,
            best_first_work: 0,
            best_first_bytes: 0,
            full_within: None,
            has_forgotten: false,
            owner: std::marker::PhantomData,
        };
        Self { engine, tracker: Tracker::default() }
    }
}

impl<S, H, W, O> Detached<S> for Auto<S, H, W, O>
where
    S: SearchSpace,
    H: Heuristic<S> + Clone,
    W: Walk<S, H> + Holder<Beyond<S::State, O>>,
    O: Owner<Target = AStar<S, H>>,
{
    fn run(
        &mut self,
        space: &S,
        limits: &Limits,
        observer: &mut dyn Observer<S>,
    ) -> SearchResult<S> {
        self.tracker.run(limits, observer, |run| self.engine.advance(space, run))
    }

    fn most_promising(&self, space: &S) -> Option<PathOf<S>> {
        let Engine { deepening, stage, .. } = &self.engine;
        match stage {
            Stage::DepthFirst { .. } => deepening.most_promising(space),
            _ => deepening.walk.duplicates().astar.most_promising(space),
        }
    }
}

impl<S, H, W, O> Engine<S, H, W, O>
where
    S: SearchSpace,
    H: Heuristic<S> + Clone,
    W: Walk<S, H> + Holder<Beyond<S::State, O>>,
    O: Owner<Target = AStar<S, H>>,
{
    fn advance(&mut self, space: &S, run: &mut Run<S>) -> Result<Ending, Halt> {
        // Its two searches take turns, and their steps would not add up to a tree.
        run.watches_tree = false;
        loop {
            let ending = match self.stage {
                Stage::Choosing => {
                    self.stage = self.choose(space, run);
                    None
                }
                Stage::BestFirst => self.go_best_first(space, run)?,
                Stage::DepthFirst { until } => self.go_depth_first(space, run, until)?,
            };
            if let Some(ending) = ending {
                return Ok(ending);
            }
        }
    }

    fn choose(&mut self, space: &S, run: &mut Run<S>) -> Stage {
        let (limit, stats) = (run.budget().limit(), *run.stats());
        let has_room = !self.has_forgotten && self.full_within.is_none_or(|full| limit > full);
        let ratio = (DEPTH_FIRST_PER_SHARE / self.turn.known_share()).min(MOST_DEPTH_FIRST);
        let earned = ((stats.expanded - self.best_first_work) as f64 / ratio) as u64;
        let more = if self.turn.has_paid() {
            self.best_first_work.max(FIRST_TURN)
        } else {
            earned.saturating_sub(self.best_first_work)
        };
        let policy = self.deepening.walk.duplicates_mut();
        let (floor, is_opening) = (policy.astar.floor(), stats.expanded < OPENING);
        if has_room && more >= FIRST_TURN && !is_opening {
            self.turn = Turn::new(more, &stats, floor.0);
            self.deepening.schedule = Schedule::DoublingWork;
            return Stage::BestFirst;
        }
        policy.prepare(space, !is_opening && (self.turn.paths_often_meet() || self.has_forgotten));
        self.deepening.begin_again(floor, run);
        let most = if has_room { stats.expanded.saturating_mul(EXPLOSION) } else { u64::MAX };
        Stage::DepthFirst { until: if is_opening { OPENING } else { most } }
    }

    /// One stint of A*'s turn.
    fn go_best_first(&mut self, space: &S, run: &mut Run<S>) -> Result<Option<Ending>, Halt> {
        let (limit, bytes, expanded) =
            (run.budget().limit(), run.budget().used(), run.stats().expanded);
        let astar = self.deepening.walk.duplicates_mut().astar.exclusive();
        run.budget().set_limit(Some(limit - limit / RESERVE));
        let ended =
            run.pausing_at(self.turn.end_of_stint(), |run| astar.advance::<true>(space, run));
        run.budget().set_limit(Some(limit));
        self.best_first_work += run.stats().expanded - expanded;
        self.best_first_bytes = self.best_first_bytes + run.budget().used() - bytes;
        let is_full = matches!(ended, Err(Halt::Stop(StopReason::Memory)));
        let ending = if is_full { None } else { ended? };
        if self.turn.finish_stint(run.stats(), astar.floor().0) || is_full {
            (self.stage, self.full_within) = (Stage::Choosing, is_full.then_some(limit));
        }
        Ok(ending)
    }

    fn go_depth_first(
        &mut self,
        space: &S,
        run: &mut Run<S>,
        until: u64,
    ) -> Result<Option<Ending>, Halt> {
        let ended = match run.pausing_at(until, |run| self.deepening.finish_pass(space, run)) {
            Err(Halt::Stop(StopReason::Memory))
                if !self.has_forgotten && self.best_first_bytes > 0 =>
            {
                let empty = astar(space, self.deepening.heuristic.clone(), &[]);
                *self.deepening.walk.duplicates_mut().astar.exclusive() = empty;
                run.budget().release(self.best_first_bytes);
                self.has_forgotten = true;
                None
            }
            ended => ended?.flatten(),
        };
        self.stage = Stage::Choosing;
        Ok(ended)
    }
}
