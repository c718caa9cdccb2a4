//! A* while that fits and pays, and then depth-first search beyond the states that it has stored.
//! Where no path turns back, beams look for solutions on the side.
//!
//! After a few depth-first expansions, A* gets all the work while a fifth of its successors are known
//! states, or f takes many values. Otherwise its share falls with that of the known states, so it
//! takes over again where paths begin to meet. The beams get as much work as those two, or a quarter
//! of it once two have found nothing better.

mod beyond;
mod scout;
mod turn;

use super::beams::Threads;
use super::best_first::{AStar, Alone, Driver};
use super::depth_first::{
    ActionSource, Copying, DepthFirstEngine, Filter, Holder, Schedule, Walk, choose_walk,
};
use crate::cost::Arithmetic;
use crate::frontier::Buckets;
use crate::run::{Ending, Engine, Halt, Run};
use crate::{Heuristic, PathOf, SearchSpace, StopReason};
use beyond::{Beyond, Owner};
use scout::Scout;
use turn::Turn;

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

/// The walk's policy owns A*, through `O`. `D` runs it.
struct AutoEngine<S: SearchSpace, H: Heuristic<S>, W, O, D> {
    scout: Scout<S, H>,
    depth_first: DepthFirstEngine<S, W>,
    driver: D,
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
    /// The passes have ended without a solution. A* goes on until so many expansions in all, to know
    /// the most promising state of a small space, or whether a path that overflowed was needed.
    Closing {
        ending: Ending,
        until: u64,
    },
}

/// On one thread.
pub(crate) fn alone<'a, S: SearchSpace<State: 'a>, H: Heuristic<S>, A: ActionSource<S>>(
    space: &S,
    heuristic: &H,
    actions: A,
    starts: Vec<S::State>,
) -> impl Engine<S, H> + use<'a, S, H, A> {
    let policy = Beyond::new(Box::new(AStar::astar(space, starts.clone())));
    AutoEngine::new(
        Scout::new(space, starts.clone(), Threads::ONE),
        starts,
        choose_walk::<S, H, _, Copying, A>(heuristic, actions, policy, None, Filter::NONE),
        Alone,
    )
}

/// Both searches are shared among as many threads as the limits allow.
#[cfg(feature = "parallel")]
pub(crate) fn together<S, H>(space: &S, starts: Vec<S::State>) -> impl Engine<S, H> + use<'_, S, H>
where
    S: SearchSpace<State: Send + Sync, Action: Send + Sync> + Sync,
    H: Heuristic<S, Memo: Send + Sync> + Sync,
{
    use super::best_first::OnThreads;
    use super::depth_first::{ParallelWalk, borrowing};
    let policy = Beyond::new(std::sync::Arc::new(AStar::astar(space, starts.clone())));
    let new_walk = |heuristic: &H, policy| {
        choose_walk::<S, H, _, Copying, _>(heuristic, borrowing(space), policy, None, Filter::NONE)
    };
    let scout = Scout::new(space, starts.clone(), Threads::ALL);
    AutoEngine::new(scout, starts, ParallelWalk::new(policy, new_walk, None), OnThreads::new())
}

impl<S, H, W, O, D: Driver<S, H, Buckets>> Engine<S, H> for AutoEngine<S, H, W, O, D>
where
    S: SearchSpace,
    H: Heuristic<S>,
    W: Walk<S, H> + Holder<Beyond<S::State, O>>,
    O: Owner<Target = AStar<S, H::Memo>>,
{
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        // Its two searches take turns, and their steps would not add up to a tree.
        run.watches_tree = false;
        loop {
            let ending = match self.stage {
                Stage::Choosing => {
                    let scouted =
                        within_share(run, |run| self.scout.catch_up(space, heuristic, run))?;
                    self.stage = self.choose(run);
                    scouted
                }
                Stage::BestFirst => self.go_best_first(space, heuristic, run)?,
                Stage::DepthFirst { until } => self.go_depth_first(space, heuristic, run, until)?,
                Stage::Closing { ending, until } => {
                    Some(self.run_astar(space, heuristic, run, until)?.unwrap_or(ending))
                }
            };
            if let Some(ending) = ending.or(run.is_settled().then_some(Ending::Found)) {
                return Ok(ending);
            }
        }
    }

    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        let astar = &self.depth_first.walk.duplicates().astar;
        let stored = self.driver.most_promising(astar, space, heuristic);
        let estimate = |path: &PathOf<S>| {
            Some(heuristic.value(&heuristic.init(path.states.last()?))?.to_code())
        };
        stored
            .into_iter()
            .chain(self.depth_first.most_promising(space, heuristic))
            .min_by_key(estimate)
    }

    fn starts(&self) -> Vec<S::State> {
        Engine::<S, H>::starts(&self.depth_first)
    }
}

/// Calls `search` with all the memory but the depth-first search's.
fn within_share<S: SearchSpace, T>(run: &mut Run<S>, search: impl FnOnce(&mut Run<S>) -> T) -> T {
    let limit = run.budget().limit();
    run.budget().set_limit(Some(limit - limit / RESERVE));
    let ended = search(run);
    run.budget().set_limit(Some(limit));
    ended
}

