//! Tables as heuristics, alone and combined.

use super::PatternDatabase;
use crate::heuristic::Hooks;
use crate::heuristic::look_up::{Cells, Locate, LookUp, Sums, estimate_of};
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
        Self::of_entries(Cells::new(Arc::new(database.into_bytes()), false), Arc::new(entry))
    }

    pub(super) fn of_entries(cells: Cells, locate: Locate<'a, State>) -> Self {
        Self { terms: vec![LookUp { cells, locate, begins_sum: true }] }
    }

    /// The greatest of the estimates.
    pub fn max(tables: impl IntoIterator<Item = Self>) -> Self {
        Self { terms: tables.into_iter().flat_map(|table| table.terms).collect() }
    }

    /// The sum of the estimates. It is admissible only if **no move counts in two of the tables**:
    /// a move counts where it changes the projection, unless [`counting`](super::Plan::counting) leaves it
    /// out. [`Checker::counted_once`](crate::check::Checker::counted_once) tests that.
    ///
    /// A sum of maxima takes a look-up for each combination of their parts.
    pub fn sum(tables: impl IntoIterator<Item = Self>) -> Self {
        let mut sums = vec![Vec::new()];
        for table in tables.into_iter().filter(|table| !table.terms.is_empty()) {
            let parts = || table.terms.chunk_by(|_, next| !next.begins_sum);
            sums =
                sums.iter().flat_map(|sum| parts().map(|part| [&sum[..], part].concat())).collect();
        }
        let terms = sums.into_iter().flat_map(|sum| sum.into_iter().enumerate());
        Self {
            terms: terms.map(|(index, term)| LookUp { begins_sum: index == 0, ..term }).collect(),
        }
    }

    /// The greatest of the estimates for a state and for its images under the `symmetries`. They
    /// take no memory. An image must be **no farther from a goal** than its state, as when the puzzle
    /// is turned or mirrored and its pieces are renamed to match.
    /// [`Checker::symmetry`](crate::check::Checker::symmetry) tests that.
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
        Hooks::of_table(&self.terms, TableMemo)
    }
}

impl<State> Clone for Table<'_, State> {
    fn clone(&self) -> Self {
        Self { terms: self.terms.clone() }
    }
}

impl<State> fmt::Debug for Table<'_, State> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} look-ups)", self.terms.len())
    }
}
