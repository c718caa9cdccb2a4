//! The hierarchy's pruning rules, without the searches that `auto` runs beside it.

use super::random_puzzle;
use crate::auto::from_both_ends;
use crate::heuristics::Matching;
use crate::parts::Parts;
use crate::{Balls, Puzzle};
use search_core::check::Checker;
use search_core::hierarchy::{Hierarchical, Hierarchy};
use search_core::{Limits, Search, Status, StopReason, astar};
use std::collections::HashMap;

fn search(puzzle: &Puzzle, table_bytes: usize, both_ways: bool) -> Option<impl Search<Puzzle>> {
    let forward = Hierarchical::new(puzzle, puzzle.start(), Parts::new(puzzle, table_bytes)?);
    let backward = Parts::new(&puzzle.reversed(), table_bytes)?;
    Some(if both_ways { forward.or_backwards(puzzle.goal(), backward) } else { forward })
}

#[test]
fn it_finds_the_cost_that_plain_astar_does() {
    let (mut random, mut with_detours) = (fastrand::Rng::with_seed(3), 0);
    for round in 0..3000 {
        let puzzle = random_puzzle(&mut random, if round % 10 == 0 { 1_000_000 } else { 30_000 });
        let Some(cheapest) = astar(&puzzle, puzzle.start(), Matching::new(&puzzle)).unwrap().cost()
        else {
            continue;
        };
        let table_bytes = if round % 5 == 0 { 0 } else { 1 << 24 };
        let Some(mut search) = search(&puzzle, table_bytes, random.bool()) else { continue };
        let outcome = search.run(&Limits::none().nodes(300_000)).unwrap();
        let is_right = outcome.is_optimal() && outcome.cost() == Some(cheapest);
        assert!(
            is_right || outcome.solution.is_none() && outcome.lower_bound <= cheapest,
            "{puzzle:?}"
        );
        with_detours += u32::from(is_right && outcome.stats.iterations > 1);
    }
    assert!(with_detours > 400, "{with_detours}");
}

#[test]
fn searches_that_cooperate_find_that_cost_with_less_work_each() {
    let (mut random, mut alone, mut together) = (fastrand::Rng::with_seed(6), 0, 0);
    for _ in 0..400 {
        let puzzle = random_puzzle(&mut random, 1_000_000);
        let Some(mut single) = search(&puzzle, 1 << 24, true) else { continue };
        let whole = single.run(&Limits::none().nodes(100_000)).unwrap();
        if !whole.is_optimal() {
            continue;
        }
        let parts = |puzzle: &Puzzle| Parts::new(puzzle, 1 << 24).unwrap();
        let mut searches = [(); 3].map(|()| {
            Hierarchical::new(&puzzle, puzzle.start(), parts(&puzzle))
                .or_backwards(puzzle.goal(), parts(&puzzle.reversed()))
        });
        Hierarchical::cooperate(&mut searches);
        let turn = |_| searches[random.usize(..3)].run(&Limits::none().nodes(100)).unwrap();
        let first = (0..10_000).map(turn).find(|outcome| outcome.solution.is_some()).unwrap();
        assert_eq!((first.cost(), first.is_optimal()), (whole.cost(), true), "{puzzle:?}");
        if whole.stats.expanded > 5000 {
            (alone, together) = (alone + whole.stats.expanded, together + first.stats.expanded);
        }
    }
    assert!(together < alone * 3 / 4, "{together} against {alone}");
}

#[test]
fn pausing_and_forgetting_change_no_answer() {
    let (mut random, mut forgetful) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..500 {
        let puzzle = random_puzzle(&mut random, 100_000);
        let fresh = || search(&puzzle, 1 << 24, true);
        let Some(whole) =
            fresh().map(|mut search| search.run(&Limits::none().nodes(50_000)).unwrap())
        else {
            continue;
        };
        if !whole.is_optimal() {
            continue;
        }
        let mut stepped = fresh().unwrap();
        let last = (0..=50_000)
            .map(|_| stepped.step().unwrap())
            .find(|outcome| outcome.solution.is_some())
            .unwrap();
        assert_eq!(
            (last.solution, last.stats.generated),
            (whole.solution.clone(), whole.stats.generated)
        );

        let too_little = whole.stats.peak_bytes * 3 / 4;
        let cramped =
            fresh().unwrap().run(&Limits::none().memory(too_little).nodes(1_000_000)).unwrap();
        assert!(cramped.cost() == whole.cost() || matches!(cramped.status, Status::Stopped(_)));
        forgetful +=
            u32::from(cramped.is_optimal() && cramped.stats.generated > whole.stats.generated);
    }
    assert!(forgetful > 20, "{forgetful}");
}

