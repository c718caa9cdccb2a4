//! What an observer hears of a search's tree.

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
