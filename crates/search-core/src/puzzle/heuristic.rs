//! Estimates of the cost that remains, and ways to combine them.

use crate::cost::Arithmetic;
use crate::{Cost, SearchSpace};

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

    /// Whether `update` is of any use. If not, a search need not keep a copy of the action for it.
    #[doc(hidden)]
    #[inline(always)]
    fn is_incremental(&self) -> bool {
        true
    }

    /// Hears that `action` is soon to be taken from the state of `parent`, and may
    /// [prefetch](crate::table::PatternDatabase::prefetch) what its update will look up. Only a
    /// [pipelined](crate::DepthFirst::pipelined) search calls it.
    #[inline(always)]
    fn foresee(&self, _parent: &Self::Memo, _action: &S::Action) {}

    /// How many entries of large tables an estimate needs. A search may then [`defer`](Self::defer)
    /// them, take each in turn for all successors together, and stop once the value is too high.
    #[doc(hidden)]
    #[inline(always)]
    fn look_ups(&self) -> usize {
        0
    }

    /// The memo of `child` before its look-ups. Its value is a lower bound on the full one.
    #[doc(hidden)]
    #[inline(always)]
    fn defer(
        &self,
        parent: &Self::Memo,
        action: Option<&S::Action>,
        child: &S::State,
    ) -> Self::Memo {
        child_memo(self, parent, action, child)
    }

    /// Finds the entry for a look-up, and notes it in the memo.
    #[doc(hidden)]
    #[inline(always)]
    fn request(&self, _look_up: usize, _memo: &mut Self::Memo, _state: &S::State) {}

    /// Starts loading the entry that was requested last.
    #[doc(hidden)]
    #[inline(always)]
    fn prefetch(&self, _look_up: usize, _memo: &Self::Memo) {}

    /// Adds the entry that was requested last to the memo.
    #[doc(hidden)]
    #[inline(always)]
    fn receive(&self, _look_up: usize, _memo: &mut Self::Memo) {}
}

/// Whether a memo has room for an estimate and a requested entry. If not, the loop for deferred
/// look-ups need not be compiled.
pub(crate) const fn may_defer<Memo>() -> bool {
    size_of::<Memo>() >= 16
}

/// The memo of `child`. `action` is what [`keep_if_needed`](super::space::keep_if_needed) gave.
#[inline(always)]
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

    #[inline(always)]
    fn is_incremental(&self) -> bool {
        false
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

    #[inline(always)]
    fn is_incremental(&self) -> bool {
        false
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

    #[inline(always)]
    fn init(&self, state: &S::State) -> H::Memo {
        self.0.init(state)
    }
    #[inline(always)]
    fn update(&self, parent: &H::Memo, action: &S::Action, child: &S::State) -> H::Memo {
        self.0.update(parent, action, child)
    }
    #[inline(always)]
    fn value(&self, memo: &H::Memo) -> Option<S::Cost> {
        self.0.value(memo)
    }
    fn is_admissible(&self) -> bool {
        self.0.is_admissible()
    }
    #[inline(always)]
    fn moves_left(&self, memo: &H::Memo, state: &S::State) -> Option<u32> {
        self.0.moves_left(memo, state)
    }
    #[inline(always)]
    fn is_incremental(&self) -> bool {
        self.0.is_incremental()
    }
    #[inline(always)]
    fn foresee(&self, parent: &H::Memo, action: &S::Action) {
        self.0.foresee(parent, action);
    }
    #[inline(always)]
    fn look_ups(&self) -> usize {
        self.0.look_ups()
    }
    #[inline(always)]
    fn defer(&self, parent: &H::Memo, action: Option<&S::Action>, child: &S::State) -> H::Memo {
        self.0.defer(parent, action, child)
    }
    #[inline(always)]
    fn request(&self, look_up: usize, memo: &mut H::Memo, state: &S::State) {
        self.0.request(look_up, memo, state);
    }
    #[inline(always)]
    fn prefetch(&self, look_up: usize, memo: &H::Memo) {
        self.0.prefetch(look_up, memo);
    }
    #[inline(always)]
    fn receive(&self, look_up: usize, memo: &mut H::Memo) {
        self.0.receive(look_up, memo);
    }
}

macro_rules! combination {
    ($(#[$doc:meta])* $name:ident, |$a:ident, $b:ident| $combined:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<A, B>(pub A, pub B);

        impl<S: SearchSpace, A: Heuristic<S>, B: Heuristic<S>> Heuristic<S> for $name<A, B> {
            type Memo = (A::Memo, B::Memo);

            fn init(&self, state: &S::State) -> Self::Memo {
                (self.0.init(state), self.1.init(state))
            }
            #[inline(always)]
            fn update(&self, memo: &Self::Memo, action: &S::Action, child: &S::State) -> Self::Memo {
                (self.0.update(&memo.0, action, child), self.1.update(&memo.1, action, child))
            }
            #[inline(always)]
            fn value(&self, memo: &Self::Memo) -> Option<S::Cost> {
                let ($a, $b) = (self.0.value(&memo.0)?, self.1.value(&memo.1)?);
                // An invalid part is passed on, for the search to report.
                Some(match ($a.is_valid(), $b.is_valid()) {
                    (true, true) => $combined,
                    (false, _) => $a,
                    (_, false) => $b,
                })
            }
            fn is_admissible(&self) -> bool {
                self.0.is_admissible() && self.1.is_admissible()
            }
            fn moves_left(&self, memo: &Self::Memo, state: &S::State) -> Option<u32> {
                self.0.moves_left(&memo.0, state).max(self.1.moves_left(&memo.1, state))
            }
            #[inline(always)]
            fn is_incremental(&self) -> bool {
                self.0.is_incremental() || self.1.is_incremental()
            }
            #[inline(always)]
            fn foresee(&self, parent: &Self::Memo, action: &S::Action) {
                self.0.foresee(&parent.0, action);
                self.1.foresee(&parent.1, action);
            }
            #[inline(always)]
            fn look_ups(&self) -> usize {
                self.0.look_ups() + self.1.look_ups()
            }
            #[inline(always)]
            fn defer(&self, memo: &Self::Memo, action: Option<&S::Action>, child: &S::State) -> Self::Memo {
                (self.0.defer(&memo.0, action, child), self.1.defer(&memo.1, action, child))
            }
            #[inline(always)]
            fn request(&self, look_up: usize, memo: &mut Self::Memo, state: &S::State) {
                match look_up.checked_sub(self.0.look_ups()) {
                    None => self.0.request(look_up, &mut memo.0, state),
                    Some(later) => self.1.request(later, &mut memo.1, state),
                }
            }
            #[inline(always)]
            fn prefetch(&self, look_up: usize, memo: &Self::Memo) {
                match look_up.checked_sub(self.0.look_ups()) {
                    None => self.0.prefetch(look_up, &memo.0),
                    Some(later) => self.1.prefetch(later, &memo.1),
                }
            }
            #[inline(always)]
            fn receive(&self, look_up: usize, memo: &mut Self::Memo) {
                match look_up.checked_sub(self.0.look_ups()) {
                    None => self.0.receive(look_up, &mut memo.0),
                    Some(later) => self.1.receive(later, &mut memo.1),
                }
            }
        }
    };
}

combination!(
    /// The larger of two estimates: admissible if both are. Nest it for more.
    Max,
    |a, b| if a < b { b } else { a }
);
combination!(
    /// The sum of two estimates: admissible only if no action's cost is counted by both.
    Sum,
    |a, b| S::Cost::from_code(S::Cost::add_codes(a.to_code(), b.to_code()))
);
