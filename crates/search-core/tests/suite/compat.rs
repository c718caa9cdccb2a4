//! Every function of `compat` against `pathfinding` on seeded random graphs.

use crate::graph::{Graph, seeded_graph};
use crate::lists::{all_solutions, tangled_graph};
use pathfinding::prelude as peer;
use search_core::{SearchSpace, compat};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A graph from node 0, with zero costs, parallel edges, loops and often no way to a goal.
struct Case(Graph<u32>, u64);

fn cases() -> impl Iterator<Item = Case> {
    (0..1500).map(|seed| {
        let mut graph = if seed % 2 == 0 { seeded_graph(seed) } else { tangled_graph(seed) };
        graph.starts = vec![0];
        Case(graph, seed)
    })
}

impl Case {
    fn steps(&self, node: usize) -> Vec<(usize, u32)> {
        self.0.edges.iter().filter(|edge| edge.0 == node).map(|edge| (edge.1, edge.2)).collect()
    }

    fn steps_back(&self, node: usize) -> Vec<(usize, u32)> {
        self.0.edges.iter().filter(|edge| edge.1 == node).map(|edge| (edge.0, edge.2)).collect()
    }

    /// The least cost along `path`, which must be legal.
    fn cost(&self, path: &[usize]) -> u32 {
        let least = |pair: &[usize]| {
            self.steps(pair[0])
                .into_iter()
                .filter(|step| step.0 == pair[1])
                .map(|step| step.1)
                .min()
        };
        path.windows(2)
            .map(|pair| least(pair).unwrap_or_else(|| panic!("seed {}: {path:?}", self.1)))
            .sum()
    }

    /// The cost of a solution, once it has been checked.
    fn checked(&self, (path, cost): (Vec<usize>, u32)) -> u32 {
        assert_eq!(
            (path[0], self.0.is_goal(&path[path.len() - 1]), self.cost(&path)),
            (0, true, cost),
            "seed {}",
            self.1
        );
        assert_eq!(BTreeSet::from_iter(&path).len(), path.len(), "seed {}", self.1);
        cost
    }
}

fn nodes(steps: Vec<(usize, u32)>) -> Vec<usize> {
    steps.into_iter().map(|step| step.0).collect()
}

/// The same call on both libraries, with its result put through `$view`.
macro_rules! agree {
    ($case:ident, $function:ident($($argument:expr),*), $view:expr) => {
        let (ours, theirs) = (Some(compat::$function($($argument),*)).map($view), Some(peer::$function($($argument),*)).map($view));
        assert_eq!(ours, theirs, "{}, seed {}: {:?}", stringify!($function), $case.1, $case.0);
    };
}

#[test]
fn cheapest_paths_agree() {
    let mut solved = 0;
    for case in cases() {
        let (graph, steps) = (&case.0, |&node: &usize| case.steps(node));
        let (h, is_goal) = (
            |&node: &usize| graph.estimates[node].unwrap_or(99),
            |node: &usize| graph.is_goal(node),
        );
        let cost = |found: Option<_>| found.map(|found| case.checked(found));
        agree!(case, astar(&0, steps, h, is_goal), cost);
        agree!(case, fringe(&0, steps, h, is_goal), cost);
        agree!(case, idastar(&0, steps, h, is_goal), cost);
        agree!(case, dijkstra(&0, steps, is_goal), cost);
        agree!(
            case,
            dijkstra_bidirectional(&0, &graph.goals[0], steps, |&node| case.steps_back(node)),
            cost
        );
        solved += u32::from(compat::dijkstra(&0, steps, is_goal).is_some());
    }
    assert!((300..1300).contains(&solved));
}

#[test]
fn paths_without_costs_agree() {
    for case in cases() {
        let (graph, next) = (&case.0, |&node: &usize| nodes(case.steps(node)));
        let (back, is_goal) =
            (|&node: &usize| nodes(case.steps_back(node)), |node: &usize| graph.is_goal(node));
        agree!(case, bfs(&0, next, is_goal), |path| path);
        agree!(case, bfs_loop(&0, next), |path| path);
        agree!(case, dfs(0, next, is_goal), |path| path);
        agree!(case, iddfs(0, next, is_goal), |path| path);
        agree!(case, bfs_reach(0, next), |reach| reach.collect::<Vec<_>>());
        agree!(case, dfs_reach(0, next), |reach| reach.collect::<Vec<_>>());
        agree!(case, bfs_reach(0, next), |mut reach| (
            reach.nth(1),
            reach.remaining_nodes_low_bound()
        ));

        let starts = [0, case.1 as usize % graph.nodes(), 0];
        let length = |path: Option<Vec<usize>>, ends: &[usize]| {
            let path = path?;
            case.cost(&path);
            assert!(starts.contains(&path[0]) && ends.contains(&path[path.len() - 1]));
            Some(path.len())
        };
        let (ours, theirs) =
            (|| compat::NodeRefs::from_iter(&starts), || pathfinding::NodeRefs::from_iter(&starts));
        let fewest = length(peer::bfs(theirs(), next, is_goal), &graph.goals);
        assert_eq!(length(compat::bfs(ours(), next, is_goal), &graph.goals), fewest);
        assert_eq!(
            length(compat::bfs_loop(ours(), next), &starts),
            length(peer::bfs_loop(theirs(), next), &starts)
        );
        let both_ways = compat::bfs_bidirectional(
            ours(),
            compat::NodeRefs::from_iter(&graph.goals),
            next,
            back,
        );
        assert_eq!(length(both_ways, &graph.goals), fewest);
        agree!(case, bfs_bidirectional(&0, &graph.goals[0], next, back), |path| length(
            path,
            &graph.goals
        ));
    }
    assert_eq!(compat::bfs(compat::NodeRefs::from_iter([]), |&n: &u8| [n], |_| true), None);
}

