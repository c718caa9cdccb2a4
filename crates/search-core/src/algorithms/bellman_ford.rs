//! Bellman and Ford's algorithm, for costs below zero.
//!
//! It first finds every reachable state and step. Then it takes the steps of each state whose path has
//! become cheaper, until none does. A negative cycle shows as a loop among the states' parents.

use crate::closed::{ClosedSet, Compact};
use crate::cost::Arithmetic;
use crate::frontier::{Fifo, Frontier, NodeId, Priority};
use crate::run::{Halt, WIDE, Work, check_for_failure, successor};
use crate::space::hash::same_key;
use crate::{Cost, Error, Limits, Path, PathOf, SearchSpace};

const ANY_PRIORITY: Priority = Priority { f: 0, h: 0 };

/// Every reachable state, and the cheapest path to it.
pub(crate) struct BellmanFord<S: SearchSpace> {
    states: Compact<S::State>,
    /// `None` until a path to the state is known.
    labels: Vec<Option<Label<S::Cost>>>,
    /// Each step's state and cost. Those from state `i` are `steps[first_step[i]..first_step[i + 1]]`.
    steps: Vec<(NodeId, S::Cost)>,
    first_step: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Label<C> {
    /// With the cost of the step from it.
    parent: Option<(NodeId, C)>,
    g: C,
    /// The most that rounding has moved g.
    error: f64,
    is_queued: bool,
}

impl<S: SearchSpace> BellmanFord<S> {
    /// The inner error is a negative cycle.
    pub fn run(
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
        limits: &Limits,
    ) -> Result<Result<Self, PathOf<S>>, Halt> {
        let work = &mut Work::default();
        work.obey::<S::Cost>(limits, false)?;
        let mut search = Self {
            states: Compact::default(),
            labels: Vec::new(),
            steps: Vec::new(),
            first_step: vec![0],
        };
        let mut queue = Fifo::default();
        for start in starts {
            let node = search.node_of(space, start, work)?;
            search.labels[node as usize] =
                Some(Label { parent: None, g: S::Cost::ZERO, error: 0.0, is_queued: true });
            queue.push(node, ANY_PRIORITY, &mut work.budget)?;
        }
        search.explore(space, work)?;
        Ok(match search.relax(queue, work)? {
            Some(cycle) => Err(search.cycle_through(space, cycle)?),
            None => Ok(search),
        })
    }

    /// Each state's node, the state, the cost of its path, and the state before it.
    pub fn nodes(&self) -> impl Iterator<Item = (NodeId, &S::State, S::Cost, Option<&S::State>)> {
        (0..).zip(&self.labels).filter_map(|(node, label)| {
            let Label { parent, g, .. } = (*label)?;
            Some((node, self.state(node), g, parent.map(|(parent, _)| self.state(parent))))
        })
    }

    /// The cheapest path to any goal.
    pub fn solution(&self, space: &S) -> Result<Option<PathOf<S>>, Error> {
        let goals = self.nodes().filter(|(_, state, ..)| space.is_goal(state));
        let Some((goal, ..)) = goals.reduce(|best, next| if next.2 < best.2 { next } else { best })
        else {
            return Ok(None);
        };
        self.path_along(
            space,
            std::iter::successors(Some(goal), |&node| Some(self.parent(node)?.0)).collect(),
        )
        .map(Some)
    }

    fn state(&self, node: NodeId) -> &S::State {
        self.states.get(node)
    }

    fn parent(&self, node: NodeId) -> Option<(NodeId, S::Cost)> {
        self.labels[node as usize]?.parent
    }

    fn node_of(&mut self, space: &S, state: S::State, work: &mut Work) -> Result<NodeId, Halt> {
        let location = self.states.locate(space, &state);
        if let Some(known) = self.states.find(space, location, &state) {
            return Ok(known);
        }
        self.states.make_room(space, &mut work.budget)?;
        work.budget.charge(space.heap_bytes(&state))?;
        work.budget.push(&mut self.labels, None)?;
        self.states.insert(space, location, state);
        Ok(self.labels.len() as NodeId - 1)
    }

    fn explore(&mut self, space: &S, work: &mut Work) -> Result<(), Halt> {
        while self.first_step.len() <= self.labels.len() {
            work.check()?;
            work.stats.expanded += 1;
            let parent = self.state(self.first_step.len() as NodeId - 1).clone();
            for (position, action) in space.actions(&parent).enumerate() {
                if position % WIDE == WIDE - 1 {
                    work.watch.check_clock()?;
                }
                let (state, cost) = successor(space, &parent, action);
                // A negative part of a pair is no number at all.
                let is_number =
                    cost.to_f64().is_finite() && S::Cost::ZERO.checked_sum(cost).is_some();
                if !(cost.is_valid() || is_number) {
                    return Err(Error::InvalidCost.into());
                }
                if !cost.is_wall() {
                    let node = self.node_of(space, state, work)?;
                    work.budget.push(&mut self.steps, (node, cost))?;
                }
            }
            check_for_failure(space)?;
            work.budget.push(&mut self.first_step, self.steps.len())?;
        }
        Ok(())
    }

