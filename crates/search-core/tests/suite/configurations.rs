//! Every combination of algorithm and plug-in, as one table.

use crate::graph::Graph;
use crate::rbfs::Rbfs;
use search_core::best_first::GoalTest;
use search_core::closed::{ClosedSet, Compact, Dense, Hashed, NoClosedSet};
use search_core::depth_first::Expansion;
use search_core::duplicates::{
    Branch, BranchAndStack, DuplicatePolicy, TranspositionTable, UndoOnly,
};
use search_core::frontier::{BinaryHeap, Buckets, Fifo, Frontier, Lifo};
use search_core::heuristic::{ByRef, Zero};
use search_core::{
    Algorithm, BestFirst, Cost, DepthFirst, Heuristic, Portfolio, Search, Side, bidirectional,
};

/// The least that a configuration must prove.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Promise {
    Cheapest,
    FewestMoves,
    Factor(f64),
    SomeSolution,
    /// It may miss every solution.
    Nothing,
}

pub struct Configuration<'a, C: Cost> {
    pub name: String,
    pub promise: Promise,
    /// Whether it detects enough duplicates to end on any finite graph.
    pub always_ends: bool,
    pub search: Box<dyn Search<Graph<C>> + 'a>,
}

struct Table<'a, C: Cost> {
    graph: &'a Graph<C>,
    rows: Vec<Configuration<'a, C>>,
}

pub fn configurations<'a, C: Cost>(
    graph: &'a Graph<C>,
    reversed: &'a Graph<C>,
) -> Vec<Configuration<'a, C>> {
    let mut table = Table { graph, rows: Vec::new() };
    table.with_closed_set("compact", Compact::default);
    table.with_closed_set("hashed", Hashed::default);
    table.with_closed_set("dense", Dense::default);
    table.with_closed_set("no closed set", NoClosedSet::default);
    table.with_policy("undo only", &UndoOnly);
    table.with_policy("branch", &Branch::default());
    table.with_policy("branch and stack", &BranchAndStack::default());
    table.with_policy("tiny table", &TranspositionTable::new(2));
    table.with_policy("table", &TranspositionTable::new(1000));

    table.add_each_algorithm(reversed);

    let (starts, h) = (|| graph.starts.clone(), ByRef(graph));
    let blind = bidirectional(
        Side::new(graph, starts(), Zero),
        Side::new(reversed, graph.goals.clone(), Zero),
    );
    table.add("bidirectional, blind", Promise::Cheapest, blind);
    table.add(
        "idastar, in place",
        Promise::Cheapest,
        DepthFirst::idastar(graph, h).in_place().starts(starts()),
    );
    let probing = || DepthFirst::idastar(graph, h).probing();
    table.add("idastar, probing", Promise::Cheapest, probing().starts(starts()));
    let pipelined = probing().pipelined().starts(starts());
    table.add("idastar, probing, pipelined, undo only", Promise::Cheapest, pipelined);
    let team = Portfolio::new()
        .with(1, BestFirst::dfs(graph).starts(starts()))
        .with(2, DepthFirst::idastar(graph, h).starts(starts()));
    table.add("portfolio", Promise::Cheapest, team);
    #[cfg(feature = "parallel")]
    {
        let idastar = || DepthFirst::idastar(graph, h);
        table.add("idastar, parallel", Promise::Cheapest, idastar().starts_in_parallel(starts()));
        let pipelined = probing().pipelined().starts_in_parallel(starts());
        table.add("idastar, pipelined, undo only, parallel", Promise::Cheapest, pipelined);
        let doubling = idastar().doubling_work().duplicates(TranspositionTable::new(8)).in_place();
        table.add(
            "idastar, doubling, parallel",
            Promise::Cheapest,
            doubling.starts_in_parallel(starts()),
        );
        table.add(
            "dfid, parallel",
            Promise::FewestMoves,
            DepthFirst::dfid(graph).starts_in_parallel(starts()),
        );
    }
    table.rows
}

/// Each algorithm with its default plug-ins. It compiles far sooner than the whole table.
pub fn algorithms<'a, C: Cost>(
    graph: &'a Graph<C>,
    reversed: &'a Graph<C>,
) -> Vec<Configuration<'a, C>> {
    let mut table = Table { graph, rows: Vec::new() };
    table.add_each_algorithm(reversed);
    table.rows
}

impl<'a, C: Cost> Table<'a, C> {
    fn add_each_algorithm(&mut self, reversed: &'a Graph<C>) {
        let graph = self.graph;
        let (starts, h) = (|| graph.starts.clone(), ByRef(graph));
        let backward = Side::new(reversed, graph.goals.clone(), ByRef(reversed));
        self.add(
            "bidirectional",
            Promise::Cheapest,
            bidirectional(Side::new(graph, starts(), h), backward),
        );
        self.add("rbfs", Promise::Cheapest, Rbfs::new(graph, starts(), h));
        self.add(
            "dfbnb, single pass",
            Promise::Cheapest,
            DepthFirst::dfbnb(graph, h).single_pass().starts(starts()),
        );
        for &algorithm in Algorithm::ALL {
            let promise = match algorithm {
                Algorithm::Bfs | Algorithm::Dfid => Promise::FewestMoves,
                Algorithm::Dfs | Algorithm::Greedy => Promise::SomeSolution,
                Algorithm::WeightedAStar(weight) => Promise::Factor(weight),
                Algorithm::Beam(_) => Promise::Nothing,
                _ => Promise::Cheapest,
            };
            self.add(
                &format!("{algorithm}, by name"),
                promise,
                algorithm.start(graph, starts(), graph),
            );
        }
    }

