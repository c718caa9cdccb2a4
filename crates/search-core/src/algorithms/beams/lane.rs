//! One thread's part of a beam: the states whose hashes name it. A beam on one thread has one lane.

use super::layer::{Address, Candidate, Layer};
use super::plan::Stretch;
use crate::algorithms::rivals::Rivals;
use crate::cost::UNBOUNDED;
use crate::heuristic::{child_memo, keep_if_needed};
use crate::memory::{Budget, OutOfMemory};
use crate::run::arena::Arena;
use crate::run::{Halt, Total, WIDE, Work, check_for_failure, onward_actions, successor};
use crate::space::dominance::{SameKey, exists};
use crate::space::hash::{hash_key, same_key};
use crate::{Cost, Dominance, Heuristic, SearchSpace};

/// Successors may be endless, and a beam stores too few of them to meet a limit on memory.
const MOST_SUCCESSORS: usize = 1 << 22;

/// What all lanes read.
pub(crate) struct Brief<'a, S: SearchSpace, H> {
    pub(super) space: &'a S,
    pub(super) heuristic: &'a H,
    pub(super) plan: &'a Stretch,
    /// The state to reach, if it is not a goal.
    pub(super) target: Option<&'a S::State>,
    pub(super) mean_step: f64,
}

/// What a lane has learned.
#[derive(Clone, Copy)]
pub(super) struct Findings<C: Cost> {
    /// The most that a route may cost, or `None` if none can be cheaper than the one found.
    pub most: Option<Total<C>>,
    /// No solution by way of a discarded state costs less.
    pub least_lost: Total<C>,
    /// The least remaining way of a candidate.
    pub nearest: f64,
    /// Whether a state was discarded that a wider beam might keep.
    pub was_too_narrow: bool,
    /// Whether a path has led back to a state of an earlier layer, or to one that it dominates.
    pub has_turned_back: bool,
}

impl<C: Cost> Findings<C> {
    pub fn new(most: Option<Total<C>>) -> Self {
        let (least_lost, nearest) = (Total::UNBOUNDED, f64::INFINITY);
        Self { most, least_lost, nearest, was_too_narrow: false, has_turned_back: false }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            most: self.most.min(other.most),
            least_lost: self.least_lost.min(other.least_lost),
            nearest: self.nearest.min(other.nearest),
            was_too_narrow: self.was_too_narrow || other.was_too_narrow,
            has_turned_back: self.has_turned_back || other.has_turned_back,
        }
    }

    #[inline]
    pub fn lose(&mut self, least_cost: Total<C>) {
        // Only where nothing is lost is it unbounded, however far a sum has overflowed.
        self.least_lost = self.least_lost.min(least_cost).min(Total::from_code(UNBOUNDED - 1));
    }
}

/// Where a round of expansions goes on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    SameLayer,
    NextLayer,
}

/// The last state of a route, with its parent and its cost.
pub(super) type End<State, C> = (Address, State, Total<C>);

/// It is aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub(crate) struct Lane<S: SearchSpace, Memo> {
    number: u32,
    /// The expanded states, with their parents. Their costs are with the rivals.
    pub(super) expanded: Arena<(S::State, Address)>,
    pub(super) rivals: Rivals<S::Cost>,
    pub(super) layer: Vec<Candidate<S, Memo>>,
    pub(super) next: Layer<S, Memo>,
    /// The candidates for each lane, and those from each.
    pub(super) outboxes: Vec<Vec<Candidate<S, Memo>>>,
    pub(super) inboxes: Vec<Vec<Candidate<S, Memo>>>,
    pub(super) findings: Findings<S::Cost>,
    pub(super) found: Option<End<S::State, S::Cost>>,
}

impl<S: SearchSpace, Memo: Clone> Lane<S, Memo> {
    pub(super) fn new(number: usize, lanes: usize, findings: Findings<S::Cost>) -> Self {
        let boxes = || (0..lanes).map(|_| Vec::new()).collect();
        Self {
            number: number as u32,
            expanded: Arena::default(),
            rivals: Rivals::default(),
            layer: Vec::new(),
            next: Layer::new(),
            outboxes: boxes(),
            inboxes: boxes(),
            findings,
            found: None,
        }
    }

