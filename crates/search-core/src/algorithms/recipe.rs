//! The one table from an algorithm's name to its configuration. Every way to run a search comes
//! through here, so one name gives the same path and counts by all of them.
//!
//! To add an algorithm, give it a function here and a line in [`Algorithm::engine`].

use super::auto;
use super::best_first::{BestFirstEngine, GoalTest, Graph, Order, Rules};
use super::depth_first::{
    ActionSource, Copying, DepthFirstEngine, Expansion, Filter, Schedule, choose_walk,
};
use super::name::Algorithm;
use super::portfolio::AnytimeEngine;
use crate::closed::Compact;
use crate::duplicates::{Branch, DuplicatePolicy, TranspositionTable};
use crate::frontier::{Beam, Buckets, Fifo, Frontier, Lifo};
use crate::heuristic::Zero;
use crate::run::{Ending, Engine, Estimator, Halt, Run, WithoutHeuristic};
use crate::{Heuristic, PathOf, SearchSpace};

pub(crate) struct BestFirstRecipe<F> {
    pub rules: Rules,
    pub frontier: F,
}

pub(crate) fn bfs() -> BestFirstRecipe<Fifo> {
    let rules = Rules { goal_test: GoalTest::OnCreation, ..Rules::new(Order::Shallowest) };
    BestFirstRecipe { rules, frontier: Fifo::default() }
}

pub(crate) fn dfs() -> BestFirstRecipe<Lifo> {
    BestFirstRecipe { rules: Rules::new(Order::Deepest), frontier: Lifo::default() }
}

/// Without a heuristic, it is Dijkstra's algorithm.
pub(crate) fn astar() -> BestFirstRecipe<Buckets> {
    let rules = Rules { drops_dominated: true, ..Rules::new(Order::Cheapest) };
    BestFirstRecipe { rules, frontier: Buckets::default() }
}

pub(crate) fn weighted_astar(weight: f64) -> BestFirstRecipe<Buckets> {
    let is_plain = weight.to_bits() == 1f64.to_bits();
    if is_plain {
        astar()
    } else {
        BestFirstRecipe {
            rules: Rules { order: Order::Weighted, weight, ..astar().rules },
            ..astar()
        }
    }
}

pub(crate) fn greedy() -> BestFirstRecipe<Buckets> {
    BestFirstRecipe { rules: Rules::new(Order::Nearest), ..astar() }
}

pub(crate) fn beam(width: usize) -> BestFirstRecipe<Beam> {
    BestFirstRecipe { rules: Rules { reopens: false, ..astar().rules }, frontier: Beam::new(width) }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DepthFirstRecipe {
    pub schedule: Schedule,
    /// `None` leaves it to the heuristic and the duplicate policy.
    pub expansion: Option<Expansion>,
}

pub(crate) const DFID: DepthFirstRecipe = DepthFirstRecipe { schedule: Schedule::Depth, ..IDASTAR };
pub(crate) const IDASTAR: DepthFirstRecipe =
    DepthFirstRecipe { schedule: Schedule::Least, expansion: None };
pub(crate) const IDASTAR_DOUBLING: DepthFirstRecipe =
    DepthFirstRecipe { schedule: Schedule::DoublingWork, ..IDASTAR };
pub(crate) const DFBNB: DepthFirstRecipe =
    DepthFirstRecipe { schedule: Schedule::Margin, expansion: Some(Expansion::BestFirst) };
pub(crate) const BRANCH_AND_BOUND: DepthFirstRecipe =
    DepthFirstRecipe { schedule: Schedule::SinglePass, ..DFBNB };

impl Algorithm {
    /// The engine for a name that is known only at run time.
    pub(crate) fn engine<'a, S: SearchSpace<State: 'a>, H: Heuristic<S>, A: ActionSource<S>>(
        self,
        space: &S,
        heuristic: &H,
        actions: A,
        starts: Vec<S::State>,
    ) -> impl Engine<S, H> + use<'a, S, H, A> {
        let (h, branch) = (heuristic, Branch::default());
        match self {
            Self::Bfs => Any::Bfs(WithoutHeuristic(bfs().engine(space, starts))),
            Self::Dfs => Any::Dfs(WithoutHeuristic(dfs().engine(space, starts))),
            Self::Dijkstra => Any::Dijkstra(WithoutHeuristic(astar().engine(space, starts))),
            Self::AStar => Any::ByPriority(astar().engine(space, starts)),
            Self::WeightedAStar(weight) => {
                Any::ByPriority(weighted_astar(weight).engine(space, starts))
            }
            Self::Greedy => Any::ByPriority(greedy().engine(space, starts)),
            Self::Beam(width) => Any::Beam(beam(width).engine(space, starts)),
            Self::Dfid => Any::Dfid(WithoutHeuristic(DFID.engine(&Zero, actions, branch, starts))),
            Self::IdaStar => Any::OnBranch(IDASTAR.engine(h, actions, branch, starts)),
            Self::IdaStarDoubling => {
                Any::OnBranch(IDASTAR_DOUBLING.engine(h, actions, branch, starts))
            }
            Self::Dfbnb => Any::OnBranch(DFBNB.engine(h, actions, branch, starts)),
            Self::IdaStarWithTable(entries) => {
                Any::WithTable(IDASTAR.engine(h, actions, TranspositionTable::new(entries), starts))
            }
            Self::Anytime => Any::Anytime(AnytimeEngine::<S, H>::new(space, starts)),
            Self::Auto => Any::Auto(auto::alone(space, h, actions, starts)),
        }
    }
}

