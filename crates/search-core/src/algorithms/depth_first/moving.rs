//! How a lazy walk gets a node's actions, and moves its one state down and up the branch.

use crate::space::actions::Buffered;
use crate::space::{piece_of_actions, successor};
use crate::{SearchSpace, Unmake};

/// Gives the actions that a node on the branch has yet to try.
pub(crate) trait ActionSource<S: SearchSpace> {
    type Untried: Untried<S>;

    fn actions(&self, space: &S, state: &S::State, previous: Option<&S::Action>) -> Self::Untried;
}

pub(crate) trait Untried<S: SearchSpace> {
    fn next_action(&mut self, space: &S) -> Option<S::Action>;

    /// How many actions it holds on the heap.
    fn buffered(&self) -> usize;
}

/// The space's [own iterators](SearchSpace::detached_actions), which borrow it.
pub(crate) fn borrowing<S: SearchSpace>(
    space: &S,
) -> impl ActionSource<S, Untried = impl Untried<S> + use<'_, S>> + Copy + use<'_, S> {
    // The iterators' type has no name, so a closure stands in for it.
    Borrowing(move |state: &S::State, previous: Option<&S::Action>| {
        Borrowed(space.detached_actions(state, previous))
    })
}

#[derive(Clone, Copy)]
struct Borrowing<F>(F);

impl<S: SearchSpace, F, U: Untried<S>> ActionSource<S> for Borrowing<F>
where
    F: Fn(&S::State, Option<&S::Action>) -> U,
{
    type Untried = U;

    #[inline]
    fn actions(&self, _: &S, state: &S::State, previous: Option<&S::Action>) -> U {
        self.0(state, previous)
    }
}

struct Borrowed<I>(I);

impl<S: SearchSpace, I: Iterator<Item = S::Action>> Untried<S> for Borrowed<I> {
    #[inline]
    fn next_action(&mut self, _: &S) -> Option<S::Action> {
        self.0.next()
    }

    #[inline]
    fn buffered(&self) -> usize {
        // One that promises very many makes them one by one.
        if std::mem::needs_drop::<I>() { self.0.size_hint().0.clamp(1, 1 << 16) } else { 0 }
    }
}

/// The same actions in buffers, for a search that owns its space.
#[derive(Clone, Copy)]
pub(crate) struct Buffering;

impl<S: SearchSpace> ActionSource<S> for Buffering {
    type Untried = Buffered<S::State, S::Action>;

    fn actions(&self, space: &S, state: &S::State, previous: Option<&S::Action>) -> Self::Untried {
        Buffered::new(state, previous, |state, previous, range| {
            piece_of_actions(space, state, previous, range)
        })
    }
}

impl<S: SearchSpace> Untried<S> for Buffered<S::State, S::Action> {
    fn next_action(&mut self, space: &S) -> Option<S::Action> {
        self.next(|state, previous, range| piece_of_actions(space, state, previous, range))
    }

    fn buffered(&self) -> usize {
        self.len()
    }
}

/// [`Copying`] or [`InPlace`]. It is sealed.
pub trait Mover<S: SearchSpace> {
    type Undo: Clone;

    fn make(space: &S, state: &mut S::State, action: S::Action) -> (S::Cost, Self::Undo);
    fn unmake(space: &S, state: &mut S::State, undo: Self::Undo);
}

/// Marks a [`DepthFirst`](crate::DepthFirst) search that copies the state for each successor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Copying;

impl<S: SearchSpace> Mover<S> for Copying {
    type Undo = S::State;

    #[inline]
    fn make(space: &S, state: &mut S::State, action: S::Action) -> (S::Cost, S::State) {
        let (child, cost) = successor(space, state, action);
        (cost, std::mem::replace(state, child))
    }

    #[inline]
    fn unmake(_: &S, state: &mut S::State, parent: S::State) {
        *state = parent;
    }
}

/// Marks a [`DepthFirst`](crate::DepthFirst) search that uses [`Unmake`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct InPlace;

impl<S: Unmake> Mover<S> for InPlace {
    type Undo = S::Undo;

    #[inline]
    fn make(space: &S, state: &mut S::State, action: S::Action) -> (S::Cost, S::Undo) {
        space.make(state, action)
    }

    #[inline]
    fn unmake(space: &S, state: &mut S::State, undo: S::Undo) {
        space.unmake(state, undo);
    }
}
