//! Raises the slack until one direction finds a solution within it.

use super::Hierarchy;
use super::exchange::Exchange;
use super::prover::{Finding, Inquiry, Prover};
use crate::cost::Arithmetic;
use crate::run::{Ending, Evidence, Halt, Run, Total, Tracker, replay};
use crate::{Error, Limits, Observer, PathOf, Search, SearchResult, SearchSpace, Stats};
use std::fmt;

/// The expansions in a runner's turn, for each share.
const TURN: u64 = 4;
/// After this many expansions a slack counts as hard, and from then on all variants run.
const HARD_SLACK: u64 = 100_000;
/// Searches that cooperate swap their answers after so many expansions.
const CONFERENCE: u64 = 256;
/// The share of the runner that is most likely to settle the slack.
const FULL_SHARE: u64 = 1024;
/// Each hard slack in a row that the favourite settles halves its rivals' shares, up to so often.
const MAX_STREAK: u32 = 3;

/// A hierarchical search: a cheapest solution, if the [`Hierarchy`] keeps its contract.
///
/// At the memory limit it forgets answers and goes on. If there is no solution and the estimate
/// does not see that, it never ends: put it in a [`Portfolio`](crate::Portfolio) with a search that
/// does. Its counts include the work on parts. The [module](crate::hierarchy) has an example.
#[must_use]
pub struct Hierarchical<'a, S: SearchSpace, H: Hierarchy<S>> {
    engine: Deepening<'a, S, H>,
    tracker: Tracker<S>,
}

struct Deepening<'a, S: SearchSpace, H: Hierarchy<S>> {
    space: &'a S,
    /// Forwards, and perhaps backwards: each with the state that it starts from.
    directions: Vec<(S::State, Prover<S, H>)>,
    runners: Vec<Runner<S::State, H::Key>>,
    current: usize,
    /// The runner that settled the last slack. It is likely to settle the next one too.
    favourite: usize,
    streak: u32,
    end_of_turn: u64,
    end_of_patience: u64,
    next_conference: u64,
    is_hard: bool,
    slack: u32,
    /// What other searches have proved.
    heard_bound: u64,
}

/// One variant in one direction.
struct Runner<State, Key> {
    direction: usize,
    variant: usize,
    share: u64,
    inquiry: Inquiry<State, Key>,
}

impl<'a, S: SearchSpace, H: Hierarchy<S>> Hierarchical<'a, S, H> {
    /// A search from `start`.
    pub fn new(space: &'a S, start: S::State, hierarchy: H) -> Self {
        let mut engine = Deepening {
            space,
            directions: Vec::new(),
            runners: Vec::new(),
            current: 0,
            favourite: 0,
            streak: 0,
            end_of_turn: 0,
            end_of_patience: 0,
            next_conference: 0,
            is_hard: false,
            slack: 0,
            heard_bound: 0,
        };
        engine.add_direction(start, hierarchy);
        Self { engine, tracker: Tracker::default() }
    }

    /// Also searches from the only goal towards the start, in turns; one way is often far cheaper.
    ///
    /// `hierarchy` must lead back to the start, with the same unit, and estimate the goal as the
    /// forward one estimates the start.
    pub fn or_backwards(mut self, goal: S::State, hierarchy: H) -> Self {
        self.engine.add_direction(goal, hierarchy);
        self
    }

    /// Lets searches that were set up alike share one problem, as members of a
    /// [`SendPortfolio`](crate::SendPortfolio) on threads. Each tries the steps in an order of its own,
    /// and skips what another has answered.
    pub fn cooperate(searches: &mut [Self]) {
        let count = searches.len();
        for direction in
            0..searches.iter().map(|search| search.engine.directions.len()).min().unwrap_or(0)
        {
            for (search, exchange) in searches.iter_mut().zip(Exchange::among(count)) {
                search.engine.directions[direction].1.exchange = Some(exchange);
            }
        }
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> Search<S> for Hierarchical<'_, S, H> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.tracker.run(limits, observer, |run| self.engine.advance(run))
    }

    fn hear(&mut self, lower_bound: S::Cost, _: Option<&PathOf<S>>) {
        self.engine.heard_bound = lower_bound.to_code();
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> fmt::Debug for Hierarchical<'_, S, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hierarchical").field(&self.tracker).finish()
    }
}

