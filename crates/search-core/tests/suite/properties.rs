//! Every configuration on seeded random graphs, against the reference.

use crate::configurations::{Configuration, Promise, algorithms, configurations};
use crate::graph::{Graph, is_close, random_graph, seeded_graph};
use fastrand::Rng;
use search_core::cost::Coded;
use search_core::{Cost, Error, Guarantee, Limits, Outcome, Stats, Status, StopReason};
use std::ops::Range;
use std::time::Duration;

/// Whatever an outcome claims must be true.
pub fn assert_honest<C: Cost>(
    graph: &Graph<C>,
    outcome: &Outcome<usize, usize, C>,
    context: &dyn Fn() -> String,
) {
    let (cheapest, shortest) = (graph.optimum(Cost::to_f64), graph.optimum(|_| 1.0));
    let cost = outcome.cost().map(Cost::to_f64);
    let is_at_most = |a: f64, b: f64| a <= b || is_close::<C>(a, b);
    let is_true = match outcome.status {
        Status::Solved(Guarantee::Cheapest) => outcome.is_optimal(),
        Status::Solved(Guarantee::FewestMoves) => {
            outcome.solution.as_ref().map(|path| path.actions.len() as f64) == Some(shortest)
        }
        Status::Solved(Guarantee::WithinFactor(factor)) => {
            cost.is_some_and(|cost| is_at_most(cost, factor * cheapest))
        }
        Status::Solved(_) => cost.is_some(),
        Status::Exhausted => cheapest.is_infinite() && cost.is_none(),
        Status::Stopped(_) => true,
    };
    let is_legal = outcome.solution.iter().all(|path| graph.is_solution(path));
    let is_bound = is_at_most(outcome.lower_bound.to_f64(), cheapest);
    assert!(is_true && is_legal && is_bound, "{outcome:?}\n{}", context());
}

fn keeps(promise: Promise, status: Status) -> bool {
    match (promise, status) {
        (_, Status::Exhausted)
        | (Promise::Cheapest | Promise::Factor(_), Status::Solved(Guarantee::Cheapest))
        | (Promise::FewestMoves, Status::Solved(Guarantee::FewestMoves))
        | (Promise::SomeSolution | Promise::Nothing, Status::Solved(_))
        | (Promise::Nothing, Status::Stopped(StopReason::Incomplete)) => true,
        (Promise::Factor(promised), Status::Solved(Guarantee::WithinFactor(factor))) => {
            factor <= promised
        }
        _ => false,
    }
}

type Table<C> = for<'a> fn(&'a Graph<C>, &'a Graph<C>) -> Vec<Configuration<'a, C>>;

/// A random graph and its reverse. `cost` scales a whole number, and `spoil` may make an edge dearer.
fn graphs<C: Cost>(seed: u64, cost: fn(u32) -> C, spoil: fn(C, &mut Rng) -> C) -> [Graph<C>; 2] {
    let mut random = Rng::with_seed(seed);
    let whole = random_graph(&mut random);
    let mut reversed = whole.reversed().with_random_estimates(&mut random).map(cost);
    let mut graph = whole.map(cost);
    for (edge, twin) in graph.edges.iter_mut().zip(&mut reversed.edges) {
        edge.2 = spoil(edge.2, &mut random);
        twin.2 = edge.2;
    }
    [graph, reversed]
}

fn agrees_with_the_reference<C: Cost>(
    table: Table<C>,
    seeds: Range<u64>,
    cost: fn(u32) -> C,
    spoil: fn(C, &mut Rng) -> C,
) {
    let (mut solved, mut exhausted) = (0, 0);
    for seed in seeds {
        let [graph, reversed] = graphs(seed, cost, spoil);
        for Configuration { name, promise, always_ends, mut search } in table(&graph, &reversed) {
            let context = || format!("{name}, seed {seed}: {graph:?}");
            let limits = Limits::none().nodes(if always_ends { 1_000_000 } else { 200 });
            let outcome =
                search.run(&limits).unwrap_or_else(|error| panic!("{error}: {}", context()));
            assert_honest(&graph, &outcome, &context);
            let may_go_on = !always_ends && outcome.status == Status::Stopped(StopReason::Nodes);
            assert!(may_go_on || keeps(promise, outcome.status), "{outcome:?}\n{}", context());
            solved += u32::from(outcome.solution.is_some());
            exhausted += u32::from(outcome.status == Status::Exhausted);
        }
    }
    assert!(solved > 1000 && exhausted > 1000, "the graphs are one-sided");
}

fn unspoilt<C>(cost: C, _: &mut Rng) -> C {
    cost
}

#[test]
fn whole_costs_agree_with_the_reference() {
    agrees_with_the_reference(configurations, 0..1200, |cost| cost, unspoilt);
}

#[test]
fn widely_spread_costs_agree_with_the_reference() {
    agrees_with_the_reference(configurations, 2000..2300, |cost| cost * 3001, unspoilt);
}

