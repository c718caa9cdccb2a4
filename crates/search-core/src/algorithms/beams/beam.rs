//! One beam. It turns most successors away by their order alone, and stores only what it expands, so
//! it needs a fraction of the time and memory of a best-first search with a beam for its frontier.

use super::plan::Stretch;
use crate::closed::{ClosedSet, Compact};
use crate::frontier::NodeId;
use crate::heuristic::{child_memo, keep_if_needed};
use crate::memory::Budget;
use crate::run::path::Route;
use crate::run::{Halt, Run, Total, WIDE, Work, check_for_failure, onward_actions, successor};
use crate::space::hash::{hash_key, same_key};
use crate::{Cost, Heuristic, SearchSpace};

const NO_PARENT: u32 = u32::MAX;

struct Candidate<S: SearchSpace, Memo> {
    /// Its score, and then a hash. The lowest are kept.
    order: u64,
    state: S::State,
    g: Total<S::Cost>,
    memo: Memo,
    previous: Option<S::Action>,
    parent: u32,
}

/// A state may be expanded again on a cheaper path, so steps are numbered apart from states.
struct Visit<C: Cost> {
    node: NodeId,
    parent: u32,
    g: Total<C>,
}

pub(super) struct OneBeam<S: SearchSpace, Memo> {
    states: Compact<S::State>,
    least_gs: Vec<Total<S::Cost>>,
    steps: Vec<Visit<S::Cost>>,
    heap_bytes: usize,
    roots: Vec<S::State>,
    layer: Vec<Candidate<S, Memo>>,
    next_layer: Vec<Candidate<S, Memo>>,
    /// So many of the next layer are known not to have been expanded as cheaply.
    sifted: usize,
    /// Orders that were seen in the next layer, by their hash. A repeat is the same state again.
    offered: Vec<u64>,
    orders: Vec<u64>,
    /// No order from here on gets into the next layer.
    cutoff: u64,
    /// The state to reach, if it is not a goal.
    target: Option<S::State>,
    /// The most that a route may cost, or `None` if none can be cheaper than the one found.
    most: Option<Total<S::Cost>>,
    /// The last step of the best route, and the state after it.
    found: Option<(u32, S::State, Total<S::Cost>)>,
    mean_step: f64,
    depth: u64,
    /// The least remaining way so far, and the depth at which it was seen.
    nearest: (f64, u64),
    has_discarded: bool,
}

impl<S: SearchSpace, Memo: Clone> OneBeam<S, Memo> {
    pub fn new() -> Self {
        Self {
            states: Compact::default(),
            least_gs: Vec::new(),
            steps: Vec::new(),
            heap_bytes: 0,
            roots: Vec::new(),
            layer: Vec::new(),
            next_layer: Vec::new(),
            sifted: 0,
            offered: Vec::new(),
            orders: Vec::new(),
            cutoff: u64::MAX,
            target: None,
            most: None,
            found: None,
            mean_step: 1.0,
            depth: 0,
            nearest: (f64::INFINITY, 0),
            has_discarded: false,
        }
    }

    /// Gives back all memory, which is all that `budget` holds.
    pub fn free(&mut self, budget: &mut Budget) {
        *self = Self::new();
        budget.release(budget.used());
    }

    pub fn begin(
        &mut self,
        roots: Vec<S::State>,
        target: Option<S::State>,
        most: Total<S::Cost>,
        mean_step: Option<f64>,
        budget: &mut Budget,
    ) {
        // Clearing a large index for each of many narrow beams would take longer than they do.
        if self.steps.len() < self.steps.capacity() / 16 {
            self.free(budget);
        }
        ClosedSet::<S>::clear(&mut self.states);
        self.least_gs.clear();
        self.steps.clear();
        self.layer.clear();
        self.next_layer.clear();
        self.offered.clear();
        budget.release(std::mem::take(&mut self.heap_bytes));
        (self.roots, self.target, self.most, self.found) = (roots, target, Some(most), None);
        self.mean_step = mean_step.filter(|&mean| mean > 0.0).unwrap_or(0.0);
        (self.cutoff, self.depth, self.nearest) = (u64::MAX, 0, (f64::INFINITY, 0));
        (self.sifted, self.has_discarded) = (0, false);
    }

    pub fn has_kept_all(&self) -> bool {
        !self.has_discarded
    }

