//! Tables as heuristics, alone and combined.
//!
//! A table is the greatest of several sums of look-ups, each behind a pointer. So all tables have one
//! type, and a search is compiled once for any combination.

use super::PatternDatabase;
use super::source::Source;
use crate::heuristic::Hooks;
use crate::heuristic::look_up::{Cells, Locate, LookUp, Sums, estimate_of};
use crate::heuristic::origin::{Assumed, Origin};
use crate::{Heuristic, SearchSpace};
use std::fmt;
use std::sync::Arc;

/// A heuristic that looks distances up, in one table or in several. Clones share the entries.
///
/// Depth-first searches fetch the entries of a node's successors together, one table after another,
/// and drop a successor as soon as its estimate is too high. So put the strongest table first.
///
/// ```
/// use search_core::table::Table;
/// use search_core::{Limits, from_fn, idastar};
///
/// // A move turns over the top few of nine pancakes.
/// let flip = |mut stack: [u8; 9], count: usize| { stack[..count].reverse(); (stack, 1u32) };
/// let pancakes = from_fn(|&stack: &[u8; 9]| (2..=9).map(move |count| flip(stack, count)), |s| s.is_sorted());
/// let plan = || Table::plan(&pancakes, [[1, 2, 3, 4, 5, 6, 7, 8, 9]], 1 << 20);
///
/// let large = plan().projection(|stack| stack.map(|size| size.max(5))).build(&Limits::none())?;
/// let small = plan().projection(|stack| stack.map(|size| size.min(5))).build(&Limits::none())?;
/// let outcome = idastar(&pancakes, [4, 7, 1, 9, 3, 6, 8, 2, 5], Table::max([large, small]))?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(10), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table<'a, State> {
    /// The estimate is the greatest of several sums, whose terms lie here one after another.
    terms: Vec<LookUp<'a, State>>,
    /// `None` if there are no terms.
    source: Option<Source<'a, State>>,
}