    fn add(&mut self, name: &str, promise: Promise, search: impl Search<Graph<C>> + 'a) {
        let always_ends = !name.contains("undo only") && !name.contains("no closed set");
        self.rows.push(Configuration {
            name: name.to_owned(),
            promise,
            always_ends,
            search: Box::new(search),
        });
    }

    fn with_closed_set<D: ClosedSet<Graph<C>> + 'a>(&mut self, name: &str, closed: fn() -> D) {
        self.with_frontier(&format!("fifo, {name}"), Fifo::default, closed);
        self.with_frontier(&format!("lifo, {name}"), Lifo::default, closed);
        self.with_frontier(&format!("heap, {name}"), BinaryHeap::default, closed);
        self.with_frontier(&format!("oldest-first heap, {name}"), BinaryHeap::oldest_first, closed);
        self.with_frontier(&format!("buckets, {name}"), Buckets::default, closed);
        let (graph, starts) = (self.graph, self.graph.starts.clone());
        let beam = BestFirst::beam(graph, ByRef(graph), 1).closed(closed());
        self.add(&format!("beam, {name}"), Promise::Nothing, beam.starts(starts));
    }

    fn with_frontier<F: Frontier + 'a, D: ClosedSet<Graph<C>> + 'a>(
        &mut self,
        plug_ins: &str,
        frontier: fn() -> F,
        closed: fn() -> D,
    ) {
        let (graph, h) = (self.graph, ByRef(self.graph));
        let is_ordered = !plug_ins.contains("fifo") && !plug_ins.contains("lifo");
        let if_ordered = |promise| if is_ordered { promise } else { Promise::SomeSolution };
        let shortest =
            if plug_ins.contains("lifo") { Promise::SomeSolution } else { Promise::FewestMoves };
        macro_rules! add {
            ($name:literal, $promise:expr, $builder:expr) => {
                let search =
                    $builder.frontier(frontier()).closed(closed()).starts(graph.starts.clone());
                self.add(&format!("{}, {plug_ins}", $name), $promise, search);
            };
        }
        let astar = || BestFirst::astar(graph, h);
        add!("bfs", shortest, BestFirst::bfs(graph));
        add!("bfs on removal", shortest, BestFirst::bfs(graph).goal_test(GoalTest::OnRemoval));
        add!("dfs", Promise::SomeSolution, BestFirst::dfs(graph).reverse_pushes());
        add!("dijkstra", if_ordered(Promise::Cheapest), BestFirst::dijkstra(graph));
        add!("astar", if_ordered(Promise::Cheapest), astar());
        add!("astar reversed", if_ordered(Promise::Cheapest), astar().reverse_pushes());
        add!("astar on creation", Promise::SomeSolution, astar().goal_test(GoalTest::OnCreation));
        add!("astar without reopening", Promise::SomeSolution, astar().reopen(false));
        add!(
            "weighted",
            if_ordered(Promise::Factor(1.5)),
            BestFirst::weighted_astar(graph, h, 1.5)
        );
        add!(
            "underweighted",
            if_ordered(Promise::Cheapest),
            BestFirst::weighted_astar(graph, h, 0.5)
        );
        add!("greedy", Promise::SomeSolution, BestFirst::greedy(graph, h));
    }

    fn with_policy(&mut self, name: &str, policy: &(impl DuplicatePolicy<Graph<C>> + Clone + 'a)) {
        let (graph, h) = (self.graph, ByRef(self.graph));
        for expansion in [Expansion::Lazy, Expansion::Eager, Expansion::BestFirst] {
            let plug_ins = format!("{expansion:?}, {name}");
            let dfid = DepthFirst::dfid(graph).expansion(expansion).duplicates(policy.clone());
            self.depth_first(&format!("dfid, {plug_ins}"), Promise::FewestMoves, dfid);
            for (algorithm, builder) in [
                ("idastar", DepthFirst::idastar(graph, h)),
                ("idastar doubling", DepthFirst::idastar(graph, h).doubling_work()),
                ("dfbnb", DepthFirst::dfbnb(graph, h)),
                ("dfbnb single pass", DepthFirst::dfbnb(graph, h).single_pass()),
            ] {
                let builder = builder.expansion(expansion).duplicates(policy.clone());
                self.depth_first(&format!("{algorithm}, {plug_ins}"), Promise::Cheapest, builder);
            }
        }
    }

    fn depth_first(
        &mut self,
        name: &str,
        promise: Promise,
        builder: DepthFirst<
            'a,
            Graph<C>,
            impl Heuristic<Graph<C>> + 'a,
            impl DuplicatePolicy<Graph<C>> + 'a,
        >,
    ) {
        self.add(name, promise, builder.starts(self.graph.starts.clone()));
    }
}
