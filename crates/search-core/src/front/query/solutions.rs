//! Solutions without loops in order of cost: Yen's algorithm, with Lawler's partition.
//!
//! The solutions not yet returned fall into classes, each with a fixed beginning and some states
//! that may not come next. One search finds the cheapest of a class. When that is returned, the rest
//! of its class splits by where a solution first leaves it.

use super::posed::{Goal, HasGoal, IfAdmissible, Lifted, Posed, Source};
use super::{Query, QueryError};
use crate::best_first::rules::AStar;
use crate::best_first::visitor::Visitor;
use crate::engine::hash::same_key;
use crate::engine::path::{Route, path_along};
use crate::engine::{Halt, Total, successor};
use crate::frontier::{BinaryHeap, Buckets, Frontier};
use crate::puzzle::space::check_for_failure;
use crate::{Error, Heuristic, Path, SearchSpace};
use std::fmt;
use std::iter::FusedIterator;

impl<P: Source, G: HasGoal<P>, H: Heuristic<P::Space>> Query<P, G, H> {
    /// Every solution that visits no state twice, cheapest first: `take(k)` gives the k cheapest.
    ///
    /// Each one after the first takes an A* search for each state of the one before. A solution ends
    /// at its first goal, and takes the cheapest action between two states. A limit on cost ends the
    /// list; any other limit is for all the searches together, and is the last item, as an error.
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
        let ranking = Ranking {
            visitor: Visitor::new(IfAdmissible(heuristic), AStar, limits),
            starts: starts.collect(),
            classes: Vec::new(),
            order: BinaryHeap::oldest_first(),
            last: None,
            has_overflowed: false,
        };
        Solutions { space, ranking: Some(ranking) }
    }
}

/// The iterator of [`Query::solutions`].
#[must_use]
pub struct Solutions<P: Source, G: Goal<P>, H: Heuristic<P::Space>> {
    space: Posed<P, G>,
    /// `None` after the end.
    ranking: Option<Ranking<Posed<P, G>, IfAdmissible<Lifted<H>>>>,
}

impl<P: Source, G: Goal<P>, H: Heuristic<P::Space>> Iterator for Solutions<P, G, H> {
    type Item = Result<Path<P::State, P::Action, P::Cost>, QueryError<P::Failure>>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.ranking.as_mut()?.next(&self.space).transpose();
        let next = next.map(|route| Ok(path_along(&self.space, route?)?));
        if !matches!(next, Some(Ok(_))) {
            self.ranking = None;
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

struct Class<S: SearchSpace> {
    cheapest: Route<S>,
    /// How many of its states all solutions of the class begin with.
    fixed: usize,
    barred_next: Vec<S::State>,
}

struct Ranking<S: SearchSpace, H: Heuristic<S>> {
    visitor: Visitor<S, H, Buckets, AStar>,
    starts: Vec<S::State>,
    /// Those that wait are `Some`, and `order` holds their numbers.
    classes: Vec<Option<Class<S>>>,
    order: BinaryHeap,
    /// The class whose cheapest was returned last.
    last: Option<Class<S>>,
    /// Whether a class has no solution but perhaps those that overflow.
    has_overflowed: bool,
}

impl<S: SearchSpace, H: Heuristic<S>> Ranking<S, H> {
    fn next(&mut self, space: &S) -> Result<Option<Route<S>>, Halt> {
        if let Some(Class { cheapest, fixed, mut barred_next }) = self.last.take() {
            for length in fixed..cheapest.len() {
                barred_next.push(cheapest[length].0.clone());
                self.add_class(space, &cheapest[..length], std::mem::take(&mut barred_next))?;
            }
        } else {
            self.add_class(space, &[], Vec::new())?;
        }
        self.last = self.order.pop().and_then(|number| self.classes[number as usize].take());
        match &self.last {
            None if self.has_overflowed => Err(Error::CostOverflow.into()),
            None => Ok(None),
            Some(class) => {
                self.visitor.work.budget.release(class.bytes(space));
                Ok(Some(class.cheapest.clone()))
            }
        }
    }

    fn add_class(
        &mut self,
        space: &S,
        beginning: &[(S::State, Total<S::Cost>)],
        barred_next: Vec<S::State>,
    ) -> Result<(), Halt> {
        self.begin_after(space, beginning, &barred_next)?;
        let goal = loop {
            match self.visitor.next(space, &mut ()) {
                Ok(Some(next)) if space.is_goal(self.visitor.graph.state(next.node)) => break next.node,
                Ok(Some(_)) => {}
                Ok(None) => return Ok(()),
                // Its solutions are dearer than all that fit.
                Err(Halt::Fault(Error::CostOverflow)) if self.overflows_only_at_the_top() => {
                    self.has_overflowed = true;
                    return Ok(());
                }
                Err(halt) => return Err(halt),
            }
        };
        let cheapest = [beginning, &self.visitor.graph.route_to(goal)].concat();
        let priority = cheapest[cheapest.len() - 1].1.priority(Total::ZERO);
        let (class, budget) = (Class { cheapest, fixed: beginning.len(), barred_next }, &mut self.visitor.work.budget);
        budget.charge(class.bytes(space))?;
        self.order.push(self.classes.len() as u32, priority, budget)?;
        Ok(budget.push(&mut self.classes, Some(class))?)
    }

    /// A pair can overflow in its second part, and still be cheaper than one that fits.
    fn overflows_only_at_the_top(&self) -> bool {
        Total::<S::Cost>::from_code(self.visitor.work.left_out.least_f).is_above_all_costs()
    }

    /// Sets up a search from the end of `beginning` that never comes back to it.
    fn begin_after(
        &mut self,
        space: &S,
        beginning: &[(S::State, Total<S::Cost>)],
        barred_next: &[S::State],
    ) -> Result<(), Halt> {
        let visitor = &mut self.visitor;
        let is_allowed = |state: &S::State| !barred_next.iter().any(|barred| same_key(space, barred, state));
        visitor.clear();
        let Some((last, g)) = beginning.last() else {
            visitor.add_starts(space, self.starts.iter().filter(|start| is_allowed(start)).cloned());
            return Ok(());
        };
        visitor.bar(space, beginning.iter().map(|(state, _)| state.clone()))?;
        visitor.check_limits()?;
        visitor.work.stats.expanded += 1;
        for action in space.actions(last) {
            let (state, cost) = successor(space, last, action);
            if let Some(g) = g.plus(cost)?.filter(|_| is_allowed(&state)) {
                visitor.graph.add_start(space, state, g);
            }
        }
        Ok(check_for_failure(space)?)
    }
}

impl<S: SearchSpace> Class<S> {
    fn bytes(&self, space: &S) -> usize {
        let states = self.cheapest.iter().map(|(state, _)| state).chain(&self.barred_next);
        let owned: usize = states.map(|state| space.heap_bytes(state)).sum();
        owned + size_of_val(&self.cheapest[..]) + size_of_val(&self.barred_next[..])
    }
}
