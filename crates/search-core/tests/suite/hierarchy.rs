//! Hierarchical search on two tokens that move independently, against the reference.

use crate::graph::{Graph, seeded_graph};
use search_core::hierarchy::{Exact, Hierarchical, Hierarchy, Refined};
use search_core::{Limits, Search, SearchSpace, Status, StopReason, astar};

/// Where each token stands; a part has only one.
type Tokens = [Option<usize>; 2];

/// A step moves token `step / 64` along edge `step % 64`.
#[derive(Clone, Copy)]
struct Pair<'g>(&'g Graph<u32>);

impl SearchSpace for Pair<'_> {
    type State = Tokens;
    type Action = u32;
    type Cost = u32;

    fn actions(&self, tokens: &Tokens) -> impl Iterator<Item = u32> {
        let edges_of = |token: usize| tokens[token].iter().flat_map(|node| self.0.actions(node));
        (0..2).flat_map(move |token| edges_of(token).map(move |edge| (64 * token + edge) as u32))
    }

    fn apply(&self, tokens: &mut Tokens, step: u32) -> u32 {
        self.0.apply(tokens[step as usize / 64].as_mut().unwrap(), step as usize % 64)
    }

    fn is_goal(&self, tokens: &Tokens) -> bool {
        tokens.iter().flatten().all(|node| self.0.is_goal(node))
    }
}

impl Hierarchy<Self> for Pair<'_> {
    type Key = Tokens;

    fn key(&self, tokens: &Tokens) -> Tokens {
        *tokens
    }

    fn estimate(&self, _: &Tokens) -> Option<u32> {
        Some(0)
    }

    fn is_solved(&self, tokens: &Tokens) -> bool {
        self.is_goal(tokens)
    }

    fn split_count(&self, tokens: &Tokens) -> usize {
        tokens.iter().all(Option::is_some).into()
    }

    fn part(&self, tokens: &Tokens, index: usize) -> Tokens {
        [tokens[index], None]
    }

    fn steps(&mut self, tokens: &Tokens, _: u32, _: &[u32], _: u128) -> u128 {
        self.actions(tokens).fold(0, |all, step| all | 1 << step)
    }

    fn take(&self, tokens: &mut Tokens, step: u32) -> u32 {
        self.apply(tokens, step)
    }

    fn commuting(&self, step: u32) -> u128 {
        u128::from(u64::MAX) << if step < 64 { 64 } else { 0 }
    }
}

#[test]
fn parts_prove_the_cheapest_cost_whole_in_steps_and_under_a_limit_on_cost() {
    let mut solved = 0;
    for seed in 0..400 {
        let graph = seeded_graph(seed).map(|cost| cost % 5 + 1);
        let (exact, other) = (graph.reference(f64::from), seed as usize % graph.nodes());
        if (exact[0] + exact[other]).is_infinite() {
            continue;
        }
        let (pair, start, cheapest) =
            (Pair(&graph), [Some(0), Some(other)], (exact[0] + exact[other]) as u32);
        let search = || Hierarchical::new(&pair, start, pair);
        let whole = search().run(&Limits::none().cost(cheapest)).unwrap();
        assert_eq!((whole.cost(), whole.is_optimal()), (Some(cheapest), true), "seed {seed}");
        assert_eq!(
            astar(&pair, start, Refined::new(pair, 1 << 20)).unwrap().cost(),
            Some(cheapest)
        );
        let walk = astar(&pair, start, Exact::new(&pair, pair, 1 << 20)).unwrap();
        let given_up = Exact::new(&pair, pair, 1 << 20).within(&Limits::none().nodes(seed % 9));
        assert_eq!(astar(&pair, start, given_up).unwrap().cost(), Some(cheapest));
        assert_eq!((walk.cost(), walk.is_optimal()), (Some(cheapest), true));

        let mut stepped = search();
        let mut steps = std::iter::repeat_with(|| stepped.step().unwrap());
        let last =
            steps.find(|outcome| outcome.status != Status::Stopped(StopReason::Nodes)).unwrap();
        assert_eq!((last.solution, last.stats.expanded), (whole.solution, whole.stats.expanded));
        if let Some(too_little) = cheapest.checked_sub(1) {
            let bounded = search().run(&Limits::none().cost(too_little)).unwrap();
            assert_eq!(
                (bounded.status, bounded.lower_bound),
                (Status::Stopped(StopReason::Cost), cheapest)
            );
            solved += 1;
        }
    }
    assert!(solved > 50);
}
