//! The sum of several pattern databases, updated move by move.

use super::PatternDatabase;
use crate::cost::Arithmetic;
use crate::heuristic::Hooks;
use crate::heuristic::origin::{Assumed, Facts, Origin};
use crate::{Heuristic, SearchSpace};

/// How the states of a real space map to the entries of several pattern databases.
pub trait Patterns<S: SearchSpace> {
    /// What entries are computed from: the state itself, or a handier form of it.
    type View: Clone;

    /// The view of a state, from scratch.
    fn view(&self, state: &S::State) -> Self::View;

    /// The view of `child`, which `action` made from the state of `parent`.
    #[inline]
    fn follow(&self, _parent: &Self::View, _action: &S::Action, child: &S::State) -> Self::View {
        self.view(child)
    }

    /// The entry for this view in the database of `pattern`.
    fn entry(&self, view: &Self::View, pattern: usize) -> usize;

    /// The database for a pattern. Patterns that differ only by a symmetry can share one.
    #[inline]
    fn database(&self, pattern: usize) -> usize {
        pattern
    }

    /// The number of patterns, at most 8, given that of the databases.
    #[inline]
    fn pattern_count(&self, databases: usize) -> usize {
        databases
    }

    /// The only pattern whose entry `action` can change, if there is just one.
    #[inline]
    fn changed_by(&self, _action: &S::Action) -> Option<usize> {
        None
    }
}

/// The sum of up to 8 pattern databases as a heuristic. It is admissible if no action's cost is
/// counted in two of them. Otherwise take the [`Max`](crate::heuristic::Max) of the look-ups.
///
/// ```
/// use search_core::table::{Additive, PatternDatabase, Patterns};
/// use search_core::{SearchSpace, astar, from_fn};
///
/// /// Each wheel of a lock is a pattern.
/// struct Wheels;
///
/// impl<S: SearchSpace<State = [u8; 2]>> Patterns<S> for Wheels {
///     type View = [u8; 2];
///     fn view(&self, digits: &[u8; 2]) -> [u8; 2] { *digits }
///     fn entry(&self, digits: &[u8; 2], wheel: usize) -> usize { digits[wheel].into() }
/// }
///
/// let turn = |&[a, b]: &[u8; 2]| [([(a + 1) % 4, b], 1u32), ([a, (b + 1) % 4], 1)];
/// let lock = from_fn(turn, |digits| *digits == [0, 0]);
/// let tables = vec![PatternDatabase::from_bytes(vec![0, 3, 2, 1]); 2];
/// let outcome = astar(&lock, [1, 2], Additive::new(Wheels, &tables))?;
/// assert_eq!((outcome.cost(), outcome.stats.expanded), (Some(5), 5));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Additive<'t, P> {
    patterns: P,
    tables: &'t [PatternDatabase],
    /// For audits.
    facts: Facts,
}

/// What [`Additive`] keeps with each node.
#[derive(Clone, Copy, Debug)]
pub struct AdditiveMemo<View> {
    view: View,
    /// A byte for each pattern's distance.
    shares: u64,
}

/// No distance is 255, so no real shares are all ones.
const DEAD_END: u64 = u64::MAX;

impl<'t, P> Additive<'t, P> {
    /// The sum of `tables`, looked up through `patterns`.
    ///
    /// # Panics
    ///
    /// If there are more than 8 tables. [`Sum`](crate::heuristic::Sum) joins two sets.
    pub fn new(patterns: P, tables: &'t [PatternDatabase]) -> Self {
        assert!(tables.len() <= 8, "an additive set holds at most 8 tables");
        let facts = tables.iter().map(|table| table.origin::<()>().facts).reduce(Facts::and);
        Self { patterns, tables, facts: facts.unwrap_or_default().assuming(Assumed::SUM) }
    }

    #[inline]
    fn share<S: SearchSpace>(&self, view: &P::View, pattern: usize) -> u64
    where
        P: Patterns<S>,
    {
        let table = &self.tables[self.patterns.database(pattern)];
        let distance = table.get(self.patterns.entry(view, pattern));
        distance.map_or(DEAD_END, |distance| u64::from(distance) << (8 * pattern))
    }

    fn look_up_all<S: SearchSpace>(&self, view: P::View) -> AdditiveMemo<P::View>
    where
        P: Patterns<S>,
    {
        let patterns = 0..self.patterns.pattern_count(self.tables.len());
        let shares = patterns.fold(0, |all, pattern| all | self.share(&view, pattern));
        AdditiveMemo { view, shares }
    }
}

impl<S: SearchSpace, P: Patterns<S>> Heuristic<S> for Additive<'_, P> {
    type Memo = AdditiveMemo<P::View>;

    fn init(&self, state: &S::State) -> Self::Memo {
        self.look_up_all(self.patterns.view(state))
    }

    #[inline]
    fn update(&self, parent: &Self::Memo, action: &S::Action, child: &S::State) -> Self::Memo {
        let view = self.patterns.follow(&parent.view, action, child);
        let Some(pattern) = self.patterns.changed_by(action) else { return self.look_up_all(view) };
        let shares = parent.shares & !(0xFF << (8 * pattern)) | self.share(&view, pattern);
        AdditiveMemo { view, shares }
    }

    #[inline]
    fn value(&self, memo: &Self::Memo) -> Option<S::Cost> {
        const EVEN_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
        let pairs = (memo.shares & EVEN_BYTES) + (memo.shares >> 8 & EVEN_BYTES);
        let sum = pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48;
        (memo.shares != DEAD_END).then(|| S::Cost::from_code(S::Cost::whole_code(sum)))
    }

    #[inline]
    fn hooks(&self) -> Hooks<'_, S::State, Self::Memo> {
        let origin =
            self.tables.first().map(|first| Origin { facts: self.facts, ..first.origin() });
        Hooks { origin, ..Hooks::INCREMENTAL }
    }
}