#[test]
fn floats_that_round_and_walls_agree_with_the_reference() {
    let wall = |cost, random: &mut Rng| if random.u8(..8) == 0 { f64::INFINITY } else { cost };
    agrees_with_the_reference(configurations, 3000..3400, |cost| f64::from(cost) * 0.1, wall);
    agrees_with_the_reference(algorithms, 3400..4000, |cost| f64::from(cost) / 7e9, unspoilt);
    let wall = |cost, random: &mut Rng| if random.u8(..8) == 0 { f32::INFINITY } else { cost };
    agrees_with_the_reference(algorithms, 4000..5000, |cost| cost as f32 * 0.3, wall);
}

#[test]
fn custom_costs_agree_with_the_reference() {
    let millis = |cost: u32| Coded::new(Duration::from_millis(cost.into()));
    agrees_with_the_reference(algorithms, 5000..5500, millis, unspoilt);
    agrees_with_the_reference(algorithms, 5500..6000, |cost| i128::from(cost) << 35, unspoilt);
    let break_ties =
        |pair: Coded<(u32, u8)>, random: &mut Rng| Coded::new((pair.get().0, random.u8(..4)));
    agrees_with_the_reference(algorithms, 6000..6500, |cost| Coded::new((cost, 0)), break_ties);
}

#[test]
fn an_overflow_is_an_error_only_without_an_answer() {
    let (mut answered, mut refused) = (0, 0);
    for seed in 0..400 {
        let dear =
            |cost: u32, random: &mut Rng| if random.bool() { u32::MAX - 40 + cost } else { cost };
        let [graph, reversed] = graphs(seed, |cost| cost, dear);
        let fits = graph.optimum(f64::from) <= u32::MAX.into();
        for mut row in configurations(&graph, &reversed).into_iter().filter(|row| row.always_ends) {
            let context = || format!("{}, seed {seed}: {graph:?}", row.name);
            match row.search.run(&Limits::none()) {
                Ok(outcome) => {
                    assert_honest(&graph, &outcome, &context);
                    let is_owed = fits && row.promise == Promise::Cheapest;
                    assert!(!is_owed || outcome.is_optimal(), "{outcome:?}\n{}", context());
                    answered += 1;
                }
                Err(error) => {
                    assert_eq!(error, Error::CostOverflow, "{}", context());
                    assert!(!fits || row.promise != Promise::Cheapest, "{}", context());
                    refused += 1;
                }
            }
        }
    }
    assert!(answered > 1000 && refused > 1000);
}

#[test]
fn a_limit_on_cost_gives_the_cheapest_within_it_or_a_bound_above_it() {
    let mut bounded = 0;
    for seed in 0..400 {
        let [graph, reversed] = graphs(seed, |cost| cost, unspoilt);
        let cheapest = graph.optimum(f64::from);
        let most = (cheapest.min(20.0) as u32 + 1).saturating_sub(seed as u32 % 4);
        for mut row in configurations(&graph, &reversed).into_iter().filter(|row| row.always_ends) {
            // The limit may also come late.
            let early = row.search.run(&Limits::none().nodes(seed % 3 / 2)).unwrap();
            let outcome = row.search.run(&Limits::none().cost(most)).unwrap();
            let context =
                || format!("{}, seed {seed}, at most {most}: {outcome:?}\n{graph:?}", row.name);
            assert_honest(&graph, &outcome, &context);
            if early.solution.is_some() {
                continue;
            }
            let is_bounded = outcome.status == Status::Stopped(StopReason::Cost);
            assert!(outcome.cost().is_none_or(|cost| cost <= most), "{}", context());
            assert!(!is_bounded || outcome.lower_bound > most, "{}", context());
            if row.promise == Promise::Cheapest {
                let is_refused = is_bounded || outcome.status == Status::Exhausted;
                let is_right =
                    if cheapest <= most.into() { outcome.is_optimal() } else { is_refused };
                assert!(is_right, "{}", context());
            }
            bounded += u32::from(is_bounded);
        }
    }
    assert!(bounded > 1000);
}

#[test]
fn a_heuristic_that_owns_up_to_overestimating_proves_nothing_false() {
    let mut dearer = 0;
    for seed in 0..300 {
        let [mut graph, reversed] = graphs(seed, |cost| cost, unspoilt);
        graph.estimates.iter_mut().flatten().for_each(|h| *h *= 9);
        graph.is_admissible = false;
        for mut row in configurations(&graph, &reversed) {
            let outcome = row.search.run(&Limits::none().nodes(300)).unwrap();
            assert_honest(&graph, &outcome, &|| format!("{}, seed {seed}: {graph:?}", row.name));
            let is_dearer =
                outcome.cost().is_some_and(|cost| f64::from(cost) > graph.optimum(f64::from));
            dearer += u32::from(is_dearer && row.promise == Promise::Cheapest);
        }
    }
    assert!(dearer > 100, "the estimates seldom mislead: {dearer}");
}

