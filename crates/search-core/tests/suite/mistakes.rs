//! The natural mistakes with tables and pruning: each is the true answer, or an error that shows it.

use crate::graph::Graph;
use search_core::check::Checker;
use search_core::heuristic::{ByRef, Sum, Zero};
use search_core::table::{Additive, DistanceTable, PatternDatabase, Patterns, Table};
use search_core::{
    Algorithm, BestFirst, DepthFirst, Error, Limits, MovePruning, Query, Search, SearchSpace, Side,
    Status, StopReason, astar, bidirectional, from_fn, idastar,
};
use std::fmt::{Debug, Display};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[track_caller]
fn assert_says<T: Debug>(result: Result<T, impl Display>, words: &[&str]) {
    let error = result.map_err(|error| error.to_string()).unwrap_err();
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
}

fn dense<'a>(graph: &Graph<u32>) -> Table<'a, usize> {
    let database = PatternDatabase::build(graph, [0], &Limits::none()).unwrap();
    Table::dense(database, |&node| node as u64)
}

fn countdown(len: usize) -> Graph<u32> {
    Graph::new(len, (1..len).map(|n| (n, n - 1, 1)), 0)
}

/// A square with the goal in its first cell, and a wall under the middle row but for its last cell.
/// A `door` leads through the wall's first cell, towards the goal.
fn room(side: usize, door: bool) -> Graph<u32> {
    let wall = side / 2 * side..side / 2 * side + side - 1;
    let right = (0..side * side).filter(|cell| cell % side > 0).map(|cell| (cell - 1, cell));
    let down =
        (0..side * (side - 1)).filter(|cell| !wall.contains(cell)).map(|cell| (cell, cell + side));
    let edges = right.chain(down).flat_map(|(a, b)| [(a, b, 1), (b, a, 1)]);
    Graph::new(side * side, edges.chain(door.then_some((wall.start + side, wall.start, 1))), 0)
}

#[test]
fn moves_that_go_one_way_are_an_error_of_every_algorithm_and_never_no_solution() {
    let (line, none) = (countdown(9), Limits::none());
    let planned = Table::plan(&line, [0], 1024).build(&none).unwrap();
    let words = ["state 1 for a dead end", "to 0", "Plan::backward"];
    for table in [planned, dense(&line)] {
        for &algorithm in Algorithm::ALL {
            let result = algorithm.start(&line, [1], &table).run(&none);
            match result {
                Ok(outcome) if !algorithm.uses_heuristic() => assert_eq!(outcome.cost(), Some(1)),
                Ok(outcome) => assert_eq!(outcome.status, Status::Stopped(StopReason::Incomplete)),
                refused => assert_says(refused, &words),
            }
        }
        let query = || Query::in_space(&line, 1).guided_by(ByRef(&table));
        assert_says(query().astar(), &words);
        assert_says(query().all_cheapest(), &words);
        assert_says(query().solutions().next().unwrap(), &words);
        let back = line.reversed();
        let mut both =
            bidirectional(Side::new(&line, [1], ByRef(&table)), Side::new(&back, [0], Zero));
        assert_says(both.run(&none), &words);
    }
    let distances = DistanceTable::build(&countdown(5000), [0], &none, &mut ()).unwrap();
    assert_says(distances.solve(&countdown(5000), 4999), &["misses a solution that costs 4999"]);
}

#[test]
fn a_door_that_opens_one_way_is_found_in_a_room_of_any_size() {
    for side in [7, 23, 100, 300] {
        let (room, none) = (room(side, true), Limits::none());
        let (near, far) = (side / 2 * side, side / 2 * side + side);
        let planned = Table::plan(&room, [0], 1 << 22).build(&none);
        // No table holds distances beyond 254.
        if side < 300 {
            assert_says(planned, &[&format!("from {far} to {near} has no way back"), "backward"]);
        }
        let start = side * (side - 1) + side / 2;
        assert_says(
            astar(&room, start, dense(&room)),
            &[&format!("state {far},"), &format!("to {near},")],
        );
        assert_says(
            DistanceTable::build(&room, [0], &none, &mut ()),
            &[&format!("from {far} to {near}")],
        );
    }
}

#[test]
fn a_goal_that_the_table_was_not_given_is_named() {
    let (mut room, none) = (room(60, false), Limits::none());
    let first = dense(&room);
    room.goals.push(3599);
    assert_says(Table::plan(&room, [0], 1 << 20).build(&none), &["state 3599 is a goal"]);
    assert_says(DistanceTable::build(&room, [0], &none, &mut ()), &["state 3599 is a goal"]);
    assert_says(idastar(&room, 1, first.clone()), &["3599, which is a goal", "all the goals"]);
    let elsewhere = Query::in_space(&room, 1).goal(|&cell| cell == 70).guided_by(first);
    assert_says(elsewhere.auto(), &["70, which is a goal"]);
}

