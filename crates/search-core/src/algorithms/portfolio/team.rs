//! The turns of a portfolio's members, and the pooling of what they find.

use crate::run::{Ending, Evidence, Halt, Run};
use crate::{
    Cost, Error, Limits, PathOf, Search, SearchResult, SearchSpace, Stats, Status, StopReason,
};

/// The expansions in a turn, for each share. They grow, so that easy problems end at once.
const FIRST_TURN: u64 = 1 << 8;
const LONGEST_TURN: u64 = 1 << 14;
/// No share fades before so many expansions.
const GRACE: u64 = 1 << 20;
/// A solution within this factor of the lower bound has little to gain.
const NEAR: f64 = 1.05;

/// Searches that hold one place in a team, one after another. Each run is lent an `X`.
pub(super) trait Series<S: SearchSpace, X = ()> {
    fn run(&mut self, lent: X, limits: &Limits) -> SearchResult<S>;
    fn most_promising(&self, lent: X) -> Option<PathOf<S>>;
    fn hear(&mut self, lower_bound: S::Cost, best: Option<&PathOf<S>>);
    /// Turns to the next search, if there is one.
    fn move_on(&mut self) -> bool;
}

/// The current search, and the later ones.
pub(super) struct Chain<I: Iterator>(pub I::Item, pub I);

impl<S: SearchSpace, I: Iterator<Item: Search<S>>> Series<S> for Chain<I> {
    fn run(&mut self, (): (), limits: &Limits) -> SearchResult<S> {
        self.0.run(limits)
    }

    fn most_promising(&self, (): ()) -> Option<PathOf<S>> {
        self.0.most_promising()
    }

    fn hear(&mut self, lower_bound: S::Cost, best: Option<&PathOf<S>>) {
        self.0.hear(lower_bound, best);
    }

    fn move_on(&mut self) -> bool {
        self.1.next().map(|next| self.0 = next).is_some()
    }
}

/// `B` is a [`Series`].
pub(super) struct Team<B: ?Sized> {
    pub members: Vec<Member<B>>,
    has_begun: bool,
    current: usize,
    turn: u64,
    spent_of_turn: u64,
    /// The work of the searches that are over.
    retired: Stats,
    /// Whether a member ended on an overflow, which another may get around.
    has_overflowed: bool,
}

pub(super) struct Member<B: ?Sized> {
    full_share: u64,
    /// For a member that proves nothing, the team's expansions when it last found a better solution.
    last_gain: Option<u64>,
    pub series: Box<B>,
    pub stats: Stats,
    /// Its rounds on a thread, each divided by its share.
    pub time: u64,
}

impl<B: ?Sized> Member<B> {
    /// Its share in sixteenths. That fades while it is of no use, unless a limit may cut the search
    /// short and the best solution may still be far off.
    pub fn share(&self, run: &Run<impl SearchSpace>) -> u64 {
        let is_far = run.best_cost().is_none_or(|best| best > run.lower_bound().times(NEAR));
        let Some(gain) = self.last_gain.filter(|_| !(is_far && run.may_stop_early())) else {
            return 16 * self.full_share;
        };
        let grace = (gain / 2 + GRACE).saturating_mul(16);
        self.full_share * (grace / run.work.stats.expanded.max(1)).clamp(2, 16)
    }
}

impl<B: ?Sized> Team<B> {
    pub fn new() -> Self {
        let (members, retired) = (Vec::new(), Stats::default());
        Self {
            members,
            has_begun: false,
            current: 0,
            turn: FIRST_TURN,
            spent_of_turn: 0,
            retired,
            has_overflowed: false,
        }
    }

    pub fn add(&mut self, share: u32, series: Box<B>) {
        let (share, stats) = (share.max(1).into(), Stats::default());
        self.members.push(Member { full_share: share, last_gain: None, series, stats, time: 0 });
    }

    pub fn most_promising<S: SearchSpace, X: Copy>(&self, lent: X) -> Option<PathOf<S>>
    where
        B: Series<S, X>,
    {
        self.members.iter().find_map(|member| member.series.most_promising(lent))
    }

    pub fn advance<S: SearchSpace, X: Copy>(
        &mut self,
        lent: X,
        run: &mut Run<S>,
    ) -> Result<Ending, Halt>
    where
        B: Series<S, X>,
    {
        while !self.members.is_empty() {
            if let Some(ending) = self.take_turn(lent, run)? {
                return Ok(ending);
            }
        }
        Ok(self.end_without_members(run))
    }

