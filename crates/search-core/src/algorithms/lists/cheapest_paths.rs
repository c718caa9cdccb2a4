//! All cheapest paths as one structure.

use super::counting::{count, knots};
use super::network::{Cursor, Network};
use crate::StopReason;
use crate::run::Work;
use std::iter::FusedIterator;

/// The answer of [`Query::all_cheapest`](crate::Query::all_cheapest). It holds each state once,
/// however many paths there are.
///
/// A path here is a sequence of states that has no loop and ends at its first goal, so two actions
/// between the same states make one path. [`replay`](crate::engine::replay) finds a path's actions. Of
/// the states that share a [key](crate::SearchSpace::key), one stands for all.
#[derive(Clone, Debug)]
pub struct CheapestPaths<State, Cost> {
    states: Vec<State>,
    network: Network,
    cost: Cost,
    /// For the query's limits.
    work: Work,
}

impl<State: Clone, Cost: Copy> CheapestPaths<State, Cost> {
    pub(super) fn new(states: Vec<State>, network: Network, cost: Cost, work: Work) -> Self {
        Self { states, network, cost, work }
    }

    pub(crate) fn map_cost<Other>(
        self,
        convert: impl FnOnce(Cost) -> Other,
    ) -> CheapestPaths<State, Other> {
        CheapestPaths {
            states: self.states,
            network: self.network,
            cost: convert(self.cost),
            work: self.work,
        }
    }

    /// The cost of each path.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The number of paths, without listing them, or `None` if that is more than a `u128` holds.
    ///
    /// Counting the ways through a large tangle of [free steps](Self::has_free_cycle) is a hard
    /// problem. There it is also `None` after a few seconds of work, or at the query's limits.
    pub fn count(&self) -> Option<u128> {
        count(&self.network, &Work { watch: self.work.watch.restarted(), ..self.work.clone() })
    }

    /// Whether a path could go round a cycle of two or more states at no cost. Such paths are not
    /// listed or counted, but [`states`](Self::states) has the cycle's states too.
    pub fn has_free_cycle(&self) -> bool {
        knots(&self.network).len() < self.states.len()
    }

    /// Each state that lies on a path, once.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The paths, each from its start to its goal. They are made one at a time, each in polynomial
    /// time, but there may be very many.
    pub fn iter(&self) -> impl FusedIterator<Item = Vec<State>> + Clone {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || next_path(&mut cursor, &self.network, &self.states)).fuse()
    }

    /// Like [`iter`](Self::iter), within the query's limit on time, which starts afresh. Reaching
    /// that, or a cancel, is the last item.
    pub fn try_iter(&self) -> impl Iterator<Item = Result<Vec<State>, StopReason>> {
        let mut watch = Some(self.work.watch.restarted());
        self.iter().map_while(move |path| {
            let checked = watch.as_ref()?.check_clock();
            Some(checked.map(|()| path).inspect_err(|_| watch = None))
        })
    }
}

fn next_path<State: Clone>(
    cursor: &mut Cursor,
    network: &Network,
    states: &[State],
) -> Option<Vec<State>> {
    Some(cursor.next(network)?.map(|state| states[state as usize].clone()).collect())
}

impl<State: Clone, Cost> IntoIterator for CheapestPaths<State, Cost> {
    type Item = Vec<State>;
    type IntoIter = Paths<State>;

    fn into_iter(self) -> Paths<State> {
        Paths { states: self.states, network: self.network, cursor: Cursor::default() }
    }
}

/// The iterator that owns its [`CheapestPaths`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Paths<State> {
    states: Vec<State>,
    network: Network,
    cursor: Cursor,
}

impl<State: Clone> Iterator for Paths<State> {
    type Item = Vec<State>;

    fn next(&mut self) -> Option<Vec<State>> {
        next_path(&mut self.cursor, &self.network, &self.states)
    }
}

impl<State: Clone> FusedIterator for Paths<State> {}