fn pancakes<const N: usize>() -> impl SearchSpace<State = [u8; N], Action: Debug, Cost = u32> + Sync
{
    let flip = |mut stack: [u8; N], count: usize| {
        stack[..count].reverse();
        (stack, 1)
    };
    from_fn(
        move |&stack: &[u8; N]| (2..=N).map(move |count| flip(stack, count)),
        |it| it.is_sorted(),
    )
}

fn bad_sums_and_symmetries<const N: usize>() {
    let (space, sorted) = (pancakes::<N>(), std::array::from_fn(|size| size as u8));
    let table = |sizes: std::ops::Range<u8>| {
        let keep = move |stack: &[u8; N]| stack.map(|size| sizes.contains(&size).then_some(size));
        Table::plan(&space, [sorted], 1 << 16).projection(keep).build(&Limits::none()).unwrap()
    };
    let (small, large, mut start) = (table(0..3), table(3..6), sorted);
    start.rotate_left(3);
    let mirror = |stack: &[u8; N]| std::array::from_fn(|place| N as u8 - 1 - stack[N - 1 - place]);
    // Having passed alone does not let them pass in another combination.
    assert_eq!(
        astar(&space, start, Table::max([small.clone(), large.clone()])).unwrap().cost(),
        Some(3)
    );
    let sum = Table::sum([small.clone(), large.clone()]);
    for _ in 0..2 {
        let stopped =
            BestFirst::astar(&space, ByRef(&sum)).start(start).run(&Limits::none().nodes(1));
        assert_says(stopped, &["estimates", "[", "Plan::counting"]);
    }
    assert_says(idastar(&space, start, Sum(small, large)), &["Plan::counting"]);
    assert_says(
        idastar(&space, start, table(0..3).with_symmetries([mirror])),
        &["A symmetry must"],
    );
    let greedy = BestFirst::greedy(&space, sum).start(start).run(&Limits::none().nodes(1000));
    assert!(greedy.is_ok(), "it claims nothing");
}

#[test]
fn a_sum_that_counts_a_move_twice_and_a_false_symmetry_are_found_at_any_size() {
    bad_sums_and_symmetries::<7>();
    bad_sums_and_symmetries::<16>();
}

struct Twice;

impl Patterns<Graph<u32>> for Twice {
    type View = usize;

    fn view(&self, &node: &usize) -> usize {
        node
    }
    fn entry(&self, &node: &usize, _: usize) -> usize {
        node
    }
}

#[test]
fn additive_tables_are_audited_too() {
    let room = room(9, false);
    let tables = vec![PatternDatabase::build(&room, [0], &Limits::none()).unwrap(); 2];
    assert_eq!(astar(&room, 80, Additive::new(Twice, &tables[..1])).unwrap().cost(), Some(16));
    assert_says(
        astar(&room, 80, Additive::new(Twice, &tables)),
        &["estimates 2 at the state 9,", "to 0,"],
    );
}

#[test]
fn a_table_that_has_passed_on_one_map_is_found_out_on_another() {
    let (before, after) = (room(40, false), room(40, true));
    let table = dense(&before);
    assert_eq!(astar(&before, 1560, ByRef(&table)).unwrap().cost(), Some(117));
    assert_says(astar(&after, 1560, ByRef(&table)), &["state 840,", "build it again"]);
}

#[cfg(feature = "cache")]
#[test]
fn a_cached_table_of_a_map_that_has_changed_is_built_again_or_found_out() {
    // A limit can keep a small table from being built again.
    for limits in [Limits::none(), Limits::none().nodes(0)] {
        let folder = tempfile::tempdir().unwrap();
        let cache = search_core::table::Cache::new(folder.path());
        let before = room(80, false);
        let gap = [(3200, 3280, 1), (3280, 3200, 1)];
        let after = Graph::new(before.nodes(), before.edges.iter().copied().chain(gap), 0);
        let table =
            |map, limits| cache.table("room", &Table::plan(map, [0], 1 << 20), limits).unwrap();
        let none = Limits::none();
        assert_eq!(astar(&before, 6320, table(&before, &none)).unwrap().cost(), Some(237));
        let result = astar(&after, 6320, table(&after, &limits));
        match limits.max_nodes() {
            None => assert_eq!(result.unwrap().cost(), Some(79)),
            Some(_) => assert_says(result, &["state 3280,", "new description"]),
        }
    }
}

