//! Large searches from closures: on `pathfinding`, on one thread, and on one for each core.

use crate::table::{Found, Table};
use pathfinding::prelude as peer;
use search_core::Query;

/// Each stack after a flip, with the number of pancakes that were flipped.
fn flips<T: Clone + AsMut<[u8]> + AsRef<[u8]>>(
    stack: &T,
) -> impl Iterator<Item = (T, u32)> + use<T> {
    let stack = stack.clone();
    (2..=stack.as_ref().len()).map(move |count| {
        let mut next = stack.clone();
        next.as_mut()[..count].reverse();
        (next, count as u32)
    })
}

pub fn compare(table: &mut Table) {
    table.group("threads: BFS, 9 pancakes");
    let start = [0, 2, 4, 6, 8, 5, 7, 3, 1];
    let (next, is_goal) =
        (|stack: &[u8; 9]| flips(stack).map(|step| step.0), |stack: &[u8; 9]| stack.is_sorted());
    let query = || Query::unweighted(start, next).goal(is_goal);
    table.row("pathfinding", || {
        Found::new(peer::bfs(&start, next, is_goal).unwrap().len() as u64 - 1, 0)
    });
    table.row("one thread", || Found::of(&query().bfs().unwrap()));
    table.row("all cores", || Found::of(&query().threads(0).bfs().unwrap()));

    table.group("threads: Dijkstra, 9 in a Vec");
    let (start, is_goal) = (start.to_vec(), |stack: &Vec<u8>| stack.is_sorted());
    let query = || Query::weighted(start.clone(), flips).goal(is_goal);
    table.row("pathfinding", || Found::new(peer::dijkstra(&start, flips, is_goal).unwrap().1, 0));
    table.row("one thread", || Found::of(&query().dijkstra().unwrap()));
    table.row("all cores", || Found::of(&query().threads(0).dijkstra().unwrap()));

    table.group("threads: A*, 13 pancakes");
    let start = [5, 11, 2, 8, 0, 12, 6, 3, 9, 1, 7, 10, 4];
    let steps = |stack: &[u8; 13]| flips(stack).map(|step| (step.0, 1));
    // The gaps beside the smallest do not count, which leaves a large search.
    let is_gap = |two: &&[u8]| two[0].abs_diff(two[1]) > 1 && two[0].min(two[1]) > 0;
    let gaps = |stack: &[u8; 13]| stack.windows(2).filter(is_gap).count() as u32;
    let is_goal = |stack: &[u8; 13]| stack.is_sorted();
    let query = || Query::weighted(start, steps).goal(is_goal).heuristic(gaps);
    table
        .row("pathfinding", || Found::new(peer::astar(&start, steps, gaps, is_goal).unwrap().1, 0));
    table.row("one thread", || Found::of(&query().astar().unwrap()));
    table.row("all cores", || Found::of(&query().threads(0).astar().unwrap()));
}
