//! What an observer hears of a search's tree.
//!
//! The inner loops report nothing. A watched search leaves its loop around each expansion, takes the
//! same actions once more, and looks at what the loop has done with each successor.

use super::{Run, Total, successor};
use crate::{Cost, SearchSpace};

/// One change to the tree of a search. A [`Recorder`](crate::trace::Recorder) puts them together.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step<'a, State, Action, Cost> {
    /// A tree begins: the only one of a best-first search, or a depth-first search's next pass.
    Begin(Bound<Cost>),
    /// A start, or a successor of the node that was closed last at the depth above.
    #[non_exhaustive]
    Created {
        /// The node's state.
        state: &'a State,
        /// The cost of its path.
        g: Cost,
        /// The number of actions on its path.
        depth: u64,
        /// The last of them.
        action: Option<&'a Action>,
        /// The estimate, or `None` for a dead end.
        h: Option<Cost>,
        /// Open, pruned or a duplicate.
        fate: Fate,
        /// Whether it takes the place of an earlier node with this state.
        replaces: bool,
    },
    /// An open node has had its turn.
    #[non_exhaustive]
    Removed {
        /// The node's state.
        state: &'a State,
        /// The cost of its path.
        g: Cost,
        /// The number of actions on its path.
        depth: u64,
        /// Closed, a goal, or after all pruned or a duplicate.
        fate: Fate,
    },
}

/// What has become of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It waits for its turn.
    Open,
    /// It was expanded.
    Closed,
    /// It ends a solution.
    Goal,
    /// It is beyond a bound or a limit, or a dead end.
    Pruned,
    /// Another node stands for its state.
    Duplicate,
}

/// How far a pass goes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Bound<Cost> {
    /// As far as it must.
    None,
    /// Up to so many moves.
    Moves(u64),
    /// Up to this f. Once it has a solution, it stays below that one's cost.
    Cost(Cost),
}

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

    pub(crate) fn show_removed(
        &mut self,
        (state, g, depth): (&S::State, Total<S::Cost>, u64),
        fate: Fate,
    ) {
        self.show(&Step::Removed { state, g: g.to_cost(), depth, fate });
    }
}

impl<C: Cost> Bound<C> {
    pub(crate) fn on_f(most: Total<C>) -> Self {
        if most.fits() && most < Total::UNBOUNDED { Self::Cost(most.to_cost()) } else { Self::None }
    }
}
