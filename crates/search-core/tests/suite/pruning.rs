//! Move pruning changes no distance, and its condition is checked.

use crate::graph::seeded_graph;
use crate::shuffles::{Pieces, SOLVED, Shuffles};
use search_core::check::{Checker, Flaw};
use search_core::duplicates::{
    Branch, BranchAndStack, DuplicatePolicy, TranspositionTable, UndoOnly,
};
use search_core::heuristic::{ByRef, Zero};
use search_core::{DepthFirst, Error, Limits, MovePruning, Search, SearchSpace, Status, from_fn};

/// The costs that IDA* and DFBnB find, and the moves that DFID does.
fn distances(
    (space, pruning): (&Shuffles, &MovePruning),
    starts: [Pieces; 2],
    duplicates: &(impl DuplicatePolicy<Shuffles> + Clone),
) -> [u32; 3] {
    let all =
        [DepthFirst::idastar(space, Zero), DepthFirst::dfbnb(space, Zero), DepthFirst::dfid(space)];
    let [idastar, dfbnb, dfid] = all.map(|search| {
        let search = search.pruning(pruning).duplicates(duplicates.clone());
        search.starts(starts).run(&Limits::none()).unwrap().solution.unwrap()
    });
    [idastar.cost, dfbnb.cost, dfid.actions.len() as u32]
}

#[test]
fn learned_pruning_changes_no_distance_under_any_duplicate_policy() {
    let mut rules = 0;
    for seed in 0..60 {
        let space = Shuffles::seeded(seed);
        let pruning =
            MovePruning::learn(&space, [SOLVED], [10, 50, 1000][seed as usize % 3]).unwrap();
        rules += pruning.rules().count();
        let (costs, lengths) = (space.reference(|cost| cost), space.reference(|_| 1));
        let has_free_moves = space.moves.iter().any(|&(_, cost)| cost == 0);
        for first in (0..costs.len()).step_by(7).filter(|&index| lengths[index].1 <= 5) {
            let both = [first, if first % 2 == 0 { first } else { first / 2 }];
            let least = |all: &[(Pieces, u32)]| all[both[0]].1.min(all[both[1]].1);
            let (starts, puzzle) = (both.map(|index| costs[index].0), (&space, &pruning));
            let found = [
                Some(distances(puzzle, starts, &Branch::default())),
                (!has_free_moves).then(|| distances(puzzle, starts, &UndoOnly)),
                (!has_free_moves).then(|| distances(puzzle, starts, &BranchAndStack::default())),
                Some(distances(puzzle, starts, &TranspositionTable::new(500))),
            ];
            for found in found.into_iter().flatten() {
                assert_eq!(found, [least(&costs), least(&costs), least(&lengths)], "seed {seed}");
            }
        }
    }
    assert!(rules > 400, "{rules} rules");
}

#[test]
fn rules_learned_from_one_state_of_a_permutation_puzzle_hold_in_all() {
    for seed in 0..30 {
        let space = Shuffles::seeded(seed);
        let pruning = MovePruning::learn(&space, [SOLVED], 100).unwrap();
        Checker::explore(&space, [SOLVED], 120).unwrap().pruning(&pruning).unwrap();
    }
}

#[test]
fn rules_that_pass_the_checker_change_no_distance_in_any_graph() {
    let (mut sound, mut unsound) = (0, 0);
    for seed in 0..600 {
        let graph = seeded_graph(seed);
        let checker = Checker::explore(&graph, 0..graph.nodes(), 20).unwrap();
        let from_all = MovePruning::learn(&graph, 0..graph.nodes(), 200).unwrap();
        checker.pruning(&from_all).unwrap();
        let guessed = MovePruning::declare(3, |a, b| seed >> (3 * a + b) & 1 == 1);
        let is_sound = checker.pruning(&guessed).is_ok();
        *(if is_sound { &mut sound } else { &mut unsound }) += 1;
        for pruning in [Some(&from_all), is_sound.then_some(&guessed)].into_iter().flatten() {
            let search = DepthFirst::idastar(&graph, ByRef(&graph)).pruning(pruning);
            let outcome = search.starts(graph.starts.clone()).run(&Limits::none()).unwrap();
            let best = graph.optimum(f64::from);
            assert_eq!(outcome.cost(), best.is_finite().then_some(best as u32), "seed {seed}");
            assert_eq!(outcome.status == Status::Exhausted, best.is_infinite());
        }
    }
    assert!(sound > 100 && unsound > 100, "{sound} and {unsound}");
}

fn plane(is_wall: fn(i32, i32) -> bool) -> impl SearchSpace<State = (i32, i32), Cost = f64> {
    let step = move |(x, y)| ((x, y), if is_wall(x, y) { f64::INFINITY } else { 0.1 });
    from_fn(move |&(x, y): &(i32, i32)| [(x + 1, y), (x, y + 1)].map(step), |&at| at == (6, 6))
}

