//! How an engine shows its tree.
//!
//! The inner loops report nothing. A watched search leaves its loop around each expansion, takes the
//! same actions once more, and looks at what the loop has done with each successor.

use super::step::{Bound, Fate, Step};
use super::{Run, Total, successor};
use crate::{Cost, SearchSpace};

/// A node as an engine shows it.
pub(crate) struct Shown<S: SearchSpace> {
    pub state: S::State,
    pub g: Total<S::Cost>,
    pub depth: u64,
    pub action: Option<S::Action>,
}

impl<S: SearchSpace> Shown<S> {
    pub fn new(state: &S::State, g: Total<S::Cost>, depth: u64) -> Self {
        Self { state: state.clone(), g, depth, action: None }
    }

    /// A barred action leads to the greatest g.
    #[cold]
    pub fn child(&self, space: &S, action: S::Action) -> Self {
        let (state, cost) = successor(space, &self.state, action.clone());
        let g = self.g.plus(cost).ok().flatten().unwrap_or(Total::UNBOUNDED);
        Self { state, g, depth: self.depth + 1, action: Some(action) }
    }
}

impl<S: SearchSpace> Run<'_, S> {
    #[cold]
    #[inline(never)]
    pub(crate) fn show(&mut self, step: &Step<S::State, S::Action, S::Cost>) {
        if self.watches_tree {
            self.observer.tree_step(step);
            self.watches_tree = self.observer.watches_tree();
        }
    }

    pub(crate) fn show_created(
        &mut self,
        Shown { state, g, depth, action }: &Shown<S>,
        h: Option<S::Cost>,
        fate: Fate,
        replaces: bool,
    ) {
        let (g, depth, action) = (g.to_cost(), *depth, action.as_ref());
        self.show(&Step::Created { state, g, depth, action, h, fate, replaces });
    }

    #[inline]
    pub(crate) fn show_removed(
        &mut self,
        (state, g, depth): (&S::State, Total<S::Cost>, u64),
        fate: Fate,
    ) {
        if self.watches_tree {
            self.show(&Step::Removed { state, g: g.to_cost(), depth, fate });
        }
    }
}

impl<C: Cost> Bound<C> {
    pub(crate) fn on_f(most: Total<C>) -> Self {
        if most.fits() && most < Total::UNBOUNDED { Self::Cost(most.to_cost()) } else { Self::None }
    }
}
