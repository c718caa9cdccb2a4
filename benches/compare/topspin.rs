//! One puzzle from BFS to tables and pruning. docs/hard-puzzles.md shows these steps.

#[allow(dead_code)]
#[path = "../../examples/topspin.rs"]
mod example;

use crate::choosing;
use crate::table::{Found, Table as Rows};
use example::{Ring, SOLVED, TopSpin};
use search_core::depth_first::Expansion;
use search_core::heuristic::ByRef;
use search_core::table::Table;
use search_core::{BestFirst, DepthFirst, Limits, MovePruning, Search, SearchSpace};
use std::error::Error;
use std::time::Duration;

const MOVES: [usize; 3] = [6, 11, 14];
const STEPS: [&str; 6] = [
    "BFS",
    "a table near the goal",
    "that, without prefetching",
    "move pruning",
    "a projection",
    "symmetries",
];

/// Three rings, each scrambled by so many different moves.
fn rings(moves: usize) -> [Ring; 3] {
    let mut random = fastrand::Rng::with_seed(moves as u64);
    [(); 3].map(|()| {
        let (mut ring, mut firsts) = (SOLVED, (0..20).collect::<Vec<_>>());
        random.shuffle(&mut firsts);
        for &first in &firsts[..moves] {
            TopSpin.apply(&mut ring, first);
        }
        ring
    })
}

pub fn compare(rows: &mut Rows) -> Result<(), Box<dyn Error>> {
    let group = |moves| format!("TopSpin, {moves} moves");
    let is_wanted = MOVES.into_iter().any(|moves| {
        rows.group(&group(moves));
        STEPS.iter().any(|step| rows.wants(step))
    });
    rows.group("choosing, TopSpin");
    if !is_wanted && !rows.wants("solve") {
        return Ok(());
    }

    let near = Table::plan(&TopSpin, [SOLVED], 32 << 20).build(&Limits::none())?;
    let pruning = MovePruning::learn(&TopSpin, [SOLVED], 10_000)?;
    let six = Table::plan(&TopSpin, [SOLVED], 32 << 20)
        .projection(|ring| ring.map(|token| token.min(b'g')))
        .build(&Limits::none())?;
    let both = Table::max([six.clone(), near.clone()]);
    let turned = |by: u8| {
        move |ring: &Ring| {
            let mut image = ring.map(|token| b'a' + (token - b'a' + by) % 20);
            image.rotate_right(by.into());
            image
        }
    };
    let all =
        Table::max([six.with_symmetries([10, 5, 15, 2, 12, 7, 17].map(turned)), near.clone()]);

    let idastar = |table| DepthFirst::idastar(&TopSpin, ByRef(table));
    let search = |step, ring| -> Box<dyn Search<TopSpin>> {
        match step {
            0 => Box::new(BestFirst::bfs(&TopSpin).start(ring)),
            1 => Box::new(idastar(&near).start(ring)),
            2 => Box::new(idastar(&near).expansion(Expansion::Lazy).start(ring)),
            3 => Box::new(idastar(&near).pruning(&pruning).start(ring)),
            4 => Box::new(idastar(&both).pruning(&pruning).start(ring)),
            _ => Box::new(idastar(&all).pruning(&pruning).start(ring)),
        }
    };
    let limits = Limits::none().time(Duration::from_secs(3)).memory(1 << 30);
    for moves in MOVES {
        rows.group(&group(moves));
        for (step, name) in STEPS.into_iter().enumerate() {
            let solve = |ring| Found::within(&limits, search(step, ring));
            rows.slow_row(name, || rings(moves).into_iter().map(solve).sum());
        }
    }
    choosing::compare(rows, "TopSpin", &rings(MOVES[1]).map(|ring| (&TopSpin, ring, ByRef(&near))));
    Ok(())
}
