//! The hooks for speed and for audits, as one value, so that a wrapper passes all of them on with one call.

use super::look_up::LookUp;
use super::origin::{Assumed, Origin};

/// The tables of a combination beyond so many are looked up one entry at a time.
const MAX_TABLES: usize = 4;

pub struct Hooks<'a, State, Memo> {
    /// Whether `update` is of any use. If not, a search need not keep a copy of the action for it.
    pub(crate) is_incremental: bool,
    /// The look-ups of tables that never estimate more than the heuristic. A search may take each in
    /// turn for all successors of a node, and drop a successor once its estimate is too high. The
    /// unused places are last, and empty.
    pub(crate) tables: [&'a [LookUp<'a, State>]; MAX_TABLES],
    /// If the heuristic is just one table, makes its memo from the greatest sum of the look-ups.
    pub(crate) memo_of: Option<fn(u32) -> Memo>,
    /// The tables that the heuristic rests on, if any.
    pub(crate) origin: Option<Origin<'a, State>>,
}

impl<'a, State, Memo> Hooks<'a, State, Memo> {
    pub(crate) const AFRESH: Self =
        Self { is_incremental: false, tables: [&[]; MAX_TABLES], memo_of: None, origin: None };
    pub(crate) const INCREMENTAL: Self = Self { is_incremental: true, ..Self::AFRESH };

    pub(crate) fn of_table(
        look_ups: &'a [LookUp<'a, State>],
        memo_of: fn(u32) -> Memo,
        origin: Option<Origin<'a, State>>,
    ) -> Self {
        Self { tables: [look_ups, &[], &[], &[]], memo_of: Some(memo_of), origin, ..Self::AFRESH }
    }

    /// For a heuristic that is at least as high as each of two.
    #[inline]
    pub(crate) fn of_both<A, B>(
        a: &Hooks<'a, State, A>,
        b: &Hooks<'a, State, B>,
        assumed: Assumed,
    ) -> Self {
        let both = a.origin.zip(b.origin).map(|(a, b)| a.and(b));
        let mut tables = a.tables.into_iter().chain(b.tables).filter(|table| !table.is_empty());
        Self {
            is_incremental: a.is_incremental || b.is_incremental,
            tables: std::array::from_fn(|_| tables.next().unwrap_or_default()),
            memo_of: None,
            origin: both
                .or(a.origin)
                .or(b.origin)
                .map(|origin| Origin { facts: origin.facts.assuming(assumed), ..origin }),
        }
    }

    #[inline]
    pub(crate) fn has_tables(&self) -> bool {
        !self.tables[0].is_empty()
    }
}
