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
}

/// What the frontier is told to put first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Shallowest,
    Deepest,
    /// By g + h.
    Cheapest,
    /// By g + weight × h.
    Weighted,
    /// By h.
    Nearest,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub order: Order,
    /// For [`Order::Weighted`].
    pub weight: f64,
    pub goal_test: GoalTest,
    /// Whether a cheaper path to an expanded state expands it again.
    pub reopens: bool,
    pub reverses_pushes: bool,
    /// Whether it uses the space's rule of dominance, which keeps one cheapest solution and no more.
    pub drops_dominated: bool,
}

impl Rules {
    pub const fn new(order: Order) -> Self {
        Self {
            order,
            weight: 0.0,
            goal_test: GoalTest::OnRemoval,
            reopens: true,
            reverses_pushes: false,
            drops_dominated: false,
        }
    }

    /// If not, a state keeps the first path that reaches it.
    #[inline]
    pub const fn compares_costs(&self) -> bool {
        matches!(self.order, Order::Cheapest | Order::Weighted)
    }
}