    /// Returns a node on a negative cycle, if there is one.
    fn relax(&mut self, mut queue: Fifo, work: &mut Work) -> Result<Option<NodeId>, Halt> {
        let mut improvements = 0;
        while let Some(node) = queue.pop() {
            work.check()?;
            work.stats.expanded += 1;
            let Some(own) = &mut self.labels[node as usize] else { continue };
            own.is_queued = false;
            let own = *own;
            for &(to, cost) in
                &self.steps[self.first_step[node as usize]..self.first_step[node as usize + 1]]
            {
                let Some(g) = own.g.checked_sum(cost).filter(|g| g.to_f64().is_finite()) else {
                    // Going round a cycle may be what overflows.
                    return self.find_loop().map(Some).ok_or(Error::CostOverflow.into());
                };
                let (known, error) =
                    (self.labels[to as usize], own.error + rounding_error(own.g, cost, g));
                // Round a cycle that costs nothing, rounding alone may seem to gain.
                let gains = |known: Label<_>| {
                    g < known.g
                        && (S::Cost::IS_EXACT
                            || Cost::to_f64(known.g) - g.to_f64() > error - known.error)
                };
                if known.is_none_or(gains) {
                    self.labels[to as usize] =
                        Some(Label { parent: Some((node, cost)), g, error, is_queued: true });
                    if !known.is_some_and(|known| known.is_queued) {
                        queue.push(to, ANY_PRIORITY, &mut work.budget)?;
                    }
                    improvements += usize::from(known.is_some());
                }
            }
            // Looking takes as long as so many improvements.
            if improvements >= self.labels.len() {
                improvements = 0;
                if let Some(node) = self.find_loop() {
                    return Ok(Some(node));
                }
            }
        }
        Ok(self.find_loop())
    }

    /// A node that is its own ancestor.
    fn find_loop(&self) -> Option<NodeId> {
        let mut first_visitors = vec![None; self.labels.len()];
        (0..self.labels.len() as NodeId).find_map(|first| {
            let mut lineage =
                std::iter::successors(Some(first), |&node| Some(self.parent(node)?.0));
            lineage.find_map(|node| match first_visitors[node as usize] {
                Some(visitor) => Some((visitor == first).then_some(node)),
                None => first_visitors[node as usize].replace(first).map(Some),
            })?
        })
    }

    fn cycle_through(&self, space: &S, node: NodeId) -> Result<PathOf<S>, Error> {
        let others = std::iter::successors(Some(node), |&child| {
            Some(self.parent(child)?.0).filter(|&parent| parent != node)
        });
        self.path_along(space, others.chain([node]).collect())
    }

    /// The path along nodes that are given last first, each with the next as its parent.
    fn path_along(&self, space: &S, mut nodes: Vec<NodeId>) -> Result<PathOf<S>, Error> {
        nodes.reverse();
        let states = vec![self.state(nodes[0]).clone()];
        let mut path = Path { actions: Vec::new(), states, cost: S::Cost::ZERO, roundings: 0 };
        for (index, &node) in nodes[1..].iter().enumerate() {
            let (_, cost) = self.parent(node).ok_or(Error::UnrepeatablePath)?;
            let mut state = self.state(node).clone();
            if S::IS_REPLAYED {
                let parent = &path.states[index];
                let mut steps = space
                    .actions(parent)
                    .map(|action| (action.clone(), successor(space, parent, action)));
                let found = steps.find(|(_, (child, its_cost))| {
                    same_key(space, child, &state) && *its_cost == cost
                });
                let action;
                (action, (state, _)) = found.ok_or(Error::UnrepeatablePath)?;
                path.actions.push(action);
            }
            path.states.push(state);
            path.cost = path.cost.checked_sum(cost).ok_or(Error::CostOverflow)?;
        }
        Ok(path)
    }
}

/// At least what rounding has moved the `sum` of `a` and `b`, and the terms themselves if it has.
#[allow(clippy::float_cmp)]
fn rounding_error<C: Cost>(a: C, b: C, sum: C) -> f64 {
    let (a, b, sum) = (a.to_f64(), b.to_f64(), sum.to_f64());
    let is_exact = C::IS_EXACT || sum - a == b && sum - b == a;
    if is_exact { 0.0 } else { (a.abs() + b.abs()) * f64::EPSILON * C::LAST_DIGIT as f64 }
}