impl<F: Frontier> BestFirstRecipe<F> {
    pub fn graph<S: SearchSpace, Memo>(self) -> Graph<S, Memo, F, Compact<S::State>> {
        Graph::new(self.rules, self.frontier, Compact::default())
    }

    pub fn engine<S: SearchSpace, Memo>(
        self,
        space: &S,
        starts: impl IntoIterator<Item = S::State>,
    ) -> BestFirstEngine<S, Memo, F, Compact<S::State>> {
        BestFirstEngine::new(self.graph().starting_from(space, starts))
    }
}

impl DepthFirstRecipe {
    pub fn engine<
        'a,
        S: SearchSpace<State: 'a>,
        H: Heuristic<S>,
        A: ActionSource<S>,
        D: DuplicatePolicy<S>,
    >(
        self,
        heuristic: &H,
        actions: A,
        duplicates: D,
        starts: Vec<S::State>,
    ) -> impl Engine<S, H> + use<'a, S, H, A, D> {
        let duplicates = self.schedule.prepare(duplicates);
        let walk = choose_walk::<S, H, D, Copying, A>(
            heuristic,
            actions,
            duplicates,
            self.expansion,
            Filter::NONE,
        );
        DepthFirstEngine::new(self.schedule, starts, walk)
    }
}

/// Declares an engine that is one of several. Unlike a box, it is `Send` whenever they all are.
macro_rules! one_of {
    ($name:ident: $($kind:ident),*) => {
        enum $name<$($kind),*> {
            $($kind($kind)),*
        }

        impl<S: SearchSpace, H, $($kind: Engine<S, H>),*> Engine<S, H> for $name<$($kind),*> {
            fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
                match self {
                    $(Self::$kind(engine) => engine.advance(space, heuristic, run)),*
                }
            }

            fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
                match self {
                    $(Self::$kind(engine) => engine.most_promising(space, heuristic)),*
                }
            }

            fn nearest_of_all(&self, space: &S, estimate: Estimator<S>) -> Option<PathOf<S>> {
                match self {
                    $(Self::$kind(engine) => engine.nearest_of_all(space, estimate)),*
                }
            }

            fn starts(&self) -> Vec<S::State> {
                match self {
                    $(Self::$kind(engine) => engine.starts()),*
                }
            }
        }
    };
}

one_of!(Any: Bfs, Dfs, Dijkstra, ByPriority, Beam, Dfid, OnBranch, WithTable, Anytime, Auto);