#[test]
fn distances_agree() {
    for case in cases() {
        let (graph, steps) = (&case.0, |&node: &usize| case.steps(node));
        let costs = |parents: HashMap<usize, (usize, u32)>| -> BTreeMap<_, _> {
            for (node, &(_, cost)) in &parents {
                let path = compat::build_path(node, &parents);
                assert_eq!(
                    (path[0], case.cost(&path), &path),
                    (0, cost, &peer::build_path(node, &parents))
                );
            }
            parents.into_iter().map(|(node, (_, cost))| (node, cost)).collect()
        };
        agree!(case, dijkstra_all(&0, steps), costs);
        // Which of the nodes as near as the last are examined depends on ties.
        let all = costs(peer::dijkstra_all(&0, steps));
        agree!(case, dijkstra_partial(&0, steps, |node| graph.is_goal(node)), |(parents, last)| {
            let (costs, radius) =
                (costs(parents), last.map(|last| all.get(&last).copied().unwrap_or(0)));
            assert!(last.is_none_or(
                |last| graph.is_goal(&last) && (last == 0 || costs.contains_key(&last))
            ));
            let inside = costs.into_iter().filter(|node| radius.is_none_or(|far| node.1 < far));
            (radius, inside.collect::<Vec<_>>())
        });
        agree!(case, dijkstra_reach(&0, steps), |reach| {
            let items: Vec<_> =
                reach.map(|item| (item.total_cost, item.node, item.parent)).collect();
            assert!(items.is_sorted_by_key(|item| item.0));
            let cost_by =
                |parent, node| all.get(&parent).unwrap_or(&0) + case.cost(&[parent, node]);
            assert!(
                items
                    .iter()
                    .all(|&(cost, node, parent)| parent.map_or(0, |parent| cost_by(parent, node))
                        == cost)
            );
            items
                .into_iter()
                .map(|item| (item.1, item.0, item.2.is_none()))
                .collect::<BTreeSet<_>>()
        });
    }
}

#[test]
fn lists_of_paths_agree() {
    let mut disagreements = 0;
    for case in cases() {
        let (graph, steps) = (&case.0, |&node: &usize| case.steps(node));
        let (h, is_goal) = (
            |&node: &usize| graph.estimates[node].unwrap_or(99),
            |node: &usize| graph.is_goal(node),
        );
        let sorted = |mut paths: Vec<Vec<usize>>, cost: u32| {
            paths.sort();
            (paths, cost)
        };
        let least = graph.optimum(f64::from);
        let expected: Vec<_> = all_solutions(graph, true)
            .into_iter()
            .filter(|path| path.1 <= least)
            .map(|path| path.0)
            .collect();
        let ours = compat::astar_bag_collect(&0, steps, h, is_goal)
            .map(|(paths, cost)| sorted(paths, cost));
        assert_eq!(ours, least.is_finite().then_some((expected, least as u32)), "seed {}", case.1);
        agree!(case, astar_bag(&0, steps, h, is_goal), |bag| bag
            .map(|(paths, cost)| sorted(paths.collect(), cost)));
        agree!(case, astar_bag_collect(&0, steps, h, is_goal), |bag| bag
            .map(|(paths, cost)| sorted(paths, cost)));

        let costs = |paths: Vec<(Vec<usize>, u32)>| {
            assert_eq!(
                paths.iter().map(|found| &found.0).collect::<BTreeSet<_>>().len(),
                paths.len()
            );
            paths.into_iter().map(|found| case.checked(found)).collect::<Vec<_>>()
        };
        let k = case.1 as usize % 9;
        let mut least_costs: Vec<_> =
            all_solutions(graph, false).into_values().map(|cost| cost as u32).collect();
        least_costs.sort_unstable();
        least_costs.truncate(k);
        assert!(
            compat::yen(&0, steps, is_goal, k).is_sorted_by_key(|(path, cost)| (*cost, path.len()))
        );
        assert_eq!(costs(compat::yen(&0, steps, is_goal, k)), least_costs, "seed {}", case.1);
        // Now and then its `yen` misses a path, and returns a dearer one in its place.
        let their_costs = costs(peer::yen(&0, steps, is_goal, k));
        assert!(
            their_costs.len() <= least_costs.len()
                && their_costs.iter().zip(&least_costs).all(|(a, b)| a >= b)
        );
        disagreements += u32::from(their_costs != least_costs);
        let onward =
            |&node: &usize| nodes(case.steps(node)).into_iter().filter(move |&next| next > node);
        agree!(case, count_paths(0, onward, is_goal), |count| count);
    }
    assert!(disagreements < 10, "{disagreements}");
}

