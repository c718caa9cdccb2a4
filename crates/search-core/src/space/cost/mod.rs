//! Costs: the primitive numbers, and types of your own.
//!
//! # What holds for all costs
//!
//! - A negative or NaN cost is an [`Error`](crate::Error), except for
//!   [`Query::bellman_ford`](crate::Query::bellman_ford).
//! - An infinite cost is a wall: the action is never taken.
//! - A path whose cost does not fit the type is left out. That is
//!   [`Error::CostOverflow`](crate::Error::CostOverflow) only if the search finds no answer
//!   without it. No path may cost 2<sup>64</sup> − 2 or more, even with 128-bit integers.
//!
//! # Floats
//!
//! Floats are summed in `f64`, and each sum knows how often it was rounded. A sum that was never
//! rounded, such as one of whole numbers that the type can hold, is compared exactly.
//!
//! A sum that was rounded may count as less than it is, by one last digit of its type for each
//! rounding and four more. That lets A* break ties, IDA* end its pass, and 0.1 + 0.2 keep to a limit
//! of 0.3. So "cheapest" holds up to the rounding of the returned path's own cost. Dijkstra's algorithm
//! needs no such tolerance for its order, and has none.
//!
//! # Other types
//!
//! A [`Quantity`] is anything that one primitive number can stand for: a `Duration`, a pair that is
//! compared in order, an `OrderedFloat` (with the `ordered-float` feature), or your own newtype.
//! A [`Query`](crate::Query) takes them as they are, and a [`SearchSpace`](crate::SearchSpace)
//! wraps them in [`Coded`].

mod arithmetic;
mod quantity;

pub(crate) use arithmetic::{Arithmetic, Count, UNBOUNDED};
pub use quantity::{Coded, Quantity, Whole};

use std::fmt::{Debug, Display};

/// The cost of an action or a path: a primitive integer, `f32`, `f64`, or any other type within
/// [`Coded`]. The [module](crate::cost) has the rules.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    label = "expected a primitive number, or `Coded<{Self}>`",
    note = "write `type Cost = search_core::cost::Coded<{Self}>`, and implement \
            `search_core::cost::Quantity` for a type of your own"
)]
pub trait Cost: Arithmetic + PartialOrd + Debug + Display + Send + Sync + 'static {
    /// The cost of the empty path.
    const ZERO: Self;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}