/// Runs each configuration once through, and once in pieces under `limits_for(piece)`.
fn assert_pauses_change_nothing(limits_for: fn(usize) -> Limits) {
    let counts = |stats: Stats| (stats.generated, stats.expanded, stats.stored, stats.iterations);
    let (mut pauses, mut searches) = (0, 0);
    for seed in 0..200 {
        let graph = seeded_graph(seed);
        let reversed = graph.reversed();
        let twins =
            configurations(&graph, &reversed).into_iter().zip(configurations(&graph, &reversed));
        for (mut whole, mut paused) in twins.filter(|(whole, _)| whole.always_ends) {
            let context = || format!("{}, seed {seed}: {graph:?}", whole.name);
            searches += 1;
            let expected = whole.search.run(&Limits::none()).unwrap();
            let mut outcomes =
                (0..100_000).map(|piece| paused.search.run(&limits_for(piece)).unwrap());
            let is_pause =
                |status| matches!(status, Status::Stopped(StopReason::Nodes | StopReason::Memory));
            let last = outcomes.find(|outcome| {
                assert_honest(&graph, outcome, &context);
                pauses += u32::from(is_pause(outcome.status));
                !is_pause(outcome.status)
            });
            let last = last.unwrap_or_else(|| panic!("no progress: {}", context()));

            // A portfolio may see at a pause that it is done, and drops members when short of
            // memory. A table then stays smaller, `auto` turns depth-first, and threads race.
            let is_named = |word| whole.name.contains(word);
            let is_short =
                (is_named("table") || is_named("auto")) && limits_for(0).max_memory().is_some();
            if is_short || ["portfolio", "anytime", "parallel"].into_iter().any(is_named) {
                assert_eq!(last.cost().is_some(), expected.cost().is_some());
                continue;
            }
            let (got, wanted) =
                ((last.status, last.solution), (expected.status, expected.solution));
            assert_eq!(
                (got, counts(last.stats)),
                (wanted, counts(expected.stats)),
                "{}",
                context()
            );
        }
    }
    assert!(pauses > searches / 2, "{pauses} pauses in {searches} searches");
}

#[test]
fn stepping_changes_nothing() {
    assert_pauses_change_nothing(|_| Limits::none().nodes(1));
}

#[test]
fn running_out_of_memory_and_resuming_changes_nothing() {
    assert_pauses_change_nothing(|piece| Limits::none().memory(piece * (16 + piece * piece / 8)));
}

/// The small graphs never fill a closed set's first index, or a frontier's first buckets.
#[test]
fn large_grids_agree_with_the_plain_plug_ins_also_when_memory_runs_short() {
    use search_core::{BestFirst, Search, closed::Hashed, from_fn, frontier::BinaryHeap};
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let (spread, most) = ([1, 1, 1000][seed as usize % 3], [1, 9, 100_000][seed as usize / 4]);
        let prices: Vec<u32> =
            (0..200 * 200).map(|_| random.u32(1..=most) * u32::from(random.u8(..6) > 0)).collect();
        let steps = |&(x, y): &(i32, i32)| {
            let around = [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .map(|(dx, dy)| (x / spread + dx, y / spread + dy));
            let inside = around.into_iter().filter(|(x, y)| x.abs() < 100 && y.abs() < 100);
            let priced = inside.map(|(x, y)| {
                ((x * spread, y * spread), prices[((x + 100) * 200 + y + 100) as usize])
            });
            priced.filter(|step| step.1 > 0)
        };
        let grid = from_fn(steps, |&(x, y)| x + y == 190 * spread);
        // Admissible, and inconsistent where it drops to zero.
        let h = |&(x, y): &(i32, i32)| {
            (190 - (x + y) / spread).max(0) as u32 * u32::from(x % 7 != 3 || seed % 2 == 0)
        };
        let summary = |outcome: Outcome<_, _, u32>| {
            (
                outcome.solution,
                outcome.stats.generated,
                outcome.stats.stored,
                outcome.stats.reopened,
            )
        };
        let plain =
            BestFirst::astar(&grid, h).closed(Hashed::default()).frontier(BinaryHeap::default());
        let expected = summary(plain.start((0, 0)).run(&Limits::none()).unwrap());
        assert!(summary(search_core::astar(&grid, (0, 0), h).unwrap()) == expected, "seed {seed}");
        let mut cramped = BestFirst::astar(&grid, h).start((0, 0));
        let mut runs =
            (0..).map(|piece| cramped.run(&Limits::none().memory(piece * piece * 100)).unwrap());
        let last = runs.find(|outcome| outcome.status != Status::Stopped(StopReason::Memory));
        assert!(summary(last.unwrap()) == expected, "seed {seed}");
    }
}
