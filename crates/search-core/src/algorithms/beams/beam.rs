//! One beam. It turns most successors away by their order alone, and stores only what it expands, so
//! it needs a fraction of the time and memory of a best-first search with a beam for its frontier.
//!
//! ```text
//! the starts are the candidates
//! while there are any:
//!     the layer is the best of them, without those that are dominated or were expanded before
//!     expand the layer: its successors are the next candidates, or end a route
//! ```

use super::lane::{Brief, Findings, Lane, Stage};
use super::layer::{Address, Candidate};
use super::plan::Stretch;
use super::threads::Threads;
use crate::memory::Budget;
use crate::run::path::Route;
use crate::run::{Halt, Run, Total, Work};
use crate::{Cost, Heuristic, SearchSpace};

/// A lane is worth its place if it is so wide.
const LEAST_LANE_WIDTH: usize = 64;
/// The most that a lane expands before the lanes exchange their candidates.
pub(super) const ROUND: usize = 1 << 12;

pub(super) struct OneBeam<S: SearchSpace, Memo> {
    pub plan: Stretch,
    lanes: Vec<Lane<S, Memo>>,
    /// Until it has set out.
    roots: Vec<S::State>,
    /// The state to reach, if it is not a goal.
    target: Option<S::State>,
    mean_step: Option<f64>,
    pub depth: u64,
    /// The least remaining way so far, and the depth at which it was seen.
    nearest: (f64, u64),
    /// Whether it has ended with states left in its layer.
    pub has_given_up: bool,
    bytes: usize,
}

impl<S: SearchSpace, Memo: Clone> OneBeam<S, Memo> {
    /// A beam for routes that cost at `most` so much, which so many `threads` can share.
    pub fn new(
        plan: Stretch,
        (roots, target): (Vec<S::State>, Option<S::State>),
        most: Option<Total<S::Cost>>,
        mean_step: Option<f64>,
        threads: usize,
    ) -> Self {
        let lanes = threads.min(plan.width / LEAST_LANE_WIDTH).max(1);
        Self {
            plan,
            lanes: (0..lanes).map(|number| Lane::new(number, lanes, Findings::new(most))).collect(),
            roots,
            target,
            mean_step: mean_step.filter(|&mean| mean > 0.0),
            depth: 0,
            nearest: (f64::INFINITY, 0),
            has_given_up: false,
            bytes: 0,
        }
    }

    pub fn free(self, budget: &mut Budget) {
        budget.release(self.bytes);
    }

    pub fn findings(&self) -> Findings<S::Cost> {
        self.lanes.iter().fold(self.lanes[0].findings, |all, lane| all.and(lane.findings))
    }

    /// The cheapest that it has found.
    pub fn route(&self) -> Option<Route<S>> {
        let ends = self.lanes.iter().filter_map(|lane| lane.found.as_ref());
        let (parent, state, g) = ends.min_by_key(|end| end.2)?;
        Some(self.route_after(*parent, (state.clone(), *g)))
    }

    /// The route to the expanded or waiting state with the lowest estimate.
    pub fn most_promising(&self, heuristic: &impl Heuristic<S>) -> Option<Route<S>> {
        let known = self.lanes.iter().flat_map(|lane| {
            let expanded = (0..lane.expanded.len())
                .map(|node| (lane.expanded[node].1, &lane.expanded[node].0, lane.rivals.g(node)));
            let waiting = lane.layer.iter().chain(&lane.next.candidates);
            expanded.chain(waiting.map(|child| (child.parent, &child.state, child.g)))
        });
        let estimate = |state| Total::of_estimate(heuristic.value(&heuristic.init(state))).ok()?;
        let estimated = known.filter_map(|end| Some((estimate(end.1)?, end)));
        let (_, (parent, state, g)) = estimated.min_by_key(|&(h, _)| h)?;
        Some(self.route_after(parent, (state.clone(), g)))
    }

    fn route_after(&self, mut at: Address, last: (S::State, Total<S::Cost>)) -> Route<S> {
        let mut route = vec![last];
        while let Some(lane) = self.lanes.get(at.lane as usize) {
            let (state, parent) = &lane.expanded[at.node];
            route.push((state.clone(), lane.rivals.g(at.node)));
            at = *parent;
        }
        route.reverse();
        route
    }