/// An open plane, but for a wall with its one gap far to the right.
fn walled(wall: i32) -> impl SearchSpace<State = (i32, i32), Action: Debug, Cost = u32> {
    struct Walled(i32);
    impl SearchSpace for Walled {
        type State = (i32, i32);
        type Action = usize;
        type Cost = u32;

        fn actions(&self, &at: &(i32, i32)) -> impl Iterator<Item = usize> {
            (0..4).filter(move |&way| {
                let mut to = at;
                self.apply(&mut to, way);
                to.1 != self.0 || to.0 > 3
            })
        }
        fn apply(&self, (x, y): &mut (i32, i32), way: usize) -> u32 {
            (*x, *y) = (*x + [1, -1, 0, 0][way], *y + [0, 0, 1, -1][way]);
            1
        }
        fn is_goal(&self, &at: &(i32, i32)) -> bool {
            at == (0, self.0 + 2)
        }
        fn move_number(&self, &way: &usize, _: usize) -> usize {
            way
        }
    }
    Walled(wall)
}

#[test]
fn pruning_that_was_learned_in_the_open_is_found_out_at_a_wall() {
    let (space, start) = (walled(5000), (0, 4998));
    let pruning = MovePruning::learn(&space, [(0, 0)], 1000).unwrap();
    let limits = Limits::none().nodes(10_000);
    let costs = DepthFirst::idastar(&space, Zero).pruning(&pruning).start(start).run(&limits);
    let moves = DepthFirst::dfid(&space).pruning(&pruning).start(start).run(&limits);
    for result in [costs, moves] {
        assert_says(
            result,
            &["costs 12", "prunes the moves [", "from (4, 5000) to (3, 5001)", "every cell"],
        );
    }
}

#[test]
fn a_projection_that_drops_a_key_fails_the_checker_wherever_that_begins() {
    let steps = |&(at, key): &(u8, bool)| {
        let is_open = move |&to: &u8| key || at + to != 3 || at * to != 2;
        [(at + 1) % 7, (at + 6) % 7].into_iter().filter(is_open).map(move |to| ((to, key), 1u32))
    };
    let ring = from_fn(steps, |&(at, _)| at == 0);
    let plan = Table::plan(&ring, [(0, false)], 1024).projection(|&(at, _)| at);
    assert!(Checker::explore(&ring, [(2, true)], 99).unwrap().table(&plan).is_err());
    let table = plan.build(&Limits::none()).unwrap();
    assert_says(
        astar(&ring, (2, true), table),
        &["state (2, 1)", "to (1, 1)", "A projection must"],
    );
}

#[test]
fn no_solution_is_confirmed_within_the_limits_and_can_be_resumed() {
    let mut room = room(30, false);
    let table = dense(&Graph::new(900, [], 0));
    room.goals.clear();
    let mut search = BestFirst::astar(&room, table).start(5);
    let mut status = |limits: Limits| search.run(&limits).unwrap().status;
    assert_eq!(status(Limits::none().memory(4000)), Status::Stopped(StopReason::Memory));
    let runs = (1..99).find(|_| status(Limits::none().nodes(100)) == Status::Exhausted);
    assert_eq!(runs, Some(9));
}

#[test]
fn a_dead_end_in_a_space_too_large_to_walk_is_an_error() {
    let endless = from_fn(|it: &(u64, Vec<u8>)| [((it.0 + 1, it.1.clone()), 1u32)], |_| false);
    let dead = Table::dense(PatternDatabase::from_bytes(vec![255]), |_| 0);
    let result = astar(&endless, (0, vec![0; 1 << 20]), dead);
    assert!(
        matches!(&result, Err(Error::Unsound(it)) if it.finding.contains("too large to confirm"))
    );
}

#[test]
fn many_small_searches_pay_for_one_check() {
    for side in [100i32, 1 << 20] {
        let calls = AtomicU64::new(0);
        let steps = |&(x, y): &(i32, i32)| {
            calls.fetch_add(1, Relaxed);
            let all = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter();
            all.filter(move |&(x, y)| (0..side).contains(&x) && (0..side).contains(&y))
                .map(|to| (to, 1u32))
        };
        let plane = from_fn(steps, |&at| at == (0, 0));
        let table = Table::plan(&plane, [(0, 0)], 1 << 14).build(&Limits::none()).unwrap();
        let search =
            |n| astar(&plane, (n % 7, n % 11), Table::max([table.clone()])).unwrap().stats.expanded;
        search(1);
        calls.store(0, Relaxed);
        let expanded: u64 = (0..500).map(search).sum();
        // Each path is replayed, and in the large space audited.
        assert!(
            calls.load(Relaxed) <= expanded * if side == 100 { 2 } else { 3 },
            "{calls:?} for {expanded}"
        );
    }
}
