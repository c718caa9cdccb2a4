//! The settings that make the one engine into each algorithm.

/// When a state is tested for being a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalTest {
    /// When it is created; no successor is created after a goal. It suits BFS, and costs Dijkstra
    /// and A* their guarantee.
    OnCreation,
    /// When it leaves the frontier.
    OnRemoval,
    /// Never: the search visits every reachable state and ends as exhausted. It says nothing about
    /// solutions, so its lower bound stays zero and a portfolio concludes nothing from its end.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Shallowest,
    Deepest,
    Cheapest { weight: f64 },
    Nearest,
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::struct_excessive_bools)]
pub(crate) struct Rules {
    pub order: Order,
    pub goal_test: GoalTest,
    pub reopen: bool,
    pub reverse_pushes: bool,
    /// Whether a later path to an open node replaces the first, whatever it costs.
    pub prefers_latest: bool,
    /// Whether the action that undoes the last one is taken too.
    pub takes_undo: bool,
}

impl Rules {
    pub const BFS: Self = Self { goal_test: GoalTest::OnCreation, ..Self::new(Order::Shallowest) };
    pub const DFS: Self = Self::new(Order::Deepest);
    /// The order of a recursion.
    pub const PREORDER: Self = Self { reverse_pushes: true, prefers_latest: true, ..Self::DFS };
    pub const ASTAR: Self = Self::weighted_astar(1.0);
    pub const GREEDY: Self = Self::new(Order::Nearest);
    pub const BEAM: Self = Self { reopen: false, ..Self::ASTAR };

    const fn new(order: Order) -> Self {
        Self { order, goal_test: GoalTest::OnRemoval, reopen: true, reverse_pushes: false, prefers_latest: false, takes_undo: false }
    }

    pub const fn weighted_astar(weight: f64) -> Self {
        Self::new(Order::Cheapest { weight })
    }

    #[inline(always)]
    pub fn keeps_first_path(&self) -> bool {
        !matches!(self.order, Order::Cheapest { .. })
    }
}
