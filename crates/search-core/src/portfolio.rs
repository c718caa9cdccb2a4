//! Several searches that take turns and pool what they find.

use crate::cost::Arithmetic;
use crate::ledger::{Halt, Ledger, Meter};
use crate::memory::Budget;
use crate::{
    BestFirst, Guarantee, Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace,
    Stats, Status, StopReason,
};

/// The expansions in a turn, for each share. They grow, so that easy problems end at once.
const FIRST_TURN: u64 = 1 << 8;
const LONGEST_TURN: u64 = 1 << 14;
/// Beyond this a beam would not fit in any memory.
const WIDEST_BEAM_BITS: u32 = 30;

type Boxed<'a, S> = Box<dyn Search<S> + 'a>;

/// An anytime search: members take turns on one problem, the best solution and the highest lower
/// bound are kept, and it ends when they meet.
///
/// Turns are counted in expansions, so results repeat exactly. Each better solution goes to
/// [`Observer::solution`]. At the memory limit members are dropped in the order in which they were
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
    team: Team<'a, S>,
    ledger: Ledger<S>,
}

struct Team<'a, S> {
    members: Vec<Member<'a, S>>,
    current: usize,
    turn: u64,
    spent_of_turn: u64,
    /// The work of the searches that are over.
    retired: Stats,
}

struct Member<'a, S> {
    share: u64,
    search: Boxed<'a, S>,
    stats: Stats,
    successors: Box<dyn Iterator<Item = Boxed<'a, S>> + 'a>,
}

impl<S: SearchSpace> Default for Portfolio<'_, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, S: SearchSpace> Portfolio<'a, S> {
    /// A portfolio without members.
    pub fn new() -> Self {
        let (members, retired) = (Vec::new(), Stats::default());
        let team = Team { members, current: 0, turn: FIRST_TURN, spent_of_turn: 0, retired };
        Self { team, ledger: Ledger::new(Budget::default()) }
    }

    /// Ever wider beams that find better and better solutions, beside an A* that raises the lower
    /// bound. Given time and memory it ends with a cheapest solution, if the heuristic is
    /// admissible.
    ///
    /// ```
    /// use search_core::{Limits, Portfolio, Search, from_fn};
    ///
    /// let roads = from_fn(|&km: &u32| [(km + 1, 1), (km + 3, 5)], |&km| km >= 30);
    /// let mut search = Portfolio::anytime(&roads, [0], |&km: &u32| 30u32.saturating_sub(km));
    /// assert!(search.run(&Limits::none())?.is_optimal());
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn anytime(
        space: &'a S,
        starts: impl IntoIterator<Item = S::State>,
        heuristic: impl Heuristic<S> + Clone + 'a,
    ) -> Self {
        let starts: Vec<_> = starts.into_iter().collect();
        let prover = BestFirst::astar(space, heuristic.clone()).starts(starts.clone());
        let beam = move |bits: u32| {
            BestFirst::beam(space, heuristic.clone(), 1 << bits).starts(starts.clone())
        };
        Self::new().with_series(2, (2..=WIDEST_BEAM_BITS).step_by(2).map(beam)).with(1, prover)
    }

    /// Adds a search whose turns are `share` times the usual length.
    pub fn with(self, share: u32, search: impl Search<S> + 'a) -> Self {
        self.with_series(share, [search])
    }

    /// Adds searches that hold one place among the members: each begins when the last has ended.
    pub fn with_series<T: Search<S> + 'a>(
        mut self,
        share: u32,
        searches: impl IntoIterator<Item = T, IntoIter: 'a>,
    ) -> Self {
        let mut successors = Box::new(searches.into_iter().map(|next| Box::new(next) as Boxed<S>));
        if let Some(search) = successors.next() {
            let (share, stats) = (share.max(1).into(), Stats::default());
            self.team.members.push(Member { share, search, stats, successors });
        }
        self
    }
}

impl<S: SearchSpace> Search<S> for Portfolio<'_, S> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.ledger.run(limits, observer, |ledger, meter| self.team.advance(ledger, meter))
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        let mut members = self.team.members.iter();
        self.ledger.best.clone().or_else(|| members.find_map(|one| one.search.most_promising()))
    }
}

impl<S: SearchSpace> Team<'_, S> {
    fn advance(&mut self, ledger: &mut Ledger<S>, meter: &mut Meter<S>) -> Result<Status, Halt> {
        while !self.members.is_empty() {
            if self.current >= self.members.len() {
                self.current = 0;
                self.turn = (self.turn * 2).min(LONGEST_TURN);
            }
            meter.poll(ledger)?;
            let member = &mut self.members[self.current];
            let length = self.turn * member.share;
            let held_by_others = ledger.budget.used() - member.stats.bytes;
            let limits = meter.slice(ledger, length - self.spent_of_turn, held_by_others);
            let outcome = member.search.run(&limits)?;
            self.spent_of_turn += outcome.stats.expanded - member.stats.expanded;
            member.stats = outcome.stats;
            self.tally(ledger);

            ledger.raise_lower(outcome.lower_bound.level());
            if let Some(path) = outcome.solution {
                ledger.offer(path, meter);
            }
            if ledger.best_level().is_some_and(|best| best <= ledger.lower) {
                return Ok(Status::Solved(Guarantee::Cheapest));
            }
            match outcome.status {
                Status::Exhausted => return Ok(Status::Exhausted),
                Status::Stopped(StopReason::Memory) if self.members.len() == 1 => {
                    return Err(Halt::Stop(StopReason::Memory));
                }
                Status::Stopped(StopReason::Memory) => self.remove(0, ledger),
                Status::Solved(_) | Status::Stopped(StopReason::Incomplete) => self.move_on(ledger),
                Status::Stopped(_) => {}
            }
            if self.spent_of_turn >= length {
                (self.current, self.spent_of_turn) = (self.current + 1, 0);
            }
        }
        Ok(match ledger.best {
            Some(_) => Status::Solved(Guarantee::None),
            None => Status::Stopped(StopReason::Incomplete),
        })
    }

    /// Starts the next search of the current member's series.
    fn move_on(&mut self, ledger: &mut Ledger<S>) {
        let member = &mut self.members[self.current];
        let Some(next) = member.successors.next() else { return self.remove(self.current, ledger) };
        member.search = next;
        self.retired.absorb(&std::mem::take(&mut member.stats));
        self.tally(ledger);
    }

    fn remove(&mut self, index: usize, ledger: &mut Ledger<S>) {
        self.retired.absorb(&self.members.remove(index).stats);
        self.current -= usize::from(index < self.current);
        self.spent_of_turn = 0;
        self.tally(ledger);
    }

    fn tally(&self, ledger: &mut Ledger<S>) {
        ledger.stats = self.retired;
        self.members.iter().for_each(|member| ledger.stats.absorb(&member.stats));
        ledger.budget.set_used(self.members.iter().map(|member| member.stats.bytes).sum());
    }
}