    /// Runs the beam to its end. It cannot go on after it was short of memory.
    pub fn advance<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        (space, heuristic): (&S, &H),
        threads: Threads<S, H>,
        run: &mut Run<S>,
    ) -> Result<(), Halt> {
        let before = run.budget().used();
        let ended = self.search((space, heuristic), threads, run);
        self.bytes = self.bytes + run.budget().used() - before;
        ended
    }

    fn search<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        (space, heuristic): (&S, &H),
        threads: Threads<S, H>,
        run: &mut Run<S>,
    ) -> Result<(), Halt> {
        let mean_step = *self.mean_step.get_or_insert_with(|| mean_step(heuristic, &self.roots));
        let (plan, target) = (self.plan, self.target.clone());
        let brief = Brief { space, heuristic, plan: &plan, target: target.as_ref(), mean_step };
        self.set_out(&brief, run.work)?;
        loop {
            while self.lanes.iter().any(|lane| !lane.layer.is_empty()) {
                self.round(&brief, Stage::SameLayer, threads, run)?;
            }
            if self.lanes.iter().all(|lane| lane.candidates() == 0) {
                return Ok(());
            }
            let findings = self.findings();
            if findings.nearest < self.nearest.0 {
                self.nearest = (findings.nearest, self.depth);
            }
            self.has_given_up = self.depth > plan.usual_depth.max(self.nearest.1 + plan.patience)
                || plan.needs_layers && findings.has_turned_back;
            if self.has_given_up {
                return Ok(());
            }
            run.stats().max_depth = run.stats().max_depth.max(self.depth);
            self.depth += 1;
            self.round(&brief, Stage::NextLayer, threads, run)?;
        }
    }

    fn set_out<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        brief: &Brief<S, H>,
        work: &mut Work,
    ) -> Result<(), Halt> {
        // For what the states in the layers own.
        let heap_bytes = self.roots.iter().map(|root| brief.space.heap_bytes(root)).max();
        work.budget.charge(heap_bytes.unwrap_or(0).saturating_mul(3 * self.plan.width))?;
        for state in std::mem::take(&mut self.roots) {
            let (memo, g, parent) = (brief.heuristic.init(&state), Total::ZERO, Address::NOWHERE);
            let root = Candidate { state, g, memo, previous: None, parent, score: 0, hash: 0 };
            self.lanes[0].consider(brief, root, &mut work.budget)?;
        }
        Ok(())
    }

    /// Each lane takes in what was sent to it, and expands some of its layer.
    fn round<H: Heuristic<S, Memo = Memo>>(
        &mut self,
        brief: &Brief<S, H>,
        stage: Stage,
        threads: Threads<S, H>,
        run: &mut Run<S>,
    ) -> Result<(), Halt> {
        if self.lanes.len() > 1 {
            self.exchange();
            if let Some(ended) = threads.share(&mut self.lanes, brief, stage, run) {
                return ended;
            }
        }
        self.lanes.iter_mut().try_for_each(|lane| lane.prepare(brief, stage, run.budget()))?;
        for lane in &mut self.lanes {
            for _ in 0..lane.layer.len().min(ROUND) {
                run.check()?;
                lane.expand_one(brief, run.work)?;
            }
        }
        Ok(())
    }

    /// Delivers each outbox, and tells all lanes of the best route.
    fn exchange(&mut self) {
        let (most, count) = (self.findings().most, self.lanes.len());
        for from in 0..count {
            self.lanes[from].findings.most = most;
            for to in 0..count {
                if let Ok([sender, receiver]) = self.lanes.get_disjoint_mut([from, to]) {
                    std::mem::swap(&mut sender.outboxes[to], &mut receiver.inboxes[from]);
                }
            }
        }
    }
}

/// The cost of a move, going by the first root's estimate.
fn mean_step<S: SearchSpace>(heuristic: &impl Heuristic<S>, roots: &[S::State]) -> f64 {
    let mean = roots.first().and_then(|root| {
        let memo = heuristic.init(root);
        Some(heuristic.value(&memo)?.to_f64() / f64::from(heuristic.moves_left(&memo, root)?))
    });
    mean.filter(|mean| mean.is_normal()).unwrap_or(1.0)
}
