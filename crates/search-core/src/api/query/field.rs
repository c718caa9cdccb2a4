//! The cheapest paths to all states, kept apart from the query that finds them.

use super::error::QueryError;
use super::posed::{OwnGoal, Posed};
use super::source::Source;
use super::{Query, Reached};
use crate::algorithms::best_first::{Graph, Order, Parked, Rules, moved};
use crate::closed::Compact;
use crate::cost::{Coded, Quantity};
use crate::frontier::Buckets;
use crate::heuristic::Zero;
use crate::run::Subject;
use crate::space::shape::Shape;
use crate::{SearchSpace, Status, StopReason, Workspace};
use std::fmt;
use std::hash::Hash;

/// A flow field: for each state, its cost from the nearest start and its neighbour on the way there.
/// [`Query::fill`] fills it. It borrows nothing, so it can be kept in a struct.
///
/// ```
/// use search_core::{Query, query::Field};
///
/// let mut field = Field::default();
/// let ring = Query::weighted(0, |&n| [((n + 1) % 10, 2), ((n + 9) % 10, 2)]);
/// assert!(ring.fill(&mut field)?);
/// let here = field.get(&7).unwrap();
/// assert_eq!((here.parent, here.cost), (Some(8), 6));
/// # Ok::<(), search_core::query::QueryError>(())
/// ```
#[doc(alias = "flow_field", alias = "dijkstra_map")]
pub struct Field<State: Clone + Eq + Hash, Cost: Quantity> {
    search: Option<Parked<Shape<State, (State, Coded<Cost>), Coded<Cost>>, (), Buckets>>,
    /// Those of that search. It is empty once that is to be forgotten.
    starts: Vec<State>,
}

impl<State: Clone + Eq + Hash, Cost: Quantity> Default for Field<State, Cost> {
    fn default() -> Self {
        Self { search: None, starts: Vec::new() }
    }
}

impl<State: Clone + Eq + Hash, Cost: Quantity> Field<State, Cost> {
    /// What is known of a state, once its cheapest path is certain. Its `parent` is the next step
    /// towards a start.
    #[inline]
    pub fn get(&self, state: &State) -> Option<Reached<State, Cost>> {
        let graph = &self.search.as_ref().filter(|_| !self.starts.is_empty())?.engine.graph;
        let node = graph.find(&Shape::PLAIN, state).filter(|&node| !graph.nodes.is_open(node))?;
        Some(Reached::of(graph, node, Coded::get))
    }

    /// Forgets all states and keeps the memory, as after a change of the map.
    pub fn restart(&mut self) {
        self.starts.clear();
    }
}

impl<P: Source<State: Send + Sync + 'static>, G, H> Query<P, G, H> {
    /// Finds the states that [`reachable`](Self::reachable) does, for a field. It returns `false` at a
    /// limit on nodes or time, and the same query then goes on from there. Other starts begin anew.
    /// A limit on cost is the field's edge, and any other limit is an error.
    ///
    /// Units walk a field against the direction of its search. So start at their destination, and list
    /// for each state where one can come from, at the cost of that step.
    pub fn fill(
        self,
        field: &mut Field<P::State, P::Cost>,
    ) -> Result<bool, QueryError<P::Failure>> {
        let (posed, starts, _, limits) = self.without_goal();
        let (space, starts) = (WholeStates(&posed), starts.collect::<Vec<_>>());
        let mut search = match field.search.take().map(moved) {
            Some(search) if field.starts == starts => search,
            earlier => {
                let mut workspace = Workspace::default();
                if let Some(search) = earlier {
                    workspace.keep(search);
                }
                workspace.shrink_to(&limits);
                let rules = Rules::new(Order::Cheapest);
                let graph = Graph::new(rules, Buckets::default(), Compact::default());
                workspace.lend(graph, &space, starts.clone())
            }
        };
        let result = search.run(&Subject::new(&space, &Zero), &limits, &mut ());
        *field = Field { search: Some(moved(search)), starts };
        match result.map(|outcome| outcome.status) {
            Ok(Status::Stopped(StopReason::Nodes | StopReason::Time)) => Ok(false),
            Ok(status @ Status::Stopped(reason)) if status.is_paused() => {
                Err(QueryError::Stopped(reason))
            }
            Ok(_) => Ok(true),
            Err(error) => {
                field.restart();
                Err(posed.explain(error.into()))
            }
        }
    }
}

/// A query's space without its key, which a field could not keep, in types that a field can name.
struct WholeStates<'a, P: Source>(&'a Posed<P, OwnGoal>);

impl<P: Source> SearchSpace for WholeStates<'_, P> {
    type State = P::State;
    type Action = (P::State, Coded<P::Cost>);
    type Cost = Coded<P::Cost>;

    const HAS_UNDO: bool = false;

    #[inline]
    fn actions(&self, state: &P::State) -> impl Iterator<Item = Self::Action> {
        let steps = self.0.actions(state).map(|action| self.0.apply_to_copy(state, action));
        steps.map(|(next, cost)| (next, Coded::new(P::unwrap(cost))))
    }

    fn apply(&self, state: &mut P::State, (next, cost): Self::Action) -> Self::Cost {
        *state = next;
        cost
    }

    #[inline]
    fn apply_to_copy(&self, _: &P::State, step: Self::Action) -> Self::Action {
        step
    }

    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.0.has_failed()
    }
}

impl<State: Clone + Eq + Hash, Cost: Quantity> fmt::Debug for Field<State, Cost> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Field").field(&self.search.as_ref().map(|search| &search.tracker)).finish()
    }
}
