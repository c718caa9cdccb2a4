//! Two heuristics as one.

use super::origin::Assumed;
use super::{Heuristic, Hooks};
use crate::space::SearchSpace;
use crate::space::cost::{Arithmetic, Cost};

macro_rules! combination {
    ($(#[$doc:meta])* $name:ident by $combine:ident assuming $assumed:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name<A, B>(pub A, pub B);

        impl<S: SearchSpace, A: Heuristic<S>, B: Heuristic<S>> Heuristic<S> for $name<A, B> {
            type Memo = (A::Memo, B::Memo);

            fn init(&self, state: &S::State) -> Self::Memo {
                (self.0.init(state), self.1.init(state))
            }
            #[inline]
            fn update(&self, memo: &Self::Memo, action: &S::Action, child: &S::State) -> Self::Memo {
                (self.0.update(&memo.0, action, child), self.1.update(&memo.1, action, child))
            }
            #[inline]
            fn value(&self, memo: &Self::Memo) -> Option<S::Cost> {
                let (a, b) = (self.0.value(&memo.0)?, self.1.value(&memo.1)?);
                // An invalid part is passed on, for the search to report.
                Some([a, b].into_iter().find(|part| !part.is_valid()).unwrap_or_else(|| $combine(a, b)))
            }
            fn is_admissible(&self) -> bool {
                self.0.is_admissible() && self.1.is_admissible()
            }
            fn moves_left(&self, memo: &Self::Memo, state: &S::State) -> Option<u32> {
                self.0.moves_left(&memo.0, state).max(self.1.moves_left(&memo.1, state))
            }
            #[inline]
            fn foresee(&self, parent: &Self::Memo, action: &S::Action) {
                self.0.foresee(&parent.0, action);
                self.1.foresee(&parent.1, action);
            }
            #[inline]
            fn hooks(&self) -> Hooks<'_, S::State, Self::Memo> {
                Hooks::of_both(&self.0.hooks(), &self.1.hooks(), Assumed::$assumed)
            }
        }
    };
}

combination!(
    /// The larger of two estimates: admissible if both are. Nest it for more.
    Max by larger assuming NOTHING
);
combination!(
    /// The sum of two estimates: admissible only if no action's cost is counted by both.
    Sum by saturating_sum assuming SUM
);

fn larger<C: Cost>(a: C, b: C) -> C {
    if a < b { b } else { a }
}

fn saturating_sum<C: Cost>(a: C, b: C) -> C {
    C::from_code(C::add_codes(a.to_code(), b.to_code()))
}