    pub fn take_turn<S: SearchSpace, X: Copy>(
        &mut self,
        lent: X,
        run: &mut Run<S>,
    ) -> Result<Option<Ending>, Halt>
    where
        B: Series<S, X>,
    {
        if !std::mem::replace(&mut self.has_begun, true) {
            return self.gather_first_bounds(lent, run);
        }
        if self.current >= self.members.len() {
            self.current = 0;
            self.turn = (self.turn * 2).min(LONGEST_TURN);
        }
        run.poll()?;
        let (index, count) = (self.current, self.members.len());
        let member = &mut self.members[index];
        let length = self.turn / 16 * member.share(run);
        let held_by_others = run.budget().used() - member.stats.bytes;
        let limits =
            run.limits_for_helper(length.saturating_sub(self.spent_of_turn), held_by_others);
        member.series.hear(run.lower_bound().to_cost(), run.best());
        let result = member.series.run(lent, &limits);
        if let Ok(outcome) = &result {
            self.spent_of_turn += outcome.stats.expanded - member.stats.expanded;
        }
        let ending = self.pool(index, result, true, run)?;
        if self.members.len() == count && self.spent_of_turn >= length {
            (self.current, self.spent_of_turn) = (self.current + 1, 0);
        }
        Ok(ending)
    }

    /// Asks each member what it knows before any expansion, since a limit may come before its turn.
    fn gather_first_bounds<S: SearchSpace, X: Copy>(
        &mut self,
        lent: X,
        run: &mut Run<S>,
    ) -> Result<Option<Ending>, Halt>
    where
        B: Series<S, X>,
    {
        // Last first, because a member that ends leaves the list.
        for index in (0..self.members.len()).rev() {
            let limits = run.limits_for_helper(0, run.work.budget.used());
            let result = self.members[index].series.run(lent, &limits);
            if let Some(ending) = self.pool(index, result, false, run)? {
                return Ok(Some(ending));
            }
        }
        Ok(None)
    }

    /// Takes in the result of a member's run. If it `had_all_memory` and needs more, the first member
    /// is dropped.
    pub fn pool<S: SearchSpace, X>(
        &mut self,
        index: usize,
        result: SearchResult<S>,
        had_all_memory: bool,
        run: &mut Run<S>,
    ) -> Result<Option<Ending>, Halt>
    where
        B: Series<S, X>,
    {
        let outcome = match result {
            Err(Error::CostOverflow) => {
                self.has_overflowed = true;
                self.move_on(index, run);
                return Ok(None);
            }
            result => result?,
        };
        self.members[index].stats = outcome.stats;
        self.tally(run);
        run.prove(Evidence::of_outcome(&outcome));
        let (before, proves) = (run.best_cost(), outcome.lower_bound > S::Cost::ZERO);
        if let Some(path) = outcome.solution {
            run.offer(path);
        }
        let member = &mut self.members[index];
        if proves || before.is_none() || run.best_cost() != before {
            member.last_gain = (!proves).then_some(run.stats().expanded);
        } else {
            member.last_gain.get_or_insert(0);
        }
        match outcome.status {
            _ if run.is_settled() => return Ok(Some(Ending::Found)),
            Status::Exhausted => return Ok(Some(Ending::Exhausted)),
            Status::Stopped(StopReason::Memory) if !had_all_memory => {}
            Status::Stopped(StopReason::Memory) if self.members.len() == 1 => {
                return Err(StopReason::Memory.into());
            }
            Status::Stopped(StopReason::Memory) => self.remove(0, run),
            Status::Stopped(StopReason::Nodes | StopReason::Time | StopReason::Cancelled) => {}
            _ => self.move_on(index, run),
        }
        Ok(None)
    }

    pub fn end_without_members(&self, run: &mut Run<impl SearchSpace>) -> Ending {
        run.work.left_out.has_overflowed |= self.has_overflowed;
        Ending::Incomplete
    }

    /// Starts the next search of a member's series.
    fn move_on<S: SearchSpace, X>(&mut self, index: usize, run: &mut Run<S>)
    where
        B: Series<S, X>,
    {
        let member = &mut self.members[index];
        if !member.series.move_on() {
            return self.remove(index, run);
        }
        self.retired.absorb(&std::mem::take(&mut member.stats));
        self.tally(run);
    }

    fn remove(&mut self, index: usize, run: &mut Run<impl SearchSpace>) {
        self.retired.absorb(&self.members.remove(index).stats);
        self.current -= usize::from(index < self.current);
        self.spent_of_turn = 0;
        self.tally(run);
    }

    fn tally(&self, run: &mut Run<impl SearchSpace>) {
        let mut all = self.retired;
        self.members.iter().for_each(|member| all.absorb(&member.stats));
        *run.stats() = Stats { elapsed: run.stats().elapsed, ..all };
        run.budget().set_used(self.members.iter().map(|member| member.stats.bytes).sum());
    }
}