    /// Stores and expands one state of the layer.
    #[inline]
    pub(super) fn expand_one<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        brief @ &Brief { space, heuristic, .. }: &Brief<S, H>,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let Some(from) = self.layer.pop() else { return Ok(()) };
        let parent = Address { lane: self.number, node: self.expanded.len() };
        if exists(&space.dominance()) && brief.target.is_none() {
            self.store(brief, &space.dominance(), &from, &mut work.budget)?;
        } else {
            self.store(brief, &SameKey(space), &from, &mut work.budget)?;
        }
        work.stats.stored += 1;
        work.stats.expanded += 1;
        for (taken, action) in
            onward_actions(space, &from.state, from.previous.as_ref()).enumerate()
        {
            if taken % WIDE == WIDE - 1 {
                let clock = work.watch.check_clock();
                if clock.is_err() || taken > MOST_SUCCESSORS {
                    self.findings.lose(from.g);
                    self.findings.was_too_narrow |= clock.is_err();
                    return Ok(clock?);
                }
            }
            work.stats.generated += 1;
            let previous = keep_if_needed(&action, heuristic);
            let (state, cost) = successor(space, &from.state, action);
            let Some(g) = from.g.plus(cost)? else { continue };
            let memo = child_memo(heuristic, &from.memo, previous.as_ref(), &state);
            let child = Candidate { state, g, memo, previous, parent, score: 0, hash: 0 };
            self.consider(brief, child, &mut work.budget)?;
        }
        Ok(check_for_failure(space)?)
    }

    #[inline]
    fn store<H>(
        &mut self,
        brief: &Brief<S, H>,
        rule: &impl Dominance<S::State>,
        &Candidate { ref state, g, parent, hash, .. }: &Candidate<S, Memo>,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let Self { expanded, rivals, .. } = self;
        let node = expanded.len();
        rivals.make_room(&|node| brief.hash(&expanded[node].0), budget)?;
        expanded.make_room(budget)?;
        budget.charge(brief.space.heap_bytes(state))?;
        expanded.push((state.clone(), parent));
        rivals.enlist(rule, |node| &expanded[node].0, (node, hash), g, |_| false);
        Ok(())
    }

    /// Ends a route with a new state, sends it to its lane, or discards it.
    #[inline]
    pub(super) fn consider<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        brief @ &Brief { space, heuristic, plan, .. }: &Brief<S, H>,
        mut child: Candidate<S, Memo>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Candidate { ref state, g, ref memo, parent, .. } = child;
        let Some(h) = Total::of_estimate(heuristic.value(memo))? else { return Ok(()) };
        let least_cost = if heuristic.is_admissible() { g + h } else { g };
        if !g.fits() || self.findings.most.is_none_or(|most| least_cost.exceeds(most)) {
            self.findings.lose(least_cost);
            return Ok(());
        }
        if brief.target.map_or_else(|| space.is_goal(state), |to| same_key(space, to, state)) {
            (self.findings.most, self.found) = (g.just_below(), Some((parent, child.state, g)));
            return Ok(());
        }
        let h = h.to_cost().to_f64();
        let moves = heuristic.moves_left(memo, state);
        let way = plan.weight * h
            + plan.surcharge * moves.map_or(h, |moves| f64::from(moves) * brief.mean_step);
        child.score = ((g.to_cost().to_f64() + way) as f32).to_bits();
        // The lanes' cutoffs are much alike, so this one stands in for that of the child's own lane.
        if child.order() < self.next.cutoff {
            child.hash = brief.hash(state);
        }
        if child.order() >= self.next.cutoff {
            self.findings.lose(least_cost);
            return Ok(());
        }
        self.findings.nearest = self.findings.nearest.min(way);
        let lane = ((u64::from(child.hash as u32) * self.outboxes.len() as u64) >> 32) as usize;
        if lane == self.number as usize {
            Ok(self.accept(brief, child, budget)?)
        } else {
            Ok(budget.push(&mut self.outboxes[lane], child)?)
        }
    }

    #[inline]
    fn accept<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        brief: &Brief<S, H>,
        candidate: Candidate<S, Memo>,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.rivals.prefetch(candidate.hash);
        budget.push(&mut self.next.candidates, candidate)?;
        let is_full = self.next.candidates.len() >= 2 * self.width(brief.plan);
        if is_full { self.narrow(brief, budget) } else { Ok(()) }
    }

    /// Those that it holds for the next layer, or is sending or receiving.
    pub(super) fn candidates(&self) -> usize {
        self.next.candidates.len()
            + self.outboxes.iter().chain(&self.inboxes).map(Vec::len).sum::<usize>()
    }

    /// Takes in what the other lanes have sent, before a round.
    pub(super) fn prepare<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        brief: &Brief<S, H>,
        stage: Stage,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        for sender in 0..self.inboxes.len() {
            while let Some(candidate) = self.inboxes[sender].pop() {
                self.accept(brief, candidate, budget)?;
            }
        }
        if stage == Stage::NextLayer {
            self.narrow(brief, budget)?;
            self.next.take_into(&mut self.layer);
        }
        Ok(())
    }

    /// Leaves the best candidates that nothing dominates.
    #[inline(never)]
    fn narrow<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        brief @ &Brief { space, heuristic, .. }: &Brief<S, H>,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        if exists(&space.dominance()) && brief.target.is_none() {
            self.sift(&space.dominance(), budget)?;
        } else {
            self.sift(&SameKey(space), budget)?;
        }
        let (width, findings) = (self.width(brief.plan), &mut self.findings);
        let discard = |Candidate { g, memo, .. }: &Candidate<S, Memo>| {
            let h = heuristic.value(memo).filter(|_| heuristic.is_admissible());
            findings.lose(*g + h.map_or(Total::ZERO, Total::of_valid_estimate));
            findings.was_too_narrow = true;
        };
        self.next.trim(width, discard, budget)
    }

    fn sift(
        &mut self,
        rule: &impl Dominance<S::State>,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let Self { expanded, rivals, findings, .. } = self;
        let is_known = |&Candidate { ref state, hash, g, .. }: &Candidate<S, Memo>| {
            let is_known = rivals.dominate(rule, |node| &expanded[node].0, (state, hash), g);
            findings.has_turned_back |= is_known;
            is_known
        };
        self.next.sift(rule, is_known, budget)
    }

    fn width(&self, plan: &Stretch) -> usize {
        plan.width.div_ceil(self.outboxes.len())
    }
}

impl<S: SearchSpace, H> Brief<'_, S, H> {
    /// A rule of dominance holds only on the way to the goals.
    #[inline]
    fn hash(&self, state: &S::State) -> u64 {
        let rule = self.space.dominance();
        if exists(&rule) && self.target.is_none() {
            hash_key(&(self.plan.seed, rule.group(state)))
        } else {
            hash_key(&(self.plan.seed, self.space.key(state)))
        }
    }
}