#[test]
fn from_every_board_a_stubborn_set_keeps_a_cheapest_first_move() {
    let (mut random, mut checked) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..150 {
        let puzzle = random_puzzle(&mut random, 8000);
        let Some(mut parts) = Parts::new(&puzzle, 1 << 24) else { continue };
        let checker = Checker::explore(&puzzle, [puzzle.goal()], 8000).unwrap();
        let excess = |(balls, exact): (&Balls, Option<u32>)| {
            (*balls, (exact.unwrap() - parts.estimate(balls).unwrap()) / parts.unit())
        };
        let excesses: HashMap<Balls, u32> = checker.exact_costs().map(excess).collect();
        for (balls, &excess) in excesses.iter().filter(|(balls, _)| **balls != puzzle.goal()) {
            let steps = parts.steps(balls, excess, &[], 0);
            let is_cheapest = |step| {
                let mut child = *balls;
                parts.take(&mut child, step) + excesses[&child] == excess
            };
            assert!(
                (0..128).filter(|step| steps >> step & 1 == 1).any(is_cheapest),
                "{balls:?} in {puzzle:?}"
            );
            assert!(excess == 0 || parts.next_slack(excess - 1) == excess);
            checked += 1;
        }
    }
    assert!(checked > 50_000);
}

/// Small boards never get hard enough for a search to turn to the triples by itself.
#[test]
fn the_triples_find_that_cost_too() {
    let (mut random, mut with_detours) = (fastrand::Rng::with_seed(6), 0);
    for _ in 0..3000 {
        let puzzle = random_puzzle(&mut random, 100_000);
        let Some(parts) = Parts::new(&puzzle, 1 << 24).filter(|parts| parts.variant_count() > 1)
        else {
            continue;
        };
        let Some(cheapest) = astar(&puzzle, puzzle.start(), Matching::new(&puzzle)).unwrap().cost()
        else {
            continue;
        };
        let mut search =
            Hierarchical::new(&puzzle, puzzle.start(), parts.with_only_triple(random.usize(..4)));
        let outcome = search.run(&Limits::none().nodes(100_000)).unwrap();
        assert!(
            outcome.lower_bound <= cheapest && outcome.cost().is_none_or(|cost| cost == cheapest),
            "{puzzle:?}"
        );
        with_detours += u32::from(outcome.is_optimal() && outcome.stats.iterations > 1);
    }
    assert!(with_detours > 100, "{with_detours}");
}

#[test]
fn with_balls_that_move_for_nothing_the_bound_holds_and_is_mostly_exact() {
    let (mut random, mut boards, mut exact, mut beyond_the_others) =
        (fastrand::Rng::with_seed(9), 0, 0, 0);
    for _ in 0..2500 {
        let mut puzzle = random_puzzle(&mut random, 20_000);
        for _ in 0..random.usize(1..3) {
            puzzle.costs[random.usize(..4)] = 0;
        }
        let cost =
            |puzzle: &Puzzle| astar(puzzle, puzzle.start, Matching::new(puzzle)).unwrap().cost();
        let ends =
            Parts::with_root(&puzzle, 1 << 24).zip(Parts::with_root(&puzzle.reversed(), 1 << 24));
        let Some((((forward, start), (backward, goal)), cheapest)) = ends.zip(cost(&puzzle)) else {
            continue;
        };
        if !forward.is_relaxed() {
            continue;
        }
        let limits = Limits::none().nodes(100_000);
        let outcomes = [
            Hierarchical::new(&puzzle, start, forward).run(&limits).unwrap(),
            Hierarchical::new(&puzzle.reversed(), goal, backward).run(&limits).unwrap(),
        ];
        let [ahead, behind] = outcomes.each_ref().map(|outcome| outcome.lower_bound);
        assert!(ahead.max(behind) <= cheapest, "{puzzle:?}");
        if outcomes.iter().all(|outcome| outcome.status == Status::Stopped(StopReason::Incomplete))
        {
            assert_eq!(ahead, behind, "{puzzle:?}");
        }
        for index in (0..4).filter(|&index| puzzle.costs[index] == 0) {
            (puzzle.start.0[index], puzzle.goal.0[index]) = (0, 0);
        }
        boards += 1;
        exact += u32::from(ahead == cheapest);
        beyond_the_others += u32::from(Some(ahead) > cost(&puzzle));
    }
    assert!(
        exact * 3 > boards * 2 && beyond_the_others > 10,
        "{boards} {exact} {beyond_the_others}"
    );
}

#[test]
fn the_search_from_both_ends_finds_that_cost_too() {
    let (mut random, mut solved) = (fastrand::Rng::with_seed(10), 0);
    for round in 0..600 {
        let puzzle = random_puzzle(&mut random, if round % 10 == 0 { 300_000 } else { 5000 });
        if puzzle.grid.has_odd_cycle() {
            continue;
        }
        let cheapest = astar(&puzzle, puzzle.start, Matching::new(&puzzle)).unwrap().cost();
        let outcome = from_both_ends(&puzzle).run(&Limits::none()).unwrap();
        assert_eq!(
            (outcome.cost(), outcome.is_optimal()),
            (cheapest, cheapest.is_some()),
            "{puzzle:?}"
        );
        solved += u32::from(outcome.is_optimal());
    }
    assert!(solved > 200);
}
