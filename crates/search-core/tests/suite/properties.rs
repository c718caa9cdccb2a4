//! Every configuration on seeded random graphs, against the reference.

use crate::configurations::{Configuration, Promise, configurations};
use crate::graph::{Graph, random_graph};
use search_core::{Cost, Guarantee, Limits, Outcome, Stats, Status, StopReason};

/// Whatever an outcome claims must be true.
fn assert_honest<C: Cost>(
    graph: &Graph<C>,
    outcome: &Outcome<usize, usize, C>,
    context: &dyn Fn() -> String,
) {
    let (cheapest, shortest) = (graph.optimum(Cost::to_f64), graph.optimum(|_| 1.0));
    let cost = outcome.cost().map(Cost::to_f64);
    let is_true = match outcome.status {
        Status::Solved(Guarantee::Cheapest) => cost == Some(cheapest) && outcome.is_optimal(),
        Status::Solved(Guarantee::FewestMoves) => {
            outcome.solution.as_ref().map(|path| path.actions.len() as f64) == Some(shortest)
        }
        Status::Solved(Guarantee::WithinFactor(factor)) => {
            cost.is_some_and(|cost| cost <= factor * cheapest)
        }
        Status::Solved(_) => cost.is_some(),
        Status::Exhausted => cheapest.is_infinite() && cost.is_none(),
        Status::Stopped(_) => true,
    };
    let is_legal = outcome.solution.iter().all(|path| graph.is_solution(path));
    let is_bound = outcome.lower_bound.to_f64() <= cheapest;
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

fn agrees_with_the_reference<C: Cost>(seeds: std::ops::Range<u64>, cost: fn(u32) -> C) {
    let (mut solved, mut exhausted) = (0, 0);
    for seed in seeds {
        let mut random = fastrand::Rng::with_seed(seed);
        let graph = random_graph(&mut random, cost);
        let mut reversed = graph.reversed();
        let unit = cost(1).to_f64();
        let estimate = |exact: f64| Some(cost(random.u32(..=exact.min(99.0) as u32)));
        reversed.estimates =
            reversed.reference(|cost| cost.to_f64() / unit).into_iter().map(estimate).collect();
        for Configuration { name, promise, always_ends, mut search } in
            configurations(&graph, &reversed)
        {
            let context = || format!("{name}, seed {seed}: {graph:?}");
            let limits = Limits::none().nodes(if always_ends { 1_000_000 } else { 200 });
            let outcome = search.run(&limits).unwrap();
            assert_honest(&graph, &outcome, &context);
            let may_go_on = !always_ends && outcome.status == Status::Stopped(StopReason::Nodes);
            assert!(may_go_on || keeps(promise, outcome.status), "{outcome:?}\n{}", context());
            solved += u32::from(outcome.solution.is_some());
            exhausted += u32::from(outcome.status == Status::Exhausted);
        }
    }
    assert!(solved > 1000 && exhausted > 1000, "the graphs are one-sided");
}

#[test]
fn whole_costs_agree_with_the_reference() {
    agrees_with_the_reference(0..1500, |cost| cost);
}

#[test]
fn widely_spread_costs_agree_with_the_reference() {
    agrees_with_the_reference(2000..2300, |cost| cost * 3001);
}

#[test]
fn floating_point_costs_agree_with_the_reference() {
    agrees_with_the_reference(3000..3500, |cost| f64::from(cost) * 0.375);
}

/// Runs each configuration once through, and once in pieces under `limits_for(piece)`.
fn assert_pauses_change_nothing(limits_for: fn(usize) -> Limits) {
    let counts = |stats: Stats| (stats.generated, stats.expanded, stats.stored, stats.iterations);
    let mut pauses = 0;
    for seed in 0..200 {
        let graph = random_graph(&mut fastrand::Rng::with_seed(seed), |cost| cost);
        let reversed = graph.reversed();
        let twins =
            configurations(&graph, &reversed).into_iter().zip(configurations(&graph, &reversed));
        for (mut whole, mut paused) in twins.filter(|(whole, _)| whole.always_ends) {
            let context = || format!("{}, seed {seed}: {graph:?}", whole.name);
            let expected = whole.search.run(&Limits::none()).unwrap();
            let mut outcomes =
                (0..100_000).map(|piece| paused.search.run(&limits_for(piece)).unwrap());
            let is_pause =
                |status| matches!(status, Status::Stopped(StopReason::Nodes | StopReason::Memory));
            let last = outcomes.find(|outcome| {
                assert_honest(&graph, outcome, &context);
                pauses += 1;
                !is_pause(outcome.status)
            });
            let last = last.unwrap_or_else(|| panic!("no progress: {}", context()));

            // A portfolio may see at a pause that it is done, and drops members when short of
            // memory. A table then stays smaller, and threads race.
            let is_named = |word| whole.name.contains(word);
            let is_short = is_named("table") && limits_for(0).max_memory().is_some();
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
    assert!(pauses > 20_000);
}

#[test]
fn stepping_changes_nothing() {
    assert_pauses_change_nothing(|_| Limits::none().nodes(1));
}

#[test]
fn running_out_of_memory_and_resuming_changes_nothing() {
    assert_pauses_change_nothing(|piece| Limits::none().memory(piece * (16 + piece * piece / 8)));
}
