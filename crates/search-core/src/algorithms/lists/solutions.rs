//! Solutions without loops in order of cost.
//!
//! One A* search goes on past its first goal and keeps every step that it sees. Once it has reached
//! some f, it has seen every solution that costs less, and [`Yen`] lists those.

use super::explorer::{Edge, Explorer};
use super::ranking::{Hop, Next, SOURCE, Yen};
use crate::algorithms::best_first::Popped;
use crate::cost::UNBOUNDED;
use crate::run::{Halt, Total, follow, replay, successor};
use crate::space::hash::same_key;
use crate::{Error, Heuristic, Limits, Path, PathOf, SearchSpace};

pub(crate) struct SolutionList<S: SearchSpace, Memo> {
    explorer: Explorer<S, Memo>,
    /// Its nodes are the explorer's plus one.
    ranking: Yen<S::Cost>,
    /// The hops that overflowed on the way to a state without a node.
    dangling: Vec<(Hop<S::Cost>, S::State)>,
    /// Popped, and no goal.
    unexpanded: Option<Popped<S::Cost>>,
    /// The code of a cost that no solution is below unless it has been seen.
    radius: u64,
    pops: u64,
    /// Once the explorer has ended: whether it has missed a path that overflowed.
    ending: Option<Result<(), Error>>,
}

impl<S: SearchSpace, Memo> SolutionList<S, Memo> {
    pub fn new(
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        starts: impl IntoIterator<Item = S::State>,
        limits: &Limits,
    ) -> Self {
        let explorer = Explorer::cheapest_first(space, heuristic, starts, limits);
        Self {
            explorer,
            ranking: Yen::new(),
            dangling: Vec::new(),
            unexpanded: None,
            radius: 0,
            pops: 0,
            ending: None,
        }
    }

    pub fn next(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
    ) -> Result<Option<PathOf<S>>, Halt> {
        loop {
            let Explorer { graph, work, .. } = &mut self.explorer;
            let wanted = match self.ranking.next(self.radius, work)? {
                Next::Solution(hops) => {
                    let cost = hops.iter().fold(Total::ZERO, |sum, hop| sum + hop.cost);
                    if cost.least() > work.left_out.max_cost {
                        return Ok(None);
                    }
                    let states: Vec<_> =
                        hops.iter().map(|hop| graph.state(hop.to - 1).clone()).collect();
                    let path = if S::IS_REPLAYED {
                        path_by(space, &states, &hops[1..])
                    } else {
                        Path::new(states, Vec::new(), cost)
                    };
                    return Ok(Some(path?));
                }
                Next::Dearer(bound) => bound,
                Next::Nothing => UNBOUNDED,
            };
            if let Some(ending) = self.ending.clone() {
                return Ok(ending.map(|()| None)?);
            }
            self.explore(space, heuristic, wanted)?;
            let Explorer { graph, work, .. } = &mut self.explorer;
            for (hop, state) in std::mem::take(&mut self.dangling) {
                match graph.find(space, &state) {
                    Some(node) => {
                        work.budget.push(&mut self.ranking.hops, hop_to::<S>(node, hop))?;
                    }
                    None => self.dangling.push((hop, state)),
                }
            }
            self.ranking.take_stock(graph.nodes.len() as usize + 1, work)?;
        }
    }

    /// Goes on for a share of the work so far, so that stock is seldom taken: for a small one if that
    /// reaches `wanted`.
    fn explore(
        &mut self,
        space: &S,
        heuristic: &impl Heuristic<S, Memo = Memo>,
        wanted: u64,
    ) -> Result<(), Halt> {
        let (least_pops, most_pops) = (self.pops + self.pops / 8, 2 * self.pops);
        let Self { explorer, ranking, dangling, .. } = self;
        loop {
            if let Some(node) = self.unexpanded.take() {
                explorer.expand_noting(
                    space,
                    heuristic,
                    node,
                    |Edge { position, cost, to, .. }, _, budget| {
                        let hop = Hop { from: node.id + 1, to: SOURCE, choice: position, cost };
                        match to {
                            Ok(to) => budget.push(&mut ranking.hops, hop_to::<S>(to, hop)),
                            Err(state) => budget.push(dangling, (hop, state)),
                        }
                    },
                )?;
            }
            let node = match explorer.pop(space, heuristic) {
                Ok(Some(node)) => node,
                Ok(None) => {
                    (self.radius, self.ending) = (UNBOUNDED, Some(Ok(())));
                    return Ok(());
                }
                Err(Halt::Fault(error @ Error::CostOverflow)) => {
                    (self.radius, self.ending) = (explorer.work.left_out.least_f, Some(Err(error)));
                    return Ok(());
                }
                Err(halt) => return Err(halt),
            };
            (self.radius, self.pops) = (self.radius.max(node.f.least()), self.pops + 1);
            let (budget, to) = (&mut explorer.work.budget, node.id + 1);
            if node.depth == 0 {
                budget.push(
                    &mut ranking.hops,
                    Hop { from: SOURCE, to, choice: to, cost: Total::ZERO },
                )?;
            }
            if space.is_goal(explorer.graph.state(node.id)) {
                budget.push(&mut ranking.goals, to)?;
            } else {
                self.unexpanded = Some(node);
            }
            let enough = if self.radius >= wanted { least_pops } else { most_pops };
            if self.pops > enough && !ranking.goals.is_empty() {
                return Ok(());
            }
        }
    }
}

/// A path that has no actions is its states, so all hops between two nodes are then the same.
fn hop_to<S: SearchSpace>(node: u32, hop: Hop<S::Cost>) -> Hop<S::Cost> {
    Hop { to: node + 1, choice: if S::IS_REPLAYED { hop.choice } else { node }, ..hop }
}

/// The path that takes the `hops` between the `stored` states.
fn path_by<S: SearchSpace>(
    space: &S,
    stored: &[S::State],
    hops: &[Hop<S::Cost>],
) -> Result<PathOf<S>, Error> {
    let (mut state, mut actions) = (stored[0].clone(), Vec::new());
    for (pair, hop) in stored.windows(2).zip(hops) {
        let is_alike = |from: &S::State, action: &S::Action| {
            let (child, cost) = successor(space, from, action.clone());
            same_key(space, &child, &pair[1]) && Total::of(cost) == Ok(hop.cost)
        };
        // The path may have come to a symmetric twin of the stored state, with its actions in another order.
        let earlier = space.actions(&pair[0]).take(hop.choice as usize);
        let rank = earlier.filter(|action| is_alike(&pair[0], action)).count();
        let alike = space.actions(&state).filter(|action| is_alike(&state, action)).nth(rank);
        let cheapest = || replay(space, vec![state.clone(), pair[1].clone()]).ok()?.actions.pop();
        let action = alike.or_else(cheapest).ok_or(Error::UnrepeatablePath)?;
        state = successor(space, &state, action.clone()).0;
        actions.push(action);
    }
    follow(space, stored[0].clone(), actions)
}
