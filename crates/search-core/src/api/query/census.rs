//! How many states lie at each distance.

use super::Query;
use super::error::QueryError;
use super::source::Source;
use crate::algorithms::lists::Explorer;
use crate::heuristic::Zero;
use crate::run::Total;

/// What [`Query::census`] returns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census<State, Cost> {
    /// Each distance that occurs, nearest first, with the number of states there.
    pub counts: Vec<(Cost, u64)>,
    /// The states at the last of those distances.
    pub farthest: Vec<State>,
}

impl<State, Cost> Census<State, Cost> {
    /// The number of states.
    pub fn total(&self) -> u64 {
        self.counts.iter().map(|&(_, count)| count).sum()
    }
}

type Counted<P> =
    Result<Census<<P as Source>::State, <P as Source>::Cost>, QueryError<<P as Source>::Failure>>;

impl<P: Source, G, H> Query<P, G, H> {
    /// How many states lie at each distance from the starts, and the farthest ones. Goals and
    /// heuristics play no part. It keeps every state; a limit on cost ends it at that distance, and any
    /// other limit is an error.
    ///
    /// ```
    /// use search_core::Query;
    ///
    /// let census = Query::unweighted(0, |&hour| [(hour + 1) % 6, (hour + 5) % 6]).census()?;
    /// assert_eq!(census.counts, [(0, 1), (1, 2), (2, 2), (3, 1)]);
    /// assert_eq!((census.total(), census.farthest), (6, vec![3]));
    /// # Ok::<(), search_core::query::QueryError>(())
    /// ```
    #[doc(alias = "diameter", alias = "histogram")]
    pub fn census(self) -> Counted<P> {
        let ((space, starts, _, limits), zero) = (self.without_goal(), Zero);
        let mut explorer = Explorer::cheapest_first(&space, &zero, starts, &limits);
        let (mut counts, mut layer) = (Vec::<(Total<_>, u64)>::new(), Vec::new());
        while let Some(node) = explorer.next(&space, &zero).map_err(|halt| space.explain(halt))? {
            match counts.last_mut() {
                Some((distance, count)) if node.g.ties_with(*distance) => *count += 1,
                _ => {
                    counts.push((node.g, 1));
                    layer.clear();
                }
            }
            explorer
                .work
                .budget
                .push(&mut layer, node.id)
                .map_err(|full| space.explain(full.into()))?;
        }
        Ok(Census {
            counts: counts.into_iter().map(|(g, count)| (P::unwrap(g.to_cost()), count)).collect(),
            farthest: layer.into_iter().map(|node| explorer.graph.state(node).clone()).collect(),
        })
    }
}