impl<S: SearchSpace, H: Hierarchy<S>> Deepening<'_, S, H> {
    fn advance(&mut self, run: &mut Run<S>) -> Result<Ending, Halt> {
        if !S::Cost::IS_EXACT {
            return Err(Error::UnsupportedCost.into());
        }
        let (start, Prover { hierarchy, .. }) = &self.directions[0];
        let Some(base) = Total::of_estimate(hierarchy.estimate(start))? else {
            return Ok(Ending::Exhausted);
        };
        let unit = hierarchy.unit().to_code();
        // An easier puzzle's excess may be lower, and no slack above an excess may be asked.
        let known =
            if hierarchy.is_relaxed() { 0 } else { self.heard_bound.saturating_sub(base.code) };
        let known = known.div_ceil(unit.max(1)).min((u32::MAX / 2).into()) as u32;
        if run.stats().iterations == 0 || known > self.slack {
            self.slack = known;
            self.begin_pass(run.stats());
        }
        loop {
            let excess = Total::from_code(unit.saturating_mul(self.slack.into()));
            run.prove(Evidence::no_solution_below(base + excess));
            run.check()?;
            while run.stats().expanded >= self.end_of_turn {
                self.current = (self.current + 1) % self.runners.len();
                if self.current == self.favourite {
                    self.is_hard |= run.stats().expanded >= self.end_of_patience;
                    self.deal_shares();
                }
                self.begin_turn(run.stats());
            }
            let Runner { direction, variant, inquiry, .. } = &mut self.runners[self.current];
            let prover = &mut self.directions[*direction].1;
            prover.hierarchy.use_variant(*variant);
            std::mem::swap(&mut prover.inquiry, inquiry);
            if run.work.stats.expanded >= self.next_conference {
                self.next_conference = run.work.stats.expanded + CONFERENCE;
                prover.confer(run.work);
            }
            let until = self.end_of_turn.min(self.next_conference);
            let verdict = prover.advance(until.min(run.work.watch.next_poll), run.work);
            std::mem::swap(&mut prover.inquiry, inquiry);
            match verdict? {
                Finding::Paused => {}
                Finding::Beyond if self.slack >= u32::MAX / 2 => {
                    return Err(Error::CostOverflow.into());
                }
                Finding::Beyond => {
                    self.slack = prover.hierarchy.next_slack(self.slack);
                    let is_again = self.is_hard && self.favourite == self.current;
                    self.streak = if is_again { MAX_STREAK.min(self.streak + 1) } else { 0 };
                    self.favourite = self.current;
                    self.begin_pass(run.stats());
                }
                Finding::Within(_) if prover.hierarchy.is_relaxed() => {
                    return Ok(Ending::Incomplete);
                }
                Finding::Within(mut states) => {
                    if *direction > 0 {
                        states.reverse();
                    }
                    run.offer(replay(self.space, states)?);
                    // The guarantee follows when the replayed cost meets the bound.
                    return Ok(Ending::Found);
                }
            }
        }
    }

    fn add_direction(&mut self, root: S::State, hierarchy: H) {
        let direction = self.directions.len();
        let runner = |variant| Runner { direction, variant, share: 0, inquiry: Inquiry::new() };
        self.runners.extend((0..hierarchy.variant_count().max(1)).map(runner));
        self.directions.push((root, Prover::new(hierarchy)));
    }

    fn begin_pass(&mut self, stats: &mut Stats) {
        stats.iterations += 1;
        for Runner { direction, inquiry, .. } in &mut self.runners {
            inquiry.ask(self.directions[*direction].0.clone(), self.slack, true);
        }
        self.end_of_patience = stats.expanded + HARD_SLACK;
        self.current = self.favourite;
        self.deal_shares();
        self.begin_turn(stats);
    }

    fn begin_turn(&mut self, stats: &Stats) {
        self.end_of_turn = stats.expanded + self.runners[self.current].share * TURN;
    }

    fn deal_shares(&mut self) {
        let shares = if self.is_hard { self.shares_of_variants() } else { vec![FULL_SHARE] };
        let favoured = self.runners[self.favourite].direction;
        for Runner { direction, variant, share, .. } in &mut self.runners {
            let handicap = if *direction == favoured { 0 } else { 2 + self.streak };
            *share = shares.get(*variant).map_or(0, |share| share >> handicap);
        }
    }

    /// Most of the time goes to a variant whose parts of the root have the most excess, since that
    /// leaves the least slack to be spent anywhere. Others run until they know theirs.
    fn shares_of_variants(&mut self) -> Vec<u64> {
        let count = self.runners.last().map_or(0, |runner| runner.variant + 1);
        let promises: Vec<_> = (0..count).map(|variant| self.promise(variant)).collect();
        let most = promises.iter().map(|promise| promise.0).max().unwrap_or(0);
        let favourite = self.runners[self.favourite].variant;
        let chosen = [favourite].into_iter().chain(0..count).find(|&v| promises[v].0 == most);
        // A part that resists at the whole slack is the same question on a smaller board.
        let resists = |&(excess, is_known): &(u32, bool)| !is_known && excess >= self.slack;
        let resisting = promises.iter().filter(|promise| resists(promise)).count() as u64;
        let share = |(variant, promise): (usize, &(u32, bool))| match *promise {
            _ if resists(promise) => FULL_SHARE / resisting.min(2),
            _ if chosen == Some(variant) => FULL_SHARE / if resisting > 0 { 3 } else { 1 },
            (excess, false) if excess == most => (FULL_SHARE / 6) >> self.streak.min(2),
            (_, false) => FULL_SHARE / 16,
            (excess, true) if excess == most => (FULL_SHARE / 16) >> self.streak,
            (_, true) => 0,
        };
        promises.iter().enumerate().map(share).collect()
    }

    /// What a variant's splits have shown of the root's excess, and whether that is all they can.
    fn promise(&mut self, variant: usize) -> (u32, bool) {
        let of_direction = |(root, prover): &mut (S::State, Prover<S, H>)| {
            prover.hierarchy.use_variant(variant);
            prover.bound_from_parts(root)
        };
        self.directions.iter_mut().map(of_direction).max().unwrap_or_default()
    }
}
