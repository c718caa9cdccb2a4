//! Rules of dominance, and beams in spaces of layers, against plain search on random problems.

use fastrand::Rng;
use search_core::check::{Checker, Flaw};
use search_core::duplicates::TranspositionTable;
use search_core::heuristic::Zero;
use search_core::{
    Algorithm, DepthFirst, Dominance, Guarantee, Limits, Query, Rule, Search, SearchSpace, Status,
    StopReason, distances, from_fn,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Van {
    town: usize,
    time: u32,
    fuel: u32,
}

#[derive(Clone, Copy, Debug)]
struct Road {
    to: usize,
    toll: u32,
    time: u32,
    fuel: u32,
}

/// Towns close at some time, and some fill the tank. The goal is the last town.
#[derive(Clone)]
struct Trip {
    roads: Vec<Vec<Road>>,
    closes: Vec<u32>,
    has_rule: bool,
}

const TANK: u32 = 12;
const START: Van = Van { town: 0, time: 0, fuel: TANK };

impl Trip {
    /// With a `width`, the towns stand in rows of so many, and roads lead only to the next row.
    fn random(towns: usize, width: Option<usize>, random: &mut Rng) -> Self {
        let mut road = |from: usize| {
            let to = match width {
                Some(width) => (from / width + 1) * width + random.usize(..width),
                None => random.usize(from.saturating_sub(3)..from + 4),
            };
            let (toll, time, fuel) = (random.u32(..9), random.u32(..7), random.u32(..4));
            Road { to: to.min(towns - 1), toll, time, fuel }
        };
        let roads = (0..towns).map(|from| (0..3).map(|_| road(from)).collect()).collect();
        let row = |town| (town / width.unwrap_or(1)) as u32;
        let closes = (0..towns).map(|town| 2 * row(town) + random.u32(3..16)).collect();
        Self { roads, closes, has_rule: true }
    }

    fn without_rule(&self) -> Self {
        Self { has_rule: false, ..self.clone() }
    }

    /// The least toll if time and fuel were no object, halved in some towns so as to be inconsistent.
    fn estimate(&self) -> impl Fn(&Van) -> u32 + Sync + use<> {
        let mut least = vec![1000; self.roads.len()];
        least[self.roads.len() - 1] = 0;
        for town in (0..self.roads.len()).rev().cycle().take(8 * self.roads.len()) {
            let onward = self.roads[town].iter().map(|road| road.toll + least[road.to]);
            least[town] = onward.fold(least[town], u32::min);
        }
        move |van| least[van.town] >> (van.town % 2)
    }

    fn steps(&self, van: &Van) -> Vec<(Van, u32)> {
        self.actions(van).map(|road| self.apply_to_copy(van, road)).collect()
    }

    /// The least cost of the steps between these states.
    fn replay(&self, states: &[Van]) -> u32 {
        assert!(states[0] == START && self.is_goal(states.last().unwrap()));
        let step = |two: &[Van]| {
            self.steps(&two[0]).iter().filter(|it| it.0 == two[1]).map(|it| it.1).min().unwrap()
        };
        states.windows(2).map(step).sum()
    }
}

fn is_no_worse(a: &Van, b: &Van) -> bool {
    a.time <= b.time && a.fuel >= b.fuel
}

impl SearchSpace for Trip {
    type State = Van;
    type Action = Road;
    type Cost = u32;

    fn actions(&self, van: &Van) -> impl Iterator<Item = Road> {
        let is_open = |road: &Road| van.time + road.time <= self.closes[road.to];
        let roads = self.roads[van.town].iter().copied();
        roads.filter(move |road| road.fuel <= van.fuel && is_open(road))
    }
    fn apply(&self, van: &mut Van, road: Road) -> u32 {
        let fuel = if road.to.is_multiple_of(5) { TANK } else { van.fuel - road.fuel };
        *van = Van { town: road.to, time: van.time + road.time, fuel };
        road.toll
    }
    fn is_goal(&self, van: &Van) -> bool {
        van.town == self.roads.len() - 1
    }
    fn dominance(&self) -> impl Dominance<Van> {
        Rule::new(|van: &Van| van.town, |a, b| self.has_rule && is_no_worse(a, b) || a == b)
    }
}

/// Trips of both shapes, each with its least cost by a walk of all its states.
fn trips(count: u64) -> impl Iterator<Item = (Trip, Option<u32>)> {
    (0..count).map(|seed| {
        let random = &mut Rng::with_seed(seed);
        let (towns, width) = (random.usize(2..24), (seed % 2 == 0).then(|| random.usize(1..4)));
        let trip = Trip::random(towns, width, random);
        let all = distances(&trip, [START], &Limits::none()).unwrap();
        let least = all.iter().filter(|(van, _)| trip.is_goal(van)).map(|it| it.1).min();
        drop(all);
        (trip, least)
    })
}

const USERS: [Algorithm; 7] = [
    Algorithm::AStar,
    Algorithm::Dijkstra,
    Algorithm::WeightedAStar(2.0),
    Algorithm::Beam(10_000),
    Algorithm::IdaStarWithTable(1 << 16),
    Algorithm::Anytime,
    Algorithm::Auto,
];

#[test]
fn a_rule_saves_work_and_keeps_every_claim_true() {
    let (mut work, mut unsolvable) = ([(0, 0); USERS.len()], 0);
    for (trip, least) in trips(160) {
        let (h, plain) = (trip.estimate(), trip.without_rule());
        unsolvable += u32::from(least.is_none());
        for (algorithm, work) in USERS.into_iter().zip(&mut work) {
            let outcome = algorithm.start(&trip, [START], &h).run(&Limits::none()).unwrap();
            assert!(least.is_none_or(|least| outcome.lower_bound <= least), "{algorithm}");
            let replayed = outcome.solution.as_ref().map(|path| trip.replay(&path.states));
            assert_eq!((replayed, replayed.is_some()), (outcome.cost(), least.is_some()));
            match (algorithm, least) {
                (_, None) => assert_eq!(outcome.status, Status::Exhausted, "{algorithm}"),
                (Algorithm::Beam(_), _) => {}
                (Algorithm::WeightedAStar(_), Some(least)) => assert!(replayed <= Some(2 * least)),
                _ => assert!(outcome.is_optimal() && replayed == least, "{algorithm}"),
            }
            let without = algorithm.start(&plain, [START], &h).run(&Limits::none()).unwrap();
            *work = (work.0 + outcome.stats.expanded, work.1 + without.stats.expanded);
        }
    }
    assert!((10..150).contains(&unsolvable), "{unsolvable}");
    assert!(work.iter().all(|(with, without)| with < without), "{work:?}");
}

#[test]
fn a_rule_holds_across_pauses_and_within_limits_on_cost_and_memory() {
    for (trip, least) in trips(120) {
        let h = trip.estimate();
        for algorithm in [Algorithm::AStar, Algorithm::Anytime, Algorithm::Auto] {
            let (mut search, mut memory) = (algorithm.start(&trip, [START], &h), 2000);
            let outcome = loop {
                let mut limits = Limits::none().nodes(3);
                // Short of memory, `auto` would try every path of a long trip.
                if algorithm == Algorithm::AStar
                    || algorithm == Algorithm::Auto && trip.roads.len() < 7
                {
                    limits = limits.memory(memory);
                }
                let outcome = search.run(&limits).unwrap();
                assert!(least.is_none_or(|least| outcome.lower_bound <= least));
                match outcome.status {
                    Status::Stopped(StopReason::Nodes) => {}
                    Status::Stopped(StopReason::Memory) => memory += 1000,
                    _ => break outcome,
                }
            };
            assert_eq!((outcome.cost(), outcome.is_optimal()), (least, least.is_some()));

            let Some(least @ 1..) = least else { continue };
            let within = |most| algorithm.start(&trip, [START], &h).run(&Limits::none().cost(most));
            assert_eq!(within(least).unwrap().cost(), Some(least));
            assert_eq!(within(least - 1).unwrap().status, Status::Stopped(StopReason::Cost));
        }
    }
}

/// Closures are not replayed, so a path's cost must survive that a reopened node is dropped.
#[test]
fn a_query_takes_a_rule_and_its_paths_cost_what_it_says() {
    for (trip, least) in trips(1500) {
        let h = trip.estimate();
        for (algorithm, factor) in [(Algorithm::AStar, 1), (Algorithm::WeightedAStar(4.0), 4)] {
            let query = Query::weighted(START, |van| trip.steps(van)).goal(|van| trip.is_goal(van));
            let query = query.dominance(|van| van.town, is_no_worse).heuristic(&h);
            let path = query.solve(algorithm).unwrap().solution;
            assert_eq!(path.is_some(), least.is_some());
            if let Some((path, least)) = path.zip(least) {
                assert!((trip.replay(&path.states)..=factor * least).contains(&path.cost));
            }
        }
    }
}

#[test]
fn fewest_moves_lists_and_other_goals_do_without_the_rule() {
    for (trip, _) in trips(120) {
        let plain = trip.without_rule();
        let answers = |trip: &Trip| {
            let query = || Query::in_space(trip, START);
            let moves =
                |path: Option<search_core::PathOf<Trip>>| path.map(|path| path.actions.len());
            let dfid = DepthFirst::dfid(trip).duplicates(TranspositionTable::new(1 << 12));
            (
                moves(query().bfs().unwrap().solution),
                moves(dfid.start(START).run(&Limits::none()).unwrap().solution),
                query().all_cheapest().unwrap().map(|paths| paths.states().len()),
                query().solutions().take(5).map(|path| path.unwrap().cost).collect::<Vec<_>>(),
                query().reachable().count(),
                query().goal(|van| van.time == 9).dijkstra().unwrap().cost(),
            )
        };
        assert_eq!(answers(&trip), answers(&plain));
    }
}

#[test]
fn the_checker_passes_a_true_rule_and_no_rule_that_loses_a_solution() {
    let mut caught = 0;
    for (trip, least) in trips(200) {
        Checker::explore(&trip, [START], 100_000).unwrap().dominance().unwrap();
        Checker::sample(&trip, [START], 60, 1).unwrap().dominance().unwrap();
        let forgets_fuel = from_fn(|van| trip.steps(van), |van| trip.is_goal(van))
            .with_dominance(|van| van.town, |a, b| a.time <= b.time);
        match Checker::explore(&forgets_fuel, [START], 100_000).unwrap().dominance() {
            Ok(()) => {
                assert_eq!(search_core::dijkstra(&forgets_fuel, START).unwrap().cost(), least);
            }
            Err(found) => caught += u32::from(found.flaw == Flaw::WrongDominance),
        }
    }
    assert!(caught > 20, "{caught}");

    // An early state drops the free wait that it needs itself.
    let waiting = from_fn(|&time: &u32| (time < 3).then_some((time + 1, 0u32)), |&time| time == 3);
    let waiting = waiting.with_dominance(|_| (), |a, b| a <= b);
    let found = Checker::explore(&waiting, [0], 10).unwrap().dominance().unwrap_err();
    assert!(found.detail.contains("needs 3 actions, and not 2"), "{found}");
}

/// A round of `count` places in which one road in three is closed. The goal has visited them all.
fn round(
    count: u32,
    seed: u64,
) -> (
    impl SearchSpace<State = (u64, u32), Action: Send + Sync, Cost = u32> + Sync,
    impl Fn(&(u64, u32)) -> u32 + Copy + Sync,
) {
    let mut random = Rng::with_seed(seed);
    let tolls: Vec<_> =
        (0..count * count).map(|_| (random.u8(..3) > 0).then(|| random.u32(10..100))).collect();
    let onward = move |&(seen, at): &(u64, u32)| {
        let open = (1..count).filter(|to| seen >> to & 1 == 0);
        open.filter_map(|to| Some(((seen | 1 << to, to), tolls[(at * count + to) as usize]?)))
            .collect::<Vec<_>>()
    };
    let left = move |&(seen, _): &(u64, u32)| 10 * (count - 1 - seen.count_ones());
    (from_fn(onward, move |state| left(state) == 0), left)
}

#[test]
fn in_layers_there_is_a_solution_at_once_and_then_a_better_one_and_a_bound() {
    let (space, left) = round(40, 1);
    for algorithm in [Algorithm::Anytime, Algorithm::Auto] {
        let mut search = algorithm.start(&space, [(0, 0)], &left);
        let first = search.run(&Limits::none().nodes(1500)).unwrap();
        let later = search.run(&Limits::none().nodes(30_000)).unwrap();
        assert!(later.cost().unwrap() < first.cost().unwrap(), "{algorithm}");
        assert!(left(&(0, 0)) <= first.lower_bound && first.lower_bound < later.lower_bound);
    }
}

#[test]
fn beams_that_drop_nothing_prove_sooner_than_the_astar_beside_them() {
    for seed in 0..4 {
        let (space, _) = round(13, seed);
        let exact = search_core::dijkstra(&space, (0, 0)).unwrap();
        let outcome = Query::in_space(&space, (0, 0)).guided_by(Zero).anytime().unwrap();
        assert_eq!(
            (outcome.status, outcome.cost()),
            (Status::Solved(Guarantee::Cheapest), exact.cost())
        );
        // A* has one expansion in five.
        assert!(outcome.stats.expanded < 4 * exact.stats.expanded);
    }
}

/// Doubling would overflow far beyond the goal.
#[test]
fn auto_does_not_stray_where_no_heuristic_leads() {
    let tree = Query::unweighted(1u32, |&n| [n, n + 1].map(|m| m.checked_add(n).unwrap()));
    assert_eq!(tree.goal(|&n| n == 20_000).auto().unwrap().cost(), Some(14));
}

#[cfg(feature = "parallel")]
#[test]
fn threads_use_the_rule_and_share_the_beams() {
    use std::collections::HashSet;
    use std::sync::Mutex;

    for (seed, width) in [(1, 150), (2, 300), (3, 200)] {
        let mut trip = Trip::random(20 * width, Some(width), &mut Rng::with_seed(seed));
        trip.closes.iter_mut().for_each(|closes| *closes += 15);
        trip.roads.iter_mut().flatten().for_each(|road| road.toll += 20);
        let exact = search_core::dijkstra(&trip, START).unwrap();
        let threads = Mutex::new(HashSet::new());
        let steps = |van: &Van| {
            threads.lock().unwrap().insert(std::thread::current().id());
            trip.steps(van)
        };
        let is_goal = |van: &Van| trip.is_goal(van);
        let query = || {
            Query::weighted(START, steps)
                .goal(is_goal)
                .dominance(|van| van.town, is_no_worse)
                .threads(3)
        };
        let runs: [&dyn Fn() -> _; 3] =
            [&|| query().astar(), &|| query().anytime(), &|| query().auto()];
        for (number, run) in runs.into_iter().enumerate() {
            let outcome = run().unwrap();
            assert_eq!((outcome.cost(), outcome.is_optimal()), (exact.cost(), true));
            assert_eq!(Some(trip.replay(&outcome.solution.unwrap().states)), exact.cost());
            assert!(number > 0 || outcome.stats.expanded < 2 * exact.stats.expanded);
            assert!(std::mem::take(&mut *threads.lock().unwrap()).len() > 1, "{seed} {number}");
        }
        let stopped =
            query().within(&Limits::none().nodes(20_001).memory(4 << 20)).anytime().unwrap();
        assert!(stopped.stats.expanded <= 20_001 && stopped.stats.peak_bytes <= 4 << 20);
        assert!(Some(stopped.lower_bound) <= exact.cost());
    }
}
