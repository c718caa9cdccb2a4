//! Measure 4 litres with jugs of 8, 5 and 3, pouring as little water as possible.
use search_core::{Query, SearchSpace};

struct Jugs([u32; 3]);

impl SearchSpace for Jugs {
    type State = [u32; 3]; // the litres in each jug
    type Action = (usize, usize); // pour from one into another
    type Cost = u32;

    fn actions(&self, _: &[u32; 3]) -> impl Iterator<Item = (usize, usize)> {
        [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].into_iter()
    }
    fn apply(&self, litres: &mut [u32; 3], (from, to): (usize, usize)) -> u32 {
        let poured = litres[from].min(self.0[to] - litres[to]);
        (litres[from], litres[to]) = (litres[from] - poured, litres[to] + poured);
        poured
    }
    fn is_goal(&self, litres: &[u32; 3]) -> bool {
        litres.contains(&4)
    }
}

fn main() {
    let outcome = Query::in_space(&Jugs([8, 5, 3]), [8, 0, 0])
        .heuristic(|litres| litres[0].abs_diff(4).min(litres[1].abs_diff(4)))
        .astar()
        .expect("valid costs");
    assert!(outcome.is_optimal());
    let path = outcome.solution.expect("a solution");
    println!("{} litres poured: {:?}", path.cost, path.states);
}
