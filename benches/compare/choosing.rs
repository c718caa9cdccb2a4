//! `solve`, beside the two algorithms between which it spares a choice.

use crate::table::{Found, Table};
use search_core::duplicates::{Branch, DuplicatePolicy};
use search_core::heuristic::ByRef;
use search_core::{BestFirst, DepthFirst, Heuristic, Limits, SearchSpace, solve};

/// A space, a start and a heuristic.
pub type Instance<'a, S, H> = (&'a S, <S as SearchSpace>::State, H);

pub fn compare<S: SearchSpace<Cost = u32>, H: Heuristic<S>>(
    table: &mut Table,
    name: &str,
    instances: &[Instance<S, H>],
) {
    compare_with(table, name, instances, &Branch::default());
}

/// IDA* gets the best duplicate policy for the puzzle, of which `solve` is not told.
pub fn compare_with<S: SearchSpace<Cost = u32>, H: Heuristic<S>>(
    table: &mut Table,
    name: &str,
    instances: &[Instance<S, H>],
    duplicates: &(impl DuplicatePolicy<S> + Clone),
) {
    table.group(&format!("choosing, {name}"));
    let mut row = |name, run: &dyn Fn(&Instance<S, H>) -> Found| {
        table.slow_row(name, || instances.iter().map(run).sum());
    };
    let limits = Limits::none().memory(1 << 30);
    row("solve", &|(space, start, h)| {
        Found::of(&solve(*space, start.clone(), ByRef(h), &limits).unwrap())
    });
    row("A*", &|(space, start, h)| {
        Found::within(&limits, BestFirst::astar(*space, ByRef(h)).start(start.clone()))
    });
    // A limit on time would slow it down.
    let limits = limits.nodes(5_000_000);
    row("IDA*", &|(space, start, h)| {
        let idastar = DepthFirst::idastar(*space, ByRef(h)).duplicates(duplicates.clone());
        Found::within(&limits, idastar.start(start.clone()))
    });
}
