//! Who runs a best-first search: its own loop, or several threads.

use super::closed::Compact;
use super::engine::BestFirstEngine;
use super::frontier::Frontier;
use crate::run::{Ending, Engine, Halt, Run};
use crate::{Heuristic, PathOf, SearchSpace};

/// A search as it begins, on one thread.
pub(crate) type Lone<S, Memo, F> = BestFirstEngine<S, Memo, F, Compact<<S as SearchSpace>::State>>;

pub(crate) trait Driver<S: SearchSpace, H: Heuristic<S>, F: Frontier> {
    /// See [`Engine::advance`].
    fn advance(
        &mut self,
        lone: &mut Lone<S, H::Memo, F>,
        space: &S,
        heuristic: &H,
        run: &mut Run<S>,
    ) -> Result<Ending, Halt> {
        lone.advance(space, heuristic, run)
    }

    fn most_promising(
        &self,
        lone: &Lone<S, H::Memo, F>,
        space: &S,
        heuristic: &H,
    ) -> Option<PathOf<S>> {
        lone.most_promising(space, heuristic)
    }

    /// Frees what other threads have stored, if anything, and returns its bytes. The search then goes
    /// on from where they took it over.
    fn go_on_alone(&mut self) -> Option<usize> {
        None
    }
}

/// The calling thread.
pub(crate) struct Alone;

impl<S: SearchSpace, H: Heuristic<S>, F: Frontier> Driver<S, H, F> for Alone {}