impl<'a, State: 'a> Table<'a, State> {
    /// A dense table as a heuristic: `entry` is the [rank](crate::rank) of what matters of a state.
    ///
    /// # Panics
    ///
    /// A look-up does, if there is no such entry.
    pub fn dense(
        database: PatternDatabase,
        entry: impl Fn(&State) -> u64 + Send + Sync + 'a,
    ) -> Self {
        let Origin { ledger, facts, .. } = database.origin::<State>();
        let source = Source { ledger: ledger.clone(), facts, goals: None };
        Self::of_entries(
            Cells::new(Arc::new(database.into_bytes()), false),
            Arc::new(entry),
            source,
        )
    }

    pub(super) fn of_entries(
        cells: Cells,
        locate: Locate<'a, State>,
        source: Source<'a, State>,
    ) -> Self {
        Self { terms: vec![LookUp { cells, locate, begins_sum: true }], source: Some(source) }
    }

    /// The table of a relaxed puzzle, as one for the real puzzle: `relax` gives the state that a real
    /// one has there. The relaxed puzzle must allow every real move at no greater cost, as the Towers
    /// of Hanoi do without their small discs.
    ///
    /// ```
    /// use search_core::{Limits, astar, from_fn, table::Table};
    ///
    /// // At kilometres 5, 15, ... a walker has to wait for the fog to lift.
    /// let walk = |km: u32| [km.saturating_sub(1), (km + 1).min(99)];
    /// let road = from_fn(|&(km, fog): &(u32, bool)| walk(km).map(|to| match fog {
    ///     true => ((km, false), 3u32),
    ///     false => ((to, to % 10 == 5), 1),
    /// }), |&(km, _)| km == 0);
    /// let clear = from_fn(|&km: &u32| walk(km).map(|to| (to, 1u32)), |&km| km == 0);
    ///
    /// let table = Table::plan(&clear, [0], 1 << 16).build(&Limits::none())?;
    /// let outcome = astar(&road, (20, false), Table::relaxed(table, |&(km, _)| km))?;
    /// assert_eq!(outcome.cost(), Some(26));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn relaxed<Relaxed: 'a, F>(table: Table<'a, Relaxed>, relax: F) -> Self
    where
        F: Fn(&State) -> Relaxed + Send + Sync + 'a,
    {
        let relax = Arc::new(relax);
        let terms = table.terms.into_iter().map(|LookUp { cells, locate, begins_sum }| {
            let relax = relax.clone();
            LookUp { cells, locate: Arc::new(move |state| locate(&relax(state))), begins_sum }
        });
        let source = table.source.map(|Source { ledger, facts, .. }| {
            Source { ledger, facts, goals: None }.assuming::<F>(Assumed::RELAXED)
        });
        Self { terms: terms.collect(), source }
    }

    /// The greatest of the estimates.
    pub fn max(tables: impl IntoIterator<Item = Self>) -> Self {
        let (terms, sources): (Vec<_>, Vec<_>) =
            tables.into_iter().map(|table| (table.terms, table.source)).unzip();
        Self { terms: terms.concat(), source: sources.into_iter().flatten().reduce(Source::and) }
    }

    /// The sum of the estimates. No move may count in two of the tables:
    /// a move counts where it changes the projection, unless [`counting`](super::Plan::counting) leaves it
    /// out.
    ///
    /// A sum of maxima takes a look-up for each combination of their parts.
    pub fn sum(tables: impl IntoIterator<Item = Self>) -> Self {
        let (mut sums, mut sources) = (vec![Vec::new()], Vec::new());
        for table in tables.into_iter().filter(|table| !table.terms.is_empty()) {
            let parts = || table.terms.chunk_by(|_, next| !next.begins_sum);
            sums =
                sums.iter().flat_map(|sum| parts().map(|part| [&sum[..], part].concat())).collect();
            sources.extend(table.source);
        }
        let terms = sums.into_iter().flat_map(|sum| sum.into_iter().enumerate());
        Self {
            terms: terms.map(|(index, term)| LookUp { begins_sum: index == 0, ..term }).collect(),
            source: sources.into_iter().reduce(|a, b| a.and(b).assuming::<()>(Assumed::SUM)),
        }
    }

    /// The greatest of the estimates for a state and for its images under the `symmetries`. They
    /// take no memory. An image must be no farther from a goal than its state, as when the puzzle
    /// is turned or mirrored and its pieces are renamed to match.
    #[must_use]
    pub fn with_symmetries<F: Fn(&State) -> State + Send + Sync + 'a>(
        mut self,
        symmetries: impl IntoIterator<Item = F>,
    ) -> Self {
        let direct = self.terms.clone();
        for symmetry in symmetries.into_iter().map(Arc::new) {
            self.terms.extend(direct.iter().map(|term| {
                let (symmetry, locate) = (symmetry.clone(), term.locate.clone());
                LookUp { locate: Arc::new(move |state| locate(&symmetry(state))), ..term.clone() }
            }));
            self.source = self.source.map(|source| source.assuming::<F>(Assumed::SYMMETRY));
        }
        self
    }
}

/// What a [`Table`] keeps with each node.
#[derive(Clone, Copy, Debug)]
pub struct TableMemo(u32);

impl<S: SearchSpace> Heuristic<S> for Table<'_, S::State> {
    type Memo = TableMemo;

    #[inline]
    fn init(&self, state: &S::State) -> TableMemo {
        let mut sums = Sums::default();
        for term in &self.terms {
            term.add_to(&mut sums, (term.locate)(state));
        }
        TableMemo(sums.greatest)
    }

    #[inline]
    fn value(&self, memo: &TableMemo) -> Option<S::Cost> {
        estimate_of(memo.0)
    }

    #[inline]
    fn hooks(&self) -> Hooks<'_, S::State, TableMemo> {
        Hooks::of_table(&self.terms, TableMemo, self.source.as_ref().map(Source::origin))
    }
}

impl<State> Clone for Table<'_, State> {
    fn clone(&self) -> Self {
        Self { terms: self.terms.clone(), source: self.source.clone() }
    }
}

impl<State> fmt::Debug for Table<'_, State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} look-ups)", self.terms.len())
    }
}
