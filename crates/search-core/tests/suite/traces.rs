//! The tree that a search shows is the search that it did.

use crate::configurations::{Configuration, algorithms, configurations};
use crate::graph::{Graph, random_graph};
use search_core::trace::{Bound, Fate, Recorder, Tree, TreeNode};
use search_core::{
    BestFirst, Cost, DepthFirst, Limits, Outcome, Search, Stats, Status, StopReason, from_fn,
};

const NODES: u64 = 60;
const WITHOUT_TREE: [&str; 6] =
    ["auto", "anytime", "portfolio", "bidirectional", "parallel", "rbfs"];

type Table<C> = for<'a> fn(&'a Graph<C>, &'a Graph<C>) -> Vec<Configuration<'a, C>>;

/// Runs for `NODES` expansions, with a pause after every `stride`.
fn traced<C: Cost>(
    search: &mut dyn Search<Graph<C>>,
    stride: u64,
    has_frames: bool,
) -> (Outcome<usize, usize, C>, Tree) {
    let mut recorder = Recorder::new(usize::MAX);
    if has_frames {
        recorder = recorder.with_frames(usize::MAX, usize::MAX);
    }
    let mut run = || search.run_observed(&Limits::none().nodes(stride), &mut recorder).unwrap();
    let outcome = (0..NODES / stride).map(|_| run()).last().unwrap();
    (outcome, recorder.tree())
}

fn counts(stats: &Stats) -> [u64; 4] {
    [stats.expanded, stats.generated, stats.iterations, stats.stored]
}

fn check_edges_and_counts<C: Cost>(graph: &Graph<C>, tree: &Tree, stats: &Stats, context: &str) {
    let state = |node: &TreeNode| node.state.parse::<usize>().unwrap();
    let g = |node: &TreeNode| node.g.parse::<f64>().unwrap();
    let closed = tree.nodes.iter().filter(|node| node.fate == Fate::Closed).count();
    let children = tree.nodes.iter().filter_map(|node| Some((&tree.nodes[node.parent?], node)));
    let shown = [closed as u64, children.clone().count() as u64];
    assert_eq!(shown, [stats.expanded, stats.generated], "{context}");
    for (parent, child) in children {
        let (from, to, cost) = graph.edges[child.action.parse::<usize>().unwrap()];
        assert_eq!((from, to), (state(parent), state(child)), "{context}");
        assert_eq!((parent.fate, parent.pass), (Fate::Closed, child.pass), "{context}");
        let sum = g(parent) + cost.to_f64();
        assert!((sum - 1e-9..=sum + 1e-9).contains(&g(child)), "{context}");
    }
}

fn check_fates(tree: &Tree, context: &str) {
    for (index, node) in tree.nodes.iter().enumerate() {
        let mut others = tree.nodes.iter().enumerate().filter(|(other, _)| *other != index);
        let has_twin =
            others.any(|(_, other)| (&other.state, other.pass) == (&node.state, node.pass));
        assert!(node.fate != Fate::Duplicate || has_twin, "{context}");
        // Without a solution, whatever is pruned within a finite bound is a dead end.
        let has_goal = tree.nodes.iter().any(|node| node.fate == Fate::Goal);
        if let (Fate::Pruned, Bound::Cost(most), Some(f), false) =
            (node.fate, &tree.passes[node.pass], &node.f, has_goal)
        {
            assert!(f.parse::<f64>().unwrap() > most.parse().unwrap(), "{context}");
        }
    }
}

/// The first of each open list has the next turn, unless it is dropped or the list is a branch.
fn check_frames(tree: &Tree, context: &str) {
    for (index, pair) in tree.frames.windows(2).enumerate() {
        let (open, Some(next)) = (&pair[0].open, pair[1].node) else { continue };
        assert_eq!(open.len(), pair[0].open_len, "{context}");
        assert_eq!(tree.nodes[next].open_during.end, index + 1, "{context}");
        let first = open.iter().find(|&&node| tree.nodes[node].open_during.contains(&index));
        let looks = |&node: &usize| (&tree.nodes[node].state, &tree.nodes[node].g);
        if tree.nodes[next].fate == Fate::Closed {
            assert_eq!(first.map(looks), Some(looks(&next)), "{context}");
        }
    }
}