    pub fn take_route(&mut self) -> Option<Route<S>> {
        let (parent, state, g) = self.found.take()?;
        Some(self.route_after(parent, (state, g)))
    }

    /// The route to the expanded or waiting state with the lowest estimate.
    pub fn most_promising(&self, heuristic: &impl Heuristic<S>) -> Option<Route<S>> {
        let expanded = self.steps.iter().map(|step| (step.parent, self.state(step), step.g));
        let waiting = self.layer.iter().chain(&self.next_layer);
        let known = expanded.chain(waiting.map(|child| (child.parent, &child.state, child.g)));
        let estimate = |state| Total::of_estimate(heuristic.value(&heuristic.init(state))).ok()?;
        let estimated = known.filter_map(|end| Some((estimate(end.1)?, end)));
        let (_, (parent, state, g)) = estimated.min_by_key(|&(h, _)| h)?;
        Some(self.route_after(parent, (state.clone(), g)))
    }

    fn route_after(&self, mut parent: u32, last: (S::State, Total<S::Cost>)) -> Route<S> {
        let mut route = vec![last];
        while let Some(step) = self.steps.get(parent as usize) {
            route.push((self.state(step).clone(), step.g));
            parent = step.parent;
        }
        route.reverse();
        route
    }

    fn state(&self, step: &Visit<S::Cost>) -> &S::State {
        ClosedSet::<S>::state(&self.states, step.node)
    }

    /// Runs the beam to its end. It cannot go on after it was short of memory.
    pub fn advance(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        plan: &Stretch,
        run: &mut Run<S>,
    ) -> Result<(), Halt> {
        if self.offered.is_empty() {
            self.set_out(space, heuristic, plan, run.work)?;
        }
        loop {
            while !self.layer.is_empty() {
                run.check()?;
                let Some(parent) = self.layer.pop() else { break };
                if let Some(step) = self.store(space, &parent, run.work)? {
                    self.expand(space, heuristic, plan, (&parent, step), run.work)?;
                }
            }
            self.trim(space, plan.width);
            let is_stuck = self.depth > plan.usual_depth.max(self.nearest.1 + plan.patience);
            if is_stuck || self.next_layer.is_empty() {
                self.has_discarded |= !self.next_layer.is_empty();
                return Ok(());
            }
            std::mem::swap(&mut self.layer, &mut self.next_layer);
            (self.cutoff, self.depth, self.sifted) = (u64::MAX, self.depth + 1, 0);
            run.stats().max_depth = run.stats().max_depth.max(self.depth - 1);
        }
    }

    fn set_out(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        plan: &Stretch,
        work: &mut Work,
    ) -> Result<(), Halt> {
        let slots = (4 * plan.width).next_power_of_two();
        work.budget.reserve(&mut self.offered, slots)?;
        self.offered.resize(slots, u64::MAX);
        self.orders.clear();
        work.budget.reserve(&mut self.orders, 2 * plan.width)?;
        for state in std::mem::take(&mut self.roots) {
            let memo = heuristic.init(&state);
            let heap_bytes = 3 * plan.width * space.heap_bytes(&state);
            work.budget.charge(heap_bytes.saturating_sub(self.heap_bytes))?;
            self.heap_bytes = self.heap_bytes.max(heap_bytes);
            if self.mean_step == 0.0 {
                let way = heuristic.value(&memo).zip(heuristic.moves_left(&memo, &state));
                let mean = way.map(|(h, moves)| h.to_f64() / f64::from(moves));
                self.mean_step = mean.filter(|mean| mean.is_normal()).unwrap_or(1.0);
            }
            let (g, parent) = (Total::ZERO, NO_PARENT);
            let root = Candidate { order: 0, state, g, memo, previous: None, parent };
            self.consider(space, heuristic, plan, root, &mut work.budget)?;
        }
        Ok(())
    }