impl<S: SearchSpace, H: Heuristic<S>, W, O, D> AutoEngine<S, H, W, O, D>
where
    W: Walk<S, H> + Holder<Beyond<S::State, O>>,
    O: Owner<Target = AStar<S, H::Memo>>,
    D: Driver<S, H, Buckets>,
{
    fn new(scout: Scout<S, H>, starts: Vec<S::State>, walk: W, driver: D) -> Self {
        Self {
            scout,
            depth_first: DepthFirstEngine::new(Schedule::Least, starts, walk),
            driver,
            stage: Stage::Choosing,
            turn: Turn::NONE,
            best_first_work: 0,
            best_first_bytes: 0,
            full_within: None,
            has_forgotten: false,
            owner: std::marker::PhantomData,
        }
    }

    fn has_room(&self, run: &mut Run<S>) -> bool {
        !self.has_forgotten && self.full_within.is_none_or(|full| run.budget().limit() > full)
    }

    fn choose(&mut self, run: &mut Run<S>) -> Stage {
        let (has_room, stats) = (self.has_room(run), *run.stats());
        let ratio = (DEPTH_FIRST_PER_SHARE / self.turn.known_share()).min(MOST_DEPTH_FIRST);
        let provers_work = stats.expanded - self.scout.expanded;
        let earned = ((provers_work - self.best_first_work) as f64 / ratio) as u64;
        let more = if self.turn.has_paid() {
            self.best_first_work.max(FIRST_TURN)
        } else {
            earned.saturating_sub(self.best_first_work)
        };
        let policy = self.depth_first.walk.duplicates_mut();
        let (least_f, is_opening) = (policy.astar.proof.highest_f, provers_work < OPENING);
        if has_room && more >= FIRST_TURN && !is_opening {
            self.turn = Turn::new(more, &stats, least_f.code);
            self.depth_first.schedule = Schedule::DoublingWork;
            return Stage::BestFirst;
        }
        policy.prepare(!is_opening && (self.turn.paths_often_meet() || self.has_forgotten));
        self.depth_first.begin_again(least_f, run);
        let most = if has_room { stats.expanded.saturating_mul(EXPLOSION) } else { u64::MAX };
        Stage::DepthFirst { until: if is_opening { self.scout.expanded + OPENING } else { most } }
    }

    /// Lets A* go on until so many expansions in all, or until its share of the memory is full.
    fn run_astar(
        &mut self,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
        until: u64,
    ) -> Result<Option<Ending>, Halt> {
        let (limit, bytes, expanded) =
            (run.budget().limit(), run.budget().used(), run.stats().expanded);
        let astar = self.depth_first.walk.duplicates_mut().astar.exclusive();
        let advance = |run: &mut Run<S>| {
            let ended = self.driver.advance(astar, space, heuristic, run);
            // The depth-first passes can use only the states that A* has stored alone.
            if ended == Err(StopReason::Memory.into())
                && let Some(bytes) = self.driver.go_on_alone()
            {
                run.budget().release(bytes);
                return astar.advance(space, heuristic, run);
            }
            ended
        };
        let ended = within_share(run, |run| run.pausing_at(until, advance));
        self.best_first_work += run.stats().expanded - expanded;
        self.best_first_bytes = self.best_first_bytes + run.budget().used() - bytes;
        let is_full = ended == Err(StopReason::Memory.into());
        self.full_within = is_full.then_some(limit);
        if is_full && self.scout.give_up(run) {
            self.full_within = None;
            return self.run_astar(space, heuristic, run, until);
        }
        if is_full { Ok(None) } else { ended }
    }

    /// One part of A*'s turn.
    fn go_best_first(
        &mut self,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) -> Result<Option<Ending>, Halt> {
        let ending = self.run_astar(space, heuristic, run, self.turn.end_of_part())?;
        let least_f = self.depth_first.walk.duplicates().astar.proof.highest_f;
        if self.turn.finish_part(run.stats(), least_f.code) || self.full_within.is_some() {
            self.stage = Stage::Choosing;
        }
        Ok(ending)
    }

    fn go_depth_first(
        &mut self,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
        until: u64,
    ) -> Result<Option<Ending>, Halt> {
        let ended = match run
            .pausing_at(until, |run| self.depth_first.finish_pass(space, heuristic, run))
        {
            Err(Halt::Stop(StopReason::Memory)) if self.scout.give_up(run) => None,
            Err(Halt::Stop(StopReason::Memory))
                if !self.has_forgotten && self.best_first_bytes > 0 =>
            {
                *self.depth_first.walk.duplicates_mut().astar.exclusive() =
                    AStar::astar(space, Vec::new());
                self.driver.go_on_alone();
                run.budget().release(self.best_first_bytes);
                self.has_forgotten = true;
                None
            }
            ended => ended?.flatten(),
        };
        self.stage = Stage::Choosing;
        if let Some(ending) = ended.filter(|_| run.best_cost().is_none() && self.has_room(run)) {
            let first_turn = run.stats().expanded + FIRST_TURN.saturating_sub(self.best_first_work);
            let until = if run.work.left_out.has_overflowed { u64::MAX } else { first_turn };
            self.stage = Stage::Closing { ending, until };
            return Ok(None);
        }
        Ok(ended)
    }
}