fn shows_what_it_does<C: Cost>(table: Table<C>, seeds: u64, cost: fn(u32) -> C) {
    let mut seen = Vec::new();
    for seed in 0..seeds {
        let graph = random_graph(&mut fastrand::Rng::with_seed(seed)).map(cost);
        let reversed = graph.reversed();
        let [plain, whole, paused] = [(); 3].map(|()| table(&graph, &reversed));
        for ((mut plain, mut whole), mut paused) in plain.into_iter().zip(whole).zip(paused) {
            let (outcome, tree) = traced(&mut *whole.search, NODES, true);
            if WITHOUT_TREE.iter().any(|name| plain.name.contains(name)) {
                assert_eq!(tree, Tree::default(), "{}", plain.name);
                continue;
            }
            let context = &format!("{} on seed {seed}: {tree:#?}", plain.name);
            let mut unseen = plain.search.run(&Limits::none().nodes(NODES)).unwrap();
            if unseen.status == Status::Stopped(StopReason::Nodes) {
                // A watched walk gets past duplicates before it pauses.
                unseen.stats.generated = unseen.stats.generated.max(outcome.stats.generated);
            }
            assert_eq!(counts(&outcome.stats), counts(&unseen.stats), "{context}");
            assert_eq!((outcome.status, &outcome.solution), (unseen.status, &unseen.solution));
            check_edges_and_counts(&graph, &tree, &outcome.stats, context);
            check_fates(&tree, context);
            check_frames(&tree, context);
            let marked = tree.nodes.iter().filter(|node| node.is_on_solution);
            let last = marked.clone().next_back().map(|node| node.state.parse().unwrap());
            assert_eq!(last, outcome.solution.and_then(|path| path.states.last().copied()));
            if !plain.name.contains("beam") {
                assert_eq!(traced(&mut *paused.search, 1, false).1.nodes, tree.nodes, "{context}");
            }
            seen.extend(tree.nodes.iter().map(|node| node.fate));
        }
    }
    for fate in [Fate::Open, Fate::Closed, Fate::Goal, Fate::Pruned, Fate::Duplicate] {
        assert!(seen.contains(&fate), "{fate:?}");
    }
}

#[test]
fn every_configuration_shows_what_it_does() {
    shows_what_it_does(configurations, 60, |cost| cost);
}

#[test]
fn floats_and_walls_are_shown_too() {
    shows_what_it_does(algorithms, 200, |cost| f64::from(cost) * 0.1);
    let wall = Graph::new(2, [(0, 1, f64::INFINITY), (0, 1, 2.0)], 1);
    let (_, tree) = traced(&mut DepthFirst::dfid(&wall).start(0), NODES, false);
    let fates: Vec<_> = tree.nodes.iter().map(|node| node.fate).collect();
    assert_eq!(fates, [Fate::Closed, Fate::Pruned, Fate::Goal]);
}

#[test]
fn a_cheaper_path_replaces_an_open_node_and_passes_have_their_bounds() {
    let graph = Graph::new(4, [(0, 2, 5u32), (0, 1, 1), (1, 2, 1), (2, 3, 1), (1, 1, 1)], 3);
    let (_, tree) = traced(&mut BestFirst::dijkstra(&graph).start(0), NODES, false);
    let summary = |node: &TreeNode| {
        format!("{} {} {:?} {}", node.state, node.g, node.fate, node.is_on_solution)
    };
    assert_eq!(
        tree.nodes.iter().map(summary).collect::<Vec<_>>(),
        [
            "0 0 Closed true",
            "2 5 Duplicate false",
            "1 1 Closed true",
            "2 2 Closed true",
            "1 2 Duplicate false",
            "3 3 Goal true"
        ]
    );
    let (_, tree) = traced(&mut DepthFirst::idastar(&graph, |_: &usize| 0).start(0), NODES, false);
    assert_eq!(tree.passes, [0, 1, 2, 3].map(|f| Bound::Cost(f.to_string())));
    let (_, tree) = traced(&mut DepthFirst::dfid(&graph).start(0), NODES, false);
    assert_eq!(tree.passes, [Bound::Moves(1), Bound::Moves(2)]);
}

#[test]
fn a_full_recorder_lets_the_search_go_on() {
    let numbers = from_fn(|&n: &u32| [(2 * n, 1u32), (2 * n + 1, 1)], |&n| n == 5000);
    let searches: [Box<dyn Search<_>>; 3] = [
        Box::new(BestFirst::bfs(&numbers).start(1)),
        Box::new(DepthFirst::dfid(&numbers).start(1)),
        Box::new(DepthFirst::dfbnb(&numbers, |_: &u32| 0).start(1)),
    ];
    for mut search in searches {
        let mut recorder = Recorder::new(25);
        assert_eq!(search.run_observed(&Limits::none(), &mut recorder).unwrap().cost(), Some(12));
        let tree = recorder.tree();
        assert_eq!((tree.nodes.len(), tree.is_cut_short), (25, true));
        assert!(tree.to_dot().contains("The first 25 nodes"));
    }
}

#[test]
fn a_search_that_began_unwatched_shows_nothing() {
    let graph = Graph::new(3, [(0, 1, 1u32), (1, 2, 1)], 2);
    let mut search = DepthFirst::dfid(&graph).start(0);
    assert_eq!(search.step().unwrap().status, Status::Stopped(StopReason::Nodes));
    assert_eq!(traced(&mut search, NODES, true).1, Tree::default());
}

#[test]
fn text_in_a_label_stays_text() {
    let (graph, mut recorder) = (Graph::new(2, [(0, 1, 1u32)], 1), Recorder::new(9));
    BestFirst::bfs(&graph).start(0).run_observed(&Limits::none(), &mut recorder).unwrap();
    let text = "\"]; x [image=\"a\\N &lt;\u{1b}\n\\";
    let dot = recorder.tree_with(|_| text.into(), |_, _| "y".repeat(5000)).to_dot();
    assert!(dot.contains(r#"n0 [label="\"]; x [image=\"a\\N &amp;lt;\\u{1b}\l\\\lg=0 "#), "{dot}");
    assert!(dot.contains(&format!("\"{}...\"", "y".repeat(1200))), "{dot}");
}
