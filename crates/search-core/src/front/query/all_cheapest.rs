//! The search for all cheapest paths.

use super::cheapest_paths::{CheapestPaths, Network};
use super::posed::{HasGoal, IfAdmissible, Source};
use super::{Query, QueryError};
use crate::best_first::graph::Removed;
use crate::best_first::growth::{Fate, Listener};
use crate::best_first::rules::AStarWithUndo;
use crate::best_first::visitor::Visitor;
use crate::engine::{Halt, Total};
use crate::frontier::{Buckets, NodeId};
use crate::memory::{Budget, OutOfMemory};
use crate::{Cost, Heuristic, SearchSpace};

impl<P: Source, G: HasGoal<P>, H: Heuristic<P::Space>> Query<P, G, H> {
    /// All cheapest solutions, by A*, or `None` if there is none within the limit on cost. Any other
    /// limit is an error.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let streets = Query::unweighted((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)]);
    /// let paths = streets.goal(|&corner| corner == (20, 20)).all_cheapest()?.unwrap();
    /// assert_eq!((paths.cost(), paths.count()), (40, Some(137_846_528_820)));
    /// assert_eq!(paths.states().len(), 21 * 21);
    /// assert_eq!(paths.iter().next().unwrap().len(), 41);
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    pub fn all_cheapest(
        self,
    ) -> Result<Option<CheapestPaths<P::State, P::Cost>>, QueryError<P::Failure>> {
        self.find_all_cheapest(false)
    }

    /// With `passes_goals`, a solution may go on from a goal to another at no cost.
    pub(crate) fn find_all_cheapest(
        self,
        passes_goals: bool,
    ) -> Result<Option<CheapestPaths<P::State, P::Cost>>, QueryError<P::Failure>> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let mut visitor = Visitor::new(IfAdmissible(heuristic), AStarWithUndo, limits);
        visitor.graph.add_starts(&space, starts);
        let found =
            search(&space, &mut visitor, passes_goals).map_err(|halt| space.explain(halt))?;
        Ok(found
            .map(|(states, network, cost)| CheapestPaths::new(states, network, P::unwrap(cost))))
    }
}

/// The steps into a node that cost as much as its own path did at the time.
struct Ties<C> {
    /// The node, its other parent, and the cost by way of that.
    steps: Vec<(NodeId, NodeId, Total<C>)>,
    room: Result<(), OutOfMemory>,
}

impl<C: Cost> Listener<C> for Ties<C> {
    #[inline(always)]
    fn stepped(
        &mut self,
        parent: NodeId,
        node: NodeId,
        g: Total<C>,
        fate: Fate,
        budget: &mut Budget,
    ) {
        if fate == Fate::Tied {
            self.room = self.room.and(budget.push(&mut self.steps, (node, parent, g)));
        }
    }
}

fn search<S: SearchSpace, H: Heuristic<S>>(
    space: &S,
    visitor: &mut Visitor<S, H, Buckets, AStarWithUndo>,
    passes_goals: bool,
) -> Result<Option<(Vec<S::State>, Network, S::Cost)>, Halt> {
    let (mut ties, mut goals) = (Ties { steps: Vec::new(), room: Ok(()) }, Vec::new());
    // The highest f before the first goal. If the heuristic is admissible, it is that goal's cost.
    let mut top = Total::<S::Cost>::ZERO;
    loop {
        let next = match visitor.next(space, &mut ties) {
            // Only dearer paths were lost.
            Err(Halt::Fault(crate::Error::CostOverflow))
                if !goals.is_empty() && visitor.work.left_out.least_f > top.0 =>
            {
                None
            }
            next => next?,
        };
        ties.room?;
        let Some(Removed { node, f, .. }) = next else { break };
        let f = Total::from_code(f);
        if goals.is_empty() {
            top = top.max(f);
        } else if f.exceeds(top) {
            break;
        }
        if space.is_goal(visitor.graph.state(node)) {
            visitor.work.budget.push(&mut goals, node)?;
            visitor.work.left_out.ceiling =
                visitor.work.left_out.ceiling.min(top.with_tolerance().0);
            visitor.unexpanded = visitor.unexpanded.filter(|_| passes_goals);
        }
    }

    let Visitor { graph, work, .. } = visitor;
    let Some(cost) = goals.iter().map(|&goal| graph.nodes.g(goal)).min() else { return Ok(None) };
    goals.retain(|&goal| !graph.nodes.g(goal).exceeds(cost));
    ties.steps.retain(|&(node, _, g)| !g.exceeds(graph.nodes.g(node)));
    let mut steps = Vec::new();
    work.budget.reserve(&mut steps, ties.steps.len())?;
    steps.extend(ties.steps.iter().map(|&(node, parent, _)| (node, parent)));
    work.budget.free(ties.steps);
    let parent = |node| graph.nodes.parent(node);
    let (nodes, network) =
        Network::leading_to(&goals, graph.nodes.len(), &parent, steps, &mut work.budget)?;
    Ok(Some((
        nodes.into_iter().map(|node| graph.state(node).clone()).collect(),
        network,
        cost.to_cost(),
    )))
}
