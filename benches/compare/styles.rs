//! A weighted grid and the pancake puzzle, each written the easy way and the tuned way.

#[allow(dead_code)]
#[path = "../../examples/grid.rs"]
mod grid;
#[allow(dead_code)]
#[path = "../../examples/pancakes.rs"]
mod pancakes;

use crate::choosing;
use crate::table::{Found, Table};
use grid::Grid;
use pancakes::{Gaps, Pancakes};
use pathfinding::prelude as peer;
use search_core::best_first::Workspace;
use search_core::closed::Dense;
use search_core::duplicates::UndoOnly;
use search_core::{BestFirst, DepthFirst, Heuristic, Limits, Rank, Search, SearchSpace, from_fn};
use std::cell::Cell;

impl Rank for Grid {
    fn rank_count(&self) -> u64 {
        self.costs.len() as u64
    }

    fn rank(&self, &(x, y): &(u16, u16)) -> u64 {
        u64::from(y) * u64::from(self.side) + u64::from(x)
    }
}

/// Only what the trait requires.
struct EasyPancakes;

impl SearchSpace for EasyPancakes {
    type State = Vec<u8>;
    type Action = usize;
    type Cost = u32;

    fn actions(&self, stack: &Vec<u8>) -> impl Iterator<Item = usize> {
        Pancakes.actions(stack)
    }

    fn apply(&self, stack: &mut Vec<u8>, count: usize) -> u32 {
        Pancakes.apply(stack, count)
    }

    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }
}

pub fn compare(table: &mut Table) {
    compare_on_grid(table, 40);
    compare_on_grid(table, 400);
    compare_on_pancakes(table);
}

fn compare_on_grid(table: &mut Table, side: u16) {
    let mut random = fastrand::Rng::with_seed(1);
    let costs = (0..u32::from(side).pow(2)).map(|_| random.u8(1..=9)).collect();
    let grid = &Grid { side, costs, goal: (side - 1, side - 1) };
    let estimate = |cell: &(u16, u16)| grid.steps_to_goal(*cell);
    let steps = |&(x, y): &(u16, u16)| {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().map(|cell| (cell, grid.cost(cell))).filter(|step| step.1 > 0)
    };

    table.group(&format!("grid {side}x{side} A*"));
    table.row("pathfinding", || {
        let count = Cell::new(0);
        let counted = |cell: &(u16, u16)| steps(cell).inspect(|_| count.set(count.get() + 1));
        let path = peer::astar(&(0, 0), counted, estimate, |cell| grid.is_goal(cell));
        Found::new(path.unwrap().1, count.get())
    });
    let closures = from_fn(steps, |cell| grid.is_goal(cell));
    table.row("closures", || Found::by(BestFirst::astar(&closures, estimate).start((0, 0))));
    table.row("easy way", || Found::by(BestFirst::astar(grid, estimate).start((0, 0))));
    let mut workspace = Workspace::default();
    table.row("tuned: dense, memory reused", || {
        let builder = BestFirst::astar(grid, estimate).closed(Dense::default());
        let mut search = builder.starts_in(std::mem::take(&mut workspace), [(0, 0)]);
        let found = Found::of(&search.run(&Limits::none()).unwrap());
        workspace = search.into_workspace();
        found
    });
    choosing::compare(table, &format!("grid {side}x{side}"), &[(grid, (0, 0), estimate)]);
}

fn compare_on_pancakes(table: &mut Table) {
    const COUNT: u8 = 24;
    let mut random = fastrand::Rng::with_seed(2);
    let shuffled = |_| {
        let mut stack: Vec<u8> = (0..=COUNT).collect();
        random.shuffle(&mut stack[..COUNT.into()]);
        stack
    };
    let stacks: Vec<_> = (0..8).map(shuffled).collect();
    let gaps = |stack: &Vec<u8>| Gaps.init(stack);
    let mut row = |group, name, solve: &dyn Fn(Vec<u8>) -> Found| {
        table.group(group);
        table.row(name, || stacks.iter().cloned().map(solve).sum());
    };
    let count = Cell::new(0);
    let flips = |stack: &Vec<u8>| {
        let (stack, count) = (stack.clone(), &count);
        (2..stack.len()).map(move |flipped| {
            count.set(count.get() + 1);
            let mut child = stack.clone();
            let cost = Pancakes.apply(&mut child, flipped);
            (child, cost)
        })
    };

    let group = "24 pancakes IDA*";
    row(group, "pathfinding", &|stack| {
        Found::new(
            peer::idastar(&stack, flips, gaps, |stack| stack.is_sorted()).unwrap().1,
            count.take(),
        )
    });
    row(group, "easy way", &|stack| {
        Found::by(DepthFirst::idastar(&EasyPancakes, gaps).start(stack))
    });
    let tuned = || DepthFirst::idastar(&Pancakes, Gaps).duplicates(UndoOnly);
    row(group, "tuned, copying", &|stack| Found::by(tuned().start(stack)));
    row(group, "tuned, in place", &|stack| Found::by(tuned().in_place().start(stack)));

    let group = "24 pancakes A*";
    row(group, "pathfinding", &|stack| {
        Found::new(
            peer::astar(&stack, flips, gaps, |stack| stack.is_sorted()).unwrap().1,
            count.take(),
        )
    });
    row(group, "easy way", &|stack| Found::by(BestFirst::astar(&EasyPancakes, gaps).start(stack)));

    let easy: Vec<_> = stacks.iter().map(|stack| (&EasyPancakes, stack.clone(), gaps)).collect();
    choosing::compare(table, "pancakes", &easy);
}
