//! Which walk a search takes. It is chosen by type, so that no other is compiled.

use super::Expansion;
use super::eager::EagerWalk;
use super::filter::Filter;
use super::lazy;
use super::pipeline::Pipeline;
use super::walk::{Divisible, Either, Mover};
use crate::duplicates::DuplicatePolicy;
use crate::{Heuristic, SearchSpace};

/// It is sealed, since only this crate has walks.
#[doc(hidden)]
#[allow(private_interfaces, private_bounds)]
pub trait Choice {
    fn walk<'a, S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>, M: Mover<S>>(
        space: &'a S,
        duplicates: D,
        expansion: Expansion,
        filter: Filter<'a, S::State>,
    ) -> impl Divisible<S, H> + use<'a, Self, S, H, D, M>;
}

macro_rules! choice {
    ($(#[$doc:meta])* $name:ident, |$space:pat_param, $duplicates:pat_param, $expansion:pat_param, $filter:pat_param| $walk:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub struct $name;

        #[allow(private_interfaces)]
        impl Choice for $name {
            fn walk<'a, S: SearchSpace, H: Heuristic<S>, D: DuplicatePolicy<S>, M: Mover<S>>(
                $space: &'a S,
                $duplicates: D,
                $expansion: Expansion,
                $filter: Filter<'a, S::State>,
            ) -> impl Divisible<S, H> + use<'a, S, H, D, M> {
                $walk
            }
        }
    };
}

choice!(
    /// Marks a [`DepthFirst`](crate::DepthFirst) search that follows its [`Expansion`].
    OneBranch,
    |space, duplicates, expansion, filter| {
        if expansion == Expansion::Lazy && !D::NEEDS_STACK && filter.is_none() {
            Either::Left(lazy::walk::<S, H, D, M>(space, duplicates))
        } else {
            Either::Right(EagerWalk::new(duplicates, expansion == Expansion::BestFirst, filter))
        }
    }
);
choice!(
    /// Marks a [`DepthFirst`](crate::DepthFirst) search that is [pipelined](crate::DepthFirst::pipelined).
    Pipelined,
    |_, _, _, filter| {
        const { assert!(size_of::<D>() == 0, "a pipelined search has no duplicate policy") };
        Pipeline::new(filter)
    }
);
choice!(
    #[doc(hidden)]
    OnlyLazy,
    |space, duplicates, _, _| {
        const { assert!(!D::NEEDS_STACK, "a lazy search has no stack of waiting nodes") };
        lazy::walk::<S, H, D, M>(space, duplicates)
    }
);
choice!(
    #[doc(hidden)]
    OnlyEager,
    |_, duplicates, _, filter| EagerWalk::new(duplicates, false, filter)
);