#[test]
fn iterators_are_lazy_and_can_be_copied() {
    let mut reach = compat::bfs_reach(1u64, |&n| [2 * n, 2 * n + 1]);
    assert_eq!(reach.by_ref().take(3).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(reach.remaining_nodes_low_bound(), 4);
    assert_eq!((reach.clone().nth(10), reach.next()), (Some(14), Some(4)));
    assert_eq!(compat::dfs_reach(1u64, |&n| [2 * n, 2 * n + 1]).nth(5), Some(32));
    assert_eq!(
        compat::dijkstra_reach(&0, |&n| [(n + 1, 0.5)]).clone().nth(9).map(|item| item.total_cost),
        Some(4.5)
    );
}

#[test]
fn a_fault_panics_with_its_reason() {
    fn reason<T>(call: fn() -> T) -> String {
        let payload = std::panic::catch_unwind(call).err().unwrap();
        payload
            .downcast::<String>()
            .map_or_else(|other| (*other.downcast::<&str>().unwrap()).to_owned(), |text| *text)
    }
    assert!(reason(|| compat::dijkstra_all(&0, |&n| [(n + 1, 100u8)])).contains("overflows"));
    assert!(reason(|| compat::count_paths(0, |&n| [(n + 1) % 3], |_| false)).contains("loop"));
    assert!(
        reason(|| compat::count_paths(0, |&n| [n + 1, n + 1], |&n| n == 70))
            .contains("does not fit")
    );
    assert!(
        reason(|| compat::build_path(&1, &HashMap::from([(1, (2, 0)), (2, (1, 0))])))
            .contains("loop")
    );
}

/// The steps from `node` in a list of edges.
fn steps_in<C: Copy>(edges: &[(usize, usize, C)], node: usize) -> Vec<(usize, C)> {
    edges.iter().filter(|edge| edge.0 == node).map(|edge| (edge.1, edge.2)).collect()
}

#[test]
fn costs_that_a_query_refuses_get_the_same_answers() {
    let mut solved = 0;
    for case in cases() {
        let (graph, is_goal) = (&case.0, |node: &usize| case.0.is_goal(node));
        // Each step that is not free is beyond a query.
        let steps = |&node: &usize| -> Vec<_> {
            case.steps(node).into_iter().map(|(to, cost)| (to, u128::from(cost) << 64)).collect()
        };
        let narrow = |(path, cost): (_, u128)| case.checked((path, (cost >> 64) as u32));
        let h = |&node: &usize| u128::from(graph.estimates[node].unwrap_or(99)) << 64;
        agree!(case, dijkstra(&0, steps, is_goal), |found| found.map(narrow));
        agree!(case, astar(&0, steps, h, is_goal), |found| found.map(narrow));
        agree!(case, idastar(&0, steps, h, is_goal), |found| found.map(narrow));
        let costs = |parents: HashMap<_, (_, u128)>| -> BTreeMap<usize, _> {
            parents.into_iter().map(|(node, (_, cost))| (node, cost)).collect()
        };
        agree!(case, dijkstra_all(&0, steps), costs);
        agree!(case, astar_bag_collect(&0, steps, h, is_goal), |bag| bag
            .map(|(paths, cost)| (BTreeSet::from_iter(paths), cost)));
        let (wide, plain) = (
            compat::yen(&0, steps, is_goal, 6),
            compat::yen(&0, |&node| case.steps(node), is_goal, 6),
        );
        assert_eq!(BTreeSet::from_iter(&wide).len(), wide.len(), "seed {}", case.1);
        solved += u32::from(wide.iter().any(|found| found.1 > 0));
        assert!(
            wide.into_iter().map(narrow).eq(plain.into_iter().map(|found| found.1)),
            "seed {}",
            case.1
        );
    }
    assert!(solved > 300, "{solved}");
}

#[test]
fn walls_of_the_greatest_float_and_steps_below_zero_are_crossed() {
    let walls = |&n: &u8| (n < 2).then_some((n + 1, f32::MAX));
    assert_eq!(compat::dijkstra(&0, walls, |&n| n == 2), Some((vec![0, 1, 2], f32::INFINITY)));
    let back = |&n: &u8| (n > 0).then(|| (n - 1, f32::MAX));
    assert_eq!(
        compat::dijkstra_bidirectional(&0, &2, walls, back),
        Some((vec![0, 1, 2], f32::INFINITY))
    );
    assert_eq!(compat::dijkstra(&0, |&n| [(n + 1, -1)], |&n| n == 2), Some((vec![0, 1, 2], -2)));
    assert_eq!(
        compat::astar(&0, |&n| [(n + 1, 1.0)], |_| f64::NAN, |&n| n == 1),
        Some((vec![0, 1], 1.0))
    );
}

#[test]
fn bellman_ford_agrees() {
    let mut cycles = 0;
    for case in cases() {
        let below = case.1 as i32 % 3;
        let edges: Vec<_> =
            case.0.edges.iter().map(|&(from, to, cost)| (from, to, cost as i32 - below)).collect();
        let (steps, is_goal) =
            (|&node: &usize| steps_in(&edges, node), |node: &usize| case.0.is_goal(node));
        let cost = |found: Option<(Vec<usize>, i32)>| {
            let (path, cost) = found?;
            assert_eq!(case.cost(&path) as i32 - below * (path.len() as i32 - 1), cost);
            Some(cost)
        };
        agree!(case, bellman_ford(&0, steps, is_goal), |found| found.map(cost).ok());
        let costs = |parents: HashMap<usize, (usize, i32)>| -> BTreeMap<_, _> {
            parents.into_iter().map(|(node, (_, cost))| (node, cost)).collect()
        };
        agree!(case, bellman_ford_all(&0, steps), |found| found.map(costs).ok());
        cycles += u32::from(
            compat::bellman_ford(&0, steps, is_goal)
                == Err(compat::BellmanFordError::NegativeCycle),
        );
    }
    assert!((100..1000).contains(&cycles), "{cycles}");
    let dear = compat::bellman_ford(&0, |&n| (n < 2).then_some((n + 1, 100i8)), |&n| n == 2);
    assert_eq!(dear, Err(compat::BellmanFordError::CostOverflow));
}

#[test]
fn a_partial_search_has_the_nodes_that_it_has_only_seen() {
    let edges = [(0, 1, 1), (0, 2, 1), (0, 3, 5)];
    let (parents, last) =
        compat::dijkstra_partial(&0, |&node| steps_in(&edges, node), |&node| node == 1);
    assert_eq!((last, parents.len()), (Some(1), 3));
    assert_eq!([2, 3].map(|node| compat::build_path(&node, &parents)), [[0, 2], [0, 3]]);
}

#[test]
fn costs_never_fall_as_nodes_are_reached() {
    let steps = |&(x, y): &(u8, u8)| [((x + 1, y), 0.1), ((x + 2, y + 1), 0.2), ((x, y + 1), 0.3)];
    assert!(
        compat::dijkstra_reach(&(0, 0), steps).take(2000).is_sorted_by_key(|item| item.total_cost)
    );
    let reachable = search_core::Query::weighted((0, 0), steps).reachable();
    assert!(reachable.take(2000).is_sorted_by_key(|found| found.unwrap().cost));
}

#[test]
fn among_equals_the_first_successor_goes_first() {
    let steps = |&node: &u8| if node == 0 { vec![(1, 1), (2, 1), (3, 1)] } else { vec![(9, 1)] };
    assert_eq!(compat::astar(&0, steps, |_| 0, |&node| node == 9), Some((vec![0, 1, 9], 2)));
    assert_eq!(compat::dijkstra(&0, steps, |&node| node == 9), Some((vec![0, 1, 9], 2)));
}

#[test]
fn the_peers_paths_and_types_compile() {
    use search_core::compat as pathfinding;
    struct Holder<N, F>(pathfinding::directed::bfs::BfsReachable<N, F>);
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let mut holder = shared(Holder(pathfinding::prelude::bfs_reach(0, |&n| [n + 1])));
    assert_eq!(holder.0.nth(3), Some(3));
    let found = pathfinding::directed::astar::astar(&0, |&n| [(n + 1, 1)], |_| 0, |&n| n == 1);
    assert_eq!(found, Some((vec![0, 1], 1)));
    assert_eq!(
        pathfinding::NodeRefs::from_iter(&[1, 2, 1]),
        pathfinding::NodeRefs::from_iter(&[2, 1])
    );
    let endless = compat::bfs_bidirectional(&0u64, &7, |&n| n + 1.., |&n| n + 1..);
    assert_eq!(endless, Some(vec![0, 7]));
}
