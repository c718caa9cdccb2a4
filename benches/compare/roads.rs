//! Dijkstra's algorithm from both ends, on a `petgraph` graph that both sides search.

use crate::table::{Found, Table};
use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use search_core::Query;

/// About 200,000 junctions.
const SIDE: usize = 448;

/// A grid that lacks three streets in ten, and in which every sixteenth is a fast road. The two ways
/// along a street take different times.
fn roads(random: &mut fastrand::Rng) -> DiGraph<(), u32> {
    let mut graph = DiGraph::new();
    let nodes: Vec<_> = (0..SIDE * SIDE).map(|_| graph.add_node(())).collect();
    for (x, y) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
        for (to_x, to_y, is_fast) in [(x + 1, y, y % 16 == 0), (x, y + 1, x % 16 == 0)] {
            if to_x < SIDE && to_y < SIDE && (is_fast || random.u8(..10) >= 3) {
                let (a, b) = (nodes[y * SIDE + x], nodes[to_y * SIDE + to_x]);
                let time = random.u32(100..1000) / if is_fast { 4 } else { 1 };
                graph.add_edge(a, b, time + random.u32(..20));
                graph.add_edge(b, a, time + random.u32(..20));
            }
        }
    }
    graph
}

pub fn compare(table: &mut Table) {
    let random = &mut fastrand::Rng::with_seed(1);
    let graph = roads(random);
    let trips: Vec<_> =
        (0..20).map(|_| [(); 2].map(|()| NodeIndex::new(random.usize(..SIDE * SIDE)))).collect();
    let all = |cost: &dyn Fn(NodeIndex, NodeIndex) -> Option<u32>| {
        trips.iter().map(|&[from, to]| Found::new(cost(from, to).unwrap_or(0), 0)).sum()
    };
    let onward = |&node: &NodeIndex| graph.edges(node).map(|edge| (edge.target(), *edge.weight()));
    let back = |&node: &NodeIndex| {
        graph.edges_directed(node, Incoming).map(|edge| (edge.source(), *edge.weight()))
    };

    table.group("roads: from both ends");
    table.row("petgraph", || {
        all(&|from, to| {
            petgraph::algo::bidirectional_dijkstra(&graph, from, to, |edge| *edge.weight())
        })
    });
    table.row("Query", || {
        all(&|from, to| Query::weighted(from, onward).bidirectional(to, back).unwrap().cost())
    });
    table.row("compat", || {
        all(&|from, to| {
            Some(search_core::compat::dijkstra_bidirectional(&from, &to, onward, back)?.1)
        })
    });
}
