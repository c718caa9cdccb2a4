//! Tables as heuristics, alone and combined.

use super::{PatternDatabase, Plan};
use crate::cost::Arithmetic;
use crate::engine::hash::prefetch;
use crate::{Heuristic, SearchSpace};
use std::fmt;
use std::sync::Arc;

type Locate<'a, State> = Arc<dyn Fn(&State) -> u64 + Send + Sync + 'a>;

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
    terms: Vec<Term<'a, State>>,
}

struct Term<'a, State> {
    cells: Cells,
    locate: Locate<'a, State>,
    begins_sum: bool,
}

impl<'a, State: 'a> Table<'a, State> {
    /// Plans a table of at most so many `bytes`, with the distances of the states that are nearest to
    /// the `goals`. All other states get the least distance that they can have, so the more it
    /// holds, the better. With a [projection](Plan::projection) it reaches much farther.
    ///
    /// It is admissible, though not consistent, if
    /// - every move can be taken back at the same cost, and
    /// - `goals` are all the goals, or at least one for each of their projections.
    ///
    /// [`Checker::table`](crate::check::Checker::table) tests that. Costs must be integers, and
    /// distances above 254 count as 254. Building takes three times the `bytes`, and uses all threads
    /// with the `parallel` feature. Give the space its
    /// [`least_action_cost`](SearchSpace::least_action_cost): the estimates then go a move higher.
    pub fn plan<S>(
        space: &'a S,
        goals: impl IntoIterator<Item = State>,
        bytes: usize,
    ) -> Plan<'a, S>
    where
        S: SearchSpace<State = State> + Sync,
        State: Send + Sync,
    {
        Plan::new(space, goals.into_iter().collect(), bytes)
    }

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
        Self { terms: vec![Term { cells, locate, begins_sum: true }] }
    }

    /// The greatest of the estimates.
    pub fn max(tables: impl IntoIterator<Item = Self>) -> Self {
        Self { terms: tables.into_iter().flat_map(|table| table.terms).collect() }
    }

    /// The sum of the estimates. It is admissible only if **no move counts in two of the tables**:
    /// a move counts where it changes the projection, unless [`counting`](Plan::counting) leaves it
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
        Self { terms: terms.map(|(index, term)| Term { begins_sum: index == 0, ..term }).collect() }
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
                Term { locate: Arc::new(move |state| locate(&symmetry(state))), ..term.clone() }
            }));
        }
        self
    }
}

/// What a [`Table`] keeps with each node.
#[derive(Clone, Copy, Debug, Default)]
pub struct TableMemo {
    requested: u64,
    sum: u32,
    greatest: u32,
}

const DEAD_END: u32 = u32::MAX;

impl<S: SearchSpace> Heuristic<S> for Table<'_, S::State> {
    type Memo = TableMemo;

    #[inline]
    fn init(&self, state: &S::State) -> TableMemo {
        let mut memo = TableMemo::default();
        for term in &self.terms {
            memo.requested = (term.locate)(state);
            term.add_to(&mut memo);
        }
        memo
    }

    #[inline(always)]
    fn value(&self, memo: &TableMemo) -> Option<S::Cost> {
        let cost = S::Cost::from_code(S::Cost::whole_code(memo.greatest.into()));
        (memo.greatest != DEAD_END).then_some(cost)
    }

    #[inline(always)]
    fn is_incremental(&self) -> bool {
        false
    }

    #[inline(always)]
    fn look_ups(&self) -> usize {
        self.terms.len()
    }

    #[inline(always)]
    fn defer(&self, _: &TableMemo, _: Option<&S::Action>, _: &S::State) -> TableMemo {
        TableMemo::default()
    }

    #[inline(always)]
    fn request(&self, look_up: usize, memo: &mut TableMemo, state: &S::State) {
        memo.requested = (self.terms[look_up].locate)(state);
    }

    #[inline(always)]
    fn prefetch(&self, look_up: usize, memo: &TableMemo) {
        prefetch(self.terms[look_up].cells.byte(memo.requested));
    }

    #[inline(always)]
    fn receive(&self, look_up: usize, memo: &mut TableMemo) {
        self.terms[look_up].add_to(memo);
    }
}

impl<State> Term<'_, State> {
    #[inline(always)]
    fn add_to(&self, memo: &mut TableMemo) {
        let so_far = if self.begins_sum { 0 } else { memo.sum };
        memo.sum = so_far.saturating_add(self.cells.get(memo.requested));
        memo.greatest = memo.greatest.max(memo.sum);
    }
}

impl<State> Clone for Term<'_, State> {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), locate: self.locate.clone(), ..*self }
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

/// Distances of a byte or of half a byte each, the lower half first. All ones is a dead end.
#[derive(Clone)]
pub(super) struct Cells {
    bytes: Arc<Vec<u8>>,
    /// 1 if two share a byte, or else 0.
    shift: u32,
}

impl Cells {
    pub fn new(bytes: Arc<Vec<u8>>, are_narrow: bool) -> Self {
        Self { bytes, shift: are_narrow.into() }
    }

    /// Where an entry begins in its byte, and the mask for its bits from there.
    #[inline(always)]
    fn field(shift: u32, entry: u64) -> (u32, u8) {
        ((entry as u32 & shift) * 4, u8::MAX >> (4 * shift))
    }

    #[inline(always)]
    fn byte(&self, entry: u64) -> &u8 {
        &self.bytes[usize::try_from(entry >> self.shift).unwrap_or(usize::MAX)]
    }

    #[inline(always)]
    fn get(&self, entry: u64) -> u32 {
        let (offset, mask) = Self::field(self.shift, entry);
        let distance = self.byte(entry) >> offset & mask;
        if distance == mask { DEAD_END } else { distance.into() }
    }

    /// Lowers an entry to `distance`, unless it is lower.
    #[inline(always)]
    pub fn lower(bytes: &mut [u8], shift: u32, entry: u64, distance: u8) {
        let ((offset, mask), byte) =
            (Self::field(shift, entry), &mut bytes[(entry >> shift) as usize]);
        *byte -= (*byte >> offset & mask).saturating_sub(distance) << offset;
    }
}
