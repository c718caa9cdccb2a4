//! Solutions without loops in order of cost.
//!
//! One A* search goes on past its first goal and keeps every step that it sees. Once it has reached
//! some f, it has seen every solution that costs less, and [`Ranking`] lists those.

mod ranking;

use super::posed::{Goal, HasGoal, IfAdmissible, Lifted, Posed, Source};
use super::{Query, QueryError};
use crate::best_first::growth::{Fate, Listener};
use crate::best_first::rules::AStarWithUndo;
use crate::best_first::visitor::Visitor;
use crate::engine::path::{Route, path_along};
use crate::engine::{Halt, Total};
use crate::frontier::{Buckets, NodeId};
use crate::memory::{Budget, OutOfMemory};
use crate::{Cost, Error, Heuristic, Path, SearchSpace};
use ranking::{Allowance, Ranking, Step};
use std::fmt;
use std::iter::FusedIterator;

impl<P: Source, G: HasGoal<P>, H: Heuristic<P::Space>> Query<P, G, H> {
    /// Every solution that visits no state twice, cheapest first: `take(k)` gives the k cheapest.
    ///
    /// It is one A* search that keeps its steps, and goes somewhat past the cost of the solution that
    /// is asked for. A solution ends at its first goal, and takes the cheapest action between two
    /// states. A limit on cost ends the list; any other limit is its last item, as an error.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let stairs = Query::weighted(0, |&n| [(n + 1, 2), (n + 2, 3)].into_iter().filter(|step| step.0 <= 4));
    /// let costs: Vec<_> = stairs.goal(|&n| n == 4).solutions().map(|path| path.unwrap().cost).collect();
    /// assert_eq!(costs, [6, 7, 7, 7, 8]);
    /// ```
    #[doc(alias = "yen", alias = "k_shortest_paths")]
    pub fn solutions(self) -> Solutions<P, G, H> {
        let (space, starts, heuristic, limits) = self.into_parts();
        let mut visitor = Visitor::new(IfAdmissible(heuristic), AStarWithUndo, limits);
        visitor.graph.add_starts(&space, starts);
        let lister = Lister {
            visitor,
            ranking: Ranking::new(),
            radius: Total::ZERO,
            visits: 0,
            has_ended: false,
        };
        Solutions { space, lister: Some(lister) }
    }
}

/// The iterator of [`Query::solutions`].
#[must_use]
pub struct Solutions<P: Source, G: Goal<P>, H: Heuristic<P::Space>> {
    space: Posed<P, G>,
    /// `None` after the end.
    lister: Option<Lister<Posed<P, G>, IfAdmissible<Lifted<H>>>>,
}

impl<P: Source, G: Goal<P>, H: Heuristic<P::Space>> Iterator for Solutions<P, G, H> {
    type Item = Result<Path<P::State, P::Action, P::Cost>, QueryError<P::Failure>>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.lister.as_mut()?.next(&self.space).transpose();
        let next = next.map(|route| Ok(path_along(&self.space, route?)?));
        if !matches!(next, Some(Ok(_))) {
            self.lister = None;
        }
        Some(next?.map(Posed::<P, G>::shown_path).map_err(|halt| self.space.explain(halt)))
    }
}

impl<P: Source, G: Goal<P>, H: Heuristic<P::Space>> FusedIterator for Solutions<P, G, H> {}

impl<P: Source, G: Goal<P>, H: Heuristic<P::Space>> fmt::Debug for Solutions<P, G, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}

struct Lister<S: SearchSpace, H: Heuristic<S>> {
    /// Its nodes are the visitor's plus one. It is dropped first, since the visitor's budget counts it.
    ranking: Ranking<S::Cost>,
    visitor: Visitor<S, H, Buckets, AStarWithUndo>,
    /// No solution that has not been seen costs less, but for those that were left out.
    radius: Total<S::Cost>,
    visits: u64,
    has_ended: bool,
}

impl<S: SearchSpace, H: Heuristic<S>> Lister<S, H> {
    fn next(&mut self, space: &S) -> Result<Option<Route<S>>, Halt> {
        loop {
            let least = self.ranking.least_cost(&mut self.visitor)?;
            let (graph, left_out) = (&self.visitor.graph, self.visitor.work.left_out);
            if least.is_some_and(|least| {
                !least.exceeds(self.radius.min(Total::from_code(left_out.least_f)))
            }) {
                let route = self
                    .ranking
                    .take_least()
                    .filter(|route| route[route.len() - 1].1.0 <= left_out.ceiling);
                let states = |route: &Vec<(u32, _)>| {
                    route[1..].iter().map(|&(node, g)| (graph.state(node - 1).clone(), g)).collect()
                };
                return Ok(route.map(states));
            }
            if self.has_ended {
                return if left_out.has_overflowed {
                    Err(Error::CostOverflow.into())
                } else {
                    Ok(None)
                };
            }
            self.visit_more(space, least.unwrap_or(Total::UNBOUNDED))?;
            self.ranking.survey(self.visitor.graph.nodes.len() as usize + 1, &mut self.visitor)?;
        }
    }

    /// Goes on for a share of the visits so far, so that surveys are few: for a small one if that
    /// reaches `wanted`.
    fn visit_more(&mut self, space: &S, wanted: Total<S::Cost>) -> Result<(), Halt> {
        let (least_visits, most_visits) = (self.visits + self.visits / 8, 2 * self.visits);
        loop {
            let g = self.visitor.unexpanded.map_or(Total::ZERO, |parent| parent.g);
            let mut recorder =
                Recorder { steps: &mut self.ranking.steps, parent_g: g, room: Ok(()) };
            let next = self.visitor.next(space, &mut recorder);
            recorder.room?;
            let removed = match next {
                Ok(Some(removed)) => removed,
                Ok(None) | Err(Halt::Fault(Error::CostOverflow)) => {
                    (self.radius, self.has_ended) = (Total::UNBOUNDED, true);
                    return Ok(());
                }
                Err(halt) => return Err(halt),
            };
            (self.radius, self.visits) =
                (self.radius.max(Total::from_code(removed.f)), self.visits + 1);
            if space.is_goal(self.visitor.graph.state(removed.node)) {
                self.visitor.unexpanded = None;
                self.visitor.work.budget.push(&mut self.ranking.goals, removed.node + 1)?;
            }
            let enough = if self.radius >= wanted { least_visits } else { most_visits };
            if self.visits > enough && !self.ranking.goals.is_empty() {
                return Ok(());
            }
        }
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Allowance for Visitor<S, H, Buckets, AStarWithUndo> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.work.budget
    }

    fn count_expansion(&mut self) -> Result<(), Halt> {
        self.check_limits()?;
        self.work.stats.expanded += 1;
        Ok(())
    }
}

/// Keeps the steps from the one node that is being expanded.
struct Recorder<'a, C> {
    steps: &'a mut Vec<Step<C>>,
    parent_g: Total<C>,
    room: Result<(), OutOfMemory>,
}

impl<C: Cost> Listener<C> for Recorder<'_, C> {
    #[inline]
    fn stepped(&mut self, parent: NodeId, node: NodeId, g: Total<C>, _: Fate, budget: &mut Budget) {
        // A start's parent wraps around to the source.
        let step =
            Step { from: parent.wrapping_add(1), to: node + 1, cost: g.minus(self.parent_g) };
        self.room = self.room.and(budget.push(self.steps, step));
    }
}
