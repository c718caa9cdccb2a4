//! A state's actions in a buffer of their own, which borrows nothing.

use std::ops::Range;

/// Actions may be endless, so they are fetched in pieces. Nearly always the first holds them all.
const PIECES: Range<usize> = 1 << 10..1 << 14;

/// Each method takes the same `piece`: a closure that gives the actions of a state, after a previous
/// one, whose positions are in a range.
pub(crate) struct Buffered<State, Action> {
    actions: std::vec::IntoIter<Action>,
    /// If there may be more: the state, the previous action, and how many have been fetched.
    rest: Option<Box<(State, Option<Action>, usize)>>,
}

impl<State: Clone, Action: Clone> Buffered<State, Action> {
    #[inline]
    pub fn new(
        state: &State,
        previous: Option<&Action>,
        piece: impl Fn(&State, Option<&Action>, Range<usize>) -> Vec<Action>,
    ) -> Self {
        let actions = piece(state, previous, 0..PIECES.start).into_iter();
        let rest = || Box::new((state.clone(), previous.cloned(), PIECES.start));
        Self { rest: (actions.len() == PIECES.start).then(rest), actions }
    }

    /// How many wait in the buffer.
    pub fn len(&self) -> usize {
        self.actions.len()
    }

    #[inline]
    pub fn next(
        &mut self,
        piece: impl Fn(&State, Option<&Action>, Range<usize>) -> Vec<Action>,
    ) -> Option<Action> {
        self.actions.next().or_else(|| {
            let mut rest = self.rest.take()?;
            let (state, previous, fetched) = &mut *rest;
            let range = *fetched..*fetched + PIECES.end.min(*fetched);
            *fetched = range.end;
            self.actions = piece(state, previous.as_ref(), range.clone()).into_iter();
            self.rest = (self.actions.len() == range.len()).then_some(rest);
            self.actions.next()
        })
    }

    pub fn into_iterator<F>(self, piece: F) -> BufferedActions<State, Action, F> {
        BufferedActions(self, piece)
    }
}

pub(crate) struct BufferedActions<State, Action, F>(Buffered<State, Action>, F);

impl<State: Clone, Action: Clone, F> Iterator for BufferedActions<State, Action, F>
where
    F: Fn(&State, Option<&Action>, Range<usize>) -> Vec<Action>,
{
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        self.0.next(&self.1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), self.0.rest.is_none().then_some(self.0.len()))
    }
}
