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
pub enum Order {
    Shallowest,
    Deepest,
    /// By g + h.
    Cheapest,
    Weighted(f64),
    Nearest,
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::struct_excessive_bools)]
pub struct Rules {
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
    pub const ASTAR: Self = Self::new(Order::Cheapest);
    pub const GREEDY: Self = Self::new(Order::Nearest);
    pub const BEAM: Self = Self { reopen: false, ..Self::ASTAR };

    const fn new(order: Order) -> Self {
        Self {
            order,
            goal_test: GoalTest::OnRemoval,
            reopen: true,
            reverse_pushes: false,
            prefers_latest: false,
            takes_undo: false,
        }
    }

    pub const fn weighted_astar(weight: f64) -> Self {
        if weight.to_bits() == 1f64.to_bits() {
            Self::ASTAR
        } else {
            Self::new(Order::Weighted(weight))
        }
    }

    #[inline(always)]
    pub const fn keeps_first_path(&self) -> bool {
        !matches!(self.order, Order::Cheapest | Order::Weighted(_))
    }
}

/// Rules as a type. Those that are known at compile time give a shorter loop, in less time.
pub trait RuleSet: Copy {
    /// Whether a known node can ever get another path.
    const MAY_REROUTE: bool = true;
    const MAY_TEST_ON_CREATION: bool = true;

    fn get(self) -> Rules;
}

impl RuleSet for Rules {
    #[inline(always)]
    fn get(self) -> Rules {
        self
    }
}

macro_rules! fixed_rules {
    ($($name:ident = $rules:expr;)*) => {$(
        #[derive(Clone, Copy)]
        pub struct $name;

        impl RuleSet for $name {
            const MAY_REROUTE: bool = !$rules.keeps_first_path() || $rules.prefers_latest;
            const MAY_TEST_ON_CREATION: bool = matches!($rules.goal_test, GoalTest::OnCreation);

            #[inline(always)]
            fn get(self) -> Rules {
                $rules
            }
        }
    )*};
}

fixed_rules! {
    AStar = Rules::ASTAR;
    Bfs = Rules::BFS;
    Dfs = Rules::DFS;
    // The order of a recursion.
    Preorder = Rules { reverse_pushes: true, prefers_latest: true, ..Rules::DFS };
    // Where a step is free, the way straight back may be as cheap as any.
    AStarWithUndo = Rules { takes_undo: true, ..Rules::ASTAR };
    BfsSurvey = Rules { goal_test: GoalTest::Never, ..Rules::BFS };
}
