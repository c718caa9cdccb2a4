//! Estimates of the cost that remains, and ways to combine them.

mod combined;
mod hooks;
pub(crate) mod ledger;
pub(crate) mod look_up;
pub(crate) mod origin;

pub use combined::{Max, Sum};
pub(crate) use hooks::Hooks;

use super::SearchSpace;
use super::cost::Cost;

/// An estimate of the cheapest cost from a state to a goal.
///
/// Any closure `|state: &State| -> Cost` is one, if the type of `state` is written out;
/// [`Query::heuristic`](crate::Query::heuristic) needs no types. Implement the trait to update the
/// estimate from the parent's instead of computing it afresh.
///
/// A search's guarantees hold if the estimate is *admissible*: never above the true cost. It need
/// not be consistent. [`Checker`](crate::check::Checker) tests both on a small space.
///
/// ```
/// use search_core::{astar, from_fn};
///
/// let line = from_fn(|&n: &i32| [(n - 1, 1), (n + 1, 1)], |&n| n == 7);
/// let outcome = astar(&line, 0, |n: &i32| n.abs_diff(7))?;
/// assert_eq!(outcome.stats.expanded, 7);
/// # Ok::<(), search_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{S}`",
    note = "to lend a heuristic `h`, pass `search_core::heuristic::ByRef(&h)` and not `&h`",
    note = "a closure here must be a `Fn(&State) -> Cost`; `Query::heuristic` also takes a `FnMut`, \
            or one that returns an `Option`"
)]
pub trait Heuristic<S: SearchSpace> {
    /// What is kept with each node: the estimate, and whatever its update needs.
    type Memo: Clone;

    /// The memo of a state, from scratch.
    fn init(&self, state: &S::State) -> Self::Memo;

    /// The memo of `child`, which `action` made from the state of `parent`. Its value must be
    /// what [`init`](Self::init) gives.
    #[inline]
    fn update(&self, _parent: &Self::Memo, _action: &S::Action, child: &S::State) -> Self::Memo {
        self.init(child)
    }

    /// The estimate, or `None` if it is certain that no goal can be reached.
    fn value(&self, memo: &Self::Memo) -> Option<S::Cost>;

    /// Return `false` for an estimate that can be too high. Searches then claim nothing from it.
    fn is_admissible(&self) -> bool {
        true
    }

    /// About how many actions remain, if that is known apart from their cost. It may be too high.
    /// Only [`Beams`](crate::Beams) and the anytime search ask.
    #[inline]
    fn moves_left(&self, _memo: &Self::Memo, _state: &S::State) -> Option<u32> {
        None
    }

    /// Hears that `action` is soon to be taken from the state of `parent`, and may
    /// [prefetch](crate::table::PatternDatabase::prefetch) what its update will look up. Only a
    /// [pipelined](crate::DepthFirst::pipelined) search calls it.
    #[inline]
    fn foresee(&self, _parent: &Self::Memo, _action: &S::Action) {}

    /// What only this crate's own heuristics can tell a search, to make it faster and to audit them.
    #[doc(hidden)]
    #[inline]
    fn hooks(&self) -> Hooks<'_, S::State, Self::Memo> {
        Hooks::INCREMENTAL
    }

    /// Calls `audit`, unless this type never holds a table. Its searches then compile no audit.
    #[doc(hidden)]
    fn if_audited<T>(audit: impl FnOnce() -> Option<T>) -> Option<T>
    where
        Self: Sized,
    {
        audit()
    }
}

/// A copy of `action`, if anything will look at it once it has been taken.
#[inline]
pub(crate) fn keep_if_needed<S: SearchSpace>(
    action: &S::Action,
    heuristic: &impl Heuristic<S>,
) -> Option<S::Action> {
    (S::HAS_UNDO || heuristic.hooks().is_incremental).then(|| action.clone())
}

/// The memo of `child`. `action` is what [`keep_if_needed`] gave.
#[inline]
pub(crate) fn child_memo<S: SearchSpace, H: Heuristic<S> + ?Sized>(
    heuristic: &H,
    parent: &H::Memo,
    action: Option<&S::Action>,
    child: &S::State,
) -> H::Memo {
    match action {
        Some(action) => heuristic.update(parent, action, child),
        None => heuristic.init(child),
    }
}

#[diagnostic::do_not_recommend]
impl<S: SearchSpace, F: Fn(&S::State) -> S::Cost> Heuristic<S> for F {
    type Memo = S::Cost;

    #[inline]
    fn hooks(&self) -> Hooks<'_, S::State, Self::Memo> {
        Hooks::AFRESH
    }
    #[inline]
    fn init(&self, state: &S::State) -> S::Cost {
        self(state)
    }
    #[inline]
    fn value(&self, memo: &S::Cost) -> Option<S::Cost> {
        Some(*memo)
    }
}

/// The heuristic that knows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<S: SearchSpace> Heuristic<S> for Zero {
    type Memo = ();

    #[inline]
    fn hooks(&self) -> Hooks<'_, S::State, Self::Memo> {
        Hooks::AFRESH
    }
    fn if_audited<T>(_: impl FnOnce() -> Option<T>) -> Option<T> {
        None
    }
    #[inline]
    fn init(&self, _: &S::State) {}
    #[inline]
    fn value(&self, (): &()) -> Option<S::Cost> {
        Some(S::Cost::ZERO)
    }
}

/// Lends a heuristic to a search, so that it can serve the next one too.
#[derive(Debug)]
pub struct ByRef<'a, H: ?Sized>(pub &'a H);

impl<H: ?Sized> Clone for ByRef<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: ?Sized> Copy for ByRef<'_, H> {}

impl<S: SearchSpace, H: Heuristic<S> + ?Sized> Heuristic<S> for ByRef<'_, H> {
    type Memo = H::Memo;

    #[inline]
    fn init(&self, state: &S::State) -> H::Memo {
        self.0.init(state)
    }
    #[inline]
    fn update(&self, parent: &H::Memo, action: &S::Action, child: &S::State) -> H::Memo {
        self.0.update(parent, action, child)
    }
    #[inline]
    fn value(&self, memo: &H::Memo) -> Option<S::Cost> {
        self.0.value(memo)
    }
    fn is_admissible(&self) -> bool {
        self.0.is_admissible()
    }
    #[inline]
    fn moves_left(&self, memo: &H::Memo, state: &S::State) -> Option<u32> {
        self.0.moves_left(memo, state)
    }
    #[inline]
    fn foresee(&self, parent: &H::Memo, action: &S::Action) {
        self.0.foresee(parent, action);
    }
    #[inline]
    fn hooks(&self) -> Hooks<'_, S::State, H::Memo> {
        self.0.hooks()
    }
}