#[test]
fn pruning_is_used_only_where_the_duplicate_policy_allows_it() {
    let (space, none) = (plane(|_, _| false), Limits::none());
    let declared = MovePruning::declare(2, |previous, next| previous > next);
    let expanded = |pruning| {
        let search = || DepthFirst::idastar(&space, Zero).pruning(pruning);
        let plain = search().start((0, 0)).run(&none).unwrap();
        let table = search().duplicates(TranspositionTable::new(9)).start((0, 0)).run(&none);
        (plain.stats.expanded, table.unwrap().stats.expanded)
    };
    let nothing = MovePruning::default();
    let (pruned, whole) = (expanded(&declared), expanded(&nothing));
    assert!(pruned.0 * 10 < whole.0, "{pruned:?} and {whole:?}");
    assert_eq!(pruned.1, whole.1);
}

#[test]
fn a_rule_that_fails_away_from_the_samples_is_refused() {
    let walled = plane(|x, y| x + y > 8 && (x + 2 * y) % 5 == 0);
    assert!(matches!(MovePruning::learn(&walled, [(0, 0)], 20), Err(Error::Unsound(_))));

    let pruning = MovePruning::learn(&plane(|_, _| false), [(0, 0)], 20).unwrap();
    let found =
        Checker::sample(&walled, [(0, 0)], 500, 1).unwrap().pruning(&pruning).err().unwrap();
    assert_eq!(found.flaw, Flaw::WrongPruning);
    assert!(found.detail.contains("[1, 0]"), "{}", found.detail);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_prune_what_one_does_through_pauses_and_a_tight_memory_limit() {
    let steps =
        |&[a, b, c]: &[u8; 3]| [[a + 1, b, c], [a, b + 1, c], [a, b, c + 1]].map(|to| (to, 1u32));
    let space = from_fn(steps, |_| false);
    let pruning = MovePruning::learn(&space, [[0; 3]], 100).unwrap();
    let search = || DepthFirst::idastar(&space, Zero).pruning(&pruning);
    let alone = search().start([0; 3]).run(&Limits::none().cost(25)).unwrap();
    // Each pass expands every state within its bound once.
    assert_eq!(alone.stats.expanded, 26 * 27 * 28 * 29 / 24);
    let mut shared = search().threads(3).starts_in_parallel([[0; 3]]);
    let mut limits = (1..).map(|round| Limits::none().cost(25).nodes(997).memory(round * 1500));
    let last =
        limits.find_map(|limits| shared.run(&limits).ok().filter(|run| run.status == alone.status));
    assert_eq!(last.unwrap().stats.expanded, alone.stats.expanded);
}

#[cfg(feature = "parallel")]
#[test]
fn the_parts_of_a_pass_together_miss_no_solution_and_share_out_the_work() {
    use search_core::depth_first::Part;
    let mut divided = 0;
    for seed in 0..25 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Five counters, which the moves raise in any order, and so meet often.
        let costs: [u32; 5] = std::array::from_fn(|_| random.u32(2..=3));
        let goal: [u8; 5] =
            std::array::from_fn(|_| random.u8(..=if seed % 5 == 0 { 1 } else { 6 }));
        let raise = |mut counters: [u8; 5], index: usize| {
            counters[index] += 1;
            (counters, costs[index])
        };
        let space = from_fn(
            |&all: &[u8; 5]| (0..5).map(move |index| raise(all, index)),
            |all| *all == goal,
        );
        let left = |all: &[u8; 5]| -> u32 {
            (0..5).map(|index| u32::from(goal[index].saturating_sub(all[index])) * 2).sum()
        };
        let best: u32 = (0..5).map(|index| u32::from(goal[index]) * costs[index]).sum();
        let (pruning, count) =
            (MovePruning::learn(&space, [[0; 5]], 50).unwrap(), random.usize(2..=3));
        let parts: Vec<_> =
            (0..count).map(|index| Part::new(&space, &[0; 5], (index, count))).collect();
        let within = |most: u32| {
            let search = |part| {
                let idastar = DepthFirst::idastar(&space, left).pruning(&pruning).threads(1);
                let limits = Limits::none().cost(most);
                if seed % 2 == 0 {
                    idastar.part_in_parallel(vec![[0; 5]], Some(part)).run(&limits)
                } else {
                    idastar
                        .probing()
                        .pipelined()
                        .part_in_parallel(vec![[0; 5]], Some(part))
                        .run(&limits)
                }
            };
            parts.iter().map(|part| search(part).unwrap()).collect::<Vec<_>>()
        };
        let finders = within(best).iter().filter(|outcome| outcome.cost() == Some(best)).count();
        assert!(finders >= 1, "seed {seed}");
        divided += u32::from(finders == 1);
        if let Some(less) = best.checked_sub(1) {
            assert_eq!(within(less).iter().map(|outcome| outcome.lower_bound).min(), Some(best));
        }
    }
    assert!(divided > 5, "{divided}");
}