    /// Returns the number of the step, unless the state has been expanded at no greater cost.
    #[inline]
    fn store(
        &mut self,
        space: &S,
        &Candidate { ref state, g, parent, .. }: &Candidate<S, Memo>,
        Work { stats, budget, .. }: &mut Work,
    ) -> Result<Option<u32>, Halt> {
        let location = self.states.locate(space, state);
        let node = match self.states.find(space, location, state) {
            Some(node) if !self.least_gs[node as usize].exceeds(g) => return Ok(None),
            Some(node) => node,
            None => {
                self.states.make_room(space, budget)?;
                budget.charge(space.heap_bytes(state))?;
                self.heap_bytes += space.heap_bytes(state);
                budget.push(&mut self.least_gs, g)?;
                self.states.insert(space, location, state.clone());
                stats.stored += 1;
                self.least_gs.len() as NodeId - 1
            }
        };
        self.least_gs[node as usize] = g;
        budget.push(&mut self.steps, Visit { node, parent, g })?;
        Ok(Some(self.steps.len() as u32 - 1))
    }

    #[inline]
    fn expand(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        plan: &Stretch,
        (from, parent): (&Candidate<S, Memo>, u32),
        work: &mut Work,
    ) -> Result<(), Halt> {
        work.stats.expanded += 1;
        for (taken, action) in
            onward_actions(space, &from.state, from.previous.as_ref()).enumerate()
        {
            if taken % WIDE == WIDE - 1 {
                work.watch.check_clock().inspect_err(|_| self.has_discarded = true)?;
            }
            work.stats.generated += 1;
            let previous = keep_if_needed(&action, heuristic);
            let (state, cost) = successor(space, &from.state, action);
            let Some(g) = from.g.plus(cost)?.filter(|g| g.fits()) else { continue };
            let memo = child_memo(heuristic, &from.memo, previous.as_ref(), &state);
            let child = Candidate { order: 0, state, g, memo, previous, parent };
            self.consider(space, heuristic, plan, child, &mut work.budget)?;
        }
        Ok(check_for_failure(space)?)
    }

    #[inline]
    fn consider(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        plan: &Stretch,
        mut child: Candidate<S, Memo>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Candidate { ref state, g, ref memo, parent, .. } = child;
        let Some(h) = Total::of_estimate(heuristic.value(memo))? else { return Ok(()) };
        let least_cost = if heuristic.is_admissible() { g + h } else { g };
        if self.most.is_none_or(|most| least_cost.exceeds(most)) {
            return Ok(());
        }
        if self
            .target
            .as_ref()
            .map_or_else(|| space.is_goal(state), |to| same_key(space, to, state))
        {
            (self.most, self.found) = (g.just_below(), Some((parent, child.state, g)));
            return Ok(());
        }
        let h = h.to_cost().to_f64();
        let moves = heuristic.moves_left(memo, state);
        let way = plan.weight * h
            + plan.surcharge * moves.map_or(h, |moves| f64::from(moves) * self.mean_step);
        let score = u64::from(((g.to_cost().to_f64() + way) as f32).to_bits()) << 32;
        if score >= self.cutoff {
            return Ok(());
        }
        let hash = hash_key(&(plan.seed, space.key(state)));
        let slot = hash as usize & (self.offered.len() - 1);
        child.order = score | hash >> 32;
        if child.order >= self.cutoff
            || std::mem::replace(&mut self.offered[slot], child.order) == child.order
        {
            return Ok(());
        }
        self.states.locate(space, state); // Starts to load what `trim` will look up.
        if way < self.nearest.0 {
            self.nearest = (way, self.depth);
        }
        budget.push(&mut self.next_layer, child)?;
        if self.next_layer.len() >= 2 * plan.width {
            self.trim(space, plan.width);
        }
        Ok(())
    }

    #[inline(never)]
    fn trim(&mut self, space: &S, width: usize) {
        // In one go, so that the look-ups wait for memory together.
        let mut index = 0;
        self.next_layer.retain(|Candidate { state, g, .. }| {
            index += 1;
            let known = || self.states.find(space, self.states.locate(space, state), state);
            index <= self.sifted
                || known().is_none_or(|node| self.least_gs[node as usize].exceeds(*g))
        });
        if self.next_layer.len() > width {
            self.orders.clear();
            self.orders.extend(self.next_layer.iter().map(|child| child.order));
            self.cutoff = nth_lowest(&mut self.orders, width);
            self.next_layer.retain(|child| child.order < self.cutoff);
            self.has_discarded = true;
        }
        self.sifted = self.next_layer.len();
    }
}

/// Not inlined, so that it is compiled once.
#[inline(never)]
fn nth_lowest(numbers: &mut [u64], index: usize) -> u64 {
    *numbers.select_nth_unstable(index).1
}
