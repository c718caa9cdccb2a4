//! Beams along a solution, portfolios on threads, and balanced sides, on grids with prices.

use search_core::heuristic::Zero;
use search_core::{
    Beams, BestFirst, Limits, Search, SearchSpace, SendPortfolio, Side, Status, StopReason,
    bidirectional, dijkstra, from_fn,
};
use std::collections::HashSet;
use std::sync::Mutex;

type Point = (i32, i32);

/// A step costs the prices of both its cells, from 2 up, so it costs the same both ways.
fn terrain(
    side: i32,
    seed: u64,
) -> impl SearchSpace<State = Point, Action: Send, Cost = u32> + Sync {
    let mut random = fastrand::Rng::with_seed(seed);
    let prices: Vec<u32> = (0..side * side).map(|_| random.u32(1..30)).collect();
    let steps = move |&(x, y): &Point| {
        let price = |(x, y): Point| prices[(y * side + x) as usize];
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        let inside = around.filter(|(x, y)| (0..side).contains(x) && (0..side).contains(y));
        inside.map(|to| (to, price((x, y)) + price(to))).collect::<Vec<_>>()
    };
    from_fn(steps, move |&at| at == (side - 1, side - 1))
}

#[allow(clippy::trivially_copy_pass_by_ref)]
fn towards(&(to_x, to_y): &Point) -> impl Fn(&Point) -> u32 + Copy + use<> {
    move |&(x, y)| 2 * (x.abs_diff(to_x) + y.abs_diff(to_y))
}

#[test]
fn beams_improve_to_the_optimum_and_claim_nothing() {
    for seed in 0..6 {
        let (map, h) = (terrain(90, seed), towards(&(89, 89)));
        let cheapest = dijkstra(&map, (0, 0)).unwrap().cost();
        let one_way = Beams::new(&map, [(0, 0)], h).seed(seed);
        let searches: [Box<dyn Search<_>>; 2] =
            [Box::new(one_way), Box::new(Beams::new(&map, [(0, 0)], h).reversible(towards))];
        for mut search in searches {
            let first = search.run(&Limits::none().nodes(1000)).unwrap();
            let mut later = (0..40).map(|_| search.run(&Limits::none().nodes(10_000)).unwrap());
            let best = later.find(|outcome| outcome.cost() == cheapest).unwrap();
            assert!(first.cost() > cheapest && !best.is_optimal());
        }
    }
}

#[test]
fn beams_keep_to_a_memory_limit_and_go_on() {
    let map = terrain(90, 1);
    let mut search = Beams::new(&map, [(0, 0)], towards(&(89, 89))).reversible(towards);
    let outcome = search.run(&Limits::none().nodes(200_000).memory(100_000)).unwrap();
    assert_eq!(outcome.status, Status::Stopped(StopReason::Nodes));
    assert!(outcome.solution.is_some() && outcome.stats.peak_bytes <= 100_000);
}

#[test]
fn balanced_sides_find_the_cheapest_cost_whole_and_in_steps() {
    let (mut balanced_work, mut plain_work) = (0, 0);
    for seed in 0..60 {
        let side = if seed < 6 { 150 } else { 2 + seed as i32 % 9 };
        let (map, ends) = (terrain(side, seed), [(seed as i32 % side, 0), (side - 1, side - 1)]);
        let half = |from: usize| {
            let (behind, ahead) = (towards(&ends[from]), towards(&ends[1 - from]));
            move |at: &Point| (ahead(at) + ahead(&ends[from]) - behind(at)) / 2
        };
        let side = |from: usize| Side::new(&map, [ends[from]], half(from));
        let search = || bidirectional(side(0).balanced(), side(1).balanced());
        let whole = search().run(&Limits::none()).unwrap();
        assert!(whole.is_optimal() && whole.cost() == dijkstra(&map, ends[0]).unwrap().cost());

        let mut stepped = search();
        let mut steps = std::iter::repeat_with(|| stepped.step().unwrap());
        let last = steps.find(|outcome| {
            assert!(Some(outcome.lower_bound) <= whole.cost());
            outcome.status != Status::Stopped(StopReason::Nodes)
        });
        assert_eq!(last.unwrap().stats.expanded, whole.stats.expanded);
        balanced_work += whole.stats.expanded;
        plain_work += bidirectional(side(0), side(1)).run(&Limits::none()).unwrap().stats.expanded;
    }
    assert!(balanced_work < plain_work);
}

#[test]
fn a_portfolio_turns_to_threads_on_a_hard_problem_and_keeps_its_limits() {
    let threads = Mutex::new(HashSet::new());
    let onward = |&n: &u32| {
        threads.lock().unwrap().extend((n % 1000 == 0).then(|| std::thread::current().id()));
        [(n + 1, 1u32)]
    };
    let line = from_fn(onward, |&n| n == 600_000);
    let team = || {
        let member = || BestFirst::astar(&line, Zero).start(0);
        SendPortfolio::new().threads(2).with(1, member()).with(1, member()).with(1, member())
    };
    let early = team().run(&Limits::none().nodes(200_000)).unwrap();
    assert_eq!((early.stats.expanded, threads.lock().unwrap().len()), (200_000, 1));

    let mut search = team();
    assert_eq!(search.run(&Limits::none().nodes(700_001)).unwrap().stats.expanded, 700_001);
    let cramped = search.run(&Limits::none().memory(40 << 20)).unwrap();
    assert_eq!((cramped.cost(), cramped.is_optimal()), (Some(600_000), true));
    assert!(cramped.stats.peak_bytes <= 40 << 20 && threads.lock().unwrap().len() > 1);
}
