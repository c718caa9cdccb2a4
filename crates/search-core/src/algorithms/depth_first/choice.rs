//! Which walk a search takes.

use super::duplicates::DuplicatePolicy;
use super::eager::EagerWalk;
use super::filter::Filter;
use super::lazy::LazyWalk;
use super::moving::{ActionSource, Mover};
use super::pass::{Node, Pass};
use super::walk::{Divisible, Expansion, Holder, Walk};
use crate::run::path::Route;
use crate::run::{Halt, Run};
use crate::{Heuristic, SearchSpace};

/// The walk for an `expansion`. If none is asked for, it is lazy unless the heuristic has tables.
pub(crate) fn choose_walk<'a, S, H, D, M, A>(
    heuristic: &H,
    actions: A,
    duplicates: D,
    expansion: Option<Expansion>,
    filter: Filter<'a, S::State>,
) -> Chosen<LazyWalk<S, H::Memo, D, M, A>, EagerWalk<'a, S, H::Memo, D>>
where
    S: SearchSpace,
    H: Heuristic<S>,
    D: DuplicatePolicy<S>,
    M: Mover<S>,
    A: ActionSource<S>,
{
    let is_lazy =
        expansion.map_or(!heuristic.hooks().has_tables(), |asked| asked == Expansion::Lazy);
    if is_lazy && !D::NEEDS_STACK && filter.is_none() {
        Chosen::Lazy(LazyWalk::new(actions, duplicates))
    } else {
        Chosen::Eager(EagerWalk::new(duplicates, expansion.unwrap_or(Expansion::Eager), filter))
    }
}

pub(crate) enum Chosen<L, E> {
    Lazy(L),
    Eager(E),
}

impl<L, E> Chosen<L, E> {
    fn walk<S: SearchSpace, H: Heuristic<S>>(
        &mut self,
    ) -> &mut dyn Divisible<S, H, Policy = L::Policy>
    where
        L: Divisible<S, H>,
        E: Divisible<S, H, Policy = L::Policy>,
    {
        match self {
            Self::Lazy(walk) => walk,
            Self::Eager(walk) => walk,
        }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, L: Divisible<S, H>, E: Divisible<S, H, Policy = L::Policy>>
    Walk<S, H> for Chosen<L, E>
{
    fn new_pass(&mut self) {
        self.walk().new_pass();
    }

    fn begin(&mut self, root: Node<S, H::Memo>) {
        self.walk().begin(root);
    }

    fn next_goal(
        &mut self,
        space: &S,
        heuristic: &H,
        pass: &mut Pass,
        run: &mut Run<S>,
    ) -> Result<Option<Route<S>>, Halt> {
        self.walk().next_goal(space, heuristic, pass, run)
    }

    fn branch(&self, space: &S) -> Route<S> {
        match self {
            Self::Lazy(walk) => walk.branch(space),
            Self::Eager(walk) => walk.branch(space),
        }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, L: Divisible<S, H>, E: Divisible<S, H, Policy = L::Policy>>
    Divisible<S, H> for Chosen<L, E>
{
    type Policy = L::Policy;

    fn give_up_node(&mut self) -> Option<Node<S, H::Memo>> {
        self.walk().give_up_node()
    }

    fn drop_walk(&mut self) -> &mut L::Policy {
        match self {
            Self::Lazy(walk) => walk.drop_walk(),
            Self::Eager(walk) => walk.drop_walk(),
        }
    }
}

impl<D, L: Holder<D>, E: Holder<D>> Holder<D> for Chosen<L, E> {
    fn duplicates(&self) -> &D {
        match self {
            Self::Lazy(walk) => walk.duplicates(),
            Self::Eager(walk) => walk.duplicates(),
        }
    }

    fn duplicates_mut(&mut self) -> &mut D {
        match self {
            Self::Lazy(walk) => walk.duplicates_mut(),
            Self::Eager(walk) => walk.duplicates_mut(),
        }
    }
}
