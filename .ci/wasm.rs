//! Runs every algorithm where there is no clock and only one thread. `.ci/platforms` builds it for
//! WebAssembly.
use search_core::heuristic::Zero;
use search_core::table::Table;
use search_core::{Algorithm, Error, Limits, from_fn, solve_in_parallel};
use std::time::Duration;

fn main() {
    let line = from_fn(|&n: &u32| [(n + 1, 1u32)], |&n| n == 50);
    for algorithm in Algorithm::ALL {
        let run = |limits| algorithm.start(&line, [0], &|n: &u32| 50 - n).run(&limits);
        assert_eq!(run(Limits::none().nodes(100_000)).map(|found| found.cost()), Ok(Some(50)));
        assert_eq!(run(Limits::none().time(Duration::from_secs(1))), Err(Error::NoClock));
    }
    let steps =
        |&n: &u32| [2 * n, 2 * n + 1, n / 2].into_iter().filter(|n| (1..1 << 15).contains(n));
    let tree = from_fn(|n: &u32| steps(n).map(|next| (next, 1u32)), |&n| n == 30_000);
    let limits = Limits::none().threads(4);
    assert!(Table::plan(&tree, [30_000], 1 << 20).build(&limits).is_ok());
    let found = solve_in_parallel(&tree, 1, Zero, &limits.memory(200_000));
    assert_eq!(found.map(|found| found.cost()), Ok(Some(14)));
}
